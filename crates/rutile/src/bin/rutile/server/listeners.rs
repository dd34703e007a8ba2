//! The ports and the Unix socket that clients arrive on.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use socket2::{SockRef, Socket};
use tokio::net::{TcpListener, TcpStream, UnixListener, UnixStream};

use super::link::Stream;

/// Room for a pool that opens all of its connections at once.
const BACKLOG: i32 = 1024;

pub struct Listeners {
    sql: TcpListener,
    status: TcpListener,
    socket: Option<(UnixListener, PathBuf)>,
    pub sql_address: SocketAddr,
    pub status_address: SocketAddr,
}

pub enum Client {
    Sql(Peer),
    Status(TcpStream),
}

pub struct Peer {
    pub stream: Box<dyn Stream>,
    /// The same socket, by which another task can hang up.
    pub socket: Socket,
    pub host: String,
    /// Whether nobody can listen in, even without TLS.
    pub is_private: bool,
}

impl Listeners {
    pub fn bind(host: &str, port: u16, status_port: u16) -> Result<Self> {
        let sql = bind_port(host, port, "--port")?;
        let status = bind_port(host, status_port, "--status-port")?;
        let (sql_address, status_address) = (sql.local_addr()?, status.local_addr()?);
        Ok(Self { sql, status, socket: None, sql_address, status_address })
    }

    pub fn bind_socket(&mut self, path: &Path) -> Result<()> {
        let mut bind = || -> io::Result<()> {
            if is_abandoned_socket(path) {
                fs::remove_file(path)?;
            }
            self.socket = Some((UnixListener::bind(path)?, std::path::absolute(path)?));
            // As with the port, it is the password that keeps other users out.
            fs::set_permissions(path, Permissions::from_mode(0o666))
        };
        bind().with_context(|| format!("cannot listen on the socket {}", path.display()))
    }

    pub fn socket_path(&self) -> Option<&Path> {
        self.socket.as_ref().map(|(_, path)| path.as_path())
    }

    pub async fn accept(&self) -> io::Result<Client> {
        tokio::select! {
            accepted = self.sql.accept() => {
                let (stream, address) = accepted?;
                stream.set_nodelay(true)?;
                SockRef::from(&stream).set_keepalive(true)?;
                let ip = address.ip().to_canonical();
                let host = if ip.is_loopback() { "localhost".into() } else { ip.to_string() };
                sql_client(stream, host, false)
            }
            stream = self.accept_on_socket() => sql_client(stream?, "localhost".into(), true),
            accepted = self.status.accept() => Ok(Client::Status(accepted?.0)),
        }
    }

    async fn accept_on_socket(&self) -> io::Result<UnixStream> {
        match &self.socket {
            Some((listener, _)) => Ok(listener.accept().await?.0),
            None => std::future::pending().await,
        }
    }
}

impl Drop for Listeners {
    fn drop(&mut self) {
        if let Some(path) = self.socket_path() {
            let _ = fs::remove_file(path);
        }
    }
}

fn sql_client(stream: impl Stream + AsFd, host: String, is_private: bool) -> io::Result<Client> {
    let socket = SockRef::from(&stream).try_clone()?;
    Ok(Client::Sql(Peer { stream: Box::new(stream), socket, host, is_private }))
}

fn bind_port(host: &str, port: u16, flag: &str) -> Result<TcpListener> {
    let listener =
        std::net::TcpListener::bind((host, port)).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!(
                "port {port} on {host} is in use; stop what uses it, or choose another with {flag}"
            ),
            _ => anyhow!("cannot listen on port {port} of {host}: {error}"),
        })?;
    SockRef::from(&listener).listen(BACKLOG)?;
    listener.set_nonblocking(true)?;
    Ok(TcpListener::from_std(listener)?)
}

/// Whether a killed server left this socket behind.
fn is_abandoned_socket(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| found.file_type().is_socket())
        && std::os::unix::net::UnixStream::connect(path)
            .is_err_and(|error| error.kind() == ErrorKind::ConnectionRefused)
}
