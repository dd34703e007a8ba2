//! The arguments of a prepared statement.
//!
//! ```text
//! bitmap of NULLs   1 if types follow   type and sign of each   values
//! ```
//!
//! Types are sent once and hold until sent again. A string may instead arrive beforehand, in pieces,
//! as *long data*, and then has no value in the packet.

use std::collections::BTreeMap;
use std::mem;

use rutile_types::temporal::{DateTime, MAX_TIME, Time};
use rutile_types::{
    Collation, DataType, Decimal, Error, Kind, Result, SqlMode, TypedValue, Value, code,
};

use crate::column::field_type::*;
use crate::wire::{Reader, malformed};

const UNSIGNED: u8 = 0x80;
/// A string's buffer up to this size is kept for the next run.
const KEPT_STRING_BYTES: usize = 1024;

/// What one prepared statement remembers between runs.
pub struct Parameters {
    count: usize,
    types: Vec<[u8; 2]>,
    values: Vec<TypedValue>,
    long_data: BTreeMap<usize, Vec<u8>>,
    /// Long data gets no answer, so its error waits for the next run.
    deferred: Option<Error>,
}

impl Parameters {
    pub fn new(count: usize) -> Self {
        let (types, values) = (Vec::new(), Vec::new());
        Self { count, types, values, long_data: BTreeMap::new(), deferred: None }
    }

    pub fn add_long_data(&mut self, parameter: u16, data: &[u8], limit_bytes: usize) {
        let parameter = usize::from(parameter);
        if self.deferred.is_some() {
            return;
        }
        let held = self.long_data.entry(parameter).or_default();
        if parameter >= self.count {
            self.deferred = Some(wrong_arguments("mysqld_stmt_send_long_data"));
        } else if held.len() + data.len() > limit_bytes {
            let message = "Long data for a parameter is bigger than 'max_allowed_packet' bytes";
            self.deferred = Some(Error::new(code::UNKNOWN_ERROR, message));
        } else {
            held.extend_from_slice(data);
        }
    }

    /// Reads the arguments of one run. Strings other than blobs are in the collation `client`.
    pub fn bind(&mut self, arguments: &[u8], client: Collation) -> Result<&[TypedValue]> {
        if let Some(error) = self.deferred.take() {
            return Err(error);
        }
        if self.count == 0 {
            return Ok(&[]);
        }
        let mut reader = Reader(arguments);
        let nulls = reader.bytes(self.count.div_ceil(8))?;
        if reader.u8()? != 0 {
            let (types, _) = reader.bytes(2 * self.count)?.as_chunks();
            types.clone_into(&mut self.types);
        } else if self.types.is_empty() {
            return Err(malformed());
        }
        self.values.resize_with(self.count, null);
        for (index, (slot, &[ty, sign])) in self.values.iter_mut().zip(&self.types).enumerate() {
            if let Some(data) = self.long_data.remove(&index) {
                let collation = string_collation(ty, client)
                    .ok_or_else(|| wrong_arguments("mysqld_stmt_execute"))?;
                *slot = string(data, collation);
            } else if nulls[index / 8] & (1 << (index % 8)) != 0 {
                *slot = null();
            } else if let Some(collation) = string_collation(ty, client) {
                let mut buffer = match mem::take(&mut slot.value) {
                    Value::Bytes(buffer) => buffer,
                    _ => Vec::new(),
                };
                reader.counted()?.clone_into(&mut buffer);
                *slot = string(buffer, collation);
            } else {
                *slot = read_scalar(&mut reader, ty, sign & UNSIGNED != 0)?;
            }
        }
        Ok(&self.values)
    }

    /// Forgets long data and large values. It follows each run.
    #[inline]
    pub fn reset(&mut self) {
        self.long_data.clear();
        self.deferred = None;
        for slot in &mut self.values {
            if matches!(&slot.value, Value::Bytes(bytes) if bytes.capacity() > KEPT_STRING_BYTES) {
                *slot = null();
            }
        }
    }
}

fn null() -> TypedValue {
    TypedValue { value: Value::Null, ty: DataType::new(Kind::Null) }
}

