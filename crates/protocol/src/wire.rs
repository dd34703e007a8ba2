//! The fields that packets are made of. Integers are little-endian. A *packed* integer takes one
//! byte below 251, and otherwise a marker and 2, 3 or 8 bytes. A *counted* string follows its packed
//! length, and a *terminated* one ends at a zero byte.

use rutile_types::{Error, Result, code};

/// Stands for NULL where a counted string is expected.
pub const NULL_MARKER: u8 = 0xfb;

#[cold]
pub fn malformed() -> Error {
    Error::new(code::MALFORMED_PACKET, "Malformed communication packet.")
}

/// The unread rest of a payload.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(malformed)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or_else(malformed)?;
        self.0 = rest;
        Ok(*array)
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn packed(&mut self) -> Result<u64> {
        match self.u8()? {
            small @ ..=250 => Ok(small.into()),
            0xfc => self.u16().map(u64::from),
            0xfd => self.array().map(|[a, b, c]| u32::from_le_bytes([a, b, c, 0]).into()),
            0xfe => self.array().map(u64::from_le_bytes),
            _ => Err(malformed()),
        }
    }

    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let length = usize::try_from(self.packed()?).map_err(|_| malformed())?;
        self.bytes(length)
    }

    /// A string that follows a length of exactly one byte.
    pub fn short(&mut self) -> Result<&'a [u8]> {
        let length = self.u8()?;
        self.bytes(length.into())
    }

    /// Some clients leave the zero off a packet's last string.
    pub fn terminated(&mut self) -> &'a [u8] {
        let mut parts = self.0.splitn(2, |&byte| byte == 0);
        let string = parts.next().unwrap_or_default();
        self.0 = parts.next().unwrap_or_default();
        string
    }
}

#[inline]
pub fn put_packed(out: &mut Vec<u8>, number: u64) {
    let (marker, width) = match number {
        ..251 => return out.push(number as u8),
        251..0x1_0000 => (0xfc, 2),
        0x1_0000..0x100_0000 => (0xfd, 3),
        _ => (0xfe, 8),
    };
    out.push(marker);
    out.extend_from_slice(&number.to_le_bytes()[..width]);
}

#[inline]
pub fn put_counted(out: &mut Vec<u8>, bytes: &[u8]) {
    put_packed(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// A counted string that `write` appends, whose length is not known beforehand.
#[inline]
pub fn put_counted_with(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    out.push(0);
    write(out);
    match u8::try_from(out.len() - start - 1) {
        Ok(length @ ..NULL_MARKER) => out[start] = length,
        _ => {
            let string = out.split_off(start + 1);
            out.pop();
            put_counted(out, &string);
        }
    }
}

pub fn put_terminated(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend_from_slice(bytes);
    out.push(0);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_integers_take_the_fewest_bytes() {
        let cases = [(250, 1), (251, 3), (0xffff, 3), (0x1_0000, 4), (0xff_ffff, 4), (1 << 24, 9)];
        for (number, width) in cases {
            let mut out = Vec::new();
            put_packed(&mut out, number);
            assert_eq!((out.len(), Reader(&out).packed()), (width, Ok(number)));
        }
    }

    #[test]
    fn a_length_is_filled_in_afterwards() {
        for length in [0, 250, 251, 256, 70_000] {
            let (mut out, string) = (vec![9], vec![b'x'; length]);
            put_counted_with(&mut out, |out| out.extend(&string));
            let mut reader = Reader(&out[1..]);
            assert_eq!((reader.counted().unwrap(), reader.0), (&string[..], &[][..]));
        }
    }
}
