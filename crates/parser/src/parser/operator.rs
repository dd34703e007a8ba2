//! Operators, by Pratt's method.
//!
//! MySQL's grammar is in layers, so besides a precedence an operator has a demand on its left
//! side: `a LIKE b LIKE c` and `a IS TRUE = b` are errors, not chains. The loop therefore
//! remembers the [`Level`] of what it has built, and stops at an operator that cannot take it.

use super::Parser;
use super::function::call;
use super::operand::QueryOrValues;
use crate::ast::{BinaryOp, CastType, CompareOp, Expr, ExprKind, IsTest, UnaryOp};
use crate::error::Result;
use crate::token::Kind;

/// How tightly an expression holds together, from loosest to tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Or,
    Xor,
    And,
    /// `NOT` and `IS TRUE`.
    Not,
    /// Comparisons and `IS NULL`.
    Compare,
    /// `IN`, `BETWEEN`, `LIKE` and their kin.
    Predicate,
    BitOr,
    BitAnd,
    Shift,
    Add,
    Multiply,
    BitXor,
    /// `||` under `PIPES_AS_CONCAT`.
    Concat,
    /// An operand, with any prefix operators and `COLLATE`.
    Unary,
}

#[derive(Clone, Copy, PartialEq)]
enum Infix {
    Or,
    And,
    /// With the level of its right side.
    Binary(BinaryOp, Level),
    Compare(CompareOp),
    Is,
    Predicate,
    Concat,
    Collate,
}

