//! Floats and doubles as text.

use std::io::{Cursor, Write};

use crate::{DataType, Kind, UNFIXED_SCALE};

/// A `FLOAT` shows no more digits than this.
const FLOAT_DIGITS: usize = 6;
const DOUBLE_DIGITS: usize = 17;
/// A number that would need more zeros than about this many gets an exponent.
const MAX_PLAIN_POINT: i32 = 15;

/// The number `0.DIGITS * 10^point`.
struct Digits {
    negative: bool,
    buffer: [u8; DOUBLE_DIGITS],
    count: usize,
    point: i32,
}

impl Digits {
    /// Rounded to `limit` digits, or else the fewest that read back as the same double.
    fn new(double: f64, limit: Option<usize>) -> Self {
        let mut text = Cursor::new([0; 32]);
        // The longest double takes 23 bytes, so neither write can fail.
        let _ = match limit {
            Some(limit) => write!(text, "{:.*e}", limit - 1, double.abs()),
            None => write!(text, "{:e}", double.abs()),
        };
        let text = str::from_utf8(&text.get_ref()[..text.position() as usize]).unwrap_or_default();
        let (mantissa, exponent) = text.split_once('e').unwrap_or(("0", "0"));
        let mut buffer = [b'0'; DOUBLE_DIGITS];
        let digits = mantissa.bytes().filter(u8::is_ascii_digit);
        buffer.iter_mut().zip(digits).for_each(|(slot, digit)| *slot = digit);
        let count = buffer.iter().rposition(|&digit| digit != b'0').map_or(1, |last| last + 1);
        let point = exponent.parse::<i32>().unwrap_or_default() + 1;
        Self { negative: double.is_sign_negative(), buffer, count, point }
    }

    fn of_type(double: f64, ty: &DataType) -> Self {
        Self::new(double, (ty.kind == Kind::Float).then_some(FLOAT_DIGITS))
    }

    fn fraction_digits(&self) -> usize {
        (self.count as i32 - self.point).max(0) as usize
    }

    fn prefers_plain(&self) -> bool {
        self.point > -MAX_PLAIN_POINT
            && (self.point <= MAX_PLAIN_POINT || self.fraction_digits() > 0)
    }

    fn write(&self, plain: bool, out: &mut Vec<u8>) {
        if plain {
            return self.write_with_point(self.point, self.fraction_digits(), out);
        }
        self.write_with_point(1, self.count - 1, out);
        out.push(b'e');
        out.extend_from_slice(itoa::Buffer::new().format(self.point - 1).as_bytes());
    }

    fn write_with_point(&self, point: i32, scale: usize, out: &mut Vec<u8>) {
        let digit = |place: i32| *self.buffer.get(place as usize).unwrap_or(&b'0');
        if self.negative {
            out.push(b'-');
        }
        out.extend(((point - 1).min(0)..point).map(digit));
        if scale > 0 {
            out.push(b'.');
            out.extend((point..point + scale as i32).map(digit));
        }
    }
}

pub(super) fn write_double(double: f64, ty: &DataType, out: &mut Vec<u8>) {
    if ty.scale >= UNFIXED_SCALE {
        let digits = Digits::of_type(double, ty);
        return digits.write(digits.prefers_plain(), out);
    }
    let (digits, scale) = (Digits::new(double, None), usize::from(ty.scale));
    if digits.fraction_digits() <= scale {
        digits.write_with_point(digits.point, scale, out);
    } else {
        // Writing to a vector cannot fail.
        let _ = write!(out, "{double:.scale$}");
    }
}

/// The text of at most `width` characters that keeps the most digits, if there is one.
pub(super) fn fit_double(double: f64, ty: &DataType, width: usize) -> Option<Vec<u8>> {
    let exact = Digits::of_type(double, ty);
    let rounded = (1..exact.count).rev().map(|limit| Digits::new(double, Some(limit)));
    std::iter::once(exact).chain(rounded).find_map(|digits| {
        [digits.prefers_plain(), !digits.prefers_plain()].into_iter().find_map(|plain| {
            let mut text = Vec::new();
            digits.write(plain, &mut text);
            (text.len() <= width).then_some(text)
        })
    })
}
