//! `+`, `-`, `*`, `/`, `DIV`, `%`, negation and `ABS`.
//!
//! Operands meet as doubles if either is one, else as decimals if either is one, else as integers.
//! A quotient keeps more digits than its type shows, as in MySQL, where `1/3*3` is `1.0000`.

mod loops;

use std::fmt::Display;

use rutile_plan::Expr;
use rutile_types::{Context, Error, Repr, Result, SqlMode, UNFIXED_SCALE, Value, code};

use crate::coerce::{to_decimal, to_double, to_number};
use crate::compare::is_constant;
use crate::registry::{Call, Definition, define};
use crate::types::{self, numeric_repr, numeric_scale, whole_digits};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("+", 2..=2, |call| Ok(combine(call, Operator::Add))),
    define("-", 2..=2, |call| Ok(combine(call, Operator::Subtract))),
    define("*", 2..=2, |call| Ok(combine(call, Operator::Multiply))),
    define("/", 2..=2, divide),
    define("%", 2..=2, remainder),
    define("mod", 2..=2, remainder),
    define("div", 2..=2, integer_divide),
    define("neg", 1..=1, negate),
    define("abs", 1..=1, abs),
];

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
}

/// What the typing rules need to know of two operands.
struct Operands {
    repr: Repr,
    digits: [u32; 2],
    scales: [u8; 2],
    unsigned: [bool; 2],
}

impl Operands {
    fn of(call: &Call) -> Self {
        let both = [call.ty(0), call.ty(1)];
        let reprs = both.map(numeric_repr);
        let repr = [Repr::Double, Repr::Decimal].into_iter().find(|repr| reprs.contains(repr));
        Self {
            repr: repr.unwrap_or(Repr::Int),
            digits: both.map(whole_digits),
            scales: both.map(numeric_scale),
            unsigned: both.map(|ty| ty.unsigned),
        }
    }

    fn most_digits(&self) -> u32 {
        self.digits[0].max(self.digits[1])
    }

    fn scale(&self) -> u8 {
        self.scales[0].max(self.scales[1])
    }
}

fn combine(call: Call, operator: Operator) -> Expr {
    let (operands, symbol) = (Operands::of(&call), call.name);
    let (digits, scale) = match operator {
        Operator::Multiply => (operands.digits.iter().sum(), operands.scales.iter().sum()),
        _ => (operands.most_digits() + 1, operands.scale()),
    };
    let signed_difference = operator == Operator::Subtract
        && call.settings.sql_mode.contains(SqlMode::NO_UNSIGNED_SUBTRACTION);
    match operands.repr {
        Repr::Int => {
            let signs = operands.unsigned;
            let unsigned = signs.contains(&true) && !signed_difference;
            let kernel =
                call.coerce_all(to_number).returning(types::integer(digits, unsigned)).total();
            kernel
                .fast_loop(move |arguments| {
                    loops::integers(operator, arguments, signs.contains(&true))
                })
                .int(move |row| {
                    let (a, b) = (row.wide(0, signs[0]), row.wide(1, signs[1]));
                    let result = match operator {
                        Operator::Add => a + b,
                        Operator::Subtract => a - b,
                        Operator::Multiply => a.saturating_mul(b),
                    };
                    narrow(result, unsigned, format_args!("({a} {symbol} {b})"))
                })
        }
        Repr::Decimal => {
            let unsigned = operands.unsigned == [true; 2] && operator != Operator::Subtract;
            let kernel = call
                .coerce_all(to_decimal)
                .returning(types::decimal(digits, scale, unsigned))
                .total();
            kernel.fast_loop(move |arguments| loops::decimals(operator, arguments)).decimal(
                move |row| {
                    let (a, b) = (row.decimal(0), row.decimal(1));
                    let result = match operator {
                        Operator::Add => a.checked_add(b),
                        Operator::Subtract => a.checked_sub(b),
                        Operator::Multiply => a.checked_mul(b),
                    };
                    result
                        .map(Some)
                        .ok_or_else(|| out_of_range("DECIMAL", format_args!("({a} {symbol} {b})")))
                },
            )
        }
        _ => {
            let kernel = call
                .coerce_all(to_double)
                .returning(types::double_with_scale(operands.scale()))
                .total();
            kernel.fast_loop(move |arguments| loops::doubles(operator, arguments)).double(
                move |row| {
                    let (a, b) = (row.double(0), row.double(1));
                    let result = match operator {
                        Operator::Add => a + b,
                        Operator::Subtract => a - b,
                        Operator::Multiply => a * b,
                    };
                    finite(result, format_args!("({a:?} {symbol} {b:?})"))
                },
            )
        }
    }
}

