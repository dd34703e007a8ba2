//! `DATE_FORMAT`, `TIME_FORMAT` and `GET_FORMAT`, and the pieces of a format string.

use rutile_plan::Expr;
use rutile_types::temporal::{DateTime, Time};
use rutile_types::{Collation, DataType, Result, Value};

use super::argument::{Argument, on_dates, on_times};
use super::names::{SHORT_CHARS, WEEKDAYS, month_name};
use super::text_type;
use super::week::{FROM_MONDAY, ISO, UNSPLIT, Week};
use crate::coerce::to_string;
use crate::kernel::Row;
use crate::registry::Call;
use crate::types;

/// What `%r` and `%T` stand for.
pub(super) const TWELVE_HOUR_CLOCK: &[u8] = b"%I:%i:%S %p";
pub(super) const FULL_CLOCK: &[u8] = b"%H:%i:%S";

#[derive(Clone, Copy)]
pub(super) enum Piece {
    Literal(u8),
    /// The letter after a `%`.
    Specifier(u8),
}

pub(super) fn pieces(format: &[u8]) -> impl Iterator<Item = Piece> {
    let mut bytes = format.iter().copied();
    std::iter::from_fn(move || match bytes.next()? {
        b'%' => Some(bytes.next().map_or(Piece::Literal(b'%'), Piece::Specifier)),
        byte => Some(Piece::Literal(byte)),
    })
}

pub(super) fn date_format(call: Call) -> Result<Expr> {
    let (call, ty) = prepare(call);
    let date = Argument::new(&call, 0);
    Ok(on_dates(call, ty).bytes(move |row, out| {
        let Some(date) = date.fields(row)?.map(|date| date.value) else { return Ok(None) };
        Ok(write_row(row, Some(date), Time::from_micros(date.time_of_day()), out))
    }))
}

pub(super) fn time_format(call: Call) -> Result<Expr> {
    let (call, ty) = prepare(call);
    let time = Argument::new(&call, 0);
    Ok(on_times(call, ty).bytes(move |row, out| {
        Ok(time
            .time(row)?
            .and_then(|time| write_row(row, None, Time::from_micros(time.micros), out)))
    }))
}

/// Converts the format, and works out the type of the result.
fn prepare(call: Call) -> (Call, DataType) {
    let collation = call.settings.collation;
    let chars = match call.literal(1) {
        Some(Value::Bytes(format)) => pieces(format).map(room).sum(),
        _ => types::char_length(call.ty(1), collation).saturating_mul(10),
    };
    let ty = text_type(&call, chars);
    (call.coerce(1, |format| to_string(format, collation)), ty)
}

/// The characters that MySQL sets aside for a piece, in any language.
fn room(piece: Piece) -> u64 {
    let Piece::Specifier(letter) = piece else { return 1 };
    match letter {
        b'M' | b'W' => 64,
        b'a' | b'b' => 32,
        b'r' => 11,
        b'T' => 8,
        b'H' | b'k' => 7,
        b'f' => 6,
        b'D' | b'Y' | b'X' | b'x' => 4,
        b'j' => 3,
        _ if b"UuVvymdhIilpSsce".contains(&letter) => 2,
        _ => 1,
    }
}

fn write_row(row: &Row<'_>, date: Option<DateTime>, time: Time, out: &mut Vec<u8>) -> Option<()> {
    if time.negative {
        out.push(b'-');
    }
    write(Some(row.bytes(1)).filter(|format| !format.is_empty())?, date, time, out)
}

