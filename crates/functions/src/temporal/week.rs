//! Week numbers, in MySQL's eight modes.
//!
//! | Mode | Weeks start on | Week 1 is the first with | Days before it are in |
//! |---|---|---|---|
//! | 0, 2 | Sunday | a Sunday | week 0, or last year's last |
//! | 1, 3 | Monday | four days | likewise |
//! | 4, 6 | Sunday | four days | likewise |
//! | 5, 7 | Monday | a Monday | likewise |

use rutile_plan::Expr;
use rutile_types::ValueRef;
use rutile_types::temporal::{DateTime, days_in_year};

use super::argument::{Argument, on_dates};
use crate::coerce::to_int;
use crate::registry::Call;
use crate::types;

pub(super) const FROM_MONDAY: i64 = 1;
/// A week that spans two years belongs wholly to one of them, so there is no week 0.
pub(super) const UNSPLIT: i64 = 2;
const OTHER_FIRST_WEEK: i64 = 4;
pub(super) const ISO: i64 = FROM_MONDAY | UNSPLIT;

pub(super) struct Week {
    pub year: i64,
    pub number: i64,
}

impl Week {
    pub fn of(date: DateTime, mode: i64) -> Self {
        let (day, year) = (date.day_number(), i64::from(date.year));
        let new_year = DateTime::from_date(date.year, 1, 1).day_number();
        let start = first_week_start(new_year, mode);
        let next_start = first_week_start(new_year + i64::from(days_in_year(date.year)), mode);
        let (year, start) = match mode & UNSPLIT != 0 {
            true if day < start => {
                let last_year = days_in_year(date.year.saturating_sub(1));
                (year - 1, first_week_start(new_year - i64::from(last_year), mode))
            }
            true if day >= next_start => (year + 1, next_start),
            _ => (year, start),
        };
        Self { year, number: (day - start).div_euclid(7) + 1 }
    }
}

/// The day number on which week 1 starts, given that of January 1.
pub(super) fn first_week_start(new_year: i64, mode: i64) -> i64 {
    let from_monday = mode & FROM_MONDAY != 0;
    let days_into_week = (new_year + if from_monday { 5 } else { 6 }).rem_euclid(7);
    let needs_four_days = from_monday != (mode & OTHER_FIRST_WEEK != 0);
    let is_first = days_into_week <= if needs_four_days { 3 } else { 0 };
    new_year - days_into_week + if is_first { 0 } else { 7 }
}

/// `WEEK(date[, mode])`
pub(super) fn by_mode(call: Call) -> Expr {
    let default_mode = call.settings.default_week_format.into();
    week_function(call, 2, default_mode, |date, mode| Week::of(date, mode).number)
}

/// `YEARWEEK(date[, mode])`
pub(super) fn with_year(call: Call) -> Expr {
    week_function(call, 6, 0, |date, mode| {
        let week = Week::of(date, mode | UNSPLIT);
        week.year * 100 + week.number
    })
}

fn week_function(
    call: Call,
    digits: u32,
    default_mode: i64,
    compute: fn(DateTime, i64) -> i64,
) -> Expr {
    let date = Argument::new(&call, 0);
    // A NULL mode counts as 0.
    on_dates(call.coerce(1, to_int), types::integer(digits, false)).takes_nulls().int(move |row| {
        if row.value(0) == ValueRef::Null {
            return Ok(None);
        }
        let mode = if row.count() > 1 { row.int(1) } else { default_mode };
        Ok(date.instant(row)?.map(|date| compute(date, mode)))
    })
}
