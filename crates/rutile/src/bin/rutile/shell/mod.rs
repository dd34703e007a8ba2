//! `rutile sql`: a client for people and for scripts.

mod client;
mod output;
mod splitter;
mod target;

use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use self::client::{Client, Failure};
use self::output::Layout;
use self::splitter::{Item, Splitter};

const HISTORY_FILE: &str = ".rutile_history";
const HISTORY_ENTRIES: usize = 1000;
const HELP: &str = r"End a statement with one of:
  ;  \g            run it
  \G               run it, and print each field on a line of its own
  \c               drop it, as Ctrl-C does
Commands, each on a line of its own:
  use DATABASE     choose the current database
  delimiter TEXT   end statements with TEXT in place of ;
  help  \h         show this
  quit  exit  \q   leave, as Ctrl-D does
Ctrl-C stops a running statement.";

#[derive(clap::Args)]
#[group(id = "shell")]
#[command(after_help = "RUTILE_PASSWORD gives the password without a prompt.")]
pub struct Options {
    /// The database to start in
    database: Option<String>,
    /// Run these statements and leave
    #[arg(short, long, value_name = "SQL", allow_hyphen_values = true)]
    execute: Option<OsString>,
    /// Connect to the server that runs on this directory [default: rutile-data]
    #[arg(long, env = "RUTILE_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// The server's address [default: 127.0.0.1]
    #[arg(long, env = "RUTILE_HOST")]
    host: Option<String>,
    /// The server's port [default: 4000]
    #[arg(short = 'P', long, env = "RUTILE_PORT")]
    port: Option<u16>,
    /// Connect through this Unix socket
    #[arg(long, env = "RUTILE_SOCKET", value_name = "PATH")]
    socket: Option<PathBuf>,
    /// Who to log in as [default: root]
    #[arg(short, long, env = "RUTILE_USER")]
    user: Option<String>,
    /// Ask for the password
    #[arg(short, long)]
    password: bool,
    /// Trust only a server whose certificate is, or is signed by, this one
    #[arg(long, env = "RUTILE_TLS_CA", value_name = "FILE")]
    tls_ca: Option<PathBuf>,
    /// Print tables even when the output is not a terminal
    #[arg(short, long)]
    table: bool,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let layout =
        if options.table || io::stdout().is_terminal() { Layout::Table } else { Layout::Tabs };
    let mut client = Client::connect(target::resolve(options)?)?;
    let result = match &options.execute {
        Some(sql) => run_script(&mut client, sql.as_bytes(), layout),
        None if io::stdin().is_terminal() => converse(&mut client, layout),
        None => run_script(&mut client, io::stdin().lock(), layout),
    };
    client.disconnect();
    match result {
        // Whoever read the output has seen enough, but the script was cut short.
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => Ok(ExitCode::FAILURE),
        result => result,
    }
}

fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn run_script(client: &mut Client, mut script: impl BufRead, layout: Layout) -> Result<ExitCode> {
    let (mut splitter, mut line) = (Splitter::default(), Vec::new());
    loop {
        line.clear();
        let at_end = script.read_until(b'\n', &mut line)? == 0;
        splitter.feed(&line);
        while let Some(item) = splitter
            .next(client.backslash_escapes())
            .or_else(|| at_end.then(|| splitter.finish())?)
        {
            match item {
                Item::Unclear { line, why } => bail!("line {line}: {why}"),
                Item::Quit => return Ok(ExitCode::SUCCESS),
                Item::Help => writeln!(io::stdout(), "{HELP}")?,
                Item::Statement { sql, line, vertical } => {
                    let layout = if vertical { Layout::Vertical } else { layout };
                    if let Some(failure) = client.run(&sql, layout, false)? {
                        writeln!(io::stderr(), "{}", failure.describe(Some(line)))?;
                        return Ok(ExitCode::FAILURE);
                    }
                }
            }
        }
        if at_end {
            return Ok(ExitCode::SUCCESS);
        }
    }
}

fn converse(client: &mut Client, layout: Layout) -> Result<ExitCode> {
    let config = Config::builder().max_history_size(HISTORY_ENTRIES)?.build();
    let mut editor = DefaultEditor::with_config(config)?;
    // The shell is of use without a history file, so trouble with that is passed over.
    let history = std::env::home_dir().unwrap_or_default().join(HISTORY_FILE);
    let _ = editor.load_history(&history);
    writeln!(
        io::stdout(),
        "Connected to {}. End a statement with ; or type help.",
        client.address()
    )?;
    let (mut splitter, mut entry) = (Splitter::default(), String::new());
    loop {
        let text = match editor.readline(splitter.prompt()) {
            Ok(text) => text + "\n",
            Err(ReadlineError::Interrupted) => {
                splitter.cancel();
                entry.clear();
                continue;
            }
            Err(ReadlineError::Eof) => return Ok(ExitCode::SUCCESS),
            Err(error) => return Err(error.into()),
        };
        entry += &text;
        splitter.feed(text.as_bytes());
        while let Some(item) = splitter.next(client.backslash_escapes()) {
            match item {
                Item::Quit => return Ok(ExitCode::SUCCESS),
                Item::Help => writeln!(io::stdout(), "{HELP}")?,
                Item::Unclear { why, .. } => {
                    writeln!(io::stderr(), "error: {why}\n")?;
                    splitter.cancel();
                }
                Item::Statement { sql, vertical, .. } => {
                    let layout = if vertical { Layout::Vertical } else { layout };
                    if let Some(failure) = client.run(&sql, layout, true)? {
                        writeln!(io::stderr(), "{}\n", failure.describe(None))?;
                        // Going on in a new session would run the rest of a transaction outside it.
                        if let Failure::Lost(_) = failure {
                            return Ok(ExitCode::FAILURE);
                        }
                        splitter.cancel();
                    }
                }
            }
        }
        if splitter.is_idle() {
            if !may_hold_password(&entry) && editor.add_history_entry(entry.trim())? {
                let _ = editor.append_history(&history);
            }
            entry.clear();
        }
    }
}

fn may_hold_password(sql: &str) -> bool {
    let sql = sql.to_ascii_lowercase();
    sql.contains("identified") || sql.contains("password")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passwords_stay_out_of_the_history() {
        assert!(may_hold_password("ALTER USER root\nIdentified BY 'x';"));
        assert!(may_hold_password("SET PASSWORD = 'x';"));
        assert!(!may_hold_password("SELECT 1;"));
    }
}
