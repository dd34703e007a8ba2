//! The types that a system variable can have: how each is set and shown.

use rutile_parser::ast::Isolation;
use rutile_types::{Charset, Collation, Error, SqlMode, TimeZone, code};

/// A value as `SET` gives it, or as a variable shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Plain {
    Null,
    /// 1 or 0 in an expression, and `ON` or `OFF` in `SHOW`.
    Flag(bool),
    Number(i128),
    Fraction(f64),
    Text(String),
}

pub(crate) enum Refusal {
    Type,
    /// With the part that is at fault, if it is not all of it.
    Value(Option<String>),
    Other(Error),
}

pub(crate) trait Setting: Sized {
    fn parse(input: &Plain) -> Result<Self, Refusal>;
    fn show(&self) -> Plain;
}

impl std::fmt::Display for Plain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Null => f.write_str("NULL"),
            Self::Flag(on) => f.write_str(if *on { "ON" } else { "OFF" }),
            Self::Number(number) => number.fmt(f),
            Self::Fraction(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl From<&str> for Plain {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// The position of the input among `names`, which it may also give as a number.
fn choice(input: &Plain, names: &[&str]) -> Result<usize, Refusal> {
    let found = match input {
        Plain::Number(number) => usize::try_from(*number).ok().filter(|&at| at < names.len()),
        Plain::Fraction(_) => return Err(Refusal::Type),
        other => names.iter().position(|name| name.eq_ignore_ascii_case(&other.to_string())),
    };
    found.ok_or(Refusal::Value(None))
}

fn text(input: &Plain) -> Result<&str, Refusal> {
    match input {
        Plain::Text(text) => Ok(text),
        Plain::Null => Err(Refusal::Value(None)),
        _ => Err(Refusal::Type),
    }
}

impl Setting for bool {
    fn parse(input: &Plain) -> Result<Self, Refusal> {
        choice(input, &["OFF", "ON"])
            .or_else(|_| choice(input, &["FALSE", "TRUE"]))
            .map(|at| at == 1)
    }

    fn show(&self) -> Plain {
        Plain::Flag(*self)
    }
}

/// A number that is brought into its range, as MySQL does, rather than refused.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranged<const MIN: u64, const MAX: u64>(pub u64);

impl<const MIN: u64, const MAX: u64> Setting for Ranged<MIN, MAX> {
    fn parse(input: &Plain) -> Result<Self, Refusal> {
        match input {
            Plain::Number(number) => Ok(Self((*number).clamp(MIN.into(), MAX.into()) as u64)),
            _ => Err(Refusal::Type),
        }
    }

    fn show(&self) -> Plain {
        Plain::Number(self.0.into())
    }
}

/// What `NOW()` gives, in microseconds since the Unix epoch, if not the clock's time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FixedTime(pub Option<i64>);

impl Setting for FixedTime {
    fn parse(input: &Plain) -> Result<Self, Refusal> {
        let seconds = match *input {
            Plain::Number(seconds) => seconds as f64,
            Plain::Fraction(seconds) => seconds,
            _ => return Err(Refusal::Type),
        };
        if seconds <= 0.0 {
            return Ok(Self(None));
        }
        let is_valid = (1.0..=f64::from(i32::MAX)).contains(&seconds);
        is_valid.then(|| Self(Some((seconds * 1e6).round() as i64))).ok_or(Refusal::Value(None))
    }

    fn show(&self) -> Plain {
        Plain::Fraction(self.0.unwrap_or(0) as f64 / 1e6)
    }
}

const ISOLATIONS: [(Isolation, &str); 4] = [
    (Isolation::ReadUncommitted, "READ-UNCOMMITTED"),
    (Isolation::ReadCommitted, "READ-COMMITTED"),
    (Isolation::RepeatableRead, "REPEATABLE-READ"),
    (Isolation::Serializable, "SERIALIZABLE"),
];

impl Setting for Isolation {
    fn parse(input: &Plain) -> Result<Self, Refusal> {
        choice(input, &ISOLATIONS.map(|(_, name)| name)).map(|at| ISOLATIONS[at].0)
    }

    fn show(&self) -> Plain {
        ISOLATIONS
            .iter()
            .find(|(level, _)| level == self)
            .map_or(Plain::Null, |(_, name)| (*name).into())
    }
}

impl Setting for SqlMode {
    fn parse(input: &Plain) -> Result<Self, Refusal> {
        let mode = match input {
            Plain::Number(0) => Self::empty(),
            _ => Self::parse(text(input)?).map_err(|name| Refusal::Value(Some(name.to_owned())))?,
        };
        if mode.contains(Self::PAD_CHAR_TO_FULL_LENGTH) {
            return Err(Refusal::Other(Error::unsupported("PAD_CHAR_TO_FULL_LENGTH")));
        }
        Ok(mode)
    }

    fn show(&self) -> Plain {
        Plain::Text(self.to_string())
    }
}

impl Setting for TimeZone {
    fn parse(input: &Plain) -> Result<Self, Refusal> {
        let message = format!("Unknown or incorrect time zone: '{input}'");
        Self::parse(text(input)?)
            .ok_or_else(|| Refusal::Other(Error::new(code::UNKNOWN_TIME_ZONE, message)))
    }

    fn show(&self) -> Plain {
        self.name().into()
    }
}

impl Setting for Collation {
    fn parse(input: &Plain) -> Result<Self, Refusal> {
        let found = match input {
            Plain::Number(id) => u16::try_from(*id).ok().and_then(Self::from_id),
            _ => Self::from_name(&text(input)?.to_ascii_lowercase()),
        };
        let message = format!("Unknown collation: '{input}'");
        found.ok_or_else(|| Refusal::Other(Error::new(code::UNKNOWN_COLLATION, message)))
    }

    fn show(&self) -> Plain {
        self.name().into()
    }
}

impl Setting for Charset {
    fn parse(input: &Plain) -> Result<Self, Refusal> {
        let message = format!("Unknown character set: '{input}'");
        Self::from_name(&text(input)?.to_ascii_lowercase())
            .ok_or_else(|| Refusal::Other(Error::new(code::UNKNOWN_CHARACTER_SET, message)))
    }

    fn show(&self) -> Plain {
        self.name().into()
    }
}

impl Setting for Option<Charset> {
    fn parse(input: &Plain) -> Result<Self, Refusal> {
        if *input == Plain::Null { Ok(None) } else { Charset::parse(input).map(Some) }
    }

    fn show(&self) -> Plain {
        self.as_ref().map_or(Plain::Null, Setting::show)
    }
}
