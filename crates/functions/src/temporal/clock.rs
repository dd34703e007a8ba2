//! The current time, Unix time and time zones.

use std::time::{SystemTime, UNIX_EPOCH};

use rutile_plan::{Expr, Volatility};
use rutile_types::temporal::{self, DateTime, MAX_SCALE, SECOND};
use rutile_types::{
    Collation, Context, DataType, Decimal, Error, Kind, Result, TimeZone, Value, ValueRef, code,
};

use super::argument::{Argument, number_scale, on_dates, scale_as, to_micros};
use crate::coerce::to_string;
use crate::kernel::Kernel;
use crate::registry::{Call, builtin, wrong_arguments};
use crate::types;

/// The microseconds of Unix time that MySQL's functions accept end on 3001-01-18.
const UNIX_TIME_END: i64 = 32_536_771_200 * SECOND;

/// `NOW` and its kin, which keep one value throughout a statement.
pub(super) fn current(call: Call, kind: Kind, read: fn(&Context, u8) -> DateTime) -> Result<Expr> {
    let (kernel, scale) = clock_kernel(call, kind)?;
    Ok(kernel.volatility(Volatility::Stable).int(move |row| {
        let now = read(row.context, scale);
        Ok(Some(match kind {
            Kind::Date => now.date().pack(),
            Kind::Time => now.time_of_day(),
            _ => now.pack(),
        }))
    }))
}

pub(super) fn utc_now(context: &Context, scale: u8) -> DateTime {
    DateTime::from_unix_micros(temporal::truncate_micros(context.now_micros, scale))
}

pub(super) fn sysdate(call: Call) -> Result<Expr> {
    let (kernel, scale) = clock_kernel(call, Kind::DateTime)?;
    Ok(kernel.volatility(Volatility::Volatile).int(move |row| {
        let micros =
            SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as i64;
        let utc = DateTime::from_unix_micros(temporal::truncate_micros(micros, scale));
        Ok(Some(row.context.time_zone.to_local(utc).pack()))
    }))
}

/// Takes the optional argument as the scale of the result.
fn clock_kernel(call: Call, kind: Kind) -> Result<(Kernel, u8)> {
    let name = call.name;
    let scale = match call.literal(0) {
        _ if call.arguments.is_empty() => 0,
        Some(&Value::Int(scale)) => {
            u8::try_from(scale).ok().filter(|&scale| scale <= MAX_SCALE).ok_or_else(|| {
                let message = format!(
                    "Too-big precision {scale} specified for '{name}'. Maximum is {MAX_SCALE}."
                );
                Error::new(code::TOO_BIG_PRECISION, message)
            })?
        }
        _ => return Err(wrong_arguments(name)),
    };
    let mut ty = DataType::temporal(kind, scale);
    if kind == Kind::Time {
        // A time of day has no sign, and no third digit of hours.
        ty.length -= 2;
    }
    Ok((Kernel::new(name, Vec::new(), ty).total(), scale))
}

/// Zero for what is no date, or is out of range.
pub(super) fn unix_timestamp(call: Call) -> Result<Expr> {
    let Some(argument) = call.arguments.first() else {
        let kernel = call.returning(types::bigint(false)).total().volatility(Volatility::Stable);
        return Ok(kernel.int(|row| Ok(Some(row.context.now_micros / SECOND))));
    };
    let (date, scale) = (Argument::new(&call, 0), scale_as(Kind::DateTime, argument));
    let ty = if scale == 0 { types::bigint(false) } else { types::decimal(11, scale, false) };
    Ok(call.returning(ty).total().volatility(Volatility::Stable).value(move |row| {
        let utc = match date.ty.kind {
            Kind::Timestamp => Some(DateTime::unpack(row.int(0))),
            _ => date.instant(row)?.map(|local| row.context.time_zone.to_utc(local)),
        };
        let micros = utc.filter(|&utc| has_unix_time(utc)).map_or(0, DateTime::to_unix_micros);
        Ok(match scale {
            0 => ValueRef::Int(micros / SECOND),
            _ => ValueRef::Decimal(
                Decimal::from_scaled(micros.into(), MAX_SCALE).truncate(scale.into()),
            ),
        })
    }))
}

fn has_unix_time(utc: DateTime) -> bool {
    (SECOND..UNIX_TIME_END).contains(&utc.to_unix_micros())
}

pub(super) fn from_unixtime(mut call: Call) -> Result<Expr> {
    let (format, settings) = (call.arguments.split_off(1).pop(), call.settings);
    let seconds = Argument::new(&call, 0);
    let kernel = call.returning(DataType::temporal(Kind::DateTime, number_scale(&seconds.ty)));
    let date = kernel.volatility(Volatility::Stable).int(move |row| {
        let micros = to_micros(seconds.decimal(row)?, row.context);
        let utc = (0..UNIX_TIME_END).contains(&micros).then(|| DateTime::from_unix_micros(micros));
        Ok(utc.map(|utc| row.context.time_zone.to_local(utc).pack()))
    });
    match format {
        Some(format) => builtin("date_format", vec![date, format], &settings),
        None => Ok(date),
    }
}

/// NULL for an unknown zone. A date outside the range of Unix time is left as it is.
pub(super) fn convert_tz(call: Call) -> Result<Expr> {
    let as_name = |zone| to_string(zone, Collation::DEFAULT);
    let parse = |name: &[u8]| TimeZone::parse(str::from_utf8(name).ok()?);
    let call = call.coerce(1, as_name).coerce(2, as_name);
    let known = [1, 2].map(|index| match call.literal(index) {
        Some(Value::Bytes(name)) => parse(name),
        _ => None,
    });
    let date = Argument::new(&call, 0);
    let ty = DataType::temporal(Kind::DateTime, scale_as(Kind::DateTime, &call.arguments[0]));
    Ok(on_dates(call, ty).int(move |row| {
        let zones =
            [1, 2].map(|index| known[index - 1].clone().or_else(|| parse(row.bytes(index))));
        let [Some(from), Some(to)] = zones else { return Ok(None) };
        Ok(date.instant(row)?.map(|local| match from.to_utc(local) {
            utc if has_unix_time(utc) => to.to_local(utc).pack(),
            _ => local.pack(),
        }))
    }))
}
