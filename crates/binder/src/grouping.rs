//! `GROUP BY` and `DISTINCT`.
//!
//! Whether a query aggregates is known only once all of it is bound, since a subquery in its last
//! clause may hold the first aggregate. So the clauses above the grouping are bound against the
//! ungrouped rows, and rewritten here:
//!
//! ```text
//! SELECT id + 1, name, COUNT(*) FROM t GROUP BY id, id + 1
//!        ^ a key ^ a bare column: the value in its group's first row
//! ```
//!
//! Under `ONLY_FULL_GROUP_BY`, a bare column must have one value in each group.

use hashbrown::{HashMap, HashSet};
use rutile_functions as functions;
use rutile_plan::{AggregateCall, ColumnId, Expr, ExprKind, Logical, SortKey};
use rutile_types::{Error, Kind, Result, code};

use crate::aggregate::is_any_value;
use crate::binder::Progress;
use crate::dependence;
use crate::rollup::{Grouping, roll_up};
use crate::scope::Scope;
use crate::select::Item;
use crate::window::Windows;

/// The clauses that are evaluated after grouping.
pub struct Upper<'a> {
    pub items: Vec<Item>,
    pub having: Option<Expr>,
    pub order: Vec<SortKey>,
    pub windows: Windows,
    /// Under `WITH ROLLUP`, the calls of `GROUPING`.
    pub rollup: Option<Vec<Grouping>>,
    pub scope: &'a Scope,
    /// `ONLY_FULL_GROUP_BY`.
    pub strict: bool,
}

pub fn group(
    input: Logical,
    keys: Vec<Expr>,
    aggregates: Vec<(ColumnId, AggregateCall)>,
    upper: &mut Upper,
    progress: &mut Progress,
) -> Result<Logical> {
    let mut rewriter = Rewriter::new(&input, keys, aggregates, progress);
    rewriter.rolls_up = upper.rollup.is_some();
    let items = (1..).zip(&mut upper.items).map(|(n, item)| (n, "SELECT list", &mut item.expr));
    let order = (1..).zip(&mut upper.order).map(|(n, key)| (n, "ORDER BY clause", &mut key.expr));
    let having = upper.having.iter_mut().map(|having| (1, "HAVING clause", having));
    // A total spans rows that differ in the keys, so these settle nothing.
    let mut determined = rewriter.rolls_up.then(HashSet::new);
    let windows = upper.windows.expressions_mut();
    for (number, clause, expr) in items.chain(order).chain(having).chain(windows) {
        for bare in rewriter.apply(expr).into_iter().filter(|_| upper.strict) {
            let keys = rewriter.groups.iter().map(|(_, key)| key);
            if determined.get_or_insert_with(|| dependence::closure(&input, keys)).contains(&bare) {
                continue;
            }
            let column = upper.scope.describe(bare).unwrap_or_default();
            return Err(not_grouped(number, clause, &column, rewriter.groups.is_empty()));
        }
    }
    let Some(groupings) = upper.rollup.take() else { return Ok(rewriter.into_plan(input)) };
    roll_up(input, rewriter.groups, rewriter.aggregates, groupings, rewriter.progress)
}

pub fn distinct(input: Logical, upper: &mut Upper, progress: &mut Progress) -> Result<Logical> {
    let mut rewriter = Rewriter::new(&input, Vec::new(), Vec::new(), progress);
    for item in &mut upper.items {
        let column = Expr::column(rewriter.progress.new_column(), item.expr.ty.clone());
        if let ExprKind::Column(id) = column.kind {
            rewriter.groups.push((id, std::mem::replace(&mut item.expr, column)));
        }
    }
    for (number, key) in (1..).zip(&mut upper.order) {
        if let Some(&bare) = rewriter.apply(&mut key.expr).first().filter(|_| upper.strict) {
            return Err(not_selected(number, upper.scope.describe(bare)));
        }
    }
    Ok(rewriter.into_plan(input))
}

struct Rewriter<'a> {
    ungrouped: HashSet<ColumnId>,
    groups: Vec<(ColumnId, Expr)>,
    aggregates: Vec<(ColumnId, AggregateCall)>,
    first_values: HashMap<ColumnId, ColumnId>,
    /// The bare columns of the current expression, outside `ANY_VALUE`.
    bare: Vec<ColumnId>,
    /// Any key may be NULL.
    rolls_up: bool,
    progress: &'a mut Progress,
}

impl<'a> Rewriter<'a> {
    fn new(
        input: &Logical,
        keys: Vec<Expr>,
        aggregates: Vec<(ColumnId, AggregateCall)>,
        progress: &'a mut Progress,
    ) -> Self {
        Self {
            ungrouped: columns_of(input).into_iter().collect(),
            groups: keys.into_iter().map(|key| (progress.new_column(), key)).collect(),
            aggregates,
            first_values: HashMap::new(),
            bare: Vec::new(),
            rolls_up: false,
            progress,
        }
    }

    /// Makes `expr` read the grouped rows, and returns its bare columns.
    fn apply(&mut self, expr: &mut Expr) -> Vec<ColumnId> {
        if !(self.rolls_up && self.replace_key(expr)) {
            self.rewrite(expr);
        }
        std::mem::take(&mut self.bare)
    }

