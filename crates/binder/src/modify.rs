//! `UPDATE` and `DELETE`, of one table or several.
//!
//! Their input is a query that gives the whole row of each target, and after these whatever else
//! the assignments read. Targets are read with exclusive locks, and other tables with shared ones.

use std::sync::Arc;

use hashbrown::HashSet;
use rutile_catalog::Table;
use rutile_parser::ast;
use rutile_plan::logical::{JoinKind, Locking, OnLocked};
use rutile_plan::{
    Action, Assignment, ColumnId, Delete, Expr, Logical, Statement, Update, UpdateTarget,
};
use rutile_types::{DataType, Error, Result, code};

use crate::aggregate::misplaced_aggregate;
use crate::binder::{Binder, Clause, extend};
use crate::dependence::as_column;
use crate::own_writes::EarlyValues;
use crate::scope::{Field, duplicate_alias};
use crate::select::sort_and_limit;
use crate::updatable::{BaseRow, is_join};
use crate::write_table;

/// How a write reads the tables that it does not change.
pub const SHARED: Locking = Locking { exclusive: false, on_locked: OnLocked::Wait, implied: true };

type Outputs = Vec<(ColumnId, DataType)>;

impl<'a> Binder<'a> {
    pub fn update(&mut self, update: &'a ast::Update) -> Result<Statement<Logical>> {
        self.locking = Some(SHARED);
        self.with(update.with.as_ref(), |binder| binder.in_block(|b| b.update_block(update)))
    }

    pub fn delete(&mut self, delete: &'a ast::Delete) -> Result<Statement<Logical>> {
        self.locking = Some(SHARED);
        self.with(delete.with.as_ref(), |binder| binder.in_block(|b| b.delete_block(delete)))
    }

    fn update_block(&mut self, update: &'a ast::Update) -> Result<Statement<Logical>> {
        let plan = self.from(&update.tables, &[])?;
        let joins = is_join(&self.block().scope.tables);
        if joins {
            let clauses =
                [("ORDER BY", !update.order_by.is_empty()), ("LIMIT", update.limit.is_some())];
            if let Some((clause, _)) = clauses.into_iter().find(|(_, present)| *present) {
                let message = format!("Incorrect usage of UPDATE and {clause}");
                return Err(Error::new(code::WRONG_USAGE, message));
            }
        }
        let mut input =
            self.chosen_rows(plan, &update.filter, &update.order_by, update.limit.as_ref())?;
        let mut assigned = vec![Vec::new(); self.block().scope.tables.len()];
        for assignment in &update.assignments {
            let scope = &self.block().scope;
            let place = scope.require(&assignment.column, Clause::Value.name())?;
            assigned[place.0].push((scope.field(place).clone(), &assignment.value));
        }
        let mut changes = Vec::new();
        for (at, assigned) in assigned.iter().enumerate().filter(|(_, a)| !a.is_empty()) {
            let fields: Vec<_> = assigned.iter().map(|(field, _)| field).collect();
            let row = self.block().scope.tables[at].row_holding(&fields, "UPDATE")?;
            let assignments =
                assigned.iter().map(|(field, value)| self.assignment(&row, field, value));
            let assignments = assignments.collect::<Result<Vec<_>>>()?;
            changes.push((at, row, assignments));
        }

        let written = changes.iter().map(|(_, row, _)| row.table.id).collect();
        let mut early = EarlyValues { written, columns: Vec::new(), progress: self.progress };
        for (at, row, assignments) in &mut changes {
            early.take_from(
                assignments,
                row,
                &self.blocks[0].scope.tables[*at].computed_columns(),
            )?;
        }
        let early = early.columns;

        let (mut outputs, mut targets) = (Vec::new(), Vec::new());
        for (at, row, assignments) in changes {
            let (table, offset) = self.target(at, row, &mut input, &mut outputs)?;
            let target = write_table(&table, self.session)?;
            targets.push(UpdateTarget { target, offset, assignments });
        }
        let mut read = HashSet::new();
        for value in targets.iter().flat_map(|t| &t.assignments).filter_map(|a| a.value.as_ref()) {
            value.walk(&mut |expr| read.extend(as_column(expr)));
        }
        outputs.iter().for_each(|(id, _)| _ = read.remove(id));
        let others = self.block().scope.fields().filter(|field| read.remove(&field.id));
        outputs.extend(others.map(|field| (field.id, field.ty.clone())));
        outputs.extend(early.iter().map(|(id, value)| (*id, value.ty.clone())));
        let input = extend(input, early);
        let action = Action::Update(Update { targets, joins, ignore: update.ignore });
        Ok(Statement { input, outputs, action })
    }

