//! A window reads its rows in the order of its keys, from an index or through a sort.

use rutile_plan::physical::Operator;
use rutile_plan::window::WindowCall;
use rutile_plan::{ColumnId, Logical, SortKey};
use rutile_types::Result;

use super::{Lowered, Lowerer};
use crate::access::Goal;
use crate::columns::ColumnSet;

impl Lowerer<'_> {
    pub(super) fn window(
        &mut self,
        input: Logical,
        mut keys: Vec<SortKey>,
        partition_keys: usize,
        calls: Vec<(ColumnId, WindowCall)>,
        needed: &ColumnSet,
        goal: Goal,
    ) -> Result<Lowered> {
        let arguments = calls.iter().flat_map(|(_, call)| call.expressions());
        let needed = needed.with_reads(keys.iter().map(|key| &key.expr).chain(arguments));
        let input = match keys.is_empty() {
            true => self.lower(input, &needed, Goal::default())?,
            false => self.sort(input, keys.clone(), None, &needed)?,
        };
        let input = input.narrow(&needed);
        let is_ordered = !goal.order.is_empty() && keys.starts_with(goal.order);

        let added = calls.iter().map(|(id, call)| (*id, call.ty.clone()));
        let columns = input.columns.iter().cloned().chain(added).collect();
        let mut calls: Vec<_> = calls.into_iter().map(|(_, call)| call).collect();
        let arguments = calls.iter_mut().flat_map(WindowCall::expressions_mut);
        let expressions = keys.iter_mut().map(|key| &mut key.expr).chain(arguments);
        self.expressions(expressions, &input.columns)?;
        let rows = input.rows();
        let operator = Operator::Window { input: input.plan, keys, partition_keys, calls };
        Ok(Lowered { is_ordered, ..Lowered::new(operator, columns, rows) })
    }
}
