//! Joins. A method finds candidate pairs for a batch of left rows, by hash or by running the right
//! side again. [`Pairs`] applies the rest of the condition and the kind of join.

use rutile_plan::logical::JoinKind;
use rutile_plan::physical::{Join, JoinMethod};
use rutile_plan::{Binding, Expr, select};
use rutile_types::{Batch, Result, ValueRef};

use crate::Execution;
use crate::key_table::{KeyTable, any_null};
use crate::pipeline::{ALL_ROWS, Output, collect_into, drive, empty_batch};

/// In a left join, the first right row is the one of NULLs.
const NULL_ROW: u32 = 0;
const END_OF_CHAIN: u32 = u32::MAX;

pub(super) fn run<'a>(
    join: &Join,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    match &join.method {
        JoinMethod::Hash { keys } => hash_join(join, keys, execution, output),
        JoinMethod::Loop { bindings } => loop_join(join, bindings, execution, output),
    }
}

fn hash_join<'a>(
    join: &Join,
    keys: &[(Expr, Expr)],
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let mut reservation = execution.memory.reserve();
    let mut right = no_right_rows(join);
    let first_row = right.rows;
    collect_into(&join.right, execution, &mut right, &mut reservation)?;
    if right.rows == 0 && join.kind != JoinKind::Anti {
        return Ok(());
    }

    // Each key leads to a chain of its rows. Built backwards, the chains run forwards.
    let mut table = KeyTable::default();
    let (mut heads, mut next) = (Vec::new(), vec![END_OF_CHAIN; right.rows]);
    if right.rows > first_row {
        let vectors = execution.columns(keys.iter().map(|(_, right)| right), &right)?;
        for row in (first_row..right.rows).rev().filter(|&row| !any_null(&vectors, row)) {
            let (number, _) =
                table.key(&vectors, keys.iter().map(|(_, right)| &right.ty), row).insert();
            heads.resize(table.len(), END_OF_CHAIN);
            next[row] = std::mem::replace(&mut heads[number as usize], row as u32);
        }
        reservation.grow(table.memory_bytes() + 2 * size_of_val(next.as_slice()))?;
    }

    drive(&join.left, execution, output.wanted, |execution, left| {
        let vectors = execution.columns(keys.iter().map(|(left, _)| left), &left)?;
        let mut pairs = Pairs::new(join, &left);
        for row in 0..left.rows {
            let found = table.key(&vectors, keys.iter().map(|(left, _)| &left.ty), row).find();
            let mut candidate = found.map_or(END_OF_CHAIN, |number| heads[number as usize]);
            while candidate != END_OF_CHAIN && pairs.needs_more_for(row) {
                pairs.add(row, candidate);
                candidate = next[candidate as usize];
                if pairs.is_full(execution) && pairs.flush(&right, row, execution, output)? == 0 {
                    return Ok(0);
                }
            }
        }
        pairs.flush(&right, left.rows, execution, output)
    })
}

fn loop_join<'a>(
    join: &Join,
    bindings: &[Binding],
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    let only_tests = matches!(join.kind, JoinKind::Semi | JoinKind::Anti);
    drive(&join.left, execution, output.wanted, |execution, left| {
        let bound = execution.columns(bindings.iter().map(|binding| &binding.value), &left)?;
        let mut pairs = Pairs::new(join, &left);
        let mut right = no_right_rows(join);
        for row in 0..left.rows {
            for (binding, vector) in bindings.iter().zip(&bound) {
                execution.set_outer(binding.slot, vector.get(row));
            }
            let wanted = if only_tests { 1 } else { output.wanted - pairs.left_rows.len() };
            drive(&join.right, execution, wanted, |execution, batch| {
                let count = batch.rows;
                (right.rows..right.rows + count).for_each(|at| pairs.add(row, at as u32));
                right.append(batch);
                if pairs.is_full(execution)
                    || pairs.left_rows.len() >= output.wanted
                    || (only_tests && join.condition.is_some())
                {
                    pairs.flush(&right, row, execution, output)?;
                    right = no_right_rows(join);
                }
                Ok(match only_tests {
                    _ if output.wanted == 0 || !pairs.needs_more_for(row) => 0,
                    true => count * 2,
                    false if output.wanted == ALL_ROWS => ALL_ROWS,
                    false => output.wanted - pairs.left_rows.len(),
                })
            })?;
            if output.wanted == 0 {
                return Ok(0);
            }
        }
        pairs.flush(&right, left.rows, execution, output)
    })
}

