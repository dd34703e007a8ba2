//! Writes a server's answers into the SQL test scripts.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail};
use mysql::prelude::Queryable;
use rutile_script::{Answer, Script, Step, all_scripts, play};

use crate::server::{self, Kind, Programs, Server};

/// InnoDB looks for a deadlock only after the wait that closes it has begun.
const DEADLOCK_DETECTION: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    /// The scripts [default: all of crates/rutile/tests/sql]
    files: Vec<PathBuf>,
    /// Use the server on this loopback port, as root, and replace its database `test`
    #[arg(long)]
    port: Option<u16>,
    /// Record the statements marked `-- @rutile` from Rutile, instead of the others from MySQL
    #[arg(long)]
    from_rutile: bool,
    #[command(flatten)]
    programs: Programs,
}

pub fn run(args: &Args) -> Result<()> {
    let kind = if args.from_rutile { Kind::Rutile } else { Kind::Mysql };
    let server;
    let port = match args.port {
        Some(port) => port,
        None => {
            server = Server::start(&args.programs.get(kind)?, &[], &[])?;
            server.port
        }
    };
    let mut recorder = Recorder { kind, port, control: server::connect(port)?, ids: Vec::new() };
    if kind == Kind::Mysql {
        // Recorders that share a server take turns.
        recorder.control.query_drop("DO GET_LOCK('xtask record', -1)")?;
    }
    for path in if args.files.is_empty() { all_scripts()? } else { args.files.clone() } {
        recorder.record(&path).with_context(|| format!("cannot record {}", path.display()))?;
    }
    Ok(())
}

struct Recorder {
    kind: Kind,
    port: u16,
    control: mysql::Conn,
    /// Of the scripts' connections.
    ids: Vec<String>,
}

impl Recorder {
    fn record(&mut self, path: &Path) -> Result<()> {
        let (mut script, from_rutile) = (Script::read(path)?, self.kind == Kind::Rutile);
        if from_rutile && !script.steps.iter().any(|step| step.is_rutiles_own) {
            return Ok(());
        }
        self.control.query_drop("DROP DATABASE IF EXISTS test")?;
        self.control.query_drop("CREATE DATABASE test")?;
        let mut answers = Vec::new();
        let wanted = |step: &Step| from_rutile || !step.is_rutiles_own;
        play(&script, self, wanted, |index, lines, _| answers.push((index, lines)))?;
        let before = script.text();
        for (index, lines) in answers {
            if script.steps[index].is_rutiles_own == from_rutile {
                script.steps[index].answer = lines;
            }
        }
        if script.text() != before {
            fs::write(path, script.text())?;
            println!("recorded {}", path.display());
        }
        Ok(())
    }

    fn lock_waits(&mut self) -> Result<usize> {
        if self.kind == Kind::Rutile {
            let sql = "SHOW STATUS LIKE 'Innodb_row_lock_current_waits'";
            let row: Option<(String, usize)> = self.control.query_first(sql)?;
            return Ok(row.context("Rutile does not count its lock waits")?.1);
        }
        let sql = format!(
            "SELECT COUNT(*) FROM performance_schema.threads
             WHERE processlist_id IN ({})
               AND (processlist_state LIKE 'Waiting for % lock' OR thread_id IN
                 (SELECT requesting_thread_id FROM performance_schema.data_lock_waits))",
            self.ids.join(", ")
        );
        Ok(self.control.query_first(sql)?.unwrap_or(0))
    }
}

impl rutile_script::Server for Recorder {
    type Connection = Connection;

    fn connect(&mut self) -> Result<Connection> {
        let connection = Connection::open(self.port)?;
        self.ids.push(connection.0.connection_id().to_string());
        Ok(connection)
    }

    fn has_lock_waits(&mut self, count: usize) -> Result<bool> {
        if self.lock_waits()? != count {
            return Ok(false);
        }
        thread::sleep(DEADLOCK_DETECTION);
        Ok(self.lock_waits()? == count)
    }
}

pub struct Connection(mysql::Conn);

impl rutile_script::Connection for Connection {
    fn run(&mut self, sql: &str) -> Result<Answer> {
        match self.ask(sql) {
            Ok(answer) => Ok(answer),
            Err(mysql::Error::MySqlError(error)) => {
                Ok(Answer::Error { code: error.code, message: error.message })
            }
            Err(error) => bail!("{error}, in: {sql}"),
        }
    }
}

impl Connection {
    /// Connects to the database `test`.
    pub fn open(port: u16) -> Result<Self> {
        let mut connection = server::connect(port)?;
        connection.query_drop("SET NAMES utf8mb4 COLLATE utf8mb4_0900_ai_ci")?;
        connection.query_drop("USE test")?;
        Ok(Self(connection))
    }

    fn ask(&mut self, sql: &str) -> mysql::Result<Answer> {
        let result = self.0.query_iter(sql)?;
        let columns: Vec<_> = (result.columns().as_ref().iter())
            .map(|column| (column.name_str().into_owned(), column.column_type() as u8))
            .collect();
        if columns.is_empty() {
            let insert_id = result.last_insert_id().unwrap_or(0);
            return Ok(Answer::Done { affected_rows: result.affected_rows(), insert_id });
        }
        let cells = |row: mysql::Row| row.unwrap().into_iter().map(mysql::from_value).collect();
        let rows = result.map(|row| row.map(cells)).collect::<mysql::Result<_>>()?;
        Ok(Answer::Rows { columns, rows })
    }
}
