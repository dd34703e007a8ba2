//! Calls of window functions. Each gives a value for every row, from the rows around it.
//!
//! Rows are sorted by the window's keys. Those that agree on its first keys form a *partition*, and
//! those that agree on all are *peers*. A row's *frame* is a run of rows within its partition.

use std::sync::Arc;

use rutile_types::{DataType, Error, code};

use crate::{AggregateFunction, Expr};

#[derive(Clone, Debug, PartialEq)]
pub struct WindowCall {
    pub function: WindowFunction,
    pub arguments: Vec<Expr>,
    pub frame: Frame,
    pub ty: DataType,
}

/// A *count* among the arguments reads no column.
#[derive(Clone, Debug)]
pub enum WindowFunction {
    RowNumber,
    Rank,
    DenseRank,
    PercentRank,
    CumeDist,
    /// Takes a count.
    Ntile,
    /// These two take a value, a count and a default.
    Lag,
    Lead,
    FirstValue,
    LastValue,
    /// Takes a value and a count.
    NthValue,
    Aggregate(Arc<dyn AggregateFunction>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub start: Edge,
    pub end: Edge,
    /// For messages.
    pub window_name: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edge {
    /// That of the partition.
    Unbounded,
    CurrentRow,
    /// That of the current row's peers.
    Peers,
    Offset(Box<Offset>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offset {
    pub following: bool,
    /// Reads no column. Without a `reach`, it is a number of rows.
    pub amount: Expr,
    pub reach: Option<Reach>,
}

/// An edge of `RANGE`: where `key` passes the current row's `limit`. The two are comparable.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    pub key: Expr,
    /// NULL if it is beyond the range of its type.
    pub limit: Expr,
    pub descending: bool,
}

macro_rules! expressions {
    ($call:expr, $iter:ident, $($borrow:tt)+) => {{
        let mut all: Vec<_> = $call.arguments.$iter().collect();
        for edge in [$($borrow)+ $call.frame.start, $($borrow)+ $call.frame.end] {
            let Edge::Offset(offset) = edge else { continue };
            let Offset { amount, reach, .. } = $($borrow)+ **offset;
            all.push(amount);
            all.extend(reach.$iter().flat_map(|Reach { key, limit, .. }| [key, limit]));
        }
        all
    }};
}

impl WindowCall {
    pub fn expressions(&self) -> Vec<&Expr> {
        expressions!(self, iter, &)
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        expressions!(self, iter_mut, &mut)
    }
}

impl WindowFunction {
    pub fn name(&self) -> &str {
        match self {
            Self::RowNumber => "row_number",
            Self::Rank => "rank",
            Self::DenseRank => "dense_rank",
            Self::PercentRank => "percent_rank",
            Self::CumeDist => "cume_dist",
            Self::Ntile => "ntile",
            Self::Lag => "lag",
            Self::Lead => "lead",
            Self::FirstValue => "first_value",
            Self::LastValue => "last_value",
            Self::NthValue => "nth_value",
            Self::Aggregate(aggregate) => aggregate.name(),
        }
    }

    pub fn reads_frame(&self) -> bool {
        matches!(self, Self::FirstValue | Self::LastValue | Self::NthValue | Self::Aggregate(_))
    }
}

impl PartialEq for WindowFunction {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// Some bad frames show when they are bound, and those with parameters only when they run.
pub fn illegal_frame(window_name: &str) -> Error {
    let fault = "frame start or end is negative, NULL or of non-integral type";
    Error::new(code::WINDOW_FRAME_ILLEGAL, format!("Window '{window_name}': {fault}"))
}
