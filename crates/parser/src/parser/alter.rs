//! `ALTER TABLE`, and the statements about indexes that are short for it.

use super::Parser;
use crate::ast::{AlterAction, AlterTable, ColumnPosition, Statement, TableElement, TableName};
use crate::error::{ParseError, Result};
use crate::token::Kind;

impl Parser<'_> {
    /// After `ALTER TABLE`.
    pub(super) fn alter_table(&mut self) -> Result<Statement> {
        let name = self.table_name()?;
        let mut actions = Vec::new();
        if !self.at_statement_end() {
            self.list(|p| p.alter_item(&mut actions))?;
        }
        self.refuse_partition_commands()?;
        Ok(alter(name, actions))
    }

    /// After `CREATE`.
    pub(super) fn create_index(&mut self) -> Result<Statement> {
        let kind = self.index_kind();
        self.expect("INDEX")?;
        let name = self.identifier()?;
        self.index_type()?;
        self.expect("ON")?;
        let table = self.table_name()?;
        let index = self.index_def(kind, Some(name))?;
        while self.algorithm_or_lock()? {}
        Ok(alter(table, vec![AlterAction::AddIndex(index)]))
    }

    /// After `DROP INDEX`.
    pub(super) fn drop_index(&mut self) -> Result<Statement> {
        let action = self.dropped_index()?;
        self.expect("ON")?;
        let table = self.table_name()?;
        while self.algorithm_or_lock()? {}
        Ok(alter(table, vec![action]))
    }

    /// Skips advice on how to make a change, if it is here.
    fn algorithm_or_lock(&mut self) -> Result<bool> {
        let (values, code, what) = if self.eat("ALGORITHM") {
            (["INSTANT", "INPLACE", "COPY"], 1800, "ALGORITHM")
        } else if self.eat("LOCK") {
            (["NONE", "SHARED", "EXCLUSIVE"], 1801, "LOCK type")
        } else {
            return Ok(false);
        };
        self.eat(Kind::Eq);
        if self.eat("DEFAULT") || self.eat_any(&values) {
            return Ok(true);
        }
        Err(ParseError::new(code, format!("Unknown {what} '{}'", self.identifier()?)))
    }

    fn refuse_partition_commands(&self) -> Result<()> {
        if self.followed_by("PARTITION") || self.at("REMOVE PARTITIONING") {
            return Err(ParseError::unsupported("partitions"));
        }
        self.refuse_partitions()
    }

    /// What stands between two commas: any number of actions.
    fn alter_item(&mut self, actions: &mut Vec<AlterAction>) -> Result<()> {
        self.refuse_partition_commands()?;
        if self.eat("ADD") {
            return self.add(actions);
        }
        if self.algorithm_or_lock()? || self.eat_any(&["WITH VALIDATION", "WITHOUT VALIDATION"]) {
            return Ok(());
        }
        let count = actions.len();
        while let Some(option) = self.table_option()? {
            actions.push(AlterAction::Option(option));
        }
        if actions.len() == count {
            actions.push(self.alter_action()?);
        }
        Ok(())
    }

    fn add(&mut self, actions: &mut Vec<AlterAction>) -> Result<()> {
        let only_column = self.eat("COLUMN");
        if self.at(Kind::Open) {
            actions.extend(self.tuple(Self::table_element)?.into_iter().map(addition));
        } else if only_column || self.at_identifier() {
            let (column, position) = (self.column_def()?, self.column_position()?);
            actions.push(AlterAction::AddColumn { column, position });
        } else {
            actions.push(addition(self.table_element()?));
        }
        Ok(())
    }

    fn alter_action(&mut self) -> Result<AlterAction> {
        if self.eat("DROP") {
            self.drop_action()
        } else if self.eat("ALTER") {
            self.alter_member()
        } else if self.eat("RENAME") {
            self.rename_action()
        } else if let Some(renames) = self.choice(&[("CHANGE", true), ("MODIFY", false)]) {
            self.eat("COLUMN");
            let old_name = renames.then(|| self.identifier()).transpose()?;
            let (column, position) = (self.column_def()?, self.column_position()?);
            let old_name = old_name.unwrap_or_else(|| column.name.clone());
            Ok(AlterAction::ChangeColumn { old_name, column, position })
        } else if self.begins("CONVERT TO")? {
            if !self.eat_charset_keyword() {
                return Err(self.unexpected());
            }
            let charset = self.charset_name_or_default()?;
            let collation = self.clause("COLLATE", Self::charset_name)?;
            Ok(AlterAction::ConvertCharset { charset, collation })
        } else if let Some(enabled) = self.choice(&[("ENABLE", true), ("DISABLE", false)]) {
            self.expect("KEYS")?;
            Ok(AlterAction::SetKeysEnabled(enabled))
        } else if self.begins("ORDER BY")? {
            self.list(|p| Ok((p.column_name()?, p.descending())))?;
            Ok(AlterAction::Rebuild)
        } else if self.eat("FORCE") {
            Ok(AlterAction::Rebuild)
        } else {
            Err(self.unsupported_or_unexpected(&[
                ("DISCARD TABLESPACE", "tablespaces"),
                ("IMPORT TABLESPACE", "tablespaces"),
                ("SECONDARY_LOAD", "secondary engines"),
                ("SECONDARY_UNLOAD", "secondary engines"),
            ]))
        }
    }

    fn column_position(&mut self) -> Result<Option<ColumnPosition>> {
        if self.eat("FIRST") {
            return Ok(Some(ColumnPosition::First));
        }
        self.clause("AFTER", |p| p.identifier().map(ColumnPosition::After))
    }

    fn drop_action(&mut self) -> Result<AlterAction> {
        if self.begins("PRIMARY KEY")? {
            Ok(AlterAction::DropPrimaryKey)
        } else if self.eat_any(&["INDEX", "KEY"]) {
            self.dropped_index()
        } else if self.begins("FOREIGN KEY")? {
            self.identifier().map(AlterAction::DropForeignKey)
        } else if self.eat("CHECK") {
            self.identifier().map(AlterAction::DropCheck)
        } else if self.eat("CONSTRAINT") {
            self.identifier().map(AlterAction::DropConstraint)
        } else {
            self.eat("COLUMN");
            let name = self.identifier()?;
            self.eat_any(&["RESTRICT", "CASCADE"]);
            Ok(AlterAction::DropColumn(name))
        }
    }

    fn dropped_index(&mut self) -> Result<AlterAction> {
        let name = self.identifier()?;
        let primary = name.eq_ignore_ascii_case("PRIMARY");
        Ok(if primary { AlterAction::DropPrimaryKey } else { AlterAction::DropIndex(name) })
    }

    /// After the `ALTER` of an index, a check or a column.
    fn alter_member(&mut self) -> Result<AlterAction> {
        if self.eat("INDEX") {
            let index = self.identifier()?;
            let visible = self.visibility().ok_or_else(|| self.unexpected())?;
            return Ok(AlterAction::SetIndexVisible { index, visible });
        }
        if self.eat_any(&["CHECK", "CONSTRAINT"]) {
            let name = self.identifier()?;
            let enforced = self.enforcement().ok_or_else(|| self.unexpected())?;
            return Ok(AlterAction::SetCheckEnforced { name, enforced });
        }
        self.eat("COLUMN");
        let column = self.identifier()?;
        if self.begins("DROP DEFAULT")? {
            return Ok(AlterAction::SetDefault { column, default: None });
        }
        self.expect("SET")?;
        if let Some(visible) = self.visibility() {
            return Ok(AlterAction::SetColumnVisible { column, visible });
        }
        self.expect("DEFAULT")?;
        Ok(AlterAction::SetDefault { column, default: Some(self.literal_or_expr_default()?) })
    }

    fn rename_action(&mut self) -> Result<AlterAction> {
        let Some(is_column) = self.choice(&[("COLUMN", true), ("INDEX", false), ("KEY", false)])
        else {
            if !self.eat_any(&["TO", "AS"]) {
                self.eat(Kind::Eq);
            }
            return self.table_name().map(AlterAction::RenameTable);
        };
        let from = self.identifier()?;
        self.expect("TO")?;
        let to = self.identifier()?;
        Ok(if is_column {
            AlterAction::RenameColumn { from, to }
        } else {
            AlterAction::RenameIndex { from, to }
        })
    }
}

fn alter(name: TableName, actions: Vec<AlterAction>) -> Statement {
    Statement::AlterTable(Box::new(AlterTable { name, actions }))
}

fn addition(element: TableElement) -> AlterAction {
    match element {
        TableElement::Column(column) => AlterAction::AddColumn { column, position: None },
        TableElement::Index(index) => AlterAction::AddIndex(index),
        TableElement::ForeignKey(key) => AlterAction::AddForeignKey(key),
        TableElement::Check(check) => AlterAction::AddCheck(check),
    }
}
