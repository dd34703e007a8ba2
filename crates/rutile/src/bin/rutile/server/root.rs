//! Root's first password, and the option file that hands it to clients.

use std::env::{self, VarError};
use std::fs::{self, File};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use rutile_engine::{Credential, Node, Plugin};

use super::listeners::Listeners;
use super::{Options, engine_error, keys};
use crate::option_file::{self, OptionFile};
use crate::{ROOT, private_file};

const VARIABLE: &str = "RUTILE_ROOT_PASSWORD";
/// What fits the RSA message of a login without TLS.
const MAX_PASSWORD_BYTES: usize = 213;
const RANDOM_PASSWORD_CHARS: usize = 24;

/// The published option file.
pub struct Access {
    pub path: PathBuf,
    /// False if root can log in without one.
    pub has_password: bool,
    is_temporary: bool,
    _lock: File,
}

impl Drop for Access {
    fn drop(&mut self) {
        if self.is_temporary {
            let _ = fs::remove_file(&self.path);
        }
    }
}

pub fn password_from_environment() -> Result<Option<String>> {
    let password = match env::var(VARIABLE) {
        Ok(password) => password,
        Err(VarError::NotPresent) => return Ok(None),
        Err(VarError::NotUnicode(_)) => bail!("{VARIABLE} is not UTF-8"),
    };
    ensure!(
        !password.is_empty(),
        "{VARIABLE} is empty; for no password, use --initialize-insecure"
    );
    ensure!(password.len() <= MAX_PASSWORD_BYTES, "{VARIABLE} is over {MAX_PASSWORD_BYTES} bytes");
    Ok(Some(password))
}

/// Gives root a password if it has none, and brings the option file's address up to date.
pub fn set_up(
    node: &Node,
    options: &Options,
    chosen_password: Option<String>,
    listeners: &Listeners,
) -> Result<Access> {
    let first_password = match (node.credential(ROOT), chosen_password) {
        (Some(_), _) => None,
        (None, Some(_)) if options.initialize_insecure => {
            bail!("--initialize-insecure and {VARIABLE} contradict each other")
        }
        (None, Some(chosen)) => Some(chosen),
        (None, None) if options.initialize_insecure => Some(String::new()),
        (None, None) => {
            Some(keys::random_letters::<RANDOM_PASSWORD_CHARS>()?.map(char::from).iter().collect())
        }
    };

    let address = listeners.sql_address;
    let (path, mut file) = if options.in_memory {
        let path = option_file::path_for_port(address.port())?;
        path.parent().map(private_file::create_directory).transpose()?;
        // Checked again, as another user may have made the directory in between.
        (option_file::path_for_port(address.port())?, OptionFile::default())
    } else {
        let path = option_file::path_in(&options.data_dir);
        let file = OptionFile::read(&path)?;
        (path, file)
    };
    if let Some(password) = &first_password {
        file.set("password", Some(password));
    }
    if first_password.is_some() || file.get("user").is_none() {
        file.set("user", Some(ROOT));
    }
    file.set("socket", listeners.socket_path().map(|path| path.to_string_lossy()).as_deref());
    file.set("port", Some(&address.port().to_string()));
    file.set("host", Some(&reachable(address.ip()).to_string()));

    // The file comes first: a crash in between must not leave a password that nobody knows.
    let lock = file.publish(&path)?;
    if let Some(password) = first_password {
        node.set_credential(ROOT, Credential::new(Plugin::CachingSha2, password.as_bytes()))
            .map_err(engine_error)
            .context("cannot store root's password")?;
    }
    let has_password = node.credential(ROOT).is_some_and(|credential| !credential.is_empty());
    if !has_password && !address.ip().is_loopback() {
        tracing::warn!("root has no password, and anyone who can reach {address} can log in");
    }
    Ok(Access { path, has_password, is_temporary: options.in_memory, _lock: lock })
}

/// Where a client on this machine finds a server that listens on `address`.
fn reachable(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        _ => address,
    }
}
