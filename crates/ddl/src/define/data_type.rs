//! From a type as written to a column's type, within MySQL's limits.

use std::collections::HashSet;
use std::sync::Arc;

use rutile_parser::ast::{self, IntegerSize, LobSize};
use rutile_types::{Charset, Collation, Context, DataType, Error, Kind, Level, Result, code};

pub const MAX_ROW_BYTES: u64 = 65_535;
const MAX_DISPLAY_WIDTH: u64 = 255;
const MAX_CHAR_LENGTH: u64 = 255;
const MAX_DECIMAL_PRECISION: u64 = 65;
const MAX_SCALE: u64 = 30;
const MAX_SECOND_DIGITS: u64 = 6;
const MAX_BITS: u64 = 64;
const MAX_SET_MEMBERS: usize = 64;
const MAX_ENUM_MEMBERS: usize = 65_535;
const MAX_MEMBER_CHARS: usize = 255;
const TEXT_KINDS: [Kind; 4] = [Kind::TinyText, Kind::Text, Kind::MediumText, Kind::LongText];

/// Defines the type of one column.
pub struct TypeDefiner<'a> {
    pub column: &'a str,
    /// For a character type.
    pub collation: Collation,
    /// What the labels of an `ENUM` or `SET` are written in.
    pub label_charset: Charset,
    pub context: &'a mut Context,
}

