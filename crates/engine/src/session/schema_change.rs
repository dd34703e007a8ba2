//! Runs schema changes on behalf of a session.

use std::time::Duration;

use rutile_catalog::Catalog;
use rutile_exec::{Execution, ReservedIds, Settings};
use rutile_kv::Transaction;
use rutile_parser::ast;
use rutile_plan::{Expr, Logical, Statement};
use rutile_types::{Collation, Context, Error, Result, Value};

use super::Session;
use super::lookup::Lookup;
use super::query::strictness;
use super::transaction::read_only_error;
use crate::Outcome;

impl Session {
    pub(super) fn change_schema(
        &mut self,
        statement: &ast::Statement,
        sql: &[u8],
    ) -> Result<Outcome> {
        if !rutile_ddl::is_ddl(statement) {
            return Err(Error::internal("a statement has no handler"));
        }
        if let Some(outcome) = self.change_if_temporary(statement, sql)? {
            return Ok(outcome);
        }
        self.commit_in_place()?;
        if self.is_read_only() {
            return Err(read_only_error());
        }
        let node = self.node.clone();
        self.check_change_of_locked(statement, &node.schema.catalog())?;
        let mut host = Lookup { catalog: node.schema.catalog(), session: &mut *self };
        let affected_rows = node.schema.execute(statement, sql, &mut host)?;
        if matches!(statement, ast::Statement::DropTable { .. }) {
            self.forget_dropped_tables();
        }
        if matches!(statement, ast::Statement::DropDatabase { name, .. } if Some(name) == self.database.as_ref())
        {
            self.database = None;
            self.settings_changed();
        }
        Ok(Outcome { affected_rows, ..Outcome::default() })
    }
}

impl rutile_ddl::Host for Lookup<&mut Session> {
    fn session(&self) -> &dyn rutile_binder::Session {
        self
    }

    fn context(&mut self) -> &mut Context {
        &mut self.session.context
    }

    fn begin(&self) -> Transaction {
        let mut transaction = self.session.store_transaction();
        transaction
            .set_lock_timeout(Duration::from_secs(self.session.variables.lock_wait_timeout.0));
        transaction
    }

    fn table_locks(&mut self) -> Option<&mut Transaction> {
        self.session.locked_tables.as_mut().map(|locked| &mut locked.holder)
    }

    fn foreign_key_checks(&self) -> bool {
        self.session.variables.foreign_key_checks
    }

    fn server_collation(&self) -> Collation {
        self.session.variables.collation_server
    }

    fn evaluate(&mut self, expr: &Expr) -> Result<Value> {
        self.session.evaluate_alone(expr)
    }

    fn write(
        &mut self,
        statement: Statement<Logical>,
        catalog: &Catalog,
        transaction: &mut Transaction,
        check_foreign_keys: bool,
    ) -> Result<u64> {
        let settings = Settings { check_foreign_keys, ..self.session.execution_settings() };
        let Session { node, context, .. } = &mut *self.session;
        let statement = node.optimize(statement, true)?;
        context.strictness = strictness(&statement.action, context.sql_mode.is_strict());
        let mut execution =
            Execution::new(transaction, context, catalog, &node.memory, &[], settings);
        Ok(execution.write(&statement, &mut ReservedIds::default())?.affected)
    }
}
