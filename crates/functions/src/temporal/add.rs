//! Adding an interval or a time.

use rutile_plan::Expr;
use rutile_types::temporal::{DateTime, MAX_TIME, ParsedDateTime, Time};
use rutile_types::{DataType, Kind, Result};

use super::argument::{Argument, on_dates, on_times, scale_as};
use super::interval::{Field, Interval, Unit};
use super::{clamp_time, overflow, shown_scale, text_type};
use crate::kernel::Row;
use crate::registry::Call;

/// `date_add(date, amount, UNIT)`, or `date_sub` if `sign` is -1.
pub(super) fn add_interval(call: Call, sign: i64) -> Result<Expr> {
    let unit = Unit::of(&call, 2)?;
    let scale = scale_as(Kind::DateTime, &call.arguments[0]).max(unit.scale(call.ty(1)));
    let call = call.coerce(1, |amount| unit.coerce(amount));
    let (start, amount) = (Argument::new(&call, 0), Argument::new(&call, 1));
    let (kind, adds_time) = (start.ty.kind, unit.last > Field::Day);
    if kind == Kind::Time && (unit.first > Field::Day || unit.last == Field::Microsecond) {
        return Ok(on_times(call, DataType::temporal(kind, scale)).int(move |row| {
            let Some(Interval::Micros(micros)) = unit.read(&amount, row)? else { return Ok(None) };
            match row.int(0).saturating_add(micros * sign) {
                sum if (-MAX_TIME..=MAX_TIME).contains(&sum) => Ok(Some(sum)),
                _ => overflow("time", row.context),
            }
        }));
    }
    let sum = move |row: &mut Row<'_>| -> Result<Option<ParsedDateTime>> {
        let Some(start) = start.day(row)? else { return Ok(None) };
        let Some(interval) = unit.read(&amount, row)? else {
            return overflow("date_add_interval", row.context);
        };
        match interval.add_to(start.value, sign) {
            Some(value) => {
                Ok(Some(ParsedDateTime { value, has_time: start.has_time || adds_time, ..start }))
            }
            None => overflow("datetime", row.context),
        }
    };
    let ty = match kind {
        Kind::Date if !adds_time => DataType::new(Kind::Date),
        _ if kind.is_temporal() => DataType::temporal(Kind::DateTime, scale),
        _ => {
            let ty = text_sum_type(&call);
            return Ok(on_dates(call, ty).bytes(move |row, out| {
                Ok(sum(row)?.map(|sum| {
                    if sum.has_time {
                        write_datetime(sum.value, out)
                    } else {
                        sum.value.write_date(out)
                    }
                }))
            }));
        }
    };
    Ok(on_dates(call, ty).int(move |row| Ok(sum(row)?.map(|sum| sum.value.pack()))))
}

pub(super) fn timestampadd(mut call: Call) -> Result<Expr> {
    call.arguments.reverse();
    add_interval(call, 1)
}

/// `ADDTIME`, or `SUBTIME` if `sign` is -1.
pub(super) fn add_time(call: Call, sign: i64) -> Expr {
    let (start, amount) = (Argument::new(&call, 0), Argument::new(&call, 1));
    let scale =
        call.arguments.iter().map(|argument| scale_as(Kind::Time, argument)).max().unwrap_or(0);
    match start.ty.kind {
        Kind::Time => on_times(call, DataType::temporal(Kind::Time, scale)).int(move |row| {
            let Some(micros) = duration(&amount, row)? else { return Ok(None) };
            clamp_time(row.int(0) + micros * sign, scale, row.context).map(Some)
        }),
        kind if kind.is_temporal() => add_time_to_date(call, sign),
        _ => {
            let ty = text_sum_type(&call);
            on_times(call, ty).bytes(move |row, out| {
                let Some(start) = start.time(row)? else { return Ok(None) };
                let Some(micros) = duration(&amount, row)? else { return Ok(None) };
                if let Some(date) = start.datetime {
                    return Ok(
                        shift(date.value, micros * sign, row)?.map(|sum| write_datetime(sum, out))
                    );
                }
                let sum = Time::from_micros(clamp_time(
                    start.micros + micros * sign,
                    scale,
                    row.context,
                )?);
                sum.write(shown_scale(sum.micro), out);
                Ok(Some(()))
            })
        }
    }
}

/// `TIMESTAMP(date[, time])`
pub(super) fn timestamp(call: Call) -> Result<Expr> {
    if call.arguments.len() == 2 {
        return Ok(add_time_to_date(call, 1));
    }
    let date = Argument::new(&call, 0);
    let ty = DataType::temporal(Kind::DateTime, scale_as(Kind::DateTime, &call.arguments[0]));
    Ok(on_dates(call, ty).int(move |row| {
        Ok(date.allowed_by(row.context.sql_mode, row)?.map(|date| date.value.pack()))
    }))
}

fn add_time_to_date(call: Call, sign: i64) -> Expr {
    let (start, amount) = (Argument::new(&call, 0), Argument::new(&call, 1));
    let scale =
        scale_as(Kind::DateTime, &call.arguments[0]).max(scale_as(Kind::Time, &call.arguments[1]));
    on_dates(call, DataType::temporal(Kind::DateTime, scale)).int(move |row| {
        let Some(start) = start.instant(row)? else { return Ok(None) };
        let Some(micros) = duration(&amount, row)? else { return Ok(None) };
        Ok(shift(start, micros * sign, row)?.map(DateTime::pack))
    })
}

/// A time that is to be added, which a string with a date cannot be.
fn duration(amount: &Argument, row: &mut Row<'_>) -> Result<Option<i64>> {
    let is_time = amount.ty.kind.is_temporal();
    Ok(amount.time(row)?.filter(|time| is_time || time.datetime.is_none()).map(|time| time.micros))
}

fn shift(date: DateTime, micros: i64, row: &mut Row<'_>) -> Result<Option<DateTime>> {
    match date.checked_add_micros(micros) {
        _ if date.has_zero_part() => Ok(None),
        None => overflow("add_time", row.context),
        sum => Ok(sum),
    }
}

fn write_datetime(value: DateTime, out: &mut Vec<u8>) {
    value.write(shown_scale(value.micro), out);
}

/// The type of a sum that may be a date, a time or both, depending on the value.
fn text_sum_type(call: &Call) -> DataType {
    DataType { kind: Kind::Char, ..text_type(call, 29) }
}
