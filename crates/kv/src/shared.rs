//! What the handles, the transactions and the background threads of one store share.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::{Condvar, Mutex, RwLock};

use crate::cache::{BlockCache, block_cache};
use crate::checkpoint::Checkpointer;
use crate::commit::Pending;
use crate::grouping::GroupQueue;
use crate::lock::LockManager;
use crate::read::View;
use crate::timeline::Timeline;
use crate::{Error, Options, Result};

pub(crate) struct Shared {
    pub options: Options,
    pub timeline: Arc<Timeline>,
    pub locks: Arc<LockManager>,
    pub cache: BlockCache,
    pub commits: GroupQueue<Pending>,
    /// Held while a group commits. Whoever has it sees the log and the delta agree.
    pub sequence: Mutex<()>,
    /// Held for the whole of a checkpoint. Closing takes it away, and the files with it.
    pub checkpointer: Mutex<Option<Checkpointer>>,
    /// Why the last checkpoint failed, if it did.
    pub checkpoint_failure: Mutex<Option<Error>>,
    pub maintenance: Alarm,
    /// Gives each transaction its own series of false `WouldBlock`s.
    pub transactions_seeded: AtomicU64,
    view: RwLock<Option<Arc<View>>>,
    throttled: AtomicBool,
    closed: AtomicBool,
    stopped: OnceLock<Error>,
}

impl Shared {
    pub fn new(
        options: Options,
        timeline: Timeline,
        view: View,
        checkpointer: Checkpointer,
    ) -> Self {
        Self {
            timeline: Arc::new(timeline),
            locks: Arc::default(),
            cache: block_cache(options.cache_bytes),
            commits: GroupQueue::new(),
            sequence: Mutex::new(()),
            checkpointer: Mutex::new(Some(checkpointer)),
            checkpoint_failure: Mutex::new(None),
            maintenance: Alarm::default(),
            transactions_seeded: AtomicU64::new(0),
            view: RwLock::new(Some(Arc::new(view))),
            throttled: AtomicBool::new(false),
            closed: AtomicBool::new(false),
            stopped: OnceLock::new(),
            options,
        }
    }

    #[inline]
    pub fn view(&self) -> Result<Arc<View>> {
        self.view.read().clone().ok_or(Error::Closed)
    }

    /// Returns the view that was replaced.
    pub fn replace_view(&self, view: Option<View>) -> Option<Arc<View>> {
        std::mem::replace(&mut *self.view.write(), view.map(Arc::new))
    }

    #[inline]
    pub fn check_open(&self) -> Result<()> {
        if self.closed.load(Ordering::Acquire) { Err(Error::Closed) } else { Ok(()) }
    }

    /// Stops intake and wakes all who wait. Commits that are queued still go through.
    pub fn begin_closing(&self) {
        self.closed.store(true, Ordering::Release);
        self.commits.close();
        self.locks.close();
        self.maintenance.wake();
    }

    /// Runs work that changes files. A failed sync, or a panic, bars all such work from then on.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check_writable()?;
        let result = catch_unwind(AssertUnwindSafe(work))
            .unwrap_or_else(|_| Err(Error::WritesStopped("an internal error".to_owned())));
        if let Err(error @ Error::WritesStopped(_)) = &result {
            tracing::error!("{error}");
            self.stopped.get_or_init(|| error.clone());
        }
        result
    }

    #[inline]
    pub fn check_writable(&self) -> Result<()> {
        self.stopped.get().map_or(Ok(()), |error| Err(error.clone()))
    }

    /// Whether writers must wait for a checkpoint.
    #[inline]
    pub fn is_throttled(&self) -> bool {
        self.throttled.load(Ordering::Relaxed)
    }

    /// To be called under `sequence` with the current view. Returns whether a checkpoint is due.
    pub fn update_pressure(&self, view: &View) -> bool {
        let (bytes, limit) = (view.active.read().bytes(), self.options.delta_bytes);
        let room = if view.frozen.is_some() { limit } else { limit.saturating_mul(2) };
        self.throttled.store(bytes > room, Ordering::Relaxed);
        bytes > limit && view.frozen.is_none()
    }
}

/// Wakes a thread that otherwise sleeps for a set time.
#[derive(Default)]
pub(crate) struct Alarm {
    rung: Mutex<bool>,
    ringing: Condvar,
}

impl Alarm {
    pub fn wake(&self) {
        *self.rung.lock() = true;
        self.ringing.notify_one();
    }

    pub fn sleep(&self, timeout: Duration) {
        let mut rung = self.rung.lock();
        self.ringing.wait_while_for(&mut rung, |rung| !*rung, timeout);
        *rung = false;
    }
}
