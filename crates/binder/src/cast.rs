//! `CAST`, `CONVERT` and `COLLATE`: from the type as it is written to a [`DataType`].

use rutile_functions as functions;
use rutile_parser::ast::{self, CastType};
use rutile_plan::Expr;
use rutile_types::{Charset, Collation, DataType, Decimal, Error, Kind, Result, code, temporal};

use crate::binder::Binder;

const FLOAT_BITS: u64 = 24;
const DOUBLE_BITS: u64 = 53;
/// To `explicit_cast`, a string type without a length.
const ANY_LENGTH: u32 = u32::MAX;

impl<'a> Binder<'a> {
    pub fn cast(&mut self, value: &'a ast::Expr, to: &CastType) -> Result<Expr> {
        let ty = self.cast_type(value.span, to)?;
        functions::explicit_cast(self.expr(value)?, ty, &self.settings)
    }

    pub fn convert_using(&mut self, value: &'a ast::Expr, charset: &str) -> Result<Expr> {
        let ty = DataType::varchar(ANY_LENGTH, find_charset(charset)?.default_collation());
        functions::explicit_cast(self.expr(value)?, ty, &self.settings)
    }

    pub fn collate(&mut self, value: &'a ast::Expr, name: &str) -> Result<Expr> {
        let unknown =
            || Error::new(code::UNKNOWN_COLLATION, format!("Unknown collation: '{name}'"));
        let collation = Collation::from_name(name).ok_or_else(unknown)?;
        functions::collate(self.expr(value)?, collation)
    }

    fn cast_type(&self, value: ast::Span, to: &CastType) -> Result<DataType> {
        Ok(match to {
            CastType::Signed => DataType::bigint(false),
            CastType::Unsigned => DataType::bigint(true),
            CastType::Decimal { precision, scale } => {
                let name = || self.charset.to_text(value.text(self.source.sql));
                match (precision.unwrap_or(0), scale.unwrap_or(0)) {
                    (0, 0) => DataType::new(Kind::Decimal),
                    (precision, scale) => decimal(precision, scale, &name())?,
                }
            }
            CastType::Float(None | Some(..=FLOAT_BITS)) => DataType::new(Kind::Float),
            CastType::Float(Some(..=DOUBLE_BITS)) | CastType::Double => DataType::new(Kind::Double),
            CastType::Float(Some(bits)) => return Err(too_precise(*bits, "CAST", DOUBLE_BITS)),
            CastType::Char { length, charset } => {
                let named = charset.name.as_deref().map(find_charset).transpose()?;
                let collation = match (named, charset.binary) {
                    (None, false) => self.settings.collation,
                    (Some(named), false) => named.default_collation(),
                    (_, true) => named.unwrap_or(self.settings.collation.charset()).bin_collation(),
                };
                string(*length, collation)?
            }
            CastType::Binary(length) => string(*length, Collation::BINARY)?,
            CastType::Date => DataType::new(Kind::Date),
            CastType::Time(digits) => temporal(Kind::Time, *digits)?,
            CastType::DateTime(digits) => temporal(Kind::DateTime, *digits)?,
            CastType::Year => DataType::new(Kind::Year),
            CastType::Json => DataType::new(Kind::Json),
        })
    }
}

pub fn find_charset(name: &str) -> Result<Charset> {
    Charset::from_name(name).ok_or_else(|| {
        Error::new(code::UNKNOWN_CHARACTER_SET, format!("Unknown character set: '{name}'"))
    })
}

fn decimal(precision: u64, scale: u64, name: &str) -> Result<DataType> {
    if precision < scale {
        let message = "For float(M,D), double(M,D) or decimal(M,D), M must be >= D (column '').";
        return Err(Error::new(code::M_BIGGER_THAN_D, message));
    }
    if precision > Decimal::MAX_PRECISION.into() {
        return Err(too_precise(precision, name, Decimal::MAX_PRECISION.into()));
    }
    if scale > Decimal::MAX_SCALE.into() {
        let message = format!(
            "Too big scale {scale} specified for column '{name}'. Maximum is {}.",
            Decimal::MAX_SCALE
        );
        return Err(Error::new(code::TOO_BIG_SCALE, message));
    }
    Ok(DataType::decimal(precision as u32, scale as u8))
}

fn string(length: Option<u64>, collation: Collation) -> Result<DataType> {
    let length = length.map_or(Ok(ANY_LENGTH), u32::try_from).map_err(|_| {
        let message = "Display width out of range for column 'cast as char' (max = 4294967295)";
        Error::new(code::TOO_BIG_DISPLAYWIDTH, message)
    })?;
    Ok(DataType::varchar(length, collation))
}

fn temporal(kind: Kind, digits: Option<u64>) -> Result<DataType> {
    let digits = digits.unwrap_or(0);
    if digits > temporal::MAX_SCALE.into() {
        return Err(too_precise(digits, "CAST", temporal::MAX_SCALE.into()));
    }
    Ok(DataType::temporal(kind, digits as u8))
}

fn too_precise(precision: u64, name: &str, limit: u64) -> Error {
    let message =
        format!("Too-big precision {precision} specified for '{name}'. Maximum is {limit}.");
    Error::new(code::TOO_BIG_PRECISION, message)
}
