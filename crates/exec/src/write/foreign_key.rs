//! Foreign keys, checked row by row as InnoDB does.
//!
//! A child takes a shared lock on its parent row. A parent that goes away holds that row's
//! exclusive lock, so no child can appear between its search for children and its commit.

use std::sync::Arc;

use hashbrown::HashSet;
use rutile_catalog::{Catalog, ForeignKey, ReferenceAction, Table, quote_name};
use rutile_kv::{LockMode, OnConflict, Read};
use rutile_table::{Cursor, KeyPrefix};
use rutile_types::convert::{self, Place};
use rutile_types::{Code, Error, Result, Value, code};

use super::mutation::{Mutation, WORK_PER_ROW};
use crate::pipeline::ALL_ROWS;

/// InnoDB's limit.
const MAX_CASCADE_DEPTH: usize = 15;

/// Rows whose parent is being deleted or given another key.
pub(super) struct Orphans<'a> {
    child: &'a Table,
    key: &'a ForeignKey,
    parent_columns: Vec<usize>,
    action: ReferenceAction,
    rows: Vec<Vec<Value>>,
}

/// The tables that foreign keys may make a write to `table` read or change.
pub fn related_tables(catalog: &Catalog, table: &Arc<Table>) -> Vec<Arc<Table>> {
    let mut related = vec![table.clone()];
    let mut seen: HashSet<u64> = HashSet::from([table.id]);
    let mut next = 0;
    while let Some(parent) = related.get(next).cloned() {
        let children = catalog.children_of(&parent).map(|(child, _)| child);
        related.extend(children.filter(|child| seen.insert(child.id)).cloned());
        next += 1;
    }
    let keys = related.iter().flat_map(|child| &child.foreign_keys);
    let parents = keys.filter_map(|key| catalog.table(&key.parent));
    let parents: Vec<_> = parents.filter(|parent| seen.insert(parent.id)).cloned().collect();
    related.extend(parents);
    related
}

