//! Window functions, over rows that arrive sorted. Rows are held until their partition is whole.
//!
//! ```text
//! partition key   a  a  a  a  b  b        partitions  [0     4) [4 6)
//! order key       1  2  2  3  1  1        peers       [0)[1 3)[3)[4 6)
//! ```
//!
//! Many small partitions are computed together, a column at a time.

mod aggregate;
mod frame;

use std::borrow::Cow;
use std::ops::Range;

use rutile_plan::window::{WindowCall, WindowFunction};
use rutile_plan::{Physical, SortKey};
use rutile_types::{Batch, Data, Error, Result, ValueRef, Vector, code, order};

use super::limit::row_count;
use crate::Execution;
use crate::pipeline::{ALL_ROWS, Output, drive, empty_batch};

/// What the bounds of partitions, peers and frames take for each row.
const BOUNDS_BYTES: usize = 6 * size_of::<u32>();

pub(super) fn run<'a>(
    input: &Physical,
    keys: &[SortKey],
    partition_keys: usize,
    calls: &[WindowCall],
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let window = Window { keys, partition_keys, calls };
    // A bad count or offset is an error even without rows.
    for call in calls {
        count(call, execution)?;
        frame::check(&call.frame, execution)?;
    }
    let mut held = empty_batch(input);
    let mut reservation = execution.memory.reserve();
    drive(input, execution, ALL_ROWS, |execution, batch| {
        let first_new = held.rows.max(1);
        held.append(batch);
        reservation.resize(held.memory_bytes() + held.rows * BOUNDS_BYTES)?;
        let values = Keys::of(&keys[..partition_keys], &held, execution)?;
        if let Some(open) = (first_new..held.rows).rfind(|&row| values.change_at(row)) {
            let rows: Vec<u32> = (0..held.rows as u32).collect();
            let whole = held.gather(&rows[..open]);
            held = held.gather(&rows[open..]);
            window.send(&whole, execution, output)?;
        }
        Ok(if output.wanted == 0 { 0 } else { ALL_ROWS })
    })?;
    if held.rows > 0 && output.wanted > 0 {
        window.send(&held, execution, output)?;
    }
    Ok(())
}

struct Window<'p> {
    keys: &'p [SortKey],
    partition_keys: usize,
    calls: &'p [WindowCall],
}

/// A call's results. Rows may share a value, which is copied only as they are sent.
struct Results {
    values: Vector,
    /// For each row, where its value is.
    picks: Vec<u32>,
}

impl Window<'_> {
    /// Computes and sends whole partitions.
    fn send<'a>(
        &self,
        rows: &Batch,
        execution: &mut Execution<'a>,
        output: &mut Output<'_, 'a>,
    ) -> Result<()> {
        let starts = |keys: Keys<'_>| -> Vec<u32> {
            let changes = (1..rows.rows).filter(|&row| keys.change_at(row));
            [0].into_iter().chain(changes).chain([rows.rows]).map(|row| row as u32).collect()
        };
        let partitions = Partitions {
            rows,
            starts: starts(Keys::of(&self.keys[..self.partition_keys], rows, execution)?),
            peer_starts: starts(Keys::of(self.keys, rows, execution)?),
        };
        let mut reservation = execution.memory.reserve();
        let mut all = Vec::with_capacity(self.calls.len());
        for call in self.calls {
            execution.spend(rows.rows, 0)?;
            let results = partitions.compute(call, execution)?;
            reservation.grow(results.values.memory_bytes() + size_of_val(&*results.picks))?;
            all.push(results);
        }
        let mut sent = 0;
        while sent < rows.rows && output.wanted > 0 {
            let end = rows.rows.min(sent + output.room(execution));
            let mut batch = rows.gather(&(sent as u32..end as u32).collect::<Vec<_>>());
            batch.columns.extend(all.iter().map(|call| call.values.gather(&call.picks[sent..end])));
            execution.spend(0, batch.memory_bytes())?;
            output.push(execution, batch)?;
            sent = end;
        }
        Ok(())
    }
}

struct Keys<'k> {
    keys: &'k [SortKey],
    vectors: Vec<Cow<'k, Vector>>,
}

impl<'k> Keys<'k> {
    fn of(keys: &'k [SortKey], rows: &'k Batch, execution: &mut Execution<'_>) -> Result<Self> {
        Ok(Self { keys, vectors: execution.columns(keys.iter().map(|key| &key.expr), rows)? })
    }

    /// Whether a row differs from the one before it.
    fn change_at(&self, row: usize) -> bool {
        self.keys.iter().zip(&self.vectors).any(|(key, vector)| {
            let ty = &key.expr.ty;
            order::compare(vector.get(row - 1), ty, vector.get(row), ty).is_ne()
        })
    }
}

struct Partitions<'r> {
    rows: &'r Batch,
    /// Both end with the number of rows.
    starts: Vec<u32>,
    peer_starts: Vec<u32>,
}

/// Where a row stands.
struct Place {
    row: u64,
    partition: Range<u64>,
    peers: Range<u64>,
    /// Of its peers within the partition, from 1.
    dense_rank: u64,
}

