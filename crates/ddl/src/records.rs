//! The catalog in the store: one record for each object, so a change writes only what it changes.
//!
//! ```text
//! key                          value: a byte of format version, then JSON
//! "d" database                 the database
//! "i"                          the first id that has not been reserved
//! "r" database 0x00 name       the table or view
//! ```

use std::collections::{HashMap, HashSet};
use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering;

use parking_lot::Mutex;
use rutile_catalog::{Catalog, Counter, Relation, Table, TableName};
use rutile_kv::{Direction, Kv, Read, SpaceId, Transaction};
use rutile_table::{COUNTER_SPACE, CounterKind, META_SPACE, counter_key, sql_error};
use rutile_types::{Error, Result, code};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::change::Change;

const FORMAT_VERSION: u8 = 1;
const DATABASE: u8 = b'd';
const RESERVED_IDS: u8 = b'i';
const RELATION: u8 = b'r';
/// Spaces below this belong to the node.
const FIRST_ID: u64 = 16;
const IDS_IN_A_RESERVATION: u64 = 1024;

/// Ids of tables and spaces. Each is reserved on disk before it is used, so none comes twice.
pub struct Ids {
    kv: Kv,
    reserved: Mutex<Range<u64>>,
}

impl Ids {
    pub fn next(&self) -> Result<u64> {
        let mut reserved = self.reserved.lock();
        if reserved.is_empty() {
            let (mut transaction, end) = (self.kv.begin(), reserved.end + IDS_IN_A_RESERVATION);
            write(&mut transaction, META_SPACE, &[RESERVED_IDS], Some(&encode(&end)?))?;
            commit(transaction)?;
            reserved.end = end;
        }
        reserved.start += 1;
        Ok(reserved.start - 1)
    }
}

pub fn load(kv: &Kv) -> Result<(Catalog, Ids)> {
    let mut transaction = kv.begin();
    let mut counters = HashMap::new();
    for_each(&mut transaction, COUNTER_SPACE, |key, value| {
        let value = value.try_into().map_err(|_| unreadable("a counter is not eight bytes"))?;
        counters.insert(key.to_vec(), u64::from_be_bytes(value));
        Ok(())
    })?;
    let (mut catalog, mut next_id, mut spaces) = (Catalog::default(), FIRST_ID, HashSet::new());
    // Databases sort ahead of their tables.
    for_each(&mut transaction, META_SPACE, |key, value| {
        match key.first() {
            Some(&DATABASE) => catalog.put_database(decode(value)?),
            Some(&RESERVED_IDS) => next_id = decode(value)?,
            Some(&RELATION) => {
                let relation: Relation = decode(value)?;
                if let Some(table) = relation.as_table() {
                    spaces.extend(table.indexes.iter().map(|index| index.space));
                    for (key, counter) in counters_of(table) {
                        let stored = counters.get(key.as_slice()).copied();
                        counter.0.store(stored.unwrap_or(0), Ordering::Relaxed);
                    }
                }
                catalog.put_relation(relation)?;
            }
            _ => return Err(unreadable("a record is of an unknown kind")),
        }
        Ok(())
    })?;
    let stored = kv.spaces().map_err(sql_error)?.into_iter().map(|space| space.0);
    drop_spaces(
        kv,
        stored.filter(|space| *space >= FIRST_ID && !spaces.contains(space)).collect(),
    )?;
    Ok((catalog, Ids { kv: kv.clone(), reserved: Mutex::new(next_id..next_id) }))
}

/// Commits a change's definitions, together with the removal of all that they no longer name.
pub fn store(change: &Change, mut transaction: Transaction) -> Result<()> {
    let after = change.after();
    for name in change.databases() {
        let record = after.database(name).ok().map(encode).transpose()?;
        let key = [&[DATABASE], name.as_bytes()].concat();
        write(&mut transaction, META_SPACE, &key, record.as_deref())?;
    }
    for name in change.relations() {
        let record = after.relation(name).map(encode).transpose()?;
        write(&mut transaction, META_SPACE, &relation_key(name), record.as_deref())?;
    }
    let old_counters = change.tables_in(&change.before).flat_map(|table| counters_of(table));
    let mut old_counters: HashMap<_, _> = old_counters.collect();
    for (key, counter) in change.tables_in(after).flat_map(|table| counters_of(table)) {
        let (old, value) = (old_counters.remove(&key), counter.0.load(Ordering::Relaxed));
        if value > 0 || old.is_some_and(|old| old != counter) {
            write(&mut transaction, COUNTER_SPACE, &key, Some(&value.to_be_bytes()))?;
        }
    }
    for key in old_counters.keys() {
        write(&mut transaction, COUNTER_SPACE, key, None)?;
    }
    for space in change.released_spaces() {
        transaction.drop_space(SpaceId(space)).map_err(sql_error)?;
    }
    commit(transaction).map(drop)
}

pub fn drop_spaces(kv: &Kv, spaces: Vec<u64>) -> Result<()> {
    let mut transaction = kv.begin();
    for space in spaces {
        transaction.drop_space(SpaceId(space)).map_err(sql_error)?;
    }
    commit(transaction).map(drop)
}

/// Waits until the commit is durable, and gives its timestamp.
pub fn commit(transaction: Transaction) -> Result<u64> {
    transaction.commit().wait().map(|timestamp| timestamp.0).map_err(sql_error)
}

fn counters_of(table: &Table) -> [([u8; 9], &Counter); 2] {
    [(CounterKind::AutoIncrement, &table.auto_increment), (CounterKind::RowId, &table.row_ids)]
        .map(|(kind, counter)| (counter_key(table.id, kind), counter))
}

fn relation_key(name: &TableName) -> Vec<u8> {
    [&[RELATION], name.database.as_bytes(), &[0], name.name.as_bytes()].concat()
}

/// Sets or removes a key that may or may not exist.
fn write(
    transaction: &mut Transaction,
    space: SpaceId,
    key: &[u8],
    value: Option<&[u8]>,
) -> Result<()> {
    let exists = transaction.get(space, key, Read::Latest, &mut |_| ()).map_err(sql_error)?;
    let written = match (exists, value) {
        (true, Some(value)) => transaction.put(space, key, value),
        (false, Some(value)) => transaction.insert(space, key, value),
        (true, None) => transaction.delete(space, key),
        (false, None) => Ok(()),
    };
    written.map_err(sql_error)
}

fn for_each(
    transaction: &mut Transaction,
    space: SpaceId,
    mut visit: impl FnMut(&[u8], &[u8]) -> Result<()>,
) -> Result<()> {
    let mut outcome = Ok(());
    let visit = &mut |key: &[u8], value: &[u8]| {
        outcome = visit(key, value);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    transaction
        .scan(space, &[], None, Direction::Forward, Read::Latest, visit)
        .map_err(sql_error)?;
    outcome
}

fn encode(object: &impl Serialize) -> Result<Vec<u8>> {
    let mut record = vec![FORMAT_VERSION];
    serde_json::to_writer(&mut record, object).map_err(Error::internal)?;
    Ok(record)
}

fn decode<T: DeserializeOwned>(record: &[u8]) -> Result<T> {
    match record {
        [FORMAT_VERSION, json @ ..] => serde_json::from_slice(json).map_err(unreadable),
        _ => Err(unreadable("a record has a format that only a newer Rutile can read")),
    }
}

fn unreadable(reason: impl std::fmt::Display) -> Error {
    Error::new(code::STORAGE_ERROR, format!("The stored catalog cannot be read: {reason}"))
}
