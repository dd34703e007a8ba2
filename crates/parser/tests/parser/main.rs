//! The parser, through its public interface.

mod errors;
mod limits;
mod mutation;
mod shape;
mod text;
mod trees;

use rutile_parser::ast::{Expr, Statement};
use rutile_parser::{Dialect, ParseError};

/// One statement a line, each of which MySQL 8.4 parses. Together they use every rule.
const VALID: &str = include_str!("valid.sql");

fn statement(sql: &str) -> Statement {
    let parsed = rutile_parser::parse(sql.as_bytes(), Dialect::default());
    let parsed = parsed.unwrap_or_else(|error| panic!("{sql}: {error}"));
    assert_eq!(parsed.end, sql.len(), "{sql}");
    parsed.statement
}

fn expr(sql: &str, dialect: Dialect) -> Expr {
    rutile_parser::parse_expr(sql.as_bytes(), dialect).unwrap_or_else(|e| panic!("{sql}: {e}"))
}

fn error(sql: &str) -> ParseError {
    match rutile_parser::parse(sql.as_bytes(), Dialect::default()) {
        Ok(_) => panic!("parsed: {sql:.200}"),
        Err(error) => error,
    }
}

/// A tree as text, to compare with one that was spelled in another way.
fn without_spans(tree: impl std::fmt::Debug) -> String {
    let text = format!("{tree:?}");
    let mut parts = text.split("Span {");
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| part.split_once('}').unwrap().1)).collect()
}
