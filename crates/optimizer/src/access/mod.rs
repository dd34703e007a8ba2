//! Chooses how to read one table: which index, which ranges of it, and in which direction.
//!
//! ```text
//! WHERE a = ? AND b > ? AND c <> 0 ORDER BY b      with KEY (a, b)
//!       '--- the range --'  the filter  '-- no sort
//! ```

mod constraint;
mod merge;
mod order;
mod range;

use rutile_catalog::SchemaState;
use rutile_plan::logical::Scan;
use rutile_plan::{Expr, SortKey};

use self::constraint::Constraints;
pub use self::merge::Merge;
use self::range::Ranges;
use crate::Statistics;
use crate::columns::ColumnSet;
use crate::estimate::{self, SEEK_COST, SORT_COST};

/// What the consumer of a plan would like. A plan is free to ignore it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Goal<'a> {
    pub order: &'a [SortKey],
    /// The consumer stops after about this many rows.
    pub rows: Option<f64>,
}

pub struct Request<'a> {
    pub scan: &'a Scan,
    pub statistics: &'a dyn Statistics,
    /// Any column that is not the table's own counts as a constant.
    pub conjuncts: &'a [&'a Expr],
    /// What is read apart from the conjuncts.
    pub needed: &'a ColumnSet,
    pub goal: Goal<'a>,
}

pub struct Path<'a> {
    pub index: usize,
    pub ranges: Ranges<'a>,
    pub backward: bool,
    /// Whether the rows come in the goal's order.
    pub ordered: bool,
    pub index_only: bool,
    /// With that of sorting, if they do not.
    pub cost: f64,
}

pub fn row_cost(index: usize, index_only: bool) -> f64 {
    match (index, index_only) {
        (0, _) => 1.0,
        (_, true) => 0.9,
        (_, false) => 1.0 + SEEK_COST,
    }
}

impl Request<'_> {
    pub fn best_path(&self) -> Path<'_> {
        let constraints = Constraints::new(self.scan, self.conjuncts);
        let primary = self.ranges_of(0, &constraints);
        if primary.is_unique_match && primary.seeks == 1.0 {
            return self.path(0, primary, &constraints, 1.0);
        }
        let matching =
            estimate::matching_rows(self.statistics, self.scan, self.table_rows(), self.conjuncts);
        let mut best = self.path(0, primary, &constraints, matching);
        for index in (1..self.scan.table.indexes.len()).filter(|&index| self.may_use(index)) {
            let path =
                self.path(index, self.ranges_of(index, &constraints), &constraints, matching);
            let helps = path.ranges.is_narrowed()
                || path.index_only
                || (path.ordered && !self.goal.order.is_empty());
            if helps && self.rank(&path) < self.rank(&best) {
                best = path;
            }
        }
        best
    }

    /// Reads the whole table.
    pub fn plain_path(&self) -> Path<'_> {
        let ranges = Ranges::whole(self.table_rows());
        let cost = self.table_rows();
        Path { index: 0, ranges, backward: false, ordered: false, index_only: false, cost }
    }

    fn table_rows(&self) -> f64 {
        estimate::table_rows(self.statistics, &self.scan.table)
    }

    fn must_narrow(&self) -> bool {
        self.scan.locking.is_some() || self.scan.allowed_indexes.is_some()
    }

    fn may_use(&self, position: usize) -> bool {
        let index = &self.scan.table.indexes[position];
        let allowed = self.scan.allowed_indexes.as_ref().is_none_or(|all| all.contains(&position));
        allowed && index.visible && index.state == SchemaState::Public
    }

    fn ranges_of<'a>(&self, index: usize, constraints: &Constraints<'a>) -> Ranges<'a> {
        if !self.may_use(index) {
            return Ranges::whole(self.table_rows());
        }
        Ranges::best(self.statistics, &self.scan.table, self.table_rows(), index, constraints)
    }

    /// Lower is better. Some rules stand above cost, as the path decides what gets locked, and as
    /// a plan outlives the row count that it was made for.
    fn rank(&self, path: &Path) -> (bool, bool, f64) {
        (!path.ranges.is_unique_match, self.must_narrow() && !path.ranges.is_narrowed(), path.cost)
    }

    fn path<'a>(
        &self,
        index: usize,
        ranges: Ranges<'a>,
        constraints: &Constraints,
        matching: f64,
    ) -> Path<'a> {
        let direction = order::direction(self.scan, index, self.goal.order, constraints)
            .filter(|_| self.goal.order.is_empty() || self.may_use(index));
        let index_only = index != 0 && self.scan.locking.is_none() && self.covers(index, &ranges);

        let matching = matching.min(ranges.rows);
        let reading = ranges.seeks * SEEK_COST + ranges.rows * row_cost(index, index_only);
        let cost = match (direction, self.goal.rows) {
            (Some(_), Some(wanted)) => {
                SEEK_COST + (reading - SEEK_COST) * (wanted.max(1.0) / matching).min(1.0)
            }
            (Some(_), None) => reading,
            (None, _) => reading + matching * SORT_COST,
        };
        let backward = direction == Some(order::Direction::Backward);
        Path { index, ranges, backward, ordered: direction.is_some(), index_only, cost }
    }

    fn covers(&self, index: usize, ranges: &Ranges) -> bool {
        let undecided = self.conjuncts.iter().enumerate().filter(|(at, _)| !ranges.decides(*at));
        let read = self.needed.with_reads(undecided.map(|(_, conjunct)| *conjunct));
        let mut columns = self.scan.columns.iter().enumerate();
        columns.all(|(at, id)| !read.contains(*id) || self.scan.table.index_covers(index, at))
    }
}
