//! Chooses how a statement runs: rewrites, join order and access paths. It knows nothing of syntax,
//! of the bodies of functions, or of I/O.
//!
//! ```text
//! Logical --rewrite--> Logical --lower--> Physical
//!                                  |-- join:   the order and method of joins
//!                                  '-- access: the index and ranges of each table
//! ```
//!
//! Sessions share plans, so a plan is right for every value of its parameters, and no choice
//! depends on one.

mod access;
mod columns;
mod conditions;
mod estimate;
mod explain;
mod join;
mod lower;
mod rewrite;
#[cfg(test)]
mod tests;

use rutile_catalog::Table;
use rutile_plan::{Action, ColumnId, Insert, Logical, OnDuplicate, Physical, Statement};
use rutile_types::{DataType, Result};

use crate::access::Goal;
pub use crate::explain::explain;
use crate::lower::Lowerer;

pub trait Statistics {
    /// Approximate. Whoever keeps a plan makes it again once this has changed a lot.
    fn row_count(&self, table: &Table) -> u64;

    /// How many rows share a value of the index's first `parts`, on average. Finding out may be
    /// work, so a plan that reads by a unique key does not ask.
    fn rows_per_value(&self, table: &Table, index: usize, parts: usize) -> Option<f64>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// `false` gives the plainest correct plan, to compare others with: every table is read whole,
    /// and conditions and joins stay where they were written.
    pub rewrite: bool,
}

/// In the result every column is a position, every subquery a subplan, and every reference to an
/// enclosing row a slot. Subplans and slots are each numbered from 0.
pub fn optimize(
    statement: Statement<Logical>,
    statistics: &dyn Statistics,
    options: Options,
) -> Result<Statement<Physical>> {
    let Statement { input, outputs, mut action } = statement;
    let mut lowerer = Lowerer::new(statistics, options);
    let mut ids: Vec<_> = outputs.iter().map(|(id, _)| *id).collect();
    let input = lowerer.query(input, &mut ids, Goal::default())?.plan;
    let inserted = insert_input(&action, &outputs);
    lowerer.expressions(action.expressions_mut(), inserted.as_ref().unwrap_or(&outputs))?;
    Ok(Statement { input, outputs, action })
}

/// What the expressions of an insert read in place of the statement's outputs.
fn insert_input(
    action: &Action,
    outputs: &[(ColumnId, DataType)],
) -> Option<Vec<(ColumnId, DataType)>> {
    let Action::Insert(Insert { target, columns, read_row, on_duplicate, .. }) = action else {
        return None;
    };
    let ids = match on_duplicate {
        OnDuplicate::Update { row, .. } => row,
        _ => read_row.as_ref()?,
    };
    let row = target.table.columns.iter().map(|column| &column.ty);
    let types = row.clone().chain(row).chain(outputs.iter().skip(columns.len()).map(|(_, ty)| ty));
    Some(ids.iter().copied().zip(types.cloned()).collect())
}
