//! Starts Rutile, MySQL or MariaDB on a new directory and a free loopback port, with a root
//! account that has no password. Dropping the server stops it and removes the directory.

use std::ffi::OsString;
use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use mysql::prelude::Queryable;
use rustix::process::{Pid, Signal, getuid, kill_process};
use tempfile::TempDir;

const START_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Kind {
    Rutile,
    Mysql,
    Mariadb,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rutile => "Rutile",
            Self::Mysql => "MySQL",
            Self::Mariadb => "MariaDB",
        }
    }
}

/// Where the servers' programs are.
#[derive(clap::Args)]
pub struct Programs {
    /// Run this binary instead of building Rutile
    #[arg(long, value_name = "PATH")]
    rutile: Option<PathBuf>,
    /// MySQL's server [default: from $RUTILE_PEERS/bin, ~/.cache/rutile-peers/bin or the PATH]
    #[arg(long, env = "MYSQLD", value_name = "PATH")]
    mysqld: Option<PathBuf>,
    /// MariaDB's server [default: found in the same way, or in /usr/sbin]
    #[arg(long, env = "MARIADBD", value_name = "PATH")]
    mariadbd: Option<PathBuf>,
}

/// A server's binary.
pub struct Program {
    pub kind: Kind,
    path: PathBuf,
}

impl Programs {
    /// Finds a peer, or builds Rutile.
    pub fn get(&self, kind: Kind) -> Result<Program> {
        let path = match kind {
            Kind::Rutile => self.rutile.clone().map_or_else(build_rutile, Ok),
            Kind::Mysql => self.mysqld.clone().map_or_else(|| find("mysqld"), Ok),
            Kind::Mariadb => self.mariadbd.clone().map_or_else(|| find("mariadbd"), Ok),
        }?;
        ensure!(path.is_file(), "there is no program at {}", path.display());
        Ok(Program { kind, path: std::path::absolute(path)? })
    }
}

/// Cargo's, wherever it is: this program is `<target>/<profile>/xtask`.
fn target_directory() -> Result<PathBuf> {
    Ok(env::current_exe()?.ancestors().nth(2).context("xtask was not run by Cargo")?.into())
}

fn build_rutile() -> Result<PathBuf> {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--release", "--package", "rutile"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status()?;
    ensure!(status.success(), "Rutile does not build");
    Ok(target_directory()?.join("release/rutile"))
}

fn find(program: &str) -> Result<PathBuf> {
    let peers = env::var_os("RUTILE_PEERS")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache/rutile-peers")));
    let path = env::var_os("PATH").unwrap_or_default();
    (peers.map(|peers| peers.join("bin")).into_iter())
        .chain(env::split_paths(&path))
        .chain(["/usr/sbin".into()])
        .map(|directory| directory.join(program))
        .find(|candidate| candidate.is_file())
        .with_context(|| format!("cannot find {program}: install it, or see --help"))
}

pub struct Server {
    pub kind: Kind,
    pub port: u16,
    /// From nothing on disk to the first answer.
    pub startup: Duration,
    process: Child,
    directory: TempDir,
}

impl Server {
    /// Starts a server with its stock settings and `flags`, and waits until it answers. `launcher`
    /// is empty, or a command such as `taskset` that replaces itself with the server.
    pub fn start(program: &Program, launcher: &[&str], flags: &[&str]) -> Result<Self> {
        let kind = program.kind;
        // Not the system's temporary directory, which may be in memory, where a sync costs nothing.
        let directory = TempDir::with_prefix_in("server-", target_directory()?)?;
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
        let started = Instant::now();
        initialize(program, directory.path())?;
        let mut words: Vec<OsString> = launcher.iter().map(OsString::from).collect();
        words.push(program.path.clone().into());
        let process = logged(Command::new(&words[0]), directory.path())?
            .args(&words[1..])
            .args(storage_flags(kind, directory.path()))
            .args(stock_flags(kind))
            .arg(format!("--port={port}"))
            .args(flags)
            .spawn()
            .with_context(|| format!("cannot run {}", words[0].display()))?;
        let mut server = Self { kind, port, startup: Duration::ZERO, process, directory };
        server.wait_for_answer()?;
        server.startup = started.elapsed();
        Ok(server)
    }

