//! The values of tokens. Each function is given the text of a token that the lexer has accepted.

use crate::Dialect;

/// `None` above `u64::MAX`.
#[inline]
pub(crate) fn integer(digits: &[u8]) -> Option<u64> {
    digits
        .iter()
        .try_fold(0u64, |value, digit| value.checked_mul(10)?.checked_add(u64::from(digit - b'0')))
}

/// `None` if it overflows.
pub(crate) fn float(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The bytes between the quotes.
pub(crate) fn inside_quotes(quoted: &[u8]) -> &[u8] {
    &quoted[1..quoted.len() - 1]
}

/// Appends the value of a quoted string or name.
pub(crate) fn unquote(quoted: &[u8], dialect: Dialect, out: &mut Vec<u8>) {
    let quote = quoted[0];
    let escape = if dialect.backslash_escapes_in(quote) { b'\\' } else { quote };
    let mut rest = inside_quotes(quoted);
    out.reserve(rest.len());
    while let Some(at) = memchr::memchr2(quote, escape, rest) {
        out.extend_from_slice(&rest[..at]);
        match rest[at + 1] {
            b'0' => out.push(0),
            b'b' => out.push(0x08),
            b'n' => out.push(b'\n'),
            b'r' => out.push(b'\r'),
            b't' => out.push(b'\t'),
            b'Z' => out.push(0x1a),
            // These keep their backslash for `LIKE` to see.
            wildcard @ (b'%' | b'_') => out.extend([b'\\', wildcard]),
            other => out.push(other),
        }
        rest = &rest[at + 2..];
    }
    out.extend_from_slice(rest);
}

/// The bytes of `0x..`, `X'..'`, `0b..` or `B'..'`, padded with zero bits on the left.
pub(crate) fn radix_bytes(text: &[u8], bits_per_digit: usize) -> Vec<u8> {
    let digits = if text[0] == b'0' { &text[2..] } else { inside_quotes(&text[1..]) };
    let value = |digit: &u8| char::from(*digit).to_digit(16).unwrap_or(0) as u8;
    let byte = |chunk: &[u8]| chunk.iter().fold(0, |byte, d| byte << bits_per_digit | value(d));
    digits.rchunks(8 / bits_per_digit).rev().map(byte).collect()
}
