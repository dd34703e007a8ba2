//! `INSERT` and `REPLACE`.

use std::sync::Arc;

use hashbrown::HashSet;
use rutile_catalog::{Relation, Table};
use rutile_parser::ast;
use rutile_plan::{Action, ColumnId, Expr, Insert, Logical, OnDuplicate, Statement};
use rutile_types::{DataType, Error, Result, code};

use crate::binder::{Binder, Clause, Output};
use crate::dependence::as_column;
use crate::modify::{SHARED, refuse_generated};
use crate::query::{rename, wrong_value_count};
use crate::scope::{Field, Scope, ScopeTable, duplicate_alias};
use crate::write_table;

impl<'a> Binder<'a> {
    pub fn insert(&mut self, insert: &'a ast::Insert) -> Result<Statement<Logical>> {
        self.locking = Some(SHARED);
        let table = self.inserted_table(&insert.table)?;
        self.progress.use_table(table);
        let existing = self.new_row(table);
        let scope = Scope::of(ScopeTable::base(table, &table.name.name, existing.clone()));
        let columns = listed_columns(insert, &scope)?;

        let mut source = Output::new(Logical::unit(), Vec::new());
        if let ast::InsertSource::Query(query) = &insert.source {
            source = self.query(query)?;
            if source.fields.len() != columns.len() {
                return Err(wrong_value_count(0));
            }
            columns.iter().try_for_each(|&column| refuse_generated(table, column))?;
            // The query may read the target in any way.
            self.progress.read_by_subqueries.clear();
        }
        let (values, on_duplicate) = self.in_block(|binder| {
            binder.block().scope = scope;
            let values = match &insert.source {
                ast::InsertSource::Values(rows) => Some(binder.rows(table, &columns, rows)?),
                ast::InsertSource::Query(_) => None,
            };
            let on_duplicate = match (insert.replace, insert.on_duplicate.is_empty()) {
                (true, _) => OnDuplicate::Replace,
                (false, true) => OnDuplicate::Fail,
                (false, false) => binder.upsert(insert, table, existing, &columns, &mut source)?,
            };
            Ok((values, on_duplicate))
        })?;
        self.refuse_read_by_subquery(table, &table.name.name)?;

        let target = write_table(table, self.session)?;
        let action = Insert { target, columns, values, on_duplicate, ignore: insert.ignore };
        let outputs = source.fields.into_iter().map(|field| (field.id, field.ty)).collect();
        Ok(Statement { input: source.plan, outputs, action: Action::Insert(action) })
    }