impl TypeDefiner<'_> {
    pub fn define(&mut self, written: &ast::DataType) -> Result<DataType> {
        use ast::DataType as Written;
        let collation = self.collation;
        match *written {
            Written::Integer { size, width, unsigned, zerofill } => {
                let ty = self.integer(size, width, unsigned, zerofill)?;
                Ok(self.with_sign(ty, unsigned, zerofill))
            }
            Written::Decimal { precision, scale, unsigned, zerofill } => {
                let ty = self.decimal(precision.unwrap_or(0), scale.unwrap_or(0))?;
                Ok(self.with_sign(ty, unsigned, zerofill))
            }
            Written::Float { precision, scale, unsigned, zerofill } => {
                let ty = self.float(Kind::Float, precision, scale)?;
                Ok(self.with_sign(ty, unsigned, zerofill))
            }
            Written::Double { precision, scale, unsigned, zerofill } => {
                let ty = self.float(Kind::Double, precision, scale)?;
                Ok(self.with_sign(ty, unsigned, zerofill))
            }
            Written::Bit(Some(0)) => {
                let message = format!("Invalid size for column '{}'.", self.column);
                Err(Error::new(code::INVALID_FIELD_SIZE, message))
            }
            Written::Bit(bits) => {
                let length = self.width(bits.unwrap_or(1), MAX_BITS)?;
                Ok(DataType { length, ..DataType::new(Kind::Bit) })
            }
            Written::Char { length, .. } => self.fixed_string(length, collation),
            Written::Binary(length) => self.fixed_string(length, Collation::BINARY),
            Written::Varchar { length, .. } => self.varying_string(length, collation),
            Written::Varbinary(length) => self.varying_string(length, Collation::BINARY),
            Written::Text { size, length, .. } => self.large_string(size, length, collation),
            Written::Blob { size, length } => self.large_string(size, length, Collation::BINARY),
            Written::Enum { ref values, .. } => self.labelled(Kind::Enum, values),
            Written::Set { ref values, .. } => self.labelled(Kind::Set, values),
            Written::Date => Ok(DataType::new(Kind::Date)),
            Written::Time(digits) => self.temporal(Kind::Time, digits),
            Written::DateTime(digits) => self.temporal(Kind::DateTime, digits),
            Written::Timestamp(digits) => self.temporal(Kind::Timestamp, digits),
            Written::Year => Ok(DataType::new(Kind::Year)),
            Written::Json => Ok(DataType::new(Kind::Json)),
            Written::Spatial(_) => Err(Error::unsupported("geometry columns")),
        }
    }

    /// The string type `old` in this collation, with room for as many characters.
    pub fn convert(&mut self, old: &DataType) -> Result<DataType> {
        let ty = match (old.kind, &old.members) {
            (kind, Some(members)) => self.labelled(kind, members)?,
            (Kind::Char, _) => self.fixed_string(Some(old.length.into()), self.collation)?,
            (Kind::VarChar, _) => self.varying_string(old.length.into(), self.collation)?,
            _ => text_type(u64::from(old.length) / bytes_per_char(old), self.collation),
        };
        Ok(ty.with_nullable(old.nullable))
    }

    fn integer(
        &mut self,
        size: IntegerSize,
        width: Option<u64>,
        unsigned: bool,
        zerofill: bool,
    ) -> Result<DataType> {
        let ty = integer_type(
            match size {
                IntegerSize::Tiny => Kind::TinyInt,
                IntegerSize::Small => Kind::SmallInt,
                IntegerSize::Medium => Kind::MediumInt,
                IntegerSize::Int => Kind::Int,
                IntegerSize::Big => Kind::BigInt,
            },
            unsigned,
        );
        let Some(width) = width else { return Ok(ty) };
        let is_boolean = size == IntegerSize::Tiny && width == 1 && !unsigned;
        if !is_boolean {
            self.deprecated(
                "Integer display width is deprecated and will be removed in a future release.",
            );
        }
        let length = self.width(width, MAX_DISPLAY_WIDTH)?;
        Ok(if is_boolean || (zerofill && length > 0) { DataType { length, ..ty } } else { ty })
    }

    fn with_sign(&mut self, ty: DataType, unsigned: bool, zerofill: bool) -> DataType {
        if zerofill {
            self.deprecated(
                "The ZEROFILL attribute is deprecated and will be removed in a future release. Use \
                 the LPAD function to zero-pad numbers, or store the formatted numbers in a CHAR \
                 column.",
            );
        } else if unsigned && !ty.kind.is_integer() {
            self.deprecated(
                "UNSIGNED for decimal and floating point data types is deprecated and support for \
                 it will be removed in a future release.",
            );
        }
        DataType { unsigned, zerofill, ..ty }
    }

    fn decimal(&self, precision: u64, scale: u64) -> Result<DataType> {
        let precision = if (precision, scale) == (0, 0) { 10 } else { precision };
        let scale = self.scale(precision, scale)?;
        Ok(DataType::decimal(self.precision(precision, MAX_DECIMAL_PRECISION)?.into(), scale))
    }

    fn float(
        &mut self,
        kind: Kind,
        precision: Option<u64>,
        scale: Option<u64>,
    ) -> Result<DataType> {
        match (precision, scale) {
            (Some(digits), Some(scale)) => {
                self.deprecated(
                    "Specifying number of digits for floating point data types is deprecated and \
                     will be removed in a future release.",
                );
                let scale = self.scale(digits, scale)?;
                let length = self.width(digits, MAX_DISPLAY_WIDTH)?;
                Ok(DataType { length, scale, ..DataType::new(kind) })
            }
            (Some(54..), None) => Err(wrong_specifier(self.column)),
            (Some(25..), None) => Ok(DataType::new(Kind::Double)),
            _ => Ok(DataType::new(kind)),
        }
    }

    fn temporal(&self, kind: Kind, digits: Option<u64>) -> Result<DataType> {
        Ok(DataType::temporal(kind, self.precision(digits.unwrap_or(0), MAX_SECOND_DIGITS)?))
    }

    fn fixed_string(&self, length: Option<u64>, collation: Collation) -> Result<DataType> {
        match length.unwrap_or(1) {
            length @ ..=MAX_CHAR_LENGTH => {
                Ok(DataType { kind: Kind::Char, ..DataType::varchar(length as u32, collation) })
            }
            _ => Err(self.too_long(MAX_CHAR_LENGTH)),
        }
    }

    fn varying_string(&mut self, length: u64, collation: Collation) -> Result<DataType> {
        let max_length = max_varchar_length(collation);
        if length <= max_length {
            return Ok(DataType::varchar(length as u32, collation));
        }
        if self.context.sql_mode.is_strict() {
            return Err(self.too_long(max_length));
        }
        let change =
            if collation == Collation::BINARY { "VARBINARY to BLOB" } else { "VARCHAR to TEXT" };
        let message = format!("Converting column '{}' from {change}", self.column);
        self.context.report(Level::Note, Error::new(code::AUTO_CONVERT, message));
        self.large_string(LobSize::Plain, Some(length), collation)
    }

    fn large_string(
        &self,
        size: LobSize,
        length: Option<u64>,
        collation: Collation,
    ) -> Result<DataType> {
        let kind = match (size, length) {
            (_, Some(chars @ 1..)) => {
                return Ok(text_type(self.width(chars, u32::MAX.into())?.into(), collation));
            }
            (LobSize::Tiny, _) => Kind::TinyText,
            (LobSize::Plain, _) => Kind::Text,
            (LobSize::Medium, _) => Kind::MediumText,
            (LobSize::Long, _) => Kind::LongText,
        };
        Ok(DataType { collation, ..DataType::new(kind) })
    }

    fn labelled(&mut self, kind: Kind, written: &[Vec<u8>]) -> Result<DataType> {
        let (column, charset) = (self.column, self.collation.charset());
        if kind == Kind::Set && written.len() > MAX_SET_MEMBERS {
            let message = format!("Too many strings for column {column} and SET");
            return Err(Error::new(code::TOO_BIG_SET, message));
        }
        if written.len() > MAX_ENUM_MEMBERS {
            let message = format!("Too many enumeration values for column {column}.");
            return Err(Error::new(code::TOO_BIG_ENUM, message));
        }
        let (mut members, mut seen) = (Vec::with_capacity(written.len()), HashSet::new());
        for label in written {
            let mut member = self.label_charset.convert(label, charset).0.into_owned();
            while charset != Charset::Binary && member.pop_if(|byte| *byte == b' ').is_some() {}
            let text = charset.to_text(&member);
            if kind == Kind::Set && text.contains(',') {
                let message = format!("Illegal set '{text}' value found during parsing");
                return Err(Error::new(code::ILLEGAL_VALUE_FOR_TYPE, message));
            }
            if charset.char_count(&member) > MAX_MEMBER_CHARS {
                let message = format!("Too long enumeration/set value for column {column}.");
                return Err(Error::new(code::TOO_LONG_SET_ENUM_VALUE, message));
            }
            // Rows hold labels, so two equal ones could not be told apart in any `sql_mode`.
            let mut key = Vec::new();
            self.collation.write_equality_key(&member, &mut key);
            if !seen.insert(key) {
                let equal = |other: &&Vec<u8>| self.collation.compare(other, &member).is_eq();
                let first = charset.to_text(members.iter().find(equal).unwrap_or(&member));
                let kind = if kind == Kind::Set { "SET" } else { "ENUM" };
                let message = format!("Column '{column}' has duplicated value '{first}' in {kind}");
                return Err(Error::new(code::DUPLICATED_VALUE_IN_TYPE, message));
            }
            members.push(member);
        }
        let lengths = members.iter().map(|member| charset.char_count(member) as u32);
        let length = match kind {
            Kind::Set => lengths.map(|length| length + 1).sum::<u32>().saturating_sub(1),
            _ => lengths.max().unwrap_or(0),
        };
        let members = Some(Arc::from(members));
        Ok(DataType { kind, members, ..DataType::varchar(length, self.collation) })
    }

    fn width(&self, width: u64, max: u64) -> Result<u32> {
        if width > max {
            let message =
                format!("Display width out of range for column '{}' (max = {max})", self.column);
            return Err(Error::new(code::TOO_BIG_DISPLAYWIDTH, message));
        }
        Ok(width as u32)
    }

    fn precision(&self, digits: u64, max: u64) -> Result<u8> {
        if digits > max {
            let column = self.column;
            let message =
                format!("Too-big precision {digits} specified for '{column}'. Maximum is {max}.");
            return Err(Error::new(code::TOO_BIG_PRECISION, message));
        }
        Ok(digits as u8)
    }

    fn scale(&self, precision: u64, scale: u64) -> Result<u8> {
        let column = self.column;
        if scale > MAX_SCALE {
            let message = format!(
                "Too big scale {scale} specified for column '{column}'. Maximum is {MAX_SCALE}."
            );
            return Err(Error::new(code::TOO_BIG_SCALE, message));
        }
        if scale > precision {
            let message = format!(
                "For float(M,D), double(M,D) or decimal(M,D), M must be >= D (column '{column}')."
            );
            return Err(Error::new(code::M_BIGGER_THAN_D, message));
        }
        Ok(scale as u8)
    }

    fn too_long(&self, max: u64) -> Error {
        let message = format!(
            "Column length too big for column '{}' (max = {max}); use BLOB or TEXT instead",
            self.column
        );
        Error::new(code::TOO_BIG_FIELDLENGTH, message)
    }

    fn deprecated(&mut self, message: &str) {
        let warning = Error::new(code::WARN_DEPRECATED_SYNTAX_NO_REPLACEMENT, message);
        self.context.report(Level::Warning, warning);
    }
}

