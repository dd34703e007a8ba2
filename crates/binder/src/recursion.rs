//! Recursive common table expressions.
//!
//! ```text
//! WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c WHERE n < 9)
//!                      '- the anchor           '- a step, in which c is the previous round
//! ```
//!
//! The anchor alone settles the names and the types of the columns, so it is bound first. What a
//! step gives is then assigned to those columns.

use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::Logical;
use rutile_plan::logical::{JoinKind, SetOperator};
use rutile_types::code::{self, Code};
use rutile_types::{Collation, DataType, Error, Kind, Result};

use crate::binder::{Binder, Output, QUERY_DEPTH};
use crate::query::rename;
use crate::scope::Field;
use crate::select::Tail;
use crate::set_operation::different_widths;

/// Lets the `FROM` of the step being bound read the previous round, once.
pub struct Step {
    fields: Vec<Field>,
    /// How many blocks and derived tables are open in that `FROM`.
    nesting: (usize, usize),
}

impl<'a> Binder<'a> {
    /// Binds the table at this position among those in force, which may or may not name itself.
    pub fn recursive_table(&mut self, at: usize, table: &'a ast::CommonTable) -> Result<Output> {
        let ast::CommonTable { name, columns, query } = table;
        let is_hidden = query.with.iter().flat_map(|w| &w.tables).any(|inner| inner.name == *name);
        let (first, rest) = match &query.body {
            ast::QueryBody::SetOperation { first, rest } => (&**first, &rest[..]),
            only => (only, &[][..]),
        };
        let first_step = rest.iter().position(|operand| reads(&operand.body, name));
        if is_hidden || (first_step.is_none() && !reads(first, name)) {
            return self.derived(query, columns);
        }
        let (anchors, steps) = rest.split_at(first_step.unwrap_or(0));
        if steps.is_empty() || steps.iter().any(|step| step.op != ast::SetOperator::Union) {
            return Err(fault(code::CTE_RECURSIVE_REQUIRES_UNION, name, "should contain a UNION"));
        }
        if reads(first, name) || steps.iter().any(|step| !reads(&step.body, name)) {
            let rule = "should have one or more non-recursive query blocks followed by one or \
                        more recursive ones";
            return Err(fault(code::CTE_RECURSIVE_REQUIRES_NONRECURSIVE_FIRST, name, rule));
        }
        check_supported(query, steps)?;

        self.progress.open_derived_tables += 1;
        let output = self.with(query.with.as_ref(), |binder| {
            binder.deeper(QUERY_DEPTH, |binder| {
                let mut anchor = match anchors {
                    [] => binder.body(first, Tail::default())?,
                    _ => binder.set_operation(first, anchors, &[])?,
                };
                rename(&mut anchor.fields, columns)?;
                let output = binder.recursion(at, name, anchor, steps)?;
                binder.ordered(output, Tail { limit: query.limit.as_ref(), ..Tail::default() })
            })
        })?;
        self.progress.open_derived_tables -= 1;
        Ok(output)
    }

    fn recursion(
        &mut self,
        at: usize,
        name: &str,
        anchor: Output,
        steps: &'a [ast::SetOperand],
    ) -> Result<Output> {
        let fields = self.table_of(&anchor.fields);
        let first_rows = (anchor.fields.iter().zip(&fields))
            .map(|(value, field)| functions::cast_to(value.expr(), field.ty.clone()));
        let mut inputs = vec![self.materialize(anchor.plan, first_rows.collect())];
        for step in steps {
            let nesting = (self.blocks.len() + 1, self.progress.open_derived_tables);
            self.common_tables[at].step = Some(Step { fields: self.table_of(&fields), nesting });
            let output = self.body(&step.body, Tail::default())?;
            check_step(&output.plan, name)?;
            if output.fields.len() != fields.len() {
                return Err(different_widths());
            }
            let values = output.fields.iter().zip(&fields).map(|(value, field)| {
                functions::stored_in(value.expr(), field.name.clone(), field.ty.clone())
            });
            inputs.push(self.materialize(output.plan, values.collect()));
        }
        let operator = SetOperator::Recursive { all: steps.iter().all(|step| step.all) };
        let columns = fields.iter().map(|field| (field.id, field.ty.clone())).collect();
        Ok(Output::new(Logical::SetOperation { operator, inputs, columns }, fields))
    }

