//! Time limits that cost a command one store to memory, where a timer would cost a lock.
//!
//! A connection notes a deadline before it waits for its client. Another task sleeps until the
//! earliest moment at which that deadline could have passed, and looks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

const NEVER: u64 = u64::MAX;

pub struct Watchdog {
    epoch: Instant,
    /// Milliseconds from `epoch`.
    deadline: AtomicU64,
    /// The last limit, in milliseconds. No later deadline is nearer without `limit_changed`.
    limit: AtomicU64,
    limit_changed: Notify,
    closing: AtomicBool,
}

impl Watchdog {
    pub fn new(limit: Duration) -> Self {
        let limit = limit.as_millis() as u64;
        Self {
            epoch: Instant::now(),
            deadline: limit.into(),
            limit: limit.into(),
            limit_changed: Notify::new(),
            closing: false.into(),
        }
    }

    #[inline]
    pub fn arm(&self, limit: Duration) {
        let limit = limit.as_millis() as u64;
        self.deadline.store(self.now().saturating_add(limit), Relaxed);
        if self.limit.load(Relaxed) != limit {
            self.limit.store(limit, Relaxed);
            self.limit_changed.notify_one();
        }
    }

    #[inline]
    pub fn disarm(&self) {
        self.deadline.store(NEVER, Relaxed);
    }

    pub async fn expired(&self) {
        while let Some(left @ 1..) = self.deadline.load(Relaxed).checked_sub(self.now()) {
            let nap = Duration::from_millis(left.min(self.limit.load(Relaxed)));
            let _ = tokio::time::timeout(nap, self.limit_changed.notified()).await;
        }
    }

    /// Tells the connection to start no further command.
    pub fn close(&self) {
        self.closing.store(true, Relaxed);
    }

    #[inline]
    pub fn is_closing(&self) -> bool {
        self.closing.load(Relaxed)
    }

    #[inline]
    fn now(&self) -> u64 {
        self.epoch.elapsed().as_millis() as u64
    }
}
