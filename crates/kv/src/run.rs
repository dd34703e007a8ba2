//! A run: the blocks of one space in order, found by the last key of each.

use crate::key::{KeyRef, partition_point};

#[derive(Default)]
pub(crate) struct Run {
    /// The head of each block's last key.
    heads: Vec<u128>,
    ids: Vec<u64>,
    /// The last keys, joined, and where each ends.
    keys: Vec<u8>,
    key_ends: Vec<usize>,
}

impl Run {
    pub fn push(&mut self, last_key: &[u8], id: u64) {
        self.heads.push(KeyRef::new(last_key).head);
        self.ids.push(id);
        self.keys.extend_from_slice(last_key);
        self.key_ends.push(self.keys.len());
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn ids(&self) -> &[u64] {
        &self.ids
    }

    pub fn last_key(&self, index: usize) -> KeyRef<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.key_ends[before]);
        KeyRef { head: self.heads[index], bytes: &self.keys[start..self.key_ends[index]] }
    }

    /// The index of the first block that can hold `key`, or `len` if all end before it.
    pub fn find(&self, key: KeyRef<'_>) -> usize {
        if key.is_long() {
            return partition_point(self.len(), |index| self.last_key(index) < key);
        }
        partition_point(self.len(), |index| self.heads[index] < key.head)
    }
}
