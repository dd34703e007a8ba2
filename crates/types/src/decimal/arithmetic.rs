//! Arithmetic and rounding. `None` means that a result has more than 65 digits before the point.

use super::{Decimal, MAX_HELD_DIGITS, big_power, power};

/// MySQL divides in groups of nine digits, and keeps every digit of the last group.
const GROUP_DIGITS: u32 = 9;
/// MySQL cuts a product one digit past the longest scale, which is enough to round it.
const MAX_PRODUCT_SCALE: u32 = 31;

impl Decimal {
    #[inline]
    pub fn negate(self) -> Self {
        let mut carry = true;
        let words = self.words.map(|word| {
            let sum;
            (sum, carry) = (!word).overflowing_add(carry.into());
            sum
        });
        Self { words, ..self }
    }

    #[inline]
    pub fn abs(self) -> Self {
        if self.is_negative() { self.negate() } else { self }
    }

    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let scale = self.scale.max(other.scale);
        let narrow = || self.units_at(scale)?.checked_add(other.units_at(scale)?);
        match narrow() {
            Some(units) => Some(Self::from_scaled(units, scale)),
            None => Self::from_big(self.big_at(scale) + other.big_at(scale), scale.into()),
        }
    }

    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(other.negate())
    }

    #[inline]
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        let scale = u32::from(self.scale) + u32::from(other.scale);
        let narrow = || self.to_wide_units()?.checked_mul(other.to_wide_units()?);
        match narrow() {
            Some(units) if scale <= MAX_PRODUCT_SCALE => {
                Some(Self::from_scaled(units, scale as u8))
            }
            _ => {
                let excess = scale.saturating_sub(MAX_PRODUCT_SCALE);
                Self::from_big(self.to_big() * other.to_big() / big_power(excess), scale - excess)
            }
        }
    }

    /// The quotient, cut at least `scale_increment` digits past the dividend's scale. Also `None`
    /// for a zero divisor.
    pub fn checked_div(self, other: Self, scale_increment: u8) -> Option<Self> {
        if other.is_zero() {
            return None;
        }
        let (own, others) = (u32::from(self.scale), u32::from(other.scale));
        let whole_groups = |digits: u32| digits.next_multiple_of(GROUP_DIGITS);
        let scale = whole_groups(own + others + u32::from(scale_increment))
            .max(whole_groups(own) + whole_groups(others))
            .min(MAX_HELD_DIGITS.max(own));
        let shift = scale + others - own;
        let narrow = || {
            self.to_wide_units()?.checked_mul(power(shift)?)?.checked_div(other.to_wide_units()?)
        };
        match narrow() {
            Some(units) => Some(Self::from_scaled(units, scale as u8)),
            None => Self::from_big(self.to_big() * big_power(shift) / other.to_big(), scale),
        }
    }

    /// The remainder, with the sign of the dividend. `None` for a zero divisor.
    pub fn checked_rem(self, other: Self) -> Option<Self> {
        if other.is_zero() {
            return None;
        }
        let scale = self.scale.max(other.scale);
        let narrow = || self.units_at(scale)?.checked_rem(other.units_at(scale)?);
        match narrow() {
            Some(units) => Some(Self::from_scaled(units, scale)),
            None => Self::from_big(self.big_at(scale) % other.big_at(scale), scale.into()),
        }
    }

    /// Rounds halves away from zero, or pads with zeros, to `scale` digits after the point.
    /// A negative `scale` rounds to tens, hundreds and so on.
    #[inline]
    pub fn round(self, scale: i32) -> Option<Self> {
        if scale == i32::from(self.scale) { Some(self) } else { self.rescale(scale, true) }
    }

    /// As [`round`](Self::round), but towards zero.
    pub fn truncate(self, scale: i32) -> Self {
        self.rescale(scale, false).unwrap_or(self)
    }

    pub fn floor(self) -> Self {
        let whole = self.truncate(0);
        if whole <= self { whole } else { Self::from_fitting(&(whole.to_big() - 1), 0) }
    }

    pub fn ceil(self) -> Self {
        self.negate().floor().negate()
    }

    fn rescale(self, scale: i32, to_nearest: bool) -> Option<Self> {
        let limit = MAX_HELD_DIGITS as i32;
        let scale = scale.clamp(-limit, limit);
        let kept = scale.max(0) as u8;
        let dropped = (i32::from(self.scale) - scale).max(0) as u32;
        let padding = (i32::from(kept) - scale.min(self.scale.into())) as u32;
        let narrow = || {
            let (units, divisor) = (self.to_wide_units()?, power(dropped)?);
            let half = if to_nearest { divisor / 2 * units.signum() } else { 0 };
            (units.checked_add(half)? / divisor).checked_mul(power(padding)?)
        };
        if let Some(units) = narrow() {
            return Some(Self::from_scaled(units, kept));
        }
        let divisor = big_power(dropped);
        let direction = if self.is_negative() { -1 } else { 1 };
        let half = &divisor / 2 * if to_nearest { direction } else { 0 };
        Self::from_big((self.to_big() + half) / divisor * big_power(padding), kept.into())
    }
}
