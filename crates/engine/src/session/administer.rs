//! Statements that look after the server: passwords, `KILL` and table maintenance.

use rutile_binder::Source;
use rutile_catalog::TableName;
use rutile_parser::ast::{self, Maintenance, User};
use rutile_types::{Collation, DataType, Error, Kind, Level, Result, Rows, Value, code, convert};

use super::Session;
use super::show::text_column;
use crate::{Credential, Outcome, Plugin, ResultSink};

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
        match op {
            Maintenance::Analyze => self.commit_in_place()?,
            Maintenance::Check => return Err(Error::unsupported("CHECK TABLE")),
            Maintenance::Optimize => return Err(Error::unsupported("OPTIMIZE TABLE")),
        }
        let (catalog, mut rows) = (self.lookup_with_temporary()?.catalog, Vec::new());
        for table in tables {
            let database = table.database.as_ref().or(self.database.as_ref());
            let database =
                database.ok_or_else(|| Error::new(code::NO_DB, "No database selected"))?;
            let name = TableName::new(database, &table.name);
            let mut say = |kind: &str, text: &str| {
                rows.push([&name.to_string(), "analyze", kind, text].map(Value::from).into());
            };
            if let Some(table) = catalog.table(&name) {
                self.context.check_interrupt()?;
                self.node.analyze(table)?;
                self.node.schema.renew_version();
                say("status", "OK");
            } else {
                say("Error", name.not_found().message());
                say("status", "Operation failed");
            }
        }
        let mut columns = Vec::from(["Table", "Op", "Msg_type"].map(|name| text_column(name, 255)));
        let message = DataType { collation: Collation::DEFAULT, ..DataType::new(Kind::MediumText) };
        columns.push(("Msg_text".to_owned(), message));
        self.send_rows(Rows { columns, rows }, sink)
    }
}
