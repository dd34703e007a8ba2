//! Literals, with the types that MySQL gives them.

use rutile_plan::Expr;
use rutile_types::{Coercibility, Collation, DataType, Decimal, Kind, Value};

use crate::types;

pub fn literal_null() -> Expr {
    Expr::literal(Value::Null, DataType::new(Kind::Null))
}

pub fn literal_int(int: i64) -> Expr {
    Expr::literal(Value::Int(int), types::integer(digits(int.unsigned_abs()), false))
}

pub fn literal_uint(int: u64) -> Expr {
    Expr::literal(Value::Int(int.cast_signed()), types::integer(digits(int), true))
}

pub fn literal_decimal(decimal: Decimal) -> Expr {
    let whole_digits = decimal.precision().saturating_sub(decimal.scale().into());
    Expr::literal(
        Value::Decimal(decimal),
        types::decimal(whole_digits.max(1), decimal.scale(), false),
    )
}

pub fn literal_double(double: f64) -> Expr {
    Expr::literal(Value::Double(double), types::double())
}

pub fn literal_string(bytes: Vec<u8>, collation: Collation) -> Expr {
    let chars = collation.charset().char_count(&bytes) as u64;
    Expr::literal(Value::Bytes(bytes), types::string(chars, collation, Coercibility::Literal))
}

/// A hex or bit literal: a binary string that is a big-endian integer where a number is wanted.
pub fn literal_binary(bytes: Vec<u8>) -> Expr {
    let mut literal = literal_string(bytes, Collation::BINARY);
    literal.ty.unsigned = literal.ty.kind == Kind::VarChar;
    literal
}

fn digits(int: u64) -> u32 {
    int.checked_ilog10().unwrap_or(0) + 1
}
