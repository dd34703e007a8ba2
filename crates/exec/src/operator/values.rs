//! Rows that the statement spells out.

use rutile_plan::{Expr, Physical, evaluate_value};
use rutile_types::Result;

use crate::Execution;
use crate::pipeline::{Output, empty_batch};

pub(super) fn run<'a>(
    plan: &Physical,
    mut rows: &[Vec<Expr>],
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    while output.wanted > 0 && !rows.is_empty() {
        let (piece, rest) = rows.split_at(rows.len().min(output.room(execution)));
        let mut batch = empty_batch(plan);
        for row in piece {
            for (column, expr) in batch.columns.iter_mut().zip(row) {
                column.push(evaluate_value(expr, execution)?.as_ref());
            }
        }
        batch.rows = piece.len();
        execution.spend(batch.rows, batch.memory_bytes())?;
        output.push(execution, batch)?;
        rows = rest;
    }
    Ok(())
}
