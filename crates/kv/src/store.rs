//! Opening, recovery and closing.

use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use parking_lot::RwLock;

use crate::base::{BASE_NAME, Base, RedbBase};
use crate::checkpoint::{self, Checkpointer};
use crate::fs::{Directory, DirectoryLock, MemoryFileSystem};
use crate::history::{HISTORY_PREFIX, HistoryFile};
use crate::log::{Log, SEGMENT_PREFIX, SegmentLog};
use crate::memory::Delta;
use crate::read::View;
use crate::shared::Shared;
use crate::timeline::Timeline;
use crate::{Error, Options, Result, SpaceId, Timestamp, Transaction, commit, format, record};

/// An open store, and the sole owner of its threads and files.
///
/// Closing or dropping it stops intake, wakes all who wait, joins the threads, and only then
/// releases the files and the directory. Handles and transactions that outlive it get
/// [`Error::Closed`].
pub struct Store {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    /// Dropped last.
    _directory_lock: DirectoryLock,
}

impl Store {
    pub fn open(dir: &Path, options: Options) -> Result<Self> {
        let (directory, _directory_lock) = Directory::lock(options.file_system.clone(), dir)?;
        prepare_directory(&directory)?;
        let base = RedbBase::new(directory.clone());
        let state = Arc::new(base.load()?);
        let last = state.checkpoint;

        let (mut delta, mut visible) = (Delta::default(), last.through);
        let spare_bytes = options.delta_bytes.saturating_mul(2);
        let log = SegmentLog::open(directory.clone(), last.log, spare_bytes, &mut |records| {
            for (at, change) in record::changes(records) {
                delta.apply(at, change);
                visible = at;
            }
        })?;
        let log: Arc<dyn Log> = Arc::new(log);
        let history = HistoryFile::recover(&directory, last.through)?;
        // What was found may have been named by a process that died before it could sync.
        directory.sync()?;

        let history_start = history.first().map_or(last.through, |oldest| oldest.after);
        let safe_point = last.safe_point.max(history_start);
        let timeline = Timeline::new(options.clock.clone(), options.history, safe_point, visible);
        let view =
            View { active: Arc::new(RwLock::new(delta)), frozen: None, base: state, history };
        let checkpointer = Checkpointer::new(directory, Box::new(base), log.clone(), last);
        let shared = Arc::new(Shared::new(options, timeline, view, checkpointer));
        let mut store = Self { shared, threads: Vec::new(), _directory_lock };
        store.spawn("kv-log", move |shared| commit::run(shared, &*log))?;
        store.spawn("kv-maintenance", checkpoint::run)?;
        Ok(store)
    }

    /// A new store whose files are in memory, whatever file system `options` names.
    pub fn in_memory(options: Options) -> Result<Self> {
        let file_system = Arc::new(MemoryFileSystem::default());
        Self::open(Path::new("memory"), Options { file_system, ..options })
    }

    pub fn handle(&self) -> Kv {
        Kv(self.shared.clone())
    }

    /// Commits that are under way finish. A checkpoint is abandoned, as the log has its changes.
    pub fn close(mut self) -> Result<()> {
        self.shut_down()
    }

    fn spawn(&mut self, name: &str, work: impl FnOnce(&Shared) + Send + 'static) -> Result<()> {
        let shared = self.shared.clone();
        self.threads
            .push(thread::Builder::new().name(name.to_owned()).spawn(move || work(&shared))?);
        Ok(())
    }

    fn shut_down(&mut self) -> Result<()> {
        self.shared.begin_closing();
        let panicked = self.threads.drain(..).filter_map(|thread| thread.join().err()).count();
        // This waits for a checkpoint that runs on a caller's thread.
        let checkpointer = self.shared.checkpointer.lock().take();
        self.shared.replace_view(None);
        self.shared.cache.clear();
        checkpointer.map_or(Ok(()), Checkpointer::close)?;
        match panicked {
            0 => Ok(()),
            _ => Err(Error::WritesStopped("a background thread panicked".to_owned())),
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Err(error) = self.shut_down() {
            tracing::warn!("closing the store failed: {error}");
        }
    }
}

/// Refuses files of a newer format before anything is written, and sets up a new store.
fn prepare_directory(directory: &Directory) -> Result<()> {
    let bases = directory.names_with_prefix(BASE_NAME)?;
    let histories = directory.names_with_prefix(HISTORY_PREFIX)?;
    for name in bases.iter().chain(&histories).chain(&directory.names_with_prefix(SEGMENT_PREFIX)?)
    {
        format::check_header(&directory.open(name)?)?;
    }
    if bases.iter().any(|name| name == BASE_NAME) {
        return Ok(());
    }
    if !histories.is_empty() {
        return Err(Error::Corrupt(format!("{BASE_NAME} is missing")));
    }
    SegmentLog::create(directory)?;
    RedbBase::create(directory)
}

/// A handle to a store.
#[derive(Clone)]
pub struct Kv(Arc<Shared>);

impl Kv {
    /// The transaction takes its snapshot when it first needs one.
    pub fn begin(&self) -> Transaction {
        Transaction::new(self.0.clone(), None)
    }

    /// A transaction whose snapshot is in the past. If a commit at or before `at` is being synced,
    /// this waits for it.
    pub fn begin_at(&self, at: Timestamp) -> Result<Transaction> {
        self.0.check_open()?;
        Ok(Transaction::new(self.0.clone(), Some(self.0.timeline.snapshot_at(at)?)))
    }

    /// The number of keys in a space. It is exact if writers tell inserts from puts.
    pub fn approximate_len(&self, space: SpaceId) -> u64 {
        self.0.view().ok().and_then(|view| view.rows(space)).unwrap_or(0)
    }

    /// About `count` keys in order, with similar numbers of keys between them. They need not exist.
    pub fn landmarks(&self, space: SpaceId, count: usize) -> Vec<Vec<u8>> {
        self.0.view().map(|view| view.landmarks(space, count)).unwrap_or_default()
    }

    /// How many transactions are queued for a lock.
    pub fn lock_waiter_count(&self) -> usize {
        self.0.locks.waiter_count()
    }

    /// The spaces that have not been dropped, in order. Empty ones may be left out.
    pub fn spaces(&self) -> Result<Vec<SpaceId>> {
        Ok(self.0.view()?.spaces())
    }

    /// Folds all commits so far into the base, and collects garbage.
    pub fn checkpoint(&self) -> Result<()> {
        checkpoint::checkpoint_now(&self.0)
    }

    /// Nothing before this timestamp can be read any more.
    pub fn safe_point(&self) -> Timestamp {
        self.0.timeline.advance_safe_point()
    }
}
