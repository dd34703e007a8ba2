//! How values compare, and byte strings that compare as they do.
//!
//! A sort key orders by `memcmp`, and is stored in indexes, so its bytes never change:
//!
//! ```text
//! integer, date   8 bytes, big-endian, with the sign bit flipped if the type is signed
//! double          8 bytes: the sign bit flipped, or every bit if it is negative
//! decimal         sign | exponent | pairs of digits | 0     inverted after the sign if negative
//! string          by its collation
//! ```
//!
//! An equality key only tells equal from unequal, is cheaper, and lives no longer than a query.

use std::cmp::Ordering;

use crate::json::Json;
use crate::{DataType, Decimal, Kind, ValueRef};

const SIGN_BIT: u64 = 1 << 63;

/// Compares values of one representation. NULL comes first, and strings go by `a_type`'s collation.
#[inline]
pub fn compare(a: ValueRef<'_>, a_type: &DataType, b: ValueRef<'_>, b_type: &DataType) -> Ordering {
    match (a, b) {
        (ValueRef::Int(a), ValueRef::Int(b)) => widen(a, a_type).cmp(&widen(b, b_type)),
        (ValueRef::Bytes(a), ValueRef::Bytes(b)) if a_type.kind == Kind::Json => {
            Json::new(a).compare(Json::new(b))
        }
        (ValueRef::Bytes(a), ValueRef::Bytes(b)) => a_type.collation.compare(a, b),
        (ValueRef::Decimal(a), ValueRef::Decimal(b)) => a.cmp(&b),
        (ValueRef::Double(a), ValueRef::Double(b)) => double_key(a).cmp(&double_key(b)),
        _ => {
            debug_assert!(a.is_null() || b.is_null(), "{a:?} compared with {b:?}");
            b.is_null().cmp(&a.is_null())
        }
    }
}

/// The number that the bits of an integer of type `ty` stand for.
#[inline]
pub fn widen(int: i64, ty: &DataType) -> i128 {
    if ty.unsigned { (int as u64).into() } else { int.into() }
}

/// Appends bytes that sort as the value does, and begin no other value's. Nothing for NULL.
#[inline]
pub fn write_sort_key(value: ValueRef<'_>, ty: &DataType, out: &mut Vec<u8>) {
    match value {
        ValueRef::Null => {}
        ValueRef::Int(int) => out.extend_from_slice(&int_key(int, ty).to_be_bytes()),
        ValueRef::Double(double) => out.extend_from_slice(&double_key(double).to_be_bytes()),
        ValueRef::Decimal(decimal) => write_decimal_key(decimal, out),
        ValueRef::Bytes(bytes) if ty.kind == Kind::Json => Json::new(bytes).write_sort_key(out),
        ValueRef::Bytes(bytes) => ty.collation.write_sort_key(bytes, out),
    }
}

/// The integer whose sort key this is.
#[inline]
pub fn read_int_key(key: [u8; 8], ty: &DataType) -> i64 {
    int_key(i64::from_be_bytes(key), ty) as i64
}

/// Appends bytes that are the same for equal values alone, and begin no other value's.
#[inline]
pub fn write_equality_key(value: ValueRef<'_>, ty: &DataType, out: &mut Vec<u8>) {
    const NULL: u8 = 0;
    const PLAIN: u8 = 1;
    /// An integer from 2^63 up, or a decimal whose units need more than 64 bits.
    const LARGE: u8 = 2;
    /// Plus the scale.
    const SCALED: u8 = 3;
    let mut write_word = |tag: u8, word: u64| {
        let mut key = [tag; 9];
        key[1..].copy_from_slice(&word.to_le_bytes());
        out.extend_from_slice(&key);
    };
    match value {
        ValueRef::Null => out.push(NULL),
        ValueRef::Int(int) => {
            write_word(if ty.unsigned && int < 0 { LARGE } else { PLAIN }, int as u64)
        }
        ValueRef::Double(double) => write_word(PLAIN, double_key(double)),
        ValueRef::Decimal(decimal) => {
            let decimal = decimal.normalize();
            if let Some(units) = decimal.to_units() {
                write_word(SCALED.saturating_add(decimal.scale()), units as u64);
            } else {
                out.push(LARGE);
                write_decimal_key(decimal, out);
            }
        }
        ValueRef::Bytes(bytes) if ty.kind == Kind::Json => Json::new(bytes).write_sort_key(out),
        ValueRef::Bytes(bytes) => {
            out.push(PLAIN);
            ty.collation.write_equality_key(bytes, out);
        }
    }
}

/// A smaller prefix means a smaller value. Equal prefixes say nothing.
#[inline]
pub fn sort_prefix(value: ValueRef<'_>, ty: &DataType) -> u64 {
    match value {
        ValueRef::Null => 0,
        ValueRef::Int(int) => int_key(int, ty),
        ValueRef::Double(double) => double_key(double),
        ValueRef::Decimal(decimal) => double_key(decimal.to_f64()),
        ValueRef::Bytes(_) if ty.kind == Kind::Json => 0,
        ValueRef::Bytes(bytes) => ty.collation.sort_prefix(bytes),
    }
}

