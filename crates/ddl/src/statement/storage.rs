//! Compares a table's old and new definitions, and plans the least work that gets from one to the
//! other.
//!
//! Rows name their columns by id and index keys hold no names, so most changes need none. An index
//! keeps its space if an old one had the same parts, and is otherwise built. The table is rewritten
//! only on request, if its primary key changes, or if rows must be converted, computed or
//! checked.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use rutile_binder::write_table;
use rutile_catalog::{Column, ColumnDefault, Counter, Index, Table, TableName};
use rutile_plan::logical::Scan;
use rutile_plan::{Action, ColumnId, Expr, Insert, Logical, OnDuplicate, Statement};
use rutile_types::temporal::{self, DateTime};
use rutile_types::{Context, Error, Kind, Result, SqlMode, Value, code, convert};

use crate::apply::{Fill, Step, auto_column_id};
use crate::define::data_type::holds_unchanged;
use crate::define::index::NO_SPACE;
use crate::define::names::{FOREIGN_KEY_INFIX, follow_rename};
use crate::planner::Planner;

/// A rewrite inserts under this id, which no table has. Its commit then leaves the table's stored
/// counters alone, as it must while the change may still fail.
const SCRATCH_ID: u64 = 0;

/// What `ALTER TABLE` asks for that two definitions do not show.
pub struct Alteration {
    /// Some enforced check is not known to hold.
    pub adds_checks: bool,
    /// A generated column is defined anew.
    pub recomputes: bool,
    /// The rows are to be written anew even if nothing changes.
    pub rebuilds: bool,
    pub added_keys: Vec<String>,
    pub auto_increment: Option<u64>,
    pub new_name: TableName,
}

impl Planner<'_> {
    pub fn replace_table(
        &mut self,
        old: &Arc<Table>,
        mut new: Table,
        alteration: &Alteration,
    ) -> Result<()> {
        let (work, name) = (work_on_rows(old, &new, alteration), &alteration.new_name);
        for column in new.columns.iter_mut().filter(|column| former(old, column).is_none()) {
            column.value_in_older_rows = self.first_value(column);
            if let Some(error) = forbidden_zero(column, self.host.context()) {
                self.change.steps.push(Step::RequireEmpty(old.clone(), error));
            }
        }
        if work == Work::None {
            reuse_spaces(old, &mut new);
        }
        let next_id = alteration.auto_increment;
        if auto_column_id(&new).is_some_and(|id| auto_column_id(old) != Some(id)) {
            let last_id = next_id.unwrap_or(0).saturating_sub(1);
            new.auto_increment = Counter(Arc::new(AtomicU64::new(last_id)));
        }
        let unbuilt = (0..new.indexes.len()).filter(|&at| new.indexes[at].space == NO_SPACE);
        let unbuilt: Vec<_> = unbuilt.collect();

        let new = self.put_table(new)?;
        self.check_relatives(&new, Some(old))?;
        if self.host.foreign_key_checks() {
            self.check_keyed_values_stay(old, &new)?;
        }
        if *name != old.name {
            self.rename(&old.name, name)?;
        }

        if work == Work::None {
            self.change
                .steps
                .extend(unbuilt.into_iter().map(|at| Step::BuildIndex(name.clone(), at)));
        } else {
            let insert = self.copy_rows(old, &*self.change.table(name)?)?;
            let (rewrites, counts_rows) = (Some(old.clone()), work == Work::Copy);
            let fill = Fill { table: name.clone(), insert, rewrites, counts_rows };
            self.change.steps.push(Step::Fill(Box::new(fill)));
        }
        if self.host.foreign_key_checks() {
            for mut key in alteration.added_keys.iter().cloned() {
                follow_rename(&mut key, FOREIGN_KEY_INFIX, &old.name.name, &name.name)?;
                self.change.steps.push(Step::VerifyForeignKey(name.clone(), key));
            }
        }
        self.change.steps.extend(next_id.map(|next| Step::SetAutoIncrement(name.clone(), next)));
        Ok(())
    }

    /// What a new column holds in the rows that are already there, unless it is computed.
    fn first_value(&mut self, Column { default, ty, .. }: &Column) -> Value {
        let context = self.host.context();
        match default {
            ColumnDefault::Value(value) => value.clone(),
            ColumnDefault::Now if ty.kind == Kind::Timestamp => {
                let micros = temporal::truncate_micros(context.now_micros, ty.scale);
                Value::Int(DateTime::from_unix_micros(micros).pack())
            }
            ColumnDefault::Now => Value::Int(temporal::now(context, ty.scale).pack()),
            _ if ty.nullable => Value::Null,
            _ => convert::zero_value(ty),
        }
    }

    /// The insert that carries the rows of `old` over to `new`.
    fn copy_rows(&self, old: &Arc<Table>, new: &Table) -> Result<Statement<Logical>> {
        let id = |at: usize| ColumnId(at as u32);
        let (mut columns, mut outputs, mut constants) = (Vec::new(), Vec::new(), Vec::new());
        for (at, column) in new.columns.iter().enumerate() {
            match old.columns.iter().position(|was| was.id == column.id) {
                _ if column.hidden || column.generated.is_some() => continue,
                Some(was) => outputs.push((id(was), old.columns[was].ty.clone())),
                None if is_computed(column) => continue,
                None => {
                    let value =
                        Expr::literal(column.value_in_older_rows.clone(), column.ty.clone());
                    outputs.push((id(old.columns.len() + at), value.ty.clone()));
                    constants.push((id(old.columns.len() + at), value));
                }
            }
            columns.push(at);
        }
        let mut input = Logical::Scan(Scan {
            table: old.clone(),
            alias: old.name.name.clone(),
            columns: (0..old.columns.len()).map(id).collect(),
            // New row ids and `AUTO_INCREMENT` values follow the order of the primary index.
            allowed_indexes: Some(vec![0]),
            locking: None,
        });
        if !constants.is_empty() {
            input = Logical::Extend { input: Box::new(input), columns: constants };
        }
        let target =
            write_table(&Arc::new(Table { id: SCRATCH_ID, ..new.clone() }), &self.session())?;
        let insert = Insert {
            target,
            columns,
            values: None,
            read_row: None,
            on_duplicate: OnDuplicate::Fail,
            ignore: false,
        };
        Ok(Statement { input, outputs, action: Action::Insert(insert) })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    None,
    /// A rewrite for which MySQL reports no affected rows.
    Rebuild,
    Copy,
}

