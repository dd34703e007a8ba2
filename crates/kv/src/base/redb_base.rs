//! The base in a local redb file.
//!
//! After any failed read or write, redb refuses all others until it is opened again. Whoever
//! meets that state reopens it, so reads go on beside a full disk or a damaged page.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Weak};

use foldhash::HashMap;
use parking_lot::{Mutex, RwLock};
use redb::{
    Database, ReadOnlyTable, ReadableDatabase, ReadableTable, Table, TableDefinition,
    WriteTransaction,
};

use super::checked_pages::CheckedPages;
use super::{Base, BaseSpace, BaseState, Batch, Checkpoint, SpaceSummary};
use crate::block::Block;
use crate::cache::BlockSource;
use crate::format;
use crate::fs::{Directory, File};
use crate::key::Key;
use crate::log::LogPosition;
use crate::{Error, Result, SpaceId, Timestamp};

pub(crate) const BASE_NAME: &str = "base.redb";
const UNFINISHED_NAME: &str = "new-base.redb";
/// Blocks have their own cache. This one is for redb's inner pages and its write buffer.
const REDB_CACHE_BYTES: usize = 4 << 20;

const BLOCKS: TableDefinition<u64, &[u8]> = TableDefinition::new("blocks");
/// From a space and a block to the block's last key.
const FENCES: TableDefinition<(u64, u64), &[u8]> = TableDefinition::new("fences");
/// From a space to its number of rows and the time of its drop.
const SPACES: TableDefinition<u64, (u64, Option<u64>)> = TableDefinition::new("spaces");
const CHECKPOINT: TableDefinition<(), [u64; 5]> = TableDefinition::new("checkpoint");

pub(crate) struct RedbBase(Arc<Handle>);

struct Handle {
    directory: Directory,
    /// Held for the whole of a write.
    state: Mutex<State>,
    failed: AtomicBool,
}

#[derive(Default)]
struct State {
    database: Option<Database>,
    newest: Weak<Snapshot>,
    closed: bool,
}

struct Snapshot {
    handle: Arc<Handle>,
    blocks: RwLock<ReadOnlyTable<u64, &'static [u8]>>,
}

impl RedbBase {
    /// Makes an empty base. It gets its name only when it is whole.
    pub fn create(directory: &Directory) -> Result<()> {
        let file = directory.create(UNFINISHED_NAME)?;
        file.write(0, &format::header())?;
        let database = open_database(file)?;
        let (through, safe_point) = (Timestamp(0), Timestamp(0));
        let empty = Checkpoint { through, log: LogPosition::START, safe_point, next_block_id: 0 };
        stage(&database, &mut |_| Ok(empty))?.0.commit().map_err(convert)?;
        database.close().map_err(convert)?;
        directory.rename(UNFINISHED_NAME, BASE_NAME)?;
        directory.sync()
    }

    pub fn new(directory: Directory) -> Self {
        let failed = AtomicBool::new(false);
        Self(Arc::new(Handle { directory, state: Mutex::default(), failed }))
    }

    fn snapshot(&self, state: &mut State) -> Result<Arc<dyn BlockSource>> {
        let blocks = RwLock::new(blocks_of(self.0.database(state)?)?);
        let snapshot = Arc::new(Snapshot { handle: self.0.clone(), blocks });
        state.newest = Arc::downgrade(&snapshot);
        Ok(snapshot)
    }
}

impl Handle {
    /// The database, opened afresh if it has failed.
    fn database<'a>(&self, state: &'a mut State) -> Result<&'a Database> {
        if state.closed {
            return Err(Error::Closed);
        }
        if self.failed.swap(false, SeqCst) {
            state.database = None;
        }
        match &mut state.database {
            Some(database) => Ok(database),
            vacant => {
                let file = self.directory.open(BASE_NAME)?;
                if !format::check_header(&file)? {
                    return Err(file.damaged("its header"));
                }
                let database = open_database(file)?;
                if let Some(newest) = state.newest.upgrade() {
                    *newest.blocks.write() = blocks_of(&database)?;
                }
                Ok(vacant.insert(database))
            }
        }
    }
}

impl Base for RedbBase {
    fn load(&self) -> Result<BaseState> {
        let state = &mut *self.0.state.lock();
        let database = self.0.database(state)?;
        let checkpoint = read_checkpoint(database).map_err(convert)?;
        let spaces = read_spaces(database).map_err(convert)?;
        Ok(BaseState::new(checkpoint, spaces, self.snapshot(state)?))
    }

    fn write(
        &self,
        fill: &mut dyn FnMut(&mut dyn Batch) -> Result<Checkpoint>,
    ) -> Result<Arc<dyn BlockSource>> {
        let state = &mut *self.0.state.lock();
        let (transaction, checkpoint) =
            stage(self.0.database(state)?, fill).inspect_err(|error| {
                self.0.failed.fetch_or(!matches!(error, Error::Closed), SeqCst);
            })?;
        // From here on the file may be ahead of the caller, who would fold the same commits twice.
        if let Err(error) = transaction.commit().map_err(convert) {
            self.0.failed.store(true, SeqCst);
            if matches!(error, Error::WritesStopped(_)) {
                return Err(error);
            }
            let found = self
                .0
                .database(state)
                .and_then(|reopened| read_checkpoint(reopened).map_err(convert));
            if found.map_err(Error::stopping_writes)? != checkpoint {
                return Err(error);
            }
        }
        self.snapshot(state).map_err(Error::stopping_writes)
    }

    fn close(&self) -> Result<()> {
        let mut state = self.0.state.lock();
        state.closed = true;
        match state.database.take() {
            Some(database) if !self.0.failed.load(SeqCst) => database.close().map_err(convert),
            _ => Ok(()),
        }
    }
}

