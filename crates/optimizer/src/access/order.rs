//! Whether an index gives rows in the order of an `ORDER BY`.

use rutile_plan::SortKey;
use rutile_plan::logical::Scan;

use super::constraint::Constraints;
use crate::columns::table_column;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

/// The way to read the index so that its rows are sorted by `keys`, if there is one.
pub fn direction(
    scan: &Scan,
    index: usize,
    keys: &[SortKey],
    constraints: &Constraints,
) -> Option<Direction> {
    let mut parts = scan.table.key_parts(index);
    // Columns that cannot differ between two rows that the keys so far leave tied.
    let mut settled = Vec::new();
    let mut direction = None;
    for key in keys {
        let column = table_column(scan, &key.expr)?;
        let is_open = |column| !settled.contains(&column) && !constraints.fixes(scan, column);
        if !is_open(column) {
            continue;
        }
        // Past the last part of the primary key no rows are tied.
        let Some(part) = parts.find(|part| is_open(part.column)) else { continue };
        let way = if part.descending == key.descending {
            Direction::Forward
        } else {
            Direction::Backward
        };
        if part.column != column || part.prefix.is_some() || *direction.get_or_insert(way) != way {
            return None;
        }
        settled.push(column);
    }
    Some(direction.unwrap_or(Direction::Forward))
}
