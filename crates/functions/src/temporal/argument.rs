//! Reading an argument of any type as a date, a time or a number of seconds.

use rutile_plan::{Expr, ExprKind, Volatility};
use rutile_types::temporal::{self, DateTime, MAX_SCALE, ParsedDateTime, ParsedTime};
use rutile_types::{
    Context, DataType, Decimal, Kind, Result, SqlMode, UNFIXED_SCALE, Value, convert,
};

use crate::kernel::{Kernel, Row};
use crate::registry::Call;
use crate::types;

/// Each reader gives `None`, with a warning, for a value that it cannot use.
pub(super) struct Argument {
    pub index: usize,
    pub ty: DataType,
}

impl Argument {
    pub fn new(call: &Call, index: usize) -> Self {
        Self { index, ty: call.ty(index).clone() }
    }

    /// A date whose month or day may be zero, for functions that only look at its fields.
    pub fn fields(&self, row: &mut Row<'_>) -> Result<Option<ParsedDateTime>> {
        self.allowed_by(row.context.sql_mode - SqlMode::NO_ZERO_IN_DATE, row)
    }

    /// A date with a place in the calendar.
    pub fn day(&self, row: &mut Row<'_>) -> Result<Option<ParsedDateTime>> {
        let rules = row.context.sql_mode | SqlMode::NO_ZERO_IN_DATE | SqlMode::NO_ZERO_DATE;
        Ok(self.allowed_by(rules, row)?.filter(|date| !date.value.has_zero_part()))
    }

    pub fn instant(&self, row: &mut Row<'_>) -> Result<Option<DateTime>> {
        Ok(self.day(row)?.map(|date| date.value))
    }

    pub fn allowed_by(&self, rules: SqlMode, row: &mut Row<'_>) -> Result<Option<ParsedDateTime>> {
        convert::as_datetime(row.value(self.index), &self.ty, rules, row.context)
    }

    pub fn time(&self, row: &mut Row<'_>) -> Result<Option<ParsedTime>> {
        convert::as_time(row.value(self.index), &self.ty, row.context)
    }

    pub fn decimal(&self, row: &mut Row<'_>) -> Result<Decimal> {
        let exact = DataType::decimal(Decimal::MAX_PRECISION, UNFIXED_SCALE);
        match convert::cast(row.value(self.index), &self.ty, &exact, row.context)? {
            Value::Decimal(decimal) => Ok(decimal),
            _ => Ok(Decimal::ZERO),
        }
    }
}

/// A number of seconds in microseconds, or the nearest that 63 bits hold.
pub(super) fn to_micros(seconds: Decimal, context: &Context) -> i64 {
    let scale = MAX_SCALE.into();
    let cuts = context.sql_mode.contains(SqlMode::TIME_TRUNCATE_FRACTIONAL);
    let fitted = if cuts { Some(seconds.truncate(scale)) } else { seconds.round(scale) };
    let nearest = if seconds.is_negative() { -i64::MAX } else { i64::MAX };
    fitted.and_then(|micros| micros.to_units()).unwrap_or(nearest).max(-i64::MAX)
}

/// The digits of fractional seconds that a value has when it is used as a number.
pub(super) fn number_scale(ty: &DataType) -> u8 {
    types::numeric_scale(ty).min(MAX_SCALE)
}

/// The digits of fractional seconds that an argument has as a date, or as a time if `kind` is that.
pub(super) fn scale_as(kind: Kind, argument: &Expr) -> u8 {
    let written = match &argument.kind {
        ExprKind::Literal(Value::Bytes(text)) if kind == Kind::Time => {
            temporal::parse_time(text, SqlMode::empty()).map(|time| time.scale)
        }
        ExprKind::Literal(Value::Bytes(text)) => temporal::parse_datetime(text, SqlMode::empty())
            .filter(|date| date.value.is_allowed(SqlMode::empty()))
            .map(|date| date.scale),
        _ => None,
    };
    written.unwrap_or_else(|| number_scale(&argument.ty))
}

/// A call that reads times. A `TIMESTAMP` makes it depend on the session's time zone.
pub(super) fn on_times(call: Call, result: DataType) -> Kernel {
    stable_if(call, result, |ty| ty.kind == Kind::Timestamp)
}

/// A call that reads dates. A `TIME` also makes it depend on today's date.
pub(super) fn on_dates(call: Call, result: DataType) -> Kernel {
    stable_if(call, result, |ty| matches!(ty.kind, Kind::Timestamp | Kind::Time))
}

fn stable_if(call: Call, result: DataType, needs_session: fn(&DataType) -> bool) -> Kernel {
    let is_stable =
        call.arguments.iter().any(|argument| needs_session(&argument.ty) || has_offset(argument));
    call.returning(result).volatility(if is_stable {
        Volatility::Stable
    } else {
        Volatility::Immutable
    })
}

/// Whether this is a literal such as `'2021-03-04 05:06:07+01:00'`, which is read into the zone.
fn has_offset(argument: &Expr) -> bool {
    let ExprKind::Literal(Value::Bytes(text)) = &argument.kind else { return false };
    temporal::parse_datetime(text, SqlMode::empty()).is_some_and(|date| date.offset.is_some())
}
