//! Merging a delta into the base. Only the blocks that it touches are written again.
//!
//! ```text
//! delta         a              m  n                 z
//! old blocks  [ b c ] [ e f ] [ k m ] [ o p ] [ r s ]
//! new blocks  [ a b c ]  kept  [ k m n ] [ o p ]  ...
//! ```
//!
//! The rows of neighbouring blocks pass through one builder, and so come out packed full.

use std::sync::Arc;

use foldhash::HashMap;

use crate::base::{BaseSpace, Batch, SpaceSummary};
use crate::block::{Block, BlockBuilder, Emit, Row};
use crate::cache::BlockName;
use crate::history::HistoryWriter;
use crate::key::{KeyRange, KeyRef};
use crate::memory::{Delta, DeltaCursor, DeltaSpace, Versions};
use crate::run::Run;
use crate::shared::Shared;
use crate::{Direction, Result, SpaceId, Timestamp};

pub(super) struct Fold<'a> {
    output: Output<'a>,
    builder: BlockBuilder,
    /// Absent if nobody can read before the end of the delta.
    history: Option<&'a mut HistoryWriter>,
    safe_point: Timestamp,
}

/// The new blocks of the space that is being folded.
struct Output<'a> {
    shared: &'a Shared,
    batch: &'a mut dyn Batch,
    next_block_id: &'a mut u64,
    between_blocks: &'a mut dyn FnMut() -> Result<()>,
    obsolete: Vec<u64>,
    space: SpaceId,
    run: Run,
    rows: u64,
}

impl<'a> Fold<'a> {
    pub fn new(
        shared: &'a Shared,
        batch: &'a mut dyn Batch,
        history: Option<&'a mut HistoryWriter>,
        safe_point: Timestamp,
        next_block_id: &'a mut u64,
        between_blocks: &'a mut dyn FnMut() -> Result<()>,
    ) -> Self {
        let (obsolete, space, run) = (Vec::new(), SpaceId(0), Run::default());
        let output =
            Output { shared, batch, next_block_id, between_blocks, obsolete, space, run, rows: 0 };
        Self { output, builder: BlockBuilder::default(), history, safe_point }
    }

    /// Updates `spaces`, and returns the blocks that they no longer use.
    pub fn run(
        mut self,
        delta: &Delta,
        spaces: &mut HashMap<SpaceId, Arc<BaseSpace>>,
    ) -> Result<Vec<u64>> {
        let safe_point = self.safe_point;
        let is_garbage =
            |dropped_at: Option<Timestamp>| dropped_at.is_some_and(|at| at <= safe_point);
        let garbage = spaces.iter().filter(|(_, space)| is_garbage(space.summary.dropped_at));
        let mut ids: Vec<SpaceId> = garbage.map(|(&id, _)| id).chain(delta.space_ids()).collect();
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            let (old, changes) = (spaces.remove(&id).unwrap_or_default(), delta.space(id));
            let dropped_at = old.summary.dropped_at.or(changes.and_then(DeltaSpace::dropped_at));
            (self.output.space, self.output.rows) = (id, old.summary.rows);
            match changes {
                Some(changes) if !is_garbage(dropped_at) => self.fold_space(&old.run, changes)?,
                _ => old.run.ids().iter().try_for_each(|&block| self.output.remove(block))?,
            }
            let run = std::mem::take(&mut self.output.run);
            let summary = SpaceSummary { rows: self.output.rows, dropped_at };
            let exists = run.len() > 0 || dropped_at.is_some() && !is_garbage(dropped_at);
            self.output.batch.set_space(id, exists.then_some(summary))?;
            if exists {
                spaces.insert(id, Arc::new(BaseSpace { summary, run }));
            }
        }
        Ok(self.output.obsolete)
    }

    fn fold_space(&mut self, old: &Run, delta: DeltaSpace<'_>) -> Result<()> {
        let mut changes = delta.seek(&KeyRange::new(&[], None), Direction::Forward);
        for (index, &id) in old.ids().iter().enumerate() {
            let (last_key, is_last) = (old.last_key(index), index + 1 == old.len());
            // Keys past the end go into the last block, or each checkpoint would leave a sliver.
            let is_touched = changes.key().is_some_and(|key| is_last || key <= last_key);
            if is_touched || self.builder.holds_a_sliver() {
                let block = self.output.read(id)?;
                self.fold_block(&block, &mut changes)?;
                self.output.remove(id)?;
            } else {
                self.emit(BlockBuilder::emit_all)?;
                self.output.run.push(last_key.bytes, id);
            }
        }
        while let Some(key) = changes.key() {
            self.fold_key(key, None, &mut changes)?;
        }
        self.emit(BlockBuilder::emit_all)?;
        self.history.as_mut().map_or(Ok(()), |history| history.end_space(self.output.space))
    }

    fn fold_block(&mut self, block: &Block, changes: &mut DeltaCursor<'_>) -> Result<()> {
        for row in (0..block.len()).map(|index| block.row(index)) {
            while let Some(key) = changes.key().filter(|&key| key < row.key) {
                self.fold_key(key, None, changes)?;
            }
            if changes.key() == Some(row.key) {
                self.fold_key(row.key, Some(row), changes)?;
            } else {
                self.builder.push(row.key.bytes, row.written, [row.value, &[]]);
            }
        }
        self.emit(BlockBuilder::emit_full)
    }

    /// Puts a key's newest version into the base, and those before it into the history.
    fn fold_key(
        &mut self,
        key: KeyRef<'_>,
        old: Option<Row<'_>>,
        changes: &mut DeltaCursor<'_>,
    ) -> Result<()> {
        let versions: Versions<'_> = changes.take();
        let versions = versions.chain(old.map(|old| (old.written, Some(old.value))));
        self.output.rows -= u64::from(old.is_some());
        let mut replaced = None;
        for (written, value) in versions {
            match (value, replaced, &mut self.history) {
                (Some(value), None, _) => {
                    self.builder.push(key.bytes, written, [value, &[]]);
                    self.output.rows += 1;
                }
                (Some(value), Some(replaced), Some(history)) if written < replaced => {
                    history.push(self.output.space, Row { key, written, value }, replaced)?;
                }
                _ => {}
            }
            if written <= self.safe_point {
                break;
            }
            replaced = Some(written);
        }
        self.emit(BlockBuilder::emit_full)
    }

    #[inline]
    fn emit(
        &mut self,
        blocks: impl Fn(&mut BlockBuilder, &mut Emit<'_>) -> Result<()>,
    ) -> Result<()> {
        blocks(&mut self.builder, &mut |block, last_key| self.output.add(block, last_key))
    }
}

impl Output<'_> {
    fn read(&mut self, id: u64) -> Result<Block> {
        self.shared
            .cache
            .peek(&BlockName::in_base(id))
            .map_or_else(|| self.batch.read_block(id), Ok)
    }

    fn add(&mut self, block: &[u8], last_key: &[u8]) -> Result<()> {
        (self.between_blocks)()?;
        let id = *self.next_block_id;
        *self.next_block_id += 1;
        self.batch.add_block(self.space, id, last_key, block)?;
        self.shared.cache.insert(BlockName::in_base(id), Block::new(block));
        self.run.push(last_key, id);
        Ok(())
    }

    fn remove(&mut self, id: u64) -> Result<()> {
        self.shared.check_open()?;
        self.obsolete.push(id);
        self.batch.remove_block(self.space, id)
    }
}
