//! How many rows to expect, and what work costs.
//!
//! A plan serves every value of its parameters, so estimates rest on the shape of a condition, the
//! table's keys, its number of rows and the statistics of its indexes. The unit of cost is reading
//! the next row of a scan.

use rutile_catalog::{Index, SchemaState, Table};
use rutile_plan::logical::{JoinKind, Limit, Scan, SetOperator};
use rutile_plan::{ColumnId, CompareOp, Expr, ExprKind, Logical};
use rutile_types::Value;
use smallvec::SmallVec;

use crate::Statistics;
use crate::columns::{ColumnSet, as_column, table_column};
use crate::conditions::{as_equality, conjuncts, disjuncts};

/// Finding a key in an index, or a row from its entry in a secondary index.
pub const SEEK_COST: f64 = 6.0;
/// Starting the right side of a loop join again.
pub const RESTART_COST: f64 = 16.0;
/// Putting a row into a hash table. A probe costs 1.
pub const BUILD_COST: f64 = 2.0;
pub const SORT_COST: f64 = 3.0;

const EQUALITY_SELECTIVITY: f64 = 0.1;
/// An index that proves a poor choice costs a few times the scan, but a scan that does may cost
/// a million times the index. So no range is taken to hold more than this share of the rows.
pub const OPEN_RANGE_SELECTIVITY: f64 = 0.1;
const ROWS_PER_INDEXED_VALUE: f64 = 10.0;
const MAX_ROWS_PER_KEY_PREFIX: f64 = 100.0;
const UNKNOWN_LIMIT: f64 = 20.0;
/// What a round of a recursion is taken to add, and how many rounds there are taken to be.
pub const ROUND_ROWS: f64 = 5.0;
/// Nothing is known of how many rows a table function gives.
pub const FUNCTION_ROWS: f64 = 10.0;
const ROUNDS: f64 = 10.0;
/// Keeps the products of many joins finite.
pub const MAX_ROWS: f64 = 1e30;

pub fn table_rows(statistics: &dyn Statistics, table: &Table) -> f64 {
    statistics.row_count(table).max(1) as f64
}

/// The rows that share one value in each of these columns. It falls with every further column,
/// even below 1, so that an index that matches more of a condition always looks better.
pub fn rows_per_key(
    statistics: &dyn Statistics,
    table: &Table,
    rows: f64,
    columns: &[usize],
) -> f64 {
    known_rows_per_key(statistics, table, columns).unwrap_or_else(|| {
        let guesses = table.indexes.iter().filter_map(|index| {
            let matched = Some(matched_parts(index, columns)).filter(|&parts| parts > 0)?;
            let share = matched as f64 / index.parts.len() as f64;
            let each =
                rows.powf(1.0 - share).clamp(ROWS_PER_INDEXED_VALUE, MAX_ROWS_PER_KEY_PREFIX);
            Some(each * 0.5_f64.powi(columns.len() as i32 - 1))
        });
        guesses.fold(rows * EQUALITY_SELECTIVITY.powi(columns.len() as i32), f64::min)
    })
}

/// What a unique key or the statistics of an index say.
fn known_rows_per_key(
    statistics: &dyn Statistics,
    table: &Table,
    columns: &[usize],
) -> Option<f64> {
    let indexes =
        table.indexes.iter().enumerate().map(|(at, i)| (at, i, matched_parts(i, columns)));
    if indexes.clone().any(|(_, index, matched)| index.unique && matched == index.parts.len()) {
        return Some(1.0);
    }
    let usable =
        indexes.filter(|(_, index, matched)| *matched > 0 && index.state == SchemaState::Public);
    // Where one index has measured all the columns together, the others only break ties.
    let is_measured_whole = usable.clone().any(|(.., matched)| matched >= columns.len());
    let further: f64 = if is_measured_whole { 0.9 } else { EQUALITY_SELECTIVITY };
    let measured = usable.filter_map(|(at, _, matched)| {
        let unmatched = columns.len().saturating_sub(matched);
        Some(statistics.rows_per_value(table, at, matched)? * further.powi(unmatched as i32))
    });
    measured.reduce(f64::min)
}

