//! What a kernel may read or change of the session that runs it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hashbrown::HashMap;

use crate::{Error, NamedLocks, Result, SqlMode, TimeZone, TypedValue, code};

/// MySQL's default `max_error_count`. Later warnings are counted but not kept.
const MAX_KEPT_WARNINGS: usize = 1024;

#[derive(Debug)]
pub struct Context {
    pub sql_mode: SqlMode,
    pub time_zone: TimeZone,
    /// When the statement began, in microseconds since the Unix epoch.
    pub now_micros: i64,
    pub strictness: Strictness,
    pub last_insert_id: u64,
    /// Set by `LAST_INSERT_ID(x)`, whose argument also goes to the client as the insert id.
    pub last_insert_id_was_set: bool,
    pub group_concat_max_len: usize,
    pub cte_max_recursion_depth: u64,
    pub max_allowed_packet: usize,
    /// By lower-case name.
    pub user_variables: HashMap<String, TypedValue>,
    /// The state of each `RAND(seed)` in the running statement. Must be empty when one begins.
    pub random_sequences: HashMap<u64, [u64; 2]>,
    pub named_locks: NamedLocks,
    /// Raised by `KILL` and by shutdown.
    pub interrupt: Arc<AtomicBool>,
    pub warnings: Vec<Warning>,
    pub warning_count: usize,
}

/// What bad data does to the running statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// A query, a write with `IGNORE`, or any write outside strict mode.
    Warn,
    Fail,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub level: Level,
    pub error: Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Note,
    Warning,
    Error,
}

impl Context {
    /// Reports bad data: an error in a strict write, and otherwise a warning.
    pub fn bad_data(&mut self, error: Error) -> Result<()> {
        if self.strictness == Strictness::Fail {
            return Err(error);
        }
        self.report(Level::Warning, error);
        Ok(())
    }

    pub fn report(&mut self, level: Level, error: Error) {
        self.warning_count += 1;
        if self.warnings.len() < MAX_KEPT_WARNINGS {
            self.warnings.push(Warning { level, error });
        }
    }

    pub fn clear_warnings(&mut self) {
        self.warnings.clear();
        self.warning_count = 0;
    }

    pub fn check_interrupt(&self) -> Result<()> {
        if self.interrupt.load(Ordering::Relaxed) {
            return Err(Error::new(code::QUERY_INTERRUPTED, "Query execution was interrupted"));
        }
        Ok(())
    }
}

impl Default for Context {
    fn default() -> Self {
        Self {
            sql_mode: SqlMode::default(),
            time_zone: TimeZone::default(),
            now_micros: 0,
            strictness: Strictness::Warn,
            last_insert_id: 0,
            last_insert_id_was_set: false,
            group_concat_max_len: 1024,
            cte_max_recursion_depth: 1000,
            max_allowed_packet: 64 << 20,
            user_variables: HashMap::new(),
            random_sequences: HashMap::new(),
            named_locks: NamedLocks::default(),
            interrupt: Arc::default(),
            warnings: Vec::new(),
            warning_count: 0,
        }
    }
}
