//! Append-only bytes in large chunks: nothing moves, and it is all freed at once.

const FIRST_CHUNK_BYTES: usize = 1 << 10;
const LARGEST_CHUNK_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Arena {
    chunks: Vec<Vec<u8>>,
    allocated_bytes: usize,
}

impl Arena {
    /// Stores two slices side by side, and returns their address.
    #[inline]
    pub fn push(&mut self, header: &[u8], body: &[u8]) -> u64 {
        let len = header.len() + body.len();
        if self.chunks.last().is_none_or(|chunk| chunk.capacity() - chunk.len() < len) {
            let usual = self.allocated_bytes.clamp(FIRST_CHUNK_BYTES, LARGEST_CHUNK_BYTES);
            // An exact fit for a large item, or the next like it would waste the rest.
            let capacity = if len > usual / 4 { len } else { usual };
            self.chunks.push(Vec::with_capacity(capacity));
            self.allocated_bytes += capacity;
        }
        let number = self.chunks.len() - 1;
        let chunk = &mut self.chunks[number];
        let address = (number as u64) << 32 | chunk.len() as u64;
        chunk.extend_from_slice(header);
        chunk.extend_from_slice(body);
        address
    }

    /// The bytes from `address` to the end of its chunk.
    #[inline]
    pub fn get(&self, address: u64) -> &[u8] {
        &self.chunks[(address >> 32) as usize][address as u32 as usize..]
    }

    pub fn allocated_bytes(&self) -> usize {
        self.allocated_bytes
    }
}
