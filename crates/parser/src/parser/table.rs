//! `CREATE TABLE`, with its keys, constraints and options.

use super::Parser;
use crate::ast::{
    CheckDef, CreateTable, CreateTableQuery, ForeignKeyDef, IndexDef, IndexKind, Key, KeyPart,
    ReferentialAction, Statement, TableElement, TableOption,
};
use crate::error::{ParseError, Result};
use crate::token::Kind;

/// What a storage option takes as its value.
#[derive(Clone, Copy)]
enum Takes {
    Number,
    NumberOrDefault,
    String,
    /// Also `NULL`, and a size such as `0` or `4M`.
    Name,
    OneOf(&'static [&'static str]),
}

/// The options that say only how a table is stored.
const STORAGE_OPTIONS: &[(&str, Takes)] = &[
    ("AUTOEXTEND_SIZE", Takes::Name),
    ("AVG_ROW_LENGTH", Takes::Number),
    ("CHECKSUM", Takes::Number),
    ("COMPRESSION", Takes::String),
    ("CONNECTION", Takes::String),
    ("DATA DIRECTORY", Takes::String),
    ("DELAY_KEY_WRITE", Takes::Number),
    ("ENCRYPTION", Takes::String),
    ("ENGINE_ATTRIBUTE", Takes::String),
    ("INDEX DIRECTORY", Takes::String),
    ("INSERT_METHOD", Takes::OneOf(&["NO", "FIRST", "LAST"])),
    ("KEY_BLOCK_SIZE", Takes::Number),
    ("MAX_ROWS", Takes::Number),
    ("MIN_ROWS", Takes::Number),
    ("PACK_KEYS", Takes::NumberOrDefault),
    ("PASSWORD", Takes::String),
    (
        "ROW_FORMAT",
        Takes::OneOf(&["DEFAULT", "DYNAMIC", "FIXED", "COMPRESSED", "REDUNDANT", "COMPACT"]),
    ),
    ("SECONDARY_ENGINE", Takes::Name),
    ("SECONDARY_ENGINE_ATTRIBUTE", Takes::String),
    ("STATS_AUTO_RECALC", Takes::NumberOrDefault),
    ("STATS_PERSISTENT", Takes::NumberOrDefault),
    ("STATS_SAMPLE_PAGES", Takes::NumberOrDefault),
    ("STORAGE", Takes::OneOf(&["DISK", "MEMORY"])),
    ("TABLESPACE", Takes::Name),
    ("TABLE_CHECKSUM", Takes::Number),
];

