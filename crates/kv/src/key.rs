//! Keys, ranges of keys, and the search that every sorted structure here shares.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::Direction;

/// An owned key. Short ones need no allocation.
pub(crate) type Key = SmallVec<[u8; 24]>;

/// A key of at least this length does not fit in its head.
pub(crate) const LONG_KEY_BYTES: usize = 16;

/// A borrowed key with its *head*: the first 15 bytes, padded with zeros, and then the length,
/// capped at 16. Heads order as their keys do, and only long keys can tie, so most comparisons
/// are of two integers.
#[derive(Clone, Copy)]
pub(crate) struct KeyRef<'a> {
    pub head: u128,
    pub bytes: &'a [u8],
}

impl<'a> KeyRef<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        let len = bytes.len();
        let padded = if let Some(first) = bytes.first_chunk::<16>() {
            u128::from_be_bytes(*first) & !0xff
        } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let rest = u64::from_be_bytes(*last).unbounded_shl(8 * (16 - len as u32));
            u128::from(u64::from_be_bytes(*first)) << 64 | u128::from(rest)
        } else {
            let packed = bytes.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte));
            u128::from(packed.unbounded_shl(8 * (8 - len as u32))) << 64
        };
        Self { head: padded | len.min(LONG_KEY_BYTES) as u128, bytes }
    }

    #[inline]
    pub fn is_long(self) -> bool {
        self.bytes.len() >= LONG_KEY_BYTES
    }

    /// Whether a scan in `direction` meets this key before `other`.
    #[inline]
    pub fn precedes(self, other: Self, direction: Direction) -> bool {
        match direction {
            Direction::Forward => self < other,
            Direction::Backward => other < self,
        }
    }
}

impl PartialEq for KeyRef<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.head == other.head && (!self.is_long() || self.bytes == other.bytes)
    }
}

impl PartialOrd for KeyRef<'_> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.head == other.head && self.is_long() {
            return Some(self.bytes.cmp(other.bytes));
        }
        Some(self.head.cmp(&other.head))
    }
}

/// The keys from `start` up to but not including `end`.
#[derive(Clone)]
pub(crate) struct KeyRange {
    pub start: Key,
    pub end: Option<Key>,
}

impl KeyRange {
    pub fn new(start: &[u8], end: Option<&[u8]>) -> Self {
        Self { start: Key::from_slice(start), end: end.map(Key::from_slice) }
    }

    pub fn is_empty(&self) -> bool {
        self.end.as_ref().is_some_and(|end| *end <= self.start)
    }

    /// The bound where a scan in `direction` begins. `None` lies after all keys.
    pub fn near_bound(&self, direction: Direction) -> Option<KeyRef<'_>> {
        match direction {
            Direction::Forward => Some(KeyRef::new(&self.start)),
            Direction::Backward => self.end.as_deref().map(KeyRef::new),
        }
    }

    /// Drops `key` and all that a scan in `direction` meets before it.
    pub fn resume_after(&mut self, key: &[u8], direction: Direction) {
        match direction {
            Direction::Forward => self.start = successor(key),
            Direction::Backward => self.end = Some(Key::from_slice(key)),
        }
    }

    /// The part that a scan in `direction` covers before it meets `key`.
    pub fn before(&self, key: &[u8], direction: Direction) -> Self {
        match direction {
            Direction::Forward => Self::new(&self.start, Some(key)),
            Direction::Backward => Self { start: successor(key), end: self.end.clone() },
        }
    }

    /// The part that a scan in `direction` has covered once it has met `key`.
    pub fn through(&self, key: &[u8], direction: Direction) -> Self {
        match direction {
            Direction::Forward => Self { start: self.start.clone(), end: Some(successor(key)) },
            Direction::Backward => Self::new(key, self.end.as_deref()),
        }
    }
}

/// The least key after `key`.
fn successor(key: &[u8]) -> Key {
    let mut next = Key::from_slice(key);
    next.push(0);
    next
}

/// The first index below `len` at which `is_before` is false, or `len`.
///
/// Each round probes seven places that do not depend on one another, so their cache misses
/// overlap, where a binary search would take them one after the other.
#[inline]
pub(crate) fn partition_point(len: usize, is_before: impl Fn(usize) -> bool) -> usize {
    let (mut start, mut len) = (0, len);
    while len >= 8 {
        let step = len / 8;
        let passed = (1..8).filter(|probe| is_before(start + probe * step - 1)).count();
        start += passed * step;
        len = if passed == 7 { len - 7 * step } else { step - 1 };
    }
    start + (start..start + len).filter(|&index| is_before(index)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heads_order_as_bytes_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let shared: Vec<u8> = (0..rng.usize(..19)).map(|_| rng.u8(..2) * 255).collect();
            let mut extend = || {
                let tail = (0..rng.usize(..3)).map(|_| rng.u8(..3));
                shared.iter().copied().chain(tail).collect::<Vec<u8>>()
            };
            let (a, b) = (extend(), extend());
            assert_eq!(KeyRef::new(&a).partial_cmp(&KeyRef::new(&b)), Some(a.cmp(&b)));
            assert_eq!(KeyRef::new(&a) == KeyRef::new(&b), a == b);
        }
    }

    #[test]
    fn partition_point_finds_every_boundary() {
        for len in 0..150 {
            for boundary in 0..=len {
                assert_eq!(partition_point(len, |index| index < boundary), boundary);
            }
        }
    }
}
