//! Schema objects as immutable, versioned data. It knows nothing of where they are stored.
//!
//! A [`Catalog`] is cheap to clone, and a change copies only the path to what changed, so a
//! statement keeps the version that it began with. Database and table names are case-sensitive,
//! as on MySQL for Linux; column, index and constraint names are not.

mod table;

use std::sync::Arc;

use imbl::{OrdMap, OrdSet};
use rutile_types::{Collation, DataType, Error, Result, code};
use serde::{Deserialize, Serialize};

pub use table::*;

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Grows with each published change.
    pub version: u64,
    databases: OrdMap<String, (Arc<Database>, OrdMap<String, Relation>)>,
    /// For each parent, the tables whose foreign keys name it. The parent need not exist.
    children: OrdMap<TableName, OrdSet<TableName>>,
    /// The names of constraints, in lower case, each after its database.
    constraints: OrdSet<(String, ConstraintKind, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Database {
    pub name: String,
    pub collation: Collation,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TableName {
    pub database: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Relation {
    Table(Arc<Table>),
    View(Arc<View>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub name: TableName,
    pub columns: Vec<String>,
    /// What the query called its columns when the view was made, and their types then.
    pub selected: Vec<(String, DataType)>,
    /// `UNDEFINED`, `MERGE` or `TEMPTABLE`.
    pub algorithm: String,
    /// User and host.
    pub definer: (String, String),
    /// `SQL SECURITY INVOKER`.
    pub invoker: bool,
    /// The query as it was written, with the settings that give the text its meaning.
    pub sql: Vec<u8>,
    pub default_database: Option<String>,
    pub sql_mode: String,
    pub collation: Collation,
}

impl Catalog {
    pub fn database(&self, name: &str) -> Result<&Arc<Database>> {
        let found = self.databases.get(name).map(|(database, _)| database);
        found.ok_or_else(|| Error::new(code::BAD_DB, format!("Unknown database '{name}'")))
    }

    pub fn databases(&self) -> impl Iterator<Item = &Arc<Database>> {
        self.databases.values().map(|(database, _)| database)
    }

    pub fn relation(&self, name: &TableName) -> Option<&Relation> {
        self.databases.get(&name.database)?.1.get(&name.name)
    }

    pub fn table(&self, name: &TableName) -> Option<&Arc<Table>> {
        self.relation(name)?.as_table()
    }

    /// The tables and views of a database, by name.
    pub fn relations(&self, database: &str) -> impl Iterator<Item = &Relation> {
        self.databases.get(database).into_iter().flat_map(|(_, relations)| relations.values())
    }

    /// The foreign keys that point at `parent`, each with the table that holds it.
    pub fn references_to<'a>(
        &'a self,
        parent: &TableName,
    ) -> impl Iterator<Item = (&'a Arc<Table>, &'a ForeignKey)> {
        let children = self.children.get(parent).into_iter().flatten();
        children.filter_map(|child| self.table(child)).flat_map(move |child| {
            let keys = child.foreign_keys.iter().filter(move |key| key.parent == *parent);
            keys.map(move |key| (child, key))
        })
    }

    /// The foreign keys that point at this very table. None does at a temporary one of the same name.
    pub fn children_of<'a>(
        &'a self,
        parent: &Table,
    ) -> impl Iterator<Item = (&'a Arc<Table>, &'a ForeignKey)> {
        self.references_to(&parent.name).filter(|_| !parent.temporary)
    }

    pub fn has_constraint(&self, database: &str, kind: ConstraintKind, name: &str) -> bool {
        self.constraints.contains(&(database.to_owned(), kind, name.to_lowercase()))
    }

    /// Adds a database, or changes its options.
    pub fn put_database(&mut self, database: Database) {
        let relations = self.databases.remove(&database.name).map(|(_, relations)| relations);
        let entry = (Arc::new(database), relations.unwrap_or_default());
        self.databases.insert(entry.0.name.clone(), entry);
    }

    pub fn remove_database(&mut self, name: &str) {
        let names: Vec<_> = self.relations(name).map(|relation| relation.name().clone()).collect();
        names.iter().for_each(|name| self.remove_relation(name));
        self.databases.remove(name);
    }

    /// Adds a table or view, or replaces the one with its name.
    pub fn put_relation(&mut self, relation: Relation) -> Result<()> {
        let name = relation.name().clone();
        self.database(&name.database)?;
        self.remove_relation(&name);
        for key in relation.as_table().into_iter().flat_map(|table| &table.foreign_keys) {
            self.children.entry(key.parent.clone()).or_default().insert(name.clone());
        }
        for (kind, constraint) in relation.as_table().iter().flat_map(|t| t.constraint_names()) {
            self.constraints.insert((name.database.clone(), kind, constraint.to_lowercase()));
        }
        self.databases[&name.database].1.insert(name.name, relation);
        Ok(())
    }

    pub fn remove_relation(&mut self, name: &TableName) {
        let Some((_, relations)) = self.databases.get_mut(&name.database) else { return };
        let Some(Relation::Table(table)) = relations.remove(&name.name) else { return };
        for (kind, constraint) in table.constraint_names() {
            self.constraints.remove(&(name.database.clone(), kind, constraint.to_lowercase()));
        }
        for key in &table.foreign_keys {
            if let Some(children) = self.children.get_mut(&key.parent) {
                children.remove(name);
                if children.is_empty() {
                    self.children.remove(&key.parent);
                }
            }
        }
    }
}

impl Relation {
    pub fn name(&self) -> &TableName {
        match self {
            Self::Table(table) => &table.name,
            Self::View(view) => &view.name,
        }
    }

    pub fn as_table(&self) -> Option<&Arc<Table>> {
        match self {
            Self::Table(table) => Some(table),
            Self::View(_) => None,
        }
    }
}

impl TableName {
    pub fn new(database: impl Into<String>, name: impl Into<String>) -> Self {
        Self { database: database.into(), name: name.into() }
    }

    pub fn not_found(&self) -> Error {
        Error::new(code::NO_SUCH_TABLE, format!("Table '{self}' doesn't exist"))
    }
}

impl std::fmt::Display for TableName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.database, self.name)
    }
}

/// Whether two column, index or constraint names are the same name.
pub fn same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// A name in backticks, as it is safe to put into a statement.
pub fn quote_name(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}
