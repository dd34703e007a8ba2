//! Who holds what and who waits for what. All of it is under the manager's one mutex.

use std::collections::{BTreeMap, VecDeque};
use std::hash::BuildHasher;
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use hashbrown::HashTable;
use smallvec::{SmallVec, smallvec};

use super::gaps::Gaps;
use crate::key::{Key, KeyRange, KeyRef};
use crate::signal::Signal;
use crate::{Direction, Error, LockMode, Result, SpaceId};

pub(super) type OwnerId = u32;
pub(super) type LockId = u32;

/// Room for this many locks is kept for reuse. More is given back after a large transaction.
const RETAINED_LOCKS: usize = 1 << 16;
const RETAINED_LOCKS_PER_OWNER: usize = 256;

#[derive(Default)]
pub(super) struct LockTable {
    owners: Slab<Owner>,
    locks: Slab<KeyLock>,
    by_key: HashTable<LockId>,
    hasher: RandomState,
    inserts: BTreeMap<InsertKey, LockId>,
    gaps: HashMap<SpaceId, SpaceGaps>,
    closed: bool,
}

#[derive(Default)]
struct Owner {
    held: Vec<LockId>,
    gap_spaces: Vec<SpaceId>,
    wait: Option<(Target, Arc<Signal<()>>)>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Target {
    Key(LockId, LockMode),
    /// Room to insert this key.
    Gap(SpaceId, Key),
}

/// It exists for as long as it has a holder.
struct KeyLock {
    hash: u64,
    space: SpaceId,
    key: Key,
    /// Of the first `strong` holders. The others hold it plainly shared.
    mode: LockMode,
    strong: u32,
    is_insert: bool,
    holders: SmallVec<[OwnerId; 4]>,
    queue: VecDeque<(OwnerId, LockMode)>,
}

/// A space, a key's head, and the key itself if it is long.
type InsertKey = (SpaceId, u128, Option<Box<[u8]>>);

fn insert_key(space: SpaceId, key: &[u8]) -> InsertKey {
    let key = KeyRef::new(key);
    (space, key.head, key.is_long().then(|| key.bytes.into()))
}

#[derive(Default)]
struct SpaceGaps {
    holders: Vec<(OwnerId, Gaps)>,
    waiters: Vec<OwnerId>,
}

impl KeyLock {
    fn admits(&self, owner: OwnerId, mode: LockMode) -> bool {
        self.mode.with(mode) != LockMode::Exclusive
            || self.holders.iter().all(|&holder| holder == owner)
    }

    /// Whether an exclusive request stands ahead of this owner's place in the queue.
    fn has_exclusive_ahead(&self, owner: OwnerId) -> bool {
        let mut ahead = self.queue.iter().take_while(|&&(waiter, _)| waiter != owner);
        ahead.any(|&(_, mode)| mode == LockMode::Exclusive)
    }

    /// The holders that must leave before a waiter has its turn.
    fn blockers(&self, waiter: OwnerId, mode: LockMode) -> &[OwnerId] {
        let needs_all = mode == LockMode::Exclusive
            || (!self.holders.contains(&waiter) && self.has_exclusive_ahead(waiter));
        if needs_all { &self.holders } else { &self.holders[..self.strong as usize] }
    }
}

impl LockTable {
    pub fn add_owner(&mut self) -> OwnerId {
        self.owners.reuse().unwrap_or_else(|| self.owners.add(Owner::default()))
    }

    pub fn waiter_count(&self) -> usize {
        self.owners.items.iter().filter(|owner| owner.wait.is_some()).count()
    }

    /// Takes the lock if that needs no wait. Otherwise says which lock is in the way.
    #[inline]
    pub fn try_lock(
        &mut self,
        owner: OwnerId,
        space: SpaceId,
        key: &[u8],
        mode: LockMode,
    ) -> Result<(), LockId> {
        let hash = self.hasher.hash_one((space, key));
        let Some(id) = self.find(hash, space, key) else {
            let (key, holders, queue) = (Key::from_slice(key), smallvec![owner], VecDeque::new());
            let id = self.locks.add(KeyLock {
                hash,
                space,
                key,
                mode,
                strong: (mode != LockMode::Shared).into(),
                is_insert: false,
                holders,
                queue,
            });
            self.by_key.insert_unique(hash, id, |&id| self.locks[id].hash);
            self.owners[owner].held.push(id);
            return Ok(());
        };
        let lock = &self.locks[id];
        let holds = lock.holders.contains(&owner);
        let passes = || mode == LockMode::Shared && !lock.has_exclusive_ahead(owner);
        if !(lock.admits(owner, mode) && (holds || lock.queue.is_empty() || passes())) {
            return Err(id);
        }
        self.grant(id, owner, mode, holds);
        Ok(())
    }

    #[inline]
    fn find(&self, hash: u64, space: SpaceId, key: &[u8]) -> Option<LockId> {
        let is_it = |&id: &LockId| self.locks[id].space == space && *self.locks[id].key == *key;
        self.by_key.find(hash, is_it).copied()
    }

