//! `STR_TO_DATE`: reading a string by a format.

use rutile_plan::Expr;
use rutile_types::temporal::{DAY, DateTime, MAX_SCALE, with_century};
use rutile_types::{Collation, DataType, Error, Kind, Result, SqlMode, Value, code, convert};

use super::format::{FULL_CLOCK, Piece, TWELVE_HOUR_CLOCK, pieces};
use super::names::{MONTHS, SHORT_CHARS, WEEKDAYS};
use super::week::{FROM_MONDAY, first_week_start};
use crate::coerce::to_string;
use crate::registry::Call;

pub(super) fn str_to_date(call: Call) -> Result<Expr> {
    let ty = match call.literal(1) {
        Some(Value::Bytes(format)) => result_type(format),
        _ => DataType::temporal(Kind::DateTime, MAX_SCALE),
    };
    let call = call.coerce_all(|argument| to_string(argument, Collation::DEFAULT));
    let (kind, text_type) = (ty.kind, call.ty(0).clone());
    let type_name = match kind {
        Kind::Date => "date",
        Kind::Time => "time",
        _ => "datetime",
    };
    Ok(call.returning(ty).int(move |row| {
        let mut scanner = Scanner { rest: row.bytes(0), ..Scanner::default() };
        let mode = row.context.sql_mode;
        let found = scanner.read(row.bytes(1)).and_then(|()| scanner.finish());
        let Some(value) =
            found.filter(|&value| kind == Kind::Time && value.day == 0 || is_allowed(value, mode))
        else {
            let text = convert::quote(row.value(0), &text_type);
            let message = format!("Incorrect datetime value: '{text}' for function str_to_date");
            return row
                .context
                .bad_data(Error::new(code::WRONG_VALUE_FOR_TYPE, message))
                .map(|()| None);
        };
        if !scanner.rest.trim_ascii_start().is_empty() {
            row.context.bad_data(convert::truncated_value(type_name, row.value(0), &text_type))?;
        }
        Ok(Some(match kind {
            Kind::Time => i64::from(value.day) * DAY + value.time_of_day(),
            _ => value.pack(),
        }))
    }))
}

/// Here `NO_ZERO_DATE` refuses a zero in any field of the date.
fn is_allowed(value: DateTime, mode: SqlMode) -> bool {
    let has_zero = value.year == 0 || value.has_zero_part();
    value.is_allowed(mode) && !(has_zero && mode.contains(SqlMode::NO_ZERO_DATE))
}

fn result_type(format: &[u8]) -> DataType {
    let has = |letters: &[u8]| {
        pieces(format)
            .any(|piece| matches!(piece, Piece::Specifier(letter) if letters.contains(&letter)))
    };
    let kind = match (has(b"MVUXYWabcjmvuxyw"), has(b"HISThiklrsf")) {
        (true, true) => Kind::DateTime,
        (false, true) => Kind::Time,
        (_, false) => Kind::Date,
    };
    DataType::temporal(kind, if has(b"f") { MAX_SCALE } else { 0 })
}

#[derive(Default)]
struct Scanner<'a> {
    rest: &'a [u8],
    value: DateTime,
    is_twelve_hour: bool,
    is_afternoon: bool,
    day_of_year: i64,
    /// Monday is 0.
    weekday: Option<i64>,
    /// A week's number, and the letter that read it.
    week: Option<(i64, u8)>,
    /// The year that a week belongs to, and the letter that read it.
    week_year: Option<(u16, u8)>,
}

impl<'a> Scanner<'a> {
    /// Fields that the text ends before stay zero.
    fn read(&mut self, format: &[u8]) -> Option<()> {
        for piece in pieces(format) {
            self.rest = self.rest.trim_ascii_start();
            match piece {
                _ if self.rest.is_empty() => break,
                Piece::Specifier(letter) => self.read_field(letter)?,
                Piece::Literal(byte) if byte.is_ascii_whitespace() => {}
                Piece::Literal(byte) => self.rest = self.rest.strip_prefix(&[byte])?,
            }
        }
        Some(())
    }