/// `None` if the format asks for something that the value does not have.
fn write(format: &[u8], date: Option<DateTime>, time: Time, out: &mut Vec<u8>) -> Option<()> {
    let fields = date.unwrap_or_default();
    let weekday = || Some(date.filter(|date| date.year != 0 || date.month != 0)?.weekday());
    let weekday_name = || Some(WEEKDAYS[usize::from(weekday()?)].as_bytes());
    let week = |mode| date.filter(|date| !date.has_zero_part()).map(|date| Week::of(date, mode));
    let twelve_hour = (time.hour + 11) % 12 + 1;
    for piece in pieces(format) {
        match piece {
            Piece::Literal(byte) => out.push(byte),
            Piece::Specifier(letter) => match letter {
                b'Y' => pad(fields.year, 4, out),
                b'y' => pad(fields.year % 100, 2, out),
                b'M' => out.extend_from_slice(month_name(fields.month)?.as_bytes()),
                b'b' => out.extend_from_slice(&month_name(fields.month)?.as_bytes()[..SHORT_CHARS]),
                b'm' => pad(fields.month, 2, out),
                b'c' => pad(fields.month, 1, out),
                b'd' => pad(fields.day, 2, out),
                b'e' => pad(fields.day, 1, out),
                b'D' => {
                    pad(date?.day, 1, out);
                    out.extend_from_slice(ordinal_suffix(fields.day));
                }
                b'j' => pad(date?.day_of_year(), 3, out),
                b'W' => out.extend_from_slice(weekday_name()?),
                b'a' => out.extend_from_slice(&weekday_name()?[..SHORT_CHARS]),
                b'w' => pad((weekday()? + 1) % 7, 1, out),
                b'U' => pad(week(0)?.number, 2, out),
                b'u' => pad(week(FROM_MONDAY)?.number, 2, out),
                b'V' => pad(week(UNSPLIT)?.number, 2, out),
                b'v' => pad(week(ISO)?.number, 2, out),
                b'X' => pad(week(UNSPLIT)?.year, 4, out),
                b'x' => pad(week(ISO)?.year, 4, out),
                b'H' => pad(time.hour, 2, out),
                b'k' => pad(time.hour, 1, out),
                b'h' | b'I' => pad(twelve_hour, 2, out),
                b'l' => pad(twelve_hour, 1, out),
                b'p' => out.extend_from_slice(if time.hour % 24 < 12 { b"AM" } else { b"PM" }),
                b'i' => pad(time.minute, 2, out),
                b'S' | b's' => pad(time.second, 2, out),
                b'f' => pad(time.micro, 6, out),
                b'r' => write(TWELVE_HOUR_CLOCK, date, time, out)?,
                b'T' => write(FULL_CLOCK, date, time, out)?,
                other => out.push(other),
            },
        }
    }
    Some(())
}

fn pad(number: impl itoa::Integer, width: usize, out: &mut Vec<u8>) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    out.resize(out.len() + width.saturating_sub(digits.len()), b'0');
    out.extend_from_slice(digits);
}

fn ordinal_suffix(day: u8) -> &'static [u8] {
    match day {
        1 | 21 | 31 => b"st",
        2 | 22 => b"nd",
        3 | 23 => b"rd",
        _ => b"th",
    }
}

/// `get_format(KIND, standard)`
pub(super) fn get_format(call: Call) -> Result<Expr> {
    /// A standard's formats for a date, a time, and both.
    const STANDARDS: [(&str, [&str; 3]); 5] = [
        ("USA", ["%m.%d.%Y", "%h:%i:%s %p", "%Y-%m-%d %H.%i.%s"]),
        ("JIS", ["%Y-%m-%d", "%H:%i:%s", "%Y-%m-%d %H:%i:%s"]),
        ("ISO", ["%Y-%m-%d", "%H:%i:%s", "%Y-%m-%d %H:%i:%s"]),
        ("EUR", ["%d.%m.%Y", "%H.%i.%s", "%Y-%m-%d %H.%i.%s"]),
        ("INTERNAL", ["%Y%m%d", "%H%i%s", "%Y%m%d%H%i%s"]),
    ];
    let ty = text_type(&call, 17);
    Ok(call.coerce(1, |name| to_string(name, Collation::BINARY)).returning(ty).bytes(|row, out| {
        let standard =
            STANDARDS.iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(row.bytes(1)));
        Ok(standard.map(|(_, [date, time, both])| {
            let format = match row.bytes(0) {
                b"DATE" => date,
                b"TIME" => time,
                _ => both,
            };
            out.extend_from_slice(format.as_bytes());
        }))
    }))
}
