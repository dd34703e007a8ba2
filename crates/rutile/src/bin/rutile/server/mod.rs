//! The server: start-up, the loop that accepts clients, and shutdown.
//!
//! Start-up binds its ports before it touches the disk, so a port in use leaves nothing behind.
//! Shutdown goes from the outside in: listeners, connections, and last the database.

mod connection;
mod keys;
mod link;
mod listeners;
mod login;
mod root;
mod status;
mod watchdog;

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::builder::BoolishValueParser;
use rustix::fs::Mode;
use rustix::process::{self, Resource, Rlimit};
use rutile_engine::{Database, Node};
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::{runtime, time};

use self::keys::Keys;
use self::listeners::{Client, Listeners};
use crate::{DEFAULT_DATA_DIR, DEFAULT_HOST, DEFAULT_PORT, private_file};

/// Statements recurse as deep as the parser allows. Only the pages in use take memory.
const STACK_BYTES: usize = 16 << 20;
/// A long statement holds a thread, and `max_connections` may be raised to 100,000 at any time.
const MAX_BLOCKING_THREADS: usize = 101_000;
const SHUTDOWN_WAIT: Duration = Duration::from_millis(1500);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = "On a first start, RUTILE_ROOT_PASSWORD replaces root's random password.")]
pub struct Options {
    /// Where the data is kept
    #[arg(long, env = "RUTILE_DATA_DIR", value_name = "DIR", default_value = DEFAULT_DATA_DIR)]
    data_dir: PathBuf,
    /// The address to listen on
    #[arg(long, env = "RUTILE_HOST", default_value = DEFAULT_HOST)]
    host: String,
    /// The port for MySQL clients; 0 picks a free one
    #[arg(long, env = "RUTILE_PORT", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Also listen on this Unix socket
    #[arg(long, env = "RUTILE_SOCKET", value_name = "PATH")]
    socket: Option<PathBuf>,
    /// The HTTP port for /status; 0 picks a free one
    #[arg(long, env = "RUTILE_STATUS_PORT", value_name = "PORT", default_value_t = 10080)]
    status_port: u16,
    /// Use no data directory: all data is lost when the server stops
    #[arg(long, env = "RUTILE_IN_MEMORY", value_parser = BoolishValueParser::new())]
    in_memory: bool,
    /// On a first start, give root an empty password
    #[arg(long, env = "RUTILE_INITIALIZE_INSECURE", value_parser = BoolishValueParser::new())]
    initialize_insecure: bool,
    /// A certificate chain in PEM, in place of the self-signed one
    #[arg(long, env = "RUTILE_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, env = "RUTILE_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
}

/// What all connections share.
struct Server {
    node: Node,
    keys: Keys,
    started: Instant,
    stopping: watch::Sender<bool>,
}

pub fn run(options: &Options) -> Result<()> {
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).init();
    let runtime = runtime::Builder::new_multi_thread()
        .worker_threads(thread::available_parallelism().map_or(1, NonZero::get))
        .max_blocking_threads(MAX_BLOCKING_THREADS)
        .thread_stack_size(STACK_BYTES)
        .thread_name("rutile-sql")
        .enable_all()
        .build()?;
    let result = {
        let _context = runtime.enter();
        start_and_serve(options, &runtime)
    };
    // What may still run, like the making of an RSA key, is not worth a wait.
    runtime.shutdown_background();
    result
}

fn start_and_serve(options: &Options, runtime: &runtime::Runtime) -> Result<()> {
    let signals = [signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?];
    prepare_process();
    let chosen_password = root::password_from_environment()?;
    let own_certificate = options.tls_cert.as_deref().zip(options.tls_key.as_deref());
    let own_tls = own_certificate.map(|(cert, key)| keys::load_tls(cert, key)).transpose()?;

    let mut listeners = Listeners::bind(&options.host, options.port, options.status_port)?;
    let data_dir = (!options.in_memory).then_some(options.data_dir.as_path());
    data_dir.map(private_file::create_directory).transpose()?;
    // After the directory, as the socket may be in it.
    if let Some(path) = &options.socket {
        listeners.bind_socket(path)?;
    }
    let database = data_dir
        .map_or_else(Database::in_memory, Database::open)
        .map_err(engine_error)
        .context("cannot open the database")?;
    let node = database.node().clone();
    node.set_fact("port", &listeners.sql_address.port().to_string());
    for (variable, path) in [("socket", listeners.socket_path()), ("datadir", data_dir)] {
        if let Some(path) = path {
            node.set_fact(variable, &std::path::absolute(path)?.to_string_lossy());
        }
    }
    let keys = Keys::new(data_dir, own_tls, &options.host)?;
    let access = root::set_up(&node, options, chosen_password, &listeners)?;
    // A server goes on even if nobody reads its output.
    let _ = io::stdout().write_all(welcome(&listeners, data_dir, &access).as_bytes());

    let server =
        Server { node, keys, started: Instant::now(), stopping: watch::Sender::new(false) };
    runtime.block_on(serve(Arc::new(server), listeners, signals));
    drop(access);
    database.close().map_err(engine_error).context("cannot close the database")
}

