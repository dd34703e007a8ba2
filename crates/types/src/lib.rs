//! SQL values and what they mean: types, decimals, dates, JSON, collations, column vectors, errors
//! and warnings. It knows nothing of syntax or storage.
//!
//! A value carries only its [`Repr`]esentation. Its meaning (signed or not, a date or a count,
//! which collation) is in the [`DataType`] beside it, so kernels decide once for each batch.

mod batch;
pub mod code;
mod collation;
mod context;
pub mod convert;
mod data_type;
mod decimal;
mod error;
pub mod json;
mod named_locks;
pub mod order;
mod sql_mode;
pub mod temporal;
mod value;
mod vector;

pub use batch::{BATCH_ROWS, Batch, ColumnOrigin, ResultColumn, Rows};
pub use code::Code;
pub use collation::{Charset, Collation};
pub use context::{Context, Level, Strictness, Warning};
pub use data_type::{Coercibility, DataType, Kind, Repr, UNFIXED_SCALE};
pub use decimal::Decimal;
pub use error::{Error, Result};
pub use named_locks::NamedLocks;
pub use sql_mode::SqlMode;
pub use temporal::TimeZone;
pub use value::{TypedValue, Value, ValueRef};
pub use vector::{Data, Strings, Vector};
