//! Character sets. In all of them a character that starts with an ASCII byte is that character.

use std::borrow::Cow;

use super::Collation;
use super::table::{Table, table};

static GBK_TO_UNICODE: Table = table!("gbk_to_unicode");
static UNICODE_TO_GBK: Table = table!("unicode_to_gbk");

/// MySQL's latin1 is Windows-1252, which differs from Unicode only from 0x80 to 0x9f.
const LATIN1_FROM_0X80: [u32; 32] = [
    0x20ac, 0x81, 0x201a, 0x192, 0x201e, 0x2026, 0x2020, 0x2021, 0x2c6, 0x2030, 0x160, 0x2039,
    0x152, 0x8d, 0x17d, 0x8f, 0x90, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014, 0x2dc,
    0x2122, 0x161, 0x203a, 0x153, 0x9d, 0x17e, 0x178,
];

/// A byte that is not part of a valid character counts as a character of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Charset {
    Utf8mb4,
    Utf8mb3,
    Latin1,
    Ascii,
    Binary,
    Gbk,
}

impl Charset {
    pub const ALL: [Self; 6] =
        [Self::Ascii, Self::Binary, Self::Gbk, Self::Latin1, Self::Utf8mb3, Self::Utf8mb4];

    pub fn from_name(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("utf8") { "utf8mb3" } else { name };
        Self::ALL.into_iter().find(|charset| charset.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8mb4 => "utf8mb4",
            Self::Utf8mb3 => "utf8mb3",
            Self::Latin1 => "latin1",
            Self::Ascii => "ascii",
            Self::Binary => "binary",
            Self::Gbk => "gbk",
        }
    }

    #[inline]
    pub fn max_bytes(self) -> u32 {
        match self {
            Self::Utf8mb4 => 4,
            Self::Utf8mb3 => 3,
            Self::Gbk => 2,
            Self::Latin1 | Self::Ascii | Self::Binary => 1,
        }
    }

    pub fn is_unicode(self) -> bool {
        matches!(self, Self::Utf8mb4 | Self::Utf8mb3)
    }

    pub fn default_collation(self) -> Collation {
        Collation::known(match self {
            Self::Utf8mb4 => 255,
            Self::Utf8mb3 => 33,
            Self::Latin1 => 8,
            Self::Ascii => 11,
            Self::Binary => 63,
            Self::Gbk => 28,
        })
    }

    pub fn bin_collation(self) -> Collation {
        Collation::known(match self {
            Self::Utf8mb4 => 46,
            Self::Utf8mb3 => 83,
            Self::Latin1 => 47,
            Self::Ascii => 65,
            Self::Binary => 63,
            Self::Gbk => 87,
        })
    }

    #[inline]
    pub fn char_count(self, bytes: &[u8]) -> usize {
        if self.max_bytes() == 1 || bytes.is_ascii() {
            bytes.len()
        } else {
            self.chars(bytes).count()
        }
    }

    /// The bytes that the first `chars` characters take.
    #[inline]
    pub fn prefix_len(self, bytes: &[u8], chars: usize) -> usize {
        if chars >= bytes.len() {
            bytes.len()
        } else if self.max_bytes() == 1 || bytes[..chars].is_ascii() {
            chars
        } else {
            self.chars(bytes).take(chars).map(<[u8]>::len).sum()
        }
    }

    #[inline]
    pub fn chars(self, mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
        std::iter::from_fn(move || bytes.split_off(..self.char_len(bytes)))
    }

    /// The length of the longest well-formed prefix.
    pub fn valid_len(self, bytes: &[u8]) -> usize {
        if matches!(self, Self::Latin1 | Self::Binary) || bytes.is_ascii() {
            return bytes.len();
        }
        self.chars(bytes).map_while(|character| self.decode(character)).map(|(_, len)| len).sum()
    }

