//! MySQL's rules for comparing values of different types.
//!
//! | Operands | Compared as |
//! |---|---|
//! | JSON and anything | JSON |
//! | strings | strings of one collation |
//! | dates or times, and strings or constant numbers | dates or times |
//! | integers and decimals | exact numbers |
//! | anything else | doubles |
//!
//! Where the outcome is the same, the side without columns is converted, so indexes stay usable.

use rutile_plan::{CompareOp, Expr, ExprKind, Volatility};
use rutile_types::temporal::DateTime;
use rutile_types::{
    Context, DataType, Error, Kind, Repr, Result, UNFIXED_SCALE, Value, ValueRef, code, convert,
    order,
};

use crate::cast::century;
use crate::coerce::{cast_to, replace, to_decimal, to_double, to_number};
use crate::collations::unify_for_comparison;
use crate::json::{to_json_value, without_json};
use crate::kernel::Kernel;
use crate::logic::{and, boolean, compared, or, over_all};
use crate::registry::builtin;
use crate::session::READ_VARIABLE;
use crate::types::{self, numeric_repr};
use crate::{Settings, literal_int, literal_null};

/// The most nodes that one construct may copy. Nesting would otherwise double them at each level.
const MAX_COPIED_NODES: usize = 200_000;

pub fn compare(op: CompareOp, left: Expr, right: Expr, settings: &Settings) -> Result<Expr> {
    let mut operands = [left, right];
    comparable(&mut operands, op.symbol(), settings)?;
    let [left, right] = operands;
    Ok(compared(op, left, right))
}

pub fn between(value: Expr, low: Expr, high: Expr, settings: &Settings) -> Result<Expr> {
    let mut operands = [value, low, high];
    without_json(&mut operands);
    comparable(&mut operands, "between", settings)?;
    if !can_copy(&operands[0], 1) {
        let types = operands.each_ref().map(|operand| operand.ty.clone());
        let kernel = Kernel::new("between", operands.into(), boolean(true)).total().takes_nulls();
        return Ok(kernel.int(move |row| {
            let [low, high] = [1, 2].map(|bound| {
                let (value, limit) = (row.value(0), row.value(bound));
                let known = !value.is_null() && !limit.is_null();
                known.then(|| order::compare(value, &types[0], limit, &types[bound]))
            });
            let outside =
                low.is_some_and(|order| order.is_lt()) || high.is_some_and(|order| order.is_gt());
            Ok(if outside { Some(0) } else { low.and(high).map(|_| 1) })
        }));
    }
    let [value, low, high] = operands;
    Ok(and(vec![compared(CompareOp::Ge, value.clone(), low), compared(CompareOp::Le, value, high)]))
}

