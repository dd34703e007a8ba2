//! Queries: `SELECT`, `VALUES`, `TABLE`, set operations, and the clauses around them.

use std::mem;

use super::Parser;
use crate::ast::{
    CommonTable, Limit, LockClause, LockStrength, LockWait, OrderItem, Query, QueryBody, Select,
    SelectItem, SetOperand, SetOperator, TableRef, With,
};
use crate::error::{ParseError, Result};
use crate::token::{Kind, Token};

/// What a query counts towards the limit on depth. Passes spend much more stack on one than on an
/// operator; this leaves room for the 63 nested queries that MySQL allows.
const QUERY_LEVELS: usize = 4;

/// Whether `INTO` may appear: only in the last block of a statement's outermost query.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outermost,
    Inner,
}

impl Parser<'_> {
    /// Whether a query starts here, other than with a parenthesis.
    pub(super) fn at_query(&self) -> bool {
        self.starts_query(self.token)
    }

    /// Whether a query starts here, where parentheses could otherwise only hold definitions or
    /// column names.
    pub(super) fn at_parenthesized_query(&self) -> bool {
        self.at(Kind::Open) && (self.followed_by(Kind::Open) || self.starts_query(self.peek()))
    }

    fn starts_query(&self, token: Token) -> bool {
        matches!(self.keyword_of(token).as_str(), "SELECT" | "WITH" | "VALUES" | "TABLE")
    }

    /// Whether a query in parentheses, just passed, is only the first part of one.
    pub(super) fn at_query_continuation(&self) -> bool {
        matches!(
            self.keyword().as_str(),
            "UNION" | "EXCEPT" | "INTERSECT" | "ORDER" | "LIMIT" | "FOR" | "LOCK"
        )
    }

    /// A query that is a statement. Any `WITH` has been parsed, from `start`.
    pub(super) fn outermost_query(&mut self, with: Option<With>, start: u32) -> Result<Box<Query>> {
        let mut query =
            self.nested(QUERY_LEVELS, |p| p.query_after(with, start, Place::Outermost))?;
        query.into = mem::take(&mut self.into);
        Ok(query)
    }

    pub(super) fn query(&mut self) -> Result<Box<Query>> {
        self.query_in(Place::Inner)
    }

    pub(super) fn subquery(&mut self) -> Result<Box<Query>> {
        self.parenthesized(Self::query)
    }

    /// The rest of a query whose first operand was `first`, in parentheses, from `start`.
    pub(super) fn continue_query(&mut self, first: Box<Query>, start: u32) -> Result<Box<Query>> {
        if !self.at_query_continuation() {
            return Ok(first);
        }
        self.push_down(QUERY_LEVELS)?;
        self.nested(QUERY_LEVELS, |p| p.finish_query(None, as_operand(first), start, Place::Inner))
    }

    fn query_in(&mut self, place: Place) -> Result<Box<Query>> {
        self.nested(QUERY_LEVELS, |p| {
            let start = p.start();
            let with = p.with()?;
            p.query_after(with, start, place)
        })
    }

    fn query_after(&mut self, with: Option<With>, start: u32, place: Place) -> Result<Box<Query>> {
        let first = self.query_operand(place)?;
        self.finish_query(with, first, start, place)
    }

    fn finish_query(
        &mut self,
        with: Option<With>,
        first: QueryBody,
        start: u32,
        place: Place,
    ) -> Result<Box<Query>> {
        let body = self.unions(first, place)?;
        let order_by = self.order_by()?;
        let limit = self.limit()?;
        self.optional_into(place)?;
        let locks = self.lock_clauses()?;
        self.optional_into(place)?;
        let span = self.span_from(start);
        let query = Query { with, body, order_by, limit, locks, into: Vec::new(), span };
        Ok(match query {
            Query { body: QueryBody::Nested(inner), .. } if !has_clauses(&query) => inner,
            _ => Box::new(query),
        })
    }

    pub(super) fn with(&mut self) -> Result<Option<With>> {
        self.clause("WITH", |p| {
            let recursive = p.eat("RECURSIVE");
            let tables = p.list(|p| {
                let (name, columns) = (p.identifier()?, p.optional_identifiers()?);
                p.expect("AS")?;
                Ok(CommonTable { name, columns, query: *p.subquery()? })
            })?;
            Ok(With { recursive, tables })
        })
    }

    fn unions(&mut self, first: QueryBody, place: Place) -> Result<QueryBody> {
        let first = self.intersections(first, place)?;
        let mut rest = Vec::new();
        while let Some(op) =
            self.choice(&[("UNION", SetOperator::Union), ("EXCEPT", SetOperator::Except)])
        {
            let SetOperand { op, all, body } = self.set_operand(op, place)?;
            rest.push(SetOperand { op, all, body: self.intersections(body, place)? });
        }
        Ok(set_operation(first, rest))
    }

    fn intersections(&mut self, first: QueryBody, place: Place) -> Result<QueryBody> {
        let mut rest = Vec::new();
        while self.eat("INTERSECT") {
            rest.push(self.set_operand(SetOperator::Intersect, place)?);
        }
        Ok(set_operation(first, rest))
    }

    fn set_operand(&mut self, op: SetOperator, place: Place) -> Result<SetOperand> {
        if place == Place::Outermost && !self.into.is_empty() {
            return Err(misplaced_into());
        }
        let all = self.choice(&[("ALL", true), ("DISTINCT", false), ("DISTINCTROW", false)]);
        Ok(SetOperand { op, all: all.unwrap_or(false), body: self.query_operand(place)? })
    }

    fn query_operand(&mut self, place: Place) -> Result<QueryBody> {
        if self.eat("SELECT") {
            self.select(place).map(QueryBody::Select)
        } else if self.eat("VALUES") {
            self.list(Self::explicit_values_row).map(QueryBody::Values)
        } else if self.eat("TABLE") {
            let table =
                TableRef::Table { name: self.table_name()?, alias: None, hints: Vec::new() };
            let (items, from) = (vec![SelectItem::Wildcard(None)], vec![table]);
            Ok(QueryBody::Select(Box::new(Select { items, from, ..Select::default() })))
        } else {
            self.parenthesized(|p| p.query_in(place)).map(as_operand)
        }
    }

    fn select(&mut self, place: Place) -> Result<Box<Select>> {
        let mut select = Box::<Select>::default();
        self.select_modifiers(&mut select)?;
        let first =
            if self.eat(Kind::Star) { SelectItem::Wildcard(None) } else { self.select_item()? };
        select.items = self.rest_of_list(first, Self::select_item)?;
        self.optional_into(place)?;
        if self.eat("FROM") && !self.eat("DUAL") {
            select.from = self.list(Self::table_reference)?;
        }
        select.filter = self.clause("WHERE", Self::expr)?;
        if self.begins("GROUP BY")? {
            self.group_by(&mut select)?;
        }
        select.having = self.clause("HAVING", Self::expr)?;
        select.windows = self.clause("WINDOW", |p| p.list(Self::named_window))?.unwrap_or_default();
        self.refuse("QUALIFY", "QUALIFY")?;
        Ok(select)
    }

    fn select_modifiers(&mut self, select: &mut Select) -> Result<()> {
        let mut all = false;
        loop {
            match self.keyword().as_str() {
                "ALL" => all = true,
                "DISTINCT" | "DISTINCTROW" => select.distinct = true,
                "STRAIGHT_JOIN" => select.straight_join = true,
                "SQL_CALC_FOUND_ROWS" => select.calc_found_rows = true,
                "HIGH_PRIORITY" | "SQL_SMALL_RESULT" | "SQL_BIG_RESULT" | "SQL_BUFFER_RESULT"
                | "SQL_NO_CACHE" => {}
                _ if all && select.distinct => {
                    return Err(ParseError::wrong_usage("ALL", "DISTINCT"));
                }
                _ => return Ok(()),
            }
            self.advance();
        }
    }

    fn select_item(&mut self) -> Result<SelectItem> {
        if self.at_qualified_wildcard() {
            return Ok(SelectItem::Wildcard(Some(self.table_name_with_optional_star()?)));
        }
        let start = self.start();
        let expr = self.expr()?;
        let span = self.span_from(start);
        let has_alias = self.eat("AS") || self.at_string() || self.at_identifier();
        let alias = has_alias.then(|| self.identifier_or_string()).transpose()?;
        Ok(SelectItem::Expr { expr, alias, span })
    }

    fn at_qualified_wildcard(&self) -> bool {
        let mut ahead = self.lookahead().map(|token| token.kind);
        ahead.next() == Some(Kind::Dot)
            && (ahead.next() == Some(Kind::Star) || ahead.take(2).eq([Kind::Dot, Kind::Star]))
    }

    fn group_by(&mut self, select: &mut Select) -> Result<()> {
        if self.followed_by(Kind::Open) {
            self.refuse("CUBE", "GROUP BY CUBE")?;
            if self.eat("ROLLUP") {
                (select.group_by, select.rollup) = (self.tuple(Self::expr)?, true);
                return Ok(());
            }
        }
        (select.group_by, select.rollup) = (self.list(Self::expr)?, self.eat("WITH ROLLUP"));
        Ok(())
    }

    pub(super) fn order_by(&mut self) -> Result<Vec<OrderItem>> {
        let item = |p: &mut Self| Ok(OrderItem { expr: p.expr()?, descending: p.descending() });
        Ok(self.clause("ORDER BY", |p| p.list(item))?.unwrap_or_default())
    }

    /// `[ASC | DESC]`.
    pub(super) fn descending(&mut self) -> bool {
        !self.eat("ASC") && self.eat("DESC")
    }

    pub(super) fn limit(&mut self) -> Result<Option<Limit>> {
        self.clause("LIMIT", |p| {
            let first = p.count()?;
            Ok(if p.eat(Kind::Comma) {
                Limit { count: p.count()?, offset: Some(first) }
            } else {
                Limit { count: first, offset: p.clause("OFFSET", Self::count)? }
            })
        })
    }

    fn optional_into(&mut self, place: Place) -> Result<()> {
        if !self.eat("INTO") {
            return Ok(());
        }
        self.refuse("OUTFILE", "SELECT ... INTO OUTFILE")?;
        self.refuse("DUMPFILE", "SELECT ... INTO DUMPFILE")?;
        if self.at_identifier() {
            return Err(ParseError::new(
                1327,
                format!("Undeclared variable: {}", self.identifier()?),
            ));
        }
        let variables = self.list(Self::at_name)?;
        if place == Place::Inner {
            return Err(misplaced_into());
        }
        if !mem::replace(&mut self.into, variables).is_empty() {
            return Err(ParseError::new(3953, "Multiple INTO clauses in one query block."));
        }
        Ok(())
    }

    fn lock_clauses(&mut self) -> Result<Vec<LockClause>> {
        let mut locks = Vec::new();
        loop {
            let mut lock =
                LockClause { strength: LockStrength::Share, tables: vec![], wait: LockWait::Wait };
            if self.eat("FOR") {
                lock.strength = self.expect_choice(&[
                    ("UPDATE", LockStrength::Update),
                    ("SHARE", LockStrength::Share),
                ])?;
                if self.eat("OF") {
                    lock.tables = self.list(Self::table_name_with_optional_star)?;
                }
                lock.wait = self
                    .choice(&[("NOWAIT", LockWait::NoWait), ("SKIP LOCKED", LockWait::SkipLocked)])
                    .unwrap_or(LockWait::Wait);
            } else if !self.begins("LOCK IN SHARE MODE")? {
                return Ok(locks);
            }
            locks.push(lock);
        }
    }
}

fn has_clauses(query: &Query) -> bool {
    query.with.is_some()
        || !query.order_by.is_empty()
        || query.limit.is_some()
        || !query.locks.is_empty()
}

fn as_operand(query: Box<Query>) -> QueryBody {
    if has_clauses(&query) { QueryBody::Nested(query) } else { query.body }
}

fn set_operation(first: QueryBody, rest: Vec<SetOperand>) -> QueryBody {
    if rest.is_empty() { first } else { QueryBody::SetOperation { first: Box::new(first), rest } }
}

fn misplaced_into() -> ParseError {
    let message = "Misplaced INTO clause, INTO is not allowed inside subqueries, and must be \
                   placed at end of UNION clauses.";
    ParseError::new(3954, message)
}
