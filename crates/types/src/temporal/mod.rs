//! Dates, times and time zones.
//!
//! MySQL's dates are fields rather than instants: `2024-00-00` and, in some modes, `2024-02-31`
//! can be stored. So a [`DateTime`] is packed field by field, and only calendar arithmetic asks
//! that it be a real day. A `TIME` is a signed number of microseconds, of up to 838 hours.

mod date_time;
mod parse;
#[cfg(test)]
mod tests;
mod time;
mod zone;

pub use date_time::{DateTime, days_in_month, days_in_year};
pub use parse::{
    ParsedDateTime, ParsedTime, datetime_from_number, parse_datetime, parse_time, time_from_number,
    with_century,
};
pub use time::{MAX_TIME, Time};
pub use zone::TimeZone;

use crate::{Context, SqlMode};

/// The most digits of fractional seconds.
pub const MAX_SCALE: u8 = 6;

// Lengths of time, in microseconds.
pub const SECOND: i64 = 1_000_000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// When the statement began, in the session's time zone, cut to `scale` digits.
pub fn now(context: &Context, scale: u8) -> DateTime {
    let utc = DateTime::from_unix_micros(truncate_micros(context.now_micros, scale));
    context.time_zone.to_local(utc)
}

/// Cuts microseconds to `scale` digits of a second, towards zero.
pub fn truncate_micros(micros: i64, scale: u8) -> i64 {
    micros - micros % step(scale)
}

/// Rounds microseconds to `scale` digits of a second, or cuts them if the mode says so.
pub fn round_micros(micros: i64, scale: u8, mode: SqlMode) -> i64 {
    let rounds = !mode.contains(SqlMode::TIME_TRUNCATE_FRACTIONAL);
    let half = if rounds { step(scale) / 2 * micros.signum() } else { 0 };
    truncate_micros(micros.saturating_add(half), scale)
}

/// The microseconds in the last digit of `scale`.
fn step(scale: u8) -> i64 {
    10_i64.pow(MAX_SCALE.saturating_sub(scale).into())
}

fn two_digits(number: u8) -> [u8; 2] {
    [b'0' + number / 10 % 10, b'0' + number % 10]
}

/// Appends `:MM:SS` and `scale` digits of the fraction.
fn write_after_hour(minute: u8, second: u8, micro: u32, scale: u8, out: &mut Vec<u8>) {
    let ([m1, m2], [s1, s2]) = (two_digits(minute), two_digits(second));
    out.extend_from_slice(&[b':', m1, m2, b':', s1, s2]);
    if scale > 0 {
        let digits = [micro / 10_000, micro / 100 % 100, micro % 100].map(|n| two_digits(n as u8));
        out.push(b'.');
        out.extend_from_slice(&digits.as_flattened()[..scale.min(MAX_SCALE).into()]);
    }
}
