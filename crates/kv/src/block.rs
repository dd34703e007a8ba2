//! Blocks: immutable, sorted rows, searched and read where they lie.
//!
//! ```text
//! rows u32 | prefix length u32 | prefix | slot... | a slot for the end | row...
//! slot:  hint u32 | offset of the row u32
//! row:   timestamp u64 | key length u16 | key | value
//! ```
//!
//! All keys of a block begin with the prefix, and a hint is the next four bytes of a key. So a
//! search mostly reads the slots alone, which lie close together.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::format::{u16_at, u32_at, u64_at};
use crate::key::{KeyRef, partition_point};
use crate::prefetch::prefetch;
use crate::{Result, Timestamp};

/// With redb's own few bytes, a block then fills one of its 16 KiB allocations.
const TARGET_BYTES: usize = (16 << 10) - 128;
const HEADER_BYTES: usize = 8;
const SLOT_BYTES: usize = 8;
const ROW_HEADER_BYTES: usize = 10;
const MAX_PREFIX_BYTES: usize = 64;
const PREFETCH_SLOTS_BYTES: usize = 768;
const PREFETCH_ROW_BYTES: usize = 256;

#[derive(Clone)]
pub(crate) struct Block(Arc<[u8]>);

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub key: KeyRef<'a>,
    /// When the value was committed.
    pub written: Timestamp,
    pub value: &'a [u8],
}

impl<'a> Row<'a> {
    #[inline]
    fn decode(bytes: &'a [u8]) -> Self {
        let (header, rest) = bytes.split_at(ROW_HEADER_BYTES);
        let (key, value) = rest.split_at(u16_at(header, 8).into());
        Self { key: KeyRef::new(key), written: Timestamp(u64_at(header, 0)), value }
    }
}

impl Block {
    /// From the bytes of a block that have passed their checksum.
    pub fn new(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The number of rows, which is at least one.
    #[inline]
    pub fn len(&self) -> usize {
        u32_at(&self.0, 0) as usize
    }

    #[inline]
    fn prefix_and_slots(&self) -> (&[u8], &[u8]) {
        self.0[HEADER_BYTES..].split_at(u32_at(&self.0, 4) as usize)
    }

    #[inline]
    pub fn row(&self, index: usize) -> Row<'_> {
        Row::decode(self.row_bytes(index))
    }

    #[inline]
    fn row_bytes(&self, index: usize) -> &[u8] {
        let slots = &self.prefix_and_slots().1[index * SLOT_BYTES..][..2 * SLOT_BYTES];
        &self.0[u32_at(slots, 4) as usize..u32_at(slots, SLOT_BYTES + 4) as usize]
    }

    /// Starts to fetch the header and the slots of a block with rows of a usual size.
    #[inline]
    pub fn prefetch_slots(&self) {
        prefetch(&self.0[..self.0.len().min(PREFETCH_SLOTS_BYTES)]);
    }

    /// Starts to fetch the beginning of a row, if there is one at `index`.
    #[inline]
    pub fn prefetch_row(&self, index: usize) {
        if index < self.len() {
            let row = self.row_bytes(index);
            prefetch(&row[..row.len().min(PREFETCH_ROW_BYTES)]);
        }
    }

    /// The number of rows with a key below `key`.
    pub fn count_below(&self, key: KeyRef<'_>) -> usize {
        let (prefix, slots) = self.prefix_and_slots();
        let (start, rest) = key.bytes.split_at(prefix.len().min(key.bytes.len()));
        match start.cmp(prefix) {
            Ordering::Less => return 0,
            Ordering::Greater => return self.len(),
            Ordering::Equal => {}
        }
        let wanted = hint(rest);
        let hint_at = |index: usize| u32_at(slots, index * SLOT_BYTES);
        let first = partition_point(self.len(), |index| hint_at(index) < wanted);
        self.prefetch_row(first);
        let is_below = |index: usize| hint_at(index) == wanted && self.row(index).key < key;
        if first == self.len() || !is_below(first) {
            return first;
        }
        first + partition_point(self.len() - first, |index| is_below(first + index))
    }
}

