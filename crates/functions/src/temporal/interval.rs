//! The units of `INTERVAL`, and amounts of them.

use std::ops::RangeInclusive;

use rutile_plan::Expr;
use rutile_types::temporal::{DAY, DateTime, HOUR, MAX_SCALE, MINUTE, SECOND, days_in_month};
use rutile_types::{Collation, DataType, Result, Value};

use super::argument::{Argument, number_scale, to_micros};
use crate::coerce::{to_int, to_string};
use crate::kernel::Row;
use crate::registry::{Call, wrong_arguments};

/// The fields of a date and time, from the largest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Year,
    Quarter,
    Month,
    Week,
    Day,
    Hour,
    Minute,
    Second,
    Microsecond,
}

/// One field, or a run of them such as `DAY_SECOND`.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub first: Field,
    pub last: Field,
}

/// Months differ in length, so an interval counts either them or microseconds.
#[derive(Clone, Copy)]
pub(super) enum Interval {
    Months(i64),
    Micros(i64),
}

const FIELDS: [(&str, Field); 9] = [
    ("YEAR", Field::Year),
    ("QUARTER", Field::Quarter),
    ("MONTH", Field::Month),
    ("WEEK", Field::Week),
    ("DAY", Field::Day),
    ("HOUR", Field::Hour),
    ("MINUTE", Field::Minute),
    ("SECOND", Field::Second),
    ("MICROSECOND", Field::Microsecond),
];

impl Field {
    /// In months for the fields that are made of them, and otherwise in microseconds.
    pub fn size(self) -> i64 {
        match self {
            Self::Year => 12,
            Self::Quarter => 3,
            Self::Month | Self::Microsecond => 1,
            Self::Week => 7 * DAY,
            Self::Day => DAY,
            Self::Hour => HOUR,
            Self::Minute => MINUTE,
            Self::Second => SECOND,
        }
    }

    pub fn counts_months(self) -> bool {
        self <= Self::Month
    }
}

impl Unit {
    /// The unit that a keyword argument names.
    pub fn of(call: &Call, argument: usize) -> Result<Self> {
        let field = |name: &str| Some(FIELDS.iter().find(|(known, _)| *known == name)?.1);
        let unit = || {
            let Value::Bytes(word) = call.literal(argument)? else { return None };
            let word = str::from_utf8(word).ok()?;
            let (first, last) = word.split_once('_').unwrap_or((word, word));
            Some(Self { first: field(first)?, last: field(last)? })
        };
        unit().ok_or_else(|| wrong_arguments(call.name))
    }

    pub fn fields(self) -> impl DoubleEndedIterator<Item = Field> + Clone {
        let run: RangeInclusive<Field> = self.first..=self.last;
        let fields = FIELDS.iter().map(|&(_, field)| field);
        fields.filter(move |field| {
            run.contains(field) && (*field != Field::Quarter || self.is_single())
        })
    }

    pub fn is_single(self) -> bool {
        self.first == self.last
    }

    /// The digits of fractional seconds in an amount of this unit.
    pub fn scale(self, amount: &DataType) -> u8 {
        match (self.first, self.last) {
            (_, Field::Microsecond) => MAX_SCALE,
            (Field::Second, _) => number_scale(amount),
            _ => 0,
        }
    }

    /// Converts an amount to what [`read`](Self::read) expects.
    pub fn coerce(self, amount: Expr) -> Expr {
        match self.first {
            _ if !self.is_single() => to_string(amount, Collation::BINARY),
            Field::Second => amount,
            _ => to_int(amount),
        }
    }

    /// `None` if the amount has too many parts. One that is too large saturates.
    pub fn read(self, amount: &Argument, row: &mut Row<'_>) -> Result<Option<Interval>> {
        let total = match self.first {
            _ if !self.is_single() => self.parse(row.bytes(amount.index)),
            Field::Second => {
                Some(to_micros(amount.decimal(row)?.truncate(MAX_SCALE.into()), row.context))
            }
            field => {
                let count = row.wide(amount.index, amount.ty.unsigned) * i128::from(field.size());
                Some(count.clamp((-i64::MAX).into(), i64::MAX.into()) as i64)
            }
        };
        Ok(total.map(if self.first.counts_months() { Interval::Months } else { Interval::Micros }))
    }

    /// Reads numbers with any delimiters. If there are too few, they are the smaller fields.
    fn parse(self, text: &[u8]) -> Option<i64> {
        let numbers = text.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let mut fields = self.fields().rev();
        let mut total = 0_i64;
        for digits in numbers.rev() {
            let size = match fields.next()? {
                Field::Microsecond => {
                    10_i64.pow(usize::from(MAX_SCALE).saturating_sub(digits.len()) as u32)
                }
                field => field.size(),
            };
            let count: i64 = str::from_utf8(digits).ok()?.parse().unwrap_or(i64::MAX);
            total = total.saturating_add(count.saturating_mul(size));
        }
        Some(if text.trim_ascii_start().starts_with(b"-") { -total } else { total })
    }
}

impl Interval {
    /// `sign` is 1 to add and -1 to subtract. `None` past the years 0 to 9999.
    pub fn add_to(self, date: DateTime, sign: i64) -> Option<DateTime> {
        match self {
            // MySQL's count of days does not reach into the year 0, and gives the zero date there.
            Self::Micros(micros) => {
                date.checked_add_micros(micros * sign).map(|sum| match sum.year {
                    0 => DateTime { month: 0, day: 0, ..sum },
                    _ => sum,
                })
            }
            Self::Months(months) => {
                let sum = month_number(date).checked_add(months * sign).filter(|&sum| sum >= 0)?;
                let year =
                    u16::try_from(sum / 12).ok().filter(|&year| year <= DateTime::MAX.year)?;
                let month = (sum % 12) as u8 + 1;
                Some(DateTime {
                    year,
                    month,
                    day: date.day.min(days_in_month(year, month)),
                    ..date
                })
            }
        }
    }
}

/// Months since January of the year 0.
pub(super) fn month_number(date: DateTime) -> i64 {
    i64::from(date.year) * 12 + i64::from(date.month) - 1
}
