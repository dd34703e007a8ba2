//! Conversion within an expression.

use super::date::{as_datetime, as_time};
use super::json::{cast_to_json, unwrap_json};
use super::number::{Flaw, Number};
use super::text::{at_scale, to_string};
use super::truncated_value;
use crate::decimal::Numeral;
use crate::{
    Charset, Context, Data, DataType, Decimal, Error, Kind, Repr, Result, UNFIXED_SCALE, Value,
    ValueRef, Vector, code,
};

/// Converts a value without making it fit: integers have 64 bits whatever their kind, strings are
/// not cut, and times keep their fractions. A decimal is rounded if `to` has a fixed scale.
/// What is not a date gives NULL.
pub fn cast(
    value: ValueRef<'_>,
    from: &DataType,
    to: &DataType,
    context: &mut Context,
) -> Result<Value> {
    if value.is_null() || is_noop(from, to) {
        return Ok(value.to_value());
    }
    if let (ValueRef::Bytes(document), Kind::Json) = (value, from.kind) {
        let (value, from) = unwrap_json(document, to, context)?;
        return cast(value.as_ref(), &from, to, context);
    }
    Ok(match to.kind {
        Kind::Null => Value::Null,
        Kind::Json => cast_to_json(value, from, context)?,
        Kind::Date | Kind::DateTime | Kind::Timestamp => to_date(value, from, to.kind, context)?,
        Kind::Time => {
            as_time(value, from, context)?.map_or(Value::Null, |time| Value::Int(time.micros))
        }
        Kind::Decimal => Value::Decimal(at_scale(to_decimal(value, from, context)?, to)),
        Kind::Double => Value::Double(to_double(value, from, context)?),
        Kind::Float => {
            let limit = f64::from(f32::MAX);
            Value::Double((to_double(value, from, context)?.clamp(-limit, limit) as f32).into())
        }
        kind if kind.is_string() => to_bytes(value, from, to.collation.charset(), context)?,
        _ => Value::Int(to_int(value, from, to, context)?),
    })
}

/// Whether [`cast`] gives back every value of `from` as it is.
pub fn is_noop(from: &DataType, to: &DataType) -> bool {
    match (from.kind, to.kind) {
        (Kind::Null, _) => to.repr() == Repr::Int,
        (Kind::Decimal, Kind::Decimal) => to.scale == UNFIXED_SCALE,
        (Kind::Date, Kind::DateTime) | (Kind::Float, Kind::Double) => true,
        (_, kind) if kind.is_string() && from.kind.is_string() => {
            keeps_bytes(from.collation.charset(), to.collation.charset())
        }
        (a, b) => a == b || is_whole_number(a) && is_whole_number(b),
    }
}

/// [`cast`] for each value.
pub fn cast_vector(
    vector: &Vector,
    from: &DataType,
    to: &DataType,
    context: &mut Context,
) -> Result<Vector> {
    if is_noop(from, to) {
        return Ok(vector.clone());
    }
    if let Some(data) = cast_numbers(vector.data(), from, to) {
        let rows = if vector.may_have_nulls() { vector.len() } else { 0 };
        return Ok(Vector::with_nulls(data, (0..rows).map(|row| vector.is_null(row)).collect()));
    }
    let mut result = Vector::new(to.repr());
    for row in 0..vector.len() {
        result.push(cast(vector.get(row), from, to, context)?.as_ref());
    }
    Ok(result)
}

/// The conversions among numbers that need neither rounding nor a warning, as plain loops.
fn cast_numbers(data: &Data, from: &DataType, to: &DataType) -> Option<Data> {
    let (units, scale) = match data {
        Data::Int(ints) if is_whole_number(from.kind) => {
            if from.unsigned && ints.iter().any(|&int| int < 0) {
                return None;
            }
            (ints, 0)
        }
        Data::Scaled { units, scale } => (units, *scale),
        _ => return None,
    };
    match to.kind {
        Kind::Double if scale == 0 => {
            Some(Data::Double(units.iter().map(|&unit| unit as f64).collect()))
        }
        Kind::Double => {
            let to_double = |&unit: &i64| Decimal::from_scaled(unit.into(), scale).to_f64();
            Some(Data::Double(units.iter().map(to_double).collect()))
        }
        Kind::Decimal if to.scale == UNFIXED_SCALE || to.scale == scale => {
            Some(Data::Scaled { units: units.clone(), scale })
        }
        Kind::Decimal => {
            let factor = 10_i64.checked_pow(to.scale.checked_sub(scale)?.into())?;
            let largest = units.iter().map(|unit| unit.unsigned_abs()).max().unwrap_or(0);
            i64::try_from(largest).ok()?.checked_mul(factor)?;
            Some(Data::Scaled {
                units: units.iter().map(|unit| unit * factor).collect(),
                scale: to.scale,
            })
        }
        _ => None,
    }
}

