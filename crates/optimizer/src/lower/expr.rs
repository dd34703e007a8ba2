//! Turns the identities of columns into positions, and subqueries into subplans.
//!
//! A column that the operator's input lacks belongs to an enclosing row. Whoever has that row, a
//! subplan or a loop join, gets a binding that puts the value into a slot.

use rutile_plan::{Binding, ColumnId, Expr, ExprKind, Logical, Subplan, Subquery, SubqueryKind};
use rutile_types::{DataType, Error, Result, Value};

use super::{Layout, Lowerer};
use crate::access::Goal;
use crate::columns::{ColumnSet, as_column};
use crate::conditions::has_volatile;

/// A row that the plan being lowered may read through slots.
pub struct Frame {
    columns: Vec<(ColumnId, DataType)>,
    bindings: Vec<Binding>,
    /// Whether the plan within reads this row, or one further out.
    is_read: bool,
}

impl Lowerer<'_> {
    pub fn expressions<'e>(
        &mut self,
        expressions: impl IntoIterator<Item = &'e mut Expr>,
        layout: &Layout,
    ) -> Result<()> {
        expressions.into_iter().try_for_each(|expr| self.expression(expr, layout))
    }

    pub(super) fn expression(&mut self, expr: &mut Expr, layout: &Layout) -> Result<()> {
        match &expr.kind {
            ExprKind::Literal(_) | ExprKind::Parameter(_) => {}
            ExprKind::Column(id) => expr.kind = self.resolve(*id, layout)?.kind,
            _ => {
                self.expressions(expr.operands_mut(), layout)?;
                expr.kind = match std::mem::replace(&mut expr.kind, ExprKind::Literal(Value::Null))
                {
                    ExprKind::Subquery(subquery) => self.subplan(*subquery, layout)?,
                    other => other,
                };
            }
        }
        Ok(())
    }

    pub(super) fn resolve(&mut self, id: ColumnId, layout: &Layout) -> Result<Expr> {
        if let Some(column) = find(layout, id) {
            return Ok(column);
        }
        for frame in self.frames.iter_mut().rev() {
            frame.is_read = true;
            let Some(value) = find(&frame.columns, id) else { continue };
            let ty = value.ty.clone();
            let bound = frame.bindings.iter().find(|b| as_column(&b.value) == as_column(&value));
            let slot = bound.map_or(self.slot_count, |binding| binding.slot);
            if slot == self.slot_count {
                self.slot_count += 1;
                frame.bindings.push(Binding { slot, value });
            }
            return Ok(Expr::new(ExprKind::Outer(slot), ty));
        }
        Err(Error::internal(format!("the plan reads column {}, which nothing gives", id.0)))
    }

    /// Lowers something that runs for each row of `layout`. It also returns the bindings that this
    /// needs, and whether it reads any enclosing row at all.
    pub(super) fn for_each_row<T>(
        &mut self,
        layout: &Layout,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Binding>, bool)> {
        self.frames.push(Frame { columns: layout.to_vec(), bindings: Vec::new(), is_read: false });
        let lowered = lower(self)?;
        let frame = self.frames.pop().ok_or_else(|| Error::internal("an enclosing row is lost"))?;
        Ok((lowered, frame.bindings, frame.is_read))
    }

    pub(super) fn reads_enclosing_row(&self, plan: &Logical) -> bool {
        if self.frames.is_empty() {
            return false;
        }
        let read = ColumnSet::read_within(plan);
        self.frames.iter().flat_map(|frame| &frame.columns).any(|(id, _)| read.contains(*id))
    }

    fn subplan(&mut self, subquery: Subquery, layout: &Layout) -> Result<ExprKind> {
        let Subquery { kind, operands, plan, mut outputs } = subquery;
        let id = self.subplan_count;
        self.subplan_count += 1;
        let is_volatile = has_volatile(&plan);
        let goal = Goal { order: &[], rows: (kind == SubqueryKind::Exists).then_some(1.0) };
        let (lowered, bindings, reads_outside) =
            self.for_each_row(layout, |this| this.query(plan, &mut outputs, goal))?;
        Ok(ExprKind::Subplan(Box::new(Subplan {
            id,
            kind,
            operands,
            bindings,
            // The result of `(SELECT RAND())` must not be kept either.
            correlated: reads_outside || is_volatile,
            plan: lowered.plan,
            output_types: lowered.columns.into_iter().map(|(_, ty)| ty).collect(),
        })))
    }
}

fn find(layout: &Layout, id: ColumnId) -> Option<Expr> {
    let at = layout.iter().position(|(column, _)| *column == id)?;
    Some(Expr::column(ColumnId(at as u32), layout[at].1.clone()))
}