impl Parser<'_> {
    pub fn expr(&mut self) -> Result<Expr> {
        self.expr_at(Level::Or)
    }

    /// An expression with no operator looser than `min`, outside parentheses.
    pub(super) fn expr_at(&mut self, min: Level) -> Result<Expr> {
        self.nested(1, |p| {
            let start = p.start();
            let (mut left, mut left_level) = p.prefixed(min)?;
            while let Some((infix, level)) = p.infix() {
                let needed = if level == Level::Predicate { Level::BitOr } else { level };
                if level < min || left_level < needed {
                    break;
                }
                p.push_down(1)?;
                let kind;
                (kind, left_level) = p.apply(infix, level, left, start)?;
                left = p.node(start, kind);
            }
            Ok(left)
        })
    }

    /// An operand with its prefix operators.
    fn prefixed(&mut self, min: Level) -> Result<(Expr, Level)> {
        let start = self.start();
        let first = self.token.kind;
        let (op, level) = match first {
            Kind::Minus => (UnaryOp::Negate, Level::Unary),
            Kind::Tilde => (UnaryOp::BitNot, Level::Unary),
            Kind::Bang => (UnaryOp::Not, Level::Unary),
            Kind::Plus => {
                self.advance();
                return Ok((self.expr_at(Level::Unary)?, Level::Unary));
            }
            Kind::Word if self.eat("BINARY") => {
                let expr = self.boxed(Level::Unary)?;
                let cast = ExprKind::Cast { expr, to: Box::new(CastType::Binary(None)) };
                return Ok((self.node(start, cast), Level::Unary));
            }
            Kind::Word if self.dialect.high_not_precedence && self.at("NOT") => {
                (UnaryOp::Not, Level::Unary)
            }
            Kind::Word if min <= Level::Not && self.at("NOT") => (UnaryOp::Not, Level::Not),
            _ => return Ok((self.operand()?, Level::Unary)),
        };
        self.advance();
        let expr = self.boxed(level)?;
        Ok((self.node(start, ExprKind::Unary { op, expr }), level))
    }

    /// The operator that is here, and its level.
    fn infix(&self) -> Option<(Infix, Level)> {
        let binary = |op, level, right| (Infix::Binary(op, right), level);
        let product = |op| binary(op, Level::Multiply, Level::BitXor);
        let compare = |op| (Infix::Compare(op), Level::Compare);
        let predicate = (Infix::Predicate, Level::Predicate);
        Some(match self.token.kind {
            Kind::Eq => compare(CompareOp::Eq),
            Kind::NotEq => compare(CompareOp::NotEq),
            Kind::Lt => compare(CompareOp::Lt),
            Kind::LtEq => compare(CompareOp::LtEq),
            Kind::Gt => compare(CompareOp::Gt),
            Kind::GtEq => compare(CompareOp::GtEq),
            Kind::NullSafeEq => compare(CompareOp::NullSafeEq),
            Kind::Pipe => binary(BinaryOp::BitOr, Level::BitOr, Level::BitAnd),
            Kind::Ampersand => binary(BinaryOp::BitAnd, Level::BitAnd, Level::Shift),
            Kind::ShiftLeft => binary(BinaryOp::ShiftLeft, Level::Shift, Level::Add),
            Kind::ShiftRight => binary(BinaryOp::ShiftRight, Level::Shift, Level::Add),
            Kind::Plus => binary(BinaryOp::Add, Level::Add, Level::Multiply),
            Kind::Minus => binary(BinaryOp::Subtract, Level::Add, Level::Multiply),
            Kind::Star => product(BinaryOp::Multiply),
            Kind::Slash => product(BinaryOp::Divide),
            Kind::Percent => product(BinaryOp::Modulo),
            Kind::Caret => binary(BinaryOp::BitXor, Level::BitXor, Level::Concat),
            Kind::PipePipe if self.dialect.pipes_as_concat => (Infix::Concat, Level::Concat),
            Kind::PipePipe => (Infix::Or, Level::Or),
            Kind::AmpersandAmpersand => (Infix::And, Level::And),
            Kind::Word => match self.keyword().as_str() {
                "OR" => (Infix::Or, Level::Or),
                "XOR" => binary(BinaryOp::Xor, Level::Xor, Level::And),
                "AND" => (Infix::And, Level::And),
                "IS" => (Infix::Is, Level::Compare),
                "NOT" | "IN" | "BETWEEN" | "LIKE" | "REGEXP" | "RLIKE" => predicate,
                "SOUNDS" if self.followed_by("LIKE") => predicate,
                "MEMBER" if self.followed_by("OF") || self.followed_by(Kind::Open) => predicate,
                "DIV" => product(BinaryOp::IntegerDivide),
                "MOD" => product(BinaryOp::Modulo),
                "COLLATE" => (Infix::Collate, Level::Unary),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Parses the operator and its right side, and gives the result with its level.
    fn apply(
        &mut self,
        infix: Infix,
        level: Level,
        left: Expr,
        start: u32,
    ) -> Result<(ExprKind, Level)> {
        let kind = match infix {
            Infix::Or => self.flat_chain(left, infix, Level::Xor).map(ExprKind::Or),
            Infix::And => self.flat_chain(left, infix, Level::Not).map(ExprKind::And),
            Infix::Binary(op, right) => return self.binary(left, op, level, right),
            Infix::Compare(op) => self.comparison(left, op),
            Infix::Is => return self.is_test(left),
            Infix::Predicate => self.predicate(left, start),
            Infix::Concat => {
                self.flat_chain(left, infix, Level::Unary).map(|args| call("concat", args))
            }
            Infix::Collate => {
                self.advance();
                self.charset_name()
                    .map(|name| ExprKind::Collate { expr: Box::new(left), collation: name.into() })
            }
        };
        Ok((kind?, level))
    }

    fn flat_chain(&mut self, first: Expr, infix: Infix, operand: Level) -> Result<Vec<Expr>> {
        let mut operands = vec![first];
        while self.infix().is_some_and(|(next, _)| next == infix) {
            self.advance();
            operands.push(self.expr_at(operand)?);
        }
        Ok(operands)
    }

    fn binary(
        &mut self,
        left: Expr,
        op: BinaryOp,
        level: Level,
        right: Level,
    ) -> Result<(ExprKind, Level)> {
        self.advance();
        if level == Level::Add && self.at_interval() {
            let name = if op == BinaryOp::Add { "date_add" } else { "date_sub" };
            let [amount, unit] = self.interval()?;
            // The unit closes the sum, so any arithmetic that follows applies to all of it.
            return Ok((call(name, vec![left, amount, unit]), Level::BitXor));
        }
        Ok((ExprKind::Binary { op, left: Box::new(left), right: self.boxed(right)? }, level))
    }

    fn comparison(&mut self, left: Expr, op: CompareOp) -> Result<ExprKind> {
        self.advance();
        let left = Box::new(left);
        let all = self.at("ALL");
        if all || (self.at("ANY") || self.at("SOME")) && self.followed_by(Kind::Open) {
            if op == CompareOp::NullSafeEq {
                return Err(self.unexpected());
            }
            self.advance();
            return Ok(ExprKind::Quantified { op, all, left, query: self.subquery()? });
        }
        Ok(ExprKind::Compare { op, left, right: self.boxed(Level::Predicate)? })
    }

    fn is_test(&mut self, left: Expr) -> Result<(ExprKind, Level)> {
        self.advance();
        let negated = self.eat("NOT");
        let (test, level) = self.expect_choice(&[
            ("NULL", (IsTest::Null, Level::Compare)),
            ("TRUE", (IsTest::True, Level::Not)),
            ("FALSE", (IsTest::False, Level::Not)),
            ("UNKNOWN", (IsTest::Null, Level::Not)),
        ])?;
        Ok((ExprKind::Is { expr: Box::new(left), test, negated }, level))
    }

    fn predicate(&mut self, left: Expr, start: u32) -> Result<ExprKind> {
        let negated = self.eat("NOT");
        if self.eat("IN") {
            self.in_predicate(Box::new(left), negated)
        } else if self.eat("BETWEEN") {
            let low = self.boxed(Level::BitOr)?;
            self.expect("AND")?;
            let high = self.boxed(Level::Predicate)?;
            Ok(ExprKind::Between { expr: Box::new(left), low, high, negated })
        } else if self.eat("LIKE") {
            let pattern = self.boxed(Level::Concat)?;
            let escape = self.clause("ESCAPE", |p| p.boxed(Level::Concat))?;
            Ok(ExprKind::Like { expr: Box::new(left), pattern, escape, negated })
        } else {
            self.lowered_predicate(left, negated, start)
        }
    }

    fn in_predicate(&mut self, expr: Box<Expr>, negated: bool) -> Result<ExprKind> {
        let list = match self.parenthesized(Self::query_or_values)? {
            QueryOrValues::Query(query) => {
                return Ok(ExprKind::InSubquery { expr, query, negated });
            }
            QueryOrValues::Values(list) => list.into(),
        };
        Ok(ExprKind::InList { expr, list, negated })
    }

    /// The predicates that become calls.
    fn lowered_predicate(&mut self, left: Expr, negated: bool, start: u32) -> Result<ExprKind> {
        if self.eat_any(&["REGEXP", "RLIKE"]) {
            let matches = call("regexp_like", vec![left, self.expr_at(Level::BitOr)?]);
            if !negated {
                return Ok(matches);
            }
            self.push_down(1)?;
            Ok(ExprKind::Unary { op: UnaryOp::Not, expr: Box::new(self.node(start, matches)) })
        } else if !negated && self.eat("SOUNDS LIKE") {
            let sides = [left, self.expr_at(Level::BitOr)?];
            self.push_down(1)?;
            let [left, right] =
                sides.map(|side| Box::new(self.node(start, call("soundex", vec![side]))));
            Ok(ExprKind::Compare { op: CompareOp::Eq, left, right })
        } else if !negated && self.eat("MEMBER") {
            self.eat("OF");
            Ok(call("member_of", vec![left, self.parenthesized(|p| p.expr_at(Level::Concat))?]))
        } else {
            Err(self.unexpected())
        }
    }

    fn boxed(&mut self, min: Level) -> Result<Box<Expr>> {
        self.expr_at(min).map(Box::new)
    }
}
