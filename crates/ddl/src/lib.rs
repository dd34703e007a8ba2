//! Schema changes, and the stored catalog that they change. It knows nothing of sockets, of the
//! optimizer or of operators: where rows must be computed, it hands a plan to its [`Host`].
//!
//! ```text
//! statement --plan--> Change --lock--> steps on rows --commit--> publish --> unlock
//!                     new definitions  fill fresh spaces,        one transaction
//!                     and steps        verify foreign keys
//! ```
//!
//! Planning touches no row. Steps write only to spaces that no definition names yet, so a failure
//! or a crash before the commit leaves every table as it was, and the next start drops the spaces.

mod apply;
mod change;
mod define;
mod planner;
mod records;
mod schema;
mod statement;
mod temporary;
#[cfg(test)]
mod tests;

use rutile_catalog::Catalog;
use rutile_kv::Transaction;
use rutile_parser::ast;
use rutile_plan::{Expr, Logical, Statement};
use rutile_types::{Collation, Context, Result, Value};

pub use define::column::json_column_type;
pub use schema::Schema;
pub use temporary::{TemporaryChange, TemporaryTables};

/// What a schema change needs of the session that runs it.
pub trait Host {
    fn session(&self) -> &dyn rutile_binder::Session;

    fn context(&mut self) -> &mut Context;

    /// A blocking transaction, with the session's interrupt and `lock_wait_timeout`.
    fn begin(&self) -> Transaction;

    /// The transaction that holds the locks of the session's `LOCK TABLES`. A change takes its own
    /// there, so that it does not wait for the session itself.
    fn table_locks(&mut self) -> Option<&mut Transaction> {
        None
    }

    fn foreign_key_checks(&self) -> bool;

    fn server_collation(&self) -> Collation;

    /// The value of an expression that reads no column.
    fn evaluate(&mut self, expr: &Expr) -> Result<Value>;

    /// Optimises and runs an insert, and gives its affected rows. The caller holds the metadata
    /// locks in another transaction, so this must take none.
    fn write(
        &mut self,
        statement: Statement<Logical>,
        catalog: &Catalog,
        transaction: &mut Transaction,
        check_foreign_keys: bool,
    ) -> Result<u64>;
}

/// Whether [`Schema::execute`] runs this statement.
pub fn is_ddl(statement: &ast::Statement) -> bool {
    use ast::Statement::*;
    matches!(
        statement,
        CreateDatabase { .. }
            | AlterDatabase { .. }
            | DropDatabase { .. }
            | CreateTable(_)
            | AlterTable(_)
            | DropTable { .. }
            | RenameTable(_)
            | TruncateTable(_)
            | CreateView(_)
            | DropView { .. }
    )
}
