//! Assignment to string columns, `ENUM` and `SET`.

use super::float_text::fit_double;
use super::number::Number;
use super::store::Assignment;
use super::text::{escape, to_string};
use crate::{Charset, DataType, Kind, Result, UNFIXED_SCALE, ValueRef, code};

/// How many bytes of a malformed string a message shows.
const SHOWN_BYTES: usize = 6;

/// Whether `bytes` is ASCII, the same in every character set, and needs no cutting or padding.
#[inline]
pub(super) fn ascii_fits(bytes: &[u8], column: &DataType) -> bool {
    let length = column.length as usize;
    let fits = match column.kind {
        Kind::Char if is_fixed_binary(column) => bytes.len() == length,
        Kind::Char => bytes.len() <= length && bytes.last() != Some(&b' '),
        kind => (kind == Kind::VarChar || kind.is_text()) && bytes.len() <= length,
    };
    fits && bytes.is_ascii()
}

#[inline]
pub(super) fn is_fixed_binary(ty: &DataType) -> bool {
    ty.kind == Kind::Char && ty.collation.charset() == Charset::Binary
}

pub(super) fn string(to: &mut Assignment<'_>) -> Result<Vec<u8>> {
    let (charset, length) = (to.column.collation.charset(), to.column.length as usize);
    let (mut text, is_whole) = match to.value {
        ValueRef::Double(double)
            if to.from.scale >= UNFIXED_SCALE
                && let Some(text) = fit_double(double, to.from, length) =>
        {
            (text, true)
        }
        _ => transcode(to)?,
    };
    let end = if !to.column.kind.is_text() {
        charset.prefix_len(&text, length)
    } else if text.len() > length {
        charset.valid_len(&text[..length])
    } else {
        text.len()
    };
    if end < text.len() && is_whole {
        let only_spaces =
            charset != Charset::Binary && text[end..].iter().all(|&byte| byte == b' ');
        match only_spaces {
            true if to.column.kind == Kind::Char => {}
            true => to.note_truncated(),
            false if to.is_strict() => to.too_long()?,
            false => to.truncated()?,
        }
    }
    text.truncate(end);
    if is_fixed_binary(to.column) {
        text.resize(length, 0);
    } else if to.column.kind == Kind::Char {
        text.truncate(without_end_spaces(&text).len());
    }
    Ok(text)
}

/// The text in the column's character set, and whether all of it could be converted.
fn transcode(to: &mut Assignment<'_>) -> Result<(Vec<u8>, bool)> {
    let (text, source) = to_string(to.value, to.from, to.context);
    let target = to.column.collation.charset();
    let (converted, lost) = if source == target || source == Charset::Binary {
        let valid = target.valid_len(&text);
        (text[..valid].into(), (valid < text.len()).then_some(valid))
    } else {
        source.convert(&text, target)
    };
    if let Some(offset) = lost {
        let rest = &text[offset..];
        let shown = escape(&rest[..rest.len().min(SHOWN_BYTES)]);
        let more = if rest.len() > SHOWN_BYTES { "..." } else { "" };
        let what = format!("Incorrect string value: '{shown}{more}'");
        to.complain(code::TRUNCATED_WRONG_VALUE_FOR_FIELD, &what)?;
    }
    Ok((converted.into_owned(), lost.is_none()))
}

fn without_end_spaces(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)]
}

/// What an `ENUM` or a `SET` is given.
enum Choice {
    Labels(Vec<u8>),
    /// `None` if it is negative or too large.
    Number(Option<u64>),
}

fn choice(to: &Assignment<'_>) -> Choice {
    if matches!(to.value, ValueRef::Bytes(_)) || to.from.kind.is_temporal() {
        let (text, source) = to_string(to.value, to.from, to.context);
        let target = to.column.collation.charset();
        let (text, _) = source.convert(&text, target);
        let text = if target == Charset::Binary { &text } else { without_end_spaces(&text) };
        return Choice::Labels(text.to_vec());
    }
    let (whole, _) = match Number::new(to.value, to.from, to.context) {
        number @ Number::Int(_) => number.to_integer(),
        number => Number::Double(number.to_double().0.trunc()).to_integer(),
    };
    Choice::Number(u64::try_from(whole).ok())
}

fn members(column: &DataType) -> &[Vec<u8>] {
    column.members.as_deref().unwrap_or_default()
}

fn find_member(label: &[u8], column: &DataType) -> Option<usize> {
    members(column).iter().position(|member| column.collation.compare(member, label).is_eq())
}

fn parse_number(text: &[u8]) -> Option<u64> {
    str::from_utf8(text.trim_ascii_start()).ok()?.parse().ok()
}

pub(super) fn enum_label(to: &mut Assignment<'_>) -> Result<Vec<u8>> {
    let number = match choice(to) {
        Choice::Labels(label) => match find_member(&label, to.column) {
            Some(index) => Some(index as u64 + 1),
            // The string '0' asks for the empty label that stands for a bad value.
            None if parse_number(&label) == Some(0) => return Ok(Vec::new()),
            None => parse_number(&label),
        },
        Choice::Number(number) => number,
    };
    match number.and_then(|number| members(to.column).get(number.checked_sub(1)? as usize)) {
        Some(label) => Ok(label.clone()),
        None => to.truncated().map(|()| Vec::new()),
    }
}

pub(super) fn set_labels(to: &mut Assignment<'_>) -> Result<Vec<u8>> {
    let members = members(to.column);
    let all = u64::MAX.checked_shr(64_u32.saturating_sub(members.len() as u32)).unwrap_or(0);
    let (bits, is_exact) = match choice(to) {
        Choice::Number(bits) => (bits.unwrap_or(all), bits.is_some_and(|bits| bits <= all)),
        Choice::Labels(labels) if labels.is_empty() => (0, true),
        Choice::Labels(labels) => {
            let found =
                labels.split(|&byte| byte == b',').map(|label| find_member(label, to.column));
            let (bits, is_exact) = found.fold((0, true), |(bits, is_exact), index| match index {
                Some(index) => (bits | 1 << index.min(63), is_exact),
                None => (bits, false),
            });
            match parse_number(&labels) {
                Some(number) if bits == 0 && number <= all => (number, true),
                _ => (bits, is_exact),
            }
        }
    };
    if !is_exact {
        to.truncated()?;
    }
    let chosen = members.iter().zip(0..64).filter(|(_, index)| bits >> index & 1 == 1);
    Ok(chosen.map(|(label, _)| label.as_slice()).collect::<Vec<_>>().join(&b','))
}
