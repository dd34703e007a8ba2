//! The one evaluator of expressions. A point query runs it on a batch of one.
//!
//! It evaluates the *selected* rows of a batch and gives a dense vector, with a value for each of
//! them or one constant. `AND`, `OR`, `CASE` and `COALESCE` narrow the selection as they go, so in
//! `b <> 0 AND a / b > 1` the division never sees, or warns of, a row where `b` is 0.

use std::borrow::Cow;

use rutile_types::{Batch, Context, Data, Error, Repr, Result, Value, ValueRef, Vector, convert};
use smallvec::SmallVec;

use crate::compare::compare;
use crate::in_list::{SortedLists, contained_in};
use crate::{Expr, ExprKind, Subplan};

/// What an expression may read besides its input rows.
pub trait Environment {
    fn context(&mut self) -> &mut Context;
    fn parameter(&self, index: usize) -> ValueRef<'_>;
    fn outer(&self, slot: usize) -> ValueRef<'_>;
    /// Where to keep sorted lists, if the expressions outlive this environment.
    fn sorted_lists(&mut self) -> Option<&mut SortedLists> {
        None
    }
    /// The subplan's result for each selected row.
    fn subplan(&mut self, subplan: &Subplan, ty: Repr, input: Selection<'_, '_>) -> Result<Vector>;
}

/// Some rows of a batch: at least one, in ascending order.
#[derive(Clone, Copy)]
pub struct Selection<'batch, 'rows> {
    batch: &'batch Batch,
    /// `None` selects all.
    rows: Option<&'rows [u32]>,
}

impl<'batch> From<&'batch Batch> for Selection<'batch, '_> {
    fn from(batch: &'batch Batch) -> Self {
        Self { batch, rows: None }
    }
}

impl<'batch> Selection<'batch, '_> {
    pub fn count(&self) -> usize {
        self.rows.map_or(self.batch.rows, <[u32]>::len)
    }

    /// Evaluates `expr` on the rows at these positions within the selection.
    fn evaluate_at(
        self,
        positions: &[u32],
        expr: &Expr,
        environment: &mut dyn Environment,
    ) -> Result<Cow<'batch, Vector>> {
        if positions.len() == self.count() {
            return evaluate(expr, self, environment);
        }
        let rows: Cow<'_, [u32]> = match self.rows {
            Some(rows) => positions.iter().map(|&at| rows[at as usize]).collect(),
            None => positions.into(),
        };
        evaluate(expr, Selection { batch: self.batch, rows: Some(&rows) }, environment)
    }
}

pub fn evaluate<'batch>(
    expr: &Expr,
    input: Selection<'batch, '_>,
    environment: &mut dyn Environment,
) -> Result<Cow<'batch, Vector>> {
    let repr = expr.ty.repr();
    Ok(Cow::Owned(match &expr.kind {
        ExprKind::Column(position) => {
            let column = &input.batch.columns[position.0 as usize];
            match input.rows {
                Some(rows) => column.gather(rows),
                None => return Ok(Cow::Borrowed(column)),
            }
        }
        ExprKind::Literal(value) => Vector::constant(value.as_ref(), repr),
        ExprKind::Parameter(index) => Vector::constant(environment.parameter(*index), repr),
        ExprKind::Outer(slot) => Vector::constant(environment.outer(*slot), repr),
        ExprKind::In(operands) => contained_in(&operands[0], &operands[1..], input, environment)?,
        ExprKind::And(conditions) => connective(conditions, false, input, environment)?,
        ExprKind::Or(conditions) => connective(conditions, true, input, environment)?,
        ExprKind::Case(parts) => case(parts, repr, input, environment)?,
        ExprKind::Coalesce(options) => coalesce(options, repr, input, environment)?,
        ExprKind::Subplan(subplan) => environment.subplan(subplan, repr, input)?,
        _ => {
            let operands = expr.operands();
            let mut vectors = Vec::with_capacity(operands.len());
            for operand in &operands {
                vectors.push(evaluate(operand, input, environment)?);
            }
            apply(expr, &operands, &vectors, input.count(), environment.context())?
        }
    }))
}

