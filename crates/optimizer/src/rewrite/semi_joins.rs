//! Turns conjuncts that are `EXISTS`, `NOT EXISTS` or `IN` into semi and anti joins.
//!
//! ```text
//! Filter EXISTS (SELECT * FROM b WHERE b.x = a.x AND b.y = 1)      Semi join b.x = a.x
//!   Scan a                                                   -->     Scan a
//!                                                                    Filter b.y = 1
//!                                                                      Scan b
//! ```
//!
//! `NOT IN` stays a subquery, as a NULL on either side makes it more than an anti join.

use rutile_plan::logical::JoinKind;
use rutile_plan::{CompareOp, Expr, ExprKind, Logical, Subquery, SubqueryKind};

use super::{prune, take};
use crate::columns::{ColumnSet, output};
use crate::conditions::{
    all_of, as_equality, equals, filtered, has_subquery, into_conjuncts, is_volatile,
};

/// Each join deepens the plan, so one filter makes only this many.
const MAX_JOINS: usize = 16;

pub fn unnest(plan: &mut Logical, is_repeated: bool) {
    if matches!(plan, Logical::Filter { condition, .. } if has_subquery(condition) && !is_volatile(condition))
        && let Logical::Filter { mut input, condition } = take(plan)
    {
        unnest(&mut input, is_repeated);
        let outer = ColumnSet::given_by(&input);
        let (mut joins, mut kept) = (0, Vec::new());
        for mut conjunct in into_conjuncts(condition) {
            if joins < MAX_JOINS
                && let Some((kind, subquery)) = as_join(&mut conjunct)
                && let Some((mut right, on)) = decorrelate(subquery, &outer, is_repeated)
            {
                unnest(&mut right, is_repeated);
                let (right, condition) = (Box::new(right), all_of(on));
                input = Box::new(Logical::Join { kind, left: input, right, condition });
                joins += 1;
            } else {
                kept.push(conjunct);
            }
        }
        *plan = filtered(*input, kept);
        return;
    }
    plan.inputs_mut().into_iter().for_each(|input| unnest(input, is_repeated));
}

fn as_join(conjunct: &mut Expr) -> Option<(JoinKind, &mut Subquery)> {
    let (kind, tested) = match &mut conjunct.kind {
        ExprKind::Not(operand) => (JoinKind::Anti, &mut operand.kind),
        other => (JoinKind::Semi, other),
    };
    let ExprKind::Subquery(subquery) = tested else { return None };
    let is_join = subquery.kind == SubqueryKind::Exists
        || (subquery.kind, kind) == (SubqueryKind::Any(CompareOp::Eq), JoinKind::Semi);
    is_join.then_some((kind, subquery))
}

/// Splits a subquery into a plan that does not read `outer`, and the conjuncts that join it.
fn decorrelate(
    subquery: &Subquery,
    outer: &ColumnSet,
    is_repeated: bool,
) -> Option<(Logical, Vec<Expr>)> {
    let mut plan = subquery.plan.clone();
    let compared = &subquery.outputs[..subquery.operands.len()];
    prune::drop_unused(&mut plan, compared);
    let mut on = pull_up(&mut plan, outer);
    // A subquery that stays is computed once, and a join each time that its plan runs.
    if (on.is_empty() && is_repeated) || ColumnSet::read_within(&plan).intersects(outer) {
        return None;
    }
    for (operand, column) in subquery.operands.iter().zip(compared) {
        on.push(equals(operand.clone(), output(&plan, *column)?));
    }
    let has_key = on.iter().any(|c| as_equality(c).is_some() && outer.is_read_by(c));
    has_key.then_some((plan, on))
}

/// Removes and returns the conjuncts that read `outer` from the filters at the top of the plan.
pub fn pull_up(plan: &mut Logical, outer: &ColumnSet) -> Vec<Expr> {
    match take(plan) {
        Logical::Filter { mut input, condition } => {
            let mut pulled = pull_up(&mut input, outer);
            let mut own = into_conjuncts(condition);
            pulled.extend(own.extract_if(.., |conjunct| outer.is_read_by(conjunct)));
            *plan = filtered(*input, own);
            pulled
        }
        Logical::Sort { input, .. } => {
            *plan = *input;
            pull_up(plan, outer)
        }
        other => {
            *plan = other;
            match plan {
                Logical::Extend { input, .. } => pull_up(input, outer),
                _ => Vec::new(),
            }
        }
    }
}
