//! Result types that many functions share, and the rule that merges several types into one.

use rutile_types::{
    Coercibility, Collation, DataType, Decimal, Kind, Repr, Result, UNFIXED_SCALE, convert,
};

use crate::Settings;
use crate::collations::common_collation;

pub(crate) const MAX_PRECISION: u32 = Decimal::MAX_PRECISION;
pub(crate) const MAX_SCALE: u8 = Decimal::MAX_SCALE;

/// A `BIGINT` with MySQL's usual width for a function.
pub(crate) fn bigint(unsigned: bool) -> DataType {
    DataType { length: 21, ..DataType::bigint(unsigned) }
}

/// A `BIGINT` with room for `digits` and its sign.
pub(crate) fn integer(digits: u32, unsigned: bool) -> DataType {
    DataType {
        length: digits.min(MAX_PRECISION) + u32::from(!unsigned),
        ..DataType::bigint(unsigned)
    }
}

pub(crate) fn decimal(whole_digits: u32, scale: u8, unsigned: bool) -> DataType {
    let scale = scale.min(MAX_SCALE);
    let precision = (whole_digits + u32::from(scale)).clamp(1, MAX_PRECISION);
    DataType { unsigned, ..DataType::decimal(precision, scale) }
}

pub(crate) fn double() -> DataType {
    double_with_scale(UNFIXED_SCALE)
}

pub(crate) fn double_with_scale(scale: u8) -> DataType {
    let scale = scale.min(UNFIXED_SCALE);
    let length = if scale == UNFIXED_SCALE { 23 } else { 17 + u32::from(scale) };
    DataType { length, scale, ..DataType::new(Kind::Double) }
}

/// A string of up to `chars` characters: a `VARCHAR`, or a `TEXT` if it is too long for that.
pub(crate) fn string(chars: u64, collation: Collation, coercibility: Coercibility) -> DataType {
    let bytes = chars.saturating_mul(collation.charset().max_bytes().into());
    let (kind, length) = match bytes {
        ..=0xffff => (Kind::VarChar, chars),
        0x1_0000..=0xff_ffff => (Kind::MediumText, bytes),
        _ => (Kind::LongText, bytes),
    };
    let length = u32::try_from(length).unwrap_or(u32::MAX);
    DataType { length, collation, coercibility, ..DataType::new(kind) }
}

/// The most characters that a value has as a string in `collation`.
pub(crate) fn char_length(ty: &DataType, collation: Collation) -> u64 {
    let chars = u64::from(convert::text_length(ty));
    if collation == Collation::BINARY && ty.kind.is_string() && !ty.kind.is_text() {
        chars * u64::from(ty.collation.charset().max_bytes())
    } else {
        chars
    }
}

/// How a value is held when it is used as a number.
pub(crate) fn numeric_repr(ty: &DataType) -> Repr {
    match ty.repr() {
        _ if is_bit_string(ty) => Repr::Int,
        _ if ty.kind.is_temporal() && ty.scale > 0 => Repr::Decimal,
        _ if ty.kind == Kind::Null => Repr::Double,
        Repr::Bytes => Repr::Double,
        repr => repr,
    }
}

/// Whether this is the type of a hex or bit literal, which alone among strings is unsigned.
pub(crate) fn is_bit_string(ty: &DataType) -> bool {
    ty.unsigned && ty.kind == Kind::VarChar
}

/// The digits before the point of a value that is used as a number.
pub(crate) fn whole_digits(ty: &DataType) -> u32 {
    let digits = match ty.kind {
        Kind::Null => 0,
        Kind::TinyInt => 3,
        Kind::Year => 4,
        Kind::SmallInt => 5,
        Kind::MediumInt => 7 + u32::from(ty.unsigned),
        Kind::Int => 10,
        Kind::BigInt => ty.length.saturating_sub(u32::from(!ty.unsigned)).max(1),
        Kind::Decimal => ty.length.saturating_sub(ty.scale.into()),
        Kind::Time => 7,
        Kind::Date => 8,
        Kind::DateTime | Kind::Timestamp => 14,
        _ if is_bit_string(ty) => (1_u128 << (8 * ty.length.min(8))).ilog10() + 1,
        _ => ty.length,
    };
    digits.min(MAX_PRECISION)
}

