//! A whole statement that reads or writes rows, over a logical or a physical plan.

use std::sync::Arc;

use rutile_catalog::Table;
use rutile_types::DataType;

use crate::{ColumnId, Expr};

#[derive(Clone, Debug)]
pub struct Statement<Plan> {
    /// The rows to send, insert, update or delete. One empty row for `INSERT ... VALUES`.
    pub input: Plan,
    /// The columns taken from `input`, in order. A physical plan gives exactly these.
    pub outputs: Vec<(ColumnId, DataType)>,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Action {
    Select,
    Insert(Insert),
    Update(Update),
    Delete(Delete),
}

/// A table with the expressions of its definition. In these, a column is a position in the table's
/// row, also in a logical statement. Their results are not yet converted to the column's type.
#[derive(Clone, Debug)]
pub struct WriteTable {
    pub table: Arc<Table>,
    /// The columns whose default is an expression.
    pub defaults: Vec<(usize, Expr)>,
    /// In the order of the columns.
    pub generated: Vec<(usize, Expr)>,
    /// The enforced checks: name and condition.
    pub checks: Vec<(String, Expr)>,
}

#[derive(Clone, Debug)]
pub struct Insert {
    pub target: WriteTable,
    /// The table's columns that the values, or else the statement's outputs, go into.
    pub columns: Vec<usize>,
    /// The rows of `VALUES`. `None` in a row is `DEFAULT`.
    pub values: Option<Vec<Vec<Option<Expr>>>>,
    /// If the values read the row that they are building, its columns. One that has no value yet
    /// has its default.
    pub read_row: Option<Vec<ColumnId>>,
    pub on_duplicate: OnDuplicate,
    pub ignore: bool,
}

#[derive(Clone, Debug)]
pub enum OnDuplicate {
    Fail,
    Replace,
    Update {
        /// What the assignments read: every column of the existing row, then of the new one, and
        /// then the statement's outputs beyond those that are inserted.
        row: Vec<ColumnId>,
        assignments: Vec<Assignment>,
    },
}

#[derive(Clone, Debug)]
pub struct Update {
    pub targets: Vec<UpdateTarget>,
    /// The input is a join, which may give a row several times.
    pub joins: bool,
    pub ignore: bool,
}

#[derive(Clone, Debug)]
pub struct UpdateTarget {
    pub target: WriteTable,
    /// Where in the outputs the table's whole row begins. An outer join may make it all NULL.
    pub offset: usize,
    /// They read the outputs, and each sees what the earlier ones of this target assigned.
    pub assignments: Vec<Assignment>,
}

#[derive(Clone, Debug)]
pub struct Assignment {
    pub column: usize,
    /// Of its own type, not the column's. `None` is `DEFAULT`.
    pub value: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Delete {
    /// Each table, and where in the outputs its whole row begins.
    pub targets: Vec<(Arc<Table>, usize)>,
    /// The input is a join, which may give a row several times.
    pub joins: bool,
    pub ignore: bool,
}

impl Action {
    /// `IGNORE`.
    pub fn ignores_errors(&self) -> bool {
        match self {
            Self::Select => false,
            Self::Insert(insert) => insert.ignore,
            Self::Update(update) => update.ignore,
            Self::Delete(delete) => delete.ignore,
        }
    }

    /// The expressions that may read the statement's columns or hold subqueries.
    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        fn assigned(assignments: &mut [Assignment]) -> impl Iterator<Item = &mut Expr> {
            assignments.iter_mut().filter_map(|assignment| assignment.value.as_mut())
        }
        match self {
            Self::Select | Self::Delete(_) => Vec::new(),
            Self::Insert(insert) => {
                let mut all: Vec<_> =
                    insert.values.iter_mut().flatten().flatten().flatten().collect();
                if let OnDuplicate::Update { assignments, .. } = &mut insert.on_duplicate {
                    all.extend(assigned(assignments));
                }
                all
            }
            Self::Update(update) => {
                update.targets.iter_mut().flat_map(|t| assigned(&mut t.assignments)).collect()
            }
        }
    }
}