fn no_right_rows(join: &Join) -> Batch {
    let mut right = empty_batch(&join.right);
    if join.kind == JoinKind::Left {
        right.columns.iter_mut().for_each(|column| column.push(ValueRef::Null));
        right.rows = 1;
    }
    right
}

/// Candidate pairs of rows for one left batch, in the order of its rows.
struct Pairs<'j> {
    join: &'j Join,
    left: &'j Batch,
    left_rows: Vec<u32>,
    right_rows: Vec<u32>,
    matched: Vec<bool>,
    /// Left rows before this one have sent all that they will.
    settled: usize,
}

impl<'j> Pairs<'j> {
    fn new(join: &'j Join, left: &'j Batch) -> Self {
        let matched = vec![false; left.rows];
        Self { join, left, left_rows: Vec::new(), right_rows: Vec::new(), matched, settled: 0 }
    }

    fn add(&mut self, left_row: usize, right_row: u32) {
        self.left_rows.push(left_row as u32);
        self.right_rows.push(right_row);
        self.matched[left_row] |= self.join.condition.is_none();
    }

    fn needs_more_for(&self, left_row: usize) -> bool {
        matches!(self.join.kind, JoinKind::Inner | JoinKind::Left) || !self.matched[left_row]
    }

    fn is_full(&self, execution: &Execution<'_>) -> bool {
        self.left_rows.len() >= execution.settings.batch_rows
    }

    /// Sends what the pairs so far give. Left rows before `finished` will get no more pairs.
    fn flush<'a>(
        &mut self,
        right: &Batch,
        finished: usize,
        execution: &mut Execution<'a>,
        output: &mut Output<'_, 'a>,
    ) -> Result<usize> {
        execution.spend(self.left_rows.len(), 0)?;
        if let Some(condition) = &self.join.condition {
            let kept = select(condition, &self.paired(right), execution)?;
            for rows in [&mut self.left_rows, &mut self.right_rows] {
                *rows = kept.iter().map(|&at| rows[at as usize]).collect();
            }
            self.left_rows.iter().for_each(|&row| self.matched[row as usize] = true);
        }
        let settling = std::mem::replace(&mut self.settled, finished) as u32..finished as u32;
        let wants_match = self.join.kind == JoinKind::Semi;
        let alone = settling.filter(|&row| self.matched[row as usize] == wants_match);
        let batch = match self.join.kind {
            JoinKind::Inner => self.paired(right),
            JoinKind::Semi | JoinKind::Anti => self.left.gather(&alone.collect::<Vec<_>>()),
            JoinKind::Left => {
                let pairs = self.left_rows.drain(..).zip(self.right_rows.drain(..));
                let mut pairs: Vec<_> = pairs.chain(alone.map(|row| (row, NULL_ROW))).collect();
                pairs.sort_by_key(|&(row, _)| row);
                (self.left_rows, self.right_rows) = pairs.into_iter().unzip();
                self.paired(right)
            }
        };
        self.left_rows.clear();
        self.right_rows.clear();
        output.push(execution, batch)
    }

    fn paired(&self, right: &Batch) -> Batch {
        let mut batch = self.left.gather(&self.left_rows);
        batch.columns.extend(right.columns.iter().map(|column| column.gather(&self.right_rows)));
        batch
    }
}
