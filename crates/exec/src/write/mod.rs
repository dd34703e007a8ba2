//! `INSERT`, `UPDATE` and `DELETE`.
//!
//! A statement reads and locks all of its input before it writes, so it never meets its own
//! writes. It then goes row by row, as the order decides ids, duplicates and cascades.

mod auto_increment;
mod delete;
mod foreign_key;
mod insert;
mod mutation;
mod row;
mod update;

use rutile_catalog::Table;
use rutile_plan::{Action, Physical, Statement};
use rutile_types::{Batch, Error, Result, Value};

pub use auto_increment::ReservedIds;
pub use foreign_key::related_tables;

use crate::Execution;
use crate::pipeline::{collect_into, empty_batch};
use mutation::Mutation;

/// What a statement did, in the terms in which MySQL counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Rows offered to an insert, or matched by an update or a delete.
    pub records: u64,
    pub affected: u64,
    /// Rows that an update, also one on a duplicate key, set to the values that they had.
    pub unchanged: u64,
    pub duplicates: u64,
    /// The first `AUTO_INCREMENT` value that was generated for a row and stored.
    pub generated_id: Option<u64>,
    /// The `AUTO_INCREMENT` value of the last row offered or updated, if any row was written.
    pub last_id: Option<u64>,
}

impl Execution<'_> {
    /// On an error the caller must roll the statement back.
    pub fn write(
        &mut self,
        statement: &Statement<Physical>,
        ids: &mut ReservedIds,
    ) -> Result<Changes> {
        self.ignores_errors = statement.action.ignores_errors();
        let mut reservation = self.memory.reserve();
        let mut input = empty_batch(&statement.input);
        if !matches!(&statement.action, Action::Insert(insert) if insert.values.is_some()) {
            collect_into(&statement.input, self, &mut input, &mut reservation)?;
        }
        self.spend(input.rows * mutation::WORK_PER_ROW, 0)?;
        let mutation = &mut Mutation::new(self);
        match &statement.action {
            Action::Insert(insert) => {
                insert::run(insert, &input, &statement.outputs, ids, mutation)
            }
            Action::Update(update) => update::run(update, input, mutation),
            Action::Delete(delete) => delete::run(delete, &input, mutation),
            Action::Select => Err(Error::internal("a query was run as a write")),
        }
    }
}

/// The row of `table` that begins at `offset` in the input, unless an outer join found none.
fn target_row(input: &Batch, row: usize, table: &Table, offset: usize) -> Option<Vec<Value>> {
    let columns = &input.columns[offset..offset + table.columns.len()];
    let found = !columns[table.primary().parts[0].column].is_null(row);
    found.then(|| columns.iter().map(|column| column.get(row).to_value()).collect())
}
