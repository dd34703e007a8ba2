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
use crate::record::{Change, Kind};
use crate::{Direction, SpaceId, Timestamp};

const VERSION_HEADER_BYTES: usize = 20;
/// In place of a length.
const DELETED: u32 = u32::MAX;
const CACHE_LINE_BYTES: usize = 64;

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
    /// How many entries [`Self::prefetch`] covers.
    pub const PREFETCH_ENTRIES: usize = 16;

    pub fn growth(self) -> i64 {
        self.changes.growth
    }

    pub fn dropped_at(self) -> Option<Timestamp> {
        self.changes.dropped_at
    }

    pub fn get(self, key: KeyRef<'_>, at: Timestamp) -> Known<'a> {
        self.version_at(self.changes.tree.get(key)?, at)
    }

    /// The cursor's values are the addresses of the newest versions.
    pub fn seek(self, range: &KeyRange, direction: Direction) -> Cursor<'a> {
        self.changes.tree.seek(range, direction)
    }

    #[inline]
    pub fn version_at(self, newest: u64, at: Timestamp) -> Known<'a> {
        self.versions(newest).find(|&(written, _)| written <= at).map(|(_, value)| value)
    }

    /// A key's versions, newest first.
    #[inline]
    pub fn versions(self, newest: u64) -> impl Iterator<Item = (Timestamp, Option<&'a [u8]>)> {
        let mut address = newest;
        std::iter::from_fn(move || {
            let version = (address != VACANT).then(|| self.versions.get(address))?;
            address = u64_at(version, 8);
            let len = u32_at(version, 16);
            let value = (len != DELETED).then(|| &version[VERSION_HEADER_BYTES..][..len as usize]);
            Some((Timestamp(u64_at(version, 0)), value))
        })
    }

    /// Neighbouring keys have their versions anywhere in the arena. Touching those of the next
    /// entries in one go makes the cache misses overlap.
    pub fn prefetch(self, cursor: &Cursor<'a>) {
        let span = (VERSION_HEADER_BYTES + self.changes.last_value_len).min(4 * CACHE_LINE_BYTES);
        let (mut cursor, mut sum) = (cursor.clone(), 0);
        for _ in 0..Self::PREFETCH_ENTRIES {
            let Some(address) = cursor.value() else { break };
            let version = self.versions.get(address);
            let version = &version[..span.min(version.len())];
            sum ^= version[version.len() - 1];
            sum = version.iter().step_by(CACHE_LINE_BYTES).fold(sum, |sum, byte| sum ^ byte);
            cursor.advance();
        }
        std::hint::black_box(sum);
    }
}
