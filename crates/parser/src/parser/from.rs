//! Table references and joins.
//!
//! A condition belongs to the nearest join that has none yet, as a closing bracket does to the
//! nearest open one, so joins wait on a stack. Those still waiting at the end are cross joins, and
//! group to the left:
//!
//! ```text
//! a LEFT JOIN b JOIN c ON x ON y    is    a LEFT JOIN (b JOIN c ON x) ON y
//! a JOIN b LEFT JOIN c ON x         is    (a JOIN b) LEFT JOIN c ON x
//! ```

use super::Parser;
use crate::ast::{
    IndexHint, IndexHintKind, IndexHintPurpose, Join, JoinCondition, JoinKind, Query, TableRef,
};
use crate::error::{ParseError, Result};
use crate::token::Kind;

/// What a join counts towards the limit on depth. It leaves room for more than MySQL's 61 tables.
const JOIN_LEVELS: usize = 4;

/// Joins that apply from left to right.
struct Chain {
    first: TableRef,
    steps: Vec<(JoinKind, TableRef, JoinCondition)>,
}

impl Chain {
    fn new(first: TableRef) -> Self {
        Self { first, steps: Vec::new() }
    }

    fn into_tree(self) -> TableRef {
        self.steps.into_iter().fold(self.first, |left, (kind, right, condition)| {
            TableRef::Join(Box::new(Join { kind, left, right, condition }))
        })
    }
}

/// What parentheses may hold in `FROM`.
enum Parenthesized {
    Query(Box<Query>),
    Tables(TableRef),
}

impl Parser<'_> {
    pub(super) fn table_reference(&mut self) -> Result<TableRef> {
        self.nested(0, |p| {
            let first = p.table_factor()?;
            p.joins(first)
        })
    }

    fn joins(&mut self, first: TableRef) -> Result<TableRef> {
        let mut waiting = Vec::new();
        let mut chain = Chain::new(first);
        loop {
            let natural = self.eat("NATURAL");
            if let Some(kind) = self.join_kind(natural)? {
                self.count_join()?;
                let right = self.table_factor()?;
                if natural {
                    chain.steps.push((kind, right, JoinCondition::Natural));
                } else {
                    waiting.push((chain, kind));
                    chain = Chain::new(right);
                }
                continue;
            }
            let Some((mut left, kind)) = waiting.pop() else { return Ok(chain.into_tree()) };
            if let Some(condition) = self.join_condition()? {
                left.steps.push((kind, chain.into_tree(), condition));
            } else if matches!(kind, JoinKind::Inner | JoinKind::Straight) {
                left.steps.push((kind, chain.first, JoinCondition::None));
                left.steps.extend(chain.steps);
            } else {
                return Err(self.unexpected());
            }
            chain = left;
        }
    }

    /// A join may end up above the tables before it or those after it, so it deepens both.
    fn count_join(&mut self) -> Result<()> {
        self.depth += JOIN_LEVELS;
        self.push_down(JOIN_LEVELS)
    }

    fn join_kind(&mut self, natural: bool) -> Result<Option<JoinKind>> {
        if !natural && self.eat("STRAIGHT_JOIN") {
            return Ok(Some(JoinKind::Straight));
        }
        let outer = self.choice(&[("LEFT", JoinKind::Left), ("RIGHT", JoinKind::Right)]);
        if outer.is_some() {
            self.eat("OUTER");
        } else if !(self.eat("INNER") || natural || self.eat("CROSS") || self.at("JOIN")) {
            return Ok(None);
        }
        self.expect("JOIN")?;
        Ok(Some(outer.unwrap_or(JoinKind::Inner)))
    }

    fn join_condition(&mut self) -> Result<Option<JoinCondition>> {
        if self.eat("ON") {
            return Ok(Some(JoinCondition::On(self.expr()?)));
        }
        self.clause("USING", |p| p.tuple(Self::identifier).map(JoinCondition::Using))
    }

    fn table_factor(&mut self) -> Result<TableRef> {
        if self.at(Kind::Open) {
            let inside = self.parenthesized_tables()?;
            return self.finish_factor(inside);
        }
        if self.eat("LATERAL") {
            let query = self.subquery()?;
            return self.derived_table(query, true);
        }
        if self.eat(Kind::OpenBrace) {
            self.expect("OJ")?;
            let tables = self.nested(1, Self::table_reference)?;
            self.expect(Kind::CloseBrace)?;
            return Ok(tables);
        }
        if self.eat("JSON_TABLE") {
            return self.json_table();
        }
        let name = self.table_name()?;
        self.refuse_partitions()?;
        let (alias, hints) = (self.table_alias()?, self.index_hints()?);
        self.refuse("TABLESAMPLE", "TABLESAMPLE")?;
        Ok(TableRef::Table { name, alias, hints })
    }

    pub(super) fn refuse_partitions(&self) -> Result<()> {
        self.refuse("PARTITION", "partitions")
    }

    fn finish_factor(&mut self, inside: Parenthesized) -> Result<TableRef> {
        match inside {
            Parenthesized::Query(query) => self.derived_table(query, false),
            Parenthesized::Tables(tables) => Ok(tables),
        }
    }

    fn parenthesized_tables(&mut self) -> Result<Parenthesized> {
        self.nested(1, |p| p.parenthesized(Self::query_or_tables))
    }

    fn query_or_tables(&mut self) -> Result<Parenthesized> {
        if self.at_query() {
            return self.query().map(Parenthesized::Query);
        }
        let start = self.start();
        let first = if self.at(Kind::Open) {
            match self.parenthesized_tables()? {
                Parenthesized::Query(first)
                    if self.at(Kind::Close) || self.at_query_continuation() =>
                {
                    return self.continue_query(first, start).map(Parenthesized::Query);
                }
                inside => self.finish_factor(inside)?,
            }
        } else {
            self.table_factor()?
        };
        let mut chain = Chain::new(self.joins(first)?);
        while self.eat(Kind::Comma) {
            self.count_join()?;
            chain.steps.push((JoinKind::Inner, self.table_reference()?, JoinCondition::None));
        }
        Ok(Parenthesized::Tables(chain.into_tree()))
    }

    fn derived_table(&mut self, query: Box<Query>, lateral: bool) -> Result<TableRef> {
        let alias = self
            .table_alias()?
            .ok_or_else(|| ParseError::new(1248, "Every derived table must have its own alias"))?;
        Ok(TableRef::Derived { query, alias, columns: self.optional_identifiers()?, lateral })
    }

    fn index_hints(&mut self) -> Result<Vec<IndexHint>> {
        let mut hints = Vec::new();
        while let Some(kind) = self.choice(&[
            ("USE", IndexHintKind::Use),
            ("FORCE", IndexHintKind::Force),
            ("IGNORE", IndexHintKind::Ignore),
        ]) {
            self.expect_any(&["INDEX", "KEY"])?;
            let purpose = self.clause("FOR", |p| {
                p.expect_choice(&[
                    ("JOIN", IndexHintPurpose::Join),
                    ("ORDER BY", IndexHintPurpose::OrderBy),
                    ("GROUP BY", IndexHintPurpose::GroupBy),
                ])
            })?;
            let index =
                |p: &mut Self| if p.eat("PRIMARY") { Ok("PRIMARY".into()) } else { p.identifier() };
            let indexes = match kind {
                IndexHintKind::Use => self.tuple_or_empty(index)?,
                _ => self.tuple(index)?,
            };
            hints.push(IndexHint { kind, purpose, indexes });
        }
        Ok(hints)
    }
}
