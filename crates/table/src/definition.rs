//! What the store holds about a table besides its rows: its metadata lock and its counters.

use rutile_catalog::Table;
use rutile_kv::{LockMode, OnConflict, SpaceId, Transaction};
use rutile_types::Result;

use crate::sql_error;

/// Definitions of databases, tables and views.
pub const META_SPACE: SpaceId = SpaceId(1);
/// Under [`counter_key`], eight big-endian bytes.
pub const COUNTER_SPACE: SpaceId = SpaceId(2);
/// Accounts and other state of the node.
pub const ENGINE_SPACE: SpaceId = SpaceId(3);
/// Holds no data, only the metadata locks.
const DEFINITION_LOCK_SPACE: SpaceId = SpaceId(4);

/// Takes a table's metadata lock until the transaction ends: shared to read the table, changing to
/// write it, frozen to keep writers out, and exclusive to keep everyone out.
pub fn lock_definition(transaction: &mut Transaction, table_id: u64, mode: LockMode) -> Result<()> {
    transaction
        .lock(DEFINITION_LOCK_SPACE, &table_id.to_be_bytes(), mode, OnConflict::Wait)
        .map(drop)
        .map_err(sql_error)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CounterKind {
    AutoIncrement = 0,
    RowId = 1,
}

pub fn counter_key(table_id: u64, kind: CounterKind) -> [u8; 9] {
    let mut key = [kind as u8; 9];
    key[..8].copy_from_slice(&table_id.to_be_bytes());
    key
}

/// Has the commit store the counter, so that no committed value is handed out again.
pub fn record_counter(transaction: &mut Transaction, table: &Table, kind: CounterKind) {
    if table.temporary {
        return;
    }
    let counter = match kind {
        CounterKind::AutoIncrement => &table.auto_increment,
        CounterKind::RowId => &table.row_ids,
    };
    transaction.record_counter(COUNTER_SPACE, &counter_key(table.id, kind), counter.0.clone());
}
