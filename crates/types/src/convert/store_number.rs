//! Assignment to numeric columns.

use super::date::read_datetime;
use super::number::{Flaw, Number};
use super::store::Assignment;
use crate::code::TRUNCATED_WRONG_VALUE_FOR_FIELD;
use crate::{DataType, Decimal, Kind, Result, UNFIXED_SCALE, ValueRef, order, temporal};

/// Whether `int` is an integer that the integer column can hold.
#[inline]
pub(super) fn int_fits(int: i64, from: &DataType, column: &DataType) -> bool {
    from.kind.is_integer() && column.kind.is_integer() && {
        let (min, max) = integer_range(column);
        (min..=max).contains(&order::widen(int, from))
    }
}

#[inline]
fn integer_range(column: &DataType) -> (i128, i128) {
    let values: i128 = match column.kind {
        Kind::TinyInt => 1 << 8,
        Kind::SmallInt => 1 << 16,
        Kind::MediumInt => 1 << 24,
        Kind::Int => 1 << 32,
        _ => 1 << 64,
    };
    if column.unsigned { (0, values - 1) } else { (-values / 2, values / 2 - 1) }
}

pub(super) fn integer(to: &mut Assignment<'_>) -> Result<i64> {
    let number = Number::for_integer(to.value, to.from, to.context);
    let (int, flaw) = number.to_integer();
    let (min, max) = integer_range(to.column);
    let is_below_zero = matches!(number, Number::Decimal(decimal) if decimal.is_negative());
    if !(min..=max).contains(&int) || to.column.unsigned && is_below_zero {
        to.out_of_range()?;
    } else {
        report_integer_flaw(to, flaw)?;
    }
    Ok(int.clamp(min, max) as i64)
}

fn report_integer_flaw(to: &mut Assignment<'_>, flaw: Option<Flaw>) -> Result<()> {
    match flaw {
        Some(Flaw::Blank | Flaw::NoNumber) => {
            to.incorrect(TRUNCATED_WRONG_VALUE_FOR_FIELD, "integer")
        }
        Some(_) => to.truncated(),
        None => Ok(()),
    }
}

pub(super) fn year(to: &mut Assignment<'_>) -> Result<i64> {
    let number = if to.from.kind.is_temporal() {
        Number::Int(
            read_datetime(to.value, to.from, to.context).map_or(0, |at| at.value.year.into()),
        )
    } else {
        Number::new(to.value, to.from, to.context)
    };
    let (int, flaw) = number.to_integer();
    let is_number = !matches!(flaw, Some(Flaw::Blank | Flaw::NoNumber));
    let is_negative = !matches!(number, Number::Text(_)) && number.to_double().0 < 0.0;
    let year = match int {
        0 if is_negative => return to.out_of_range().map(|()| 0),
        // The strings '0' and '00' mean 2000, but '0000' and the number 0 mean the zero year.
        0 if matches!(number, Number::Text(text) if is_number && text.len() != 4) => 2000,
        0 | 1901..=2155 => int,
        1..100 => temporal::with_century(int as u64).into(),
        _ => return to.out_of_range().map(|()| 0),
    };
    report_integer_flaw(to, flaw)?;
    Ok(year as i64)
}

pub(super) fn bits(to: &mut Assignment<'_>) -> Result<i64> {
    let bits = match to.value {
        ValueRef::Bytes(bytes) => bytes
            .iter()
            .try_fold(0_u64, |bits, &byte| Some(bits.checked_mul(256)? | u64::from(byte))),
        ValueRef::Double(double) => Some(double as i64 as u64),
        value => {
            let (int, _) = Number::for_integer(value, to.from, to.context).to_integer();
            (i128::from(i64::MIN)..=u64::MAX.into()).contains(&int).then_some(int as u64)
        }
    };
    let max = u64::MAX >> (64 - to.column.length.clamp(1, 64));
    match bits {
        Some(bits) if bits <= max => return Ok(bits as i64),
        _ if to.is_strict() => to.too_long()?,
        _ => to.out_of_range()?,
    }
    Ok(max as i64)
}

pub(super) fn decimal(to: &mut Assignment<'_>) -> Result<Decimal> {
    let (decimal, flaw) = Number::new(to.value, to.from, to.context).to_decimal();
    match flaw {
        Some(Flaw::Garbage) if !to.is_strict() => to.note_truncated(),
        Some(Flaw::Overflow) | None => {}
        Some(_) => to.incorrect(TRUNCATED_WRONG_VALUE_FOR_FIELD, "decimal")?,
    }
    let DataType { length, scale, unsigned, .. } = *to.column;
    if unsigned && decimal.is_negative() {
        return to.out_of_range().map(|()| Decimal::from_scaled(0, scale));
    }
    let fits = |rounded: &Decimal| rounded.scale() == scale && rounded.precision() <= length;
    match decimal
        .round(scale.into())
        .filter(|rounded| fits(rounded) && flaw != Some(Flaw::Overflow))
    {
        Some(rounded) => {
            if rounded != decimal {
                to.note_truncated();
            }
            Ok(rounded)
        }
        None => {
            to.out_of_range()?;
            let largest = Decimal::largest(length, scale);
            Ok(if decimal.is_negative() { largest.negate() } else { largest })
        }
    }
}

pub(super) fn double(to: &mut Assignment<'_>) -> Result<f64> {
    let (mut double, flaw) = Number::new(to.value, to.from, to.context).to_double();
    match flaw {
        Some(Flaw::Overflow) => to.out_of_range()?,
        Some(_) => to.truncated()?,
        None => {}
    }
    let DataType { kind, length, scale, unsigned, .. } = *to.column;
    if double.is_nan() || unsigned && double < 0.0 {
        return to.out_of_range().map(|()| 0.0);
    }
    let mut max = if kind == Kind::Float { f32::MAX.into() } else { f64::MAX };
    if scale < UNFIXED_SCALE {
        let steps = 10_f64.powi(scale.into());
        max = max.min(10_f64.powi(length as i32 - i32::from(scale)) - 1.0 / steps);
        if double.is_finite() {
            double = double.floor() + ((double - double.floor()) * steps).round_ties_even() / steps;
        }
    }
    if double.abs() > max {
        to.out_of_range()?;
        double = max.copysign(double);
    }
    Ok(if kind == Kind::Float { (double as f32).into() } else { double })
}
