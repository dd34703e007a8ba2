//! The log: what has been committed since the last checkpoint, in order.

mod sectors;
mod segments;

pub(crate) use segments::{SEGMENT_PREFIX, SegmentLog};

use crate::Result;

/// A place between two groups of commits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LogPosition {
    pub generation: u64,
    pub sector: u64,
}

impl LogPosition {
    pub const START: Self = Self { generation: 1, sector: 1 };
}

pub(crate) trait Log: Send + Sync {
    /// Makes a group of records durable, all or none. After any error but
    /// [`crate::Error::WritesStopped`], none is, and the log can be used again.
    fn append(&self, records: &[&[u8]]) -> Result<()>;

    /// Where the next group will begin.
    fn end(&self) -> LogPosition;

    /// Lets go of what lies before `position`.
    fn trim(&self, position: LogPosition) -> Result<()>;

    /// Whether [`Self::prepare`] has work to do.
    fn wants_preparing(&self) -> bool;

    /// Does slow work that makes later appends quick. Appends go on meanwhile.
    fn prepare(&self) -> Result<()>;
}
