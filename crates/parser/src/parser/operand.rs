//! What operators apply to.

use super::Parser;
use super::function::call;
use super::name::lower_case;
use super::operator::Level;
use crate::ast::{Case, Expr, ExprKind, Literal, Query, Scope, SystemVariable};
use crate::error::{ParseError, Result};
use crate::keyword::{Keyword, is_simple_time_unit, is_time_unit};
use crate::token::Kind;

/// What parentheses may hold in an expression.
pub(super) enum QueryOrValues {
    Query(Box<Query>),
    Values(Vec<Expr>),
}

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Result<Expr> {
        if let Some(literal) = self.literal()? {
            return Ok(literal);
        }
        let start = self.start();
        let first = self.token.kind;
        let kind = match first {
            Kind::Question => return self.parameter(),
            Kind::Open => return self.parenthesized_operand(),
            Kind::OpenBrace => return self.odbc_escape(),
            Kind::AtName => self.user_variable(),
            Kind::AtAt => self.system_variable().map(|v| ExprKind::SystemVariable(Box::new(v))),
            Kind::Word if self.eat("CASE") => self.case(),
            Kind::Word if self.eat("EXISTS") => self.subquery().map(ExprKind::Exists),
            Kind::Word if self.eat("ROW") => self.explicit_row(),
            Kind::Word if self.at_interval() => self.interval_plus_date(),
            Kind::Word if self.at("MATCH") => Err(ParseError::unsupported("MATCH ... AGAINST")),
            _ if self.at_call() => self.function_call(),
            _ => self.column(),
        };
        Ok(self.node(start, kind?))
    }

    /// An expression, or the bare `DEFAULT`.
    pub(super) fn expr_or_default(&mut self) -> Result<Expr> {
        if self.at("DEFAULT") && !self.followed_by(Kind::Open) {
            let start = self.start();
            self.advance();
            return Ok(self.node(start, ExprKind::Default(None)));
        }
        self.expr()
    }

    fn parenthesized_operand(&mut self) -> Result<Expr> {
        let start = self.start();
        let kind = match self.parenthesized(Self::query_or_values)? {
            QueryOrValues::Query(query) => ExprKind::Subquery(query),
            QueryOrValues::Values(mut values) if values.len() == 1 => return Ok(values.remove(0)),
            QueryOrValues::Values(values) => ExprKind::Row(values),
        };
        Ok(self.node(start, kind))
    }

    pub(super) fn query_or_values(&mut self) -> Result<QueryOrValues> {
        // `VALUES (` is the function, and `VALUES ROW` the query.
        if self.at_query() && !(self.at("VALUES") && self.followed_by(Kind::Open)) {
            return self.query().map(QueryOrValues::Query);
        }
        let (start, opens) = (self.start(), self.at(Kind::Open));
        match self.expr()? {
            Expr { kind: ExprKind::Subquery(first), .. } if opens && !self.at(Kind::Comma) => {
                if self.at(Kind::Close) || self.at_query_continuation() {
                    return self.continue_query(first, start).map(QueryOrValues::Query);
                }
                Err(self.unexpected())
            }
            first => self.rest_of_list(first, Self::expr).map(QueryOrValues::Values),
        }
    }

    fn explicit_row(&mut self) -> Result<ExprKind> {
        self.parenthesized(|p| {
            let first = p.expr()?;
            if !p.at(Kind::Comma) {
                return Err(p.unexpected());
            }
            p.rest_of_list(first, Self::expr).map(ExprKind::Row)
        })
    }

    /// `{name expr}`.
    fn odbc_escape(&mut self) -> Result<Expr> {
        let start = self.start();
        self.advance();
        let name = self.identifier()?;
        let expr = self.expr()?;
        self.expect(Kind::CloseBrace)?;
        let temporal = match name.as_str() {
            "d" => Literal::Date,
            "t" => Literal::Time,
            "ts" => Literal::Timestamp,
            _ => return Ok(expr),
        };
        Ok(match expr.kind {
            ExprKind::Literal(Literal::String(text)) => {
                self.node(start, ExprKind::Literal(temporal(text.into())))
            }
            _ => expr,
        })
    }

    fn user_variable(&mut self) -> Result<ExprKind> {
        let name = self.at_name()?;
        Ok(if self.eat(Kind::ColonEq) {
            ExprKind::Assign { name: name.into(), value: Box::new(self.expr()?) }
        } else {
            ExprKind::UserVariable(name)
        })
    }

    /// `@@[scope.]name`.
    pub(super) fn system_variable(&mut self) -> Result<SystemVariable> {
        self.expect(Kind::AtAt)?;
        if self.start() != self.previous_end {
            return Err(self.unexpected());
        }
        let scope = if self.followed_by(Kind::Dot) { self.scope()? } else { None };
        if scope.is_some() {
            self.advance();
        }
        Ok(SystemVariable { scope, name: self.system_variable_name()? })
    }

    /// `name`, or `component.name`.
    pub(super) fn system_variable_name(&mut self) -> Result<String> {
        let mut name = self.identifier()?;
        if self.eat(Kind::Dot) {
            name = format!("{name}.{}", self.identifier()?);
        }
        Ok(lower_case(name))
    }

    pub(super) fn scope(&mut self) -> Result<Option<Scope>> {
        // Not `self.keyword()`: a scope is one even where it touches a dot.
        let scope = match Keyword::new(self.text()).as_str() {
            "GLOBAL" => Scope::Global,
            "SESSION" | "LOCAL" => Scope::Session,
            "PERSIST" | "PERSIST_ONLY" => return Err(ParseError::unsupported("SET PERSIST")),
            _ => return Ok(None),
        };
        self.advance();
        Ok(Some(scope))
    }

    fn case(&mut self) -> Result<ExprKind> {
        let operand = if self.at("WHEN") { None } else { Some(self.expr()?) };
        let mut branches = Vec::new();
        while branches.is_empty() || self.at("WHEN") {
            self.expect("WHEN")?;
            let condition = self.expr()?;
            self.expect("THEN")?;
            branches.push((condition, self.expr()?));
        }
        let otherwise = self.clause("ELSE", Self::expr)?;
        self.expect("END")?;
        Ok(ExprKind::Case(Box::new(Case { operand, branches, otherwise })))
    }

    /// A column, and any JSON path after it.
    fn column(&mut self) -> Result<ExprKind> {
        let start = self.start();
        let name = self.column_name()?;
        if let (None, Some(database), true) = (&name.database, &name.table, self.at(Kind::Open)) {
            let message = format!("FUNCTION {database}.{} does not exist", name.name);
            return Err(ParseError::new(1305, message));
        }
        let column = ExprKind::Column(Box::new(name));
        let unquote = self.at(Kind::LongArrow);
        if !unquote && !self.at(Kind::Arrow) {
            return Ok(column);
        }
        self.push_down(2)?;
        let column = self.node(start, column);
        self.advance();
        let path_start = self.start();
        let path = ExprKind::Literal(Literal::String(self.string()?));
        let extract = call("json_extract", vec![column, self.node(path_start, path)]);
        Ok(if unquote { call("json_unquote", vec![self.node(start, extract)]) } else { extract })
    }

    /// Whether this is `INTERVAL amount unit`, and not the function `INTERVAL(n, a, b, ...)`, which
    /// a comma directly inside the parentheses gives away.
    pub(super) fn at_interval(&self) -> bool {
        if !self.at("INTERVAL") {
            return false;
        }
        let mut open = 0;
        for token in self.lookahead() {
            match token.kind {
                Kind::Open => open += 1,
                Kind::Close if open > 1 => open -= 1,
                Kind::Comma if open == 1 => return false,
                Kind::Close | Kind::End | Kind::Invalid => break,
                _ if open == 0 || open == 1 && self.keyword_of(token).as_str() == "SELECT" => break,
                _ => {}
            }
        }
        true
    }

    /// `INTERVAL amount unit`.
    pub(super) fn interval(&mut self) -> Result<[Expr; 2]> {
        self.expect("INTERVAL")?;
        Ok([self.expr()?, self.time_unit(is_time_unit)?])
    }

    /// The date takes in even a comparison, as it does in MySQL.
    fn interval_plus_date(&mut self) -> Result<ExprKind> {
        let [amount, unit] = self.interval()?;
        self.expect(Kind::Plus)?;
        Ok(call("date_add", vec![self.expr_at(Level::Not)?, amount, unit]))
    }

    pub(super) fn time_unit(&mut self, allowed: fn(&str) -> bool) -> Result<Expr> {
        let span = self.token.span;
        Ok(Expr { kind: ExprKind::Keyword(self.time_unit_name(allowed)?), span })
    }

    pub(super) fn time_unit_name(&mut self, allowed: fn(&str) -> bool) -> Result<String> {
        let keyword = self.keyword();
        let word = keyword.as_str();
        let unit = word.strip_prefix("SQL_TSI_").filter(|u| is_simple_time_unit(u)).unwrap_or(word);
        if !allowed(unit) {
            return Err(self.unexpected());
        }
        self.advance();
        Ok(unit.into())
    }
}
