//! `INSERT` and `REPLACE`.

use std::sync::Arc;

use hashbrown::HashSet;
use rutile_catalog::{Relation, Table};
use rutile_parser::ast;
use rutile_plan::{Action, ColumnId, Expr, Insert, Logical, OnDuplicate, Statement};
use rutile_types::{DataType, Error, Result, code};

use crate::binder::{Binder, Clause, Output};
use crate::dependence::as_column;
use crate::grouping::columns_of;
use crate::modify::{SHARED, refuse_generated};
use crate::own_writes::refuse_repeated_read;
use crate::query::{rename, wrong_value_count};
use crate::scope::{Field, Scope, ScopeTable, TableKind, duplicate_alias};
use crate::updatable::BaseRow;
use crate::write_table;

impl<'a> Binder<'a> {
    pub fn insert(&mut self, insert: &'a ast::Insert) -> Result<Statement<Logical>> {
        let target = self.named_target(&insert.table)?;
        self.insert_into(target, insert)
    }

    pub fn insert_into(
        &mut self,
        target: ScopeTable,
        insert: &'a ast::Insert,
    ) -> Result<Statement<Logical>> {
        self.locking = Some(SHARED);
        let scope = Scope::of(target);
        let listed = listed_fields(insert, &scope)?;
        let row = &scope.tables[0].row_to_insert(&insert.columns, &listed)?;
        if insert.replace {
            scope.tables[0].row_to_delete()?;
        }
        let columns = listed.iter().map(|field| row.position(field)).collect::<Result<Vec<_>>>()?;
        let table = &row.table;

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
        let mut outputs: Vec<_> =
            source.fields.iter().map(|field| (field.id, field.ty.clone())).collect();
        let (values, reads_row, on_duplicate) = self.in_block(|binder| {
            binder.block().scope = scope;
            // Of a view that joins, only the columns of the written table have values.
            let Scope { tables, unqualified } = &mut binder.block().scope;
            tables[0].fields.retain(|field| row.ids.contains(&field.id));
            unqualified.truncate(tables[0].fields.len());
            let values = match &insert.source {
                ast::InsertSource::Values(rows) => Some(binder.rows(table, &columns, rows)?),
                ast::InsertSource::Query(_) => None,
            };
            let reads_row = binder.block().uses.columns > 0;
            let on_duplicate = match (insert.replace, insert.on_duplicate.is_empty()) {
                (true, _) => OnDuplicate::Replace,
                (false, true) => OnDuplicate::Fail,
                (false, false) => {
                    binder.upsert(insert, row, &columns, &mut source, &mut outputs)?
                }
            };
            Ok((values, reads_row, on_duplicate))
        })?;
        self.refuse_read_by_subquery(table, &table.name.name)?;

        let target = write_table(table, self.session)?;
        let read_row = reads_row.then(|| row.ids.clone());
        let action =
            Insert { target, columns, values, read_row, on_duplicate, ignore: insert.ignore };
        Ok(Statement { input: source.plan, outputs, action: Action::Insert(action) })
    }

    fn named_target(&mut self, name: &ast::TableName) -> Result<ScopeTable> {
        let (name, session) = (self.table_name(name)?, self.session);
        match (session.temporary_table(&name), session.catalog().relation(&name)) {
            (Some(table), _) | (None, Some(Relation::Table(table))) => Ok(self.table_target(table)),
            (None, Some(Relation::View(view))) => {
                let (output, updatable) = self.view(view, None)?;
                let table = ScopeTable::derived(&name.name, output.fields);
                Ok(ScopeTable {
                    database: Some(name.database),
                    kind: TableKind::View(updatable),
                    ..table
                })
            }
            (None, None) => {
                session.catalog().database(&name.database).and_then(|_| Err(name.not_found()))
            }
        }
    }

    pub fn table_target(&mut self, table: &Arc<Table>) -> ScopeTable {
        self.progress.use_table(table);
        ScopeTable::base(table, &table.name.name, self.new_row(table))
    }

    fn rows(
        &mut self,
        table: &Table,
        columns: &[usize],
        rows: &'a [Vec<ast::Expr>],
    ) -> Result<Vec<Vec<Option<Expr>>>> {
        self.in_clause(Clause::Value, |binder| {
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
        })
    }

    /// `ON DUPLICATE KEY UPDATE`, whose values may read the existing row, the new one, and the
    /// query's tables. What they read of those is added to `outputs`.
    fn upsert(
        &mut self,
        insert: &'a ast::Insert,
        row: &BaseRow,
        columns: &[usize],
        source: &mut Output,
        outputs: &mut Vec<(ColumnId, DataType)>,
    ) -> Result<OnDuplicate> {
        let BaseRow { table, ids: existing } = row;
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
        let source_fields: Vec<_> = source.scope.fields().cloned().collect();
        block.scope.append(std::mem::take(&mut source.scope));

        let mut assignments = Vec::new();
        for (field, syntax) in assigned.iter().zip(&insert.on_duplicate) {
            assignments.push(self.assignment(row, field, &syntax.value)?);
        }
        let mut read = HashSet::new();
        for value in assignments.iter().filter_map(|assignment| assignment.value.as_ref()) {
            value.walk(&mut |part| read.extend(as_column(part)));
        }
        let (mut row, available) = ([&existing[..], &new].concat(), columns_of(&source.plan));
        for field in source_fields.into_iter().filter(|field| read.remove(&field.id)) {
            if !available.contains(&field.id) {
                return Err(Error::unsupported(
                    "ON DUPLICATE KEY UPDATE reading a column beneath DISTINCT",
                ));
            }
            row.push(field.id);
            outputs.push((field.id, field.ty));
        }
        for value in assignments.iter().filter_map(|assignment| assignment.value.as_ref()) {
            refuse_repeated_read(value, table.id, &row)?;
        }
        Ok(OnDuplicate::Update { row, assignments })
    }
}

/// The columns that get values.
fn listed_fields<'s>(insert: &ast::Insert, scope: &'s Scope) -> Result<Vec<&'s Field>> {
    if insert.columns.is_empty() {
        let all_defaults = matches!(&insert.source, ast::InsertSource::Values(rows)
            if rows.first().is_some_and(Vec::is_empty));
        return Ok(scope.fields().filter(|field| !field.invisible && !all_defaults).collect());
    }
    let mut fields: Vec<&Field> = Vec::with_capacity(insert.columns.len());
    for name in &insert.columns {
        let field = scope.field(scope.require(name, Clause::Value.name())?);
        if fields.iter().any(|earlier| std::ptr::eq(*earlier, field)) {
            let message = format!("Column '{}' specified twice", field.name);
            return Err(Error::new(code::FIELD_SPECIFIED_TWICE, message));
        }
        fields.push(field);
    }
    Ok(fields)
}
