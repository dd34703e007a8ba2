//! Turns a syntax tree into a logical plan: resolves names, names the result's columns, and checks
//! what MySQL checks before it runs a statement. It knows nothing of costs or storage, and leaves
//! the typing of each operator and function to `rutile-functions`.
//!
//! ```text
//! SELECT a, SUM(b) + 1 AS s        Extend     s = #4 + 1
//! FROM t WHERE c = 7          =>     Aggregate  #3 = #0, #4 = sum(#1)
//! GROUP BY a                           Filter     #2 = ?0
//!                                        Scan t     #0 #1 #2
//! ```
//!
//! Every column gets a number that is unique in the statement, so a subquery reads a column of an
//! enclosing query just as it reads its own. Views and common table expressions are bound afresh
//! at each use, and leave no trace in the plan.

mod aggregate;
mod binder;
mod cast;
mod comparison;
mod definition;
mod dependence;
mod expr;
mod finish;
mod found_rows;
mod frame;
mod from;
mod grouping;
mod insert;
mod json_table;
mod literal;
mod merging;
mod modify;
mod names;
mod own_writes;
mod query;
mod recursion;
mod relation;
mod rollup;
mod scope;
mod select;
mod set_operation;
#[cfg(test)]
mod tests;
mod updatable;
mod window;

use std::sync::Arc;

use rutile_catalog::{Catalog, Table, TableName};
use rutile_parser::{Dialect, Shape, ast};
use rutile_plan::logical::Limit;
use rutile_plan::{Expr, Logical, Statement};
use rutile_types::{
    Charset, Context, DataType, Error, Result, ResultColumn, Rows, SqlMode, TypedValue, Value,
};

use crate::binder::{Binder, Progress};
pub use crate::definition::{bind_table_expression, write_table};
pub use crate::literal::lifted_value;
pub use rutile_functions::Settings;

/// What the binder may ask of the session that sent the statement.
pub trait Session {
    fn catalog(&self) -> &Catalog;

    /// It hides the catalog's relation of the same name, except from views.
    fn temporary_table(&self, _: &TableName) -> Option<&Arc<Table>> {
        None
    }

    /// The most rows that a query without `LIMIT` sends.
    fn select_limit(&self) -> Option<u64> {
        None
    }

    fn database(&self) -> Option<&str>;

    fn context(&self) -> &Context;

    fn settings(&self) -> Settings;

    fn client_charset(&self) -> Charset;

    /// `global` is the scope, if the statement names one.
    fn system_variable(&self, name: &str, global: Option<bool>) -> Result<TypedValue>;

    /// The value of a function without arguments that describes the session, like `DATABASE()`.
    fn session_function(&self, name: &str) -> Option<TypedValue>;

    /// The type of a column of `JSON_TABLE`, which follows the rules of `CREATE TABLE`.
    fn column_type(&self, _: &ast::JsonPathColumn) -> Result<DataType> {
        Err(Error::unsupported("JSON_TABLE"))
    }

    /// A table of `information_schema`. Asked when the catalog has no such relation.
    fn system_table(&self, name: &TableName) -> Result<Option<Rows>>;
}

/// The text that a syntax tree came from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub sql: &'a [u8],
    pub parameters: Parameters<'a>,
}

