//! Rows held as columns, and the description of a result's columns.

use crate::{DataType, Repr, Value, Vector};

/// How many rows an operator aims to pass on at once.
pub const BATCH_ROWS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub columns: Vec<Vector>,
    /// Kept apart because a batch may have no columns, as under `COUNT(*)`.
    pub rows: usize,
}

impl Batch {
    pub fn new(reprs: impl IntoIterator<Item = Repr>) -> Self {
        Self { columns: reprs.into_iter().map(Vector::new).collect(), rows: 0 }
    }

    /// One row with no columns: the input of an expression that reads none.
    pub const fn unit() -> Self {
        Self { columns: Vec::new(), rows: 1 }
    }

    pub fn push_row(&mut self, row: &[Value]) {
        for (column, value) in self.columns.iter_mut().zip(row) {
            column.push(value.as_ref());
        }
        self.rows += 1;
    }

    pub fn row(&self, row: usize) -> Vec<Value> {
        self.columns.iter().map(|column| column.get(row).to_value()).collect()
    }

    pub fn gather(&self, rows: &[u32]) -> Self {
        let columns = self.columns.iter().map(|column| column.gather(rows)).collect();
        Self { columns, rows: rows.len() }
    }

    pub fn append(&mut self, other: Self) {
        if self.rows == 0 {
            *self = other;
            return;
        }
        for (column, more) in self.columns.iter_mut().zip(&other.columns) {
            column.append(more);
        }
        self.rows += other.rows;
    }

    pub fn memory_bytes(&self) -> usize {
        self.columns.iter().map(Vector::memory_bytes).sum()
    }
}

/// A column of a result. Values of a `TIMESTAMP` column are already in the session's time zone.
#[derive(Clone, Debug, PartialEq)]
pub struct ResultColumn {
    pub name: String,
    pub ty: DataType,
    pub origin: Option<ColumnOrigin>,
}

/// The table column that a result column shows unchanged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnOrigin {
    pub database: String,
    pub table: String,
    pub table_alias: String,
    pub column: String,
    pub in_primary_key: bool,
    /// The only part of a unique key.
    pub unique: bool,
    /// The first part of any other key.
    pub leads_key: bool,
    pub in_any_key: bool,
    pub auto_increment: bool,
    pub has_no_default: bool,
    pub on_update_now: bool,
}

/// A small table made on the spot, as for `SHOW`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows {
    pub columns: Vec<(String, DataType)>,
    pub rows: Vec<Vec<Value>>,
}
