//! The shell's connection: runs a statement and prints what comes back.

use std::io::{self, BufWriter, Write};
use std::pin::pin;
use std::time::Instant;

use anyhow::{Result, anyhow};
use mysql_async::consts::StatusFlags;
use mysql_async::prelude::Queryable;
use mysql_async::{Conn, Error, Opts, ServerError};
use rutile_types::code;
use tokio::runtime::{self, Runtime};

use super::output::{Layout, Printer};

pub struct Client {
    connection: Conn,
    runtime: Runtime,
    backslash_escapes: bool,
}

pub enum Failure {
    Refused(ServerError),
    Lost(String),
}

impl Failure {
    /// In the form that MySQL's client prints.
    pub fn describe(&self, line: Option<usize>) -> String {
        let place = line.map(|line| format!(" at line {line}")).unwrap_or_default();
        match self {
            Self::Refused(ServerError { code, state, message }) => {
                format!("ERROR {code} ({state}){place}: {message}")
            }
            Self::Lost(why) => format!("ERROR 2013 (HY000){place}: Lost the connection: {why}"),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Server(error) => Self::Refused(error),
            other => Self::Lost(anyhow::Error::new(other).root_cause().to_string()),
        }
    }
}

impl Client {
    pub fn connect(options: Opts) -> Result<Self> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let connected = runtime.block_on(Conn::new(options.clone()));
        let connection = connected.map_err(|error| match Failure::from(error) {
            Failure::Refused(error)
                if error.code == code::ACCESS_DENIED.number && options.pass().is_none() =>
            {
                anyhow!(
                    "{}\nName the server's directory with --data-dir, or give a password with -p.",
                    error.message
                )
            }
            Failure::Refused(error) => anyhow!(error.message),
            Failure::Lost(why) => anyhow!("cannot connect to {}: {why}", address(&options)),
        })?;
        let mut client = Self { connection, runtime, backslash_escapes: true };
        client.note_sql_mode();
        Ok(client)
    }

    pub fn address(&self) -> String {
        address(self.connection.opts())
    }

    pub fn backslash_escapes(&self) -> bool {
        self.backslash_escapes
    }

    /// For a person it adds counts and timing, and lets Ctrl-C stop the statement. The error is
    /// that of printing.
    pub fn run(&mut self, sql: &[u8], layout: Layout, for_person: bool) -> Result<Option<Failure>> {
        let (id, options) = (self.connection.id(), self.connection.opts().clone());
        let mut out = BufWriter::new(io::stdout().lock());
        let result = self.runtime.block_on(async {
            let mut work =
                pin!(print_results(&mut self.connection, sql, layout, for_person, &mut out));
            loop {
                tokio::select! {
                    result = &mut work => return result,
                    _ = async { tokio::signal::ctrl_c().await }, if for_person => {
                        if let Err(error) = stop_statement(options.clone(), id).await {
                            writeln!(io::stderr(), "cannot stop the statement: {error}")?;
                        }
                    }
                }
            }
        });
        out.flush()?;
        self.note_sql_mode();
        match result {
            Ok(()) => Ok(None),
            Err(error) => Ok(Some(error.downcast::<Error>()?.into())),
        }
    }

    fn note_sql_mode(&mut self) {
        if let Some(ok) = self.connection.last_ok_packet() {
            let flag = StatusFlags::SERVER_STATUS_NO_BACKSLASH_ESCAPES;
            self.backslash_escapes = !ok.status_flags().contains(flag);
        }
    }

    pub fn disconnect(self) {
        // Every answer has been read, so a failed goodbye changes nothing.
        let _ = self.runtime.block_on(self.connection.disconnect());
    }
}

fn address(options: &Opts) -> String {
    let port = || format!("{}:{}", options.ip_or_hostname(), options.tcp_port());
    options.socket().map_or_else(port, String::from)
}

async fn stop_statement(options: Opts, connection_id: u32) -> Result<(), Error> {
    let mut other = Conn::new(options).await?;
    other.query_drop(format!("KILL QUERY {connection_id}")).await?;
    other.disconnect().await
}

async fn print_results(
    connection: &mut Conn,
    sql: &[u8],
    layout: Layout,
    for_person: bool,
    out: &mut impl Write,
) -> Result<()> {
    let started = Instant::now();
    let mut results = connection.query_iter(sql).await?;
    while let Some(columns) = results.columns() {
        // Reading on may move to the next result, so these are taken first.
        let (affected, mut warnings) = (results.affected_rows(), results.warnings());
        let mut info = results.info().into_owned();
        let mut printer = Printer::new(&columns, layout);
        while let Some(row) = results.next().await? {
            printer.row(row.unwrap(), out)?;
        }
        let seconds = started.elapsed().as_secs_f64();
        let rows = printer.finish(out)?;
        let mut summary = format!("Query OK, {} affected", count(affected, "row"));
        if !columns.is_empty() {
            summary = if rows == 0 { "Empty set".into() } else { count(rows, "row") + " in set" };
            (warnings, info) = (results.warnings(), String::new());
        }
        if warnings > 0 {
            summary += &format!(", {}", count(warnings.into(), "warning"));
        }
        if for_person {
            let gap = if info.is_empty() { "" } else { "\n" };
            writeln!(out, "{summary} ({seconds:.3} sec)\n{info}{gap}")?;
        }
    }
    // An error in a later statement waits here.
    Ok(results.drop_result().await?)
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
