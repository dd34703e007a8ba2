//! Lets a small subquery drive the query: `big.id IN (SELECT x FROM small)` becomes an inner join
//! with the distinct values of `x`, which can then be looked up in the index of `big`.

use rutile_plan::logical::JoinKind;
use rutile_plan::{ColumnId, Expr, Logical};

use super::take;
use crate::Statistics;
use crate::columns::{ColumnSet, as_column};
use crate::conditions::{as_equality, conjuncts};
use crate::estimate::{self, RESTART_COST, SEEK_COST, Spread};

pub fn join_first(plan: &mut Logical, statistics: &dyn Statistics) {
    plan.inputs_mut().into_iter().for_each(|input| join_first(input, statistics));
    let Logical::Join { kind: kind @ JoinKind::Semi, left, right, condition: Some(on) } = plan
    else {
        return;
    };
    let Some(keys) = keys(on, &ColumnSet::given_by(right)) else { return };
    let is_indexed = keys.iter().any(|(probed, ..)| {
        let spread = as_column(probed).and_then(|id| Spread::of(statistics, left, id));
        spread.is_some_and(|spread| spread.leads_index)
    });
    let lookups = estimate::rows(statistics, right) * (RESTART_COST + SEEK_COST);
    if is_indexed && lookups < estimate::rows(statistics, left) {
        // Each group takes over the identity of its column, so the condition stays as it is.
        let groups = keys.into_iter().map(|(_, id, column)| (id, column.clone())).collect();
        let input = Box::new(take(right));
        **right = Logical::Aggregate { input, groups, aggregates: Vec::new() };
        *kind = JoinKind::Inner;
    }
}

/// Each left expression with its right column, if the condition is nothing but such equalities.
fn keys<'a>(on: &'a Expr, right: &ColumnSet) -> Option<Vec<(&'a Expr, ColumnId, &'a Expr)>> {
    let key = |probed: &'a Expr, column: &'a Expr| {
        let id = as_column(column).filter(|&id| right.contains(id) && !right.is_read_by(probed))?;
        Some((probed, id, column))
    };
    let keys = conjuncts(on).into_iter().map(|conjunct| {
        let [a, b] = as_equality(conjunct)?;
        key(a, b).or_else(|| key(b, a))
    });
    keys.collect()
}
