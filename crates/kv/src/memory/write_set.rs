//! The writes of one open transaction.
//!
//! A write only appends to the commit record. A space's writes are indexed by key when the
//! transaction next reads that space, so a bulk load never pays for an index. A savepoint is a
//! length of the record.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hashbrown::HashMap;

use super::Known;
use super::tree::{Cursor, Tree};
use crate::key::{Key, KeyRange, KeyRef};
use crate::record::{Change, Kind, Record};
use crate::{Direction, SpaceId};

/// A point that a transaction can roll back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Savepoint {
    record_len: usize,
    counters: usize,
}

#[derive(Default)]
pub(crate) struct WriteSet {
    record: Record,
    spaces: HashMap<SpaceId, SpaceWrites>,
    counters: Vec<(SpaceId, Key, Arc<AtomicU64>)>,
}

#[derive(Default)]
struct SpaceWrites {
    /// Where in the record the changes are.
    offsets: Vec<usize>,
    /// From a key to the offset of its last change.
    index: Tree,
    /// For each change that is indexed, what the index held for its key before.
    replaced: Vec<u64>,
    drop_offset: Option<usize>,
}

impl WriteSet {
    pub fn is_empty(&self) -> bool {
        !self.record.has_changes() && self.counters.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.record.len()
    }

    pub fn push(&mut self, change: Change<'_>) {
        let offset = self.record.push(change);
        let space = self.spaces.entry(change.space).or_default();
        if change.kind == Kind::DropSpace {
            space.drop_offset.get_or_insert(offset);
        } else {
            space.offsets.push(offset);
        }
    }

    pub fn record_counter(&mut self, space: SpaceId, key: &[u8], counter: Arc<AtomicU64>) {
        match self.counters.iter_mut().find(|known| known.0 == space && *known.1 == *key) {
            Some(known) => known.2 = counter,
            None => self.counters.push((space, Key::from_slice(key), counter)),
        }
    }

    pub fn savepoint(&self) -> Savepoint {
        Savepoint { record_len: self.record.len(), counters: self.counters.len() }
    }

    pub fn rollback_to(&mut self, savepoint: Savepoint) {
        self.counters.truncate(savepoint.counters);
        // Cutting only where a change begins keeps the record whole, whatever the savepoint.
        let mut len = self.record.len();
        if savepoint.record_len >= len {
            return;
        }
        let is_undone = |offset: &mut usize| *offset >= savepoint.record_len;
        for space in self.spaces.values_mut() {
            len = len.min(space.drop_offset.take_if(is_undone).unwrap_or(len));
            while let Some(offset) = space.offsets.pop_if(is_undone) {
                len = len.min(offset);
                if space.replaced.len() > space.offsets.len()
                    && let Some(replaced) = space.replaced.pop()
                {
                    *space.index.entry(KeyRef::new(self.record.change_at(offset).key)) = replaced;
                }
            }
        }
        self.record.truncate(len);
    }

    /// The writes to one space, ready to be read.
    #[inline]
    pub fn space(&mut self, id: SpaceId) -> Option<OwnWrites<'_>> {
        let space = self.spaces.get_mut(&id)?;
        for &offset in &space.offsets[space.replaced.len()..] {
            let entry = space.index.entry(KeyRef::new(self.record.change_at(offset).key));
            space.replaced.push(std::mem::replace(entry, offset as u64));
        }
        Some(OwnWrites { record: &self.record, space })
    }

    /// The record to commit, with the counters' present values.
    pub fn finish(&mut self) -> &mut Record {
        for (space, key, counter) in self.counters.drain(..) {
            let value = counter.load(Ordering::SeqCst).to_be_bytes();
            self.record.push(Change { kind: Kind::Put, space, key: &key, value: &value });
        }
        &mut self.record
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OwnWrites<'a> {
    record: &'a Record,
    space: &'a SpaceWrites,
}

impl<'a> OwnWrites<'a> {
    pub fn is_dropped(self) -> bool {
        self.space.drop_offset.is_some()
    }

    pub fn get(self, key: KeyRef<'_>) -> Known<'a> {
        Some(self.outcome(self.space.index.get(key)?))
    }

    /// The cursor's values are for [`Self::outcome`].
    pub fn seek(self, range: &KeyRange, direction: Direction) -> Cursor<'a> {
        self.space.index.seek(range, direction)
    }

    pub fn outcome(self, offset: u64) -> Option<&'a [u8]> {
        self.record.change_at(offset as usize).outcome()
    }
}
