//! The store's errors in MySQL's terms.

use rutile_catalog::{Index, Table};
use rutile_kv::Error as KvError;
use rutile_types::{Error, Value, code, convert};

#[cold]
pub fn sql_error(error: KvError) -> Error {
    let (code, message) = match &error {
        KvError::WouldBlock => (code::WOULD_BLOCK, ""),
        KvError::LockUnavailable => (
            code::LOCK_NOWAIT,
            "Statement aborted because lock(s) could not be acquired immediately and NOWAIT is set.",
        ),
        KvError::LockTimeout => {
            (code::LOCK_WAIT_TIMEOUT, "Lock wait timeout exceeded; try restarting transaction")
        }
        KvError::Deadlock => (
            code::LOCK_DEADLOCK,
            "Deadlock found when trying to get lock; try restarting transaction",
        ),
        KvError::Interrupted => (code::QUERY_INTERRUPTED, "Query execution was interrupted"),
        KvError::Closed => (code::SERVER_SHUTDOWN, "Server shutdown in progress"),
        KvError::DiskFull => return Error::new(code::DISK_FULL, error.to_string()),
        KvError::SnapshotTooOld => return Error::new(code::SNAPSHOT_TOO_OLD, error.to_string()),
        KvError::TransactionTooLarge { .. } => {
            return Error::new(code::TRANSACTION_TOO_LARGE, error.to_string());
        }
        _ => return Error::new(code::STORAGE_ERROR, error.to_string()),
    };
    Error::new(code, message)
}

/// Error 1062, for a `row` whose values in `index` are taken.
#[cold]
pub fn duplicate_error(table: &Table, index: &Index, row: &[Value]) -> Error {
    const MAX_SHOWN_CHARS: usize = 64;
    let parts = index.parts.iter().map(|part| {
        let ty = &table.columns[part.column].ty;
        convert::display(crate::key::indexed_value(row[part.column].as_ref(), part, ty), ty)
    });
    let entry: String = parts.collect::<Vec<_>>().join("-").chars().take(MAX_SHOWN_CHARS).collect();
    let message = format!("Duplicate entry '{entry}' for key '{}.{}'", table.name.name, index.name);
    Error::new(code::DUP_ENTRY, message)
}

#[cold]
pub(crate) fn damaged(table: &Table) -> Error {
    Error::new(code::INDEX_CORRUPT, format!("Table '{}' holds a damaged row or entry", table.name))
}
