//! Calls of aggregates. Each is handed to the block that computes it, and leaves a column behind.
//!
//! That block is the innermost one whose columns the arguments read. So in
//! `SELECT (SELECT MAX(t.a) FROM u) FROM t` it is the outer query that aggregates. A block whose
//! clause allows no aggregate, like `WHERE`, is passed over.

use std::sync::Arc;

use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::{AggregateCall, Expr, ExprKind, Function, ScalarFunction, SortKey};
use rutile_types::{Context, Error, Result, SqlMode, Vector, code};

use crate::binder::Binder;
use crate::scope::unknown_column;

const ANY_VALUE: &str = "any_value";

impl<'a> Binder<'a> {
    pub fn aggregate(&mut self, aggregate: &'a ast::Aggregate) -> Result<Expr> {
        let before: Vec<_> = self.blocks.iter().map(|block| block.uses).collect();
        let was_in_aggregate = std::mem::replace(&mut self.block().in_aggregate, true);
        let call = self.aggregate_call(aggregate)?;
        self.block().in_aggregate = was_in_aggregate;

        let innermost = self.blocks.len() - 1;
        let read = |level: &usize| self.blocks[*level].uses.columns != before[*level].columns;
        let allows = |level: &usize| self.blocks[*level].clause.allows_aggregates();
        let owner = match (0..=innermost).rev().find(read) {
            Some(deepest_read) if self.settings.sql_mode.contains(SqlMode::ANSI) => {
                Some(deepest_read).filter(allows)
            }
            Some(deepest_read) => (deepest_read..=innermost).find(allows),
            None => (0..=innermost).rev().find(allows),
        };
        let owner = owner.ok_or_else(misplaced_aggregate)?;
        let mut inner = self.blocks.iter().zip(&before).skip(owner);
        if inner.any(|(block, before)| block.uses.aggregates != before.aggregates) {
            return Err(misplaced_aggregate());
        }
        let block = &mut self.blocks[owner];
        block.uses.columns = before[owner].columns;
        block.uses.aggregates += 1;

        let ty = call.ty.clone();
        let repeatable = call.expressions().all(functions::is_repeatable);
        let same = block.aggregates.iter().find(|(_, known)| repeatable && *known == call);
        let id = same.map(|(id, _)| *id).unwrap_or_else(|| {
            let id = self.progress.new_column();
            block.aggregates.push((id, call));
            id
        });
        Ok(Expr::column(id, ty))
    }

    fn aggregate_call(&mut self, aggregate: &'a ast::Aggregate) -> Result<AggregateCall> {
        let ast::Aggregate { name, args, distinct, order_by, separator } = aggregate;
        let arguments = self.exprs(args)?;
        if name != "group_concat" {
            let call = functions::aggregate(name, arguments, *distinct, &self.settings)?;
            return call.ok_or_else(|| Error::unsupported(name.to_uppercase()));
        }
        let mut order = Vec::new();
        for key in order_by {
            let expr = match key.expr.kind {
                ast::ExprKind::Literal(ast::Literal::Integer(position)) => {
                    let argument =
                        usize::try_from(position - 1).ok().and_then(|at| arguments.get(at));
                    let unknown = || unknown_column(&position.to_string(), "order clause");
                    self.progress.copy(argument.ok_or_else(unknown)?)?
                }
                _ => self.expr(&key.expr)?,
            };
            order.push(SortKey { expr: functions::sortable(expr), descending: key.descending });
        }
        // MySQL finds the distinct values by sorting them, and applications rely on that order.
        if *distinct && order.is_empty() && arguments.iter().all(functions::is_repeatable) {
            for argument in &arguments {
                let expr = functions::sortable(self.progress.copy(argument)?);
                order.push(SortKey { expr, descending: false });
            }
        }
        let separator = self.in_connection_charset(separator.as_deref().unwrap_or(b","));
        functions::group_concat(arguments, *distinct, order, separator, &self.settings)
    }
}

pub fn misplaced_aggregate() -> Error {
    Error::new(code::INVALID_GROUP_FUNC_USE, "Invalid use of group function")
}

/// `ANY_VALUE` changes no value. It only exempts its argument from `ONLY_FULL_GROUP_BY`.
#[derive(Debug)]
struct AnyValue;

impl ScalarFunction for AnyValue {
    fn name(&self) -> &str {
        ANY_VALUE
    }

    fn call(&self, arguments: &[&Vector], _: usize, _: &mut Context) -> Result<Vector> {
        Ok(arguments[0].clone())
    }
}

pub fn any_value(argument: Expr) -> Expr {
    let ty = argument.ty.clone();
    Expr::new(ExprKind::Call(Function(Arc::new(AnyValue)), vec![argument]), ty)
}

pub fn is_any_value(function: &Function) -> bool {
    function.0.name() == ANY_VALUE
}
