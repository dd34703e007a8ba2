//! A query expression: `WITH`, a body, and the order and limit after it.

use hashbrown::HashSet;
use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::{Expr, Logical};
use rutile_types::{Error, Result, Rows, code};

use crate::binder::{Binder, Clause, Output, QUERY_DEPTH, QUERY_EXPANSION};
use crate::merging::is_mergeable;
use crate::recursion::Step;
use crate::scope::{Field, Scope, duplicate_alias};
use crate::select::Tail;

/// A common table expression, with what was in force where it was defined.
pub struct CommonTable<'a> {
    definition: &'a ast::CommonTable,
    recursive: bool,
    enclosing_blocks: usize,
    may_lift: bool,
    being_bound: bool,
    used: bool,
    pub step: Option<Step>,
}

impl<'a> Binder<'a> {
    pub fn query(&mut self, query: &'a ast::Query) -> Result<Output> {
        let tail =
            Tail { order_by: &query.order_by, limit: query.limit.as_ref(), locks: &query.locks };
        self.with(query.with.as_ref(), |binder| binder.body(&query.body, tail))
    }

    pub fn body(&mut self, body: &'a ast::QueryBody, tail: Tail<'a>) -> Result<Output> {
        self.deeper(QUERY_DEPTH, |binder| {
            let output = match body {
                ast::QueryBody::Select(select) => return binder.select(select, tail),
                ast::QueryBody::Values(rows) => binder.values(rows)?,
                ast::QueryBody::Nested(_) if !tail.locks.is_empty() => {
                    return Err(Error::unsupported("a locking clause after parentheses"));
                }
                ast::QueryBody::Nested(query) => binder.query(query)?,
                ast::QueryBody::SetOperation { first, rest } => {
                    binder.set_operation(first, rest, tail.locks)?
                }
            };
            binder.ordered(output, tail)
        })
    }

    pub fn with<T>(
        &mut self,
        with: Option<&'a ast::With>,
        bind: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let Some(with) = with else { return bind(self) };
        let outer = self.common_tables.len();
        let mut names = HashSet::new();
        for definition in &with.tables {
            if !names.insert(&definition.name) {
                return Err(duplicate_alias(&definition.name));
            }
            self.common_tables.push(CommonTable {
                definition,
                recursive: with.recursive,
                enclosing_blocks: self.blocks.len(),
                may_lift: self.may_lift,
                being_bound: false,
                used: false,
                step: None,
            });
        }
        let bound = bind(self)?;
        self.common_tables.truncate(outer);
        Ok(bound)
    }

    /// Binds the common table expression of this name, if there is one.
    pub fn common_table(&mut self, name: &str) -> Result<Option<Output>> {
        let found = self.common_tables.iter().rposition(|table| {
            table.definition.name == name && (table.recursive || !table.being_bound)
        });
        let Some(at) = found else { return Ok(None) };
        let CommonTable { definition, enclosing_blocks, may_lift, being_bound, used, .. } =
            self.common_tables[at];
        if being_bound {
            return self.previous_round(at, name).map(Some);
        }
        if used {
            self.progress
                .expand(QUERY_EXPANSION + definition.query.span.text(self.source.sql).len())?;
        }
        let later_tables = self.common_tables.split_off(at + 1);
        let inner_blocks = self.blocks.split_off(enclosing_blocks);
        let may_lift = std::mem::replace(&mut self.may_lift, may_lift);
        self.common_tables[at].being_bound = true;
        let output = match self.common_tables[at].recursive {
            true => self.recursive_table(at, definition)?,
            false => self.derived(&definition.query, &definition.columns)?,
        };
        self.common_tables[at].being_bound = false;
        self.common_tables[at].used = true;
        self.may_lift = may_lift;
        self.blocks.extend(inner_blocks);
        self.common_tables.extend(later_tables);

        // Each use runs the query again, where MySQL runs it once.
        if used && is_volatile(&output.plan) {
            return Err(Error::unsupported("reuse of a nondeterministic common table expression"));
        }
        Ok(Some(output))
    }

