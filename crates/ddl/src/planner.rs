//! Turns a statement into a [`Change`]. Each kind of statement has its file in `statement`.

use std::collections::BTreeSet;
use std::sync::Arc;

use rutile_binder::{Session, Settings, write_table};
use rutile_catalog::{Catalog, ConstraintKind, Relation, Table, TableName};
use rutile_parser::ast::{self, Statement};
use rutile_types::{Charset, Context, DataType, Error, Level, Result, Rows, TypedValue, code};

use crate::Host;
use crate::change::Change;
use crate::define::index::NO_SPACE;
use crate::define::names::{Object, check_name};
use crate::records::Ids;

pub struct Planner<'a> {
    pub sql: &'a [u8],
    pub ids: &'a Ids,
    pub host: &'a mut dyn Host,
    pub change: Change,
    /// Whether the change is of temporary tables, and its catalog holds only those.
    pub temporary: bool,
}

impl<'a> Planner<'a> {
    pub fn new(catalog: Arc<Catalog>, sql: &'a [u8], ids: &'a Ids, host: &'a mut dyn Host) -> Self {
        Self { sql, ids, host, change: Change::new(catalog), temporary: false }
    }

    pub fn plan(mut self, statement: &Statement) -> Result<Change> {
        match statement {
            Statement::CreateDatabase { name, if_not_exists, options } => {
                self.create_database(name, *if_not_exists, options)
            }
            Statement::AlterDatabase { name, options } => {
                self.alter_database(name.as_deref(), options)
            }
            Statement::DropDatabase { name, if_exists } => self.drop_database(name, *if_exists),
            Statement::CreateTable(create) => self.create_table(create),
            Statement::AlterTable(alter) => self.alter_table(alter),

            Statement::DropTable { names, if_exists, .. } => self.drop_tables(names, *if_exists),
            Statement::RenameTable(pairs) => pairs
                .iter()
                .try_for_each(|(from, to)| self.rename(&self.qualify(from)?, &self.qualify(to)?)),
            Statement::TruncateTable(name) => self.truncate(&self.qualify(name)?),
            Statement::CreateView(create) => self.create_view(create),
            Statement::DropView { names, if_exists } => self.drop_views(names, *if_exists),
            _ => Err(Error::internal("the statement is not a schema change")),
        }?;
        Ok(self.change)
    }

    /// The catalog with what has been planned so far.
    pub fn catalog(&self) -> &Catalog {
        self.change.after()
    }

    /// The session, as it would be with that catalog.
    pub fn session(&self) -> impl Session {
        let session = self.host.session();
        WithCatalog {
            session,
            catalog: if self.temporary { session.catalog() } else { self.catalog() },
        }
    }

