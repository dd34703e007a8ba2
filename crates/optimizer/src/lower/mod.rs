//! Turns a logical plan into a physical one, choosing access paths and join orders on the way.
//!
//! Two things travel down the tree: the columns that are still needed, and the [`Goal`] of an order
//! or a limit. What comes back says where each column ended up, and whether the order was met.

mod expr;
mod join;
mod merge;
mod scan;
mod window;

use rutile_plan::logical::{Limit, SetOperator};
use rutile_plan::physical::Operator;
use rutile_plan::{AggregateCall, ColumnId, Expr, ExprKind, Logical, Physical, SortKey};
use rutile_types::{DataType, Result};

use self::expr::Frame;
use crate::access::Goal;
use crate::columns::{ColumnSet, as_column};
use crate::conditions::{into_conjuncts, is_volatile};
use crate::rewrite::rewrite;
use crate::{Options, Statistics, estimate};

/// The columns of a row, by position.
pub type Layout = [(ColumnId, DataType)];

pub struct Lowerer<'a> {
    statistics: &'a dyn Statistics,
    options: Options,
    /// The rows of the enclosing queries and loop joins, the innermost last.
    frames: Vec<Frame>,
    slot_count: usize,
    subplan_count: usize,
}

pub struct Lowered {
    pub plan: Physical,
    columns: Vec<(ColumnId, DataType)>,
    /// Whether it gives its rows in the order of the goal.
    is_ordered: bool,
}

impl Lowered {
    fn new(operator: Operator, columns: Vec<(ColumnId, DataType)>, estimated_rows: f64) -> Self {
        let reprs = columns.iter().map(|(_, ty)| ty.repr()).collect();
        let plan = Physical { operator: Box::new(operator), reprs, estimated_rows };
        Self { plan, columns, is_ordered: false }
    }

    /// Puts an operator on top that keeps the columns and their order.
    fn wrap(self, estimated_rows: f64, operator: impl FnOnce(Physical) -> Operator) -> Self {
        let reprs = self.plan.reprs.clone();
        let plan = Physical { operator: Box::new(operator(self.plan)), reprs, estimated_rows };
        Self { plan, ..self }
    }

    fn rows(&self) -> f64 {
        self.plan.estimated_rows
    }

    /// Gives exactly these expressions, with no operator if the one below can do it.
    fn project(mut self, columns: Vec<(ColumnId, Expr)>) -> Self {
        let layout: Vec<_> = columns.iter().map(|(id, expr)| (*id, expr.ty.clone())).collect();
        let columns: Vec<_> = columns.into_iter().map(|(_, expr)| expr).collect();
        if let Some(positions) = as_permutation(&columns, self.columns.len())
            && permute(&mut self.plan, &positions)
        {
            return Self { columns: layout, ..self };
        }
        let rows = self.rows();
        let projected = Self::new(Operator::Project { input: self.plan, columns }, layout, rows);
        Self { is_ordered: self.is_ordered, ..projected }
    }

    fn needed_columns(&self, needed: &ColumnSet) -> Vec<(ColumnId, Expr)> {
        let kept = self.columns.iter().enumerate().filter(|(_, (id, _))| needed.contains(*id));
        kept.map(|(at, (id, ty))| (*id, Expr::column(ColumnId(at as u32), ty.clone()))).collect()
    }

    /// Drops the other columns, ahead of an operator that would copy them.
    fn narrow(self, needed: &ColumnSet) -> Self {
        let columns = self.needed_columns(needed);
        self.project(columns)
    }
}

fn as_permutation(columns: &[Expr], width: usize) -> Option<Vec<usize>> {
    let mut seen = ColumnSet::default();
    let positions = columns.iter().map(|expr| {
        let id = as_column(expr).filter(|&id| !seen.contains(id))?;
        seen.insert(id);
        Some(id.0 as usize)
    });
    if columns.len() == width { positions.collect() } else { None }
}