/// The type of a column that `CREATE TABLE ... SELECT` makes for an expression.
pub fn type_to_hold(ty: &DataType) -> Result<DataType> {
    const MAX_INT_WIDTH: u32 = 9;
    let held = match ty.kind {
        Kind::Json => DataType::new(Kind::Json),
        Kind::Null => DataType::varchar(0, Collation::BINARY),
        kind if kind.is_integer() => {
            let fits = ty.length <= MAX_INT_WIDTH || kind != Kind::BigInt;
            integer_type(if fits { Kind::Int } else { Kind::BigInt }, ty.unsigned)
        }
        Kind::Decimal => {
            let scale = ty.scale.min(MAX_SCALE as u8);
            DataType::decimal(
                ty.length.clamp(scale.max(1).into(), MAX_DECIMAL_PRECISION as u32),
                scale,
            )
        }
        Kind::Float | Kind::Double => DataType::new(ty.kind),
        kind if kind.is_temporal() => DataType::temporal(kind, ty.scale),
        kind if kind.is_text() => text_type(
            u64::from(ty.length) / u64::from(ty.collation.charset().max_bytes()),
            ty.collation,
        ),
        kind if kind.is_string() && u64::from(ty.length) > MAX_HELD_VARCHAR_CHARS => {
            text_type(ty.length.into(), ty.collation)
        }
        kind if kind.is_string() => DataType::varchar(ty.length, ty.collation),
        _ => ty.clone(),
    };
    Ok(held.with_nullable(ty.nullable))
}

