//! Estimates how many different values the first parts of an index have, with bounded work.
//!
//! ```text
//! index     a a a a b b b b b c c c c d d d d d e e e
//! windows   [---]       [-----]         [---]
//! ```
//!
//! It reads short windows of neighbouring entries, spread over the index. If values are many, the
//! share of neighbours that differ tells their number. If they are few, windows seldom hold a
//! change, but together they meet nearly every value.

use rutile_catalog::Table;
use rutile_kv::{Kv, Read, SpaceId};
use rutile_types::Result;

use crate::key::write_part;
use crate::{Cursor, KeyRange};

const WINDOWS: usize = 64;
const WINDOW_ENTRIES: usize = 64;
/// Where each entry costs a lookup of its row.
const WINDOW_LOOKUPS: usize = 16;
/// Where values span windows, fewer changes than this say less than the values that were met.
const ENOUGH_CHANGES: usize = 8;

/// For each leading run of the index's parts, the number of its values. It may read the disk.
pub fn distinct_values(kv: &Kv, table: &Table, index: usize) -> Result<Vec<f64>> {
    let (space, parts) = (SpaceId(table.indexes[index].space), &table.indexes[index].parts);
    let rows = kv.approximate_len(SpaceId(table.primary().space));
    let mut columns: Vec<_> = parts.iter().map(|part| part.column).collect();
    columns.sort_unstable();
    columns.dedup();
    let index_only = index != 0 && columns.iter().all(|&at| table.index_covers(index, at));
    let mut length = if index == 0 || index_only { WINDOW_ENTRIES } else { WINDOW_LOOKUPS };
    let mut starts = vec![Vec::new()];
    if rows > (WINDOWS * length) as u64 {
        starts.extend(kv.landmarks(space, WINDOWS));
    }
    length = length.max(WINDOWS * length / starts.len());

    let mut transaction = kv.begin();
    transaction.set_blocking(true);
    let mut tallies = vec![Tally::default(); parts.len()];
    let mut key = Vec::new();
    for (at, start) in starts.iter().enumerate() {
        let range = KeyRange::Span { start: start.clone(), end: starts.get(at + 1).cloned() };
        let mut cursor =
            Cursor::new(table, index, vec![range], &columns, Read::Latest).index_only(index_only);
        let mut seen = 0;
        while seen < length && !cursor.is_done() {
            let batch = cursor.next_batch(&mut transaction, length - seen)?;
            for row in 0..batch.rows {
                key.clear();
                for (part, tally) in parts.iter().zip(&mut tallies) {
                    let vector = &batch.columns[columns.partition_point(|&at| at < part.column)];
                    let ty = &table.columns[part.column].ty;
                    write_part(vector.get(row), part, ty, true, &mut key);
                    tally.add(&key, seen + row == 0);
                }
            }
            seen += batch.rows;
        }
    }
    // A further part cannot make the values fewer.
    let mut least = 1.0;
    let estimates = tallies.iter().map(|tally| {
        least = tally.estimate(rows as f64).max(least);
        least.min(rows as f64)
    });
    Ok(estimates.collect())
}

#[derive(Clone, Default)]
struct Tally {
    last: Vec<u8>,
    values: usize,
    neighbours: usize,
    changes: usize,
    /// Whether some value reaches from one window into the next.
    has_long_run: bool,
}

impl Tally {
    fn add(&mut self, key: &[u8], starts_window: bool) {
        let is_new = self.last != key;
        if is_new {
            key.clone_into(&mut self.last);
            self.values += 1;
        }
        if starts_window {
            self.has_long_run |= !is_new;
        } else {
            self.neighbours += 1;
            self.changes += usize::from(is_new);
        }
    }

    fn estimate(&self, rows: f64) -> f64 {
        let met = self.values as f64;
        let per_change = (rows - 1.0) / self.neighbours.max(1) as f64;
        if self.changes >= ENOUGH_CHANGES || (self.changes > 0 && !self.has_long_run) {
            (1.0 + per_change * self.changes as f64).max(met)
        } else if self.has_long_run {
            met
        } else {
            // More values than were met, and too few to show in a window: take the middle.
            (met * per_change.max(met)).sqrt()
        }
    }
}
