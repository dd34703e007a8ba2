//! What plans and operators need of the function library.

use std::fmt::Debug;
use std::sync::Arc;

use rutile_types::{Context, Error, Result, Vector};

use crate::{Expr, SortKey};

/// A function whose argument types are settled.
pub trait ScalarFunction: Debug + Send + Sync {
    /// Calls with the same name, arguments and result type give the same result.
    fn name(&self) -> &str;

    /// Each argument, and the result, has `rows` values or one constant. `rows` is at least 1.
    fn call(&self, arguments: &[&Vector], rows: usize, context: &mut Context) -> Result<Vector>;

    fn volatility(&self) -> Volatility {
        Volatility::Immutable
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Volatility {
    Immutable,
    /// The same throughout a statement, like `NOW()`.
    Stable,
    /// May differ on each row, like `RAND()`.
    Volatile,
    /// Changes the session or waits, like `@a := 1` or `SLEEP`. Its statement runs once, on a
    /// thread of its own, in batches of one.
    Effectful,
}

pub trait AggregateFunction: Debug + Send + Sync {
    fn name(&self) -> &str;

    fn start(&self) -> Box<dyn Accumulator>;
}

/// The state of one aggregate for all groups, which are numbered from 0.
pub trait Accumulator: Send {
    /// Adds row `i` of the arguments, which are whole vectors, to group `groups[i]`.
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        context: &mut Context,
    ) -> Result<()>;

    /// Adds the rows of group `from`, which keeps them too, after those of `into`. Both are below
    /// the `group_count` of the last update.
    fn merge(&mut self, _into: usize, _from: usize) -> Result<()> {
        Err(Error::unsupported("this aggregate over a window"))
    }

    /// One value for each of the first `group_count` groups, also for one that got no rows.
    fn finish(self: Box<Self>, group_count: usize, context: &mut Context) -> Result<Vector>;

    fn memory_bytes(&self) -> usize;
}

/// The operator, not the function, removes duplicates and orders the rows.
#[derive(Clone, Debug)]
pub struct AggregateCall {
    pub function: Arc<dyn AggregateFunction>,
    /// Empty for `COUNT(*)`.
    pub arguments: Vec<Expr>,
    pub distinct: bool,
    pub order: Vec<SortKey>,
    pub ty: rutile_types::DataType,
}

impl AggregateCall {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.arguments.iter().chain(self.order.iter().map(|key| &key.expr))
    }

    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        self.arguments.iter_mut().chain(self.order.iter_mut().map(|key| &mut key.expr))
    }
}

impl PartialEq for AggregateCall {
    fn eq(&self, other: &Self) -> bool {
        self.function.name() == other.function.name()
            && (&self.arguments, self.distinct, &self.order)
                == (&other.arguments, other.distinct, &other.order)
    }
}
