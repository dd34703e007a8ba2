//! Parts of a date or a time.

use rutile_plan::Expr;
use rutile_types::temporal::{DAY, DateTime, SECOND, Time};
use rutile_types::{Data, DataType, Kind, Result};

use super::argument::{Argument, on_dates, on_times};
use super::interval::{Field, Unit};
use super::names::{LONGEST_CHARS, WEEKDAYS, month_name};
use super::text_type;
use super::week::Week;
use crate::registry::Call;
use crate::types;

pub(super) fn year(call: Call) -> Result<Expr> {
    Ok(of_date(call, 0, DataType::new(Kind::Year), |date| date.year.into()))
}

pub(super) fn quarter(call: Call) -> Result<Expr> {
    Ok(of_date(call, 0, types::integer(1, false), quarter_of))
}

pub(super) fn month(call: Call) -> Result<Expr> {
    Ok(of_date(call, 0, types::integer(2, false), |date| date.month.into()))
}

pub(super) fn day(call: Call) -> Result<Expr> {
    Ok(of_date(call, 0, types::integer(2, false), |date| date.day.into()))
}

fn quarter_of(date: DateTime) -> i64 {
    date.month.div_ceil(3).into()
}

/// A field that even a date with zero parts has. Generic, so that each loop is a shift and a mask.
fn of_date(
    call: Call,
    index: usize,
    ty: DataType,
    get: impl Fn(DateTime) -> i64 + Copy + Send + Sync + 'static,
) -> Expr {
    let date = Argument::new(&call, index);
    let is_packed = matches!(date.ty.kind, Kind::Date | Kind::DateTime);
    let kernel = on_dates(call, ty).fast_loop(move |arguments| match arguments[index].data() {
        Data::Int(dates) if is_packed => {
            Some(Data::Int(dates.iter().map(|&packed| get(DateTime::unpack(packed))).collect()))
        }
        _ => None,
    });
    kernel.int(move |row| Ok(date.fields(row)?.map(|date| get(date.value))))
}

/// A number of up to `digits` digits that needs the last argument to be a day in the calendar.
pub(super) fn of_day(
    call: Call,
    digits: u32,
    get: impl Fn(DateTime) -> i64 + Copy + Send + Sync + 'static,
) -> Result<Expr> {
    let date = Argument::new(&call, call.arguments.len() - 1);
    Ok(on_dates(call, types::integer(digits, false))
        .int(move |row| Ok(date.instant(row)?.map(get))))
}

pub(super) fn of_time(call: Call, digits: u32, get: fn(Time) -> i64) -> Result<Expr> {
    let time = Argument::new(&call, 0);
    let kernel = on_times(call, types::integer(digits, false));
    Ok(kernel.int(move |row| Ok(time.time(row)?.map(|time| get(Time::from_micros(time.micros))))))
}

pub(super) fn time_to_sec(call: Call) -> Result<Expr> {
    of_time(call, 9, |time| time.to_micros() / SECOND)
}

pub(super) fn to_seconds(call: Call) -> Result<Expr> {
    of_day(call, 20, |date| (date.day_number() * DAY + date.time_of_day()) / SECOND)
}

pub(super) fn monthname(call: Call) -> Result<Expr> {
    let (date, ty) = (Argument::new(&call, 0), text_type(&call, LONGEST_CHARS));
    Ok(on_dates(call, ty).bytes(move |row, out| {
        let name = date.fields(row)?.and_then(|date| month_name(date.value.month));
        Ok(name.map(|name| out.extend_from_slice(name.as_bytes())))
    }))
}

pub(super) fn dayname(call: Call) -> Result<Expr> {
    let (date, ty) = (Argument::new(&call, 0), text_type(&call, LONGEST_CHARS));
    Ok(on_dates(call, ty).bytes(move |row, out| {
        let name = date.instant(row)?.map(|date| WEEKDAYS[usize::from(date.weekday())]);
        Ok(name.map(|name| out.extend_from_slice(name.as_bytes())))
    }))
}

/// `extract(UNIT, value)`. The digits of several fields are run together.
pub(super) fn extract(call: Call) -> Result<Expr> {
    let unit = Unit::of(&call, 0)?;
    let digits = |field| match field {
        Field::Quarter => 1,
        Field::Year => 4,
        Field::Microsecond => 6,
        Field::Hour if unit.first == field => 3,
        Field::Day if !unit.is_single() => 6 + u32::from(unit.last == Field::Microsecond),
        _ => 2,
    };
    let ty = types::integer(unit.fields().map(digits).sum(), false);
    Ok(match (unit.first, unit.last) {
        (Field::Year, Field::Year) => of_date(call, 1, ty, |date| date.year.into()),
        (Field::Year, _) => of_date(call, 1, ty, |date| date.date_number() / 100),
        (Field::Quarter, _) => of_date(call, 1, ty, quarter_of),
        (Field::Month, _) => of_date(call, 1, ty, |date| date.month.into()),
        (Field::Week, _) => {
            let mode = call.settings.default_week_format.into();
            of_day(call, 2, move |date| Week::of(date, mode).number)?
        }
        (_, Field::Day) => of_date(call, 1, ty, |date| date.day.into()),
        _ => {
            let time = Argument::new(&call, 1);
            on_times(call, ty).int(move |row| {
                let Some(parsed) = time.time(row)? else { return Ok(None) };
                let time = Time::from_micros(parsed.micros);
                let number = unit.fields().fold(0, |number, field| match field {
                    Field::Day => parsed.datetime.map_or(0, |date| date.value.day.into()),
                    Field::Hour => number * 100 + i64::from(time.hour),
                    Field::Minute => number * 100 + i64::from(time.minute),
                    Field::Second => number * 100 + i64::from(time.second),
                    _ => number * SECOND + i64::from(time.micro),
                });
                Ok(Some(if time.negative { -number } else { number }))
            })
        }
    })
}
