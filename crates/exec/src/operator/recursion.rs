//! A recursive common table expression. Its first input gives the first rows. Each round then runs
//! the other inputs on the rows that the round before added, until one adds none.
//!
//! Rows are sent between rounds, so a `LIMIT` above ends a recursion that has no end of its own.

use std::mem::take;
use std::sync::Arc;

use rutile_plan::Physical;
use rutile_types::{Batch, DataType, Error, Result, code};

use crate::Execution;
use crate::key_table::KeyTable;
use crate::pipeline::{ALL_ROWS, Output, drive};

pub(super) fn run<'a>(
    inputs: &[Physical],
    types: &[DataType],
    distinct: bool,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let mut seen = KeyTable::default();
    let mut reservation = execution.memory.reserve();
    let mut round = |plans: &[Physical], previous: Batch, execution: &mut Execution<'a>| {
        let held_bytes = previous.memory_bytes();
        let enclosing = execution.previous_round.replace(Arc::new(previous));
        let mut added = Batch::default();
        let result = plans.iter().try_for_each(|plan| {
            drive(plan, execution, ALL_ROWS, |_, mut batch| {
                if distinct {
                    let mut rows: Vec<u32> = (0..batch.rows as u32).collect();
                    rows.retain(|&row| seen.key(&batch.columns, types, row as usize).insert().1);
                    batch = batch.gather(&rows);
                }
                added.append(batch);
                // The rows are held once for the next round, and once to be sent.
                reservation.resize(held_bytes + 2 * added.memory_bytes() + seen.memory_bytes())?;
                Ok(ALL_ROWS)
            })
        });
        execution.previous_round = enclosing;
        result.map(|()| added)
    };

    let (anchor, steps) = inputs.split_at(1);
    let mut added = round(anchor, Batch::default(), execution)?;
    let (mut unsent, mut rounds) = (Batch::default(), 0);
    let mut unsent_reservation = execution.memory.reserve();
    while added.rows > 0 {
        unsent.append(added.clone());
        unsent_reservation.resize(unsent.memory_bytes())?;
        if unsent.rows >= output.room(execution) && output.push(execution, take(&mut unsent))? == 0
        {
            return Ok(());
        }
        rounds += 1;
        if rounds > execution.context.cte_max_recursion_depth {
            return Err(too_deep(rounds));
        }
        added = round(steps, added, execution)?;
    }
    output.push(execution, unsent).map(drop)
}

/// The rows that the last round of the innermost recursion added.
pub(super) fn previous_round<'a>(
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let rows = execution.previous_round.clone();
    let rows =
        rows.ok_or_else(|| Error::internal("a recursive reference outside its recursion"))?;
    execution.spend(rows.rows, rows.memory_bytes())?;
    output.push_rows(execution, &rows, &(0..rows.rows as u32).collect::<Vec<_>>()).map(drop)
}

fn too_deep(rounds: u64) -> Error {
    let message = format!(
        "Recursive query aborted after {rounds} iterations. Try increasing \
         @@cte_max_recursion_depth to a larger value."
    );
    Error::new(code::CTE_MAX_RECURSION_DEPTH, message)
}
