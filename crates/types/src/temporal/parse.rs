//! Dates and times from strings and numbers, in all the forms that MySQL accepts.
//!
//! ```text
//! '2021-01-02 03:04:05.6'   '21/1/2 3.4.5'   '2021-01-02T03:04:05+01:00'   '20210102'   210102
//! '-12:34:56.7'             '2 12:34'        '123456'                      123456.7
//! ```
//!
//! Each field is checked against its own range. Whether the day exists is for the caller to ask,
//! since the answer depends on `sql_mode`.

use super::zone::parse_offset;
use super::{DateTime, MAX_SCALE, MAX_TIME, SECOND, Time};
use crate::{Decimal, SqlMode};

/// `838:59:59` as a number.
const MAX_CLOCK_NUMBER: u64 = 8_385_959;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParsedDateTime {
    pub value: DateTime,
    /// False for a date alone.
    pub has_time: bool,
    /// How many fractional digits were written, up to six.
    pub scale: u8,
    /// The microseconds east of UTC, if the text gave them.
    pub offset: Option<i64>,
    /// Something that is not a space followed the value.
    pub has_garbage: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParsedTime {
    /// Not yet limited to [`MAX_TIME`].
    pub micros: i64,
    pub scale: u8,
    /// All of the value, if it had a date too.
    pub datetime: Option<ParsedDateTime>,
    pub has_garbage: bool,
}

struct Scanner<'a> {
    rest: &'a [u8],
}

/// The digits after the point.
#[derive(Default)]
struct Fraction {
    /// A whole second, if the seventh digit carried that far.
    micros: i64,
    scale: u8,
}

impl<'a> Scanner<'a> {
    fn take_while(&mut self, limit: usize, accept: impl Fn(&u8) -> bool) -> &'a [u8] {
        let count = self.rest.iter().take(limit).take_while(|byte| accept(byte)).count();
        let taken;
        (taken, self.rest) = self.rest.split_at(count);
        taken
    }

    fn digits(&mut self, limit: usize) -> &'a [u8] {
        self.take_while(limit, u8::is_ascii_digit)
    }

    fn number(&mut self) -> u64 {
        to_number(self.digits(usize::MAX))
    }

    fn skip_spaces(&mut self) -> bool {
        !self.take_while(usize::MAX, u8::is_ascii_whitespace).is_empty()
    }

    fn eat(&mut self, byte: u8) -> bool {
        !self.take_while(1, |&next| next == byte).is_empty()
    }

    fn at_digit(&self) -> bool {
        self.rest.first().is_some_and(u8::is_ascii_digit)
    }

    fn eat_colon_before_digit(&mut self) -> bool {
        matches!(self.rest, [b':', b'0'..=b'9', ..]) && self.eat(b':')
    }

    fn fraction(&mut self, mode: SqlMode) -> Fraction {
        if !self.eat(b'.') {
            return Fraction::default();
        }
        let digits = self.digits(MAX_SCALE.into());
        let scale = digits.len() as u8;
        let carries = self.digits(usize::MAX).first().is_some_and(|&digit| digit >= b'5')
            && !mode.contains(SqlMode::TIME_TRUNCATE_FRACTIONAL);
        Fraction {
            micros: to_number(digits) as i64 * super::step(scale) + i64::from(carries),
            scale,
        }
    }

    fn has_garbage(&self) -> bool {
        !self.rest.trim_ascii_start().is_empty()
    }
}

fn to_number(digits: &[u8]) -> u64 {
    digits
        .iter()
        .fold(0, |sum: u64, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()))
}

/// Puts a two-digit year between 1970 and 2069.
pub fn with_century(year: u64) -> u64 {
    match year {
        ..70 => year + 2000,
        70..100 => year + 1900,
        _ => year,
    }
}

fn from_fields([year, month, day, hour, minute, second]: [u64; 6]) -> Option<DateTime> {
    let byte = |field: u64| u8::try_from(field).ok();
    let date = DateTime::from_date(year.try_into().ok()?, byte(month)?, byte(day)?);
    let value =
        DateTime { hour: byte(hour)?, minute: byte(minute)?, second: byte(second)?, ..date };
    value.is_in_range().then_some(value)
}

