//! MySQL 8.4's SQL, from bytes to a syntax tree. It knows nothing about the catalog, types or
//! values, and of a session only the [`Dialect`] that its `sql_mode` gives.
//!
//! ```text
//!                 ┌─> parser ─> ast::Statement    for a statement not seen before
//! bytes ─> lexer ─┤
//!                 └─> Shape ──> key + literals    for every statement, to find its cached plan
//! ```
//!
//! String literals stay bytes, because their character set is the session's business. Identifiers
//! must be UTF-8. Time and memory are linear in the input, and a tree is never deeper than
//! [`MAX_DEPTH`], so later passes may recurse over it.

pub mod ast;
mod decode;
mod error;
mod keyword;
mod lexer;
mod parser;
mod shape;
mod token;

pub use error::ParseError;
use parser::Parser;
pub use shape::{LiteralClass, Shape, ShapeLiteral};

/// The limit on the depth of a tree. An operator, a call or a pair of parentheses is one level,
/// and a query or a join is several. Lists (`AND`, `OR`, `IN`, `VALUES`, `UNION`) are flat and may
/// be of any length, but each `+` of `1 + 1 + ...` is a level.
pub const MAX_DEPTH: usize = 400;

/// The flags of `sql_mode` that change how text is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dialect {
    pub ansi_quotes: bool,
    pub pipes_as_concat: bool,
    pub no_backslash_escapes: bool,
    pub high_not_precedence: bool,
    pub ignore_space: bool,
    pub real_as_float: bool,
}

impl Dialect {
    fn quotes_names(self, quote: u8) -> bool {
        quote == b'`' || quote == b'"' && self.ansi_quotes
    }

    fn backslash_escapes_in(self, quote: u8) -> bool {
        !self.no_backslash_escapes && !self.quotes_names(quote)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parsed {
    pub statement: ast::Statement,
    /// How many `?` it has.
    pub parameters: usize,
    /// The offset past its `;` and any blanks and comments after that: the start of the next
    /// statement, or the length of the input if there is none.
    pub end: usize,
}

/// Parses the first statement of `sql`.
pub fn parse(sql: &[u8], dialect: Dialect) -> Result<Parsed, ParseError> {
    Parser::new(sql, dialect)?.first_statement()
}

/// Parses an expression that is all of `sql`, such as a stored default or check.
pub fn parse_expr(sql: &[u8], dialect: Dialect) -> Result<ast::Expr, ParseError> {
    let mut parser = Parser::new(sql, dialect)?;
    let expr = parser.expr()?;
    parser.expect(token::Kind::End)?;
    Ok(expr)
}

/// Whether `sql` names a user variable, a system variable or a parameter.
pub fn has_variables(sql: &[u8], dialect: Dialect) -> bool {
    use token::Kind::{AtAt, AtName, End, Invalid, Question};
    let Some(mut lexer) = lexer::Lexer::new(sql, dialect) else { return false };
    let kinds = std::iter::repeat_with(|| lexer.next().kind);
    kinds
        .take_while(|kind| !matches!(kind, End | Invalid))
        .any(|kind| matches!(kind, AtName | AtAt | Question))
}