fn divide(call: Call) -> Result<Expr> {
    let (operands, increment) = (Operands::of(&call), call.settings.div_precision_increment);
    if operands.repr == Repr::Double {
        let ty = types::double_with_scale(operands.scale().saturating_add(increment));
        return Ok(call.coerce_all(to_double).returning(ty).double(|row| {
            match (row.double(0), row.double(1)) {
                (_, 0.0) => divided_by_zero(row.context),
                (a, b) => finite(a / b, format_args!("({a:?} / {b:?})")),
            }
        }));
    }
    let digits = operands.digits[0] + u32::from(operands.scales[1]);
    let ty = types::decimal(
        digits,
        operands.scales[0].saturating_add(increment),
        operands.unsigned == [true; 2],
    );
    Ok(call.coerce_all(to_decimal).returning(ty).decimal(move |row| {
        let (a, b) = (row.decimal(0), row.decimal(1));
        if b.is_zero() {
            return divided_by_zero(row.context);
        }
        a.checked_div(b, increment)
            .map(Some)
            .ok_or_else(|| out_of_range("DECIMAL", format_args!("({a} / {b})")))
    }))
}

fn integer_divide(call: Call) -> Result<Expr> {
    let operands = Operands::of(&call);
    let (signs, unsigned) = (operands.unsigned, operands.unsigned.contains(&true));
    let divisor_scale = if operands.scales[1] == UNFIXED_SCALE {
        operands.digits[1]
    } else {
        operands.scales[1].into()
    };
    let ty = types::integer((operands.digits[0] + divisor_scale).min(21), unsigned);
    if operands.repr == Repr::Int {
        return Ok(call.coerce_all(to_number).returning(ty).int(move |row| {
            match (row.wide(0, signs[0]), row.wide(1, signs[1])) {
                (_, 0) => divided_by_zero(row.context),
                (a, b) => narrow(a / b, unsigned, format_args!("({a} DIV {b})")),
            }
        }));
    }
    Ok(call.coerce_all(to_decimal).returning(ty).int(move |row| {
        let (a, b) = (row.decimal(0), row.decimal(1));
        if b.is_zero() {
            return divided_by_zero(row.context);
        }
        let quotient = a.checked_div(b, 0).and_then(|quotient| quotient.truncate(0).to_i128());
        narrow(quotient.unwrap_or(i128::MAX), unsigned, format_args!("({a} DIV {b})"))
    }))
}

/// Has the sign of the dividend.
fn remainder(call: Call) -> Result<Expr> {
    let operands = Operands::of(&call);
    let (signs, digits, scale) = (operands.unsigned, operands.most_digits(), operands.scale());
    Ok(match operands.repr {
        Repr::Int => {
            call.coerce_all(to_number).returning(types::integer(digits, signs[0])).int(move |row| {
                match (row.wide(0, signs[0]), row.wide(1, signs[1])) {
                    (_, 0) => divided_by_zero(row.context),
                    (a, b) => {
                        let magnitude =
                            (a.unsigned_abs() as u64 % b.unsigned_abs() as u64).cast_signed();
                        Ok(Some(if a < 0 { magnitude.wrapping_neg() } else { magnitude }))
                    }
                }
            })
        }
        Repr::Decimal => call
            .coerce_all(to_decimal)
            .returning(types::decimal(digits, scale, signs[0]))
            .decimal(|row| match (row.decimal(0), row.decimal(1)) {
                (_, b) if b.is_zero() => divided_by_zero(row.context),
                (a, b) => a
                    .checked_rem(b)
                    .map(Some)
                    .ok_or_else(|| out_of_range("DECIMAL", format_args!("({a} % {b})"))),
            }),
        _ => call.coerce_all(to_double).returning(types::double_with_scale(scale)).double(|row| {
            match (row.double(0), row.double(1)) {
                (_, 0.0) => divided_by_zero(row.context),
                (a, b) => Ok(Some(a % b)),
            }
        }),
    })
}

