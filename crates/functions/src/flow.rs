//! Functions that choose among their arguments.

use std::cmp::Ordering;

use rutile_plan::{CompareOp, Expr, ExprKind, Volatility};
use rutile_types::{DataType, Error, Kind, Repr, Result, Value, ValueRef, convert, order};

use crate::coerce::{cast_to, to_decimal, to_double, to_string};
use crate::collations::unify_for_comparison;
use crate::compare::{can_copy, fits_copies};
use crate::json::without_json;
use crate::kernel::Kernel;
use crate::logic::boolean;
use crate::registry::{Call, Definition, MANY, define};
use crate::types::{self, common_type, numeric_repr};
use crate::{Settings, comparable, compare, condition, is_null, literal_null};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("coalesce", 1..=MANY, coalesce),
    define("greatest", 2..=MANY, |call| extreme(call, Ordering::Greater)),
    define("if", 3..=3, if_else),
    define("ifnull", 2..=2, coalesce),
    define("interval", 2..=MANY, interval),
    define("is_false", 1..=1, |call| Ok(truth_test(call, false))),
    define("is_true", 1..=1, |call| Ok(truth_test(call, true))),
    define("isnull", 1..=1, |call| call.into_array().map(|[value]| is_null(value))),
    define("least", 2..=MANY, |call| extreme(call, Ordering::Less)),
    define("nullif", 2..=2, null_if),
    define("xor", 2..=2, xor),
];

pub fn case(
    operand: Option<Expr>,
    branches: Vec<(Expr, Expr)>,
    otherwise: Option<Expr>,
    settings: &Settings,
) -> Result<Expr> {
    let (mut tests, mut results): (Vec<_>, Vec<_>) = branches.into_iter().unzip();
    results.push(otherwise.unwrap_or_else(literal_null));
    if let Some(mut operand) = operand {
        without_json(tests.iter_mut().chain([&mut operand]));
        if !can_copy(&operand, tests.len()) {
            return eager_case(operand, tests, results, settings);
        }
        let equals = |test| compare(CompareOp::Eq, operand.clone(), test, settings);
        tests = tests.into_iter().map(equals).collect::<Result<_>>()?;
    }
    choose(tests, results, "case", settings)
}

/// `results` has one more item than `tests`.
fn choose(
    tests: Vec<Expr>,
    results: Vec<Expr>,
    operation: &str,
    settings: &Settings,
) -> Result<Expr> {
    let ty = type_of_all(&results, operation, settings)?;
    let results = results.into_iter().map(|result| match ty.kind {
        // Also of a literal, so that `branch_text` finds the integer.
        Kind::Decimal if result.ty.kind.is_integer() => {
            let ty = ty.clone().with_nullable(result.ty.nullable);
            Expr::new(ExprKind::Cast(Box::new(result)), ty)
        }
        _ => to_common(result, &ty),
    });
    let mut tests = tests.into_iter().map(condition);
    let operands = results.flat_map(|result| tests.next().into_iter().chain([result]));
    Ok(Expr::new(ExprKind::Case(operands.collect()), ty))
}

/// Computes the operand once, at the price of computing every branch.
fn eager_case(
    operand: Expr,
    mut arguments: Vec<Expr>,
    results: Vec<Expr>,
    settings: &Settings,
) -> Result<Expr> {
    if arguments.iter().chain(&results).any(|expr| expr.volatility() == Volatility::Effectful) {
        return Err(Error::unsupported("side effects in a CASE with a volatile operand"));
    }
    arguments.insert(0, operand);
    comparable(&mut arguments, "case", settings)?;
    let types: Vec<DataType> = arguments.iter().map(|argument| argument.ty.clone()).collect();
    let (results, ty) = unify(results, "case", settings)?;
    arguments.extend(results);
    Ok(Kernel::new("case", arguments, ty).takes_nulls().value(move |row| {
        let operand = row.value(0);
        let branch = (1..types.len()).find(|&test| {
            let value = row.value(test);
            !operand.is_null()
                && !value.is_null()
                && order::compare(operand, &types[0], value, &types[test]).is_eq()
        });
        Ok(row.value(types.len() + branch.unwrap_or(types.len()) - 1))
    }))
}

fn unify(exprs: Vec<Expr>, operation: &str, settings: &Settings) -> Result<(Vec<Expr>, DataType)> {
    let ty = type_of_all(&exprs, operation, settings)?;
    Ok((exprs.into_iter().map(|expr| to_common(expr, &ty)).collect(), ty))
}

/// A quotient of the right scale keeps its hidden digits.
fn to_common(expr: Expr, ty: &DataType) -> Expr {
    let fits = ty.kind == Kind::Decimal && (expr.ty.kind, expr.ty.scale) == (ty.kind, ty.scale);
    if fits { expr } else { cast_to(expr, ty.clone()) }
}

/// The text of a decimal `IF` or `CASE`, which has the scale of the chosen branch and not that of
/// its type: `IF(FALSE, 1.50, 0)` shows as `0`. `None` for any other expression.
pub fn branch_text(expr: &Expr, ty: &DataType) -> Option<Expr> {
    let (ExprKind::Case(parts), Kind::Decimal) = (&expr.kind, expr.ty.kind) else { return None };
    let is_result = |at: usize| at % 2 == 1 || at + 1 == parts.len();
    let parts = parts.iter().enumerate().map(|(at, part)| match &part.kind {
        _ if !is_result(at) => part.clone(),
        ExprKind::Cast(own) if own.ty.kind.is_integer() || own.ty.kind == Kind::Decimal => {
            to_string((**own).clone(), ty.collation)
        }
        _ => to_string(part.clone(), ty.collation),
    });
    Some(Expr::new(ExprKind::Case(parts.collect()), ty.clone().with_nullable(expr.ty.nullable)))
}

