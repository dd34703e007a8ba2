//! `UNION ALL`, `INTERSECT` and `EXCEPT`.

use rutile_plan::Physical;
use rutile_plan::logical::SetOperator;
use rutile_types::{DataType, Result};

use crate::Execution;
use crate::key_table::KeyTable;
use crate::pipeline::{ALL_ROWS, Output, drive};

pub(super) fn run<'a>(
    operator: SetOperator,
    inputs: &[Physical],
    types: &[DataType],
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let (intersects, all) = match operator {
        SetOperator::Intersect { all } => (true, all),
        SetOperator::Except { all } => (false, all),
        SetOperator::Recursive { all } => {
            return super::recursion::run(inputs, types, !all, execution, output);
        }
        SetOperator::UnionAll => {
            for input in inputs {
                drive(input, execution, output.wanted, |execution, batch| {
                    output.push(execution, batch)
                })?;
            }
            return Ok(());
        }
    };

    // For each distinct row, how many copies the later inputs keep (`INTERSECT`) or cancel.
    let mut table = KeyTable::default();
    let mut quotas: Vec<u64> = Vec::new();
    let mut reservation = execution.memory.reserve();
    for (at, input) in inputs[1..].iter().enumerate() {
        let mut counts = vec![0; table.len()];
        drive(input, execution, ALL_ROWS, |_, batch| {
            for row in 0..batch.rows {
                let (number, _) = table.key(&batch.columns, types, row).insert();
                counts.resize(table.len(), 0);
                counts[number as usize] += 1;
            }
            reservation.resize(table.memory_bytes() + 2 * size_of_val(counts.as_slice()))?;
            Ok(ALL_ROWS)
        })?;
        quotas.resize(table.len(), 0);
        for (quota, count) in quotas.iter_mut().zip(counts) {
            *quota = if intersects && at > 0 { count.min(*quota) } else { count + *quota };
        }
    }

    drive(&inputs[0], execution, output.wanted, |execution, batch| {
        let mut rows: Vec<u32> = (0..batch.rows as u32).collect();
        rows.retain(|&row| {
            let (number, _) = table.key(&batch.columns, types, row as usize).insert();
            quotas.resize(table.len(), 0);
            let quota = &mut quotas[number as usize];
            let kept = (*quota > 0) == intersects;
            // Without `ALL`, the first copy leaves a quota that lets no other through.
            *quota = if all { quota.saturating_sub(1) } else { u64::from(!intersects) };
            kept
        });
        reservation.resize(table.memory_bytes() + size_of_val(quotas.as_slice()))?;
        output.push_rows(execution, &batch, &rows)
    })
}