/// `mode` says only whether a seventh fractional digit rounds.
pub fn parse_datetime(text: &[u8], mode: SqlMode) -> Option<ParsedDateTime> {
    const DAY_FIELD: usize = 2;
    let mut scanner = Scanner { rest: text.trim_ascii_start() };
    let run = scanner.rest.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'T')).count();
    let is_compact = matches!(scanner.rest.get(run), None | Some(b'.'));
    let mut year_digits = if matches!(run, 4 | 8 | 14..) { 4 } else { 2 };

    let mut fields = [0; 6];
    let mut count = 0;
    while count < fields.len() && scanner.at_digit() {
        let width = if count == 0 { year_digits } else { 2 };
        let digits = scanner.digits(if is_compact { width } else { usize::MAX });
        if count == 0 && !is_compact {
            year_digits = digits.len();
        }
        fields[count] = to_number(digits);
        if count < fields.len() - 1 && !(count == DAY_FIELD && scanner.eat(b'T')) {
            let is_delimiter =
                |byte: &u8| byte.is_ascii_punctuation() || byte.is_ascii_whitespace();
            let delimiters = scanner.take_while(usize::MAX, is_delimiter);
            if count != DAY_FIELD && delimiters.iter().any(u8::is_ascii_whitespace) {
                return None;
            }
        }
        count += 1;
    }
    if count <= DAY_FIELD {
        return None;
    }

    let (mut fraction, mut offset) = (Fraction::default(), None);
    if count == fields.len() {
        fraction = scanner.fraction(mode);
        if let [b'+' | b'-', ..] = scanner.rest {
            let written = std::mem::take(&mut scanner.rest).trim_ascii_end();
            if written.len() != "+00:00".len() || written == b"-00:00" {
                return None;
            }
            offset = Some(parse_offset(written)?);
        }
    }
    if year_digits == 2 && (fields != [0; 6] || fraction.micros != 0) {
        fields[0] = with_century(fields[0]);
    }
    Some(ParsedDateTime {
        value: from_fields(fields)?.advance(fraction.micros)?,
        has_time: count > DAY_FIELD + 1,
        scale: fraction.scale,
        offset,
        has_garbage: scanner.has_garbage(),
    })
}

/// `mode` says only whether a seventh fractional digit rounds.
pub fn parse_time(text: &[u8], mode: SqlMode) -> Option<ParsedTime> {
    let mut scanner = Scanner { rest: text.trim_ascii_start() };
    let negative = scanner.eat(b'-');
    if could_be_datetime(scanner.rest)
        && let Some(datetime) = parse_datetime(scanner.rest, mode)
    {
        return Some(datetime.into());
    }
    if starts_with_date(scanner.rest, mode)
        || !scanner.at_digit() && !matches!(scanner.rest, [b'.' | b':', ..])
    {
        return None;
    }

    let first = u64::from(u32::try_from(scanner.number()).ok()?);
    let has_days = scanner.skip_spaces() && scanner.at_digit() && scanner.rest.len() > 1;
    let hour = if has_days { scanner.number().saturating_add(first * 24) } else { first };
    let mut next_field = || scanner.eat_colon_before_digit().then(|| scanner.number());
    let (hour, minute, second) = match next_field() {
        Some(minute) => (hour, minute, next_field().unwrap_or(0)),
        None if has_days => (hour, 0, 0),
        None => (first / 10_000, first / 100 % 100, first % 100),
    };
    let fraction = scanner.fraction(mode);
    if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
        scanner.rest
    {
        return None;
    }
    let micros = signed_micros(negative, [hour, minute, second], fraction.micros)?;
    Some(ParsedTime {
        micros,
        scale: fraction.scale,
        datetime: None,
        has_garbage: scanner.has_garbage(),
    })
}

