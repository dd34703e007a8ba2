//! `DELETE`, from one table or from several.

use rutile_plan::Delete;
use rutile_types::{Batch, Result};

use super::mutation::Mutation;
use super::{Changes, target_row};

pub(super) fn run(
    delete: &Delete,
    input: &Batch,
    mutation: &mut Mutation<'_, '_>,
) -> Result<Changes> {
    let mut changes = Changes::default();
    mutation.input_may_be_stale = delete.joins;
    for (table, offset) in &delete.targets {
        for row in 0..input.rows {
            let Some(row) = target_row(input, row, table, *offset) else { continue };
            let Some(row) = mutation.current(table, row)? else { continue };
            changes.records += 1;
            let deleted =
                mutation.attempt(delete.ignore, |mutation| mutation.delete(table, &row))?;
            changes.affected += u64::from(deleted.is_some());
        }
    }
    Ok(changes)
}