fn string(bytes: Vec<u8>, collation: Collation) -> TypedValue {
    TypedValue { value: Value::Bytes(bytes), ty: DataType::varchar(0, collation) }
}

fn wrong_arguments(to: &str) -> Error {
    Error::new(code::WRONG_ARGUMENTS, format!("Incorrect arguments to {to}"))
}

fn string_collation(ty: u8, client: Collation) -> Option<Collation> {
    match ty {
        VARCHAR | VAR_STRING | STRING | ENUM | SET | JSON => Some(client),
        TINY_BLOB | MEDIUM_BLOB | LONG_BLOB | BLOB | BIT | GEOMETRY => Some(Collation::BINARY),
        _ => None,
    }
}

fn read_scalar(reader: &mut Reader<'_>, ty: u8, unsigned: bool) -> Result<TypedValue> {
    let integer = |bits: u64, width: u32| {
        let spare = 64 - width;
        let int = if unsigned { bits as i64 } else { (bits << spare) as i64 >> spare };
        (Value::Int(int), DataType::bigint(unsigned))
    };
    let double = |double: f64| match double.is_finite() {
        true => Ok((Value::Double(double), DataType::new(Kind::Double))),
        false => Err(Error::new(code::DATA_OUT_OF_RANGE, "DOUBLE value is out of range in '?'")),
    };
    let (value, ty) = match ty {
        NULL => return Ok(null()),
        TINY => integer(reader.u8()?.into(), 8),
        SHORT | YEAR => integer(reader.u16()?.into(), 16),
        LONG | INT24 => integer(reader.u32()?.into(), 32),
        LONG_LONG => integer(u64::from_le_bytes(reader.array()?), 64),
        FLOAT => double(f32::from_le_bytes(reader.array()?).into())?,
        DOUBLE => double(f64::from_le_bytes(reader.array()?))?,
        DECIMAL | OLD_DECIMAL => read_decimal(reader.counted()?)?,
        DATE => {
            let date = reader.short()?;
            (read_date_time(&date[..date.len().min(4)])?, DataType::new(Kind::Date))
        }
        DATETIME | TIMESTAMP => {
            (read_date_time(reader.short()?)?, DataType::temporal(Kind::DateTime, 6))
        }
        TIME => (read_time(reader.short()?)?, DataType::temporal(Kind::Time, 6)),
        _ => return Err(malformed()),
    };
    Ok(TypedValue { value, ty })
}

fn incorrect(kind: &str, value: impl std::fmt::Display) -> Error {
    Error::new(code::TRUNCATED_WRONG_VALUE, format!("Incorrect {kind} value: '{value}'"))
}

fn read_decimal(text: &[u8]) -> Result<(Value, DataType)> {
    let decimal = Decimal::parse(text).ok_or_else(|| {
        incorrect("DECIMAL", format_args!("{:.128}", String::from_utf8_lossy(text)))
    })?;
    Ok((Value::Decimal(decimal), DataType::decimal(decimal.precision(), decimal.scale())))
}

/// A date or time with its trailing zeros put back.
fn padded<const N: usize>(bytes: &[u8]) -> Result<[u8; N]> {
    let mut whole = [0; N];
    whole.get_mut(..bytes.len()).ok_or_else(malformed)?.copy_from_slice(bytes);
    Ok(whole)
}

fn read_date_time(bytes: &[u8]) -> Result<Value> {
    if bytes.len() == 13 {
        return Err(Error::unsupported("a time zone offset in a DATETIME parameter"));
    }
    let [low, high, month, day, hour, minute, second, micro @ ..] = padded::<11>(bytes)?;
    let (year, micro) = (u16::from_le_bytes([low, high]), u32::from_le_bytes(micro));
    let at = DateTime { year, month, day, hour, minute, second, micro };
    if !at.is_in_range() || !at.is_allowed(SqlMode::empty()) {
        let text = format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
        return Err(incorrect("DATETIME", text));
    }
    Ok(Value::Int(at.pack()))
}

