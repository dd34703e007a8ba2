//! What is not in the base yet: recent commits, and the writes of open transactions.

mod arena;
mod delta;
mod tree;
mod write_set;

pub(crate) use delta::{Delta, DeltaCursor, DeltaSpace, Versions};
pub(crate) use tree::Cursor;
pub use write_set::Savepoint;
pub(crate) use write_set::{OwnWrites, WriteSet};

/// What a layer knows of a key: nothing, that it is deleted, or its value.
pub(crate) type Known<'a> = Option<Option<&'a [u8]>>;
