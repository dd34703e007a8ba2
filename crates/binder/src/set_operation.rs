//! `UNION`, `INTERSECT` and `EXCEPT`.
//!
//! A run of unions is one node however long it is. Removing duplicates once, at the last
//! `UNION DISTINCT`, also does the work of those before it:
//!
//! ```text
//! a UNION b UNION ALL c UNION d UNION ALL e   =>   UnionAll(Distinct(UnionAll(a, b, c, d)), e)
//! ```

use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::logical::SetOperator;
use rutile_plan::{ColumnId, Expr, Logical};
use rutile_types::{DataType, Error, Result, code};

use crate::binder::{Binder, Output, QUERY_DEPTH, extend};
use crate::dependence::as_column;
use crate::scope::Field;
use crate::select::Tail;

type Operand = (Logical, Vec<ColumnId>);

impl<'a> Binder<'a> {
    pub fn set_operation(
        &mut self,
        first: &'a ast::QueryBody,
        rest: &'a [ast::SetOperand],
        locks: &'a [ast::LockClause],
    ) -> Result<Output> {
        let is_union = |operand: &ast::SetOperand| operand.op == ast::SetOperator::Union;
        let runs = || rest.chunk_by(|a, b| is_union(a) && is_union(b));
        // Each run adds to the depth of the plan.
        let mut outputs = self.deeper(runs().count() * QUERY_DEPTH / 2, |binder| {
            let bodies = [first].into_iter().chain(rest.iter().map(|operand| &operand.body));
            let outputs = bodies.enumerate().map(|(at, body)| {
                // A locking clause belongs to the `SELECT` that it follows.
                let locks = if at == rest.len() { locks } else { &[] };
                binder.set_operand(body, locks)
            });
            outputs.collect::<Result<Vec<_>>>()
        })?;
        let names: Vec<_> =
            outputs[0].fields.iter_mut().map(|field| std::mem::take(&mut field.name)).collect();
        if outputs.iter().any(|output| output.fields.len() != names.len()) {
            return Err(different_widths());
        }
        let types = (0..names.len())
            .map(|at| self.column_type(outputs.iter().map(|o| &o.fields[at].ty).collect()))
            .collect::<Result<Vec<_>>>()?;

        let mut result = self.converted(outputs.remove(0), &types);
        let mut outputs = outputs.into_iter();
        for run in runs() {
            let operands = outputs.by_ref().take(run.len());
            let mut operands: Vec<_> = operands.map(|o| self.converted(o, &types)).collect();
            let all = run[0].all;
            let operator = match run[0].op {
                ast::SetOperator::Union => SetOperator::UnionAll,
                ast::SetOperator::Intersect => SetOperator::Intersect { all },
                ast::SetOperator::Except => SetOperator::Except { all },
            };
            if let Some(last) = run.iter().rposition(|operand| is_union(operand) && !operand.all) {
                let united = self.combine(operator, result, operands.drain(..=last), &types);
                result = self.without_duplicates(united, &types);
            }
            if !operands.is_empty() {
                result = self.combine(operator, result, operands.into_iter(), &types);
            }
        }
        let (plan, ids) = result;
        let fields = names.into_iter().zip(ids).zip(types);
        Ok(Output::new(plan, fields.map(|((name, id), ty)| Field::new(name, id, ty)).collect()))
    }

    fn set_operand(
        &mut self,
        body: &'a ast::QueryBody,
        locks: &'a [ast::LockClause],
    ) -> Result<Output> {
        match body {
            // As in MySQL, an operand's `ORDER BY` means nothing without a `LIMIT`.
            ast::QueryBody::Nested(query) if query.limit.is_none() && locks.is_empty() => {
                let tail = Tail { locks: &query.locks, ..Tail::default() };
                self.with(query.with.as_ref(), |binder| binder.body(&query.body, tail))
            }
            _ => self.body(body, Tail { locks, ..Tail::default() }),
        }
    }

    /// The type of a column that holds values of all these types.
    pub fn column_type(&self, types: Vec<&DataType>) -> Result<DataType> {
        let common = functions::common_type(&types, "UNION", &self.settings)?;
        Ok(common.with_nullable(types.iter().any(|ty| ty.nullable)))
    }

    fn converted(&mut self, output: Output, types: &[DataType]) -> Operand {
        let values = output.fields.iter().zip(types);
        let values = values.map(|(field, ty)| functions::cast_to(field.expr(), ty.clone()));
        self.materialize(output.plan, values.collect())
    }

    /// Makes a column of each value, which is computed from the columns of `plan`.
    pub fn materialize(&mut self, plan: Logical, values: Vec<Expr>) -> Operand {
        let mut computed = Vec::new();
        let ids = values.into_iter().map(|value| {
            as_column(&value).unwrap_or_else(|| {
                let id = self.progress.new_column();
                computed.push((id, value));
                id
            })
        });
        let ids = ids.collect();
        (extend(plan, computed), ids)
    }

    fn combine(
        &mut self,
        operator: SetOperator,
        first: Operand,
        rest: impl Iterator<Item = Operand>,
        types: &[DataType],
    ) -> Operand {
        let ids: Vec<_> = types.iter().map(|_| self.progress.new_column()).collect();
        let columns = ids.iter().copied().zip(types.iter().cloned()).collect();
        let inputs = [first].into_iter().chain(rest).collect();
        (Logical::SetOperation { operator, inputs, columns }, ids)
    }

    fn without_duplicates(&mut self, (input, keys): Operand, types: &[DataType]) -> Operand {
        let ids: Vec<_> = types.iter().map(|_| self.progress.new_column()).collect();
        let keys = keys.into_iter().zip(types).map(|(id, ty)| Expr::column(id, ty.clone()));
        let groups = ids.iter().copied().zip(keys).collect();
        (Logical::Aggregate { input: Box::new(input), groups, aggregates: Vec::new() }, ids)
    }
}

pub fn different_widths() -> Error {
    let message = "The used SELECT statements have a different number of columns";
    Error::new(code::WRONG_NUMBER_OF_COLUMNS_IN_SELECT, message)
}
