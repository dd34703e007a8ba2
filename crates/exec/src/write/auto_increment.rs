//! `AUTO_INCREMENT`. Like InnoDB, a statement reserves ids in blocks: one for all the rows of its
//! `VALUES`, so that they are consecutive, or else blocks that double.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use rutile_catalog::Table;
use rutile_kv::Transaction;
use rutile_table::{CounterKind, record_counter};
use rutile_types::{DataType, Error, Kind, Result, Value, code};

use crate::Settings;

const MAX_BLOCK_IDS: u64 = 65_535;

/// The blocks that a statement has taken. If it has to run again, it uses the same ones.
#[derive(Debug, Default)]
pub struct ReservedIds(Vec<Range<u128>>);

pub(super) struct Ids<'s> {
    reserved: &'s mut ReservedIds,
    blocks_used: usize,
    /// What is left of the current block.
    pub unused: Range<u128>,
    known_rows: Option<usize>,
    step: u128,
    offset: u128,
}

impl<'s> Ids<'s> {
    pub fn new(
        reserved: &'s mut ReservedIds,
        known_rows: Option<usize>,
        settings: &Settings,
    ) -> Self {
        let step = settings.auto_increment_step.into();
        // MySQL ignores an offset that is greater than the step.
        let offset =
            Some(settings.auto_increment_offset.into()).filter(|&o| o <= step).unwrap_or(1);
        Self { reserved, blocks_used: 0, unused: 0..0, known_rows, step, offset }
    }

    /// Past the type's range this gives its greatest value again, which is then a duplicate.
    pub fn generate(&mut self, table: &Table, ty: &DataType) -> Result<Value> {
        if self.unused.is_empty() {
            if self.blocks_used == self.reserved.0.len() {
                let block = self.reserve(table, greatest(ty));
                self.reserved.0.push(block);
            }
            self.unused = self.reserved.0[self.blocks_used].clone();
            self.blocks_used += 1;
        }
        let id = self.unused.start;
        self.unused.start += self.step;
        if id >= u64::MAX.into() {
            let message = "Failed to read auto-increment value from storage engine";
            return Err(Error::new(code::AUTOINC_READ_FAILED, message));
        }
        Ok(Value::Int(greatest(ty).min(id as u64) as i64))
    }

    /// A row brought its own id, so the following rows get greater ones.
    pub fn skip_past(&mut self, id: u64) {
        self.unused.start = self.unused.start.max(self.first_after(id));
    }

    fn reserve(&self, table: &Table, greatest: u64) -> Range<u128> {
        let count = match self.known_rows {
            Some(rows) if self.blocks_used == 0 => rows as u64,
            _ => (1 << self.blocks_used.min(16)).min(MAX_BLOCK_IDS),
        };
        let mut block = 0..0;
        table.auto_increment.0.update(Relaxed, Relaxed, |highest| {
            let first = self.first_after(highest);
            block = first..first + u128::from(count - 1) * self.step + 1;
            highest.max((block.end - 1).min(greatest.into()) as u64)
        });
        block
    }

    fn first_after(&self, id: u64) -> u128 {
        (u128::from(id) + self.step - self.offset) / self.step * self.step + self.offset
    }
}

fn greatest(ty: &DataType) -> u64 {
    let bits = match ty.kind {
        Kind::TinyInt => 8,
        Kind::SmallInt => 16,
        Kind::MediumInt => 24,
        Kind::Int => 32,
        _ => 64,
    };
    u64::MAX >> (64 - bits + u32::from(!ty.unsigned))
}

/// The row's `AUTO_INCREMENT` value, if it has one above 0.
pub(super) fn id_of(table: &Table, row: &[Value]) -> Option<u64> {
    let column = table.auto_increment_column()?;
    match row[column] {
        Value::Int(id) if id > 0 || (id < 0 && table.columns[column].ty.unsigned) => {
            Some(id as u64)
        }
        _ => None,
    }
}

/// The same as the protocol carries it, where a negative one wraps around.
pub(super) fn reported_id(table: &Table, row: &[Value]) -> Option<u64> {
    match row[table.auto_increment_column()?] {
        Value::Int(id) => Some(id as u64),
        _ => None,
    }
}

/// Raises the table's counter to a stored row's id, and has the commit keep it.
pub(super) fn observe(table: &Table, row: &[Value], transaction: &mut Transaction) {
    if let Some(id) = id_of(table, row) {
        table.auto_increment.0.fetch_max(id, Relaxed);
        record_counter(transaction, table, CounterKind::AutoIncrement);
    }
}

/// The hidden key of a new row in a table that declares no primary key.
pub(super) fn next_row_id(table: &Table, transaction: &mut Transaction) -> Value {
    record_counter(transaction, table, CounterKind::RowId);
    Value::Int(table.row_ids.0.fetch_add(1, Relaxed) as i64 + 1)
}
