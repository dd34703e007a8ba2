//! Generated tables from character codes to lists of 16-bit values, read in place.
//!
//! ```text
//! u32, u32   the sizes of the index and of the pages, in bytes
//! index      a u16 page number for each 128 codes; equal pages are stored once
//! pages      a u32 entry for each code, whose top two bits say what the values are:
//!              0  the entry's low half
//!              1  the code itself
//!              2  the entry's low half, then the code with bit 15 set (an implicit weight)
//!              3  a list: 6 bits of length and 24 of position
//! lists      u16 values
//! ```
//!
//! All numbers are little-endian. `cargo xtask collations` writes the files.

const PAGE_CODES: usize = 128;

pub(super) struct Table {
    index: &'static [[u8; 2]],
    entries: &'static [[u8; 4]],
    lists: &'static [[u8; 2]],
}

/// The values of one character.
#[derive(Clone, Copy)]
pub(super) enum Values {
    One(u16),
    Two(u16, u16),
    List(&'static [[u8; 2]]),
}

macro_rules! table {
    ($name:literal) => {
        $crate::collation::table::Table::new(include_bytes!(concat!("tables/", $name, ".bin")))
    };
}
pub(super) use table;

impl Table {
    pub const fn new(file: &'static [u8]) -> Self {
        let (sizes, rest) = file.split_at(8);
        let sizes = sizes.as_chunks().0;
        let (index, rest) = rest.split_at(u32::from_le_bytes(sizes[0]) as usize);
        let (pages, lists) = rest.split_at(u32::from_le_bytes(sizes[1]) as usize);
        Self {
            index: index.as_chunks().0,
            entries: pages.as_chunks().0,
            lists: lists.as_chunks().0,
        }
    }

    #[inline]
    pub const fn get(&self, code: u32) -> Values {
        let (page, place) = (code as usize / PAGE_CODES, code as usize % PAGE_CODES);
        if page >= self.index.len() {
            return Values::NONE;
        }
        let page = u16::from_le_bytes(self.index[page]) as usize;
        let entry = u32::from_le_bytes(self.entries[page * PAGE_CODES + place]);
        match entry >> 30 {
            0 => Values::One(entry as u16),
            1 => Values::One(code as u16),
            2 => Values::Two(entry as u16, code as u16 | 0x8000),
            _ => {
                let list = self.lists.split_at(entry as usize & 0xff_ffff).1;
                Values::List(list.split_at(entry as usize >> 24 & 0x3f).0)
            }
        }
    }
}

impl Values {
    pub const NONE: Self = Self::List(&[]);
}

impl Iterator for Values {
    type Item = u16;

    #[inline]
    fn next(&mut self) -> Option<u16> {
        let (value, rest) = match *self {
            Self::One(value) => (value, Self::NONE),
            Self::Two(first, second) => (first, Self::One(second)),
            Self::List([first, rest @ ..]) => (u16::from_le_bytes(*first), Self::List(rest)),
            Self::List([]) => return None,
        };
        *self = rest;
        Some(value)
    }
}