    fn read_field(&mut self, letter: u8) -> Option<()> {
        match letter {
            b'Y' | b'y' => {
                let (year, digits) = self.digits(if letter == b'Y' { 4 } else { 2 })?;
                self.value.year =
                    if digits <= 2 { with_century(year.into()) as u16 } else { year as u16 };
            }
            b'm' | b'c' => self.value.month = self.two_digits()?,
            b'M' | b'b' => self.value.month = self.name(&MONTHS, letter == b'b')? + 1,
            b'd' | b'e' => self.value.day = self.two_digits()?,
            b'D' => {
                self.value.day = self.two_digits()?;
                self.take(2, |_| true);
            }
            b'j' => self.day_of_year = self.digits(3)?.0.into(),
            b'W' | b'a' => self.weekday = Some(self.name(&WEEKDAYS, letter == b'a')?.into()),
            b'w' => {
                self.weekday =
                    Some(i64::from(self.digits(1).filter(|&(day, _)| day < 7)?.0 + 6) % 7)
            }
            b'U' | b'u' | b'V' | b'v' => {
                let first = u8::from(matches!(letter, b'V' | b'v'));
                let number = self.two_digits().filter(|number| (first..=53).contains(number))?;
                self.week = Some((number.into(), letter));
            }
            b'X' | b'x' => self.week_year = Some((self.digits(4)?.0 as u16, letter)),
            b'H' | b'k' | b'h' | b'I' | b'l' => {
                self.value.hour = self.two_digits()?;
                self.is_twelve_hour |= !matches!(letter, b'H' | b'k');
            }
            b'p' if self.is_twelve_hour => {
                self.is_afternoon = match self.take(2, |_| true) {
                    [b'A' | b'a', b'M' | b'm'] => false,
                    [b'P' | b'p', b'M' | b'm'] => true,
                    _ => return None,
                };
            }
            b'i' => self.value.minute = self.two_digits()?,
            b'S' | b's' => self.value.second = self.two_digits()?,
            b'f' => {
                let (fraction, digits) = self.digits(MAX_SCALE.into())?;
                self.value.micro = fraction * 10_u32.pow(u32::from(MAX_SCALE) - digits);
            }
            b'r' => self.read(TWELVE_HOUR_CLOCK)?,
            b'T' => self.read(FULL_CLOCK)?,
            b'.' => _ = self.take(usize::MAX, u8::is_ascii_punctuation),
            b'@' => _ = self.take(usize::MAX, u8::is_ascii_alphabetic),
            b'#' => _ = self.take(usize::MAX, u8::is_ascii_digit),
            _ => return None,
        }
        Some(())
    }

    fn take(&mut self, limit: usize, accept: fn(&u8) -> bool) -> &'a [u8] {
        let count = self.rest.iter().take(limit).take_while(|byte| accept(byte)).count();
        let taken;
        (taken, self.rest) = self.rest.split_at(count);
        taken
    }

    /// A number, and how many digits it had.
    fn digits(&mut self, limit: usize) -> Option<(u32, u32)> {
        let digits = self.take(limit, u8::is_ascii_digit);
        Some((str::from_utf8(digits).ok()?.parse().ok()?, digits.len() as u32))
    }

    fn two_digits(&mut self) -> Option<u8> {
        Some(self.digits(2)?.0 as u8)
    }

    /// The position of the only name that starts with the next word.
    fn name(&mut self, names: &[&str], is_short: bool) -> Option<u8> {
        let word = self.take(usize::MAX, u8::is_ascii_alphabetic);
        let starts_with_word = |name: &str| {
            name.as_bytes().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let mut found = (0..).zip(names).filter(|(_, name)| starts_with_word(name));
        let (position, _) = found.next()?;
        (found.next().is_none() && !(is_short && word.len() > SHORT_CHARS)).then_some(position)
    }

    fn finish(&self) -> Option<DateTime> {
        let mut value = self.value;
        if self.is_twelve_hour {
            let hour = Some(value.hour).filter(|hour| (1..=12).contains(hour))?;
            value.hour = hour % 12 + if self.is_afternoon { 12 } else { 0 };
        }
        let new_year = |year| DateTime::from_date(year, 1, 1).day_number();
        let day_number = match (self.week, self.weekday) {
            (Some((number, letter)), Some(weekday)) => {
                let year = match (letter, self.week_year) {
                    (b'V', Some((year, b'X'))) | (b'v', Some((year, b'x'))) => year,
                    (b'U' | b'u', None) => value.year,
                    _ => return None,
                };
                let (mode, day) = if letter.is_ascii_lowercase() {
                    (FROM_MONDAY, weekday)
                } else {
                    (0, (weekday + 1) % 7)
                };
                Some(first_week_start(new_year(year), mode) + (number - 1) * 7 + day)
            }
            _ => (self.day_of_year > 0).then(|| new_year(value.year) + self.day_of_year - 1),
        };
        if let Some(number) = day_number {
            let DateTime { year, month, day, .. } = DateTime::from_day_number(number)?;
            value = DateTime { year, month, day, ..value };
        }
        value.is_in_range().then_some(value)
    }
}
