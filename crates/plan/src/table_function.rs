//! Functions that give rows, and stand where a table does.

use std::fmt::Debug;
use std::sync::Arc;

use rutile_types::{Context, Result, Value};

use crate::Expr;

pub trait TableFunction: Debug + Send + Sync {
    fn name(&self) -> &str;

    fn start<'a>(&'a self, arguments: &'a [Value]) -> Box<dyn TableRows + 'a>;
}

/// The rows of one call, which are made only as they are asked for.
pub trait TableRows {
    fn next_row(&mut self, context: &mut Context) -> Result<Option<&[Value]>>;
}

/// The arguments may read the tables before it, as a `LATERAL` subquery does.
#[derive(Clone, Debug)]
pub struct TableCall {
    pub function: Arc<dyn TableFunction>,
    pub arguments: Vec<Expr>,
}

impl PartialEq for TableCall {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.function, &other.function) && self.arguments == other.arguments
    }
}
