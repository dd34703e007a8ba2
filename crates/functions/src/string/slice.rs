//! Functions that measure a string, or give a part of it.

use rutile_plan::Expr;
use rutile_types::{Charset, Result, ValueRef};

use super::{Text, at_least_zero, integer_of_width, literal_count, occurrences, to_count};
use crate::kernel::Row;
use crate::registry::{Call, Definition, define};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("bit_length", 1..=1, |call| measure(call, 10, |_, text| 8 * text.len())),
    define("char_length", 1..=1, |call| measure(call, 10, Charset::char_count)),
    define("character_length", 1..=1, |call| measure(call, 10, Charset::char_count)),
    define("length", 1..=1, |call| measure(call, 10, |_, text| text.len())),
    define("octet_length", 1..=1, |call| measure(call, 10, |_, text| text.len())),
    define("ascii", 1..=1, |call| measure(call, 3, |_, text| first_code(Charset::Binary, text))),
    define("ord", 1..=1, |call| measure(call, 21, first_code)),
    define("left", 2..=2, |call| end(call, first_chars)),
    define("right", 2..=2, |call| end(call, last_chars)),
    define("substring", 2..=3, substring),
    define("substring_index", 3..=3, substring_index),
    define("ltrim", 1..=2, |call| trim(call, true, false)),
    define("rtrim", 1..=2, |call| trim(call, false, true)),
    define("trim", 1..=2, |call| trim(call, true, true)),
];

fn measure(mut call: Call, width: u32, of: fn(Charset, &[u8]) -> usize) -> Result<Expr> {
    let charset = Text::of_first(&mut call, &[])?.charset();
    let kernel = call.returning(integer_of_width(width)).total();
    Ok(kernel.int(move |row| Ok(Some(of(charset, row.bytes(0)) as i64))))
}

/// The bytes of the first character, as a big-endian number.
fn first_code(charset: Charset, text: &[u8]) -> usize {
    first_chars(charset, text, 1).iter().fold(0, |code, &byte| code << 8 | usize::from(byte))
}

fn first_chars(charset: Charset, text: &[u8], count: usize) -> &[u8] {
    &text[..charset.prefix_len(text, count)]
}

fn last_chars(charset: Charset, text: &[u8], count: usize) -> &[u8] {
    &text[charset.prefix_len(text, charset.char_count(text).saturating_sub(count))..]
}

/// The result is a part of the first argument, of at most `chars` characters.
fn part(
    call: Call,
    text: Text,
    chars: u64,
    body: impl for<'a> Fn(&Row<'a>) -> &'a [u8] + Send + Sync + 'static,
) -> Result<Expr> {
    let ty = text.ty(chars.min(text.chars(&call, 0)));
    Ok(call.returning(ty).value(move |row| Ok(ValueRef::Bytes(body(row)))))
}

fn count_bound(call: &Call, argument: usize) -> u64 {
    literal_count(call, argument).map_or(u64::MAX, |count| at_least_zero(count) as u64)
}

fn end(mut call: Call, take: fn(Charset, &[u8], usize) -> &[u8]) -> Result<Expr> {
    let text = Text::of_first(&mut call, &[])?;
    let call = call.coerce(1, to_count);
    let chars = count_bound(&call, 1);
    part(call, text, chars, move |row| {
        take(text.charset(), row.bytes(0), at_least_zero(row.int(1)))
    })
}

fn substring(mut call: Call) -> Result<Expr> {
    let text = Text::of_first(&mut call, &[])?;
    let call = call.coerce(1, to_count).coerce(2, to_count);
    let whole = text.chars(&call, 0);
    let rest = literal_count(&call, 1).map_or(whole, |at| whole - skipped(at, || whole).min(whole));
    let chars = rest.min(count_bound(&call, 2));
    part(call, text, chars, move |row| {
        let (whole, charset) = (row.bytes(0), text.charset());
        let skipped = skipped(row.int(1), || charset.char_count(whole) as u64);
        let rest = &whole[charset.prefix_len(whole, skipped.try_into().unwrap_or(usize::MAX))..];
        if row.count() > 2 { first_chars(charset, rest, at_least_zero(row.int(2))) } else { rest }
    })
}

/// The characters ahead of a position, which counts from the end if it is negative.
fn skipped(position: i64, length: impl FnOnce() -> u64) -> u64 {
    match position {
        1.. => position.unsigned_abs() - 1,
        0 => u64::MAX,
        _ => length().checked_sub(position.unsigned_abs()).unwrap_or(u64::MAX),
    }
}

fn substring_index(mut call: Call) -> Result<Expr> {
    let text = Text::of_first(&mut call, &[1])?;
    part(call.coerce(2, to_count), text, u64::MAX, move |row| {
        let (whole, delimiter, count) = (row.bytes(0), row.bytes(1), row.int(2));
        if delimiter.is_empty() || count == 0 {
            return &[];
        }
        let found = || occurrences(text.charset(), whole, delimiter);
        let nth = usize::try_from(count.unsigned_abs() - 1).unwrap_or(usize::MAX);
        if count > 0 {
            return found().nth(nth).map_or(whole, |at| &whole[..at]);
        }
        // Delimiters that overlap are counted from the end only where each character is a byte.
        let at = match text.charset().max_bytes() {
            1 => memchr::memmem::rfind_iter(whole, delimiter).nth(nth),
            _ => found().count().checked_sub(nth + 1).and_then(|nth| found().nth(nth)),
        };
        at.map_or(whole, |at| &whole[at + delimiter.len()..])
    })
}

fn trim(mut call: Call, leading: bool, trailing: bool) -> Result<Expr> {
    let text = Text::of_first(&mut call, &[1])?;
    part(call, text, u64::MAX, move |row| {
        let (mut rest, removed) = (row.bytes(0), if row.count() > 1 { row.bytes(1) } else { b" " });
        if removed.is_empty() {
            return rest;
        }
        while let Some(shorter) = rest.strip_prefix(removed).filter(|_| leading) {
            rest = shorter;
        }
        let mut kept = rest;
        while let Some(shorter) = kept.strip_suffix(removed).filter(|_| trailing) {
            kept = shorter;
        }
        // The last byte of a GBK character may have been taken for one of those to remove.
        let is_split = text.charset() == Charset::Gbk
            && kept.len() < rest.len()
            && Charset::Gbk.prefix_len(rest, Charset::Gbk.char_count(kept)) > kept.len();
        if is_split { &rest[..kept.len() + removed.len()] } else { kept }
    })
}
