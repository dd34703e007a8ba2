//! What a query computes, with no word on how. Each column is defined by exactly one node.

use std::sync::Arc;

use rutile_catalog::Table;
use rutile_types::DataType;
use smallvec::{SmallVec, smallvec};

use crate::window::WindowCall;
use crate::{AggregateCall, ColumnId, Expr, SortKey, TableCall};

#[derive(Clone, Debug, PartialEq)]
pub enum Logical {
    Scan(Scan),
    /// A query without `FROM` reads one row with no columns.
    Values {
        columns: Vec<(ColumnId, DataType)>,
        rows: Vec<Vec<Expr>>,
    },
    /// The rows that the last round of the innermost [`SetOperator::Recursive`] added.
    PreviousRound {
        columns: Vec<(ColumnId, DataType)>,
    },
    TableFunction {
        call: TableCall,
        columns: Vec<(ColumnId, DataType)>,
    },
    Filter {
        input: Box<Logical>,
        condition: Expr,
    },
    /// Passes on its input's columns, and adds these. Unused columns are pruned later.
    Extend {
        input: Box<Logical>,
        columns: Vec<(ColumnId, Expr)>,
    },
    /// `right` may read columns of `left`, as `LATERAL` does.
    Join {
        kind: JoinKind,
        left: Box<Logical>,
        right: Box<Logical>,
        condition: Option<Expr>,
    },
    /// Gives only its groups and aggregates, in the order in which groups first appear, each with
    /// the key values of its first row. Without groups it gives one row. `DISTINCT` is this too.
    Aggregate {
        input: Box<Logical>,
        groups: Vec<(ColumnId, Expr)>,
        aggregates: Vec<(ColumnId, AggregateCall)>,
    },
    /// Passes on its input's columns in the order of `keys`, and adds one for each call. The keys
    /// are columns, and the first `partition_keys` of them divide the rows into partitions.
    Window {
        input: Box<Logical>,
        keys: Vec<SortKey>,
        partition_keys: usize,
        calls: Vec<(ColumnId, WindowCall)>,
    },
    Sort {
        input: Box<Logical>,
        keys: Vec<SortKey>,
    },
    Limit {
        input: Box<Logical>,
        limit: Limit,
    },
    /// Each input comes with its columns that line up with `columns`, already of those types.
    SetOperation {
        operator: SetOperator,
        inputs: Vec<(Logical, Vec<ColumnId>)>,
        columns: Vec<(ColumnId, DataType)>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    pub table: Arc<Table>,
    pub alias: String,
    /// One for each of the table's columns, hidden ones too.
    pub columns: Vec<ColumnId>,
    /// The positions of the indexes that hints leave to choose from. `None` allows all.
    pub allowed_indexes: Option<Vec<usize>>,
    /// `None` reads the snapshot.
    pub locking: Option<Locking>,
}

/// A read of the newest rows that locks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locking {
    pub exclusive: bool,
    pub on_locked: OnLocked,
    /// No clause asks for it.
    pub implied: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnLocked {
    Wait,
    Fail,
    Skip,
}

/// The binder turns a right join around. `Semi` and `Anti` give only the left columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinKind {
    Inner,
    Left,
    Semi,
    Anti,
}

/// The count and the offset are integer literals or parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub count: Expr,
    pub offset: Option<Expr>,
    /// It reads all of its input, to count the rows for `FOUND_ROWS()`.
    pub counts_input: bool,
}

/// Plain `UNION` is an [`Logical::Aggregate`] over `UnionAll`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetOperator {
    UnionAll,
    Intersect {
        all: bool,
    },
    Except {
        all: bool,
    },
    /// The union of the first input, and of the others run again and again until they add no row.
    Recursive {
        all: bool,
    },
}

macro_rules! inputs {
    ($node:expr, $iter:ident, $($borrow:tt)+) => {
        match $node {
            Logical::Scan(_) | Logical::Values { .. } | Logical::PreviousRound { .. } => {
                SmallVec::new()
            }
            Logical::TableFunction { .. } => SmallVec::new(),
            Logical::Filter { input, .. }
            | Logical::Extend { input, .. }
            | Logical::Aggregate { input, .. }
            | Logical::Window { input, .. }
            | Logical::Sort { input, .. }
            | Logical::Limit { input, .. } => smallvec![$($borrow)+ **input],
            Logical::Join { left, right, .. } => {
                smallvec![$($borrow)+ **left, $($borrow)+ **right]
            }
            Logical::SetOperation { inputs, .. } => inputs.$iter().map(|(input, _)| input).collect(),
        }
    };
}

macro_rules! expressions {
    ($node:expr, $iter:ident, $of_call:ident, $($borrow:tt)+) => {
        match $node {
            Logical::Scan(_) | Logical::PreviousRound { .. } | Logical::SetOperation { .. } => {
                Vec::new()
            }
            Logical::Values { rows, .. } => rows.$iter().flatten().collect(),
            Logical::TableFunction { call, .. } => call.arguments.$iter().collect(),
            Logical::Filter { condition, .. } => vec![condition],
            Logical::Extend { columns, .. } => columns.$iter().map(|(_, expr)| expr).collect(),
            Logical::Join { condition, .. } => condition.$iter().collect(),
            Logical::Aggregate { groups, aggregates, .. } => {
                let arguments = aggregates.$iter().flat_map(|(_, call)| call.$of_call());
                groups.$iter().map(|(_, expr)| expr).chain(arguments).collect()
            }
            Logical::Window { keys, calls, .. } => {
                let arguments = calls.$iter().flat_map(|(_, call)| call.$of_call());
                keys.$iter().map(|key| $($borrow)+ key.expr).chain(arguments).collect()
            }
            Logical::Sort { keys, .. } => keys.$iter().map(|key| $($borrow)+ key.expr).collect(),
            Logical::Limit { limit, .. } => {
                limit.offset.$iter().chain([$($borrow)+ limit.count]).collect()
            }
        }
    };
}

impl Logical {
    /// One row with no columns.
    pub fn unit() -> Self {
        Self::Values { columns: Vec::new(), rows: vec![Vec::new()] }
    }

    pub fn inputs(&self) -> SmallVec<[&Logical; 2]> {
        inputs!(self, iter, &)
    }

    pub fn inputs_mut(&mut self) -> SmallVec<[&mut Logical; 2]> {
        inputs!(self, iter_mut, &mut)
    }

    /// This node's own expressions.
    pub fn expressions(&self) -> Vec<&Expr> {
        expressions!(self, iter, expressions, &)
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        expressions!(self, iter_mut, expressions_mut, &mut)
    }

    /// Visits every expression in the plan and in its subqueries.
    pub fn walk_expressions<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.expressions().into_iter().for_each(|expr| expr.walk(visit));
        self.inputs().into_iter().for_each(|input| input.walk_expressions(visit));
    }
}
