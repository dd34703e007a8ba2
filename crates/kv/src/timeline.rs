//! Timestamps, and the one registry of live snapshots.
//!
//! ```text
//!   collected  |  past reads, live snapshots  |  being synced  |
//! -------------+------------------------------+----------------+----->
//!          safe point                      visible           issued
//! ```
//!
//! Taking a snapshot and moving the safe point happen under one mutex, so the safe point cannot
//! pass a snapshot that is just being set up. The collector asks only the registry.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use crate::{Clock, Error, Result, Timestamp};

pub(crate) struct Timeline {
    clock: Arc<dyn Clock>,
    history: Duration,
    /// Every commit up to here is durable and readable.
    visible: AtomicU64,
    state: Mutex<State>,
    settled: Condvar,
}

struct State {
    issued: Timestamp,
    /// The first timestamp of the group that is being synced.
    in_flight: Option<Timestamp>,
    safe_point: Timestamp,
    /// The live snapshots in order, each with the number of its holders.
    live: VecDeque<(Timestamp, usize)>,
}

impl Timeline {
    pub fn new(
        clock: Arc<dyn Clock>,
        history: Duration,
        safe_point: Timestamp,
        visible: Timestamp,
    ) -> Self {
        let state = State { issued: visible, in_flight: None, safe_point, live: VecDeque::new() };
        let visible = AtomicU64::new(visible.0);
        Self { clock, history, visible, state: Mutex::new(state), settled: Condvar::new() }
    }

    pub fn visible(&self) -> Timestamp {
        Timestamp(self.visible.load(Ordering::Acquire))
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_millis(self.clock.unix_millis())
    }

    /// Reserves consecutive timestamps for a group of commits.
    pub fn issue(&self, count: usize) -> Issued<'_> {
        let now = self.now();
        let mut state = self.state.lock();
        let first = now.max(Timestamp(state.issued.0 + 1));
        state.issued = Timestamp(first.0 + count as u64 - 1);
        state.in_flight = Some(first);
        Issued { timeline: self, first, last: state.issued }
    }

    pub fn snapshot(self: &Arc<Self>) -> Snapshot {
        let mut state = self.state.lock();
        self.register(&mut state, self.visible())
    }

    /// Waits, at most for one sync, if a commit at or before `at` is under way.
    pub fn snapshot_at(self: &Arc<Self>, at: Timestamp) -> Result<Snapshot> {
        let now = self.now();
        let mut state = self.state.lock();
        if at > state.issued && at.millis() > now.millis() {
            return Err(Error::SnapshotInFuture);
        }
        state.issued = state.issued.max(at);
        while state.in_flight.is_some_and(|first| first <= at) {
            self.settled.wait(&mut state);
        }
        if at < self.advance(&mut state, now) {
            return Err(Error::SnapshotTooOld);
        }
        Ok(self.register(&mut state, at))
    }

    fn register(self: &Arc<Self>, state: &mut State, at: Timestamp) -> Snapshot {
        match state.live.binary_search_by_key(&at, |&(at, _)| at) {
            Ok(index) => state.live[index].1 += 1,
            Err(index) => state.live.insert(index, (at, 1)),
        }
        Snapshot { timeline: self.clone(), at }
    }

    /// Moves the safe point as far as it may go. Nobody will read before it again.
    pub fn advance_safe_point(&self) -> Timestamp {
        let now = self.now();
        self.advance(&mut self.state.lock(), now)
    }

    fn advance(&self, state: &mut State, now: Timestamp) -> Timestamp {
        let kept = u64::try_from(self.history.as_millis()).unwrap_or(u64::MAX);
        let horizon = Timestamp::from_millis(now.millis().saturating_sub(kept)).min(self.visible());
        let limit = state.live.front().map_or(horizon, |&(oldest, _)| oldest.min(horizon));
        state.safe_point = state.safe_point.max(limit);
        state.safe_point
    }
}

/// The timestamps of a group of commits. If it is dropped unpublished, they stay unused.
pub(crate) struct Issued<'a> {
    timeline: &'a Timeline,
    pub first: Timestamp,
    last: Timestamp,
}

impl Issued<'_> {
    pub fn publish(self) {
        self.timeline.visible.store(self.last.0, Ordering::Release);
    }
}

impl Drop for Issued<'_> {
    fn drop(&mut self) {
        self.timeline.state.lock().in_flight = None;
        self.timeline.settled.notify_all();
    }
}

/// Holds the safe point at or before its timestamp.
pub(crate) struct Snapshot {
    timeline: Arc<Timeline>,
    pub at: Timestamp,
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        let live = &mut self.timeline.state.lock().live;
        if let Ok(index) = live.binary_search_by_key(&self.at, |&(at, _)| at) {
            live[index].1 -= 1;
            if live[index].1 == 0 {
                live.remove(index);
            }
        }
    }
}
