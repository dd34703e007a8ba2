//! `CAST`, `CONVERT` and `BINARY`, which unlike implicit conversions make the value fit its type.

use rutile_plan::Expr;
use rutile_types::temporal::{self, DateTime, MAX_TIME};
use rutile_types::{
    Coercibility, Collation, DataType, Decimal, Error, Kind, Level, Repr, Result, Value, ValueRef,
    code, convert,
};

use crate::coerce::{cast_to, retype, to_decimal, to_int, to_string};
use crate::kernel::Kernel;
use crate::string::fits_packet;
use crate::types::{self, char_length, is_bit_string};
use crate::{Settings, json};

/// A `VARCHAR` of length `u32::MAX` stands for `CHAR` or `BINARY` without a length.
pub fn explicit_cast(expr: Expr, ty: DataType, _: &Settings) -> Result<Expr> {
    let expr = if is_bit_string(&expr.ty) && ty.repr() != Repr::Bytes && !ty.kind.is_temporal() {
        to_int(expr)
    } else {
        expr
    };
    Ok(match ty.kind {
        Kind::Json if json::is_boolean(&expr) => json::to_json_value(expr),
        Kind::Year => year(expr),
        Kind::Decimal => decimal(expr, ty),
        Kind::Float | Kind::Double => retype(expr, DataType { kind: ty.kind, ..types::double() }),
        Kind::DateTime | Kind::Time => temporal(expr, ty),
        Kind::Date => retype(expr, ty),
        kind if kind.is_integer() => integer(expr, ty.unsigned),
        kind if kind.is_string() => string(expr, ty.length, ty.collation),
        _ => retype(expr, ty),
    })
}

/// Keeps the bits, and warns if that changes the sign of a string's number.
fn integer(expr: Expr, unsigned: bool) -> Expr {
    let (from, ty) = (expr.ty.clone(), types::bigint(unsigned));
    if !from.kind.is_string() || matches!(from.kind, Kind::Enum | Kind::Set) {
        return retype(expr, ty);
    }
    Kernel::new("cast", vec![expr], ty.clone()).total().int(move |row| {
        let Value::Int(int) = convert::cast(row.value(0), &from, &ty, row.context)? else { return Ok(None) };
        if int < 0 && row.bytes(0).trim_ascii_start().starts_with(b"-") == unsigned {
            let message = match unsigned {
                true => "Cast to unsigned converted negative integer to its positive complement",
                false => "Cast to signed converted positive out-of-range integer to its negative complement",
            };
            row.context.report(Level::Warning, Error::new(code::UNKNOWN_ERROR, message));
        }
        Ok(Some(int))
    })
}

fn decimal(expr: Expr, ty: DataType) -> Expr {
    let (largest, scale) = (Decimal::largest(ty.length, ty.scale), ty.scale);
    Kernel::new("cast", vec![to_decimal(expr)], ty).total().decimal(move |row| {
        let decimal = row.decimal(0);
        if let Some(rounded) =
            decimal.round(scale.into()).filter(|rounded| rounded.abs() <= largest)
        {
            return Ok(Some(rounded));
        }
        let message =
            format!("Out of range value for column 'cast({decimal} as decimal)' at row 1");
        row.context.bad_data(Error::new(code::WARN_DATA_OUT_OF_RANGE, message))?;
        Ok(Some(if decimal.is_negative() { largest.negate() } else { largest }))
    })
}

fn temporal(expr: Expr, ty: DataType) -> Expr {
    let (kind, scale) = (ty.kind, ty.scale);
    let exact = cast_to(expr, DataType::temporal(kind, temporal::MAX_SCALE));
    Kernel::new("cast", vec![exact], ty.with_nullable(true)).int(move |row| {
        let mode = row.context.sql_mode;
        Ok(match kind {
            Kind::Time => {
                Some(temporal::round_micros(row.int(0), scale, mode).clamp(-MAX_TIME, MAX_TIME))
            }
            _ => DateTime::unpack(row.int(0)).round(scale, mode).map(|rounded| rounded.pack()),
        })
    })
}

fn year(expr: Expr) -> Expr {
    let ty = DataType::new(Kind::Year);
    if expr.ty.kind.is_temporal() {
        let date = cast_to(expr, DataType::new(Kind::Date));
        return Kernel::new("cast", vec![date], ty)
            .int(|row| Ok(Some(DateTime::unpack(row.int(0)).year.into())));
    }
    let (from, int) = (expr.ty.clone(), types::bigint(false));
    Kernel::new("cast", vec![expr], ty).int(move |row| {
        let is_text = from.kind.is_string();
        let is_numeral =
            !is_text || row.bytes(0).trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
        let year = if is_numeral {
            convert::cast(row.value(0), &from, &int, row.context)?
        } else {
            Value::Null
        };
        match year.as_ref() {
            ValueRef::Int(0) if is_text => Ok(Some(2000)),
            ValueRef::Int(year @ (0..100 | 1901..=2155)) => Ok(Some(year + century(year))),
            _ => row
                .context
                .bad_data(convert::truncated_value("YEAR", row.value(0), &from))
                .map(|()| None),
        }
    })
}

/// What a year of two digits lacks to be one from 1970 to 2069.
pub(crate) fn century(year: i64) -> i64 {
    match year {
        1..70 => 2000,
        70..100 => 1900,
        _ => 0,
    }
}

fn string(expr: Expr, length: u32, collation: Collation) -> Expr {
    if length == u32::MAX {
        let ty = types::string(char_length(&expr.ty, collation), collation, Coercibility::Column);
        return retype(expr, ty);
    }
    let ty = types::string(length.into(), collation, Coercibility::Column);
    let (text, length) = (to_string(expr, collation), length as usize);
    let (from, is_binary) = (text.ty.clone(), collation == Collation::BINARY);
    Kernel::new("cast", vec![text], ty).bytes(move |row, out| {
        if is_binary && !fits_packet(length, "cast_as_binary", row.context)? {
            return Ok(None);
        }
        let bytes = row.bytes(0);
        out.extend_from_slice(&bytes[..collation.charset().prefix_len(bytes, length)]);
        if out.len() < bytes.len() {
            let name = format!("{}({length})", if is_binary { "BINARY" } else { "CHAR" });
            row.context.bad_data(convert::truncated_value(&name, row.value(0), &from))?;
        } else if is_binary {
            out.resize(length, 0);
        }
        Ok(Some(()))
    })
}
