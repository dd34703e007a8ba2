//! Plans that all sessions share.
//!
//! A text statement is looked up by its *shape*, the text with each literal replaced by its class.
//! The binder turns most literals into parameters. The others (`ORDER BY 2`, `SELECT 'x'`) decide
//! the plan, so a shape has a few variants, each with the values that it was made for.

use std::sync::Arc;

use quick_cache::sync::Cache;
use rutile_binder::Bound;
use rutile_catalog::{Catalog, Table};
use rutile_kv::LockMode;
use rutile_parser::Shape;
use rutile_plan::{Physical, Statement};
use rutile_types::{Error, Result, ResultColumn};

use crate::node::NodeState;
use crate::statistics::has_drifted;
use crate::table_use::{Wanted, only_adds_rows, read_for_update, written_tables};

/// Longer statements are planned afresh: they are seldom repeated, and their plans are large.
pub(crate) const MAX_CACHED_SQL_BYTES: usize = 16 << 10;
const MAX_VARIANTS: usize = 8;
const CAPACITY_BYTES: u64 = 64 << 20;
/// A plan's memory, estimated from its key.
const PLAN_BYTES: u64 = 2048;
const PLAN_BYTES_PER_KEY_BYTE: u64 = 32;

/// All that is needed to run a statement that reads or writes rows.
pub(crate) struct Plan {
    pub statement: Statement<Physical>,
    pub columns: Option<Arc<[ResultColumn]>>,
    pub into_variables: Vec<String>,
    pub catalog: Arc<Catalog>,
    /// The metadata locks that it needs, by table id.
    pub locks: Vec<(u64, LockMode)>,
    /// Which literals of the shape are its parameters.
    pub lifted: Vec<usize>,
    pub warnings: Vec<Error>,
    pub has_effects: bool,
    /// The shared tables that it names and writes, or locks as a write would.
    pub changed_ids: Vec<u64>,
    pub cacheable: bool,
    row_counts: Vec<(Arc<Table>, u64)>,
}

impl Plan {
    pub fn new(
        bound: Bound,
        catalog: Arc<Catalog>,
        node: &NodeState,
        may_block: bool,
    ) -> Result<Self> {
        let (action, mut wanted) = (&bound.statement.action, Wanted::default());
        let mut changed = written_tables(action);
        for table in &changed {
            wanted.add_related(&catalog, table, LockMode::Shared);
            if !only_adds_rows(action) {
                wanted.add_cascades(&catalog, table, LockMode::Changing);
            }
        }
        read_for_update(&bound.statement.input, &mut changed);
        changed.retain(|table| !table.temporary);
        changed.iter().for_each(|table| wanted.add(table, LockMode::Changing));
        bound.tables.iter().for_each(|table| wanted.add(table, LockMode::Shared));
        let changed_ids = changed.iter().map(|table| table.id).collect();
        let counted = |table: Arc<Table>| (table.clone(), node.row_count(&table));
        Ok(Self {
            row_counts: bound.tables.into_iter().map(counted).collect(),
            statement: node.optimize(bound.statement, may_block)?,
            columns: bound.columns,
            into_variables: bound.into_variables,
            catalog,
            locks: wanted.0.into_iter().collect(),
            lifted: bound.lifted,
            warnings: bound.warnings,
            has_effects: bound.has_effects,
            changed_ids,
            cacheable: bound.cacheable,
        })
    }

    /// The base tables that the statement names, itself or through views.
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.row_counts.iter().map(|(table, _)| table)
    }

    /// Whether the schema and the sizes of the tables are still those that it was made for.
    pub fn is_current(&self, node: &NodeState) -> bool {
        self.catalog.version == node.schema.version()
            && self
                .row_counts
                .iter()
                .all(|(table, then)| !has_drifted(*then, node.row_count(table)))
    }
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
