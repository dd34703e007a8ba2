//! The file under redb, with a checksum on every page.
//!
//! redb trusts what it reads, so a flipped bit could become a wrong row or a panic. Here it never
//! sees a damaged page, be it one of rows or one of its own bookkeeping.
//!
//! ```text
//! a sector with the file header | frame...        frame:  checksum u32 | 4,096 bytes of redb's
//! ```
//!
//! redb overwrites only one page that is in use, its header. That lies in one sector together
//! with its checksum, so a crash cannot part them.

use std::{fmt, io};

use redb::{BackendError, StorageBackend};

use crate::Result;
use crate::format::{SECTOR_BYTES, is_zero, seal, unseal};
use crate::fs::File;

const PAGE_BYTES: usize = 4096;
const CHECKSUM_BYTES: usize = 4;
const FRAME_BYTES: usize = CHECKSUM_BYTES + PAGE_BYTES;
/// The most that one call to the file reads or writes.
const CHUNK_BYTES: usize = 64 * PAGE_BYTES;

pub(super) struct CheckedPages(pub File);

fn frame_offset(page: u64) -> u64 {
    SECTOR_BYTES as u64 + page * FRAME_BYTES as u64
}

impl CheckedPages {
    fn read_pages(&self, first: u64, pages: &mut [u8]) -> Result<()> {
        let firsts = (first..).step_by(CHUNK_BYTES / PAGE_BYTES);
        for (first, chunk) in firsts.zip(pages.chunks_mut(CHUNK_BYTES)) {
            let len = chunk.len() / PAGE_BYTES * FRAME_BYTES;
            let frames = self.0.read_vec(frame_offset(first), len)?;
            let pairs = frames.chunks(FRAME_BYTES).zip(chunk.chunks_mut(PAGE_BYTES));
            for (number, (frame, page)) in (first..).zip(pairs) {
                // Of the pages that were never written, redb reads only a new file's header.
                if unseal(number, frame).is_none() && !(number == 0 && is_zero(frame)) {
                    return Err(self.0.damaged(format_args!("page {number}")));
                }
                page.copy_from_slice(&frame[CHECKSUM_BYTES..]);
            }
        }
        Ok(())
    }

    fn write_pages(&self, first: u64, pages: &[u8]) -> Result<()> {
        let firsts = (first..).step_by(CHUNK_BYTES / PAGE_BYTES);
        for (first, chunk) in firsts.zip(pages.chunks(CHUNK_BYTES)) {
            let mut frames = Vec::with_capacity(chunk.len() / PAGE_BYTES * FRAME_BYTES);
            for (number, page) in (first..).zip(chunk.chunks(PAGE_BYTES)) {
                let start = frames.len();
                frames.extend([0; CHECKSUM_BYTES]);
                frames.extend_from_slice(page);
                seal(number, &mut frames[start..]);
            }
            self.0.write_paced(frame_offset(first), &frames)?;
        }
        Ok(())
    }

    /// The whole pages around `len` bytes that begin `skip` bytes into page `first`.
    fn pages_around(&self, first: u64, skip: usize, len: usize) -> Result<Vec<u8>> {
        let mut pages = vec![0; (skip + len).next_multiple_of(PAGE_BYTES)];
        self.read_pages(first, &mut pages)?;
        Ok(pages)
    }

    fn read_bytes(&self, offset: u64, out: &mut [u8]) -> Result<()> {
        let (first, skip) = (offset / PAGE_BYTES as u64, offset as usize % PAGE_BYTES);
        if skip == 0 && out.len().is_multiple_of(PAGE_BYTES) {
            return self.read_pages(first, out);
        }
        out.copy_from_slice(&self.pages_around(first, skip, out.len())?[skip..][..out.len()]);
        Ok(())
    }

    fn write_bytes(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        let (first, skip) = (offset / PAGE_BYTES as u64, offset as usize % PAGE_BYTES);
        if skip == 0 && bytes.len().is_multiple_of(PAGE_BYTES) {
            return self.write_pages(first, bytes);
        }
        let mut pages = self.pages_around(first, skip, bytes.len())?;
        pages[skip..][..bytes.len()].copy_from_slice(bytes);
        self.write_pages(first, &pages)
    }
}

fn for_redb<T>(result: Result<T>) -> Result<T, BackendError> {
    Ok(result.map_err(io::Error::other)?)
}

impl StorageBackend for CheckedPages {
    fn len(&self) -> Result<u64, BackendError> {
        let frames = for_redb(self.0.len())?.saturating_sub(frame_offset(0)) / FRAME_BYTES as u64;
        Ok(frames * PAGE_BYTES as u64)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        for_redb(self.read_bytes(offset, out))
    }

    fn set_len(&self, len: u64) -> Result<(), BackendError> {
        for_redb(self.0.set_len(frame_offset(len.div_ceil(PAGE_BYTES as u64))))
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        for_redb(self.0.sync())
    }

    fn write(&self, offset: u64, bytes: &[u8]) -> Result<(), BackendError> {
        for_redb(self.write_bytes(offset, bytes))
    }
}

impl fmt::Debug for CheckedPages {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.name())
    }
}
