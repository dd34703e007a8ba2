//! Any value as a date or a time.

use super::json::temporal_scalar;
use super::number::Number;
use super::{quote, truncated_value};
use crate::temporal::{self, DateTime, MAX_SCALE, MAX_TIME, ParsedDateTime, ParsedTime};
use crate::{Context, DataType, Decimal, Error, Kind, Repr, Result, SqlMode, ValueRef, code};

/// A value as a date in the session's time zone, or `None` with a warning. A string or a number
/// must name a date that `rules` allow.
#[inline]
pub fn as_datetime(
    value: ValueRef<'_>,
    from: &DataType,
    rules: SqlMode,
    context: &mut Context,
) -> Result<Option<ParsedDateTime>> {
    let is_allowed =
        |parsed: &ParsedDateTime| from.kind.is_temporal() || parsed.value.is_allowed(rules);
    let parsed = read_datetime(value, from, context).filter(is_allowed);
    match parsed {
        None => context.bad_data(incorrect_datetime(value, from))?,
        Some(ParsedDateTime { has_garbage: true, has_time, .. }) => {
            context.bad_data(truncated_value(
                if has_time { "datetime" } else { "date" },
                value,
                from,
            ))?;
        }
        Some(_) => {}
    }
    Ok(parsed)
}

/// A value as a time within the range of `TIME`, or `None` with a warning.
pub fn as_time(
    value: ValueRef<'_>,
    from: &DataType,
    context: &mut Context,
) -> Result<Option<ParsedTime>> {
    let parsed = read_time(value, from, context);
    let overflows = parsed.is_some_and(|time| time.micros.abs() > MAX_TIME);
    if overflows || parsed.is_none_or(|time| time.has_garbage) {
        context.bad_data(truncated_value("time", value, from))?;
    }
    // A string that is too large is clamped, but such a number is no time at all.
    let usable = parsed.filter(|_| !overflows || from.repr() == Repr::Bytes);
    Ok(usable.map(|time| ParsedTime { micros: time.micros.clamp(-MAX_TIME, MAX_TIME), ..time }))
}

/// Reads a value as a date in the session's time zone, and reports nothing. The day need not exist.
pub fn read_datetime(
    value: ValueRef<'_>,
    from: &DataType,
    context: &Context,
) -> Option<ParsedDateTime> {
    let value = match value {
        ValueRef::Null => return None,
        ValueRef::Bytes(document) if from.kind == Kind::Json => {
            let (value, from) = temporal_scalar(document)?;
            return read_datetime(value, &from, context);
        }
        ValueRef::Bytes(text) => {
            return localize(temporal::parse_datetime(text, context.sql_mode)?, context);
        }
        ValueRef::Int(micros) if from.kind == Kind::Time => {
            temporal::now(context, 0).date().checked_add_micros(micros)?
        }
        ValueRef::Int(packed) if from.kind.is_temporal() => local_datetime(packed, from, context),
        _ => {
            return temporal::datetime_from_number(
                to_decimal(value, from, context),
                context.sql_mode,
            );
        }
    };
    let (has_time, scale) = (from.kind != Kind::Date, from.scale.min(MAX_SCALE));
    Some(ParsedDateTime { value, has_time, scale, offset: None, has_garbage: false })
}

/// Reads a value as a time, and reports nothing. It may be past the range of `TIME`.
pub(super) fn read_time(
    value: ValueRef<'_>,
    from: &DataType,
    context: &Context,
) -> Option<ParsedTime> {
    let time = match value {
        ValueRef::Null => return None,
        ValueRef::Bytes(document) if from.kind == Kind::Json => {
            let (value, from) = temporal_scalar(document)?;
            return read_time(value, &from, context);
        }
        ValueRef::Bytes(text) => temporal::parse_time(text, context.sql_mode)?,
        ValueRef::Int(micros) if from.kind == Kind::Time => {
            ParsedTime { micros, scale: from.scale, datetime: None, has_garbage: false }
        }
        _ if from.kind.is_temporal() => return read_datetime(value, from, context).map(Into::into),
        _ => temporal::time_from_number(to_decimal(value, from, context), context.sql_mode)?,
    };
    match time.datetime {
        Some(datetime) => localize(datetime, context).map(Into::into),
        None => Some(time),
    }
}

/// Error 1292 for a value that is not a date.
pub fn incorrect_datetime(value: ValueRef<'_>, ty: &DataType) -> Error {
    Error::new(
        code::TRUNCATED_WRONG_VALUE,
        format!("Incorrect datetime value: '{}'", quote(value, ty)),
    )
}

pub(super) fn local_datetime(packed: i64, ty: &DataType, context: &Context) -> DateTime {
    let value = DateTime::unpack(packed);
    if ty.kind == Kind::Timestamp { context.time_zone.to_local(value) } else { value }
}

/// Moves a time that was written with an offset into the session's zone.
fn localize(parsed: ParsedDateTime, context: &Context) -> Option<ParsedDateTime> {
    let Some(offset) = parsed.offset else { return Some(parsed) };
    if parsed.value.has_zero_part() || !parsed.value.is_allowed(SqlMode::empty()) {
        return None;
    }
    let value = context.time_zone.to_local(parsed.value.checked_add_micros(-offset)?);
    Some(ParsedDateTime { value, ..parsed })
}

fn to_decimal(value: ValueRef<'_>, from: &DataType, context: &Context) -> Decimal {
    Number::new(value, from, context).to_decimal().0
}
