//! Keeps the rows on which a condition is true.
//!
//! Under `LIMIT 1`, asking the input for one row at a time would be slow when few rows match. So
//! where nobody can tell, a filter reads ahead in growing batches. If such a batch fails or warns,
//! it is taken again in exact steps, as the row at fault may lie beyond the limit.

use rutile_kv::Read;
use rutile_plan::physical::{Operator, Scan};
use rutile_plan::{Expr, ExprKind, Physical, Volatility, select};
use rutile_types::{Batch, Result};

use super::scan;
use crate::Execution;
use crate::pipeline::{Output, drive};

pub(super) fn run<'a>(
    input: &Physical,
    condition: &Expr,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    if !execution.settings.lock_gaps
        && let Operator::Scan(scan) = &*input.operator
        && scan::read_mode(scan.locking, &execution.settings) != Read::Snapshot
    {
        return lock_matches(scan, condition, execution, output);
    }
    let reads_ahead = output.wanted < execution.settings.batch_rows
        && !execution.settings.lock_all_reads
        && matches!(&*input.operator, Operator::Scan(scan) if scan.locking.is_none())
        && can_run_twice(condition);
    drive(input, execution, output.wanted, |execution, batch| {
        let rows = batch.rows;
        if rows <= output.wanted {
            push_matches(condition, batch, execution, output)?;
        } else {
            push_matches_ahead(condition, &batch, execution, output)?;
        }
        Ok(if reads_ahead && output.wanted > 0 {
            output.wanted.max(rows * 2)
        } else {
            output.wanted
        })
    })
}

/// Under `READ COMMITTED`, a row that does not match is unlocked again.
fn lock_matches<'a>(
    scan: &Scan,
    condition: &Expr,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    // A long scan tests several rows at once, as a condition may cost much for each batch.
    const ROWS_PER_GROWTH: usize = 64;
    let (mut cursor, mut scanned) = (scan::open(scan, execution)?, 0);
    while output.wanted > 0 && !cursor.is_done() {
        let room = output.room(execution).min(1 + scanned / ROWS_PER_GROWTH);
        // Row `n` has the locks from `counts[n]` up to `counts[n + 1]`.
        let (mut rows, mut counts) =
            (Batch::default(), vec![execution.transaction.key_lock_count()]);
        while rows.rows < room && !cursor.is_done() {
            let newest_commit = execution.transaction.newest_commit();
            let row = cursor.next_batch(execution.transaction, 1)?;
            execution.spend(row.rows, row.memory_bytes())?;
            if row.rows > 0 {
                rows.append(row);
                counts.push(execution.transaction.key_lock_count());
            }
            // A row that has just appeared may count the locks of later rows as its own. If they
            // are freed with it, those rows must not have been read yet.
            if execution.transaction.newest_commit() != newest_commit {
                break;
            }
        }
        scanned += rows.rows;
        let matches = select(condition, &rows, execution)?;
        for row in (0..rows.rows).rev().filter(|&row| matches.binary_search(&(row as u32)).is_err())
        {
            execution.transaction.release_key_locks(counts[row]..counts[row + 1]);
        }
        output.push_rows(execution, &rows, &matches)?;
    }
    Ok(())
}

fn can_run_twice(condition: &Expr) -> bool {
    let mut has_subplan = false;
    condition.walk(&mut |expr| has_subplan |= matches!(expr.kind, ExprKind::Subplan(_)));
    !has_subplan && condition.volatility() <= Volatility::Stable
}

fn push_matches<'a>(
    condition: &Expr,
    batch: Batch,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<usize> {
    let matches = select(condition, &batch, execution)?;
    if matches.len() == batch.rows {
        return output.push(execution, batch);
    }
    output.push_rows(execution, &batch, &matches)
}

fn push_matches_ahead<'a>(
    condition: &Expr,
    batch: &Batch,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let (kept, counted) = (execution.context.warnings.len(), execution.context.warning_count);
    if let Ok(matches) = select(condition, batch, execution)
        && execution.context.warning_count == counted
    {
        return output.push_rows(execution, batch, &matches).map(drop);
    }
    execution.context.warnings.truncate(kept);
    execution.context.warning_count = counted;
    let mut rows = 0..batch.rows as u32;
    while output.wanted > 0 && !rows.is_empty() {
        let step: Vec<u32> = rows.by_ref().take(output.wanted).collect();
        push_matches(condition, batch.gather(&step), execution, output)?;
    }
    Ok(())
}
