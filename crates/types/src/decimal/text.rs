//! Decimals to and from text, and to and from doubles, which go by their shortest text.

use std::fmt;
use std::io::Write;

use num_bigint::BigInt;

use super::{Decimal, MAX_HELD_DIGITS, POWERS_OF_TEN};

/// Past this an exponent overflows or underflows every type, whatever the digits.
const MAX_EXPONENT: i64 = 1 << 40;

/// The number at the start of a string: `-12.50e3`.
pub(crate) struct Numeral<'a> {
    pub negative: bool,
    pub whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i64,
    /// All of the number.
    pub text: &'a [u8],
    /// What follows it.
    pub rest: &'a [u8],
}

impl<'a> Numeral<'a> {
    /// `None` if the text does not start with a number.
    pub fn scan(text: &'a [u8]) -> Option<Self> {
        let (negative, rest) = split_sign(text);
        let (whole, rest) = split_digits(rest);
        let (fraction, mut rest) = rest.strip_prefix(b".").map_or((&[][..], rest), split_digits);
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let mut exponent = 0;
        if let [b'e' | b'E', tail @ ..] = rest {
            let (shrinks, tail) = split_sign(tail);
            let (digits, tail) = split_digits(tail);
            if !digits.is_empty() {
                let add =
                    |sum: i64, digit: &u8| (sum * 10 + i64::from(digit - b'0')).min(MAX_EXPONENT);
                exponent = digits.iter().fold(0, add) * if shrinks { -1 } else { 1 };
                rest = tail;
            }
        }
        let text = &text[..text.len() - rest.len()];
        Some(Self { negative, whole, fraction, exponent, text, rest })
    }

    /// `None` if it is too large. Fractional digits that do not fit are dropped.
    pub fn to_decimal(&self) -> Option<Decimal> {
        let all = self.whole.iter().chain(self.fraction).map(|digit| digit - b'0');
        let digits = all.skip_while(|&digit| digit == 0);
        let count = digits.clone().count() as i64;
        let scale = self.fraction.len() as i64 - self.exponent;
        let whole_digits = if count == 0 { 0 } else { (count - scale).max(0) };
        if whole_digits > Decimal::MAX_PRECISION.into() {
            return None;
        }
        let kept_scale = scale.clamp(0, i64::from(MAX_HELD_DIGITS) - whole_digits);
        let length = if count == 0 { 0 } else { (count - scale + kept_scale).max(0) as usize };
        let digits = digits.chain(std::iter::repeat(0)).take(length);
        let magnitude = if length < POWERS_OF_TEN.len() {
            let units = digits.fold(0, |sum, digit| sum * 10 + i128::from(digit));
            Decimal::from_scaled(units, kept_scale as u8)
        } else {
            let units = digits.fold(BigInt::default(), |sum, digit| sum * 10 + digit);
            Decimal::from_fitting(&units, kept_scale as u8)
        };
        Some(if self.negative { magnitude.negate() } else { magnitude })
    }

    /// The nearest double, which is infinite if the number is too large.
    pub fn to_f64(&self) -> f64 {
        str::from_utf8(self.text).ok().and_then(|text| text.parse().ok()).unwrap_or_default()
    }
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

impl Decimal {
    /// Reads a text that is one number and nothing else. It may have an exponent.
    pub fn parse(text: &[u8]) -> Option<Self> {
        Numeral::scan(text).filter(|numeral| numeral.rest.is_empty())?.to_decimal()
    }

    /// The decimal with the fewest digits that reads back as `double`.
    pub fn from_f64(double: f64) -> Option<Self> {
        let mut text = std::io::Cursor::new([0; 32]);
        write!(text, "{double:e}").ok()?;
        Self::parse(&text.get_ref()[..text.position() as usize])
    }

    #[inline]
    pub fn to_f64(&self) -> f64 {
        match self.to_units() {
            // Both numbers are exact as doubles, so the one division rounds correctly.
            Some(units) if units.unsigned_abs() <= 1 << 53 && self.scale <= 22 => {
                const POWERS: [f64; 23] = [
                    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
                    1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
                ];
                units as f64 / POWERS[usize::from(self.scale)]
            }
            _ => self.to_string().parse().unwrap_or_default(),
        }
    }

    /// Appends the value with all the digits of its scale.
    pub fn write(&self, out: &mut Vec<u8>) {
        if self.is_negative() {
            out.push(b'-');
        }
        let scale = usize::from(self.scale);
        self.with_digits(|digits| {
            let (whole, fraction) = digits.split_at(digits.len().saturating_sub(scale));
            out.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
            if scale > 0 {
                out.push(b'.');
                out.resize(out.len() + scale - fraction.len(), b'0');
                out.extend_from_slice(fraction);
            }
        });
    }

    /// Shows `read` the digits of the units, without a sign or leading zeros.
    #[inline]
    pub(crate) fn with_digits<R>(&self, read: impl FnOnce(&[u8]) -> R) -> R {
        if let Some(units) = self.to_units() {
            read(itoa::Buffer::new().format(units.unsigned_abs()).as_bytes())
        } else if let Some(units) = self.to_wide_units() {
            read(itoa::Buffer::new().format(units.unsigned_abs()).as_bytes())
        } else {
            read(self.to_big().magnitude().to_string().as_bytes())
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
