//! `SHOW`. Its rows are made on the spot, and then go through a plan like any others.

use std::sync::atomic::Ordering::Relaxed;

use rutile_binder::{Parameters, Source};
use rutile_parser::ast::{self, Scope, Show, ShowFilter, ShowKind};
use rutile_types::{Collation, DataType, Error, Kind, Level, Result, Rows, Value};

use super::Session;
use crate::variables::Plain;
use crate::{Outcome, ResultSink};

impl Session {
    pub(super) fn show(
        &mut self,
        show: &Show,
        source: Source<'_>,
        parameters: &[Value],
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        let mut rows = match &show.kind {
            ShowKind::Variables(scope) => {
                name_value_rows(self.all_variables(*scope == Scope::Global)?)
            }
            ShowKind::Status(_) => name_value_rows(self.server_status()),
            ShowKind::Warnings(limit) => {
                self.warning_rows(false, limit.as_ref(), source, parameters)?
            }
            ShowKind::Errors(limit) => {
                self.warning_rows(true, limit.as_ref(), source, parameters)?
            }
            ShowKind::ProcessList { full } => {
                self.require_thread()?;
                crate::activity::process_list(&self.node, *full)
            }
            ShowKind::WarningCount => self.count_row("warning_count")?,
            ShowKind::ErrorCount => self.count_row("error_count")?,
            _ => {
                self.require_thread()?;
                let lookup = match show.kind {
                    ShowKind::Columns { .. } | ShowKind::Index(_) | ShowKind::CreateTable(_) => {
                        self.lookup_with_temporary()?
                    }
                    _ => self.lookup(),
                };
                let rows = lookup.introspect(|server| rutile_introspection::show(show, server))?;
                rows.ok_or_else(|| Error::unsupported("this kind of SHOW"))?
            }
        };
        let mut condition = None;
        match &show.filter {
            Some(ShowFilter::Where(expr)) => condition = Some(expr),
            Some(ShowFilter::Like(pattern)) => {
                let collation = rows.columns[0].1.collation;
                let (pattern, _) =
                    self.variables.character_set_client.convert(pattern, collation.charset());
                let is_like = |name: &[u8]| collation.like(name, &pattern, Some(b"\\"));
                rows.rows.retain(|row| matches!(&row[0], Value::Bytes(name) if is_like(name)));
            }
            None => {}
        }
        let plan =
            self.plan(|lookup| rutile_binder::bind_rows(rows, condition, &source, lookup))?;
        self.run_plan(&plan, parameters, sink)
    }

    pub(super) fn send_rows(&mut self, rows: Rows, sink: &mut dyn ResultSink) -> Result<Outcome> {
        let source = Source { sql: &[], parameters: Parameters::None };
        let plan = self.plan(|lookup| rutile_binder::bind_rows(rows, None, &source, lookup))?;
        self.run_plan(&plan, &[], sink)
    }

    fn server_status(&self) -> Vec<(String, Plain)> {
        let node = &self.node;
        let counts = [
            ("Innodb_row_lock_current_waits", node.kv.lock_waiter_count()),
            ("Prepared_stmt_count", node.prepared_statements.load(Relaxed)),
            ("Threads_connected", node.sessions.lock().open.len()),
            ("Uptime", node.started.elapsed().as_secs() as usize),
        ];
        counts.map(|(name, count)| (name.to_owned(), Plain::Number(count as i128))).into()
    }

    fn warning_rows(
        &mut self,
        errors_only: bool,
        limit: Option<&ast::Limit>,
        source: Source<'_>,
        parameters: &[Value],
    ) -> Result<Rows> {
        self.running.keeps_warnings = true;
        let exprs: Vec<_> = limit
            .iter()
            .flat_map(|limit| [&limit.count].into_iter().chain(&limit.offset))
            .collect();
        let numbers = self.evaluate(&exprs, source, parameters)?;
        let number = |at: usize| match numbers.get(at)?.value {
            Value::Int(int) => Some(int as usize),
            _ => None,
        };
        let warnings =
            self.previous.warnings.iter().filter(|each| !errors_only || each.level == Level::Error);
        let shown = warnings.skip(number(1).unwrap_or(0)).take(number(0).unwrap_or(usize::MAX));
        let rows = shown.map(|warning| {
            let (level, error) = (format!("{:?}", warning.level), &warning.error);
            vec![level.as_str().into(), Value::Int(error.code().into()), error.message().into()]
        });
        let code =
            DataType { unsigned: true, nullable: false, length: 5, ..DataType::new(Kind::Int) };
        let columns =
            vec![text_column("Level", 7), ("Code".to_owned(), code), text_column("Message", 512)];
        Ok(Rows { columns, rows: rows.collect() })
    }

    fn count_row(&mut self, variable: &str) -> Result<Rows> {
        self.running.keeps_warnings = true;
        let count = rutile_binder::Session::system_variable(&self.lookup(), variable, None)?;
        Ok(Rows {
            columns: vec![(format!("@@session.{variable}"), count.ty)],
            rows: vec![vec![count.value]],
        })
    }
}

pub(super) fn text_column(name: &str, length: u32) -> (String, DataType) {
    (name.to_owned(), DataType::varchar(length, Collation::DEFAULT).with_nullable(false))
}

fn name_value_rows(pairs: Vec<(String, Plain)>) -> Rows {
    let row = |(name, value): (String, Plain)| {
        let value = if value == Plain::Null { String::new() } else { value.to_string() };
        vec![name.as_str().into(), value.as_str().into()]
    };
    let columns = vec![text_column("Variable_name", 64), text_column("Value", 1024)];
    Rows { columns, rows: pairs.into_iter().map(row).collect() }
}