/// Reorders the columns of a plan in place, if it can.
fn permute(plan: &mut Physical, positions: &[usize]) -> bool {
    fn reorder<T>(items: &mut Vec<T>, positions: &[usize]) -> bool {
        let mut old: Vec<_> = items.drain(..).map(Some).collect();
        items.extend(positions.iter().filter_map(|&at| old[at].take()));
        true
    }
    if positions.is_sorted() {
        return true;
    }
    let is_done = match &mut *plan.operator {
        Operator::Scan(scan) => reorder(&mut scan.columns, positions),
        Operator::Limit { input, .. } => permute(input, positions),
        // Expressions with effects must run in the order in which they were written.
        Operator::Project { columns, .. } => {
            let has_effect = |expr: &Expr| {
                let mut found = is_volatile(expr);
                expr.walk(&mut |e| found |= matches!(e.kind, ExprKind::Subplan(_)));
                found
            };
            !columns.iter().any(has_effect) && reorder(columns, positions)
        }
        _ => false,
    };
    is_done && reorder(&mut plan.reprs, positions)
}

impl<'a> Lowerer<'a> {
    pub fn new(statistics: &'a dyn Statistics, options: Options) -> Self {
        Self { statistics, options, frames: Vec::new(), slot_count: 0, subplan_count: 0 }
    }

    /// Plans a statement's query or a subquery, to give exactly `outputs`.
    pub fn query(
        &mut self,
        mut plan: Logical,
        outputs: &mut [ColumnId],
        goal: Goal,
    ) -> Result<Lowered> {
        if self.options.rewrite {
            let is_repeated = self.reads_enclosing_row(&plan);
            rewrite(&mut plan, outputs, is_repeated, self.statistics);
        }
        self.exactly(plan, outputs, goal)
    }

    fn exactly(&mut self, plan: Logical, outputs: &[ColumnId], goal: Goal) -> Result<Lowered> {
        let lowered = self.lower(plan, &outputs.iter().copied().collect(), goal)?;
        if lowered.columns.iter().map(|(id, _)| id).eq(outputs) {
            return Ok(lowered);
        }
        let columns = outputs.iter().map(|&id| Ok((id, self.resolve(id, &lowered.columns)?)));
        let columns = columns.collect::<Result<_>>()?;
        Ok(lowered.project(columns))
    }

    /// The result has at least those of its columns that are `needed`.
    fn lower(&mut self, plan: Logical, needed: &ColumnSet, goal: Goal) -> Result<Lowered> {
        match plan {
            Logical::Scan(scan) => self.scan(scan, Vec::new(), needed, goal),
            Logical::Values { columns, rows } => self.values(columns, rows),
            Logical::TableFunction { mut call, columns } => {
                self.expressions(&mut call.arguments, &[])?;
                Ok(Lowered::new(Operator::TableFunction(call), columns, estimate::FUNCTION_ROWS))
            }
            Logical::PreviousRound { columns } => {
                Ok(Lowered::new(Operator::PreviousRound, columns, estimate::ROUND_ROWS))
            }
            Logical::Filter { input, condition } => match *input {
                Logical::Scan(scan) => self.scan(scan, into_conjuncts(condition), needed, goal),
                input => self.filter(input, condition, needed, goal),
            },
            Logical::Extend { input, columns } => self.extend(*input, columns, needed, goal),
            Logical::Join { .. } => self.joins(plan, needed, goal),
            Logical::Aggregate { input, groups, aggregates } => {
                self.aggregate(*input, groups, aggregates)
            }
            Logical::Window { input, keys, partition_keys, calls } => {
                self.window(*input, keys, partition_keys, calls, needed, goal)
            }
            Logical::Sort { input, keys } => self.sort(*input, keys, None, needed),
            Logical::Limit { input, limit } => self.limit(*input, limit, needed),
            Logical::SetOperation { operator, inputs, columns } => {
                self.set_operation(operator, inputs, columns)
            }
        }
    }

    fn values(
        &mut self,
        columns: Vec<(ColumnId, DataType)>,
        mut rows: Vec<Vec<Expr>>,
    ) -> Result<Lowered> {
        self.expressions(rows.iter_mut().flatten(), &[])?;
        let count = rows.len() as f64;
        Ok(Lowered::new(Operator::Values { rows }, columns, count))
    }

    fn filter(
        &mut self,
        input: Logical,
        condition: Expr,
        needed: &ColumnSet,
        goal: Goal,
    ) -> Result<Lowered> {
        let goal = Goal { rows: goal.rows.map(|n| n / estimate::selectivity(&condition)), ..goal };
        let input = self.lower(input, &needed.with_reads([&condition]), goal)?;
        let rows = estimate::filtered_rows(input.rows(), &condition);
        self.restrict(input, Some(condition), rows)
    }

