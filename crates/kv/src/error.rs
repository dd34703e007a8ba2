//! What can go wrong, and what the caller should do about it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// Only a non-blocking transaction gets this. See [`crate::Transaction::take_lock_wait`].
    #[error("the operation would block")]
    WouldBlock,
    #[error("another transaction holds the lock")]
    LockUnavailable,
    #[error("timed out waiting for a lock")]
    LockTimeout,
    /// The transaction keeps its locks until it is dropped, which lets the others go on.
    #[error("waiting for the lock would deadlock")]
    Deadlock,
    #[error("the wait was interrupted")]
    Interrupted,
    #[error("the snapshot is older than the history that is kept")]
    SnapshotTooOld,
    #[error("the snapshot lies in the future")]
    SnapshotInFuture,
    #[error("the transaction writes more than the limit of {limit_bytes} bytes")]
    TransactionTooLarge { limit_bytes: usize },
    #[error("a key of {bytes} bytes is longer than the limit of {}", crate::MAX_KEY_BYTES)]
    KeyTooLarge { bytes: usize },
    #[error("a value of {bytes} bytes is longer than the limit of {}", crate::MAX_VALUE_BYTES)]
    ValueTooLarge { bytes: usize },
    #[error("the store is closed")]
    Closed,
    #[error("the data directory {} is already in use", .0.display())]
    DirectoryInUse(PathBuf),
    #[error("{file} has format version {version}, which only a newer Rutile can read")]
    NewerFormat { file: String, version: u32 },
    #[error("the stored data is damaged: {0}")]
    Corrupt(String),
    /// Nothing was lost, and writes work again once there is room.
    #[error("the disk is full")]
    DiskFull,
    /// What the disk holds is unknown, so the commit that got this error may yet appear after a restart.
    #[error("writes are stopped until the next start: {0}")]
    WritesStopped(String),
    #[error("input/output error: {0}")]
    Io(Arc<io::Error>),
}

impl Error {
    /// For a failure that leaves it unknown what the files hold.
    pub(crate) fn stopping_writes(self) -> Self {
        match self {
            Self::WritesStopped(_) => self,
            _ => Self::WritesStopped(self.to_string()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            // Our own errors pass through libraries wrapped in an `io::Error`.
            _ => error.downcast().unwrap_or_else(|error| Self::Io(Arc::new(error))),
        }
    }
}
