//! Keeps the subqueries of an assignment from seeing what their own statement has written.
//!
//! Assignments are evaluated as each row is written, since each sees the ones before it. A value
//! that reads a written table is computed with the statement's input instead, ahead of all writes:
//!
//! ```text
//! UPDATE t SET total = (SELECT SUM(n) FROM (SELECT * FROM t) old WHERE old.id <= t.id)
//! ```

use rutile_plan::{Assignment, ColumnId, Expr, ExprKind, Logical};
use rutile_types::{Error, Result};

use crate::binder::Progress;
use crate::dependence::as_column;
use crate::updatable::BaseRow;

pub struct EarlyValues<'a> {
    /// The ids of the tables that the statement writes.
    pub written: Vec<u64>,
    /// To be added to the input.
    pub columns: Vec<(ColumnId, Expr)>,
    pub progress: &'a mut Progress,
}

impl EarlyValues<'_> {
    /// `computed` are the columns that a view derives from `row`.
    pub fn take_from(
        &mut self,
        assignments: &mut [Assignment],
        row: &BaseRow,
        computed: &[ColumnId],
    ) -> Result<()> {
        let mut assigned = Vec::new();
        for Assignment { column, value } in assignments {
            if let Some(value) = value {
                if !assigned.is_empty() && reads_any(value, computed) {
                    return Err(Error::unsupported("a view's computed column after an assignment"));
                }
                self.take(value, &assigned)?;
            }
            assigned.push(row.ids[*column]);
        }
        Ok(())
    }

    /// Takes as much as it can, so that an `IF` around a subquery still guards it.
    fn take(&mut self, value: &mut Expr, assigned: &[ColumnId]) -> Result<()> {
        if !reads_tables(value, &self.written) {
            return Ok(());
        }
        if !reads_any(value, assigned) {
            let id = self.progress.new_column();
            let column = Expr::column(id, value.ty.clone());
            self.columns.push((id, std::mem::replace(value, column)));
            return Ok(());
        }
        if matches!(&value.kind, ExprKind::Subquery(subquery) if scans(&subquery.plan, &self.written))
        {
            return Err(reads_own_writes());
        }
        value.operands_mut().into_iter().try_for_each(|operand| self.take(operand, assigned))
    }
}

/// For an upsert, which has no rows to compute with beforehand. A subquery that reads nothing of
/// `row` runs only once, and is allowed.
pub fn refuse_repeated_read(value: &Expr, table: u64, row: &[ColumnId]) -> Result<()> {
    let is_repeated = matches!(value.kind, ExprKind::Subquery(_))
        && reads_tables(value, &[table])
        && reads_any(value, row);
    if is_repeated {
        return Err(reads_own_writes());
    }
    value.operands().into_iter().try_for_each(|operand| refuse_repeated_read(operand, table, row))
}

fn reads_any(value: &Expr, columns: &[ColumnId]) -> bool {
    let mut found = false;
    value.walk(&mut |part| found |= as_column(part).is_some_and(|id| columns.contains(&id)));
    found
}

fn reads_tables(value: &Expr, tables: &[u64]) -> bool {
    matches!(&value.kind, ExprKind::Subquery(subquery) if scans(&subquery.plan, tables))
        || value.operands().into_iter().any(|operand| reads_tables(operand, tables))
}

fn scans(plan: &Logical, tables: &[u64]) -> bool {
    matches!(plan, Logical::Scan(scan) if tables.contains(&scan.table.id))
        || plan.expressions().into_iter().any(|expr| reads_tables(expr, tables))
        || plan.inputs().into_iter().any(|input| scans(input, tables))
}

fn reads_own_writes() -> Error {
    Error::unsupported("a subquery that reads both a written table and the row being written")
}
