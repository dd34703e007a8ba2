//! Carries a restriction across a join: from `a.x = b.x` and `a.x < 5` follows `b.x < 5`.

use rutile_plan::{CompareOp, Expr, ExprKind};

use crate::columns::{ColumnSet, as_column};
use crate::conditions::as_equality;

/// Bounds the work, which is the product of the equalities and the restrictions.
const MAX_RESTRICTIONS: usize = 64;

/// What follows for the columns of `target` from the equalities in `join` and from `known`.
pub fn implied<'a>(
    join: &[Expr],
    known: impl Iterator<Item = &'a Expr>,
    target: &ColumnSet,
) -> Vec<Expr> {
    let restrictions: Vec<_> = known.filter(|e| is_restriction(e)).take(MAX_RESTRICTIONS).collect();
    let mut found = Vec::new();
    for (from, to) in join.iter().filter_map(as_equality).flat_map(|[a, b]| [(a, b), (b, a)]) {
        let (Some(source), Some(column)) = (as_column(from), as_column(to)) else { continue };
        if target.contains(source) || !target.contains(column) {
            continue;
        }
        for &restriction in &restrictions {
            let tested = restriction.operands()[0];
            if as_column(tested) != Some(source) || tested.ty.collation != from.ty.collation {
                continue;
            }
            let mut copy = restriction.clone();
            *copy.operands_mut()[0] = to.clone();
            if found.len() < MAX_RESTRICTIONS
                && !restrictions.contains(&&copy)
                && !found.contains(&copy)
            {
                found.push(copy);
            }
        }
    }
    found
}

/// A column compared with constants.
fn is_restriction(expr: &Expr) -> bool {
    let operands = match &expr.kind {
        ExprKind::Compare(op, operands) if *op != CompareOp::Ne => &operands[..],
        ExprKind::In(operands) => operands,
        _ => return false,
    };
    as_column(&operands[0]).is_some() && operands[1..].iter().all(is_constant)
}

fn is_constant(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Cast(operand) => is_constant(operand),
        other => matches!(other, ExprKind::Literal(_) | ExprKind::Parameter(_)),
    }
}
