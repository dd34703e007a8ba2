//! Column types and their values. The values are few, so that they often meet.

use crate::Generator;

/// Types whose values mix without loss.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Integer,
    Decimal,
    Double,
    Text,
    Date,
}

impl Family {
    pub const ALL: [Self; 5] = [Self::Integer, Self::Decimal, Self::Double, Self::Text, Self::Date];

    pub fn types(self) -> &'static [Type] {
        match self {
            Self::Integer => &[
                ("TINYINT", &["-128", "127", "-1"]),
                ("TINYINT UNSIGNED", &["255", "128", "127"]),
                ("INT", &["-2147483648", "2147483647", "-1"]),
                ("INT UNSIGNED", &["4294967295", "2147483648", "255"]),
                ("BIGINT", &["-9223372036854775808", "9223372036854775807", "-1"]),
                ("BIGINT UNSIGNED", &["18446744073709551615", "9223372036854775808", "255"]),
            ],
            // Just short of the limits, to which MySQL clamps a larger number that it looks up.
            Self::Decimal => &[
                ("DECIMAL(4,1)", &["999.8", "-999.8", "1.5", "-0.5"]),
                ("DECIMAL(10,3)", &["9999999.998", "0.001", "1.5", "-1", "2.25"]),
                ("DECIMAL(24,2)", &["18446744073709551615.0", "-9223372036854775808.5", "1.5"]),
            ],
            // Short binary fractions, whose sums do not depend on the order of the rows.
            Self::Double => &[("DOUBLE", &["1.5e0", "-0.5e0", "2.25e0", "-1e0", "4294967295e0"])],
            Self::Text => &[
                ("VARCHAR(8)", &["'a '", "' '", "'ab '", "'abc'", "'a%'", "'1.5'"]),
                ("CHAR(4)", &["'abc'", "'aB'", "'É'", "'10'"]),
                ("TEXT", &["'a '", "'abcd'", "'ábc'", "'2'"]),
            ],
            Self::Date => &[
                ("DATE", &["'1000-01-01'", "'9999-12-31'"]),
                ("DATETIME", &["'2024-02-29 12:00:00'", "'2023-12-31 23:59:59'"]),
                ("DATETIME(3)", &["'2024-02-29 12:00:00.500'", "'2024-02-29 12:00:00'"]),
            ],
        }
    }

    /// The values that fit each type of the family.
    fn common_values(self) -> &'static [&'static str] {
        match self {
            Self::Integer | Self::Decimal => &["0", "1", "2", "3", "10"],
            Self::Double => &["0e0", "1e0", "2e0", "10e0"],
            Self::Text => &["''", "'a'", "'A'", "'á'", "'b'", "'B'", "'ab'", "'e'", "'é'", "'1'"],
            Self::Date => &["'2023-12-31'", "'2024-01-01'", "'2024-02-29'", "'2024-03-01'"],
        }
    }
}

/// A type's name, and the values that it has beside those of its family.
pub type Type = (&'static str, &'static [&'static str]);

/// Gives the same bytes for all of the strings above that some collation finds equal.
pub fn folded(text: &str) -> String {
    format!("REPLACE(REPLACE(LOWER(RTRIM({text})), 'á', 'a'), 'é', 'e')")
}

impl Generator {
    pub(crate) fn family(&mut self) -> Family {
        if self.one_in(4) { Family::Integer } else { self.pick(&Family::ALL) }
    }

    pub(crate) fn value(&mut self, family: Family, (_, own_values): Type) -> &'static str {
        let values = if self.one_in(3) { own_values } else { family.common_values() };
        self.pick(values)
    }

    /// Of any type of the family, so it may not fit the column that it meets.
    pub(crate) fn literal(&mut self, family: Family) -> String {
        let ty = self.pick(family.types());
        self.value(family, ty).to_owned()
    }
}
