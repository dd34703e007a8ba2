//! The distance between two dates, times or periods.

use rutile_plan::Expr;
use rutile_types::temporal::{DateTime, ParsedTime, with_century};
use rutile_types::{DataType, Kind, Result};

use super::argument::{Argument, on_dates, on_times, scale_as};
use super::clamp_time;
use super::interval::{Unit, month_number};
use crate::coerce::to_int;
use crate::registry::{Call, wrong_arguments};
use crate::types;

pub(super) fn datediff(call: Call) -> Result<Expr> {
    let (end, start) = (Argument::new(&call, 0), Argument::new(&call, 1));
    Ok(on_dates(call, types::integer(8, false)).int(move |row| {
        Ok(end
            .instant(row)?
            .zip(start.instant(row)?)
            .map(|(end, start)| end.day_number() - start.day_number()))
    }))
}

/// `timestampdiff(UNIT, start, end)`: how many whole units lie between.
pub(super) fn timestampdiff(call: Call) -> Result<Expr> {
    let field = Unit::of(&call, 0)?.first;
    let (start, end) = (Argument::new(&call, 1), Argument::new(&call, 2));
    Ok(on_dates(call, types::bigint(false)).int(move |row| {
        let Some(start) = start.instant(row)? else { return Ok(None) };
        let Some(end) = end.instant(row)? else { return Ok(None) };
        let distance = if field.counts_months() {
            whole_months(start, end)
        } else {
            end.to_unix_micros() - start.to_unix_micros()
        };
        Ok(Some(distance / field.size()))
    }))
}

fn whole_months(start: DateTime, end: DateTime) -> i64 {
    if end < start {
        return -whole_months(end, start);
    }
    let last_is_short = (end.day, end.time_of_day()) < (start.day, start.time_of_day());
    month_number(end) - month_number(start) - i64::from(last_is_short)
}

/// NULL unless both are times, both are dates, or both are dates with times.
pub(super) fn timediff(call: Call) -> Result<Expr> {
    let (end, start) = (Argument::new(&call, 0), Argument::new(&call, 1));
    let scale =
        scale_as(Kind::Time, &call.arguments[0]).max(scale_as(Kind::Time, &call.arguments[1]));
    let has_date = end.ty.kind == Kind::Date || start.ty.kind == Kind::Date;
    let form = |time: ParsedTime| time.datetime.map(|date| date.has_time);
    let micros =
        |time: ParsedTime| time.datetime.map_or(time.micros, |date| date.value.to_unix_micros());
    Ok(on_times(call, DataType::temporal(Kind::Time, scale)).int(move |row| {
        let mut read = |argument: &Argument| match has_date && argument.ty.kind != Kind::Time {
            true => Ok(argument.fields(row)?.map(ParsedTime::from)),
            false => argument.time(row),
        };
        match (read(&end)?, read(&start)?) {
            (Some(end), Some(start)) if form(end) == form(start) => {
                clamp_time(micros(end) - micros(start), scale, row.context).map(Some)
            }
            _ => Ok(None),
        }
    }))
}

pub(super) fn period_add(call: Call) -> Result<Expr> {
    let name = call.name;
    Ok(call.coerce_all(to_int).returning(types::bigint(false)).total().int(move |row| {
        let months =
            period_months(row.int(0), name)?.checked_add(row.int(1)).filter(|&sum| sum >= 0);
        let period = |months: i64| {
            (with_century((months / 12) as u64) as i64)
                .checked_mul(100)?
                .checked_add(months % 12 + 1)
        };
        months.and_then(period).map(Some).ok_or_else(|| wrong_arguments(name))
    }))
}

pub(super) fn period_diff(call: Call) -> Result<Expr> {
    let name = call.name;
    let kernel = call.coerce_all(to_int).returning(types::bigint(false)).total();
    Ok(kernel.int(move |row| {
        Ok(Some(period_months(row.int(0), name)? - period_months(row.int(1), name)?))
    }))
}

/// `YYMM` or `YYYYMM` as months since January of the year 0.
fn period_months(period: i64, function: &str) -> Result<i64> {
    match period % 100 {
        month @ 1..=12 => Ok(with_century((period / 100) as u64) as i64 * 12 + month - 1),
        _ => Err(wrong_arguments(function)),
    }
}
