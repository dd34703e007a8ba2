//! Reads the branches of an `OR` through different indexes.
//!
//! ```text
//! WHERE a = ? OR b = ? OR a > ?      -->      KEY (a): a = ? or a > ?
//!                                             KEY (b): b = ?
//! ```

use std::collections::BTreeMap;

use rutile_plan::{Expr, ExprKind};

use super::{Goal, Path, Request};
use crate::conditions::{condition, conjuncts, disjuncts, has_subquery, is_volatile};
use crate::estimate::SORT_COST;

/// Bounds the branches times the conjuncts that planning looks at.
const SEARCH_BUDGET: usize = 4096;

pub struct Merge {
    /// Where the `OR` stands among the conjuncts.
    pub conjunct: usize,
    /// Its branches, gathered into one condition for each index.
    pub branches: Vec<Expr>,
    pub rows: f64,
    pub cost: f64,
}

impl Request<'_> {
    /// The best merge, if it is better than the best path through one index.
    pub fn best_merge(&self, single: &Path) -> Option<Merge> {
        let is_open = |&at: &usize| {
            matches!(self.conjuncts[at].kind, ExprKind::Or(_)) && !single.ranges.decides(at)
        };
        let mut open = (0..self.conjuncts.len()).filter(is_open).peekable();
        open.peek()?;
        if single.ranges.is_unique_match || self.conjuncts.iter().any(|c| is_volatile(c)) {
            return None;
        }
        let mut budget = SEARCH_BUDGET;
        let merges = open.filter_map(|at| self.merge(at, &mut budget));
        let best = merges.min_by(|a, b| a.cost.total_cmp(&b.cost))?;
        let is_forced = self.must_narrow() && !single.ranges.is_narrowed();
        (is_forced || best.cost < single.cost).then_some(best)
    }

    fn merge(&self, conjunct: usize, budget: &mut usize) -> Option<Merge> {
        let either = Some(self.conjuncts[conjunct]).filter(|either| !has_subquery(either))?;
        let branches = disjuncts(either);
        *budget = budget.checked_sub(branches.len() * self.conjuncts.len())?;
        let mut others = self.conjuncts.to_vec();
        others.remove(conjunct);
        others.retain(|other| !has_subquery(other));
        let needed = &self.needed.with_reads(self.conjuncts.iter().copied());
        let read = |branch: &Expr| {
            let conjuncts = &[&conjuncts(branch)[..], &others].concat();
            let request = Request { conjuncts, needed, goal: Goal::default(), ..*self };
            let path = request.best_path();
            path.ranges.is_narrowed().then_some((path.index, path.ranges.rows, path.cost))
        };

        let mut by_index = BTreeMap::<usize, Vec<Expr>>::new();
        for branch in branches {
            by_index.entry(read(branch)?.0).or_default().push(branch.clone());
        }
        let mut merge = Merge { conjunct, branches: Vec::new(), rows: 0.0, cost: 0.0 };
        for mut own in by_index.into_values() {
            let branch = if own.len() == 1 { own.pop()? } else { condition(ExprKind::Or(own)) };
            let (_, rows, cost) = read(&branch)?;
            merge.rows += rows;
            merge.cost += cost + if self.goal.order.is_empty() { 0.0 } else { rows * SORT_COST };
            merge.branches.push(branch);
        }
        (merge.branches.len() > 1).then_some(merge)
    }
}