/// What becomes a parameter of the plan.
#[derive(Clone, Copy)]
pub enum Parameters<'a> {
    None,
    /// The type of each `?`.
    Placeholders(&'a [DataType]),
    /// Those literals whose values cannot change the plan's names, types or validity.
    Literals(&'a Shape),
}

#[derive(Debug)]
pub struct Bound {
    pub statement: Statement<Logical>,
    /// Of a query. The values of a decimal column may come as their text.
    pub columns: Option<Arc<[ResultColumn]>>,
    /// The user variables of `SELECT ... INTO`, in lower case.
    pub into_variables: Vec<String>,
    /// Each base table that is used, once.
    pub tables: Vec<Arc<Table>>,
    /// False if the plan holds a variable's value or type, a session function or a system table.
    pub cacheable: bool,
    /// Ascending. Parameter `i` of the plan is the literal `lifted[i]` of the [`Shape`].
    pub lifted: Vec<usize>,
    /// Whether any function is [`rutile_plan::Volatility::Effectful`].
    pub has_effects: bool,
    pub warnings: Vec<Error>,
}

/// Binds a query, `INSERT`, `REPLACE`, `UPDATE` or `DELETE`.
pub fn bind(statement: &ast::Statement, source: &Source, session: &dyn Session) -> Result<Bound> {
    let mut progress = Progress::default();
    let mut binder = Binder::new(*source, session, &mut progress);
    let statement = match statement {
        ast::Statement::Query(query) => return bind_result(query, true, source, session),
        ast::Statement::Insert(insert) => binder.insert(insert)?,
        ast::Statement::Update(update) => binder.update(update)?,
        ast::Statement::Delete(delete) => binder.delete(delete)?,
        _ => return Err(Error::unsupported("a plan for this kind of statement")),
    };
    progress.refuse_found_rows()?;
    Ok(progress.finish(statement))
}

/// Binds an insert into `table`, which is being created, so that its name may still mean another.
pub fn bind_fill(
    table: &Arc<Table>,
    insert: &ast::Insert,
    source: &Source,
    session: &dyn Session,
) -> Result<Bound> {
    let mut progress = Progress::default();
    let mut binder = Binder::new(*source, session, &mut progress);
    let target = binder.table_target(table);
    let statement = binder.insert_into(target, insert)?;
    progress.refuse_found_rows()?;
    Ok(progress.finish(statement))
}

pub fn bind_query(query: &ast::Query, source: &Source, session: &dyn Session) -> Result<Bound> {
    bind_result(query, false, source, session)
}

/// `is_statement` unless the query is a part of a definition.
fn bind_result(
    query: &ast::Query,
    is_statement: bool,
    source: &Source,
    session: &dyn Session,
) -> Result<Bound> {
    let mut progress = Progress::default();
    let mut output = Binder::new(*source, session, &mut progress).query(query)?;
    progress.count_found_rows(query, &mut output.plan)?;
    let is_sent = is_statement && query.into.is_empty();
    let texts = if is_sent { finish::send_as_text(&mut output.plan) } else { Vec::new() };
    if let Some(count) = session.select_limit().filter(|_| is_statement && !query::has_limit(query))
    {
        let count = Expr::literal(Value::Int(count.cast_signed()), DataType::bigint(true));
        let limit = Limit { count, offset: None, counts_input: progress.counts_found_rows };
        output.plan = select::sort_and_limit(output.plan, Vec::new(), Some(limit));
    }
    if !query.into.is_empty() && query.into.len() != output.fields.len() {
        return Err(set_operation::different_widths());
    }
    let into_variables = query.into.iter().map(|name| name.to_lowercase()).collect();
    let mut bound = Bound { into_variables, ..progress.finish_query(output) };
    for (id, ty) in &mut bound.statement.outputs {
        if let Some((_, text)) = texts.iter().find(|(changed, _)| changed == id) {
            *ty = text.clone();
        }
    }
    Ok(bound)
}

/// Binds a query that gives one row of these values, for `SET` and `DO`.
pub fn bind_values(exprs: &[&ast::Expr], source: &Source, session: &dyn Session) -> Result<Bound> {
    let mut progress = Progress::default();
    let output = Binder::new(*source, session, &mut progress).single_row(exprs)?;
    Ok(progress.finish_query(output))
}

/// Binds a query over rows that are already at hand, for `SHOW ... WHERE`.
pub fn bind_rows(
    rows: Rows,
    filter: Option<&ast::Expr>,
    source: &Source,
    session: &dyn Session,
) -> Result<Bound> {
    let mut progress = Progress::default();
    let output = Binder::new(*source, session, &mut progress).filtered_rows(rows, filter)?;
    Ok(progress.finish_query(output))
}

/// The base tables behind the name of a table or a view.
pub fn base_tables(name: &ast::TableName, session: &dyn Session) -> Result<Vec<Arc<Table>>> {
    let mut progress = Progress::default();
    let source = Source { sql: &[], parameters: Parameters::None };
    Binder::new(source, session, &mut progress).relation(name, &name.name, &[], None)?;
    Ok(progress.tables)
}

/// The modes that change how text is parsed.
pub fn dialect(mode: SqlMode) -> Dialect {
    Dialect {
        ansi_quotes: mode.contains(SqlMode::ANSI_QUOTES),
        no_backslash_escapes: mode.contains(SqlMode::NO_BACKSLASH_ESCAPES),
        pipes_as_concat: mode.contains(SqlMode::PIPES_AS_CONCAT),
        high_not_precedence: mode.contains(SqlMode::HIGH_NOT_PRECEDENCE),
        ignore_space: mode.contains(SqlMode::IGNORE_SPACE),
        real_as_float: mode.contains(SqlMode::REAL_AS_FLOAT),
    }
}