    fn inserted_table(&self, name: &ast::TableName) -> Result<&'a Arc<Table>> {
        let name = self.table_name(name)?;
        let catalog = self.session.catalog();
        match catalog.relation(&name) {
            Some(Relation::Table(table)) => Ok(table),
            Some(Relation::View(_)) => Err(Error::unsupported("writing through a view")),
            None => catalog.database(&name.database).and_then(|_| Err(name.not_found())),
        }
    }

    fn rows(
        &mut self,
        table: &Table,
        columns: &[usize],
        rows: &'a [Vec<ast::Expr>],
    ) -> Result<Vec<Vec<Option<Expr>>>> {
        let bound = self.in_clause(Clause::Value, |binder| {
            let mut bound = Vec::with_capacity(rows.len());
            for (at, row) in rows.iter().enumerate() {
                if row.len() != columns.len() {
                    return Err(wrong_value_count(at));
                }
                let mut values = Vec::with_capacity(row.len());
                for (value, &column) in row.iter().zip(columns) {
                    values.push(binder.written_value(table, column, value)?);
                }
                bound.push(values);
            }
            Ok(bound)
        })?;
        if self.block().uses.columns > 0 {
            return Err(Error::unsupported("a column in the values of INSERT"));
        }
        Ok(bound)
    }

    /// `ON DUPLICATE KEY UPDATE`, whose values may read the existing row and the new one.
    fn upsert(
        &mut self,
        insert: &'a ast::Insert,
        table: &Arc<Table>,
        existing: Vec<ColumnId>,
        columns: &[usize],
        source: &mut Output,
    ) -> Result<OnDuplicate> {
        let new = self.new_row(table);
        let new_field = |at: usize| {
            Field::new(table.columns[at].name.clone(), new[at], table.columns[at].ty.clone())
        };
        let scope = &self.block().scope;
        let assigned = insert.on_duplicate.iter().map(|assignment| {
            let place = scope.require(&assignment.column, Clause::Value.name())?;
            Ok(scope.field(place).clone())
        });
        let assigned = assigned.collect::<Result<Vec<_>>>()?;

        let block = self.block();
        block.inserted = (0..new.len()).map(|at| (existing[at], new_field(at).expr())).collect();
        if let Some(alias) = &insert.row_alias {
            if alias.name == table.name.name {
                return Err(duplicate_alias(&alias.name));
            }
            let mut fields: Vec<_> = columns.iter().map(|&at| new_field(at)).collect();
            rename(&mut fields, &alias.columns)?;
            block.scope.append(Scope::of(ScopeTable::derived(&alias.name, fields)));
        }
        // A column of the query's tables is within reach only if the new row holds its value.
        let mut lost = HashSet::new();
        for field in source.scope.tables.iter_mut().flat_map(|table| &mut table.fields) {
            let copy = source.fields.iter().zip(columns).find(|(output, column)| {
                let column = &table.columns[**column];
                output.id == field.id && holds_unchanged(&column.ty, &field.ty)
            });
            match copy {
                Some((_, &column)) => {
                    *field = Field { name: std::mem::take(&mut field.name), ..new_field(column) };
                }
                None => _ = lost.insert(field.id),
            }
        }
        block.scope.append(std::mem::take(&mut source.scope));

        let mut assignments = Vec::new();
        for (field, syntax) in assigned.iter().zip(&insert.on_duplicate) {
            assignments.push(self.assignment(field, &syntax.value)?);
        }
        let mut reads_lost = false;
        for value in assignments.iter().filter_map(|assignment| assignment.value.as_ref()) {
            value.walk(&mut |part| {
                reads_lost |= as_column(part).is_some_and(|id| lost.contains(&id))
            });
        }
        if reads_lost {
            let feature = "ON DUPLICATE KEY UPDATE reading a column that is not inserted as it is";
            return Err(Error::unsupported(feature));
        }
        Ok(OnDuplicate::Update { row: [existing, new].concat(), assignments })
    }
}

/// The positions of the columns that get values.
fn listed_columns(insert: &ast::Insert, scope: &Scope) -> Result<Vec<usize>> {
    let position = |field: &Field| field.origin.as_ref().map(|origin| origin.position);
    if insert.columns.is_empty() {
        let all_defaults = matches!(&insert.source, ast::InsertSource::Values(rows)
            if rows.first().is_some_and(Vec::is_empty));
        let listed = scope.fields().filter(|field| !field.invisible && !all_defaults);
        return Ok(listed.filter_map(position).collect());
    }
    let mut columns = Vec::with_capacity(insert.columns.len());
    for name in &insert.columns {
        let field = scope.field(scope.require(name, Clause::Value.name())?);
        if position(field).is_some_and(|at| columns.contains(&at)) {
            let message = format!("Column '{}' specified twice", field.name);
            return Err(Error::new(code::FIELD_SPECIFIED_TWICE, message));
        }
        columns.extend(position(field));
    }
    Ok(columns)
}

/// Whether a column keeps a value as it is, when it accepts it at all.
fn holds_unchanged(column: &DataType, value: &DataType) -> bool {
    (column.kind.is_integer() && value.kind.is_integer())
        || (column.kind.is_string() && value.kind.is_string())
        || (column.kind == value.kind && column.scale == value.scale)
}
