//! `value IN (list)`. A long list of constants is sorted once in a statement, and then searched.

use std::cmp::Ordering;

use rutile_types::{DataType, Repr, Result, Value, ValueRef, Vector, order};

use crate::{Environment, Expr, ExprKind, Selection, Volatility, evaluate, evaluate_value};

/// A shorter list is quicker to walk than to sort.
const MIN_SORTED_ITEMS: usize = 8;

/// The lists that a running statement has sorted, each under its address in the plan.
#[derive(Default)]
pub struct SortedLists(Vec<(usize, SortedList)>);

/// Each item's value and position, with NULLs first.
type SortedList = Vec<(Value, usize)>;

pub(crate) fn contained_in(
    tested: &Expr,
    list: &[Expr],
    input: Selection<'_, '_>,
    environment: &mut dyn Environment,
) -> Result<Vector> {
    let values = evaluate(tested, input, environment)?;
    let compare = |item: ValueRef<'_>, at: usize, value: ValueRef<'_>| -> Ordering {
        order::compare(item, &list[at].ty, value, &tested.ty)
    };
    let mut results = Vector::new(Repr::Int);
    if let Some(sorted) = sorted(list, environment)? {
        for value in (0..values.len()).map(|row| values.get(row)) {
            let found =
                || sorted.binary_search_by(|(item, at)| compare(item.as_ref(), *at, value)).is_ok();
            results.push(outcome(value, found, || sorted[0].0.is_null()));
        }
        return Ok(results);
    }
    let items = list.iter().map(|item| evaluate(item, input, environment));
    let items = items.collect::<Result<Vec<_>>>()?;
    for row in 0..input.count() {
        let (value, items) = (values.argument(row), items.iter().map(|item| item.argument(row)));
        let found = || items.clone().enumerate().any(|(at, item)| compare(item, at, value).is_eq());
        results.push(outcome(value, found, || items.clone().any(|item| item.is_null())));
    }
    Ok(results)
}

fn outcome(
    value: ValueRef<'_>,
    found: impl FnOnce() -> bool,
    list_has_null: impl FnOnce() -> bool,
) -> ValueRef<'static> {
    if value.is_null() {
        ValueRef::Null
    } else if found() {
        ValueRef::Int(1)
    } else if list_has_null() {
        ValueRef::Null
    } else {
        ValueRef::Int(0)
    }
}

fn sorted<'e>(
    list: &[Expr],
    environment: &'e mut dyn Environment,
) -> Result<Option<&'e SortedList>> {
    let address = list.as_ptr().addr();
    let Some(SortedLists(kept)) =
        environment.sorted_lists().filter(|_| list.len() >= MIN_SORTED_ITEMS)
    else {
        return Ok(None);
    };
    let mut new = None;
    let place = kept.binary_search_by_key(&address, |(address, _)| *address);
    if place.is_err() {
        if !list.iter().all(is_constant) {
            return Ok(None);
        }
        let items =
            list.iter().zip(0..).map(|(item, at)| Ok((evaluate_value(item, environment)?, at)));
        let mut items = items.collect::<Result<SortedList>>()?;
        let ty = |at: &usize| -> &DataType { &list[*at].ty };
        items.sort_unstable_by(|(a, i), (b, j)| {
            order::compare(a.as_ref(), ty(i), b.as_ref(), ty(j))
        });
        new = Some((address, items));
    }
    Ok(environment.sorted_lists().map(|SortedLists(kept)| {
        // Computing the items may have added other lists.
        let at = kept.partition_point(|(other, _)| *other < address);
        kept.splice(at..at, new);
        &kept[at].1
    }))
}

fn is_constant(item: &Expr) -> bool {
    let mut constant = item.volatility() <= Volatility::Stable;
    item.walk(&mut |part| {
        constant &=
            !matches!(part.kind, ExprKind::Column(_) | ExprKind::Outer(_) | ExprKind::Subplan(_));
    });
    constant
}
