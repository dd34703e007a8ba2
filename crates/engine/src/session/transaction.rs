//! When transactions begin and end.

use rutile_catalog::same_name;
use rutile_kv::{Savepoint, Transaction};
use rutile_parser::ast::{Completion, Isolation};
use rutile_table::sql_error;
use rutile_types::{Error, Result, code};

use super::Session;
use crate::Outcome;

pub(super) struct Open {
    pub kv: Transaction,
    pub isolation: Isolation,
    pub read_only: bool,
    /// False if it commits with the statement that began it.
    pub spans_statements: bool,
    savepoints: Vec<(String, Savepoint)>,
}

/// What is `None` comes from the session's variables.
#[derive(Clone, Copy, Default)]
pub(super) struct Characteristics {
    pub isolation: Option<Isolation>,
    pub read_only: Option<bool>,
}

impl Open {
    /// Whether each statement reads from a snapshot of its own, and locks no gaps.
    pub fn reads_committed(&self) -> bool {
        matches!(self.isolation, Isolation::ReadCommitted | Isolation::ReadUncommitted)
    }
}

impl Session {
    /// A transaction of the store that `KILL` can interrupt.
    pub(super) fn store_transaction(&self) -> Transaction {
        let mut transaction = self.node.kv.begin();
        transaction.set_interrupt(self.remote.interrupt.clone());
        transaction
    }

    fn open(&self, wanted: Characteristics, spans_statements: bool) -> Open {
        Open {
            kv: self.store_transaction(),
            isolation: wanted.isolation.unwrap_or(self.variables.transaction_isolation),
            read_only: wanted.read_only.unwrap_or(self.variables.transaction_read_only),
            spans_statements,
            savepoints: Vec::new(),
        }
    }

    /// Makes sure that there is a transaction. A statement without tables does not start one that
    /// lasts, nor use up a `SET TRANSACTION`.
    pub(super) fn join_transaction(&mut self, uses_tables: bool) -> &mut Open {
        let open = match self.transaction.take() {
            Some(open) => open,
            None if uses_tables => {
                let wanted = std::mem::take(&mut self.next_transaction);
                self.open(wanted, !self.variables.autocommit)
            }
            None => self.open(Characteristics::default(), false),
        };
        self.transaction.insert(open)
    }

    pub(super) fn end_transaction_with_statement(&mut self, result: &Result<Outcome>) {
        let Some(open) = &mut self.transaction else { return };
        match result {
            Ok(_) if !open.spans_statements => self.start_commit(),
            Err(error) if !open.spans_statements || error.is(code::LOCK_DEADLOCK) => {
                self.transaction = None
            }
            _ if open.reads_committed() => open.kv.release_snapshot(),
            _ => {}
        }
    }

    /// The statement will not end before this commit is durable.
    pub(super) fn start_commit(&mut self) {
        if let Some(open) = self.transaction.take_if(|open| open.kv.has_writes()) {
            self.running.commit = Some(open.kv.commit());
        }
        self.transaction = None;
    }

    /// The implicit commit ahead of a statement that is not transactional.
    pub(super) fn commit_in_place(&mut self) -> Result<()> {
        self.require_thread()?;
        self.start_commit();
        self.running
            .commit
            .take()
            .map_or(Ok(()), |commit| commit.wait().map(drop))
            .map_err(sql_error)
    }

    pub(super) fn begin(
        &mut self,
        read_only: Option<bool>,
        consistent_snapshot: bool,
    ) -> Result<()> {
        if consistent_snapshot && self.transaction.is_some() {
            // The snapshot must include what this session commits now.
            self.commit_in_place()?;
        }
        self.start_commit();
        let mut wanted = std::mem::take(&mut self.next_transaction);
        wanted.read_only = read_only.or(wanted.read_only);
        let mut open = self.open(wanted, true);
        if consistent_snapshot && open.isolation == Isolation::RepeatableRead {
            open.kv.snapshot().map_err(sql_error)?;
        }
        self.transaction = Some(open);
        Ok(())
    }

    pub(super) fn complete(&mut self, commit: bool, completion: Completion) -> Result<()> {
        // A chained transaction ends `LOCK TABLES`, as `BEGIN` does.
        let unlocks = completion.chain == Some(true) && self.locked_tables.is_some();
        if unlocks {
            self.require_thread()?;
        }
        let same = Characteristics {
            isolation: self.transaction.as_ref().map(|open| open.isolation),
            read_only: self.transaction.as_ref().map(|open| open.read_only),
        };
        if commit {
            self.start_commit();
        }
        if unlocks {
            self.transaction = None;
            self.unlock_tables()?;
        }
        self.next_transaction = Characteristics::default();
        self.transaction = (completion.chain == Some(true)).then(|| self.open(same, true));
        if completion.release == Some(true) {
            self.remote.killed.notify_one();
        }
        Ok(())
    }

    pub(super) fn set_savepoint(&mut self, name: &str) {
        let open = self.join_transaction(true);
        open.savepoints.retain(|(other, _)| !same_name(other, name));
        open.savepoints.push((name.to_owned(), open.kv.savepoint()));
    }

    /// Forgets the savepoints after this one, and then either rolls back to it or forgets it too.
    pub(super) fn return_to_savepoint(&mut self, name: &str, roll_back: bool) -> Result<()> {
        let found = self.transaction.as_mut().and_then(|open| {
            Some((open.savepoints.iter().position(|(other, _)| same_name(other, name))?, open))
        });
        let Some((at, open)) = found else {
            return Err(Error::new(
                code::SP_DOES_NOT_EXIST,
                format!("SAVEPOINT {name} does not exist"),
            ));
        };
        if roll_back {
            open.kv.rollback_to(open.savepoints[at].1);
        }
        open.savepoints.truncate(at + usize::from(roll_back));
        Ok(())
    }

    pub(super) fn is_read_only(&self) -> bool {
        let next = self.next_transaction.read_only.unwrap_or(self.variables.transaction_read_only);
        self.transaction.as_ref().map_or(next, |open| open.read_only)
    }
}

pub(super) fn read_only_error() -> Error {
    let message = "Cannot execute statement in a READ ONLY transaction.";
    Error::new(code::CANT_EXECUTE_IN_READ_ONLY_TRANSACTION, message)
}