impl Parser<'_> {
    /// After `CREATE`.
    pub(super) fn create_table(&mut self) -> Result<Statement> {
        let temporary = self.eat("TEMPORARY");
        self.expect("TABLE")?;
        let mut table = Box::new(CreateTable {
            temporary,
            if_not_exists: self.begins("IF NOT EXISTS")?,
            name: self.table_name()?,
            like: None,
            elements: Vec::new(),
            options: Vec::new(),
            query: None,
        });
        let like = |p: &mut Self| p.clause("LIKE", Self::table_name);
        table.like = if self.at(Kind::Open) && self.followed_by("LIKE") {
            self.parenthesized(like)?
        } else {
            like(self)?
        };
        if table.like.is_none() {
            if self.at(Kind::Open) && !self.at_parenthesized_query() {
                table.elements = self.tuple(Self::table_element)?;
            }
            table.options = self.table_options()?;
            self.refuse_partitions()?;
            table.query = self.create_table_query()?;
        }
        Ok(Statement::CreateTable(table))
    }

    fn create_table_query(&mut self) -> Result<Option<CreateTableQuery>> {
        let ignore = self.eat("IGNORE");
        let replace = !ignore && self.eat("REPLACE");
        let found = self.eat("AS") || ignore || replace || self.at_query() || self.at(Kind::Open);
        found.then(|| Ok(CreateTableQuery { ignore, replace, query: *self.query()? })).transpose()
    }

    pub(super) fn table_element(&mut self) -> Result<TableElement> {
        if self.at_identifier() {
            return self.column_def().map(TableElement::Column);
        }
        let constraint = self.clause("CONSTRAINT", Self::optional_identifier)?;
        let is_constraint = constraint.is_some();
        let constraint = constraint.flatten();
        if self.at("CHECK") {
            return self.check(constraint).map(TableElement::Check);
        }
        if self.begins("FOREIGN KEY")? {
            let (index_name, columns) =
                (self.optional_identifier()?, self.tuple(Self::identifier)?);
            return self.references(constraint, index_name, columns).map(TableElement::ForeignKey);
        }
        let kind = if self.begins("PRIMARY KEY")? {
            IndexKind::Primary
        } else if is_constraint && !self.at("UNIQUE") {
            return Err(self.unexpected());
        } else {
            let kind = self.index_kind();
            if !self.eat_any(&["KEY", "INDEX"]) && kind == IndexKind::Plain {
                return Err(self.unexpected());
            }
            kind
        };
        let name = self.optional_identifier()?.or(constraint);
        self.index_type()?;
        self.index_def(kind, name).map(TableElement::Index)
    }

    pub(super) fn index_kind(&mut self) -> IndexKind {
        self.choice(&[
            ("UNIQUE", IndexKind::Unique),
            ("FULLTEXT", IndexKind::Fulltext),
            ("SPATIAL", IndexKind::Spatial),
        ])
        .unwrap_or(IndexKind::Plain)
    }

    /// Skips `USING BTREE` or the like, if it is here.
    pub(super) fn index_type(&mut self) -> Result<bool> {
        let found = self.eat_any(&["USING", "TYPE"]);
        if found {
            self.expect_any(&["BTREE", "HASH", "RTREE"])?;
        }
        Ok(found)
    }

    /// An index's parts and options.
    pub(super) fn index_def(&mut self, kind: IndexKind, name: Option<String>) -> Result<IndexDef> {
        let parts = self.tuple(Self::key_part)?;
        let mut index = IndexDef { kind, name, parts, comment: None, invisible: false };
        loop {
            self.refuse("WITH PARSER", "full-text parsers")?;
            if self.eat("COMMENT") {
                index.comment = Some(self.utf8_string()?);
            } else if let Some(visible) = self.visibility() {
                index.invisible = !visible;
            } else if self.eat("KEY_BLOCK_SIZE") {
                self.option_value(Self::whole_part)?;
            } else if !self.index_type()? && !self.engine_attribute()? {
                return Ok(index);
            }
        }
    }

    fn key_part(&mut self) -> Result<KeyPart> {
        let key = if self.at(Kind::Open) {
            Key::Expr(self.parenthesized(Self::expr)?)
        } else {
            let (name, prefix) = (self.identifier()?, self.optional_length()?);
            if prefix == Some(0) {
                return Err(ParseError::new(1391, format!("Key part '{name}' length cannot be 0")));
            }
            Key::Column { name, prefix }
        };
        Ok(KeyPart { key, descending: self.descending() })
    }

    /// The `REFERENCES` clause, which completes a foreign key.
    pub(super) fn references(
        &mut self,
        name: Option<String>,
        index_name: Option<String>,
        columns: Vec<String>,
    ) -> Result<ForeignKeyDef> {
        self.expect("REFERENCES")?;
        let (parent, parent_columns) = (self.table_name()?, self.optional_identifiers()?);
        // MySQL gives every foreign key the meaning of `MATCH SIMPLE`.
        self.clause("MATCH", |p| p.expect_any(&["FULL", "PARTIAL", "SIMPLE"]))?;
        let (mut on_delete, mut on_update) = (None, None);
        while (on_delete.is_none() || on_update.is_none()) && self.eat("ON") {
            let action = if on_delete.is_none() && self.eat("DELETE") {
                &mut on_delete
            } else if on_update.is_none() && self.eat("UPDATE") {
                &mut on_update
            } else {
                return Err(self.unexpected());
            };
            *action = Some(self.expect_choice(&[
                ("RESTRICT", ReferentialAction::Restrict),
                ("CASCADE", ReferentialAction::Cascade),
                ("SET NULL", ReferentialAction::SetNull),
                ("NO ACTION", ReferentialAction::NoAction),
                ("SET DEFAULT", ReferentialAction::SetDefault),
            ])?);
        }
        Ok(ForeignKeyDef {
            name,
            index_name,
            columns,
            parent,
            parent_columns,
            on_delete,
            on_update,
        })
    }

    pub(super) fn check(&mut self, name: Option<String>) -> Result<CheckDef> {
        self.expect("CHECK")?;
        let expr = self.parenthesized(Self::expr)?;
        Ok(CheckDef { name, expr, enforced: self.enforcement().unwrap_or(true) })
    }

    pub(super) fn enforcement(&mut self) -> Option<bool> {
        self.choice(&[("ENFORCED", true), ("NOT ENFORCED", false)])
    }

    /// Any number of options, with or without commas between.
    fn table_options(&mut self) -> Result<Vec<TableOption>> {
        let mut options = Vec::new();
        let mut after_comma = false;
        while let Some(option) = self.table_option()? {
            options.push(option);
            after_comma = self.eat(Kind::Comma);
        }
        if after_comma { Err(self.unexpected()) } else { Ok(options) }
    }

    pub(super) fn table_option(&mut self) -> Result<Option<TableOption>> {
        self.refuse("UNION", "MERGE tables")?;
        self.refuse("START TRANSACTION", "CREATE TABLE ... START TRANSACTION")?;
        let default = self.eat("DEFAULT");
        Ok(Some(if self.eat_charset_keyword() {
            TableOption::Charset(self.option_value(Self::charset_name)?)
        } else if self.eat("COLLATE") {
            TableOption::Collation(self.option_value(Self::charset_name)?)
        } else if default {
            return Err(self.unexpected());
        } else if self.eat("ENGINE") {
            TableOption::Engine(self.option_value(Self::identifier_or_string)?)
        } else if self.eat("AUTO_INCREMENT") {
            TableOption::AutoIncrement(self.option_value(Self::whole_part)?)
        } else if self.eat("COMMENT") {
            TableOption::Comment(self.option_value(Self::utf8_string)?)
        } else if let Some(&(name, takes)) =
            STORAGE_OPTIONS.iter().find(|(name, _)| self.eat(*name))
        {
            let value = self.option_value(|p| p.storage_value(takes))?;
            TableOption::Storage { name: name.into(), value }
        } else {
            return Ok(None);
        }))
    }

    /// `[=] value`.
    pub(super) fn option_value<T>(
        &mut self,
        value: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.eat(Kind::Eq);
        value(self)
    }

    fn storage_value(&mut self, takes: Takes) -> Result<String> {
        let text = self.text();
        match takes {
            Takes::String => return self.utf8_string(),
            Takes::Name if self.eat("NULL") || self.eat(Kind::Integer) => {}
            Takes::Name => return self.identifier_or_string(),
            Takes::NumberOrDefault if self.eat("DEFAULT") => {}
            Takes::Number | Takes::NumberOrDefault if self.eat(Kind::Hex) => {}
            Takes::Number | Takes::NumberOrDefault => return Ok(self.whole_part()?.to_string()),
            Takes::OneOf(words) => self.expect_any(words)?,
        }
        Ok(String::from_utf8_lossy(text).to_ascii_uppercase())
    }
}