    fn restrict(&mut self, input: Lowered, condition: Option<Expr>, rows: f64) -> Result<Lowered> {
        let Some(mut condition) = condition else { return Ok(input) };
        self.expression(&mut condition, &input.columns)?;
        Ok(input.wrap(rows, |input| Operator::Filter { input, condition }))
    }

    fn extend(
        &mut self,
        input: Logical,
        mut added: Vec<(ColumnId, Expr)>,
        needed: &ColumnSet,
        goal: Goal,
    ) -> Result<Lowered> {
        let input = self.lower(input, &needed.with_reads(added.iter().map(|(_, e)| e)), goal)?;
        self.expressions(added.iter_mut().map(|(_, expr)| expr), &input.columns)?;
        let mut columns = input.needed_columns(needed);
        columns.append(&mut added);
        Ok(input.project(columns))
    }

    fn aggregate(
        &mut self,
        input: Logical,
        groups: Vec<(ColumnId, Expr)>,
        aggregates: Vec<(ColumnId, AggregateCall)>,
    ) -> Result<Lowered> {
        let keys = groups.iter().map(|(id, key)| (*id, key.ty.clone()));
        let columns =
            keys.chain(aggregates.iter().map(|(id, call)| (*id, call.ty.clone()))).collect();
        let mut groups: Vec<_> = groups.into_iter().map(|(_, key)| key).collect();
        let mut aggregates: Vec<_> = aggregates.into_iter().map(|(_, call)| call).collect();
        let arguments = aggregates.iter().flat_map(AggregateCall::expressions);
        let needed = ColumnSet::default().with_reads(groups.iter().chain(arguments));
        let input = self.lower(input, &needed, Goal::default())?;
        let arguments = aggregates.iter_mut().flat_map(AggregateCall::expressions_mut);
        self.expressions(groups.iter_mut().chain(arguments), &input.columns)?;
        let rows = estimate::group_count(input.rows(), groups.len());
        Ok(Lowered::new(
            Operator::Aggregate { input: input.plan, groups, aggregates },
            columns,
            rows,
        ))
    }

    fn sort(
        &mut self,
        input: Logical,
        mut keys: Vec<SortKey>,
        limit: Option<Limit>,
        needed: &ColumnSet,
    ) -> Result<Lowered> {
        let needed = needed.with_reads(keys.iter().map(|key| &key.expr));
        let goal = Goal { order: &keys, rows: limit.as_ref().map(estimate::limit_rows) };
        let input = self.lower(input, &needed, goal)?;
        let rows = input.rows().min(goal.rows.unwrap_or(f64::MAX));
        let is_ordered = input.is_ordered;
        let input = Lowered { is_ordered: false, ..input };
        if is_ordered {
            return Ok(input);
        }
        let input = input.narrow(&needed);
        self.expressions(keys.iter_mut().map(|key| &mut key.expr), &input.columns)?;
        Ok(input.wrap(rows, |input| Operator::Sort { input, keys, limit }))
    }

    fn limit(&mut self, input: Logical, limit: Limit, needed: &ColumnSet) -> Result<Lowered> {
        let wanted = estimate::limit_rows(&limit);
        let input = match input {
            all if limit.counts_input => self.lower(all, needed, Goal::default())?,
            Logical::Sort { input, keys } if self.options.rewrite => {
                self.sort(*input, keys, Some(limit.clone()), needed)?
            }
            other => self.lower(other, needed, Goal { order: &[], rows: Some(wanted) })?,
        };
        let rows = input.rows().min(wanted);
        let limited = input.wrap(rows, |input| Operator::Limit { input, limit });
        Ok(Lowered { is_ordered: false, ..limited })
    }

    fn set_operation(
        &mut self,
        operator: SetOperator,
        inputs: Vec<(Logical, Vec<ColumnId>)>,
        columns: Vec<(ColumnId, DataType)>,
    ) -> Result<Lowered> {
        let inputs = inputs
            .into_iter()
            .map(|(input, outputs)| Ok(self.exactly(input, &outputs, Goal::default())?.plan))
            .collect::<Result<Vec<_>>>()?;
        let rows = estimate::set_operation_rows(operator, inputs.iter().map(|i| i.estimated_rows));
        let types = columns.iter().map(|(_, ty)| ty.clone()).collect();
        Ok(Lowered::new(Operator::SetOperation { operator, inputs, types }, columns, rows))
    }
}
