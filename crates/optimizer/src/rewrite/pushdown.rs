//! Moves each conjunct of a filter as close to the tables as it can go.
//!
//! ```text
//! Filter a.x = b.x AND a.y = 1          Join a.x = b.x
//!   Join                         -->      Filter a.y = 1
//!     Scan a                                Scan a
//!     Scan b                              Scan b
//! ```

use rutile_plan::logical::{JoinKind, SetOperator};
use rutile_plan::{ColumnId, Expr, ExprKind, Logical};
use rutile_types::{DataType, Repr};

use super::disjunctions::factored_conjuncts;
use super::{equalities, take};
use crate::columns::{ColumnSet, as_column, substitute};
use crate::conditions::{all_of, filtered, has_subquery, has_volatile, is_volatile};

/// The most expression nodes that copying a conjunct into the inputs of a union may make.
const MAX_COPIED_NODES: usize = 10_000;

pub fn push_filters(plan: &mut Logical) {
    push(plan, Vec::new());
}

/// Makes the plan give only the rows that satisfy the conjuncts, none of which is volatile.
fn push(plan: &mut Logical, mut conjuncts: Vec<Expr>) {
    match plan {
        Logical::Filter { .. } => return push_filter(plan, conjuncts),
        Logical::Join { .. } => push_into_join(plan, &mut conjuncts),
        Logical::Sort { input, keys } if !keys.iter().any(|key| is_volatile(&key.expr)) => {
            push(input, std::mem::take(&mut conjuncts));
        }
        Logical::Extend { input, columns } if !columns.iter().any(|(_, e)| is_volatile(e)) => {
            push(input, translate(&mut conjuncts, columns, |_| true));
        }
        Logical::Aggregate { input, groups, aggregates } if !groups.is_empty() => {
            let keys = groups.iter().map(|(_, key)| key);
            let arguments = aggregates.iter().flat_map(|(_, call)| call.expressions());
            let is_steady = !keys.chain(arguments).any(is_volatile);
            let results: ColumnSet = aggregates.iter().map(|(id, _)| *id).collect();
            let passes = |c: &Expr| is_steady && !results.is_read_by(c) && treats_equals_alike(c);
            push(input, translate(&mut conjuncts, groups, passes));
        }
        // Whole partitions may go before a window sees them, but no single rows.
        Logical::Window { input, keys, partition_keys, calls } => {
            let is_steady = !calls.iter().flat_map(|(_, call)| &call.arguments).any(is_volatile);
            let keys = keys[..*partition_keys].iter().filter_map(|key| as_column(&key.expr));
            let keys: ColumnSet = keys.collect();
            let passes = |conjunct: &mut Expr| {
                let mut reads_only_keys = true;
                conjunct.walk(&mut |part| {
                    reads_only_keys &= as_column(part).is_none_or(|id| keys.contains(id));
                });
                is_steady && reads_only_keys && treats_equals_alike(conjunct)
            };
            push(input, conjuncts.extract_if(.., passes).collect());
        }
        // A row that is filtered out may still lead to others.
        Logical::SetOperation { operator: SetOperator::Recursive { .. }, inputs, .. } => {
            inputs.iter_mut().for_each(|(input, _)| push_filters(input));
        }
        Logical::SetOperation { operator, inputs, columns } => {
            push_into_set_operation(*operator, inputs, columns, &mut conjuncts);
        }
        _ => plan.inputs_mut().into_iter().for_each(push_filters),
    }
    *plan = filtered(take(plan), conjuncts);
}

fn push_filter(plan: &mut Logical, above: Vec<Expr>) {
    let Logical::Filter { mut input, condition } = take(plan) else { return };
    let is_steady = !is_volatile(&condition);
    let mut own = factored_conjuncts(condition);
    if is_steady {
        own.extend(above);
        push(&mut input, own);
        *plan = *input;
        return;
    }
    // Directly above a scan the conjuncts keep their order, which an assignment can observe.
    if !matches!(*input, Logical::Scan(_)) {
        push(&mut input, own.extract_if(.., |conjunct| !is_volatile(conjunct)).collect());
    }
    *plan = filtered(filtered(*input, own), above);
}

