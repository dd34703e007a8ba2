//! History files: the values that a checkpoint replaced or deleted.
//!
//! Each checkpoint writes one file for the commits in `(after, through]`. A row in it is a value
//! with the time in which it was current, `[written, replaced)`. At any timestamp at most one row
//! of a key is current, in the base and all files together, so a past read needs no tombstones and
//! no order among the files. It skips those that end at or before its timestamp, and the collector
//! deletes those that end at or before the safe point.
//!
//! ```text
//! file header | frame with a block... | frame with the index | frame with the index's offset u64
//! frame:        checksum u32 | bytes
//! row's value:  replaced u64 | the old value
//! index entry:  space u64 | end of the block's frame u64 | key length u16 | the block's last key
//! ```

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use crate::block::{Block, BlockBuilder, Row};
use crate::cache::BlockSource;
use crate::format::{self, HEADER_BYTES, checksum, u16_at, u64_at, unseal};
use crate::fs::{Directory, File};
use crate::run::Run;
use crate::{Result, SpaceId, Timestamp};

pub(crate) const HISTORY_PREFIX: &str = "history-";
const FOOTER_BYTES: u64 = 12;
const INDEX_ENTRY_HEADER_BYTES: usize = 18;
const WRITE_BUFFER_BYTES: usize = 256 << 10;

/// It is opened for each read, as reads are rare and the files may be many.
pub(crate) struct HistoryFile {
    directory: Directory,
    pub after: Timestamp,
    pub through: Timestamp,
    index: OnceLock<Index>,
}

struct Index {
    runs: HashMap<SpaceId, Run>,
    /// Block `id` lies between `bounds[id]` and the next.
    bounds: Vec<u64>,
}

impl HistoryFile {
    pub fn new(directory: Directory, after: Timestamp, through: Timestamp) -> Self {
        Self { directory, after, through, index: OnceLock::new() }
    }

    /// The unbroken series of files that ends at `through`, oldest first. Any other file is left
    /// from an unfinished checkpoint or collection, and is removed.
    pub fn recover(directory: &Directory, mut through: Timestamp) -> Result<Vec<Arc<Self>>> {
        let mut files = Vec::new();
        for name in directory.names_with_prefix(HISTORY_PREFIX)?.iter().rev() {
            let parse = |hex| u64::from_str_radix(hex, 16).ok().map(Timestamp);
            let span = name[HISTORY_PREFIX.len()..].split_once('-');
            match span.and_then(|(after, end)| parse(after).zip(parse(end))) {
                Some((after, end)) if end == through => {
                    files.push(Arc::new(Self::new(directory.clone(), after, end)));
                    through = after;
                }
                Some(_) => directory.remove(name)?,
                None => {}
            }
        }
        files.reverse();
        Ok(files)
    }

    fn name(&self) -> String {
        format!("{HISTORY_PREFIX}{:016x}-{:016x}", self.after.0, self.through.0)
    }

    pub fn remove(&self) -> Result<()> {
        self.directory.remove(&self.name())
    }

    pub fn run(&self, space: SpaceId) -> Result<Option<&Run>> {
        Ok(self.index()?.runs.get(&space))
    }

    /// The old value in one of the file's rows, if it had not been replaced by `at`.
    pub fn value_at<'a>(row: Row<'a>, at: Timestamp) -> Option<&'a [u8]> {
        (at.0 < u64_at(row.value, 0)).then(|| &row.value[8..])
    }

    fn index(&self) -> Result<&Index> {
        if let Some(index) = self.index.get() {
            return Ok(index);
        }
        let file = self.directory.open(&self.name())?;
        let footer = file.len()?.saturating_sub(FOOTER_BYTES);
        let start = read_frame(&file, footer, footer + FOOTER_BYTES, |bytes| u64_at(bytes, 0))?;
        let index = read_frame(&file, start, footer, Index::decode)?;
        Ok(self.index.get_or_init(|| index))
    }
}

impl Index {
    fn decode(mut bytes: &[u8]) -> Self {
        let mut index = Self { runs: HashMap::default(), bounds: vec![HEADER_BYTES as u64] };
        while let Some((header, rest)) = bytes.split_at_checked(INDEX_ENTRY_HEADER_BYTES) {
            let (last_key, rest) = rest.split_at(u16_at(header, 16).into());
            let run = index.runs.entry(SpaceId(u64_at(header, 0))).or_default();
            run.push(last_key, index.bounds.len() as u64 - 1);
            index.bounds.push(u64_at(header, 8));
            bytes = rest;
        }
        index
    }
}

impl BlockSource for HistoryFile {
    fn read(&self, id: u64) -> Result<Block> {
        let bounds = &self.index()?.bounds[id as usize..];
        read_frame(&self.directory.open(&self.name())?, bounds[0], bounds[1], Block::new)
    }
}

fn read_frame<T>(file: &File, start: u64, end: u64, decode: fn(&[u8]) -> T) -> Result<T> {
    let frame = file.read_vec(start, end.saturating_sub(start) as usize)?;
    let damaged = || file.damaged(format_args!("the frame at byte {start}"));
    unseal(start, &frame).map(decode).ok_or_else(damaged)
}

/// Writes a history file, space by space and in order of keys.
pub(crate) struct HistoryWriter {
    builder: BlockBuilder,
    frames: Frames,
}

struct Frames {
    file: File,
    written: u64,
    buffer: Vec<u8>,
    index: Vec<u8>,
}

impl HistoryWriter {
    pub fn create(target: &HistoryFile) -> Result<Self> {
        let file = target.directory.create(&target.name())?;
        let frames = Frames { file, written: 0, buffer: format::header(), index: Vec::new() };
        Ok(Self { builder: BlockBuilder::default(), frames })
    }

    pub fn push(&mut self, space: SpaceId, old: Row<'_>, replaced: Timestamp) -> Result<()> {
        self.builder.push(old.key.bytes, old.written, [&replaced.0.to_le_bytes(), old.value]);
        self.builder.emit_full(&mut |block, key| self.frames.push_block(space, block, key))
    }

    pub fn end_space(&mut self, space: SpaceId) -> Result<()> {
        self.builder.emit_all(&mut |block, key| self.frames.push_block(space, block, key))
    }

    pub fn finish(mut self, target: &HistoryFile) -> Result<()> {
        let (start, index) = (self.frames.end(), std::mem::take(&mut self.frames.index));
        self.frames.push(&index);
        self.frames.push(&start.to_le_bytes());
        self.frames.flush()?;
        self.frames.file.sync()?;
        target.directory.sync()
    }
}

impl Frames {
    fn end(&self) -> u64 {
        self.written + self.buffer.len() as u64
    }

    fn push(&mut self, bytes: &[u8]) {
        self.buffer.extend(checksum(self.end(), bytes));
        self.buffer.extend_from_slice(bytes);
    }

    fn push_block(&mut self, space: SpaceId, block: &[u8], last_key: &[u8]) -> Result<()> {
        self.push(block);
        self.index.extend(space.0.to_le_bytes());
        self.index.extend(self.end().to_le_bytes());
        self.index.extend((last_key.len() as u16).to_le_bytes());
        self.index.extend_from_slice(last_key);
        if self.buffer.len() >= WRITE_BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        self.file.write_paced(self.written, &self.buffer)?;
        self.written = self.end();
        self.buffer.clear();
        Ok(())
    }
}
