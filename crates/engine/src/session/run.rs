//! The life of a statement: attempts, waits and the commit.
//!
//! A statement first runs on the caller's task, where it may not block. If it meets a held lock, a
//! cold page, or more work than a millisecond's, it fails with `WOULD_BLOCK` and is undone. It
//! keeps its locks, its `NOW()` and its ids, and runs again: on the task once the lock is free, or
//! else on a thread that may wait in place.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::Duration;

use rutile_exec::ReservedIds;
use rutile_kv::{Commit, LockWait, Savepoint};
use rutile_table::sql_error;
use rutile_types::{Error, Level, Result, Strictness, code};

use super::Session;
use crate::{Outcome, Request, ResultSink};

/// Each attempt repeats the work of the last, so a statement that keeps waiting gets a thread.
const MAX_ATTEMPTS_ON_TASK: usize = 4;

/// The state of the statement that is running.
#[derive(Default)]
pub(super) struct Running {
    pub may_block: bool,
    /// Where its writes begin, once it has joined a transaction.
    pub savepoint: Option<Savepoint>,
    pub ids: ReservedIds,
    /// What must be durable before the client gets its answer.
    pub commit: Option<Commit>,
    pub lock_timeout: Duration,
    /// How many rows it returned, if it has a result set.
    pub rows_returned: Option<u64>,
    /// It only shows the previous statement's warnings, and leaves them in place.
    pub keeps_warnings: bool,
    is_listed: bool,
}

impl Session {
    /// Runs a statement without holding up other tasks. Needs Tokio's multi-thread runtime.
    pub async fn run(
        &mut self,
        mut request: Request<'_>,
        sink: &mut (dyn ResultSink + Send),
    ) -> Result<Outcome> {
        self.begin_statement()?;
        let mut attempts = 0;
        let result = loop {
            match self.attempt(&mut request, sink, false) {
                Err(error) if error.is(code::WOULD_BLOCK) => attempts += 1,
                result => break result,
            }
            self.list_statement(&request);
            let wait = self.transaction.as_mut().and_then(|open| open.kv.take_lock_wait());
            let was_locked = wait.is_some();
            if let Some(wait) = wait
                && let Err(error) = Box::pin(self.await_lock(wait)).await
            {
                break Err(error);
            }
            if !was_locked || attempts == MAX_ATTEMPTS_ON_TASK {
                break tokio::task::block_in_place(|| self.attempt_in_place(&mut request, sink));
            }
        };
        self.end_transaction_with_statement(&result);
        let committed = match self.running.commit.take() {
            Some(commit) => commit.await.map(drop),
            None => Ok(()),
        };
        self.end_statement(result, committed)
    }

    /// Runs a statement on this thread, which waits for whatever the statement waits for.
    pub fn run_blocking(
        &mut self,
        mut request: Request<'_>,
        sink: &mut (dyn ResultSink + Send),
    ) -> Result<Outcome> {
        self.begin_statement()?;
        self.list_statement(&request);
        let result = self.attempt_in_place(&mut request, sink);
        self.end_transaction_with_statement(&result);
        let committed = self.running.commit.take().map_or(Ok(()), |commit| commit.wait().map(drop));
        self.end_statement(result, committed)
    }

    fn begin_statement(&mut self) -> Result<()> {
        // In this order, a shutdown is either seen here or interrupts the statement.
        if self.remote.interrupt.load(Relaxed) {
            self.remote.interrupt.store(false, SeqCst);
        }
        self.node.check_running()?;
        self.running = Running::default();
        let now = self.node.now_micros();
        self.remote.activity.touch(now);
        self.context.now_micros = self.variables.timestamp.0.unwrap_or(now as i64);
        Ok(())
    }

    /// Shows the statement in the process list until it ends.
    fn list_statement(&mut self, request: &Request<'_>) {
        if !std::mem::replace(&mut self.running.is_listed, true) {
            let sql = match request {
                Request::Text { sql, .. } => sql,
                Request::Prepared { statement, .. } => statement.sql(),
            };
            self.remote.activity.start(sql, self.variables.character_set_client);
        }
    }

    fn attempt_in_place(
        &mut self,
        request: &mut Request<'_>,
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        loop {
            // Here only a schema change that overtook the plan asks for another attempt.
            match self.attempt(request, sink, true) {
                Err(error) if error.is(code::WOULD_BLOCK) => self.context.check_interrupt()?,
                result => return result,
            }
        }
    }

    /// A failed attempt leaves no writes behind.
    fn attempt(
        &mut self,
        request: &mut Request<'_>,
        sink: &mut dyn ResultSink,
        may_block: bool,
    ) -> Result<Outcome> {
        self.running.may_block = may_block;
        self.running.rows_returned = None;
        self.context.clear_warnings();
        self.context.last_insert_id_was_set = false;
        self.context.strictness = Strictness::Warn;
        self.context.random_sequences.clear();
        let last_insert_id = self.context.last_insert_id;
        let result =
            catch_unwind(AssertUnwindSafe(|| self.serve(request, sink))).unwrap_or_else(|_| {
                Err(Error::internal("the statement panicked, and was rolled back"))
            });
        if let Err(error) = &result {
            if let (Some(open), Some(savepoint)) = (&mut self.transaction, self.running.savepoint) {
                open.kv.rollback_to(savepoint);
            }
            if error.is(code::WOULD_BLOCK) {
                self.context.last_insert_id = last_insert_id;
                sink.discard();
            }
        }
        result
    }

    async fn await_lock(&mut self, wait: LockWait) -> Result<()> {
        let remote = self.remote.clone();
        let interrupted = pin!(remote.interrupted.notified());
        self.context.check_interrupt()?;
        tokio::select! {
            granted = wait => granted,
            () = interrupted => Err(rutile_kv::Error::Interrupted),
            () = tokio::time::sleep(self.running.lock_timeout) => Err(rutile_kv::Error::LockTimeout),
        }
        .map_err(sql_error)
    }

    fn end_statement(
        &mut self,
        result: Result<Outcome>,
        committed: rutile_kv::Result<()>,
    ) -> Result<Outcome> {
        if self.running.is_listed {
            self.remote.activity.finish(self.node.now_micros());
        }
        if committed.is_err() {
            self.transaction = None;
        }
        if self.transaction.is_none() {
            self.temporary_tables.free_unused(&self.node.kv);
        }
        let mut result = committed.map_err(sql_error).and(result);
        let context = &mut self.context;
        if !self.variables.sql_notes {
            let notes =
                context.warnings.extract_if(.., |warning| warning.level == Level::Note).count();
            context.warning_count -= notes;
        }
        self.previous.row_count = -1;
        match &mut result {
            Ok(outcome) => {
                outcome.warnings = context.warning_count.try_into().unwrap_or(u16::MAX);
                match self.running.rows_returned {
                    Some(rows) => self.previous.found_rows = rows,
                    None => self.previous.row_count = outcome.affected_rows as i64,
                }
            }
            Err(error) => context.report(Level::Error, error.clone()),
        }
        if !self.running.keeps_warnings {
            std::mem::swap(&mut self.previous.warnings, &mut context.warnings);
            self.previous.warning_count = context.warning_count;
        }
        result
    }

    /// Sends what follows to a thread that may block.
    pub(super) fn require_thread(&self) -> Result<()> {
        if self.running.may_block { Ok(()) } else { Err(Error::new(code::WOULD_BLOCK, "")) }
    }
}