    /// Binds a query that stands for a table, giving its columns `names` if there are any.
    pub fn derived(&mut self, query: &'a ast::Query, names: &[String]) -> Result<Output> {
        self.progress.open_derived_tables += 1;
        let mut output = self.query(query)?;
        self.progress.open_derived_tables -= 1;
        rename(&mut output.fields, names)?;
        Ok(if is_mergeable(query, &output) { output } else { self.as_stored(output) })
    }

    fn values(&mut self, rows: &'a [Vec<ast::Expr>]) -> Result<Output> {
        let width = rows.first().map_or(0, Vec::len);
        if width == 0 {
            let message = "Each row of a VALUES clause must have at least one column, unless when \
                           used as source in an INSERT statement.";
            return Err(Error::new(code::TABLE_VALUE_CONSTRUCTOR_MUST_HAVE_COLUMNS, message));
        }
        if let Some(at) = rows.iter().position(|row| row.len() != width) {
            return Err(wrong_value_count(at));
        }
        let rows = self.in_block(|binder| {
            binder.in_clause(Clause::Value, |binder| {
                rows.iter().map(|row| binder.exprs(row)).collect::<Result<Vec<_>>>()
            })
        })?;
        let mut fields = Vec::with_capacity(width);
        for at in 0..width {
            let ty = self.column_type(rows.iter().map(|row| &row[at].ty).collect())?;
            fields.push(Field::new(format!("column_{at}"), self.progress.new_column(), ty));
        }
        let convert = |(value, field): (Expr, &Field)| functions::cast_to(value, field.ty.clone());
        let rows = rows.into_iter().map(|row| row.into_iter().zip(&fields).map(convert).collect());
        Ok(values_of(rows.collect(), fields))
    }

    pub fn constant_rows(&mut self, rows: Rows) -> Output {
        self.progress.depends_on_session = true;
        let fields: Vec<_> = (rows.columns.into_iter())
            .map(|(name, ty)| Field::new(name, self.progress.new_column(), ty))
            .collect();
        let literal = |(value, field): (_, &Field)| Expr::literal(value, field.ty.clone());
        let rows = rows.rows.into_iter().map(|row| row.into_iter().zip(&fields).map(literal));
        values_of(rows.map(Iterator::collect).collect(), fields)
    }

    pub fn filtered_rows(&mut self, rows: Rows, filter: Option<&'a ast::Expr>) -> Result<Output> {
        let Output { plan, fields, .. } = self.constant_rows(rows);
        self.in_block(|binder| {
            binder.block().scope = Scope::anonymous(fields.clone());
            Ok(Output::new(binder.filter(plan, filter)?, fields))
        })
    }
}

/// Gives the columns of a table their names, if there are any, and checks that all differ.
pub fn rename(fields: &mut [Field], names: &[String]) -> Result<()> {
    if !names.is_empty() && names.len() != fields.len() {
        let message = "In definition of view, derived table or common table expression, SELECT \
                       list and column names list have different column counts";
        return Err(Error::new(code::VIEW_WRONG_LIST, message));
    }
    fields.iter_mut().zip(names).for_each(|(field, name)| field.name.clone_from(name));
    let mut seen = HashSet::new();
    match fields.iter().find(|field| !seen.insert(field.name.to_lowercase())) {
        Some(Field { name, .. }) => {
            Err(Error::new(code::DUP_FIELDNAME, format!("Duplicate column name '{name}'")))
        }
        None => Ok(()),
    }
}

/// Whether the query limits its result, inside or outside its parentheses.
pub fn has_limit(query: &ast::Query) -> bool {
    query.limit.is_some()
        || matches!(&query.body, ast::QueryBody::Nested(inner) if has_limit(inner))
}

/// `row` counts from 0.
pub fn wrong_value_count(row: usize) -> Error {
    let message = format!("Column count doesn't match value count at row {}", row + 1);
    Error::new(code::WRONG_VALUE_COUNT_ON_ROW, message)
}

fn values_of(rows: Vec<Vec<Expr>>, fields: Vec<Field>) -> Output {
    let columns = fields.iter().map(|field| (field.id, field.ty.clone())).collect();
    Output::new(Logical::Values { columns, rows }, fields)
}

fn is_volatile(plan: &Logical) -> bool {
    !plan.expressions().into_iter().all(functions::is_repeatable)
        || plan.inputs().into_iter().any(is_volatile)
}
