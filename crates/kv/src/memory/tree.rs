//! A B+tree from keys to numbers, which only grows.
//!
//! It stands in for `BTreeMap` because a lookup in a large map is all cache misses. Here nodes are
//! wide and hold their keys' heads side by side, so a lookup misses about twice, and a short key
//! is stored nowhere else. An inner node holds the least key of each child.

use super::arena::Arena;
use crate::Direction;
use crate::format::u16_at;
use crate::key::{KeyRange, KeyRef, LONG_KEY_BYTES, partition_point};
use crate::landmarks::spread;
use crate::prefetch::prefetch;

/// The value of a key that has just been added.
pub(super) const VACANT: u64 = u64::MAX;
const WIDTH: usize = 32;
/// Fills the unused slots of a node, and is greater than any key's head.
const NO_HEAD: [u8; 16] = [0xff; 16];
const NO_NODE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Tree {
    #[expect(clippy::vec_box, reason = "growing must not copy every node while readers wait")]
    nodes: Vec<Box<Node>>,
    root: usize,
    /// The number of levels above the leaves.
    height: usize,
    long_keys: Arena,
    long_key_addresses: Vec<u64>,
}

#[repr(C)]
struct Node {
    len: usize,
    previous: u32,
    next: u32,
    /// Big-endian, so that a short key can be borrowed from its head.
    heads: [[u8; 16]; WIDTH],
    /// In an inner node, the children.
    values: [u64; WIDTH],
    /// For each long key, its place in `long_key_addresses`.
    long_keys: [u32; WIDTH],
}

impl Node {
    fn new() -> Box<Self> {
        Box::new(Self {
            len: 0,
            previous: NO_NODE,
            next: NO_NODE,
            heads: [NO_HEAD; WIDTH],
            values: [VACANT; WIDTH],
            long_keys: [0; WIDTH],
        })
    }

    /// How many heads are below `head`. The search has one shape, so it runs without branches.
    #[inline]
    fn count_below(&self, head: u128) -> usize {
        let is_below = |other: &[u8; 16]| usize::from(u128::from_be_bytes(*other) < head);
        let quads = self.heads.as_chunks::<4>().0;
        let quad: usize = quads[..WIDTH / 4 - 1].iter().map(|quad| is_below(&quad[3])).sum();
        4 * quad + quads[quad].iter().map(is_below).sum::<usize>()
    }

    fn insert(&mut self, slot: usize, head: [u8; 16], long_key: u32, value: u64) {
        self.heads.copy_within(slot..self.len, slot + 1);
        self.values.copy_within(slot..self.len, slot + 1);
        self.long_keys.copy_within(slot..self.len, slot + 1);
        (self.heads[slot], self.long_keys[slot], self.values[slot]) = (head, long_key, value);
        self.len += 1;
    }
}

impl Tree {
    pub fn allocated_bytes(&self) -> usize {
        self.nodes.len() * size_of::<Node>()
            + self.long_keys.allocated_bytes()
            + self.long_key_addresses.len() * size_of::<u64>()
    }

    pub fn approximate_len(&self) -> usize {
        self.nodes.len() * WIDTH * 3 / 4
    }

    /// The middle keys of at most `count` nodes.
    pub fn landmarks(&self, count: usize) -> impl Iterator<Item = Vec<u8>> {
        let nodes = spread(count, self.nodes.len()).map(|at| &self.nodes[at]);
        nodes.map(|node| self.key(node, node.len / 2).bytes.to_vec())
    }

    pub fn get(&self, key: KeyRef<'_>) -> Option<u64> {
        let leaf = self.leaf_for(Some(key))?;
        let slot = self.count_through(leaf, key).checked_sub(1)?;
        (self.key(leaf, slot) == key).then(|| leaf.values[slot]).filter(|&value| value != VACANT)
    }

