//! A simulated disk that loses power, fails syncs and fills up.
//!
//! Each file has what the kernel's cache shows, what is durable, and the sector writes in between.
//! A power cut keeps any subset of those, and of the unsynced changes to the directory.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use parking_lot::{Mutex, MutexGuard};
use rutile_kv::fs::{DirectoryLock, FileSystem, RawFile};

const SECTOR_BYTES: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// This operation and all later ones fail.
    Halt,
    /// The next sync fails, and forgets some of what it should have written.
    FailedSync,
    /// From now on no file can grow, or have a hole filled.
    Full,
    /// One write stops part of the way.
    FailedWrite,
}

#[derive(Clone)]
pub struct FaultyDisk(Arc<Mutex<State>>);

struct State {
    rng: Rng,
    files: Vec<Contents>,
    names: BTreeMap<String, usize>,
    durable_names: BTreeMap<String, usize>,
    unsynced_names: Vec<Renaming>,
    /// The fault, and the number of changes to the disk until it strikes.
    planned: Option<(Fault, usize)>,
}

/// Takes away one name and gives another to a file, in one step.
type Renaming = (Option<String>, Option<(String, usize)>);

#[derive(Clone, Default)]
struct Contents {
    cached: Vec<u8>,
    durable: Vec<u8>,
    unsynced: Vec<Change>,
    /// For each sector, whether it has room on the disk.
    allocated: Vec<bool>,
}

#[derive(Clone)]
enum Change {
    Resize(usize),
    Sector(usize, Vec<u8>),
}

fn overwrite(file: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    resize(file, file.len().max(offset + bytes.len()));
    file[offset..offset + bytes.len()].copy_from_slice(bytes);
}

/// `Vec::resize` goes byte by byte in a debug build.
fn resize(file: &mut Vec<u8>, len: usize) {
    file.truncate(len);
    file.append(&mut vec![0; len - file.len()]);
}

impl Contents {
    fn persist(&mut self, mut lands: impl FnMut() -> bool) {
        for change in self.unsynced.drain(..).filter(|_| lands()) {
            match change {
                Change::Resize(len) => resize(&mut self.durable, len),
                Change::Sector(offset, bytes) => overwrite(&mut self.durable, offset, &bytes),
            }
        }
    }
}

impl State {
    fn is_struck(&self, fault: Fault) -> bool {
        self.planned == Some((fault, 0))
    }

    fn rename(&mut self, from: Option<String>, to: Option<(String, usize)>) {
        from.iter().for_each(|name| _ = self.names.remove(name));
        self.names.extend(to.clone());
        self.unsynced_names.push((from, to));
    }

    fn find(&self, path: &Path) -> io::Result<usize> {
        Ok(*self.names.get(&name_of(path)).ok_or(ErrorKind::NotFound)?)
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap().to_str().unwrap().to_owned()
}

impl FaultyDisk {
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(State {
            rng: Rng::with_seed(seed),
            files: Vec::new(),
            names: BTreeMap::new(),
            durable_names: BTreeMap::new(),
            unsynced_names: Vec::new(),
            planned: None,
        })))
    }

    pub fn plan(&self, fault: Fault, after_changes: usize) {
        self.0.lock().planned = Some((fault, after_changes));
    }

    pub fn heal(&self) {
        self.0.lock().planned = None;
    }

    pub fn cut_power(&self) {
        let State { rng, files, names, durable_names, unsynced_names, .. } = &mut *self.0.lock();
        let odds = [0.0, 0.5, 0.9, 1.0][rng.usize(..4)];
        for (from, to) in unsynced_names.drain(..).filter(|_| rng.f64() < odds) {
            from.iter().for_each(|name| _ = durable_names.remove(name));
            durable_names.extend(to);
        }
        *names = durable_names.clone();
        for &file in names.values() {
            files[file].persist(|| rng.f64() < odds);
            files[file].cached = files[file].durable.clone();
        }
    }

    /// The files as a reader sees them.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let state = self.0.lock();
        state
            .names
            .iter()
            .map(|(name, &id)| (name.clone(), state.files[id].cached.clone()))
            .collect()
    }

    pub fn with_files(files: BTreeMap<String, Vec<u8>>) -> Self {
        let disk = Self::new(0);
        let mut state = disk.0.lock();
        for (id, (name, bytes)) in files.into_iter().enumerate() {
            state.files.push(Contents {
                cached: bytes.clone(),
                durable: bytes,
                ..Contents::default()
            });
            state.rename(None, Some((name, id)));
        }
        drop(state);
        disk
    }

    fn change(&self) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.0.lock();
        if let Some((_, countdown)) = &mut state.planned {
            *countdown = countdown.saturating_sub(1);
        }
        if state.is_struck(Fault::Halt) { Err(io::Error::other("halted")) } else { Ok(state) }
    }
}

