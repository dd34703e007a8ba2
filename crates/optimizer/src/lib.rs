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
    let conflicting = conflicting_rows(&action);
    lowerer.expressions(action.expressions_mut(), conflicting.as_ref().unwrap_or(&outputs))?;
    Ok(Statement { input, outputs, action })
}

/// What `ON DUPLICATE KEY UPDATE` reads in place of the statement's outputs.
fn conflicting_rows(action: &Action) -> Option<Vec<(ColumnId, DataType)>> {
    let Action::Insert(Insert { target, on_duplicate: OnDuplicate::Update { row, .. }, .. }) =
        action
    else {
        return None;
    };
    let types = target.table.columns.iter().map(|column| column.ty.clone()).cycle();
    Some(row.iter().copied().zip(types).collect())
}
