//! What the binder and `SHOW` see of a session.

use std::ops::Deref;
use std::sync::Arc;

use rutile_binder::Settings;
use rutile_catalog::{Catalog, Table, TableName};
use rutile_introspection::Server;
use rutile_parser::ast::JsonPathColumn;
use rutile_types::{
    Charset, Coercibility, Collation, Context, DataType, Error, Kind, Level, Result, Rows,
    TypedValue, Value, code,
};

use super::Session;
use crate::variables::{FixedTime, Plain, Setting, VARIABLES, Variable, fixed_variables};

/// A session, borrowed either way, and the schema as it was when the statement looked.
pub(super) struct Lookup<S> {
    pub session: S,
    pub catalog: Arc<Catalog>,
}

impl Session {
    pub(super) fn lookup(&self) -> Lookup<&Self> {
        Lookup { session: self, catalog: self.node.schema.catalog() }
    }

    /// The variables that are not settings: constants, facts about the server, and results.
    pub(super) fn read_only_variables(&self) -> Vec<(String, Plain)> {
        let catalog = self.node.schema.catalog();
        let database = self.database.as_deref().and_then(|name| catalog.database(name).ok());
        let collation =
            database.map_or(self.variables.collation_server, |database| database.collation);
        let errors = self.previous.warnings.iter().filter(|warning| warning.level == Level::Error);
        let derived = [
            ("character_set_database", collation.charset().show()),
            ("collation_database", collation.show()),
            ("error_count", Plain::Number(errors.count() as i128)),
            ("identity", Plain::Number(self.context.last_insert_id.into())),
            ("last_insert_id", Plain::Number(self.context.last_insert_id.into())),
            ("system_time_zone", Plain::Text(rutile_types::TimeZone::system_abbreviation())),
            ("warning_count", Plain::Number(self.previous.warning_count as i128)),
        ];
        let facts = self.node.facts.read();
        let facts = facts.iter().map(|(name, value)| {
            (name.clone(), value.parse().map_or_else(|_| value.as_str().into(), Plain::Number))
        });
        let named = fixed_variables().into_iter().chain(derived);
        named.map(|(name, value)| (name.to_owned(), value)).chain(facts).collect()
    }

    pub(super) fn variable(&self, name: &str, global: bool) -> Result<Plain> {
        match Variable::find(name) {
            Some(variable) if global || variable.global_only => {
                Ok((variable.get)(&self.node.globals.read()))
            }
            Some(_) if name == "timestamp" => Ok(FixedTime(Some(self.context.now_micros)).show()),
            Some(variable) => Ok((variable.get)(&self.variables)),
            None => {
                let found = self.read_only_variables().into_iter().find(|(other, _)| other == name);
                let unknown = || {
                    Error::new(
                        code::UNKNOWN_SYSTEM_VARIABLE,
                        format!("Unknown system variable '{name}'"),
                    )
                };
                found.map(|(_, value)| value).ok_or_else(unknown)
            }
        }
    }

    pub(super) fn all_variables(&self, global: bool) -> Result<Vec<(String, Plain)>> {
        let mut all = self.read_only_variables();
        for variable in VARIABLES {
            all.push((variable.name.to_owned(), self.variable(variable.name, global)?));
        }
        all.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(all)
    }
}

impl<S: Deref<Target = Session>> Lookup<S> {
    pub fn introspect<T>(&self, inspect: impl FnOnce(&Server<'_>) -> T) -> T {
        inspect(&Server {
            catalog: &self.catalog,
            database: self.session.database.as_deref(),
            time_zone: &self.session.variables.time_zone,
            row_count: &|table| self.session.node.row_count(table),
            distinct_values: &|table, index, parts| {
                self.session.node.distinct_values(table, index, parts)
            },
        })
    }
}

impl<S: Deref<Target = Session>> rutile_binder::Session for Lookup<S> {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn temporary_table(&self, name: &TableName) -> Option<&Arc<Table>> {
        self.session.temporary_tables.get(name)
    }

    fn select_limit(&self) -> Option<u64> {
        Some(self.session.variables.sql_select_limit.0).filter(|&rows| rows != u64::MAX)
    }

    fn database(&self) -> Option<&str> {
        self.session.database.as_deref()
    }

    fn context(&self) -> &Context {
        &self.session.context
    }

    fn settings(&self) -> Settings {
        let variables = &self.session.variables;
        Settings {
            sql_mode: variables.sql_mode,
            collation: variables.collation_connection,
            default_week_format: variables.default_week_format.0 as u8,
            div_precision_increment: variables.div_precision_increment.0 as u8,
            group_concat_max_len: variables.group_concat_max_len.0,
        }
    }

    fn client_charset(&self) -> Charset {
        self.session.variables.character_set_client
    }

    fn column_type(&self, column: &JsonPathColumn) -> Result<DataType> {
        rutile_ddl::json_column_type(column, self)
    }

    fn system_variable(&self, name: &str, global: Option<bool>) -> Result<TypedValue> {
        if global == Some(false) && Variable::find(name).is_some_and(|found| found.global_only) {
            let message = format!("Variable '{name}' is a GLOBAL variable");
            return Err(Error::new(code::INCORRECT_GLOBAL_LOCAL_VAR, message));
        }
        self.session.variable(name, global == Some(true)).map(typed)
    }

    fn session_function(&self, name: &str) -> Option<TypedValue> {
        let session = &*self.session;
        Some(typed(match name {
            "database" | "schema" => session.database.as_deref().map_or(Plain::Null, Plain::from),
            "user" | "session_user" | "system_user" => {
                Plain::Text(format!("{}@{}", session.user, session.host))
            }
            "current_user" => Plain::Text(format!("{}@%", session.user)),
            "version" => crate::VERSION.into(),
            "connection_id" => Plain::Number(session.id.into()),
            "row_count" => Plain::Number(session.previous.row_count.into()),
            "found_rows" => Plain::Number(session.previous.found_rows.into()),
            _ => return None,
        }))
    }

    fn system_table(&self, name: &TableName) -> Result<Option<Rows>> {
        // These grow with the schema.
        self.session.require_thread()?;
        self.introspect(|server| rutile_introspection::system_table(name, server))
    }
}

fn typed(plain: Plain) -> TypedValue {
    let text = |length: usize| DataType {
        coercibility: Coercibility::SystemConstant,
        ..DataType::varchar(length as u32, Collation::SYSTEM)
    };
    let (value, ty) = match plain {
        Plain::Null => (Value::Null, text(0)),
        Plain::Flag(on) => (Value::Int(on.into()), DataType::boolean()),
        Plain::Number(number) => {
            (Value::Int(number as i64), DataType::bigint(number > i64::MAX.into()))
        }
        Plain::Fraction(number) => {
            (Value::Double(number), DataType { scale: 6, ..DataType::new(Kind::Double) })
        }
        Plain::Text(string) => (string.as_str().into(), text(string.chars().count())),
    };
    TypedValue { value, ty }
}
