//! Packets in a stream of bytes.
//!
//! ```text
//! frame   length (3 bytes)  sequence (1)  payload
//! packet  full frames of 2^24 - 1 bytes, then one that is shorter, perhaps empty
//! ```
//!
//! The sequence counts the frames of one exchange, in both directions, from zero.

use std::ops::Range;

use rutile_types::{Error, Result, code};

const HEADER_BYTES: usize = 4;
const FULL_FRAME_BYTES: usize = 0xff_ffff;
const READ_BYTES: usize = 8 << 10;
/// A buffer that a large packet stretched beyond this is given back.
pub const KEPT_BYTES: usize = 256 << 10;

/// Bytes from the client, joined into packets in place.
///
/// It grows as bytes arrive, never because a header promises them.
#[derive(Default)]
pub struct Inbox {
    bytes: Vec<u8>,
    /// What has been joined of the current packet.
    payload: Range<usize>,
    next_header: usize,
    sequence: u8,
}

impl Inbox {
    /// Drops the current packet, and awaits one that starts at `sequence`.
    #[inline]
    pub fn expect(&mut self, sequence: u8) {
        let unread = self.bytes.len() - self.next_header;
        if self.bytes.capacity() > KEPT_BYTES && unread < READ_BYTES {
            self.bytes = self.bytes[self.next_header..].to_vec();
            self.next_header = 0;
        } else if self.next_header >= unread {
            self.bytes.drain(..self.next_header);
            self.next_header = 0;
        }
        self.payload = 0..0;
        self.sequence = sequence;
    }

