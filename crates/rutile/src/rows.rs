//! The result of a query, held whole in memory.

use std::sync::Arc;
use std::{any, fmt, ops, slice, vec};

use rutile_engine::ResultSink;
use rutile_types::{self as types, Batch, ResultColumn};

use crate::{Error, FromValue, Result, Value, value};

/// The rows of a result. It can be indexed and iterated like a slice.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    columns: Arc<[ResultColumn]>,
    rows: Vec<Row>,
}

/// One row of a result.
#[derive(Clone, Debug)]
pub struct Row {
    columns: Arc<[ResultColumn]>,
    fields: Vec<types::Value>,
}

/// What names a column: its position from zero, or its name in any letter case.
pub trait ColumnKey: fmt::Debug {
    /// Whether it names the column at `position` that is called `name`.
    fn names(&self, position: usize, name: &str) -> bool;
}

impl ColumnKey for usize {
    fn names(&self, position: usize, _: &str) -> bool {
        *self == position
    }
}

impl ColumnKey for &str {
    fn names(&self, _: usize, name: &str) -> bool {
        self.chars().flat_map(char::to_lowercase).eq(name.chars().flat_map(char::to_lowercase))
    }
}

impl Rows {
    /// The names of the columns. There are none if the statement has no result.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }
}

impl ops::Deref for Rows {
    type Target = [Row];

    fn deref(&self) -> &[Row] {
        &self.rows
    }
}

impl IntoIterator for Rows {
    type Item = Row;
    type IntoIter = vec::IntoIter<Row>;

    fn into_iter(self) -> Self::IntoIter {
        self.rows.into_iter()
    }
}

impl<'a> IntoIterator for &'a Rows {
    type Item = &'a Row;
    type IntoIter = slice::Iter<'a, Row>;

    fn into_iter(self) -> Self::IntoIter {
        self.rows.iter()
    }
}

impl Row {
    /// Reads a field as a `T`: an `Option` if it may be `NULL`, or a [`Value`] to take any type.
    pub fn get<T: FromValue>(&self, column: impl ColumnKey) -> Result<T> {
        let (field, ResultColumn { name, ty, .. }) = self.find(column)?;
        T::from_value(Value::from_engine(field, ty)).ok_or_else(|| {
            let wanted = any::type_name::<T>();
            Error::wrong_argument(format!("The value in column '{name}' does not fit {wanted}"))
        })
    }

    /// A field as MySQL would print it, or `None` for `NULL`. Bytes that are not text are replaced.
    pub fn text(&self, column: impl ColumnKey) -> Result<Option<String>> {
        let (field, column) = self.find(column)?;
        Ok((!field.is_null()).then(|| value::text(field, &column.ty)))
    }

    fn find(&self, key: impl ColumnKey) -> Result<(&types::Value, &ResultColumn)> {
        let mut fields = self.fields.iter().zip(&*self.columns).enumerate();
        let found = fields.find(|(position, (_, column))| key.names(*position, &column.name));
        let missing = || Error::wrong_argument(format!("The result has no column {key:?}"));
        found.map(|(_, field)| field).ok_or_else(missing)
    }
}

/// Keeps the rows of a statement, if they are wanted.
pub(crate) struct Collector(pub Option<Rows>);

impl ResultSink for Collector {
    fn columns(&mut self, columns: &Arc<[ResultColumn]>) -> types::Result<()> {
        if let Some(result) = &mut self.0 {
            result.columns = columns.clone();
        }
        Ok(())
    }

    fn rows(&mut self, batch: &Batch) -> types::Result<()> {
        if let Some(Rows { columns, rows }) = &mut self.0 {
            rows.extend((0..batch.rows).map(|row| Row {
                columns: columns.clone(),
                fields: batch.columns.iter().map(|vector| vector.get(row).to_value()).collect(),
            }));
        }
        Ok(())
    }

    fn flush(&mut self) -> types::Result<()> {
        Ok(())
    }

    fn discard(&mut self) {
        if let Some(result) = &mut self.0 {
            *result = Rows::default();
        }
    }
}
