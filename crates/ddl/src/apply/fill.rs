//! Fills a table's fresh spaces by an insert, which converts, computes and checks like any other.

use std::sync::Arc;

use rutile_catalog::{Catalog, Table, TableName};
use rutile_plan::{Logical, Statement};
use rutile_types::{Error, Result, SqlMode, code};

use crate::Host;
use crate::records::commit;

pub struct Fill {
    pub table: TableName,
    pub insert: Statement<Logical>,
    /// The table as it was, if the rows are its own.
    pub rewrites: Option<Arc<Table>>,
    /// Whether the statement reports the rows as affected.
    pub counts_rows: bool,
}

impl Fill {
    /// Gives the affected rows, and the timestamp from which the spaces are complete.
    pub fn run(self, catalog: &Catalog, host: &mut dyn Host) -> Result<(u64, u64)> {
        let check_foreign_keys = self.rewrites.is_none() && host.foreign_key_checks();
        let new_auto_column = catalog.table(&self.table).and_then(|table| auto_column_id(table));
        let mode = host.context().sql_mode;
        if self.rewrites.as_ref().is_some_and(|old| auto_column_id(old) == new_auto_column) {
            // A row whose id is 0 keeps it.
            host.context().sql_mode |= SqlMode::NO_AUTO_VALUE_ON_ZERO;
        }
        let mut transaction = host.begin();
        let written = host.write(self.insert, catalog, &mut transaction, check_foreign_keys);
        host.context().sql_mode = mode;
        let rows = written.map_err(|error| match self.rewrites {
            Some(_) if error.is(code::BAD_NULL) => {
                Error::new(code::INVALID_USE_OF_NULL, "Invalid use of NULL value")
            }
            Some(_) if error.is(code::DATA_TOO_LONG) => {
                let message = error.message().replacen("too long", "truncated", 1);
                Error::new(code::WARN_DATA_TRUNCATED, message)
            }
            _ => error,
        })?;
        Ok((rows, commit(transaction)?))
    }
}

pub fn auto_column_id(table: &Table) -> Option<u32> {
    Some(table.columns[table.auto_increment_column()?].id)
}
