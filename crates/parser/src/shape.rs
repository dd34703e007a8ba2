//! A statement with its literals taken out: the key of the plan cache.
//!
//! ```text
//! SELECT c FROM t WHERE id=123 AND k='it''s'
//! SELECT c FROM t WHERE id=\i AND k=\s          123   it's
//! ```
//!
//! A marker is a backslash and a letter for the class. A backslash cannot start a token, so the
//! key reads back in one way only: under one dialect, statements with equal keys have the same
//! tokens, but for the values of the literals.
//!
//! The shape knows no grammar. Some of its literals are no expression at all (`AS 'name'`,
//! `DECIMAL(10, 2)`), and some are only part of one (`DATE '..'`, `_binary '..'`, `'a' 'b'`). Only
//! one whose span equals that of a literal in the tree may be treated as a parameter.

use std::ops::Range;

use crate::ast::Span;
use crate::lexer::Lexer;
use crate::token::{Kind, Token};
use crate::{Dialect, decode};

/// A longer number may not fit a `DECIMAL`, so it cannot stand in for the others of its class.
const MAX_DIGITS: usize = 65;

/// The key and the literals of one statement. Keep one and scan into it again: it allocates only
/// to grow.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    key: Vec<u8>,
    literals: Vec<ShapeLiteral>,
    unescaped: Vec<u8>,
    end: usize,
}

/// A plain number or a single-quoted string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShapeLiteral {
    pub class: LiteralClass,
    pub span: Span,
    /// Where the value of a string with escapes is, in `Shape::unescaped`.
    unescaped: Option<Range<u32>>,
}

/// Which variant of [`Literal`](crate::ast::Literal) the parser makes of a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LiteralClass {
    /// Fits an `i64`.
    Integer,
    /// Fits only a `u64`.
    Unsigned,
    /// Has a point, or is an integer too large for a `u64`.
    Decimal {
        scale: u8,
    },
    Float,
    String,
}

impl Shape {
    /// Scans the first statement of `sql`. Gives `false`, and leaves the shape meaningless, unless
    /// it is a query, a change of rows or the start or end of a transaction, and can be lexed.
    pub fn scan(&mut self, sql: &[u8], dialect: Dialect) -> bool {
        self.try_scan(sql, dialect).is_some()
    }

    /// The text before any `;`, with markers for the literals. It does not record the dialect.
    pub fn key(&self) -> &[u8] {
        &self.key
    }

    /// In the order of the text.
    pub fn literals(&self) -> &[ShapeLiteral] {
        &self.literals
    }

    /// The text of a number, or the unescaped bytes of a string. `sql` is what was scanned.
    pub fn value<'a>(&'a self, index: usize, sql: &'a [u8]) -> &'a [u8] {
        let ShapeLiteral { class, span, unescaped } = &self.literals[index];
        match unescaped {
            Some(range) => &self.unescaped[range.start as usize..range.end as usize],
            None if *class == LiteralClass::String => decode::inside_quotes(span.text(sql)),
            None => span.text(sql),
        }
    }

    /// The same as [`Parsed::end`](crate::Parsed::end).
    pub fn end(&self) -> usize {
        self.end
    }

    fn try_scan(&mut self, sql: &[u8], dialect: Dialect) -> Option<()> {
        let mut lexer = Lexer::new(sql, dialect)?;
        if !starts_cacheable_statement(lexer.next(), sql) {
            return None;
        }
        self.key.clear();
        self.literals.clear();
        self.unescaped.clear();
        let mut copied = 0;
        loop {
            let Token { kind, span } = lexer.next();
            let mut unescaped = None;
            let class = match kind {
                Kind::Integer => integer_class(span.text(sql)),
                Kind::Decimal => {
                    let scale = span.text(sql).iter().rev().position(|&byte| byte == b'.')?;
                    LiteralClass::Decimal { scale: scale.try_into().ok()? }
                }
                Kind::Float => decode::float(span.text(sql)).map(|_| LiteralClass::Float)?,
                Kind::PlainString if span.text(sql)[0] == b'\'' => LiteralClass::String,
                Kind::EscapedString if span.text(sql)[0] == b'\'' => {
                    let start = self.unescaped.len() as u32;
                    decode::unquote(span.text(sql), dialect, &mut self.unescaped);
                    unescaped = Some(start..self.unescaped.len() as u32);
                    LiteralClass::String
                }
                Kind::Semicolon | Kind::End => {
                    self.key.extend_from_slice(&sql[copied..span.start as usize]);
                    self.end = lexer.next_statement();
                    return Some(());
                }
                Kind::Invalid => return None,
                _ => continue,
            };
            if matches!(class, LiteralClass::Decimal { .. }) && span.text(sql).len() > MAX_DIGITS {
                return None;
            }
            self.key.extend_from_slice(&sql[copied..span.start as usize]);
            copied = span.end as usize;
            self.push_marker(class);
            self.literals.push(ShapeLiteral { class, span, unescaped });
        }
    }

    fn push_marker(&mut self, class: LiteralClass) {
        match class {
            LiteralClass::Integer => self.key.extend_from_slice(b"\\i"),
            LiteralClass::Unsigned => self.key.extend_from_slice(b"\\u"),
            LiteralClass::Decimal { scale } => self.key.extend_from_slice(&[b'\\', b'd', scale]),
            LiteralClass::Float => self.key.extend_from_slice(b"\\f"),
            LiteralClass::String => self.key.extend_from_slice(b"\\s"),
        }
    }
}

fn starts_cacheable_statement(first: Token, sql: &[u8]) -> bool {
    const WORDS: [&str; 10] = [
        "SELECT", "UPDATE", "INSERT", "DELETE", "BEGIN", "COMMIT", "REPLACE", "WITH", "START",
        "ROLLBACK",
    ];
    let text = first.span.text(sql);
    first.kind == Kind::Open
        || first.kind == Kind::Word
            && WORDS.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}

fn integer_class(digits: &[u8]) -> LiteralClass {
    if digits.len() <= i64::MAX.ilog10() as usize {
        return LiteralClass::Integer;
    }
    match decode::integer(digits).map(i64::try_from) {
        Some(Ok(_)) => LiteralClass::Integer,
        Some(Err(_)) => LiteralClass::Unsigned,
        None => LiteralClass::Decimal { scale: 0 },
    }
}
