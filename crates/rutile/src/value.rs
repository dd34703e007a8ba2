//! Values as a Rust program passes and receives them.

use rutile_types::{self as types, Collation, DataType, Decimal, Kind, TypedValue, convert};

use crate::{Error, Result};

/// A parameter of a statement, or a field of a row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// SQL's `NULL`.
    Null,
    /// A signed integer.
    Int(i64),
    /// An unsigned integer, a `YEAR` or a `BIT`.
    UInt(u64),
    /// A `FLOAT` or a `DOUBLE`.
    Double(f64),
    /// An exact number, as its digits: `"-12.50"`.
    Decimal(String),
    /// A character string, JSON, or a date or time as MySQL writes it.
    Text(String),
    /// A binary string.
    Bytes(Vec<u8>),
}

impl Value {
    pub(crate) fn from_engine(value: &types::Value, ty: &DataType) -> Self {
        match value {
            types::Value::Null => Self::Null,
            types::Value::Int(_) if ty.kind.is_temporal() => Self::Text(text(value, ty)),
            types::Value::Int(int) if ty.unsigned => Self::UInt(*int as u64),
            types::Value::Int(int) => Self::Int(*int),
            types::Value::Double(double) => Self::Double(*double),
            types::Value::Decimal(_) => Self::Decimal(text(value, ty)),
            types::Value::Bytes(_) if ty.kind == Kind::Decimal => Self::Decimal(text(value, ty)),
            types::Value::Bytes(bytes)
                if ty.kind.is_string() && ty.collation == Collation::BINARY =>
            {
                Self::Bytes(bytes.clone())
            }
            types::Value::Bytes(_) => Self::Text(text(value, ty)),
        }
    }

    pub(crate) fn to_engine(&self) -> Result<TypedValue> {
        let not_a_number = || Error::wrong_argument(format!("{self:?} is not a number in SQL"));
        let string = |bytes: &[u8], collation| {
            (types::Value::Bytes(bytes.to_vec()), DataType::varchar(0, collation))
        };
        let (value, ty) = match self {
            Self::Null => (types::Value::Null, DataType::new(Kind::Null)),
            Self::Int(int) => (types::Value::Int(*int), DataType::bigint(false)),
            Self::UInt(int) => (types::Value::Int(*int as i64), DataType::bigint(true)),
            Self::Double(double) if !double.is_finite() => return Err(not_a_number()),
            Self::Double(double) => (types::Value::Double(*double), DataType::new(Kind::Double)),
            Self::Decimal(digits) => {
                let decimal = Decimal::parse(digits.as_bytes()).ok_or_else(not_a_number)?;
                let ty = DataType::decimal(decimal.precision(), decimal.scale());
                (types::Value::Decimal(decimal), ty)
            }
            Self::Text(text) => string(text.as_bytes(), Collation::DEFAULT),
            Self::Bytes(bytes) => string(bytes, Collation::BINARY),
        };
        Ok(TypedValue { value, ty })
    }
}

pub(crate) fn text(value: &types::Value, ty: &DataType) -> String {
    let mut bytes = Vec::new();
    convert::write_text(value.as_ref(), ty, &mut bytes);
    ty.collation.charset().to_text(&bytes).into_owned()
}

macro_rules! value_from {
    ($($variant:ident: $($source:ty),+;)+) => {$($(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )+)+};
}

value_from! {
    Int: bool, i8, i16, i32, i64;
    UInt: u8, u16, u32, u64;
    Double: f32, f64;
    Text: &str, String;
    Bytes: &[u8], Vec<u8>;
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Null, Into::into)
    }
}

/// A type that [`Row::get`](crate::Row::get) can read a field as.
pub trait FromValue: Sized {
    /// `None` if the value is of another kind, or does not fit.
    fn from_value(value: Value) -> Option<Self>;
}

impl FromValue for Value {
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Option<Self> {
        if value == Value::Null { Some(None) } else { T::from_value(value).map(Some) }
    }
}

macro_rules! integers_from_value {
    ($($integer:ty),+) => {$(
        impl FromValue for $integer {
            fn from_value(value: Value) -> Option<Self> {
                match value {
                    Value::Int(int) => Self::try_from(i128::from(int)).ok(),
                    Value::UInt(int) => Self::try_from(i128::from(int)).ok(),
                    Value::Decimal(digits) => digits.parse().ok(),
                    _ => None,
                }
            }
        }
    )+};
}

integers_from_value!(i8, i16, i32, i64, u8, u16, u32, u64, usize);

impl FromValue for bool {
    fn from_value(value: Value) -> Option<Self> {
        i64::from_value(value).map(|int| int != 0)
    }
}

impl FromValue for f64 {
    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Int(int) => Some(int as Self),
            Value::UInt(int) => Some(int as Self),
            Value::Double(double) => Some(double),
            Value::Decimal(digits) => digits.parse().ok(),
            _ => None,
        }
    }
}

impl FromValue for String {
    fn from_value(value: Value) -> Option<Self> {
        Self::from_utf8(Vec::from_value(value)?).ok()
    }
}

impl FromValue for Vec<u8> {
    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Text(text) | Value::Decimal(text) => Some(text.into_bytes()),
            Value::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }
}
