//! Statements that change rows. Scheduling advice (`LOW_PRIORITY`, `DELAYED`, `QUICK`) is dropped.

use super::{ColumnName, Expr, OrderItem, Query, TableName, TableRef, With};

/// `INSERT` or `REPLACE`. The form `SET a = 1, b = 2` becomes a column list and one row.
#[derive(Clone, Debug, PartialEq)]
pub struct Insert {
    pub replace: bool,
    pub ignore: bool,
    pub table: TableName,
    /// Empty when the list is left out or is `()`.
    pub columns: Vec<ColumnName>,
    pub source: InsertSource,
    pub row_alias: Option<RowAlias>,
    pub on_duplicate: Vec<Assignment>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum InsertSource {
    /// Also `VALUES ROW(..)`. A row may be empty, and a value may be `ExprKind::Default(None)`.
    Values(Vec<Vec<Expr>>),
    Query(Box<Query>),
}

/// `AS name [(columns)]`: what `ON DUPLICATE KEY UPDATE` calls the new row.
#[derive(Clone, Debug, PartialEq)]
pub struct RowAlias {
    pub name: String,
    pub columns: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub column: ColumnName,
    /// May be `ExprKind::Default(None)`.
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Update {
    pub with: Option<With>,
    pub ignore: bool,
    pub tables: Vec<TableRef>,
    pub assignments: Vec<Assignment>,
    pub filter: Option<Expr>,
    pub order_by: Vec<OrderItem>,
    /// An integer literal or a parameter.
    pub limit: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Delete {
    pub with: Option<With>,
    pub ignore: bool,
    /// The tables or aliases that the multi-table forms delete from. Empty in the single-table
    /// form, where `from` is exactly one `TableRef::Table`.
    pub targets: Vec<TableName>,
    pub from: Vec<TableRef>,
    pub filter: Option<Expr>,
    pub order_by: Vec<OrderItem>,
    /// An integer literal or a parameter.
    pub limit: Option<Expr>,
}
