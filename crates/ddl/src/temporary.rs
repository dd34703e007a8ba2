//! Temporary tables, which belong to one session.
//!
//! Their rows lie in spaces like any others, but no stored definition names those, so the next
//! start drops whatever a crash left. A change of one is planned like any other, against a catalog
//! that holds nothing else, and needs no lock.

use std::collections::BTreeMap;
use std::sync::Arc;

use rutile_binder::Bound;
use rutile_catalog::{Catalog, Database, Relation, Table, TableName};
use rutile_kv::{Kv, SpaceId};
use rutile_parser::ast::Statement;
use rutile_types::Result;

use crate::planner::Planner;
use crate::{Host, Schema, apply};

#[derive(Default)]
pub struct TemporaryTables {
    tables: BTreeMap<TableName, Arc<Table>>,
    version: u64,
    /// Spaces that no table names, but to which the open transaction may have written.
    unused_spaces: Vec<u64>,
}

/// A change whose rows are in place, but for those of `fill`.
pub struct TemporaryChange {
    /// The insert of `CREATE TEMPORARY TABLE ... SELECT`, for the session's own transaction.
    pub fill: Option<Bound>,
    pub affected_rows: u64,
    tables: Vec<(TableName, Option<Arc<Table>>)>,
    fresh_spaces: Vec<u64>,
    released_spaces: Vec<u64>,
    version: u64,
}

impl TemporaryTables {
    pub fn get(&self, name: &TableName) -> Option<&Arc<Table>> {
        self.tables.get(name)
    }

    /// 0 without tables. Otherwise no other set of tables has it, in any session.
    pub fn version(&self) -> u64 {
        if self.tables.is_empty() { 0 } else { self.version }
    }

    /// Puts the tables into a catalog, in place of those that they hide.
    pub fn overlay(&self, catalog: &mut Catalog) -> Result<()> {
        for (name, table) in &self.tables {
            // A temporary table outlives its database.
            if catalog.database(&name.database).is_err() {
                catalog.put_database(Database {
                    name: name.database.clone(),
                    collation: table.collation,
                });
            }
            catalog.put_relation(Relation::Table(table.clone()))?;
        }
        Ok(())
    }

    pub fn accept(&mut self, change: TemporaryChange) {
        for (name, table) in change.tables {
            match table {
                Some(table) => self.tables.insert(name, table),
                None => self.tables.remove(&name),
            };
        }
        self.unused_spaces.extend(change.released_spaces);
        self.version = change.version;
    }

    pub fn abandon(&mut self, change: TemporaryChange) {
        self.unused_spaces.extend(change.fresh_spaces);
    }

    pub fn clear(&mut self) {
        for table in std::mem::take(&mut self.tables).values() {
            self.unused_spaces.extend(table.indexes.iter().map(|index| index.space));
        }
    }

    /// Frees the rows of dropped tables, without waiting. The session has no open transaction.
    /// Whatever cannot be dropped now is tried again by the next call, or else by the next start.
    #[inline]
    pub fn free_unused(&mut self, kv: &Kv) {
        if self.unused_spaces.is_empty() {
            return;
        }
        let mut transaction = kv.begin();
        transaction.set_blocking(false);
        self.unused_spaces.retain(|&space| transaction.drop_space(SpaceId(space)).is_err());
        drop(transaction.commit());
    }
}

impl Schema {
    /// A catalog of the databases and these tables alone.
    pub fn catalog_of(&self, tables: &TemporaryTables) -> Result<Catalog> {
        let mut catalog = Catalog::default();
        self.catalog().databases().for_each(|it| catalog.put_database(Database::clone(it)));
        tables.overlay(&mut catalog)?;
        Ok(catalog)
    }

    /// Runs a statement on the temporary tables in `catalog`. It blocks.
    pub fn change_temporary(
        &self,
        catalog: Catalog,
        statement: &Statement,
        sql: &[u8],
        host: &mut dyn Host,
    ) -> Result<TemporaryChange> {
        let version = self.ids.next()?;
        let planner = Planner::new(Arc::new(catalog), sql, &self.ids, host);
        let mut change = Planner { temporary: true, ..planner }.plan(statement)?;
        if let Err(error) = apply::run_steps(&mut change, host) {
            _ = crate::records::drop_spaces(&self.kv, change.fresh_spaces());
            return Err(error);
        }
        let table = |name: &TableName| (name.clone(), change.after().table(name).cloned());
        Ok(TemporaryChange {
            tables: change.relations().map(table).collect(),
            fresh_spaces: change.fresh_spaces(),
            released_spaces: change.released_spaces(),
            affected_rows: change.affected_rows,
            fill: change.session_fill,
            version,
        })
    }
}