fn prepare_process() {
    process::umask(Mode::RWXG | Mode::RWXO);
    // A connection takes two descriptors. Where the limit cannot be raised, the old one serves.
    let limit = process::getrlimit(Resource::Nofile);
    let _ = process::setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });
}

fn engine_error(error: rutile_types::Error) -> anyhow::Error {
    anyhow!("{}", error.message())
}

fn welcome(listeners: &Listeners, data_dir: Option<&Path>, access: &root::Access) -> String {
    let mut text = format!("Rutile {} is ready.\n", env!("CARGO_PKG_VERSION"));
    let mut line = |name: &str, value: &dyn std::fmt::Display| {
        let _ = writeln!(text, "  {name:<8} {value}");
    };
    line("SQL", &listeners.sql_address);
    if let Some(path) = listeners.socket_path() {
        line("Socket", &path.display());
    }
    line("Status", &format_args!("http://{}/status", listeners.status_address));
    match data_dir {
        Some(path) => line("Data", &path.display()),
        None => line("Data", &"in memory, and lost when the server stops"),
    }
    match access.has_password {
        true => {
            line("Login", &format_args!("root, whose password is in {}", access.path.display()))
        }
        false => line("Login", &"root, with no password"),
    }
    let port = listeners.sql_address.port();
    let selector = match data_dir {
        Some(path) if path != Path::new(DEFAULT_DATA_DIR) => {
            format!(" --data-dir {}", shell_word(path))
        }
        None if port != DEFAULT_PORT => format!(" --port {port}"),
        _ => String::new(),
    };
    let program = shell_word(std::env::args_os().next().unwrap_or("rutile".into()).as_ref());
    let option_file = shell_word(&access.path);
    text + &format!(
        "Connect with either of:\n  {program} sql{selector}\n  \
         mysql --defaults-extra-file={option_file}\n"
    )
}

fn shell_word(path: &Path) -> String {
    let word = path.to_string_lossy();
    match word.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c)) {
        true => word.into_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

async fn serve(server: Arc<Server>, listeners: Listeners, signals: [Signal; 2]) {
    let [mut terminate, mut interrupt] = signals;
    let (mut connections, mut probes) = (JoinSet::new(), JoinSet::new());
    loop {
        tokio::select! {
            _ = terminate.recv() => break,
            _ = interrupt.recv() => break,
            Some(_) = connections.join_next() => {}
            Some(_) = probes.join_next() => {}
            client = listeners.accept() => match client {
                Ok(Client::Sql(peer)) => {
                    let session = connection::admit(&server.node);
                    connections.spawn(connection::supervise(server.clone(), peer, session));
                }
                Ok(Client::Status(stream)) if probes.len() < status::MAX_CLIENTS => {
                    probes.spawn(status::answer(server.node.clone(), stream));
                }
                Ok(Client::Status(_)) => {}
                Err(error) => {
                    tracing::warn!("cannot accept a connection: {error}");
                    time::sleep(ACCEPT_RETRY).await;
                }
            },
        }
    }
    tracing::info!("stopping");
    drop(listeners);
    probes.shutdown().await;
    server.node.interrupt_all();
    server.stopping.send_replace(true);
    let all_ended = async { while connections.join_next().await.is_some() {} };
    if time::timeout(SHUTDOWN_WAIT, all_ended).await.is_err() {
        tracing::warn!("closing the database under statements that have not stopped");
    }
}
