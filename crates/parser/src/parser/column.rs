//! Column definitions.

use super::Parser;
use super::function::niladic;
use crate::ast::{ColumnDef, ColumnDefault, ExprKind, Generated, UnaryOp};
use crate::error::Result;
use crate::token::Kind;

impl Parser<'_> {
    pub(super) fn column_def(&mut self) -> Result<Box<ColumnDef>> {
        let name = self.identifier()?;
        let serial = self.at("SERIAL");
        let mut column = Box::new(ColumnDef {
            name,
            data_type: self.data_type()?,
            collation: None,
            nullable: None,
            default: None,
            on_update_now: None,
            auto_increment: false,
            primary_key: false,
            unique: false,
            comment: None,
            invisible: false,
            generated: None,
            checks: Vec::new(),
        });
        if serial {
            make_serial(&mut column);
        }
        column.collation = self.clause("COLLATE", Self::charset_name)?;
        if self.begins("GENERATED ALWAYS AS")? || self.eat("AS") {
            let expr = self.parenthesized(Self::expr)?;
            let stored = !self.eat("VIRTUAL") && self.eat("STORED");
            column.generated = Some(Generated { expr, stored });
        }
        while self.column_attribute(&mut column)? {}
        if self.at("REFERENCES") {
            self.references(None, None, Vec::new())?;
        }
        Ok(column)
    }

    /// Parses an attribute, if one is here.
    fn column_attribute(&mut self, column: &mut ColumnDef) -> Result<bool> {
        self.refuse("SRID", "spatial types")?;
        if self.eat("NULL") {
            column.nullable = Some(true);
        } else if self.eat("NOT") {
            if !self.eat("SECONDARY") {
                self.expect("NULL")?;
                column.nullable = Some(false);
            }
        } else if self.eat("DEFAULT") {
            column.default = Some(match self.now()? {
                Some(digits) => ColumnDefault::Now(digits),
                None => self.literal_or_expr_default()?,
            });
        } else if self.begins("ON UPDATE")? {
            column.on_update_now = Some(self.now()?.ok_or_else(|| self.unexpected())?);
        } else if self.eat("AUTO_INCREMENT") {
            column.auto_increment = true;
        } else if self.begins("SERIAL DEFAULT VALUE")? {
            make_serial(column);
        } else if self.begins("PRIMARY KEY")? || self.eat("KEY") {
            column.primary_key = true;
        } else if self.eat_any(&["UNIQUE KEY", "UNIQUE"]) {
            column.unique = true;
        } else if self.eat("COMMENT") {
            column.comment = Some(self.utf8_string()?);
        } else if self.eat("COLLATE") {
            column.collation = Some(self.charset_name()?);
        } else if let Some(visible) = self.visibility() {
            column.invisible = !visible;
        } else if self.at("CONSTRAINT") || self.at("CHECK") {
            let name = self.clause("CONSTRAINT", Self::optional_identifier)?.flatten();
            column.checks.push(self.check(name)?);
        } else if self.eat("COLUMN_FORMAT") {
            self.expect_any(&["FIXED", "DYNAMIC", "DEFAULT"])?;
        } else if self.eat("STORAGE") {
            self.expect_any(&["DISK", "MEMORY", "DEFAULT"])?;
        } else {
            return self.engine_attribute();
        }
        Ok(true)
    }

    /// `CURRENT_TIMESTAMP` or a synonym, if it is here, as its digits of fraction.
    fn now(&mut self) -> Result<Option<u64>> {
        let is_now = self.at("NOW") && self.touches_parenthesis()
            || matches!(niladic(self.keyword().as_str()), Some(("now", _)));
        if !is_now {
            return Ok(None);
        }
        self.advance();
        if !self.at(Kind::Open) {
            return Ok(Some(0));
        }
        self.parenthesized(|p| if p.at(Kind::Close) { Ok(0) } else { p.unsigned() }).map(Some)
    }

    pub(super) fn literal_or_expr_default(&mut self) -> Result<ColumnDefault> {
        if self.at(Kind::Open) {
            return self.parenthesized(Self::expr).map(ColumnDefault::Expr);
        }
        let start = self.start();
        let negative = self.eat(Kind::Minus);
        if (negative || self.eat(Kind::Plus)) && !self.at_number() {
            return Err(self.unexpected());
        }
        let literal = self.literal()?.ok_or_else(|| self.unexpected())?;
        Ok(ColumnDefault::Literal(if negative {
            self.node(start, ExprKind::Unary { op: UnaryOp::Negate, expr: Box::new(literal) })
        } else {
            literal
        }))
    }

    pub(super) fn visibility(&mut self) -> Option<bool> {
        self.choice(&[("VISIBLE", true), ("INVISIBLE", false)])
    }

    /// Skips a setting that is addressed to a storage engine, if one is here.
    pub(super) fn engine_attribute(&mut self) -> Result<bool> {
        let found = self.eat_any(&["ENGINE_ATTRIBUTE", "SECONDARY_ENGINE_ATTRIBUTE"]);
        if found {
            self.eat(Kind::Eq);
            self.string()?;
        }
        Ok(found)
    }
}

fn make_serial(column: &mut ColumnDef) {
    (column.nullable, column.auto_increment, column.unique) = (Some(false), true, true);
}
