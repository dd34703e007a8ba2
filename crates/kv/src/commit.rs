//! Group commit. Transactions queue their records, and the log thread takes all that wait:
//!
//! ```text
//! stamp -> append and sync -> apply to the delta -> publish -> free the locks -> answer
//! ```
//!
//! Nothing is visible or unlocked before it is durable, so nobody builds on a commit that a crash
//! could take back. While one group syncs, the next gathers.

use std::future::Future;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use parking_lot::{MutexGuard, RwLockWriteGuard};

use crate::lock::Locks;
use crate::log::Log;
use crate::memory::WriteSet;
use crate::shared::Shared;
use crate::signal::Signal;
use crate::{Error, Result, Timestamp, record};

/// The log thread lets readers at the delta after this many changes.
const CHANGES_PER_LOCK: usize = 256;

/// The outcome of a commit, which goes ahead whether or not anybody waits for it.
#[must_use = "a commit can fail"]
pub struct Commit(State);

enum State {
    Done(Result<Timestamp>),
    Queued(Arc<Signal<Timestamp>>),
}

impl Commit {
    pub(crate) fn done(result: Result<Timestamp>) -> Self {
        Self(State::Done(result))
    }

    pub(crate) fn start(shared: &Shared, writes: WriteSet, locks: Locks) -> Self {
        let answer = Arc::new(Signal::new());
        if shared.commits.push(Pending { writes, locks, answer: answer.clone() }) {
            Self(State::Queued(answer))
        } else {
            Self::done(Err(Error::Closed))
        }
    }

    pub fn wait(self) -> Result<Timestamp> {
        match self.0 {
            State::Done(result) => result,
            State::Queued(signal) => signal.wait(),
        }
    }
}

impl Future for Commit {
    type Output = Result<Timestamp>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        match &self.0 {
            State::Done(result) => Poll::Ready(result.clone()),
            State::Queued(signal) => signal.poll(context),
        }
    }
}

pub(crate) struct Pending {
    writes: WriteSet,
    locks: Locks,
    answer: Arc<Signal<Timestamp>>,
}

/// The log thread.
pub(crate) fn run(shared: &Shared, log: &dyn Log) {
    let (mut group, mut answers) = (Vec::new(), Vec::new());
    while shared.commits.next_group(&mut group) {
        let first = shared.write(|| commit_group(shared, log, &mut group));
        for Pending { locks, answer, .. } in group.drain(..) {
            drop(locks);
            answers.push(answer);
        }
        // Last, because on one core the first thread that is woken may run at once.
        for (index, answer) in (0..).zip(answers.drain(..)) {
            answer.resolve(first.clone().map(|first| Timestamp(first.0 + index)));
        }
    }
}

/// Returns the timestamp of the first commit.
fn commit_group(shared: &Shared, log: &dyn Log, group: &mut [Pending]) -> Result<Timestamp> {
    let sequence = shared.sequence.lock();
    let issued = shared.timeline.issue(group.len());
    let first = issued.first;
    let stamp = (first.0..).map(Timestamp).zip(group);
    let records: Vec<_> = stamp.map(|(at, pending)| pending.writes.finish().stamp(at)).collect();
    log.append(&records)?;

    let view = shared.view()?;
    let mut delta = view.active.write();
    for (count, (at, change)) in (1..).zip(records.into_iter().flat_map(record::changes)) {
        delta.apply(at, change);
        if count % CHANGES_PER_LOCK == 0 {
            RwLockWriteGuard::bump(&mut delta);
        }
    }
    drop(delta);
    issued.publish();

    if shared.update_pressure(&view) || log.wants_preparing() {
        shared.maintenance.wake();
    }
    MutexGuard::unlock_fair(sequence);
    Ok(first)
}
