//! The settings of a store.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crate::fs::{FileSystem, OsFileSystem};

#[derive(Clone)]
pub struct Options {
    /// The most memory that cached blocks take.
    pub cache_bytes: usize,
    /// Recent commits are folded into the base when they reach this size. As much again may
    /// gather meanwhile, and then writers wait.
    pub delta_bytes: usize,
    /// The most that one transaction may write.
    pub max_transaction_bytes: usize,
    /// How far back [`crate::Kv::begin_at`] reaches.
    pub history: Duration,
    pub clock: Arc<dyn Clock>,
    pub file_system: Arc<dyn FileSystem>,
    /// For tests: non-blocking transactions get [`crate::Error::WouldBlock`] at random.
    pub would_block_seed: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            cache_bytes: 1 << 30,
            delta_bytes: 256 << 20,
            max_transaction_bytes: 2 << 30,
            history: Duration::from_secs(600),
            clock: Arc::new(SystemClock),
            file_system: Arc::new(OsFileSystem),
            would_block_seed: None,
        }
    }
}

/// The time of day. It may step either way.
pub trait Clock: Send + Sync {
    fn unix_micros(&self) -> u64;

    fn unix_millis(&self) -> u64 {
        self.unix_micros() / 1000
    }
}

pub struct SystemClock;

impl Clock for SystemClock {
    fn unix_micros(&self) -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_micros() as u64)
    }
}
