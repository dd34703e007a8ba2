//! Starts servers, each on ports and in a directory of its own.

use std::fmt::Debug;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::time::Duration;

use mysql::prelude::{FromRow, Queryable};
use mysql::{Conn, OptsBuilder, SslOpts};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub const PASSWORD: &str = "open-sesame";
/// Only keeps a failing test from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

/// The working, home and temporary directory of the programs in one test.
pub struct Home(TempDir);

pub struct Server {
    child: Child,
    pub port: u16,
    pub status_port: u16,
    pub welcome: String,
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn rutile(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rutile"));
        let home = self.0.path();
        command.current_dir(home).env_clear().env("HOME", home).env("TMPDIR", home);
        command
    }

    /// A server on free ports.
    pub fn server(&self) -> Command {
        let mut command = self.rutile();
        command.env("RUTILE_PORT", "0").env("RUTILE_STATUS_PORT", "0");
        command
    }

    /// A server on the default directory, whose root has [`PASSWORD`].
    pub fn start(&self, arguments: &[&str]) -> Server {
        Server::start(self.server().env("RUTILE_ROOT_PASSWORD", PASSWORD).args(arguments))
    }
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut welcome) =
            (BufReader::new(child.stdout.take().unwrap()), String::new());
        let mut server = Self { child, port: 0, status_port: 0, welcome: String::new() };
        while !welcome.contains("--defaults-extra-file") {
            assert_ne!(output.read_line(&mut welcome).unwrap(), 0, "no start: {welcome}");
        }
        let port = |name| {
            let line = welcome.lines().find(|line| line.trim().starts_with(name)).unwrap();
            line.rsplit(':').next().unwrap().trim_end_matches("/status").parse().unwrap()
        };
        (server.port, server.status_port) = (port("SQL"), port("Status"));
        server.welcome = welcome;
        server
    }

    pub fn options(&self) -> OptsBuilder {
        OptsBuilder::new()
            .ip_or_hostname(Some("127.0.0.1"))
            .tcp_port(self.port)
            .prefer_socket(false)
            .read_timeout(Some(PATIENCE))
            .user(Some("root"))
            .pass(Some(PASSWORD))
    }

    /// A connection whose current database is `d`.
    pub fn connect(&self) -> Conn {
        Conn::new(self.options().init(vec!["CREATE DATABASE IF NOT EXISTS d", "USE d"])).unwrap()
    }

    pub fn stop(mut self, signal: Signal) -> ExitStatus {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self.child.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn any_certificate() -> SslOpts {
    SslOpts::default().with_danger_accept_invalid_certs(true)
}

pub fn one<T: FromRow>(connection: &mut Conn, sql: &str) -> T {
    connection.query_first(sql).unwrap().unwrap()
}

#[track_caller]
pub fn refusal(result: mysql::Result<impl Debug>) -> mysql::MySqlError {
    match result {
        Err(mysql::Error::MySqlError(error)) => error,
        other => panic!("expected an error from the server, not {other:?}"),
    }
}

pub fn feed(command: &mut Command, input: &[u8]) -> Output {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input).unwrap();
    command.stdin(file.reopen().unwrap()).output().unwrap()
}

/// The standard output of a program that must succeed.
#[track_caller]
pub fn success(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The standard error of a program that must fail.
#[track_caller]
pub fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// A client that sends packets as they are given, for what no driver would send.
pub struct Raw(pub TcpStream);

impl Raw {
    pub fn connect(port: u16) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(stream)
    }

    /// Logs in as a root without a password, with only the capabilities of protocol 4.1.
    pub fn log_in(port: u16) -> Self {
        let mut raw = Self::connect(port);
        raw.receive();
        raw.send(1, &[&[0, 0x82, 0, 0, 0, 0, 0, 1, 255][..], &[0; 23], b"root\0\0"].concat());
        assert_eq!(raw.receive()[0], 0);
        raw
    }

    pub fn send(&mut self, sequence: u8, payload: &[u8]) {
        let header = payload.len() as u32 | u32::from(sequence) << 24;
        self.0.write_all(&[&header.to_le_bytes(), payload].concat()).unwrap();
    }

    pub fn receive(&mut self) -> Vec<u8> {
        let mut header = [0; 4];
        self.0.read_exact(&mut header).unwrap();
        let mut payload = vec![0; (u32::from_le_bytes(header) & 0xff_ffff) as usize];
        self.0.read_exact(&mut payload).unwrap();
        payload
    }

    pub fn ask(&mut self, payload: &[u8]) -> Vec<u8> {
        self.send(0, payload);
        self.receive()
    }

    /// Waits for the server to hang up.
    pub fn is_closed(&mut self) -> bool {
        matches!(self.0.read(&mut [0]), Ok(0))
    }
}

#[track_caller]
pub fn error_code(packet: &[u8]) -> u16 {
    assert_eq!(packet[0], 0xff, "{packet:?}");
    u16::from_le_bytes([packet[1], packet[2]])
}
