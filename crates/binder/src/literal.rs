//! Literals: their values, the names that they give to columns, and lifting.
//!
//! A *lifted* literal becomes a parameter, so that one plan serves every statement that differs
//! only in its value. Its type must then fit any literal of its class, and is the widest.

use rutile_functions as functions;
use rutile_parser::ast::{self, Literal};
use rutile_parser::{LiteralClass, Shape};
use rutile_plan::{Expr, ExprKind};
use rutile_types::temporal::{self, DateTime, MAX_TIME};
use rutile_types::{Charset, Coercibility, DataType, Decimal, Error, Kind, Result, Value, code};

use crate::Parameters;
use crate::binder::Binder;
use crate::cast::find_charset;

/// No statement is longer.
const MAX_LITERAL_CHARS: u32 = (1 << 30) - 1;
/// Where MySQL cuts a name that it makes from text.
const MAX_NAME_BYTES: usize = 255;

/// The value of the shape's literal `index`, for the parameter that it was lifted into.
#[inline]
pub fn lifted_value(shape: &Shape, index: usize, sql: &[u8]) -> Value {
    let text = shape.value(index, sql);
    // The shape has checked that each number fits its class.
    match shape.literals()[index].class {
        LiteralClass::Integer | LiteralClass::Unsigned => {
            let number = text.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
            Value::Int(number.cast_signed())
        }
        LiteralClass::Decimal { .. } => Decimal::parse(text).map_or(Value::Null, Value::Decimal),
        LiteralClass::Float => {
            let double = str::from_utf8(text).ok().and_then(|text| text.parse().ok());
            double.map_or(Value::Null, Value::Double)
        }
        LiteralClass::String => Value::Bytes(text.to_vec()),
    }
}

