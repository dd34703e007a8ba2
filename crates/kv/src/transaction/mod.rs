//! Transactions: snapshot reads, locking reads, and writes that stay private until the commit.

mod locking_scan;
mod waiting;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use waiting::Waiting;

use crate::grouping::Writer;
use crate::key::{KeyRange, KeyRef};
use crate::lock::{LockWait, Locks, Request};
use crate::memory::{Savepoint, WriteSet};
use crate::read::{Reader, View, Visit};
use crate::record::{Change, Kind};
use crate::shared::Shared;
use crate::timeline::Snapshot;
use crate::{Commit, Direction, Error, LockMode, OnConflict, Read, Result, SpaceId, Timestamp};
use crate::{MAX_KEY_BYTES, MAX_VALUE_BYTES};

/// Dropping a transaction rolls it back and frees its locks.
///
/// Keys and values are lent to a `visit` function, which must not call into the store. A scan that
/// fails may have visited some rows already.
pub struct Transaction {
    shared: Arc<Shared>,
    snapshot: Option<Snapshot>,
    writes: WriteSet,
    writer: Option<Writer>,
    locks: Locks,
    /// The last short key that [`Self::lock`] was granted, as every statement asks for it again.
    last_lock: Option<(SpaceId, u128, LockMode)>,
    waiting: Waiting,
    /// From a call that cannot fail by itself.
    deferred_error: Option<Error>,
}

impl Transaction {
    pub(crate) fn new(shared: Arc<Shared>, snapshot: Option<Snapshot>) -> Self {
        let (locks, waiting) = (Locks::new(shared.locks.clone()), Waiting::new(&shared));
        let writes = WriteSet::default();
        Self {
            shared,
            snapshot,
            writes,
            writer: None,
            locks,
            last_lock: None,
            waiting,
            deferred_error: None,
        }
    }

    /// By default a transaction waits in place for locks, the disk and back-pressure. If it is not
    /// blocking, it gets [`Error::WouldBlock`] instead.
    pub fn set_blocking(&mut self, blocking: bool) {
        self.waiting.blocking = blocking;
    }

    /// How long a blocking transaction waits for one lock. The default is 50 seconds.
    pub fn set_lock_timeout(&mut self, timeout: Duration) {
        self.waiting.lock_timeout = timeout;
    }

    /// Once the flag is set, a blocking wait ends with [`Error::Interrupted`].
    pub fn set_interrupt(&mut self, flag: Arc<AtomicBool>) {
        self.waiting.interrupt = Some(flag);
    }

    /// After [`Error::WouldBlock`], and before the next read, write or lock: the lock to await
    /// before trying again. If there is none, try again in blocking mode.
    pub fn take_lock_wait(&mut self) -> Option<LockWait> {
        self.waiting.lock_wait.take()
    }

    /// The timestamp of the snapshot, which is taken now if there is none.
    pub fn snapshot(&mut self) -> Result<Timestamp> {
        self.shared.check_open()?;
        Ok(self.snapshot.get_or_insert_with(|| self.shared.timeline.snapshot()).at)
    }

    pub fn snapshot_taken(&self) -> Option<Timestamp> {
        self.snapshot.as_ref().map(|snapshot| snapshot.at)
    }

    /// The next snapshot read takes a new snapshot.
    pub fn release_snapshot(&mut self) {
        self.snapshot = None;
    }

    /// Visits the key's value, and returns whether it has one. A locking read locks the key even
    /// if it is absent, and takes a skipped key for absent.
    pub fn get(
        &mut self,
        space: SpaceId,
        key: &[u8],
        read: Read,
        visit: &mut dyn FnMut(&[u8]),
    ) -> Result<bool> {
        self.waiting.enter(&self.shared)?;
        if let Read::Locking { mode, on_conflict, .. } = read
            && !self.lock_key(Request { space, mode, on_conflict }, key)?
        {
            return Ok(false);
        }
        self.read(space, read, |reader| reader.get(key, visit))
    }

    /// Visits the keys from `start` up to but not including `end`, until `visit` breaks.
    ///
    /// A locking scan visits a row once it is locked and current, and waits for other transactions'
    /// inserts in the range. With gaps it keeps inserts out of the part that it has covered.
    pub fn scan(
        &mut self,
        space: SpaceId,
        start: &[u8],
        end: Option<&[u8]>,
        direction: Direction,
        read: Read,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        self.waiting.enter(&self.shared)?;
        let range = KeyRange::new(start, end);
        if let Read::Locking { mode, gaps, on_conflict } = read {
            let request = Request { space, mode, on_conflict };
            let scanned = self.locking_scan(request, gaps, range, direction, visit);
            return scanned.or_else(|error| self.shared.check_open().and(Err(error)));
        }
        self.read(space, read, |reader| reader.scan(&range, direction, visit).map(drop))
    }

