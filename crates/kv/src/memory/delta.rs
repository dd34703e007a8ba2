//! The commits since a checkpoint, with every version that they wrote.
//!
//! ```text
//! tree of a space         arena, shared by all spaces
//!   "ann" --------------> [at 30, "x"] --> [at 10, deleted]
//!   "bob" --------------> [at 20, "y"]
//! ```
//!
//! A version is `timestamp u64 | address of the one before u64 | length u32 | value`. A reader
//! walks the chain to the first version at or before its timestamp, so a commit that is only half
//! applied stays unseen until its timestamp is published.

use foldhash::HashMap;

use super::Known;
use super::arena::Arena;
use super::tree::{Cursor, Tree, VACANT};
use crate::format::{u32_at, u64_at};
use crate::key::{KeyRange, KeyRef};
use crate::prefetch::prefetch;
use crate::record::{Change, Kind};
use crate::{Direction, SpaceId, Timestamp};

const VERSION_HEADER_BYTES: usize = 20;
/// In place of a length.
const DELETED: u32 = u32::MAX;
/// How far a cursor's prefetching runs ahead of it, and how much of each version it takes.
const PREFETCH_KEYS: usize = 12;
const PREFETCH_BYTES: usize = 256;

#[derive(Default)]
pub(crate) struct Delta {
    spaces: HashMap<SpaceId, SpaceChanges>,
    versions: Arena,
    tree_bytes: usize,
    logged_bytes: usize,
}

#[derive(Default)]
struct SpaceChanges {
    tree: Tree,
    /// Inserts less deletes.
    growth: i64,
    dropped_at: Option<Timestamp>,
    /// A guess at the length of any of the values.
    last_value_len: usize,
}

impl Delta {
    pub fn apply(&mut self, at: Timestamp, change: Change<'_>) {
        self.logged_bytes += change.encoded_len();
        let space = self.spaces.entry(change.space).or_default();
        match change.kind {
            Kind::Put => {}
            Kind::Insert => space.growth += 1,
            Kind::Delete => space.growth -= 1,
            Kind::DropSpace => {
                space.dropped_at.get_or_insert(at);
                return;
            }
        }
        let tree_bytes = space.tree.allocated_bytes();
        let newest = space.tree.entry(KeyRef::new(change.key));
        let len = change.outcome().map_or(DELETED, |value| value.len() as u32);
        let mut header = [0; VERSION_HEADER_BYTES];
        header[..8].copy_from_slice(&at.0.to_le_bytes());
        header[8..16].copy_from_slice(&newest.to_le_bytes());
        header[16..].copy_from_slice(&len.to_le_bytes());
        *newest = self.versions.push(&header, change.value);
        self.tree_bytes += space.tree.allocated_bytes() - tree_bytes;
        if change.kind != Kind::Delete {
            space.last_value_len = change.value.len();
        }
    }

    /// The memory that it takes or the log that a restart would replay, whichever is more.
    pub fn bytes(&self) -> usize {
        (self.versions.allocated_bytes() + self.tree_bytes).max(self.logged_bytes)
    }

    pub fn is_empty(&self) -> bool {
        self.spaces.is_empty()
    }

    pub fn space_ids(&self) -> impl Iterator<Item = SpaceId> {
        self.spaces.keys().copied()
    }

    pub fn space(&self, id: SpaceId) -> Option<DeltaSpace<'_>> {
        Some(DeltaSpace { changes: self.spaces.get(&id)?, versions: &self.versions })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct DeltaSpace<'a> {
    changes: &'a SpaceChanges,
    versions: &'a Arena,
}

impl<'a> DeltaSpace<'a> {
    pub fn growth(self) -> i64 {
        self.changes.growth
    }

    pub fn approximate_len(self) -> usize {
        self.changes.tree.approximate_len()
    }

    pub fn landmarks(self, count: usize) -> impl Iterator<Item = Vec<u8>> {
        self.changes.tree.landmarks(count)
    }

    pub fn dropped_at(self) -> Option<Timestamp> {
        self.changes.dropped_at
    }

    pub fn get(self, key: KeyRef<'_>, at: Timestamp) -> Known<'a> {
        Versions { arena: self.versions, address: self.changes.tree.get(key)? }.at(at)
    }

    pub fn seek(self, range: &KeyRange, direction: Direction) -> DeltaCursor<'a> {
        let cursor = self.changes.tree.seek(range, direction);
        let mut cursor = DeltaCursor { space: self, ahead: cursor.clone(), cursor };
        (0..PREFETCH_KEYS).for_each(|_| cursor.look_ahead());
        cursor
    }
}

pub(crate) struct DeltaCursor<'a> {
    space: DeltaSpace<'a>,
    cursor: Cursor<'a>,
    /// Neighbouring keys have their versions anywhere in the arena, so these are fetched early.
    ahead: Cursor<'a>,
}

impl<'a> DeltaCursor<'a> {
    #[inline]
    pub fn key(&self) -> Option<KeyRef<'a>> {
        self.cursor.key()
    }

    /// Moves past the key, and returns its versions.
    #[inline]
    pub fn take(&mut self) -> Versions<'a> {
        let address = self.cursor.value().unwrap_or(VACANT);
        self.cursor.advance();
        self.look_ahead();
        Versions { arena: self.space.versions, address }
    }

    #[inline]
    fn look_ahead(&mut self) {
        if let Some(address) = self.ahead.value() {
            let version = self.space.versions.get(address);
            let likely_len = VERSION_HEADER_BYTES + self.space.changes.last_value_len;
            prefetch(&version[..likely_len.min(PREFETCH_BYTES).min(version.len())]);
            self.ahead.advance();
        }
    }
}

/// A key's versions, newest first: when each was committed, and its value unless it is a deletion.
pub(crate) struct Versions<'a> {
    arena: &'a Arena,
    address: u64,
}

impl<'a> Versions<'a> {
    #[inline]
    pub fn at(mut self, at: Timestamp) -> Known<'a> {
        self.find(|&(written, _)| written <= at).map(|(_, value)| value)
    }
}

impl<'a> Iterator for Versions<'a> {
    type Item = (Timestamp, Option<&'a [u8]>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let version = (self.address != VACANT).then(|| self.arena.get(self.address))?;
        let (header, rest) = version.split_at(VERSION_HEADER_BYTES);
        self.address = u64_at(header, 8);
        let len = u32_at(header, 16);
        Some((Timestamp(u64_at(header, 0)), (len != DELETED).then(|| &rest[..len as usize])))
    }
}
