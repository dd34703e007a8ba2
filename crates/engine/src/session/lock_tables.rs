//! `LOCK TABLES`. The session holds metadata locks in a transaction apart, which outlasts its commits.
//!
//! | The session asks for | Its lock is | Others may |
//! |---|---|---|
//! | `READ` | frozen | read |
//! | `WRITE` | exclusive | do nothing |
//!
//! Until it unlocks, its statements may use only those tables, and take no metadata locks of their
//! own, so they never queue behind someone who waits for this very session.

use std::time::Duration;

use hashbrown::{HashMap, HashSet};
use rutile_catalog::{Catalog, TableName};
use rutile_kv::{LockMode, Transaction};
use rutile_parser::ast::{self, Statement, TableLock};
use rutile_table::lock_definition;
use rutile_types::{Error, Result, code};

use super::Session;
use super::transaction::read_only_error;
use crate::plan_cache::Plan;
use crate::table_use::Wanted;

pub(super) struct LockedTables {
    pub holder: Transaction,
    /// By table id, whether the session may write. Tables locked for a foreign key are not here.
    usable: HashMap<u64, bool>,
}

impl LockedTables {
    pub fn check(&self, id: Option<u64>, name: &str, write: bool) -> Result<()> {
        match id.and_then(|id| self.usable.get(&id)) {
            None => Err(Error::new(
                code::TABLE_NOT_LOCKED,
                format!("Table '{name}' was not locked with LOCK TABLES"),
            )),
            Some(false) if write => Err(Error::new(
                code::TABLE_NOT_LOCKED_FOR_WRITE,
                format!("Table '{name}' was locked with a READ lock and can't be updated"),
            )),
            Some(_) => Ok(()),
        }
    }
}

impl Session {
    pub(super) fn lock_tables(&mut self, requests: &[TableLock]) -> Result<()> {
        let mut aliases = HashSet::new();
        for TableLock { table, alias, .. } in requests {
            let alias = alias.as_ref().unwrap_or(&table.name);
            if !aliases.insert((table.database.as_ref().or(self.database.as_ref()), alias)) {
                let message = format!("Not unique table/alias: '{alias}'");
                return Err(Error::new(code::NONUNIQ_TABLE, message));
            }
        }
        drop(aliases);
        self.commit_in_place()?;
        self.locked_tables = None;
        if self.is_read_only() && requests.iter().any(|request| request.write) {
            return Err(read_only_error());
        }
        while self.locked_tables.is_none() {
            self.context.check_interrupt()?;
            self.locked_tables = self.try_lock_tables(requests)?.map(Box::new);
        }
        Ok(())
    }

    /// `None` if it gave way in a deadlock, or the schema changed while it waited.
    fn try_lock_tables(&self, requests: &[TableLock]) -> Result<Option<LockedTables>> {
        let (lookup, mut wanted, mut usable) = (self.lookup(), Wanted::default(), HashMap::new());
        for request in requests {
            let tables = rutile_binder::base_tables(&request.table, &lookup)?;
            for table in tables.iter().filter(|table| !table.temporary) {
                *usable.entry(table.id).or_default() |= request.write;
                wanted.add(table, LockMode::Frozen);
                if request.write {
                    wanted.add(table, LockMode::Exclusive);
                    wanted.add_related(&lookup.catalog, table, LockMode::Frozen);
                    wanted.add_cascades(&lookup.catalog, table, LockMode::Exclusive);
                }
            }
        }
        let mut holder = self.store_transaction();
        holder.set_lock_timeout(Duration::from_secs(self.variables.lock_wait_timeout.0));
        match wanted.0.iter().try_for_each(|(&id, &mode)| lock_definition(&mut holder, id, mode)) {
            Err(error) if error.is(code::LOCK_DEADLOCK) => return Ok(None),
            locked => locked?,
        }
        let is_current = lookup.catalog.version == self.node.schema.version();
        Ok(is_current.then_some(LockedTables { holder, usable }))
    }

    /// Commits, but only if tables are locked.
    pub(super) fn unlock_tables(&mut self) -> Result<()> {
        if self.locked_tables.is_some() {
            self.commit_in_place()?;
            self.locked_tables = None;
        }
        Ok(())
    }

    /// Checks that the plan keeps to the locked tables, and takes its locks beside theirs.
    #[cold]
    pub(super) fn use_locked_tables(&mut self, plan: &Plan) -> Result<()> {
        let Some(locked) = &mut self.locked_tables else { return Ok(()) };
        for table in plan.tables().filter(|table| !table.temporary) {
            locked.check(Some(table.id), &table.name.name, plan.changed_ids.contains(&table.id))?;
        }
        // These are held already, unless the session has since added a foreign key.
        locked.holder.set_blocking(self.running.may_block);
        let held = plan
            .locks
            .iter()
            .try_for_each(|&(id, mode)| lock_definition(&mut locked.holder, id, mode));
        drop(locked.holder.take_lock_wait());
        locked.holder.set_blocking(true);
        held
    }

    /// Under `LOCK TABLES`, only tables that are locked for writing may be changed.
    pub(super) fn check_change_of_locked(
        &self,
        statement: &Statement,
        catalog: &Catalog,
    ) -> Result<()> {
        let Some(locked) = &self.locked_tables else { return Ok(()) };
        let check = |name: &ast::TableName| {
            let database = name.database.as_ref().or(self.database.as_ref());
            let table = database.and_then(|it| catalog.table(&TableName::new(it, &name.name)));
            locked.check(table.map(|table| table.id), &name.name, true)
        };
        match statement {
            Statement::CreateTable(create) => check(&create.name),
            Statement::AlterTable(alter) => check(&alter.name),
            Statement::TruncateTable(name) => check(name),
            Statement::DropTable { names, .. } => names.iter().try_for_each(check),
            Statement::RenameTable(pairs) => {
                // A name that an earlier pair gave belongs to a table that has been checked.
                let is_given = |at: usize| pairs[..at].iter().any(|(_, new)| *new == pairs[at].0);
                (0..pairs.len()).filter(|&at| !is_given(at)).try_for_each(|at| check(&pairs[at].0))
            }
            _ => Err(Error::new(
                code::LOCK_OR_ACTIVE_TRANSACTION,
                "Can't execute the given command because you have active locked tables or an \
                 active transaction",
            )),
        }
    }

    /// Dropping the last of the locked tables ends `LOCK TABLES`.
    pub(super) fn forget_dropped_tables(&mut self) {
        let Some(locked) = &self.locked_tables else { return };
        let catalog = self.node.schema.catalog();
        let relations = catalog.databases().flat_map(|database| catalog.relations(&database.name));
        let mut tables = relations.filter_map(|relation| relation.as_table());
        if !tables.any(|table| locked.usable.contains_key(&table.id)) {
            self.locked_tables = None;
        }
    }
}
