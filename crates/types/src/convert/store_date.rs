//! Assignment to date and time columns.

use std::ops::RangeInclusive;

use super::date::{read_datetime, read_time};
use super::store::Assignment;
use crate::temporal::{self, DateTime, MAX_TIME, SECOND};
use crate::{Error, Kind, Level, Repr, Result, SqlMode, ValueRef, code};

/// The seconds since the Unix epoch that a `TIMESTAMP` can hold.
const TIMESTAMP_SECONDS: RangeInclusive<i64> = 1..=i32::MAX as i64;

pub(super) fn date(to: &mut Assignment<'_>) -> Result<i64> {
    let (kind, mode) = (to.column.kind, to.context.sql_mode);
    if let (ValueRef::Int(utc @ 1..), Kind::Timestamp, Kind::Timestamp) =
        (to.value, to.from.kind, kind)
    {
        // A trip through local time would confuse the two hours that share their clock times.
        return timestamp(to, DateTime::unpack(utc));
    }
    let Some(parsed) = read_datetime(to.value, to.from, to.context) else {
        return reject(to, Assignment::truncated).map(|()| 0);
    };
    let local = parsed.value;
    let rules = match kind {
        Kind::Timestamp => (mode | SqlMode::NO_ZERO_IN_DATE) - SqlMode::ALLOW_INVALID_DATES,
        _ => mode,
    };
    if !local.is_allowed(rules) {
        let is_number = to.from.repr() != Repr::Bytes && !to.from.kind.is_temporal();
        let warn = if is_number && !local.is_zero() {
            Assignment::truncated
        } else {
            Assignment::out_of_range
        };
        return reject(to, warn).map(|()| 0);
    }
    let has_garbage = parsed.has_garbage || !parsed.has_time && has_fraction(to.value);
    if has_garbage {
        reject(to, Assignment::truncated)?;
    }
    if kind == Kind::Timestamp && !local.is_zero() {
        if to.context.time_zone.skips(local) {
            reject(to, |to| to.complain(code::WARN_INVALID_TIMESTAMP, "Invalid TIMESTAMP value"))?;
        }
        return timestamp(to, to.context.time_zone.to_utc(local));
    }
    let Some(rounded) = local.round(to.column.scale, mode) else {
        return reject(to, Assignment::out_of_range).map(|()| 0);
    };
    if kind != Kind::Date {
        return Ok(rounded.pack());
    }
    if rounded != rounded.date() && !has_garbage {
        note_lost_part(to);
    }
    Ok(rounded.date().pack())
}

fn has_fraction(number: ValueRef<'_>) -> bool {
    match number {
        ValueRef::Decimal(decimal) => decimal != decimal.truncate(0),
        ValueRef::Double(double) => double.fract() != 0.0,
        _ => false,
    }
}

fn timestamp(to: &mut Assignment<'_>, utc: DateTime) -> Result<i64> {
    match utc.round(to.column.scale, to.context.sql_mode) {
        Some(utc) if TIMESTAMP_SECONDS.contains(&(utc.to_unix_micros() / SECOND)) => Ok(utc.pack()),
        _ => reject(to, Assignment::out_of_range).map(|()| 0),
    }
}

pub(super) fn time(to: &mut Assignment<'_>) -> Result<i64> {
    let Some(parsed) = read_time(to.value, to.from, to.context) else {
        match to.value {
            ValueRef::Bytes(text) if text.trim_ascii().is_empty() => {}
            ValueRef::Bytes(text) if !text.iter().all(|byte| b"0123456789:.-".contains(byte)) => {
                reject(to, Assignment::truncated)?
            }
            _ => reject(to, Assignment::out_of_range)?,
        }
        return Ok(0);
    };
    if parsed.has_garbage {
        reject(to, Assignment::truncated)?;
    } else if parsed.datetime.is_some() && !to.from.kind.is_temporal() {
        note_lost_part(to);
    }
    if parsed.micros.abs() > MAX_TIME {
        reject(to, Assignment::out_of_range)?;
    }
    let micros = parsed.micros.clamp(-MAX_TIME, MAX_TIME);
    Ok(temporal::round_micros(micros, to.column.scale, to.context.sql_mode))
}

/// A strict write has one error for every bad date. Otherwise `warn` says what was wrong.
fn reject<'a>(to: &mut Assignment<'a>, warn: fn(&mut Assignment<'a>) -> Result<()>) -> Result<()> {
    if to.is_strict() { Err(incorrect(to)) } else { warn(to) }
}

/// Says that a time was dropped from a date, or a date from a time, which is never an error.
fn note_lost_part(to: &mut Assignment<'_>) {
    if to.is_strict() { to.context.report(Level::Note, incorrect(to)) } else { to.note_truncated() }
}

fn incorrect(to: &Assignment<'_>) -> Error {
    let type_name = match to.column.kind {
        Kind::Date => "date",
        Kind::Time => "time",
        _ => "datetime",
    };
    to.incorrect_error(code::TRUNCATED_WRONG_VALUE, type_name)
}
