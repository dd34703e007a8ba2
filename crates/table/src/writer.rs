//! Changes one row and its index entries. Constraints other than uniqueness are the caller's.

use std::ops::ControlFlow;

use rutile_catalog::{Index, SchemaState, Table};
use rutile_kv::{Direction, LockMode, OnConflict, Read, SpaceId, Transaction};
use rutile_types::{Result, Value};

use crate::error::damaged;
use crate::key::primary_key_of;
use crate::range::past_prefix;
use crate::{IndexEntry, encode_row, read_row, sql_error, write_index_entry, write_primary_key};

const LOCK_KEY: Read =
    Read::Locking { mode: LockMode::Exclusive, gaps: false, on_conflict: OnConflict::Wait };

/// Holds only buffers, so one writer serves any number of rows and tables.
#[derive(Debug, Default)]
pub struct Writer {
    key: Vec<u8>,
    old_key: Vec<u8>,
    stored: Vec<u8>,
    entry: IndexEntry,
    old_entry: IndexEntry,
}

/// A row that already has the values of a unique index.
#[derive(Debug)]
pub struct Duplicate {
    pub index: usize,
    pub primary_key: Vec<u8>,
}

impl Writer {
    /// Locks the unique values of `row`, and finds the first that another row has. `replacing` is
    /// the row that it is to take the place of.
    pub fn find_duplicate(
        &mut self,
        transaction: &mut Transaction,
        table: &Table,
        row: &[Value],
        replacing: Option<&[Value]>,
    ) -> Result<Option<Duplicate>> {
        let is_new = |index: &Index| replacing.is_none_or(|old| differs_in(index, old, row));
        if !table.indexes.iter().any(|index| index.unique && is_new(index)) {
            return Ok(None);
        }
        write_primary_key(table, row, &mut self.key);
        self.old_key.clear();
        if let Some(old) = replacing {
            write_primary_key(table, old, &mut self.old_key);
        }
        if self.key != self.old_key && table.row_id_column().is_none() {
            let space = SpaceId(table.primary().space);
            if transaction.get(space, &self.key, LOCK_KEY, &mut |_| ()).map_err(sql_error)? {
                return Ok(Some(Duplicate { index: 0, primary_key: self.key.clone() }));
            }
        }
        for (at, index) in table.indexes.iter().enumerate().skip(1) {
            if index.unique && takes_entries(index) && is_new(index) {
                write_index_entry(table, index, row, &self.key, &mut self.entry);
                if let Some(primary_key) = self.other_holder(transaction, table, index)? {
                    return Ok(Some(Duplicate { index: at, primary_key }));
                }
            }
        }
        Ok(None)
    }

    /// The primary key of a row, other than the old one, that has the unique values of `entry`.
    fn other_holder(
        &self,
        transaction: &mut Transaction,
        table: &Table,
        index: &Index,
    ) -> Result<Option<Vec<u8>>> {
        let Some(unique_len) = self.entry.unique_len else { return Ok(None) };
        let (space, values) = (SpaceId(index.space), &self.entry.key[..unique_len]);
        // Rival entries differ in their primary keys, so they meet on a lock of the values alone.
        transaction
            .lock(space, values, LockMode::Exclusive, OnConflict::Wait)
            .map_err(sql_error)?;
        let (end, mut holder) = (past_prefix(values.to_vec()), Ok(None));
        let visit = &mut |key: &[u8], value: &[u8]| {
            holder = match primary_key_of(key, value) {
                Some(primary_key) if primary_key == self.old_key => {
                    return ControlFlow::Continue(());
                }
                Some(primary_key) => Ok(Some(primary_key.to_vec())),
                None => Err(damaged(table)),
            };
            ControlFlow::Break(())
        };
        transaction
            .scan(space, values, end.as_deref(), Direction::Forward, LOCK_KEY, visit)
            .map_err(sql_error)?;
        holder
    }

    /// Adds a row that has no duplicate.
    pub fn insert(
        &mut self,
        transaction: &mut Transaction,
        table: &Table,
        row: &[Value],
    ) -> Result<()> {
        self.encode(table, row);
        let space = SpaceId(table.primary().space);
        transaction.insert(space, &self.key, &self.stored).map_err(sql_error)?;
        for index in table.indexes[1..].iter().filter(|index| takes_entries(index)) {
            write_index_entry(table, index, row, &self.key, &mut self.entry);
            let IndexEntry { key, value, .. } = &self.entry;
            transaction.insert(SpaceId(index.space), key, value).map_err(sql_error)?;
        }
        Ok(())
    }

    /// Removes a row, which must be the locked, newest version.
    pub fn delete(
        &mut self,
        transaction: &mut Transaction,
        table: &Table,
        row: &[Value],
    ) -> Result<()> {
        write_primary_key(table, row, &mut self.key);
        transaction.delete(SpaceId(table.primary().space), &self.key).map_err(sql_error)?;
        for index in &table.indexes[1..] {
            write_index_entry(table, index, row, &self.key, &mut self.entry);
            transaction.delete(SpaceId(index.space), &self.entry.key).map_err(sql_error)?;
        }
        Ok(())
    }

    /// Replaces `old`, the locked, newest version of a row, with one that has no duplicate.
    pub fn update(
        &mut self,
        transaction: &mut Transaction,
        table: &Table,
        old: &[Value],
        new: &[Value],
    ) -> Result<()> {
        self.encode(table, new);
        if differs_in(table.primary(), old, new) {
            write_primary_key(table, old, &mut self.old_key);
            if self.key != self.old_key {
                self.delete(transaction, table, old)?;
                return self.insert(transaction, table, new);
            }
        }
        let secondary = &table.indexes[1..];
        // From now on our snapshot reads show this version, so they need its entries too, and
        // those that another transaction wrote after the snapshot must become our own writes.
        let snapshot_is_behind = !secondary.is_empty()
            && transaction.snapshot_taken().is_some()
            && read_row(transaction, table, &self.key, Read::Snapshot)?.as_deref() != Some(old);
        let space = SpaceId(table.primary().space);
        transaction.put(space, &self.key, &self.stored).map_err(sql_error)?;
        for index in secondary {
            if !snapshot_is_behind && !differs_in(index, old, new) {
                continue;
            }
            write_index_entry(table, index, old, &self.key, &mut self.old_entry);
            write_index_entry(table, index, new, &self.key, &mut self.entry);
            let (space, IndexEntry { key, value, .. }) = (SpaceId(index.space), &self.entry);
            if !takes_entries(index) {
                transaction.delete(space, &self.old_entry.key).map_err(sql_error)?;
            } else if *key == self.old_entry.key {
                transaction.put(space, key, value).map_err(sql_error)?;
            } else {
                transaction.delete(space, &self.old_entry.key).map_err(sql_error)?;
                transaction.insert(space, key, value).map_err(sql_error)?;
            }
        }
        Ok(())
    }

    fn encode(&mut self, table: &Table, row: &[Value]) {
        write_primary_key(table, row, &mut self.key);
        self.stored.clear();
        encode_row(table, row, &mut self.stored);
    }
}

fn takes_entries(index: &Index) -> bool {
    index.state != SchemaState::DeleteOnly
}

fn differs_in(index: &Index, old: &[Value], new: &[Value]) -> bool {
    index.parts.iter().any(|part| old[part.column] != new[part.column])
}
