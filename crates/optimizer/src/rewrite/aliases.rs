//! Replaces columns that only rename another, so that later passes see the table's own column.

use std::collections::BTreeMap;

use rutile_plan::{ColumnId, Expr, ExprKind, Logical};

use crate::columns::{ColumnSet, as_column};

#[derive(Default)]
struct Aliases(BTreeMap<ColumnId, ColumnId>);

pub fn inline(plan: &mut Logical, outputs: &mut [ColumnId]) {
    let mut aliases = Aliases::default();
    aliases.collect(plan);
    if !aliases.0.is_empty() {
        aliases.rename_within(plan);
        outputs.iter_mut().for_each(|id| aliases.rename(id));
    }
}

impl Aliases {
    fn collect(&mut self, plan: &Logical) {
        plan.inputs().into_iter().for_each(|input| self.collect(input));
        let Logical::Extend { input, columns } = plan else { return };
        // An outer join can make the alias of an enclosing query's column NULL, but not that column.
        let own = ColumnSet::given_by(input);
        for (alias, expr) in columns {
            if let Some(mut source) = as_column(expr).filter(|&source| own.contains(source)) {
                self.rename(&mut source);
                self.0.insert(*alias, source);
            }
        }
    }

    fn rename(&self, id: &mut ColumnId) {
        *id = *self.0.get(id).unwrap_or(id);
    }

    fn rename_within(&self, plan: &mut Logical) {
        if let Logical::SetOperation { inputs, .. } = plan {
            inputs.iter_mut().flat_map(|(_, columns)| columns).for_each(|id| self.rename(id));
        }
        plan.expressions_mut().into_iter().for_each(|expr| self.rename_in(expr));
        plan.inputs_mut().into_iter().for_each(|input| self.rename_within(input));
    }

    fn rename_in(&self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Column(id) => self.rename(id),
            ExprKind::Subquery(subquery) => {
                subquery.outputs.iter_mut().for_each(|id| self.rename(id));
                self.rename_within(&mut subquery.plan);
            }
            _ => {}
        }
        expr.operands_mut().into_iter().for_each(|operand| self.rename_in(operand));
    }
}
