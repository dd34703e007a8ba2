//! `CREATE`, `ALTER` and `DROP DATABASE`.

use rutile_catalog::Database;
use rutile_parser::ast::DatabaseOptions;
use rutile_types::{Collation, Error, Result, code};

use crate::define::collation::named_collation;
use crate::define::options::check_encryption;
use crate::planner::Planner;

impl Planner<'_> {
    pub fn create_database(
        &mut self,
        name: &str,
        if_not_exists: bool,
        options: &DatabaseOptions,
    ) -> Result<()> {
        let name = self.database_name(Some(name))?;
        let collation = collation_of(options)?.unwrap_or(self.host.server_collation());
        self.change.affected_rows = 1;
        if self.catalog().database(&name).is_ok() {
            let message = format!("Can't create database '{name}'; database exists");
            return self.fail_unless(if_not_exists, Error::new(code::DB_CREATE_EXISTS, message));
        }
        self.change.put_database(Database { name, collation });
        Ok(())
    }

    pub fn alter_database(&mut self, name: Option<&str>, options: &DatabaseOptions) -> Result<()> {
        let name = self.database_name(name)?;
        let Ok(database) = self.catalog().database(&name) else {
            return Err(Error::new(code::NO_SUCH_DB, format!("Database '{name}' doesn't exist")));
        };
        let collation = collation_of(options)?.unwrap_or(database.collation);
        self.change.put_database(Database { name, collation });
        self.change.affected_rows = 1;
        Ok(())
    }

    pub fn drop_database(&mut self, name: &str, if_exists: bool) -> Result<()> {
        let name = self.database_name(Some(name))?;
        if self.catalog().database(&name).is_err() {
            let message = format!("Can't drop database '{name}'; database doesn't exist");
            return self.fail_unless(if_exists, Error::new(code::DB_DROP_EXISTS, message));
        }
        self.change.remove_database(&name);
        self.change.affected_rows = self.change.relations().count() as u64;
        self.check_no_orphans()
    }
}

fn collation_of(options: &DatabaseOptions) -> Result<Option<Collation>> {
    if options.read_only == Some(true) {
        return Err(Error::unsupported("READ ONLY databases"));
    }
    options.encryption.as_deref().map(check_encryption).transpose()?;
    named_collation(options.charset.as_deref(), options.collation.as_deref())
}
