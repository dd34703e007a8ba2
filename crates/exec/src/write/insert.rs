//! `INSERT` and `REPLACE`.

use rutile_catalog::ColumnDefault;
use rutile_plan::{ColumnId, Expr, Insert, OnDuplicate, evaluate, evaluate_value};
use rutile_table::duplicate_error;
use rutile_types::{Batch, DataType, Error, Result, SqlMode, Value, convert};

use super::auto_increment::{Ids, id_of, next_row_id, reported_id};
use super::mutation::{Mutation, WORK_PER_ROW};
use super::row::{RowBuilder, append_row, as_batch, null_error};
use super::{Changes, ReservedIds};
use crate::Execution;

/// What became of one row.
enum Outcome {
    Inserted {
        replaced: u64,
    },
    /// `REPLACE` found the very same row, which MySQL counts as one.
    AlreadyThere,
    Updated(Vec<Value>),
    Unchanged(Vec<Value>),
}

pub(super) fn run(
    insert: &Insert,
    input: &Batch,
    input_columns: &[(ColumnId, DataType)],
    reserved: &mut ReservedIds,
    mutation: &mut Mutation<'_, '_>,
) -> Result<Changes> {
    let table = &*insert.target.table;
    let known_rows = insert.values.as_ref().map(Vec::len);
    mutation.execution.spend(known_rows.unwrap_or(0) * WORK_PER_ROW, 0)?;
    let mut ids = Ids::new(reserved, known_rows, &mutation.execution.settings);
    let mut changes = Changes::default();
    let mut new = NewRow { insert, values: Vec::new(), given: Vec::new() };

    for at in 0..known_rows.unwrap_or(input.rows) {
        changes.records += 1;
        let builder =
            RowBuilder { target: &insert.target, number: changes.records, refuses_null: false };
        let execution = &mut *mutation.execution;
        new.clear();
        if let Some(rows) = &insert.values {
            for (&column, expr) in insert.columns.iter().zip(&rows[at]) {
                if let Some(expr) = expr {
                    let value = match insert.read_row {
                        None => evaluate_value(expr, execution)?,
                        Some(_) => new.evaluate(expr, builder, execution)?,
                    };
                    new.give(column, value, &expr.ty, builder, execution)?;
                }
            }
        } else {
            for ((&column, vector), (_, ty)) in
                insert.columns.iter().zip(&input.columns).zip(input_columns)
            {
                new.give(column, vector.get(at).to_value(), ty, builder, execution)?;
            }
        }
        new.fill_in(builder, execution)?;

        let unused_ids = ids.unused.clone();
        let mut generated = None;
        let outcome = mutation.attempt(insert.ignore, |mutation| {
            // Checks come first, so that a row that fails them takes no id.
            builder.complete(&mut new.values, mutation.execution)?;
            generated = new.identify(&mut ids, mutation.execution)?;
            write(insert, builder, &new.values, (input, at), mutation)
        })?;

        let (affected, duplicates) = match &outcome {
            Some(Outcome::Inserted { replaced }) => (1 + replaced, *replaced),
            Some(Outcome::AlreadyThere) => (1, 0),
            Some(Outcome::Updated(_)) => (2, 1),
            Some(Outcome::Unchanged(_)) => (0, 0),
            None => (0, 1),
        };
        changes.affected += affected;
        changes.duplicates += duplicates;
        changes.unchanged += u64::from(matches!(outcome, Some(Outcome::Unchanged(_))));
        changes.last_id = match &outcome {
            _ if changes.affected == 0 => None,
            Some(Outcome::Updated(row) | Outcome::Unchanged(row)) => reported_id(table, row),
            _ => reported_id(table, &new.values),
        };
        if matches!(outcome, Some(Outcome::Inserted { .. } | Outcome::AlreadyThere)) {
            changes.generated_id = changes.generated_id.or(generated);
            id_of(table, &new.values).into_iter().for_each(|id| ids.skip_past(id));
        } else if let Some(id) = generated {
            // The next row gets the id that this one did not use.
            ids.unused.start = if unused_ids.is_empty() { id.into() } else { unused_ids.start };
        }
    }
    Ok(changes)
}

struct NewRow<'p> {
    insert: &'p Insert,
    values: Vec<Value>,
    given: Vec<bool>,
}

