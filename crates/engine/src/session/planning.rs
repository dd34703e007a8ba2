//! From text to a plan, through the cache.

use std::sync::Arc;

use rutile_binder::{Bound, Parameters, Source};
use rutile_parser::{Parsed, ast};
use rutile_types::{Code, Error, Result, code};

use super::lookup::Lookup;
use super::{Buffers, Session};
use crate::plan_cache::{Literals, MAX_CACHED_SQL_BYTES, Plan};
use crate::{Outcome, Request, ResultSink};

/// Parsing and binding more than this would hold up the other tasks.
const MAX_SQL_BYTES_ON_TASK: usize = 32 << 10;

impl Session {
    pub(super) fn serve(
        &mut self,
        request: &mut Request<'_>,
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        let mut buffers = self.buffers.take().unwrap_or_default();
        let result = match request {
            Request::Text { sql, allow_more } => {
                self.serve_text(sql, *allow_more, &mut buffers, sink)
            }
            Request::Prepared { statement, parameters } => {
                self.serve_prepared(statement, parameters, &mut buffers, sink)
            }
        };
        buffers.parameters.clear();
        self.buffers = Some(buffers);
        result
    }

    fn serve_text(
        &mut self,
        sql: &[u8],
        allow_more: bool,
        buffers: &mut Buffers,
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        if sql.len() > MAX_SQL_BYTES_ON_TASK {
            self.require_thread()?;
        }
        let Buffers { shape, cache_key, parameters } = buffers;
        let has_shape = sql.len() <= MAX_CACHED_SQL_BYTES
            && shape.scan(sql, rutile_binder::dialect(self.variables.sql_mode))
            && (allow_more || shape.end() == sql.len());
        let literals = has_shape.then_some(Literals { shape, sql });
        let mut cached = None;
        if has_shape {
            self.start_cache_key(b'T', cache_key);
            cache_key.extend_from_slice(shape.key());
            cached =
                self.node.plans.get(cache_key, literals).filter(|plan| plan.is_current(&self.node));
        }
        let (plan, consumed) = match cached {
            Some(plan) => (plan, shape.end()),
            None => {
                let Parsed { statement, end, .. } = self.parse(sql, allow_more)?;
                if !has_plan(&statement) {
                    let source = Source { sql, parameters: Parameters::None };
                    return Ok(Outcome {
                        consumed: end,
                        ..self.dispatch(&statement, source, &[], sink)?
                    });
                }
                let parameters =
                    if has_shape { Parameters::Literals(shape) } else { Parameters::None };
                let source = Source { sql, parameters };
                let plan = self.plan(|lookup| rutile_binder::bind(&statement, &source, lookup))?;
                if has_shape && plan.cacheable {
                    self.node.plans.insert(cache_key, literals, plan.clone());
                }
                (plan, end)
            }
        };
        parameters
            .extend(plan.lifted.iter().map(|&at| rutile_binder::lifted_value(shape, at, sql)));
        Ok(Outcome { consumed, ..self.run_plan(&plan, parameters, sink)? })
    }

    pub(super) fn start_cache_key(&self, kind: u8, key: &mut Vec<u8>) {
        key.clear();
        key.extend_from_slice(&self.plan_settings);
        key.push(kind);
    }

    pub(super) fn parse(&self, sql: &[u8], allow_more: bool) -> Result<Parsed> {
        let parsed = rutile_parser::parse(sql, rutile_binder::dialect(self.variables.sql_mode))
            .map_err(|error| Error::new(Code::from_number(error.code), error.message))?;
        if parsed.end < sql.len() && !allow_more {
            let message =
                "You have an error in your SQL syntax; only one statement is allowed here";
            return Err(Error::new(code::PARSE_ERROR, message));
        }
        if sql.trim_ascii().is_empty() {
            return Err(Error::new(code::EMPTY_QUERY, "Query was empty"));
        }
        Ok(parsed)
    }

    /// Optimizes what `bind` makes of the current schema.
    pub(super) fn plan(
        &self,
        bind: impl FnOnce(&Lookup<&Self>) -> Result<Bound>,
    ) -> Result<Arc<Plan>> {
        let lookup = self.lookup();
        Ok(Arc::new(Plan::new(bind(&lookup)?, lookup.catalog, &self.node, self.running.may_block)?))
    }
}

pub(super) fn has_plan(statement: &ast::Statement) -> bool {
    use ast::Statement::{Delete, Insert, Query, Update};
    matches!(statement, Query(_) | Insert(_) | Update(_) | Delete(_))
}
