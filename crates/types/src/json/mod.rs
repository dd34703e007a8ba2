//! JSON documents, held and stored in a binary form that is read in place.
//!
//! A value is a tag and a payload. Its length comes from outside, so every part of a document is a
//! document, and taking a part copies nothing. These bytes are in rows on disk, and never change:
//!
//! ```text
//! tag       value                             payload (numbers are little-endian)
//! 0 1 2     null, false, true
//! 3 4       signed, unsigned integer          0 to 8 bytes; a signed one is zigzag-coded
//! 5         double                            8 bytes
//! 6         decimal                           its digits as text, which keeps its scale
//! 7         string                            UTF-8
//! 8 9 10 11 date, time, datetime, timestamp   as a signed integer, packed as in a column
//! 12        opaque                            MySQL's number for the SQL type | bytes
//! 16 17 18  array                             depth | count | end of each item | items
//! 20 21 22  object                            the same; its items are key, value, key, value...
//! ```
//!
//! A container's three tags say whether its count and ends take 1, 2 or 4 bytes. Keys are bare
//! UTF-8, unique, and in MySQL's order: shorter first, then by bytes. So `{"a": [true]}` is
//!
//! ```text
//! 20 2 2 1 6   'a'   16 1 1 1 2
//! ```
//!
//! Other tags are free for later versions. Bytes that follow no rule read as null, never as a panic.
//! Paths and the functions on documents are not here.

mod build;
mod order;
mod parse;
mod print;
#[cfg(test)]
mod tests;

pub use build::{Builder, write_array, write_object};
pub use parse::{ParseError, parse};
pub use print::write_quoted;

use crate::{Decimal, Kind};

/// How many containers may be inside one another.
pub const MAX_DEPTH: u8 = 100;

mod tag {
    pub const NULL: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const TRUE: u8 = 2;
    pub const INT: u8 = 3;
    pub const UINT: u8 = 4;
    pub const DOUBLE: u8 = 5;
    pub const DECIMAL: u8 = 6;
    pub const STRING: u8 = 7;
    pub const DATE: u8 = 8;
    pub const TIME: u8 = 9;
    pub const DATETIME: u8 = 10;
    pub const TIMESTAMP: u8 = 11;
    pub const OPAQUE: u8 = 12;
    pub const ARRAY: u8 = 16;
    pub const OBJECT: u8 = 20;
    /// The low bits of a container's tag: the logarithm of the width of its numbers.
    pub const WIDTH_BITS: u8 = 3;
}

/// The bytes of one value. There is at least one.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(&'a [u8]);

