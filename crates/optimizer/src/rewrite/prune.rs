//! Drops computed columns that nothing reads. Scans are narrowed later, when they are lowered.

use rutile_plan::logical::SetOperator;
use rutile_plan::{ColumnId, Expr, Logical, Volatility};

use super::take;
use crate::columns::ColumnSet;

pub fn drop_unused(plan: &mut Logical, outputs: &[ColumnId]) {
    prune(plan, &mut outputs.iter().copied().collect());
}

/// Every reader of a column is visited before the node that defines it.
fn prune(plan: &mut Logical, used: &mut ColumnSet) {
    let has_effect = |expr: &Expr| expr.volatility() == Volatility::Effectful;
    match plan {
        Logical::Extend { input, columns } => {
            columns.retain(|(id, expr)| used.contains(*id) || has_effect(expr));
            if columns.is_empty() {
                *plan = take(input);
                return prune(plan, used);
            }
        }
        Logical::Aggregate { aggregates, .. } => {
            aggregates
                .retain(|(id, call)| used.contains(*id) || call.expressions().any(has_effect));
        }
        Logical::Window { input, calls, .. } => {
            calls.retain(|(id, call)| used.contains(*id) || call.arguments.iter().any(has_effect));
            if calls.is_empty() {
                *plan = take(input);
                return prune(plan, used);
            }
        }
        Logical::SetOperation { operator, inputs, columns } => {
            if *operator == SetOperator::UnionAll {
                for (_, own) in inputs.iter_mut() {
                    let mut keeps = columns.iter().map(|(id, _)| used.contains(*id));
                    own.retain(|_| keeps.next() == Some(true));
                }
                columns.retain(|(id, _)| used.contains(*id));
            }
            used.extend(inputs.iter().flat_map(|(_, own)| own).copied());
        }
        _ => {}
    }
    plan.expressions().into_iter().for_each(|expr| used.add_reads(expr));
    // The right side of a lateral join reads the left.
    plan.inputs_mut().into_iter().rev().for_each(|input| prune(input, used));
}
