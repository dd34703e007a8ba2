//! The text of a value.

use std::borrow::Cow;

use super::float_text::write_double;
use crate::json::Json;
use crate::temporal::{DateTime, Time};
use crate::{Charset, Context, DataType, Decimal, Kind, UNFIXED_SCALE, ValueRef};

/// Appends the text that a client sees, or nothing for NULL. Applies no time zone.
#[inline]
pub fn write_text(value: ValueRef<'_>, ty: &DataType, out: &mut Vec<u8>) {
    let start = out.len();
    match value {
        ValueRef::Null => return,
        ValueRef::Bytes(bytes) if ty.kind == Kind::Json => return Json::new(bytes).write_text(out),
        ValueRef::Bytes(bytes) => return out.extend_from_slice(bytes),
        ValueRef::Int(int) => write_int(int, ty, out),
        ValueRef::Double(double) => write_double(double, ty, out),
        ValueRef::Decimal(decimal) => at_scale(decimal, ty).write(out),
    }
    if ty.zerofill || ty.kind == Kind::Year && value == ValueRef::Int(0) {
        fill_with_zeros(start, ty, out);
    }
}

fn write_int(int: i64, ty: &DataType, out: &mut Vec<u8>) {
    match ty.kind {
        Kind::Date => DateTime::unpack(int).write_date(out),
        Kind::DateTime | Kind::Timestamp => DateTime::unpack(int).write(ty.scale, out),
        Kind::Time => Time::from_micros(int).write(ty.scale, out),
        Kind::Bit => {
            out.extend_from_slice(
                &int.to_be_bytes()[8 - ty.length.div_ceil(8).clamp(1, 8) as usize..],
            );
        }
        _ if ty.unsigned => {
            out.extend_from_slice(itoa::Buffer::new().format(int as u64).as_bytes())
        }
        _ => out.extend_from_slice(itoa::Buffer::new().format(int).as_bytes()),
    }
}

fn fill_with_zeros(start: usize, ty: &DataType, out: &mut Vec<u8>) {
    let width = if ty.kind == Kind::Decimal { text_length(ty) } else { ty.length };
    let missing = (width as usize).saturating_sub(out.len() - start);
    out.resize(out.len() + missing, b'0');
    out[start..].rotate_right(missing);
}

/// Rounds or pads a decimal to the scale of `ty`, if that is a decimal type with a fixed scale.
#[inline]
pub(super) fn at_scale(decimal: Decimal, ty: &DataType) -> Decimal {
    if ty.kind != Kind::Decimal || ty.scale == UNFIXED_SCALE {
        return decimal;
    }
    decimal.round(ty.scale.into()).unwrap_or(decimal)
}

/// A value's text for a message. Bytes that are not text appear as `\xHH`.
pub fn display(value: ValueRef<'_>, ty: &DataType) -> String {
    if value.is_null() {
        return "NULL".to_owned();
    }
    let mut text = Vec::new();
    write_text(value, ty, &mut text);
    match ty.collation.charset() {
        Charset::Binary if ty.kind != Kind::Json => escape(&text),
        charset => charset.to_text(&text).into_owned(),
    }
}

pub(super) fn escape(bytes: &[u8]) -> String {
    let show = |&byte: &u8| match byte {
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\x{byte:02X}"),
    };
    bytes.iter().map(show).collect()
}

/// A value in a string context, and the character set that it is in.
pub(super) fn to_string<'a>(
    value: ValueRef<'a>,
    from: &DataType,
    context: &Context,
) -> (Cow<'a, [u8]>, Charset) {
    let value = match value {
        ValueRef::Bytes(bytes) => return (bytes.into(), from.collation.charset()),
        ValueRef::Int(utc) if from.kind == Kind::Timestamp => {
            ValueRef::Int(context.time_zone.to_local(DateTime::unpack(utc)).pack())
        }
        _ => value,
    };
    let mut text = Vec::new();
    write_text(value, from, &mut text);
    (text.into(), if from.kind == Kind::Bit { Charset::Binary } else { Charset::Ascii })
}

/// The most characters that the text of a value of this type can have, as MySQL counts them.
pub fn text_length(ty: &DataType) -> u32 {
    let at_least =
        |signed: u32, unsigned: u32| ty.length.max(if ty.unsigned { unsigned } else { signed });
    match ty.kind {
        Kind::TinyInt => at_least(4, 3),
        Kind::SmallInt => at_least(6, 5),
        Kind::MediumInt => at_least(9, 8),
        Kind::Int => at_least(11, 10),
        Kind::Decimal => ty.length + u32::from(ty.scale > 0) + u32::from(!ty.unsigned),
        _ => ty.length,
    }
}
