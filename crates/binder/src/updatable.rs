//! Writes through views.
//!
//! A view that only filters, joins and computes passes on the whole rows of its tables, under the
//! numbers that their scans gave them. So a write to the view is a write to the table whose row
//! holds the columns that it names.

use std::sync::Arc;

use hashbrown::HashSet;
use rutile_catalog::Table;
use rutile_parser::ast;
use rutile_plan::logical::JoinKind;
use rutile_plan::{ColumnId, Logical};
use rutile_types::{Error, Result, code};

use crate::binder::Output;
use crate::merging::row_source;
use crate::scope::{Field, ScopeTable, TableKind};

/// A stored table, with the numbers of all its columns.
#[derive(Clone)]
pub struct BaseRow {
    pub table: Arc<Table>,
    pub ids: Vec<ColumnId>,
}

/// What lies behind a view that can be written.
#[derive(Clone)]
pub struct Updatable {
    rows: Vec<BaseRow>,
    joins: bool,
}

impl BaseRow {
    pub fn position(&self, field: &Field) -> Result<usize> {
        let position = self.ids.iter().position(|id| *id == field.id);
        position.ok_or_else(|| Error::internal("a written column is of another table"))
    }
}

impl Updatable {
    /// Of a view that is merged.
    pub fn of(output: &Output) -> Option<Self> {
        let tables = &output.scope.tables;
        let rows: Vec<_> = tables.iter().flat_map(ScopeTable::base_rows).collect();
        (!rows.is_empty() && !has_outer_join(row_source(&output.plan)))
            .then(|| Self { rows, joins: is_join(tables) })
    }
}

impl ScopeTable {
    /// The tables that a write to this one may reach.
    pub fn base_rows(&self) -> Vec<BaseRow> {
        match &self.kind {
            TableKind::Base(table, ids) => vec![BaseRow { table: table.clone(), ids: ids.clone() }],
            TableKind::View(Some(updatable)) => updatable.rows.clone(),
            TableKind::View(None) | TableKind::Derived => Vec::new(),
        }
    }

    /// The columns that are not stored.
    pub fn computed_columns(&self) -> Vec<ColumnId> {
        let rows = self.base_rows();
        let ids = self.fields.iter().map(|field| field.id);
        ids.filter(|id| rows.iter().all(|row| !row.ids.contains(id))).collect()
    }

    /// The one table that holds all these fields.
    pub fn row_holding(&self, fields: &[&Field], statement: &str) -> Result<BaseRow> {
        let mut rows = self.base_rows();
        let holder = |field: &Field| rows.iter().position(|row| row.ids.contains(&field.id));
        if rows.is_empty() {
            return Err(self.not_updatable(statement));
        }
        if let Some(field) = fields.iter().find(|field| holder(field).is_none()) {
            let message = format!("Column '{}' is not updatable", field.name);
            return Err(Error::new(code::NONUPDATEABLE_COLUMN, message));
        }
        let first = fields.first().and_then(|field| holder(field));
        if fields.iter().any(|field| holder(field) != first) {
            let fault = "Can not modify more than one base table through a join view";
            return Err(Error::new(
                code::VIEW_MULTIUPDATE,
                format!("{fault} '{}'", self.full_name()),
            ));
        }
        Ok(rows.swap_remove(first.unwrap_or(0)))
    }

    pub fn row_to_delete(&self) -> Result<BaseRow> {
        if is_join(std::slice::from_ref(self)) {
            let message = format!("Can not delete from join view '{}'", self.full_name());
            return Err(Error::new(code::VIEW_DELETE_MERGE_VIEW, message));
        }
        self.row_holding(&[], "DELETE")
    }

    /// A view takes new rows only if each of its columns is a stored one, and a different one.
    pub fn row_to_insert(&self, listed: &[ast::ColumnName], fields: &[&Field]) -> Result<BaseRow> {
        if listed.is_empty() && is_join(std::slice::from_ref(self)) {
            let name = self.full_name();
            let message = format!("Can not insert into join view '{name}' without fields list");
            return Err(Error::new(code::VIEW_NO_INSERT_FIELD_LIST, message));
        }
        let not_insertable = || {
            let message =
                format!("The target table {} of the INSERT is not insertable-into", self.alias);
            Error::new(code::NON_INSERTABLE_TABLE, message)
        };
        if self.base_rows().is_empty() {
            return Err(not_insertable());
        }
        let row = self.row_holding(fields, "INSERT")?;
        let mut seen = HashSet::new();
        let is_insertable = matches!(self.kind, TableKind::Base(..))
            || self.computed_columns().is_empty()
                && self.fields.iter().all(|field| seen.insert(field.id));
        is_insertable.then_some(row).ok_or_else(not_insertable)
    }

    fn not_updatable(&self, statement: &str) -> Error {
        let message =
            format!("The target table {} of the {statement} is not updatable", self.alias);
        Error::new(code::NON_UPDATABLE_TABLE, message)
    }

    fn full_name(&self) -> String {
        format!("{}.{}", self.database.as_deref().unwrap_or_default(), self.alias)
    }
}

/// Whether these tables may give one stored row several times.
pub fn is_join(tables: &[ScopeTable]) -> bool {
    match tables {
        [table] => matches!(table.kind, TableKind::View(Some(Updatable { joins: true, .. }))),
        _ => true,
    }
}

fn has_outer_join(plan: &Logical) -> bool {
    matches!(plan, Logical::Join { kind, left, right, .. }
        if *kind != JoinKind::Inner || has_outer_join(left) || has_outer_join(right))
}