fn push_into_join(plan: &mut Logical, above: &mut Vec<Expr>) {
    let Logical::Join { kind, left, right, condition } = plan else { return };
    let (left_columns, right_columns) = (ColumnSet::given_by(left), ColumnSet::given_by(right));
    let mut own = factored_conjuncts(condition.take());
    let is_lateral = ColumnSet::read_within(right).intersects(&left_columns);
    if own.iter().any(is_volatile) || (is_lateral && has_volatile(right)) {
        *condition = all_of(own);
        return [left, right].into_iter().for_each(|side| push_filters(side));
    }
    if *kind == JoinKind::Inner {
        own.append(above);
    }
    let mut for_left: Vec<_> = above.extract_if(.., |c| !right_columns.is_read_by(c)).collect();
    let mut for_right = equalities::implied(&own, own.iter().chain(&for_left), &right_columns);
    if matches!(kind, JoinKind::Inner | JoinKind::Semi) {
        for_left.extend(equalities::implied(&own, own.iter().chain(&for_left), &left_columns));
        for_left.extend(own.extract_if(.., |c| !right_columns.is_read_by(c)));
    }
    for_right.extend(own.extract_if(.., |c| !left_columns.is_read_by(c)));
    *condition = all_of(own);
    push(left, for_left);
    push(right, for_right);
}

fn push_into_set_operation(
    operator: SetOperator,
    inputs: &mut [(Logical, Vec<ColumnId>)],
    columns: &[(ColumnId, DataType)],
    conjuncts: &mut Vec<Expr>,
) {
    let passes = |conjunct: &mut Expr| {
        let mut nodes = 0;
        conjunct.walk(&mut |_| nodes += inputs.len());
        nodes <= MAX_COPIED_NODES
            && !has_subquery(conjunct)
            && (operator == SetOperator::UnionAll || treats_equals_alike(conjunct))
    };
    let passing: Vec<_> = conjuncts.extract_if(.., passes).collect();
    for (input, own) in inputs {
        let definitions: Vec<_> = std::iter::zip(columns, own)
            .map(|((id, ty), own)| (*id, Expr::column(*own, ty.clone())))
            .collect();
        let mut copies = passing.clone();
        copies.iter_mut().for_each(|copy| substitute(copy, &definitions));
        push(input, copies);
    }
}

/// Takes out the conjuncts that can be put in terms of a node's input without repeating real work.
fn translate(
    conjuncts: &mut Vec<Expr>,
    definitions: &[(ColumnId, Expr)],
    passes: impl Fn(&Expr) -> bool,
) -> Vec<Expr> {
    if conjuncts.is_empty() {
        return Vec::new();
    }
    let defined: ColumnSet = definitions.iter().map(|(id, _)| *id).collect();
    let costly: ColumnSet =
        definitions.iter().filter(|(_, expr)| !is_trivial(expr)).map(|(id, _)| *id).collect();
    let movable = conjuncts.extract_if(.., |conjunct| {
        let blocking = if has_subquery(conjunct) { &defined } else { &costly };
        !blocking.is_read_by(conjunct) && passes(conjunct)
    });
    let mut moved: Vec<_> = movable.collect();
    moved.iter_mut().for_each(|conjunct| substitute(conjunct, definitions));
    moved
}

fn is_trivial(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Column(_) | ExprKind::Literal(_) | ExprKind::Parameter(_) => true,
        ExprKind::Cast(operand) => is_trivial(operand),
        _ => false,
    }
}

/// Whether values that fall into one group all get the same answer. `HEX(a) = '61'` tells apart
/// strings that their collation takes for equal.
fn treats_equals_alike(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Column(_) => expr.ty.repr() == Repr::Int,
        ExprKind::Subquery(_) => false,
        ExprKind::Compare(..) | ExprKind::In(_) | ExprKind::IsNull(_) => {
            expr.operands().into_iter().all(|e| as_column(e).is_some() || treats_equals_alike(e))
        }
        _ => expr.operands().into_iter().all(treats_equals_alike),
    }
}
