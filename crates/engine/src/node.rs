//! The database, and the state that its sessions share.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

use hashbrown::HashMap;
use parking_lot::{Mutex, RwLock};
use rutile_ddl::Schema;
use rutile_exec::MemoryBudget;
use rutile_kv::{Kv, Store};
use rutile_table::sql_error;
use rutile_types::{BATCH_ROWS, NamedLocks, Result};
use tokio::sync::Notify;

use crate::accounts::Accounts;
use crate::activity::Activity;
use crate::plan_cache::PlanCache;
use crate::statistics::Samples;
use crate::variables::Variables;
use crate::{Credential, Session};

/// Owns the store. Closing or dropping it interrupts all statements and joins all threads.
pub struct Database {
    node: Node,
    store: Option<Store>,
}

#[derive(Clone)]
pub struct Options {
    pub store: rutile_kv::Options,
    /// What the sorts, hash tables and write inputs of all running statements may take together.
    pub statement_memory_bytes: usize,
    /// Results must not depend on these two. Tests vary them.
    pub batch_rows: usize,
    pub optimize: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            store: rutile_kv::Options::default(),
            statement_memory_bytes: 4 << 30,
            batch_rows: BATCH_ROWS,
            optimize: true,
        }
    }
}

impl Database {
    pub fn open(directory: &Path) -> Result<Self> {
        Self::open_with(Some(directory), Options::default())
    }

    pub fn in_memory() -> Result<Self> {
        Self::open_with(None, Options::default())
    }

    /// Without a directory, the data is in memory.
    pub fn open_with(directory: Option<&Path>, options: Options) -> Result<Self> {
        let store = match directory {
            Some(directory) => Store::open(&directory.join("store"), options.store.clone()),
            None => Store::in_memory(options.store.clone()),
        }
        .map_err(sql_error)?;
        let kv = store.handle();
        let state = NodeState {
            schema: Schema::load(kv.clone())?,
            accounts: Accounts::load(&kv)?,
            kv,
            plans: PlanCache::default(),
            samples: Samples::default(),
            memory: MemoryBudget::new(options.statement_memory_bytes),
            globals: RwLock::default(),
            facts: RwLock::default(),
            sessions: Mutex::default(),
            named_locks: NamedLocks::default(),
            prepared_statements: AtomicUsize::new(0),
            stopping: AtomicBool::new(false),
            started: Instant::now(),
            options,
        };
        Ok(Self { node: Node(Arc::new(state)), store: Some(store) })
    }

    pub fn node(&self) -> &Node {
        &self.node
    }

    pub fn close(mut self) -> Result<()> {
        self.shut_down()
    }

    fn shut_down(&mut self) -> Result<()> {
        self.node.interrupt_all();
        self.store.take().map_or(Ok(()), Store::close).map_err(sql_error)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Err(error) = self.shut_down() {
            tracing::error!("closing the database failed: {error}");
        }
    }
}

#[derive(Clone)]
pub struct Node(pub(crate) Arc<NodeState>);

pub(crate) struct NodeState {
    pub kv: Kv,
    pub schema: Schema,
    pub accounts: Accounts,
    pub plans: PlanCache,
    pub samples: Samples,
    pub memory: MemoryBudget,
    pub globals: RwLock<Variables>,
    /// Read-only variables that only the server knows, like `port`.
    pub facts: RwLock<HashMap<String, String>>,
    pub sessions: Mutex<Sessions>,
    pub named_locks: NamedLocks,
    pub prepared_statements: AtomicUsize,
    pub stopping: AtomicBool,
    pub started: Instant,
    pub options: Options,
}

#[derive(Default)]
pub(crate) struct Sessions {
    pub open: HashMap<u32, Arc<Remote>>,
    last_id: u32,
}

/// All that another thread may do to a session.
#[derive(Default)]
pub(crate) struct Remote {
    pub interrupt: Arc<AtomicBool>,
    /// Wakes a task that awaits a lock.
    pub interrupted: Notify,
    pub killed: Arc<Notify>,
    pub activity: Activity,
}

impl Remote {
    pub fn interrupt(&self) {
        self.interrupt.store(true, SeqCst);
        self.interrupted.notify_waiters();
    }
}

impl Node {
    pub fn session(&self) -> Result<Session> {
        self.0.check_running()?;
        let remote = Arc::<Remote>::default();
        remote.activity.touch(self.0.now_micros());
        let mut sessions = self.0.sessions.lock();
        let id = loop {
            sessions.last_id = sessions.last_id.wrapping_add(1);
            if sessions.last_id != 0 && !sessions.open.contains_key(&sessions.last_id) {
                break sessions.last_id;
            }
        };
        sessions.open.insert(id, remote.clone());
        drop(sessions);
        Ok(Session::new(self.0.clone(), id, remote))
    }

    /// Root has none until the server's first start gives it one.
    pub fn credential(&self, user: &str) -> Option<Credential> {
        self.0.accounts.credential(user)
    }

    pub fn set_credential(&self, user: &str, credential: Credential) -> Result<()> {
        self.0.accounts.set_credential(&self.0.kv, user, credential)
    }

    /// The first step of a shutdown: ends the running statements, and refuses new ones.
    pub fn interrupt_all(&self) {
        self.0.stopping.store(true, SeqCst);
        self.0.sessions.lock().open.values().for_each(|remote| remote.interrupt());
    }

    /// Folds the recent commits into the store's base now.
    pub fn checkpoint(&self) -> Result<()> {
        self.0.kv.checkpoint().map_err(sql_error)
    }

    pub fn session_count(&self) -> usize {
        self.0.sessions.lock().open.len()
    }

    pub fn max_connections(&self) -> usize {
        self.0.globals.read().max_connections.0 as usize
    }

    /// Publishes a read-only system variable.
    pub fn set_fact(&self, variable: &str, value: &str) {
        self.0.facts.write().insert(variable.to_owned(), value.to_owned());
    }
}

impl NodeState {
    pub fn now_micros(&self) -> u64 {
        self.options.store.clock.unix_micros()
    }

    pub fn check_running(&self) -> Result<()> {
        if self.stopping.load(SeqCst) { Err(sql_error(rutile_kv::Error::Closed)) } else { Ok(()) }
    }
}
