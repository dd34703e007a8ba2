//! A date with a time of day, and the calendar.

use super::{DAY, Time, round_micros, two_digits, write_after_hour};
use crate::SqlMode;

/// The day number of 1970-01-01.
const UNIX_EPOCH_DAY: i64 = 719_528;
/// The day number of 9999-12-31.
const LAST_DAY: i64 = 3_652_424;
/// The day number of 0000-03-01, from which leap years repeat every 400 years.
const FIRST_MARCH: i64 = 60;
const DAYS_IN_400_YEARS: i64 = 146_097;

/// The month and the day may be zero. The default is the zero date, `0000-00-00 00:00:00`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DateTime {
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub hour: u8,
    pub minute: u8,
    pub second: u8,
    pub micro: u32,
}

impl DateTime {
    pub const ZERO: Self = Self::from_date(0, 0, 0);
    pub const MAX: Self =
        Self { year: 9999, month: 12, day: 31, hour: 23, minute: 59, second: 59, micro: 999_999 };

    pub const fn from_date(year: u16, month: u8, day: u8) -> Self {
        Self { year, month, day, hour: 0, minute: 0, second: 0, micro: 0 }
    }

    /// The stored form, which sorts as the fields do.
    ///
    /// ```text
    /// bits  | year 14 | month 4 | day 5 | hour 5 | minute 6 | second 6 | micro 20 |
    /// ```
    #[inline]
    pub const fn pack(self) -> i64 {
        (self.year as i64) << 46
            | (self.month as i64) << 42
            | (self.day as i64) << 37
            | (self.hour as i64) << 32
            | (self.minute as i64) << 26
            | (self.second as i64) << 20
            | self.micro as i64
    }

    #[inline]
    pub const fn unpack(packed: i64) -> Self {
        Self {
            year: (packed >> 46 & 0x3fff) as u16,
            month: (packed >> 42 & 0xf) as u8,
            day: (packed >> 37 & 0x1f) as u8,
            hour: (packed >> 32 & 0x1f) as u8,
            minute: (packed >> 26 & 0x3f) as u8,
            second: (packed >> 20 & 0x3f) as u8,
            micro: (packed & 0xf_ffff) as u32,
        }
    }

    /// Midnight of the same day.
    #[inline]
    pub fn date(self) -> Self {
        Self::from_date(self.year, self.month, self.day)
    }

    /// Microseconds since midnight.
    #[inline]
    pub fn time_of_day(self) -> i64 {
        let Self { hour, minute, second, micro, .. } = self;
        Time { negative: false, hour: hour.into(), minute, second, micro }.to_micros()
    }

    /// The same day at `micros` past midnight, which is less than a day.
    #[inline]
    pub fn with_time_of_day(self, micros: i64) -> Self {
        let Time { hour, minute, second, micro, .. } = Time::from_micros(micros);
        Self { hour: hour as u8, minute, second, micro, ..self }
    }

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// Whether the month or the day is zero, so that the date has no place in the calendar.
    #[inline]
    pub fn has_zero_part(self) -> bool {
        self.month == 0 || self.day == 0
    }

    /// Whether each field is in its own range, which [`pack`](Self::pack) relies on.
    pub fn is_in_range(self) -> bool {
        let max = Self::MAX;
        (self.year <= max.year && self.month <= max.month && self.day <= max.day)
            && (self.hour <= max.hour && self.minute <= max.minute && self.second <= max.second)
            && self.micro <= max.micro
    }

    /// Whether `mode` lets in this date, if it is zero, partly zero or past the end of its month.
    pub fn is_allowed(self, mode: SqlMode) -> bool {
        if self.is_zero() {
            !mode.contains(SqlMode::NO_ZERO_DATE)
        } else if self.has_zero_part() {
            !mode.contains(SqlMode::NO_ZERO_IN_DATE)
        } else {
            self.day <= days_in_month(self.year, self.month)
                || mode.contains(SqlMode::ALLOW_INVALID_DATES)
        }
    }

    /// What `TO_DAYS` gives: 0000-01-01 is day 1, and the year 0 is not a leap year.
    #[inline]
    pub fn day_number(self) -> i64 {
        if self.year == 0 && self.month <= 2 {
            return if self.month == 0 { 0 } else { i64::from((self.month - 1) * 31 + self.day) };
        }
        // Years that start in March have their leap day last.
        let year = i64::from(self.year) - i64::from(self.month <= 2);
        let month = (i64::from(self.month) + 9) % 12;
        let day_of_year = (153 * month + 2) / 5 + i64::from(self.day) - 1;
        FIRST_MARCH + year * 365 + year / 4 - year / 100 + year / 400 + day_of_year
    }

