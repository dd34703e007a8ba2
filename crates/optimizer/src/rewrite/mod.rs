//! Turns a logical plan into a better one with the same result.
//!
//! A pass does not enter subqueries: each is rewritten when it is lowered. No pass moves or copies
//! a volatile expression, or changes the rows that it is computed on.

mod aliases;
mod disjunctions;
mod equalities;
mod grouped_subqueries;
mod late_columns;
mod min_max;
mod outer_joins;
mod prune;
mod pushdown;
mod semi_joins;
mod small_subqueries;

use rutile_plan::{ColumnId, Logical};

use crate::Statistics;

/// `is_repeated` says that the plan runs once for each row of an enclosing query.
pub fn rewrite(
    plan: &mut Logical,
    outputs: &mut [ColumnId],
    is_repeated: bool,
    statistics: &dyn Statistics,
) {
    semi_joins::unnest(plan, is_repeated);
    grouped_subqueries::join_groups(plan, statistics);
    aliases::inline(plan, outputs);
    prune::drop_unused(plan, outputs);
    outer_joins::simplify(plan);
    pushdown::push_filters(plan);
    small_subqueries::join_first(plan, statistics);
    min_max::probe_indexes(plan, statistics);
    late_columns::lift_over_limits(plan);
}

/// Moves a plan out of its place, so that another can be built from it.
fn take(plan: &mut Logical) -> Logical {
    std::mem::replace(plan, Logical::Values { columns: Vec::new(), rows: Vec::new() })
}
