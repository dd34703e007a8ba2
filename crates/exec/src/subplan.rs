//! Subqueries within expressions. A correlated one runs for each row; any other runs once.

use std::borrow::Cow;

use rutile_plan::{CompareOp, Selection, Subplan, SubqueryKind, evaluate};
use rutile_types::{Batch, Error, Level, Repr, Result, Value, ValueRef, Vector, code, order};

use crate::Execution;
use crate::key_table::{KeyTable, any_null};
use crate::memory::Reservation;
use crate::pipeline::{ALL_ROWS, collect_into, drive, empty_batch};

/// The result of an uncorrelated subplan.
pub(crate) enum Kept<'a> {
    Value(Value),
    Candidates(Box<Candidates<'a>>),
}

/// The right side of `ANY`.
pub(crate) struct Candidates<'a> {
    rows: Batch,
    /// For `= ANY`, the rows that have no NULL.
    whole: KeyTable,
    /// The other rows that can decide a result: those with a NULL, the least and the greatest.
    deciding: Vec<usize>,
    _reservation: Reservation<'a>,
}

pub(crate) fn evaluate_subplan(
    subplan: &Subplan,
    repr: Repr,
    input: Selection<'_, '_>,
    execution: &mut Execution<'_>,
) -> Result<Vector> {
    let bound = subplan.bindings.iter().map(|binding| &binding.value);
    let vectors = subplan.operands.iter().chain(bound).map(|expr| evaluate(expr, input, execution));
    let vectors = vectors.collect::<Result<Vec<_>>>()?;
    let (operands, bound) = vectors.split_at(subplan.operands.len());
    let mut results = Vector::new(repr);

    if subplan.correlated {
        for row in 0..input.count() {
            for (binding, vector) in subplan.bindings.iter().zip(bound) {
                execution.set_outer(binding.slot, vector.argument(row));
            }
            results.push(run(subplan, operands, row, execution)?.as_ref());
        }
        return Ok(results);
    }

    if execution.subplan_results.len() <= subplan.id {
        execution.subplan_results.resize_with(subplan.id + 1, || None);
    }
    let mut kept = match (execution.subplan_results[subplan.id].take(), subplan.kind) {
        (Some(kept), _) => kept,
        (None, SubqueryKind::Any(op)) => {
            Kept::Candidates(Box::new(Candidates::collect(subplan, op, execution)?))
        }
        (None, _) => Kept::Value(run(subplan, operands, 0, execution)?),
    };
    match (&mut kept, subplan.kind) {
        (Kept::Candidates(candidates), SubqueryKind::Any(op)) => {
            for row in 0..input.count() {
                results.push(candidates.test(&Test { subplan, op, operands, row }).as_ref());
            }
        }
        (Kept::Value(value), _) => results.push(value.as_ref()),
        _ => return Err(Error::internal("two subplans share an id")),
    }
    execution.subplan_results[subplan.id] = Some(kept);
    Ok(results)
}

/// Runs the subplan for one row, no further than its result needs.
fn run(
    subplan: &Subplan,
    operands: &[Cow<'_, Vector>],
    row: usize,
    execution: &mut Execution<'_>,
) -> Result<Value> {
    let plan = &subplan.plan;
    let mut result = Value::Int(0);
    match subplan.kind {
        SubqueryKind::Exists => drive(plan, execution, 1, |_, _| {
            result = Value::Int(1);
            Ok(0)
        })?,
        SubqueryKind::Scalar => {
            let (mut only, mut rows) = (Value::Null, 0);
            drive(plan, execution, 2, |_, batch| {
                only = batch.columns[0].get(0).to_value();
                rows += batch.rows;
                Ok(usize::from(rows < 2))
            })?;
            if rows > 1 {
                let error = Error::new(code::SUBQUERY_NO_1_ROW, "Subquery returns more than 1 row");
                if !execution.ignores_errors {
                    return Err(error);
                }
                execution.context.report(Level::Warning, error);
                only = Value::Null;
            }
            result = only;
        }
        SubqueryKind::Any(op) => drive(plan, execution, ALL_ROWS, |_, batch| {
            match (Test { subplan, op, operands, row }).any(&batch, 0..batch.rows) {
                Value::Int(0) => {}
                other => result = other,
            }
            Ok(if result == Value::Int(1) { 0 } else { ALL_ROWS })
        })?,
    }
    Ok(result)
}

/// One row of the left side of `ANY`.
struct Test<'t> {
    subplan: &'t Subplan,
    op: CompareOp,
    operands: &'t [Cow<'t, Vector>],
    row: usize,
}

impl Test<'_> {
    /// 1 if the comparison holds for one of the rows, else NULL if it might, else 0.
    fn any(&self, batch: &Batch, rows: impl Iterator<Item = usize>) -> Value {
        let mut result = Value::Int(0);
        for candidate in rows {
            match self.holds(batch, candidate) {
                Some(true) => return Value::Int(1),
                Some(false) => {}
                None if any_null(self.operands, self.row) => return Value::Null,
                None => result = Value::Null,
            }
        }
        result
    }

    fn holds(&self, batch: &Batch, candidate: usize) -> Option<bool> {
        let mut result = Some(true);
        for (at, operand) in self.operands.iter().enumerate() {
            let (left, right) = (operand.argument(self.row), batch.columns[at].get(candidate));
            let (left_type, right_type) =
                (&self.subplan.operands[at].ty, &self.subplan.output_types[at]);
            if left.is_null() || right.is_null() {
                result = None;
            } else if !self.op.holds(order::compare(left, left_type, right, right_type)) {
                return Some(false);
            }
        }
        result
    }
}

impl<'a> Candidates<'a> {
    fn collect(subplan: &Subplan, op: CompareOp, execution: &mut Execution<'a>) -> Result<Self> {
        let mut reservation = execution.memory.reserve();
        let mut rows = empty_batch(&subplan.plan);
        collect_into(&subplan.plan, execution, &mut rows, &mut reservation)?;
        let (mut deciding, not_null): (Vec<usize>, Vec<usize>) =
            (0..rows.rows).partition(|&row| any_null(&rows.columns, row));
        if rows.columns.len() == 1 {
            deciding.truncate(1);
        }
        let mut whole = KeyTable::default();
        if op == CompareOp::Eq {
            for row in not_null {
                whole.key(&rows.columns, &subplan.output_types, row).insert();
            }
            reservation.grow(whole.memory_bytes())?;
        } else {
            let ty = &subplan.output_types[0];
            let value = |row: &usize| -> ValueRef<'_> { rows.columns[0].get(*row) };
            let by_value = |a: &&usize, b: &&usize| order::compare(value(a), ty, value(b), ty);
            deciding.extend(not_null.iter().min_by(by_value));
            deciding.extend(not_null.iter().max_by(by_value));
        }
        Ok(Self { rows, whole, deciding, _reservation: reservation })
    }

    fn test(&mut self, test: &Test<'_>) -> Value {
        if any_null(test.operands, test.row) {
            return test.any(&self.rows, 0..self.rows.rows);
        }
        let types = test.subplan.operands.iter().map(|operand| &operand.ty);
        if self.whole.key(test.operands, types, test.row).find().is_some() {
            return Value::Int(1);
        }
        test.any(&self.rows, self.deciding.iter().copied())
    }
}
