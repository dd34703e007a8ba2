//! `LIMIT` and `OFFSET`.

use std::ops::Range;

use rutile_plan::logical::Limit;
use rutile_plan::{Expr, Physical, evaluate_value};
use rutile_types::{Error, Result, Value, code};

use crate::Execution;
use crate::pipeline::{ALL_ROWS, Output, drive};

pub(super) fn run<'a>(
    input: &Physical,
    limit: &Limit,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let (mut to_skip, mut to_send) = offset_and_count(limit, execution)?;
    if limit.counts_input {
        return count_all(input, to_skip..to_skip.saturating_add(to_send), execution, output);
    }
    let wanted = |to_skip: usize, to_send: usize| {
        if to_send == 0 { 0 } else { to_skip.saturating_add(to_send) }
    };
    drive(input, execution, wanted(to_skip, to_send.min(output.wanted)), |execution, batch| {
        let skipped = to_skip.min(batch.rows);
        to_skip -= skipped;
        to_send -= batch.rows - skipped;
        if skipped == 0 {
            output.push(execution, batch)?;
        } else {
            let rows: Vec<u32> = (skipped as u32..batch.rows as u32).collect();
            output.push_rows(execution, &batch, &rows)?;
        }
        Ok(wanted(to_skip, to_send.min(output.wanted)))
    })
}

pub(super) fn offset_and_count(
    limit: &Limit,
    execution: &mut Execution<'_>,
) -> Result<(usize, usize)> {
    let mut number = |expr: &Expr| {
        let number = row_count(expr, execution)?;
        number.ok_or_else(|| Error::new(code::WRONG_ARGUMENTS, "Incorrect arguments to EXECUTE"))
    };
    Ok((limit.offset.as_ref().map_or(Ok(0), &mut number)?, number(&limit.count)?))
}

/// The value of `expr`, if it is a number of rows.
#[inline]
pub(super) fn row_count(expr: &Expr, execution: &mut Execution<'_>) -> Result<Option<usize>> {
    Ok(match evaluate_value(expr, execution)? {
        Value::Int(int) if int >= 0 || expr.ty.unsigned => Some(int as usize),
        // Some drivers send every parameter as a string.
        Value::Bytes(digits) => String::from_utf8_lossy(&digits).parse().ok(),
        _ => None,
    })
}

/// Sends the rows at these positions, and reads on to count the rest.
fn count_all<'a>(
    input: &Physical,
    sent: Range<usize>,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let mut seen = 0;
    drive(input, execution, ALL_ROWS, |execution, batch| {
        let within = |position: usize| position.saturating_sub(seen).min(batch.rows) as u32;
        let rows: Vec<u32> = (within(sent.start)..within(sent.end)).collect();
        seen += batch.rows;
        output.push_rows(execution, &batch, &rows).map(|_| ALL_ROWS)
    })?;
    execution.found_rows = Some(seen as u64);
    Ok(())
}
