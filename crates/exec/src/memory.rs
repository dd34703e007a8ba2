//! The memory that running statements share.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rutile_types::{Error, Result, code};

/// Memory is charged in these steps, so that small statements never touch the shared counter.
const STEP_BYTES: usize = 256 << 10;

#[derive(Debug)]
pub struct MemoryBudget {
    limit_bytes: usize,
    used_bytes: AtomicUsize,
}

/// An operator's share of the budget, returned on drop.
pub(crate) struct Reservation<'a> {
    budget: &'a MemoryBudget,
    bytes: usize,
    charged_bytes: usize,
}

impl MemoryBudget {
    pub fn new(limit_bytes: usize) -> Self {
        Self { limit_bytes, used_bytes: AtomicUsize::new(0) }
    }

    pub(crate) fn reserve(&self) -> Reservation<'_> {
        Reservation { budget: self, bytes: 0, charged_bytes: 0 }
    }
}

impl Reservation<'_> {
    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        self.resize(self.bytes.saturating_add(bytes))
    }

    /// The charge never shrinks, as the buffers that it stands for keep their capacity.
    pub fn resize(&mut self, bytes: usize) -> Result<()> {
        self.bytes = bytes;
        let more = (bytes / STEP_BYTES * STEP_BYTES).saturating_sub(self.charged_bytes);
        if more == 0 {
            return Ok(());
        }
        let limit = self.budget.limit_bytes;
        let fits = |used: usize| used.checked_add(more).filter(|&total| total <= limit);
        if self.budget.used_bytes.fetch_update(Relaxed, Relaxed, fits).is_err() {
            let message = format!(
                "The statement was cancelled, as running statements may use only {} MiB of memory",
                limit >> 20
            );
            return Err(Error::new(code::MEMORY_EXCEEDED, message));
        }
        self.charged_bytes += more;
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        if self.charged_bytes > 0 {
            self.budget.used_bytes.fetch_sub(self.charged_bytes, Relaxed);
        }
    }
}
