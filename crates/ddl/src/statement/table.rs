//! `DROP`, `TRUNCATE` and `RENAME TABLE`.

use std::collections::HashSet;
use std::sync::Arc;

use rutile_catalog::{Counter, Relation, Table, TableName, View, quote_name};
use rutile_parser::ast;
use rutile_types::{Error, Result, code};

use crate::apply::Step;
use crate::define::index::NO_SPACE;
use crate::define::names::{CHECK_INFIX, FOREIGN_KEY_INFIX, follow_rename};
use crate::planner::{Planner, table_exists};

impl Planner<'_> {
    pub fn drop_tables(&mut self, names: &[ast::TableName], if_exists: bool) -> Result<()> {
        self.drop_relations(names, if_exists, |relation| Ok(relation.as_table().is_some()))?;
        self.check_no_orphans()
    }

    /// Drops all the names or none. A relation that is not `of_kind` counts as missing.
    pub fn drop_relations(
        &mut self,
        names: &[ast::TableName],
        if_exists: bool,
        of_kind: impl Fn(&Relation) -> Result<bool>,
    ) -> Result<()> {
        let unknown = |names: &str| Error::new(code::BAD_TABLE, format!("Unknown table '{names}'"));
        let (mut seen, mut missing) = (HashSet::new(), Vec::new());
        for name in names {
            let name = self.qualify(name)?;
            if !seen.insert(name.clone()) {
                let message = format!("Not unique table/alias: '{}'", name.name);
                return Err(Error::new(code::NONUNIQ_TABLE, message));
            }
            match self.catalog().relation(&name).map(&of_kind).transpose()? {
                Some(true) => self.change.remove(&name),
                _ => missing.push(name.to_string()),
            }
        }
        if !if_exists && !missing.is_empty() {
            return Err(unknown(&missing.join(",")));
        }
        missing.iter().for_each(|name| self.note(unknown(name)));
        Ok(())
    }

    /// Moves the table to empty spaces.
    pub fn truncate(&mut self, name: &TableName) -> Result<()> {
        let mut table = Arc::unwrap_or_clone(self.change.table(name)?);
        let other_child =
            self.catalog().references_to(name).find(|(child, _)| child.id != table.id);
        if let Some((child, key)) = other_child.filter(|_| self.host.foreign_key_checks()) {
            let [database, child, key] =
                [&child.name.database, &child.name.name, &key.name].map(|name| quote_name(name));
            let message = format!(
                "Cannot truncate a table referenced in a foreign key constraint \
                 ({database}.{child}, CONSTRAINT {key})"
            );
            return Err(Error::new(code::TRUNCATE_ILLEGAL_FK, message));
        }
        table.indexes.iter_mut().for_each(|index| index.space = NO_SPACE);
        (table.auto_increment, table.row_ids) = (Counter::default(), Counter::default());
        self.put_table(table)?;
        self.change.steps.push(Step::StartEmpty(name.clone()));
        Ok(())
    }

    pub fn rename(&mut self, from: &TableName, to: &TableName) -> Result<()> {
        if self.catalog().relation(to).is_some() {
            return Err(table_exists(to));
        }
        let relation = self.relation(from)?.clone();
        self.catalog().database(&to.database)?;
        match relation {
            Relation::Table(_) => self.rename_table(from, to),
            Relation::View(view) => {
                self.change.remove(from);
                let view = View { name: to.clone(), ..Arc::unwrap_or_clone(view) };
                self.change.put(Relation::View(Arc::new(view)))
            }
        }
    }

    fn rename_table(&mut self, from: &TableName, to: &TableName) -> Result<()> {
        self.amend_references_to(from, |key| key.parent = to.clone())?;
        let mut table =
            Table { name: to.clone(), ..Arc::unwrap_or_clone(self.change.table(from)?) };
        for key in &mut table.foreign_keys {
            follow_rename(&mut key.name, FOREIGN_KEY_INFIX, &from.name, &to.name)?;
        }
        for check in &mut table.checks {
            follow_rename(&mut check.name, CHECK_INFIX, &from.name, &to.name)?;
        }
        self.change.remove(from);
        let table = self.put_table(table)?;
        self.check_relatives(&table, None)
    }
}
