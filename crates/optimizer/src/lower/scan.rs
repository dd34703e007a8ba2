//! Lowers a table and its filter to a scan by the best path, and a filter of what that leaves open.

use rutile_plan::physical::{self, IndexRange, Operator, Point};
use rutile_plan::{Expr, ExprKind, logical};
use rutile_types::Result;
use smallvec::SmallVec;

use super::{Lowered, Lowerer};
use crate::access::{Goal, Path, Request};
use crate::columns::ColumnSet;
use crate::conditions::all_of;
use crate::estimate;

impl Lowerer<'_> {
    pub(super) fn scan(
        &mut self,
        scan: logical::Scan,
        conjuncts: Vec<Expr>,
        needed: &ColumnSet,
        goal: Goal,
    ) -> Result<Lowered> {
        if self.options.rewrite && conjuncts.iter().any(|c| matches!(c.kind, ExprKind::Or(_))) {
            let (statistics, borrowed) = (self.statistics, conjuncts.iter().collect::<Vec<_>>());
            let request = Request { scan: &scan, statistics, conjuncts: &borrowed, needed, goal };
            let merge = request.best_merge(&request.best_path());
            if let Some(merge) = merge {
                return self.merge(&scan, conjuncts, merge, needed);
            }
        }
        self.read(scan, conjuncts, needed, goal)
    }

    /// Through one index.
    pub(super) fn read(
        &mut self,
        scan: logical::Scan,
        mut conjuncts: Vec<Expr>,
        needed: &ColumnSet,
        goal: Goal,
    ) -> Result<Lowered> {
        let table_rows = estimate::table_rows(self.statistics, &scan.table);
        let borrowed: SmallVec<[&Expr; 4]> = conjuncts.iter().collect();
        let request = Request {
            scan: &scan,
            statistics: self.statistics,
            conjuncts: &borrowed,
            needed,
            goal,
        };
        let Path { index, ranges: chosen, backward, ordered, index_only, .. } =
            if self.options.rewrite { request.best_path() } else { request.plain_path() };
        let rows = chosen.rows.min(table_rows).max(1.0);
        let mut ranges = chosen.to_index_ranges();
        let open: SmallVec<[bool; 16]> =
            (0..borrowed.len()).map(|at| !chosen.decides(at)).collect();
        let matching = match open.contains(&true) {
            true => {
                estimate::matching_rows(self.statistics, &scan, table_rows, &borrowed).min(rows)
            }
            false => rows,
        };
        drop(chosen);
        drop(borrowed);
        let mut open = open.into_iter();
        conjuncts.retain(|_| open.next() == Some(true));
        self.expressions(ranges.iter_mut().flat_map(values_mut), &[])?;

        let read = needed.with_reads(&conjuncts);
        let logical::Scan { table, alias, columns: ids, locking, .. } = scan;
        let columns: Vec<_> = (0..ids.len()).filter(|&at| read.contains(ids[at])).collect();
        let layout = columns.iter().map(|&at| (ids[at], table.columns[at].ty.clone())).collect();
        let scan =
            physical::Scan { table, alias, index, ranges, backward, columns, index_only, locking };
        let scan =
            Lowered { is_ordered: ordered, ..Lowered::new(Operator::Scan(scan), layout, rows) };
        self.restrict(scan, all_of(conjuncts), matching)
    }
}

fn values_mut(range: &mut IndexRange) -> impl Iterator<Item = &mut Expr> {
    let points = range.points.iter_mut().flatten().filter_map(|point| match point {
        Point::Equal(value) => Some(value),
        Point::Null => None,
    });
    points
        .chain(&mut range.like)
        .chain(range.low.iter_mut().chain(&mut range.high).map(|bound| &mut bound.value))
}
