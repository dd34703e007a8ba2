//! Hash aggregation. Without aggregates it is `DISTINCT`, and passes each new group on at once.

use std::borrow::Cow;

use rutile_plan::{Accumulator, AggregateCall, Expr, Physical};
use rutile_types::{Batch, Result, Vector};

use super::sort::sorted_rows;
use crate::Execution;
use crate::key_table::KeyTable;
use crate::pipeline::{ALL_ROWS, Output, drive};

pub(super) fn run<'a>(
    input: &Physical,
    groups: &[Expr],
    calls: &[AggregateCall],
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let streams = calls.is_empty() && !groups.is_empty();
    let mut table = KeyTable::default();
    let mut result = Batch::new(groups.iter().map(|group| group.ty.repr()));
    result.rows = groups.is_empty().into();
    let mut aggregates: Vec<_> = calls.iter().map(Aggregate::new).collect();
    let mut reservation = execution.memory.reserve();

    let wanted = |output: &Output<'_, '_>| if streams { output.wanted } else { ALL_ROWS };
    drive(input, execution, wanted(output), |execution, batch| {
        let mut numbers = vec![0; batch.rows];
        if !groups.is_empty() {
            let new_groups = number_groups(groups, &batch, &mut table, &mut numbers, execution)?;
            if streams {
                output.push(execution, new_groups)?;
            } else {
                result.append(new_groups);
            }
        }
        for aggregate in &mut aggregates {
            aggregate.update(&batch, &numbers, result.rows, execution)?;
        }
        let states: usize = aggregates.iter().map(Aggregate::memory_bytes).sum();
        reservation.resize(table.memory_bytes() + result.memory_bytes() + states)?;
        Ok(wanted(output))
    })?;

    if result.rows > 0 {
        for aggregate in aggregates {
            result.columns.push(aggregate.finish(result.rows, execution)?);
        }
        output.push(execution, result)?;
    }
    Ok(())
}

/// Fills in each row's group, and returns the keys of the groups that are new.
fn number_groups(
    groups: &[Expr],
    batch: &Batch,
    table: &mut KeyTable,
    numbers: &mut [u32],
    execution: &mut Execution<'_>,
) -> Result<Batch> {
    let keys = execution.columns(groups, batch)?;
    let mut first_rows = Vec::with_capacity(batch.rows);
    table.reserve(batch.rows);
    for (row, number) in numbers.iter_mut().enumerate() {
        let is_new;
        (*number, is_new) = table.key(&keys, groups.iter().map(|group| &group.ty), row).insert();
        if is_new {
            first_rows.push(row as u32);
        }
    }
    let columns = keys.iter().map(|key| key.gather(&first_rows)).collect();
    Ok(Batch { columns, rows: first_rows.len() })
}

/// One aggregate, with what `DISTINCT` and `ORDER BY` put in front of its accumulator.
struct Aggregate<'p> {
    call: &'p AggregateCall,
    accumulator: Box<dyn Accumulator>,
    seen: Option<KeyTable>,
    /// With `ORDER BY`: arguments and sort keys, and each row's group, held back until the end.
    held: Batch,
    held_groups: Vec<u32>,
}

impl<'p> Aggregate<'p> {
    fn new(call: &'p AggregateCall) -> Self {
        Self {
            call,
            accumulator: call.function.start(),
            seen: call.distinct.then(KeyTable::default),
            held: Batch::default(),
            held_groups: Vec::new(),
        }
    }

    fn update(
        &mut self,
        batch: &Batch,
        groups: &[u32],
        group_count: usize,
        execution: &mut Execution<'_>,
    ) -> Result<()> {
        let mut vectors = execution.columns(self.call.expressions(), batch)?;
        let mut groups = Cow::Borrowed(groups);
        if let Some(seen) = &mut self.seen {
            let types = self.call.arguments.iter().map(|argument| &argument.ty);
            let mut is_new =
                |row: usize| seen.key(&vectors, types.clone(), row).within(groups[row]).insert().1;
            let rows: Vec<u32> =
                (0..batch.rows as u32).filter(|&row| is_new(row as usize)).collect();
            groups = rows.iter().map(|&row| groups[row as usize]).collect();
            vectors.iter_mut().for_each(|vector| *vector = Cow::Owned(vector.gather(&rows)));
        }
        if self.call.order.is_empty() {
            let arguments: Vec<&Vector> = vectors.iter().map(AsRef::as_ref).collect();
            return self.accumulator.update(&arguments, &groups, group_count, execution.context);
        }
        let columns = vectors.into_iter().map(Cow::into_owned).collect();
        self.held.append(Batch { columns, rows: groups.len() });
        self.held_groups.extend_from_slice(&groups);
        Ok(())
    }

    fn finish(mut self, group_count: usize, execution: &mut Execution<'_>) -> Result<Vector> {
        if self.held.rows > 0 {
            let (arguments, keys) = self.held.columns.split_at(self.call.arguments.len());
            let keys: Vec<&Vector> = keys.iter().collect();
            let order = sorted_rows(&self.call.order, &keys, self.held.rows, ALL_ROWS);
            let sorted: Vec<Vector> =
                arguments.iter().map(|vector| vector.gather(&order)).collect();
            let groups: Vec<u32> =
                order.iter().map(|&row| self.held_groups[row as usize]).collect();
            let sorted: Vec<&Vector> = sorted.iter().collect();
            self.accumulator.update(&sorted, &groups, group_count, execution.context)?;
        }
        self.accumulator.finish(group_count, execution.context)
    }

    fn memory_bytes(&self) -> usize {
        self.accumulator.memory_bytes()
            + self.seen.as_ref().map_or(0, KeyTable::memory_bytes)
            + self.held.memory_bytes()
    }
}
