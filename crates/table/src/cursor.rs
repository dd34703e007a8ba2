//! Reads the rows in some ranges of an index, a batch at a time.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use rutile_catalog::Table;
use rutile_kv::{Direction, OnConflict, Read, SpaceId, Transaction};
use rutile_types::{BATCH_ROWS, Batch, Error, Result, Strings, Value, code};

use crate::error::damaged;
use crate::key::{primary_key_of, read_integer_part};
use crate::row::RowDecoder;
use crate::{IndexEntry, KeyRange, decode_row, sql_error, write_index_entry};

/// A batch ends early once it has read this much, so that large rows do not pile up.
const BATCH_BYTES: usize = 1 << 20;

pub struct Cursor<'a> {
    table: &'a Table,
    index: usize,
    columns: &'a [usize],
    decoder: RowDecoder<'a>,
    /// What is left to read.
    ranges: VecDeque<KeyRange>,
    read: Read,
    direction: Direction,
    index_only: bool,
}

impl<'a> Cursor<'a> {
    /// `ranges` are in order and do not overlap.
    pub fn new(
        table: &'a Table,
        index: usize,
        ranges: Vec<KeyRange>,
        columns: &'a [usize],
        read: Read,
    ) -> Self {
        Self {
            table,
            index,
            columns,
            decoder: RowDecoder::new(table, columns),
            ranges: ranges.into(),
            read,
            direction: Direction::Forward,
            index_only: false,
        }
    }

    pub fn backward(self, backward: bool) -> Self {
        Self { direction: if backward { Direction::Backward } else { Direction::Forward }, ..self }
    }

    /// Takes the columns from the entries of the secondary index, which must cover them.
    pub fn index_only(self, index_only: bool) -> Self {
        Self { index_only, ..self }
    }

    pub fn is_done(&self) -> bool {
        self.ranges.is_empty()
    }

    /// Reads, and locks, at most `limit` rows. The batch may be empty before the cursor is done.
    pub fn next_batch(&mut self, transaction: &mut Transaction, limit: usize) -> Result<Batch> {
        let table = self.table;
        if matches!(self.read, Read::Snapshot) {
            let complete_since = table.indexes[self.index].complete_since;
            if transaction.snapshot().map_err(sql_error)?.0 < complete_since {
                let message = "Table definition has changed, please retry transaction";
                return Err(Error::new(code::TABLE_DEF_CHANGED, message));
            }
        }
        let mut batch = Batch::new(self.columns.iter().map(|&at| table.columns[at].ty.repr()));
        let limit = limit.min(BATCH_ROWS);
        // Our own version of a row hides the snapshot's, but not that version's index entries.
        let may_be_stale = matches!(self.read, Read::Snapshot) && transaction.has_writes();
        let walk = Walk {
            space: SpaceId(table.indexes[self.index].space),
            direction: self.direction,
            read: self.read,
            limit,
        };
        if self.index == 0 {
            let decoder = &self.decoder;
            walk.run(&mut self.ranges, transaction, |_, row| decoder.push(row, &mut batch))?;
        } else if self.index_only && !may_be_stale {
            let (index, columns) = (&table.indexes[self.index], self.columns);
            walk.run(&mut self.ranges, transaction, |key, value| {
                for (vector, &column) in batch.columns.iter_mut().zip(columns) {
                    let found = read_integer_part(table, index, true, key, column).or_else(|| {
                        let primary_key = primary_key_of(key, value)?;
                        read_integer_part(table, table.primary(), false, primary_key, column)
                    });
                    vector.push(found.ok_or_else(|| damaged(table))?);
                }
                batch.rows += 1;
                Ok(())
            })?;
        } else {
            let mut entries = Strings::default();
            walk.run(&mut self.ranges, transaction, |key, value| {
                entries.push(key);
                entries.push(primary_key_of(key, value).ok_or_else(|| damaged(table))?);
                Ok(())
            })?;
            for at in (0..entries.len()).step_by(2) {
                let entry_to_check = may_be_stale.then(|| entries.get(at));
                self.look_up(transaction, entries.get(at + 1), entry_to_check, &mut batch)?;
            }
        }
        Ok(batch)
    }

