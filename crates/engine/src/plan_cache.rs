//! Plans that all sessions share.
//!
//! A text statement is looked up by its *shape*, the text with each literal replaced by its class.
//! The binder turns most literals into parameters. The others (`ORDER BY 2`, `SELECT 'x'`) decide
//! the plan, so a shape has a few variants, each with the values that it was made for.

use std::sync::Arc;

use quick_cache::sync::Cache;
use rutile_binder::Bound;
use rutile_catalog::{Catalog, Table};
use rutile_optimizer::Statistics;
use rutile_parser::Shape;
use rutile_plan::{Action, ExprKind, Logical, Physical, Statement};
use rutile_types::{Error, Result, ResultColumn};

use crate::node::NodeState;

/// Longer statements are planned afresh: they are seldom repeated, and their plans are large.
pub(crate) const MAX_CACHED_SQL_BYTES: usize = 16 << 10;
const MAX_VARIANTS: usize = 8;
const CAPACITY_BYTES: u64 = 64 << 20;
/// A plan's memory, estimated from its key.
const PLAN_BYTES: u64 = 2048;
const PLAN_BYTES_PER_KEY_BYTE: u64 = 32;
/// A plan is made again once a table is this many times larger or smaller, plus a few rows.
const ROW_COUNT_DRIFT: u64 = 2;
const ROW_COUNT_SLACK: u64 = 16;

/// All that is needed to run a statement that reads or writes rows.
pub(crate) struct Plan {
    pub statement: Statement<Physical>,
    pub columns: Option<Arc<[ResultColumn]>>,
    pub into_variables: Vec<String>,
    pub catalog: Arc<Catalog>,
    /// Whose metadata locks it needs.
    pub table_ids: Vec<u64>,
    /// Which literals of the shape are its parameters.
    pub lifted: Vec<usize>,
    pub warnings: Vec<Error>,
    pub has_effects: bool,
    /// Whether it writes, or locks as a write would.
    pub locks_exclusively: bool,
    pub cacheable: bool,
    row_counts: Vec<(Arc<Table>, u64)>,
}

impl Plan {
    pub fn new(bound: Bound, catalog: Arc<Catalog>, node: &NodeState) -> Result<Self> {
        let written: Vec<&Arc<Table>> = match &bound.statement.action {
            Action::Select => Vec::new(),
            Action::Insert(insert) => vec![&insert.target.table],
            Action::Update(update) => {
                update.targets.iter().map(|each| &each.target.table).collect()
            }
            Action::Delete(delete) => delete.targets.iter().map(|(table, _)| table).collect(),
        };
        let related = written.iter().flat_map(|table| rutile_exec::related_tables(&catalog, table));
        let mut table_ids: Vec<u64> =
            related.chain(bound.tables.clone()).map(|table| table.id).collect();
        table_ids.sort_unstable();
        table_ids.dedup();
        let locks_exclusively = written.iter().any(|table| !table.temporary)
            || reads_for_update(&bound.statement.input);
        let counted = |table: Arc<Table>| (table.clone(), node.row_count(&table));
        Ok(Self {
            row_counts: bound.tables.into_iter().map(counted).collect(),
            statement: node.optimize(bound.statement)?,
            columns: bound.columns,
            into_variables: bound.into_variables,
            catalog,
            table_ids,
            lifted: bound.lifted,
            warnings: bound.warnings,
            has_effects: bound.has_effects,
            locks_exclusively,
            cacheable: bound.cacheable,
        })
    }

    /// Whether the schema and the sizes of the tables are still those that it was made for.
    pub fn is_current(&self, node: &NodeState) -> bool {
        let near = |a: u64, b: u64| a <= b * ROW_COUNT_DRIFT + ROW_COUNT_SLACK;
        self.catalog.version == node.schema.version()
            && self.row_counts.iter().all(|(table, then)| {
                let now = node.row_count(table);
                near(now, *then) && near(*then, now)
            })
    }
}

fn reads_for_update(plan: &Logical) -> bool {
    let mut found = matches!(plan, Logical::Scan(scan) if scan.locking.is_some_and(|l| l.exclusive) && !scan.table.temporary);
    let mut exprs = plan.expressions();
    while let Some(expr) = exprs.pop() {
        found |=
            matches!(&expr.kind, ExprKind::Subquery(subquery) if reads_for_update(&subquery.plan));
        exprs.extend(expr.operands());
    }
    found || plan.inputs().into_iter().any(reads_for_update)
}

pub(crate) struct PlanCache(Cache<Vec<u8>, Arc<[Variant]>, Weigher>);

#[derive(Clone)]
struct Variant {
    /// The literals that are not parameters, by their place in the shape.
    fixed: Vec<(usize, Vec<u8>)>,
    plan: Arc<Plan>,
}

/// The literals of a text statement.
#[derive(Clone, Copy)]
pub(crate) struct Literals<'a> {
    pub shape: &'a Shape,
    pub sql: &'a [u8],
}

impl Variant {
    fn serves(&self, literals: Option<Literals<'_>>) -> bool {
        literals.is_none_or(|Literals { shape, sql }| {
            self.fixed.iter().all(|(at, value)| shape.value(*at, sql) == value)
        })
    }
}

impl PlanCache {
    pub fn get(&self, key: &[u8], literals: Option<Literals<'_>>) -> Option<Arc<Plan>> {
        let variants = self.0.get(key)?;
        variants.iter().find(|variant| variant.serves(literals)).map(|variant| variant.plan.clone())
    }

    pub fn insert(&self, key: &[u8], literals: Option<Literals<'_>>, plan: Arc<Plan>) {
        let fixed = literals.into_iter().flat_map(|Literals { shape, sql }| {
            let is_fixed = |at: &usize| plan.lifted.binary_search(at).is_err();
            (0..shape.literals().len())
                .filter(is_fixed)
                .map(move |at| (at, shape.value(at, sql).to_vec()))
        });
        let newest = Variant { fixed: fixed.collect(), plan };
        let older = self.0.peek(key).unwrap_or_default();
        let others = older.iter().filter(|variant| !variant.serves(literals)).cloned();
        self.0
            .insert(key.to_vec(), [newest].into_iter().chain(others).take(MAX_VARIANTS).collect());
    }
}

impl Default for PlanCache {
    fn default() -> Self {
        const EXPECTED_SHAPES: usize = 1024;
        Self(Cache::with_weighter(EXPECTED_SHAPES, CAPACITY_BYTES, Weigher))
    }
}

#[derive(Clone)]
struct Weigher;

impl quick_cache::Weighter<Vec<u8>, Arc<[Variant]>> for Weigher {
    fn weight(&self, key: &Vec<u8>, variants: &Arc<[Variant]>) -> u64 {
        let fixed = variants.iter().flat_map(|variant| &variant.fixed);
        let fixed_bytes: usize = fixed.map(|(_, value)| 2 * value.len()).sum();
        variants.len() as u64 * (PLAN_BYTES + PLAN_BYTES_PER_KEY_BYTE * key.len() as u64)
            + fixed_bytes as u64
    }
}
