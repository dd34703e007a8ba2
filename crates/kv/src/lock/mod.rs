//! Locks on keys and on the gaps between them.
//!
//! - A **key lock** is shared or exclusive, whether or not the key exists. Requests are granted in
//!   order of arrival, except that a holder's upgrade goes first, and that a plain shared request
//!   waits only for exclusive ones. Two more modes, *frozen* and *changing*, are shared with all but
//!   each other.
//! - A **gap lock** covers a range, and conflicts only with other transactions' inserts into it.
//! - An uncommitted **insert** is noted in key order, so that a locking scan finds a row that it
//!   cannot see yet, and waits for that row's key lock.
//!
//! A transaction waits for one thing at a time. A request that would close a cycle of waits fails
//! at once. Nothing here knows about values or versions.

mod gaps;
mod table;

use std::future::Future;
use std::ops::Range;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use parking_lot::Mutex;
use table::{LockId, LockTable, OwnerId, Target};

use crate::key::KeyRange;
use crate::signal::Signal;
use crate::{Direction, Error, LockMode, OnConflict, Result, SpaceId};

/// A large transaction frees its locks this many at a time, so that others get their turn.
const RELEASES_PER_TURN: usize = 256;

#[derive(Default)]
pub(crate) struct LockManager(Mutex<LockTable>);

impl LockManager {
    /// Fails all waits, present and future.
    pub fn close(&self) {
        self.0.lock().close();
    }

    pub fn waiter_count(&self) -> usize {
        self.0.lock().waiter_count()
    }
}

/// The locks of one transaction. Dropping it frees them.
pub(crate) struct Locks {
    manager: Arc<LockManager>,
    /// Assigned by the first request.
    owner: Option<OwnerId>,
}

pub(crate) enum Outcome {
    Granted,
    Skipped,
    /// Ask again when the wait is over.
    Queued(LockWait),
}

#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub space: SpaceId,
    pub mode: LockMode,
    pub on_conflict: OnConflict,
}

impl Locks {
    pub fn new(manager: Arc<LockManager>) -> Self {
        Self { manager, owner: None }
    }

    pub fn lock_key(&mut self, request: Request, key: &[u8]) -> Result<Outcome> {
        self.with_table(|session| session.lock_key(request, key))
    }

    pub fn key_count(&mut self) -> usize {
        self.with_table(|session| session.table.key_count(session.owner))
    }

    pub fn release_keys(&mut self, places: Range<usize>) {
        self.with_table(|session| session.table.release_keys(session.owner, places));
    }

    /// Waits for other transactions' gaps around the key, then locks it and notes the insert.
    pub fn lock_insert(&mut self, space: SpaceId, key: &[u8]) -> Result<Outcome> {
        self.with_table(|session| {
            if session.table.gap_holders(session.owner, space, key).next().is_some() {
                return session.queue(Target::Gap(space, key.into()));
            }
            let request =
                Request { space, mode: LockMode::Exclusive, on_conflict: OnConflict::Wait };
            let outcome = session.lock_key(request, key)?;
            if matches!(outcome, Outcome::Granted) {
                session.table.note_insert(space, key);
            }
            Ok(outcome)
        })
    }

    /// One step of a locking scan of `rest`: across the gap up to `row` and onto it, or to the end
    /// of the range if there is no row. Another's insert in the gap is met first.
    pub fn lock_next(
        &mut self,
        request: Request,
        gaps: bool,
        rest: &KeyRange,
        direction: Direction,
        row: Option<&[u8]>,
    ) -> Result<Outcome> {
        self.with_table(|session| {
            let (owner, space) = (session.owner, request.space);
            let gap = row.map_or_else(|| rest.clone(), |row| rest.before(row, direction));
            let insert = match request.on_conflict {
                OnConflict::Skip => None,
                _ => session.table.first_foreign_insert(owner, space, &gap, direction),
            };
            let key = insert.as_deref().or(row);
            let busy =
                key.and_then(|key| session.table.try_lock(owner, space, key, request.mode).err());
            // The gap comes before the wait, so that the search for a deadlock sees it.
            if gaps && (busy.is_none() || request.on_conflict != OnConflict::Fail) {
                // Until a key is locked its holder may delete it and insert it again.
                let covered = match (key, busy) {
                    (Some(key), None) => rest.through(key, direction),
                    (Some(key), Some(_)) => rest.before(key, direction),
                    (None, _) => gap,
                };
                session.table.lock_gap(owner, space, covered);
            }
            busy.map_or(Ok(Outcome::Granted), |lock| session.meet_conflict(request, lock))
        })
    }

    #[inline]
    fn with_table<T>(&mut self, work: impl FnOnce(&mut Session<'_>) -> T) -> T {
        let table = &mut *self.manager.0.lock();
        let owner = *self.owner.get_or_insert_with(|| table.add_owner());
        work(&mut Session { manager: &self.manager, table, owner })
    }
}

impl Drop for Locks {
    fn drop(&mut self) {
        let Some(owner) = self.owner else { return };
        let mut table = self.manager.0.lock();
        while !table.release(owner, RELEASES_PER_TURN) {
            parking_lot::MutexGuard::bump(&mut table);
        }
    }
}

/// One transaction's turn at the table.
struct Session<'a> {
    manager: &'a Arc<LockManager>,
    table: &'a mut LockTable,
    owner: OwnerId,
}

impl Session<'_> {
    #[inline]
    fn lock_key(&mut self, request: Request, key: &[u8]) -> Result<Outcome> {
        let Err(lock) = self.table.try_lock(self.owner, request.space, key, request.mode) else {
            return Ok(Outcome::Granted);
        };
        self.meet_conflict(request, lock)
    }

    fn meet_conflict(&mut self, request: Request, lock: LockId) -> Result<Outcome> {
        match request.on_conflict {
            OnConflict::Wait => self.queue(Target::Key(lock, request.mode)),
            OnConflict::Fail => Err(Error::LockUnavailable),
            OnConflict::Skip => Ok(Outcome::Skipped),
        }
    }

    fn queue(&mut self, target: Target) -> Result<Outcome> {
        let signal = self.table.enqueue(self.owner, target)?;
        Ok(Outcome::Queued(LockWait { manager: self.manager.clone(), owner: self.owner, signal }))
    }
}

/// A queued request for a lock. It resolves when the lock is granted or worth asking for again.
/// Dropping it before then withdraws the request.
pub struct LockWait {
    manager: Arc<LockManager>,
    owner: OwnerId,
    signal: Arc<Signal<()>>,
}

impl LockWait {
    pub(crate) fn wait_for(&self, timeout: Duration) -> Option<Result<()>> {
        self.signal.wait_for(timeout)
    }
}

impl Future for LockWait {
    type Output = Result<()>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<()>> {
        self.signal.poll(context)
    }
}

impl Drop for LockWait {
    fn drop(&mut self) {
        self.manager.0.lock().withdraw_if_current(self.owner, &self.signal);
    }
}
