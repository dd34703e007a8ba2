//! The comparison kernels. Each gives 1, 0 or NULL for a row.

use std::cmp::Ordering;

use rutile_types::{Data, DataType, Vector, order};

use crate::CompareOp;

/// A vector, which may be a constant, with its type.
pub(crate) type Operand<'a> = (&'a Vector, &'a DataType);

pub(crate) fn compare(op: CompareOp, (a, a_type): Operand<'_>, (b, b_type): Operand<'_>) -> Vector {
    let rows = a.len().max(b.len());
    let signed = !a_type.unsigned && !b_type.unsigned;
    let mut results = match (a.data(), b.data()) {
        (Data::Int(a), Data::Int(b)) if signed => compare_slices(op, a, b),
        (Data::Double(a), Data::Double(b)) => compare_slices(op, a, b),
        (Data::Scaled { units: a, scale }, Data::Scaled { units: b, scale: b_scale })
            if scale == b_scale =>
        {
            compare_slices(op, a, b)
        }
        _ => (0..rows)
            .map(|row| order::compare(a.argument(row), a_type, b.argument(row), b_type))
            .map(|ordering| op.holds(ordering).into())
            .collect(),
    };
    let mut nulls = Vec::new();
    if a.may_have_nulls() || b.may_have_nulls() {
        for (row, result) in results.iter_mut().enumerate() {
            let (a_null, b_null) = (a.argument(row).is_null(), b.argument(row).is_null());
            if op != CompareOp::NullSafeEq {
                nulls.push(a_null || b_null);
            } else if a_null || b_null {
                *result = (a_null && b_null).into();
            }
        }
    }
    Vector::with_nulls(Data::Int(results), nulls)
}

fn compare_slices<T: Copy + PartialOrd>(op: CompareOp, a: &[T], b: &[T]) -> Vec<i64> {
    let [less, equal, greater] =
        [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|ordering| op.holds(ordering));
    let holds = |a: T, b: T| i64::from((less & (a < b)) | (equal & (a == b)) | (greater & (a > b)));
    match (a, b) {
        (_, &[b]) => a.iter().map(|&a| holds(a, b)).collect(),
        (&[a], _) => b.iter().map(|&b| holds(a, b)).collect(),
        _ => a.iter().zip(b).map(|(&a, &b)| holds(a, b)).collect(),
    }
}
