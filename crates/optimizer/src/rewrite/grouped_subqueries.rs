//! Computes a correlated aggregate for all rows at once, where no index can find one row's share.
//!
//! ```text
//! Filter a.n < (SELECT COUNT(*) FROM b WHERE b.x = a.x)      Filter a.n < COALESCE(count, 0)
//!   Scan a                                             -->     Left join b.x = a.x
//!                                                                Scan a
//!                                                                Aggregate COUNT(*) by b.x
//!                                                                  Scan b
//! ```

use rutile_plan::logical::JoinKind;
use rutile_plan::{ColumnId, Expr, ExprKind, Logical, SubqueryKind};
use rutile_types::Value;

use super::semi_joins::pull_up;
use super::take;
use crate::Statistics;
use crate::access::{Goal, Request};
use crate::columns::{ColumnSet, as_column, output, substitute};
use crate::conditions::{all_of, as_equality, has_subquery, has_volatile, is_volatile};
use crate::estimate::{self, Spread, as_table_read};

/// Each join deepens the plan.
const MAX_JOINS: usize = 16;
/// The aggregates that are NULL over no rows, just as a left join makes them.
const NULL_WHEN_EMPTY: [&str; 4] = ["sum", "avg", "min", "max"];

pub fn join_groups(plan: &mut Logical, statistics: &dyn Statistics) {
    Pass { statistics, joined: ColumnSet::default(), joins: 0 }.visit(plan);
}

struct Pass<'a> {
    statistics: &'a dyn Statistics,
    /// Copies of a subquery share their columns, and only one join may define those.
    joined: ColumnSet,
    joins: usize,
}

struct Grouped {
    subquery: Expr,
    plan: Logical,
    on: Vec<Expr>,
    /// What stands in for the subquery, above the join.
    value: Expr,
}