    fn delete_block(&mut self, delete: &'a ast::Delete) -> Result<Statement<Logical>> {
        let plan = self.from(&delete.from, &[])?;
        let mut chosen = if delete.targets.is_empty() { vec![0] } else { Vec::new() };
        for ast::TableName { database, name } in &delete.targets {
            let mut tables = self.block().scope.tables.iter();
            let at = tables.position(|table| table.is_named(database.as_deref(), name));
            let at = at.ok_or_else(|| {
                Error::new(code::UNKNOWN_TABLE, format!("Unknown table '{name}' in MULTI DELETE"))
            })?;
            if chosen.contains(&at) {
                return Err(duplicate_alias(name));
            }
            chosen.push(at);
        }
        let mut input =
            self.chosen_rows(plan, &delete.filter, &delete.order_by, delete.limit.as_ref())?;
        let mut outputs = Vec::new();
        let targets = (chosen.into_iter())
            .map(|at| {
                let row = self.block().scope.tables[at].row_to_delete()?;
                self.target(at, row, &mut input, &mut outputs)
            })
            .collect::<Result<_>>()?;
        let joins = is_join(&self.block().scope.tables);
        let action = Action::Delete(Delete { targets, joins, ignore: delete.ignore });
        Ok(Statement { input, outputs, action })
    }

    fn chosen_rows(
        &mut self,
        plan: Logical,
        filter: &'a Option<ast::Expr>,
        order_by: &'a [ast::OrderItem],
        limit: Option<&'a ast::Expr>,
    ) -> Result<Logical> {
        let plan = self.filter(plan, filter.as_ref())?;
        let order = self.order_by(order_by).map_err(|error| {
            if error.is(code::AGGREGATE_ORDER_NON_AGG_QUERY) {
                misplaced_aggregate()
            } else {
                error
            }
        })?;
        let limit = limit.map(|count| self.limit(count, None)).transpose()?;
        Ok(sort_and_limit(plan, order, limit))
    }

    /// Makes a table of the scope a target, and returns it with the place of its row in `outputs`.
    fn target(
        &mut self,
        at: usize,
        BaseRow { table, ids }: BaseRow,
        plan: &mut Logical,
        outputs: &mut Outputs,
    ) -> Result<(Arc<Table>, usize)> {
        self.refuse_read_by_subquery(&table, &self.blocks[0].scope.tables[at].alias)?;
        let padded = lock_exclusively(plan, &ids, false);
        let offset = outputs.len();
        let types =
            table.columns.iter().map(|c| c.ty.clone().with_nullable(c.ty.nullable || padded));
        outputs.extend(ids.iter().copied().zip(types));
        Ok((table, offset))
    }

    pub fn refuse_read_by_subquery(&self, table: &Table, alias: &str) -> Result<()> {
        if self.progress.read_by_subqueries.contains(&table.id) {
            let message =
                format!("You can't specify target table '{alias}' for update in FROM clause");
            return Err(Error::new(code::UPDATE_TABLE_USED, message));
        }
        Ok(())
    }

    /// `field` is a column of `row`.
    pub fn assignment(
        &mut self,
        row: &BaseRow,
        field: &Field,
        value: &'a ast::Expr,
    ) -> Result<Assignment> {
        let column = row.position(field)?;
        let value = self
            .in_clause(Clause::Value, |binder| binder.written_value(&row.table, column, value))?;
        Ok(Assignment { column, value })
    }

    /// What is written to a column. `None` is its default.
    pub fn written_value(
        &mut self,
        table: &Table,
        column: usize,
        value: &'a ast::Expr,
    ) -> Result<Option<Expr>> {
        if matches!(value.kind, ast::ExprKind::Default(None)) {
            return Ok(None);
        }
        refuse_generated(table, column)?;
        self.liftable(value).map(Some)
    }
}

pub fn refuse_generated(table: &Table, column: usize) -> Result<()> {
    let column = &table.columns[column];
    if column.generated.is_some() {
        let message = format!(
            "The value specified for generated column '{}' in table '{}' is not allowed.",
            column.name, table.name.name
        );
        return Err(Error::new(code::NON_DEFAULT_VALUE_FOR_GENERATED_COLUMN, message));
    }
    Ok(())
}

/// Finds the scan that gives `row`, and returns whether an outer join may pad it with NULLs.
fn lock_exclusively(plan: &mut Logical, row: &[ColumnId], padded: bool) -> bool {
    match plan {
        Logical::Scan(scan) if scan.columns == row => {
            scan.locking = Some(Locking { exclusive: true, ..SHARED });
            padded
        }
        Logical::Join { kind: JoinKind::Left, left, right, .. } => {
            lock_exclusively(left, row, padded) || lock_exclusively(right, row, true)
        }
        _ => plan.inputs_mut().into_iter().any(|input| lock_exclusively(input, row, padded)),
    }
}
