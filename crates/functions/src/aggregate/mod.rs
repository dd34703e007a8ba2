//! Aggregates. An accumulator keeps one slot for each group, in vectors that grow with the groups.

mod concat;
mod json;
mod pick;
mod statistics;
mod sum;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use rutile_plan::{Accumulator, AggregateCall, AggregateFunction, Expr};
use rutile_types::{DataType, Result, Vector};

use crate::Settings;
use crate::registry::{Call, wrong_count};

pub use concat::group_concat;
pub use pick::first_value;

type Rule = fn(Call) -> Result<AggregateCall>;

const AGGREGATES: &[(&str, Rule)] = &[
    ("avg", sum::average),
    ("bit_and", |call| statistics::bitwise(call, -1, |a, b| a & b)),
    ("bit_or", |call| statistics::bitwise(call, 0, |a, b| a | b)),
    ("bit_xor", |call| statistics::bitwise(call, 0, |a, b| a ^ b)),
    ("count", sum::count),
    ("group_concat", |call| {
        group_concat(call.arguments, false, Vec::new(), b",".into(), &call.settings)
    }),
    ("json_arrayagg", json::array),
    ("json_objectagg", json::object),
    ("max", pick::max),
    ("min", pick::min),
    ("stddev_pop", |call| statistics::spread(call, 0, f64::sqrt)),
    ("stddev_samp", |call| statistics::spread(call, 1, f64::sqrt)),
    ("sum", sum::sum),
    ("var_pop", |call| statistics::spread(call, 0, |variance| variance)),
    ("var_samp", |call| statistics::spread(call, 1, |variance| variance)),
];

fn find(name: &str) -> Option<(&'static str, Rule)> {
    let name = match name {
        "std" | "stddev" => "stddev_pop",
        "variance" => "var_pop",
        name => name,
    };
    AGGREGATES.iter().copied().find(|(known, _)| *known == name)
}

pub fn is_aggregate(name: &str) -> bool {
    find(name).is_some()
}

/// Binds an aggregate by its name in lower case. `COUNT(*)` has no arguments.
pub fn aggregate(
    name: &str,
    arguments: Vec<Expr>,
    distinct: bool,
    settings: &Settings,
) -> Result<Option<AggregateCall>> {
    let Some((name, rule)) = find(name) else { return Ok(None) };
    if arguments.len() != 1 && !matches!(name, "count" | "group_concat" | "json_objectagg") {
        return Err(wrong_count(name));
    }
    let call = rule(Call { name, arguments, settings: *settings })?;
    Ok(Some(AggregateCall { distinct: distinct && !matches!(name, "min" | "max"), ..call }))
}

/// Each execution starts from a copy of `empty`.
pub(crate) fn accumulating(
    name: impl Into<Cow<'static, str>>,
    arguments: Vec<Expr>,
    ty: DataType,
    empty: impl Accumulator + Clone + Sync + 'static,
) -> AggregateCall {
    let function = Arc::new(Aggregate { name: name.into(), empty });
    AggregateCall { function, arguments, distinct: false, order: Vec::new(), ty }
}

struct Aggregate<A> {
    name: Cow<'static, str>,
    empty: A,
}

impl<A: Accumulator + Clone + Sync + 'static> AggregateFunction for Aggregate<A> {
    fn name(&self) -> &str {
        &self.name
    }

    fn start(&self) -> Box<dyn Accumulator> {
        Box::new(self.empty.clone())
    }
}

impl<A> fmt::Debug for Aggregate<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Visits the group and the value of each row that is not NULL. `values` is `vector`'s data.
#[inline]
fn for_each_value<T: Copy>(
    vector: &Vector,
    values: &[T],
    groups: &[u32],
    mut visit: impl FnMut(usize, T),
) {
    let rows = groups.iter().zip(values);
    if vector.may_have_nulls() {
        let known = rows.enumerate().filter(|(row, _)| !vector.is_null(*row));
        known.for_each(|(_, (&group, &value))| visit(group as usize, value));
    } else {
        rows.for_each(|(&group, &value)| visit(group as usize, value));
    }
}

/// The row and the group of each row in which no argument is NULL.
fn known_rows<'a>(
    arguments: &'a [&Vector],
    groups: &'a [u32],
) -> impl Iterator<Item = (usize, usize)> {
    let rows = groups.iter().map(|&group| group as usize).enumerate();
    rows.filter(|&(row, _)| !arguments.iter().any(|argument| argument.is_null(row)))
}
