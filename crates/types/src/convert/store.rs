//! Assignment to a column.

use super::json::{store_as_json, unwrap_json};
use super::{quote, store_date, store_number, store_string};
use crate::code::{self, Code};
use crate::json::Json;
use crate::{Context, DataType, Decimal, Error, Kind, Level, Repr, Result, Value, ValueRef};

/// Where a value is going, for messages. Rows count from 1.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub column: &'a str,
    pub row: u64,
}

/// The value that a column holds once `value` is assigned to it. NULL passes through.
#[inline]
pub fn store(
    value: Value,
    from: &DataType,
    column: &DataType,
    place: Place<'_>,
    context: &mut Context,
) -> Result<Value> {
    let fits_as_it_is = match &value {
        Value::Null => true,
        Value::Int(int) => store_number::int_fits(*int, from, column),
        Value::Bytes(_) if from.kind == Kind::Json => column.kind == Kind::Json,
        Value::Bytes(bytes) => store_string::ascii_fits(bytes, column),
        _ => false,
    };
    if fits_as_it_is {
        return Ok(value);
    }
    // A hex or bit literal, the only unsigned string, is an integer to a numeric column.
    if let (Value::Bytes(bytes), true) = (&value, from.unsigned)
        && (column.kind.is_integer()
            || column.kind == Kind::Year
            || matches!(column.repr(), Repr::Decimal | Repr::Double))
    {
        let add = |sum: i128, &byte: &u8| sum.saturating_mul(256).saturating_add(byte.into());
        let number = Decimal::from_scaled(bytes.iter().fold(0, add), 0);
        return store(Value::Decimal(number), &DataType::decimal(39, 0), column, place, context);
    }
    Assignment { value: value.as_ref(), from, column, place, context }.run()
}

/// The implicit default: what a `NOT NULL` column gets when it is given nothing.
pub fn zero_value(ty: &DataType) -> Value {
    match (ty.kind, ty.repr()) {
        (Kind::Null, _) => Value::Null,
        (Kind::Json, _) => Value::Bytes(Json::NULL.bytes().to_vec()),
        (Kind::Enum, _) => {
            Value::Bytes(ty.members.iter().flat_map(|all| all.first()).flatten().copied().collect())
        }
        (_, Repr::Bytes) if store_string::is_fixed_binary(ty) => {
            Value::Bytes(vec![0; ty.length as usize])
        }
        (_, Repr::Bytes) => Value::Bytes(Vec::new()),
        (_, Repr::Int) => Value::Int(0),
        (_, Repr::Double) => Value::Double(0.0),
        (_, Repr::Decimal) => Value::Decimal(Decimal::from_scaled(0, ty.scale)),
    }
}

/// One value on its way into one column.
pub(super) struct Assignment<'a> {
    pub value: ValueRef<'a>,
    pub from: &'a DataType,
    pub column: &'a DataType,
    place: Place<'a>,
    pub context: &'a mut Context,
}

impl Assignment<'_> {
    fn run(&mut self) -> Result<Value> {
        if let (ValueRef::Bytes(document), Kind::Json) = (self.value, self.from.kind) {
            let (value, from) = unwrap_json(document, self.column, self.context)?;
            return store(value, &from, self.column, self.place, self.context);
        }
        match self.column.kind {
            Kind::Null => Ok(Value::Null),
            Kind::Json => store_as_json(self.value, self.from, self.place.column),
            Kind::TinyInt | Kind::SmallInt | Kind::MediumInt | Kind::Int | Kind::BigInt => {
                store_number::integer(self).map(Value::Int)
            }
            Kind::Year => store_number::year(self).map(Value::Int),
            Kind::Bit => store_number::bits(self).map(Value::Int),
            Kind::Decimal => store_number::decimal(self).map(Value::Decimal),
            Kind::Float | Kind::Double => store_number::double(self).map(Value::Double),
            Kind::Date | Kind::DateTime | Kind::Timestamp => store_date::date(self).map(Value::Int),
            Kind::Time => store_date::time(self).map(Value::Int),
            Kind::Enum => store_string::enum_label(self).map(Value::Bytes),
            Kind::Set => store_string::set_labels(self).map(Value::Bytes),
            Kind::Char
            | Kind::VarChar
            | Kind::TinyText
            | Kind::Text
            | Kind::MediumText
            | Kind::LongText => store_string::string(self).map(Value::Bytes),
        }
    }

    pub fn out_of_range(&mut self) -> Result<()> {
        self.complain(code::WARN_DATA_OUT_OF_RANGE, "Out of range value")
    }

    pub fn truncated(&mut self) -> Result<()> {
        self.complain(code::WARN_DATA_TRUNCATED, "Data truncated")
    }

    pub fn too_long(&mut self) -> Result<()> {
        self.complain(code::DATA_TOO_LONG, "Data too long")
    }

    /// A loss that even a strict write allows.
    pub fn note_truncated(&mut self) {
        self.context.report(Level::Note, self.error(code::WARN_DATA_TRUNCATED, "Data truncated"));
    }

    pub fn incorrect(&mut self, code: Code, type_name: &str) -> Result<()> {
        self.context.bad_data(self.incorrect_error(code, type_name))
    }

    pub fn incorrect_error(&self, code: Code, type_name: &str) -> Error {
        self.error(
            code,
            &format!("Incorrect {type_name} value: '{}'", quote(self.value, self.from)),
        )
    }

    pub fn complain(&mut self, code: Code, what: &str) -> Result<()> {
        self.context.bad_data(self.error(code, what))
    }

    pub fn is_strict(&self) -> bool {
        self.context.strictness == crate::Strictness::Fail
    }

    fn error(&self, code: Code, what: &str) -> Error {
        let Place { column, row } = self.place;
        Error::new(code, format!("{what} for column '{column}' at row {row}"))
    }
}
