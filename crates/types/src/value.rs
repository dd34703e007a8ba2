//! One value, owned or borrowed.

use serde::{Deserialize, Serialize};

use crate::{DataType, Decimal};

/// Its `==` compares representations. SQL's comparisons are in [`crate::order`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Value {
    #[default]
    Null,
    Int(i64),
    Double(f64),
    Decimal(Decimal),
    Bytes(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueRef<'a> {
    Null,
    Int(i64),
    Double(f64),
    Decimal(Decimal),
    Bytes(&'a [u8]),
}

/// A value that no column or expression describes, such as a parameter or a user variable.
#[derive(Clone, Debug, PartialEq)]
pub struct TypedValue {
    pub value: Value,
    pub ty: DataType,
}

impl Value {
    #[inline]
    pub fn as_ref(&self) -> ValueRef<'_> {
        match self {
            Self::Null => ValueRef::Null,
            Self::Int(int) => ValueRef::Int(*int),
            Self::Double(double) => ValueRef::Double(*double),
            Self::Decimal(decimal) => ValueRef::Decimal(*decimal),
            Self::Bytes(bytes) => ValueRef::Bytes(bytes),
        }
    }

    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }
}

impl ValueRef<'_> {
    #[inline]
    pub fn to_value(self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Int(int) => Value::Int(int),
            Self::Double(double) => Value::Double(double),
            Self::Decimal(decimal) => Value::Decimal(decimal),
            Self::Bytes(bytes) => Value::Bytes(bytes.to_vec()),
        }
    }

    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Bytes(text.as_bytes().to_vec())
    }
}
