//! Gives a row's columns their values: conversions, defaults, generated columns and checks.

use rutile_catalog::{Column, ColumnDefault, Table};
use rutile_plan::{Assignment, Expr, WriteTable, evaluate};
use rutile_types::convert::{self, Place};
use rutile_types::{Batch, DataType, Error, Kind, Result, Value, Vector, code, temporal};

use crate::Execution;

/// Works on the statement's row with this number, which counts from 1 and shows in messages.
#[derive(Clone, Copy)]
pub(super) struct RowBuilder<'p> {
    pub target: &'p WriteTable,
    pub number: u64,
    /// NULL where it is not allowed is an error even outside strict mode.
    pub refuses_null: bool,
}

impl RowBuilder<'_> {
    /// Converts a value for a column. NULL passes.
    pub fn convert(
        &self,
        column: &Column,
        value: Value,
        ty: &DataType,
        execution: &mut Execution<'_>,
    ) -> Result<Value> {
        let place = Place { column: &column.name, row: self.number };
        convert::store(value, ty, &column.ty, place, execution.context)
    }

    /// Converts a value for a column. Where NULL is not allowed, it is bad data.
    pub fn store(
        &self,
        column: &Column,
        value: Value,
        ty: &DataType,
        execution: &mut Execution<'_>,
    ) -> Result<Value> {
        let value = self.convert(column, value, ty, execution)?;
        if value.is_null() && !column.ty.nullable {
            if self.refuses_null {
                return Err(null_error(column));
            }
            execution.context.bad_data(null_error(column))?;
            if column.ty.kind == Kind::Enum {
                return Ok(Value::Bytes(Vec::new()));
            }
            return Ok(convert::zero_value(&column.ty));
        }
        Ok(value)
    }

    /// The default of a column. An expression reads the other columns in `row`.
    pub fn default(
        &self,
        at: usize,
        row: &[Value],
        execution: &mut Execution<'_>,
    ) -> Result<Value> {
        let column = &self.target.table.columns[at];
        if let Some((_, expr)) = self.target.defaults.iter().find(|(of, _)| *of == at) {
            return self.compute(column, expr, &as_batch(&self.target.table, row), execution);
        }
        match &column.default {
            ColumnDefault::Value(value) => Ok(value.clone()),
            ColumnDefault::Now => self.now(column, execution),
            _ if column.ty.nullable
                && (!column.lacks_default() || column.ty.kind == Kind::Enum) =>
            {
                Ok(Value::Null)
            }
            _ if column.auto_increment => Ok(Value::Int(0)),
            _ => {
                // The first member of an ENUM is a true default.
                if column.ty.kind == Kind::Enum
                    && let Some(first) = column.ty.members.as_ref().and_then(|all| all.first())
                {
                    return Ok(Value::Bytes(first.clone()));
                }
                let message = format!("Field '{}' doesn't have a default value", column.name);
                execution.context.bad_data(Error::new(code::NO_DEFAULT_FOR_FIELD, message))?;
                Ok(implicit_default(column))
            }
        }
    }

    /// The row that `assignments` make of `old`, or `None` if they change nothing. They read
    /// `input`, a batch of one, in which the table's columns begin at `offset`.
    pub fn assign(
        &self,
        assignments: &[Assignment],
        old: &[Value],
        input: &mut Batch,
        offset: usize,
        execution: &mut Execution<'_>,
    ) -> Result<Option<Vec<Value>>> {
        let columns = &self.target.table.columns;
        let mut new = old.to_vec();
        for (at, assignment) in assignments.iter().enumerate() {
            let column = &columns[assignment.column];
            new[assignment.column] = match &assignment.value {
                Some(expr) => self.compute(column, expr, input, execution)?,
                None if column.generated.is_some() => continue,
                None => self.default(assignment.column, &new, execution)?,
            };
            if at + 1 < assignments.len() {
                input.columns[offset + assignment.column] =
                    Vector::constant(new[assignment.column].as_ref(), column.ty.repr());
            }
        }
        if new == old {
            return Ok(None);
        }
        for (at, column) in columns.iter().enumerate() {
            if column.on_update_now && assignments.iter().all(|assignment| assignment.column != at)
            {
                new[at] = self.now(column, execution)?;
            }
        }
        self.complete(&mut new, execution)?;
        Ok(Some(new))
    }

    /// Computes the generated columns, and applies the checks.
    pub fn complete(&self, row: &mut [Value], execution: &mut Execution<'_>) -> Result<()> {
        let WriteTable { table, generated, checks, .. } = self.target;
        if generated.is_empty() && checks.is_empty() {
            return Ok(());
        }
        generated.iter().for_each(|(at, _)| row[*at] = Value::Null);
        let mut batch = as_batch(table, row);
        for (at, expr) in generated {
            let column = &table.columns[*at];
            row[*at] = self.compute(column, expr, &batch, execution)?;
            batch.columns[*at] = Vector::constant(row[*at].as_ref(), column.ty.repr());
        }
        for (name, condition) in checks {
            // An unknown outcome passes.
            if evaluate(condition, (&batch).into(), execution)?.get(0).to_value() == Value::Int(0) {
                let message = format!("Check constraint '{name}' is violated.");
                return Err(Error::new(code::CHECK_CONSTRAINT_VIOLATED, message));
            }
        }
        Ok(())
    }

    fn compute(
        &self,
        column: &Column,
        expr: &Expr,
        input: &Batch,
        execution: &mut Execution<'_>,
    ) -> Result<Value> {
        let value = evaluate(expr, input.into(), execution)?.get(0).to_value();
        self.store(column, value, &expr.ty, execution)
    }

    fn now(&self, column: &Column, execution: &mut Execution<'_>) -> Result<Value> {
        let now = temporal::now(execution.context, column.ty.scale);
        let ty = DataType::temporal(Kind::DateTime, column.ty.scale);
        self.store(column, Value::Int(now.pack()), &ty, execution)
    }
}

pub(super) fn null_error(column: &Column) -> Error {
    Error::new(code::BAD_NULL, format!("Column '{}' cannot be null", column.name))
}

/// Appends a row of `table` to a batch of one.
pub(super) fn append_row(table: &Table, row: &[Value], batch: &mut Batch) {
    let values = row.iter().zip(&table.columns);
    batch
        .columns
        .extend(values.map(|(value, column)| Vector::constant(value.as_ref(), column.ty.repr())));
}

pub(super) fn as_batch(table: &Table, row: &[Value]) -> Batch {
    let mut batch = Batch::unit();
    append_row(table, row, &mut batch);
    batch
}

/// What a column without a default gets where that is only a warning.
pub fn implicit_default(column: &Column) -> Value {
    if column.ty.nullable { Value::Null } else { convert::zero_value(&column.ty) }
}