    fn grant(&mut self, id: LockId, owner: OwnerId, mode: LockMode, holds: bool) {
        let lock = &mut self.locks[id];
        if !holds {
            lock.holders.push(owner);
            self.owners[owner].held.push(id);
        }
        if mode != LockMode::Shared {
            lock.mode = lock.mode.with(mode);
            let weak = &mut lock.holders[lock.strong as usize..];
            if let Some(at) = weak.iter().rposition(|&holder| holder == owner) {
                weak.swap(0, at);
                lock.strong += 1;
            }
        }
    }

    /// Marks a key that is locked exclusively as an uncommitted insert.
    pub fn note_insert(&mut self, space: SpaceId, key: &[u8]) {
        if let Some(id) = self.find(self.hasher.hash_one((space, key)), space, key) {
            self.locks[id].is_insert = true;
            self.inserts.insert(insert_key(space, key), id);
        }
    }

    pub fn first_foreign_insert(
        &self,
        owner: OwnerId,
        space: SpaceId,
        range: &KeyRange,
        direction: Direction,
    ) -> Option<Key> {
        if self.inserts.is_empty() || range.is_empty() {
            return None;
        }
        let end = range.end.as_ref().map_or((space, u128::MAX, None), |end| insert_key(space, end));
        let inserts = self.inserts.range(insert_key(space, &range.start)..end);
        let mut foreign =
            inserts.map(|(_, &id)| &self.locks[id]).filter(|lock| !lock.holders.contains(&owner));
        let first = match direction {
            Direction::Forward => foreign.next(),
            Direction::Backward => foreign.next_back(),
        };
        first.map(|lock| lock.key.clone())
    }

    pub fn lock_gap(&mut self, owner: OwnerId, space: SpaceId, range: KeyRange) {
        let holders = &mut self.gaps.entry(space).or_default().holders;
        let index = holders.iter().position(|&(holder, _)| holder == owner).unwrap_or_else(|| {
            self.owners[owner].gap_spaces.push(space);
            holders.push((owner, Gaps::default()));
            holders.len() - 1
        });
        holders[index].1.add(range);
    }

    /// The other transactions whose gaps cover the key.
    pub fn gap_holders(
        &self,
        owner: OwnerId,
        space: SpaceId,
        key: &[u8],
    ) -> impl Iterator<Item = OwnerId> {
        let holders = self.gaps.get(&space).into_iter().flat_map(|gaps| &gaps.holders);
        holders.filter(move |(id, gaps)| *id != owner && gaps.covers(key)).map(|&(id, _)| id)
    }

    /// Queues a request that cannot be granted now. A repeated request keeps its place.
    pub fn enqueue(&mut self, owner: OwnerId, target: Target) -> Result<Arc<Signal<()>>> {
        if self.closed {
            return Err(Error::Closed);
        }
        let signal = Arc::new(Signal::new());
        match &mut self.owners[owner].wait {
            Some((waited_for, old)) if *waited_for == target => {
                std::mem::replace(old, signal.clone()).resolve(Ok(()));
                return Ok(signal);
            }
            _ => self.withdraw(owner),
        }
        if self.would_deadlock(owner, &target) {
            return Err(Error::Deadlock);
        }
        self.owners[owner].wait = Some((target.clone(), signal.clone()));
        match target {
            Target::Key(id, mode) => {
                let lock = &mut self.locks[id];
                let place = if lock.holders.contains(&owner) { 0 } else { lock.queue.len() };
                lock.queue.insert(place, (owner, mode));
                // The request that was just withdrawn may have been the one in the way.
                self.serve_queue(id);
            }
            Target::Gap(space, _) => self.gaps.entry(space).or_default().waiters.push(owner),
        }
        Ok(signal)
    }

    /// Those ahead in a lock's queue wait for nothing but its holders, so a waiter is stuck exactly
    /// if one of its blockers is, and the search can leave queues out.
    fn would_deadlock(&self, owner: OwnerId, target: &Target) -> bool {
        let (mut seen, mut waiters) = (HashSet::default(), vec![(owner, target)]);
        while let Some((waiter, target)) = waiters.pop() {
            let holders: SmallVec<[OwnerId; 4]> = match target {
                Target::Key(id, mode) => self.locks[*id].blockers(waiter, *mode).into(),
                Target::Gap(space, key) => self.gap_holders(waiter, *space, key).collect(),
            };
            for holder in holders.into_iter().filter(|&holder| holder != waiter) {
                if holder == owner {
                    return true;
                }
                if let Some((target, _)) = &self.owners[holder].wait
                    && seen.insert(holder)
                {
                    waiters.push((holder, target));
                }
            }
        }
        false
    }

    pub fn withdraw_if_current(&mut self, owner: OwnerId, signal: &Arc<Signal<()>>) {
        if self.owners[owner].wait.as_ref().is_some_and(|wait| Arc::ptr_eq(&wait.1, signal)) {
            self.withdraw(owner);
        }
    }