/// The kinds of expression that need all their operands on all rows.
// Kept out of `evaluate`, whose frame is on the stack once for each level of nesting.
#[inline(never)]
fn apply(
    expr: &Expr,
    operands: &[&Expr],
    vectors: &[Cow<'_, Vector>],
    rows: usize,
    context: &mut Context,
) -> Result<Vector> {
    let typed = |at: usize| (&*vectors[at], &operands[at].ty);
    Ok(match &expr.kind {
        ExprKind::Cast(operand) => {
            convert::cast_vector(&vectors[0], &operand.ty, &expr.ty, context)?
        }
        ExprKind::Compare(op, _) => compare(*op, typed(0), typed(1)),
        ExprKind::IsNull(_) => {
            Data::Int((0..vectors[0].len()).map(|row| vectors[0].is_null(row).into()).collect())
                .into()
        }
        ExprKind::Not(_) => {
            conditions((0..vectors[0].len()).map(|row| truth(&vectors[0], row).map(|held| !held)))
        }
        ExprKind::Call(function, _) => {
            let arguments: SmallVec<[&Vector; 4]> = vectors.iter().map(AsRef::as_ref).collect();
            function.0.call(&arguments, rows, context)?
        }
        _ => return Err(Error::internal("a subquery was not planned")),
    })
}

/// The value of an expression that reads no column.
#[inline]
pub fn evaluate_value(expr: &Expr, environment: &mut dyn Environment) -> Result<Value> {
    Ok(match &expr.kind {
        ExprKind::Literal(value) => value.clone(),
        ExprKind::Parameter(index) => environment.parameter(*index).to_value(),
        ExprKind::Outer(slot) => environment.outer(*slot).to_value(),
        _ => evaluate(expr, (&Batch::unit()).into(), environment)?.get(0).to_value(),
    })
}

/// The rows of `batch` on which `condition` is true.
pub fn select(
    condition: &Expr,
    batch: &Batch,
    environment: &mut dyn Environment,
) -> Result<Vec<u32>> {
    let conjuncts = match &condition.kind {
        ExprKind::And(conjuncts) => conjuncts,
        _ => std::slice::from_ref(condition),
    };
    let mut rows: Vec<u32> = (0..batch.rows as u32).collect();
    for conjunct in conjuncts {
        if rows.is_empty() {
            break;
        }
        let results = Selection::from(batch).evaluate_at(&rows, conjunct, environment)?;
        let mut at = 0..;
        rows.retain(|_| at.next().and_then(|at| truth(&results, at)) == Some(true));
    }
    Ok(rows)
}

#[inline]
fn truth(condition: &Vector, row: usize) -> Option<bool> {
    let Data::Int(values) = condition.data() else { return None };
    let row = if values.len() == 1 { 0 } else { row };
    (!condition.is_null(row)).then(|| values[row] != 0)
}

fn conditions(truths: impl Iterator<Item = Option<bool>>) -> Vector {
    let mut results = Vector::new(Repr::Int);
    truths.for_each(|truth| {
        results.push(truth.map_or(ValueRef::Null, |held| ValueRef::Int(held.into())))
    });
    results
}

/// `AND` or `OR`. One operand that is `deciding` settles a row.
fn connective(
    operands: &[Expr],
    deciding: bool,
    input: Selection<'_, '_>,
    environment: &mut dyn Environment,
) -> Result<Vector> {
    let mut results = vec![Some(!deciding); input.count()];
    let mut open: Vec<u32> = (0..input.count() as u32).collect();
    for operand in operands {
        if open.is_empty() {
            break;
        }
        let values = input.evaluate_at(&open, operand, environment)?;
        let mut at = 0;
        open.retain(|&position| {
            let truth = truth(&values, at);
            at += 1;
            if truth != Some(!deciding) {
                results[position as usize] = truth;
            }
            truth != Some(deciding)
        });
    }
    Ok(conditions(results.into_iter()))
}

fn case(
    parts: &[Expr],
    repr: Repr,
    input: Selection<'_, '_>,
    environment: &mut dyn Environment,
) -> Result<Vector> {
    let mut merged = Merged::new(repr, input.count());
    let mut open: Vec<u32> = (0..input.count() as u32).collect();
    for branch in parts.chunks(2) {
        if open.is_empty() {
            break;
        }
        let mut taken = std::mem::take(&mut open);
        if let [condition, _] = branch {
            let held = input.evaluate_at(&taken, condition, environment)?;
            let mut at = 0..;
            let fails = |_: &mut u32| at.next().and_then(|at| truth(&held, at)) != Some(true);
            open.extend(taken.extract_if(.., fails));
        }
        if !taken.is_empty() {
            let values = input.evaluate_at(&taken, &branch[branch.len() - 1], environment)?;
            for (at, &position) in taken.iter().enumerate() {
                merged.set(position, values.argument(at));
            }
        }
    }
    Ok(merged.finish())
}

fn coalesce(
    options: &[Expr],
    repr: Repr,
    input: Selection<'_, '_>,
    environment: &mut dyn Environment,
) -> Result<Vector> {
    let mut merged = Merged::new(repr, input.count());
    let mut open: Vec<u32> = (0..input.count() as u32).collect();
    for option in options {
        if open.is_empty() {
            break;
        }
        let values = input.evaluate_at(&open, option, environment)?;
        let mut at = 0;
        open.retain(|&position| {
            let value = values.argument(at);
            at += 1;
            merged.set(position, value);
            value.is_null()
        });
    }
    Ok(merged.finish())
}

/// A result whose rows arrive out of order. Those that never do are NULL.
struct Merged {
    /// A NULL, and then the values as they came.
    values: Vector,
    places: Vec<u32>,
}

impl Merged {
    fn new(repr: Repr, rows: usize) -> Self {
        Self { values: Vector::constant(ValueRef::Null, repr), places: vec![0; rows] }
    }

    fn set(&mut self, position: u32, value: ValueRef<'_>) {
        if !value.is_null() {
            self.places[position as usize] = self.values.len() as u32;
            self.values.push(value);
        }
    }

    fn finish(self) -> Vector {
        self.values.gather(&self.places)
    }
}
