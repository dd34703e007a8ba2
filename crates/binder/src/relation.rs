//! What the name of a table means: a common table expression, a table, a view or a system table.

use std::sync::Arc;

use rutile_catalog::{Relation, SchemaState, Table, View, same_name};
use rutile_parser::{ParseError, ast};
use rutile_plan::logical::{Locking, Scan};
use rutile_plan::{ColumnId, Logical};
use rutile_types::{Error, Result, SqlMode, code};

use crate::binder::{Binder, COLUMN_EXPANSION, Output, QUERY_DEPTH, QUERY_EXPANSION};
use crate::merging::is_mergeable;
use crate::query::rename;
use crate::scope::{ScopeTable, TableKind, unknown_column};
use crate::updatable::Updatable;
use crate::{Parameters, Settings, Source, dialect};

impl Binder<'_> {
    pub fn relation(
        &mut self,
        name: &ast::TableName,
        alias: &str,
        hints: &[ast::IndexHint],
        locking: Option<Locking>,
    ) -> Result<(Logical, ScopeTable)> {
        if name.database.is_none()
            && let Some(output) = self.common_table(&name.name)?
        {
            return Ok((output.plan, ScopeTable::derived(alias, output.fields)));
        }
        let name = self.table_name(name)?;
        if let Some(table) = self.session.temporary_table(&name)
            && self.progress.open_views.is_empty()
        {
            return self.scan(table, alias, hints, locking);
        }
        let catalog = self.session.catalog();
        let (output, kind) = match catalog.relation(&name) {
            Some(Relation::Table(table)) => return self.scan(table, alias, hints, locking),
            Some(Relation::View(view)) => {
                if let Some(index) = hints.iter().flat_map(|hint| &hint.indexes).next() {
                    return Err(unknown_index(index, alias));
                }
                let (output, updatable) = self.view(view, locking)?;
                (output, TableKind::View(updatable))
            }
            None => match self.session.system_table(&name)? {
                Some(rows) => (self.constant_rows(rows), TableKind::Derived),
                None => {
                    catalog.database(&name.database)?;
                    return Err(name.not_found());
                }
            },
        };
        let table = ScopeTable::derived(alias, output.fields);
        Ok((output.plan, ScopeTable { database: Some(name.database), kind, ..table }))
    }

    /// Numbers the columns of one row of a table.
    pub fn new_row(&mut self, table: &Table) -> Vec<ColumnId> {
        table.columns.iter().map(|_| self.progress.new_column()).collect()
    }

    fn scan(
        &mut self,
        table: &Arc<Table>,
        alias: &str,
        hints: &[ast::IndexHint],
        locking: Option<Locking>,
    ) -> Result<(Logical, ScopeTable)> {
        self.progress.use_table(table);
        self.progress.expand(table.columns.len() * COLUMN_EXPANSION)?;
        if self.blocks.len() > 1 && self.progress.open_derived_tables == 0 {
            self.progress.read_by_subqueries.push(table.id);
        }
        let columns = self.new_row(table);
        let scan = Scan {
            table: table.clone(),
            alias: alias.to_owned(),
            columns: columns.clone(),
            allowed_indexes: allowed_indexes(table, alias, hints)?,
            locking,
        };
        Ok((Logical::Scan(scan), ScopeTable::base(table, alias, columns)))
    }

    pub fn view(
        &mut self,
        view: &View,
        locking: Option<Locking>,
    ) -> Result<(Output, Option<Updatable>)> {
        let (database, name) = (&view.name.database, &view.name.name);
        if self.progress.open_views.contains(&view.name) {
            let message = format!("`{database}`.`{name}` contains view recursion");
            return Err(Error::new(code::VIEW_RECURSIVE, message));
        }
        self.progress.expand(QUERY_EXPANSION + view.sql.len())?;
        let mode = SqlMode::parse(&view.sql_mode).map_err(Error::internal)?;
        let parsed = rutile_parser::parse(&view.sql, dialect(mode)).map_err(syntax_error)?;
        let ast::Statement::Query(query) = parsed.statement else {
            return Err(Error::internal("a view that is not a query"));
        };
        self.progress.open_views.push(view.name.clone());
        self.progress.open_derived_tables += 1;
        let source = Source { sql: &view.sql, parameters: Parameters::None };
        let mut binder = Binder {
            settings: Settings { collation: view.collation, ..self.settings },
            charset: view.collation.charset(),
            database: view.default_database.as_deref(),
            locking,
            ..Binder::new(source, self.session, self.progress)
        };
        let output = binder.deeper(QUERY_DEPTH / 2, |binder| binder.query(&query));
        let output = output.and_then(|output| {
            let (output, updatable) =
                if view.algorithm != "TEMPTABLE" && is_mergeable(&query, &output) {
                    let updatable = Updatable::of(&output);
                    (output, updatable)
                } else {
                    (self.as_stored(output), None)
                };
            Ok((with_columns(output, view)?, updatable))
        });
        self.progress.open_derived_tables -= 1;
        self.progress.open_views.pop();
        output.map_err(|error| {
            let missing = [code::NO_SUCH_TABLE, code::BAD_DB, code::BAD_FIELD, code::VIEW_INVALID];
            if !missing.into_iter().any(|code| error.is(code)) {
                return error;
            }
            let message = format!(
                "View '{database}.{name}' references invalid table(s) or column(s) or function(s) \
                 or definer/invoker of view lack rights to use them"
            );
            Error::new(code::VIEW_INVALID, message)
        })
    }
}

