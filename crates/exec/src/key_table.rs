//! Numbers distinct keys from 0, by SQL's equality. Grouping, joins, `IN` and set operations use it.

use std::borrow::Borrow;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rutile_types::{DataType, Strings, Vector, order};

#[derive(Default)]
pub(crate) struct KeyTable {
    /// Each key's number, and its hash, kept so that growing reads no key.
    slots: HashTable<(u32, u32)>,
    keys: Strings,
    hasher: RandomState,
    /// The key to insert or find.
    probe: Vec<u8>,
}

impl KeyTable {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn reserve(&mut self, keys: usize) {
        self.slots.reserve(keys, |&(_, hash)| spread(hash));
    }

    /// Takes one row of the vectors, which may be constants, as the key.
    #[inline]
    pub fn key<'t>(
        &mut self,
        vectors: &[impl Borrow<Vector>],
        types: impl IntoIterator<Item = &'t DataType>,
        row: usize,
    ) -> &mut Self {
        self.probe.clear();
        for (vector, ty) in vectors.iter().zip(types) {
            order::write_equality_key(vector.borrow().argument(row), ty, &mut self.probe);
        }
        self
    }

    /// Makes the key distinct from equal ones of other groups.
    pub fn within(&mut self, group: u32) -> &mut Self {
        self.probe.extend_from_slice(&group.to_le_bytes());
        self
    }

    /// The key's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self) -> (u32, bool) {
        let hash = self.hasher.hash_one(&self.probe) as u32;
        let same = |&(number, _): &(u32, u32)| self.keys.get(number as usize) == self.probe;
        match self.slots.entry(spread(hash), same, |&(_, hash)| spread(hash)) {
            Entry::Occupied(slot) => (slot.get().0, false),
            Entry::Vacant(slot) => {
                let number = self.keys.len() as u32;
                slot.insert((number, hash));
                self.keys.push(&self.probe);
                (number, true)
            }
        }
    }

    #[inline]
    pub fn find(&self) -> Option<u32> {
        let hash = self.hasher.hash_one(&self.probe) as u32;
        let same = |&(number, _): &(u32, u32)| self.keys.get(number as usize) == self.probe;
        self.slots.find(spread(hash), same).map(|&(number, _)| number)
    }

    pub fn memory_bytes(&self) -> usize {
        self.keys.memory_bytes() + self.slots.allocation_size()
    }
}

/// The table takes its bucket from the low bits of a hash and its tag from the high ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

pub(crate) fn any_null(vectors: &[impl Borrow<Vector>], row: usize) -> bool {
    vectors
        .iter()
        .map(Borrow::borrow)
        .any(|v: &Vector| v.may_have_nulls() && v.argument(row).is_null())
}