    /// Adds the row that a secondary entry points at.
    fn look_up(
        &self,
        transaction: &mut Transaction,
        primary_key: &[u8],
        entry_to_check: Option<&[u8]>,
        batch: &mut Batch,
    ) -> Result<()> {
        let table = self.table;
        let found = with_row(transaction, table, primary_key, self.read, |stored| {
            if let Some(entry_key) = entry_to_check {
                let (row, mut entry) = (decode_row(table, stored)?, IndexEntry::default());
                write_index_entry(table, &table.indexes[self.index], &row, primary_key, &mut entry);
                if entry.key != entry_key {
                    return Ok(());
                }
            }
            self.decoder.push(stored, batch)
        })?;
        let may_be_missing = entry_to_check.is_some()
            || matches!(
                self.read,
                Read::Latest | Read::Locking { on_conflict: OnConflict::Skip, .. }
            );
        if found.is_none() && !may_be_missing { Err(damaged(table)) } else { Ok(()) }
    }
}

/// One batch's worth of a walk over ranges of keys.
struct Walk {
    space: SpaceId,
    direction: Direction,
    read: Read,
    limit: usize,
}

impl Walk {
    /// Visits entries up to the limit, and leaves in `ranges` what it did not reach.
    fn run(
        &self,
        ranges: &mut VecDeque<KeyRange>,
        transaction: &mut Transaction,
        mut visit: impl FnMut(&[u8], &[u8]) -> Result<()>,
    ) -> Result<()> {
        let forward = self.direction == Direction::Forward;
        let (mut rows, mut bytes, mut outcome) = (0, 0, Ok(()));
        let mut visit_has_room = |key: &[u8], value: &[u8]| {
            if let Err(error) = visit(key, value) {
                outcome = Err(error);
                return false;
            }
            rows += 1;
            bytes += value.len();
            rows < self.limit && bytes < BATCH_BYTES
        };
        let mut has_room = true;
        while has_room {
            let Some(range) = (if forward { ranges.front_mut() } else { ranges.back_mut() }) else {
                break;
            };
            match range {
                KeyRange::Row(key) => {
                    let visit = &mut |value: &[u8]| has_room = visit_has_room(key, value);
                    // The lock on a key that turns out to be absent is a lock on a gap.
                    let locks_before = matches!(self.read, Read::Locking { gaps: false, .. })
                        .then(|| transaction.key_lock_count());
                    let found =
                        transaction.get(self.space, key, self.read, visit).map_err(sql_error)?;
                    if !found && let Some(count) = locks_before {
                        transaction.release_key_locks(count..usize::MAX);
                    }
                }
                KeyRange::Span { start, end } => {
                    let mut stopped_at = None;
                    let visit = &mut |key: &[u8], value: &[u8]| {
                        if visit_has_room(key, value) {
                            return ControlFlow::Continue(());
                        }
                        stopped_at = Some(key.to_vec());
                        ControlFlow::Break(())
                    };
                    transaction
                        .scan(self.space, start, end.as_deref(), self.direction, self.read, visit)
                        .map_err(sql_error)?;
                    if let Some(mut key) = stopped_at {
                        if forward {
                            key.push(0);
                            *start = key;
                        } else {
                            *end = Some(key);
                        }
                        if end.as_ref().is_none_or(|end| *start < *end) {
                            break;
                        }
                        has_room = false;
                    }
                }
            }
            drop(if forward { ranges.pop_front() } else { ranges.pop_back() });
        }
        outcome
    }
}

/// The whole row with this primary key.
pub fn read_row(
    transaction: &mut Transaction,
    table: &Table,
    primary_key: &[u8],
    read: Read,
) -> Result<Option<Vec<Value>>> {
    with_row(transaction, table, primary_key, read, |stored| decode_row(table, stored))
}

fn with_row<T>(
    transaction: &mut Transaction,
    table: &Table,
    primary_key: &[u8],
    read: Read,
    mut visit: impl FnMut(&[u8]) -> Result<T>,
) -> Result<Option<T>> {
    let (space, mut result) = (SpaceId(table.primary().space), None);
    transaction
        .get(space, primary_key, read, &mut |stored| result = Some(visit(stored)))
        .map_err(sql_error)?;
    result.transpose()
}
