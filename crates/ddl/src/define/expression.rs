//! The expressions of a definition: generated columns, defaults, checks and keys. Each is kept as text.

use rutile_catalog::{Column, ColumnDefault, Table, same_name};
use rutile_parser::ast::{BinaryOp, Expr, ExprKind, Literal, UnaryOp};
use rutile_parser::{Dialect, parse_expr};
use rutile_types::{Error, Result, code};

use super::print::{Printed, Unprintable, print};

/// Functions with effects, or that read the state of a session: no definition may call them.
const STATEFUL: &[&str] = &[
    "benchmark",
    "found_rows",
    "get_lock",
    "is_free_lock",
    "is_used_lock",
    "last_insert_id",
    "load_file",
    "release_all_locks",
    "release_lock",
    "row_count",
    "sleep",
    "version",
];

/// Functions whose result is not fixed by their arguments: only a default may call them.
const UNSTABLE: &[&str] = &[
    "connection_id",
    "curdate",
    "current_role",
    "current_user",
    "curtime",
    "database",
    "now",
    "rand",
    "random_bytes",
    "schema",
    "session_user",
    "sysdate",
    "system_user",
    "unix_timestamp",
    "user",
    "utc_date",
    "utc_time",
    "utc_timestamp",
    "uuid",
    "uuid_short",
];

/// Functions that MySQL takes for conditions.
const PREDICATES: &[&str] = &[
    "is_ipv4",
    "is_ipv6",
    "is_uuid",
    "isnull",
    "json_contains",
    "json_contains_path",
    "json_overlaps",
    "json_schema_valid",
    "json_valid",
    "member_of",
    "regexp_like",
    "strcmp",
];

