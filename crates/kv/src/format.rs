//! What all files share: the header with the format version, checksums, and reading of numbers.

use crate::fs::File;
use crate::{Error, Result};

const MAGIC: &[u8; 8] = b"RutileKV";
const VERSION: u32 = 1;
pub(crate) const HEADER_BYTES: usize = 16;
/// The unit that a disk is assumed to write whole or not at all.
pub(crate) const SECTOR_BYTES: usize = 512;

/// The first bytes of every file.
pub(crate) fn header() -> Vec<u8> {
    header_of(VERSION)
}

fn header_of(version: u32) -> Vec<u8> {
    let mut header = [MAGIC.as_slice(), &version.to_le_bytes()].concat();
    header.extend(checksum(0, &header));
    header
}

/// Checks a file's header. Returns false if it has none, as when a crash cut its creation short.
pub(crate) fn check_header(file: &File) -> Result<bool> {
    if file.len()? < HEADER_BYTES as u64 {
        return Ok(false);
    }
    let found = file.read_vec(0, HEADER_BYTES)?;
    if is_zero(&found) {
        return Ok(false);
    }
    let version = u32_at(&found, MAGIC.len());
    if found != header_of(version) {
        return Err(file.damaged("its header"));
    }
    if version > VERSION {
        return Err(Error::NewerFormat { file: file.name().to_owned(), version });
    }
    Ok(true)
}

/// A CRC-32 that also covers where the bytes lie, so that a misplaced write is noticed.
pub(crate) fn checksum(place: u64, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(place as u32 ^ (place >> 32) as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

/// Fills the first four bytes of `frame` with the checksum of the rest.
pub(crate) fn seal(place: u64, frame: &mut [u8]) {
    let (sum, body) = frame.split_at_mut(4);
    sum.copy_from_slice(&checksum(place, body));
}

/// The body of a sealed frame, if it is intact.
pub(crate) fn unseal(place: u64, frame: &[u8]) -> Option<&[u8]> {
    let (sum, body) = frame.split_first_chunk()?;
    (*sum == checksum(place, body)).then_some(body)
}

pub(crate) fn is_zero(bytes: &[u8]) -> bool {
    bytes.chunks(SECTOR_BYTES).all(|chunk| chunk == &[0; SECTOR_BYTES][..chunk.len()])
}

// These read bytes that this crate wrote and that have passed their checksum.

#[inline]
pub(crate) fn u16_at(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes(array_at(bytes, offset))
}

#[inline]
pub(crate) fn u32_at(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(array_at(bytes, offset))
}

#[inline]
pub(crate) fn u64_at(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(array_at(bytes, offset))
}

#[inline]
fn array_at<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    let mut array = [0; N];
    array.copy_from_slice(&bytes[offset..offset + N]);
    array
}