fn negate(call: Call) -> Result<Expr> {
    let mut call = call.coerce_all(to_number);
    let from = call.ty(0).clone();
    let digits = whole_digits(&from);
    // A constant whose negation may not be a `BIGINT` is negated as a decimal.
    let widens = match call.literal(0) {
        Some(&Value::Int(int)) if from.unsigned => int < 0 && int != i64::MIN,
        Some(&Value::Int(int)) => int == i64::MIN,
        _ => from.unsigned && digits >= 19 && is_constant(&call.arguments[0]),
    };
    let ty = match from.repr() {
        Repr::Int if !widens => types::integer(digits, false),
        Repr::Int | Repr::Decimal => {
            call = call.coerce_all(to_decimal);
            types::decimal(digits, from.scale, false)
        }
        _ => types::double_with_scale(from.scale),
    };
    let negated = match (ty.repr(), call.literal(0)) {
        (Repr::Int, Some(Value::Int(int))) => Value::Int(int.wrapping_neg()),
        (_, Some(&Value::Decimal(decimal))) => Value::Decimal(decimal.negate()),
        (_, Some(Value::Double(double))) => Value::Double(-double),
        (repr, _) => {
            let kernel = call.returning(ty).total();
            return Ok(match repr {
                Repr::Int => kernel.int(move |row| {
                    let int = row.wide(0, from.unsigned);
                    narrow(-int, false, format_args!("-({int})"))
                }),
                Repr::Decimal => kernel.decimal(|row| Ok(Some(row.decimal(0).negate()))),
                _ => kernel.double(|row| Ok(Some(-row.double(0)))),
            });
        }
    };
    Ok(Expr::literal(negated, ty))
}

fn abs(call: Call) -> Result<Expr> {
    let call = call.coerce_all(to_number);
    let from = call.ty(0);
    let (digits, scale, unsigned) = (whole_digits(from), from.scale, from.unsigned);
    Ok(match from.repr() {
        Repr::Int => call.returning(types::integer(digits, unsigned)).total().int(move |row| {
            let int = row.wide(0, unsigned);
            narrow(int.abs(), unsigned, format_args!("abs({int})"))
        }),
        Repr::Decimal => call
            .returning(types::decimal(digits, scale, unsigned))
            .total()
            .decimal(|row| Ok(Some(row.decimal(0).abs()))),
        _ => call
            .returning(types::double_with_scale(scale))
            .total()
            .double(|row| Ok(Some(row.double(0).abs()))),
    })
}

/// `result` as a `BIGINT`, or an error that quotes `source`.
pub(crate) fn narrow(result: i128, unsigned: bool, source: impl Display) -> Result<Option<i64>> {
    let narrowed =
        if unsigned { u64::try_from(result).map(u64::cast_signed) } else { i64::try_from(result) };
    narrowed
        .map(Some)
        .map_err(|_| out_of_range(if unsigned { "BIGINT UNSIGNED" } else { "BIGINT" }, source))
}

pub(crate) fn finite(result: f64, source: impl Display) -> Result<Option<f64>> {
    if result.is_finite() { Ok(Some(result)) } else { Err(out_of_range("DOUBLE", source)) }
}

#[cold]
pub(crate) fn out_of_range(ty: &str, source: impl Display) -> Error {
    Error::new(code::DATA_OUT_OF_RANGE, format!("{ty} value is out of range in '{source}'"))
}

fn divided_by_zero<T>(context: &mut Context) -> Result<Option<T>> {
    if context.sql_mode.contains(SqlMode::ERROR_FOR_DIVISION_BY_ZERO) {
        context.bad_data(Error::new(code::DIVISION_BY_ZERO, "Division by 0"))?;
    }
    Ok(None)
}
