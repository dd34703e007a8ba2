//! `INSERT`, `REPLACE`, `UPDATE` and `DELETE`.

use super::Parser;
use crate::ast::{
    Assignment, Delete, Expr, Insert, InsertSource, RowAlias, Statement, TableRef, Update, With,
};
use crate::error::{ParseError, Result};
use crate::token::Kind;

impl Parser<'_> {
    pub(super) fn insert(&mut self) -> Result<Statement> {
        let replace = self.expect_choice(&[("INSERT", false), ("REPLACE", true)])?;
        if !self.eat_any(&["LOW_PRIORITY", "DELAYED"]) && !replace {
            self.eat("HIGH_PRIORITY");
        }
        let ignore = !replace && self.eat("IGNORE");
        self.eat("INTO");
        let table = self.table_name()?;
        self.refuse_partitions()?;

        let mut columns = Vec::new();
        let source = if self.eat("SET") {
            let row;
            (columns, row) = self.assignments()?.into_iter().map(|a| (a.column, a.value)).unzip();
            InsertSource::Values(vec![row])
        } else {
            if self.at(Kind::Open) && !self.at_parenthesized_query() {
                columns = self.tuple_or_empty(Self::column_name)?;
            }
            self.insert_source()?
        };

        let (mut row_alias, mut on_duplicate) = (None, Vec::new());
        if !replace {
            if matches!(source, InsertSource::Values(_)) && self.eat("AS") {
                let (name, columns) = (self.identifier()?, self.optional_identifiers()?);
                row_alias = Some(RowAlias { name, columns });
            }
            if self.begins("ON DUPLICATE KEY UPDATE")? {
                on_duplicate = self.assignments()?;
            }
        }
        let insert = Insert { replace, ignore, table, columns, source, row_alias, on_duplicate };
        Ok(Statement::Insert(Box::new(insert)))
    }

    fn insert_source(&mut self) -> Result<InsertSource> {
        if self.at("VALUES ROW") {
            self.advance();
            self.list(Self::explicit_values_row).map(InsertSource::Values)
        } else if self.eat_any(&["VALUES", "VALUE"]) {
            self.list(Self::values_row).map(InsertSource::Values)
        } else {
            self.query().map(InsertSource::Query)
        }
    }

    fn values_row(&mut self) -> Result<Vec<Expr>> {
        self.tuple_or_empty(Self::expr_or_default)
    }

    pub(super) fn explicit_values_row(&mut self) -> Result<Vec<Expr>> {
        self.expect("ROW")?;
        self.values_row()
    }

    fn assignments(&mut self) -> Result<Vec<Assignment>> {
        self.list(|p| {
            let column = p.column_name()?;
            p.assignment_operator()?;
            Ok(Assignment { column, value: p.expr_or_default()? })
        })
    }

    pub(super) fn assignment_operator(&mut self) -> Result<()> {
        if self.eat(Kind::ColonEq) { Ok(()) } else { self.expect(Kind::Eq) }
    }

    pub(super) fn update(&mut self, with: Option<With>) -> Result<Statement> {
        self.expect("UPDATE")?;
        self.eat("LOW_PRIORITY");
        let ignore = self.eat("IGNORE");
        let tables = self.list(Self::table_reference)?;
        self.expect("SET")?;
        let assignments = self.assignments()?;
        let filter = self.clause("WHERE", Self::expr)?;
        let order_by = self.order_by()?;
        let limit = self.clause("LIMIT", Self::count)?;
        if matches!(tables[..], [TableRef::Join(_)] | [_, _, ..]) {
            if !order_by.is_empty() {
                return Err(ParseError::wrong_usage("UPDATE", "ORDER BY"));
            }
            if limit.is_some() {
                return Err(ParseError::wrong_usage("UPDATE", "LIMIT"));
            }
        }
        let update = Update { with, ignore, tables, assignments, filter, order_by, limit };
        Ok(Statement::Update(Box::new(update)))
    }

    pub(super) fn delete(&mut self, with: Option<With>) -> Result<Statement> {
        self.expect("DELETE")?;
        let mut ignore = false;
        while let Some(is_ignore) =
            self.choice(&[("LOW_PRIORITY", false), ("QUICK", false), ("IGNORE", true)])
        {
            ignore |= is_ignore;
        }

        let from_first = self.eat("FROM");
        let mut targets = self.list(Self::table_name_with_optional_star)?;
        let ends_in_star = self.sql[..self.previous_end as usize].ends_with(b"*");
        let from = if from_first && targets.len() == 1 && !ends_in_star && !self.at("USING") {
            let (name, alias) = (targets.remove(0), self.table_alias()?);
            self.refuse_partitions()?;
            vec![TableRef::Table { name, alias, hints: Vec::new() }]
        } else {
            self.expect(if from_first { "USING" } else { "FROM" })?;
            self.list(Self::table_reference)?
        };

        let filter = self.clause("WHERE", Self::expr)?;
        let (order_by, limit) = if targets.is_empty() {
            (self.order_by()?, self.clause("LIMIT", Self::count)?)
        } else {
            (Vec::new(), None)
        };
        let delete = Delete { with, ignore, targets, from, filter, order_by, limit };
        Ok(Statement::Delete(Box::new(delete)))
    }
}
