//! One `SELECT`. Its plan has these layers, from the bottom up, each only if it is needed:
//!
//! ```text
//! FROM, WHERE, GROUP BY, shared items, HAVING, windows, shared items that read them, DISTINCT,
//! ORDER BY, LIMIT, the other items
//! ```
//!
//! An item is *shared* if `HAVING` or `ORDER BY` reads it. The others are computed last, only for
//! the rows that are sent and in their order, which `@n := @n + 1` relies on.

use std::mem::take;

use hashbrown::HashSet;
use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::logical::Limit;
use rutile_plan::{ColumnId, Expr, ExprKind, Logical, SortKey};
use rutile_types::{Error, Result, SqlMode, code};

use crate::binder::{Binder, Block, COLUMN_EXPANSION, Clause, Output, extend};
use crate::grouping::{self, Upper, columns_of};
use crate::scope::{Field, Origin, Scope};

const MAX_COLUMNS: usize = 4096;

/// An entry of the select list, with `*` expanded.
pub struct Item {
    pub name: String,
    pub expr: Expr,
    pub origin: Option<Origin>,
    pub has_aggregate: bool,
    pub has_window: bool,
    /// The column that holds it for `HAVING` and `ORDER BY`.
    pub shared: Option<ColumnId>,
}

/// The clauses that follow the body of a query.
#[derive(Clone, Copy, Default)]
pub struct Tail<'a> {
    pub order_by: &'a [ast::OrderItem],
    pub limit: Option<&'a ast::Limit>,
    pub locks: &'a [ast::LockClause],
}

impl Item {
    fn of(field: &Field) -> Self {
        Self {
            name: field.name.clone(),
            expr: field.expr(),
            origin: field.origin.clone(),
            has_aggregate: false,
            has_window: false,
            shared: None,
        }
    }
}

impl<'a> Binder<'a> {
    pub fn select(&mut self, select: &'a ast::Select, tail: Tail<'a>) -> Result<Output> {
        self.note_found_rows(select)?;
        self.in_block(|binder| {
            let plan = binder.from(&select.from, tail.locks)?;
            binder.block().rollup = select.rollup;
            binder.named_windows(&select.windows)?;
            binder.in_clause(Clause::Select, |binder| {
                select.items.iter().try_for_each(|item| binder.select_item(item))
            })?;
            let plan = binder.filter(plan, select.filter.as_ref())?;
            binder.group_by(&select.group_by)?;
            let having = select.having.as_ref();
            let having = having.map(|having| binder.condition_in(Clause::Having, having));
            binder.assemble(plan, having.transpose()?, select.distinct, tail)
        })
    }

    /// Orders and limits a result that is not a plain `SELECT`.
    pub fn ordered(&mut self, output: Output, tail: Tail<'a>) -> Result<Output> {
        if tail.order_by.is_empty() && tail.limit.is_none() {
            return Ok(output);
        }
        let ordered = self.in_block(|binder| {
            binder.block().items = output.fields.iter().map(Item::of).collect();
            binder.block().scope = Scope::anonymous(output.fields);
            binder.assemble(output.plan, None, false, tail)
        })?;
        Ok(Output::new(ordered.plan, ordered.fields))
    }