/// A longer expression goes into a `TEXT` column.
const MAX_HELD_VARCHAR_CHARS: u64 = 512;

pub fn wrong_specifier(column: &str) -> Error {
    Error::new(code::WRONG_FIELD_SPEC, format!("Incorrect column specifier for column '{column}'"))
}

fn integer_type(kind: Kind, unsigned: bool) -> DataType {
    let signed = DataType::new(kind);
    let length = signed.length - u32::from(unsigned && kind != Kind::BigInt);
    DataType { length, unsigned, ..signed }
}

/// The smallest `TEXT` or `BLOB` type with room for `chars`.
fn text_type(chars: u64, collation: Collation) -> DataType {
    let bytes = chars * u64::from(collation.charset().max_bytes());
    let fitting =
        TEXT_KINDS.into_iter().find(|&kind| u64::from(DataType::new(kind).length) >= bytes);
    DataType { collation, ..DataType::new(fitting.unwrap_or(Kind::LongText)) }
}

fn max_varchar_length(collation: Collation) -> u64 {
    MAX_ROW_BYTES / u64::from(collation.charset().max_bytes())
}

pub fn bytes_per_char(ty: &DataType) -> u64 {
    ty.collation.charset().max_bytes().into()
}

/// What a value counts towards MySQL's limits on the size of a key and of a row.
pub fn stored_bytes(ty: &DataType) -> u64 {
    let (length, scale) = (u64::from(ty.length), u64::from(ty.scale));
    let members = ty.members.as_ref().map_or(0, |members| members.len() as u64);
    let packed_digits = |digits: u64| digits / 9 * 4 + (digits % 9).div_ceil(2);
    match ty.kind {
        Kind::Null => 0,
        Kind::TinyInt | Kind::Year => 1,
        Kind::SmallInt => 2,
        Kind::MediumInt | Kind::Date => 3,
        Kind::Int | Kind::Float => 4,
        Kind::BigInt | Kind::Double => 8,
        Kind::Bit => length.div_ceil(8),
        Kind::Decimal => packed_digits(length.saturating_sub(scale)) + packed_digits(scale),
        Kind::Time => 3 + scale.div_ceil(2),
        Kind::Timestamp => 4 + scale.div_ceil(2),
        Kind::DateTime => 5 + scale.div_ceil(2),
        Kind::Char | Kind::VarChar => length * bytes_per_char(ty),
        Kind::Enum => 1 + u64::from(members > 255),
        Kind::Set if members > 32 => 8,
        Kind::Set => members.div_ceil(8),
        Kind::TinyText => 9,
        Kind::Text => 10,
        Kind::MediumText => 11,
        Kind::LongText | Kind::Json => 12,
    }
}

/// Whether every value of `old` but NULL is a value of `new`, stored and ordered as before.
pub fn holds_unchanged(old: &DataType, new: &DataType) -> bool {
    let same_meaning =
        (old.unsigned, old.scale, old.collation) == (new.unsigned, new.scale, new.collation);
    same_meaning
        && match (&old.members, &new.members) {
            (Some(was), Some(is)) => old.kind == new.kind && is.starts_with(was),
            _ if old.kind.is_integer() => {
                new.kind.is_integer() && stored_bytes(old) <= stored_bytes(new)
            }
            _ if old.kind.is_text() => new.kind.is_text() && old.length <= new.length,
            _ if old.kind == Kind::VarChar => new.kind == Kind::VarChar && old.length <= new.length,
            _ => (old.kind, old.length) == (new.kind, new.length),
        }
}