    /// Joins the frames that have arrived, and tells whether the packet is whole.
    #[inline]
    pub fn assemble(&mut self, limit_bytes: usize) -> Result<bool> {
        while let Some((length, sequence)) = header(&self.bytes[self.next_header..]) {
            let expected = self.sequence;
            let (in_order, fits) =
                (sequence == expected, self.payload.len() + length <= limit_bytes);
            if !in_order || !fits {
                self.sequence = sequence.wrapping_add(1);
                return Err(if in_order { too_large() } else { out_of_order() });
            }
            let start = self.next_header + HEADER_BYTES;
            if self.bytes.len() < start + length {
                break;
            }
            if self.payload.is_empty() {
                self.payload = start..start;
            } else {
                self.bytes.copy_within(start..start + length, self.payload.end);
            }
            self.payload.end += length;
            self.next_header = start + length;
            self.sequence = sequence.wrapping_add(1);
            if length < FULL_FRAME_BYTES {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The buffer, with spare capacity for the caller to read into.
    #[inline]
    pub fn room(&mut self) -> &mut Vec<u8> {
        self.bytes.reserve(READ_BYTES);
        &mut self.bytes
    }

    /// How many bytes can be read without taking any that follow the packet.
    pub fn missing_bytes(&self) -> usize {
        let frame = &self.bytes[self.next_header..];
        (HEADER_BYTES + header(frame).map_or(0, |(length, _)| length)).saturating_sub(frame.len())
    }

    #[inline]
    pub fn payload(&self) -> &[u8] {
        &self.bytes[self.payload.clone()]
    }

    /// The number that the answer starts with.
    #[inline]
    pub fn sequence(&self) -> u8 {
        self.sequence
    }
}

#[inline]
fn header(bytes: &[u8]) -> Option<(usize, u8)> {
    let &[a, b, c, sequence] = bytes.first_chunk()?;
    Some((u32::from_le_bytes([a, b, c, 0]) as usize, sequence))
}

fn too_large() -> Error {
    Error::new(code::NET_PACKET_TOO_LARGE, "Got a packet bigger than 'max_allowed_packet' bytes")
}

fn out_of_order() -> Error {
    Error::new(code::NET_PACKETS_OUT_OF_ORDER, "Got packets out of order")
}

/// Frames that wait to be sent.
#[derive(Default)]
pub struct Outbox {
    pub bytes: Vec<u8>,
    pub sequence: u8,
}

impl Outbox {
    /// Adds the packet whose payload `write` appends.
    #[inline]
    pub fn packet(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(&[0; HEADER_BYTES]);
        write(&mut self.bytes);
        let length = self.bytes.len() - start - HEADER_BYTES;
        if length < FULL_FRAME_BYTES {
            self.set_header(start, length);
        } else {
            self.split(start, length);
        }
    }

    /// Adds the packets of another outbox, numbered afresh.
    #[inline]
    pub fn replay(&mut self, other: &Self) {
        let mut start = self.bytes.len();
        self.bytes.extend_from_slice(&other.bytes);
        while let Some((length, _)) = header(&self.bytes[start..]) {
            self.set_header(start, length);
            start += HEADER_BYTES + length;
        }
    }

    #[inline]
    fn set_header(&mut self, start: usize, length: usize) {
        let header = length as u32 | u32::from(self.sequence) << 24;
        self.bytes[start..start + HEADER_BYTES].copy_from_slice(&header.to_le_bytes());
        self.sequence = self.sequence.wrapping_add(1);
    }

    /// Spreads a long payload out, last frame first, to make room for the headers between.
    #[cold]
    fn split(&mut self, start: usize, length: usize) {
        let last = length / FULL_FRAME_BYTES;
        let header_at = |frame| start + frame * (HEADER_BYTES + FULL_FRAME_BYTES);
        let length_of = |frame: usize| (length - frame * FULL_FRAME_BYTES).min(FULL_FRAME_BYTES);
        self.bytes.resize(self.bytes.len() + last * HEADER_BYTES, 0);
        for frame in (1..=last).rev() {
            let from = start + HEADER_BYTES + frame * FULL_FRAME_BYTES;
            self.bytes.copy_within(from..from + length_of(frame), header_at(frame) + HEADER_BYTES);
        }
        for frame in 0..=last {
            self.set_header(header_at(frame), length_of(frame));
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// The payloads in `bytes`, which arrive in pieces of random size.
    pub fn payloads(mut bytes: &[u8], first_sequence: u8) -> Vec<Vec<u8>> {
        let mut random = fastrand::Rng::with_seed(bytes.len() as u64);
        let (mut inbox, mut found) = (Inbox::default(), Vec::new());
        inbox.expect(first_sequence);
        loop {
            if inbox.assemble(usize::MAX).unwrap() {
                found.push(inbox.payload().to_vec());
                inbox.expect(inbox.sequence());
            } else if bytes.is_empty() {
                assert!(inbox.bytes.is_empty() && inbox.bytes.capacity() <= KEPT_BYTES);
                return found;
            } else {
                let piece = bytes.split_off(..random.usize(1..=bytes.len())).unwrap();
                inbox.room().extend_from_slice(piece);
            }
        }
    }

    #[test]
    fn packets_survive_framing_at_every_boundary() {
        let full = FULL_FRAME_BYTES;
        let pattern = (0..=250).collect::<Vec<u8>>().repeat(2 * full / 250);
        let sent = [0, 1, full - 1, full, 300, full + 1, 2 * full, 0].map(|size| &pattern[..size]);
        let mut outbox = Outbox { sequence: 250, ..Outbox::default() };
        for payload in sent {
            outbox.packet(|out| out.extend_from_slice(payload));
        }
        assert!(payloads(&outbox.bytes, 250) == sent);
        let mut copy = Outbox { sequence: 7, ..Outbox::default() };
        copy.replay(&outbox);
        assert!(payloads(&copy.bytes, 7) == sent);
    }

    #[test]
    fn a_header_alone_reserves_nothing_and_is_checked() {
        let mut inbox = Inbox::default();
        inbox.room().extend([0xfe, 0xff, 0xff, 0]);
        assert_eq!(inbox.assemble(usize::MAX), Ok(false));
        assert_eq!(inbox.missing_bytes(), 0xff_fffe);
        assert!(inbox.room().capacity() <= 2 * READ_BYTES);
        assert_eq!(inbox.assemble(1000), Err(too_large()));
        inbox.expect(3);
        assert_eq!(inbox.assemble(usize::MAX), Err(out_of_order()));
    }
}
