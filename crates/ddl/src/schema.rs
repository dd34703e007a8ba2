//! The current catalog, and the order in which a change locks, commits and becomes visible.
//!
//! A change waits for its tables while it holds nothing else, so changes of other tables go on.
//! It publishes the new catalog before it unlocks: a statement that gets a table's shared lock and
//! then finds the version unchanged has the table's current definition.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::{Mutex, RwLock};
use rutile_catalog::Catalog;
use rutile_kv::{Kv, LockMode, Transaction};
use rutile_parser::ast;
use rutile_table::lock_definition;
use rutile_types::Result;

use crate::change::Change;
use crate::planner::Planner;
use crate::records::{self, Ids};
use crate::{Host, apply};

/// The stored catalog and its current version.
pub struct Schema {
    pub(crate) kv: Kv,
    pub(crate) ids: Ids,
    current: RwLock<Arc<Catalog>>,
    version: AtomicU64,
    /// Held from the last look at the current catalog until its successor is published.
    publishing: Mutex<()>,
}

impl Schema {
    /// Reads the definitions and counters, and drops the spaces of changes that never committed.
    pub fn load(kv: Kv) -> Result<Self> {
        let (catalog, ids) = records::load(&kv)?;
        let version = AtomicU64::new(catalog.version);
        let current = RwLock::new(Arc::new(catalog));
        Ok(Self { kv, ids, current, version, publishing: Mutex::new(()) })
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.current.read().clone()
    }

    #[inline]
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::Acquire)
    }

    /// Runs a schema change, wholly or not at all, and gives the rows that MySQL counts for it.
    /// It blocks, and the session's own transaction must have ended.
    pub fn execute(
        &self,
        statement: &ast::Statement,
        sql: &[u8],
        host: &mut dyn Host,
    ) -> Result<u64> {
        let context = host.context();
        let earlier_warnings = (context.warnings.len(), context.warning_count);
        let mut locks = Locks::acquire(BTreeMap::new(), host)?;
        loop {
            let context = host.context();
            context.check_interrupt()?;
            context.warnings.truncate(earlier_warnings.0);
            context.warning_count = earlier_warnings.1;

            let mut change = Planner::new(self.catalog(), sql, &self.ids, host).plan(statement)?;
            let wanted = change.locks();
            if !locks.cover(&wanted) {
                // Always taking all locks in one order keeps changes from deadlocking each other.
                drop(locks);
                locks = Locks::acquire(wanted, host)?;
                if self.catalog().version != change.before.version {
                    continue;
                }
            }
            let outcome = apply::run_steps(&mut change, host);
            let published = outcome.and_then(|()| self.publish(&change, host));
            // A commit that failed may yet be on disk, but then the store takes no more writes.
            // If the spaces cannot be dropped now, the next start drops them.
            if published != Ok(true) {
                _ = records::drop_spaces(&self.kv, change.fresh_spaces());
            }
            if published? {
                return Ok(change.affected_rows);
            }
        }
    }

    /// False if another change has meanwhile taken a name that this one relies on.
    fn publish(&self, change: &Change, host: &dyn Host) -> Result<bool> {
        if change.is_empty() {
            return Ok(true);
        }
        let _publishing = self.publishing.lock();
        let latest = self.catalog();
        let Some(mut next) = change.onto(&latest) else { return Ok(false) };
        next.version = latest.version + 1;
        records::store(change, host.begin())?;
        self.replace(next);
        Ok(true)
    }

    /// Gives the same definitions a new version, so that all plans are made again. It blocks.
    pub fn renew_version(&self) {
        let _publishing = self.publishing.lock();
        let mut next = Catalog::clone(&self.catalog());
        next.version += 1;
        self.replace(next);
    }

    fn replace(&self, next: Catalog) {
        // A reader of the new version waits for the lock, and so never gets the old catalog.
        let mut current = self.current.write();
        self.version.store(next.version, Ordering::Release);
        *current = Arc::new(next);
    }
}

/// Metadata locks by table id, in a transaction that does nothing else.
struct Locks {
    held: BTreeMap<u64, LockMode>,
    _transaction: Transaction,
}

impl Locks {
    fn acquire(wanted: BTreeMap<u64, LockMode>, host: &mut dyn Host) -> Result<Self> {
        let mut transaction = host.begin();
        let holder = host.table_locks().unwrap_or(&mut transaction);
        wanted.iter().try_for_each(|(&id, &mode)| lock_definition(holder, id, mode))?;
        Ok(Self { held: wanted, _transaction: transaction })
    }

    fn cover(&self, wanted: &BTreeMap<u64, LockMode>) -> bool {
        wanted.iter().all(|(id, mode)| self.held.get(id) == Some(mode))
    }
}
