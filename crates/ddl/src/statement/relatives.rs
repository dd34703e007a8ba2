//! Keeps the two ends of each foreign key in agreement.
//!
//! With `foreign_key_checks` off a parent may be missing, but one that exists always fits: it is
//! checked whenever either table is created, renamed or altered.

use std::collections::BTreeSet;

use rutile_catalog::{ForeignKey, Relation, Table, TableName};
use rutile_types::{Error, Result, code};

use crate::define::data_type::holds_unchanged;
use crate::define::foreign_key::{
    ForeignKeyDraft, check_column_pairs, parent_columns, parent_index,
};
use crate::planner::Planner;

impl Planner<'_> {
    /// Finds the parents of the keys that a statement adds to `table`, and spells their columns.
    pub fn find_parents(&self, table: &mut Table, added: &[String]) -> Result<()> {
        if self.temporary && !added.is_empty() {
            return Err(Error::new(code::CANNOT_ADD_FOREIGN, "Cannot add foreign key constraint"));
        }
        for at in 0..table.foreign_keys.len() {
            let key = &table.foreign_keys[at];
            if !added.contains(&key.name) {
                continue;
            }
            let parent = match self.catalog().relation(&key.parent) {
                _ if key.parent == table.name => &*table,
                Some(Relation::Table(parent)) => parent,
                None if !self.host.foreign_key_checks() => continue,
                _ => {
                    let parent = &key.parent.name;
                    let message = format!("Failed to open the referenced table '{parent}'");
                    return Err(Error::new(code::FK_CANNOT_OPEN_PARENT, message));
                }
            };
            let columns = parent_columns(key, parent)?.into_iter();
            let names = columns.map(|column| parent.columns[column].name.clone()).collect();
            table.foreign_keys[at].parent_columns = names;
        }
        Ok(())
    }

    /// Checks every key from and to `table`, which was `old` if it is being altered.
    pub fn check_relatives(&self, table: &Table, old: Option<&Table>) -> Result<()> {
        let any_collation = old.is_some() && !self.host.foreign_key_checks();
        for key in &table.foreign_keys {
            if table.index_leading_with(&key.columns).is_none() {
                return Err(needed_index(old, table, &key.columns));
            }
            if let Some(parent) = self.catalog().table(&key.parent) {
                check_column_pairs(table, key, parent, any_collation)?;
            }
        }
        for (child, key) in self.catalog().references_to(&table.name) {
            check_column_pairs(child, key, table, any_collation)?;
            let columns = parent_columns(key, table)?;
            parent_index(key, table).map_err(|missing| match old {
                Some(old) if self.change.before.references_to(&old.name).any(|(_, k)| k == key) => {
                    needed_index(Some(old), table, &columns)
                }
                _ => missing,
            })?;
        }
        for key in &table.foreign_keys {
            self.catalog()
                .table(&key.parent)
                .map(|parent| parent_index(key, parent))
                .transpose()?;
        }
        Ok(())
    }

    /// Refuses a conversion that could change the values on one side of a key.
    pub fn check_keyed_values_stay(&self, old: &Table, new: &Table) -> Result<()> {
        let converted = |&at: &usize| {
            let column = &new.columns[at];
            let was = old.columns.iter().find(|was| was.id == column.id);
            was.is_some_and(|was| !holds_unchanged(&was.ty, &column.ty))
        };
        for (child, key) in self.catalog().references_to(&new.name) {
            if let Some(at) = parent_columns(key, new)?.into_iter().find(converted) {
                let message = format!(
                    "Cannot change column '{}': used in a foreign key constraint '{}' of table '{}'",
                    new.columns[at].name, key.name, child.name
                );
                return Err(Error::new(code::FK_COLUMN_CANNOT_CHANGE_CHILD, message));
            }
        }
        let was_there = |key: &&ForeignKey| old.foreign_keys.iter().any(|was| was.name == key.name);
        for key in new.foreign_keys.iter().filter(was_there) {
            if let Some(&at) = key.columns.iter().find(|at| converted(at)) {
                let message = format!(
                    "Cannot change column '{}': used in a foreign key constraint '{}'",
                    new.columns[at].name, key.name
                );
                return Err(Error::new(code::FK_COLUMN_CANNOT_CHANGE, message));
            }
        }
        Ok(())
    }

    /// Refuses to drop a column of `table` that one of `keys`, or another table's key, uses.
    pub fn check_unkeyed(
        &self,
        table: &Table,
        column: &str,
        keys: &[ForeignKeyDraft],
    ) -> Result<()> {
        let has =
            |names: &[String]| names.iter().any(|name| rutile_catalog::same_name(name, column));
        let needed = |key: &ForeignKey| {
            format!(
                "Cannot drop column '{column}': needed in a foreign key constraint '{}'",
                key.name
            )
        };
        if let Some(own) = keys.iter().find(|own| has(&own.columns)) {
            return Err(Error::new(code::FK_COLUMN_CANNOT_DROP, needed(&own.key)));
        }
        let stays = |key: &ForeignKey| keys.iter().any(|own| own.key.name == key.name);
        for (child, key) in self.catalog().references_to(&table.name) {
            if has(&key.parent_columns) && (child.id != table.id || stays(key)) {
                let message = format!("{} of table '{}'", needed(key), child.name.name);
                return Err(Error::new(code::FK_COLUMN_CANNOT_DROP_CHILD, message));
            }
        }
        Ok(())
    }

    /// Refuses to drop a table while a key of a remaining table points at it.
    pub fn check_no_orphans(&self) -> Result<()> {
        let mut references =
            self.change.relations().flat_map(|it| self.catalog().references_to(it));
        match references.next().filter(|_| self.host.foreign_key_checks()) {
            None => Ok(()),
            Some((child, key)) => {
                let message = format!(
                    "Cannot drop table '{}' referenced by a foreign key constraint '{}' on table '{}'.",
                    key.parent.name, key.name, child.name.name
                );
                Err(Error::new(code::FK_CANNOT_DROP_PARENT, message))
            }
        }
    }

    pub fn amend_references_to(
        &mut self,
        parent: &TableName,
        amend: impl Fn(&mut ForeignKey),
    ) -> Result<()> {
        let children = self.catalog().references_to(parent).map(|(child, _)| child.name.clone());
        children.collect::<BTreeSet<_>>().iter().try_for_each(|child| {
            self.change.amend(child, |child| {
                child.foreign_keys.iter_mut().filter(|key| key.parent == *parent).for_each(&amend);
            })
        })
    }
}

/// Error 1553, for the index of `old` that led with what are now `columns` of `new`.
fn needed_index(old: Option<&Table>, new: &Table, columns: &[usize]) -> Error {
    let name = old.and_then(|old| {
        let was_at = |&at: &usize| old.columns.iter().position(|was| was.id == new.columns[at].id);
        let columns = columns.iter().map(was_at).collect::<Option<Vec<_>>>()?;
        Some(old.indexes[old.index_leading_with(&columns)?].name.as_str())
    });
    let name = name.unwrap_or("<unknown key name>");
    let message = format!("Cannot drop index '{name}': needed in a foreign key constraint");
    Error::new(code::DROP_INDEX_FK, message)
}