    /// The key's value, after adding the key if it is new.
    pub fn entry(&mut self, key: KeyRef<'_>) -> &mut u64 {
        if self.nodes.is_empty() {
            self.nodes.push(Node::new());
        } else if self.nodes[self.root].len == WIDTH {
            let mut root = Node::new();
            root.insert(0, [0; 16], 0, self.root as u64);
            (self.root, self.height) = (self.nodes.len(), self.height + 1);
            self.nodes.push(root);
        }
        // Full nodes are split on the way down, so a parent always has room.
        let mut at = self.root;
        for _ in 0..self.height {
            let mut slot = self.count_through(&self.nodes[at], key) - 1;
            let child: &Node = &self.nodes[self.nodes[at].values[slot] as usize];
            prefetch(child);
            if child.len == WIDTH {
                self.split_child(at, slot, key);
                slot += usize::from(self.key(&self.nodes[at], slot + 1) <= key);
            }
            at = self.nodes[at].values[slot] as usize;
        }
        let slot = self.count_through(&self.nodes[at], key);
        if slot > 0 && self.key(&self.nodes[at], slot - 1) == key {
            return &mut self.nodes[at].values[slot - 1];
        }
        let long_key = self.long_key_addresses.len() as u32;
        if key.is_long() {
            let len = (key.bytes.len() as u16).to_le_bytes();
            self.long_key_addresses.push(self.long_keys.push(&len, key.bytes));
        }
        self.nodes[at].insert(slot, key.head.to_be_bytes(), long_key, VACANT);
        &mut self.nodes[at].values[slot]
    }

    fn split_child(&mut self, parent: usize, slot: usize, coming: KeyRef<'_>) {
        let (left_id, right_id) = (self.nodes[parent].values[slot] as usize, self.nodes.len());
        // Ascending keys leave full nodes behind them.
        let ascending = self.key(&self.nodes[left_id], WIDTH - 1) < coming;
        let kept = if ascending { WIDTH - 1 } else { WIDTH / 2 };
        let (left, mut right) = (&mut self.nodes[left_id], Node::new());
        (left.len, right.len) = (kept, WIDTH - kept);
        right.heads[..WIDTH - kept].copy_from_slice(&left.heads[kept..]);
        left.heads[kept..].fill(NO_HEAD);
        right.values[..WIDTH - kept].copy_from_slice(&left.values[kept..]);
        right.long_keys[..WIDTH - kept].copy_from_slice(&left.long_keys[kept..]);
        (right.previous, right.next, left.next) = (left_id as u32, left.next, right_id as u32);
        if let Some(next) = self.nodes.get_mut(right.next as usize) {
            next.previous = right_id as u32;
        }
        self.nodes[parent].insert(slot + 1, right.heads[0], right.long_keys[0], right_id as u64);
        self.nodes.push(right);
    }

