//! Changes single rows under their table's unique and foreign keys.

use rutile_catalog::Table;
use rutile_kv::{LockMode, OnConflict, Read};
use rutile_table::{Duplicate, Writer, duplicate_error, read_row, write_primary_key};
use rutile_types::{Code, Level, Result, Value, code};

use super::auto_increment;
use crate::Execution;

/// A written row costs about as much as this many rows read.
pub(super) const WORK_PER_ROW: usize = 16;

/// The errors for which `IGNORE` skips a row.
const IGNORABLE: [Code; 4] = [
    code::DUP_ENTRY,
    code::NO_REFERENCED_ROW,
    code::ROW_IS_REFERENCED,
    code::CHECK_CONSTRAINT_VIOLATED,
];

pub(super) struct Mutation<'e, 'a> {
    pub execution: &'e mut Execution<'a>,
    writer: Writer,
    /// For each level of the running cascade, the id of its table if it updates that table.
    pub cascade: Vec<Option<u64>>,
    /// Whether rows of the statement's input may have changed since it was read.
    pub input_may_be_stale: bool,
}

impl<'e, 'a> Mutation<'e, 'a> {
    pub fn new(execution: &'e mut Execution<'a>) -> Self {
        Self {
            execution,
            writer: Writer::default(),
            cascade: Vec::new(),
            input_may_be_stale: false,
        }
    }

    pub fn find_duplicate(&mut self, table: &Table, row: &[Value]) -> Result<Option<Duplicate>> {
        self.writer.find_duplicate(self.execution.transaction, table, row, None)
    }

    /// Adds a row that has no duplicate.
    pub fn insert(&mut self, table: &Table, row: &[Value]) -> Result<()> {
        self.writer.insert(self.execution.transaction, table, row)?;
        auto_increment::observe(table, row, self.execution.transaction);
        // Only now, as a row may be its own parent.
        self.require_parents(table, row, None)
    }

    pub fn update(&mut self, table: &Table, old: &[Value], new: &[Value]) -> Result<()> {
        let orphans = self.find_orphans(table, old, Some(new))?;
        let transaction = &mut *self.execution.transaction;
        if let Some(duplicate) = self.writer.find_duplicate(transaction, table, new, Some(old))? {
            return Err(duplicate_error(table, &table.indexes[duplicate.index], new));
        }
        self.writer.update(transaction, table, old, new)?;
        if table.auto_increment_column().is_some_and(|column| old[column] != new[column]) {
            auto_increment::observe(table, new, transaction);
        }
        self.require_parents(table, new, Some(old))?;
        self.cascade_to(orphans, table, Some(new))
    }

    pub fn delete(&mut self, table: &Table, row: &[Value]) -> Result<()> {
        let orphans = self.find_orphans(table, row, None)?;
        self.writer.delete(self.execution.transaction, table, row)?;
        self.cascade_to(orphans, table, None)
    }

    pub fn locked_row(&mut self, table: &Table, primary_key: &[u8]) -> Result<Option<Vec<Value>>> {
        let (mode, on_conflict) = (LockMode::Exclusive, OnConflict::Wait);
        let read = Read::Locking { mode, gaps: false, on_conflict };
        read_row(self.execution.transaction, table, primary_key, read)
    }

    /// A row that was read earlier in the statement, as it is now.
    pub fn current(&mut self, table: &Table, row: Vec<Value>) -> Result<Option<Vec<Value>>> {
        if !self.input_may_be_stale {
            return Ok(Some(row));
        }
        let mut key = Vec::new();
        write_primary_key(table, &row, &mut key);
        self.locked_row(table, &key)
    }

    /// Makes one row's `change`. Under `IGNORE`, a broken constraint undoes it and gives `None`.
    pub fn attempt<T>(
        &mut self,
        ignore: bool,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.execution.context.check_interrupt()?;
        let savepoint = self.execution.transaction.savepoint();
        match change(self) {
            Err(error) if ignore && IGNORABLE.iter().any(|&code| error.is(code)) => {
                self.execution.transaction.rollback_to(savepoint);
                self.execution.context.report(Level::Warning, error);
                self.cascade.clear();
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}
