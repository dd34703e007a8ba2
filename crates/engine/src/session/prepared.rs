//! Prepared statements, of the protocol and of `PREPARE`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rutile_binder::{Parameters, Source};
use rutile_parser::ast::{self, PrepareSource};
use rutile_types::{DataType, Error, Kind, Result, ResultColumn, TypedValue, Value, code, convert};

use super::planning::has_plan;
use super::{Buffers, Session};
use crate::node::NodeState;
use crate::plan_cache::{MAX_CACHED_SQL_BYTES, Plan};
use crate::{Outcome, ResultSink};

/// The protocol counts parameters in 16 bits.
const MAX_PARAMETERS: usize = u16::MAX as usize;

/// A parsed statement. It is planned for the types of the values that each run brings.
pub struct Prepared {
    sql: Vec<u8>,
    statement: ast::Statement,
    parameter_count: usize,
    columns: Arc<[ResultColumn]>,
    /// The default database when it was prepared, which it keeps.
    database: Option<String>,
    last: Option<LastPlan>,
    _counted: Counted,
}

struct LastPlan {
    plan: Arc<Plan>,
    settings: Arc<[u8]>,
    types: Vec<DataType>,
}

/// A place under `max_prepared_stmt_count`.
struct Counted(Arc<NodeState>);

impl Counted {
    fn new(node: &Arc<NodeState>) -> Result<Self> {
        let limit = node.globals.read().max_prepared_stmt_count.0;
        let (others, counted) =
            (node.prepared_statements.fetch_add(1, Relaxed), Self(node.clone()));
        if others as u64 >= limit {
            let message = format!(
                "Can't create more than max_prepared_stmt_count statements (current value: {limit})"
            );
            return Err(Error::new(code::MAX_PREPARED_STMT_COUNT_REACHED, message));
        }
        Ok(counted)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.prepared_statements.fetch_sub(1, Relaxed);
    }
}

impl Prepared {
    pub(super) fn sql(&self) -> &[u8] {
        &self.sql
    }

    pub fn parameter_count(&self) -> usize {
        self.parameter_count
    }

    /// As far as they are known without the parameters' types. Each run gives the true ones.
    pub fn columns(&self) -> &[ResultColumn] {
        &self.columns
    }
}

impl Session {
    pub fn prepare(&mut self, sql: &[u8]) -> Result<Prepared> {
        self.node.check_running()?;
        // Binding waits for nothing, and there is no second attempt.
        self.running.may_block = true;
        catch_unwind(AssertUnwindSafe(|| self.parse_and_check(sql)))
            .unwrap_or_else(|_| Err(Error::internal("preparing the statement panicked")))
    }

    fn parse_and_check(&self, sql: &[u8]) -> Result<Prepared> {
        use ast::Statement::{Deallocate, Execute, Prepare, Use};
        let parsed = self.parse(sql, false)?;
        if parsed.parameters > MAX_PARAMETERS {
            return Err(Error::new(
                code::PS_MANY_PARAM,
                "Prepared statement contains too many placeholders",
            ));
        }
        if matches!(parsed.statement, Prepare { .. } | Execute { .. } | Deallocate(_) | Use(_)) {
            let message = "This command is not supported in the prepared statement protocol yet";
            return Err(Error::new(code::UNSUPPORTED_PS, message));
        }
        let mut columns = None;
        if has_plan(&parsed.statement) {
            let types =
                vec![DataType::varchar(0, self.variables.collation_connection); parsed.parameters];
            let source = Source { sql, parameters: Parameters::Placeholders(&types) };
            let bound = rutile_binder::bind(&parsed.statement, &source, &self.lookup())?;
            columns = bound.columns.filter(|_| bound.into_variables.is_empty());
        }
        Ok(Prepared {
            sql: sql.to_vec(),
            statement: parsed.statement,
            parameter_count: parsed.parameters,
            columns: columns.unwrap_or_default(),
            database: self.database.clone(),
            last: None,
            _counted: Counted::new(&self.node)?,
        })
    }

