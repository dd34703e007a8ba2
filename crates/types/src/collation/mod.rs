//! Character sets, and the collations that order their strings.
//!
//! A collation either compares bytes, or gives each character a list of weights on each of up to
//! three levels (letters, accents, case) and compares those, level by level. The weights are the
//! ones that MySQL reports. For the `unicode` and `0900` collations they stem from the Default
//! Unicode Collation Element Table (DUCET) of Unicode, Inc., versions 4.0.0, 5.2.0 and 9.0.0.

mod charset;
mod key;
mod level;
mod like;
mod table;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use charset::Charset;
use level::Level;

/// A position in `DEFINITIONS`. It is stored as MySQL's id.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u16", try_from = "u16")]
pub struct Collation(u8);

struct Definition {
    id: u16,
    name: &'static str,
    charset: Charset,
    pads: bool,
    /// Empty if it compares bytes.
    levels: &'static [Level],
}

const fn padded(
    id: u16,
    name: &'static str,
    charset: Charset,
    levels: &'static [Level],
) -> Definition {
    Definition { id, name, charset, pads: true, levels }
}

const fn uca_900(id: u16, name: &'static str, levels: usize) -> Definition {
    Definition {
        id,
        name,
        charset: Charset::Utf8mb4,
        pads: false,
        levels: level::UCA_900.split_at(levels).0,
    }
}

static DEFINITIONS: [Definition; 20] = [
    Definition { id: 63, name: "binary", charset: Charset::Binary, pads: false, levels: &[] },
    uca_900(255, "utf8mb4_0900_ai_ci", 1),
    uca_900(305, "utf8mb4_0900_as_ci", 2),
    uca_900(278, "utf8mb4_0900_as_cs", 3),
    uca_900(309, "utf8mb4_0900_bin", 0),
    padded(45, "utf8mb4_general_ci", Charset::Utf8mb4, &level::GENERAL),
    padded(46, "utf8mb4_bin", Charset::Utf8mb4, &[]),
    padded(224, "utf8mb4_unicode_ci", Charset::Utf8mb4, &level::UCA_400),
    padded(246, "utf8mb4_unicode_520_ci", Charset::Utf8mb4, &level::UCA_520),
    padded(33, "utf8mb3_general_ci", Charset::Utf8mb3, &level::GENERAL),
    padded(83, "utf8mb3_bin", Charset::Utf8mb3, &[]),
    padded(192, "utf8mb3_unicode_ci", Charset::Utf8mb3, &level::UCA_400),
    padded(214, "utf8mb3_unicode_520_ci", Charset::Utf8mb3, &level::UCA_520),
    padded(8, "latin1_swedish_ci", Charset::Latin1, &level::LATIN1_SWEDISH),
    padded(48, "latin1_general_ci", Charset::Latin1, &level::LATIN1_GENERAL),
    padded(47, "latin1_bin", Charset::Latin1, &[]),
    padded(11, "ascii_general_ci", Charset::Ascii, &level::ASCII_GENERAL),
    padded(65, "ascii_bin", Charset::Ascii, &[]),
    padded(28, "gbk_chinese_ci", Charset::Gbk, &level::GBK_CHINESE),
    padded(87, "gbk_bin", Charset::Gbk, &[]),
];

impl Collation {
    pub const BINARY: Self = Self::known(63);
    /// `utf8mb4_0900_ai_ci`
    pub const DEFAULT: Self = Self::known(255);
    /// `utf8mb3_general_ci`, of names and messages.
    pub const SYSTEM: Self = Self::known(33);

    const fn known(id: u16) -> Self {
        Self::from_id(id).expect("the collation is defined")
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..DEFINITIONS.len() as u8).map(Self)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace("utf8_", "utf8mb3_");
        Self::all().find(|collation| collation.name() == name)
    }

    pub const fn from_id(id: u16) -> Option<Self> {
        let mut position = 0;
        while position < DEFINITIONS.len() {
            if DEFINITIONS[position].id == id {
                return Some(Self(position as u8));
            }
            position += 1;
        }
        None
    }

    #[inline]
    fn definition(self) -> &'static Definition {
        &DEFINITIONS[usize::from(self.0)]
    }

    #[inline]
    pub fn id(self) -> u16 {
        self.definition().id
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    #[inline]
    pub fn charset(self) -> Charset {
        self.definition().charset
    }

    #[inline]
    pub fn pads_with_spaces(self) -> bool {
        self.definition().pads
    }

    /// True of `binary` and the `_bin` collations.
    #[inline]
    pub fn compares_bytes(self) -> bool {
        self.levels().is_empty()
    }

    #[inline]
    fn levels(self) -> &'static [Level] {
        self.definition().levels
    }

    #[inline]
    pub fn compare(self, a: &[u8], b: &[u8]) -> Ordering {
        // Most comparisons of unequal text end at the first character.
        if let ([level, ..], [x, ..], [y, ..]) = (self.levels(), a, b) {
            let (x, y) = (level.ascii_ranks[usize::from(*x)], level.ascii_ranks[usize::from(*y)]);
            if x != y && x != 0 && y != 0 {
                return x.cmp(&y);
            }
        }
        self.compare_all(a, b)
    }

    fn compare_all(self, a: &[u8], b: &[u8]) -> Ordering {
        let &Definition { charset, pads, levels, .. } = self.definition();
        if levels.is_empty() && !pads {
            return a.cmp(b);
        }
        let shared = shared_characters_len(charset, a, b);
        let (a, b) = (&a[shared..], &b[shared..]);
        if a.is_empty() && b.is_empty() {
            return Ordering::Equal;
        }
        if levels.is_empty() {
            return compare_padded(a.iter(), b.iter(), Some(&b' '));
        }
        let mut orders = levels.iter().map(|level| {
            let weights = |bytes| level.weights(charset, bytes).values();
            compare_padded(weights(a), weights(b), pads.then(|| level.space().value))
        });
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

/// The length of a run of whole characters with which both strings begin.
fn shared_characters_len(charset: Charset, a: &[u8], b: &[u8]) -> usize {
    let words = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    let mut len = 8 * words.take_while(|(x, y)| x == y).count();
    len += a[len..].iter().zip(&b[len..]).take_while(|(x, y)| x == y).count();
    // In each of the character sets, a character ends at an ASCII byte.
    let continues = |len: usize| match charset {
        Charset::Gbk => !a[len - 1].is_ascii(),
        _ => [a, b].iter().any(|bytes| bytes.get(len).is_some_and(|byte| byte & 0xc0 == 0x80)),
    };
    while len > 0 && continues(len) {
        len -= 1;
    }
    len
}

/// The shorter side goes on with `padding`.
#[inline]
fn compare_padded<T: Ord + Copy, I: Iterator<Item = T>>(
    mut a: I,
    mut b: I,
    padding: Option<T>,
) -> Ordering {
    loop {
        let (x, y) = (a.next(), b.next());
        let order = x.or(padding).cmp(&y.or(padding));
        if order.is_ne() || (x.is_none() && y.is_none()) {
            return order;
        }
    }
}

impl fmt::Debug for Collation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl From<Collation> for u16 {
    fn from(collation: Collation) -> Self {
        collation.id()
    }
}

impl TryFrom<u16> for Collation {
    type Error = String;

    fn try_from(id: u16) -> Result<Self, String> {
        Self::from_id(id).ok_or_else(|| format!("unknown collation {id}"))
    }
}
