//! A commit as bytes. A transaction writes this form as it goes, the log stores it unchanged, and
//! the delta is built from it, after a commit and after a restart alike.
//!
//! ```text
//! record:  timestamp u64 | length of the changes u64 | change...
//! change:  kind u8 | space u64 | key length u16 | value length u32 | key | value
//! ```

use crate::format::{u16_at, u32_at, u64_at};
use crate::{SpaceId, Timestamp};

const RECORD_HEADER_BYTES: usize = 16;
const CHANGE_HEADER_BYTES: usize = 15;
/// Enough for most short transactions, which then allocate once.
const FIRST_CAPACITY_BYTES: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Put = 0,
    Insert = 1,
    Delete = 2,
    DropSpace = 3,
}

#[derive(Clone, Copy)]
pub(crate) struct Change<'a> {
    pub kind: Kind,
    pub space: SpaceId,
    pub key: &'a [u8],
    pub value: &'a [u8],
}

impl<'a> Change<'a> {
    fn decode(bytes: &'a [u8]) -> Self {
        let kind = [Kind::Put, Kind::Insert, Kind::Delete, Kind::DropSpace][usize::from(bytes[0])];
        let (key, rest) = bytes[CHANGE_HEADER_BYTES..].split_at(u16_at(bytes, 9).into());
        let value = &rest[..u32_at(bytes, 11) as usize];
        Self { kind, space: SpaceId(u64_at(bytes, 1)), key, value }
    }

    pub fn encoded_len(&self) -> usize {
        CHANGE_HEADER_BYTES + self.key.len() + self.value.len()
    }

    /// The key's value after the change.
    pub fn outcome(&self) -> Option<&'a [u8]> {
        (self.kind != Kind::Delete).then_some(self.value)
    }
}

#[derive(Default)]
pub(crate) struct Record(Vec<u8>);

impl Record {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn has_changes(&self) -> bool {
        self.0.len() > RECORD_HEADER_BYTES
    }

    /// Returns the change's offset.
    pub fn push(&mut self, change: Change<'_>) -> usize {
        if self.0.is_empty() {
            self.0.reserve(FIRST_CAPACITY_BYTES);
            self.0.extend([0; RECORD_HEADER_BYTES]);
        }
        let offset = self.0.len();
        self.0.reserve(change.encoded_len());
        self.0.push(change.kind as u8);
        self.0.extend(change.space.0.to_le_bytes());
        self.0.extend((change.key.len() as u16).to_le_bytes());
        self.0.extend((change.value.len() as u32).to_le_bytes());
        self.0.extend_from_slice(change.key);
        self.0.extend_from_slice(change.value);
        offset
    }

    pub fn change_at(&self, offset: usize) -> Change<'_> {
        Change::decode(&self.0[offset..])
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Completes a record that has changes.
    pub fn stamp(&mut self, at: Timestamp) -> &[u8] {
        let len = (self.0.len() - RECORD_HEADER_BYTES) as u64;
        self.0[..8].copy_from_slice(&at.0.to_le_bytes());
        self.0[8..RECORD_HEADER_BYTES].copy_from_slice(&len.to_le_bytes());
        &self.0
    }
}

/// The changes in a series of stamped records, each with the timestamp of its commit.
pub(crate) fn changes(mut records: &[u8]) -> impl Iterator<Item = (Timestamp, Change<'_>)> {
    let (mut at, mut rest) = (Timestamp(0), &records[..0]);
    std::iter::from_fn(move || {
        while rest.is_empty() {
            let (header, after) = records.split_at_checked(RECORD_HEADER_BYTES)?;
            at = Timestamp(u64_at(header, 0));
            (rest, records) = after.split_at(u64_at(header, 8) as usize);
        }
        let change = Change::decode(rest);
        rest = &rest[change.encoded_len()..];
        Some((at, change))
    })
}
