//! Column definitions: the type, length, flags and character set that MySQL reports.
//!
//! MySQL describes a table's column and an expression of the same type differently. An expression
//! that is not text has the `BINARY` flag, a computed string has 31 decimals, and only a table's
//! blobs have the `BLOB` flag.

use rutile_types::convert::text_length;
use rutile_types::{
    Charset, Collation, ColumnOrigin, DataType, Kind, Repr, ResultColumn, UNFIXED_SCALE,
};

use crate::wire::put_counted;

/// The protocol's numbers for types.
pub mod field_type {
    pub const OLD_DECIMAL: u8 = 0;
    pub const TINY: u8 = 1;
    pub const SHORT: u8 = 2;
    pub const LONG: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const DOUBLE: u8 = 5;
    pub const NULL: u8 = 6;
    pub const TIMESTAMP: u8 = 7;
    pub const LONG_LONG: u8 = 8;
    pub const INT24: u8 = 9;
    pub const DATE: u8 = 10;
    pub const TIME: u8 = 11;
    pub const DATETIME: u8 = 12;
    pub const YEAR: u8 = 13;
    pub const VARCHAR: u8 = 15;
    pub const BIT: u8 = 16;
    pub const JSON: u8 = 245;
    pub const DECIMAL: u8 = 246;
    pub const ENUM: u8 = 247;
    pub const SET: u8 = 248;
    pub const TINY_BLOB: u8 = 249;
    pub const MEDIUM_BLOB: u8 = 250;
    pub const LONG_BLOB: u8 = 251;
    pub const BLOB: u8 = 252;
    pub const VAR_STRING: u8 = 253;
    pub const STRING: u8 = 254;
    pub const GEOMETRY: u8 = 255;
}

mod flag {
    pub const NOT_NULL: u16 = 1;
    pub const PRIMARY_KEY: u16 = 1 << 1;
    pub const UNIQUE_KEY: u16 = 1 << 2;
    pub const MULTIPLE_KEY: u16 = 1 << 3;
    pub const BLOB: u16 = 1 << 4;
    pub const UNSIGNED: u16 = 1 << 5;
    pub const ZEROFILL: u16 = 1 << 6;
    pub const BINARY: u16 = 1 << 7;
    pub const ENUM: u16 = 1 << 8;
    pub const AUTO_INCREMENT: u16 = 1 << 9;
    pub const TIMESTAMP: u16 = 1 << 10;
    pub const SET: u16 = 1 << 11;
    pub const NO_DEFAULT: u16 = 1 << 12;
    pub const ON_UPDATE_NOW: u16 = 1 << 13;
    pub const PART_OF_KEY: u16 = 1 << 14;
}

/// Names and messages are held in UTF-8, and sent in the character set of results.
pub fn encode_text(text: &str, results: Option<Collation>) -> std::borrow::Cow<'_, [u8]> {
    let charset = results.map_or(Charset::Utf8mb4, Collation::charset);
    Charset::Utf8mb4.convert(text.as_bytes(), charset).0
}

/// `results` is the collation that text is converted to, if any.
pub fn put_definition(out: &mut Vec<u8>, column: &ResultColumn, results: Option<Collation>) {
    let ResultColumn { name, ty, origin } = column;
    let none = ColumnOrigin::default();
    let from = origin.as_ref().unwrap_or(&none);
    for text in ["def", &from.database, &from.table_alias, &from.table, name, &from.column] {
        put_counted(out, &encode_text(text, results));
    }
    let stored = origin.is_some();
    let collation = match ty.kind {
        Kind::Json if !stored => results.unwrap_or(Charset::Utf8mb4.bin_collation()),
        kind if kind.is_string() && ty.collation != Collation::BINARY => {
            results.unwrap_or(ty.collation)
        }
        _ => Collation::BINARY,
    };
    // An unsigned string is a hexadecimal literal.
    let computed_string = !stored && !ty.unsigned && ty.repr() == Repr::Bytes;
    const FIXED_FIELDS_BYTES: u8 = 12;
    out.push(FIXED_FIELDS_BYTES);
    out.extend(collation.id().to_le_bytes());
    out.extend(length_bytes(ty, collation.charset()).to_le_bytes());
    out.push(type_number(ty.kind, stored));
    out.extend(flags(ty, from, stored).to_le_bytes());
    out.push(if computed_string { UNFIXED_SCALE } else { ty.scale });
    out.extend([0, 0]);
}

/// The most bytes that a value takes as text.
fn length_bytes(ty: &DataType, charset: Charset) -> u32 {
    match ty.kind {
        Kind::Decimal => text_length(ty),
        _ => ty.length.saturating_mul(charset.max_bytes()),
    }
}

/// `stored` tells a table's column from an expression.
pub fn type_number(kind: Kind, stored: bool) -> u8 {
    use field_type::*;
    match kind {
        Kind::Null => NULL,
        Kind::TinyInt => TINY,
        Kind::SmallInt => SHORT,
        Kind::MediumInt => INT24,
        Kind::Int => LONG,
        Kind::BigInt => LONG_LONG,
        Kind::Year => YEAR,
        Kind::Bit => BIT,
        Kind::Decimal => DECIMAL,
        Kind::Float => FLOAT,
        Kind::Double => DOUBLE,
        Kind::Date => DATE,
        Kind::DateTime => DATETIME,
        Kind::Timestamp => TIMESTAMP,
        Kind::Time => TIME,
        Kind::Char | Kind::Enum | Kind::Set => STRING,
        Kind::VarChar => VAR_STRING,
        Kind::MediumText if !stored => MEDIUM_BLOB,
        Kind::LongText if !stored => LONG_BLOB,
        Kind::TinyText | Kind::Text | Kind::MediumText | Kind::LongText => BLOB,
        Kind::Json => JSON,
    }
}

