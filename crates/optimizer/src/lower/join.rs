//! Lowers a tree of joins, step by step in the chosen order.

use std::borrow::Cow;

use rutile_plan::logical::JoinKind;
use rutile_plan::physical::{Join, JoinMethod, Operator};
use rutile_plan::{Expr, Logical};
use rutile_types::{Error, Result};

use super::{Lowered, Lowerer};
use crate::access::Goal;
use crate::columns::ColumnSet;
use crate::conditions::{all_of, as_equality, filtered, into_conjuncts, is_volatile};
use crate::join::{Graph, Method, Order, Step};

/// A relation to add, with all that is needed to add it.
struct Addition {
    step: Step,
    kind: JoinKind,
    plan: Logical,
    on: Vec<Expr>,
    after: Vec<Expr>,
    /// The columns that this join or anything later reads.
    needed: ColumnSet,
    needed_later: ColumnSet,
}

impl Lowerer<'_> {
    pub(super) fn joins(
        &mut self,
        plan: Logical,
        needed: &ColumnSet,
        goal: Goal,
    ) -> Result<Lowered> {
        let graph = Graph::new(plan, self.options.rewrite, self.statistics);
        let order = match self.options.rewrite {
            true => Order::best(&graph, needed, goal, self.statistics),
            false => Order::plain(&graph),
        };
        let mut additions = self.additions(graph, &order.steps, needed).into_iter();
        let first = additions.next().ok_or_else(|| Error::internal("a join of nothing"))?;
        let goal = order.streams.map_or_else(Goal::default, |rows| Goal { rows, ..goal });
        let mut joined = self.lower(restricted(first.plan, first.on), &first.needed_later, goal)?;
        let is_ordered = order.streams.is_some() && joined.is_ordered;
        for addition in additions {
            joined = self.join(joined, addition, is_ordered)?;
        }
        Ok(Lowered { is_ordered, ..joined })
    }

    fn additions(&self, graph: Graph, steps: &[Step], needed: &ColumnSet) -> Vec<Addition> {
        let mut placed = 0;
        let mut conditions = Vec::with_capacity(steps.len());
        for step in steps {
            let link = graph.link(placed, step.relation, self.statistics);
            let on: Vec<_> = link.on.into_iter().map(Cow::into_owned).collect();
            conditions.push((on, link.after.into_iter().cloned().collect::<Vec<_>>()));
            placed |= 1 << step.relation;
        }
        let mut relations: Vec<_> = graph.relations.into_iter().map(Some).collect();
        let mut needed = needed.clone();
        let backward = steps.iter().zip(conditions).rev().filter_map(|(&step, (on, after))| {
            let relation = relations[step.relation].take()?;
            let needed_later = needed.with_reads(&after);
            needed = needed_later.with_reads(&on);
            let own = needed.clone();
            let mut addition = Addition {
                step,
                kind: relation.kind,
                plan: relation.plan,
                on,
                after,
                needed: own,
                needed_later,
            };
            if relation.is_lateral {
                needed.add_all(&ColumnSet::read_within(&addition.plan));
                addition.needed = needed.clone();
            }
            Some(addition)
        });
        let mut additions: Vec<_> = backward.collect();
        additions.reverse();
        additions
    }

    fn join(&mut self, left: Lowered, addition: Addition, keeps_order: bool) -> Result<Lowered> {
        let Addition { step, kind, plan, mut on, after, needed, needed_later } = addition;
        let mut left = left.narrow(&needed);
        let (right, method) = if step.method == Method::Hash {
            let mut right = self.lower(plan, &needed, Goal::default())?.narrow(&needed);
            let may_swap = self.options.rewrite && kind == JoinKind::Inner && !keeps_order;
            if may_swap && left.rows() < right.rows() {
                std::mem::swap(&mut left, &mut right);
            }
            let keys = self.hash_keys(&mut on, &left, &right)?;
            (right, JoinMethod::Hash { keys })
        } else {
            let (plan, needed) = match step.method {
                Method::Lookup => (restricted(plan, std::mem::take(&mut on)), &needed_later),
                _ => (plan, &needed),
            };
            let (right, bindings, _) =
                self.for_each_row(&left.columns, |this| this.lower(plan, needed, Goal::default()))?;
            (right, JoinMethod::Loop { bindings })
        };

        let left_width = left.columns.len();
        let mut columns = left.columns;
        let pads = kind == JoinKind::Left;
        columns.extend(right.columns.into_iter().map(|(id, mut ty)| {
            ty.nullable |= pads;
            (id, ty)
        }));
        self.expressions(&mut on, &columns)?;
        if matches!(kind, JoinKind::Semi | JoinKind::Anti) {
            columns.truncate(left_width);
        }
        let join = Join { kind, left: left.plan, right: right.plan, method, condition: all_of(on) };
        self.restrict(
            Lowered::new(Operator::Join(join), columns, step.rows),
            all_of(after),
            step.rows,
        )
    }

    /// Takes out of `on` the equalities that have a side over each input.
    fn hash_keys(
        &mut self,
        on: &mut Vec<Expr>,
        left: &Lowered,
        right: &Lowered,
    ) -> Result<Vec<(Expr, Expr)>> {
        let [lefts, rights] =
            [left, right].map(|side| side.columns.iter().map(|(id, _)| *id).collect::<ColumnSet>());
        let is_key = |a: &Expr, b: &Expr| {
            lefts.is_read_by(a)
                && !rights.is_read_by(a)
                && rights.is_read_by(b)
                && !lefts.is_read_by(b)
        };
        let mut keys = Vec::new();
        on.retain(|conjunct| {
            match as_equality(conjunct).filter(|_| !is_volatile(conjunct)) {
                Some([a, b]) if is_key(a, b) => keys.push((a.clone(), b.clone())),
                Some([a, b]) if is_key(b, a) => keys.push((b.clone(), a.clone())),
                _ => return true,
            }
            false
        });
        for (probe, build) in &mut keys {
            self.expression(probe, &left.columns)?;
            self.expression(build, &right.columns)?;
        }
        Ok(keys)
    }
}

/// Adds conjuncts to the plan's own filter, so that an access path sees them all.
fn restricted(plan: Logical, mut conjuncts: Vec<Expr>) -> Logical {
    match plan {
        Logical::Filter { input, condition } if !is_volatile(&condition) => {
            conjuncts.extend(into_conjuncts(condition));
            filtered(*input, conjuncts)
        }
        other => filtered(other, conjuncts),
    }
}
