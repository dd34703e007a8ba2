//! The typing rules of window functions, and of the edges of `RANGE` frames.

use rutile_plan::window::{Frame, Reach, WindowCall, WindowFunction};
use rutile_plan::{Expr, ExprKind, SortKey};
use rutile_types::{DataType, Error, Kind, Repr, Result};

use crate::coerce::{cast_to, replace, to_decimal};
use crate::registry::{builtin, wrong_arguments, wrong_count};
use crate::types::{self, common_type};
use crate::{Settings, aggregate, literal_int, literal_null, literal_string};

/// MySQL makes a `BIGINT` of an integer result that is this wide.
const BIGINT_WIDTH: u32 = 10;

/// Binds a window function or an aggregate by its name in lower case.
pub fn window_function(
    name: &str,
    mut arguments: Vec<Expr>,
    frame: Frame,
    settings: &Settings,
) -> Result<WindowCall> {
    use WindowFunction::*;
    let position = types::bigint(true).with_nullable(false);
    let share = types::double().with_nullable(false);
    let (function, ty) = match (name, &mut arguments[..]) {
        ("row_number", []) => (RowNumber, position),
        ("rank", []) => (Rank, position),
        ("dense_rank", []) => (DenseRank, position),
        ("percent_rank", []) => (PercentRank, share),
        ("cume_dist", []) => (CumeDist, share),
        ("ntile", [count]) => (Ntile, check_count(name, count).map(|()| position)?),
        ("lag", _) => (Lag, neighbour(name, &mut arguments, settings)?),
        ("lead", _) => (Lead, neighbour(name, &mut arguments, settings)?),
        ("first_value", [value]) => (FirstValue, picked(value)),
        ("last_value", [value]) => (LastValue, picked(value)),
        ("nth_value", [value, count]) => {
            check_count(name, count)?;
            (NthValue, picked(value))
        }
        ("group_concat", _) => return Err(Error::unsupported("group_concat as window function")),
        (_, values) => {
            if let ("min" | "max", [value]) = (name, values) {
                picked(value);
            }
            let call = aggregate(name, arguments, false, settings)?;
            let call = call.ok_or_else(|| wrong_count(name))?;
            arguments = call.arguments;
            (Aggregate(call.function), call.ty)
        }
    };
    Ok(WindowCall { function, arguments, frame, ty })
}

/// Gives `LAG` or `LEAD` all three arguments, and returns its type.
fn neighbour(name: &str, arguments: &mut Vec<Expr>, settings: &Settings) -> Result<DataType> {
    let given = arguments.len().saturating_sub(1);
    arguments.extend([literal_int(1), literal_null()].into_iter().skip(given));
    let [value, count, default] = &mut arguments[..] else { return Err(wrong_count(name)) };
    check_count(name, count)?;
    let ty = shown_as(common_type(&[&value.ty, &default.ty], name, settings)?, value);
    for expr in [value, default] {
        replace(expr, |expr| cast_to(expr, ty.clone()));
    }
    Ok(ty)
}

/// Converts the argument of a function that gives one of its values, and returns the type.
fn picked(value: &mut Expr) -> DataType {
    let ty = shown_as(value.ty.clone(), value).with_nullable(true);
    replace(value, |value| cast_to(value, ty.clone()));
    value.ty = ty.clone();
    ty
}

/// MySQL passes the values of windows through a table, which has only a few kinds of column.
fn shown_as(ty: DataType, value: &Expr) -> DataType {
    let kind = match ty.kind {
        Kind::Char | Kind::Enum | Kind::Set | Kind::Null => Kind::VarChar,
        // The display width of a column says nothing of its values.
        Kind::Int | Kind::BigInt if matches!(value.kind, ExprKind::Column(_)) => Kind::BigInt,
        kind if kind.repr() != Repr::Int || kind.is_temporal() => return ty,
        _ if ty.length >= BIGINT_WIDTH => Kind::BigInt,
        _ => Kind::Int,
    };
    DataType { kind, zerofill: false, members: None, ..ty }
}

/// Its value is checked when it is known.
fn check_count(name: &str, count: &Expr) -> Result<()> {
    let is_integer = count.ty.kind.is_integer() || matches!(count.kind, ExprKind::Parameter(_));
    if is_integer && is_row_independent(count) { Ok(()) } else { Err(wrong_arguments(name)) }
}

pub fn is_row_independent(expr: &Expr) -> bool {
    let mut reads_rows = false;
    expr.walk(&mut |part| {
        reads_rows |= matches!(part.kind, ExprKind::Column(_) | ExprKind::Subquery(_));
    });
    !reads_rows && crate::is_repeatable(expr)
}

/// The edge of a frame that is `amount` away from the key, in `unit`s if that is a date or a time.
pub fn reach(
    key: &SortKey,
    following: bool,
    amount: Expr,
    unit: Option<&str>,
    settings: &Settings,
) -> Result<Reach> {
    let (adds, value) = (following != key.descending, key.expr.clone());
    let limit = match unit {
        Some(unit) => {
            let unit = literal_string(unit.into(), settings.collation);
            builtin(if adds { "date_add" } else { "date_sub" }, vec![value, amount, unit], settings)
        }
        None => {
            // A limit may lie beyond the range of any integer.
            let value = if value.ty.repr() == Repr::Int { to_decimal(value) } else { value };
            builtin(if adds { "+" } else { "-" }, vec![value, amount], settings)
        }
    }?;
    let descending = key.descending;
    let key = match limit.ty.repr() {
        Repr::Decimal => to_decimal(key.expr.clone()),
        _ => cast_to(key.expr.clone(), limit.ty.clone()),
    };
    Ok(Reach { key, limit, descending })
}