fn flags(ty: &DataType, origin: &ColumnOrigin, stored: bool) -> u16 {
    let binary = match ty.kind {
        kind if kind.is_string() => ty.collation == Collation::BINARY || is_bin(ty.collation),
        Kind::Bit => false,
        kind => !stored || kind.is_temporal() || kind == Kind::Json,
    };
    [
        (flag::NOT_NULL, !ty.nullable),
        (flag::PRIMARY_KEY, origin.in_primary_key),
        (flag::UNIQUE_KEY, origin.unique),
        (flag::MULTIPLE_KEY, origin.leads_key),
        (flag::BLOB, stored && (ty.kind.is_text() || ty.kind == Kind::Json)),
        (flag::UNSIGNED, ty.unsigned),
        (flag::ZEROFILL, ty.zerofill || stored && ty.kind == Kind::Year),
        (flag::BINARY, binary),
        (flag::ENUM, stored && ty.kind == Kind::Enum),
        (flag::AUTO_INCREMENT, origin.auto_increment),
        (flag::TIMESTAMP, origin.on_update_now && ty.kind == Kind::Timestamp),
        (flag::SET, stored && ty.kind == Kind::Set),
        (flag::NO_DEFAULT, origin.has_no_default),
        (flag::ON_UPDATE_NOW, origin.on_update_now),
        (flag::PART_OF_KEY, origin.in_any_key),
    ]
    .into_iter()
    .filter_map(|(flag, set)| set.then_some(flag))
    .sum()
}

fn is_bin(collation: Collation) -> bool {
    collation.name().ends_with("_bin")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Reader;

    /// Type, collation, length, flags and decimals.
    fn describe(ty: DataType, stored: bool, results: Option<Collation>) -> (u8, u16, u32, u16, u8) {
        let column = ResultColumn { name: "c".into(), ty, origin: stored.then(Default::default) };
        let mut out = Vec::new();
        put_definition(&mut out, &column, results);
        let mut fixed = Reader(&out[out.len() - 12..]);
        let (collation, length) = (fixed.u16().unwrap(), fixed.u32().unwrap());
        (fixed.u8().unwrap(), collation, length, fixed.u16().unwrap(), fixed.u8().unwrap())
    }

    /// The expected values are those that MySQL 8.4 sends.
    #[test]
    fn columns_are_described_as_by_mysql() {
        let named = |name| Collation::from_name(name).unwrap();
        let text = |kind| DataType { collation: Collation::DEFAULT, ..DataType::new(kind) };
        let stored = [
            (DataType::new(Kind::Int), (3, 63, 11, 0, 0)),
            (DataType::decimal(10, 2), (246, 63, 12, 0, 2)),
            (DataType { unsigned: true, ..DataType::decimal(5, 0) }, (246, 63, 5, 0x20, 0)),
            (DataType::new(Kind::Float), (4, 63, 12, 0, 31)),
            (DataType::temporal(Kind::DateTime, 3), (12, 63, 23, 0x80, 3)),
            (DataType::new(Kind::Year), (13, 63, 4, 0x60, 0)),
            (DataType::varchar(20, named("utf8mb4_bin")), (253, 255, 80, 0x80, 0)),
            (DataType::varchar(5, named("latin1_swedish_ci")), (253, 255, 20, 0, 0)),
            (DataType::varchar(9, Collation::BINARY), (253, 63, 9, 0x80, 0)),
            (text(Kind::Text), (252, 255, 262_140, 0x10, 0)),
            (text(Kind::LongText), (252, 255, u32::MAX, 0x10, 0)),
            (DataType::new(Kind::Text), (252, 63, 65_535, 0x90, 0)),
            (DataType { length: 3, ..text(Kind::Enum) }, (254, 255, 12, 0x100, 0)),
            (DataType::new(Kind::Json), (245, 63, u32::MAX, 0x90, 0)),
        ];
        for (ty, expected) in stored {
            assert_eq!(describe(ty.clone(), true, Some(Collation::DEFAULT)), expected, "{ty:?}");
        }
        let literal = DataType::varchar(3, Collation::DEFAULT).with_nullable(false);
        assert_eq!(describe(literal.clone(), false, None), (253, 255, 12, 1, 31));
        assert_eq!(describe(literal, false, Collation::from_id(8)), (253, 8, 3, 1, 31));
        assert_eq!(describe(DataType::new(Kind::Year), false, None), (13, 63, 4, 0xa0, 0));
        assert_eq!(describe(DataType::new(Kind::Bit), false, None), (16, 63, 1, 0x20, 0));
        assert_eq!(describe(DataType::boolean(), false, None), (8, 63, 1, 0x80, 0));
        assert_eq!(describe(DataType::new(Kind::Null), false, None), (6, 63, 0, 0x80, 0));
    }
}
