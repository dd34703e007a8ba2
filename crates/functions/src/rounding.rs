//! `ROUND`, `TRUNCATE`, `FLOOR` and `CEILING`. Halves of exact numbers round away from zero, and
//! those of doubles to even.

use rutile_plan::Expr;
use rutile_types::{Decimal, Repr, Value};

use crate::arithmetic::{finite, narrow, out_of_range};
use crate::coerce::{to_int, to_number};
use crate::kernel::widen;
use crate::literal_int;
use crate::registry::{Call, Definition, define};
use crate::types::{self, whole_digits};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("ceil", 1..=1, |call| Ok(to_whole(call, true))),
    define("ceiling", 1..=1, |call| Ok(to_whole(call, true))),
    define("floor", 1..=1, |call| Ok(to_whole(call, false))),
    define("round", 1..=2, |call| Ok(to_places(call, true))),
    define("truncate", 2..=2, |call| Ok(to_places(call, false))),
];

fn to_whole(call: Call, up: bool) -> Expr {
    let call = call.coerce_all(to_number);
    let (from, name) = (call.ty(0), call.name);
    let (digits, unsigned) = (whole_digits(from) + u32::from(from.scale > 0), from.unsigned);
    let whole = if up { Decimal::ceil } else { Decimal::floor };
    match from.repr() {
        Repr::Int => {
            call.returning(types::bigint(unsigned)).total().int(|row| Ok(Some(row.int(0))))
        }
        Repr::Decimal if digits < 19 => {
            call.returning(types::bigint(false)).total().int(move |row| {
                let decimal = row.decimal(0);
                narrow(
                    whole(decimal).to_i128().unwrap_or(i128::MAX),
                    false,
                    format_args!("{name}({decimal})"),
                )
            })
        }
        Repr::Decimal => call
            .returning(types::decimal(digits, 0, false))
            .total()
            .decimal(move |row| Ok(Some(whole(row.decimal(0))))),
        _ => call.returning(types::double()).total().double(move |row| {
            Ok(Some(if up { row.double(0).ceil() } else { row.double(0).floor() }))
        }),
    }
}

fn to_places(mut call: Call, rounds: bool) -> Expr {
    call.arguments.resize_with(2, || literal_int(0));
    let call = call.coerce(0, to_number).coerce(1, to_int);
    let (from, name, places_unsigned) = (call.ty(0), call.name, call.ty(1).unsigned);
    let limit = move |places: i64| widen(places, places_unsigned).clamp(-400, 400) as i32;
    let unsigned = from.unsigned;
    match from.repr() {
        Repr::Int => call.returning(types::bigint(unsigned)).total().int(move |row| {
            let (int, places) = (row.wide(0, unsigned), limit(row.int(1)));
            let unit = 10_i128.pow(places.clamp(-30, 0).unsigned_abs());
            let half = if rounds { int.signum() * (unit / 2) } else { 0 };
            narrow((int + half) / unit * unit, unsigned, format_args!("{name}({int},{places})"))
        }),
        Repr::Decimal => {
            let scale = match call.literal(1) {
                Some(&Value::Int(places)) => limit(places).clamp(0, from.scale.into()) as u8,
                Some(_) => 0,
                None => from.scale,
            };
            let ty = types::decimal(
                whole_digits(from) + u32::from(rounds && scale < from.scale),
                scale,
                unsigned,
            );
            call.returning(ty).total().decimal(move |row| {
                let (decimal, places) = (row.decimal(0), limit(row.int(1)).min(scale.into()));
                let result =
                    if rounds { decimal.round(places) } else { Some(decimal.truncate(places)) };
                result.map(Some).ok_or_else(|| {
                    out_of_range("DECIMAL", format_args!("{name}({decimal},{places})"))
                })
            })
        }
        _ => call.returning(types::double()).total().double(move |row| {
            let (double, places) = (row.double(0), limit(row.int(1)));
            let whole = if rounds { f64::round_ties_even } else { f64::trunc };
            let unit = 10_f64.powf(places.abs().into());
            let result = match places {
                ..0 if unit.is_infinite() => 0.0,
                ..0 => whole(double / unit) * unit,
                _ if !(double * unit).is_finite() => double,
                _ => whole(double * unit) / unit,
            };
            finite(result, format_args!("{name}({double:?},{places})"))
        }),
    }
}
