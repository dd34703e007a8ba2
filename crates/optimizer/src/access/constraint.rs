//! Finds the conjuncts that an index could decide: those that compare a column with constants.

use rutile_plan::logical::Scan;
use rutile_plan::{CompareOp, Expr, ExprKind};
use rutile_types::{Kind, Repr, Value};
use smallvec::{SmallVec, smallvec};

use crate::columns::{ColumnSet, table_column};
use crate::conditions::{conjuncts, disjuncts, is_volatile};

/// The values that a column may have. `None` is NULL.
pub type Points<'a> = SmallVec<[Option<&'a Expr>; 1]>;

#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub value: &'a Expr,
    pub inclusive: bool,
}

pub enum Test<'a> {
    OneOf(Points<'a>),
    Above(Edge<'a>),
    Below(Edge<'a>),
    Like(&'a Expr),
}

pub struct Constraint<'a> {
    /// Where it stands in its list of conjuncts.
    pub conjunct: usize,
    pub column: usize,
    pub test: Test<'a>,
    /// Whether the test says all that the conjunct does.
    pub exact: bool,
}

/// One operand of an `OR`.
pub struct Branch<'a> {
    pub constraints: Vec<Constraint<'a>>,
    pub conjunct_count: usize,
}

pub struct Constraints<'a> {
    pub simple: SmallVec<[Constraint<'a>; 4]>,
    /// The conjuncts that are an `OR` with some constraint in every branch.
    pub alternatives: Vec<(usize, Vec<Branch<'a>>)>,
}

impl<'a> Constraints<'a> {
    pub fn new(scan: &Scan, conjuncts: &[&'a Expr]) -> Self {
        let finder = Finder { scan, own: scan.columns.iter().copied().collect() };
        let mut all = Self { simple: SmallVec::new(), alternatives: Vec::new() };
        for (at, conjunct) in conjuncts.iter().enumerate() {
            if let Some(constraint) = finder.constraint(at, conjunct) {
                all.simple.push(constraint);
            } else if let ExprKind::Or(_) = conjunct.kind {
                let branches = disjuncts(conjunct).into_iter().map(|branch| finder.branch(branch));
                all.alternatives.extend(branches.collect::<Option<_>>().map(|found| (at, found)));
            }
        }
        all
    }

    /// Whether all matching rows have the same value in the column.
    pub fn fixes(&self, scan: &Scan, column: usize) -> bool {
        // Many big integers round to one double.
        let is_wide = scan.table.columns[column].ty.kind == Kind::BigInt;
        self.simple.iter().any(|constraint| match &constraint.test {
            Test::OneOf(points) if constraint.column == column && points.len() == 1 => {
                !(is_wide && points[0].is_some_and(|v| v.ty.repr() == Repr::Double))
            }
            _ => false,
        })
    }
}

struct Finder<'s> {
    scan: &'s Scan,
    own: ColumnSet,
}

impl Finder<'_> {
    fn branch<'a>(&self, branch: &'a Expr) -> Option<Branch<'a>> {
        let conjuncts = conjuncts(branch);
        let found = conjuncts.iter().enumerate().filter_map(|(at, c)| self.constraint(at, c));
        let constraints: Vec<_> = found.collect();
        (!constraints.is_empty()).then_some(Branch { constraints, conjunct_count: conjuncts.len() })
    }

    fn constraint<'a>(&self, conjunct: usize, expr: &'a Expr) -> Option<Constraint<'a>> {
        let (column, test, exact) = match &expr.kind {
            ExprKind::Compare(op, operands) => {
                let [a, b] = &**operands;
                self.comparison(a, *op, b).or_else(|| self.comparison(b, op.mirrored(), a))?
            }
            ExprKind::In(operands) => {
                let (tested, values) = operands.split_first()?;
                let column = self.key_column(tested)?;
                let points = values.iter().map(|v| self.is_constant(v).then_some(Some(v)));
                (column, Test::OneOf(points.collect::<Option<_>>()?), true)
            }
            ExprKind::IsNull(tested) => {
                (table_column(self.scan, tested)?, Test::OneOf(smallvec![None]), true)
            }
            ExprKind::Or(branches) => self.listed_values(branches)?,
            ExprKind::Call(function, operands) if function.0.name() == "like" => {
                self.like(operands)?
            }
            _ => return None,
        };
        Some(Constraint { conjunct, column, test, exact })
    }

    fn comparison<'a>(
        &self,
        tested: &Expr,
        op: CompareOp,
        value: &'a Expr,
    ) -> Option<(usize, Test<'a>, bool)> {
        let column = self.key_column(tested).filter(|_| self.is_constant(value))?;
        let edge = Edge { value, inclusive: matches!(op, CompareOp::Le | CompareOp::Ge) };
        let test = match op {
            CompareOp::NullSafeEq if self.scan.table.columns[column].ty.nullable => {
                // Only the run can tell which of the two is meant.
                return Some((column, Test::OneOf(smallvec![Some(value), None]), false));
            }
            CompareOp::Eq | CompareOp::NullSafeEq => Test::OneOf(smallvec![Some(value)]),
            CompareOp::Gt | CompareOp::Ge => Test::Above(edge),
            CompareOp::Lt | CompareOp::Le => Test::Below(edge),
            CompareOp::Ne => return None,
        };
        Some((column, test, true))
    }

    fn like<'a>(&self, operands: &'a [Expr]) -> Option<(usize, Test<'a>, bool)> {
        let [text, pattern] = operands else { return None };
        let column = table_column(self.scan, text)?;
        let narrows = text.ty.kind.is_string()
            && !matches!(text.ty.kind, Kind::Enum | Kind::Set | Kind::Json)
            && text.ty.collation == pattern.ty.collation
            && self.is_constant(pattern)
            && !begins_with_wildcard(pattern);
        narrows.then_some((column, Test::Like(pattern), false))
    }

    /// Reads `a = 1 OR a = 2 OR a IS NULL` as one list.
    fn listed_values<'a>(&self, branches: &'a [Expr]) -> Option<(usize, Test<'a>, bool)> {
        let (mut column, mut all, mut exact) = (None, Points::new(), true);
        for branch in branches {
            let constraint = self.constraint(0, branch)?;
            let Test::OneOf(points) = constraint.test else { return None };
            if *column.get_or_insert(constraint.column) != constraint.column {
                return None;
            }
            all.extend(points);
            exact &= constraint.exact;
        }
        Some((column?, Test::OneOf(all), exact))
    }

    /// A column, perhaps within a cast that a range can undo.
    fn key_column(&self, expr: &Expr) -> Option<usize> {
        let ExprKind::Cast(operand) = &expr.kind else { return table_column(self.scan, expr) };
        let keeps_value =
            operand.ty.kind.is_integer() && matches!(expr.ty.kind, Kind::Decimal | Kind::Double);
        table_column(self.scan, operand).filter(|_| keeps_value)
    }

    fn is_constant(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Literal(_) | ExprKind::Parameter(_))
            || !(self.own.is_read_by(expr) || is_volatile(expr))
    }
}

/// As far as the plan can tell.
fn begins_with_wildcard(pattern: &Expr) -> bool {
    match &pattern.kind {
        ExprKind::Literal(Value::Bytes(bytes)) => matches!(bytes.first(), Some(b'%' | b'_')),
        ExprKind::Cast(operand) => begins_with_wildcard(operand),
        ExprKind::Call(function, parts) if function.0.name() == "concat" => {
            parts.first().is_some_and(begins_with_wildcard)
        }
        _ => false,
    }
}
