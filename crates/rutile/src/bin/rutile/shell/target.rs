//! Which server the shell connects to, and with which password.
//!
//! A password from a server's option file goes only to the address in that same file.

use std::env;
use std::net::IpAddr;
use std::path::Path;

use anyhow::{Context, Result, bail};
use mysql_async::{Opts, OptsBuilder, SslOpts};

use super::Options;
use crate::option_file::{self, OptionFile};
use crate::{DEFAULT_DATA_DIR, DEFAULT_HOST, DEFAULT_PORT, ROOT};

/// The largest packet that the protocol allows. The server applies its own limit.
const MAX_PACKET_BYTES: usize = 1 << 30;

/// What the flags say of the address.
struct Address<'a> {
    host: Option<&'a str>,
    port: Option<u16>,
    socket: Option<String>,
}

pub fn resolve(options: &Options) -> Result<Opts> {
    // The server reads the same variables, where "any address" and "any port" make sense.
    let is_wildcard = |host: &str| host.parse::<IpAddr>().is_ok_and(|ip| ip.is_unspecified());
    let socket = options.socket.as_ref().map(std::path::absolute).transpose()?;
    let address = Address {
        host: options.host.as_deref().filter(|host| !is_wildcard(host)),
        port: options.port.filter(|&port| port != 0),
        socket: socket.map(|path| path.to_string_lossy().into()),
    };
    let local = find_local_server(options.data_dir.as_deref(), &address)?.unwrap_or_default();
    let user = options.user.clone().or(local.get("user")).unwrap_or(ROOT.into());
    let password = if options.password {
        Some(rpassword::prompt_password("Password: ").context("cannot ask for the password")?)
    } else {
        let own = local.get("password").filter(|_| local.get("user").as_ref() == Some(&user));
        env::var("RUTILE_PASSWORD").ok().or(own)
    };
    let tls = match &options.tls_ca {
        Some(path) => SslOpts::default().with_root_certs(vec![path.clone().into()]),
        None => SslOpts::default()
            .with_danger_accept_invalid_certs(true)
            .with_danger_skip_domain_validation(true),
    };
    let host = local.get("host").unwrap_or(address.host.unwrap_or(DEFAULT_HOST).into());
    let builder = OptsBuilder::default()
        .ip_or_hostname(host)
        .tcp_port(port_in(&local).or(address.port).unwrap_or(DEFAULT_PORT))
        .ssl_opts(
            address
                .socket
                .is_none()
                .then(|| tls.with_disable_built_in_roots(options.tls_ca.is_some())),
        )
        .socket(address.socket)
        .prefer_socket(false)
        .user(Some(user))
        .pass(password)
        .db_name(options.database.clone())
        .max_allowed_packet(Some(MAX_PACKET_BYTES))
        .init(vec!["SET NAMES utf8mb4"]);
    Ok(builder.into())
}

/// The option file of a running server at `address`: on a data directory, or else in memory.
fn find_local_server(data_dir: Option<&Path>, address: &Address<'_>) -> Result<Option<OptionFile>> {
    let on_disk = option_file::path_in(data_dir.unwrap_or(Path::new(DEFAULT_DATA_DIR)));
    let in_memory = option_file::path_for_port(address.port.unwrap_or(DEFAULT_PORT)).ok();
    let live = |path: &Path| OptionFile::read_live(path).filter(|file| address.agrees_with(file));
    let says_nothing = address.host.is_none() && address.port.is_none() && address.socket.is_none();
    match (live(&on_disk), data_dir) {
        (None, Some(directory)) if says_nothing => {
            bail!("found no server of yours running on {}", directory.display())
        }
        (found, _) => Ok(found.or_else(|| live(&in_memory?))),
    }
}

fn port_in(file: &OptionFile) -> Option<u16> {
    file.get("port")?.parse().ok()
}

impl Address<'_> {
    fn agrees_with(&self, file: &OptionFile) -> bool {
        let Some(listening) = file.get("host") else { return false };
        let is_loopback = listening.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
        self.host.is_none_or(|host| host == listening || host == "localhost" && is_loopback)
            && port_in(file).is_some_and(|port| self.port.is_none_or(|wanted| wanted == port))
            && (self.socket.is_none() || self.socket == file.get("socket"))
    }
}
