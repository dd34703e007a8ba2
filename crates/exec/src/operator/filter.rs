//! Keeps the rows on which a condition is true.
//!
//! Under `LIMIT 1`, asking the input for one row at a time would be slow when few rows match. So
//! where nobody can tell, a filter reads ahead in growing batches. If such a batch fails or warns,
//! it is taken again in exact steps, as the row at fault may lie beyond the limit.

use rutile_plan::physical::Operator;
use rutile_plan::{Expr, ExprKind, Physical, Volatility, select};
use rutile_types::{Batch, Result};

use crate::Execution;
use crate::pipeline::{Output, drive};

pub(super) fn run<'a>(
    input: &Physical,
    condition: &Expr,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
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
