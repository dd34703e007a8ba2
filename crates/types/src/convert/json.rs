//! Between SQL values and JSON.
//!
//! A string becomes JSON in two ways. As a *document*, `'[1]'` is an array: so a column and `CAST`
//! read it. As a *scalar* it is a string: so `JSON_ARRAY` and a comparison read it.

use std::borrow::Cow;

use super::date::local_datetime;
use super::number::Number;
use super::text::{at_scale, to_string};
use crate::json::{self, Json, Node, OPAQUE_BIT, ParseError};
use crate::temporal::MAX_SCALE;
use crate::{
    Charset, Collation, Context, DataType, Error, Kind, Repr, Result, UNFIXED_SCALE, Value,
    ValueRef, code,
};

/// Appends a value as a JSON scalar. A document stays as it is.
pub fn write_json_scalar(
    value: ValueRef<'_>,
    from: &DataType,
    context: &Context,
    out: &mut Vec<u8>,
) {
    match value {
        ValueRef::Null => Node::Null.write(out),
        ValueRef::Bytes(document) if from.kind == Kind::Json => out.extend_from_slice(document),
        ValueRef::Bytes(bytes) => match from.collation.charset() {
            Charset::Binary => Node::Opaque(opaque_type(from.kind), bytes).write(out),
            charset => Node::String(&charset.convert(bytes, Charset::Utf8mb4).0).write(out),
        },
        ValueRef::Int(_) if from.kind == Kind::Bit => {
            Node::Opaque(OPAQUE_BIT, &to_string(value, from, context).0).write(out);
        }
        ValueRef::Int(utc) if from.kind == Kind::Timestamp => {
            Node::Temporal(from.kind, local_datetime(utc, from, context).pack()).write(out);
        }
        ValueRef::Int(int) if from.kind.is_temporal() => Node::Temporal(from.kind, int).write(out),
        ValueRef::Int(int) if from.unsigned => Node::UInt(int.cast_unsigned()).write(out),
        ValueRef::Int(int) => Node::Int(int).write(out),
        ValueRef::Double(double) => Node::Double(double).write(out),
        // A quotient shows its hidden digits.
        ValueRef::Decimal(decimal) if decimal.scale() > from.scale => {
            Node::Decimal(decimal).write(out);
        }
        ValueRef::Decimal(decimal) => Node::Decimal(at_scale(decimal, from)).write(out),
    }
}

/// The protocol's number for a binary string type.
fn opaque_type(kind: Kind) -> u8 {
    match kind {
        Kind::TinyText => 249,
        Kind::MediumText => 250,
        Kind::LongText => 251,
        Kind::Text => 252,
        Kind::Char => 254,
        _ => 15,
    }
}

/// A string in the character set of JSON. A binary one is refused.
pub fn json_characters(text: &[u8], collation: Collation) -> Result<Cow<'_, [u8]>> {
    if collation == Collation::BINARY {
        let message = "Cannot create a JSON value from a string with CHARACTER SET 'binary'.";
        return Err(Error::new(code::INVALID_JSON_CHARSET, message));
    }
    Ok(collation.charset().convert(text, Charset::Utf8mb4).0)
}

/// `CAST(value AS JSON)`.
pub(super) fn cast_to_json(
    value: ValueRef<'_>,
    from: &DataType,
    context: &Context,
) -> Result<Value> {
    let mut out = Vec::new();
    match value {
        ValueRef::Bytes(text) if from.collation != Collation::BINARY && from.members.is_none() => {
            json::parse(&json_characters(text, from.collation)?, &mut out)
                .map_err(|error| error.in_argument(1, "cast_as_json"))?;
        }
        _ => write_json_scalar(value, from, context, &mut out),
    }
    Ok(Value::Bytes(out))
}

/// A JSON column takes the text of a document, and nothing else that is not JSON already.
pub(super) fn store_as_json(value: ValueRef<'_>, from: &DataType, column: &str) -> Result<Value> {
    let mut out = Vec::new();
    match value {
        ValueRef::Bytes(text) => json::parse(&json_characters(text, from.collation)?, &mut out),
        _ => Err(ParseError::Syntax { reason: "not a JSON text, may need CAST", position: 0 }),
    }
    .map_err(|error| error.in_column(column))?;
    Ok(Value::Bytes(out))
}

