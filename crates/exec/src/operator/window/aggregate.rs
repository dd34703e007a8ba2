//! An aggregate over every frame, in linear time, with the accumulators of `GROUP BY`.
//!
//! Each distinct frame is a group. If the frames overlap little, their rows are simply added to
//! them. Otherwise every row is first a group of its own, and frames are merged from two parts:
//!
//! ```text
//!            start     middle    end
//! rows     . . [ a  b  c | d  e ) . .
//! front         abc bc  c              each row merged with those after it, up to the middle
//! back                     de          grows with the end
//! ```
//!
//! When the start passes the middle, the frame's rows become the new front. So a row is merged
//! at most twice, and nothing is ever subtracted, which `MIN` could not do.

use std::borrow::Cow;
use std::ops::Range;

use rutile_plan::{Accumulator, AggregateFunction};
use rutile_types::{BATCH_ROWS, DataType, Repr, Result, Vector};

use super::Results;
use crate::Execution;
use crate::memory::Reservation;

/// Adding each row to this many frames costs no more than merging.
const CHEAP_OVERLAP: usize = 4;
/// The last digits of a sum of doubles depend on its order. MySQL adds a frame's rows from first to
/// last, which is worth this much overlap.
const INEXACT_OVERLAP: usize = 128;

pub(super) fn over_frames(
    function: &dyn AggregateFunction,
    arguments: &[Cow<'_, Vector>],
    ty: &DataType,
    mut frames: Vec<Range<u32>>,
    execution: &mut Execution<'_>,
) -> Result<Results> {
    let rows = frames.len();
    let mut picks = vec![0; rows];
    for row in 1..rows {
        picks[row] = picks[row - 1] + u32::from(frames[row] != frames[row - 1]);
    }
    frames.dedup();

    let overlap = if ty.repr() == Repr::Double { INEXACT_OVERLAP } else { CHEAP_OVERLAP };
    let merges = frames.iter().map(Range::len).sum::<usize>() > rows * overlap;
    let mut groups = Groups {
        accumulator: function.start(),
        arguments,
        count: frames.len() + if merges { rows } else { 0 },
        reservation: execution.memory.reserve(),
    };
    if merges {
        groups.merge_frames(&frames, rows as u32, execution)?;
    } else {
        let numbered = (0..).zip(&frames);
        groups
            .add(numbered.flat_map(|(group, f)| f.clone().map(move |r| (r, group))), execution)?;
    }
    Ok(Results { values: groups.accumulator.finish(frames.len(), execution.context)?, picks })
}

/// The groups of the frames come first, and then any of the rows.
struct Groups<'g, 'a> {
    accumulator: Box<dyn Accumulator>,
    arguments: &'g [Cow<'g, Vector>],
    count: usize,
    reservation: Reservation<'a>,
}

impl Groups<'_, '_> {
    /// Adds each row to the group that it comes with.
    fn add(
        &mut self,
        mut pairs: impl Iterator<Item = (u32, u32)>,
        execution: &mut Execution<'_>,
    ) -> Result<()> {
        loop {
            let (rows, groups): (Vec<u32>, Vec<u32>) = pairs.by_ref().take(BATCH_ROWS).unzip();
            if rows.is_empty() {
                return Ok(());
            }
            let vectors: Vec<_> = self.arguments.iter().map(|all| all.gather(&rows)).collect();
            let vectors: Vec<_> = vectors.iter().collect();
            self.accumulator.update(&vectors, &groups, self.count, execution.context)?;
            self.account(rows.len(), execution)?;
        }
    }

    fn merge_frames(
        &mut self,
        frames: &[Range<u32>],
        rows: u32,
        execution: &mut Execution<'_>,
    ) -> Result<()> {
        let first_row = frames.len() as u32;
        let group_of = |row: u32| (first_row + row) as usize;
        self.add((0..rows).map(|row| (row, first_row + row)), execution)?;
        // The group of the row at the middle serves as the back.
        let (mut start, mut middle, mut end) = (0, 0, 0);
        for (group, frame) in frames.iter().enumerate().filter(|(_, frame)| !frame.is_empty()) {
            if frame.start < start || frame.end < end {
                // Only intervals of months step back, and seldom.
                self.add(frame.clone().map(|row| (row, group as u32)), execution)?;
                continue;
            }
            if frame.start >= end {
                (middle, end) = (frame.start, frame.start);
            } else if frame.start > middle {
                for row in (frame.start + 1..end).rev() {
                    self.merge(group_of(row - 1), group_of(row), execution)?;
                }
                middle = end;
            }
            for row in end.max(middle + 1)..frame.end {
                self.merge(group_of(middle), group_of(row), execution)?;
            }
            (start, end) = (frame.start, frame.end);
            if start < middle {
                self.merge(group, group_of(start), execution)?;
            }
            if middle < end {
                self.merge(group, group_of(middle), execution)?;
            }
        }
        Ok(())
    }

    fn merge(&mut self, into: usize, from: usize, execution: &mut Execution<'_>) -> Result<()> {
        self.accumulator.merge(into, from)?;
        self.account(0, execution)
    }

    fn account(&mut self, rows: usize, execution: &mut Execution<'_>) -> Result<()> {
        self.reservation.resize(self.accumulator.memory_bytes())?;
        execution.spend(rows, 0)
    }
}
