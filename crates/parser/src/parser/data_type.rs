//! The types of columns and casts.

use super::Parser;
use super::literal::NATIONAL_CHARSET;
use crate::ast::{CastType, CharsetSpec, DataType, IntegerSize, LobSize};
use crate::error::{ParseError, Result};
use crate::token::Kind;

fn is_spatial(word: &str) -> bool {
    matches!(word.strip_prefix("MULTI").unwrap_or(word), "POINT" | "LINESTRING" | "POLYGON")
        || matches!(word, "GEOMETRY" | "GEOMETRYCOLLECTION" | "GEOMCOLLECTION")
}

impl Parser<'_> {
    pub(super) fn data_type(&mut self) -> Result<DataType> {
        let (start, keyword) = (self.start(), self.keyword());
        let word = keyword.as_str();
        self.advance();
        let plain_integer = |size, width, unsigned| {
            Ok(DataType::Integer { size, width, unsigned, zerofill: false })
        };
        let blob = |size| Ok(DataType::Blob { size, length: None });
        match word {
            "TINYINT" | "INT1" => self.integer_type(IntegerSize::Tiny),
            "SMALLINT" | "INT2" => self.integer_type(IntegerSize::Small),
            "MEDIUMINT" | "MIDDLEINT" | "INT3" => self.integer_type(IntegerSize::Medium),
            "INT" | "INTEGER" | "INT4" => self.integer_type(IntegerSize::Int),
            "BIGINT" | "INT8" => self.integer_type(IntegerSize::Big),
            "BOOL" | "BOOLEAN" => plain_integer(IntegerSize::Tiny, Some(1), false),
            "SERIAL" => plain_integer(IntegerSize::Big, None, true),
            "DECIMAL" | "DEC" | "NUMERIC" | "FIXED" => {
                let ((precision, scale), (unsigned, zerofill)) = (self.digits()?, self.sign());
                Ok(DataType::Decimal { precision, scale, unsigned, zerofill })
            }
            "FLOAT" | "FLOAT4" => {
                let ((precision, scale), (unsigned, zerofill)) = (self.digits()?, self.sign());
                Ok(DataType::Float { precision, scale, unsigned, zerofill })
            }
            "DOUBLE" | "FLOAT8" | "REAL" => self.double_type(word),
            "BIT" => self.optional_length().map(DataType::Bit),
            "CHAR" | "CHARACTER" | "VARCHAR" | "VARCHARACTER" => {
                let varying = word.starts_with("VAR") || self.eat("VARYING");
                self.character_type(varying, Self::charset_spec)
            }
            "NCHAR" | "NVARCHAR" | "NATIONAL" => self.national_type(word),
            "BINARY" => self.optional_length().map(DataType::Binary),
            "VARBINARY" => self.parenthesized(Self::whole_part).map(DataType::Varbinary),
            "TINYBLOB" => blob(LobSize::Tiny),
            "BLOB" => Ok(DataType::Blob { size: LobSize::Plain, length: self.optional_length()? }),
            "MEDIUMBLOB" => blob(LobSize::Medium),
            "LONGBLOB" => blob(LobSize::Long),
            "TINYTEXT" => self.text_type(LobSize::Tiny),
            "TEXT" => self.text_type(LobSize::Plain),
            "MEDIUMTEXT" => self.text_type(LobSize::Medium),
            "LONGTEXT" => self.text_type(LobSize::Long),
            "LONG" if self.eat("VARBINARY") => blob(LobSize::Medium),
            "LONG" => {
                self.eat_any(&["VARCHAR", "VARCHARACTER", "CHAR VARYING", "CHARACTER VARYING"]);
                self.text_type(LobSize::Medium)
            }
            "ENUM" | "SET" => {
                let (values, charset) = (self.tuple(Self::string_or_bytes)?, self.charset_spec()?);
                Ok(match word {
                    "ENUM" => DataType::Enum { values, charset },
                    _ => DataType::Set { values, charset },
                })
            }
            "DATE" => Ok(DataType::Date),
            "TIME" => self.optional_length().map(DataType::Time),
            "DATETIME" => self.optional_length().map(DataType::DateTime),
            "TIMESTAMP" => self.optional_length().map(DataType::Timestamp),
            "YEAR" | "SQL_TSI_YEAR" => self.year_type(),
            "JSON" => Ok(DataType::Json),
            _ if is_spatial(word) => Ok(DataType::Spatial(word.to_ascii_lowercase())),
            _ => Err(ParseError::syntax(self.sql, start as usize)),
        }
    }

    fn integer_type(&mut self, size: IntegerSize) -> Result<DataType> {
        let (width, (unsigned, zerofill)) = (self.optional_length()?, self.sign());
        Ok(DataType::Integer { size, width, unsigned, zerofill })
    }

    fn double_type(&mut self, word: &str) -> Result<DataType> {
        if word != "REAL" {
            self.eat("PRECISION");
        }
        let (precision, scale) = self.digits()?;
        if precision.is_some() && scale.is_none() {
            return Err(ParseError::syntax(self.sql, self.previous_end as usize - 1));
        }
        let (unsigned, zerofill) = self.sign();
        if word == "REAL" && self.dialect.real_as_float {
            return Ok(DataType::Float { precision, scale, unsigned, zerofill });
        }
        Ok(DataType::Double { precision, scale, unsigned, zerofill })
    }

    /// `[(precision[, scale])]`.
    fn digits(&mut self) -> Result<(Option<u64>, Option<u64>)> {
        if !self.at(Kind::Open) {
            return Ok((None, None));
        }
        self.parenthesized(|p| {
            Ok((Some(p.unsigned()?), p.eat(Kind::Comma).then(|| p.unsigned()).transpose()?))
        })
    }

    /// Whether a number is unsigned, and whether it is filled with zeros.
    fn sign(&mut self) -> (bool, bool) {
        let words =
            [("SIGNED", (false, false)), ("UNSIGNED", (true, false)), ("ZEROFILL", (true, true))];
        std::iter::from_fn(|| self.choice(&words))
            .fold((false, false), |all, word| (all.0 | word.0, all.1 | word.1))
    }

    fn national_type(&mut self, word: &str) -> Result<DataType> {
        let varying = word == "NVARCHAR" || self.eat_any(&["VARCHAR", "VARCHARACTER"]) || {
            if word == "NATIONAL" {
                self.expect_any(&["CHAR", "CHARACTER"])?;
            }
            self.eat("VARYING")
        };
        self.character_type(varying, |p| Ok(national(p.eat("BINARY"))))
    }

    fn character_type(
        &mut self,
        varying: bool,
        charset: fn(&mut Self) -> Result<CharsetSpec>,
    ) -> Result<DataType> {
        Ok(if varying {
            let length = self.parenthesized(Self::whole_part)?;
            DataType::Varchar { length, charset: charset(self)? }
        } else {
            DataType::Char { length: self.optional_length()?, charset: charset(self)? }
        })
    }

    fn text_type(&mut self, size: LobSize) -> Result<DataType> {
        let length = if size == LobSize::Plain { self.optional_length()? } else { None };
        Ok(DataType::Text { size, length, charset: self.charset_spec()? })
    }

    fn charset_spec(&mut self) -> Result<CharsetSpec> {
        if self.eat("BYTE") {
            return Ok(CharsetSpec { name: Some("binary".into()), binary: false });
        }
        let binary_first = self.eat("BINARY");
        let name = if self.eat_charset_keyword() {
            Some(self.charset_name()?)
        } else {
            self.choice(&[("ASCII", "latin1"), ("UNICODE", "ucs2")]).map(String::from)
        };
        Ok(CharsetSpec { name, binary: binary_first || self.eat("BINARY") })
    }

    fn year_type(&mut self) -> Result<DataType> {
        if self.optional_length()?.is_some_and(|width| width != 4) {
            return Err(ParseError::new(1818, "Invalid display width. Use YEAR instead."));
        }
        self.sign();
        Ok(DataType::Year)
    }

    pub(super) fn cast_type(&mut self) -> Result<CastType> {
        let (start, keyword) = (self.start(), self.keyword());
        let word = keyword.as_str();
        self.advance();
        Ok(match word {
            "SIGNED" | "UNSIGNED" => {
                self.eat_any(&["INT", "INTEGER", "INT4"]);
                if word == "SIGNED" { CastType::Signed } else { CastType::Unsigned }
            }
            "DECIMAL" | "DEC" => {
                let (precision, scale) = self.digits()?;
                CastType::Decimal { precision, scale }
            }
            "FLOAT" | "FLOAT4" => CastType::Float(self.optional_length()?),
            "DOUBLE" | "FLOAT8" => {
                self.eat("PRECISION");
                CastType::Double
            }
            "REAL" if self.dialect.real_as_float => CastType::Float(None),
            "REAL" => CastType::Double,
            "CHAR" | "CHARACTER" => {
                CastType::Char { length: self.optional_length()?, charset: self.charset_spec()? }
            }
            "NATIONAL" | "NCHAR" => {
                if word == "NATIONAL" {
                    self.expect_any(&["CHAR", "CHARACTER"])?;
                }
                CastType::Char { length: self.optional_length()?, charset: national(false) }
            }
            "BINARY" => CastType::Binary(self.optional_length()?),
            "DATE" => CastType::Date,
            "TIME" => CastType::Time(self.optional_length()?),
            "DATETIME" => CastType::DateTime(self.optional_length()?),
            "YEAR" => CastType::Year,
            "JSON" => CastType::Json,
            _ if is_spatial(word) => return Err(ParseError::unsupported("spatial types")),
            _ => return Err(ParseError::syntax(self.sql, start as usize)),
        })
    }
}

fn national(binary: bool) -> CharsetSpec {
    CharsetSpec { name: Some(NATIONAL_CHARSET.into()), binary }
}
