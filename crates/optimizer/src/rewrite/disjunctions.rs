//! Takes what all branches of an `OR` share out of it, where a join or an index can use it:
//! `(a AND b) OR (a AND c)` is `a AND (b OR c)`.

use rutile_plan::{Expr, ExprKind};

use crate::conditions::{all_of, condition, conjuncts, into_conjuncts, is_volatile};

/// Only this many conjuncts of the first branch are looked for in the others.
const MAX_CANDIDATES: usize = 32;

/// The conjuncts of a condition, with each `OR` factored.
pub fn factored_conjuncts(whole: impl Into<Option<Expr>>) -> Vec<Expr> {
    let all = into_conjuncts(whole);
    if !all.iter().any(|conjunct| matches!(conjunct.kind, ExprKind::Or(_))) {
        return all;
    }
    all.into_iter().flat_map(factor).collect()
}

fn factor(expr: Expr) -> Vec<Expr> {
    let mut shared = shared_conjuncts(&expr);
    match expr.kind {
        ExprKind::Or(branches) if !shared.is_empty() => {
            let remainders = branches.into_iter().map(|branch| {
                let mut own = into_conjuncts(branch);
                own.retain(|conjunct| !shared.contains(conjunct));
                all_of(own)
            });
            // A branch with nothing left makes the rest of the `OR` true.
            let rest = remainders.collect::<Option<Vec<_>>>();
            shared.extend(rest.map(|branches| condition(ExprKind::Or(branches))));
            shared
        }
        _ => vec![expr],
    }
}

fn shared_conjuncts(expr: &Expr) -> Vec<Expr> {
    let ExprKind::Or(branches) = &expr.kind else { return Vec::new() };
    let Some((first, others)) = branches.split_first() else { return Vec::new() };
    let candidates = conjuncts(first).into_iter().take(MAX_CANDIDATES);
    let shared = candidates.filter(|c| others.iter().all(|branch| conjuncts(branch).contains(c)));
    let shared: Vec<_> = shared.cloned().collect();
    if !shared.is_empty() && is_volatile(expr) { Vec::new() } else { shared }
}
