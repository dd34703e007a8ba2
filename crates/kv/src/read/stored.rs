//! One cursor over the rows on disk: those of the base, and for a past read those of history files.

use smallvec::SmallVec;

use super::Reader;
use crate::block::{Block, Row};
use crate::cache::{BlockName, BlockSource};
use crate::history::HistoryFile;
use crate::key::{KeyRange, KeyRef};
use crate::run::Run;
use crate::{Direction, Error, Result};

/// How many rows ahead of a scan their memory is fetched.
const PREFETCH_ROWS: usize = 8;

/// A run, as one reader sees it.
pub(super) struct StoredRun<'a> {
    reader: &'a Reader<'a>,
    run: &'a Run,
    source: &'a dyn BlockSource,
    file: u64,
}

impl<'a> StoredRun<'a> {
    pub fn base(reader: &'a Reader<'a>, run: &'a Run) -> Self {
        Self { reader, run, source: &*reader.view.base.blocks, file: BlockName::BASE_FILE }
    }

    pub fn history(reader: &'a Reader<'a>, file: &'a HistoryFile, run: &'a Run) -> Self {
        Self { reader, run, source: file, file: file.through.0 }
    }

    pub fn get(&self, key: KeyRef<'_>, visit: &mut dyn FnMut(&[u8])) -> Result<bool> {
        // In a history file a key has many rows, which may span blocks.
        for index in self.run.find(key)..self.run.len() {
            let block = self.block(index)?;
            for row in (block.count_below(key)..block.len()).map(|row| block.row(row)) {
                if row.key != key {
                    return Ok(false);
                }
                let value = self.current_value(row);
                if value.is_some() || self.file == BlockName::BASE_FILE {
                    return Ok(value.map(visit).is_some());
                }
            }
        }
        Ok(false)
    }

    /// The row's value, if it was current at the reader's timestamp.
    #[inline]
    fn current_value<'b>(&self, row: Row<'b>) -> Option<&'b [u8]> {
        match self.file {
            _ if row.written > self.reader.at => None,
            BlockName::BASE_FILE => Some(row.value),
            _ => HistoryFile::value_at(row, self.reader.at),
        }
    }

    fn name(&self, index: usize) -> BlockName {
        BlockName { file: self.file, id: self.run.ids()[index] }
    }

    fn cached_block(&self, index: usize) -> Option<Block> {
        self.reader.cache.get(&self.name(index)).inspect(Block::prefetch_slots)
    }

    fn block(&self, index: usize) -> Result<Block> {
        if let Some(block) = self.cached_block(index) {
            return Ok(block);
        }
        if !self.reader.blocking {
            return Err(Error::WouldBlock);
        }
        let name = self.name(index);
        let block = self.source.read(name.id)?;
        self.reader.cache.insert(name, block.clone());
        Ok(block)
    }
}

pub(super) enum Next<'a> {
    /// A row's key, and its value if that is current.
    Row(KeyRef<'a>, Option<&'a [u8]>),
    /// A block must be read first.
    Cold,
    End,
}

pub(super) struct Stored<'a> {
    range: &'a KeyRange,
    direction: Direction,
    /// The cursors that have rows left. The first has the next row, or is cold if any is.
    cursors: SmallVec<[RunCursor<'a>; 1]>,
}

struct RunCursor<'a> {
    run: StoredRun<'a>,
    index: usize,
    /// Block `index`, unless it is cold.
    block: Option<Block>,
    row: usize,
    /// Whether the scan has yet to find its first row.
    seeking: bool,
}

impl<'a> Stored<'a> {
    pub fn new(range: &'a KeyRange, direction: Direction) -> Self {
        Self { range, direction, cursors: SmallVec::new() }
    }

    pub fn add(&mut self, run: StoredRun<'a>) {
        let len = run.run.len();
        let mut index = self.range.near_bound(self.direction).map_or(len, |key| run.run.find(key));
        if self.direction == Direction::Backward {
            index = index.min(len.saturating_sub(1));
        }
        if index < len {
            self.cursors.push(RunCursor { run, index, block: None, row: 0, seeking: true });
        }
    }

    /// Reads the blocks that the cursors wait for.
    pub fn load(&mut self) -> Result<()> {
        let bound = self.range.near_bound(self.direction);
        while let Some(cold) = self.cursors.iter().position(|cursor| cursor.block.is_none()) {
            let cursor = &mut self.cursors[cold];
            let block = cursor.run.block(cursor.index)?;
            let bound = bound.filter(|_| std::mem::take(&mut cursor.seeking));
            let below = bound.map(|bound| block.count_below(bound));
            if !cursor.enter(block, below, self.direction) && !cursor.step_block(self.direction) {
                self.cursors.swap_remove(cold);
            }
        }
        self.choose();
        Ok(())
    }

    #[inline]
    pub fn next(&self) -> Next<'_> {
        let Some(cursor) = self.cursors.first() else { return Next::End };
        let Some(row) = cursor.row() else { return Next::Cold };
        Next::Row(row.key, cursor.run.current_value(row))
    }

    #[inline]
    pub fn advance(&mut self) {
        let cursor = &mut self.cursors[0];
        let Some(block) = &cursor.block else { return };
        block.prefetch_row(step(cursor.row, PREFETCH_ROWS, self.direction));
        cursor.row = step(cursor.row, 1, self.direction);
        if cursor.row >= block.len() {
            if !cursor.step_block(self.direction) {
                self.cursors.swap_remove(0);
            } else if let Some(block) = cursor.run.cached_block(cursor.index) {
                cursor.enter(block, None, self.direction);
            } else {
                return;
            }
        }
        if self.cursors.len() > 1 {
            self.choose();
        }
    }

    /// Puts the cursor with the next row first.
    fn choose(&mut self) {
        let keys = self.cursors.iter().enumerate();
        let keys = keys.filter_map(|(index, cursor)| Some((index, cursor.row()?.key)));
        let nearest = keys.reduce(|a, b| if b.1.precedes(a.1, self.direction) { b } else { a });
        if let Some((index @ 1.., _)) = nearest {
            self.cursors.swap(0, index);
        }
    }
}

impl RunCursor<'_> {
    #[inline]
    fn row(&self) -> Option<Row<'_>> {
        Some(self.block.as_ref()?.row(self.row))
    }

    /// Starts at the block's edge, or beside its first `below` rows. False if no row is left there.
    fn enter(&mut self, block: Block, below: Option<usize>, direction: Direction) -> bool {
        self.row = match direction {
            Direction::Forward => below.unwrap_or(0),
            Direction::Backward => below.unwrap_or(block.len()).wrapping_sub(1),
        };
        (0..PREFETCH_ROWS).for_each(|ahead| block.prefetch_row(step(self.row, ahead, direction)));
        self.row < self.block.insert(block).len()
    }

    /// Returns false at the end of the run.
    fn step_block(&mut self, direction: Direction) -> bool {
        (self.block, self.index) = (None, step(self.index, 1, direction));
        self.index < self.run.run.len()
    }
}

/// Stepping back from zero gives an index past any end.
#[inline]
fn step(index: usize, by: usize, direction: Direction) -> usize {
    match direction {
        Direction::Forward => index + by,
        Direction::Backward => index.wrapping_sub(by),
    }
}
