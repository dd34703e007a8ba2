//! The flags of `sql_mode`.

use std::fmt;

bitflags::bitflags! {
    /// Declared in the order in which MySQL prints them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct SqlMode: u32 {
        const REAL_AS_FLOAT = 1;
        const PIPES_AS_CONCAT = 1 << 1;
        const ANSI_QUOTES = 1 << 2;
        const IGNORE_SPACE = 1 << 3;
        const ONLY_FULL_GROUP_BY = 1 << 4;
        const NO_UNSIGNED_SUBTRACTION = 1 << 5;
        const NO_DIR_IN_CREATE = 1 << 6;
        const ANSI = 1 << 7;
        const NO_AUTO_VALUE_ON_ZERO = 1 << 8;
        const NO_BACKSLASH_ESCAPES = 1 << 9;
        const STRICT_TRANS_TABLES = 1 << 10;
        const STRICT_ALL_TABLES = 1 << 11;
        const NO_ZERO_IN_DATE = 1 << 12;
        const NO_ZERO_DATE = 1 << 13;
        const ALLOW_INVALID_DATES = 1 << 14;
        const ERROR_FOR_DIVISION_BY_ZERO = 1 << 15;
        const TRADITIONAL = 1 << 16;
        const HIGH_NOT_PRECEDENCE = 1 << 17;
        const NO_ENGINE_SUBSTITUTION = 1 << 18;
        const PAD_CHAR_TO_FULL_LENGTH = 1 << 19;
        const TIME_TRUNCATE_FRACTIONAL = 1 << 20;
    }
}

impl SqlMode {
    const STRICT_CORE: Self = Self::STRICT_TRANS_TABLES
        .union(Self::NO_ZERO_IN_DATE)
        .union(Self::NO_ZERO_DATE)
        .union(Self::ERROR_FOR_DIVISION_BY_ZERO)
        .union(Self::NO_ENGINE_SUBSTITUTION);

    /// Reads a comma-separated list. The error is the name that is not a mode.
    pub fn parse(list: &str) -> Result<Self, &str> {
        let mut mode = Self::empty();
        for name in list.split(',').filter(|name| !name.is_empty()) {
            mode |= Self::from_name(&name.trim_end().to_ascii_uppercase()).ok_or(name)?;
        }
        if mode.contains(Self::ANSI) {
            mode |= Self::REAL_AS_FLOAT | Self::PIPES_AS_CONCAT | Self::ANSI_QUOTES;
            mode |= Self::IGNORE_SPACE | Self::ONLY_FULL_GROUP_BY;
        }
        if mode.contains(Self::TRADITIONAL) {
            mode |= Self::STRICT_CORE | Self::STRICT_ALL_TABLES;
        }
        Ok(mode)
    }

    pub fn is_strict(self) -> bool {
        self.intersects(Self::STRICT_TRANS_TABLES | Self::STRICT_ALL_TABLES)
    }
}

impl Default for SqlMode {
    fn default() -> Self {
        Self::STRICT_CORE | Self::ONLY_FULL_GROUP_BY
    }
}

impl fmt::Display for SqlMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter_names().map(|(name, _)| name).collect::<Vec<_>>().join(","))
    }
}
