//! A stable sort in memory. With a limit it keeps only the best rows so far.

use std::cmp::Ordering;

use rutile_plan::logical::Limit;
use rutile_plan::{ExprKind, Physical, SortKey};
use rutile_types::{BATCH_ROWS, Batch, Result, Vector, order};

use super::limit::offset_and_count;
use crate::Execution;
use crate::pipeline::{ALL_ROWS, Output, drive};

/// What sorting takes for each row, besides the row.
const ENTRY_BYTES: usize = size_of::<(u64, u32)>() + size_of::<u32>();

pub(super) fn run<'a>(
    input: &Physical,
    keys: &[SortKey],
    limit: Option<&Limit>,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let keep = match limit {
        Some(limit) => offset_and_count(limit, execution).map(|(a, b)| a.saturating_add(b))?,
        None => ALL_ROWS,
    };
    // Keys that are not plain columns travel as extra columns, so each is computed once.
    let width = input.reprs.len();
    let mut computed = width..;
    let positions: Vec<usize> = (keys.iter())
        .filter_map(|key| match key.expr.kind {
            ExprKind::Column(position) => Some(position.0 as usize),
            _ => computed.next(),
        })
        .collect();
    let best_rows = |rows: &Batch| {
        let vectors: Vec<_> = positions.iter().map(|&at| &rows.columns[at]).collect();
        sorted_rows(keys, &vectors, rows.rows, keep)
    };

    let mut rows = Batch::default();
    let mut reservation = execution.memory.reserve();
    drive(input, execution, ALL_ROWS, |execution, mut batch| {
        for (key, _) in keys.iter().zip(&positions).filter(|(_, at)| **at >= width) {
            let vector = execution.column(&key.expr, &batch)?.into_owned();
            batch.columns.push(vector);
        }
        rows.append(batch);
        if rows.rows / 2 > keep.max(BATCH_ROWS) {
            rows = rows.gather(&best_rows(&rows));
        }
        reservation.resize(rows.memory_bytes() + rows.rows * ENTRY_BYTES)?;
        Ok(ALL_ROWS)
    })?;
    if rows.rows > 0 {
        let order = best_rows(&rows);
        rows.columns.truncate(width);
        output.push_rows(execution, &rows, &order)?;
    }
    Ok(())
}

/// The first `keep` of the rows in the order of `keys`, whose values are in `vectors`.
pub(super) fn sorted_rows(
    keys: &[SortKey],
    vectors: &[&Vector],
    rows: usize,
    keep: usize,
) -> Vec<u32> {
    let (Some(first), Some(leading)) = (keys.first(), vectors.first()) else {
        return (0..rows.min(keep) as u32).collect();
    };
    // Most comparisons end at an abbreviation of the first key, without a look at the rows.
    let flip = if first.descending { u64::MAX } else { 0 };
    let mut entries: Vec<(u64, u32)> = (0..rows)
        .map(|row| (order::sort_prefix(leading.get(row), &first.expr.ty) ^ flip, row as u32))
        .collect();
    let by_keys = |a: u32, b: u32| {
        let mut orderings = keys.iter().zip(vectors).map(|(key, vector)| {
            let ty = &key.expr.ty;
            let ordering = order::compare(vector.get(a as usize), ty, vector.get(b as usize), ty);
            if key.descending { ordering.reverse() } else { ordering }
        });
        orderings.find(|ordering| ordering.is_ne()).unwrap_or(a.cmp(&b))
    };
    let compare = |a: &(u64, u32), b: &(u64, u32)| -> Ordering {
        a.0.cmp(&b.0).then_with(|| by_keys(a.1, b.1))
    };
    if keep < rows {
        entries.select_nth_unstable_by(keep, compare);
        entries.truncate(keep);
    }
    entries.sort_unstable_by(compare);
    entries.iter().map(|&(_, row)| row).collect()
}
