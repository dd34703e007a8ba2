//! Files, behind traits that tests replace with a disk that fails.

mod memory;
mod os;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use memory::MemoryFileSystem;
pub use os::OsFileSystem;

use crate::{Error, Result};

pub trait FileSystem: Send + Sync {
    /// Creates the directory if need be, and keeps other stores out until the result is dropped.
    /// Returns `None` if another store has it.
    fn lock_directory(&self, directory: &Path) -> io::Result<Option<DirectoryLock>>;
    fn list(&self, directory: &Path) -> io::Result<Vec<String>>;
    /// Makes earlier creations, renamings and removals durable.
    fn sync_directory(&self, directory: &Path) -> io::Result<()>;
    /// Creates an empty file, in place of any that has the name.
    fn create(&self, path: &Path) -> io::Result<Arc<dyn RawFile>>;
    fn open(&self, path: &Path) -> io::Result<Arc<dyn RawFile>>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
}

pub type DirectoryLock = Box<dyn Send + Sync>;

pub trait RawFile: Send + Sync {
    fn size(&self) -> io::Result<u64>;
    /// Cuts the file short, or extends it with zeros.
    fn resize(&self, size: u64) -> io::Result<()>;
    fn read_exact_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
    fn write_all_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()>;
    /// Makes the contents and the size durable.
    fn sync(&self) -> io::Result<()>;
}

/// A store's directory.
#[derive(Clone)]
pub(crate) struct Directory {
    file_system: Arc<dyn FileSystem>,
    path: PathBuf,
}

impl Directory {
    pub fn lock(file_system: Arc<dyn FileSystem>, path: &Path) -> Result<(Self, DirectoryLock)> {
        let lock = file_system.lock_directory(path)?;
        let lock = lock.ok_or_else(|| Error::DirectoryInUse(path.to_owned()))?;
        Ok((Self { file_system, path: path.to_owned() }, lock))
    }

    pub fn names_with_prefix(&self, prefix: &str) -> Result<Vec<String>> {
        let mut names = self.file_system.list(&self.path)?;
        names.retain(|name| name.starts_with(prefix));
        names.sort();
        Ok(names)
    }

    pub fn create(&self, name: &str) -> Result<File> {
        Ok(File::new(self.file_system.create(&self.path.join(name))?, name))
    }

    pub fn open(&self, name: &str) -> Result<File> {
        Ok(File::new(self.file_system.open(&self.path.join(name))?, name))
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<()> {
        Ok(self.file_system.rename(&self.path.join(from), &self.path.join(to))?)
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        Ok(self.file_system.remove(&self.path.join(name))?)
    }

    pub fn sync(&self) -> Result<()> {
        let synced = self.file_system.sync_directory(&self.path);
        synced.map_err(|error| sync_failed("the data directory", &error))
    }
}

/// An open file that knows its name, for the sake of error messages.
pub(crate) struct File {
    raw: Arc<dyn RawFile>,
    name: String,
    unsynced_bytes: AtomicUsize,
}

/// Background work syncs this often, so that the log's syncs never queue behind much of it.
const PACE_BYTES: usize = 4 << 20;

impl File {
    fn new(raw: Arc<dyn RawFile>, name: &str) -> Self {
        Self { raw, name: name.to_owned(), unsynced_bytes: AtomicUsize::new(0) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn len(&self) -> Result<u64> {
        Ok(self.raw.size()?)
    }

    pub fn set_len(&self, len: u64) -> Result<()> {
        Ok(self.raw.resize(len)?)
    }

    pub fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.raw.read_exact_at(offset, buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.damaged("its length"),
            _ => error.into(),
        })
    }

    pub fn read_vec(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        let mut buffer = vec![0; len];
        self.read(offset, &mut buffer)?;
        Ok(buffer)
    }

    pub fn write(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        Ok(self.raw.write_all_at(offset, bytes)?)
    }

    /// Writes, and syncs now and then.
    pub fn write_paced(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        self.write(offset, bytes)?;
        if self.unsynced_bytes.fetch_add(bytes.len(), Relaxed) >= PACE_BYTES {
            self.sync()?;
        }
        Ok(())
    }

    pub fn sync(&self) -> Result<()> {
        self.unsynced_bytes.store(0, Relaxed);
        self.raw.sync().map_err(|error| sync_failed(&self.name, &error))
    }

    pub fn damaged(&self, part: impl std::fmt::Display) -> Error {
        Error::Corrupt(format!("{}: {part} fails its check", self.name))
    }
}

/// The kernel may drop the pages that it could not write, so a later sync would prove nothing.
fn sync_failed(name: &str, error: &io::Error) -> Error {
    Error::WritesStopped(format!("syncing {name} failed: {error}"))
}
