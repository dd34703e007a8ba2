//! Implicit conversions, which typing rules apply to arguments. None adds a node that it need not.

use rutile_plan::{Expr, ExprKind};
use rutile_types::{
    Coercibility, Collation, Context, DataType, Kind, Repr, UNFIXED_SCALE, Value, convert,
};

use crate::kernel::Kernel;
use crate::types::{self, char_length, is_bit_string, numeric_repr, numeric_scale, whole_digits};
use crate::{json, literal_null};

/// Converts as `convert::cast` does. `expr` keeps its own type if its values mean the same in `ty`.
pub fn cast_to(expr: Expr, ty: DataType) -> Expr {
    let wants_number = ty.repr() != Repr::Bytes && !ty.kind.is_temporal();
    let expr = if wants_number && is_bit_string(&expr.ty) { read_bit_string(expr) } else { expr };
    let from = &expr.ty;
    let same_meaning = match from.repr() {
        Repr::Int => from.kind != Kind::Null && from.unsigned == ty.unsigned,
        Repr::Bytes => {
            from.collation == ty.collation && (from.kind == Kind::Json) == (ty.kind == Kind::Json)
        }
        Repr::Double | Repr::Decimal => true,
    };
    if same_meaning && convert::is_noop(from, &ty) { expr } else { retype(expr, ty) }
}

/// As [`cast_to`], but the result always has the type `ty`.
pub(crate) fn retype(expr: Expr, ty: DataType) -> Expr {
    let from = &expr.ty;
    let is_noop = convert::is_noop(from, &ty);
    if let ExprKind::Literal(value) = &expr.kind {
        // These conversions never warn, and read nothing of the session.
        let widens = from.kind.is_integer() && matches!(ty.kind, Kind::Decimal | Kind::Double);
        if (value.is_null() || is_noop || widens)
            && let Ok(value) = convert::cast(value.as_ref(), from, &ty, &mut Context::default())
        {
            return Expr::literal(value, ty);
        }
    }
    let checks_bytes =
        ty.kind.is_string() && from.kind.is_string() && from.collation == Collation::BINARY;
    let may_fail = !is_noop && (checks_bytes || ty.kind.is_temporal() && !from.kind.is_temporal());
    let nullable = from.nullable || may_fail;
    Expr::new(ExprKind::Cast(Box::new(expr)), ty.with_nullable(nullable))
}

/// An `ENUM` or a `SET` sorts by its number, and JSON by a key.
pub fn sortable(expr: Expr) -> Expr {
    if matches!(expr.ty.kind, Kind::Enum | Kind::Set) {
        cast_to(expr, types::bigint(true))
    } else if expr.ty.kind == Kind::Json {
        json::order_by_key(expr)
    } else {
        expr
    }
}

/// An integer, a decimal or a double, whichever MySQL's arithmetic would take.
pub(crate) fn to_number(expr: Expr) -> Expr {
    match numeric_repr(&expr.ty) {
        Repr::Int => to_int(expr),
        Repr::Decimal => to_decimal(expr),
        _ => to_double(expr),
    }
}

/// An unsigned value stays unsigned: see `Row::wide`.
pub(crate) fn to_int(expr: Expr) -> Expr {
    let digits = whole_digits(&expr.ty);
    let ty = types::integer(digits, expr.ty.unsigned);
    cast_to(expr, ty)
}

/// Rounds nothing.
pub(crate) fn to_decimal(expr: Expr) -> Expr {
    let ty = match numeric_repr(&expr.ty) {
        _ if expr.ty.kind == Kind::Decimal => return expr,
        Repr::Double => DataType::decimal(types::MAX_PRECISION, UNFIXED_SCALE),
        _ => types::decimal(whole_digits(&expr.ty), expr.ty.scale, expr.ty.unsigned),
    };
    cast_to(expr, ty)
}

pub(crate) fn to_double(expr: Expr) -> Expr {
    let ty = types::double_with_scale(numeric_scale(&expr.ty));
    cast_to(expr, ty)
}

pub(crate) fn to_string(expr: Expr, collation: Collation) -> Expr {
    let coercibility =
        if expr.ty.kind.is_string() { expr.ty.coercibility } else { Coercibility::Literal };
    let ty = types::string(char_length(&expr.ty, collation), collation, coercibility);
    crate::branch_text(&expr, &ty).unwrap_or_else(|| cast_to(expr, ty))
}

/// Converts an expression in place.
pub(crate) fn replace(expr: &mut Expr, convert: impl FnOnce(Expr) -> Expr) {
    *expr = convert(std::mem::replace(expr, literal_null()));
}

/// Only the last eight bytes count.
fn read_bit_string(expr: Expr) -> Expr {
    let read = |bytes: &[u8]| bytes.iter().fold(0, |int, &byte| int << 8 | i64::from(byte));
    let ty = types::integer(whole_digits(&expr.ty), true);
    if let ExprKind::Literal(Value::Bytes(bytes)) = &expr.kind {
        return Expr::literal(Value::Int(read(bytes)), ty);
    }
    Kernel::new("read_bit_string", vec![expr], ty)
        .total()
        .int(move |row| Ok(Some(read(row.bytes(0)))))
}
