//! Constants.

use super::Parser;
use crate::ast::{Expr, ExprKind, Introduced, Literal};
use crate::decode;
use crate::error::{ParseError, Result};
use crate::keyword::is_introducer;
use crate::token::{Kind, Token};

/// The character set of `N'..'` and of `NCHAR`.
pub(super) const NATIONAL_CHARSET: &str = "utf8mb3";

impl Parser<'_> {
    /// Parses a literal, if one is here.
    pub(super) fn literal(&mut self) -> Result<Option<Expr>> {
        let start = self.start();
        let literal = match self.token.kind {
            Kind::Integer => integer(self.advance()),
            Kind::Decimal => decimal(self.advance()),
            Kind::Float => float(self.advance())?,
            Kind::PlainString | Kind::EscapedString => Literal::String(self.adjacent_strings()),
            Kind::NationalString => introduced(NATIONAL_CHARSET, self.adjacent_strings()),
            Kind::Hex => Literal::Hex(self.string_or_bytes()?.into()),
            Kind::Bits => Literal::Bit(self.string_or_bytes()?.into()),
            Kind::Word => match self.keyword_literal()? {
                Some(literal) => literal,
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some(self.node(start, ExprKind::Literal(literal))))
    }

    fn keyword_literal(&mut self) -> Result<Option<Literal>> {
        let keyword = self.keyword();
        let word = keyword.as_str();
        Ok(Some(match word {
            "NULL" | "TRUE" | "FALSE" => {
                self.advance();
                if word == "NULL" { Literal::Null } else { Literal::Bool(word == "TRUE") }
            }
            "DATE" | "TIME" | "TIMESTAMP" if is_string(self.peek()) => {
                self.advance();
                let text = self.string()?.into();
                match word {
                    "DATE" => Literal::Date(text),
                    "TIME" => Literal::Time(text),
                    _ => Literal::Timestamp(text),
                }
            }
            _ if is_introducer(word) => {
                self.advance();
                let bytes = if self.at_string() {
                    self.adjacent_strings()
                } else {
                    self.string_or_bytes()?
                };
                introduced(&word[1..], bytes)
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn at_string(&self) -> bool {
        is_string(self.token)
    }

    pub(super) fn at_number(&self) -> bool {
        matches!(self.token.kind, Kind::Integer | Kind::Decimal | Kind::Float)
    }

    /// One quoted string.
    pub(super) fn string(&mut self) -> Result<Vec<u8>> {
        if !self.at_string() {
            return Err(self.unexpected());
        }
        let mut value = Vec::new();
        self.append_string(&mut value);
        Ok(value)
    }

    /// A quoted string, or a hex or bit literal.
    pub(super) fn string_or_bytes(&mut self) -> Result<Vec<u8>> {
        match self.token.kind {
            Kind::Hex => Ok(decode::radix_bytes(self.advance(), 4)),
            Kind::Bits => Ok(decode::radix_bytes(self.advance(), 1)),
            _ => self.string(),
        }
    }

    /// The string that is here, joined with any that follow it.
    fn adjacent_strings(&mut self) -> Vec<u8> {
        let mut value = Vec::new();
        self.append_string(&mut value);
        while self.at_string() {
            self.append_string(&mut value);
        }
        value
    }

    fn append_string(&mut self, value: &mut Vec<u8>) {
        match self.token.kind {
            Kind::PlainString => value.extend_from_slice(decode::inside_quotes(self.advance())),
            Kind::NationalString => decode::unquote(&self.advance()[1..], self.dialect, value),
            _ => decode::unquote(self.advance(), self.dialect, value),
        }
    }

    pub(super) fn unquote(&self, quoted: &[u8]) -> Vec<u8> {
        let mut value = Vec::new();
        decode::unquote(quoted, self.dialect, &mut value);
        value
    }

    /// An integer that is part of the syntax, such as a length. It saturates.
    pub(super) fn unsigned(&mut self) -> Result<u64> {
        let digits = self.text();
        self.expect(Kind::Integer)?;
        Ok(decode::integer(digits).unwrap_or(u64::MAX))
    }

    /// The same, where MySQL also takes a fraction and drops it.
    pub(super) fn whole_part(&mut self) -> Result<u64> {
        if !self.at(Kind::Decimal) {
            return self.unsigned();
        }
        let digits = self.advance().split(|&byte| byte == b'.').next().unwrap_or_default();
        Ok(decode::integer(digits).unwrap_or(u64::MAX))
    }

    /// `(n)`, if it is there.
    pub(super) fn optional_length(&mut self) -> Result<Option<u64>> {
        self.at(Kind::Open).then(|| self.parenthesized(Self::whole_part)).transpose()
    }

    pub(super) fn parameter(&mut self) -> Result<Expr> {
        let start = self.start();
        self.expect(Kind::Question)?;
        self.parameters += 1;
        Ok(self.node(start, ExprKind::Parameter(self.parameters - 1)))
    }

    /// An integer that fits a `u64`, or a `?`: what `LIMIT` takes.
    pub(super) fn count(&mut self) -> Result<Expr> {
        if self.at(Kind::Integer) && decode::integer(self.text()).is_some() {
            let start = self.start();
            let literal = integer(self.advance());
            return Ok(self.node(start, ExprKind::Literal(literal)));
        }
        self.parameter()
    }
}

fn is_string(token: Token) -> bool {
    matches!(token.kind, Kind::PlainString | Kind::EscapedString)
}

fn integer(digits: &[u8]) -> Literal {
    match decode::integer(digits) {
        Some(value) => i64::try_from(value).map_or(Literal::Unsigned(value), Literal::Integer),
        None => decimal(digits),
    }
}

fn decimal(text: &[u8]) -> Literal {
    Literal::Decimal(String::from_utf8_lossy(text).into())
}

fn float(text: &[u8]) -> Result<Literal> {
    decode::float(text).map(Literal::Float).ok_or_else(|| {
        let text = String::from_utf8_lossy(text);
        ParseError::new(1367, format!("Illegal double '{text:.192}' value found during parsing"))
    })
}

fn introduced(charset: &str, bytes: Vec<u8>) -> Literal {
    Literal::Introduced(Box::new(Introduced { charset: charset.to_ascii_lowercase(), bytes }))
}
