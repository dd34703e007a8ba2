//! The base: the newest version of every row as of the last checkpoint.
//!
//! Rows are packed into immutable blocks, and the store behind [`Base`] only keeps those blocks
//! and changes its set of them atomically. The runs that find a block by key are in memory, so a
//! read of a cached block never touches that store.

mod checked_pages;
mod redb_base;

use std::sync::Arc;

use foldhash::HashMap;
pub(crate) use redb_base::{BASE_NAME, RedbBase};

use crate::block::Block;
use crate::cache::BlockSource;
use crate::log::LogPosition;
use crate::run::Run;
use crate::{Result, SpaceId, Timestamp};

pub(crate) trait Base: Send {
    /// Reads all but the blocks.
    fn load(&self) -> Result<BaseState>;

    /// Makes all that `fill` does durable, or none of it, and returns the blocks as they are then.
    /// Earlier sources go on reading the blocks as they were.
    fn write(
        &self,
        fill: &mut dyn FnMut(&mut dyn Batch) -> Result<Checkpoint>,
    ) -> Result<Arc<dyn BlockSource>>;

    fn close(&self) -> Result<()>;
}

pub(crate) trait Batch {
    fn read_block(&mut self, id: u64) -> Result<Block>;
    fn add_block(&mut self, space: SpaceId, id: u64, last_key: &[u8], block: &[u8]) -> Result<()>;
    fn remove_block(&mut self, space: SpaceId, id: u64) -> Result<()>;
    /// `None` forgets a space that has no blocks left.
    fn set_space(&mut self, space: SpaceId, summary: Option<SpaceSummary>) -> Result<()>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Checkpoint {
    /// The last commit that the base includes.
    pub through: Timestamp,
    /// Where the log goes on from there.
    pub log: LogPosition,
    /// What only a reader before this timestamp needs may be gone.
    pub safe_point: Timestamp,
    pub next_block_id: u64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct SpaceSummary {
    pub rows: u64,
    pub dropped_at: Option<Timestamp>,
}

#[derive(Default)]
pub(crate) struct BaseSpace {
    pub summary: SpaceSummary,
    pub run: Run,
}

/// The base as one checkpoint left it.
pub(crate) struct BaseState {
    pub checkpoint: Checkpoint,
    pub spaces: HashMap<SpaceId, Arc<BaseSpace>>,
    pub blocks: Arc<dyn BlockSource>,
    pub earliest_drop: Option<Timestamp>,
}

impl BaseState {
    pub fn new(
        checkpoint: Checkpoint,
        spaces: HashMap<SpaceId, Arc<BaseSpace>>,
        blocks: Arc<dyn BlockSource>,
    ) -> Self {
        let earliest_drop = spaces.values().filter_map(|space| space.summary.dropped_at).min();
        Self { checkpoint, spaces, blocks, earliest_drop }
    }
}
