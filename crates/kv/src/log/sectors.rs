//! Groups of commits, laid out in sectors that each stand for themselves.
//!
//! ```text
//! sector:  checksum u32 | generation u64 | the group's first sector u32 | 496 bytes of the group
//! group:   length of the records u64 | records | zeros to the end of the sector
//! ```
//!
//! A crash leaves each sector old or new, and both pass their checksum; an old one is all zeros or
//! names an earlier generation. So a torn last group, which was never acknowledged, is told apart
//! from damage to the last group, which was. No synced sector is written again in its generation.

use std::ops::Range;

use crate::Result;
use crate::format::{SECTOR_BYTES, is_zero, seal, u32_at, u64_at, unseal};
use crate::fs::File;

const SECTOR_HEADER_BYTES: usize = 16;
const PAYLOAD_BYTES: usize = SECTOR_BYTES - SECTOR_HEADER_BYTES;
const LENGTH_BYTES: usize = 8;
/// The most that one call reads or writes.
const CHUNK_SECTORS: usize = 512;

pub(super) fn offset_of(sector: u64) -> u64 {
    sector * SECTOR_BYTES as u64
}

pub(super) fn sectors_for(records: &[&[u8]]) -> u64 {
    let len: usize = records.iter().map(|record| record.len()).sum();
    (LENGTH_BYTES + len).div_ceil(PAYLOAD_BYTES) as u64
}

/// Writes a group from sector `first` on. `buffer` is scratch space.
pub(super) fn write_group(
    file: &File,
    generation: u64,
    first: u64,
    records: &[&[u8]],
    buffer: &mut Vec<u8>,
) -> Result<()> {
    let mut header = [0; SECTOR_HEADER_BYTES];
    header[4..12].copy_from_slice(&generation.to_le_bytes());
    header[12..].copy_from_slice(&(first as u32).to_le_bytes());
    let mut next = first;
    let mut flush = |buffer: &mut Vec<u8>| {
        let offset = offset_of(next);
        buffer.resize(buffer.len().next_multiple_of(SECTOR_BYTES), 0);
        for sector in buffer.chunks_mut(SECTOR_BYTES) {
            seal(next, sector);
            next += 1;
        }
        file.write(offset, buffer).map(|()| buffer.clear())
    };
    let len = records.iter().map(|record| record.len() as u64).sum::<u64>().to_le_bytes();
    buffer.clear();
    for mut bytes in std::iter::once(len.as_slice()).chain(records.iter().copied()) {
        while !bytes.is_empty() {
            if buffer.len() == CHUNK_SECTORS * SECTOR_BYTES {
                flush(buffer)?;
            }
            if buffer.len().is_multiple_of(SECTOR_BYTES) {
                buffer.extend_from_slice(&header);
            }
            let room = SECTOR_BYTES - buffer.len() % SECTOR_BYTES;
            let (fitting, rest) = bytes.split_at(room.min(bytes.len()));
            buffer.extend_from_slice(fitting);
            bytes = rest;
        }
    }
    flush(buffer)
}

pub(super) fn write_zeros(file: &File, sectors: Range<u64>) -> Result<()> {
    let zeros = vec![0; CHUNK_SECTORS * SECTOR_BYTES];
    for first in sectors.clone().step_by(CHUNK_SECTORS) {
        let count = (sectors.end - first).min(CHUNK_SECTORS as u64) as usize;
        file.write_paced(offset_of(first), &zeros[..count * SECTOR_BYTES])?;
    }
    Ok(())
}

/// Passes on the records of each whole group within `sectors`. Returns the last one's sectors.
pub(super) fn read_groups(
    file: &File,
    generation: u64,
    sectors: Range<u64>,
    replay: &mut dyn FnMut(&[u8]),
) -> Result<Range<u64>> {
    let mut last_group = sectors.start..sectors.start;
    let (mut group, mut torn) = (Vec::new(), false);
    for first in sectors.clone().step_by(CHUNK_SECTORS) {
        let count = (sectors.end - first).min(CHUNK_SECTORS as u64) as usize;
        let chunk = file.read_vec(offset_of(first), count * SECTOR_BYTES)?;
        for (number, sector) in (first..).zip(chunk.chunks(SECTOR_BYTES)) {
            let is_blank = is_zero(sector);
            if !is_blank && unseal(number, sector).is_none() {
                return Err(file.damaged(format_args!("sector {number}")));
            }
            if is_blank || u64_at(sector, 4) != generation {
                torn = true;
                continue;
            }
            // A group is begun only once the one before it is synced.
            if u32_at(sector, 12) != last_group.end as u32 {
                return Err(file.damaged(format_args!("the group before sector {number}")));
            }
            if torn {
                continue;
            }
            group.extend_from_slice(&sector[SECTOR_HEADER_BYTES..]);
            if let Some(records) = group[LENGTH_BYTES..].get(..u64_at(&group, 0) as usize) {
                replay(records);
                group.clear();
                last_group = last_group.end..number + 1;
            }
        }
    }
    Ok(last_group)
}
