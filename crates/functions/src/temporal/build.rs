//! Dates and times made from other values.

use rutile_plan::Expr;
use rutile_types::temporal::{self, DateTime, HOUR, MAX_TIME, MINUTE, days_in_month, with_century};
use rutile_types::{DataType, Kind, Result, convert};

use super::argument::{Argument, number_scale, on_dates, on_times, scale_as, to_micros};
use super::{clamp_time, overflow};
use crate::coerce::to_int;
use crate::registry::Call;

pub(super) fn date(call: Call) -> Result<Expr> {
    let date = Argument::new(&call, 0);
    let kernel = on_dates(call, DataType::new(Kind::Date));
    Ok(kernel.int(move |row| {
        Ok(date.allowed_by(row.context.sql_mode, row)?.map(|date| date.value.date().pack()))
    }))
}

pub(super) fn time(call: Call) -> Result<Expr> {
    let time = Argument::new(&call, 0);
    let ty = DataType::temporal(Kind::Time, scale_as(Kind::Time, &call.arguments[0]));
    Ok(on_times(call, ty).int(move |row| Ok(time.time(row)?.map(|time| time.micros))))
}

pub(super) fn last_day(call: Call) -> Result<Expr> {
    let date = Argument::new(&call, 0);
    Ok(on_dates(call, DataType::new(Kind::Date)).int(move |row| {
        let date = date.fields(row)?.map(|date| date.value).filter(|date| date.month != 0);
        Ok(date.map(|DateTime { year, month, .. }| {
            DateTime::from_date(year, month, days_in_month(year, month)).pack()
        }))
    }))
}

pub(super) fn from_days(call: Call) -> Result<Expr> {
    Ok(call.coerce_all(to_int).returning(DataType::new(Kind::Date)).int(|row| {
        match DateTime::from_day_number(row.int(0)) {
            Some(date) if date.year > 0 => Ok(Some(date.pack())),
            // MySQL complains only of the days just past the year 9999.
            None if (3_652_425..3_652_500).contains(&row.int(0)) => {
                overflow("from_days", row.context)
            }
            _ => Ok(Some(DateTime::ZERO.pack())),
        }
    }))
}

pub(super) fn makedate(call: Call) -> Result<Expr> {
    let make = |year: i64, day: i64| {
        let year = u16::try_from(with_century(year.try_into().ok()?)).ok()?;
        let new_year = DateTime::from_date(year, 1, 1).day_number();
        DateTime::from_day_number(
            new_year.checked_add(day.checked_sub(1).filter(|&days| days >= 0)?)?,
        )
    };
    let kernel = call.coerce_all(to_int).returning(DataType::new(Kind::Date));
    Ok(kernel.int(move |row| Ok(make(row.int(0), row.int(1)).map(DateTime::pack))))
}

pub(super) fn maketime(call: Call) -> Result<Expr> {
    let call = call.coerce(0, to_int).coerce(1, to_int);
    let (unsigned, seconds) = (call.ty(0).unsigned, Argument::new(&call, 2));
    let scale = number_scale(&seconds.ty);
    Ok(on_times(call, DataType::temporal(Kind::Time, scale)).int(move |row| {
        let (hour, minute, seconds) = (row.wide(0, unsigned), row.int(1), seconds.decimal(row)?);
        if !(0..60).contains(&minute)
            || seconds.is_negative()
            || seconds.truncate(0).to_units().is_none_or(|whole| whole > 59)
        {
            return Ok(None);
        }
        let hours = hour.abs().min(i32::MAX.into()) as i64;
        let size = hours * HOUR + minute * MINUTE + to_micros(seconds, row.context);
        clamp_time(if hour < 0 { -size } else { size }, scale, row.context).map(Some)
    }))
}

pub(super) fn sec_to_time(call: Call) -> Result<Expr> {
    let seconds = Argument::new(&call, 0);
    let scale = number_scale(&seconds.ty);
    Ok(on_times(call, DataType::temporal(Kind::Time, scale)).int(move |row| {
        let micros = to_micros(seconds.decimal(row)?, row.context);
        if micros.abs() > MAX_TIME {
            row.context.bad_data(convert::truncated_value("time", row.value(0), &seconds.ty))?;
        }
        Ok(Some(temporal::round_micros(
            micros.clamp(-MAX_TIME, MAX_TIME),
            scale,
            row.context.sql_mode,
        )))
    }))
}
