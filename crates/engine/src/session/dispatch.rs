//! Routes each statement that has no plan of its own.

use rutile_binder::Source;
use rutile_parser::ast::Statement;
use rutile_types::{Result, Value};

use super::Session;
use crate::{Outcome, ResultSink};

impl Session {
    pub(super) fn dispatch(
        &mut self,
        statement: &Statement,
        source: Source<'_>,
        parameters: &[Value],
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        match statement {
            Statement::Begin { read_only, consistent_snapshot } => {
                self.unlock_tables()?;
                self.begin(*read_only, *consistent_snapshot)?
            }
            Statement::Commit(completion) => self.complete(true, *completion)?,
            Statement::Rollback(completion) => self.complete(false, *completion)?,
            Statement::Savepoint(name) => self.set_savepoint(name),
            Statement::RollbackToSavepoint(name) => self.return_to_savepoint(name, true)?,
            Statement::ReleaseSavepoint(name) => self.return_to_savepoint(name, false)?,
            Statement::LockTables(requests) => self.lock_tables(requests)?,
            Statement::UnlockTables => self.unlock_tables()?,
            Statement::Empty => {}

            Statement::Set(items) => self.set(items, source, parameters)?,
            Statement::SetTransaction { scope, isolation, read_only } => {
                self.set_transaction(*scope, *isolation, *read_only)?;
            }
            Statement::Use(database) => self.use_database(database)?,
            Statement::Do(exprs) => {
                drop(self.evaluate(&exprs.iter().collect::<Vec<_>>(), source, parameters)?)
            }

            Statement::Prepare { name, source } => {
                self.require_thread()?;
                self.prepare_named(name, source)?;
            }
            Statement::Execute { name, using } => return self.execute_named(name, using, sink),
            Statement::Deallocate(name) => drop(self.take_named(name, "DEALLOCATE PREPARE")?),

            Statement::Show(show) => return self.show(show, source, parameters, sink),
            Statement::Explain { analyze, format, statement } => {
                return self.explain(statement, *analyze, format.as_deref(), source, sink);
            }
            Statement::Kill { query_only, id } => self.kill(id, *query_only, source, parameters)?,
            Statement::SetPassword { user, if_exists, plugin, password } => {
                self.set_password(user, *if_exists, plugin.as_deref(), password)?;
            }
            Statement::Maintain { op, tables } => return self.maintain(*op, tables, sink),
            _ => return self.change_schema(statement, source.sql),
        }
        Ok(Outcome::default())
    }
}