    /// `None` outside the years 0 to 9999.
    #[inline]
    pub fn from_day_number(number: i64) -> Option<Self> {
        match number {
            1..=31 => return Some(Self::from_date(0, 1, number as u8)),
            32..FIRST_MARCH => return Some(Self::from_date(0, 2, number as u8 - 31)),
            FIRST_MARCH..=LAST_DAY => {}
            _ => return None,
        }
        let days = number - FIRST_MARCH;
        let (era, day) = (days / DAYS_IN_400_YEARS, days % DAYS_IN_400_YEARS);
        let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
        let day_of_year = day - (year * 365 + year / 4 - year / 100);
        let from_march = (5 * day_of_year + 2) / 153;
        let day = day_of_year - (153 * from_march + 2) / 5 + 1;
        let month = (from_march + 2) % 12 + 1;
        let year = era * 400 + year + i64::from(month <= 2);
        Some(Self::from_date(year as u16, month as u8, day as u8))
    }

    /// Monday is 0.
    pub fn weekday(self) -> u8 {
        ((self.day_number() + 5) % 7) as u8
    }

    /// January 1 is 1.
    pub fn day_of_year(self) -> i64 {
        self.day_number() - Self::from_date(self.year, 1, 1).day_number() + 1
    }

    /// Reads the fields as UTC.
    #[inline]
    pub fn to_unix_micros(self) -> i64 {
        (self.day_number() - UNIX_EPOCH_DAY) * DAY + self.time_of_day()
    }

    /// The fields in UTC. An instant outside the years 0 to 9999 gives the nearest end.
    pub fn from_unix_micros(micros: i64) -> Self {
        let nearest = if micros < 0 { Self::from_date(0, 1, 1) } else { Self::MAX };
        Self::checked_from_unix_micros(micros).unwrap_or(nearest)
    }

    /// `None` if the sum is outside the years 0 to 9999.
    #[inline]
    pub fn checked_add_micros(self, micros: i64) -> Option<Self> {
        Self::checked_from_unix_micros(self.to_unix_micros().checked_add(micros)?)
    }

    #[inline]
    fn checked_from_unix_micros(micros: i64) -> Option<Self> {
        let date = Self::from_day_number(micros.div_euclid(DAY) + UNIX_EPOCH_DAY)?;
        Some(date.with_time_of_day(micros.rem_euclid(DAY)))
    }

    /// Keeps `scale` digits of the fraction, rounding unless the mode says to cut. `None` if that
    /// carries into a day that does not exist.
    pub fn round(self, scale: u8, mode: SqlMode) -> Option<Self> {
        if self.micro == 0 {
            return Some(self);
        }
        self.advance(round_micros(self.micro.into(), scale, mode) - i64::from(self.micro))
    }

    /// Adds part of a second. Within the day this works for dates with zero parts too.
    pub(crate) fn advance(self, micros: i64) -> Option<Self> {
        match self.time_of_day() + micros {
            time @ 0..DAY => Some(self.with_time_of_day(time)),
            _ if self.has_zero_part() => None,
            _ => self.checked_add_micros(micros),
        }
    }

    /// `YYYYMMDD` as a number.
    pub fn date_number(self) -> i64 {
        i64::from(self.year) * 10_000 + i64::from(self.month) * 100 + i64::from(self.day)
    }

    /// Appends `YYYY-MM-DD`.
    pub fn write_date(self, out: &mut Vec<u8>) {
        let pairs = [(self.year / 100) as u8, (self.year % 100) as u8, self.month, self.day];
        let [[c1, c2], [y1, y2], [m1, m2], [d1, d2]] = pairs.map(two_digits);
        out.extend_from_slice(&[c1, c2, y1, y2, b'-', m1, m2, b'-', d1, d2]);
    }

    /// Appends `YYYY-MM-DD HH:MM:SS` and `scale` digits of the fraction.
    pub fn write(self, scale: u8, out: &mut Vec<u8>) {
        self.write_date(out);
        out.push(b' ');
        out.extend_from_slice(&two_digits(self.hour));
        write_after_hour(self.minute, self.second, self.micro, scale, out);
    }
}

pub fn days_in_year(year: u16) -> u16 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    365 + u16::from(is_leap && year != 0)
}

pub fn days_in_month(year: u16, month: u8) -> u8 {
    match month {
        2 => 28 + u8::from(days_in_year(year) == 366),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
