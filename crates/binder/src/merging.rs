//! Whether a query that stands for a table is one with the query around it, or a table of its own.
//!
//! MySQL stores the rows of the second kind, and that shows: a quotient loses the digits beyond its
//! type's scale. `SELECT x * 3 FROM (SELECT 1 / 3 AS x) d` gives `0.9999`, and not `1.0000`.

use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::Logical;
use rutile_types::Kind;

use crate::binder::{Binder, Output};

/// Whether the query only filters, joins, sorts and computes.
pub fn is_mergeable(query: &ast::Query, output: &Output) -> bool {
    let ast::QueryBody::Select(select) = &query.body else { return false };
    query.limit.is_none()
        && !select.distinct
        && select.having.is_none()
        && !output.scope.tables.is_empty()
        && !matches!(row_source(&output.plan), Logical::Window { .. })
}

/// What lies beneath the layers that neither add nor combine rows.
pub fn row_source(mut plan: &Logical) -> &Logical {
    while let Logical::Extend { input, .. }
    | Logical::Filter { input, .. }
    | Logical::Sort { input, .. } = plan
    {
        plan = input;
    }
    plan
}

impl Binder<'_> {
    /// Rounds the computed decimals, as storing them would.
    pub fn as_stored(&mut self, mut output: Output) -> Output {
        let values = output.fields.iter().map(|field| match (field.ty.kind, &field.origin) {
            (Kind::Decimal, None) => functions::cast_to(field.expr(), field.ty.clone()),
            _ => field.expr(),
        });
        let (plan, ids) = self.materialize(output.plan, values.collect());
        output.fields.iter_mut().zip(ids).for_each(|(field, id)| field.id = id);
        Output { plan, ..output }
    }
}
