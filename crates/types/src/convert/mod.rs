//! Values from one type to another.
//!
//! MySQL has two sets of rules. Within an expression, [`cast`] changes a value's representation
//! and keeps all that it can. On assignment, [`store`] also makes the value fit its column. Both
//! read the source in the same way, and differ in what they do about a flaw:
//!
//! ```text
//!                     cast                     store
//! '12abc' to INT      12, with 1292            12, with 1265
//! 300 to TINYINT      300                      127, with 1264
//! 'soon' to DATE      NULL, with 1292          the zero date, with 1265
//! ```
//!
//! A flaw is a warning, or an error in a strict write: [`crate::Context::bad_data`] decides.

mod cast;
mod date;
mod float_text;
mod json;
mod number;
mod store;
mod store_date;
mod store_number;
mod store_string;
#[cfg(test)]
mod tests;
mod text;

pub use cast::{cast, cast_vector, is_noop};
pub use date::{as_datetime, as_time, incorrect_datetime, read_datetime};
pub use json::{json_characters, write_json_scalar};
pub use store::{Place, store, zero_value};
pub use text::{display, text_length, write_text};

use crate::{DataType, Error, Kind, ValueRef, code};

/// MySQL's messages quote no more of a value than this.
const MAX_QUOTED_CHARS: usize = 128;

/// Error 1292 for a value that is only in part a `type_name`.
pub fn truncated_value(type_name: &str, value: ValueRef<'_>, ty: &DataType) -> Error {
    let message = format!("Truncated incorrect {type_name} value: '{}'", quote(value, ty));
    Error::new(code::TRUNCATED_WRONG_VALUE, message)
}

/// The start of a value's text, for a message.
pub fn quote(value: ValueRef<'_>, ty: &DataType) -> String {
    let start = match value {
        ValueRef::Bytes(_) if ty.kind == Kind::Json => {
            return display(value, ty).chars().take(MAX_QUOTED_CHARS).collect();
        }
        ValueRef::Bytes(bytes) => {
            ValueRef::Bytes(&bytes[..ty.collation.charset().prefix_len(bytes, MAX_QUOTED_CHARS)])
        }
        _ => value,
    };
    display(start, ty)
}
