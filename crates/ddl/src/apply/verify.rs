//! Checks the rows that a table already has against a new foreign key.

use rutile_catalog::{ForeignKey, Table, quote_name};
use rutile_kv::Read;
use rutile_table::{Cursor, KeyPrefix};
use rutile_types::{Error, Result, code};

use super::for_each_batch;
use crate::Host;
use crate::define::foreign_key::parent_index;

/// Gives the number of rows in `child`.
pub fn foreign_key(
    child: &Table,
    key: &ForeignKey,
    parent: &Table,
    host: &mut dyn Host,
) -> Result<u64> {
    let (index, mut transaction, mut rows) = (parent_index(key, parent)?, host.begin(), 0);
    for_each_batch(child, &key.columns, host, |batch, _| {
        rows += batch.rows as u64;
        for row in 0..batch.rows {
            if batch.columns.iter().any(|values| values.is_null(row)) {
                continue;
            }
            let mut values = batch.columns.iter().zip(&key.columns);
            let prefix = values.try_fold(KeyPrefix::new(parent, index), |prefix, (values, &at)| {
                prefix.equal(values.get(row), &child.columns[at].ty)
            });
            let ranges = prefix.map(KeyPrefix::all).into_iter().collect();
            let mut cursor = Cursor::new(parent, index, ranges, &[], Read::Latest).index_only(true);
            if cursor.next_batch(&mut transaction, 1)?.rows == 0 {
                return Err(no_parent_row(child, key));
            }
        }
        Ok(())
    })?;
    Ok(rows)
}

fn no_parent_row(child: &Table, key: &ForeignKey) -> Error {
    let message = format!(
        "Cannot add or update a child row: a foreign key constraint fails ({}.{}, {})",
        quote_name(&child.name.database),
        quote_name(&child.name.name),
        key.definition(child)
    );
    Error::new(code::NO_REFERENCED_ROW, message)
}
