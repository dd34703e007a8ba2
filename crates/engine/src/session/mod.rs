//! A SQL session: its state, and the statements that run on it.

mod administer;
mod dispatch;
mod explain;
mod lock_tables;
mod lookup;
mod planning;
mod prepared;
mod query;
mod run;
mod schema_change;
mod set;
mod show;
mod temporary;
mod transaction;

use std::sync::Arc;
use std::time::Duration;

use hashbrown::HashMap;
use rutile_ddl::TemporaryTables;
use rutile_parser::Shape;
use rutile_types::{Charset, Collation, Context, Result, SqlMode, Value, Warning};
use tokio::sync::Notify;

pub use prepared::Prepared;

use crate::Status;
use crate::node::{NodeState, Remote};
use crate::variables::Variables;
use lock_tables::LockedTables;
use run::Running;
use transaction::{Characteristics, Open};

/// Dropping it rolls its transaction back.
pub struct Session {
    node: Arc<NodeState>,
    id: u32,
    remote: Arc<Remote>,
    user: String,
    host: String,
    /// Updates report the rows that they matched, not those that they changed.
    reports_found_rows: bool,
    database: Option<String>,
    variables: Variables,
    context: Context,
    transaction: Option<Open>,
    locked_tables: Option<Box<LockedTables>>,
    /// From a `SET TRANSACTION` without a scope.
    next_transaction: Characteristics,
    /// Of `PREPARE`, by lower-case name.
    named_statements: HashMap<String, Prepared>,
    temporary_tables: TemporaryTables,
    previous: Previous,
    running: Running,
    /// What a plan depends on besides the statement and the schema. Begins each cache key.
    plan_settings: Arc<[u8]>,
    buffers: Option<Box<Buffers>>,
}

/// What the last statement left for the next one to ask about.
#[derive(Default)]
struct Previous {
    warnings: Vec<Warning>,
    warning_count: usize,
    row_count: i64,
    found_rows: u64,
}

/// Kept between statements only to save allocations.
#[derive(Default)]
struct Buffers {
    shape: Shape,
    cache_key: Vec<u8>,
    parameters: Vec<Value>,
}

impl Session {
    pub(crate) fn new(node: Arc<NodeState>, id: u32, remote: Arc<Remote>) -> Self {
        let mut session = Self {
            node,
            id,
            remote,
            user: "root".to_owned(),
            host: "localhost".to_owned(),
            reports_found_rows: false,
            database: None,
            variables: Variables::default(),
            context: Context::default(),
            transaction: None,
            locked_tables: None,
            next_transaction: Characteristics::default(),
            named_statements: HashMap::new(),
            temporary_tables: TemporaryTables::default(),
            previous: Previous::default(),
            running: Running::default(),
            plan_settings: Arc::default(),
            buffers: None,
        };
        session.reset();
        session
    }

    /// Rolls back, and forgets all but the user and the default database.
    pub fn reset(&mut self) {
        self.drop_temporary_tables();
        self.release_locks();
        self.next_transaction = Characteristics::default();
        self.named_statements.clear();
        self.previous = Previous::default();
        self.context = Context {
            interrupt: self.remote.interrupt.clone(),
            named_locks: self.node.named_locks.for_session(self.id),
            ..Context::default()
        };
        self.variables = self.node.globals.read().clone();
        self.settings_changed();
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    /// Records who has been authenticated, and starts that user with no default database.
    pub fn log_in(&mut self, user: &str, host: &str) {
        user.clone_into(&mut self.user);
        host.clone_into(&mut self.host);
        self.database = None;
        self.settings_changed();
    }

    pub fn set_names(&mut self, collation: Collation) {
        self.variables.set_names(collation);
        self.settings_changed();
    }

    pub fn set_found_rows(&mut self, on: bool) {
        self.reports_found_rows = on;
    }

    pub fn use_database(&mut self, name: &str) -> Result<()> {
        const SYSTEM_DATABASE: &str = "information_schema";
        self.database = Some(if name.eq_ignore_ascii_case(SYSTEM_DATABASE) {
            SYSTEM_DATABASE.to_owned()
        } else {
            self.node.schema.catalog().database(name)?.name.clone()
        });
        self.settings_changed();
        Ok(())
    }

    pub fn status(&self) -> Status {
        Status {
            in_transaction: self.transaction.is_some(),
            read_only: self.transaction.as_ref().is_some_and(|open| open.read_only),
            autocommit: self.variables.autocommit,
            no_backslash_escapes: self.variables.sql_mode.contains(SqlMode::NO_BACKSLASH_ESCAPES),
        }
    }

    pub fn client_collation(&self) -> Collation {
        let (client, connection) =
            (self.variables.character_set_client, self.variables.collation_connection);
        if connection.charset() == client { connection } else { client.default_collation() }
    }

    /// `None` asks for strings as they are stored.
    pub fn result_charset(&self) -> Option<Charset> {
        self.variables.character_set_results
    }

    pub fn max_allowed_packet(&self) -> usize {
        self.context.max_allowed_packet
    }

    pub fn idle_timeout(&self) -> Duration {
        Duration::from_secs(self.variables.wait_timeout.0)
    }

    /// How long a client may take none of its answer.
    pub fn write_timeout(&self) -> Duration {
        Duration::from_secs(self.variables.net_write_timeout.0)
    }

    /// Notified when the session is killed, and its connection should end.
    pub fn killed(&self) -> Arc<Notify> {
        self.remote.killed.clone()
    }

    /// Frees the locks that outlast a transaction.
    fn release_locks(&mut self) {
        self.locked_tables = None;
        self.context.named_locks.release_all();
    }

    /// Derives all that follows from the variables and the default database.
    fn settings_changed(&mut self) {
        self.remote.activity.identify(&self.user, &self.host, &self.database);
        let variables = &self.variables;
        self.context.sql_mode = variables.sql_mode;
        self.context.time_zone = variables.time_zone.clone();
        self.context.cte_max_recursion_depth = variables.cte_max_recursion_depth.0;
        self.context.group_concat_max_len = variables.group_concat_max_len.0 as usize;
        self.context.max_allowed_packet = variables.max_allowed_packet.0 as usize;
        let settings = format!(
            "{:x} {:x} {:x} {:x} {} {} {} {} {} {}\0",
            self.temporary_tables.version(),
            variables.sql_select_limit.0,
            variables.group_concat_max_len.0,
            variables.sql_mode.bits(),
            variables.character_set_client as u8,
            variables.collation_connection.id(),
            variables.div_precision_increment.0,
            variables.default_week_format.0,
            variables.time_zone.name(),
            self.database.as_deref().unwrap_or_default(),
        );
        if *self.plan_settings != *settings.as_bytes() {
            self.plan_settings = settings.as_bytes().into();
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.drop_temporary_tables();
        self.release_locks();
        self.node.sessions.lock().open.remove(&self.id);
    }
}