    /// Also gives the offset in `bytes` of the first character that was lost as `?`. Bytes pass
    /// unchecked to and from `binary`, and within one character set.
    pub fn convert(self, bytes: &[u8], to: Self) -> (Cow<'_, [u8]>, Option<usize>) {
        let passes = self == to || self == Self::Binary || to == Self::Binary;
        if passes || (self, to) == (Self::Utf8mb3, Self::Utf8mb4) || bytes.is_ascii() {
            return (Cow::Borrowed(bytes), None);
        }
        let mut out = Vec::with_capacity(bytes.len());
        let (mut offset, mut lost) = (0, None);
        for character in self.chars(bytes) {
            if self.to_unicode(character).and_then(|code| to.encode(code, &mut out)).is_none() {
                out.push(b'?');
                lost.get_or_insert(offset);
            }
            offset += character.len();
        }
        (Cow::Owned(out), lost)
    }

    /// For messages and names: what cannot be read is replaced.
    pub fn to_text(self, bytes: &[u8]) -> Cow<'_, str> {
        match self.convert(bytes, Self::Utf8mb4).0 {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }

    /// The length of the first character, and 1 if there is none.
    #[inline]
    pub(super) fn char_len(self, bytes: &[u8]) -> usize {
        match bytes {
            [0x80..=0xff, ..] => self.decode(bytes).map_or(1, |(_, len)| len),
            _ => 1,
        }
    }

    /// The code, within this character set, and the length of the first character if it is valid.
    pub(super) fn decode(self, bytes: &[u8]) -> Option<(u32, usize)> {
        let join = |lead: u8, len: usize| {
            let tail = bytes.get(1..len)?;
            tail.iter().try_fold(u32::from(lead), |code, &byte| {
                (byte & 0xc0 == 0x80).then_some(code << 6 | u32::from(byte & 0x3f))
            })
        };
        match (self, bytes) {
            (_, &[byte @ ..=0x7f, ..]) | (Self::Latin1 | Self::Binary, &[byte, ..]) => {
                Some((byte.into(), 1))
            }
            (Self::Gbk, &[lead @ 0x81..=0xfe, trail @ (0x40..=0x7e | 0x80..=0xfe), ..]) => {
                Some((u16::from_be_bytes([lead, trail]).into(), 2))
            }
            (Self::Utf8mb4 | Self::Utf8mb3, &[lead @ 0xc2..=0xdf, ..]) => {
                Some((join(lead & 0x1f, 2)?, 2))
            }
            (Self::Utf8mb4 | Self::Utf8mb3, &[lead @ 0xe0..=0xef, ..]) => {
                let code = join(lead & 0x0f, 3)?;
                matches!(code, 0x800..0xd800 | 0xe000..).then_some((code, 3))
            }
            (Self::Utf8mb4, &[lead @ 0xf0..=0xf4, ..]) => {
                let code = join(lead & 0x07, 4)?;
                matches!(code, 0x1_0000..0x11_0000).then_some((code, 4))
            }
            _ => None,
        }
    }

    fn to_unicode(self, character: &[u8]) -> Option<u32> {
        let (code, _) = self.decode(character)?;
        match (self, code) {
            (Self::Latin1, 0x80..0xa0) => Some(LATIN1_FROM_0X80[code as usize - 0x80]),
            (Self::Gbk, 0x80..) => GBK_TO_UNICODE.get(code).next().map(u32::from),
            _ => Some(code),
        }
    }

    /// Appends a Unicode character, if this character set has it.
    fn encode(self, code: u32, out: &mut Vec<u8>) -> Option<()> {
        match (self, code) {
            (_, ..0x80) | (Self::Latin1, 0xa0..0x100) => out.push(code as u8),
            (Self::Latin1, _) => {
                out.push(0x80 + LATIN1_FROM_0X80.iter().position(|&c| c == code)? as u8)
            }
            (Self::Gbk, _) => out.extend(UNICODE_TO_GBK.get(code).next()?.to_be_bytes()),
            (Self::Utf8mb4, _) | (Self::Utf8mb3, ..0x1_0000) => {
                out.extend_from_slice(char::from_u32(code)?.encode_utf8(&mut [0; 4]).as_bytes());
            }
            _ => return None,
        }
        Some(())
    }
}
