//! The syntax tree.
//!
//! It owns its data and records what was written, not what it means: no name is resolved and no
//! default is filled in. Identifiers keep their case. Names of functions, character sets,
//! collations and system variables are in lower case, because MySQL ignores theirs.

mod data_type;
mod ddl;
mod dml;
mod expr;
mod json_table;
mod query;
mod statement;

pub use data_type::*;
pub use ddl::*;
pub use dml::*;
pub use expr::*;
pub use json_table::*;
pub use query::*;
pub use statement::*;

/// A range of bytes in the parsed input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The bytes that this span covers in `sql`, the input that it came from.
    pub fn text(self, sql: &[u8]) -> &[u8] {
        &sql[self.start as usize..self.end as usize]
    }
}

/// `[database.]name`, of a table or a view.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TableName {
    pub database: Option<String>,
    pub name: String,
}

/// `[[database.]table.]name`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ColumnName {
    pub database: Option<String>,
    pub table: Option<String>,
    pub name: String,
}

/// An account.
#[derive(Clone, Debug, PartialEq)]
pub enum User {
    /// `CURRENT_USER`, `CURRENT_USER()` or `USER()`.
    Current,
    /// `name[@host]`.
    Named { name: String, host: Option<String> },
}
