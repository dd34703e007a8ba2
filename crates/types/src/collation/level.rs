//! One level of a collation: the weights that it gives to characters.
//!
//! Keys write the weights of ASCII characters, the *anchors*, as one byte. That byte is the weight's
//! *rank*: even for an anchor, and odd for the gap between two, in which case the weight follows.

use super::Charset;
use super::table::{Table, Values, table};

pub(super) static UCA_900: [Level; 3] = [
    Level::new(table!("0900_primary")),
    Level::new(table!("0900_secondary")),
    Level::new(table!("0900_tertiary")),
];
pub(super) static UCA_520: [Level; 1] = [Level::new(table!("unicode_520_ci"))];
pub(super) static UCA_400: [Level; 1] = [Level::new(table!("unicode_ci"))];
pub(super) static GENERAL: [Level; 1] = [Level::new(table!("general_ci"))];
pub(super) static ASCII_GENERAL: [Level; 1] = [Level::new(table!("ascii_general_ci"))];
pub(super) static LATIN1_GENERAL: [Level; 1] = [Level::new(table!("latin1_general_ci"))];
pub(super) static LATIN1_SWEDISH: [Level; 1] = [Level::new(table!("latin1_swedish_ci"))];
pub(super) static GBK_CHINESE: [Level; 1] = [Level::new(table!("gbk_chinese_ci"))];

pub(super) struct Level {
    table: Table,
    /// Sorted and distinct, up to `anchor_count`.
    anchors: [u16; 128],
    anchor_count: usize,
    /// By byte. 0 for a character without weight, and for all beyond ASCII.
    pub ascii_ranks: [u8; 256],
    /// For each anchor, the last character that has it, so a letter in lower case.
    pub representatives: [u8; 128],
    /// Whether printable ASCII characters are equal only if they are in lower case.
    pub only_folds_case: bool,
}

/// The weights of a string.
pub(super) struct Weights<'a> {
    level: &'a Level,
    charset: Charset,
    bytes: &'a [u8],
    pending: Values,
}

#[derive(Clone, Copy)]
pub(super) struct Weight {
    pub value: u16,
    /// Known at no cost for an ASCII character, and otherwise 0.
    rank: u8,
}

impl Level {
    const fn new(table: Table) -> Self {
        let mut level = Self {
            table,
            anchors: [0; 128],
            anchor_count: 0,
            ascii_ranks: [0; 256],
            representatives: [0; 128],
            only_folds_case: true,
        };
        let mut floor = 0;
        while let Some(anchor) = level.lowest_ascii_weight(floor) {
            level.add_anchor(anchor);
            floor = anchor as u32 + 1;
        }
        let mut byte = b' ';
        while byte < 0x7f {
            let anchor = level.ascii_ranks[byte as usize] as usize / 2 - 1;
            level.only_folds_case &= level.representatives[anchor] == byte.to_ascii_lowercase();
            byte += 1;
        }
        level
    }

    const fn lowest_ascii_weight(&self, floor: u32) -> Option<u16> {
        let (mut lowest, mut code) = (u32::MAX, 0);
        while code < 0x80 {
            if let Values::One(weight) = self.table.get(code)
                && weight as u32 >= floor
                && (weight as u32) < lowest
            {
                lowest = weight as u32;
            }
            code += 1;
        }
        if lowest == u32::MAX { None } else { Some(lowest as u16) }
    }

    const fn add_anchor(&mut self, anchor: u16) {
        let mut byte = 0;
        while byte < 0x80 {
            if matches!(self.table.get(byte as u32), Values::One(weight) if weight == anchor) {
                self.ascii_ranks[byte as usize] = 2 * self.anchor_count as u8 + 2;
                self.representatives[self.anchor_count] = byte;
            }
            byte += 1;
        }
        self.anchors[self.anchor_count] = anchor;
        self.anchor_count += 1;
    }

    #[inline]
    pub fn weights<'a>(&'a self, charset: Charset, bytes: &'a [u8]) -> Weights<'a> {
        Weights { level: self, charset, bytes, pending: Values::NONE }
    }

    #[inline]
    pub fn space(&self) -> Weight {
        self.anchor(self.ascii_ranks[usize::from(b' ')])
    }

    #[inline]
    fn anchor(&self, rank: u8) -> Weight {
        Weight { value: self.anchors[usize::from(rank / 2 - 1)], rank }
    }

    #[inline]
    pub fn rank(&self, weight: Weight) -> u8 {
        if weight.rank != 0 {
            return weight.rank;
        }
        match self.anchors[..self.anchor_count].binary_search(&weight.value) {
            Ok(anchor) => 2 * anchor as u8 + 2,
            Err(gap) => 2 * gap as u8 + 1,
        }
    }
}

impl Weights<'_> {
    pub fn values(self) -> impl Iterator<Item = u16> {
        self.map(|weight| weight.value)
    }

    fn read_character(&mut self, first: u8) {
        let (values, len) = match self.charset.decode(self.bytes) {
            Some((code, len)) => (self.level.table.get(code), len),
            // Malformed bytes sort last, and stay distinct.
            None => (Values::Two(u16::MAX, 0xff00 | u16::from(first)), 1),
        };
        (self.pending, self.bytes) = (values, &self.bytes[len..]);
    }
}

impl Iterator for Weights<'_> {
    type Item = Weight;

    #[inline]
    fn next(&mut self) -> Option<Weight> {
        loop {
            if let Some(value) = self.pending.next() {
                return Some(Weight { value, rank: 0 });
            }
            let (&first, rest) = self.bytes.split_first()?;
            let rank = self.level.ascii_ranks[usize::from(first)];
            if rank != 0 {
                self.bytes = rest;
                return Some(self.level.anchor(rank));
            }
            self.read_character(first);
        }
    }
}
