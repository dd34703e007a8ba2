//! Reads a table through one of its indexes.

use rutile_kv::{LockMode, OnConflict, Read};
use rutile_plan::evaluate_value;
use rutile_plan::logical::{Locking, OnLocked};
use rutile_plan::physical::{self, IndexRange, Point, Scan};
use rutile_table::{Bound, Cursor, KeyPrefix, KeyRange, merge_ranges};
use rutile_types::{Result, Value};

use crate::pipeline::Output;
use crate::{Execution, Settings};

/// About what one key range takes in memory.
const RANGE_BYTES: usize = 128;

pub(super) fn run<'a>(
    scan: &Scan,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let mut cursor = open(scan, execution)?;
    while output.wanted > 0 && !cursor.is_done() {
        let room = output.room(execution);
        let batch = cursor.next_batch(execution.transaction, room)?;
        execution.spend(batch.rows, batch.memory_bytes())?;
        output.push(execution, batch)?;
    }
    Ok(())
}

#[inline]
pub(super) fn open<'s>(scan: &'s Scan, execution: &mut Execution<'_>) -> Result<Cursor<'s>> {
    let mut ranges = Vec::with_capacity(scan.ranges.len());
    for range in &scan.ranges {
        add_key_ranges(scan, range, execution, &mut ranges)?;
    }
    if ranges.len() > 1 {
        execution.spend(ranges.len(), 0)?;
        merge_ranges(&mut ranges);
    }
    let read = read_mode(scan.locking, &execution.settings);
    Ok(Cursor::new(&scan.table, scan.index, ranges, &scan.columns, read)
        .backward(scan.backward)
        .index_only(scan.index_only && matches!(read, Read::Snapshot)))
}

pub(super) fn read_mode(locking: Option<Locking>, settings: &Settings) -> Read {
    let shared = Locking { exclusive: false, on_locked: OnLocked::Wait, implied: true };
    // Under `READ COMMITTED` a write does not lock what it only reads.
    let locking = locking.filter(|lock| settings.lock_gaps || lock.exclusive || !lock.implied);
    let Some(locking) = locking.or(settings.lock_all_reads.then_some(shared)) else {
        return Read::Snapshot;
    };
    Read::Locking {
        mode: if locking.exclusive { LockMode::Exclusive } else { LockMode::Shared },
        gaps: settings.lock_gaps,
        on_conflict: match locking.on_locked {
            OnLocked::Wait => OnConflict::Wait,
            OnLocked::Fail => OnConflict::Fail,
            OnLocked::Skip => OnConflict::Skip,
        },
    }
}

/// Adds a key range for each combination of the range's points.
fn add_key_ranges(
    scan: &Scan,
    range: &IndexRange,
    execution: &mut Execution<'_>,
    ranges: &mut Vec<KeyRange>,
) -> Result<()> {
    let mut prefixes = vec![KeyPrefix::new(&scan.table, scan.index)];
    let mut reservation = execution.memory.reserve();
    for points in &range.points {
        reservation.grow((prefixes.len() * RANGE_BYTES).saturating_mul(points.len()))?;
        let shorter = prefixes.len();
        for point in points {
            match point {
                Point::Null => {
                    (0..shorter).for_each(|at| prefixes.extend(prefixes[at].clone().null()))
                }
                Point::Equal(expr) => {
                    let value = evaluate_value(expr, execution)?;
                    for at in 0..shorter {
                        prefixes.extend(prefixes[at].clone().equal(value.as_ref(), &expr.ty));
                    }
                }
            }
        }
        prefixes.drain(..shorter);
    }
    if let Some(pattern) = &range.like {
        if let Value::Bytes(pattern) = evaluate_value(pattern, execution)? {
            ranges.extend(prefixes.into_iter().map(|prefix| prefix.like(&pattern)));
        }
        return Ok(());
    }
    if range.low.is_none() && range.high.is_none() {
        ranges.extend(prefixes.into_iter().map(KeyPrefix::all));
        return Ok(());
    }
    let mut value_of = |bound: &Option<physical::Bound>| match bound {
        Some(bound) => evaluate_value(&bound.value, execution),
        None => Ok(Value::Null),
    };
    let values = [value_of(&range.low)?, value_of(&range.high)?];
    let [low, high] =
        [(&range.low, &values[0]), (&range.high, &values[1])].map(|(bound, value)| {
            let bound = bound.as_ref()?;
            Some(Bound { value: value.as_ref(), ty: &bound.value.ty, inclusive: bound.inclusive })
        });
    ranges.extend(prefixes.into_iter().filter_map(|prefix| prefix.between(low, high)));
    Ok(())
}
