//! What a statement does to the catalog, worked out before anything is locked or written.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rutile_catalog::{Catalog, Database, Relation, Table, TableName};
use rutile_kv::LockMode;
use rutile_types::Result;

use crate::apply::Step;

pub struct Change {
    pub before: Arc<Catalog>,
    after: Catalog,
    databases: BTreeSet<String>,
    relations: BTreeSet<TableName>,
    /// The ids of tables that the steps read and leave as they are.
    pub sources: Vec<u64>,
    /// What must be done to rows before the new definitions hold.
    pub steps: Vec<Step>,
    /// The insert that fills a temporary table, which the session runs itself.
    pub session_fill: Option<rutile_binder::Bound>,
    pub affected_rows: u64,
}

impl Change {
    pub fn new(before: Arc<Catalog>) -> Self {
        Self {
            after: Catalog::clone(&before),
            before,
            databases: BTreeSet::new(),
            relations: BTreeSet::new(),
            sources: Vec::new(),
            steps: Vec::new(),
            session_fill: None,
            affected_rows: 0,
        }
    }

    /// The catalog with this change made.
    pub fn after(&self) -> &Catalog {
        &self.after
    }

    pub fn is_empty(&self) -> bool {
        self.databases.is_empty() && self.relations.is_empty()
    }

    pub fn databases(&self) -> impl Iterator<Item = &String> {
        self.databases.iter()
    }

    /// The names of the tables and views that it adds, alters or removes.
    pub fn relations(&self) -> impl Iterator<Item = &TableName> {
        self.relations.iter()
    }

    pub fn put_database(&mut self, database: Database) {
        self.databases.insert(database.name.clone());
        self.after.put_database(database);
    }

    pub fn remove_database(&mut self, name: &str) {
        self.relations.extend(self.after.relations(name).map(|relation| relation.name().clone()));
        self.databases.insert(name.to_owned());
        self.after.remove_database(name);
    }

    pub fn put(&mut self, relation: Relation) -> Result<()> {
        self.relations.insert(relation.name().clone());
        self.after.put_relation(relation)
    }

    pub fn remove(&mut self, name: &TableName) {
        self.relations.insert(name.clone());
        self.after.remove_relation(name);
    }

    /// A table as it will be.
    pub fn table(&self, name: &TableName) -> Result<Arc<Table>> {
        self.after.table(name).cloned().ok_or_else(|| name.not_found())
    }

    /// Amends a table in a way that needs no checks.
    pub fn amend(&mut self, name: &TableName, amend: impl FnOnce(&mut Table)) -> Result<()> {
        let mut table = Arc::unwrap_or_clone(self.table(name)?);
        amend(&mut table);
        self.put(Relation::Table(Arc::new(table)))
    }

    /// The changed tables as they are in `catalog`.
    pub fn tables_in<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = &'a Arc<Table>> {
        self.relations.iter().filter_map(|name| catalog.table(name))
    }

    /// The changed names, and the names of their parents and children in `catalog`.
    fn family_in<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = &'a TableName> {
        let keys = self.tables_in(catalog).flat_map(|table| &table.foreign_keys);
        let children = self.relations.iter().flat_map(|name| catalog.references_to(name));
        let relatives = keys.map(|key| &key.parent).chain(children.map(|(child, _)| &child.name));
        self.relations.iter().chain(relatives)
    }

    /// The metadata locks that it needs, by table id. A relative's definition must only stay as it
    /// is, but a parent that gains or loses a key must be out of use, like the changed tables.
    pub fn locks(&self) -> BTreeMap<u64, LockMode> {
        let id = |name| self.before.table(name).map(|table| table.id);
        let family = self.family_in(&self.before).chain(self.family_in(&self.after));
        let shared = family.filter_map(id).chain(self.sources.iter().copied());
        let mut locks: BTreeMap<_, _> = shared.map(|id| (id, LockMode::Shared)).collect();
        for name in &self.relations {
            let [old, new] = [&*self.before, &self.after]
                .map(|catalog| catalog.table(name).map_or(&[][..], |table| &table.foreign_keys));
            let changed =
                old.iter().chain(new).filter(|key| old.contains(key) != new.contains(key));
            let exclusive = changed.map(|key| &key.parent).chain([name]).filter_map(id);
            locks.extend(exclusive.map(|id| (id, LockMode::Exclusive)));
        }
        locks
    }

    /// The spaces that only the new definitions name.
    pub fn fresh_spaces(&self) -> Vec<u64> {
        self.spaces_in(&self.after).difference(&self.spaces_in(&self.before)).copied().collect()
    }

    /// The spaces that only the old definitions name.
    pub fn released_spaces(&self) -> Vec<u64> {
        self.spaces_in(&self.before).difference(&self.spaces_in(&self.after)).copied().collect()
    }

    fn spaces_in(&self, catalog: &Catalog) -> BTreeSet<u64> {
        self.tables_in(catalog).flat_map(|table| &table.indexes).map(|index| index.space).collect()
    }

    /// Makes this change to a later catalog, unless that differs in something that it relies on.
    /// Locks keep its tables from changing, but not databases, views and names that were free.
    pub fn onto(&self, latest: &Catalog) -> Option<Catalog> {
        let before = &*self.before;
        if latest.version == before.version {
            return Some(self.after.clone());
        }
        let mut family = self.family_in(latest).chain(self.family_in(&self.after));
        let mut databases = self.databases().chain(self.relations().map(|name| &name.database));
        if family.any(|name| latest.relation(name) != before.relation(name))
            || databases.any(|name| latest.database(name).ok() != before.database(name).ok())
        {
            return None;
        }
        let mut next = latest.clone();
        self.relations().for_each(|name| next.remove_relation(name));
        for name in self.databases() {
            match self.after.database(name) {
                Ok(database) => next.put_database(Database::clone(database)),
                Err(_) if next.relations(name).next().is_some() => return None,
                Err(_) => next.remove_database(name),
            }
        }
        for relation in self.relations().filter_map(|name| self.after.relation(name)) {
            let database = &relation.name().database;
            let mut names = relation.as_table().into_iter().flat_map(|t| t.constraint_names());
            if names.any(|(kind, name)| next.has_constraint(database, kind, name)) {
                return None;
            }
            next.put_relation(relation.clone()).ok()?;
        }
        Some(next)
    }
}
