//! The last pass over a bound statement.
//!
//! An expression that is needed twice, like the left side of `BETWEEN`, is cloned, and with it the
//! columns that its subqueries define. This pass gives each later definition a number of its own.
//! It also numbers the lifted literals in the order of the text, and looks for effects.

use rutile_functions as functions;
use rutile_plan::{Action, ColumnId, Expr, ExprKind, Logical, Statement, Volatility};
use rutile_types::{Collation, DataType, Kind, ResultColumn, convert};

use crate::Bound;
use crate::binder::{Output, Progress, extend};

impl Progress {
    pub fn finish_query(mut self, output: Output) -> Bound {
        let (mut outputs, mut columns, mut local_times) = (Vec::new(), Vec::new(), Vec::new());
        for field in output.fields {
            if field.ty.kind == Kind::Timestamp {
                let (id, ty) =
                    (self.new_column(), DataType { kind: Kind::DateTime, ..field.ty.clone() });
                local_times.push((id, functions::cast_to(field.expr(), ty.clone())));
                outputs.push((id, ty));
            } else {
                outputs.push((field.id, field.ty.clone()));
            }
            let origin = field.origin.map(|origin| origin.describe());
            columns.push(ResultColumn { name: field.name, ty: field.ty, origin });
        }
        let input = extend(output.plan, local_times);
        let statement = Statement { input, outputs, action: Action::Select };
        Bound { columns: Some(columns.into()), ..self.finish(statement) }
    }

    pub fn finish(mut self, mut statement: Statement<Logical>) -> Bound {
        self.lifted.sort_unstable();
        self.lifted.dedup();
        let mut parameters = vec![0; self.lifted.last().map_or(0, |last| last + 1)];
        self.lifted.iter().enumerate().for_each(|(rank, &literal)| parameters[literal] = rank);
        let latest = vec![None; self.column_count as usize];
        let mut pass = Pass { parameters, latest, has_effects: false, progress: &mut self };
        pass.plan(&mut statement.input);
        statement.action.expressions_mut().into_iter().for_each(|expr| pass.expr(expr));
        Bound {
            has_effects: pass.has_effects,
            statement,
            columns: None,
            into_variables: Vec::new(),
            tables: self.tables,
            cacheable: !self.depends_on_session,
            lifted: self.lifted,
            warnings: self.warnings,
        }
    }
}

/// Turns the last computed decimals into text where their scale varies by row, and gives those
/// columns with their new types.
pub fn send_as_text(plan: &mut Logical) -> Vec<(ColumnId, DataType)> {
    let Logical::Extend { columns, .. } = plan else { return Vec::new() };
    let changed = columns.iter_mut().filter_map(|(id, expr)| {
        let ty = DataType::varchar(convert::text_length(&expr.ty), Collation::DEFAULT);
        *expr = functions::branch_text(expr, &ty)?;
        Some((*id, expr.ty.clone()))
    });
    changed.collect()
}

struct Pass<'a> {
    /// For each lifted literal of the shape, its parameter.
    parameters: Vec<usize>,
    /// For each column, the number given to its most recent definition. A copy never lies within
    /// its original, so that is the one which a use means.
    latest: Vec<Option<ColumnId>>,
    has_effects: bool,
    progress: &'a mut Progress,
}

impl Pass<'_> {
    fn plan(&mut self, plan: &mut Logical) {
        if let Logical::SetOperation { inputs, .. } = plan {
            for (input, ids) in inputs {
                self.plan(input);
                ids.iter_mut().for_each(|id| self.read(id));
            }
        } else {
            plan.inputs_mut().into_iter().for_each(|input| self.plan(input));
        }
        plan.expressions_mut().into_iter().for_each(|expr| self.expr(expr));
        match plan {
            Logical::Scan(scan) => scan.columns.iter_mut().for_each(|id| self.define(id)),
            Logical::Values { columns, .. }
            | Logical::TableFunction { columns, .. }
            | Logical::PreviousRound { columns }
            | Logical::SetOperation { columns, .. } => {
                columns.iter_mut().for_each(|(id, _)| self.define(id));
            }
            Logical::Extend { columns, .. } => {
                columns.iter_mut().for_each(|(id, _)| self.define(id));
            }
            Logical::Window { calls, .. } => calls.iter_mut().for_each(|(id, _)| self.define(id)),
            Logical::Aggregate { groups, aggregates, .. } => {
                groups.iter_mut().for_each(|(id, _)| self.define(id));
                aggregates.iter_mut().for_each(|(id, _)| self.define(id));
            }
            _ => {}
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Literal(_) => return,
            ExprKind::Column(id) => return self.read(id),
            ExprKind::Parameter(at) => {
                *at = self.parameters.get(*at).copied().unwrap_or(*at);
                return;
            }
            ExprKind::Call(function, _) => {
                self.has_effects |= function.0.volatility() == Volatility::Effectful;
            }
            ExprKind::Subquery(subquery) => {
                self.plan(&mut subquery.plan);
                subquery.outputs.iter_mut().for_each(|id| self.read(id));
            }
            _ => {}
        }
        expr.operands_mut().into_iter().for_each(|operand| self.expr(operand));
    }

    fn define(&mut self, id: &mut ColumnId) {
        let latest = &mut self.latest[id.0 as usize];
        if latest.is_some() {
            *id = self.progress.new_column();
        }
        *latest = Some(*id);
    }

    fn read(&self, id: &mut ColumnId) {
        *id = self.latest[id.0 as usize].unwrap_or(*id);
    }
}
