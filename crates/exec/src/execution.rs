//! One run of one statement, and all that its operators share.

use std::borrow::Cow;
use std::sync::Arc;

use rutile_catalog::Catalog;
use rutile_kv::Transaction;
use rutile_plan::{Environment, Expr, Physical, Selection, SortedLists, Subplan, evaluate};
use rutile_types::{Batch, Context, Error, Repr, Result, Value, ValueRef, Vector, code};

use crate::pipeline::{ALL_ROWS, drive};
use crate::{MemoryBudget, subplan};

/// A run that may not block gives up after about this many rows, or a millisecond.
const SHORT_STATEMENT_WORK: usize = 8192;
/// This many bytes count as the work of one row.
const BYTES_PER_WORK: usize = 256;

pub struct Execution<'a> {
    pub(crate) transaction: &'a mut Transaction,
    pub(crate) context: &'a mut Context,
    pub(crate) catalog: &'a Catalog,
    pub(crate) memory: &'a MemoryBudget,
    pub(crate) settings: Settings,
    parameters: &'a [Value],
    outer: Vec<Value>,
    sorted_lists: SortedLists,
    pub(crate) subplan_results: Vec<Option<subplan::Kept<'a>>>,
    /// What the last round of the innermost running recursion added.
    pub(crate) previous_round: Option<Arc<Batch>>,
    /// How many rows a query with `SQL_CALC_FOUND_ROWS` has without its `LIMIT`.
    pub found_rows: Option<u64>,
    /// Under `IGNORE`, a scalar subquery with several rows is NULL.
    pub(crate) ignores_errors: bool,
    work_left: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// If false, a statement that turns out to be long fails with `WOULD_BLOCK`.
    pub may_block: bool,
    pub batch_rows: usize,
    /// Locking reads keep new rows out of the ranges that they read.
    pub lock_gaps: bool,
    /// Plain reads take shared locks, as under `SERIALIZABLE`.
    pub lock_all_reads: bool,
    pub check_foreign_keys: bool,
    pub auto_increment_step: u64,
    pub auto_increment_offset: u64,
}

impl<'a> Execution<'a> {
    pub fn new(
        transaction: &'a mut Transaction,
        context: &'a mut Context,
        catalog: &'a Catalog,
        memory: &'a MemoryBudget,
        parameters: &'a [Value],
        settings: Settings,
    ) -> Self {
        Self {
            transaction,
            context,
            catalog,
            memory,
            settings,
            parameters,
            outer: Vec::new(),
            sorted_lists: SortedLists::default(),
            subplan_results: Vec::new(),
            previous_round: None,
            found_rows: None,
            ignores_errors: false,
            work_left: if settings.may_block { usize::MAX } else { SHORT_STATEMENT_WORK },
        }
    }

    /// Hands each batch of the plan's rows to `send`.
    pub fn query(
        &mut self,
        plan: &Physical,
        send: &mut dyn FnMut(Batch) -> Result<()>,
    ) -> Result<()> {
        drive(plan, self, ALL_ROWS, |_, batch| send(batch).map(|()| ALL_ROWS))
    }

    /// Accounts for work done, and is where a statement notices that it should stop.
    #[inline]
    pub(crate) fn spend(&mut self, rows: usize, bytes: usize) -> Result<()> {
        match self.work_left.checked_sub(1 + rows + bytes / BYTES_PER_WORK) {
            Some(left) => self.work_left = left,
            None => return Err(Error::new(code::WOULD_BLOCK, "")),
        }
        self.context.check_interrupt()
    }

    pub(crate) fn set_outer(&mut self, slot: usize, value: ValueRef<'_>) {
        if self.outer.len() <= slot {
            self.outer.resize(slot + 1, Value::Null);
        }
        self.outer[slot] = value.to_value();
    }

    /// The whole vector of `expr` over `batch`, borrowed where it is just a column.
    pub(crate) fn column<'b>(&mut self, expr: &Expr, batch: &'b Batch) -> Result<Cow<'b, Vector>> {
        let vector = evaluate(expr, batch.into(), self)?;
        if vector.len() == batch.rows {
            return Ok(vector);
        }
        Ok(Cow::Owned(vector.into_owned().expand(batch.rows)))
    }

    pub(crate) fn columns<'b, 'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        batch: &'b Batch,
    ) -> Result<Vec<Cow<'b, Vector>>> {
        exprs.into_iter().map(|expr| self.column(expr, batch)).collect()
    }
}

impl Environment for Execution<'_> {
    fn context(&mut self) -> &mut Context {
        self.context
    }

    fn parameter(&self, index: usize) -> ValueRef<'_> {
        self.parameters[index].as_ref()
    }

    fn sorted_lists(&mut self) -> Option<&mut SortedLists> {
        Some(&mut self.sorted_lists)
    }

    fn outer(&self, slot: usize) -> ValueRef<'_> {
        self.outer[slot].as_ref()
    }

    fn subplan(
        &mut self,
        subplan: &Subplan,
        repr: Repr,
        input: Selection<'_, '_>,
    ) -> Result<Vector> {
        subplan::evaluate_subplan(subplan, repr, input, self)
    }
}
