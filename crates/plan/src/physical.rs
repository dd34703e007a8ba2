//! How a query runs. An expression's columns are positions in its operator's input.

use std::sync::Arc;

use rutile_catalog::Table;
use rutile_types::Repr;

use crate::logical::{JoinKind, Limit, Locking, SetOperator};
use crate::window::WindowCall;
use crate::{AggregateCall, Binding, Expr, SortKey, TableCall};

#[derive(Clone, Debug, PartialEq)]
pub struct Physical {
    pub operator: Box<Operator>,
    /// The columns that it gives.
    pub reprs: Vec<Repr>,
    pub estimated_rows: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operator {
    Scan(Scan),
    Values {
        rows: Vec<Vec<Expr>>,
    },
    /// The rows that the last round of the innermost recursion added.
    PreviousRound,
    TableFunction(TableCall),
    Filter {
        input: Physical,
        condition: Expr,
    },
    /// Gives exactly these columns.
    Project {
        input: Physical,
        columns: Vec<Expr>,
    },
    Join(Join),
    /// Gives the groups and then the aggregates, in the order in which groups first appear.
    Aggregate {
        input: Physical,
        groups: Vec<Expr>,
        aggregates: Vec<AggregateCall>,
    },
    /// Gives its input's columns and then the calls. The input is in the order of `keys`.
    Window {
        input: Physical,
        keys: Vec<SortKey>,
        partition_keys: usize,
        calls: Vec<WindowCall>,
    },
    /// Stable. With a limit it keeps only the rows that can still be among the first.
    Sort {
        input: Physical,
        keys: Vec<SortKey>,
        limit: Option<Limit>,
    },
    Limit {
        input: Physical,
        limit: Limit,
    },
    /// The inputs have the same columns, of these types.
    SetOperation {
        operator: SetOperator,
        inputs: Vec<Physical>,
        types: Vec<rutile_types::DataType>,
    },
}

/// Reads the rows in the ranges of one index, each once, in the order of that index. Entries of a
/// secondary index with equal parts follow the primary key.
#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    pub table: Arc<Table>,
    pub alias: String,
    pub index: usize,
    /// Their union. One range with no constraint reads the whole index.
    pub ranges: Vec<IndexRange>,
    pub backward: bool,
    /// The table's columns that it gives, each at most once.
    pub columns: Vec<usize>,
    /// A secondary index covers all the columns, and the scan does not lock.
    pub index_only: bool,
    pub locking: Option<Locking>,
}

/// Constraints on the first of [`Table::key_parts`]. Their values read no column, and are computed
/// for each scan. `low` and `high` are meant by value, also on a descending part.
///
/// A value is comparable with its column, or it is a decimal or a double against an integer
/// column. The range holds exactly the rows that satisfy the constraints, with one exception: on a
/// prefix part it may hold more. A NULL value matches nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IndexRange {
    /// For each leading part, the values that it may have.
    pub points: Vec<Vec<Point>>,
    /// Bounds on the next part. Either one also rules out NULL.
    pub low: Option<Bound>,
    pub high: Option<Bound>,
    /// In place of bounds, a `LIKE` pattern in the next part's collation. The range holds at least
    /// the values that match it.
    pub like: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Point {
    Equal(Expr),
    Null,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub value: Expr,
    pub inclusive: bool,
}

/// Gives the left columns and then, unless it is `Semi` or `Anti`, the right ones. It keeps the
/// order of the left rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub kind: JoinKind,
    pub left: Physical,
    pub right: Physical,
    pub method: JoinMethod,
    /// What else a pair must satisfy, over the left columns and then the right ones.
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum JoinMethod {
    /// Builds a table of the right rows. Each key is a comparable pair, one over each side, and
    /// NULL matches nothing. With no keys, every pair of rows is a candidate.
    Hash { keys: Vec<(Expr, Expr)> },
    /// Runs the right side again for each left row: an index join, or a lateral one.
    Loop { bindings: Vec<Binding> },
}
