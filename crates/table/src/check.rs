//! Compares a table's secondary indexes with its rows.
//!
//! Each row's entry is looked up. No two rows have the same entry, so an index that holds all of
//! those, and no more entries than there are rows, holds nothing else.

use std::ops::ControlFlow;

use rutile_catalog::Table;
use rutile_kv::{Direction, Read, SpaceId, Transaction};
use rutile_types::{BATCH_ROWS, Context, Result, Value};

use crate::{Cursor, IndexEntry, KeyRange, sql_error, write_index_entry, write_primary_key};

/// An index that does not match the rows.
#[derive(Debug, PartialEq, Eq)]
pub struct IndexFault {
    pub index: usize,
    /// Rows without their entry.
    pub missing: u64,
    /// Entries that belong to no row.
    pub stray: u64,
}

/// Reads at the snapshot of `transaction`, which must be able to block.
pub fn check_indexes(
    transaction: &mut Transaction,
    table: &Table,
    context: &Context,
) -> Result<Vec<IndexFault>> {
    let columns: Vec<_> = (0..table.columns.len()).collect();
    let everything = KeyRange::Span { start: Vec::new(), end: None };
    let mut cursor = Cursor::new(table, 0, vec![everything], &columns, Read::Snapshot);
    let (mut rows, mut found) = (0, vec![0; table.indexes.len()]);
    let (mut primary_key, mut entry) = (Vec::new(), IndexEntry::default());
    while !cursor.is_done() {
        context.check_interrupt()?;
        let batch = cursor.next_batch(transaction, BATCH_ROWS)?;
        rows += batch.rows as u64;
        for at in 0..batch.rows {
            let row: Vec<Value> = batch.columns.iter().map(|it| it.get(at).to_value()).collect();
            write_primary_key(table, &row, &mut primary_key);
            for (index, found) in table.indexes.iter().zip(&mut found).skip(1) {
                write_index_entry(table, index, &row, &primary_key, &mut entry);
                let count = &mut |value: &[u8]| *found += u64::from(value == entry.value);
                transaction
                    .get(SpaceId(index.space), &entry.key, Read::Snapshot, count)
                    .map_err(sql_error)?;
            }
        }
    }
    let mut faults = Vec::new();
    for (index, found) in found.into_iter().enumerate().skip(1) {
        let entries = count_entries(transaction, SpaceId(table.indexes[index].space), context)?;
        if found != rows || found != entries {
            faults.push(IndexFault {
                index,
                missing: rows - found,
                stray: entries.saturating_sub(found),
            });
        }
    }
    Ok(faults)
}

fn count_entries(transaction: &mut Transaction, space: SpaceId, context: &Context) -> Result<u64> {
    let (mut entries, mut outcome) = (0, Ok(()));
    let visit = &mut |_: &[u8], _: &[u8]| {
        entries += 1;
        outcome = context.check_interrupt();
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    transaction
        .scan(space, &[], None, Direction::Forward, Read::Snapshot, visit)
        .map_err(sql_error)?;
    outcome.map(|()| entries)
}
