//! Rutile's transactional store: ordered spaces of keys and values, with snapshots, locks and
//! durable commits. It knows nothing but bytes: no rows, no SQL, and no async runtime.
//!
//! ```text
//! commit --> log (synced in groups) --> delta (versions in memory)
//!                                         | checkpoint
//!                                         +--> base (the newest rows, in blocks)
//!                                         +--> history files (what they replaced)
//! ```
//!
//! A read merges these layers at one timestamp. `docs/storage.md` has the byte layouts, what is
//! assumed of the disk, and the limits.

mod base;
mod block;
mod cache;
mod checkpoint;
mod commit;
mod error;
mod format;
pub mod fs;
mod grouping;
mod history;
mod key;
mod landmarks;
mod lock;
mod log;
mod memory;
mod options;
mod prefetch;
mod read;
mod record;
mod run;
mod shared;
mod signal;
mod store;
mod timeline;
mod transaction;

pub use commit::Commit;
pub use error::{Error, Result};
pub use lock::LockWait;
pub use memory::Savepoint;
pub use options::{Clock, Options, SystemClock};
pub use read::Visit;
pub use store::{Kv, Store};
pub use transaction::Transaction;

pub const MAX_KEY_BYTES: usize = 16 << 10;
pub const MAX_VALUE_BYTES: usize = 1 << 30;

/// An independent ordered space of keys. It needs no creating, and an empty one costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpaceId(pub u64);

/// Milliseconds since 1970 in the high bits, and a counter in the low 18. The timestamps of
/// commits never go back, whatever the clock does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(pub u64);

impl Timestamp {
    const COUNTER_BITS: u32 = 18;

    /// The first timestamp of a millisecond.
    pub fn from_millis(unix_millis: u64) -> Self {
        Self(unix_millis.saturating_mul(1 << Self::COUNTER_BITS))
    }

    pub fn millis(self) -> u64 {
        self.0 >> Self::COUNTER_BITS
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockMode {
    Shared,
    /// Shared, but not with [`Self::Changing`]. For a key that stands for many, like a table's.
    Frozen,
    /// Shared, but not with [`Self::Frozen`].
    Changing,
    Exclusive,
}

impl LockMode {
    /// The weakest mode that gives all that both give.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Shared, mode) | (mode, Self::Shared) => mode,
            _ if self == other => self,
            _ => Self::Exclusive,
        }
    }
}

/// What a request does when another transaction holds the lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnConflict {
    Wait,
    Fail,
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

/// Which commits a read sees. Every read also sees the transaction's own writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Read {
    /// Those up to the transaction's snapshot.
    Snapshot,
    /// The newest, without a lock.
    Latest,
    /// The newest, once the key is locked.
    Locking { mode: LockMode, gaps: bool, on_conflict: OnConflict },
}
