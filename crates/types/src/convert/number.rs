//! Any value as a number.

use super::date::local_datetime;
use crate::decimal::Numeral;
use crate::temporal::{self, MAX_SCALE, SECOND, Time};
use crate::{Context, DataType, Decimal, Kind, ValueRef, order};

/// A value in a numeric context.
#[derive(Clone, Copy)]
pub(super) enum Number<'a> {
    Int(i128),
    Double(f64),
    Decimal(Decimal),
    Text(&'a [u8]),
}

/// What was wrong with a value that was read as a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    /// A string of spaces at most.
    Blank,
    /// A string that does not start with a number.
    NoNumber,
    /// A string with more after its number.
    Garbage,
    /// The result is the nearest that can be held.
    Overflow,
}

impl<'a> Number<'a> {
    #[inline]
    pub fn new(value: ValueRef<'a>, from: &DataType, context: &Context) -> Self {
        match value {
            ValueRef::Null => Self::Int(0),
            ValueRef::Int(int) if from.kind.is_temporal() => {
                Self::from_temporal(int, from, context)
            }
            ValueRef::Int(int) => Self::Int(order::widen(int, from)),
            ValueRef::Double(double) => Self::Double(double),
            ValueRef::Decimal(decimal) => Self::Decimal(decimal),
            ValueRef::Bytes(label) if from.kind == Kind::Enum => {
                Self::Int(member_index(label, from).map_or(0, |index| index as i128 + 1))
            }
            ValueRef::Bytes(labels) if from.kind == Kind::Set => {
                let indexes = labels.split(|&b| b == b',').filter_map(|l| member_index(l, from));
                Self::Int(indexes.fold(0, |bits, index| bits | 1 << index.min(63)))
            }
            ValueRef::Bytes(text) => Self::Text(text),
        }
    }

    /// As [`new`](Self::new), but a time rounds to a second first, so that it carries by sixties.
    #[inline]
    pub fn for_integer(value: ValueRef<'a>, from: &DataType, context: &Context) -> Self {
        let (ValueRef::Int(int), true) = (value, from.kind.is_temporal()) else {
            return Self::new(value, from, context);
        };
        let rounded = match from.kind {
            Kind::Time => temporal::round_micros(int, 0, context.sql_mode),
            _ => temporal::DateTime::unpack(int)
                .round(0, context.sql_mode)
                .map_or(int, |at| at.pack()),
        };
        Self::from_temporal(rounded, &DataType::new(from.kind), context)
    }

    /// The digits of the text, run together: `20210102030405.6`.
    fn from_temporal(int: i64, from: &DataType, context: &Context) -> Self {
        let (date, time) = match from.kind {
            Kind::Time => (0, Time::from_micros(int)),
            Kind::Date => return Self::Int(temporal::DateTime::unpack(int).date_number().into()),
            _ => {
                let local = local_datetime(int, from, context);
                (local.date_number(), Time::from_micros(local.time_of_day()))
            }
        };
        let sign = if time.negative { -1 } else { 1 };
        let whole = i128::from(date * 1_000_000 + time.clock_number());
        if from.scale == 0 {
            return Self::Int(sign * whole);
        }
        let units = sign * (whole * i128::from(SECOND) + i128::from(time.micro));
        Self::Decimal(
            Decimal::from_scaled(units, MAX_SCALE).truncate(from.scale.min(MAX_SCALE).into()),
        )
    }

    #[inline]
    pub fn to_double(self) -> (f64, Option<Flaw>) {
        match self {
            Self::Int(int) => (int as f64, None),
            Self::Double(double) => (double, None),
            Self::Decimal(decimal) => (decimal.to_f64(), None),
            Self::Text(text) => read(text, |numeral| match numeral.to_f64() {
                double if double.is_finite() => Ok(double),
                infinite => Err(f64::MAX.copysign(infinite)),
            }),
        }
    }

    #[inline]
    pub fn to_decimal(self) -> (Decimal, Option<Flaw>) {
        match self {
            Self::Int(int) => (Decimal::from_scaled(int, 0), None),
            Self::Decimal(decimal) => (decimal, None),
            Self::Double(double) => match Decimal::from_f64(double) {
                Some(decimal) => (decimal, None),
                None => (extreme_decimal(double < 0.0), Some(Flaw::Overflow)),
            },
            Self::Text(text) => read(text, |numeral| {
                numeral.to_decimal().ok_or_else(|| extreme_decimal(numeral.negative))
            }),
        }
    }

    /// The nearest integer. Halves of a double go to the even one, and others away from zero.
    #[inline]
    pub fn to_integer(self) -> (i128, Option<Flaw>) {
        match self {
            Self::Int(int) => (int, None),
            Self::Double(double) => (double.round_ties_even() as i128, None),
            Self::Decimal(_) | Self::Text(_) => {
                let (decimal, flaw) = self.to_decimal();
                let extreme = if decimal.is_negative() { i128::MIN } else { i128::MAX };
                (decimal.to_i128().unwrap_or(extreme), flaw)
            }
        }
    }
}

/// Reads the number that `text` starts with. The error of `convert` is what stands in on overflow.
fn read<T: Default>(
    text: &[u8],
    convert: impl Fn(&Numeral<'_>) -> Result<T, T>,
) -> (T, Option<Flaw>) {
    let text = text.trim_ascii();
    let Some(numeral) = Numeral::scan(text) else {
        return (T::default(), Some(if text.is_empty() { Flaw::Blank } else { Flaw::NoNumber }));
    };
    match convert(&numeral) {
        Ok(number) => (number, (!numeral.rest.is_empty()).then_some(Flaw::Garbage)),
        Err(nearest) => (nearest, Some(Flaw::Overflow)),
    }
}

fn extreme_decimal(negative: bool) -> Decimal {
    let largest = Decimal::largest(Decimal::MAX_PRECISION, 0);
    if negative { largest.negate() } else { largest }
}

fn member_index(label: &[u8], ty: &DataType) -> Option<usize> {
    ty.members.as_deref()?.iter().position(|member| member == label)
}
