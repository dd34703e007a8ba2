//! Tells statements apart by their first word.

use super::Parser;
use crate::Parsed;
use crate::ast::{Maintenance, PrepareSource, Statement};
use crate::error::Result;
use crate::token::Kind;

/// The other statements of MySQL: their first words, and the feature that an error names.
const UNSUPPORTED: &[(&str, &str)] = &[
    ("BINLOG", "replication"),
    ("CACHE INDEX", "key caches"),
    ("CALL", "stored procedures"),
    ("CHANGE REPLICATION", "replication"),
    ("CHECKSUM", "CHECKSUM TABLE"),
    ("CLONE", "CLONE"),
    ("FLUSH", "FLUSH"),
    ("GET", "GET DIAGNOSTICS"),
    ("GRANT", "GRANT"),
    ("HANDLER", "HANDLER"),
    ("HELP", "HELP"),
    ("IMPORT TABLE", "IMPORT TABLE"),
    ("INSTALL", "plugins and components"),
    ("LOAD DATA", "LOAD DATA"),
    ("LOAD INDEX", "key caches"),
    ("LOAD XML", "LOAD XML"),
    ("PURGE", "binary logs"),
    ("REPAIR", "REPAIR TABLE"),
    ("RESET", "RESET"),
    ("RESIGNAL", "RESIGNAL"),
    ("RESTART", "RESTART"),
    ("REVOKE", "REVOKE"),
    ("SHUTDOWN", "SHUTDOWN"),
    ("SIGNAL", "SIGNAL"),
    ("STOP", "replication"),
    ("UNINSTALL", "plugins and components"),
    ("XA", "XA transactions"),
];

impl Parser<'_> {
    pub fn first_statement(mut self) -> Result<Parsed> {
        let statement = if self.at_statement_end() { Statement::Empty } else { self.statement()? };
        if !self.at_statement_end() {
            return Err(self.unexpected());
        }
        let end = self.lexer.next_statement();
        // Comments make an empty statement, but a `;` alone may only close the input.
        if end < self.sql.len() && self.sql[..self.start() as usize].trim_ascii_start().is_empty() {
            return Err(self.unexpected());
        }
        Ok(Parsed { statement, parameters: self.parameters, end })
    }

    pub(super) fn at_statement_end(&self) -> bool {
        matches!(self.token.kind, Kind::Semicolon | Kind::End)
    }

    fn statement(&mut self) -> Result<Statement> {
        let rest: fn(&mut Self) -> Result<Statement> = match self.keyword().as_str() {
            "CREATE" => Self::create,
            "ALTER" => Self::alter,
            "DROP" => Self::drop,
            "RENAME" => Self::rename,
            "TRUNCATE" => |p| {
                p.eat("TABLE");
                p.table_name().map(Statement::TruncateTable)
            },
            "ANALYZE" => |p| p.maintain(Maintenance::Analyze),
            "CHECK" => |p| p.maintain(Maintenance::Check),
            "OPTIMIZE" => |p| p.maintain(Maintenance::Optimize),
            "BEGIN" => |p| {
                p.eat("WORK");
                Ok(Statement::Begin { read_only: None, consistent_snapshot: false })
            },
            "START" => Self::start_transaction,
            "COMMIT" => Self::commit,
            "ROLLBACK" => Self::rollback,
            "SAVEPOINT" => |p| p.identifier().map(Statement::Savepoint),
            "RELEASE" => |p| {
                p.expect("SAVEPOINT")?;
                p.identifier().map(Statement::ReleaseSavepoint)
            },
            "LOCK" => |p| {
                p.tables_keyword()?;
                p.list(Self::table_lock).map(Statement::LockTables)
            },
            "UNLOCK" => |p| p.tables_keyword().map(|()| Statement::UnlockTables),
            "SET" => Self::set,
            "USE" => |p| p.identifier().map(Statement::Use),
            "DO" => |p| p.list(Self::expr).map(Statement::Do),
            "KILL" => |p| {
                let query_only = !p.eat("CONNECTION") && p.eat("QUERY");
                Ok(Statement::Kill { query_only, id: p.expr()? })
            },
            "PREPARE" => Self::prepare,
            "EXECUTE" => |p| {
                let (name, using) =
                    (p.identifier()?, p.clause("USING", |p| p.list(Self::at_name))?);
                Ok(Statement::Execute { name, using: using.unwrap_or_default() })
            },
            "DEALLOCATE" => |p| {
                p.expect("PREPARE")?;
                p.identifier().map(Statement::Deallocate)
            },
            "EXPLAIN" | "DESCRIBE" | "DESC" => Self::explain,
            "SHOW" => Self::show,
            "SELECT" | "INSERT" | "REPLACE" | "UPDATE" | "DELETE" | "WITH" | "VALUES" | "TABLE" => {
                return self.query_or_change();
            }
            _ if self.at(Kind::Open) => return self.query_or_change(),
            _ => return Err(self.unsupported_or_unexpected(UNSUPPORTED)),
        };
        self.advance();
        rest(self)
    }

    /// A statement that has a plan.
    pub(super) fn query_or_change(&mut self) -> Result<Statement> {
        let start = self.start();
        let with = self.with()?;
        match self.keyword().as_str() {
            "INSERT" | "REPLACE" if with.is_none() => self.insert(),
            "UPDATE" => self.update(with),
            "DELETE" => self.delete(with),
            _ => self.outermost_query(with, start).map(Statement::Query),
        }
    }

    fn prepare(&mut self) -> Result<Statement> {
        let name = self.identifier()?;
        self.expect("FROM")?;
        let source = if self.at(Kind::AtName) {
            PrepareSource::UserVariable(self.at_name()?)
        } else {
            PrepareSource::Text(self.string()?)
        };
        Ok(Statement::Prepare { name, source })
    }
}