/// A time is taken for a date and time if it is long, and has a space or no delimiters at all.
fn could_be_datetime(text: &[u8]) -> bool {
    let whole = text.split(|&byte| byte == b'.').next().unwrap_or_default();
    let is_compact = whole.len() >= 12 && !whole.iter().any(u8::is_ascii_punctuation);
    is_compact || text.len() >= 12 && text.iter().any(u8::is_ascii_whitespace)
}

/// Whether a date with delimiters comes before a space.
fn starts_with_date(text: &[u8], mode: SqlMode) -> bool {
    let date = text.iter().position(u8::is_ascii_whitespace).map(|space| &text[..space]);
    date.is_some_and(|date| date.contains(&b'-') && parse_datetime(date, mode).is_some())
}

fn signed_micros(negative: bool, [hour, minute, second]: [u64; 3], fraction: i64) -> Option<i64> {
    if minute > 59 || second > 59 {
        return None;
    }
    let hour = u32::try_from(hour).ok()?;
    let clock =
        Time { negative, hour, minute: minute as u8, second: second as u8, micro: fraction as u32 };
    Some(clock.to_micros())
}

/// The whole part of a number without its sign, and its fraction.
fn split_number(number: Decimal, mode: SqlMode) -> Option<(u64, Fraction)> {
    let size = number.abs();
    let cuts = mode.contains(SqlMode::TIME_TRUNCATE_FRACTIONAL);
    let fitted = if cuts { size.truncate(MAX_SCALE.into()) } else { size.round(MAX_SCALE.into())? };
    let whole = u64::try_from(size.truncate(0).to_wide_units()?).ok()?;
    let micros = (fitted.to_wide_units()? - i128::from(whole) * i128::from(SECOND)) as i64;
    Some((whole, Fraction { micros, scale: number.scale().min(MAX_SCALE) }))
}

/// Reads `YYMMDD`, `YYYYMMDD`, `YYMMDDHHMMSS` or `YYYYMMDDHHMMSS`.
pub fn datetime_from_number(number: Decimal, mode: SqlMode) -> Option<ParsedDateTime> {
    let (whole, fraction) = split_number(number, mode).filter(|_| !number.is_negative())?;
    let (has_century, has_time) = match whole {
        0 => (true, false),
        101..=691_231 | 700_101..=991_231 => (false, false),
        991_232..=99_991_231 => (true, false),
        101_000_000..=691_231_235_959 | 700_101_000_000..=991_231_235_959 => (false, true),
        991_231_235_960.. => (true, true),
        _ => return None,
    };
    let (date, clock) = if has_time { (whole / 1_000_000, whole % 1_000_000) } else { (whole, 0) };
    let year = if has_century { date / 10_000 } else { with_century(date / 10_000) };
    let fields =
        [year, date / 100 % 100, date % 100, clock / 10_000, clock / 100 % 100, clock % 100];
    let Fraction { micros, scale } = if has_time { fraction } else { Fraction::default() };
    let value = from_fields(fields)?.advance(micros)?;
    Some(ParsedDateTime { value, has_time, scale, offset: None, has_garbage: false })
}

/// Reads `HHMMSS`, or a date and time. Any other long number gives a time past [`MAX_TIME`].
pub fn time_from_number(number: Decimal, mode: SqlMode) -> Option<ParsedTime> {
    let negative = number.is_negative();
    let (micros, scale) = match split_number(number, mode) {
        Some((whole @ ..=MAX_CLOCK_NUMBER, Fraction { micros, scale })) => {
            let fields = [whole / 10_000, whole / 100 % 100, whole % 100];
            (signed_micros(negative, fields, micros)?, scale)
        }
        Some((10_000_000_000.., _)) if let Some(datetime) = datetime_from_number(number, mode) => {
            return Some(datetime.into());
        }
        _ => ((MAX_TIME + SECOND) * if negative { -1 } else { 1 }, 0),
    };
    Some(ParsedTime { micros, scale, datetime: None, has_garbage: false })
}

impl From<ParsedDateTime> for ParsedTime {
    fn from(datetime: ParsedDateTime) -> Self {
        let ParsedDateTime { value, scale, has_garbage, .. } = datetime;
        Self { micros: value.time_of_day(), scale, datetime: Some(datetime), has_garbage }
    }
}