fn matched_parts(index: &Index, columns: &[usize]) -> usize {
    index.parts.iter().take_while(|part| columns.contains(&part.column)).count()
}

/// The share of rows that satisfy a condition about whose columns nothing is known.
pub fn selectivity(condition: &Expr) -> f64 {
    match &condition.kind {
        ExprKind::Compare(CompareOp::Eq | CompareOp::NullSafeEq, _) | ExprKind::IsNull(_) => {
            EQUALITY_SELECTIVITY
        }
        ExprKind::Compare(CompareOp::Ne, _) => 1.0 - EQUALITY_SELECTIVITY,
        ExprKind::In(operands) => (EQUALITY_SELECTIVITY * (operands.len() - 1) as f64).min(0.5),
        ExprKind::Not(operand) => (1.0 - selectivity(operand)).max(EQUALITY_SELECTIVITY),
        ExprKind::And(operands) => operands.iter().map(selectivity).product(),
        ExprKind::Or(operands) => operands.iter().map(selectivity).sum::<f64>().min(0.5),
        _ => 1.0 / 3.0,
    }
}

/// The rows of a table that satisfy all the conjuncts.
pub fn matching_rows(
    statistics: &dyn Statistics,
    scan: &Scan,
    rows: f64,
    conjuncts: &[&Expr],
) -> f64 {
    let own: ColumnSet = scan.columns.iter().copied().collect();
    let mut key = SmallVec::<[usize; 4]>::new();
    let mut factor = 1.0;
    for conjunct in conjuncts {
        let listed = match (&conjunct.kind, as_equality(conjunct)) {
            (_, Some([a, b])) if !own.is_read_by(b) => Some((a, 1)),
            (_, Some([a, b])) if !own.is_read_by(a) => Some((b, 1)),
            (ExprKind::In(operands), _) => Some((&operands[0], operands.len() - 1)),
            _ => None,
        };
        match listed.and_then(|(expr, values)| Some((table_column(scan, expr)?, values))) {
            Some((column, _)) if key.contains(&column) => {}
            Some((column, values)) => {
                key.push(column);
                factor *= values as f64;
            }
            None if bounds_an_index(scan, conjunct) => factor *= OPEN_RANGE_SELECTIVITY,
            None if matches!(conjunct.kind, ExprKind::Or(_)) => {
                let branches = disjuncts(conjunct)
                    .into_iter()
                    .map(|branch| matching_rows(statistics, scan, rows, &self::conjuncts(branch)));
                factor *= (branches.sum::<f64>() / rows).min(selectivity(conjunct));
            }
            None => factor *= selectivity(conjunct),
        }
    }
    (rows_per_key(statistics, &scan.table, rows, &key) * factor).min(rows).max(1.0)
}

fn bounds_an_index(scan: &Scan, conjunct: &Expr) -> bool {
    let ExprKind::Compare(op, operands) = &conjunct.kind else { return false };
    let mut columns = operands.iter().filter_map(|operand| table_column(scan, operand));
    *op != CompareOp::Ne && columns.any(|at| scan.table.index_leading_with(&[at]).is_some())
}

pub fn filtered_rows(rows: f64, condition: &Expr) -> f64 {
    (rows * selectivity(condition)).max(1.0)
}

pub fn group_count(rows: f64, keys: usize) -> f64 {
    if keys == 0 { 1.0 } else { (rows * EQUALITY_SELECTIVITY).max(1.0) }
}

/// The rows that a limit reads, with those that it skips.
pub fn limit_rows(limit: &Limit) -> f64 {
    let number = |expr: &Expr| match expr.kind {
        ExprKind::Literal(Value::Int(count)) => count as u64 as f64,
        _ => UNKNOWN_LIMIT,
    };
    number(&limit.count) + limit.offset.as_ref().map_or(0.0, number)
}