impl Pass<'_> {
    fn visit(&mut self, plan: &mut Logical) {
        plan.inputs_mut().into_iter().for_each(|input| self.visit(input));
        if !matches!(plan, Logical::Filter { .. } | Logical::Extend { .. })
            || !plan.expressions().into_iter().any(has_subquery)
            || plan.expressions().into_iter().any(is_volatile)
            || locks(plan)
            || self.is_one_row(plan)
        {
            return;
        }
        let outer = ColumnSet::given_by(plan.inputs()[0]);
        let mut found = Vec::new();
        plan.expressions_mut().into_iter().for_each(|expr| self.replace(expr, &outer, &mut found));
        let input = plan.inputs_mut().remove(0);
        for Grouped { plan, on, .. } in found {
            let (left, right) = (Box::new(take(input)), Box::new(plan));
            *input = Logical::Join { kind: JoinKind::Left, left, right, condition: all_of(on) };
        }
    }

    /// For one row, one run of the subquery is cheaper.
    fn is_one_row(&self, plan: &Logical) -> bool {
        let source = if let Logical::Extend { input, .. } = plan { input } else { plan };
        as_table_read(source).is_some() && estimate::rows(self.statistics, source) <= 1.0
    }

    fn replace(&mut self, expr: &mut Expr, outer: &ColumnSet, found: &mut Vec<Grouped>) {
        if let Some(known) = found.iter().find(|known| known.subquery == *expr) {
            *expr = known.value.clone();
        } else if let Some(grouped) = self.group(expr, outer) {
            self.joined.add_all(&ColumnSet::given_by(&grouped.plan));
            self.joins += 1;
            *expr = grouped.value.clone();
            found.push(grouped);
        } else {
            expr.operands_mut().into_iter().for_each(|part| self.replace(part, outer, found));
        }
    }

    fn group(&self, expr: &Expr, outer: &ColumnSet) -> Option<Grouped> {
        let ExprKind::Subquery(subquery) = &expr.kind else { return None };
        let mut plan = &subquery.plan;
        if subquery.kind != SubqueryKind::Scalar || self.joins == MAX_JOINS || !is_plain(plan) {
            return None;
        }
        let mut value = output(plan, *subquery.outputs.first()?)?;
        if let Logical::Extend { input, columns } = plan {
            substitute(&mut value, columns);
            plan = input;
        }
        let Logical::Aggregate { input, groups, aggregates } = plan else { return None };
        let mut results = Vec::new();
        for (id, call) in aggregates {
            let mut result = Expr::column(*id, call.ty.clone().with_nullable(true));
            if call.function.name() == "count" {
                let zero = Expr::literal(Value::Int(0), call.ty.clone());
                result = Expr::new(ExprKind::Coalesce(vec![result, zero]), call.ty.clone());
            } else if !NULL_WHEN_EMPTY.contains(&call.function.name()) {
                return None;
            }
            results.push((*id, result));
        }
        substitute(&mut value, &results);
        if value.ty.clone().with_nullable(true) != expr.ty.clone().with_nullable(true) {
            value = Expr::new(ExprKind::Coalesce(vec![value]), expr.ty.clone());
        }

        let mut input = input.clone();
        let on = pull_up(&mut input, outer);
        let keys = keys(&on, &ColumnSet::given_by(&input))?;
        if !groups.is_empty() || keys.is_empty() || !self.lacks_index(&input, &keys, &on) {
            return None;
        }
        // Each group takes over the identity of its column, so the conjuncts stay as they are.
        let plan = Logical::Aggregate { input, groups: keys, aggregates: aggregates.clone() };
        let is_apart = !ColumnSet::read_within(&plan).intersects(outer)
            && !ColumnSet::given_by(&plan).intersects(&self.joined);
        is_apart.then(|| Grouped { subquery: expr.clone(), plan, on, value })
    }

    fn lacks_index(&self, input: &Logical, keys: &[(ColumnId, Expr)], on: &[Expr]) -> bool {
        let statistics = self.statistics;
        let Some((scan, own)) = as_table_read(input) else {
            let spread = |id| Spread::of(statistics, input, id);
            return keys.iter().all(|(id, _)| spread(*id).is_some_and(|key| !key.leads_index));
        };
        let conjuncts = &on.iter().chain(own).collect::<Vec<_>>();
        let needed = &ColumnSet::given_by(input);
        let request = Request { scan, statistics, conjuncts, needed, goal: Goal::default() };
        let is_served = |at| request.best_path().ranges.decides(at);
        let leads_index = |(_, key): &(ColumnId, Expr)| {
            let mut leading = scan.table.indexes.iter().filter_map(|index| index.parts.first());
            leading.any(|part| as_column(key) == Some(scan.columns[part.column]))
        };
        !keys.iter().any(leads_index) && !(0..on.len()).any(is_served)
    }
}

/// The inner columns, if each conjunct equates one with something that reads no other.
fn keys(on: &[Expr], inner: &ColumnSet) -> Option<Vec<(ColumnId, Expr)>> {
    let mut keys = Vec::new();
    for conjunct in on {
        let [a, b] = as_equality(conjunct)?;
        let (key, other) = if inner.is_read_by(a) { (a, b) } else { (b, a) };
        let id = as_column(key).filter(|&id| inner.contains(id) && !inner.is_read_by(other))?;
        if keys.iter().any(|(known, _)| *known == id) {
            return None;
        }
        keys.push((id, key.clone()));
    }
    Some(keys)
}

/// Whether the plan may run on more rows than it was written to.
fn is_plain(plan: &Logical) -> bool {
    let mut nests = false;
    plan.walk_expressions(&mut |expr| nests |= matches!(expr.kind, ExprKind::Subquery(_)));
    !nests && !has_volatile(plan) && !locks(plan)
}

fn locks(plan: &Logical) -> bool {
    matches!(plan, Logical::Scan(scan) if scan.locking.is_some())
        || plan.inputs().into_iter().any(locks)
}