impl FileSystem for FaultyDisk {
    fn lock_directory(&self, _: &Path) -> io::Result<Option<DirectoryLock>> {
        Ok(Some(Box::new(())))
    }

    fn list(&self, _: &Path) -> io::Result<Vec<String>> {
        Ok(self.0.lock().names.keys().cloned().collect())
    }

    fn sync_directory(&self, _: &Path) -> io::Result<()> {
        let mut state = self.change()?;
        if state.planned.take_if(|planned| *planned == (Fault::FailedSync, 0)).is_some() {
            return Err(io::Error::other("the sync failed"));
        }
        state.durable_names = state.names.clone();
        state.unsynced_names.clear();
        Ok(())
    }

    fn create(&self, path: &Path) -> io::Result<Arc<dyn RawFile>> {
        let mut state = self.change()?;
        let id = state.files.len();
        state.files.push(Contents::default());
        state.rename(None, Some((name_of(path), id)));
        Ok(Arc::new(Handle(self.clone(), id)))
    }

    fn open(&self, path: &Path) -> io::Result<Arc<dyn RawFile>> {
        Ok(Arc::new(Handle(self.clone(), self.0.lock().find(path)?)))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.change()?;
        let id = state.find(from)?;
        state.rename(Some(name_of(from)), Some((name_of(to), id)));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.change()?;
        state.find(path)?;
        state.rename(Some(name_of(path)), None);
        Ok(())
    }
}

struct Handle(FaultyDisk, usize);

impl RawFile for Handle {
    fn size(&self) -> io::Result<u64> {
        Ok(self.0.0.lock().files[self.1].cached.len() as u64)
    }

    fn resize(&self, size: u64) -> io::Result<()> {
        let file = &mut self.0.change()?.files[self.1];
        resize(&mut file.cached, size as usize);
        file.allocated.truncate((size as usize).div_ceil(SECTOR_BYTES));
        file.unsynced.push(Change::Resize(size as usize));
        Ok(())
    }

    fn read_exact_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let cached = &self.0.0.lock().files[self.1].cached;
        let bytes = cached.get(offset as usize..offset as usize + buffer.len());
        buffer.copy_from_slice(bytes.ok_or(ErrorKind::UnexpectedEof)?);
        Ok(())
    }

    fn write_all_at(&self, offset: u64, mut bytes: &[u8]) -> io::Result<()> {
        let state = &mut *self.0.change()?;
        let (mut offset, is_full) = (offset as usize, state.is_struck(Fault::Full));
        let fails = state.planned.take_if(|planned| *planned == (Fault::FailedWrite, 0));
        let fails_at = fails.map(|_| offset + state.rng.usize(..=bytes.len()));
        let file = &mut state.files[self.1];
        while !bytes.is_empty() {
            let sector = offset / SECTOR_BYTES;
            let start = sector * SECTOR_BYTES;
            let (part, rest) = bytes.split_at(bytes.len().min(start + SECTOR_BYTES - offset));
            if fails_at.is_some_and(|at| at <= offset + part.len()) {
                return Err(io::Error::other("the write failed"));
            }
            file.allocated.resize(file.allocated.len().max(sector + 1), false);
            if is_full && !file.allocated[sector] {
                return Err(ErrorKind::StorageFull.into());
            }
            file.allocated[sector] = true;
            overwrite(&mut file.cached, offset, part);
            let whole = &file.cached[start..file.cached.len().min(start + SECTOR_BYTES)];
            file.unsynced.push(Change::Sector(start, whole.to_vec()));
            (offset, bytes) = (offset + part.len(), rest);
        }
        Ok(())
    }

    fn sync(&self) -> io::Result<()> {
        let State { rng, files, planned, .. } = &mut *self.0.change()?;
        let fails = planned.take_if(|planned| *planned == (Fault::FailedSync, 0)).is_some();
        let file = &mut files[self.1];
        file.persist(|| !fails || rng.bool());
        // The length is the journal's business, and is not forgotten as pages are.
        file.unsynced.push(Change::Resize(file.cached.len()));
        if fails {
            return Err(io::Error::other("the sync failed"));
        }
        file.persist(|| true);
        Ok(())
    }
}