impl Binder<'_> {
    /// The parameter for the literal at `span`, if it can be lifted.
    pub fn lift(&mut self, span: ast::Span) -> Option<Expr> {
        let (Parameters::Literals(shape), true) = (self.source.parameters, self.may_lift) else {
            return None;
        };
        let literals = shape.literals();
        let next = self.progress.lifted.last().map_or(0, |last| last + 1);
        let index = match literals.get(next) {
            Some(literal) if literal.span == span => next,
            _ => literals.binary_search_by_key(&span.start, |literal| literal.span.start).ok()?,
        };
        let collation = self.settings.collation;
        let ty = match literals[index].class {
            _ if literals[index].span != span => return None,
            LiteralClass::Integer => DataType::bigint(false),
            LiteralClass::Unsigned => DataType::bigint(true),
            LiteralClass::Decimal { scale } if scale <= Decimal::MAX_SCALE => {
                DataType::decimal(Decimal::MAX_PRECISION, scale)
            }
            LiteralClass::Float => DataType::new(Kind::Double),
            LiteralClass::String if self.charset == collation.charset() => DataType {
                coercibility: Coercibility::Literal,
                ..DataType::varchar(MAX_LITERAL_CHARS, collation)
            },
            LiteralClass::Decimal { .. } | LiteralClass::String => return None,
        };
        self.progress.lifted.push(index);
        Some(Expr::new(ExprKind::Parameter(index), ty.with_nullable(false)))
    }

    pub fn placeholder(&self, at: usize) -> Result<Expr> {
        match self.source.parameters {
            Parameters::Placeholders(types) if at < types.len() => {
                Ok(Expr::new(ExprKind::Parameter(at), types[at].clone().with_nullable(true)))
            }
            _ => {
                let message = "You have an error in your SQL syntax; '?' is only for prepared \
                               statements";
                Err(Error::new(code::PARSE_ERROR, message))
            }
        }
    }

    pub fn literal(&self, literal: &Literal) -> Result<Expr> {
        Ok(match literal {
            Literal::Null => functions::literal_null(),
            Literal::Bool(truth) => Expr::literal(Value::Int((*truth).into()), DataType::boolean()),
            Literal::Integer(int) => functions::literal_int(*int),
            Literal::Unsigned(int) => functions::literal_uint(*int),
            Literal::Decimal(text) => {
                let too_long = || Error::unsupported("exact numbers of more than 65 digits");
                functions::literal_decimal(Decimal::parse(text.as_bytes()).ok_or_else(too_long)?)
            }
            Literal::Float(double) => functions::literal_double(*double),
            Literal::String(bytes) => functions::literal_string(
                self.in_connection_charset(bytes),
                self.settings.collation,
            ),
            Literal::Hex(bytes) | Literal::Bit(bytes) => functions::literal_binary(bytes.to_vec()),
            Literal::Introduced(text) => introduced(text)?,
            Literal::Date(text) => self.date_literal(text, Kind::Date, "DATE")?,
            Literal::Timestamp(text) => self.date_literal(text, Kind::DateTime, "DATETIME")?,
            Literal::Time(text) => self.time_literal(text)?,
        })
    }

    pub fn in_connection_charset(&self, bytes: &[u8]) -> Vec<u8> {
        self.charset.convert(bytes, self.settings.collation.charset()).0.into_owned()
    }

    fn date_literal(&self, text: &[u8], kind: Kind, name: &str) -> Result<Expr> {
        let mode = self.settings.sql_mode;
        let parsed = temporal::parse_datetime(text, mode).filter(|parsed| {
            parsed.has_time == (kind == Kind::DateTime)
                && !parsed.has_garbage
                && parsed.value.is_allowed(mode)
        });
        let parsed = parsed.ok_or_else(|| self.incorrect(name, text))?;
        if parsed.offset.is_some() {
            // Its value depends on the time zone in which the plan runs.
            let text = functions::literal_string(text.to_vec(), self.settings.collation);
            return Ok(functions::cast_to(text, DataType::temporal(kind, parsed.scale)));
        }
        let value = Value::Int(DateTime::pack(parsed.value));
        Ok(Expr::literal(value, DataType::temporal(kind, parsed.scale)))
    }

    fn time_literal(&self, text: &[u8]) -> Result<Expr> {
        let parsed = temporal::parse_time(text, self.settings.sql_mode).filter(|parsed| {
            parsed.datetime.is_none() && !parsed.has_garbage && parsed.micros.abs() <= MAX_TIME
        });
        let parsed = parsed.ok_or_else(|| self.incorrect("TIME", text))?;
        Ok(Expr::literal(Value::Int(parsed.micros), DataType::temporal(Kind::Time, parsed.scale)))
    }

    fn incorrect(&self, type_name: &str, text: &[u8]) -> Error {
        let text = self.charset.to_text(text);
        Error::new(code::WRONG_VALUE, format!("Incorrect {type_name} value: '{text:.128}'"))
    }

    /// The name of a select item without an alias. `span` includes any parentheses around it.
    pub fn implied_name(&self, expr: &ast::Expr, span: ast::Span) -> String {
        let (charset, bytes) = match &expr.kind {
            ast::ExprKind::Column(column) => return column.name.clone(),
            ast::ExprKind::Function(call) if call.name == "name_const" && call.args.len() == 2 => {
                return self.implied_name(&call.args[0], call.args[0].span);
            }
            ast::ExprKind::Literal(Literal::Null) => return "NULL".to_owned(),
            ast::ExprKind::Literal(Literal::String(bytes)) => (self.charset, &bytes[..]),
            ast::ExprKind::Literal(Literal::Introduced(text))
                if !is_hex_or_bits(expr.span.text(self.source.sql), &text.charset) =>
            {
                (Charset::from_name(&text.charset).unwrap_or(self.charset), &text.bytes[..])
            }
            ast::ExprKind::Literal(
                Literal::Integer(_)
                | Literal::Unsigned(_)
                | Literal::Decimal(_)
                | Literal::Float(_),
            ) => (self.charset, expr.span.text(self.source.sql)),
            _ => (self.charset, span.text(self.source.sql)),
        };
        let blanks = bytes.iter().take_while(|byte| **byte <= b' ').count();
        let bytes = &bytes[blanks..];
        let text = charset.to_text(&bytes[..charset.prefix_len(bytes, MAX_NAME_BYTES)]);
        // Names are utf8mb3.
        let name = text.replace(|character| character > '\u{ffff}', "?");
        name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned()
    }
}

fn introduced(ast::Introduced { charset, bytes }: &ast::Introduced) -> Result<Expr> {
    let charset = find_charset(charset)?;
    let invalid = &bytes[charset.valid_len(bytes)..];
    if !invalid.is_empty() && charset != Charset::Ascii {
        let hex: String = invalid.iter().take(3).map(|byte| format!("{byte:02X}")).collect();
        let message = format!("Invalid {} character string: '{hex}'", charset.name());
        return Err(Error::new(code::INVALID_CHARACTER_STRING, message));
    }
    Ok(functions::literal_string(bytes.clone(), charset.default_collation()))
}

/// Whether what follows `_charset` in `text` is not a quoted string.
fn is_hex_or_bits(text: &[u8], charset: &str) -> bool {
    let rest = text.strip_prefix(b"_").and_then(|rest| rest.get(charset.len()..));
    rest.and_then(|rest| rest.trim_ascii_start().first()).is_some_and(u8::is_ascii_alphanumeric)
}
