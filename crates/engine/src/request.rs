//! What a session is asked, and how it answers.

use std::sync::Arc;

use rutile_types::{Batch, Result, ResultColumn, TypedValue};

use crate::Prepared;

/// One statement.
pub enum Request<'a> {
    /// The first statement of `sql`. Unless `allow_more`, it must be the only one.
    Text {
        sql: &'a [u8],
        allow_more: bool,
    },
    Prepared {
        statement: &'a mut Prepared,
        parameters: &'a [TypedValue],
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub affected_rows: u64,
    pub last_insert_id: u64,
    pub warnings: u16,
    /// MySQL's summary of a write, like `Rows matched: 1  Changed: 1  Warnings: 0`.
    pub info: String,
    /// How much of a text request the statement took. More statements follow if it is not all.
    pub consumed: usize,
}

/// Takes a statement's result set, if it has one.
pub trait ResultSink {
    /// Comes first. A cached plan passes the same `Arc` on each run.
    fn columns(&mut self, columns: &Arc<[ResultColumn]>) -> Result<()>;

    /// Must not block.
    fn rows(&mut self, batch: &Batch) -> Result<()>;

    /// A chance to pass on what is buffered. Called only on a thread that may block.
    fn flush(&mut self) -> Result<()>;

    /// Forgets the statement's output so far, as it will run again. Never follows a flush.
    fn discard(&mut self);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub in_transaction: bool,
    pub read_only: bool,
    pub autocommit: bool,
    pub no_backslash_escapes: bool,
}