impl BlockSource for Snapshot {
    fn read(&self, id: u64) -> Result<Block> {
        let attempt = || read_block(&*self.blocks.read(), id);
        attempt().or_else(|_| {
            // Nobody else fails a write or reopens the file while this lock is held.
            let state = &mut *self.handle.state.lock();
            self.handle.database(state)?;
            attempt().or_else(|_| {
                self.handle.failed.store(true, SeqCst);
                self.handle.database(state)?;
                attempt()
            })
        })
    }
}

fn open_database(file: File) -> Result<Database> {
    let mut builder = Database::builder();
    builder
        .set_cache_size(REDB_CACHE_BYTES)
        .create_with_backend(CheckedPages(file))
        .map_err(convert)
}

fn blocks_of(database: &Database) -> Result<ReadOnlyTable<u64, &'static [u8]>> {
    database.begin_read().map_err(convert)?.open_table(BLOCKS).map_err(convert)
}

fn read_block(blocks: &impl ReadableTable<u64, &'static [u8]>, id: u64) -> Result<Block> {
    let found = blocks.get(id).map_err(convert)?;
    let found = found.ok_or_else(|| Error::Corrupt(format!("{BASE_NAME} lacks block {id}")))?;
    Ok(Block::new(found.value()))
}

type Spaces = HashMap<SpaceId, Arc<BaseSpace>>;

fn read_checkpoint(database: &Database) -> Result<Checkpoint, redb::Error> {
    let transaction = database.begin_read()?;
    let stored = transaction.open_table(CHECKPOINT)?.get(())?.map(|stored| stored.value());
    let [through, generation, sector, safe_point, next_block_id] =
        stored.ok_or_else(|| redb::Error::Corrupted("it has no checkpoint".to_owned()))?;
    Ok(Checkpoint {
        through: Timestamp(through),
        log: LogPosition { generation, sector },
        safe_point: Timestamp(safe_point),
        next_block_id,
    })
}

fn read_spaces(database: &Database) -> Result<Spaces, redb::Error> {
    let transaction = database.begin_read()?;
    let (fences, mut spaces) = (transaction.open_table(FENCES)?, Spaces::default());
    for entry in transaction.open_table(SPACES)?.iter()? {
        let (id, (rows, dropped_at)) = entry.map(|(id, summary)| (id.value(), summary.value()))?;
        let mut blocks = Vec::new();
        for fence in fences.range((id, 0)..=(id, u64::MAX))? {
            let (block, last_key) = fence?;
            blocks.push((Key::from_slice(last_key.value()), block.value().1));
        }
        blocks.sort_unstable();
        let summary = SpaceSummary { rows, dropped_at: dropped_at.map(Timestamp) };
        let mut space = BaseSpace { summary, ..BaseSpace::default() };
        blocks.iter().for_each(|(last_key, block)| space.run.push(last_key, *block));
        spaces.insert(SpaceId(id), Arc::new(space));
    }
    Ok(spaces)
}

/// Does all of a write but commit it.
fn stage(
    database: &Database,
    fill: &mut dyn FnMut(&mut dyn Batch) -> Result<Checkpoint>,
) -> Result<(WriteTransaction, Checkpoint)> {
    let mut transaction = database.begin_write().map_err(convert)?;
    // This also commits in two phases, so recovery never reads a page that a crash has torn.
    transaction.set_quick_repair(true);
    let checkpoint = fill(&mut Tables {
        blocks: transaction.open_table(BLOCKS).map_err(convert)?,
        fences: transaction.open_table(FENCES).map_err(convert)?,
        spaces: transaction.open_table(SPACES).map_err(convert)?,
    })?;
    let Checkpoint { through, log, safe_point, next_block_id } = checkpoint;
    let stored = [through.0, log.generation, log.sector, safe_point.0, next_block_id];
    transaction.open_table(CHECKPOINT).map_err(convert)?.insert((), stored).map_err(convert)?;
    Ok((transaction, checkpoint))
}

struct Tables<'a> {
    blocks: Table<'a, u64, &'static [u8]>,
    fences: Table<'a, (u64, u64), &'static [u8]>,
    spaces: Table<'a, u64, (u64, Option<u64>)>,
}

impl Batch for Tables<'_> {
    fn read_block(&mut self, id: u64) -> Result<Block> {
        read_block(&self.blocks, id)
    }

    fn add_block(&mut self, space: SpaceId, id: u64, last_key: &[u8], block: &[u8]) -> Result<()> {
        self.blocks.insert(id, block).map_err(convert)?;
        self.fences.insert((space.0, id), last_key).map(drop).map_err(convert)
    }

    fn remove_block(&mut self, space: SpaceId, id: u64) -> Result<()> {
        self.blocks.remove(id).map_err(convert)?;
        self.fences.remove((space.0, id)).map(drop).map_err(convert)
    }

    fn set_space(&mut self, space: SpaceId, summary: Option<SpaceSummary>) -> Result<()> {
        let changed = match summary {
            Some(SpaceSummary { rows, dropped_at }) => {
                self.spaces.insert(space.0, (rows, dropped_at.map(|at| at.0)))
            }
            None => self.spaces.remove(space.0),
        };
        changed.map(drop).map_err(convert)
    }
}

fn convert(error: impl Into<redb::Error>) -> Error {
    match error.into() {
        redb::Error::Io(error) => error.into(),
        redb::Error::Corrupted(what) => Error::Corrupt(format!("{BASE_NAME}: {what}")),
        other => io::Error::other(format!("{BASE_NAME}: {other}")).into(),
    }
}
