//! When a group of commits is synced. This is the whole policy.
//!
//! A sync costs as much processor time as a whole short transaction, so it pays to let a group
//! gather, as long as the other clients keep the processor busy meanwhile. A group leaves when as
//! many transactions wait in it as are still writing, or [`MAX_GATHERING`] after the last sync. So
//! a lone client never waits, and neither does a commit after a quiet spell.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

const MAX_GATHERING: Duration = Duration::from_millis(1);
/// Writers may be idle, or wait for the very locks that the group holds. When gathering has
/// brought no second commit, this many groups leave without it.
const GROUPS_AFTER_VAIN_GATHERING: u32 = 64;

/// Where commits wait for the log thread.
pub(crate) struct GroupQueue<T> {
    state: Mutex<State<T>>,
    ready: Condvar,
    writers: Arc<AtomicUsize>,
}

struct State<T> {
    waiting: Vec<T>,
    gathering: bool,
    groups_without_gathering: u32,
    closed: bool,
}

/// Counts a transaction as one that has written and is likely to commit soon.
pub(crate) struct Writer(Arc<AtomicUsize>);

impl Drop for Writer {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl<T> GroupQueue<T> {
    pub fn new() -> Self {
        let waiting = Vec::new();
        let state = State { waiting, gathering: false, groups_without_gathering: 0, closed: false };
        Self { state: Mutex::new(state), ready: Condvar::new(), writers: Arc::default() }
    }

    pub fn add_writer(&self) -> Writer {
        self.writers.fetch_add(1, Relaxed);
        Writer(self.writers.clone())
    }

    fn is_ready(&self, state: &State<T>) -> bool {
        let wanted = if state.gathering { self.writers.load(Relaxed).max(1) } else { 1 };
        state.waiting.len() >= wanted || state.closed
    }

    /// Returns false if the queue is closed.
    pub fn push(&self, commit: T) -> bool {
        let mut state = self.state.lock();
        if state.closed {
            return false;
        }
        state.waiting.push(commit);
        if self.is_ready(&state) {
            drop(state);
            self.ready.notify_one();
        }
        true
    }

    /// Fills the empty `group`. Returns false when the queue is closed and drained.
    pub fn next_group(&self, group: &mut Vec<T>) -> bool {
        let mut state = self.state.lock();
        if state.groups_without_gathering > 0 {
            state.groups_without_gathering -= 1;
        } else if self.writers.load(Relaxed) > 0 {
            state.gathering = true;
            let waited =
                self.ready.wait_while_for(&mut state, |state| !self.is_ready(state), MAX_GATHERING);
            state.gathering = false;
            if waited.timed_out() && state.waiting.len() == 1 {
                state.groups_without_gathering = GROUPS_AFTER_VAIN_GATHERING;
            }
        }
        self.ready.wait_while(&mut state, |state| !self.is_ready(state));
        std::mem::swap(&mut state.waiting, group);
        !group.is_empty()
    }

    pub fn close(&self) {
        self.state.lock().closed = true;
        self.ready.notify_one();
    }
}
