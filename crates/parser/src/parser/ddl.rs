//! What follows `CREATE`, `ALTER` and `DROP`; databases, views, and the upkeep of tables.

use super::Parser;
use crate::ast::{
    CreateView, DatabaseOptions, Maintenance, Statement, ViewAlgorithm, ViewCheckOption, ViewMode,
};
use crate::error::Result;
use crate::token::Kind;

const DATABASE: &[&str] = &["DATABASE", "SCHEMA"];
pub(super) const TABLES: &[&str] = &["TABLE", "TABLES"];

/// What MySQL can create, alter or drop, and the tree has no place for.
const OTHER_OBJECTS: &[(&str, &str)] = &[
    ("PROCEDURE", "stored procedures"),
    ("FUNCTION", "stored functions"),
    ("AGGREGATE FUNCTION", "loadable functions"),
    ("TRIGGER", "triggers"),
    ("EVENT", "events"),
    ("USER", "account management"),
    ("ROLE", "roles"),
    ("SERVER", "federated servers"),
    ("TABLESPACE", "tablespaces"),
    ("UNDO TABLESPACE", "tablespaces"),
    ("LOGFILE GROUP", "tablespaces"),
    ("RESOURCE GROUP", "resource groups"),
    ("INSTANCE", "ALTER INSTANCE"),
    ("SPATIAL REFERENCE", "spatial reference systems"),
];

impl Parser<'_> {
    /// After `CREATE`.
    pub(super) fn create(&mut self) -> Result<Statement> {
        if self.eat_any(DATABASE) {
            let (if_not_exists, name) = (self.begins("IF NOT EXISTS")?, self.identifier()?);
            let options = self.database_options(false)?;
            return Ok(Statement::CreateDatabase { name, if_not_exists, options });
        }
        match self.keyword().as_str() {
            "TABLE" | "TEMPORARY" => self.create_table(),
            "INDEX" | "UNIQUE" | "FULLTEXT" => self.create_index(),
            "SPATIAL" if self.followed_by("INDEX") => self.create_index(),
            _ if self.begins("OR REPLACE")? => self.view(ViewMode::CreateOrReplace),
            _ => self.view(ViewMode::Create),
        }
    }

    /// After `ALTER`.
    pub(super) fn alter(&mut self) -> Result<Statement> {
        if self.eat("TABLE") {
            self.alter_table()
        } else if self.eat("USER") {
            self.alter_user()
        } else if self.eat_any(DATABASE) {
            let name = self.optional_identifier()?;
            if self.at_statement_end() {
                return Err(self.unexpected());
            }
            Ok(Statement::AlterDatabase { name, options: self.database_options(true)? })
        } else {
            self.view(ViewMode::Alter)
        }
    }

    /// After `DROP`.
    pub(super) fn drop(&mut self) -> Result<Statement> {
        if self.eat_any(DATABASE) {
            let (if_exists, name) = (self.begins("IF EXISTS")?, self.identifier()?);
            return Ok(Statement::DropDatabase { name, if_exists });
        }
        if self.eat("INDEX") {
            return self.drop_index();
        }
        if self.eat("PREPARE") {
            return self.identifier().map(Statement::Deallocate);
        }
        self.refuse_other_objects()?;
        let view = self.eat("VIEW");
        let temporary = !view && self.eat("TEMPORARY");
        if !view {
            self.expect_any(TABLES)?;
        }
        let (if_exists, names) = (self.begins("IF EXISTS")?, self.list(Self::table_name)?);
        self.eat_any(&["RESTRICT", "CASCADE"]);
        Ok(if view {
            Statement::DropView { names, if_exists }
        } else {
            Statement::DropTable { names, temporary, if_exists }
        })
    }

    fn refuse_other_objects(&self) -> Result<()> {
        OTHER_OBJECTS.iter().try_for_each(|(phrase, feature)| self.refuse(phrase, feature))
    }

    fn database_options(&mut self, altering: bool) -> Result<DatabaseOptions> {
        let mut options = DatabaseOptions::default();
        loop {
            let default = self.eat("DEFAULT");
            if self.eat_charset_keyword() {
                options.charset = Some(self.option_value(Self::charset_name)?);
            } else if self.eat("COLLATE") {
                options.collation = Some(self.option_value(Self::charset_name)?);
            } else if self.eat("ENCRYPTION") {
                options.encryption = Some(self.option_value(Self::utf8_string)?);
            } else if default {
                return Err(self.unexpected());
            } else if altering && self.begins("READ ONLY")? {
                let read_only =
                    self.option_value(|p| Ok(!p.eat("DEFAULT") && p.unsigned()? != 0))?;
                options.read_only = Some(read_only);
            } else {
                return Ok(options);
            }
        }
    }

    fn view(&mut self, mode: ViewMode) -> Result<Statement> {
        let algorithm = self.clause("ALGORITHM", |p| {
            p.expect(Kind::Eq)?;
            p.expect_choice(&[
                ("UNDEFINED", ViewAlgorithm::Undefined),
                ("MERGE", ViewAlgorithm::Merge),
                ("TEMPTABLE", ViewAlgorithm::TempTable),
            ])
        })?;
        let definer = self.clause("DEFINER", |p| {
            p.expect(Kind::Eq)?;
            p.user()
        })?;
        self.refuse_other_objects()?;
        let invoker = self.begins("SQL SECURITY")?
            && self.expect_choice(&[("DEFINER", false), ("INVOKER", true)])?;
        self.expect("VIEW")?;
        let (name, columns) = (self.table_name()?, self.optional_identifiers()?);
        self.expect("AS")?;
        let query = *self.query()?;
        let check_option = self.clause("WITH", |p| {
            let local = !p.eat("CASCADED") && p.eat("LOCAL");
            p.expect("CHECK OPTION")?;
            Ok(if local { ViewCheckOption::Local } else { ViewCheckOption::Cascaded })
        })?;
        let algorithm = algorithm.unwrap_or(ViewAlgorithm::Undefined);
        let view =
            CreateView { mode, algorithm, definer, invoker, name, columns, query, check_option };
        Ok(Statement::CreateView(Box::new(view)))
    }

    /// After `RENAME`.
    pub(super) fn rename(&mut self) -> Result<Statement> {
        self.refuse("USER", "account management")?;
        self.expect_any(TABLES)?;
        let pair = |p: &mut Self| {
            let from = p.table_name()?;
            p.expect("TO")?;
            Ok((from, p.table_name()?))
        };
        self.list(pair).map(Statement::RenameTable)
    }

    /// After `ANALYZE`, `CHECK` or `OPTIMIZE`.
    pub(super) fn maintain(&mut self, op: Maintenance) -> Result<Statement> {
        if op != Maintenance::Check {
            self.eat_any(&["NO_WRITE_TO_BINLOG", "LOCAL"]);
        }
        self.expect_any(TABLES)?;
        let tables = self.list(Self::table_name)?;
        self.refuse("UPDATE HISTOGRAM", "histograms")?;
        self.refuse("DROP HISTOGRAM", "histograms")?;
        let thoroughness = ["FOR UPGRADE", "QUICK", "FAST", "MEDIUM", "EXTENDED", "CHANGED"];
        while op == Maintenance::Check && self.eat_any(&thoroughness) {}
        Ok(Statement::Maintain { op, tables })
    }
}
