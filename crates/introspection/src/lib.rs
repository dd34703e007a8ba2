//! The catalog as rows: `information_schema`, and the `SHOW` statements about the schema. It knows
//! nothing of sessions, plans or storage, and filters no rows.
//!
//! Each fact is worked out once, for its table of `information_schema`. A `SHOW` statement picks
//! some of that table's columns and gives them its own headings.

mod column;
mod create;
mod listing;
mod objects;
mod server;
mod show;

use rutile_catalog::{Catalog, Table, TableName};
use rutile_types::{Result, Rows, TimeZone};

pub use show::{describe, show};

const INFORMATION_SCHEMA: &str = "information_schema";

/// What there is to describe.
pub struct Server<'a> {
    pub catalog: &'a Catalog,
    /// The session's current database.
    pub database: Option<&'a str>,
    /// The session's, in which `TIMESTAMP` defaults are shown.
    pub time_zone: &'a TimeZone,
    pub row_count: &'a dyn Fn(&Table) -> u64,
    /// Of an index by its position, and a number of its first parts.
    pub distinct_values: &'a dyn Fn(&Table, usize, usize) -> Option<u64>,
}

/// The rows of a table of `information_schema`, or `None` if the name is in another database.
pub fn system_table(name: &TableName, server: &Server) -> Result<Option<Rows>> {
    Ok(listing::find(name)?.map(|listing| listing.all_rows(server)))
}
