//! The log in local files.
//!
//! Overwriting a file syncs more than twice as fast as extending it, so the log is a pool of
//! segments that are filled with zeros once and then recycled. A file's name means nothing. Its
//! first sector gives its generation, which is its place in the log, and where the generation
//! before it ended. If no spare segment is ready, the current one simply grows.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

use super::sectors::{offset_of, read_groups, sectors_for, write_group, write_zeros};
use super::{Log, LogPosition};
use crate::format::{self, HEADER_BYTES, SECTOR_BYTES, seal, u64_at, unseal};
use crate::fs::{Directory, File};
use crate::{Error, Result};

pub(crate) const SEGMENT_PREFIX: &str = "log-";
/// Segments start small, so that a first open is quick, and double from there.
const SMALLEST_SEGMENT_SECTORS: u64 = (64 << 10) / SECTOR_BYTES as u64;
const LARGEST_SEGMENT_SECTORS: u64 = (32 << 20) / SECTOR_BYTES as u64;

pub(crate) struct SegmentLog {
    directory: Directory,
    /// The most room that spare segments take.
    spare_sectors: u64,
    head: Mutex<Head>,
    pool: Mutex<Pool>,
    wants_spare: AtomicBool,
}

/// The segment that is being written.
struct Head {
    file: File,
    sectors: u64,
    end: LogPosition,
    buffer: Vec<u8>,
}

struct Segment {
    name: String,
    sectors: u64,
}

#[derive(Default)]
struct Pool {
    /// Full segments that recovery still needs, with their generations, oldest first.
    needed: VecDeque<(u64, Segment)>,
    spare: VecDeque<Segment>,
    /// The size of the segment that is being written.
    head_sectors: u64,
}

impl SegmentLog {
    /// Makes an empty log, unless there is one.
    pub fn create(directory: &Directory) -> Result<()> {
        for name in directory.names_with_prefix(SEGMENT_PREFIX)? {
            if read_label(&directory.open(&name)?)?.is_some() {
                return Ok(());
            }
        }
        let file = directory.create(&segment_name(0))?;
        write_zeros(&file, 0..SMALLEST_SEGMENT_SECTORS)?;
        write_label(&file, LogPosition::START.generation, 0)?;
        directory.sync()
    }

    /// Passes every group from `from` on to `replay`, and makes ready to append after the last.
    pub fn open(
        directory: Directory,
        from: LogPosition,
        spare_bytes: usize,
        replay: &mut dyn FnMut(&[u8]),
    ) -> Result<Self> {
        let (mut pool, mut labelled) = (Pool::default(), BTreeMap::new());
        for name in directory.names_with_prefix(SEGMENT_PREFIX)? {
            let file = directory.open(&name)?;
            let segment = Segment { name, sectors: file.len()? / SECTOR_BYTES as u64 };
            match read_label(&file)? {
                Some((generation, previous_end)) if generation >= from.generation => {
                    labelled.insert(generation, (segment, previous_end));
                }
                Some(_) => pool.spare.push_back(segment),
                // Its zeros may not have reached the disk.
                None => directory.remove(&segment.name)?,
            }
        }
        let LogPosition { mut generation, sector: mut start } = from;
        let head = loop {
            let missing =
                || Error::Corrupt(format!("generation {generation} of the log is missing"));
            let (segment, _) = labelled.remove(&generation).ok_or_else(missing)?;
            let file = directory.open(&segment.name)?;
            if labelled.is_empty() {
                break Head::recover(file, segment.sectors, generation, start, replay)?;
            }
            if let Some(&(_, end)) = labelled.get(&(generation + 1))
                && read_groups(&file, generation, start..end, replay)?.end != end
            {
                return Err(file.damaged("its last group"));
            }
            pool.needed.push_back((generation, segment));
            (generation, start) = (generation + 1, LogPosition::START.sector);
        };
        Ok(Self {
            directory,
            spare_sectors: (spare_bytes / SECTOR_BYTES) as u64,
            head: Mutex::new(head),
            pool: Mutex::new(pool),
            wants_spare: AtomicBool::new(false),
        })
    }

    /// Moves on to a spare segment, if there is one.
    fn roll(&self, head: &mut Head) -> Result<()> {
        let Some(spare) = self.pool.lock().spare.pop_front() else { return Ok(()) };
        let Ok(file) = self.directory.open(&spare.name) else {
            // Commits need not fail because the process is out of file handles.
            self.pool.lock().spare.push_back(spare);
            return Ok(());
        };
        let end = LogPosition { generation: head.end.generation + 1, ..LogPosition::START };
        // If the label landed, it fixes where the old segment ends, so that one cannot go on.
        write_label(&file, end.generation, head.end.sector).map_err(Error::stopping_writes)?;
        let full = Segment { name: head.file.name().to_owned(), sectors: head.sectors };
        self.pool.lock().needed.push_back((head.end.generation, full));
        (head.file, head.sectors, head.end) = (file, spare.sectors, end);
        Ok(())
    }
}

