//! `WITH ROLLUP` and `GROUPING`.
//!
//! Each row is joined with every *level*: the number of keys that it keeps. The others are NULL.
//! One ordinary grouping then gives all the totals, for every kind of aggregate, in one pass.
//!
//! ```text
//! GROUP BY a, b WITH ROLLUP   =>   GROUP BY IF(level > 0, a, NULL), IF(level > 1, b, NULL), level
//! ```

use std::mem::replace;

use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::logical::JoinKind;
use rutile_plan::{AggregateCall, ColumnId, CompareOp, Expr, ExprKind, Logical, SortKey};
use rutile_types::{DataType, Error, Result, Value, code};

use crate::aggregate::misplaced_aggregate;
use crate::binder::{Binder, Clause, Progress, extend};
use crate::select::sort_and_limit;

const MAX_KEYS: usize = 127;
/// Each is a bit of the result.
const MAX_GROUPING_ARGUMENTS: usize = 64;

/// A call of `GROUPING`: its column and its arguments.
pub type Grouping = (ColumnId, Vec<Expr>);

impl<'a> Binder<'a> {
    pub fn grouping_call(&mut self, arguments: &'a [ast::Expr]) -> Result<Expr> {
        let block = self.block();
        if block.rollup && block.clause == Clause::GroupBy {
            return Err(Error::new(code::WRONG_GROUP_FIELD, "Can't group on 'GROUPING function'"));
        }
        if !block.rollup || !block.clause.allows_aggregates() {
            return Err(misplaced_aggregate());
        }
        if arguments.len() > MAX_GROUPING_ARGUMENTS {
            let message = format!(
                "Too many arguments for function GROUPING: {}; maximum allowed is \
                 {MAX_GROUPING_ARGUMENTS}.",
                arguments.len()
            );
            return Err(Error::new(code::INVALID_NO_OF_ARGS, message));
        }
        // As in an aggregate, names mean the ungrouped rows.
        let was_in_aggregate = replace(&mut block.in_aggregate, true);
        let arguments = self.exprs(arguments)?;
        let block = self.block();
        block.in_aggregate = was_in_aggregate;
        block.uses.aggregates += 1;
        let same = block.groupings.iter().find(|(_, known)| *known == arguments).map(|(id, _)| *id);
        let id = same.unwrap_or_else(|| {
            let id = self.progress.new_column();
            self.block().groupings.push((id, arguments));
            id
        });
        Ok(Expr::column(id, grouping_type()))
    }
}

/// Gives the groups in the order of their keys, each total after the groups that it sums up.
pub fn roll_up(
    input: Logical,
    mut groups: Vec<(ColumnId, Expr)>,
    mut aggregates: Vec<(ColumnId, AggregateCall)>,
    groupings: Vec<Grouping>,
    progress: &mut Progress,
) -> Result<Logical> {
    if groups.len() > MAX_KEYS {
        let message =
            format!("'ROLLUP' is supported with maximum {MAX_KEYS} elements in the GROUP BY list");
        return Err(Error::new(code::TOO_MANY_GROUP_BY_MODIFIER_BRANCHES, message));
    }
    let (row_level, group_level) = (progress.new_column(), progress.new_column());
    let flags = groupings
        .into_iter()
        .map(|(id, arguments)| Ok((id, grouping_bits(&arguments, &groups, group_level)?)));
    let flags = flags.collect::<Result<_>>()?;

    // Keys and arguments are computed once for a row, not once for each level.
    let mut computed = Vec::new();
    let arguments = aggregates.iter_mut().flat_map(|(_, call)| call.expressions_mut());
    for expr in groups.iter_mut().map(|(_, key)| key).chain(arguments) {
        if !matches!(expr.kind, ExprKind::Column(_) | ExprKind::Literal(_)) {
            let id = progress.new_column();
            computed.push((id, replace(expr, Expr::column(id, expr.ty.clone()))));
        }
    }
    let levels = Logical::Values {
        columns: vec![(row_level, level_type())],
        rows: (0..=groups.len()).map(|kept| vec![number(kept)]).collect(),
    };
    let (left, right) = (Box::new(extend(input, computed)), Box::new(levels));
    let input = Box::new(Logical::Join { kind: JoinKind::Inner, left, right, condition: None });

    let mut order = Vec::new();
    for (at, (id, key)) in groups.iter_mut().enumerate() {
        let ty = key.ty.clone().with_nullable(true);
        let null = Expr::literal(Value::Null, ty.clone());
        let kept = replace(key, null.clone());
        *key = Expr::new(ExprKind::Case(vec![drops(row_level, at), null, kept]), ty.clone());
        let keys = [drops(group_level, at), Expr::column(*id, ty)];
        order.extend(keys.map(|expr| SortKey { expr, descending: false }));
    }
    groups.push((group_level, Expr::column(row_level, level_type())));
    let sorted = sort_and_limit(Logical::Aggregate { input, groups, aggregates }, order, None);
    Ok(extend(sorted, flags))
}

/// A bit for each argument, the last one lowest, that is set where the level drops that key.
fn grouping_bits(arguments: &[Expr], groups: &[(ColumnId, Expr)], level: ColumnId) -> Result<Expr> {
    let mut positions = Vec::with_capacity(arguments.len());
    for (number, argument) in (1..).zip(arguments) {
        positions.push(groups.iter().position(|(_, key)| key == argument).ok_or_else(|| {
            let message = format!("Argument #{number} of GROUPING function is not in GROUP BY");
            Error::new(code::FIELD_IN_GROUPING_NOT_GROUP_BY, message)
        })?);
    }
    let bits = |first_dropped: usize| {
        let bits = positions.iter().fold(0, |bits, &at| bits << 1 | i64::from(at >= first_dropped));
        Expr::literal(Value::Int(bits), grouping_type())
    };
    let mut steps = positions.clone();
    steps.sort_unstable();
    let cases = steps.into_iter().flat_map(|at| [drops(level, at), bits(at)]);
    Ok(Expr::new(ExprKind::Case(cases.chain([bits(groups.len())]).collect()), grouping_type()))
}

/// Whether the level makes the key at this position NULL.
fn drops(level: ColumnId, key: usize) -> Expr {
    let operands = Box::new([Expr::column(level, level_type()), number(key)]);
    Expr::new(ExprKind::Compare(CompareOp::Le, operands), DataType::boolean())
}

fn number(number: usize) -> Expr {
    functions::literal_int(number as i64)
}

fn level_type() -> DataType {
    DataType::bigint(false).with_nullable(false)
}

fn grouping_type() -> DataType {
    DataType { length: 21, ..DataType::bigint(false) }
}
