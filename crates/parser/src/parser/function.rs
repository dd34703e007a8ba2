//! Calls of scalar functions. [`Function`] lists how special syntax is lowered to plain calls.

use super::Parser;
use super::name::lower_case;
use super::operator::Level;
use crate::ast::{BinaryOp, Expr, ExprKind, Function};
use crate::error::{ParseError, Result};
use crate::keyword::{is_simple_time_unit, is_space_sensitive_function, is_time_unit};
use crate::token::Kind;

pub(super) fn call(name: &str, args: Vec<Expr>) -> ExprKind {
    ExprKind::Function(Box::new(Function { name: name.into(), args }))
}

/// For a keyword that is a call even without parentheses: the function, and whether it takes a
/// precision.
pub(super) fn niladic(word: &str) -> Option<(&'static str, bool)> {
    Some(match word {
        "CURRENT_TIMESTAMP" | "LOCALTIME" | "LOCALTIMESTAMP" => ("now", true),
        "CURRENT_TIME" => ("curtime", true),
        "CURRENT_DATE" => ("curdate", false),
        "UTC_TIMESTAMP" => ("utc_timestamp", true),
        "UTC_TIME" => ("utc_time", true),
        "UTC_DATE" => ("utc_date", false),
        "CURRENT_USER" => ("current_user", false),
        _ => return None,
    })
}