    #[inline]
    fn read<T>(
        &mut self,
        space: SpaceId,
        read: Read,
        work: impl FnOnce(&Reader<'_>) -> Result<T>,
    ) -> Result<T> {
        let snapshot = if read == Read::Snapshot { Some(self.snapshot()?) } else { None };
        let view = self.shared.view()?;
        work(&reader(&self.shared, &view, &mut self.writes, &self.waiting, space, snapshot))
            .or_else(|error| self.shared.check_open().and(Err(error)))
    }

    /// Replaces the value of a key that exists.
    pub fn put(&mut self, space: SpaceId, key: &[u8], value: &[u8]) -> Result<()> {
        self.lock_and_write(Change { kind: Kind::Put, space, key, value })
    }

    /// Adds a key that is absent. It waits for other transactions' locks on the gap.
    pub fn insert(&mut self, space: SpaceId, key: &[u8], value: &[u8]) -> Result<()> {
        self.lock_and_write(Change { kind: Kind::Insert, space, key, value })
    }

    /// Removes a key that exists.
    pub fn delete(&mut self, space: SpaceId, key: &[u8]) -> Result<()> {
        self.lock_and_write(Change { kind: Kind::Delete, space, key, value: &[] })
    }

    /// Inserts without a lock, into a space that nobody else can reach yet.
    pub fn load(&mut self, space: SpaceId, key: &[u8], value: &[u8]) -> Result<()> {
        self.write(Change { kind: Kind::Insert, space, key, value })
    }

    /// Empties a space for good, in one step. Older snapshots still read it.
    pub fn drop_space(&mut self, space: SpaceId) -> Result<()> {
        self.write(Change { kind: Kind::DropSpace, space, key: &[], value: &[] })
    }

    /// Has the commit store the value that the counter holds then, as 8 big-endian bytes. Commits
    /// read their counters in order, so the stored value needs no lock to keep up.
    pub fn record_counter(&mut self, space: SpaceId, key: &[u8], counter: Arc<AtomicU64>) {
        match check_key(key) {
            Ok(()) => self.writes.record_counter(space, key, counter),
            Err(error) => self.deferred_error = Some(error),
        }
    }

    fn write(&mut self, change: Change<'_>) -> Result<()> {
        self.admit(change)?;
        self.writes.push(change);
        Ok(())
    }

    fn lock_and_write(&mut self, change: Change<'_>) -> Result<()> {
        self.admit(change)?;
        let Change { space, key, .. } = change;
        if change.kind == Kind::Insert {
            self.waiting.acquire(|| self.locks.lock_insert(space, key))?;
        } else {
            let (mode, on_conflict) = (LockMode::Exclusive, OnConflict::Wait);
            self.lock_key(Request { space, mode, on_conflict }, key)?;
        }
        self.writes.push(change);
        Ok(())
    }

    fn admit(&mut self, change: Change<'_>) -> Result<()> {
        self.waiting.enter(&self.shared)?;
        check_key(change.key)?;
        if change.value.len() > MAX_VALUE_BYTES {
            return Err(Error::ValueTooLarge { bytes: change.value.len() });
        }
        let limit_bytes = self.shared.options.max_transaction_bytes;
        if self.writes.bytes() + change.encoded_len() > limit_bytes {
            return Err(Error::TransactionTooLarge { limit_bytes });
        }
        self.writer.get_or_insert_with(|| self.shared.commits.add_writer());
        self.waiting.wait_for_room(&self.shared)
    }

    /// Locks a key until the transaction ends. Returns false if the lock is taken and was skipped.
    pub fn lock(
        &mut self,
        space: SpaceId,
        key: &[u8],
        mode: LockMode,
        on_conflict: OnConflict,
    ) -> Result<bool> {
        self.waiting.enter(&self.shared)?;
        let key = KeyRef::new(key);
        if self.last_lock.is_some_and(|last| last == (space, key.head, last.2.with(mode))) {
            return Ok(true);
        }
        let granted = self.lock_key(Request { space, mode, on_conflict }, key.bytes)?;
        if granted && !key.is_long() {
            self.last_lock = Some((space, key.head, mode));
        }
        Ok(granted)
    }

    fn lock_key(&mut self, request: Request, key: &[u8]) -> Result<bool> {
        self.waiting.acquire(|| self.locks.lock_key(request, key))
    }

    pub fn savepoint(&mut self) -> Savepoint {
        self.writes.savepoint()
    }

    /// Undoes the writes since the savepoint, and keeps the locks. Later savepoints become void.
    pub fn rollback_to(&mut self, savepoint: Savepoint) {
        self.writes.rollback_to(savepoint);
    }

    pub fn has_writes(&self) -> bool {
        !self.writes.is_empty()
    }

    /// Never blocks. The writes become visible, and the locks free, once they are durable. With no
    /// writes the commit is ready at once, and gives the timestamp of the newest commit.
    pub fn commit(self) -> Commit {
        let Self { shared, writes, writer, locks, deferred_error, .. } = self;
        drop(writer);
        match deferred_error {
            Some(error) => Commit::done(Err(error)),
            None if writes.is_empty() => {
                Commit::done(shared.check_open().map(|()| shared.timeline.visible()))
            }
            None => Commit::start(&shared, writes, locks),
        }
    }
}

/// Reads at the snapshot, or else the newest commits. The view must be taken after a snapshot, to
/// hold all of it, and before the newest timestamp, so that its base is not ahead of that.
#[inline]
fn reader<'a>(
    shared: &'a Shared,
    view: &'a View,
    writes: &'a mut WriteSet,
    waiting: &Waiting,
    space: SpaceId,
    snapshot: Option<Timestamp>,
) -> Reader<'a> {
    let at = snapshot.unwrap_or_else(|| shared.timeline.visible());
    let (cache, blocking) = (&shared.cache, waiting.blocking);
    Reader { view, cache, space, at, own: writes.space(space), blocking }
}

fn check_key(key: &[u8]) -> Result<()> {
    if key.len() > MAX_KEY_BYTES { Err(Error::KeyTooLarge { bytes: key.len() }) } else { Ok(()) }
}