fn is_whole_number(kind: Kind) -> bool {
    kind.is_integer() || matches!(kind, Kind::Year | Kind::Bit)
}

fn keeps_bytes(from: Charset, to: Charset) -> bool {
    from == to || matches!((from, to), (_, Charset::Binary) | (Charset::Utf8mb3, Charset::Utf8mb4))
}

fn to_int(
    value: ValueRef<'_>,
    from: &DataType,
    to: &DataType,
    context: &mut Context,
) -> Result<i64> {
    let (min, max) = (i128::from(i64::MIN), i128::from(u64::MAX));
    let number = Number::for_integer(value, from, context);
    if let Number::Text(text) = number {
        let (int, is_exact) = leading_integer(text);
        if !is_exact || !(min..=max).contains(&int) {
            context.bad_data(truncated_value("INTEGER", value, from))?;
        }
        return Ok(int.clamp(min, max) as i64);
    }
    let (int, _) = number.to_integer();
    let is_unsigned = to.unsigned && !matches!(number, Number::Double(_));
    let fitted = int.clamp(min, if is_unsigned { max } else { i64::MAX.into() });
    match number {
        Number::Int(_) => return Ok(int as i64),
        Number::Decimal(_) if fitted != int => {
            context.bad_data(truncated_value("DECIMAL", value, from))?
        }
        _ => {}
    }
    Ok(fitted as i64)
}

/// The digits before any point or exponent, and whether the text is no more than that.
fn leading_integer(text: &[u8]) -> (i128, bool) {
    let Some(numeral) = Numeral::scan(text.trim_ascii()) else { return (0, false) };
    let add = |sum: i128, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    let size = numeral.whole.iter().fold(0, add);
    let is_exact =
        numeral.rest.is_empty() && !numeral.text.iter().any(|byte| b".eE".contains(byte));
    (if numeral.negative { -size } else { size }, is_exact)
}

fn to_double(value: ValueRef<'_>, from: &DataType, context: &mut Context) -> Result<f64> {
    let (double, flaw) = Number::new(value, from, context).to_double();
    if flaw.is_some_and(|flaw| flaw != Flaw::Blank) {
        context.bad_data(truncated_value("DOUBLE", value, from))?;
    }
    Ok(double)
}

fn to_decimal(value: ValueRef<'_>, from: &DataType, context: &mut Context) -> Result<Decimal> {
    let (decimal, flaw) = Number::new(value, from, context).to_decimal();
    if flaw.is_some() {
        context.bad_data(truncated_value("DECIMAL", value, from))?;
    }
    Ok(decimal)
}

fn to_bytes(
    value: ValueRef<'_>,
    from: &DataType,
    to: Charset,
    context: &mut Context,
) -> Result<Value> {
    let (text, charset) = to_string(value, from, context);
    let valid = if charset == Charset::Binary { to.valid_len(&text) } else { text.len() };
    if valid < text.len() {
        let shown: String =
            text[valid..].iter().take(3).map(|byte| format!("{byte:02X}")).collect();
        let message = format!("Invalid {} character string: '{shown}'", to.name());
        context.bad_data(Error::new(code::INVALID_CHARACTER_STRING, message))?;
        if context.sql_mode.is_strict() {
            return Ok(Value::Null);
        }
    }
    Ok(Value::Bytes(charset.convert(&text[..valid], to).0.into_owned()))
}

fn to_date(value: ValueRef<'_>, from: &DataType, to: Kind, context: &mut Context) -> Result<Value> {
    let Some(local) = as_datetime(value, from, context.sql_mode, context)? else {
        return Ok(Value::Null);
    };
    let result = match to {
        Kind::Date => local.value.date(),
        Kind::Timestamp => context.time_zone.to_utc(local.value),
        _ => local.value,
    };
    Ok(Value::Int(result.pack()))
}
