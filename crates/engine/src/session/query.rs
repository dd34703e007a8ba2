//! Runs a plan in the session's transaction.

use std::time::Duration;

use rutile_exec::{Changes, Execution, ReservedIds, Settings};
use rutile_parser::ast::Isolation;
use rutile_plan::{Action, Expr, Insert, evaluate_value};
use rutile_table::lock_definition;
use rutile_types::{Batch, Error, Level, Result, Strictness, TypedValue, Value, code};

use super::Session;
use super::transaction::read_only_error;
use crate::plan_cache::Plan;
use crate::{Outcome, ResultSink};

impl Session {
    pub(super) fn run_plan(
        &mut self,
        plan: &Plan,
        parameters: &[Value],
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        if !matches!(plan.statement.action, Action::Select) {
            return self.run_write(plan, parameters);
        }
        let Some(columns) = plan.columns.as_ref().filter(|_| plan.into_variables.is_empty()) else {
            return self.select_into(plan, parameters);
        };
        let (may_block, mut rows) = (self.running.may_block, 0);
        let found_rows = self.execute(plan, parameters, |execution, _| {
            // The columns wait for the first rows, so that an early error is the whole answer.
            execution.query(&plan.statement.input, &mut |batch| {
                if rows == 0 {
                    sink.columns(columns)?;
                }
                rows += batch.rows as u64;
                sink.rows(&batch)?;
                if may_block { sink.flush() } else { Ok(()) }
            })?;
            Ok(execution.found_rows)
        })?;
        if rows == 0 {
            sink.columns(columns)?;
        }
        self.running.rows_returned = found_rows.or(Some(rows));
        Ok(Outcome::default())
    }

    #[inline]
    pub(super) fn run_write(&mut self, plan: &Plan, parameters: &[Value]) -> Result<Outcome> {
        let changes =
            self.execute(plan, parameters, |execution, ids| execution.write(&plan.statement, ids))?;
        Ok(self.report_changes(&plan.statement.action, changes))
    }

    /// The one row of a query, if it has any.
    pub(super) fn only_row(
        &mut self,
        plan: &Plan,
        parameters: &[Value],
    ) -> Result<Option<Vec<TypedValue>>> {
        let mut rows = Batch::default();
        self.execute(plan, parameters, |execution, _| {
            execution.query(&plan.statement.input, &mut |batch| {
                rows.append(batch);
                if rows.rows > 1 {
                    return Err(Error::new(
                        code::TOO_MANY_ROWS,
                        "Result consisted of more than one row",
                    ));
                }
                Ok(())
            })
        })?;
        let types = plan.statement.outputs.iter().map(|(_, ty)| ty.clone());
        let typed = |row: Vec<Value>| {
            row.into_iter().zip(types).map(|(value, ty)| TypedValue { value, ty })
        };
        Ok((rows.rows == 1).then(|| typed(rows.row(0)).collect()))
    }

    fn select_into(&mut self, plan: &Plan, parameters: &[Value]) -> Result<Outcome> {
        let Some(row) = self.only_row(plan, parameters)? else {
            let message = "No data - zero rows fetched, selected, or processed";
            self.context.report(Level::Warning, Error::new(code::SP_FETCH_NO_DATA, message));
            return Ok(Outcome::default());
        };
        for (name, value) in plan.into_variables.iter().zip(row) {
            self.set_user_variable(name, value)?;
        }
        Ok(Outcome { affected_rows: 1, ..Outcome::default() })
    }

    /// The value of an expression that reads no table.
    pub(super) fn evaluate_alone(&mut self, expr: &Expr) -> Result<Value> {
        let (settings, node) = (self.execution_settings(), &self.node);
        let (transaction, catalog) = (&mut node.kv.begin(), &node.schema.catalog());
        let context = &mut self.context;
        evaluate_value(
            expr,
            &mut Execution::new(transaction, context, catalog, &node.memory, &[], settings),
        )
    }