    /// `SELECT` of these values, without tables.
    pub fn single_row(&mut self, exprs: &[&'a ast::Expr]) -> Result<Output> {
        self.in_block(|binder| {
            binder.in_clause(Clause::Select, |binder| {
                exprs.iter().try_for_each(|expr| binder.computed_item(expr, None, expr.span))
            })?;
            binder.assemble(Logical::unit(), None, false, Tail::default())
        })
    }

    pub fn filter(&mut self, input: Logical, filter: Option<&'a ast::Expr>) -> Result<Logical> {
        let Some(filter) = filter else { return Ok(input) };
        let condition = self.condition_in(Clause::Where, filter)?;
        Ok(Logical::Filter { input: Box::new(input), condition })
    }

    pub fn condition_in(&mut self, clause: Clause, expr: &'a ast::Expr) -> Result<Expr> {
        self.in_clause(clause, |binder| binder.expr(expr)).map(functions::condition)
    }

    fn select_item(&mut self, item: &'a ast::SelectItem) -> Result<()> {
        match item {
            ast::SelectItem::Wildcard(table) => {
                let items = wildcard(&self.block().scope, table.as_ref())?;
                self.progress.expand(items.len() * COLUMN_EXPANSION)?;
                self.block().items.extend(items);
            }
            ast::SelectItem::Expr { expr, alias, span } => {
                self.computed_item(expr, alias.as_deref(), *span)?;
            }
        }
        if self.block().items.len() > MAX_COLUMNS {
            return Err(Error::new(code::TOO_MANY_FIELDS, "Too many columns"));
        }
        Ok(())
    }

    fn computed_item(
        &mut self,
        syntax: &'a ast::Expr,
        alias: Option<&str>,
        span: ast::Span,
    ) -> Result<()> {
        let aggregates = self.block().uses.aggregates;
        let window_calls = self.block().windows.calls;
        let expr = self.expr(syntax)?;
        let name = match (alias, self.view_column_name(syntax, &expr)) {
            (Some(alias), _) => alias.trim_start().to_owned(),
            (None, Some(name)) => name,
            (None, None) => self.implied_name(syntax, span),
        };
        let block = self.block();
        let origin = match (&syntax.kind, &expr.kind) {
            (ast::ExprKind::Column(_), ExprKind::Column(id)) => {
                block.scope.fields().find(|field| field.id == *id).and_then(|f| f.origin.clone())
            }
            _ => None,
        };
        let has_aggregate = block.uses.aggregates != aggregates;
        let has_window = block.windows.calls != window_calls;
        block.items.push(Item { name, expr, origin, has_aggregate, has_window, shared: None });
        Ok(())
    }

    /// A column of a view or a system table keeps its own spelling, however the query writes it.
    fn view_column_name(&mut self, syntax: &ast::Expr, expr: &Expr) -> Option<String> {
        let (ast::ExprKind::Column(written), ExprKind::Column(id)) = (&syntax.kind, &expr.kind)
        else {
            return None;
        };
        let tables = self.block().scope.tables.iter();
        let views = tables.filter(|table| {
            table.database.is_some() && !matches!(table.kind, crate::scope::TableKind::Base(..))
        });
        let mut fields = views.flat_map(|view| &view.fields);
        let found = fields
            .find(|field| field.id == *id && rutile_catalog::same_name(&field.name, &written.name));
        found.map(|field| field.name.clone())
    }

    fn group_by(&mut self, keys: &'a [ast::Expr]) -> Result<()> {
        if keys.len() > MAX_COLUMNS {
            return Err(Error::new(code::TOO_MANY_FIELDS, "Too many columns"));
        }
        self.in_clause(Clause::GroupBy, |binder| {
            for key in keys {
                let key = binder.key(key)?;
                if binder.block().rollup || !binder.block().groups.contains(&key) {
                    binder.block().groups.push(key);
                }
            }
            Ok(())
        })
    }

    pub fn order_by(&mut self, order_by: &'a [ast::OrderItem]) -> Result<Vec<SortKey>> {
        let level = self.blocks.len() - 1;
        let aggregated = self.block().is_aggregated();
        self.in_clause(Clause::OrderBy, |binder| {
            let mut keys = Vec::with_capacity(order_by.len());
            for (number, key) in (1..).zip(order_by) {
                let mut expr = binder.key(&key.expr)?;
                if !aggregated && binder.block().is_aggregated() {
                    return Err(aggregate_in_order(number, binder.block().scope.is_anonymous()));
                }
                if functions::is_repeatable(&expr)
                    && let Some(item) = binder.block().items.iter().position(|i| i.expr == expr)
                {
                    expr = binder.item_reference(level, item, false)?;
                }
                keys.push(SortKey { expr, descending: key.descending });
            }
            Ok(keys)
        })
    }

    /// Stacks the layers above `WHERE`, from the innermost block's items and groups.
    fn assemble(
        &mut self,
        mut plan: Logical,
        having: Option<Expr>,
        distinct: bool,
        tail: Tail<'a>,
    ) -> Result<Output> {
        let order = self.order_by(tail.order_by)?;
        let limit = tail.limit.map(|limit| self.limit(&limit.count, limit.offset.as_ref()));
        let block = take(self.block());
        let aggregated = block.is_aggregated();
        let Block { scope, items, groups, aggregates, rollup, groupings, windows, .. } = block;
        let strict = self.settings.sql_mode.contains(SqlMode::ONLY_FULL_GROUP_BY);
        // Rows that show all their group keys differ already.
        let shown = |key: &Expr| items.iter().any(|item| item.expr == *key);
        let distinct = distinct && !(aggregated && !rollup && groups.iter().all(shown));
        let rollup = rollup.then_some(groupings);
        let mut upper = Upper { items, having, order, windows, rollup, scope: &scope, strict };
        if aggregated && groups.is_empty() {
            upper.order.clear();
        }
        if aggregated {
            plan = grouping::group(plan, groups, aggregates, &mut upper, self.progress)?;
        }
        plan = share(plan, upper.items.iter_mut().filter(|item| !item.has_window));
        if let Some(condition) = upper.having.take() {
            plan = Logical::Filter { input: Box::new(plan), condition };
        }
        plan = take(&mut upper.windows).stack_on(plan);
        plan = share(plan, upper.items.iter_mut().filter(|item| item.has_window));
        if distinct {
            plan = grouping::distinct(plan, &mut upper, self.progress)?;
        }
        let plan = sort_and_limit(plan, upper.order, limit.transpose()?);
        let mut output = self.project(plan, upper.items);
        if !aggregated {
            output.scope = scope;
        }
        Ok(output)
    }

    fn project(&mut self, plan: Logical, items: Vec<Item>) -> Output {
        let available: HashSet<_> = columns_of(&plan).into_iter().collect();
        let mut computed = Vec::new();
        let fields = items.into_iter().map(|Item { name, expr, origin, .. }| {
            let ty = expr.ty.clone();
            let id = match expr.kind {
                ExprKind::Column(id) if available.contains(&id) => id,
                _ => {
                    let id = self.progress.new_column();
                    computed.push((id, expr));
                    id
                }
            };
            Field { origin, ..Field::new(name, id, ty) }
        });
        let fields = fields.collect();
        Output::new(extend(plan, computed), fields)
    }

    pub fn limit(&mut self, count: &'a ast::Expr, offset: Option<&'a ast::Expr>) -> Result<Limit> {
        let offset = offset.map(|offset| self.liftable(offset)).transpose()?;
        Ok(Limit { count: self.liftable(count)?, offset, counts_input: false })
    }
}

impl Block {
    pub fn is_aggregated(&self) -> bool {
        !self.groups.is_empty() || !self.aggregates.is_empty()
    }
}

/// Computes those of the items that are shared, which then only read their columns.
fn share<'i>(plan: Logical, items: impl Iterator<Item = &'i mut Item>) -> Logical {
    let shared = items.filter_map(|item| {
        let column = Expr::column(item.shared?, item.expr.ty.clone());
        Some((item.shared?, std::mem::replace(&mut item.expr, column)))
    });
    extend(plan, shared.collect())
}

