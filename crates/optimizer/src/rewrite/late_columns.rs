//! Computes the select list after `ORDER BY ... LIMIT`, on the few rows that are left. That saves
//! work, and a row beyond the limit then raises no error or warning.

use rutile_plan::{ColumnId, Expr, Logical};

use super::take;
use crate::columns::ColumnSet;
use crate::conditions::is_volatile;

pub fn lift_over_limits(plan: &mut Logical) {
    plan.inputs_mut().into_iter().for_each(lift_over_limits);
    let Logical::Limit { input, .. } = plan else { return };
    let columns = match &mut **input {
        Logical::Sort { input, keys } => remove_columns(
            input,
            &ColumnSet::default().with_reads(keys.iter().map(|key| &key.expr)),
        ),
        other => remove_columns(other, &ColumnSet::default()),
    };
    if !columns.is_empty() {
        *plan = Logical::Extend { input: Box::new(take(plan)), columns };
    }
}

fn remove_columns(plan: &mut Logical, kept: &ColumnSet) -> Vec<(ColumnId, Expr)> {
    let Logical::Extend { input, columns } = plan else { return Vec::new() };
    if columns.iter().any(|(_, expr)| is_volatile(expr)) {
        return Vec::new();
    }
    let removed = columns.extract_if(.., |(id, _)| !kept.contains(*id)).collect();
    if columns.is_empty() {
        *plan = take(input);
    }
    removed
}
