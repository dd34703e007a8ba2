//! Transactions, savepoints and table locks.

use super::Parser;
use super::ddl::TABLES;
use crate::ast::{Completion, Isolation, Scope, Statement, TableLock};
use crate::error::Result;
use crate::token::Kind;

impl Parser<'_> {
    /// After `START`.
    pub(super) fn start_transaction(&mut self) -> Result<Statement> {
        self.refuse("REPLICA", "replication")?;
        self.refuse("GROUP_REPLICATION", "replication")?;
        self.expect("TRANSACTION")?;
        let (mut read_only, mut consistent_snapshot) = (None, false);
        if !self.at_statement_end() {
            self.list(|p| {
                if p.begins("WITH CONSISTENT SNAPSHOT")? {
                    consistent_snapshot = true;
                    return Ok(());
                }
                let mode = p.read_only()?;
                if read_only.replace(mode) == Some(!mode) { Err(p.unexpected()) } else { Ok(()) }
            })?;
        }
        Ok(Statement::Begin { read_only, consistent_snapshot })
    }

    fn read_only(&mut self) -> Result<bool> {
        self.expect("READ")?;
        self.expect_choice(&[("ONLY", true), ("WRITE", false)])
    }

    /// After `COMMIT`.
    pub(super) fn commit(&mut self) -> Result<Statement> {
        self.eat("WORK");
        self.completion().map(Statement::Commit)
    }

    /// After `ROLLBACK`.
    pub(super) fn rollback(&mut self) -> Result<Statement> {
        self.eat("WORK");
        if self.eat("TO") {
            self.eat("SAVEPOINT");
            return self.identifier().map(Statement::RollbackToSavepoint);
        }
        self.completion().map(Statement::Rollback)
    }

    fn completion(&mut self) -> Result<Completion> {
        let chain =
            self.clause("AND", |p| p.expect_choice(&[("CHAIN", true), ("NO CHAIN", false)]))?;
        let release = self.choice(&[("RELEASE", true), ("NO RELEASE", false)]);
        if chain == Some(true) && release == Some(true) {
            return Err(self.unexpected());
        }
        Ok(Completion { chain, release })
    }

    /// After `SET [scope] TRANSACTION`.
    pub(super) fn set_transaction(&mut self, scope: Option<Scope>) -> Result<Statement> {
        let (mut isolation, mut read_only) = (None, None);
        loop {
            if isolation.is_none() && self.begins("ISOLATION LEVEL")? {
                isolation = Some(self.expect_choice(&[
                    ("READ UNCOMMITTED", Isolation::ReadUncommitted),
                    ("READ COMMITTED", Isolation::ReadCommitted),
                    ("REPEATABLE READ", Isolation::RepeatableRead),
                    ("SERIALIZABLE", Isolation::Serializable),
                ])?);
            } else if read_only.is_none() {
                read_only = Some(self.read_only()?);
            } else {
                return Err(self.unexpected());
            }
            if isolation.is_some() && read_only.is_some() || !self.eat(Kind::Comma) {
                return Ok(Statement::SetTransaction { scope, isolation, read_only });
            }
        }
    }

    /// After `LOCK` or `UNLOCK`.
    pub(super) fn tables_keyword(&mut self) -> Result<()> {
        self.refuse("INSTANCE", "LOCK INSTANCE")?;
        self.expect_any(TABLES)
    }

    pub(super) fn table_lock(&mut self) -> Result<TableLock> {
        let (table, alias) = (self.table_name()?, self.table_alias()?);
        let write =
            self.expect_choice(&[("READ LOCAL", false), ("READ", false), ("WRITE", true)])?;
        Ok(TableLock { table, alias, write })
    }
}