fn hint(rest: &[u8]) -> u32 {
    let byte = |index| rest.get(index).copied().unwrap_or(0);
    u32::from_be_bytes([byte(0), byte(1), byte(2), byte(3)])
}

/// Packs rows, given in order, into blocks. It holds back up to two blocks' worth, so that it can
/// end with two half-full blocks and not with a full one and a sliver.
#[derive(Default)]
pub(crate) struct BlockBuilder {
    rows: Vec<u8>,
    /// Where each row ends.
    ends: Vec<usize>,
    encoded: Vec<u8>,
}

/// Takes the bytes of a finished block, and its last key.
pub(crate) type Emit<'a> = dyn FnMut(&[u8], &[u8]) -> Result<()> + 'a;

impl BlockBuilder {
    /// Adds a row whose value is the two slices joined.
    #[inline]
    pub fn push(&mut self, key: &[u8], written: Timestamp, value: [&[u8]; 2]) {
        self.rows.extend_from_slice(&written.0.to_le_bytes());
        self.rows.extend_from_slice(&(key.len() as u16).to_le_bytes());
        self.rows.extend_from_slice(key);
        self.rows.extend_from_slice(value[0]);
        self.rows.extend_from_slice(value[1]);
        self.ends.push(self.rows.len());
    }

    fn bytes(&self) -> usize {
        self.rows.len() + self.ends.len() * SLOT_BYTES
    }

    /// Whether it holds some rows, but too few to be worth a block.
    pub fn holds_a_sliver(&self) -> bool {
        (1..TARGET_BYTES / 4).contains(&self.bytes())
    }

    #[inline]
    pub fn emit_full(&mut self, emit: &mut Emit<'_>) -> Result<()> {
        while self.bytes() > 2 * TARGET_BYTES {
            self.emit_one(TARGET_BYTES, emit)?;
        }
        Ok(())
    }

    pub fn emit_all(&mut self, emit: &mut Emit<'_>) -> Result<()> {
        self.emit_full(emit)?;
        if self.bytes() > TARGET_BYTES {
            self.emit_one(self.bytes() / 2, emit)?;
        }
        while !self.ends.is_empty() {
            self.emit_one(TARGET_BYTES, emit)?;
        }
        Ok(())
    }

    /// Makes a block of the rows that fit in `limit_bytes`, or of one row that does not.
    fn emit_one(&mut self, limit_bytes: usize, emit: &mut Emit<'_>) -> Result<()> {
        let fits = |index: usize| self.ends[index] + (index + 1) * SLOT_BYTES <= limit_bytes;
        let count = partition_point(self.ends.len(), fits).max(1);
        let start_of = |index: usize| index.checked_sub(1).map_or(0, |before| self.ends[before]);
        let key = |index: usize| {
            let row = &self.rows[start_of(index)..];
            &row[ROW_HEADER_BYTES..][..u16_at(row, 8).into()]
        };
        let (first, last) = (key(0), key(count - 1));
        let shared = first.iter().zip(last).take_while(|(a, b)| a == b).count();
        let prefix = &first[..shared.min(MAX_PREFIX_BYTES)];
        let rows_offset = HEADER_BYTES + prefix.len() + (count + 1) * SLOT_BYTES;

        let block = &mut self.encoded;
        block.clear();
        block.extend_from_slice(&(count as u32).to_le_bytes());
        block.extend_from_slice(&(prefix.len() as u32).to_le_bytes());
        block.extend_from_slice(prefix);
        for index in 0..=count {
            let hint = if index < count { hint(&key(index)[prefix.len()..]) } else { 0 };
            block.extend_from_slice(&hint.to_le_bytes());
            block.extend_from_slice(&((rows_offset + start_of(index)) as u32).to_le_bytes());
        }
        let len = start_of(count);
        block.extend_from_slice(&self.rows[..len]);
        emit(block, last)?;

        self.rows.drain(..len);
        self.ends.drain(..count);
        self.ends.iter_mut().for_each(|end| *end -= len);
        Ok(())
    }
}
