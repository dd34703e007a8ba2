//! Comparisons, whose operands may be rows, and subqueries.
//!
//! Rows exist only here. They leave as comparisons of single values:
//!
//! ```text
//! (a, b) = (x, y)   =>   a = x AND b = y
//! (a, b) < (x, y)   =>   a < x OR (a = x AND b < y)
//! ```

use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::logical::JoinKind;
use rutile_plan::{CompareOp, Expr, ExprKind, Logical, Subquery, SubqueryKind};
use rutile_types::{DataType, Error, Result, code};

use crate::binder::{Binder, Output};
use crate::scope::Field;

enum Operand {
    Value(Expr),
    Row(Vec<Operand>),
}

impl Operand {
    fn of(fields: &[Field]) -> Self {
        match fields {
            [field] => Self::Value(field.expr()),
            _ => Self::Row(fields.iter().map(|field| Self::Value(field.expr())).collect()),
        }
    }

    /// For a row whose values are written out more than once.
    fn require_repeatable(&self) -> Result<()> {
        match self {
            Self::Value(value) if functions::is_repeatable(value) => Ok(()),
            Self::Value(_) => {
                Err(Error::unsupported("nondeterministic values in this comparison of rows"))
            }
            Self::Row(values) => values.iter().try_for_each(Self::require_repeatable),
        }
    }

    fn width(&self) -> usize {
        match self {
            Self::Value(_) => 1,
            Self::Row(values) => values.len(),
        }
    }
}

impl<'a> Binder<'a> {
    pub fn comparison(
        &mut self,
        op: ast::CompareOp,
        left: &'a ast::Expr,
        right: &'a ast::Expr,
    ) -> Result<Expr> {
        let mut queries = Vec::new();
        let left = self.operand(left, &mut queries)?;
        let right = self.operand(right, &mut queries)?;
        let condition = match (left, right) {
            (Operand::Value(left), Operand::Value(right)) => {
                functions::compare(compare_op(op), left, right, &self.settings)?
            }
            (left, right) => self.compare_rows(compare_op(op), &left, &right)?,
        };
        Ok(self.over_rows(condition, queries))
    }

    pub fn in_list(&mut self, value: &'a ast::Expr, list: &'a [ast::Expr]) -> Result<Expr> {
        let mut queries = Vec::new();
        let value = match self.operand(value, &mut queries)? {
            Operand::Value(value) => {
                let list = list.iter().map(|item| self.liftable(item)).collect::<Result<_>>()?;
                return functions::in_list(value, list, &self.settings);
            }
            row => row,
        };
        if list.len() > 1 {
            value.require_repeatable()?;
        }
        let mut alternatives = Vec::with_capacity(list.len());
        for item in list {
            let mut own_queries = Vec::new();
            let item = self.operand(item, &mut own_queries)?;
            let equal = self.compare_rows(CompareOp::Eq, &value, &item)?;
            alternatives.push(self.over_rows(equal, own_queries));
        }
        Ok(self.over_rows(any_of(alternatives), queries))
    }

    /// `left op ANY (query)`, or with `ALL`.
    pub fn quantified(
        &mut self,
        op: ast::CompareOp,
        all: bool,
        left: &'a ast::Expr,
        query: &'a ast::Query,
    ) -> Result<Expr> {
        let op = if all { negated(compare_op(op))? } else { compare_op(op) };
        let mut queries = Vec::new();
        let left = self.operand(left, &mut queries)?;
        let output = self.subquery(query)?;
        if op != CompareOp::Eq && left.width() > 1 {
            return Err(wrong_width(1));
        }
        let right = Operand::of(&output.fields);
        let mut pairs = Vec::new();
        pair_up(&left, &right, &mut pairs)?;
        let (mut operands, mut values) = (Vec::new(), Vec::new());
        for (operand, value) in pairs {
            let mut pair = [operand.clone(), value.clone()];
            functions::comparable(&mut pair, op.symbol(), &self.settings)?;
            let [operand, value] = pair;
            operands.push(operand);
            values.push(value);
        }
        let nullable = operands.iter().chain(&values).any(|side| side.ty.nullable);
        let (plan, outputs) = self.materialize(output.plan, values);
        let subquery = Subquery { kind: SubqueryKind::Any(op), operands, plan, outputs };
        let any = subquery_expr(subquery, DataType::boolean().with_nullable(nullable));
        Ok(self.over_rows(if all { functions::not(any) } else { any }, queries))
    }

    pub fn exists(&mut self, query: &'a ast::Query) -> Result<Expr> {
        let (plan, kind) = (self.subquery(query)?.plan, SubqueryKind::Exists);
        let subquery = Subquery { kind, operands: Vec::new(), plan, outputs: Vec::new() };
        Ok(subquery_expr(subquery, DataType::boolean().with_nullable(false)))
    }

    pub fn scalar_subquery(&mut self, query: &'a ast::Query) -> Result<Expr> {
        let output = self.subquery(query)?;
        match &output.fields[..] {
            [field] => Ok(self.value_of(output.plan, field.expr())),
            _ => Err(wrong_width(1)),
        }
    }

    fn subquery(&mut self, query: &'a ast::Query) -> Result<Output> {
        self.reach_outside()?;
        self.query(query)
    }

