//! How a transaction waits: in place, or by answering `WouldBlock`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::lock::{LockWait, Outcome};
use crate::shared::Shared;
use crate::{Error, Result};

const DEFAULT_LOCK_TIMEOUT: Duration = Duration::from_secs(50);
/// How often a wait looks at the interrupt flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const THROTTLE_POLL_INTERVAL: Duration = Duration::from_millis(2);
/// In the test mode, one call in this many would block.
const FALSE_BLOCK_ODDS: u32 = 16;

pub(super) struct Waiting {
    pub blocking: bool,
    pub lock_timeout: Duration,
    pub interrupt: Option<Arc<AtomicBool>>,
    /// The cause of the last `WouldBlock`, if it was a lock.
    pub lock_wait: Option<LockWait>,
    false_blocks: Option<fastrand::Rng>,
}

impl Waiting {
    pub fn new(shared: &Shared) -> Self {
        let false_blocks = shared.options.would_block_seed.map(|seed| {
            let number = shared.transactions_seeded.fetch_add(1, Ordering::Relaxed);
            fastrand::Rng::with_seed(seed ^ number.rotate_left(32))
        });
        let lock_timeout = DEFAULT_LOCK_TIMEOUT;
        Self { blocking: true, lock_timeout, interrupt: None, lock_wait: None, false_blocks }
    }

    /// Begins every call that can block.
    #[inline]
    pub fn enter(&mut self, shared: &Shared) -> Result<()> {
        shared.check_open()?;
        // A caller that goes on without taking the wait has given up on that lock.
        self.lock_wait = None;
        let false_blocks = self.false_blocks.as_mut().filter(|_| !self.blocking);
        if false_blocks.is_some_and(|rng| rng.u32(..FALSE_BLOCK_ODDS) == 0) {
            return Err(Error::WouldBlock);
        }
        Ok(())
    }

    /// Repeats a request until it is granted, or returns false if it is skipped.
    #[inline]
    pub fn acquire(&mut self, mut request: impl FnMut() -> Result<Outcome>) -> Result<bool> {
        let mut began = None;
        loop {
            match request()? {
                Outcome::Granted => return Ok(true),
                Outcome::Skipped => return Ok(false),
                Outcome::Queued(wait) => {
                    self.wait(wait, *began.get_or_insert_with(Instant::now))?
                }
            }
        }
    }

    pub fn wait(&mut self, wait: LockWait, began: Instant) -> Result<()> {
        if !self.blocking {
            self.lock_wait = Some(wait);
            return Err(Error::WouldBlock);
        }
        loop {
            self.check_interrupt()?;
            let left = self.lock_timeout.checked_sub(began.elapsed()).ok_or(Error::LockTimeout)?;
            let turn = if self.interrupt.is_some() { left.min(POLL_INTERVAL) } else { left };
            if let Some(result) = wait.wait_for(turn) {
                return result;
            }
        }
    }

    /// Waits while the deltas are full, unless the checkpoint that would empty them is failing.
    #[inline]
    pub fn wait_for_room(&self, shared: &Shared) -> Result<()> {
        loop {
            shared.check_writable()?;
            if !shared.is_throttled() {
                return Ok(());
            }
            shared.check_open()?;
            shared.checkpoint_failure.lock().clone().map_or(Ok(()), Err)?;
            if !self.blocking {
                return Err(Error::WouldBlock);
            }
            self.check_interrupt()?;
            std::thread::sleep(THROTTLE_POLL_INTERVAL);
        }
    }

    fn check_interrupt(&self) -> Result<()> {
        match &self.interrupt {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }
}
