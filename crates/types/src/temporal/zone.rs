//! Time zones: the machine's, a fixed offset, or a name from the machine's zone database.

use std::sync::{Arc, LazyLock};

use jiff::tz::{self, AmbiguousOffset};
use jiff::{Timestamp, civil};

use super::{DateTime, HOUR, MINUTE, SECOND};

static SYSTEM_RULES: LazyLock<tz::TimeZone> = LazyLock::new(tz::TimeZone::system);

/// The default is `SYSTEM`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimeZone(Option<Arc<NamedZone>>);

#[derive(Debug, PartialEq, Eq)]
struct NamedZone {
    name: String,
    rules: tz::TimeZone,
}

impl TimeZone {
    /// Reads `SYSTEM`, an offset such as `+01:00`, or a name such as `Europe/Paris`.
    pub fn parse(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("SYSTEM") {
            return Some(Self::default());
        }
        let zone = if let Some(offset) = parse_offset(text.as_bytes()) {
            let (sign, minutes) = (if offset < 0 { '-' } else { '+' }, offset.abs() / MINUTE);
            NamedZone {
                name: format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60),
                rules: tz::Offset::from_seconds((offset / SECOND) as i32).ok()?.to_time_zone(),
            }
        } else {
            let rules = tz::TimeZone::get(text).ok()?;
            NamedZone { name: rules.iana_name()?.to_owned(), rules }
        };
        Some(Self(Some(Arc::new(zone))))
    }

    /// What the machine's zone is called now, like `CET`.
    pub fn system_abbreviation() -> String {
        SYSTEM_RULES.to_offset_info(Timestamp::now()).abbreviation().to_owned()
    }

    pub fn name(&self) -> &str {
        self.0.as_ref().map_or("SYSTEM", |zone| &zone.name)
    }

    /// What clocks in this zone show at `utc`. A date with a zero part stays as it is.
    pub fn to_local(&self, utc: DateTime) -> DateTime {
        match Timestamp::from_microsecond(utc.to_unix_micros()) {
            Ok(instant) if !utc.has_zero_part() => shift(utc, self.rules().to_offset(instant)),
            _ => utc,
        }
    }

    /// When clocks in this zone first show `local`, or when they jump over it. A date that is not
    /// in the calendar stays as it is.
    pub fn to_utc(&self, local: DateTime) -> DateTime {
        match self.offsets_at(local) {
            None => local,
            Some(AmbiguousOffset::Unambiguous { offset })
            | Some(AmbiguousOffset::Fold { before: offset, .. }) => shift(local, -offset),
            Some(AmbiguousOffset::Gap { after, .. }) => {
                let before_jump = shift(local, -after);
                Timestamp::from_microsecond(before_jump.to_unix_micros())
                    .ok()
                    .and_then(|instant| self.rules().following(instant).next())
                    .map(|jump| jump.timestamp().as_microsecond() + i64::from(local.micro))
                    .map_or(before_jump, DateTime::from_unix_micros)
            }
        }
    }

    /// Whether clocks in this zone jump over `local`.
    pub fn skips(&self, local: DateTime) -> bool {
        matches!(self.offsets_at(local), Some(AmbiguousOffset::Gap { .. }))
    }

    fn offsets_at(&self, local: DateTime) -> Option<AmbiguousOffset> {
        let DateTime { year, month, day, hour, minute, second, .. } = local;
        let date = civil::Date::new(year as i16, month as i8, day as i8).ok()?;
        let time = civil::Time::new(hour as i8, minute as i8, second as i8, 0).ok()?;
        Some(self.rules().to_ambiguous_timestamp(date.to_datetime(time)).offset())
    }

    fn rules(&self) -> &tz::TimeZone {
        self.0.as_ref().map_or_else(|| &*SYSTEM_RULES, |zone| &zone.rules)
    }
}

fn shift(time: DateTime, offset: tz::Offset) -> DateTime {
    match offset.seconds() {
        0 => time,
        seconds => DateTime::from_unix_micros(time.to_unix_micros() + i64::from(seconds) * SECOND),
    }
}

/// Reads `+HH:MM`, from -13:59 to +14:00, as microseconds.
pub(super) fn parse_offset(text: &[u8]) -> Option<i64> {
    let [sign @ (b'+' | b'-'), clock @ ..] = text else { return None };
    let (hours, minutes) = str::from_utf8(clock).ok()?.split_once(':')?;
    let number = |digits: &str| digits.parse::<u8>().ok().filter(|_| !digits.starts_with('+'));
    let (hours, minutes) = (i64::from(number(hours)?), i64::from(number(minutes)?));
    let offset = (hours * HOUR + minutes * MINUTE) * if *sign == b'-' { -1 } else { 1 };
    (minutes < 60 && -14 * HOUR < offset && offset <= 14 * HOUR).then_some(offset)
}
