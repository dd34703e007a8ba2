//! Typed expressions. The binder has made every conversion explicit, so nothing here coerces.

use std::cmp::Ordering;
use std::sync::Arc;

use rutile_types::{DataType, Value};
use smallvec::SmallVec;

use crate::{Logical, Physical, ScalarFunction, Volatility};

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: DataType,
}

/// In a logical plan, a column's identity, unique within the statement. In a physical plan, its
/// position in the operator's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColumnId(pub u32);

/// A *condition* is an expression held as an integer, which is true unless it is 0 or NULL.
/// *Comparable* operands have one representation, one collation, and the same meaning, but
/// integers may differ in sign. They compare as `rutile_types::order::compare` says.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Value),
    /// A `?`, or a literal that the plan cache lifted out of the text.
    Parameter(usize),
    /// In a logical subquery or lateral join, this may be a column of an enclosing query.
    Column(ColumnId),
    /// Physical plans only: a value that an enclosing operator put into this slot.
    Outer(usize),
    /// An implicit conversion to this expression's type, by `rutile_types::convert::cast`.
    Cast(Box<Expr>),
    /// Of comparable operands.
    Compare(CompareOp, Box<[Expr; 2]>),
    /// Whether the first equals any of the rest. All are comparable.
    In(Vec<Expr>),
    IsNull(Box<Expr>),
    /// These three take conditions. Later operands run only on rows that are still undecided.
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// Condition, result, condition, result, ..., and last the `ELSE` result.
    Case(Vec<Expr>),
    Coalesce(Vec<Expr>),
    Call(Function, Vec<Expr>),
    /// Logical plans only.
    Subquery(Box<Subquery>),
    /// Physical plans only.
    Subplan(Box<Subplan>),
}

#[derive(Clone, Debug)]
pub struct Function(pub Arc<dyn ScalarFunction>);

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.0.name() == other.0.name()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Eq,
    /// `<=>`
    NullSafeEq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subquery {
    pub kind: SubqueryKind,
    /// The left side of `Any`.
    pub operands: Vec<Expr>,
    pub plan: Logical,
    /// The value of `Scalar`, or the right side of `Any`, each comparable with its operand.
    pub outputs: Vec<ColumnId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubqueryKind {
    /// The value of its only row, NULL if it has none, and error 1242 if it has more.
    Scalar,
    Exists,
    /// `IN` is `Any(Eq)`, the only form with several operands. `ALL` is the negation of `Any`.
    Any(CompareOp),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subplan {
    /// Unique within the statement. An uncorrelated subplan's result is kept under it.
    pub id: usize,
    pub kind: SubqueryKind,
    pub operands: Vec<Expr>,
    /// Filled from the current row before each run.
    pub bindings: Vec<Binding>,
    /// Whether the plan reads any slot that is filled outside it, here or further out.
    pub correlated: bool,
    /// Gives exactly the subquery's outputs.
    pub plan: Physical,
    pub output_types: Vec<DataType>,
}

/// Puts a value where [`ExprKind::Outer`] finds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub slot: usize,
    pub value: Expr,
}

/// NULLs sort first. An `ENUM` or `SET` sorts by its number, so the binder casts it.
#[derive(Clone, Debug, PartialEq)]
pub struct SortKey {
    pub expr: Expr,
    pub descending: bool,
}

/// Lists a node's operands once for both kinds of borrow.
macro_rules! operands {
    ($kind:expr, $iter:ident, $($borrow:tt)+) => {
        match $kind {
            ExprKind::Literal(_)
            | ExprKind::Parameter(_)
            | ExprKind::Column(_)
            | ExprKind::Outer(_) => SmallVec::new(),
            ExprKind::Cast(operand) | ExprKind::IsNull(operand) | ExprKind::Not(operand) => {
                smallvec::smallvec![$($borrow)+ **operand]
            }
            ExprKind::Compare(_, operands) => operands.$iter().collect(),
            ExprKind::In(operands)
            | ExprKind::And(operands)
            | ExprKind::Or(operands)
            | ExprKind::Case(operands)
            | ExprKind::Coalesce(operands)
            | ExprKind::Call(_, operands) => operands.$iter().collect(),
            ExprKind::Subquery(subquery) => subquery.operands.$iter().collect(),
            ExprKind::Subplan(subplan) => {
                let bound = subplan.bindings.$iter().map(|binding| $($borrow)+ binding.value);
                subplan.operands.$iter().chain(bound).collect()
            }
        }
    };
}

impl Expr {
    pub fn new(kind: ExprKind, ty: DataType) -> Self {
        Self { kind, ty }
    }

    pub fn literal(value: Value, ty: DataType) -> Self {
        let ty = ty.with_nullable(value.is_null());
        Self::new(ExprKind::Literal(value), ty)
    }

    pub fn column(id: ColumnId, ty: DataType) -> Self {
        Self::new(ExprKind::Column(id), ty)
    }

    /// The expressions evaluated on the same row as this one. A subquery's plan is not among them.
    pub fn operands(&self) -> SmallVec<[&Expr; 4]> {
        operands!(&self.kind, iter, &)
    }

    pub fn operands_mut(&mut self) -> SmallVec<[&mut Expr; 4]> {
        operands!(&mut self.kind, iter_mut, &mut)
    }

    /// Visits this expression and all below it, also those within logical subqueries.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.operands().into_iter().for_each(|operand| operand.walk(visit));
        if let ExprKind::Subquery(subquery) = &self.kind {
            subquery.plan.walk_expressions(visit);
        }
    }

    pub fn volatility(&self) -> Volatility {
        let mut highest = Volatility::Immutable;
        self.walk(&mut |expr| {
            if let ExprKind::Call(function, _) = &expr.kind {
                highest = highest.max(function.0.volatility());
            }
        });
        highest
    }
}

impl CompareOp {
    #[inline]
    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Eq | Self::NullSafeEq => ordering.is_eq(),
            Self::Ne => ordering.is_ne(),
            Self::Lt => ordering.is_lt(),
            Self::Le => ordering.is_le(),
            Self::Gt => ordering.is_gt(),
            Self::Ge => ordering.is_ge(),
        }
    }

    /// The operator that gives the same result with its operands swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Lt => Self::Gt,
            Self::Le => Self::Ge,
            Self::Gt => Self::Lt,
            Self::Ge => Self::Le,
            symmetric => symmetric,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Eq => "=",
            Self::NullSafeEq => "<=>",
            Self::Ne => "<>",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
        }
    }
}