/// What a value is.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Null,
    Bool(bool),
    Int(i64),
    UInt(u64),
    Double(f64),
    Decimal(Decimal),
    String(&'a [u8]),
    /// As a column of that kind holds it, but a timestamp is in local time.
    Temporal(Kind, i64),
    /// A binary string or a `BIT`, and the protocol's number for its type.
    Opaque(u8, &'a [u8]),
    Array(Container<'a>),
    Object(Container<'a>),
}

/// The elements of an array, or the members of an object.
#[derive(Clone, Copy, Debug)]
pub struct Container<'a> {
    whole: Json<'a>,
    is_object: bool,
    width: usize,
    ends: &'a [u8],
    items: &'a [u8],
}

impl<'a> Json<'a> {
    pub const NULL: Json<'static> = Json(&[tag::NULL]);

    pub fn new(bytes: &'a [u8]) -> Self {
        if bytes.is_empty() { Json::NULL } else { Self(bytes) }
    }

    pub fn bytes(self) -> &'a [u8] {
        self.0
    }

    /// Tells apart the parts of one document, and grows in the order in which they are printed.
    pub fn address(self) -> usize {
        self.0.as_ptr().addr()
    }

    pub fn node(self) -> Node<'a> {
        let payload = &self.0[1..];
        let signed = || {
            let zigzag = read_number(payload);
            (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed()
        };
        match self.0[0] {
            tag::FALSE => Node::Bool(false),
            tag::TRUE => Node::Bool(true),
            tag::INT => Node::Int(signed()),
            tag::UINT => Node::UInt(read_number(payload)),
            tag::DOUBLE => Node::Double(f64::from_bits(read_number(payload))),
            tag::DECIMAL => Decimal::parse(payload).map_or(Node::Null, Node::Decimal),
            tag::STRING => Node::String(payload),
            tag::DATE => Node::Temporal(Kind::Date, signed()),
            tag::TIME => Node::Temporal(Kind::Time, signed()),
            tag::DATETIME => Node::Temporal(Kind::DateTime, signed()),
            tag::TIMESTAMP => Node::Temporal(Kind::Timestamp, signed()),
            tag::OPAQUE if !payload.is_empty() => Node::Opaque(payload[0], &payload[1..]),
            _ => match self.container() {
                Some(object) if object.is_object => Node::Object(object),
                Some(array) => Node::Array(array),
                None => Node::Null,
            },
        }
    }

    pub fn container(self) -> Option<Container<'a>> {
        let (&[tag, 1..=MAX_DEPTH], rest) = self.0.split_first_chunk()? else { return None };
        let is_object = match tag & !tag::WIDTH_BITS {
            tag::ARRAY => false,
            tag::OBJECT => true,
            _ => return None,
        };
        let width = 1 << (tag & tag::WIDTH_BITS);
        let (count, rest) = rest.split_at_checked(width)?;
        let (ends, items) =
            rest.split_at_checked((read_number(count) as usize).checked_mul(width)?)?;
        Some(Container { whole: self, is_object, width, ends, items })
    }

    pub fn array(self) -> Option<Container<'a>> {
        self.container().filter(|container| !container.is_object)
    }

    pub fn object(self) -> Option<Container<'a>> {
        self.container().filter(|container| container.is_object)
    }

    /// The most containers that are inside one another.
    fn nesting(self) -> u8 {
        match *self.0 {
            [tag::ARRAY..=u8::MAX, depth, ..] => depth,
            _ => 0,
        }
    }

    /// The name that `JSON_TYPE` gives.
    pub fn type_name(self) -> &'static str {
        match self.node() {
            Node::Null => "NULL",
            Node::Bool(_) => "BOOLEAN",
            Node::Int(_) => "INTEGER",
            Node::UInt(_) => "UNSIGNED INTEGER",
            Node::Double(_) => "DOUBLE",
            Node::Decimal(_) => "DECIMAL",
            Node::String(_) => "STRING",
            Node::Temporal(Kind::Date, _) => "DATE",
            Node::Temporal(Kind::Time, _) => "TIME",
            Node::Temporal(Kind::Timestamp, _) => "TIMESTAMP",
            Node::Temporal(..) => "DATETIME",
            Node::Opaque(OPAQUE_BIT, _) => "BIT",
            Node::Opaque(..) => "BLOB",
            Node::Array(_) => "ARRAY",
            Node::Object(_) => "OBJECT",
        }
    }
}

pub(crate) const OPAQUE_BIT: u8 = 16;

impl<'a> Container<'a> {
    pub fn is_object(self) -> bool {
        self.is_object
    }

    pub fn len(self) -> usize {
        (self.ends.len() / self.width) >> usize::from(self.is_object)
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// `index` is less than the length, here and in [`key`](Self::key).
    pub fn value(self, index: usize) -> Json<'a> {
        let value = Json::new(self.item(if self.is_object { 2 * index + 1 } else { index }));
        // Bounds every recursion, whatever the bytes.
        if value.nesting() < self.whole.nesting() { value } else { Json::NULL }
    }

    /// Empty in an array.
    pub fn key(self, index: usize) -> &'a [u8] {
        if self.is_object { self.item(2 * index) } else { &[] }
    }

    pub fn values(self) -> impl ExactSizeIterator<Item = Json<'a>> + Clone {
        (0..self.len()).map(move |index| self.value(index))
    }

    pub fn members(self) -> impl ExactSizeIterator<Item = (&'a [u8], Json<'a>)> + Clone {
        (0..self.len()).map(move |index| (self.key(index), self.value(index)))
    }

    /// The value of an object's member.
    pub fn get(self, key: &[u8]) -> Option<Json<'a>> {
        let index = self.count_while(|index| key_rank(self.key(index)) < key_rank(key));
        (index < self.len() && self.key(index) == key).then(|| self.value(index))
    }

    /// The index of the value that is or holds `part`, which lies inside this container.
    pub fn index_holding(self, part: Json<'_>) -> usize {
        self.count_while(|index| self.value(index).address() <= part.address()).saturating_sub(1)
    }

    /// A binary search for the first index of which `holds` is false.
    fn count_while(self, holds: impl Fn(usize) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if holds(middle) { low = middle + 1 } else { high = middle }
        }
        low
    }

    fn item(self, index: usize) -> &'a [u8] {
        let end = |index: usize| read_number(&self.ends[index * self.width..][..self.width]);
        let start = index.checked_sub(1).map_or(0, end);
        self.items.get(start as usize..end(index) as usize).unwrap_or_default()
    }
}

fn key_rank(key: &[u8]) -> (usize, &[u8]) {
    (key.len(), key)
}

#[inline]
fn read_number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