fn type_of_all(exprs: &[Expr], operation: &str, settings: &Settings) -> Result<DataType> {
    common_type(&exprs.iter().map(|expr| &expr.ty).collect::<Vec<_>>(), operation, settings)
}

fn if_else(call: Call) -> Result<Expr> {
    let settings = call.settings;
    let [test, then, otherwise] = call.into_array()?;
    choose(vec![test], vec![then, otherwise], "if", &settings)
}

fn coalesce(call: Call) -> Result<Expr> {
    let nullable = call.arguments.iter().all(|argument| argument.ty.nullable);
    let (operands, ty) = unify(call.arguments, call.name, &call.settings)?;
    Ok(Expr::new(ExprKind::Coalesce(operands), ty.with_nullable(nullable)))
}

fn null_if(call: Call) -> Result<Expr> {
    let settings = call.settings;
    let [value, other] = call.into_array()?;
    // As in MySQL, a volatile value is computed twice.
    if !fits_copies(&value, 1) {
        return Err(Error::unsupported("NULLIF of so large an expression"));
    }
    let equal = compare(CompareOp::Eq, value.clone(), other, &settings)?;
    choose(vec![equal], vec![literal_null(), value], "nullif", &settings)
}

/// `GREATEST` and `LEAST`.
fn extreme(mut call: Call, wanted: Ordering) -> Result<Expr> {
    without_json(&mut call.arguments);
    let ty = type_of_all(&call.arguments, call.name, &call.settings)?;
    if ty.kind.is_string() && call.arguments.iter().any(|argument| is_date(&argument.ty)) {
        return extreme_date(call, ty, wanted);
    } else if ty.kind.is_string() {
        unify_for_comparison(&mut call.arguments, call.name, &call.settings)?;
    }
    let call = call.coerce_all(|argument| cast_to(argument, ty.clone()));
    Ok(call.returning(ty.clone()).total().value(move |row| {
        let values = (1..row.count()).map(|argument| row.value(argument));
        Ok(values.fold(row.value(0), |best, value| {
            if order::compare(value, &ty, best, &ty) == wanted { value } else { best }
        }))
    }))
}

fn is_date(ty: &DataType) -> bool {
    ty.kind.is_temporal() && ty.kind != Kind::Time
}

/// Dates mixed with other types compare as dates and give a string. What is no date is lowest.
fn extreme_date(call: Call, ty: DataType, wanted: Ordering) -> Result<Expr> {
    let types: Vec<DataType> = call.arguments.iter().map(|argument| argument.ty.clone()).collect();
    let dates: Vec<&DataType> = types.iter().filter(|ty| is_date(ty)).collect();
    let mut shown = common_type(&dates, call.name, &call.settings)?;
    if shown.kind != Kind::Date {
        let scale = call.arguments.iter().map(fraction_digits).max().unwrap_or(0);
        shown = DataType::temporal(Kind::DateTime, scale);
    }
    Ok(call.returning(ty).total().bytes(move |row, out| {
        let mut best = None;
        for (argument, ty) in types.iter().enumerate() {
            let date = convert::read_datetime(row.value(argument), ty, row.context)
                .map(|date| date.value.pack());
            if date.is_none() {
                row.context.bad_data(convert::incorrect_datetime(row.value(argument), ty))?;
            }
            if best.is_none_or(|(_, best)| date.cmp(&best) == wanted) {
                best = Some((argument, date));
            }
        }
        Ok(best.map(|(argument, date)| match date {
            Some(packed) => convert::write_text(ValueRef::Int(packed), &shown, out),
            None => convert::write_text(row.value(argument), &types[argument], out),
        }))
    }))
}

/// Of a value that is read as a date and time.
fn fraction_digits(expr: &Expr) -> u8 {
    match &expr.kind {
        ExprKind::Literal(Value::Bytes(text)) => {
            let digits = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            if text[..text.len() - digits].ends_with(b".") { digits.min(6) as u8 } else { 0 }
        }
        _ if expr.ty.kind.is_string() => 6,
        _ if expr.ty.kind.is_temporal() => expr.ty.scale,
        _ => 0,
    }
}

/// How many of the ascending bounds are not above the first argument.
fn interval(call: Call) -> Result<Expr> {
    let exact = call.arguments.iter().all(|argument| numeric_repr(&argument.ty) != Repr::Double);
    let call = call.coerce_all(if exact { to_decimal } else { to_double });
    let ty = call.ty(0).clone();
    Ok(call.returning(types::integer(1, false).with_nullable(false)).takes_nulls().int(
        move |row| {
            let value = row.value(0);
            if value.is_null() {
                return Ok(Some(-1));
            }
            let bounds = (1..row.count()).map(|argument| row.value(argument));
            let passed = bounds.take_while(|&bound| {
                bound.is_null() || order::compare(bound, &ty, value, &ty).is_le()
            });
            Ok(Some(passed.count() as i64))
        },
    ))
}

fn truth_test(call: Call, wanted: bool) -> Expr {
    let kernel = call.coerce_all(condition).returning(boolean(false)).takes_nulls();
    kernel.int(move |row| {
        Ok(Some(matches!(row.value(0), ValueRef::Int(int) if (int != 0) == wanted).into()))
    })
}

fn xor(call: Call) -> Result<Expr> {
    let kernel = call.coerce_all(condition).returning(DataType::boolean()).total();
    Ok(kernel.int(|row| Ok(Some(((row.int(0) != 0) != (row.int(1) != 0)).into()))))
}