/// The least and most arguments of functions whose names are keywords. MySQL spells these out in
/// its grammar, so a wrong count is a syntax error.
fn keyword_arity(word: &str) -> Option<(usize, usize)> {
    Some(match word {
        "DATABASE" | "SCHEMA" | "USER" | "ROW_COUNT" | "CURDATE" => (0, 0),
        "ASCII" | "CHARSET" | "COLLATION" | "DATE" | "DAY" | "HOUR" | "MICROSECOND" | "MINUTE"
        | "MONTH" | "QUARTER" | "REVERSE" | "SECOND" | "TIME" | "YEAR" => (1, 1),
        "TIMESTAMP" | "WEEK" => (1, 2),
        "COALESCE" | "GROUPING" => (1, usize::MAX),
        "LEFT" | "RIGHT" | "REPEAT" | "TRUNCATE" => (2, 2),
        "FORMAT" => (2, 3),
        "INTERVAL" => (2, usize::MAX),
        "IF" | "REPLACE" => (3, 3),
        "INSERT" => (4, 4),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn at_call(&self) -> bool {
        matches!(self.token.kind, Kind::Word | Kind::QuotedName)
            && (self.followed_by(Kind::Open) || niladic(self.keyword().as_str()).is_some())
    }

    pub(super) fn function_call(&mut self) -> Result<ExprKind> {
        let keyword = self.keyword();
        let word = keyword.as_str();
        if is_space_sensitive_function(word) && !self.touches_parenthesis() {
            return self.spaced_call();
        }
        if let Some((name, has_precision)) = niladic(word) {
            self.advance();
            let args = if has_precision {
                self.at(Kind::Open).then(|| self.parenthesized(Self::precision))
            } else {
                self.at(Kind::Open).then(|| self.parenthesized(|_| Ok(Vec::new())))
            };
            return Ok(call(name, args.transpose()?.unwrap_or_default()));
        }
        if let Some(aggregate) = self.aggregate_or_window_call(word)? {
            return Ok(aggregate);
        }
        let arguments: fn(&mut Self, &str) -> Result<ExprKind> = match word {
            "CAST" => Self::cast,
            "CONVERT" => Self::convert,
            "DEFAULT" => |p, _| Ok(ExprKind::Default(Some(Box::new(p.column_name()?)))),
            "VALUES" => |p, _| Ok(ExprKind::InsertedValue(Box::new(p.column_name()?))),
            "NOW" | "CURTIME" | "SYSDATE" => |p, word| Ok(keyword_call(word, p.precision()?)),
            "MOD" => Self::modulo,
            "TRIM" => Self::trim,
            "SUBSTRING" | "SUBSTR" | "MID" => Self::substring,
            "POSITION" => Self::position,
            "CHAR" | "CHARACTER" => Self::char,
            "DATE_ADD" | "DATE_SUB" | "ADDDATE" | "SUBDATE" => Self::date_arithmetic,
            "EXTRACT" => Self::extract,
            "TIMESTAMPADD" | "TIMESTAMPDIFF" => Self::timestamp_arithmetic,
            "GET_FORMAT" => Self::get_format,
            "JSON_VALUE" => Self::json_value,
            _ => match keyword_arity(word) {
                Some((least, most)) => {
                    self.advance();
                    return Ok(keyword_call(word, self.parenthesized(|p| p.counted(least, most))?));
                }
                None => return self.plain_call(),
            },
        };
        self.advance();
        self.parenthesized(|p| arguments(p, word))
    }

    fn plain_call(&mut self) -> Result<ExprKind> {
        let name = lower_case(self.identifier()?);
        let args = self.tuple_or_empty(|p| {
            let arg = p.expr()?;
            match (name.as_str(), p.keyword().as_str()) {
                ("weight_string", "AS") => Err(ParseError::unsupported("WEIGHT_STRING with AS")),
                _ => Ok(arg),
            }
        })?;
        Ok(ExprKind::Function(Box::new(Function { name, args })))
    }

    /// `SUM (x)` names a stored function, not the built-in one.
    fn spaced_call(&mut self) -> Result<ExprKind> {
        let name = self.identifier()?;
        self.tuple_or_empty(Self::expr)?;
        let message = format!(
            "FUNCTION {name} does not exist. Check the 'Function Name Parsing and Resolution' \
             section in the Reference Manual"
        );
        Err(ParseError::new(1630, message))
    }

    /// From `least` to `most` arguments.
    pub(super) fn counted(&mut self, least: usize, most: usize) -> Result<Vec<Expr>> {
        let mut args = Vec::new();
        while args.len() < least || args.len() < most && self.at(Kind::Comma) {
            args.push(if args.is_empty() { self.expr()? } else { self.next_argument()? });
        }
        Ok(args)
    }

    fn next_argument(&mut self) -> Result<Expr> {
        self.expect(Kind::Comma)?;
        self.expr()
    }

    /// The optional argument of `NOW` and its kin.
    fn precision(&mut self) -> Result<Vec<Expr>> {
        Ok(if self.at(Kind::Integer) { vec![self.count()?] } else { Vec::new() })
    }

    fn cast(&mut self, _: &str) -> Result<ExprKind> {
        let expr = Box::new(self.expr()?);
        self.refuse("AT", "CAST ... AT TIME ZONE")?;
        self.expect("AS")?;
        let to = Box::new(self.cast_type()?);
        self.refuse("ARRAY", "CAST ... ARRAY")?;
        Ok(ExprKind::Cast { expr, to })
    }

    fn convert(&mut self, _: &str) -> Result<ExprKind> {
        let expr = Box::new(self.expr()?);
        if self.eat("USING") {
            return Ok(ExprKind::ConvertUsing { expr, charset: self.charset_name()?.into() });
        }
        self.expect(Kind::Comma)?;
        Ok(ExprKind::Cast { expr, to: Box::new(self.cast_type()?) })
    }

    fn modulo(&mut self, _: &str) -> Result<ExprKind> {
        let (left, right) = (Box::new(self.expr()?), Box::new(self.next_argument()?));
        Ok(ExprKind::Binary { op: BinaryOp::Modulo, left, right })
    }

    fn trim(&mut self, _: &str) -> Result<ExprKind> {
        let side = self.choice(&[("BOTH", "trim"), ("LEADING", "ltrim"), ("TRAILING", "rtrim")]);
        let mut args = Vec::new();
        if side.is_none() || !self.at("FROM") {
            args.push(self.expr()?);
        }
        if side.is_some() || self.at("FROM") {
            self.expect("FROM")?;
            args.insert(0, self.expr()?);
        }
        Ok(call(side.unwrap_or("trim"), args))
    }

    fn substring(&mut self, _: &str) -> Result<ExprKind> {
        let mut args = vec![self.expr()?];
        if self.eat("FROM") {
            args.push(self.expr()?);
            args.extend(self.clause("FOR", Self::expr)?);
        } else {
            self.expect(Kind::Comma)?;
            args.extend(self.counted(1, 2)?);
        }
        Ok(call("substring", args))
    }

    fn position(&mut self, _: &str) -> Result<ExprKind> {
        let needle = self.expr_at(Level::BitOr)?;
        self.expect("IN")?;
        Ok(call("locate", vec![needle, self.expr()?]))
    }

    fn char(&mut self, _: &str) -> Result<ExprKind> {
        let mut args = self.list(Self::expr)?;
        if self.eat("USING") {
            let start = self.start();
            let charset = self.charset_name()?.to_ascii_uppercase();
            args.push(self.node(start, ExprKind::Keyword(charset)));
        }
        Ok(call("char", args))
    }

    fn date_arithmetic(&mut self, word: &str) -> Result<ExprKind> {
        let date = self.expr()?;
        self.expect(Kind::Comma)?;
        let [amount, unit] = if word.starts_with("DATE_") || self.at_interval() {
            self.interval()?
        } else {
            let days = self.expr()?;
            let unit = Expr { kind: ExprKind::Keyword("DAY".into()), span: days.span };
            [days, unit]
        };
        let name = if word.contains("ADD") { "date_add" } else { "date_sub" };
        Ok(call(name, vec![date, amount, unit]))
    }

    fn extract(&mut self, _: &str) -> Result<ExprKind> {
        let unit = self.time_unit(is_time_unit)?;
        self.expect("FROM")?;
        Ok(call("extract", vec![unit, self.expr()?]))
    }

    fn timestamp_arithmetic(&mut self, word: &str) -> Result<ExprKind> {
        let unit = self.time_unit(is_simple_time_unit)?;
        Ok(keyword_call(word, vec![unit, self.next_argument()?, self.next_argument()?]))
    }

    fn get_format(&mut self, _: &str) -> Result<ExprKind> {
        let start = self.start();
        let kind = self.expect_choice(&[
            ("DATE", "DATE"),
            ("TIME", "TIME"),
            ("DATETIME", "DATETIME"),
            ("TIMESTAMP", "DATETIME"),
        ])?;
        let kind = self.node(start, ExprKind::Keyword(kind.into()));
        Ok(call("get_format", vec![kind, self.next_argument()?]))
    }
}

fn keyword_call(word: &str, args: Vec<Expr>) -> ExprKind {
    ExprKind::Function(Box::new(Function { name: word.to_ascii_lowercase(), args }))
}
