//! Sends a schema change to the session's temporary tables, if it means those.

use std::sync::Arc;

use rutile_catalog::{Catalog, TableName};
use rutile_ddl::TemporaryChange;
use rutile_parser::ast::{self, Statement};
use rutile_types::Result;

use super::Session;
use super::lookup::Lookup;
use crate::Outcome;
use crate::plan_cache::Plan;

/// With the shared catalog that its query was bound to.
type Planned = (TemporaryChange, Arc<Catalog>);

impl Session {
    /// `None` if the statement is not about temporary tables. Only the statements that say
    /// `TEMPORARY` leave the transaction open.
    pub(super) fn change_if_temporary(
        &mut self,
        statement: &Statement,
        sql: &[u8],
    ) -> Result<Option<Outcome>> {
        match statement {
            Statement::CreateTable(create) if create.temporary => {}
            Statement::DropTable { temporary: true, .. } => {}
            Statement::AlterTable(alter) if self.is_temporary(&alter.name) => {
                self.commit_in_place()?
            }
            Statement::TruncateTable(name) if self.is_temporary(name) => self.commit_in_place()?,
            Statement::DropTable { names, if_exists, .. }
                if names.iter().any(|name| self.is_temporary(name)) =>
            {
                let (own, shared) = names.iter().cloned().partition(|name| self.is_temporary(name));
                let drop = |names, temporary| Statement::DropTable {
                    names,
                    temporary,
                    if_exists: *if_exists,
                };
                let change = self.plan_temporary(&drop(own, true), sql)?;
                self.change_schema(&drop(shared, false), sql)?;
                self.accept_temporary(change);
                return Ok(Some(Outcome::default()));
            }
            _ => return Ok(None),
        }
        let mut change = self.plan_temporary(statement, sql)?;
        let affected_rows = match self.fill_temporary(&mut change) {
            Ok(rows) => rows,
            Err(error) => {
                self.temporary_tables.abandon(change.0);
                return Err(error);
            }
        };
        self.accept_temporary(change);
        Ok(Some(Outcome { affected_rows, ..Outcome::default() }))
    }

    /// A lookup whose catalog also shows the temporary tables.
    pub(super) fn lookup_with_temporary(&self) -> Result<Lookup<&Self>> {
        let mut lookup = self.lookup();
        self.temporary_tables.overlay(Arc::make_mut(&mut lookup.catalog))?;
        Ok(lookup)
    }

    pub(super) fn drop_temporary_tables(&mut self) {
        self.transaction = None;
        self.temporary_tables.clear();
        self.temporary_tables.free_unused(&self.node.kv);
    }

    fn is_temporary(&self, name: &ast::TableName) -> bool {
        let database = name.database.as_ref().or(self.database.as_ref());
        database
            .is_some_and(|it| self.temporary_tables.get(&TableName::new(it, &name.name)).is_some())
    }

    fn plan_temporary(&mut self, statement: &Statement, sql: &[u8]) -> Result<Planned> {
        self.require_thread()?;
        let node = self.node.clone();
        let (shared, own) =
            (node.schema.catalog(), node.schema.catalog_of(&self.temporary_tables)?);
        let mut host = Lookup { catalog: shared.clone(), session: self };
        Ok((node.schema.change_temporary(own, statement, sql, &mut host)?, shared))
    }

    /// Gives the rows that the statement reports.
    fn fill_temporary(&mut self, (change, catalog): &mut Planned) -> Result<u64> {
        let Some(insert) = change.fill.take() else { return Ok(change.affected_rows) };
        let plan = Plan::new(insert, catalog.clone(), &self.node, true)?;
        Ok(self.run_write(&plan, &[])?.affected_rows)
    }

    fn accept_temporary(&mut self, (change, _): Planned) {
        self.temporary_tables.accept(change);
        self.settings_changed();
    }
}
