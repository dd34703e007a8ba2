//! Queries.

use super::{Expr, Span, TableName, WindowSpec};

/// A whole query expression. Parentheses that change nothing leave no node.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub with: Option<With>,
    pub body: QueryBody,
    pub order_by: Vec<OrderItem>,
    pub limit: Option<Limit>,
    pub locks: Vec<LockClause>,
    /// The user variables of `INTO @a, @b`. Only a statement's outermost query has any.
    pub into: Vec<String>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum QueryBody {
    /// `TABLE t` is `SELECT * FROM t`.
    Select(Box<Select>),
    /// `VALUES ROW(..), ROW(..)`.
    Values(Vec<Vec<Expr>>),
    /// A query in parentheses that has a `WITH`, an order, a limit or a lock of its own.
    Nested(Box<Query>),
    /// `first op a op b ...`, applied from left to right. `INTERSECT` binds tighter, so its
    /// operands are gathered in a `SetOperation` of their own.
    SetOperation { first: Box<QueryBody>, rest: Vec<SetOperand> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetOperand {
    pub op: SetOperator,
    pub all: bool,
    pub body: QueryBody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetOperator {
    Union,
    Intersect,
    Except,
}

#[derive(Clone, Debug, PartialEq)]
pub struct With {
    pub recursive: bool,
    pub tables: Vec<CommonTable>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CommonTable {
    pub name: String,
    pub columns: Vec<String>,
    pub query: Query,
}

/// One `SELECT`. Modifiers that only advise, such as `SQL_NO_CACHE`, are dropped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Select {
    pub distinct: bool,
    pub straight_join: bool,
    pub calc_found_rows: bool,
    pub items: Vec<SelectItem>,
    /// The references between commas. Empty without `FROM`, and for `FROM DUAL`.
    pub from: Vec<TableRef>,
    pub filter: Option<Expr>,
    pub group_by: Vec<Expr>,
    pub rollup: bool,
    pub having: Option<Expr>,
    pub windows: Vec<NamedWindow>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SelectItem {
    /// `*`, or `[database.]table.*`.
    Wildcard(Option<TableName>),
    /// `span` is the expression as written, with any parentheses and unary `+` before it.
    Expr { expr: Expr, alias: Option<String>, span: Span },
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedWindow {
    pub name: String,
    pub spec: WindowSpec,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TableRef {
    Table {
        name: TableName,
        alias: Option<String>,
        hints: Vec<IndexHint>,
    },
    Derived {
        query: Box<Query>,
        alias: String,
        columns: Vec<String>,
        lateral: bool,
    },
    JsonTable(Box<super::JsonTable>),
    /// Also `(a, b)`, which is an inner join without a condition.
    Join(Box<Join>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub kind: JoinKind,
    pub left: TableRef,
    pub right: TableRef,
    pub condition: JoinCondition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinKind {
    /// `JOIN`, `INNER JOIN` or `CROSS JOIN`.
    Inner,
    /// `STRAIGHT_JOIN`: an inner join that asks to read its left side first.
    Straight,
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub enum JoinCondition {
    None,
    On(Expr),
    Using(Vec<String>),
    Natural,
}

#[derive(Clone, Debug, PartialEq)]
pub struct IndexHint {
    pub kind: IndexHintKind,
    pub purpose: Option<IndexHintPurpose>,
    /// The primary key is named `PRIMARY`.
    pub indexes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexHintKind {
    Use,
    Force,
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexHintPurpose {
    Join,
    OrderBy,
    GroupBy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OrderItem {
    pub expr: Expr,
    pub descending: bool,
}

/// Each value is a `Literal::Integer`, a `Literal::Unsigned` or a `Parameter`.
#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub count: Expr,
    pub offset: Option<Expr>,
}

/// `FOR UPDATE`, `FOR SHARE` or `LOCK IN SHARE MODE`.
#[derive(Clone, Debug, PartialEq)]
pub struct LockClause {
    pub strength: LockStrength,
    /// The tables after `OF`; empty for all.
    pub tables: Vec<TableName>,
    pub wait: LockWait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockStrength {
    Share,
    Update,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockWait {
    Wait,
    NoWait,
    SkipLocked,
}
