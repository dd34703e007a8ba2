//! The work on rows that a change needs. It runs under the change's locks, so rows stand still.

pub mod build_index;
mod fill;
mod verify;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rutile_catalog::{Counter, Table, TableName};
use rutile_kv::Read;
use rutile_table::{Cursor, KeyPrefix};
use rutile_types::{BATCH_ROWS, Batch, Error, Result, ValueRef};

use crate::Host;
use crate::change::Change;
use crate::records::commit;
pub use fill::{Fill, auto_column_id};

/// A table is named as it will be called, and an index by its position in that table.
pub enum Step {
    /// Fails with this error if the table, as it was, has a row.
    RequireEmpty(Arc<Table>, Error),
    /// Keeps older snapshots from taking the table's new, empty spaces for its past.
    StartEmpty(TableName),
    Fill(Box<Fill>),
    BuildIndex(TableName, usize),
    VerifyForeignKey(TableName, String),
    /// To this value, or else to the one after the highest in the table.
    SetAutoIncrement(TableName, u64),
}

pub fn run_steps(change: &mut Change, host: &mut dyn Host) -> Result<()> {
    for step in std::mem::take(&mut change.steps) {
        match step {
            Step::RequireEmpty(table, error) => {
                for_each_batch(&table, &[], host, |_, _| Err(error.clone()))?;
            }
            Step::StartEmpty(name) => {
                // The commit of the definitions comes after the newest one.
                let since = commit(host.begin())? + 1;
                change.amend(&name, |table| set_complete(table, since))?;
            }
            Step::Fill(fill) => {
                let (name, counts_rows) = (fill.table.clone(), fill.counts_rows);
                let (rows, since) = fill.run(change.after(), host)?;
                change.amend(&name, |table| set_complete(table, since))?;
                change.affected_rows = if counts_rows { rows } else { 0 };
            }
            Step::BuildIndex(name, at) => {
                let since = build_index::build(&*change.table(&name)?, at, host)?;
                change.amend(&name, |table| table.indexes[at].complete_since = since)?;
            }
            Step::VerifyForeignKey(name, key_name) => {
                let child = change.table(&name)?;
                let key = child.foreign_keys.iter().find(|key| key.name == key_name);
                let key = key.ok_or_else(|| Error::internal("a new foreign key is missing"))?;
                let parent = change.table(&key.parent)?;
                change.affected_rows = verify::foreign_key(&child, key, &parent, host)?;
            }
            Step::SetAutoIncrement(name, next) => {
                let (table, mut last) = (change.table(&name)?, next.saturating_sub(1));
                if last < table.auto_increment.0.load(Ordering::Relaxed) {
                    last = last.max(highest_id(&table, host)?);
                }
                let counter = Counter(Arc::new(AtomicU64::new(last)));
                change.amend(&name, |table| table.auto_increment = counter)?;
            }
        }
    }
    Ok(())
}

fn set_complete(table: &mut Table, since: u64) {
    table.indexes.iter_mut().for_each(|index| index.complete_since = since);
}

fn highest_id(table: &Table, host: &mut dyn Host) -> Result<u64> {
    let Some(column) = table.auto_increment_column() else { return Ok(0) };
    let (unsigned, mut highest) = (table.columns[column].ty.unsigned, 0);
    for_each_batch(table, &[column], host, |batch, _| {
        for row in 0..batch.rows {
            match batch.columns[0].get(row) {
                ValueRef::Int(id) if unsigned || id > 0 => highest = highest.max(id as u64),
                _ => {}
            }
        }
        Ok(())
    })?;
    Ok(highest)
}

/// Visits `columns` of all the table's newest rows. No batch is empty.
fn for_each_batch(
    table: &Table,
    columns: &[usize],
    host: &mut dyn Host,
    mut visit: impl FnMut(&Batch, &dyn Host) -> Result<()>,
) -> Result<()> {
    let mut transaction = host.begin();
    let everything = vec![KeyPrefix::new(table, 0).all()];
    let mut cursor = Cursor::new(table, 0, everything, columns, Read::Latest);
    while !cursor.is_done() {
        host.context().check_interrupt()?;
        let batch = cursor.next_batch(&mut transaction, BATCH_ROWS)?;
        if batch.rows > 0 {
            visit(&batch, host)?;
        }
    }
    Ok(())
}