    /// The character set of the statement's strings.
    pub fn charset(&self) -> &'static str {
        self.host.session().client_charset().name()
    }

    pub fn note(&mut self, error: Error) {
        self.host.context().report(Level::Note, error);
    }

    /// With `IF EXISTS` or `IF NOT EXISTS`, an error is only a note.
    pub fn fail_unless(&mut self, excused: bool, error: Error) -> Result<()> {
        if !excused {
            return Err(error);
        }
        self.note(error);
        Ok(())
    }

    /// The named database, or else the session's, if statements may change it.
    pub fn database_name(&self, name: Option<&str>) -> Result<String> {
        let name = name.or(self.host.session().database());
        let name = name.ok_or_else(|| Error::new(code::NO_DB, "No database selected"))?;
        check_name(Object::Database, name)?;
        if name.eq_ignore_ascii_case("information_schema") {
            let (user, host) = self.current_user();
            let message = format!("Access denied for user '{user}'@'{host}' to database '{name}'");
            return Err(Error::new(code::DBACCESS_DENIED, message));
        }
        Ok(name.to_owned())
    }

    pub fn qualify(&self, name: &ast::TableName) -> Result<TableName> {
        check_name(Object::Table, &name.name)?;
        Ok(TableName::new(self.database_name(name.database.as_deref())?, &name.name))
    }

    /// User and host.
    pub fn current_user(&self) -> (String, String) {
        let account = self.host.session().session_function("current_user");
        let account = account.map(|it| rutile_types::convert::display(it.value.as_ref(), &it.ty));
        let (user, host) = account.as_ref().and_then(|it| it.rsplit_once('@')).unwrap_or_default();
        // Every MySQL has a root at localhost, and cannot run a dumped view whose definer it lacks.
        (user.to_owned(), if user == "root" { "localhost" } else { host }.to_owned())
    }

    pub fn relation(&self, name: &TableName) -> Result<&Relation> {
        self.catalog().database(&name.database)?;
        self.catalog().relation(name).ok_or_else(|| name.not_found())
    }

    /// The table that a query would mean by this name.
    pub fn visible_table(&self, name: &TableName) -> Result<Arc<Table>> {
        let session = self.session();
        if let Some(table) = session.temporary_table(name) {
            return Ok(table.clone());
        }
        session.catalog().database(&name.database)?;
        let relation = session.catalog().relation(name).ok_or_else(|| name.not_found())?;
        relation.as_table().cloned().ok_or_else(|| wrong_object(name, "BASE TABLE"))
    }

    pub fn base_table(&self, name: &TableName) -> Result<Arc<Table>> {
        self.relation(name)?.as_table().cloned().ok_or_else(|| wrong_object(name, "BASE TABLE"))
    }

    /// Adds or replaces a table, and gives a space to each of its indexes that has none.
    pub fn put_table(&mut self, mut table: Table) -> Result<Arc<Table>> {
        self.change.remove(&table.name);
        table.temporary = self.temporary;
        table.checks.sort_by_cached_key(|check| check.name.to_lowercase());
        table.foreign_keys.sort_by_cached_key(|key| key.name.to_lowercase());
        let mut own_names = BTreeSet::new();
        for (kind, name) in table.constraint_names() {
            let is_taken =
                !self.temporary && self.catalog().has_constraint(&table.name.database, kind, name);
            if is_taken || !own_names.insert((kind, name.to_lowercase())) {
                return Err(duplicate_constraint(kind, name));
            }
        }
        for index in table.indexes.iter_mut().filter(|index| index.space == NO_SPACE) {
            index.space = self.ids.next()?;
        }
        let table = Arc::new(table);
        // Binding the expressions finds unknown functions and wrong arguments.
        write_table(&table, &self.session())?;
        self.change.put(Relation::Table(table.clone()))?;
        Ok(table)
    }
}

pub fn table_exists(name: &TableName) -> Error {
    Error::new(code::TABLE_EXISTS, format!("Table '{}' already exists", name.name))
}

pub fn wrong_object(name: &TableName, wanted: &str) -> Error {
    Error::new(code::WRONG_OBJECT, format!("'{name}' is not {wanted}"))
}

fn duplicate_constraint(kind: ConstraintKind, name: &str) -> Error {
    match kind {
        ConstraintKind::ForeignKey => {
            Error::new(code::FK_DUP_NAME, format!("Duplicate foreign key constraint name '{name}'"))
        }
        ConstraintKind::Check => Error::new(
            code::CHECK_CONSTRAINT_DUP_NAME,
            format!("Duplicate check constraint name '{name}'."),
        ),
    }
}

struct WithCatalog<'a> {
    session: &'a dyn Session,
    catalog: &'a Catalog,
}

impl Session for WithCatalog<'_> {
    fn catalog(&self) -> &Catalog {
        self.catalog
    }

    fn temporary_table(&self, name: &TableName) -> Option<&Arc<Table>> {
        self.session.temporary_table(name)
    }

    fn database(&self) -> Option<&str> {
        self.session.database()
    }

    fn context(&self) -> &Context {
        self.session.context()
    }

    fn settings(&self) -> Settings {
        self.session.settings()
    }

    fn client_charset(&self) -> Charset {
        self.session.client_charset()
    }

    fn column_type(&self, column: &ast::JsonPathColumn) -> Result<DataType> {
        self.session.column_type(column)
    }

    fn system_variable(&self, name: &str, global: Option<bool>) -> Result<TypedValue> {
        self.session.system_variable(name, global)
    }

    fn session_function(&self, name: &str) -> Option<TypedValue> {
        self.session.session_function(name)
    }

    fn system_table(&self, name: &TableName) -> Result<Option<Rows>> {
        self.session.system_table(name)
    }
}
