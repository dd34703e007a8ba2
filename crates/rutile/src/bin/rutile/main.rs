//! The `rutile` program: the server, and a SQL shell. It knows nothing of what statements mean.

mod option_file;
mod private_file;
mod server;
mod shell;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const DEFAULT_DATA_DIR: &str = "rutile-data";
const DEFAULT_HOST: &str = "127.0.0.1";
const DEFAULT_PORT: u16 = 4000;
const ROOT: &str = "root";

/// A MySQL-compatible SQL database. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    server: server::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Run SQL on a server, from a prompt, an argument or standard input
    Sql(shell::Options),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.command {
        None => server::run(&arguments.server).map(|()| ExitCode::SUCCESS),
        Some(Command::Sql(options)) => shell::run(&options),
    };
    result.unwrap_or_else(|error| {
        let _ = writeln!(std::io::stderr(), "error: {error:#}");
        ExitCode::FAILURE
    })
}
