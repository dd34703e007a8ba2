//! Builds a secondary index from a table's rows.
//!
//! Entries gather in one buffer until it is full, and are then sorted and loaded in key order,
//! which is the order that the store takes fastest. Duplicates within such a chunk are neighbours;
//! those in an earlier chunk are looked up in the index.

use std::ops::ControlFlow;

use rutile_catalog::{Index, Table};
use rutile_kv::{Direction, Read, SpaceId, Transaction};
use rutile_table::{
    IndexEntry, duplicate_error, read_row, sql_error, write_index_entry, write_primary_key,
};
use rutile_types::{Error, Result, Value, ValueRef};

use super::for_each_batch;
use crate::Host;
use crate::records::commit;

const CHUNK_BYTES: usize = 128 << 20;
const COMMIT_BYTES: usize = 4 << 20;

/// Gives the timestamp from which the index is complete.
pub fn build(table: &Table, index: usize, host: &mut dyn Host) -> Result<u64> {
    build_in_chunks(table, &table.indexes[index], CHUNK_BYTES, host)
}

pub fn build_in_chunks(
    table: &Table,
    index: &Index,
    chunk_bytes: usize,
    host: &mut dyn Host,
) -> Result<u64> {
    let parts = index.parts.iter().chain(&table.primary().parts);
    let mut columns: Vec<_> = parts.map(|part| part.column).collect();
    columns.sort_unstable();
    columns.dedup();
    let mut chunk = Chunk { table, index, bytes: Vec::new(), slots: Vec::new(), is_first: true };
    let mut row = vec![Value::Null; table.columns.len()];
    let (mut primary_key, mut entry) = (Vec::new(), IndexEntry::default());
    for_each_batch(table, &columns, host, |batch, host| {
        for at in 0..batch.rows {
            for (values, &column) in batch.columns.iter().zip(&columns) {
                overwrite(&mut row[column], values.get(at));
            }
            write_primary_key(table, &row, &mut primary_key);
            write_index_entry(table, index, &row, &primary_key, &mut entry);
            chunk.push(&entry)?;
            if chunk.bytes.len() + size_of_val(chunk.slots.as_slice()) >= chunk_bytes {
                chunk.load(host)?;
            }
        }
        Ok(())
    })?;
    chunk.load(host)
}

/// Keeps the buffer of a string.
#[inline]
fn overwrite(target: &mut Value, value: ValueRef<'_>) {
    match (target, value) {
        (Value::Bytes(buffer), ValueRef::Bytes(bytes)) => bytes.clone_into(buffer),
        (target, _) => *target = value.to_value(),
    }
}

struct Chunk<'a> {
    table: &'a Table,
    index: &'a Index,
    /// Each entry's key, and then its value.
    bytes: Vec<u8>,
    slots: Vec<Slot>,
    is_first: bool,
}

/// An entry in a chunk. The start of its key is at hand, so few comparisons reach for the rest.
#[derive(Clone, Copy)]
struct Slot {
    head: [u64; 2],
    start: u32,
    key_len: u16,
    value_len: u16,
    /// 0 if other rows may have the same values.
    unique_len: u16,
}

impl Slot {
    fn key(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.start as usize..][..self.key_len.into()]
    }

    fn value(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.start as usize + usize::from(self.key_len)..][..self.value_len.into()]
    }
}

impl Chunk<'_> {
    #[inline]
    fn push(&mut self, IndexEntry { key, value, unique_len }: &IndexEntry) -> Result<()> {
        let too_large = |_| sql_error(rutile_kv::Error::KeyTooLarge { bytes: key.len() });
        let (mut head, head_len) = ([0; 16], key.len().min(16));
        head[..head_len].copy_from_slice(&key[..head_len]);
        let head = u128::from_be_bytes(head);
        self.slots.push(Slot {
            head: [(head >> 64) as u64, head as u64],
            start: self.bytes.len() as u32,
            key_len: key.len().try_into().map_err(too_large)?,
            value_len: value.len() as u16,
            unique_len: unique_len.unwrap_or(0) as u16,
        });
        self.bytes.extend_from_slice(key);
        self.bytes.extend_from_slice(value);
        Ok(())
    }

    /// Empties the chunk into the index, and gives the timestamp of the last commit.
    fn load(&mut self, host: &dyn Host) -> Result<u64> {
        let (bytes, space) = (self.bytes.as_slice(), SpaceId(self.index.space));
        self.slots.sort_unstable_by(|a, b| {
            a.head.cmp(&b.head).then_with(|| a.key(bytes).cmp(b.key(bytes)))
        });
        let (mut transaction, mut pending_bytes) = (host.begin(), 0);
        for (at, slot) in self.slots.iter().enumerate() {
            let key = slot.key(bytes);
            if slot.unique_len > 0 {
                let (values, primary_key) = key.split_at(slot.unique_len.into());
                if self.slots.get(at + 1).is_some_and(|next| next.key(bytes).starts_with(values))
                    || (!self.is_first && has_prefix(&mut transaction, space, values)?)
                {
                    let row = read_row(&mut transaction, self.table, primary_key, Read::Latest)?;
                    let row = row.ok_or_else(|| Error::internal("a locked table lost a row"))?;
                    return Err(duplicate_error(self.table, self.index, &row));
                }
            }
            transaction.load(space, key, slot.value(bytes)).map_err(sql_error)?;
            pending_bytes += key.len();
            if pending_bytes >= COMMIT_BYTES {
                commit(std::mem::replace(&mut transaction, host.begin()))?;
                host.session().context().check_interrupt()?;
                pending_bytes = 0;
            }
        }
        self.bytes.clear();
        self.slots.clear();
        self.is_first = false;
        commit(transaction)
    }
}

fn has_prefix(transaction: &mut Transaction, space: SpaceId, prefix: &[u8]) -> Result<bool> {
    let mut found = false;
    let visit = &mut |key: &[u8], _: &[u8]| {
        found = key.starts_with(prefix);
        ControlFlow::Break(())
    };
    transaction
        .scan(space, prefix, None, Direction::Forward, Read::Latest, visit)
        .map_err(sql_error)?;
    Ok(found)
}
