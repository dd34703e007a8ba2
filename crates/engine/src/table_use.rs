//! Which tables a statement uses and how, and so which metadata locks it takes.

use std::collections::BTreeMap;
use std::sync::Arc;

use rutile_catalog::{Catalog, ReferenceAction, Table};
use rutile_kv::LockMode;
use rutile_plan::{Action, ExprKind, Logical, OnDuplicate};

/// Modes by table id, which is also the order of locking.
#[derive(Default)]
pub(crate) struct Wanted(pub BTreeMap<u64, LockMode>);

impl Wanted {
    pub fn add(&mut self, table: &Table, mode: LockMode) {
        self.0.entry(table.id).and_modify(|held| *held = held.with(mode)).or_insert(mode);
    }

    /// Adds the tables that a write to `table` may check by foreign keys.
    pub fn add_related(&mut self, catalog: &Catalog, table: &Arc<Table>, mode: LockMode) {
        rutile_exec::related_tables(catalog, table).iter().for_each(|it| self.add(it, mode));
    }

    /// Adds the tables that an update or a delete in `table` may change by foreign keys.
    pub fn add_cascades(&mut self, catalog: &Catalog, table: &Arc<Table>, mode: LockMode) {
        let (mut reached, mut next) = (vec![table.clone()], 0);
        while let Some(parent) = reached.get(next).cloned() {
            for (child, key) in catalog.children_of(&parent) {
                let acts = [key.on_delete, key.on_update]
                    .iter()
                    .any(|it| matches!(it, ReferenceAction::Cascade | ReferenceAction::SetNull));
                if acts && !reached.iter().any(|it| it.id == child.id) {
                    self.add(child, mode);
                    reached.push(child.clone());
                }
            }
            next += 1;
        }
    }
}

pub(crate) fn written_tables(action: &Action) -> Vec<&Arc<Table>> {
    match action {
        Action::Select => Vec::new(),
        Action::Insert(insert) => vec![&insert.target.table],
        Action::Update(update) => update.targets.iter().map(|each| &each.target.table).collect(),
        Action::Delete(delete) => delete.targets.iter().map(|(table, _)| table).collect(),
    }
}

pub(crate) fn only_adds_rows(action: &Action) -> bool {
    matches!(action, Action::Insert(insert) if matches!(insert.on_duplicate, OnDuplicate::Fail))
}

/// Collects the tables whose rows the plan locks exclusively.
pub(crate) fn read_for_update<'a>(plan: &'a Logical, found: &mut Vec<&'a Arc<Table>>) {
    if let Logical::Scan(scan) = plan
        && scan.locking.is_some_and(|locking| locking.exclusive)
    {
        found.push(&scan.table);
    }
    let mut exprs = plan.expressions();
    while let Some(expr) = exprs.pop() {
        if let ExprKind::Subquery(subquery) = &expr.kind {
            read_for_update(&subquery.plan, found);
        }
        exprs.extend(expr.operands());
    }
    plan.inputs().into_iter().for_each(|input| read_for_update(input, found));
}