/// Each item is compared with the value by the rule for their two types.
pub fn in_list(value: Expr, list: Vec<Expr>, settings: &Settings) -> Result<Expr> {
    let class = |ty: &DataType| {
        (
            ty.kind.is_temporal(),
            ty.kind == Kind::Json,
            ty.repr() == Repr::Bytes,
            numeric_repr(ty) == Repr::Double,
        )
    };
    let first = list.iter().find(|item| item.ty.kind != Kind::Null).map(|item| class(&item.ty));
    let splits =
        list.iter().any(|item| item.ty.kind != Kind::Null && Some(class(&item.ty)) != first)
            && can_copy(&value, 4);
    let finish = |value: Expr, mut operands: Vec<Expr>| {
        operands.insert(0, value);
        comparable(&mut operands, " IN ", settings)?;
        Ok(over_all(ExprKind::In, operands))
    };
    if !splits {
        return finish(value, list);
    }
    let mut groups: Vec<Vec<Expr>> = Vec::new();
    for item in list {
        match groups.iter_mut().find(|group| class(&group[0].ty) == class(&item.ty)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups.into_iter().map(|group| finish(value.clone(), group)).collect::<Result<_>>().map(or)
}

/// Whether `expr` may be written out again `copies` times, rather than computed once.
pub(crate) fn can_copy(expr: &Expr, copies: usize) -> bool {
    is_repeatable(expr) && fits_copies(expr, copies)
}

/// Whether computing `expr` twice in a row gives one value. Reading a user variable does.
pub fn is_repeatable(expr: &Expr) -> bool {
    let mut repeatable = true;
    expr.walk(&mut |expr| {
        if let ExprKind::Call(function, _) = &expr.kind {
            repeatable &= function.0.volatility() < Volatility::Volatile
                || function.0.name() == READ_VARIABLE;
        }
    });
    repeatable
}

pub(crate) fn fits_copies(expr: &Expr, copies: usize) -> bool {
    let mut nodes = 0_usize;
    expr.walk(&mut |_| nodes += 1);
    (nodes - 1).saturating_mul(copies) <= MAX_COPIED_NODES
}

/// Whether `expr` has one value throughout a statement.
pub(crate) fn is_constant(expr: &Expr) -> bool {
    let mut constant = true;
    expr.walk(&mut |expr| {
        constant &= !matches!(expr.kind, ExprKind::Column(_) | ExprKind::Subquery(_))
    });
    constant && is_repeatable(expr)
}

/// Converts the operands so that `order::compare` orders them as MySQL does.
pub fn comparable(operands: &mut [Expr], operation: &str, settings: &Settings) -> Result<()> {
    let known = || operands.iter().filter(|operand| operand.ty.kind != Kind::Null);
    let is_temporal = |operand: &Expr| operand.ty.kind.is_temporal();
    if known().any(|operand| operand.ty.kind == Kind::Json) {
        operands.iter_mut().for_each(|operand| replace(operand, to_json_value));
    } else if known().next().is_none() {
        return Ok(());
    } else if known().all(|operand| operand.ty.kind.is_string()) || is_time_with_strings(operands) {
        unify_for_comparison(operands, operation, settings)?;
    } else if known().any(is_temporal)
        && known().all(|o| is_temporal(o) || o.ty.kind.is_string() || is_constant(o))
    {
        as_temporal(operands);
    } else {
        as_numbers(operands, settings)?;
    }
    if let Some(known) = operands.iter().position(|operand| operand.ty.kind != Kind::Null) {
        let ty = operands[known].ty.clone();
        for operand in operands.iter_mut().filter(|operand| operand.ty.kind == Kind::Null) {
            replace(operand, |null| cast_to(null, ty.clone()));
        }
    }
    Ok(())
}

/// Only a constant string is read as a time, and only beside a column.
fn is_time_with_strings(operands: &[Expr]) -> bool {
    let is_string = |operand: &Expr| operand.ty.kind.is_string();
    operands.iter().all(|operand| is_string(operand) || operand.ty.kind == Kind::Time)
        && operands.iter().any(is_string)
        && (operands.iter().any(|operand| is_string(operand) && !is_constant(operand))
            || !operands.iter().any(|operand| matches!(operand.kind, ExprKind::Column(_))))
}

fn as_temporal(operands: &mut [Expr]) {
    let temporals = || operands.iter().filter(|operand| operand.ty.kind.is_temporal());
    let varying = || operands.iter().filter(|operand| !is_constant(operand));
    let kind = if temporals().all(|operand| operand.ty.kind == Kind::Time) {
        Kind::Time
    } else if varying().next().is_some()
        && varying().all(|operand| operand.ty.kind == Kind::Timestamp)
    {
        Kind::Timestamp
    } else {
        Kind::DateTime
    };
    let label = match kind {
        Kind::DateTime if temporals().all(|operand| operand.ty.kind == Kind::Date) => "DATE",
        Kind::DateTime => "DATETIME",
        Kind::Timestamp => "TIMESTAMP",
        _ => "TIME",
    };
    let ty = DataType::temporal(kind, 6);
    for operand in operands {
        match operand.ty.kind {
            Kind::Null => {}
            Kind::Date if kind == Kind::DateTime => {}
            own if own == kind => {}
            own if own.is_temporal() => replace(operand, |operand| cast_to(operand, ty.clone())),
            _ => replace(operand, |operand| read_temporal(operand, ty.clone(), label)),
        }
    }
}

/// Unlike in a cast, what is not a date is not NULL: it is zero, or an error if it is a constant.
fn read_temporal(operand: Expr, ty: DataType, label: &'static str) -> Expr {
    let (from, to) = (operand.ty.clone(), ty.clone());
    let must_be_valid = to.kind != Kind::Time && is_constant(&operand);
    Kernel::new("read_temporal", vec![operand], ty).total().int(move |row| {
        let value = row.value(0);
        if value == ValueRef::Int(0) {
            return Ok(Some(0));
        }
        if let Value::Int(packed) = convert::cast(value, &from, &to, row.context)? {
            return Ok(Some(packed));
        }
        if !must_be_valid {
            return Ok(Some(0));
        }
        // A number with too few digits is below every date, and one with too many above.
        if !from.kind.is_string() {
            match convert::cast(value, &from, &types::double(), row.context)? {
                Value::Double(..1e7) => return Ok(Some(0)),
                Value::Double(1e14..) => return Ok(Some(DateTime::MAX.pack())),
                _ => {}
            }
        }
        let message = format!("Incorrect {label} value: '{}'", convert::quote(value, &from));
        Err(Error::new(code::WRONG_VALUE, message))
    })
}

fn as_numbers(operands: &mut [Expr], settings: &Settings) -> Result<()> {
    let subject = operands.iter().find(|operand| !is_constant(operand));
    let has_year = subject.is_some_and(|subject| {
        subject.ty.kind == Kind::Year && matches!(subject.kind, ExprKind::Column(_))
    });
    // A double would lose digits of these, so a constant string is read exactly.
    let reads_exactly = subject.is_some_and(|subject| match subject.ty.kind {
        Kind::BigInt => matches!(subject.kind, ExprKind::Column(_)),
        kind => kind == Kind::Decimal,
    });
    for operand in operands.iter_mut().filter(|operand| operand.ty.kind != Kind::Null) {
        let is_text = operand.ty.kind.is_string() && numeric_repr(&operand.ty) == Repr::Double;
        if reads_exactly && is_text && is_constant(operand) {
            replace(operand, read_exactly);
        } else {
            replace(operand, to_number);
        }
        if has_year && is_constant(operand) {
            replace(operand, full_year);
        }
    }
    let known = || operands.iter().map(|operand| &operand.ty).filter(|ty| ty.kind != Kind::Null);
    let any = |repr| known().any(|ty| ty.repr() == repr);
    if any(Repr::Double) {
        // Floating-point numbers with fixed scales are equal if they print alike.
        let scale = known().map(|ty| ty.scale).max().filter(|&scale| scale < UNFIXED_SCALE);
        for operand in operands {
            // The result of an aggregate is a column too, but has the width of a computed value.
            let stored_exactly = operand.ty.kind == Kind::Double
                && matches!(operand.kind, ExprKind::Column(_))
                && operand.ty.length != types::double_with_scale(operand.ty.scale).length;
            let rounds = scale.filter(|_| operand.ty.repr() == Repr::Double && !stored_exactly);
            let double = to_double(std::mem::replace(operand, literal_null()));
            *operand = match rounds {
                Some(scale) => builtin("round", vec![double, literal_int(scale.into())], settings)?,
                None => double,
            };
        }
    } else if any(Repr::Decimal) {
        operands.iter_mut().for_each(|operand| replace(operand, to_decimal));
    }
    Ok(())
}

/// Reads a string as a decimal, with the warnings of reading it as a double.
fn read_exactly(text: Expr) -> Expr {
    let from = text.ty.clone();
    let ty = DataType::decimal(types::MAX_PRECISION, UNFIXED_SCALE);
    let (double, exact) = (types::double(), ty.clone());
    Kernel::new("read_exactly", vec![text], ty).total().pushing(move |row, out| {
        convert::cast(row.value(0), &from, &double, row.context)?;
        out.push(convert::cast(row.value(0), &from, &exact, &mut Context::default())?.as_ref());
        Ok(())
    })
}

/// Beside a `YEAR`, a constant of two digits stands for a year from 1970 to 2069.
fn full_year(number: Expr) -> Expr {
    if number.ty.repr() == Repr::Int {
        let ty = types::bigint(number.ty.unsigned);
        return Kernel::new("full_year", vec![number], ty)
            .total()
            .int(move |row| Ok(Some(row.int(0) + century(row.int(0)))));
    }
    let kernel = Kernel::new("full_year", vec![to_double(number)], types::double()).total();
    kernel.double(move |row| Ok(Some(row.double(0) + century(row.double(0) as i64) as f64)))
}
