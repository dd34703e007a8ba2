//! Keys: byte strings that compare as their texts do. No key is a prefix of another, so they can be
//! joined. Sort keys are stored in indexes, which makes their layout part of the data format.
//!
//! Under `PAD SPACE` a text goes on with spaces for ever, so `"a\t" < "a" < "a b"`. Its key drops
//! the trailing spaces, and marks each other space with whether the first thing after it that is
//! not a space sorts below or above one. It ends with a space whose mark lies between those two.

use super::Collation;
use super::level::Level;

const BEFORE_LOWER: u8 = 0;
const END: u8 = 1;
const BEFORE_HIGHER: u8 = 2;

trait Sink {
    fn put(&mut self, byte: u8);

    fn is_full(&self) -> bool {
        false
    }
}

impl Sink for Vec<u8> {
    #[inline]
    fn put(&mut self, byte: u8) {
        self.push(byte);
    }
}

/// Keeps the first eight bytes.
#[derive(Default)]
struct Prefix {
    bytes: [u8; 8],
    len: usize,
}

impl Sink for Prefix {
    #[inline]
    fn put(&mut self, byte: u8) {
        if let Some(slot) = self.bytes.get_mut(self.len) {
            *slot = byte;
            self.len += 1;
        }
    }

    fn is_full(&self) -> bool {
        self.len == self.bytes.len()
    }
}

impl Collation {
    /// Appends a key whose byte order is that of [`compare`](Self::compare).
    pub fn write_sort_key(self, bytes: &[u8], out: &mut Vec<u8>) {
        out.reserve(bytes.len() + 2);
        match self.levels() {
            _ if self.pads_with_spaces() => self.write_key(bytes, out),
            [] if !bytes.contains(&0) => {
                out.extend_from_slice(bytes);
                out.extend([0, END]);
            }
            [level] if is_printable(bytes) => {
                out.extend(bytes.iter().map(|&byte| level.ascii_ranks[usize::from(byte)]));
                out.push(0);
            }
            _ => self.write_key(bytes, out),
        }
    }

    /// Appends what the sort key of every text that begins with `bytes` begins with.
    pub fn write_sort_key_start(self, bytes: &[u8], out: &mut Vec<u8>) {
        match self.levels().first() {
            Some(level) if !self.pads_with_spaces() => {
                self.units(level, bytes).for_each(|unit| write_unit(unit, out));
            }
            // The other keys end with two bytes, and already lack trailing spaces.
            _ => {
                self.write_key(bytes, out);
                out.truncate(out.len() - 2);
            }
        }
    }

    /// The start of the sort key: a smaller prefix means a smaller string.
    pub fn sort_prefix(self, bytes: &[u8]) -> u64 {
        let mut prefix = Prefix::default();
        self.write_key(bytes, &mut prefix);
        u64::from_be_bytes(prefix.bytes)
    }

    /// Appends a key that is the same exactly for equal strings, and quicker than a sort key.
    #[inline]
    pub fn write_equality_key(self, bytes: &[u8], out: &mut Vec<u8>) {
        match self.levels() {
            [level] if level.only_folds_case && is_printable(bytes) => {
                let text = if self.pads_with_spaces() { bytes.trim_ascii_end() } else { bytes };
                out.extend(text.iter().map(u8::to_ascii_lowercase));
                out.push(0xff);
            }
            [level] => self.write_representatives(level, bytes, out),
            _ => self.write_sort_key(bytes, out),
        }
    }

    /// Text in which characters are equal exactly if their bytes are, when that is quick to make.
    #[inline]
    pub fn fold_printable<'a>(self, bytes: &'a [u8], buffer: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        match self.levels() {
            [] if is_printable(bytes) => Some(bytes),
            [level] if level.only_folds_case && is_printable(bytes) => {
                buffer.clear();
                buffer.extend(bytes.iter().map(u8::to_ascii_lowercase));
                Some(buffer)
            }
            _ => None,
        }
    }

    fn write_representatives(self, level: &Level, bytes: &[u8], out: &mut Vec<u8>) {
        let padding = self.pads_with_spaces().then(|| level.space().value);
        let mut end = out.len();
        for weight in level.weights(self.charset(), bytes) {
            let (rank, [high, low]) = (level.rank(weight), weight.value.to_be_bytes());
            match rank % 2 {
                0 => out.push(level.representatives[usize::from(rank / 2 - 1)]),
                _ => out.extend([0x80, high, low]),
            }
            if padding != Some(weight.value) {
                end = out.len();
            }
        }
        out.truncate(end);
        out.push(0xff);
    }

    #[inline]
    fn units<'a>(self, level: &'a Level, bytes: &'a [u8]) -> impl Iterator<Item = Unit> {
        level.weights(self.charset(), bytes).map(|weight| {
            let rank = level.rank(weight);
            (rank, (rank % 2 == 1).then_some(weight.value))
        })
    }

    fn write_key(self, bytes: &[u8], out: &mut impl Sink) {
        if self.levels().is_empty() {
            let units = bytes.iter().map(|&byte| (byte, None));
            return match self.pads_with_spaces() {
                true => write_padded(units, b' ', out),
                false => write_unpadded_bytes(bytes, out),
            };
        }
        for level in self.levels() {
            let mut units = self.units(level, bytes);
            if self.pads_with_spaces() {
                write_padded(units, level.rank(level.space()), out);
            } else {
                while let (false, Some(unit)) = (out.is_full(), units.next()) {
                    write_unit(unit, out);
                }
                out.put(0);
            }
        }
    }
}

/// A rank, with the weight if the rank alone does not tell it.
type Unit = (u8, Option<u16>);

#[inline]
fn write_unit((rank, weight): Unit, out: &mut impl Sink) {
    out.put(rank);
    if let Some(weight) = weight {
        weight.to_be_bytes().into_iter().for_each(|byte| out.put(byte));
    }
}

fn write_padded(mut units: impl Iterator<Item = Unit>, space: u8, out: &mut impl Sink) {
    let mut spaces = 0;
    while let (false, Some(unit)) = (out.is_full(), units.next()) {
        if unit.0 == space {
            spaces += 1;
            continue;
        }
        for _ in 0..std::mem::take(&mut spaces) {
            out.put(space);
            out.put(if unit.0 < space { BEFORE_LOWER } else { BEFORE_HIGHER });
        }
        write_unit(unit, out);
    }
    out.put(space);
    out.put(END);
}

/// Zero ends the key, so a zero within the text is marked to sort after that.
fn write_unpadded_bytes(bytes: &[u8], out: &mut impl Sink) {
    for &byte in bytes {
        if out.is_full() {
            return;
        }
        out.put(byte);
        if byte == 0 {
            out.put(BEFORE_HIGHER);
        }
    }
    out.put(0);
    out.put(END);
}

/// Has no early exit, so that it is vectorised.
#[inline]
fn is_printable(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte))
}