pub fn set_operation_rows(operator: SetOperator, mut inputs: impl Iterator<Item = f64>) -> f64 {
    match operator {
        SetOperator::UnionAll => inputs.sum(),
        SetOperator::Recursive { .. } => {
            inputs.next().unwrap_or(1.0) + inputs.sum::<f64>() * ROUNDS
        }
        SetOperator::Intersect { .. } => inputs.fold(MAX_ROWS, f64::min),
        SetOperator::Except { .. } => inputs.next().unwrap_or(1.0),
    }
}

/// A scan, and the conjuncts of the filter directly above it.
pub fn as_table_read(plan: &Logical) -> Option<(&Scan, SmallVec<[&Expr; 4]>)> {
    match plan {
        Logical::Scan(scan) => Some((scan, SmallVec::new())),
        Logical::Filter { input, condition } => match &**input {
            Logical::Scan(scan) => Some((scan, conjuncts(condition))),
            _ => None,
        },
        _ => None,
    }
}

/// The size of a plan whose joins are not yet ordered. They are taken to follow foreign keys.
pub fn rows(statistics: &dyn Statistics, plan: &Logical) -> f64 {
    let of = |input| rows(statistics, input);
    match plan {
        Logical::Scan(scan) => table_rows(statistics, &scan.table),
        Logical::Values { rows, .. } => rows.len().max(1) as f64,
        Logical::Filter { input, condition } => match as_table_read(plan) {
            Some((scan, conjuncts)) => matching_rows(statistics, scan, of(input), &conjuncts),
            None => filtered_rows(of(input), condition),
        },
        Logical::TableFunction { .. } => FUNCTION_ROWS,
        Logical::PreviousRound { .. } => ROUND_ROWS,
        Logical::Extend { input, .. }
        | Logical::Window { input, .. }
        | Logical::Sort { input, .. } => of(input),
        Logical::Join { kind: JoinKind::Inner, left, right, .. } => of(left).max(of(right)),
        Logical::Join { left, .. } => of(left),
        Logical::Aggregate { input, groups, .. } => group_count(of(input), groups.len()),
        Logical::Limit { input, limit } => of(input).min(limit_rows(limit)).max(1.0),
        Logical::SetOperation { operator, inputs, .. } => {
            set_operation_rows(*operator, inputs.iter().map(|(input, _)| of(input)))
        }
    }
}

/// What is known of the values of a column, before any filter.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub rows: f64,
    pub distinct: f64,
    /// Whether `distinct` is more than a guess.
    pub is_known: bool,
    pub leads_index: bool,
}

impl Spread {
    /// Traces a column back to the table that it comes from.
    pub fn of(statistics: &dyn Statistics, plan: &Logical, id: ColumnId) -> Option<Self> {
        match plan {
            Logical::Scan(scan) => {
                let column = scan.columns.iter().position(|&column| column == id)?;
                let rows = table_rows(statistics, &scan.table);
                let known = known_rows_per_key(statistics, &scan.table, &[column]);
                let distinct =
                    rows / rows_per_key(statistics, &scan.table, rows, &[column]).max(1.0);
                let leads_index = scan.table.index_leading_with(&[column]).is_some();
                Some(Self { rows, distinct, is_known: known.is_some(), leads_index })
            }
            Logical::Aggregate { input, groups, .. } => {
                let (_, key) = groups.iter().find(|(group, _)| *group == id)?;
                let source = Self::of(statistics, input, as_column(key)?)?;
                Some(Self { leads_index: false, ..source })
            }
            _ => plan.inputs().into_iter().find_map(|input| Self::of(statistics, input, id)),
        }
    }

    /// How many values there are among columns that a join equates. A key holds them all.
    pub fn domain(columns: &[Self]) -> f64 {
        let keys = columns.iter().filter(|column| column.distinct >= column.rows);
        keys.map(|key| key.rows).reduce(f64::max).unwrap_or_else(|| {
            let smallest = columns.iter().map(|column| column.rows).fold(MAX_ROWS, f64::min);
            let distinct = columns.iter().map(|column| column.distinct);
            let is_known = columns.iter().all(|column| column.is_known);
            distinct.fold(if is_known { 1.0 } else { smallest / ROWS_PER_INDEXED_VALUE }, f64::max)
        })
    }
}