/// The digits after the point of a value that is used as a number.
pub(crate) fn numeric_scale(ty: &DataType) -> u8 {
    if ty.repr() == Repr::Bytes && !is_bit_string(ty) { UNFIXED_SCALE } else { ty.scale }
}

/// The type that holds the values of all `types`, for `CASE`, `COALESCE`, `UNION` and the like.
pub fn common_type(types: &[&DataType], operation: &str, settings: &Settings) -> Result<DataType> {
    let nullable = types.iter().any(|ty| ty.nullable);
    let types: Vec<&DataType> = types.iter().copied().filter(|ty| ty.kind != Kind::Null).collect();
    let all = |test: fn(Kind) -> bool| types.iter().all(|ty| test(ty.kind));
    let Some(&first) = types.first() else { return Ok(DataType::new(Kind::Null)) };
    let same_kind = types.iter().all(|ty| ty.kind == first.kind);
    let scale = types.iter().map(|ty| ty.scale).max().unwrap_or(0);
    let length = types.iter().map(|ty| ty.length).max().unwrap_or(0);
    let ty = if same_kind && matches!(first.kind, Kind::Json | Kind::Year | Kind::Bit) {
        DataType { length, zerofill: false, ..first.clone() }
    } else if all(Kind::is_temporal) {
        DataType::temporal(if same_kind { first.kind } else { Kind::DateTime }, scale)
    } else if all(|kind| kind.repr() != Repr::Bytes && !kind.is_temporal()) {
        common_number(&types, scale)
    } else {
        let (collation, coercibility) = common_collation(&types, operation, settings)?;
        let chars = types.iter().map(|ty| char_length(ty, collation)).max().unwrap_or(0);
        let ty = string(chars, collation, coercibility);
        if chars <= 0xffff && types.iter().any(|ty| ty.kind.is_text()) {
            DataType { kind: Kind::Text, length: 0xffff, ..ty }
        } else if same_kind && first.kind == Kind::Char && collation != Collation::BINARY {
            DataType { kind: Kind::Char, ..ty }
        } else {
            ty
        }
    };
    Ok(ty.with_nullable(nullable))
}

fn common_number(types: &[&DataType], scale: u8) -> DataType {
    let any = |kind| types.iter().any(|ty| ty.kind == kind);
    let digits = types.iter().map(|ty| whole_digits(ty)).max().unwrap_or(0);
    let unsigned = types.iter().all(|ty| ty.unsigned);
    if any(Kind::Double) || any(Kind::Float) {
        let needs_double = any(Kind::Double)
            || any(Kind::Decimal)
            || types.iter().any(|ty| ty.repr() == Repr::Int && whole_digits(ty) > 7);
        let kind = if needs_double { Kind::Double } else { Kind::Float };
        return DataType { kind, ..double_with_scale(scale) };
    }
    // An unsigned integer among signed ones needs the next size up.
    const SIZES: [Kind; 5] =
        [Kind::TinyInt, Kind::SmallInt, Kind::MediumInt, Kind::Int, Kind::BigInt];
    let size = |ty: &&DataType| match ty.kind {
        Kind::Year => 1,
        Kind::Decimal => SIZES.len(),
        kind => {
            SIZES.iter().position(|&size| size == kind).unwrap_or(4)
                + usize::from(ty.unsigned && !unsigned)
        }
    };
    match SIZES.get(types.iter().map(size).max().unwrap_or(0)) {
        Some(&kind) => DataType { kind, ..integer(digits, unsigned) },
        None => decimal(digits, scale, unsigned),
    }
}
