//! The fields of a `TIME`.

use super::{HOUR, MINUTE, SECOND, two_digits, write_after_hour};

/// `838:59:59`, in microseconds. The least `TIME` is its negative.
pub const MAX_TIME: i64 = 839 * HOUR - SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Time {
    pub negative: bool,
    pub hour: u32,
    pub minute: u8,
    pub second: u8,
    pub micro: u32,
}

impl Time {
    #[inline]
    pub fn from_micros(micros: i64) -> Self {
        let seconds = micros.unsigned_abs() / SECOND as u64;
        Self {
            negative: micros < 0,
            hour: (seconds / 3600) as u32,
            minute: (seconds / 60 % 60) as u8,
            second: (seconds % 60) as u8,
            micro: (micros.unsigned_abs() % SECOND as u64) as u32,
        }
    }

    #[inline]
    pub fn to_micros(self) -> i64 {
        let within_hour = i64::from(self.minute) * MINUTE
            + i64::from(self.second) * SECOND
            + i64::from(self.micro);
        let size = i64::from(self.hour).saturating_mul(HOUR).saturating_add(within_hour);
        if self.negative { -size } else { size }
    }

    /// `HHMMSS` as a number, without the sign.
    pub fn clock_number(self) -> i64 {
        i64::from(self.hour) * 10_000 + i64::from(self.minute) * 100 + i64::from(self.second)
    }

    /// Appends `HH:MM:SS` and `scale` digits of the fraction.
    pub fn write(self, scale: u8, out: &mut Vec<u8>) {
        if self.negative {
            out.push(b'-');
        }
        match self.hour {
            hour @ 0..100 => out.extend_from_slice(&two_digits(hour as u8)),
            hour => out.extend_from_slice(itoa::Buffer::new().format(hour).as_bytes()),
        }
        write_after_hour(self.minute, self.second, self.micro, scale, out);
    }
}
