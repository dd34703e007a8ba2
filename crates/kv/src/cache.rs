//! The cache of blocks. A block never changes and its name is never reused, so nothing goes stale.

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

use crate::block::Block;

/// Where blocks are read from when the cache lacks them.
pub(crate) trait BlockSource: Send + Sync {
    fn read(&self, id: u64) -> crate::Result<Block>;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BlockName {
    /// Tells the history files from one another and from the base.
    pub file: u64,
    pub id: u64,
}

impl BlockName {
    pub const BASE_FILE: u64 = 0;

    pub fn in_base(id: u64) -> Self {
        Self { file: Self::BASE_FILE, id }
    }
}

pub(crate) type BlockCache = Cache<BlockName, Block, BlockWeight>;

#[derive(Clone)]
pub(crate) struct BlockWeight;

impl Weighter<BlockName, Block> for BlockWeight {
    fn weight(&self, _: &BlockName, block: &Block) -> u64 {
        const BOOKKEEPING_BYTES: u64 = 96;
        block.bytes().len() as u64 + BOOKKEEPING_BYTES
    }
}

pub(crate) fn block_cache(bytes: usize) -> BlockCache {
    let options = OptionsBuilder::new()
        .weight_capacity(bytes as u64)
        .estimated_items_capacity((bytes >> 14).max(1))
        .build()
        .expect("both capacities are given");
    Cache::with_options(
        options,
        BlockWeight,
        DefaultHashBuilder::default(),
        DefaultLifecycle::default(),
    )
}