/// What an expression belongs to, with the name of the column or of the constraint.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Generated(&'a str),
    Default(&'a str),
    Check(&'a str),
    Index(&'a str),
}

/// Checks all that does not depend on the table, and gives the text to keep.
pub fn define_expression(expr: &Expr, owner: Owner<'_>, charset: &str) -> Result<Printed> {
    let printed = print(expr, charset).map_err(|found| match found {
        Unprintable::Variable => owner.reads_variable(),
        Unprintable::Other => owner.calls(None),
        Unprintable::Aggregate => {
            Error::new(code::INVALID_GROUP_FUNC_USE, "Invalid use of group function")
        }
    })?;
    let is_default = matches!(owner, Owner::Default(_));
    let forbidden = |name: &&String| {
        STATEFUL.contains(&name.as_str()) || (!is_default && UNSTABLE.contains(&name.as_str()))
    };
    if let Some(function) = printed.functions.iter().find(forbidden) {
        return Err(owner.calls(Some(function)));
    }
    if let (Owner::Check(name), false) = (owner, is_condition(expr)) {
        let message =
            format!("An expression of non-boolean type specified to a check constraint '{name}'.");
        return Err(Error::new(code::NON_BOOLEAN_EXPR_FOR_CHECK_CONSTRAINT, message));
    }
    // The added parentheses count towards the parser's limit on depth.
    columns_of(&printed.sql)?;
    Ok(printed)
}

/// The names of the columns that a kept expression reads.
pub fn columns_of(sql: &str) -> Result<Vec<String>> {
    let expr = parse_expr(sql.as_bytes(), Dialect::default());
    let expr = expr.map_err(|error| Error::new(code::PARSE_ERROR, error.to_string()))?;
    let printed = print(&expr, "utf8mb4");
    Ok(printed.map_err(|_| Error::internal("a kept expression is not valid"))?.columns)
}

/// The expression that gives a column its value or its default.
pub fn column_expression(column: &Column) -> Option<(Owner<'_>, &str)> {
    match (&column.generated, &column.default) {
        (Some(generated), _) if column.hidden => Some((Owner::Index(&column.name), &generated.sql)),
        (Some(generated), _) => Some((Owner::Generated(&column.name), &generated.sql)),
        (None, ColumnDefault::Expression(sql)) => Some((Owner::Default(&column.name), sql)),
        _ => None,
    }
}

/// Checks that each expression reads only columns whose values are known when it runs.
pub fn check_references(table: &Table) -> Result<()> {
    let columns = table.columns.iter().enumerate();
    let of_columns = columns.filter_map(|(at, column)| Some((at, column_expression(column)?)));
    let checks = table.checks.iter();
    let of_checks = checks.map(|check| (usize::MAX, (Owner::Check(&check.name), &*check.sql)));
    for (position, (owner, sql)) in of_columns.chain(of_checks) {
        for name in columns_of(sql)? {
            let at = table.find_column(&name).ok_or_else(|| owner.reads_unknown(&name))?;
            let read = &table.columns[at];
            if read.auto_increment {
                return Err(owner.reads_auto_increment());
            }
            let computed = match owner {
                Owner::Default(_) => column_expression(read).is_some(),
                Owner::Generated(_) | Owner::Check(_) | Owner::Index(_) => read.generated.is_some(),
            };
            if computed && at >= position {
                return Err(owner.reads_later());
            }
        }
    }
    Ok(())
}

/// Refuses to drop or rename `column` of `table` while the expression `sql` reads it.
pub fn check_unused(column: &str, table: &str, owner: Owner<'_>, sql: &str) -> Result<()> {
    if !columns_of(sql)?.iter().any(|read| same_name(read, column)) {
        return Ok(());
    }
    Err(match owner {
        Owner::Index(_) => Error::new(
            code::DEPENDENT_BY_FUNCTIONAL_INDEX,
            format!(
                "Column '{column}' has a functional index dependency and cannot be dropped or \
                 renamed."
            ),
        ),
        Owner::Generated(_) => Error::new(
            code::DEPENDENT_BY_GENERATED_COLUMN,
            format!("Column '{column}' has a generated column dependency."),
        ),
        Owner::Default(_) => Error::new(
            code::DEPENDENT_BY_DEFAULT_GENERATED_VALUE,
            format!(
                "Column '{column}' of table '{table}' has a default value expression dependency \
                 and cannot be dropped or renamed."
            ),
        ),
        Owner::Check(name) => Error::new(
            code::DEPENDENT_BY_CHECK_CONSTRAINT,
            format!(
                "Check constraint '{name}' uses column '{column}', hence column cannot be dropped \
                 or renamed."
            ),
        ),
    })
}

fn is_condition(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Function(function) => PREDICATES.contains(&function.name.as_str()),
        ExprKind::Literal(Literal::Bool(_))
        | ExprKind::Unary { op: UnaryOp::Not, .. }
        | ExprKind::Binary { op: BinaryOp::Xor, .. }
        | ExprKind::Compare { .. }
        | ExprKind::And(_)
        | ExprKind::Or(_)
        | ExprKind::Is { .. }
        | ExprKind::Between { .. }
        | ExprKind::Like { .. }
        | ExprKind::InList { .. } => true,
        _ => false,
    }
}

impl Owner<'_> {
    fn calls(self, function: Option<&String>) -> Error {
        let (subject, unnamed, named) = match self {
            Self::Index(name) => {
                let message = format!(
                    "Expression of functional index '{name}' contains a disallowed function."
                );
                return Error::new(code::FUNCTIONAL_INDEX_FUNCTION_IS_NOT_ALLOWED, message);
            }
            Self::Generated(name) => (
                format!("Expression of generated column '{name}' contains a"),
                code::GENERATED_COLUMN_FUNCTION_IS_NOT_ALLOWED,
                code::GENERATED_COLUMN_NAMED_FUNCTION_IS_NOT_ALLOWED,
            ),
            Self::Default(name) => (
                format!("Default value expression of column '{name}' contains a"),
                code::DEFAULT_VAL_GENERATED_FUNCTION_IS_NOT_ALLOWED,
                code::DEFAULT_VAL_GENERATED_NAMED_FUNCTION_IS_NOT_ALLOWED,
            ),
            Self::Check(name) => (
                format!("An expression of a check constraint '{name}' contains"),
                code::CHECK_CONSTRAINT_FUNCTION_IS_NOT_ALLOWED,
                code::CHECK_CONSTRAINT_NAMED_FUNCTION_IS_NOT_ALLOWED,
            ),
        };
        match function {
            Some(name) => Error::new(named, format!("{subject} disallowed function: {name}.")),
            None => Error::new(unnamed, format!("{subject} disallowed function.")),
        }
    }

    fn reads_variable(self) -> Error {
        match self {
            Self::Generated(name) | Self::Default(name) | Self::Index(name) => Error::new(
                code::DEFAULT_VAL_GENERATED_VARIABLES,
                format!(
                    "Default value expression of column '{name}' cannot refer user or system \
                     variables."
                ),
            ),
            Self::Check(name) => Error::new(
                code::CHECK_CONSTRAINT_VARIABLES,
                format!(
                    "An expression of a check constraint '{name}' cannot refer to a user or \
                     system variable."
                ),
            ),
        }
    }

    fn reads_unknown(self, column: &str) -> Error {
        let unknown =
            |place| Error::new(code::BAD_FIELD, format!("Unknown column '{column}' in '{place}'"));
        match self {
            Self::Generated(_) => unknown("generated column function"),
            Self::Index(_) => unknown("functional index"),
            Self::Default(_) => unknown("default value expression"),
            Self::Check(name) => Error::new(
                code::CHECK_CONSTRAINT_REFERS_UNKNOWN_COLUMN,
                format!("Check constraint '{name}' refers to non-existing column '{column}'."),
            ),
        }
    }

    fn reads_auto_increment(self) -> Error {
        let (code, subject) = match self {
            Self::Index(name) => (
                code::FUNCTIONAL_INDEX_REF_AUTO_INCREMENT,
                format!("Functional index '{name}' cannot refer to an"),
            ),
            Self::Generated(name) => (
                code::GENERATED_COLUMN_REF_AUTO_INC,
                format!("Generated column '{name}' cannot refer to"),
            ),
            Self::Default(name) => (
                code::DEFAULT_VAL_GENERATED_REF_AUTO_INC,
                format!("Default value expression of column '{name}' cannot refer to an"),
            ),
            Self::Check(name) => (
                code::CHECK_CONSTRAINT_REFERS_AUTO_INCREMENT_COLUMN,
                format!("Check constraint '{name}' cannot refer to an"),
            ),
        };
        Error::new(code, format!("{subject} auto-increment column."))
    }

    fn reads_later(self) -> Error {
        match self {
            Self::Default(name) => Error::new(
                code::DEFAULT_VAL_GENERATED_NON_PRIOR,
                format!(
                    "Default value expression of column '{name}' cannot refer to a column defined \
                     after it if that column is a generated column or has an expression as \
                     default value."
                ),
            ),
            Self::Generated(_) | Self::Check(_) | Self::Index(_) => Error::new(
                code::GENERATED_COLUMN_NON_PRIOR,
                "Generated column can refer only to generated columns defined prior to it.",
            ),
        }
    }
}