fn work_on_rows(old: &Table, new: &Table, alteration: &Alteration) -> Work {
    let in_unique_index = |column: &Column| {
        let mut parts = new.indexes.iter().filter(|it| it.unique).flat_map(|it| &it.parts);
        parts.any(|part| new.columns[part.column].id == column.id)
    };
    let of_columns = new.columns.iter().map(|column| match former(old, column) {
        Some(was) if !holds_unchanged(&was.ty, &column.ty) => Work::Copy,
        Some(was) if column.auto_increment && !was.auto_increment => Work::Copy,
        Some(was) if was.ty.nullable && !column.ty.nullable => Work::Rebuild,
        Some(_) => Work::None,
        None if column.auto_increment => Work::Rebuild,
        None if column.hidden && in_unique_index(column) => Work::Copy,
        None if column.generated.as_ref().is_some_and(|it| !it.stored) => Work::Rebuild,
        None if is_computed(column) => Work::Copy,
        None => Work::None,
    });
    let of_table = if alteration.adds_checks || alteration.recomputes {
        Work::Copy
    } else if !alteration.rebuilds && same_parts((old, old.primary()), (new, new.primary())) {
        Work::None
    } else {
        Work::Rebuild
    };
    of_columns.fold(of_table, Work::max)
}

/// Lets each index of `new` take over the entries of an old one that has just what it needs.
fn reuse_spaces(old: &Table, new: &mut Table) {
    let mut free: Vec<_> = old.indexes[1..].iter().collect();
    for at in 0..new.indexes.len() {
        let index = &new.indexes[at];
        let serves =
            |was: &&Index| (was.unique || !index.unique) && same_parts((old, was), (new, index));
        let was = match at {
            0 => Some(old.primary()),
            _ => free.iter().position(serves).map(|found| free.remove(found)),
        };
        if let Some(&Index { space, complete_since, .. }) = was {
            (new.indexes[at].space, new.indexes[at].complete_since) = (space, complete_since);
        }
    }
}

fn same_parts(a: (&Table, &Index), b: (&Table, &Index)) -> bool {
    let [a, b] = [a, b].map(|(table, index)| {
        index.parts.iter().map(|part| (table.columns[part.column].id, part.prefix, part.descending))
    });
    a.eq(b)
}

fn former<'a>(old: &'a Table, column: &Column) -> Option<&'a Column> {
    old.columns.iter().find(|was| was.id == column.id)
}

/// Whether each row gets a value of its own for a new column.
fn is_computed(column: &Column) -> bool {
    column.auto_increment
        || column.generated.is_some()
        || matches!(column.default, ColumnDefault::Expression(_))
}

/// The error for rows that would get a zero date from a new column, if the mode forbids those.
fn forbidden_zero(column: &Column, context: &Context) -> Option<Error> {
    let (noun, zero) = match column.ty.kind {
        Kind::Date => ("date", "0000-00-00"),
        Kind::DateTime | Kind::Timestamp => ("datetime", "0000-00-00 00:00:00"),
        _ => return None,
    };
    let forbids = context.sql_mode.is_strict() && context.sql_mode.contains(SqlMode::NO_ZERO_DATE);
    let gets_zero =
        !is_computed(column) && column.value_in_older_rows == convert::zero_value(&column.ty);
    (forbids && gets_zero).then(|| {
        let message =
            format!("Incorrect {noun} value: '{zero}' for column '{}' at row 1", column.name);
        Error::new(code::TRUNCATED_WRONG_VALUE, message)
    })
}
