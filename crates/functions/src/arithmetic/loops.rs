//! Branch-free loops for the common case. At any overflow they decline, and the batch is redone row
//! by row, which widens the result or names the culprit.

use std::borrow::Cow;

use rutile_types::{Data, Vector};

use super::Operator;
use crate::types::MAX_SCALE;

/// With an unsigned operand, they apply while all values mean the same with either sign.
pub(super) fn integers(
    operator: Operator,
    arguments: &[&Vector],
    any_unsigned: bool,
) -> Option<Data> {
    let (Data::Int(a), Data::Int(b)) = (arguments[0].data(), arguments[1].data()) else {
        return None;
    };
    let result = checked(operator, a, b)?;
    let any_negative = |values: &[i64]| values.iter().fold(0, |bits, value| bits | value) < 0;
    (!any_unsigned || ![a, b, &result].into_iter().any(|values| any_negative(values)))
        .then_some(Data::Int(result))
}

pub(super) fn decimals(operator: Operator, arguments: &[&Vector]) -> Option<Data> {
    let (
        &Data::Scaled { units: ref a, scale: a_scale },
        &Data::Scaled { units: ref b, scale: b_scale },
    ) = (arguments[0].data(), arguments[1].data())
    else {
        return None;
    };
    if operator == Operator::Multiply {
        let scale = Some(a_scale + b_scale).filter(|&scale| scale <= MAX_SCALE)?;
        return Some(Data::Scaled { units: checked(operator, a, b)?, scale });
    }
    let scale = a_scale.max(b_scale);
    let (a, b) = (shifted(a, scale - a_scale)?, shifted(b, scale - b_scale)?);
    Some(Data::Scaled { units: checked(operator, &a, &b)?, scale })
}

pub(super) fn doubles(operator: Operator, arguments: &[&Vector]) -> Option<Data> {
    let (Data::Double(a), Data::Double(b)) = (arguments[0].data(), arguments[1].data()) else {
        return None;
    };
    let flagged = |result: f64| (result, !result.is_finite());
    let result = match operator {
        Operator::Add => zip(a, b, |a, b| flagged(a + b)),
        Operator::Subtract => zip(a, b, |a, b| flagged(a - b)),
        Operator::Multiply => zip(a, b, |a, b| flagged(a * b)),
    };
    result.map(Data::Double)
}

fn shifted(units: &[i64], digits: u8) -> Option<Cow<'_, [i64]>> {
    if digits == 0 {
        return Some(Cow::Borrowed(units));
    }
    checked(Operator::Multiply, units, &[10_i64.checked_pow(digits.into())?]).map(Cow::Owned)
}

fn checked(operator: Operator, a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    match operator {
        Operator::Add => zip(a, b, i64::overflowing_add),
        Operator::Subtract => zip(a, b, i64::overflowing_sub),
        Operator::Multiply => zip(a, b, i64::overflowing_mul),
    }
}

/// Either side may be a constant. `None` if `apply` flags any row.
fn zip<T: Copy>(a: &[T], b: &[T], apply: impl Fn(T, T) -> (T, bool)) -> Option<Vec<T>> {
    let mut failed = false;
    let mut step = |a, b| {
        let (result, flagged) = apply(a, b);
        failed |= flagged;
        result
    };
    let results = match (a, b) {
        (&[a], _) => b.iter().map(|&b| step(a, b)).collect(),
        (_, &[b]) => a.iter().map(|&a| step(a, b)).collect(),
        _ => a.iter().zip(b).map(|(&a, &b)| step(a, b)).collect(),
    };
    (!failed).then_some(results)
}