fn read_time(bytes: &[u8]) -> Result<Value> {
    let [sign, a, b, c, d, hour, minute, second, micro @ ..] = padded::<12>(bytes)?;
    let hour = u32::from_le_bytes([a, b, c, d]).saturating_mul(24).saturating_add(hour.into());
    let time = Time { negative: sign != 0, hour, minute, second, micro: u32::from_le_bytes(micro) };
    if minute > 59 || second > 59 || time.micro > 999_999 || time.to_micros().abs() > MAX_TIME {
        return Err(incorrect("TIME", format_args!("{hour}:{minute:02}:{second:02}")));
    }
    Ok(Value::Int(time.to_micros()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bind(parameters: &mut Parameters, arguments: &[u8]) -> Result<Vec<Value>> {
        let bound = parameters.bind(arguments, Collation::DEFAULT);
        let values = bound.map(|bound| bound.iter().map(|typed| typed.value.clone()).collect());
        parameters.reset();
        values
    }

    fn one(ty: u8, sign: u8, value: &[u8]) -> Result<Value> {
        let arguments = [&[0, 1, ty, sign], value].concat();
        bind(&mut Parameters::new(1), &arguments).map(|mut values| values.remove(0))
    }

    #[test]
    fn scalars_are_read_and_checked() {
        assert_eq!(one(TINY, 0, &[0xff]), Ok(Value::Int(-1)));
        assert_eq!(one(TINY, UNSIGNED, &[0xff]), Ok(Value::Int(255)));
        assert_eq!(one(LONG, 0, &[0, 0, 0, 0x80]), Ok(Value::Int(i32::MIN.into())));
        assert_eq!(
            one(DECIMAL, 0, b"\x05-1.50"),
            Ok(Value::Decimal(Decimal::from_scaled(-150, 2)))
        );
        assert_eq!(one(TIME, 0, &[8, 1, 1, 0, 0, 0, 1, 0, 0]), Ok(Value::Int(-90_000_000_000)));
        assert_eq!(one(DOUBLE, 0, &f64::NAN.to_le_bytes()).unwrap_err().code(), 1690);
        assert_eq!(one(DECIMAL, 0, b"\x021x").unwrap_err().code(), 1292);
        assert_eq!(one(DATE, 0, &[4, 0xe8, 7, 13, 1]).unwrap_err().code(), 1292);
        assert_eq!(one(TIME, 0, &[8, 0, 255, 255, 255, 255, 0, 0, 0]).unwrap_err().code(), 1292);
    }

    #[test]
    fn types_last_and_long_data_does_not() {
        let mut parameters = Parameters::new(2);
        assert_eq!(bind(&mut parameters, b"\0\0\x01a\x07"), Err(malformed()));
        parameters.add_long_data(0, b"lo", 4);
        parameters.add_long_data(0, b"ng", 4);
        let typed = [0, 1, BLOB, 0, TINY, 0, 7];
        assert_eq!(bind(&mut parameters, &typed), Ok(vec!["long".into(), Value::Int(7)]));
        assert_eq!(bind(&mut parameters, b"\x02\0\x01a"), Ok(vec!["a".into(), Value::Null]));
        parameters.add_long_data(0, b"too long", 4);
        assert_eq!(bind(&mut parameters, &typed).unwrap_err().code(), 1105);
        parameters.add_long_data(2, b"", 4);
        assert_eq!(bind(&mut parameters, &typed).unwrap_err().code(), 1210);
    }

    #[test]
    fn random_arguments_give_a_value_of_its_type_or_an_error() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut parameters = Parameters::new(1);
        for _ in 0..50_000 {
            let mut arguments = vec![0, 1, random.u8(..32).wrapping_sub(12), random.u8(..)];
            let largest = random.choice([1, 12, 60, 255]).unwrap();
            arguments.extend((0..random.usize(..15)).map(|_| random.u8(..=largest)));
            if let Ok([bound]) = parameters.bind(&arguments, Collation::DEFAULT) {
                let vector = rutile_types::Vector::constant(bound.value.as_ref(), bound.ty.repr());
                assert_eq!(vector.get(0), bound.value.as_ref());
            }
        }
    }
}
