//! Date and time functions.
//!
//! These read their arguments as they come, with no cast in front, because the answer often
//! depends on what a string turns out to hold: `'2021-03-04' + INTERVAL 1 DAY` is a date, and the
//! same sum on `'2021-03-04 05:06:07'` has a time. See [`argument`].

mod add;
mod argument;
mod build;
mod clock;
mod difference;
mod fields;
mod format;
mod interval;
mod names;
mod scan;
#[cfg(test)]
mod tests;
mod week;

use rutile_types::temporal::{self, MAX_SCALE, MAX_TIME};
use rutile_types::{Coercibility, Context, DataType, Error, Kind, Result, ValueRef, code, convert};

use crate::registry::{Call, Definition, define};
use crate::types;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("addtime", 2..=2, |call| Ok(add::add_time(call, 1))),
    define("convert_tz", 3..=3, clock::convert_tz),
    define("curdate", 0..=0, |call| clock::current(call, Kind::Date, temporal::now)),
    define("curtime", 0..=1, |call| clock::current(call, Kind::Time, temporal::now)),
    define("date", 1..=1, build::date),
    define("date_add", 3..=3, |call| add::add_interval(call, 1)),
    define("date_format", 2..=2, format::date_format),
    define("date_sub", 3..=3, |call| add::add_interval(call, -1)),
    define("datediff", 2..=2, difference::datediff),
    define("day", 1..=1, fields::day),
    define("dayname", 1..=1, fields::dayname),
    define("dayofmonth", 1..=1, fields::day),
    define("dayofweek", 1..=1, |call| {
        fields::of_day(call, 1, |date| ((date.weekday() + 1) % 7 + 1).into())
    }),
    define("dayofyear", 1..=1, |call| fields::of_day(call, 3, |date| date.day_of_year())),
    define("extract", 2..=2, fields::extract),
    define("from_days", 1..=1, build::from_days),
    define("from_unixtime", 1..=2, clock::from_unixtime),
    define("get_format", 2..=2, format::get_format),
    define("hour", 1..=1, |call| fields::of_time(call, 3, |time| time.hour.into())),
    define("last_day", 1..=1, build::last_day),
    define("makedate", 2..=2, build::makedate),
    define("maketime", 3..=3, build::maketime),
    define("microsecond", 1..=1, |call| fields::of_time(call, 20, |time| time.micro.into())),
    define("minute", 1..=1, |call| fields::of_time(call, 2, |time| time.minute.into())),
    define("month", 1..=1, fields::month),
    define("monthname", 1..=1, fields::monthname),
    define("now", 0..=1, |call| clock::current(call, Kind::DateTime, temporal::now)),
    define("period_add", 2..=2, difference::period_add),
    define("period_diff", 2..=2, difference::period_diff),
    define("quarter", 1..=1, fields::quarter),
    define("sec_to_time", 1..=1, build::sec_to_time),
    define("second", 1..=1, |call| fields::of_time(call, 2, |time| time.second.into())),
    define("str_to_date", 2..=2, scan::str_to_date),
    define("subtime", 2..=2, |call| Ok(add::add_time(call, -1))),
    define("sysdate", 0..=1, clock::sysdate),
    define("time", 1..=1, build::time),
    define("time_format", 2..=2, format::time_format),
    define("time_to_sec", 1..=1, fields::time_to_sec),
    define("timediff", 2..=2, difference::timediff),
    define("timestamp", 1..=2, add::timestamp),
    define("timestampadd", 3..=3, add::timestampadd),
    define("timestampdiff", 3..=3, difference::timestampdiff),
    define("to_days", 1..=1, |call| fields::of_day(call, 7, |date| date.day_number())),
    define("to_seconds", 1..=1, fields::to_seconds),
    define("unix_timestamp", 0..=1, clock::unix_timestamp),
    define("utc_date", 0..=0, |call| clock::current(call, Kind::Date, clock::utc_now)),
    define("utc_time", 0..=1, |call| clock::current(call, Kind::Time, clock::utc_now)),
    define("utc_timestamp", 0..=1, |call| clock::current(call, Kind::DateTime, clock::utc_now)),
    define("week", 1..=2, |call| Ok(week::by_mode(call))),
    define("weekday", 1..=1, |call| fields::of_day(call, 1, |date| date.weekday().into())),
    define("weekofyear", 1..=1, |call| {
        fields::of_day(call, 2, |date| week::Week::of(date, week::ISO).number)
    }),
    define("year", 1..=1, fields::year),
    define("yearweek", 1..=2, |call| Ok(week::with_year(call))),
];

/// A string in the connection's collation.
fn text_type(call: &Call, chars: u64) -> DataType {
    types::string(chars, call.settings.collation, Coercibility::Literal)
}

/// Brings a computed time into the range of `TIME`, with a warning if it was not.
fn clamp_time(micros: i64, scale: u8, context: &mut Context) -> Result<i64> {
    if micros.abs() > MAX_TIME {
        let ty = DataType::temporal(Kind::Time, scale);
        context.bad_data(convert::truncated_value("time", ValueRef::Int(micros), &ty))?;
    }
    Ok(micros.clamp(-MAX_TIME, MAX_TIME))
}

/// NULL, with a warning that a result is past the range of its type.
fn overflow<T>(type_name: &str, context: &mut Context) -> Result<Option<T>> {
    let message = format!("Datetime function: {type_name} field overflow");
    context.bad_data(Error::new(code::DATETIME_FUNCTION_OVERFLOW, message))?;
    Ok(None)
}

/// A result that is a string shows all of its fraction or none.
fn shown_scale(micro: u32) -> u8 {
    if micro == 0 { 0 } else { MAX_SCALE }
}
