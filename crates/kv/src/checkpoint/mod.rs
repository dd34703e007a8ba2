//! Checkpoints and garbage collection.
//!
//! 1. **Freeze** the delta between two groups of commits. New commits go to a fresh one.
//! 2. **Fold** it into the base, and what that replaces into a history file.
//! 3. **Commit** the base, with the log position of the freeze. This is the one step that counts
//!    after a crash; until then the log has it all.
//! 4. **Install** the new view, and let go of the old log, blocks and delta.
//!
//! If a fold fails, say on a full disk, the frozen delta stays readable and is folded again later.

mod fold;
mod pace;

use std::sync::Arc;
use std::time::{Duration, Instant};

use fold::Fold;
use pace::Pace;

use crate::base::{Base, BaseState, Checkpoint};
use crate::cache::BlockName;
use crate::fs::Directory;
use crate::history::{HistoryFile, HistoryWriter};
use crate::log::{Log, LogPosition};
use crate::memory::Delta;
use crate::read::View;
use crate::shared::Shared;
use crate::{Error, Result, Timestamp};

const TICK: Duration = Duration::from_secs(1);
/// A delta that never fills is folded at this age, so that its garbage is collected too.
const MAX_DELTA_AGE_MILLIS: u64 = 10 * 60 * 1000;
/// How long readers of a replaced view get to finish before its blocks leave the cache.
const GRACE_MILLIS: usize = 50;

pub(crate) struct Checkpointer {
    directory: Directory,
    base: Box<dyn Base>,
    log: Arc<dyn Log>,
    /// The last commit of the frozen delta, and where the log goes on after it.
    frozen_at: (Timestamp, LogPosition),
    /// It does not go back when a fold fails, as the cache may have that fold's blocks.
    next_block_id: u64,
    /// When the active delta was last seen empty or new.
    empty_at_millis: Option<u64>,
}

/// The maintenance thread.
pub(crate) fn run(shared: &Shared) {
    let mut failed_at: Option<Instant> = None;
    while shared.check_open().is_ok() {
        if failed_at.is_none_or(|at| at.elapsed() >= TICK) {
            match with_checkpointer(shared, |checkpointer| checkpointer.maintain(shared)) {
                Ok(()) | Err(Error::Closed | Error::WritesStopped(_)) => {}
                Err(error) => {
                    tracing::warn!("background work failed and will be tried again: {error}");
                    failed_at = Some(Instant::now());
                }
            }
        }
        shared.maintenance.sleep(TICK);
    }
}

/// Folds all commits so far into the base, and collects garbage.
pub(crate) fn checkpoint_now(shared: &Shared) -> Result<()> {
    with_checkpointer(shared, |checkpointer| {
        checkpointer.collect_history(shared)?;
        checkpointer.fold_frozen(shared, Pace::hurried())?;
        checkpointer.freeze(shared)?;
        checkpointer.fold_frozen(shared, Pace::hurried())?;
        checkpointer.reclaim_spaces(shared)?;
        checkpointer.collect_history(shared)
    })
}

fn with_checkpointer(
    shared: &Shared,
    work: impl FnOnce(&mut Checkpointer) -> Result<()>,
) -> Result<()> {
    let mut checkpointer = shared.checkpointer.lock();
    shared.check_open()?;
    let result = shared.write(|| work(checkpointer.as_mut().ok_or(Error::Closed)?));
    *shared.checkpoint_failure.lock() = result.clone().err();
    result
}

impl Checkpointer {
    pub fn new(
        directory: Directory,
        base: Box<dyn Base>,
        log: Arc<dyn Log>,
        last: Checkpoint,
    ) -> Self {
        let (frozen_at, next_block_id) = ((last.through, last.log), last.next_block_id);
        Self { directory, base, log, frozen_at, next_block_id, empty_at_millis: None }
    }

    pub fn close(self) -> Result<()> {
        self.base.close()
    }

    fn maintain(&mut self, shared: &Shared) -> Result<()> {
        // First, because it may make the room that the rest needs.
        self.collect_history(shared)?;
        let not_prepared = prepare_log(&*self.log)?;
        self.fold_frozen(shared, Pace::hurried())?;
        if let Some(age) = self.age_if_due(shared)? {
            self.freeze(shared)?;
            self.fold_frozen(shared, Pace::new(age))?;
        }
        self.reclaim_spaces(shared).and(not_prepared.map_or(Ok(()), Err))
    }

    fn age_if_due(&mut self, shared: &Shared) -> Result<Option<Duration>> {
        let (view, now) = (shared.view()?, shared.options.clock.unix_millis());
        let delta = view.active.read();
        if delta.is_empty() {
            self.empty_at_millis = None;
        }
        let age = now.saturating_sub(*self.empty_at_millis.get_or_insert(now));
        let is_due = delta.bytes() > shared.options.delta_bytes || age > MAX_DELTA_AGE_MILLIS;
        Ok(is_due.then_some(Duration::from_millis(age)))
    }

