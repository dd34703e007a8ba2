//! The library's one error type.

use std::fmt;

/// The result of every call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error, with the number and message that a MySQL client would receive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) rutile_types::Error);

impl Error {
    /// MySQL's error number, such as 1062 for a duplicate key or 1213 for a deadlock.
    pub fn code(&self) -> u16 {
        self.0.code()
    }

    /// The five characters of the standard SQL state.
    pub fn sql_state(&self) -> &str {
        self.0.sql_state()
    }

    /// The text for people.
    pub fn message(&self) -> &str {
        self.0.message()
    }

    pub(crate) fn wrong_argument(message: String) -> Self {
        Self(rutile_types::Error::new(rutile_types::code::WRONG_ARGUMENTS, message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
