//! Which columns a plan gives, and which it reads.

use rutile_plan::logical::{JoinKind, Scan};
use rutile_plan::{ColumnId, Expr, ExprKind, Logical};
use rutile_types::DataType;
use smallvec::SmallVec;

#[derive(Clone, Debug, Default)]
pub struct ColumnSet(SmallVec<[u64; 2]>);

impl ColumnSet {
    pub fn given_by(plan: &Logical) -> Self {
        let mut set = Self::default();
        visit_outputs(plan, &mut |id, _| set.insert(id));
        set
    }

    /// This includes the columns that its subqueries define for themselves.
    pub fn read_by(expr: &Expr) -> Self {
        let mut set = Self::default();
        set.add_reads(expr);
        set
    }

    /// Whatever is read anywhere in the plan.
    pub fn read_within(plan: &Logical) -> Self {
        let mut set = Self::default();
        set.add_reads_within(plan);
        set
    }

    pub fn add_reads(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Column(id) => return self.insert(*id),
            ExprKind::Subquery(subquery) => {
                self.extend(subquery.outputs.iter().copied());
                self.add_reads_within(&subquery.plan);
            }
            _ => {}
        }
        expr.operands().into_iter().for_each(|operand| self.add_reads(operand));
    }

    fn add_reads_within(&mut self, plan: &Logical) {
        if let Logical::SetOperation { inputs, .. } = plan {
            self.extend(inputs.iter().flat_map(|(_, columns)| columns).copied());
        }
        plan.expressions().into_iter().for_each(|expr| self.add_reads(expr));
        plan.inputs().into_iter().for_each(|input| self.add_reads_within(input));
    }

    pub fn with_reads<'a>(&self, expressions: impl IntoIterator<Item = &'a Expr>) -> Self {
        let mut set = self.clone();
        expressions.into_iter().for_each(|expr| set.add_reads(expr));
        set
    }

    pub fn insert(&mut self, id: ColumnId) {
        let word = id.0 as usize / 64;
        if word >= self.0.len() {
            self.0.resize(word + 1, 0);
        }
        self.0[word] |= 1 << (id.0 % 64);
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn contains(&self, id: ColumnId) -> bool {
        self.0.get(id.0 as usize / 64).is_some_and(|word| word & (1 << (id.0 % 64)) != 0)
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    pub fn is_read_by(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Column(id) => self.contains(*id),
            ExprKind::Subquery(_) => self.intersects(&Self::read_by(expr)),
            _ => expr.operands().into_iter().any(|operand| self.is_read_by(operand)),
        }
    }
}

impl Extend<ColumnId> for ColumnSet {
    fn extend<I: IntoIterator<Item = ColumnId>>(&mut self, ids: I) {
        ids.into_iter().for_each(|id| self.insert(id));
    }
}

impl FromIterator<ColumnId> for ColumnSet {
    fn from_iter<I: IntoIterator<Item = ColumnId>>(ids: I) -> Self {
        let mut set = Self::default();
        set.extend(ids);
        set
    }
}

fn visit_outputs(plan: &Logical, visit: &mut dyn FnMut(ColumnId, &DataType)) {
    match plan {
        Logical::Scan(scan) => {
            scan.columns.iter().zip(&scan.table.columns).for_each(|(id, c)| visit(*id, &c.ty));
        }
        Logical::Values { columns, .. }
        | Logical::TableFunction { columns, .. }
        | Logical::PreviousRound { columns }
        | Logical::SetOperation { columns, .. } => {
            columns.iter().for_each(|(id, ty)| visit(*id, ty));
        }
        Logical::Filter { input, .. }
        | Logical::Sort { input, .. }
        | Logical::Limit { input, .. }
        | Logical::Join { kind: JoinKind::Semi | JoinKind::Anti, left: input, .. } => {
            visit_outputs(input, visit);
        }
        Logical::Extend { input, columns } => {
            visit_outputs(input, visit);
            columns.iter().for_each(|(id, expr)| visit(*id, &expr.ty));
        }
        Logical::Window { input, calls, .. } => {
            visit_outputs(input, visit);
            calls.iter().for_each(|(id, call)| visit(*id, &call.ty));
        }
        Logical::Join { left, right, .. } => {
            visit_outputs(left, visit);
            visit_outputs(right, visit);
        }
        Logical::Aggregate { groups, aggregates, .. } => {
            groups.iter().for_each(|(id, expr)| visit(*id, &expr.ty));
            aggregates.iter().for_each(|(id, call)| visit(*id, &call.ty));
        }
    }
}

/// A reference to one of the plan's outputs.
pub fn output(plan: &Logical, wanted: ColumnId) -> Option<Expr> {
    let mut found = None;
    visit_outputs(plan, &mut |id, ty| {
        if id == wanted {
            found = Some(Expr::column(id, ty.clone()));
        }
    });
    found
}

pub fn as_column(expr: &Expr) -> Option<ColumnId> {
    match expr.kind {
        ExprKind::Column(id) => Some(id),
        _ => None,
    }
}

/// Where in the scanned table the column is, if the expression is nothing but one of its columns.
pub fn table_column(scan: &Scan, expr: &Expr) -> Option<usize> {
    let id = as_column(expr)?;
    let position = scan.columns.iter().position(|&column| column == id)?;
    (scan.table.columns[position].ty.collation == expr.ty.collation).then_some(position)
}

/// Replaces the columns that have a definition. The expression holds no subquery.
pub fn substitute(expr: &mut Expr, definitions: &[(ColumnId, Expr)]) {
    let Some(id) = as_column(expr) else {
        return expr.operands_mut().into_iter().for_each(|part| substitute(part, definitions));
    };
    if let Some((_, definition)) = definitions.iter().find(|(defined, _)| *defined == id) {
        *expr = definition.clone();
    }
}