impl<'a> Mutation<'_, 'a> {
    /// Fails unless each key of `row` that is not as in `old` has a parent, which it locks.
    pub fn require_parents(
        &mut self,
        table: &Table,
        row: &[Value],
        old: Option<&[Value]>,
    ) -> Result<()> {
        if !self.execution.settings.check_foreign_keys {
            return Ok(());
        }
        for key in &table.foreign_keys {
            let unchanged = old.is_some_and(|old| key.columns.iter().all(|&at| old[at] == row[at]));
            if unchanged || key.columns.iter().any(|&at| row[at].is_null()) {
                continue;
            }
            let parent = self.execution.catalog.table(&key.parent);
            let mut found = Vec::new();
            if let Some((parent, columns)) = parent.and_then(|p| Some((p, parent_columns(key, p)?)))
            {
                let source = Source { table, row, columns: &key.columns };
                found = self.find_rows(parent, &columns, source, None)?;
            }
            if found.is_empty() {
                return Err(violation(
                    code::NO_REFERENCED_ROW,
                    "add or update a child",
                    table,
                    key,
                ));
            }
        }
        Ok(())
    }

    /// The children that need an action when `old` is deleted, or becomes `new`. Fails if a key forbids it.
    pub fn find_orphans(
        &mut self,
        table: &Table,
        old: &[Value],
        new: Option<&[Value]>,
    ) -> Result<Vec<Orphans<'a>>> {
        let mut orphans = Vec::new();
        let catalog = self.execution.catalog;
        if !self.execution.settings.check_foreign_keys {
            return Ok(orphans);
        }
        for (child, key) in catalog.children_of(table) {
            let Some(parent_columns) = parent_columns(key, table) else { continue };
            if new.is_some_and(|new| parent_columns.iter().all(|&at| old[at] == new[at])) {
                continue;
            }
            let action = if new.is_some() { key.on_update } else { key.on_delete };
            // An update that comes back to a table that is being updated might never end.
            let cycles =
                new.is_some() && (child.id == table.id || self.cascade.contains(&Some(child.id)));
            let forbids =
                cycles || matches!(action, ReferenceAction::NoAction | ReferenceAction::Restrict);
            let source = Source { table, row: old, columns: &parent_columns };
            let all_columns: Vec<usize> = (0..child.columns.len()).collect();
            let rows =
                self.find_rows(child, &key.columns, source, (!forbids).then_some(&all_columns))?;
            if rows.is_empty() {
                continue;
            }
            if forbids {
                return Err(violation(
                    code::ROW_IS_REFERENCED,
                    "delete or update a parent",
                    child,
                    key,
                ));
            }
            orphans.push(Orphans { child, key, parent_columns, action, rows });
        }
        Ok(orphans)
    }

    /// Deletes or changes the children of a row of `parent` that was deleted, or became `new`.
    pub fn cascade_to(
        &mut self,
        orphans: Vec<Orphans<'_>>,
        parent: &Table,
        new: Option<&[Value]>,
    ) -> Result<()> {
        if orphans.is_empty() {
            return Ok(());
        }
        self.input_may_be_stale = true;
        self.cascade.push(new.map(|_| parent.id));
        if self.cascade.len() >= MAX_CASCADE_DEPTH {
            let message = format!(
                "Foreign key cascade delete/update exceeds max depth of {MAX_CASCADE_DEPTH}."
            );
            return Err(Error::new(code::FK_DEPTH_EXCEEDED, message));
        }
        for Orphans { child, key, parent_columns, action, rows } in orphans {
            for row in rows {
                self.execution.spend(WORK_PER_ROW, 0)?;
                let Some(row) = self.current(child, row)? else { continue };
                if action == ReferenceAction::Cascade && new.is_none() {
                    self.delete(child, &row)?;
                    continue;
                }
                let mut changed = row.clone();
                for (&at, &from) in key.columns.iter().zip(&parent_columns) {
                    let new = new.filter(|_| action == ReferenceAction::Cascade);
                    let value = new.map_or(Value::Null, |new| new[from].clone());
                    let column = &child.columns[at];
                    let (ty, place) =
                        (&parent.columns[from].ty, Place { column: &column.name, row: 1 });
                    let stored = convert::store(
                        value.clone(),
                        ty,
                        &column.ty,
                        place,
                        self.execution.context,
                    );
                    if stored.as_ref() != Ok(&value) || (value.is_null() && !column.ty.nullable) {
                        return Err(violation(
                            code::ROW_IS_REFERENCED,
                            "delete or update a parent",
                            child,
                            key,
                        ));
                    }
                    changed[at] = value;
                }
                self.update(child, &row, &changed)?;
            }
        }
        self.cascade.pop();
        Ok(())
    }

    /// Locks the rows of `table` whose `columns` equal the source's. Given columns `to_change`, it
    /// reads those of every such row; otherwise it only finds out whether there is one.
    fn find_rows(
        &mut self,
        table: &Table,
        columns: &[usize],
        source: Source<'_>,
        to_change: Option<&[usize]>,
    ) -> Result<Vec<Vec<Value>>> {
        let missing_index =
            || Error::internal(format!("a foreign key has no index in {}", table.name));
        let index = table.index_leading_with(columns).ok_or_else(missing_index)?;
        let prefix = source.columns.iter().try_fold(KeyPrefix::new(table, index), |prefix, &at| {
            prefix.equal(source.row[at].as_ref(), &source.table.columns[at].ty)
        });
        let (mode, limit) = match to_change {
            Some(_) => (LockMode::Exclusive, ALL_ROWS),
            None => (LockMode::Shared, 1),
        };
        let read = Read::Locking { mode, gaps: false, on_conflict: OnConflict::Wait };
        let ranges = prefix.map(KeyPrefix::all).into_iter().collect();
        let mut cursor = Cursor::new(table, index, ranges, to_change.unwrap_or_default(), read);
        let mut rows = Vec::new();
        while rows.len() < limit && !cursor.is_done() {
            let batch = cursor.next_batch(self.execution.transaction, limit)?;
            self.execution.spend(batch.rows, 0)?;
            rows.extend((0..batch.rows).map(|row| batch.row(row)));
        }
        Ok(rows)
    }
}

/// The values of a key in one row.
struct Source<'r> {
    table: &'r Table,
    row: &'r [Value],
    columns: &'r [usize],
}

fn parent_columns(key: &ForeignKey, parent: &Table) -> Option<Vec<usize>> {
    key.parent_columns.iter().map(|name| parent.find_column(name)).collect()
}

fn violation(code: Code, attempt: &str, child: &Table, key: &ForeignKey) -> Error {
    let (database, table) = (quote_name(&child.name.database), quote_name(&child.name.name));
    let key = key.definition(child);
    Error::new(
        code,
        format!("Cannot {attempt} row: a foreign key constraint fails ({database}.{table}, {key})"),
    )
}
