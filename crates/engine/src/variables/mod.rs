//! System variables. The node has one set, and each session starts with a copy of it.

mod fixed;
mod setting;

use rutile_parser::ast::Isolation;
use rutile_types::{Charset, Collation, SqlMode, TimeZone};

pub(crate) use fixed::fixed_variables;
pub(crate) use setting::{FixedTime, Plain, Ranged, Refusal, Setting};

const YEAR_SECONDS: u64 = 31_536_000;

pub(crate) struct Variable {
    pub name: &'static str,
    /// A session may read it, but not set its own.
    pub global_only: bool,
    pub get: fn(&Variables) -> Plain,
    pub set: fn(&mut Variables, &Plain) -> Result<(), Refusal>,
}

macro_rules! variables {
    (
        session { $($name:ident: $ty:ty = $default:expr,)* }
        global { $($global:ident: $global_ty:ty = $global_default:expr,)* }
        charset_of { $($charset:ident: $collation:ident,)* }
    ) => {
        #[derive(Clone, Debug)]
        pub(crate) struct Variables {
            $(pub $name: $ty,)*
            $(pub $global: $global_ty,)*
        }

        impl Default for Variables {
            fn default() -> Self {
                Self { $($name: $default,)* $($global: $global_default,)* }
            }
        }

        pub(crate) static VARIABLES: &[Variable] = &[
            $(variables!(@field $name, false),)*
            $(variables!(@field $global, true),)*
            $(Variable {
                name: stringify!($charset),
                global_only: false,
                get: |all| all.$collation.charset().show(),
                set: |all, input| Charset::parse(input).map(|set| all.$collation = set.default_collation()),
            },)*
        ];
    };
    (@field $name:ident, $global_only:literal) => {
        Variable {
            name: stringify!($name),
            global_only: $global_only,
            get: |all| all.$name.show(),
            set: |all, input| Setting::parse(input).map(|value| all.$name = value),
        }
    };
}

variables! {
    session {
        auto_increment_increment: Ranged<1, 65535> = Ranged(1),
        auto_increment_offset: Ranged<1, 65535> = Ranged(1),
        autocommit: bool = true,
        character_set_client: Charset = Charset::Utf8mb4,
        character_set_results: Option<Charset> = Some(Charset::Utf8mb4),
        collation_connection: Collation = Collation::DEFAULT,
        collation_server: Collation = Collation::DEFAULT,
        cte_max_recursion_depth: Ranged<0, { u32::MAX as u64 }> = Ranged(1000),
        default_week_format: Ranged<0, 7> = Ranged(0),
        div_precision_increment: Ranged<0, 30> = Ranged(4),
        foreign_key_checks: bool = true,
        group_concat_max_len: Ranged<4, { u64::MAX }> = Ranged(1024),
        // The age that statistics may have. Rutile's are always current.
        information_schema_stats_expiry: Ranged<0, YEAR_SECONDS> = Ranged(86_400),
        innodb_lock_wait_timeout: Ranged<1, { 1 << 30 }> = Ranged(50),
        interactive_timeout: Ranged<1, YEAR_SECONDS> = Ranged(28_800),
        lock_wait_timeout: Ranged<1, YEAR_SECONDS> = Ranged(YEAR_SECONDS),
        net_read_timeout: Ranged<1, YEAR_SECONDS> = Ranged(30),
        net_write_timeout: Ranged<1, YEAR_SECONDS> = Ranged(60),
        // There is no binary log for this to turn off.
        sql_log_bin: bool = true,
        sql_mode: SqlMode = SqlMode::default(),
        sql_notes: bool = true,
        sql_select_limit: Ranged<0, { u64::MAX }> = Ranged(u64::MAX),
        time_zone: TimeZone = TimeZone::default(),
        timestamp: FixedTime = FixedTime(None),
        transaction_isolation: Isolation = Isolation::RepeatableRead,
        transaction_read_only: bool = false,
        // Turning it off only permits a server to skip checks. Rutile never does.
        unique_checks: bool = true,
        wait_timeout: Ranged<1, YEAR_SECONDS> = Ranged(28_800),
    }
    global {
        max_allowed_packet: Ranged<1024, { 1 << 30 }> = Ranged(64 << 20),
        max_connections: Ranged<1, 100_000> = Ranged(10_000),
        max_prepared_stmt_count: Ranged<0, { 4 << 20 }> = Ranged(1 << 20),
    }
    charset_of {
        character_set_connection: collation_connection,
        character_set_server: collation_server,
    }
}

impl Variable {
    pub fn find(name: &str) -> Option<&'static Self> {
        VARIABLES.iter().find(|variable| variable.name == name)
    }
}

impl Variables {
    /// `SET NAMES`.
    pub fn set_names(&mut self, collation: Collation) {
        self.character_set_client = collation.charset();
        self.character_set_results = Some(collation.charset());
        self.collation_connection = collation;
    }
}