    /// `value`, computed from the only row of `plan`.
    fn value_of(&mut self, plan: Logical, value: Expr) -> Expr {
        let ty = value.ty.clone().with_nullable(true);
        let (plan, outputs) = self.materialize(plan, vec![value]);
        let kind = SubqueryKind::Scalar;
        subquery_expr(Subquery { kind, operands: Vec::new(), plan, outputs }, ty)
    }

    /// A subquery of several columns gives a row of those columns, and its plan goes to `queries`.
    fn operand(&mut self, expr: &'a ast::Expr, queries: &mut Vec<Logical>) -> Result<Operand> {
        match &expr.kind {
            ast::ExprKind::Row(values) => self.deeper(values.len().min(64), |binder| {
                let values = values.iter().map(|value| binder.operand(value, queries));
                values.collect::<Result<_>>().map(Operand::Row)
            }),
            ast::ExprKind::Subquery(query) => {
                let mut output = self.subquery(query)?;
                if let [field] = &output.fields[..] {
                    return Ok(Operand::Value(self.value_of(output.plan, field.expr())));
                }
                output.fields.iter_mut().for_each(|field| field.ty.nullable = true);
                queries.push(output.plan);
                self.deeper(queries.len() * 4, |_| Ok(Operand::of(&output.fields)))
            }
            _ => self.liftable(expr).map(Operand::Value),
        }
    }

    /// Evaluates a condition within the subqueries whose rows it reads. An empty one gives NULLs.
    fn over_rows(&mut self, condition: Expr, queries: Vec<Logical>) -> Expr {
        queries.into_iter().fold(condition, |condition, query| {
            let (left, right) = (Box::new(Logical::unit()), Box::new(query));
            let padded = Logical::Join { kind: JoinKind::Left, left, right, condition: None };
            self.value_of(padded, condition)
        })
    }

    fn compare_rows(&mut self, op: CompareOp, left: &Operand, right: &Operand) -> Result<Expr> {
        let mut pairs = Vec::new();
        pair_up(left, right, &mut pairs)?;
        let compare = |binder: &mut Self, op, (left, right): (&Expr, &Expr)| {
            let (left, right) = (binder.progress.copy(left)?, binder.progress.copy(right)?);
            functions::compare(op, left, right, &binder.settings)
        };
        let strict = match op {
            CompareOp::Lt | CompareOp::Le => CompareOp::Lt,
            CompareOp::Gt | CompareOp::Ge => CompareOp::Gt,
            CompareOp::Eq | CompareOp::NullSafeEq | CompareOp::Ne => {
                let terms = pairs.into_iter().map(|pair| compare(self, op, pair));
                let terms = terms.collect::<Result<_>>()?;
                return Ok(if op == CompareOp::Ne { any_of(terms) } else { all_of(terms) });
            }
        };
        left.require_repeatable()?;
        right.require_repeatable()?;
        self.deeper(pairs.len() * 2, |binder| {
            let last = pairs.pop().ok_or_else(|| wrong_width(1))?;
            pairs.into_iter().rev().try_fold(compare(binder, op, last)?, |later, pair| {
                let tied = all_of(vec![compare(binder, CompareOp::Eq, pair)?, later]);
                Ok(any_of(vec![compare(binder, strict, pair)?, tied]))
            })
        })
    }
}

fn pair_up<'e>(
    left: &'e Operand,
    right: &'e Operand,
    pairs: &mut Vec<(&'e Expr, &'e Expr)>,
) -> Result<()> {
    match (left, right) {
        (Operand::Value(left), Operand::Value(right)) => pairs.push((left, right)),
        (Operand::Row(left), Operand::Row(right)) if left.len() == right.len() => {
            left.iter().zip(right).try_for_each(|(left, right)| pair_up(left, right, pairs))?;
        }
        _ => return Err(wrong_width(left.width())),
    }
    Ok(())
}

pub fn all_of(mut terms: Vec<Expr>) -> Expr {
    if terms.len() == 1 { terms.remove(0) } else { functions::and(terms) }
}

fn any_of(mut terms: Vec<Expr>) -> Expr {
    if terms.len() == 1 { terms.remove(0) } else { functions::or(terms) }
}

fn subquery_expr(subquery: Subquery, ty: DataType) -> Expr {
    Expr::new(ExprKind::Subquery(Box::new(subquery)), ty)
}

fn compare_op(op: ast::CompareOp) -> CompareOp {
    match op {
        ast::CompareOp::Eq => CompareOp::Eq,
        ast::CompareOp::NotEq => CompareOp::Ne,
        ast::CompareOp::Lt => CompareOp::Lt,
        ast::CompareOp::LtEq => CompareOp::Le,
        ast::CompareOp::Gt => CompareOp::Gt,
        ast::CompareOp::GtEq => CompareOp::Ge,
        ast::CompareOp::NullSafeEq => CompareOp::NullSafeEq,
    }
}

fn negated(op: CompareOp) -> Result<CompareOp> {
    Ok(match op {
        CompareOp::Eq => CompareOp::Ne,
        CompareOp::Ne => CompareOp::Eq,
        CompareOp::Lt => CompareOp::Ge,
        CompareOp::Le => CompareOp::Gt,
        CompareOp::Gt => CompareOp::Le,
        CompareOp::Ge => CompareOp::Lt,
        CompareOp::NullSafeEq => return Err(Error::unsupported("<=> ALL")),
    })
}

pub fn wrong_width(expected: usize) -> Error {
    Error::new(code::OPERAND_COLUMNS, format!("Operand should contain {expected} column(s)"))
}
