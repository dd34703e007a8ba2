//! Takes conditions apart into conjuncts, the operands of their outermost `AND`s, and back.

use rutile_plan::{CompareOp, Expr, ExprKind, Logical, Volatility};
use rutile_types::DataType;
use smallvec::SmallVec;

pub fn conjuncts(condition: &Expr) -> SmallVec<[&Expr; 4]> {
    match &condition.kind {
        ExprKind::And(operands) => operands.iter().flat_map(conjuncts).collect(),
        _ => smallvec::smallvec![condition],
    }
}

pub fn disjuncts(condition: &Expr) -> SmallVec<[&Expr; 4]> {
    match &condition.kind {
        ExprKind::Or(operands) => operands.iter().flat_map(disjuncts).collect(),
        _ => smallvec::smallvec![condition],
    }
}

pub fn into_conjuncts(condition: impl Into<Option<Expr>>) -> Vec<Expr> {
    match condition.into() {
        Some(Expr { kind: ExprKind::And(operands), .. }) => {
            if operands.iter().any(|operand| matches!(operand.kind, ExprKind::And(_))) {
                return operands.into_iter().flat_map(into_conjuncts).collect();
            }
            operands
        }
        other => other.into_iter().collect(),
    }
}

/// `None` is the condition that always holds.
pub fn all_of(mut conjuncts: Vec<Expr>) -> Option<Expr> {
    if conjuncts.len() < 2 { conjuncts.pop() } else { Some(condition(ExprKind::And(conjuncts))) }
}

pub fn condition(kind: ExprKind) -> Expr {
    Expr::new(kind, DataType::boolean())
}

pub fn equals(left: Expr, right: Expr) -> Expr {
    condition(ExprKind::Compare(CompareOp::Eq, Box::new([left, right])))
}

pub fn as_equality(expr: &Expr) -> Option<&[Expr; 2]> {
    match &expr.kind {
        ExprKind::Compare(CompareOp::Eq, operands) => Some(operands),
        _ => None,
    }
}

pub fn filtered(input: Logical, conjuncts: Vec<Expr>) -> Logical {
    match all_of(conjuncts) {
        Some(condition) => Logical::Filter { input: Box::new(input), condition },
        None => input,
    }
}

/// Whether it matters how often, and on which rows, the expression is computed.
pub fn is_volatile(expr: &Expr) -> bool {
    expr.volatility() >= Volatility::Volatile
}

pub fn has_volatile(plan: &Logical) -> bool {
    plan.expressions().into_iter().any(is_volatile) || plan.inputs().into_iter().any(has_volatile)
}

pub fn has_subquery(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Subquery(_)) || expr.operands().into_iter().any(has_subquery)
}
