//! The one error type of the SQL layers: MySQL's code, state and message.

use std::fmt;

use crate::code::{self, Code};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A SQL error, as a MySQL client receives it.
// Boxed so that a `Result` on a hot path stays one word wider than its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(Code, String)>);

impl Error {
    #[cold]
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new((code, message.into())))
    }

    /// Valid MySQL that Rutile does not do.
    #[cold]
    pub fn unsupported(feature: impl fmt::Display) -> Self {
        let message = format!("This version of Rutile doesn't yet support '{feature}'");
        Self::new(code::NOT_SUPPORTED_YET, message)
    }

    /// A broken invariant: a bug in Rutile, not a fault of the statement.
    #[cold]
    pub fn internal(what: impl fmt::Display) -> Self {
        Self::new(code::INTERNAL_ERROR, format!("Internal error: {what}"))
    }

    /// MySQL's error number, such as 1062.
    pub fn code(&self) -> u16 {
        self.0.0.number
    }

    pub fn sql_state(&self) -> &'static str {
        self.0.0.state
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }

    pub fn is(&self, code: Code) -> bool {
        self.0.0.number == code.number
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ERROR {} ({}): {}", self.code(), self.sql_state(), self.message())
    }
}

impl std::error::Error for Error {}