    fn freeze(&mut self, shared: &Shared) -> Result<()> {
        let _sequence = shared.sequence.lock();
        // After a failed group the delta and the log may disagree.
        shared.check_writable()?;
        let old = shared.view()?;
        if old.active.read().is_empty() {
            return Ok(());
        }
        (self.frozen_at, self.empty_at_millis) =
            ((shared.timeline.visible(), self.log.end()), Some(shared.options.clock.unix_millis()));
        let view =
            View { active: Arc::default(), frozen: Some(old.active.clone()), ..(*old).clone() };
        shared.update_pressure(&view);
        shared.replace_view(Some(view));
        Ok(())
    }

    fn fold_frozen(&mut self, shared: &Shared, pace: Pace) -> Result<()> {
        let Some(frozen) = shared.view()?.frozen.clone() else { return Ok(()) };
        // The reference held here outlasts those of the readers, so none of them frees the delta.
        self.fold(shared, &frozen.read(), pace)
    }

    /// Removes the dropped spaces that nobody can read any more, by folding no commits.
    fn reclaim_spaces(&mut self, shared: &Shared) -> Result<()> {
        let earliest_drop = shared.view()?.base.earliest_drop;
        match earliest_drop {
            Some(at) if at <= shared.timeline.advance_safe_point() => {
                self.fold(shared, &Delta::default(), Pace::hurried())
            }
            _ => Ok(()),
        }
    }

    fn fold(&mut self, shared: &Shared, delta: &Delta, mut pace: Pace) -> Result<()> {
        let mut view = (*shared.view()?).clone();
        let ((through, log), after) = (self.frozen_at, view.base.checkpoint.through);
        let safe_point = shared.timeline.advance_safe_point();
        let history = (through > after.max(safe_point))
            .then(|| Arc::new(HistoryFile::new(self.directory.clone(), after, through)));
        let (mut spaces, mut obsolete) = (view.base.spaces.clone(), Vec::new());
        let mut checkpoint = Checkpoint { through, log, safe_point, next_block_id: 0 };
        let mut between_blocks = || {
            pace.rest(|| view.active.read().bytes() > shared.options.delta_bytes / 4 * 3);
            shared.check_open()?;
            prepare_log(&*self.log).map(drop)
        };
        let written = self.base.write(&mut |batch| {
            let mut writer = history.as_deref().map(HistoryWriter::create).transpose()?;
            let (next_block_id, history_writer) = (&mut self.next_block_id, writer.as_mut());
            obsolete = Fold::new(
                shared,
                batch,
                history_writer,
                safe_point,
                next_block_id,
                &mut between_blocks,
            )
            .run(delta, &mut spaces)?;
            if let Some((writer, file)) = writer.zip(history.as_deref()) {
                writer.finish(file)?;
            }
            checkpoint.next_block_id = self.next_block_id;
            Ok(checkpoint)
        });
        let blocks = written.inspect_err(|error| {
            // Unless the base may have committed, the file only takes up room.
            if !matches!(error, Error::WritesStopped(_))
                && let Some(Err(error)) = history.as_deref().map(HistoryFile::remove)
            {
                tracing::debug!("an unfinished history file was not removed: {error}");
            }
        })?;

        view.base = Arc::new(BaseState::new(checkpoint, spaces, blocks));
        view.frozen = None;
        view.history.extend(history);
        let replaced = {
            let _sequence = shared.sequence.lock();
            if shared.update_pressure(&view) {
                shared.maintenance.wake();
            }
            shared.replace_view(Some(view))
        };
        outlast_readers(replaced);
        for id in obsolete {
            shared.cache.remove(&BlockName::in_base(id));
        }
        self.log.trim(log)
    }

    fn collect_history(&self, shared: &Shared) -> Result<()> {
        let (safe_point, old) = (shared.timeline.advance_safe_point(), shared.view()?);
        let count = old.history.partition_point(|file| file.through <= safe_point);
        if count == 0 {
            return Ok(());
        }
        let mut view = (*old).clone();
        view.history.drain(..count);
        shared.replace_view(Some(view));
        old.history[..count].iter().try_for_each(|file| file.remove())
    }
}

/// The log does without a spare segment, so a failure that does not stop writes must not hold up
/// a checkpoint, and is only returned.
fn prepare_log(log: &dyn Log) -> Result<Option<Error>> {
    match log.wants_preparing().then(|| log.prepare()) {
        Some(Err(error @ Error::WritesStopped(_))) => Err(error),
        outcome => Ok(outcome.and_then(Result::err)),
    }
}

fn outlast_readers(view: Option<Arc<View>>) {
    for _ in 0..GRACE_MILLIS {
        if view.as_ref().is_none_or(|view| Arc::strong_count(view) == 1) {
            break;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}