    /// Takes the plan's metadata locks, and then lets `run` execute it.
    fn execute<T>(
        &mut self,
        plan: &Plan,
        parameters: &[Value],
        run: impl FnOnce(&mut Execution<'_>, &mut ReservedIds) -> Result<T>,
    ) -> Result<T> {
        let mut settings = self.execution_settings();
        if plan.has_effects {
            self.require_thread()?;
            settings.batch_rows = 1;
        }
        if !plan.changed_ids.is_empty() && self.is_read_only() {
            return Err(read_only_error());
        }
        let locks = if self.locked_tables.is_some() {
            self.use_locked_tables(plan)?;
            &[]
        } else {
            &plan.locks[..]
        };
        self.join_transaction(!plan.locks.is_empty());
        let Self { transaction: Some(open), running, variables, context, node, .. } = self else {
            return Err(Error::internal("no transaction is open"));
        };
        settings.lock_gaps = !open.reads_committed();
        settings.lock_all_reads =
            open.isolation == Isolation::Serializable && open.spans_statements;
        open.kv.set_blocking(running.may_block);
        running.savepoint.get_or_insert_with(|| open.kv.savepoint());

        let mut wait_up_to = |seconds: u64, transaction: &mut rutile_kv::Transaction| {
            running.lock_timeout = Duration::from_secs(seconds);
            transaction.set_lock_timeout(running.lock_timeout);
        };
        wait_up_to(variables.lock_wait_timeout.0, &mut open.kv);
        for &(id, mode) in locks {
            lock_definition(&mut open.kv, id, mode)?;
        }
        // A schema change publishes before it unlocks, so from here on these tables stay as they are.
        if !plan.locks.is_empty() && plan.catalog.version != node.schema.version() {
            return Err(Error::new(code::WOULD_BLOCK, ""));
        }
        wait_up_to(variables.innodb_lock_wait_timeout.0, &mut open.kv);

        context.strictness = strictness(&plan.statement.action, context.sql_mode.is_strict());
        plan.warnings.iter().for_each(|warning| context.report(Level::Warning, warning.clone()));
        let mut execution = Execution::new(
            &mut open.kv,
            context,
            &plan.catalog,
            &node.memory,
            parameters,
            settings,
        );
        run(&mut execution, &mut running.ids)
    }

    pub(super) fn execution_settings(&self) -> Settings {
        Settings {
            may_block: self.running.may_block,
            batch_rows: self.node.options.batch_rows,
            lock_gaps: true,
            lock_all_reads: false,
            check_foreign_keys: self.variables.foreign_key_checks,
            auto_increment_step: self.variables.auto_increment_increment.0,
            auto_increment_offset: self.variables.auto_increment_offset.0,
        }
    }

    fn report_changes(&mut self, action: &Action, changes: Changes) -> Outcome {
        let Changes { records, affected, duplicates, .. } = changes;
        let (warnings, context) = (self.context.warning_count, &mut self.context);
        let info = match action {
            Action::Update(_) => {
                format!("Rows matched: {records}  Changed: {affected}  Warnings: {warnings}")
            }
            Action::Insert(Insert { values, .. })
                if values.as_ref().is_none_or(|rows| rows.len() > 1) =>
            {
                format!("Records: {records}  Duplicates: {duplicates}  Warnings: {warnings}")
            }
            _ => String::new(),
        };
        let set_by_function = context.last_insert_id_was_set.then_some(context.last_insert_id);
        context.last_insert_id = changes.generated_id.unwrap_or(context.last_insert_id);
        Outcome {
            affected_rows: affected + if self.reports_found_rows { changes.unchanged } else { 0 },
            last_insert_id: changes
                .generated_id
                .or(set_by_function)
                .or(changes.last_id)
                .unwrap_or(0),
            info,
            ..Outcome::default()
        }
    }
}

pub(super) fn strictness(action: &Action, strict_mode: bool) -> Strictness {
    let tolerant = matches!(action, Action::Select) || action.ignores_errors();
    if strict_mode && !tolerant { Strictness::Fail } else { Strictness::Warn }
}
