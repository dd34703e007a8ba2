//! Types as written, with synonyms resolved. Lengths are not checked against any limit; one that
//! does not fit becomes `u64::MAX`.

/// A column's type.
#[derive(Clone, Debug, PartialEq)]
pub enum DataType {
    /// `BOOL` is `TINYINT(1)`. `SERIAL` is `BIGINT UNSIGNED`, and sets `NOT NULL AUTO_INCREMENT
    /// UNIQUE` on its column. Here and below, `zerofill` also sets `unsigned`.
    Integer {
        size: IntegerSize,
        width: Option<u64>,
        unsigned: bool,
        zerofill: bool,
    },
    /// Also `DEC`, `NUMERIC` and `FIXED`.
    Decimal {
        precision: Option<u64>,
        scale: Option<u64>,
        unsigned: bool,
        zerofill: bool,
    },
    /// `FLOAT`, `FLOAT(p)` (a precision in bits, with no scale) or `FLOAT(m, d)`.
    Float {
        precision: Option<u64>,
        scale: Option<u64>,
        unsigned: bool,
        zerofill: bool,
    },
    /// Also `REAL` and `DOUBLE PRECISION`. Has both a precision and a scale, or neither.
    Double {
        precision: Option<u64>,
        scale: Option<u64>,
        unsigned: bool,
        zerofill: bool,
    },
    Bit(Option<u64>),
    Char {
        length: Option<u64>,
        charset: CharsetSpec,
    },
    Varchar {
        length: u64,
        charset: CharsetSpec,
    },
    /// `length` is that of `TEXT(n)`. `LONG` and `LONG VARCHAR` are `MEDIUMTEXT`.
    Text {
        size: LobSize,
        length: Option<u64>,
        charset: CharsetSpec,
    },
    Binary(Option<u64>),
    Varbinary(u64),
    /// `length` is that of `BLOB(n)`. `LONG VARBINARY` is `MEDIUMBLOB`.
    Blob {
        size: LobSize,
        length: Option<u64>,
    },
    Enum {
        values: Vec<Vec<u8>>,
        charset: CharsetSpec,
    },
    Set {
        values: Vec<Vec<u8>>,
        charset: CharsetSpec,
    },
    Date,
    /// With the digits of a second's fraction, as are `DateTime` and `Timestamp`.
    Time(Option<u64>),
    DateTime(Option<u64>),
    Timestamp(Option<u64>),
    Year,
    Json,
    /// `GEOMETRY`, `POINT` and the like, in lower case.
    Spatial(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerSize {
    Tiny,
    Small,
    Medium,
    Int,
    Big,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LobSize {
    Tiny,
    Plain,
    Medium,
    Long,
}

/// What follows a character type, apart from `COLLATE`, which is an attribute of the column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CharsetSpec {
    /// National types have `utf8mb3`; `ASCII` is `latin1`, `UNICODE` `ucs2` and `BYTE` `binary`.
    pub name: Option<String>,
    /// The attribute `BINARY`, which asks for the character set's `_bin` collation.
    pub binary: bool,
}

/// The target of `CAST` or `CONVERT`.
#[derive(Clone, Debug, PartialEq)]
pub enum CastType {
    Signed,
    Unsigned,
    Decimal {
        precision: Option<u64>,
        scale: Option<u64>,
    },
    /// With a precision in bits.
    Float(Option<u64>),
    /// Also `REAL`.
    Double,
    Char {
        length: Option<u64>,
        charset: CharsetSpec,
    },
    Binary(Option<u64>),
    Date,
    Time(Option<u64>),
    DateTime(Option<u64>),
    Year,
    Json,
}
