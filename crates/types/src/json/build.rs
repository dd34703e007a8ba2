//! Writes values in the binary form.

use smallvec::SmallVec;

use super::{Json, MAX_DEPTH, Node, key_rank, tag};
use crate::{Error, Kind, Result, code};

impl Node<'_> {
    /// Appends the value's bytes.
    pub fn write(self, out: &mut Vec<u8>) {
        let mut put = |tag: u8, payload: &[u8]| {
            out.push(tag);
            out.extend_from_slice(payload);
        };
        let mut put_number = |tag: u8, number: u64| {
            put(tag, &number.to_le_bytes()[..8 - number.leading_zeros() as usize / 8]);
        };
        let zigzag = |int: i64| ((int << 1) ^ (int >> 63)).cast_unsigned();
        match self {
            Self::Null => put(tag::NULL, &[]),
            Self::Bool(truth) => put(if truth { tag::TRUE } else { tag::FALSE }, &[]),
            Self::Int(int) => put_number(tag::INT, zigzag(int)),
            Self::UInt(int) => put_number(tag::UINT, int),
            Self::Double(double) => put(tag::DOUBLE, &double.to_le_bytes()),
            Self::Decimal(decimal) => {
                out.push(tag::DECIMAL);
                decimal.write(out);
            }
            Self::String(text) => put(tag::STRING, text),
            Self::Temporal(Kind::Date, packed) => put_number(tag::DATE, zigzag(packed)),
            Self::Temporal(Kind::Time, micros) => put_number(tag::TIME, zigzag(micros)),
            Self::Temporal(Kind::Timestamp, packed) => put_number(tag::TIMESTAMP, zigzag(packed)),
            Self::Temporal(_, packed) => put_number(tag::DATETIME, zigzag(packed)),
            Self::Opaque(field_type, bytes) => {
                put(tag::OPAQUE, &[field_type]);
                out.extend_from_slice(bytes);
            }
            Self::Array(container) | Self::Object(container) => {
                out.extend_from_slice(container.whole.0);
            }
        }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        bytes
    }
}

/// Appends one container: first its items, and then its header in front of them.
pub struct Builder<'a> {
    out: &'a mut Vec<u8>,
    is_object: bool,
    start: usize,
    /// Counted from `start`.
    ends: SmallVec<[usize; 16]>,
}

impl<'a> Builder<'a> {
    pub fn new(is_object: bool, out: &'a mut Vec<u8>) -> Self {
        Self { start: out.len(), out, is_object, ends: SmallVec::new() }
    }

    /// Keys may come in any order, and the last of equal ones wins. An array ignores them.
    pub fn push(&mut self, key: &[u8], value: Json<'_>) {
        self.push_with(key, |out| out.extend_from_slice(value.0));
    }

    /// Adds the one value that `write` appends.
    pub fn push_with<R>(&mut self, key: &[u8], write: impl FnOnce(&mut Vec<u8>) -> R) -> R {
        if self.is_object {
            self.out.extend_from_slice(key);
            self.ends.push(self.out.len() - self.start);
        }
        let result = write(self.out);
        self.ends.push(self.out.len() - self.start);
        result
    }

    pub fn finish(mut self) -> Result<()> {
        if self.is_object {
            self.sort_members();
        }
        let step = 1 + usize::from(self.is_object);
        let values = (step - 1..self.ends.len()).step_by(step);
        let nesting = values.map(|index| Json::new(self.item(index)).nesting()).max().unwrap_or(0);
        if nesting >= MAX_DEPTH {
            return Err(too_deep());
        }
        let size = self.out.len() - self.start;
        let width_bits = match size.max(self.ends.len()) {
            ..=0xff => 0,
            0x100..=0xffff => 1,
            0x1_0000..=0xffff_ffff => 2,
            _ => {
                let message = "The JSON value is too big to be stored in a JSON column.";
                return Err(Error::new(code::JSON_VALUE_TOO_BIG, message));
            }
        };
        let tag = if self.is_object { tag::OBJECT } else { tag::ARRAY };
        self.out.extend([tag | width_bits, nesting + 1]);
        for number in std::iter::once(self.ends.len()).chain(self.ends) {
            self.out.extend_from_slice(&(number as u32).to_le_bytes()[..1 << width_bits]);
        }
        self.out[self.start..].rotate_left(size);
        Ok(())
    }

    fn item(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.out[self.start + start..self.start + self.ends[index]]
    }

    fn sort_members(&mut self) {
        let count = self.ends.len() / 2;
        let rank = |member: usize| key_rank(self.item(2 * member));
        if (1..count).all(|member| rank(member - 1) < rank(member)) {
            return;
        }
        let mut members: SmallVec<[usize; 16]> = (0..count).rev().collect();
        members.sort_by_key(|&member| rank(member));
        members.dedup_by_key(|member| rank(*member));
        let mut sorted = Vec::with_capacity(self.out.len() - self.start);
        let mut ends = SmallVec::new();
        for index in members.iter().flat_map(|member| [2 * member, 2 * member + 1]) {
            sorted.extend_from_slice(self.item(index));
            ends.push(sorted.len());
        }
        self.out.truncate(self.start);
        self.out.append(&mut sorted);
        self.ends = ends;
    }
}

pub fn write_array<'a>(
    elements: impl IntoIterator<Item = Json<'a>>,
    out: &mut Vec<u8>,
) -> Result<()> {
    let mut array = Builder::new(false, out);
    elements.into_iter().for_each(|element| array.push(&[], element));
    array.finish()
}

pub fn write_object<'a>(
    members: impl IntoIterator<Item = (&'a [u8], Json<'a>)>,
    out: &mut Vec<u8>,
) -> Result<()> {
    let mut object = Builder::new(true, out);
    members.into_iter().for_each(|(key, value)| object.push(key, value));
    object.finish()
}

pub(super) fn too_deep() -> Error {
    Error::new(code::JSON_DOCUMENT_TOO_DEEP, "The JSON document exceeds the maximum depth.")
}
