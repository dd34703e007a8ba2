//! Finds the frame of each row.

use std::cmp::Ordering;
use std::ops::Range;

use rutile_plan::evaluate_value;
use rutile_plan::window::{Edge, Frame, Offset, Reach, illegal_frame};
use rutile_types::{Result, Value, order};

use super::{Partitions, Place};
use crate::Execution;
use crate::operator::limit::row_count;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Start,
    /// Just after the last row.
    End,
}

pub(super) fn check(frame: &Frame, execution: &mut Execution<'_>) -> Result<()> {
    for edge in [&frame.start, &frame.end] {
        let Edge::Offset(offset) = edge else { continue };
        let is_legal = match evaluate_value(&offset.amount, execution)? {
            _ if offset.reach.is_none() => row_count(&offset.amount, execution)?.is_some(),
            Value::Null => false,
            Value::Int(int) => int >= 0 || offset.amount.ty.unsigned,
            Value::Double(double) => double >= 0.0,
            Value::Decimal(decimal) => !decimal.is_negative(),
            Value::Bytes(text) => !text.trim_ascii_start().starts_with(b"-"),
        };
        if !is_legal {
            return Err(illegal_frame(&frame.window_name));
        }
    }
    Ok(())
}

pub(super) fn frames(
    frame: &Frame,
    partitions: &Partitions<'_>,
    execution: &mut Execution<'_>,
) -> Result<Vec<Range<u32>>> {
    let starts = edges(&frame.start, Side::Start, partitions, execution)?;
    let ends = edges(&frame.end, Side::End, partitions, execution)?;
    Ok(starts.into_iter().zip(ends).map(|(start, end)| start..end.max(start)).collect())
}

fn edges(
    edge: &Edge,
    side: Side,
    partitions: &Partitions<'_>,
    execution: &mut Execution<'_>,
) -> Result<Vec<u32>> {
    let at_row = |at: &Place| at.row + u64::from(side == Side::End);
    Ok(match edge {
        Edge::Unbounded => partitions.each(|at| side.of(&at.partition)),
        Edge::Peers => partitions.each(|at| side.of(&at.peers)),
        Edge::CurrentRow => partitions.each(|at| at_row(at) as u32),
        Edge::Offset(offset) => match &**offset {
            Offset { following, reach: Some(reach), .. } => {
                by_value(reach, *following, side, partitions, execution)?
            }
            Offset { following, amount, .. } => {
                let rows = row_count(amount, execution)?.unwrap_or(0) as u64;
                let step = if *following { u64::saturating_add } else { u64::saturating_sub };
                partitions.each(|at| {
                    step(at_row(at), rows).clamp(at.partition.start, at.partition.end) as u32
                })
            }
        },
    })
}

/// Each row's edge is sought from that of the row before, so the whole takes linear time.
fn by_value(
    reach: &Reach,
    following: bool,
    side: Side,
    partitions: &Partitions<'_>,
    execution: &mut Execution<'_>,
) -> Result<Vec<u32>> {
    let keys = execution.column(&reach.key, partitions.rows)?;
    let limits = execution.column(&reach.limit, partitions.rows)?;
    let directed = |order: Ordering| if reach.descending { order.reverse() } else { order };
    let mut edge = 0;
    Ok(partitions.each(|at| {
        if keys.is_null(at.row as usize) {
            return side.of(&at.peers);
        }
        let limit = limits.get(at.row as usize);
        let is_before_edge = |row: u64| {
            let key = keys.get(row as usize);
            let ordering = match (key.is_null(), limit.is_null()) {
                (true, _) => directed(Ordering::Less),
                (_, true) if following => Ordering::Less,
                (_, true) => Ordering::Greater,
                _ => directed(order::compare(key, &reach.key.ty, limit, &reach.limit.ty)),
            };
            ordering.is_lt() || (ordering.is_eq() && side == Side::End)
        };
        edge = at.partition.start.max(edge);
        // A later date can have an earlier limit, as months differ in length.
        while edge > at.partition.start && !is_before_edge(edge - 1) {
            edge -= 1;
        }
        while edge < at.partition.end && is_before_edge(edge) {
            edge += 1;
        }
        edge as u32
    }))
}

impl Side {
    fn of(self, rows: &Range<u64>) -> u32 {
        (if self == Self::Start { rows.start } else { rows.end }) as u32
    }
}