#[inline]
fn int_key(int: i64, ty: &DataType) -> u64 {
    if ty.unsigned { int as u64 } else { int as u64 ^ SIGN_BIT }
}

#[inline]
fn double_key(double: f64) -> u64 {
    // Adding zero turns -0 into 0.
    let bits = (double + 0.0).to_bits();
    if bits & SIGN_BIT == 0 { bits | SIGN_BIT } else { !bits }
}

fn write_decimal_key(decimal: Decimal, out: &mut Vec<u8>) {
    const EXPONENT_BIAS: usize = 128;
    if decimal.is_zero() {
        return out.push(2);
    }
    out.push(if decimal.is_negative() { 1 } else { 3 });
    let start = out.len();
    decimal.with_digits(|digits| {
        out.push((EXPONENT_BIAS + digits.len()).saturating_sub(decimal.scale().into()) as u8);
        let zeros = digits.iter().rev().take_while(|&&digit| digit == b'0').count();
        for pair in digits[..digits.len() - zeros].chunks(2) {
            out.push(1 + (pair[0] - b'0') * 10 + pair.get(1).map_or(0, |digit| digit - b'0'));
        }
        out.push(0);
    });
    if decimal.is_negative() {
        out[start..].iter_mut().for_each(|byte| *byte = !*byte);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decimal::tests::random_decimal;
    use crate::{Collation, Repr, Value};

    fn random_value(ty: &DataType, rng: &mut fastrand::Rng) -> Value {
        match ty.repr() {
            _ if rng.u8(..20) == 0 => Value::Null,
            Repr::Int => Value::Int(rng.i64(..) >> rng.u32(..64)),
            Repr::Double => Value::Double(f64::from(rng.i8(-3..3)) * (rng.f64() - 0.5) * 1e9),
            Repr::Decimal => Value::Decimal(random_decimal(rng)),
            Repr::Bytes => {
                Value::Bytes((0..rng.u8(..4)).map(|_| b"aAb \0"[rng.usize(..5)]).collect())
            }
        }
    }

    fn key(
        write: fn(ValueRef<'_>, &DataType, &mut Vec<u8>),
        value: ValueRef<'_>,
        ty: &DataType,
    ) -> Vec<u8> {
        let mut key = Vec::new();
        write(value, ty, &mut key);
        key
    }

    #[test]
    fn keys_agree_with_compare() {
        let rng = &mut fastrand::Rng::with_seed(2);
        for ty in &[
            DataType::bigint(false),
            DataType::bigint(true),
            DataType::new(Kind::Double),
            DataType::decimal(65, 30),
            DataType::varchar(4, Collation::DEFAULT),
        ] {
            for _ in 0..5000 {
                let (a, b) = (random_value(ty, rng), random_value(ty, rng));
                let (a, b) = (a.as_ref(), b.as_ref());
                let order = compare(a, ty, b, ty);
                let by_prefix = sort_prefix(a, ty).cmp(&sort_prefix(b, ty));
                assert!(by_prefix == order || by_prefix.is_eq(), "{a:?} {b:?}");
                let (x, y) = (key(write_equality_key, a, ty), key(write_equality_key, b, ty));
                assert_eq!(
                    (x == y, x.starts_with(&y)),
                    (order.is_eq(), order.is_eq()),
                    "{a:?} {b:?}"
                );
                if !a.is_null() && !b.is_null() {
                    let (x, y) = (key(write_sort_key, a, ty), key(write_sort_key, b, ty));
                    assert_eq!(
                        (x.cmp(&y), x.starts_with(&y)),
                        (order, order.is_eq()),
                        "{a:?} {b:?}"
                    );
                    if let ValueRef::Int(int) = a {
                        assert_eq!(read_int_key(x.try_into().unwrap(), ty), int);
                    }
                }
            }
        }
    }

    #[test]
    fn signed_and_unsigned_integers_meet_by_value() {
        let (signed, unsigned) = (&DataType::bigint(false), &DataType::bigint(true));
        for (bits, order) in [(7, Ordering::Equal), (-1, Ordering::Less)] {
            let int = ValueRef::Int(bits);
            assert_eq!(compare(int, signed, int, unsigned), order);
            let keys = [signed, unsigned].map(|ty| key(write_equality_key, int, ty));
            assert_eq!(keys[0] == keys[1], order.is_eq());
        }
    }

    #[test]
    fn stored_keys_keep_their_bytes() {
        let decimal = |units| ValueRef::Decimal(Decimal::from_scaled(units, 3));
        let ty = &DataType::decimal(9, 3);
        assert_eq!(key(write_sort_key, decimal(12_500), ty), [3, 130, 13, 51, 0]);
        assert_eq!(key(write_sort_key, decimal(-12_500), ty), [1, !130, !13, !51, !0]);
        let int = key(write_sort_key, ValueRef::Int(1), &DataType::bigint(false));
        assert_eq!(int, [0x80, 0, 0, 0, 0, 0, 0, 1]);
    }
}