impl NewRow<'_> {
    fn clear(&mut self) {
        let width = self.insert.target.table.columns.len();
        self.values.clear();
        self.values.resize(width, Value::Null);
        self.given.clear();
        self.given.resize(width, false);
    }

    fn give(
        &mut self,
        at: usize,
        value: Value,
        ty: &DataType,
        builder: RowBuilder<'_>,
        execution: &mut Execution<'_>,
    ) -> Result<()> {
        let column = &self.insert.target.table.columns[at];
        self.given[at] = true;
        self.values[at] = if column.auto_increment {
            builder.convert(column, value, ty, execution)?
        } else if value.is_null() && !column.ty.nullable && self.is_alone() {
            return Err(null_error(column));
        } else {
            builder.store(column, value, ty, execution)?
        };
        Ok(())
    }

    /// The value of an expression that reads this row as far as it has been given.
    fn evaluate(
        &self,
        expr: &Expr,
        builder: RowBuilder<'_>,
        execution: &mut Execution<'_>,
    ) -> Result<Value> {
        let (table, mut row) = (&self.insert.target.table, self.values.clone());
        for (at, column) in table.columns.iter().enumerate() {
            if !self.given[at]
                && matches!(column.default, ColumnDefault::Value(_) | ColumnDefault::Now)
            {
                row[at] = builder.default(at, &row, execution)?;
            } else if row[at].is_null() && !column.ty.nullable {
                row[at] = convert::zero_value(&column.ty);
            }
        }
        Ok(evaluate(expr, (&as_batch(table, &row)).into(), execution)?.get(0).to_value())
    }

    /// A single row may not put NULL where it is not allowed, even outside strict mode.
    fn is_alone(&self) -> bool {
        !self.insert.ignore && self.insert.values.as_ref().is_some_and(|rows| rows.len() == 1)
    }

    /// Gives the other columns their defaults. Expressions come last, as they may read the rest.
    fn fill_in(&mut self, builder: RowBuilder<'_>, execution: &mut Execution<'_>) -> Result<()> {
        let target = &self.insert.target;
        let is_expression = |at: usize| target.defaults.iter().any(|(of, _)| *of == at);
        let plain = (0..self.values.len()).filter(|&at| !is_expression(at));
        for at in plain.chain(target.defaults.iter().map(|(at, _)| *at)) {
            let column = &target.table.columns[at];
            if !self.given[at]
                && !column.auto_increment
                && !column.hidden
                && column.generated.is_none()
            {
                // A column that the statement leaves out gets one warning, not one a row.
                let has_warned = builder.number > 1
                    && column.lacks_default()
                    && !self.insert.columns.contains(&at);
                self.values[at] = if has_warned {
                    super::row::implicit_default(column)
                } else {
                    builder.default(at, &self.values, execution)?
                };
            }
        }
        Ok(())
    }

    /// Gives the row the ids that it lacks, and returns the `AUTO_INCREMENT` value if it made one.
    fn identify(
        &mut self,
        ids: &mut Ids<'_>,
        execution: &mut Execution<'_>,
    ) -> Result<Option<u64>> {
        let table = &*self.insert.target.table;
        if let Some(at) = table.row_id_column() {
            self.values[at] = next_row_id(table, execution.transaction);
        }
        let Some(at) = table.auto_increment_column() else { return Ok(None) };
        let keeps_zero = execution.context.sql_mode.contains(SqlMode::NO_AUTO_VALUE_ON_ZERO);
        if self.values[at].is_null() || (self.values[at] == Value::Int(0) && !keeps_zero) {
            self.values[at] = ids.generate(table, &table.columns[at].ty)?;
            return Ok(id_of(table, &self.values));
        }
        Ok(None)
    }
}

fn write(
    insert: &Insert,
    builder: RowBuilder<'_>,
    row: &[Value],
    (source, source_row): (&Batch, usize),
    mutation: &mut Mutation<'_, '_>,
) -> Result<Outcome> {
    let table = &*insert.target.table;
    let mut replaced = 0;
    while let Some(duplicate) = mutation.find_duplicate(table, row)? {
        let mut existing = || {
            let found = mutation.locked_row(table, &duplicate.primary_key)?;
            found.ok_or_else(|| Error::internal("a unique entry has no row"))
        };
        match &insert.on_duplicate {
            OnDuplicate::Fail => {
                return Err(duplicate_error(table, &table.indexes[duplicate.index], row));
            }
            OnDuplicate::Replace => {
                let existing = existing()?;
                let same = |at: usize| existing[at] == row[at] || table.columns[at].hidden;
                let is_last_unique =
                    !table.indexes[duplicate.index + 1..].iter().any(|index| index.unique);
                let is_parent = mutation.execution.catalog.children_of(table).next().is_some();
                if replaced == 0 && is_last_unique && !is_parent && (0..row.len()).all(same) {
                    return Ok(Outcome::AlreadyThere);
                }
                mutation.delete(table, &existing)?;
                replaced += 1;
            }
            OnDuplicate::Update { assignments, .. } => {
                let existing = existing()?;
                // MySQL lets NULL pass only in a list of several rows.
                let is_list = insert.values.as_ref().is_some_and(|rows| rows.len() > 1);
                let builder = RowBuilder { refuses_null: !insert.ignore && !is_list, ..builder };
                let mut input = as_batch(table, &existing);
                append_row(table, row, &mut input);
                let beside = source.columns.iter().skip(insert.columns.len());
                input.columns.extend(beside.map(|column| column.gather(&[source_row as u32])));
                let new =
                    builder.assign(assignments, &existing, &mut input, 0, mutation.execution)?;
                let Some(new) = new else { return Ok(Outcome::Unchanged(existing)) };
                mutation.update(table, &existing, &new)?;
                return Ok(Outcome::Updated(new));
            }
        }
    }
    mutation.insert(table, row)?;
    Ok(Outcome::Inserted { replaced })
}