    fn withdraw(&mut self, owner: OwnerId) {
        match self.end_wait(owner) {
            Some(Target::Key(id, _)) => {
                self.locks[id].queue.retain(|&(waiter, _)| waiter != owner);
                self.serve_queue(id);
            }
            Some(Target::Gap(space, _)) => {
                self.gaps.entry(space).and_modify(|gaps| gaps.waiters.retain(|&id| id != owner));
            }
            None => {}
        }
    }

    fn end_wait(&mut self, owner: OwnerId) -> Option<Target> {
        let (target, signal) = self.owners[owner].wait.take()?;
        signal.resolve(Ok(()));
        Some(target)
    }

    fn serve_queue(&mut self, id: LockId) {
        let mut at = 0;
        while let Some(&(waiter, mode)) = self.locks[id].queue.get(at) {
            let lock = &mut self.locks[id];
            if (at == 0 || mode == LockMode::Shared) && lock.admits(waiter, mode) {
                lock.queue.remove(at);
                self.grant(id, waiter, mode, self.locks[id].holders.contains(&waiter));
                self.end_wait(waiter);
            } else if mode == LockMode::Exclusive || lock.mode == LockMode::Exclusive {
                break;
            } else {
                at += 1;
            }
        }
    }

    /// Frees up to `limit` of the owner's keys. Returns true once it has freed all, and the owner.
    pub fn release(&mut self, owner: OwnerId, limit: usize) -> bool {
        self.withdraw(owner);
        while let Some(space) = self.owners[owner].gap_spaces.pop() {
            self.release_gaps(owner, space);
        }
        for _ in 0..limit {
            let Some(id) = self.owners[owner].held.pop() else {
                self.owners[owner].held.shrink_to(RETAINED_LOCKS_PER_OWNER);
                self.owners.free(owner);
                if self.locks.items.len() > RETAINED_LOCKS && self.by_key.is_empty() {
                    (self.locks, self.by_key) = Default::default();
                }
                return true;
            };
            self.release_key(owner, id);
        }
        false
    }

    pub fn key_count(&self, owner: OwnerId) -> usize {
        self.owners[owner].held.len()
    }

    pub fn release_keys(&mut self, owner: OwnerId, places: Range<usize>) {
        for place in (places.start..places.end.min(self.key_count(owner))).rev() {
            let id = self.owners[owner].held.remove(place);
            self.release_key(owner, id);
        }
    }

    fn release_key(&mut self, owner: OwnerId, id: LockId) {
        let lock = &mut self.locks[id];
        if let Some(mut index) = lock.holders.iter().position(|&holder| holder == owner) {
            if index < lock.strong as usize {
                lock.strong -= 1;
                lock.holders.swap(index, lock.strong as usize);
                index = lock.strong as usize;
            }
            lock.holders.swap_remove(index);
        }
        if lock.strong == 0 {
            lock.mode = LockMode::Shared;
        }
        if std::mem::take(&mut lock.is_insert) {
            self.inserts.remove(&insert_key(lock.space, &lock.key));
        }
        if !lock.queue.is_empty() {
            self.serve_queue(id);
        } else if lock.holders.is_empty() {
            if let Ok(entry) = self.by_key.find_entry(lock.hash, |&found| found == id) {
                entry.remove();
            }
            self.locks.free(id);
        }
    }

    fn release_gaps(&mut self, owner: OwnerId, space: SpaceId) {
        let Some(mut gaps) = self.gaps.remove(&space) else { return };
        gaps.holders.retain(|&(holder, _)| holder != owner);
        gaps.waiters.retain(|&waiter| {
            let Some((Target::Gap(_, key), _)) = &self.owners[waiter].wait else { return false };
            let blocked = gaps.holders.iter().any(|(id, gaps)| *id != waiter && gaps.covers(key));
            if !blocked {
                self.end_wait(waiter);
            }
            blocked
        });
        if !gaps.holders.is_empty() {
            self.gaps.insert(space, gaps);
        }
    }

    pub fn close(&mut self) {
        self.closed = true;
        for (_, signal) in self.owners.items.iter().filter_map(|owner| owner.wait.as_ref()) {
            signal.resolve(Err(Error::Closed));
        }
    }
}

/// Items under small numbers. A freed item stays in place until its number is used again.
struct Slab<T> {
    items: Vec<T>,
    free: Vec<u32>,
}

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slab<T> {
    fn reuse(&mut self) -> Option<u32> {
        self.free.pop()
    }

    fn add(&mut self, item: T) -> u32 {
        let Some(id) = self.reuse() else {
            self.items.push(item);
            return self.items.len() as u32 - 1;
        };
        self[id] = item;
        id
    }

    fn free(&mut self, id: u32) {
        self.free.push(id);
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    fn index(&self, id: u32) -> &T {
        &self.items[id as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    fn index_mut(&mut self, id: u32) -> &mut T {
        &mut self.items[id as usize]
    }
}