impl Head {
    fn recover(
        file: File,
        sectors: u64,
        generation: u64,
        start: u64,
        replay: &mut dyn FnMut(&[u8]),
    ) -> Result<Self> {
        if sectors < start {
            return Err(file.damaged("its length"));
        }
        let last_group = read_groups(&file, generation, start..sectors, replay)?;
        // The label and the last group may be in the kernel's cache alone, and after a failed
        // sync only writing them again gets them to the disk.
        for doubtful in [0..1, last_group.clone()] {
            let len = offset_of(doubtful.end - doubtful.start) as usize;
            let bytes = file.read_vec(offset_of(doubtful.start), len)?;
            file.write(offset_of(doubtful.start), &bytes)?;
        }
        let end = LogPosition { generation, sector: last_group.end };
        let head = Self { file, sectors, end, buffer: Vec::new() };
        head.erase_until(sectors)?;
        Ok(head)
    }

    /// Removes a partial group, so that its sectors cannot mix with those of the next.
    fn erase_until(&self, debris_end: u64) -> Result<()> {
        self.file.set_len(offset_of(self.sectors))?;
        write_zeros(&self.file, self.end.sector..debris_end.min(self.sectors))?;
        self.file.sync()
    }
}

impl Log for SegmentLog {
    fn append(&self, records: &[&[u8]]) -> Result<()> {
        let head = &mut *self.head.lock();
        let sectors = sectors_for(records);
        if head.end.sector + sectors > head.sectors {
            self.roll(head)?;
        }
        let LogPosition { generation, sector: first } = head.end;
        if let Err(error) = write_group(&head.file, generation, first, records, &mut head.buffer) {
            head.erase_until(first + sectors).map_err(Error::stopping_writes)?;
            return Err(error);
        }
        head.file.sync()?;
        head.end.sector += sectors;
        head.sectors = head.sectors.max(head.end.sector);
        if head.end.sector > head.sectors / 2 {
            let mut pool = self.pool.lock();
            pool.head_sectors = head.sectors;
            self.wants_spare.store(pool.spare.is_empty(), Relaxed);
        }
        Ok(())
    }

    fn end(&self) -> LogPosition {
        self.head.lock().end
    }

    fn trim(&self, position: LogPosition) -> Result<()> {
        let mut surplus = Vec::new();
        let mut pool = self.pool.lock();
        let mut kept: u64 = pool.spare.iter().map(|segment| segment.sectors).sum();
        while let Some((_, segment)) = pool.needed.pop_front_if(|old| old.0 < position.generation) {
            // Recovery reads all of the last segment, so one that grew very large is not reused.
            if kept + segment.sectors <= self.spare_sectors
                && segment.sectors <= 2 * LARGEST_SEGMENT_SECTORS
            {
                kept += segment.sectors;
                pool.spare.push_back(segment);
            } else {
                surplus.push(segment);
            }
        }
        drop(pool);
        surplus.iter().try_for_each(|segment| self.directory.remove(&segment.name))
    }

    fn wants_preparing(&self) -> bool {
        self.wants_spare.load(Relaxed)
    }

    fn prepare(&self) -> Result<()> {
        self.wants_spare.store(false, Relaxed);
        let sectors = match &*self.pool.lock() {
            pool if pool.spare.is_empty() => 2 * pool.head_sectors,
            _ => return Ok(()),
        };
        let largest = LARGEST_SEGMENT_SECTORS.min(self.spare_sectors / 8);
        let sectors = sectors.min(largest).max(SMALLEST_SEGMENT_SECTORS);
        let taken = self.directory.names_with_prefix(SEGMENT_PREFIX)?;
        let name = (0..).map(segment_name).find(|name| taken.binary_search(name).is_err());
        let name = name.unwrap_or_default();
        let file = self.directory.create(&name)?;
        if let Err(error) = write_zeros(&file, 0..sectors) {
            self.directory.remove(&name)?;
            return Err(error);
        }
        file.sync()?;
        self.directory.sync()?;
        self.pool.lock().spare.push_back(Segment { name, sectors });
        self.wants_spare.store(false, Relaxed);
        Ok(())
    }
}

fn segment_name(number: usize) -> String {
    format!("{SEGMENT_PREFIX}{number:04}")
}

fn write_label(file: &File, generation: u64, previous_end: u64) -> Result<()> {
    let mut sector = format::header();
    sector.extend([0; 4]);
    sector.extend(generation.to_le_bytes());
    sector.extend(previous_end.to_le_bytes());
    sector.resize(SECTOR_BYTES, 0);
    seal(0, &mut sector[HEADER_BYTES..]);
    file.write(0, &sector)?;
    file.sync()
}

/// A segment's generation, and the sector at which the generation before it ended.
fn read_label(file: &File) -> Result<Option<(u64, u64)>> {
    if !format::check_header(file)? {
        return Ok(None);
    }
    let sector = file.read_vec(0, SECTOR_BYTES)?;
    let label = unseal(0, &sector[HEADER_BYTES..]).ok_or_else(|| file.damaged("its label"))?;
    Ok(Some((u64_at(label, 0), u64_at(label, 8))))
}
