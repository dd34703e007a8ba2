//! Scalar functions, operators and aggregates, each with its typing rule. It knows nothing of
//! syntax, of operators in plans, or of storage.
//!
//! Every builder takes bound expressions and returns one with all conversions made explicit, and
//! with the type that MySQL reports for it.
//!
//! ```text
//! call("sqrt", [text]) --registry--> typing rule --coerce--> Call(sqrt, [Cast(text)]): DOUBLE
//! ```
//!
//! To add a function, give it a line in its family's `FUNCTIONS`, and a typing rule that ends in
//! the description of one row, as `kernel.rs` shows. A new family gets a line in `registry.rs`.

mod aggregate;
mod arithmetic;
mod bits;
mod cast;
mod coerce;
mod collations;
mod compare;
mod flow;
mod json;
mod kernel;
mod like;
mod literal;
mod logic;
mod math;
mod named_locks;
mod network;
mod registry;
mod rounding;
mod session;
mod stored;
mod string;
mod temporal;
#[cfg(test)]
mod tests;
mod types;
mod utility;
mod window;

use rutile_types::{Collation, SqlMode};

pub use aggregate::{aggregate, first_value, group_concat, is_aggregate};
pub use cast::explicit_cast;
pub use coerce::{cast_to, sortable};
pub use collations::collate;
pub use compare::{between, comparable, compare, in_list, is_repeatable};
pub use flow::{branch_text, case};
pub use json::table::{JsonResponse, JsonRows, JsonSource};
pub use literal::{
    literal_binary, literal_decimal, literal_double, literal_int, literal_null, literal_string,
    literal_uint,
};
pub use logic::{and, condition, is_null, not, or};
pub use registry::call;
pub use session::{assign_user_variable, user_variable};
pub use stored::stored_in;
pub use types::common_type;
pub use window::{is_row_independent, reach, window_function};

/// What the typing rules read of the session. A plan is valid only while these are unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    pub sql_mode: SqlMode,
    /// That of the connection.
    pub collation: Collation,
    pub div_precision_increment: u8,
    pub default_week_format: u8,
    pub group_concat_max_len: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sql_mode: SqlMode::default(),
            collation: Collation::DEFAULT,
            div_precision_increment: 4,
            default_week_format: 0,
            group_concat_max_len: 1024,
        }
    }
}
