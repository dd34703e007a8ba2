//! Why a statement was refused.

use std::fmt::Display;

/// How much of the input a syntax error quotes.
const NEAR_CHARS: usize = 80;

/// An error with MySQL's number and text.
///
/// Most are 1064 (syntax) or 1235 (valid, but not supported). The rest are those that MySQL also
/// finds while parsing, such as 1248 for a derived table without an alias, and 1436 for a
/// statement nested deeper than [`MAX_DEPTH`](crate::MAX_DEPTH).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    pub code: u16,
    pub message: String,
}

pub(crate) type Result<T> = std::result::Result<T, ParseError>;

impl ParseError {
    pub(crate) fn new(code: u16, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    #[cold]
    pub(crate) fn syntax(sql: &[u8], offset: usize) -> Self {
        let (before, rest) = sql.split_at(offset);
        let line = 1 + memchr::memchr_iter(b'\n', before.trim_ascii_start()).count();
        let rest = crate::lexer::trim_terminators(rest);
        let rest = String::from_utf8_lossy(&rest[..rest.len().min(4 * NEAR_CHARS)]);
        let near: String = rest.chars().take(NEAR_CHARS).collect();
        let message = format!(
            "You have an error in your SQL syntax; check the manual that corresponds to your \
             MySQL server version for the right syntax to use near '{near}' at line {line}"
        );
        Self::new(1064, message)
    }

    pub(crate) fn unsupported(feature: impl Display) -> Self {
        Self::new(1235, format!("This version of Rutile doesn't yet support '{feature}'"))
    }

    pub(crate) fn wrong_usage(first: &str, second: &str) -> Self {
        Self::new(1221, format!("Incorrect usage of {first} and {second}"))
    }
}