    /// New columns that can hold these fields, or NULL.
    fn table_of(&mut self, fields: &[Field]) -> Vec<Field> {
        let column = |field: &Field| {
            let ty = match field.ty.kind {
                Kind::Null => DataType::varchar(0, Collation::BINARY),
                _ => field.ty.clone(),
            };
            Field::new(field.name.clone(), self.progress.new_column(), ty.with_nullable(true))
        };
        fields.iter().map(column).collect()
    }

    /// What the name of the table at this position means within its own definition.
    pub fn previous_round(&mut self, at: usize, name: &str) -> Result<Output> {
        let nesting = (self.blocks.len(), self.progress.open_derived_tables);
        let step = self.common_tables[at].step.take().filter(|step| step.nesting == nesting);
        let Some(Step { fields, .. }) = step else {
            let rule = "must be referenced only once, and not in any subquery";
            return Err(misplaced(code::CTE_RECURSIVE_REQUIRES_SINGLE_REFERENCE, name, rule));
        };
        let columns = fields.iter().map(|field| (field.id, field.ty.clone())).collect();
        Ok(Output::new(Logical::PreviousRound { columns }, fields))
    }
}

/// Whether the body is a `SELECT` that has this table in its own `FROM`.
fn reads(body: &ast::QueryBody, table: &str) -> bool {
    fn names(reference: &ast::TableRef, table: &str) -> bool {
        match reference {
            ast::TableRef::Table { name, .. } => name.database.is_none() && name.name == table,
            ast::TableRef::Join(join) => names(&join.left, table) || names(&join.right, table),
            ast::TableRef::Derived { .. } | ast::TableRef::JsonTable(_) => false,
        }
    }
    match body {
        ast::QueryBody::Select(select) => select.from.iter().any(|from| names(from, table)),
        ast::QueryBody::Nested(query) => reads(&query.body, table),
        _ => false,
    }
}

/// MySQL has none of these either, but for the locking clause.
fn check_supported(query: &ast::Query, steps: &[ast::SetOperand]) -> Result<()> {
    let is_plain =
        |step: &ast::SetOperand| matches!(&step.body, ast::QueryBody::Select(s) if !s.distinct);
    let feature = if !query.order_by.is_empty() {
        "ORDER BY over UNION in recursive Common Table Expression"
    } else if !steps.iter().all(is_plain) {
        "ORDER BY / LIMIT / SELECT DISTINCT in recursive query block of Common Table Expression"
    } else if steps.last().is_some_and(|last| last.all) && steps.iter().any(|step| !step.all) {
        "recursive query blocks with UNION DISTINCT then UNION ALL, in recursive Common Table \
         Expression"
    } else if !query.locks.is_empty() {
        "a locking clause in a recursive common table expression"
    } else {
        return Ok(());
    };
    Err(Error::unsupported(feature))
}

/// A step's result must be the same however its rows are spread over the rounds.
fn check_step(plan: &Logical, name: &str) -> Result<()> {
    match plan {
        _ if !reads_previous_round(plan) => Ok(()),
        Logical::Aggregate { .. } | Logical::Window { .. } => {
            let rule =
                "can contain neither aggregation nor window functions in recursive query block";
            Err(fault(code::CTE_RECURSIVE_FORBIDS_AGGREGATION, name, rule))
        }
        Logical::Join { kind: JoinKind::Left, right, .. } if reads_previous_round(right) => {
            let rule = "must neither be in the right argument of a LEFT JOIN, nor be forced to be \
                        non-first with join order hints";
            Err(misplaced(code::CTE_RECURSIVE_FORBIDDEN_JOIN_ORDER, name, rule))
        }
        _ => plan.inputs().into_iter().try_for_each(|input| check_step(input, name)),
    }
}

fn reads_previous_round(plan: &Logical) -> bool {
    match plan {
        Logical::PreviousRound { .. } => true,
        // Any within it belongs to another recursion.
        Logical::SetOperation { .. } => false,
        _ => plan.inputs().into_iter().any(reads_previous_round),
    }
}

fn fault(code: Code, name: &str, rule: &str) -> Error {
    Error::new(code, format!("Recursive Common Table Expression '{name}' {rule}"))
}

fn misplaced(code: Code, name: &str, rule: &str) -> Error {
    let place = format!("In recursive query block of Recursive Common Table Expression '{name}'");
    Error::new(code, format!("{place}, the recursive table {rule}"))
}