    pub(super) fn serve_prepared(
        &mut self,
        prepared: &mut Prepared,
        parameters: &[TypedValue],
        buffers: &mut Buffers,
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        if parameters.len() != prepared.parameter_count {
            return Err(Error::new(code::WRONG_ARGUMENTS, "Incorrect arguments to EXECUTE"));
        }
        buffers.parameters.extend(parameters.iter().map(|parameter| parameter.value.clone()));
        let types = parameters.iter().map(|parameter| &parameter.ty);
        if let Some(LastPlan { plan, settings, types: planned }) = &prepared.last
            && Arc::ptr_eq(settings, &self.plan_settings)
            && types.clone().eq(planned)
            && plan.is_current(&self.node)
        {
            return self.run_plan(plan, &buffers.parameters, sink);
        }

        let types: Vec<DataType> = types.cloned().collect();
        let source = Source { sql: &prepared.sql, parameters: Parameters::Placeholders(&types) };
        if !has_plan(&prepared.statement) {
            return self.in_database(&prepared.database, |session| {
                session.dispatch(&prepared.statement, source, &buffers.parameters, sink)
            });
        }
        let plan = self.in_database(&prepared.database, |session| {
            session.shared_plan(&prepared.statement, source, &types, &mut buffers.cache_key)
        })?;
        let settings = self.plan_settings.clone();
        prepared.last = plan.cacheable.then(|| LastPlan { plan: plan.clone(), settings, types });
        self.run_plan(&plan, &buffers.parameters, sink)
    }

    fn shared_plan(
        &self,
        statement: &ast::Statement,
        source: Source<'_>,
        types: &[DataType],
        key: &mut Vec<u8>,
    ) -> Result<Arc<Plan>> {
        let plan_afresh = || self.plan(|lookup| rutile_binder::bind(statement, &source, lookup));
        if source.sql.len() > MAX_CACHED_SQL_BYTES {
            return plan_afresh();
        }
        self.start_cache_key(b'P', key);
        key.extend((types.len() as u32).to_le_bytes());
        for ty in types {
            key.extend([ty.kind as u8, ty.unsigned.into(), ty.scale]);
            key.extend(ty.length.to_le_bytes().into_iter().chain(ty.collation.id().to_le_bytes()));
        }
        key.extend_from_slice(source.sql);
        if let Some(plan) =
            self.node.plans.get(key, None).filter(|plan| plan.is_current(&self.node))
        {
            return Ok(plan);
        }
        let plan = plan_afresh()?;
        if plan.cacheable {
            self.node.plans.insert(key, None, plan.clone());
        }
        Ok(plan)
    }

    fn in_database<T>(&mut self, database: &Option<String>, run: impl FnOnce(&mut Self) -> T) -> T {
        if *database == self.database {
            return run(self);
        }
        let own = std::mem::replace(&mut self.database, database.clone());
        self.settings_changed();
        let result = run(self);
        self.database = own;
        self.settings_changed();
        result
    }

    pub(super) fn prepare_named(&mut self, name: &str, source: &PrepareSource) -> Result<()> {
        let sql = match source {
            PrepareSource::Text(sql) => sql.clone(),
            PrepareSource::UserVariable(variable) => match self.user_variable(variable) {
                TypedValue { value: Value::Bytes(sql), .. } => sql,
                other => convert::display(other.value.as_ref(), &other.ty).into_bytes(),
            },
        };
        self.named_statements.remove(&name.to_lowercase());
        let prepared = self.parse_and_check(&sql)?;
        self.named_statements.insert(name.to_lowercase(), prepared);
        Ok(())
    }

    pub(super) fn execute_named(
        &mut self,
        name: &str,
        using: &[String],
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        let mut prepared = self.take_named(name, "EXECUTE")?;
        let parameters: Vec<_> =
            using.iter().map(|variable| self.user_variable(variable)).collect();
        let result = self.serve_prepared(&mut prepared, &parameters, &mut Buffers::default(), sink);
        self.named_statements.insert(name.to_lowercase(), prepared);
        result
    }

    pub(super) fn take_named(&mut self, name: &str, command: &str) -> Result<Prepared> {
        self.named_statements.remove(&name.to_lowercase()).ok_or_else(|| {
            let message = format!("Unknown prepared statement handler ({name}) given to {command}");
            Error::new(code::UNKNOWN_STMT_HANDLER, message)
        })
    }

    fn user_variable(&self, name: &str) -> TypedValue {
        let found = self.context.user_variables.get(&name.to_lowercase()).cloned();
        found.unwrap_or(TypedValue { value: Value::Null, ty: DataType::new(Kind::Null) })
    }
}
