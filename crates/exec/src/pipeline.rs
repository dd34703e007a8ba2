//! How operators are connected.

use rutile_plan::Physical;
use rutile_types::{Batch, Result};

use crate::memory::Reservation;
use crate::{Execution, operator};

pub(crate) const ALL_ROWS: usize = usize::MAX;

/// Where an operator sends its rows.
pub(crate) struct Output<'c, 'a> {
    /// The consumer takes at most this many rows next. 0 means that it is done.
    pub wanted: usize,
    consume: &'c mut dyn FnMut(&mut Execution<'a>, Batch) -> Result<usize>,
}

impl<'a> Output<'_, 'a> {
    /// Sends as much of `batch` as is wanted, in pieces if need be, and returns what is wanted next.
    pub fn push(&mut self, execution: &mut Execution<'a>, batch: Batch) -> Result<usize> {
        if batch.rows > self.room(execution) {
            let rows: Vec<u32> = (0..batch.rows as u32).collect();
            return self.push_rows(execution, &batch, &rows);
        }
        if batch.rows > 0 {
            self.wanted = (self.consume)(execution, batch)?;
        }
        Ok(self.wanted)
    }

    /// As [`push`](Self::push), for these rows of `batch`.
    pub fn push_rows(
        &mut self,
        execution: &mut Execution<'a>,
        batch: &Batch,
        mut rows: &[u32],
    ) -> Result<usize> {
        while self.wanted > 0 && !rows.is_empty() {
            let (piece, rest) = rows.split_at(rows.len().min(self.room(execution)));
            execution.context.check_interrupt()?;
            self.wanted = (self.consume)(execution, batch.gather(piece))?;
            rows = rest;
        }
        Ok(self.wanted)
    }

    /// The most rows that the next batch may have.
    pub fn room(&self, execution: &Execution<'_>) -> usize {
        self.wanted.min(execution.settings.batch_rows)
    }
}

/// Runs `plan` into `consume`, which returns how many more rows it wants.
pub(crate) fn drive<'a>(
    plan: &Physical,
    execution: &mut Execution<'a>,
    wanted: usize,
    mut consume: impl FnMut(&mut Execution<'a>, Batch) -> Result<usize>,
) -> Result<()> {
    if wanted == 0 {
        return Ok(());
    }
    operator::run(plan, execution, &mut Output { wanted, consume: &mut consume })
}

/// Adds all the rows of `plan` to `rows`.
pub(crate) fn collect_into(
    plan: &Physical,
    execution: &mut Execution<'_>,
    rows: &mut Batch,
    reservation: &mut Reservation<'_>,
) -> Result<()> {
    drive(plan, execution, ALL_ROWS, |_, batch| {
        reservation.grow(batch.memory_bytes())?;
        rows.append(batch);
        Ok(ALL_ROWS)
    })
}

pub(crate) fn empty_batch(plan: &Physical) -> Batch {
    Batch::new(plan.reprs.iter().copied())
}