    pub fn connect(&self) -> Result<mysql::Conn> {
        connect(self.port)
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn data_directory(&self) -> PathBuf {
        self.directory.path().join("data")
    }

    /// The end of what the server has printed, to explain a failure.
    pub fn log(&self) -> String {
        log_tail(self.directory.path())
    }

    fn wait_for_answer(&mut self) -> Result<()> {
        let started = Instant::now();
        while let Err(error) = self.connect().and_then(|mut c| Ok(c.query_drop("SELECT 1")?)) {
            if self.process.try_wait()?.is_some() || started.elapsed() > START_TIMEOUT {
                bail!("{} does not answer: {error}\n{}", self.kind.name(), self.log());
            }
            // A hundredth of the time so far: precise for a quick start, and light on a slow one.
            thread::sleep(started.elapsed() / 100);
        }
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // The id of a process that has been waited for may be another's by now.
        if matches!(self.process.try_wait(), Ok(None))
            && kill_process(Pid::from_child(&self.process), Signal::TERM).is_ok()
            && let Ok(status) = self.process.wait()
            && !status.success()
        {
            eprintln!("{} stopped with {status}\n{}", self.kind.name(), self.log());
        }
    }
}

/// Connects as root to a server on this machine.
pub fn connect(port: u16) -> Result<mysql::Conn> {
    let options = mysql::OptsBuilder::new()
        .ip_or_hostname(Some("127.0.0.1"))
        .tcp_port(port)
        .user(Some("root"))
        .prefer_socket(false);
    Ok(mysql::Conn::new(options)?)
}

/// Creates a peer's system tables. Rutile needs no such step.
fn initialize(program: &Program, directory: &Path) -> Result<()> {
    let (installer, flags): (_, &[&str]) = match program.kind {
        Kind::Rutile => return Ok(()),
        Kind::Mysql => (program.path.clone(), &["--initialize-insecure"]),
        Kind::Mariadb => (
            find("mariadb-install-db")?,
            &["--auth-root-authentication-method=normal", "--skip-test-db"],
        ),
    };
    let status = logged(Command::new(&installer), directory)?
        .args(storage_flags(program.kind, directory))
        .args(flags)
        .status()
        .with_context(|| format!("cannot run {}", installer.display()))?;
    ensure!(status.success(), "{} failed\n{}", installer.display(), log_tail(directory));
    Ok(())
}

fn storage_flags(kind: Kind, directory: &Path) -> Vec<String> {
    let data = directory.join("data");
    if kind == Kind::Rutile {
        return vec![format!("--data-dir={}", data.display())];
    }
    let mut flags = vec!["--no-defaults".into(), format!("--datadir={}", data.display())];
    // The peers run as root only when told to.
    flags.extend(getuid().is_root().then(|| "--user=root".into()));
    flags
}

fn stock_flags(kind: Kind) -> Vec<&'static str> {
    // The paths are relative to the data directory, as that of a socket must be short.
    let peer = [
        "--bind-address=127.0.0.1",
        "--socket=./socket",
        "--pid-file=pid",
        "--character-set-server=utf8mb4",
        "--default-time-zone=+00:00",
        "--local-infile=1",
    ];
    // Some builds have another default collation than Oracle's own.
    let mysql = ["--mysqlx=OFF", "--skip-log-bin", "--collation-server=utf8mb4_0900_ai_ci"];
    match kind {
        Kind::Rutile => vec!["--host=127.0.0.1", "--status-port=0", "--initialize-insecure"],
        Kind::Mysql => [&peer[..], &mysql].concat(),
        Kind::Mariadb => peer.to_vec(),
    }
}

fn logged(mut command: Command, directory: &Path) -> Result<Command> {
    let log = File::options().create(true).append(true).open(directory.join("log"))?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    Ok(command)
}

fn log_tail(directory: &Path) -> String {
    let log = fs::read(directory.join("log")).unwrap_or_default();
    let log = String::from_utf8_lossy(&log);
    let lines: Vec<_> = log.lines().collect();
    lines[lines.len().saturating_sub(20)..].join("\n")
}