    /// Returns whether the expression has become nullable: without keys, a group may be empty.
    fn rewrite(&mut self, expr: &mut Expr) -> bool {
        // Functions may rely on an argument being a literal.
        if matches!(expr.kind, ExprKind::Literal(_)) {
            return false;
        }
        if self.replace_key(expr) {
            return self.rolls_up;
        }
        let bare_before = self.bare.len();
        let mut nullable = false;
        for operand in expr.operands_mut() {
            nullable |= self.rewrite(operand);
        }
        match &mut expr.kind {
            ExprKind::Column(id) if self.ungrouped.contains(id) => {
                self.bare.push(*id);
                nullable = self.groups.is_empty();
                *id = *self.first_values.entry(*id).or_insert_with(|| {
                    let first = self.progress.new_column();
                    let call = functions::first_value(Expr::column(*id, expr.ty.clone()));
                    self.aggregates.push((first, call));
                    first
                });
            }
            ExprKind::Subquery(subquery) => nullable |= self.rewrite_plan(&mut subquery.plan),
            ExprKind::Call(function, _) if is_any_value(function) => {
                self.bare.truncate(bare_before);
            }
            _ => {}
        }
        expr.ty.nullable |= nullable;
        nullable
    }

    /// Returns whether the expression is a key.
    fn replace_key(&self, expr: &mut Expr) -> bool {
        let Some((id, _)) = self.groups.iter().find(|(_, key)| key == expr) else { return false };
        expr.kind = ExprKind::Column(*id);
        expr.ty.nullable |= self.rolls_up;
        true
    }

    /// Within a subquery only columns are replaced: its `COUNT(*)` or `RAND()` is its own.
    fn rewrite_plan(&mut self, plan: &mut Logical) -> bool {
        let mut nullable = false;
        for expr in plan.expressions_mut() {
            nullable |= self.rewrite_columns(expr);
        }
        for input in plan.inputs_mut() {
            nullable |= self.rewrite_plan(input);
        }
        nullable
    }

    fn rewrite_columns(&mut self, expr: &mut Expr) -> bool {
        let mut reads_ungrouped = false;
        expr.walk(&mut |part| {
            reads_ungrouped |=
                matches!(&part.kind, ExprKind::Column(id) if self.ungrouped.contains(id));
        });
        reads_ungrouped && self.rewrite(expr)
    }

    fn into_plan(self, input: Logical) -> Logical {
        let Self { groups, aggregates, .. } = self;
        // Quotients that show alike are one key, whatever their hidden digits.
        let rounded = |(id, key): (ColumnId, Expr)| match (&key.kind, key.ty.clone()) {
            (ExprKind::Call(..), ty) if ty.kind == Kind::Decimal => {
                (id, functions::cast_to(key, ty))
            }
            _ => (id, key),
        };
        let groups = groups.into_iter().map(rounded).collect();
        Logical::Aggregate { input: Box::new(input), groups, aggregates }
    }
}

/// The columns that a plan gives.
pub fn columns_of(plan: &Logical) -> Vec<ColumnId> {
    match plan {
        Logical::Scan(scan) => scan.columns.clone(),
        Logical::Values { columns, .. }
        | Logical::TableFunction { columns, .. }
        | Logical::PreviousRound { columns }
        | Logical::SetOperation { columns, .. } => columns.iter().map(|(id, _)| *id).collect(),
        Logical::Aggregate { groups, aggregates, .. } => {
            groups.iter().map(|(id, _)| *id).chain(aggregates.iter().map(|(id, _)| *id)).collect()
        }
        Logical::Extend { input, columns } => {
            columns_of(input).into_iter().chain(columns.iter().map(|(id, _)| *id)).collect()
        }
        Logical::Window { input, calls, .. } => {
            columns_of(input).into_iter().chain(calls.iter().map(|(id, _)| *id)).collect()
        }
        _ => plan.inputs().into_iter().flat_map(columns_of).collect(),
    }
}

fn not_grouped(number: usize, clause: &str, column: &str, without_keys: bool) -> Error {
    let reason = "this is incompatible with sql_mode=only_full_group_by";
    if without_keys {
        let message = format!(
            "In aggregated query without GROUP BY, expression #{number} of {clause} contains \
             nonaggregated column '{column}'; {reason}"
        );
        return Error::new(code::MIX_OF_GROUP_FUNC_AND_FIELDS, message);
    }
    let message = format!(
        "Expression #{number} of {clause} is not in GROUP BY clause and contains nonaggregated \
         column '{column}' which is not functionally dependent on columns in GROUP BY clause; \
         {reason}"
    );
    Error::new(code::WRONG_FIELD_WITH_GROUP, message)
}

fn not_selected(number: usize, column: Option<String>) -> Error {
    let (code, fault) = match column {
        Some(column) => (
            code::FIELD_IN_ORDER_NOT_SELECT,
            format!("references column '{column}' which is not in SELECT list"),
        ),
        None => (code::AGGREGATE_IN_ORDER_NOT_SELECT, "contains aggregate function".to_owned()),
    };
    let message = format!(
        "Expression #{number} of ORDER BY clause is not in SELECT list, {fault}; this is \
         incompatible with DISTINCT"
    );
    Error::new(code, message)
}