pub fn sort_and_limit(mut plan: Logical, order: Vec<SortKey>, limit: Option<Limit>) -> Logical {
    let keys: Vec<_> = (order.into_iter())
        .filter(|key| !matches!(key.expr.kind, ExprKind::Literal(_)))
        .map(|key| SortKey { expr: functions::sortable(key.expr), ..key })
        .collect();
    if !keys.is_empty() {
        plan = Logical::Sort { input: Box::new(plan), keys };
    }
    match limit {
        Some(limit) => Logical::Limit { input: Box::new(plan), limit },
        None => plan,
    }
}

fn wildcard(scope: &Scope, table: Option<&ast::TableName>) -> Result<Vec<Item>> {
    let fields: Vec<_> = match table {
        None if scope.tables.is_empty() => {
            return Err(Error::new(code::NO_TABLES_USED, "No tables used"));
        }
        None => scope.unqualified.iter().map(|&place| scope.field(place)).collect(),
        Some(ast::TableName { database, name }) => {
            let named = scope.tables.iter().filter(|t| t.is_named(database.as_deref(), name));
            named.flat_map(|table| &table.fields).collect()
        }
    };
    if let (Some(table), true) = (table, fields.is_empty()) {
        let database = table.database.as_ref().map_or(String::new(), |name| format!("{name}."));
        let message = format!("Unknown table '{database}{}'", table.name);
        return Err(Error::new(code::BAD_TABLE, message));
    }
    Ok(fields.into_iter().filter(|field| !field.invisible).map(Item::of).collect())
}

fn aggregate_in_order(number: usize, of_set_operation: bool) -> Error {
    let (code, result) = match of_set_operation {
        true => (code::AGGREGATE_ORDER_FOR_UNION, "a UNION, EXCEPT or INTERSECT"),
        false => (code::AGGREGATE_ORDER_NON_AGG_QUERY, "the result of a non-aggregated query"),
    };
    let fault = "of ORDER BY contains aggregate function";
    Error::new(code, format!("Expression #{number} {fault} and applies to {result}"))
}
