//! Tables as keys and values: row and index encodings, and the reads and writes that keep them in
//! step. It knows nothing of plans, or of whether the store is local.
//!
//! ```text
//! space                 key                          value
//! primary index         primary key                  the row, each value tagged by column id
//! secondary index       its parts + primary key      the length of that primary key
//! ```
//!
//! Unique indexes have the same layout. A transaction's snapshot and its own writes can then hold
//! two rows with one unique value, as on InnoDB, without one entry hiding the other.

mod check;
mod cursor;
mod definition;
mod distinct;
mod error;
mod key;
mod range;
mod row;
#[cfg(test)]
mod tests;
mod writer;

pub use check::{IndexFault, check_indexes};
pub use cursor::{Cursor, read_row};
pub use definition::{
    COUNTER_SPACE, CounterKind, ENGINE_SPACE, META_SPACE, counter_key, lock_definition,
    record_counter,
};
pub use distinct::distinct_values;
pub use error::{duplicate_error, sql_error};
pub use key::{IndexEntry, write_index_entry, write_primary_key};
pub use range::{Bound, KeyPrefix, KeyRange, merge_ranges};
pub use row::{decode_row, encode_row};
pub use writer::{Duplicate, Writer};
