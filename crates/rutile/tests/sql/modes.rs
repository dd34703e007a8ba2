//! The ways to run a script. None of them may change an answer.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use rutile::engine::{Database, Options, Session};
use rutile_script::{Answer, Script};
use tempfile::TempDir;

use crate::client::{self, text, value};

const RESTARTS_PER_CHECKPOINT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Text,
    Prepared,
    /// Another session has just planned the statement, first with other numbers in it.
    WarmPlanCache,
    OptimizerOff,
    Batches(usize),
    /// As in the server, but the store says at random that it would block.
    OnTask,
    /// On disk, and reopened after each write, unless the session has something to lose.
    Restarts,
}

impl Mode {
    pub fn suits(self, script: &Script) -> bool {
        match self {
            Self::Restarts => script.has_one_connection() && !script.forbids_restarts,
            // What a script locks depends on its plans, and the other session must not wait.
            Self::WarmPlanCache | Self::OptimizerOff => script.has_one_connection(),
            _ => true,
        }
    }
}

#[derive(Clone)]
pub struct Engine {
    mode: Mode,
    database: Arc<Mutex<Option<Database>>>,
    directory: Option<Arc<TempDir>>,
}

impl Engine {
    pub fn start(mode: Mode) -> Result<Self> {
        let directory = (mode == Mode::Restarts).then(TempDir::new).transpose()?.map(Arc::new);
        let engine = Self { mode, database: Arc::default(), directory };
        engine.open()?;
        value(&mut engine.session()?, "CREATE DATABASE test");
        Ok(engine)
    }

    fn open(&self) -> Result<()> {
        let mut options = Options::default();
        match self.mode {
            Mode::OptimizerOff => options.optimize = false,
            Mode::Batches(rows) => options.batch_rows = rows,
            Mode::OnTask => options.store.would_block_seed = Some(1),
            _ => {}
        }
        let database = Database::open_with(self.directory.as_deref().map(TempDir::path), options)?;
        // The answers were recorded in this zone, whatever the machine's is.
        text(&mut database.node().session()?, "SET GLOBAL time_zone = '+00:00'");
        *self.database.lock().unwrap() = Some(database);
        Ok(())
    }

    fn restart(&self, checkpoint: bool) -> Result<()> {
        let database = self.database.lock().unwrap().take().context("the last restart failed")?;
        if checkpoint {
            database.node().checkpoint()?;
        }
        database.close()?;
        self.open()
    }

    fn session(&self) -> Result<Session> {
        let database = self.database.lock().unwrap();
        Ok(database.as_ref().context("the last restart failed")?.node().session()?)
    }

    fn session_in_test(&self) -> Result<Session> {
        let mut session = self.session()?;
        session.use_database("test")?;
        Ok(session)
    }
}

impl rutile_script::Server for Engine {
    type Connection = Connection;

    fn connect(&mut self) -> Result<Connection> {
        let extra = match self.mode {
            Mode::WarmPlanCache => Extra::Twin(Box::new(self.session_in_test()?)),
            Mode::Restarts => Extra::Restarter(Restarter::default()),
            _ => Extra::None,
        };
        Ok(Connection { session: self.session_in_test()?, extra, engine: self.clone() })
    }

    fn has_lock_waits(&mut self, count: usize) -> Result<bool> {
        Ok(lock_waits(&mut self.session()?) == count)
    }
}

pub fn lock_waits(session: &mut Session) -> usize {
    let Answer::Rows { rows, .. } =
        text(session, "SHOW STATUS LIKE 'Innodb_row_lock_current_waits'")
    else {
        panic!("SHOW STATUS failed");
    };
    str::from_utf8(rows[0][1].as_ref().unwrap()).unwrap().parse().unwrap()
}

pub struct Connection {
    session: Session,
    extra: Extra,
    engine: Engine,
}

enum Extra {
    None,
    Twin(Box<Session>),
    Restarter(Restarter),
}

impl rutile_script::Connection for Connection {
    fn run(&mut self, sql: &str) -> Result<Answer> {
        let Self { session, extra, engine } = self;
        Ok(match (extra, engine.mode) {
            (Extra::Twin(twin), _) => {
                warm_plan_cache(twin, sql);
                text(session, sql)
            }
            (Extra::Restarter(restarter), _) => restarter.run(engine, session, sql)?,
            (_, Mode::Prepared) => client::prepared(session, sql),
            (_, Mode::OnTask) => client::on_task(session, sql),
            _ => text(session, sql),
        })
    }
}

/// The twin follows the session's settings. Its writes are planned and then refused.
fn warm_plan_cache(twin: &mut Session, sql: &str) {
    let lower = sql.to_lowercase();
    match first_word(&lower) {
        "set" | "use" if !lower.contains("global") => drop(text(twin, sql)),
        "select" | "with" | "insert" | "replace" | "update" | "delete"
            if !mentions(&lower, &["share", "sleep", "_lock("]) =>
        {
            value(twin, "START TRANSACTION READ ONLY");
            text(twin, &with_other_numbers(sql));
            text(twin, sql);
            value(twin, "ROLLBACK");
        }
        _ => {}
    }
}

/// Changes the last digit of each number, in strings too.
fn with_other_numbers(sql: &str) -> String {
    let change = |word: &str| {
        let mut bytes = word.as_bytes().to_vec();
        let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if let Some(last) = bytes[..digits].last_mut() {
            *last ^= 1;
        }
        String::from_utf8(bytes).unwrap()
    };
    sql.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').map(change).collect()
}

#[derive(Default)]
struct Restarter {
    /// Statements that bring a new session to the same settings.
    settings: Vec<String>,
    has_lasting_state: bool,
    has_written: bool,
    restarts: usize,
}

impl Restarter {
    fn run(&mut self, engine: &Engine, session: &mut Session, sql: &str) -> Result<Answer> {
        let lower = sql.to_lowercase();
        let looks_back = mentions(&lower, &["warning", "error", "row_count", "found_rows"]);
        if self.has_written
            && !(self.has_lasting_state || looks_back || session.status().in_transaction)
        {
            self.restart(engine, session)?;
        }
        let word = first_word(&lower);
        self.has_lasting_state |= word == "prepare"
            || mentions(&lower, &[":=", "into @", "set transaction"])
            || (word == "set" && lower.contains("select"));
        self.has_written |= !matches!(word, "select" | "with" | "show" | "explain" | "set");
        if word == "set" {
            self.settings.push(sql.to_owned());
        }
        Ok(text(session, sql))
    }

    fn restart(&mut self, engine: &Engine, session: &mut Session) -> Result<()> {
        let database = value(session, "SELECT DATABASE()");
        let insert_id = value(session, "SELECT LAST_INSERT_ID()").unwrap_or_default();
        (self.has_written, self.restarts) = (false, self.restarts + 1);
        engine.restart(self.restarts.is_multiple_of(RESTARTS_PER_CHECKPOINT))?;
        *session = engine.session()?;
        database.map(|name| session.use_database(&name)).transpose()?;
        self.settings.iter().for_each(|sql| drop(text(session, sql)));
        value(session, &format!("DO LAST_INSERT_ID({insert_id})"));
        Ok(())
    }
}

fn first_word(sql: &str) -> &str {
    sql.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default()
}

fn mentions(sql: &str, words: &[&str]) -> bool {
    words.iter().any(|word| sql.contains(word))
}
