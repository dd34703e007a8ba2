//! Conditions and their connectives.

use rutile_plan::{CompareOp, Expr, ExprKind};
use rutile_types::{DataType, Decimal, Kind, Repr};

use crate::coerce::to_number;
use crate::{json, literal_decimal, literal_double};

/// An expression that is held as an integer, and is 0 exactly when `expr` is false.
pub fn condition(expr: Expr) -> Expr {
    if expr.ty.kind == Kind::Json {
        return compared(CompareOp::Ne, expr, json::zero());
    }
    let expr = if expr.ty.repr() == Repr::Bytes { to_number(expr) } else { expr };
    let zero = match expr.ty.repr() {
        Repr::Decimal => literal_decimal(Decimal::from_scaled(0, 0)),
        Repr::Double => literal_double(0.0),
        Repr::Int | Repr::Bytes => return expr,
    };
    compared(CompareOp::Ne, expr, zero)
}

pub fn not(expr: Expr) -> Expr {
    let ty = boolean(expr.ty.nullable);
    Expr::new(ExprKind::Not(Box::new(condition(expr))), ty)
}

pub fn and(operands: Vec<Expr>) -> Expr {
    over_all(ExprKind::And, operands.into_iter().map(condition).collect())
}

pub fn or(operands: Vec<Expr>) -> Expr {
    over_all(ExprKind::Or, operands.into_iter().map(condition).collect())
}

pub fn is_null(expr: Expr) -> Expr {
    Expr::new(ExprKind::IsNull(Box::new(expr)), boolean(false))
}

/// Compares operands that are already comparable.
pub(crate) fn compared(op: CompareOp, left: Expr, right: Expr) -> Expr {
    let nullable = op != CompareOp::NullSafeEq && (left.ty.nullable || right.ty.nullable);
    Expr::new(ExprKind::Compare(op, Box::new([left, right])), boolean(nullable))
}

/// A condition that may be NULL if any operand may.
pub(crate) fn over_all(kind: fn(Vec<Expr>) -> ExprKind, operands: Vec<Expr>) -> Expr {
    let nullable = operands.iter().any(|operand| operand.ty.nullable);
    Expr::new(kind(operands), boolean(nullable))
}

pub(crate) fn boolean(nullable: bool) -> DataType {
    DataType::boolean().with_nullable(nullable)
}
