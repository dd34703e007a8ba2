//! `SHOW`, `DESCRIBE` and `EXPLAIN`.

use super::Parser;
use crate::ast::{Scope, Show, ShowFilter, ShowKind, Statement, TableName};
use crate::error::{ParseError, Result};
use crate::token::Kind;

/// The first words of the other things that MySQL can show.
#[rustfmt::skip]
const UNSUPPORTED: &[&str] = &[
    "BINARY LOG STATUS", "BINARY LOGS", "BINLOG EVENTS", "CREATE EVENT", "CREATE FUNCTION",
    "CREATE PROCEDURE", "CREATE TRIGGER", "CREATE USER", "ENGINE", "EXTENDED", "FUNCTION CODE",
    "GRANTS", "OPEN TABLES", "PARSE_TREE", "PLUGINS", "PRIVILEGES", "PROCEDURE CODE", "PROFILE",
    "PROFILES", "RELAYLOG EVENTS", "REPLICA STATUS", "REPLICAS",
];

impl Parser<'_> {
    /// After `SHOW`.
    pub(super) fn show(&mut self) -> Result<Statement> {
        let full = self.eat("FULL");
        if let Some(what) = UNSUPPORTED.iter().find(|what| self.at(**what)) {
            return Err(ParseError::unsupported(format_args!("SHOW {what}")));
        }
        let kind = if self.eat("TABLES") {
            ShowKind::Tables { database: self.shown_database()?, full }
        } else if self.eat_any(&["COLUMNS", "FIELDS"]) {
            ShowKind::Columns { table: self.shown_table()?, full }
        } else if self.eat("TRIGGERS") {
            ShowKind::Triggers { database: self.shown_database()? }
        } else if self.eat("PROCESSLIST") {
            return Ok(show(ShowKind::ProcessList { full }, None));
        } else if full {
            return Err(self.unexpected());
        } else if self.eat("EVENTS") {
            ShowKind::Events { database: self.shown_database()? }
        } else if self.begins("PROCEDURE STATUS")? || self.begins("FUNCTION STATUS")? {
            ShowKind::RoutineStatus
        } else if self.eat_any(&["DATABASES", "SCHEMAS"]) {
            ShowKind::Databases
        } else if self.begins("TABLE STATUS")? {
            ShowKind::TableStatus { database: self.shown_database()? }
        } else if self.eat("COLLATION") {
            ShowKind::Collation
        } else if self.eat_charset_keyword() {
            ShowKind::CharacterSet
        } else if self.eat_any(&["INDEX", "INDEXES", "KEYS"]) {
            let kind = ShowKind::Index(self.shown_table()?);
            return Ok(show(kind, self.clause("WHERE", Self::expr)?.map(ShowFilter::Where)));
        } else if let Some(kind) = self.unfiltered_kind()? {
            return Ok(show(kind, None));
        } else {
            let scope = self.scope()?.unwrap_or(Scope::Session);
            let variables = self.expect_choice(&[("VARIABLES", true), ("STATUS", false)])?;
            if variables { ShowKind::Variables(scope) } else { ShowKind::Status(scope) }
        };
        let filter = match self.clause("LIKE", Self::string)? {
            Some(pattern) => Some(ShowFilter::Like(pattern)),
            None => self.clause("WHERE", Self::expr)?.map(ShowFilter::Where),
        };
        Ok(show(kind, filter))
    }

    /// The kinds that take no `LIKE` or `WHERE`.
    fn unfiltered_kind(&mut self) -> Result<Option<ShowKind>> {
        Ok(Some(if self.eat("CREATE") {
            if self.eat("TABLE") {
                ShowKind::CreateTable(self.table_name()?)
            } else if self.eat("VIEW") {
                ShowKind::CreateView(self.table_name()?)
            } else {
                self.expect_any(&["DATABASE", "SCHEMA"])?;
                let (if_not_exists, name) = (self.begins("IF NOT EXISTS")?, self.identifier()?);
                ShowKind::CreateDatabase { name, if_not_exists }
            }
        } else if self.eat("WARNINGS") {
            ShowKind::Warnings(self.limit()?)
        } else if self.eat("ERRORS") {
            ShowKind::Errors(self.limit()?)
        } else if self.eat("COUNT") {
            self.parenthesized(|p| p.expect(Kind::Star))?;
            let errors = self.expect_choice(&[("WARNINGS", false), ("ERRORS", true)])?;
            if errors { ShowKind::ErrorCount } else { ShowKind::WarningCount }
        } else if self.eat_any(&["ENGINES", "STORAGE ENGINES"]) {
            ShowKind::Engines
        } else {
            return Ok(None);
        }))
    }

    fn shown_database(&mut self) -> Result<Option<String>> {
        self.eat_any(&["FROM", "IN"]).then(|| self.identifier()).transpose()
    }

    fn shown_table(&mut self) -> Result<TableName> {
        self.expect_any(&["FROM", "IN"])?;
        let TableName { database, name } = self.table_name()?;
        Ok(TableName { database: self.shown_database()?.or(database), name })
    }

    /// After `EXPLAIN`, `DESCRIBE` or `DESC`.
    pub(super) fn explain(&mut self) -> Result<Statement> {
        let at_format = |p: &Self| p.at("FORMAT") && p.followed_by(Kind::Eq);
        if self.at_identifier() && !at_format(self) {
            return self.describe_table();
        }
        let analyze = self.eat("ANALYZE");
        let format = at_format(self).then(|| self.explain_format()).transpose()?;
        self.refuse("INTO", "EXPLAIN INTO")?;
        self.refuse("FOR", "EXPLAIN FOR")?;
        Ok(Statement::Explain { analyze, format, statement: Box::new(self.query_or_change()?) })
    }

    fn explain_format(&mut self) -> Result<String> {
        self.advance();
        let name = self.option_value(Self::identifier_or_string)?;
        let format = name.to_ascii_uppercase();
        match format.as_str() {
            "TRADITIONAL" | "JSON" | "TREE" => Ok(format),
            _ => Err(ParseError::new(1791, format!("Unknown EXPLAIN format name: '{name}'"))),
        }
    }

    fn describe_table(&mut self) -> Result<Statement> {
        let kind = ShowKind::Columns { table: self.table_name()?, full: false };
        let pattern =
            (!self.at_statement_end()).then(|| self.identifier_or_string()).transpose()?;
        Ok(show(kind, pattern.map(|pattern| ShowFilter::Like(pattern.into()))))
    }
}

fn show(kind: ShowKind, filter: Option<ShowFilter>) -> Statement {
    Statement::Show(Box::new(Show { kind, filter }))
}
