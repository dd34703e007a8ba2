//! Files in memory. A store that is closed and opened again over the same one finds its data.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use parking_lot::{Mutex, RwLock};

use super::{DirectoryLock, FileSystem, RawFile};

#[derive(Default)]
pub struct MemoryFileSystem {
    files: Mutex<BTreeMap<PathBuf, Arc<dyn RawFile>>>,
    locks: Mutex<BTreeMap<PathBuf, Weak<()>>>,
}

impl FileSystem for MemoryFileSystem {
    fn lock_directory(&self, directory: &Path) -> io::Result<Option<DirectoryLock>> {
        let mut locks = self.locks.lock();
        let holder = locks.entry(directory.to_owned()).or_default();
        if holder.strong_count() > 0 {
            return Ok(None);
        }
        let lock = Arc::new(());
        *holder = Arc::downgrade(&lock);
        Ok(Some(Box::new(lock)))
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<String>> {
        let files = self.files.lock();
        let inside = files.keys().filter(|path| path.parent() == Some(directory));
        Ok(inside.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect())
    }

    fn sync_directory(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn create(&self, path: &Path) -> io::Result<Arc<dyn RawFile>> {
        let file = Arc::new(RwLock::new(Contents::default()));
        self.files.lock().insert(path.to_owned(), file.clone());
        Ok(file)
    }

    fn open(&self, path: &Path) -> io::Result<Arc<dyn RawFile>> {
        Ok(self.files.lock().get(path).cloned().ok_or(io::ErrorKind::NotFound)?)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut files = self.files.lock();
        let file = files.remove(from).ok_or(io::ErrorKind::NotFound)?;
        files.insert(to.to_owned(), file);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.files.lock().remove(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(())
    }
}

const CHUNK_BYTES: usize = 16 << 10;

/// A sparse file: it grows without copying, and what was never written takes no memory.
#[derive(Default)]
struct Contents {
    size: u64,
    chunks: BTreeMap<u64, Vec<u8>>,
}

/// Cuts `len` bytes at `offset` into a chunk's number, the range in it, and the range in the bytes.
fn pieces(offset: u64, len: usize) -> impl Iterator<Item = (u64, Range<usize>, Range<usize>)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let at = offset + done as u64;
        let start = (at % CHUNK_BYTES as u64) as usize;
        let step = (CHUNK_BYTES - start).min(len - done);
        done += step;
        (step > 0).then(|| (at / CHUNK_BYTES as u64, start..start + step, done - step..done))
    })
}

impl RawFile for RwLock<Contents> {
    fn size(&self) -> io::Result<u64> {
        Ok(self.read().size)
    }

    fn resize(&self, size: u64) -> io::Result<()> {
        let mut contents = self.write();
        contents.size = size;
        contents.chunks.split_off(&size.div_ceil(CHUNK_BYTES as u64));
        if let Some(last) = contents.chunks.get_mut(&(size / CHUNK_BYTES as u64)) {
            last[(size % CHUNK_BYTES as u64) as usize..].fill(0);
        }
        Ok(())
    }

    fn read_exact_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let contents = self.read();
        if offset + buffer.len() as u64 > contents.size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        for (number, in_chunk, in_buffer) in pieces(offset, buffer.len()) {
            let chunk = contents.chunks.get(&number).map_or(&[0; CHUNK_BYTES][..], Vec::as_slice);
            buffer[in_buffer].copy_from_slice(&chunk[in_chunk]);
        }
        Ok(())
    }

    fn write_all_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut contents = self.write();
        contents.size = contents.size.max(offset + bytes.len() as u64);
        for (number, in_chunk, in_bytes) in pieces(offset, bytes.len()) {
            let chunk = contents.chunks.entry(number).or_insert_with(|| vec![0; CHUNK_BYTES]);
            chunk[in_chunk].copy_from_slice(&bytes[in_bytes]);
        }
        Ok(())
    }

    fn sync(&self) -> io::Result<()> {
        Ok(())
    }
}