/// The SQL value of a scalar. `None` for null, a container or an opaque value.
fn json_scalar(json: Json<'_>) -> Option<(ValueRef<'_>, DataType)> {
    Some(match json.node() {
        Node::Bool(truth) => (ValueRef::Int(truth.into()), DataType::boolean()),
        Node::Int(int) => (ValueRef::Int(int), DataType::bigint(false)),
        Node::UInt(int) => (ValueRef::Int(int.cast_signed()), DataType::bigint(true)),
        Node::Double(double) => (ValueRef::Double(double), DataType::new(Kind::Double)),
        Node::Decimal(decimal) => {
            (ValueRef::Decimal(decimal), DataType::decimal(decimal.precision(), UNFIXED_SCALE))
        }
        Node::String(text) => (ValueRef::Bytes(text), text_type()),
        Node::Temporal(Kind::Date, packed) => (ValueRef::Int(packed), DataType::new(Kind::Date)),
        Node::Temporal(kind, int) => {
            let kind = if kind == Kind::Time { kind } else { Kind::DateTime };
            (ValueRef::Int(int), DataType::temporal(kind, MAX_SCALE))
        }
        Node::Null | Node::Opaque(..) | Node::Array(_) | Node::Object(_) => return None,
    })
}

/// The scalar of a document that may be read as a date or a time.
pub(super) fn temporal_scalar(document: &[u8]) -> Option<(ValueRef<'_>, DataType)> {
    json_scalar(Json::new(document)).filter(|(_, ty)| ty.kind.is_temporal() || ty.kind.is_string())
}

fn text_type() -> DataType {
    DataType { collation: Charset::Utf8mb4.bin_collation(), ..DataType::new(Kind::LongText) }
}

/// The SQL value that stands for a document on its way to `to`, which is not JSON.
pub(super) fn unwrap_json(
    document: &[u8],
    to: &DataType,
    context: &mut Context,
) -> Result<(Value, DataType)> {
    let mut invalid = |target: &str| {
        let message = format!("Invalid JSON value for CAST to {target}");
        context.bad_data(Error::new(code::INVALID_JSON_VALUE_FOR_CAST, message))
    };
    let json = Json::new(document);
    if to.repr() == Repr::Bytes {
        let mut text = Vec::new();
        json.write_text(&mut text);
        return Ok((Value::Bytes(text), text_type()));
    }
    if to.kind.is_temporal() {
        return match temporal_scalar(document) {
            Some((value, ty)) => Ok((value.to_value(), ty)),
            None => invalid("DATE/TIME/DATETIME/TIMESTAMP").map(|()| (Value::Null, to.clone())),
        };
    }
    let (value, ty, is_flawed) = match json_scalar(json).filter(|(_, ty)| !ty.kind.is_temporal()) {
        None => (Value::Int(0), DataType::bigint(false), true),
        Some((ValueRef::Bytes(text), _)) if to.repr() == Repr::Double => {
            let (double, flaw) = Number::Text(text).to_double();
            (Value::Double(double), DataType::new(Kind::Double), flaw.is_some())
        }
        Some((ValueRef::Bytes(text), _)) => {
            let (decimal, flaw) = Number::Text(text).to_decimal();
            let kept = if to.repr() == Repr::Int { decimal.truncate(0) } else { decimal };
            let ty = DataType::decimal(kept.precision(), kept.scale());
            (Value::Decimal(kept), ty, flaw.is_some() || kept.scale() != decimal.scale())
        }
        Some((value, ty)) => (value.to_value(), ty, false),
    };
    if is_flawed {
        invalid(match to.repr() {
            Repr::Double => "DOUBLE",
            Repr::Decimal => "DECIMAL",
            _ => "INTEGER",
        })?;
    }
    Ok((value, ty))
}
