//! What the optimizer is told about the data.
//!
//! Row counts are always current. An index is sampled when the optimizer first asks about it, again
//! once its table's size has drifted, and on `ANALYZE TABLE`. Samples live in memory only.

use std::cell::Cell;
use std::sync::Arc;

use quick_cache::sync::Cache;
use rutile_catalog::{SchemaState, Table};
use rutile_kv::SpaceId;
use rutile_optimizer::{Options, Statistics};
use rutile_plan::{Logical, Physical, Statement};
use rutile_types::{Error, Result, code};

use crate::node::NodeState;

const MAX_SAMPLES: usize = 16 << 10;
/// In a smaller table no choice of index costs much, so only `ANALYZE TABLE` samples it.
const MIN_ROWS_TO_SAMPLE: u64 = 256;
/// A table has drifted once it is this many times larger or smaller, plus a few rows.
const ROW_COUNT_DRIFT: u64 = 2;
const ROW_COUNT_SLACK: u64 = 16;

pub(crate) fn has_drifted(then: u64, now: u64) -> bool {
    then.max(now) > then.min(now) * ROW_COUNT_DRIFT + ROW_COUNT_SLACK
}

/// By the space of the index.
pub(crate) struct Samples(Cache<u64, Arc<Sample>>);

struct Sample {
    rows: u64,
    /// For the index's first part, its first two, and so on.
    distinct: Vec<f64>,
}

impl Default for Samples {
    fn default() -> Self {
        Self(Cache::new(MAX_SAMPLES))
    }
}

impl NodeState {
    pub fn row_count(&self, table: &Table) -> u64 {
        self.kv.approximate_len(SpaceId(table.primary().space))
    }

    /// Of the index's first `parts`, if it has a current sample.
    pub fn distinct_values(&self, table: &Table, index: usize, parts: usize) -> Option<u64> {
        Some(self.current_sample(table, index)?.distinct[parts - 1].round() as u64)
    }

    /// Samples all of a table's indexes. It may read the disk.
    pub fn analyze(&self, table: &Table) -> Result<()> {
        let is_complete = |&index: &usize| table.indexes[index].state == SchemaState::Public;
        let mut indexes = (0..table.indexes.len()).filter(is_complete);
        indexes.try_for_each(|index| self.sample(table, index).map(drop))
    }

    /// Fails with `WOULD_BLOCK` if an index must be sampled first, and the caller may not block.
    pub fn optimize(
        &self,
        statement: Statement<Logical>,
        may_block: bool,
    ) -> Result<Statement<Physical>> {
        let planning = Planning { node: self, may_block, lacks_sample: Cell::new(false) };
        let options = Options { rewrite: self.options.optimize };
        let plan = rutile_optimizer::optimize(statement, &planning, options);
        if planning.lacks_sample.get() { Err(Error::new(code::WOULD_BLOCK, "")) } else { plan }
    }

    fn current_sample(&self, table: &Table, index: usize) -> Option<Arc<Sample>> {
        let sample = self.samples.0.get(&table.indexes[index].space);
        sample.filter(|sample| !has_drifted(sample.rows, self.row_count(table)))
    }

    fn sample(&self, table: &Table, index: usize) -> Result<Arc<Sample>> {
        let rows = self.row_count(table);
        let distinct = rutile_table::distinct_values(&self.kv, table, index)?;
        let sample = Arc::new(Sample { rows, distinct });
        self.samples.0.insert(table.indexes[index].space, sample.clone());
        Ok(sample)
    }
}

struct Planning<'a> {
    node: &'a NodeState,
    may_block: bool,
    lacks_sample: Cell<bool>,
}

impl Statistics for Planning<'_> {
    fn row_count(&self, table: &Table) -> u64 {
        self.node.row_count(table)
    }

    fn rows_per_value(&self, table: &Table, index: usize, parts: usize) -> Option<f64> {
        let sample = match self.node.current_sample(table, index) {
            Some(sample) => sample,
            None if self.row_count(table) < MIN_ROWS_TO_SAMPLE => return None,
            // Damage fails the statements that need the damaged rows, and no others.
            None if self.may_block => self.node.sample(table, index).ok()?,
            None => {
                self.lacks_sample.set(true);
                return None;
            }
        };
        (sample.rows > 0).then(|| sample.rows as f64 / sample.distinct[parts - 1].max(1.0))
    }
}
