//! Statements that look after the server: passwords, `KILL` and table maintenance.

use std::sync::Arc;
use std::time::Duration;

use rutile_binder::Source;
use rutile_catalog::{Table, TableName};
use rutile_kv::LockMode;
use rutile_parser::ast::{self, Maintenance, User};
use rutile_table::{IndexFault, check_indexes, lock_definition};
use rutile_types::{Collation, DataType, Error, Kind, Level, Result, Rows, Value, code, convert};

use super::Session;
use super::show::text_column;
use crate::{Credential, Outcome, Plugin, ResultSink};

const CORRUPT: &str = "Corrupt";

/// Adds a message about one table: its type, and its text.
type Say<'a> = &'a mut dyn FnMut(&str, &str);

impl Session {
    pub(super) fn set_password(
        &mut self,
        user: &User,
        if_exists: bool,
        plugin: Option<&str>,
        password: &[u8],
    ) -> Result<()> {
        self.commit_in_place()?;
        let (name, host) = match user {
            User::Current => (self.user.as_str(), "%"),
            User::Named { name, host } => (name.as_str(), host.as_deref().unwrap_or("%")),
        };
        let current = self.node.accounts.credential(name);
        // An account serves every host. MySQL's own root is at localhost, so scripts name that one.
        if (current.is_none() && name != self.user) || !matches!(host, "%" | "localhost") {
            let error = Error::new(
                code::CANNOT_USER,
                format!("Operation ALTER USER failed for '{name}'@'{host}'"),
            );
            if !if_exists {
                return Err(error);
            }
            self.context.report(Level::Note, error);
            return Ok(());
        }
        let plugin = match plugin {
            Some(plugin) => Plugin::from_name(plugin).ok_or_else(|| {
                Error::new(code::PLUGIN_IS_NOT_LOADED, format!("Plugin '{plugin}' is not loaded"))
            })?,
            None => current.map_or(Plugin::CachingSha2, |credential| credential.plugin()),
        };
        self.node.accounts.set_credential(&self.node.kv, name, Credential::new(plugin, password))
    }

    pub(super) fn kill(
        &mut self,
        id: &ast::Expr,
        query_only: bool,
        source: Source<'_>,
        parameters: &[Value],
    ) -> Result<()> {
        let given = self.evaluate(&[id], source, parameters)?.remove(0);
        let id = match convert::cast(
            given.value.as_ref(),
            &given.ty,
            &DataType::bigint(false),
            &mut self.context,
        )? {
            Value::Int(id) => id,
            _ => 0,
        };
        let remote =
            u32::try_from(id).ok().and_then(|id| self.node.sessions.lock().open.get(&id).cloned());
        let remote = remote
            .ok_or_else(|| Error::new(code::NO_SUCH_THREAD, format!("Unknown thread id: {id}")))?;
        remote.interrupt();
        if !query_only {
            remote.killed.notify_one();
        }
        self.context.check_interrupt()
    }

    pub(super) fn maintain(
        &mut self,
        op: Maintenance,
        tables: &[ast::TableName],
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        self.commit_in_place()?;
        let op_name = match op {
            Maintenance::Analyze => "analyze",
            Maintenance::Check => "check",
            Maintenance::Optimize => "optimize",
        };
        let mut rows = Vec::new();
        for table in tables {
            self.context.check_interrupt()?;
            let database = table.database.as_ref().or(self.database.as_ref());
            let database =
                database.ok_or_else(|| Error::new(code::NO_DB, "No database selected"))?;
            let name = TableName::new(database, &table.name);
            let say = &mut |kind: &str, text: &str| {
                rows.push([&name.to_string(), op_name, kind, text].map(Value::from).into());
            };
            let status = match op {
                Maintenance::Analyze => self.analyze_table(&name).map(|()| "OK"),
                Maintenance::Check => self.check_table(&name, say),
                Maintenance::Optimize => self.optimize_table(&name, say).map(|()| "OK"),
            };
            match status {
                Ok(CORRUPT) => say("error", CORRUPT),
                Ok(status) => say("status", status),
                Err(error) => {
                    self.context.check_interrupt()?;
                    say("Error", error.message());
                    say("status", "Operation failed");
                }
            }
        }
        let mut columns = Vec::from(["Table", "Op", "Msg_type"].map(|name| text_column(name, 255)));
        let message = DataType { collation: Collation::DEFAULT, ..DataType::new(Kind::MediumText) };
        columns.push(("Msg_text".to_owned(), message));
        self.send_rows(Rows { columns, rows }, sink)
    }

    fn base_table(&self, name: &TableName) -> Result<Arc<Table>> {
        let catalog = self.lookup_with_temporary()?.catalog;
        let table = catalog.relation(name).ok_or_else(|| name.not_found())?.as_table();
        table
            .cloned()
            .ok_or_else(|| Error::new(code::WRONG_OBJECT, format!("'{name}' is not BASE TABLE")))
    }

    fn analyze_table(&self, name: &TableName) -> Result<()> {
        self.node.analyze(&*self.base_table(name)?)?;
        self.node.schema.renew_version();
        Ok(())
    }

    fn optimize_table(&mut self, name: &TableName, say: Say<'_>) -> Result<()> {
        self.base_table(name)?;
        say("note", "Table does not support optimize, doing recreate + analyze instead");
        let rebuild =
            ast::AlterTable { name: written(name), actions: vec![ast::AlterAction::Rebuild] };
        self.change_schema(&ast::Statement::AlterTable(Box::new(rebuild)), b"")?;
        self.analyze_table(name)
    }

    /// Gives the verdict. A view is sound if its query still binds.
    fn check_table(&self, name: &TableName, say: Say<'_>) -> Result<&'static str> {
        let (table, mut transaction) = loop {
            let lookup = self.lookup_with_temporary()?;
            if lookup.catalog.relation(name).is_some_and(|it| it.as_table().is_none()) {
                return rutile_binder::base_tables(&written(name), &self.lookup()).map(|_| "OK");
            }
            let (table, mut transaction) = (self.base_table(name)?, self.store_transaction());
            transaction.set_lock_timeout(Duration::from_secs(self.variables.lock_wait_timeout.0));
            match &self.locked_tables {
                _ if table.temporary => break (table, transaction),
                Some(locked) => locked.check(Some(table.id), &name.name, false)?,
                None => lock_definition(&mut transaction, table.id, LockMode::Shared)?,
            }
            // A schema change may have ended while this waited for the lock.
            if Arc::ptr_eq(&table, &self.base_table(name)?) {
                break (table, transaction);
            }
        };
        let faults = check_indexes(&mut transaction, &table, &self.context)?;
        for IndexFault { index, missing, stray } in &faults {
            let index = &table.indexes[*index].name;
            say(
                "Warning",
                &format!("Index '{index}' lacks {missing} entries, and has {stray} of no row"),
            );
        }
        Ok(if faults.is_empty() { "OK" } else { CORRUPT })
    }
}

fn written(name: &TableName) -> ast::TableName {
    ast::TableName { database: Some(name.database.clone()), name: name.name.clone() }
}