    /// A cursor at the first key that a scan of `range` meets. It does not stop at the far bound.
    pub fn seek(&self, range: &KeyRange, direction: Direction) -> Cursor<'_> {
        let bound = range.near_bound(direction);
        let leaf = self.leaf_for(bound);
        let below = leaf.map_or(0, |leaf| match bound {
            Some(bound) => match self.count_through(leaf, bound) {
                through @ 1.. if self.key(leaf, through - 1) == bound => through - 1,
                through => through,
            },
            None => leaf.len,
        });
        let mut cursor = Cursor { tree: self, leaf, slot: below, direction };
        if direction == Direction::Forward {
            cursor.slot = below.wrapping_sub(1);
        }
        cursor.prefetch_next_leaf();
        cursor.advance();
        cursor
    }

    /// The leaf where `key` belongs; for `None`, the last leaf.
    fn leaf_for(&self, key: Option<KeyRef<'_>>) -> Option<&Node> {
        let mut node = self.nodes.get(self.root)?;
        for _ in 0..self.height {
            let slot = key.map_or(node.len, |key| self.count_through(node, key)) - 1;
            node = &self.nodes[node.values[slot] as usize];
            prefetch::<Node>(node);
        }
        Some(node)
    }

    /// How many of the node's keys are at most `key`.
    #[inline]
    fn count_through(&self, node: &Node, key: KeyRef<'_>) -> usize {
        let through = node.count_below(key.head + 1);
        if !key.is_long() {
            return through;
        }
        let below = node.count_below(key.head);
        below + partition_point(through - below, |tie| self.key(node, below + tie) <= key)
    }

    #[inline]
    fn key<'a>(&'a self, node: &'a Node, slot: usize) -> KeyRef<'a> {
        let head = &node.heads[slot];
        let bytes = match usize::from(head[15]) {
            len @ ..LONG_KEY_BYTES => &head[..len],
            _ => {
                let stored =
                    self.long_keys.get(self.long_key_addresses[node.long_keys[slot] as usize]);
                &stored[2..][..u16_at(stored, 0).into()]
            }
        };
        KeyRef { head: u128::from_be_bytes(*head), bytes }
    }
}

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    tree: &'a Tree,
    leaf: Option<&'a Node>,
    slot: usize,
    direction: Direction,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn key(&self) -> Option<KeyRef<'a>> {
        Some(self.tree.key(self.leaf?, self.slot))
    }

    #[inline]
    pub fn value(&self) -> Option<u64> {
        Some(self.leaf?.values[self.slot]).filter(|&value| value != VACANT)
    }

    #[inline]
    pub fn advance(&mut self) {
        let Some(leaf) = self.leaf else { return };
        self.slot = match self.direction {
            Direction::Forward => self.slot.wrapping_add(1),
            Direction::Backward => self.slot.wrapping_sub(1),
        };
        if self.slot >= leaf.len {
            self.leaf = self.leaf_after(leaf);
            self.slot = match (self.direction, self.leaf) {
                (Direction::Backward, Some(leaf)) => leaf.len - 1,
                _ => 0,
            };
            self.prefetch_next_leaf();
        }
    }

    fn leaf_after(&self, leaf: &Node) -> Option<&'a Node> {
        let id = if self.direction == Direction::Forward { leaf.next } else { leaf.previous };
        self.tree.nodes.get(id as usize).map(Box::as_ref)
    }

    fn prefetch_next_leaf(&self) {
        if let Some(next) = self.leaf.and_then(|leaf| self.leaf_after(leaf)) {
            prefetch(next);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn walk(mut cursor: Cursor<'_>) -> Vec<(Vec<u8>, u64)> {
        let entries = std::iter::from_fn(|| {
            let entry = (cursor.key()?.bytes.to_vec(), cursor.value()?);
            cursor.advance();
            Some(entry)
        });
        entries.take(70).collect()
    }

    #[test]
    fn agrees_with_a_plain_map() {
        let mut rng = fastrand::Rng::with_seed(2);
        let random_key = |rng: &mut fastrand::Rng| {
            let mut key = vec![7; [0, 6, 13, 30][rng.usize(..4)]];
            key.extend((0..rng.usize(..5)).map(|_| rng.u8(..9)));
            key
        };
        let (mut tree, mut model) = (Tree::default(), BTreeMap::new());
        for value in 0..20_000_u64 {
            let ascending = [&[9], value.to_be_bytes().as_slice()].concat();
            let key = if value % 4 == 0 { ascending } else { random_key(&mut rng) };
            let old = std::mem::replace(tree.entry(KeyRef::new(&key)), value);
            assert_eq!(old, model.insert(key, value).unwrap_or(VACANT));
            if value % 40 == 0 {
                let probe = random_key(&mut rng);
                assert_eq!(tree.get(KeyRef::new(&probe)), model.get(&probe).copied());
                let owned = |(key, value): (&Vec<u8>, &u64)| (key.clone(), *value);
                let after: Vec<_> = model.range(probe.clone()..).take(70).map(owned).collect();
                assert_eq!(
                    walk(tree.seek(&KeyRange::new(&probe, None), Direction::Forward)),
                    after
                );
                let range = KeyRange::new(&[], Some(&probe));
                let before: Vec<_> = model.range(..probe).rev().take(70).map(owned).collect();
                assert_eq!(walk(tree.seek(&range, Direction::Backward)), before);
            }
        }
    }
}