impl Partitions<'_> {
    fn each<T>(&self, mut value: impl FnMut(&Place) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.rows.rows);
        let (mut partition, mut dense_rank) = (0, 0);
        let span = |bounds: &[u32]| u64::from(bounds[0])..u64::from(bounds[1]);
        for peers in self.peer_starts.windows(2) {
            if peers[0] == self.starts[partition + 1] {
                (partition, dense_rank) = (partition + 1, 0);
            }
            dense_rank += 1;
            let partition = span(&self.starts[partition..]);
            let mut place = Place { row: 0, partition, peers: span(peers), dense_rank };
            for row in span(peers) {
                place.row = row;
                values.push(value(&place));
            }
        }
        values
    }

    fn compute(&self, call: &WindowCall, execution: &mut Execution<'_>) -> Result<Results> {
        let count = count(call, execution)?;
        let own =
            |data: Data| Results { values: data.into(), picks: self.each(|at| at.row as u32) };
        let ints = |value: &dyn Fn(&Place) -> u64| own(Data::Int(self.each(|at| value(at) as i64)));
        let shares = |ratio: fn(&Place) -> (u64, u64)| {
            let divide = |(part, whole): (u64, u64)| part as f64 / whole.max(1) as f64;
            own(Data::Double(self.each(|at| divide(ratio(at)))))
        };
        Ok(match &call.function {
            WindowFunction::RowNumber => ints(&|at| at.row - at.partition.start + 1),
            WindowFunction::Rank => ints(&|at| at.peers.start - at.partition.start + 1),
            WindowFunction::DenseRank => ints(&|at| at.dense_rank),
            WindowFunction::Ntile => ints(&|at| at.tile(count)),
            WindowFunction::PercentRank => {
                shares(|at| (at.peers.start - at.partition.start, at.partition_rows() - 1))
            }
            WindowFunction::CumeDist => {
                shares(|at| (at.peers.end - at.partition.start, at.partition_rows()))
            }
            WindowFunction::Lag => self.neighbour(call, |row| row.checked_sub(count), execution)?,
            WindowFunction::Lead => {
                self.neighbour(call, |row| row.checked_add(count), execution)?
            }
            WindowFunction::FirstValue => self.pick(call, |mut frame| frame.next(), execution)?,
            WindowFunction::LastValue => self.pick(call, |mut f| f.next_back(), execution)?,
            WindowFunction::NthValue => {
                self.pick(call, |mut frame| frame.nth(count as usize - 1), execution)?
            }
            WindowFunction::Aggregate(function) => {
                let frames = frame::frames(&call.frame, self, execution)?;
                let arguments = execution.columns(&call.arguments, self.rows)?;
                aggregate::over_frames(&**function, &arguments, &call.ty, frames, execution)?
            }
        })
    }

    fn neighbour(
        &self,
        call: &WindowCall,
        neighbour_of: impl Fn(u64) -> Option<u64>,
        execution: &mut Execution<'_>,
    ) -> Result<Results> {
        let mut values = execution.column(&call.arguments[0], self.rows)?.into_owned();
        values.append(&*execution.column(&call.arguments[2], self.rows)?);
        let first_default = self.rows.rows as u64;
        let picks = self.each(|at| {
            let neighbour = neighbour_of(at.row).filter(|row| at.partition.contains(row));
            neighbour.unwrap_or(first_default + at.row) as u32
        });
        Ok(Results { values, picks })
    }

    /// The value in one row of each frame.
    fn pick(
        &self,
        call: &WindowCall,
        row_in: impl Fn(Range<u32>) -> Option<u32>,
        execution: &mut Execution<'_>,
    ) -> Result<Results> {
        let mut values = execution.column(&call.arguments[0], self.rows)?.into_owned();
        let null = values.len() as u32;
        values.push(ValueRef::Null);
        let frames = frame::frames(&call.frame, self, execution)?;
        let picks = frames.into_iter().map(|frame| row_in(frame).unwrap_or(null)).collect();
        Ok(Results { values, picks })
    }
}

impl Place {
    fn partition_rows(&self) -> u64 {
        self.partition.end - self.partition.start
    }

    /// Where the rows do not divide evenly, the first tiles have one more.
    fn tile(&self, tiles: u64) -> u64 {
        let (size, larger_tiles) = (self.partition_rows() / tiles, self.partition_rows() % tiles);
        let position = self.row - self.partition.start;
        match position.checked_sub(larger_tiles * (size + 1)) {
            None => position / (size + 1) + 1,
            Some(beyond) => larger_tiles + beyond / size + 1,
        }
    }
}

/// The count among a call's arguments, or 0 if it takes none.
fn count(call: &WindowCall, execution: &mut Execution<'_>) -> Result<u64> {
    let (argument, least) = match call.function {
        WindowFunction::Ntile => (0, 1),
        WindowFunction::NthValue => (1, 1),
        WindowFunction::Lag | WindowFunction::Lead => (1, 0),
        _ => return Ok(0),
    };
    let count = row_count(&call.arguments[argument], execution)?.filter(|&count| count >= least);
    count.map(|count| count as u64).ok_or_else(|| {
        let message = format!("Incorrect arguments to {}", call.function.name());
        Error::new(code::WRONG_ARGUMENTS, message)
    })
}
