//! A scan that locks each row before it shows it.
//!
//! The scan reads the newest rows and locks each as it comes. If nothing has been committed since
//! the read began, the row is current and goes to the caller. Otherwise the row, or the gap before
//! it, may have changed just before it was locked, so the scan reads again from the last row shown.
//! That stretch is locked by then, and is trusted, so other commits cannot hold the scan up.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::time::Instant;

use super::{Transaction, reader};
use crate::key::{Key, KeyRange};
use crate::lock::{Outcome, Request};
use crate::read::Visit;
use crate::{Direction, Result, Timestamp};

enum Pause {
    /// The lock on this row, or on the end of the range, came too late to trust what was read.
    Stale(Option<Key>),
    Unlocked(Result<Outcome>),
}

impl Transaction {
    pub fn key_lock_count(&mut self) -> usize {
        self.locks.key_count()
    }

    /// While this stays the same, a locking scan holds no new lock on a row that it has yet to show.
    pub fn newest_commit(&self) -> Timestamp {
        self.shared.timeline.visible()
    }

    /// Frees locks by their places in the order in which they were taken, and later ones move up.
    /// Nothing may have been written under them.
    pub fn release_key_locks(&mut self, places: Range<usize>) {
        self.last_lock = None;
        self.locks.release_keys(places);
    }

    pub(super) fn locking_scan(
        &mut self,
        request: Request,
        gaps: bool,
        mut rest: KeyRange,
        direction: Direction,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let Self { shared, writes, locks, waiting, .. } = self;
        let mut locked_early: Option<Option<Key>> = None;
        while !rest.is_empty() {
            let began_at = shared.timeline.visible();
            let view = shared.view()?;
            let reader = reader(shared, &view, writes, waiting, request.space, None);
            let (range, mut pause) = (rest.clone(), None);
            let mut step = |row: Option<(&[u8], &[u8])>| {
                let key = row.map(|(key, _)| key);
                let is_current = || {
                    shared.timeline.visible() == began_at
                        || locked_early.as_ref().is_some_and(|early| early.as_deref() == key)
                };
                let flow = match locks.lock_next(request, gaps, &rest, direction, key) {
                    Ok(Outcome::Skipped) => Continue(()),
                    Ok(Outcome::Granted) if is_current() => {
                        row.map_or(Continue(()), |(key, value)| visit(key, value))
                    }
                    outcome => {
                        pause = Some(match outcome {
                            Ok(Outcome::Granted) => Pause::Stale(key.map(Key::from_slice)),
                            _ => Pause::Unlocked(outcome),
                        });
                        return Break(());
                    }
                };
                if let Some(key) = key {
                    rest.resume_after(key, direction);
                }
                flow
            };
            if reader
                .scan(&range, direction, &mut |key, value| step(Some((key, value))))?
                .is_continue()
            {
                _ = step(None);
            }
            drop(view);
            match pause {
                None => break,
                Some(Pause::Stale(key)) => locked_early = Some(key),
                Some(Pause::Unlocked(outcome)) => {
                    if let Outcome::Queued(wait) = outcome? {
                        waiting.wait(wait, Instant::now())?;
                    }
                }
            }
        }
        Ok(())
    }
}
