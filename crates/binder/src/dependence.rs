//! Functional dependence: which columns have one value in each group.
//!
//! Each node of a plan adds rules of the form "rows that agree on these columns agree on those":
//! a unique key settles its row, `a = b` lets each side settle the other, and `a = 5` settles `a`
//! from nothing. The grouping keys are then followed through the rules until nothing is added.

use hashbrown::HashSet;
use rutile_catalog::SchemaState;
use rutile_functions::is_repeatable;
use rutile_plan::logical::{JoinKind, Scan};
use rutile_plan::{ColumnId, CompareOp, Expr, ExprKind, Logical};

use crate::grouping::columns_of;

struct Rule {
    given: Vec<ColumnId>,
    settles: Vec<ColumnId>,
}

/// The columns of `plan` that `keys` settle.
pub fn closure<'a>(plan: &Logical, keys: impl Iterator<Item = &'a Expr>) -> HashSet<ColumnId> {
    let mut settled: HashSet<_> = keys.filter_map(as_column).collect();
    let mut rules = rules(plan);
    loop {
        let before = rules.len();
        rules.retain(|rule| {
            let applies = rule.given.iter().all(|id| settled.contains(id));
            if applies {
                settled.extend(&rule.settles);
            }
            !applies
        });
        if rules.len() == before {
            return settled;
        }
    }
}

fn rules(plan: &Logical) -> Vec<Rule> {
    match plan {
        Logical::Scan(scan) => key_rules(scan),
        Logical::Values { .. }
        | Logical::TableFunction { .. }
        | Logical::PreviousRound { .. }
        | Logical::SetOperation { .. } => Vec::new(),
        Logical::Window { input, .. }
        | Logical::Sort { input, .. }
        | Logical::Limit { input, .. } => rules(input),
        Logical::Filter { input, condition } => {
            let mut all = rules(input);
            equalities(condition, &columns_of(input), &mut all);
            all
        }
        Logical::Extend { input, columns } => computed_rules(input, columns),
        Logical::Aggregate { input, groups, .. } => {
            let mut all = computed_rules(input, groups);
            let keys = groups.iter().map(|(id, _)| *id).collect();
            all.push(Rule { given: keys, settles: columns_of(plan) });
            all
        }
        Logical::Join { kind, left, right, condition } => {
            let mut of_right = rules(right);
            let left_columns = columns_of(left);
            // A lateral side has its rules anew for each value of the columns that it reads.
            let mut lateral = Vec::new();
            right.walk_expressions(&mut |expr| {
                lateral.extend(as_column(expr).filter(|id| left_columns.contains(id)));
            });
            of_right.iter_mut().for_each(|rule| rule.given.extend(&lateral));
            let mut of_condition = Vec::new();
            if let Some(condition) = condition {
                equalities(condition, &columns_of(plan), &mut of_condition);
            }
            if *kind == JoinKind::Left {
                // Whether a row is padded with NULLs depends on all that the condition reads of it.
                let deciding = condition.iter().flat_map(|on| read_among(on, &left_columns));
                let deciding: Vec<_> = deciding.collect();
                of_condition.retain(|rule| !left_columns.contains(&rule.settles[0]));
                let constants = of_right.iter_mut().filter(|rule| rule.given.is_empty());
                constants.chain(&mut of_condition).for_each(|rule| rule.given.extend(&deciding));
            }
            rules(left).into_iter().chain(of_right).chain(of_condition).collect()
        }
    }
}

fn key_rules(scan: &Scan) -> Vec<Rule> {
    let keys = scan.table.indexes.iter().filter(|index| {
        let nullable = index.parts.iter().any(|part| scan.table.columns[part.column].ty.nullable);
        index.unique && index.state == SchemaState::Public && !nullable
    });
    keys.map(|key| Rule {
        given: key.parts.iter().map(|part| scan.columns[part.column]).collect(),
        settles: scan.columns.clone(),
    })
    .collect()
}

fn computed_rules(input: &Logical, columns: &[(ColumnId, Expr)]) -> Vec<Rule> {
    let mut all = rules(input);
    let available = columns_of(input);
    for (id, expr) in columns.iter().filter(|(_, expr)| is_repeatable(expr)) {
        all.push(Rule { given: read_among(expr, &available), settles: vec![*id] });
        all.extend(as_column(expr).map(|same| Rule { given: vec![*id], settles: vec![same] }));
    }
    all
}

/// Columns other than `own` belong to an enclosing query, and are constants here.
fn equalities(condition: &Expr, own: &[ColumnId], rules: &mut Vec<Rule>) {
    match &condition.kind {
        ExprKind::And(terms) => terms.iter().for_each(|term| equalities(term, own, rules)),
        ExprKind::Compare(CompareOp::Eq, sides) => {
            let [left, right] = sides.each_ref().map(without_casts);
            for (side, other) in [(left, right), (right, left)] {
                let given = read_among(other, own);
                if let Some(id) = as_column(side)
                    && (given.is_empty() || as_column(other).is_some())
                    && is_repeatable(other)
                {
                    rules.push(Rule { given, settles: vec![id] });
                }
            }
        }
        _ => {}
    }
}

fn read_among(expr: &Expr, columns: &[ColumnId]) -> Vec<ColumnId> {
    let mut read = Vec::new();
    expr.walk(&mut |part| read.extend(as_column(part).filter(|id| columns.contains(id))));
    read
}

fn without_casts(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Cast(operand) => without_casts(operand),
        _ => expr,
    }
}

pub fn as_column(expr: &Expr) -> Option<ColumnId> {
    match expr.kind {
        ExprKind::Column(id) => Some(id),
        _ => None,
    }
}
