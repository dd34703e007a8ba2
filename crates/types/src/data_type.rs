//! The type of a column or an expression, with all that MySQL reports about it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Collation;

/// The scale of a float or double that prints as many digits as it needs.
pub const UNFIXED_SCALE: u8 = 31;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DataType {
    pub kind: Kind,
    /// Characters for strings, precision for decimals, bits for `BIT`, and otherwise the display
    /// width. Bytes for the `TEXT` kinds, whose limit does not depend on the character set.
    pub length: u32,
    /// Digits after the point, of a number or of seconds.
    pub scale: u8,
    pub unsigned: bool,
    pub zerofill: bool,
    pub nullable: bool,
    /// Binary for all but character strings.
    pub collation: Collation,
    pub coercibility: Coercibility,
    /// The labels of an `ENUM` or `SET`, in the type's character set.
    pub members: Option<Arc<[Vec<u8>]>>,
}

/// `BINARY`, `VARBINARY` and the blobs are the string kinds with the binary collation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    /// The type of the literal `NULL`.
    Null,
    TinyInt,
    SmallInt,
    MediumInt,
    Int,
    BigInt,
    Year,
    Bit,
    Decimal,
    Float,
    Double,
    /// Packed, like `DateTime`.
    Date,
    /// Packed by [`crate::temporal::DateTime::pack`], which keeps the order.
    DateTime,
    /// A packed `DateTime` in UTC. Converting it to any other type applies the time zone.
    Timestamp,
    /// Signed microseconds.
    Time,
    Char,
    VarChar,
    TinyText,
    Text,
    MediumText,
    LongText,
    /// Held as its label.
    Enum,
    /// Held as its labels, joined by commas.
    Set,
    /// Held in the binary form of [`crate::json`], so its bytes are neither shown nor compared.
    Json,
}

/// How values of a type are held: the variant of [`crate::Value`] and of [`crate::Data`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr {
    /// Unsigned values keep their bits, so those from 2^63 up look negative.
    Int,
    Double,
    Decimal,
    Bytes,
}

/// Whose collation wins when strings meet: the lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Coercibility {
    Explicit,
    None,
    Column,
    SystemConstant,
    Literal,
    Numeric,
    Ignorable,
}

impl DataType {
    /// A nullable, signed type with the kind's default length.
    pub fn new(kind: Kind) -> Self {
        let (length, scale) = match kind {
            Kind::Null | Kind::VarChar | Kind::Enum | Kind::Set => (0, 0),
            Kind::Bit | Kind::Char => (1, 0),
            Kind::TinyInt | Kind::Year => (4, 0),
            Kind::SmallInt => (6, 0),
            Kind::MediumInt => (9, 0),
            Kind::Int => (11, 0),
            Kind::BigInt => (20, 0),
            Kind::Decimal | Kind::Date | Kind::Time => (10, 0),
            Kind::Float => (12, UNFIXED_SCALE),
            Kind::Double => (22, UNFIXED_SCALE),
            Kind::DateTime | Kind::Timestamp => (19, 0),
            Kind::TinyText => (0xff, 0),
            Kind::Text => (0xffff, 0),
            Kind::MediumText => (0xff_ffff, 0),
            Kind::LongText | Kind::Json => (u32::MAX, 0),
        };
        let coercibility = match kind {
            Kind::Null => Coercibility::Ignorable,
            _ if kind.repr() == Repr::Bytes => Coercibility::Column,
            _ => Coercibility::Numeric,
        };
        Self {
            kind,
            length,
            scale,
            unsigned: matches!(kind, Kind::Year | Kind::Bit),
            zerofill: false,
            nullable: true,
            collation: Collation::BINARY,
            coercibility,
            members: None,
        }
    }

    pub fn bigint(unsigned: bool) -> Self {
        Self { unsigned, ..Self::new(Kind::BigInt) }
    }

    /// The type of a condition: 0, 1 or NULL.
    pub fn boolean() -> Self {
        Self { length: 1, ..Self::new(Kind::BigInt) }
    }

    pub fn decimal(precision: u32, scale: u8) -> Self {
        Self { length: precision, scale, ..Self::new(Kind::Decimal) }
    }

    pub fn varchar(length: u32, collation: Collation) -> Self {
        Self { length, collation, ..Self::new(Kind::VarChar) }
    }

    /// A date or time with `scale` digits of fractional seconds.
    pub fn temporal(kind: Kind, scale: u8) -> Self {
        let whole = Self::new(kind);
        let fraction = if scale == 0 { 0 } else { u32::from(scale) + 1 };
        Self { length: whole.length + fraction, scale, ..whole }
    }

    pub fn with_nullable(self, nullable: bool) -> Self {
        Self { nullable, ..self }
    }

    #[inline]
    pub fn repr(&self) -> Repr {
        self.kind.repr()
    }
}

impl Kind {
    #[inline]
    pub fn repr(self) -> Repr {
        match self {
            Self::Decimal => Repr::Decimal,
            Self::Float | Self::Double => Repr::Double,
            Self::Json => Repr::Bytes,
            _ if self.is_string() => Repr::Bytes,
            _ => Repr::Int,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::TinyInt | Self::SmallInt | Self::MediumInt | Self::Int | Self::BigInt)
    }

    pub fn is_temporal(self) -> bool {
        matches!(self, Self::Date | Self::DateTime | Self::Timestamp | Self::Time)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::TinyText | Self::Text | Self::MediumText | Self::LongText)
    }

    pub fn is_string(self) -> bool {
        self.is_text() || matches!(self, Self::Char | Self::VarChar | Self::Enum | Self::Set)
    }
}
