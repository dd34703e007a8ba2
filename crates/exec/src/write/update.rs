//! `UPDATE`, of one table or of several.

use rutile_plan::{Update, UpdateTarget};
use rutile_types::{Batch, Result};

use super::mutation::Mutation;
use super::row::RowBuilder;
use super::{Changes, target_row};
use crate::key_table::KeyTable;

pub(super) fn run(
    update: &Update,
    mut input: Batch,
    mutation: &mut Mutation<'_, '_>,
) -> Result<Changes> {
    let mut changes = Changes::default();
    mutation.input_may_be_stale = update.targets.len() > 1;
    for UpdateTarget { target, offset, assignments } in &update.targets {
        let table = &*target.table;
        // Only a row's first appearance updates it.
        let mut seen = update.joins.then(KeyTable::default);
        for row in 0..input.rows {
            let Some(old) = target_row(&input, row, table, *offset) else { continue };
            if let Some(seen) = &mut seen {
                let parts = table.primary().parts.iter();
                let key: Vec<_> =
                    parts.clone().map(|part| &input.columns[offset + part.column]).collect();
                if !seen.key(&key, parts.map(|part| &table.columns[part.column].ty), row).insert().1
                {
                    continue;
                }
            }
            let Some(old) = mutation.current(table, old)? else { continue };
            changes.records += 1;
            let builder = RowBuilder { target, number: changes.records, refuses_null: false };
            let mut alone;
            let values = if input.rows == 1 && update.targets.len() == 1 {
                &mut input
            } else {
                alone = input.gather(&[row as u32]);
                &mut alone
            };
            let changed = mutation.attempt(update.ignore, |mutation| {
                let new = builder.assign(assignments, &old, values, *offset, mutation.execution)?;
                new.map(|new| mutation.update(table, &old, &new)).transpose()
            })?;
            match changed.flatten() {
                Some(()) => changes.affected += 1,
                None => changes.unchanged += 1,
            }
        }
    }
    Ok(changes)
}
