//! Computes a new set of columns.

use rutile_plan::{Expr, Physical};
use rutile_types::{Batch, Result};

use crate::Execution;
use crate::pipeline::{Output, drive};

pub(super) fn run<'a>(
    input: &Physical,
    exprs: &[Expr],
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    drive(input, execution, output.wanted, |execution, batch| {
        let columns = exprs.iter().map(|expr| Ok(execution.column(expr, &batch)?.into_owned()));
        let batch = Batch { columns: columns.collect::<Result<_>>()?, rows: batch.rows };
        execution.spend(0, batch.memory_bytes())?;
        output.push(execution, batch)
    })
}