/// Gives a view the columns that it was created with, though a `*` in it may have grown since.
fn with_columns(mut output: Output, view: &View) -> Result<Output> {
    let names = output.fields.iter().map(|field| &field.name);
    if !names.eq(view.selected.iter().map(|(name, _)| name)) {
        let mut unclaimed = output.fields;
        let fields = view.selected.iter().map(|(name, _)| {
            let at = unclaimed.iter().position(|field| same_name(&field.name, name));
            at.map(|at| unclaimed.remove(at)).ok_or_else(|| unknown_column(name, "view"))
        });
        output.fields = fields.collect::<Result<_>>()?;
    }
    rename(&mut output.fields, &view.columns)?;
    Ok(output)
}

/// Hints for `ORDER BY` and `GROUP BY` are checked, but only advise.
fn allowed_indexes(
    table: &Table,
    alias: &str,
    hints: &[ast::IndexHint],
) -> Result<Option<Vec<usize>>> {
    let (mut chosen, mut ignored) = (None::<Vec<usize>>, Vec::new());
    for hint in hints {
        let positions = hint.indexes.iter().map(|name| {
            let found = table.declared_indexes().find(|(_, index)| {
                same_name(&index.name, name) && index.visible && index.state == SchemaState::Public
            });
            found.map(|(at, _)| at).ok_or_else(|| unknown_index(name, alias))
        });
        let positions = positions.collect::<Result<Vec<_>>>()?;
        match (hint.kind, hint.purpose) {
            (_, Some(ast::IndexHintPurpose::OrderBy | ast::IndexHintPurpose::GroupBy)) => {}
            (ast::IndexHintKind::Ignore, _) => ignored.extend(positions),
            _ => chosen.get_or_insert_default().extend(positions),
        }
    }
    let has = |kind| hints.iter().any(|hint| hint.kind == kind);
    if has(ast::IndexHintKind::Use) && has(ast::IndexHintKind::Force) {
        return Err(Error::new(code::WRONG_USAGE, "Incorrect usage of USE INDEX and FORCE INDEX"));
    }
    if chosen.is_none() && ignored.is_empty() {
        return Ok(None);
    }
    let allowed = |at: &usize| {
        chosen.as_ref().is_none_or(|chosen| chosen.contains(at)) && !ignored.contains(at)
    };
    Ok(Some((0..table.indexes.len()).filter(allowed).collect()))
}

fn unknown_index(index: &str, alias: &str) -> Error {
    let message = format!("Key '{index}' doesn't exist in table '{alias}'");
    Error::new(code::KEY_DOES_NOT_EXIST, message)
}

/// Of text that the catalog holds.
pub fn syntax_error(error: ParseError) -> Error {
    Error::new(code::Code::from_number(error.code), error.message)
}
