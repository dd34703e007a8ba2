//! The rows of a function.

use rutile_plan::{Physical, TableCall, evaluate_value};
use rutile_types::Result;

use crate::Execution;
use crate::pipeline::{Output, empty_batch};

/// Each row may repeat a large value, so a batch also ends at this size.
const MAX_BATCH_BYTES: usize = 1 << 20;

pub(super) fn run<'a>(
    plan: &Physical,
    call: &TableCall,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let arguments = call.arguments.iter().map(|argument| evaluate_value(argument, execution));
    let arguments = arguments.collect::<Result<Vec<_>>>()?;
    let mut rows = call.function.start(&arguments);
    while output.wanted > 0 {
        let mut batch = empty_batch(plan);
        while batch.rows < output.room(execution)
            && batch.memory_bytes() < MAX_BATCH_BYTES
            && let Some(row) = rows.next_row(execution.context)?
        {
            batch.push_row(row);
        }
        if batch.rows == 0 {
            break;
        }
        execution.spend(batch.rows, batch.memory_bytes())?;
        output.push(execution, batch)?;
    }
    Ok(())
}
