//! Powers, logarithms, trigonometry and the other numeric functions.

use std::f64::consts::PI;

use rutile_plan::Expr;
use rutile_types::{Coercibility, Collation, Context, DataType, Error, Kind, Result, Value, code};

use crate::arithmetic::finite;
use crate::coerce::{to_double, to_int, to_number, to_string};
use crate::collations::claim;
use crate::kernel::Kernel;
use crate::registry::{Call, Definition, define};
use crate::types::{self, is_bit_string};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("acos", 1..=1, |call| Ok(unary(call, f64::acos))),
    define("asin", 1..=1, |call| Ok(unary(call, f64::asin))),
    define("atan", 1..=2, arc_tangent),
    define("atan2", 1..=2, arc_tangent),
    define("conv", 3..=3, conv),
    define("cos", 1..=1, |call| Ok(unary(call, f64::cos))),
    define("cot", 1..=1, |call| Ok(unary(call, |x| 1.0 / x.tan()))),
    define("crc32", 1..=1, crc32),
    define("degrees", 1..=1, |call| Ok(scaled(call, 180.0 / PI))),
    define("exp", 1..=1, |call| Ok(unary(call, f64::exp))),
    define("ln", 1..=1, |call| Ok(logarithm(call, f64::ln))),
    define("log", 1..=2, |call| Ok(logarithm(call, f64::ln))),
    define("log10", 1..=1, |call| Ok(logarithm(call, f64::log10))),
    define("log2", 1..=1, |call| Ok(logarithm(call, f64::log2))),
    define("pi", 0..=0, |_| {
        Ok(Expr::literal(Value::Double(PI), DataType { length: 8, ..types::double_with_scale(6) }))
    }),
    define("pow", 2..=2, power),
    define("power", 2..=2, power),
    define("radians", 1..=1, |call| Ok(scaled(call, PI / 180.0))),
    define("sign", 1..=1, sign),
    define("sin", 1..=1, |call| Ok(unary(call, f64::sin))),
    define("sqrt", 1..=1, |call| Ok(unary(call, f64::sqrt))),
    define("tan", 1..=1, |call| Ok(unary(call, f64::tan))),
];

fn on_doubles(call: Call) -> Kernel {
    call.coerce_all(to_double).returning(types::double())
}

/// NULL outside the function's domain.
fn unary(call: Call, apply: fn(f64) -> f64) -> Expr {
    let name = call.name;
    on_doubles(call).double(move |row| match apply(row.double(0)) {
        result if result.is_nan() => Ok(None),
        result => finite(result, format_args!("{name}({})", row.double(0))),
    })
}

fn scaled(call: Call, factor: f64) -> Expr {
    let name = call.name;
    on_doubles(call).total().double(move |row| {
        finite(row.double(0) * factor, format_args!("{name}({:?})", row.double(0)))
    })
}

fn arc_tangent(call: Call) -> Result<Expr> {
    Ok(match call.arguments.len() {
        1 => unary(call, f64::atan),
        _ => on_doubles(call).double(|row| Ok(Some(row.double(0).atan2(row.double(1))))),
    })
}

fn power(call: Call) -> Result<Expr> {
    Ok(on_doubles(call).double(|row| {
        let (base, exponent) = (row.double(0), row.double(1));
        finite(base.powf(exponent), format_args!("pow({base},{exponent})"))
    }))
}

/// With two arguments, the first is the base.
fn logarithm(call: Call, log: fn(f64) -> f64) -> Expr {
    on_doubles(call).double(move |row| {
        let (first, last) = (row.double(0), row.double(row.count() - 1));
        let has_base = row.count() == 2;
        if first <= 0.0 || last <= 0.0 || (has_base && first == 1.0) {
            row.context.bad_data(Error::new(
                code::INVALID_ARGUMENT_FOR_LOGARITHM,
                "Invalid argument for logarithm",
            ))?;
            return Ok(None);
        }
        Ok(Some(if has_base { log(last) / log(first) } else { log(last) }))
    })
}

fn sign(call: Call) -> Result<Expr> {
    let kernel = call.coerce_all(to_double).returning(types::bigint(false)).total();
    Ok(kernel.int(|row| Ok(row.double(0).partial_cmp(&0.0).map(|order| order as i64))))
}

fn crc32(call: Call) -> Result<Expr> {
    let (collation, _) = claim(call.ty(0), &call.settings);
    let kernel =
        call.coerce_all(|text| to_string(text, collation)).returning(types::integer(10, true));
    Ok(kernel.total().int(|row| Ok(Some(crc32fast::hash(row.bytes(0)).into()))))
}

/// A negative base makes its side signed.
fn conv(call: Call) -> Result<Expr> {
    let is_number = is_bit_string(call.ty(0)) || call.ty(0).kind == Kind::Bit;
    let ty = types::string(65, call.settings.collation, Coercibility::Literal);
    let digits =
        |value| if is_number { to_number(value) } else { to_string(value, Collation::BINARY) };
    let kernel = call.coerce(0, digits).coerce(1, to_int).coerce(2, to_int).returning(ty);
    Ok(kernel.bytes(move |row, out| {
        let (from, to) = (row.int(1), row.int(2));
        let is_base = |base: i64| (2..=36).contains(&base.unsigned_abs());
        if !is_base(from) || !is_base(to) || (!is_number && row.bytes(0).is_empty()) {
            return Ok(None);
        }
        let int =
            if is_number { row.int(0) } else { read_in_base(row.bytes(0), from, row.context)? };
        let negative = to < 0 && int < 0;
        let mut rest = if negative { int.unsigned_abs() } else { int.cast_unsigned() };
        while rest > 0 || out.is_empty() {
            out.push(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[(rest % to.unsigned_abs()) as usize]);
            rest /= to.unsigned_abs();
        }
        out.extend(negative.then_some(b'-'));
        out.reverse();
        Ok(Some(()))
    }))
}

fn read_in_base(text: &[u8], base: i64, context: &mut Context) -> Result<i64> {
    let (sign, digits) = match text.trim_ascii_start() {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let radix = base.unsigned_abs() as u32;
    let digits = digits.iter().map_while(|&digit| char::from(digit).to_digit(radix));
    let magnitude =
        digits.map(i128::from).reduce(|sum, digit| (sum * i128::from(radix) + digit).min(1 << 64));
    let int = sign * magnitude.unwrap_or(0);
    let fitted = match base {
        ..0 => int.clamp(i64::MIN.into(), i64::MAX.into()),
        _ if int.abs() > u64::MAX.into() => u64::MAX.into(),
        _ => int,
    };
    if magnitude.is_none() || fitted != int {
        let message =
            format!("Truncated incorrect DECIMAL value: '{}'", String::from_utf8_lossy(text));
        context.bad_data(Error::new(code::TRUNCATED_WRONG_VALUE, message))?;
    }
    Ok(fitted as i64)
}
