//! The expressions in a table's definition, which the catalog keeps as text.

use std::sync::Arc;

use rutile_catalog::{ColumnDefault, Table};
use rutile_functions as functions;
use rutile_parser::Dialect;
use rutile_plan::{ColumnId, Expr, WriteTable};
use rutile_types::{Collation, Error, Result, code};

use crate::binder::{Binder, Clause, Progress};
use crate::relation::syntax_error;
use crate::scope::{Field, Scope, ScopeTable};
use crate::{Parameters, Session, Settings, Source};

/// Binds a default, a generated column or a check. In the result, a column is its position.
///
/// `clause` is what messages call the place, as in MySQL: `default value expression`,
/// `generated column function` or `check constraint`.
pub fn bind_table_expression(
    sql: &str,
    table: &Table,
    clause: &str,
    session: &dyn Session,
) -> Result<Expr> {
    let source = Source { sql: sql.as_bytes(), parameters: Parameters::None };
    let syntax = rutile_parser::parse_expr(source.sql, Dialect::default()).map_err(syntax_error)?;
    let code = match clause {
        _ if clause.starts_with("check") => code::CHECK_CONSTRAINT_FUNCTION_IS_NOT_ALLOWED,
        _ if clause.starts_with("default") => code::DEFAULT_VAL_GENERATED_FUNCTION_IS_NOT_ALLOWED,
        _ => code::GENERATED_COLUMN_FUNCTION_IS_NOT_ALLOWED,
    };
    let message = format!("A {clause} cannot hold a subquery, a variable or a session function");
    let mut progress = Progress::default();
    // The stored value must not depend on the character set or week mode of whoever writes the row.
    let mut binder = Binder {
        settings: Settings {
            collation: Collation::DEFAULT,
            default_week_format: 0,
            ..session.settings()
        },
        charset: Collation::DEFAULT.charset(),
        not_self_contained: Some(Error::new(code, message)),
        ..Binder::new(source, session, &mut progress)
    };
    let columns = (0..).zip(&table.columns).filter(|(_, column)| !column.hidden);
    let fields = columns.map(|(at, c)| Field::new(c.name.clone(), ColumnId(at), c.ty.clone()));
    let scope = Scope::of(ScopeTable::derived(&table.name.name, fields.collect()));
    let bound = binder.in_block(|binder| {
        binder.block().scope = scope;
        binder.in_clause(Clause::Value, |binder| binder.expr(&syntax))
    });
    bound.map_err(|error| match error.message().strip_suffix("'field list'") {
        Some(start) => Error::new(code::BAD_FIELD, format!("{start}'{clause}'")),
        None => error,
    })
}

/// A table with all that writing to it must evaluate.
pub fn write_table(table: &Arc<Table>, session: &dyn Session) -> Result<WriteTable> {
    let bind = |sql, clause| bind_table_expression(sql, table, clause, session);
    let (mut defaults, mut generated, mut checks) = (Vec::new(), Vec::new(), Vec::new());
    for (at, column) in table.columns.iter().enumerate() {
        if let ColumnDefault::Expression(sql) = &column.default {
            defaults.push((at, bind(sql, "default value expression")?));
        }
        if let Some(definition) = &column.generated {
            generated.push((at, bind(&definition.sql, "generated column function")?));
        }
    }
    for check in table.checks.iter().filter(|check| check.enforced) {
        let condition = functions::condition(bind(&check.sql, "check constraint")?);
        checks.push((check.name.clone(), condition));
    }
    Ok(WriteTable { table: table.clone(), defaults, generated, checks })
}
