//! Makes a left join an inner one when a condition above it discards every row that it pads with
//! NULLs. An inner join may be turned around, and lets conditions into its right side.

use rutile_plan::logical::JoinKind;
use rutile_plan::{CompareOp, Expr, ExprKind, Logical};

use crate::columns::ColumnSet;
use crate::conditions::is_volatile;

pub fn simplify(plan: &mut Logical) {
    visit(plan, None);
}

/// The conditions that a row must go on to satisfy, as a list on the stack.
struct Above<'a> {
    condition: Option<&'a Expr>,
    rest: Option<&'a Above<'a>>,
}

fn visit(plan: &mut Logical, above: Option<&Above>) {
    match plan {
        Logical::Filter { input, condition } if !is_volatile(condition) => {
            visit(input, Some(&Above { condition: Some(condition), rest: above }));
        }
        Logical::Extend { input, columns } if !columns.iter().any(|(_, e)| is_volatile(e)) => {
            visit(input, above);
        }
        Logical::Join { kind, left, right, condition } if !condition.iter().any(is_volatile) => {
            if *kind == JoinKind::Left {
                let padded = ColumnSet::given_by(right);
                let mut conditions = std::iter::successors(above, |link| link.rest)
                    .filter_map(|link| link.condition);
                if conditions.any(|condition| rejects(condition, &padded)) {
                    *kind = JoinKind::Inner;
                }
            }
            let own = Above { condition: condition.as_ref(), rest: None };
            let both = Above { rest: above, ..own };
            let (for_left, for_right) = match kind {
                JoinKind::Inner => (Some(&both), &both),
                JoinKind::Semi => (Some(&both), &own),
                JoinKind::Left | JoinKind::Anti => (above, &own),
            };
            visit(left, for_left);
            visit(right, Some(for_right));
        }
        _ => plan.inputs_mut().into_iter().for_each(|input| visit(input, None)),
    }
}

/// Whether the condition cannot be true when all these columns are NULL.
fn rejects(condition: &Expr, nulls: &ColumnSet) -> bool {
    match &condition.kind {
        ExprKind::And(operands) => operands.iter().any(|operand| rejects(operand, nulls)),
        ExprKind::Or(operands) => operands.iter().all(|operand| rejects(operand, nulls)),
        ExprKind::Not(operand) => match &operand.kind {
            ExprKind::IsNull(tested) => is_null(tested, nulls),
            _ => is_null(operand, nulls),
        },
        _ => is_null(condition, nulls),
    }
}

fn is_null(expr: &Expr, nulls: &ColumnSet) -> bool {
    match &expr.kind {
        ExprKind::Column(id) => nulls.contains(*id),
        ExprKind::Cast(operand) | ExprKind::Not(operand) => is_null(operand, nulls),
        ExprKind::Compare(op, operands) => {
            *op != CompareOp::NullSafeEq && operands.iter().any(|operand| is_null(operand, nulls))
        }
        ExprKind::In(operands) => is_null(&operands[0], nulls),
        _ => false,
    }
}
