//! Exact numbers: a whole number of units, and how many of its digits follow the point.
//!
//! ```text
//! 12.50  =  units 1250, scale 2
//! ```
//!
//! Nearly every value fits 128 bits, so each operation tries machine integers first and turns to
//! a big integer only when they overflow. A value has up to 65 digits before the point. Like
//! MySQL's, it may carry more digits after the point than its type shows.

mod arithmetic;
#[cfg(test)]
pub(crate) mod tests;
mod text;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use num_bigint::{BigInt, Sign};
use serde::{Deserialize, Serialize};

pub(crate) use text::Numeral;

/// The most digits that always fit the 256 bits of a value.
const MAX_HELD_DIGITS: u32 = 76;

const POWERS_OF_TEN: [i128; 39] = {
    let mut powers = [1; 39];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

/// Equality, order and hash go by value: `1.0 == 1.00`.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Decimal {
    /// The units in two's complement, lowest word first.
    words: [u64; 4],
    scale: u8,
}

impl Decimal {
    pub const MAX_PRECISION: u32 = 65;
    pub const MAX_SCALE: u8 = 30;
    pub const ZERO: Self = Self::from_scaled(0, 0);

    #[inline]
    pub const fn from_scaled(units: i128, scale: u8) -> Self {
        let sign = (units >> 127) as u64;
        Self { words: [units as u64, (units >> 64) as u64, sign, sign], scale }
    }

    /// The greatest value of `DECIMAL(precision, scale)`.
    pub fn largest(precision: u32, scale: u8) -> Self {
        Self::from_fitting(&(big_power(precision.min(Self::MAX_PRECISION)) - 1), scale)
    }

    #[inline]
    pub fn scale(&self) -> u8 {
        self.scale
    }

    /// The units, if they fit.
    #[inline]
    pub fn to_units(&self) -> Option<i64> {
        let [low, a, b, c] = self.words;
        let sign = (low as i64 >> 63) as u64;
        ((a ^ sign) | (b ^ sign) | (c ^ sign) == 0).then_some(low as i64)
    }

    /// The units, if they fit.
    #[inline]
    pub fn to_wide_units(&self) -> Option<i128> {
        let [low, high, a, b] = self.words;
        let sign = (high as i64 >> 63) as u64;
        ((a ^ sign) | (b ^ sign) == 0).then_some(i128::from(high) << 64 | i128::from(low))
    }

    /// The nearest integer, with halves going away from zero.
    pub fn to_i128(&self) -> Option<i128> {
        self.round(0)?.to_wide_units()
    }

    /// The digits of the smallest `DECIMAL` type that holds this value at its scale.
    pub fn precision(&self) -> u32 {
        let digits = match self.to_wide_units() {
            Some(units) => units.unsigned_abs().checked_ilog10().map_or(1, |log| log + 1),
            None => big_digits(&self.to_big()),
        };
        digits.max(self.scale.into())
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.words == [0; 4]
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        (self.words[3] as i64) < 0
    }

    /// The same value without zeros at the end of its fraction.
    #[inline]
    pub fn normalize(self) -> Self {
        let Some(mut units) = self.to_units() else { return self.normalize_wide() };
        let mut scale = self.scale;
        while scale > 0 && units % 10 == 0 {
            units /= 10;
            scale -= 1;
        }
        Self::from_scaled(units.into(), scale)
    }

    fn normalize_wide(self) -> Self {
        let zeros =
            self.with_digits(|digits| digits.iter().rev().take_while(|&&d| d == b'0').count());
        self.truncate((i32::from(self.scale) - zeros as i32).max(0))
    }

    /// The units at a scale that is no smaller than the value's own.
    #[inline]
    fn units_at(&self, scale: u8) -> Option<i128> {
        let units = self.to_wide_units()?;
        if scale == self.scale {
            return Some(units);
        }
        units.checked_mul(power((scale - self.scale).into())?)
    }

    fn big_at(&self, scale: u8) -> BigInt {
        self.to_big() * big_power((scale - self.scale).into())
    }

    fn to_big(self) -> BigInt {
        BigInt::from_signed_bytes_le(self.words.map(u64::to_le_bytes).as_flattened())
    }

    /// Drops the fractional digits that do not fit. `None` if the whole part is too long.
    fn from_big(units: BigInt, scale: u32) -> Option<Self> {
        let digits = big_digits(&units).max(scale);
        if digits - scale > Self::MAX_PRECISION {
            return None;
        }
        let excess = digits.saturating_sub(MAX_HELD_DIGITS);
        Some(Self::from_fitting(&(units / big_power(excess)), (scale - excess) as u8))
    }

    fn from_fitting(units: &BigInt, scale: u8) -> Self {
        let mut words = [0; 4];
        words.iter_mut().zip(units.iter_u64_digits()).for_each(|(word, digit)| *word = digit);
        let magnitude = Self { words, scale };
        if units.sign() == Sign::Minus { magnitude.negate() } else { magnitude }
    }
}

#[inline]
fn power(exponent: u32) -> Option<i128> {
    POWERS_OF_TEN.get(exponent as usize).copied()
}

fn big_power(exponent: u32) -> BigInt {
    BigInt::from(10).pow(exponent)
}

fn big_digits(units: &BigInt) -> u32 {
    units.magnitude().to_radix_le(10).len() as u32
}

impl Ord for Decimal {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let scale = self.scale.max(other.scale);
        match (self.units_at(scale), other.units_at(scale)) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.big_at(scale).cmp(&other.big_at(scale)),
        }
    }
}

impl PartialOrd for Decimal {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Decimal {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Decimal {}

impl Hash for Decimal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { words, scale } = self.normalize();
        (words, scale).hash(state);
    }
}
