//! `UPPER` and `LOWER`, which map each character to exactly one, and `SOUNDEX`.

use rutile_plan::Expr;
use rutile_types::{Charset, Collation, Result};

use super::Text;
use crate::registry::{Call, Definition, define};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("lcase", 1..=1, |call| change_case(call, Case::Lower)),
    define("lower", 1..=1, |call| change_case(call, Case::Lower)),
    define("soundex", 1..=1, soundex),
    define("ucase", 1..=1, |call| change_case(call, Case::Upper)),
    define("upper", 1..=1, |call| change_case(call, Case::Upper)),
];

#[derive(Clone, Copy)]
enum Case {
    Lower,
    Upper,
}

fn change_case(mut call: Call, case: Case) -> Result<Expr> {
    let text = Text::of_first(&mut call, &[])?;
    let (ty, charset) = (text.ty(text.chars(&call, 0)), text.charset());
    let knows = alphabet(text.collation);
    Ok(call.returning(ty).bytes(move |row, out| {
        let whole = row.bytes(0);
        match case {
            _ if charset == Charset::Binary => out.extend_from_slice(whole),
            Case::Lower if whole.is_ascii() => out.extend(whole.iter().map(u8::to_ascii_lowercase)),
            Case::Upper if whole.is_ascii() => out.extend(whole.iter().map(u8::to_ascii_uppercase)),
            _ => {
                for bytes in charset.chars(whole) {
                    let mut buffer = [0; 4];
                    let changed = decode(charset, bytes)
                        .map(|old| (old, case.apply(old)))
                        .filter(|&(old, new)| knows(old) && knows(new))
                        .map(|(_, new)| &*new.encode_utf8(&mut buffer));
                    match changed.map(|new| Charset::Utf8mb4.convert(new.as_bytes(), charset)) {
                        Some((converted, None)) => out.extend_from_slice(&converted),
                        _ => out.extend_from_slice(bytes),
                    }
                }
            }
        }
        Ok(Some(()))
    }))
}

fn decode(charset: Charset, character: &[u8]) -> Option<char> {
    let (utf8, lost) = charset.convert(character, Charset::Utf8mb4);
    str::from_utf8(&utf8).ok().filter(|_| lost.is_none())?.chars().next()
}

/// The characters that have cases under a collation. The older ones stem from an older Unicode.
fn alphabet(collation: Collation) -> fn(char) -> bool {
    if collation.charset() == Charset::Latin1 {
        |c| c < '\u{100}'
    } else if ["_0900_", "_520_"].iter().any(|version| collation.name().contains(version)) {
        |c| !('\u{1c90}'..'\u{1cc0}').contains(&c)
    } else {
        |c| matches!(c, ..'\u{234}' | '\u{250}'..'\u{590}' | '\u{1e00}'..'\u{2500}' | '\u{ff00}'..='\u{ffff}')
    }
}

impl Case {
    fn apply(self, character: char) -> char {
        fn only(mut mapped: impl ExactSizeIterator<Item = char>) -> Option<char> {
            if mapped.len() == 1 { mapped.next() } else { None }
        }
        // Rust maps these to several characters, where Unicode also has a mapping to one.
        let shifted = |by: u32| char::from_u32(u32::from(character) + by);
        let mapped = match (self, character) {
            (Self::Lower, 'İ') => Some('i'),
            (Self::Upper, 'ᾀ'..='ᾇ' | 'ᾐ'..='ᾗ' | 'ᾠ'..='ᾧ') => shifted(8),
            (Self::Upper, 'ᾳ' | 'ῃ' | 'ῳ') => shifted(9),
            (Self::Lower, _) => only(character.to_lowercase()),
            (Self::Upper, _) => only(character.to_uppercase()),
        };
        mapped.unwrap_or(character)
    }
}

fn soundex(mut call: Call) -> Result<Expr> {
    const DIGITS: &[u8; 26] = b"01230120022455012623010202";
    let text = Text::of_first(&mut call, &[])?;
    let ty = text.ty(text.chars(&call, 0).max(4));
    Ok(call.returning(ty).bytes(move |row, out| {
        let digit = |letter: &[u8]| {
            *DIGITS.get(usize::from(letter[0].to_ascii_uppercase() - b'A')).unwrap_or(&b'0')
        };
        let is_letter = |bytes: &&[u8]| bytes[0].is_ascii_alphabetic() || bytes[0] >= 0xc0;
        let mut letters = text.charset().chars(row.bytes(0)).filter(is_letter);
        let Some(first) = letters.next() else { return Ok(Some(())) };
        out.extend(first.iter().map(u8::to_ascii_uppercase));
        let mut last = digit(first);
        for digit in letters.map(digit).filter(|&digit| digit != b'0') {
            out.extend((digit != last).then_some(digit));
            last = digit;
        }
        out.resize(out.len().max(first.len() + 3), b'0');
        Ok(Some(()))
    }))
}
