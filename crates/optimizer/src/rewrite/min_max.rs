//! Answers `MIN` and `MAX` from the end of an index: each aggregates only the first row in its
//! order, as if by `ORDER BY column LIMIT 1`.

use rutile_plan::logical::{JoinKind, Limit};
use rutile_plan::{AggregateCall, ColumnId, Expr, ExprKind, Logical, SortKey};
use rutile_types::{DataType, Value};

use crate::Statistics;
use crate::access::{Goal, Request};
use crate::columns::{ColumnSet, table_column};
use crate::conditions::{condition, filtered, has_subquery, is_volatile};
use crate::estimate::as_table_read;

const MAX_PROBES: usize = 8;

pub fn probe_indexes(plan: &mut Logical, statistics: &dyn Statistics) {
    plan.inputs_mut().into_iter().for_each(|input| probe_indexes(input, statistics));
    let Logical::Aggregate { input, groups, aggregates } = plan else { return };
    if !groups.is_empty() || aggregates.len() > MAX_PROBES {
        return;
    }
    let probes = aggregates.iter().map(|(id, call)| probe(input, *id, call, statistics));
    let side_by_side = |left, right| Logical::Join {
        kind: JoinKind::Inner,
        left: Box::new(left),
        right: Box::new(right),
        condition: None,
    };
    let probes = probes.collect::<Option<Vec<_>>>();
    if let Some(all) = probes.into_iter().flatten().reduce(side_by_side) {
        *plan = all;
    }
}

fn probe(
    input: &Logical,
    id: ColumnId,
    call: &AggregateCall,
    statistics: &dyn Statistics,
) -> Option<Logical> {
    let descending = call.function.name().eq_ignore_ascii_case("max");
    if !descending && !call.function.name().eq_ignore_ascii_case("min") {
        return None;
    }
    let (scan, conjuncts) = as_table_read(input)?;
    let argument = call.arguments.first()?;
    let column = table_column(scan, argument)?;
    let keys = vec![SortKey { expr: argument.clone(), descending }];
    let request = Request {
        scan,
        statistics,
        conjuncts: &conjuncts,
        needed: &ColumnSet::read_by(argument),
        goal: Goal { order: &keys, rows: Some(1.0) },
    };
    if conjuncts.iter().any(|c| is_volatile(c) || has_subquery(c)) || !request.best_path().ordered {
        return None;
    }
    let mut conjuncts: Vec<_> = conjuncts.into_iter().cloned().collect();
    if scan.table.columns[column].ty.nullable {
        let is_null = condition(ExprKind::IsNull(Box::new(argument.clone())));
        conjuncts.push(condition(ExprKind::Not(Box::new(is_null))));
    }
    let rows = Box::new(filtered(Logical::Scan(scan.clone()), conjuncts));
    let limit = Limit {
        count: Expr::literal(Value::Int(1), DataType::bigint(true)),
        offset: None,
        counts_input: false,
    };
    let first = Logical::Limit { input: Box::new(Logical::Sort { input: rows, keys }), limit };
    let aggregates = vec![(id, call.clone())];
    Some(Logical::Aggregate { input: Box::new(first), groups: Vec::new(), aggregates })
}
