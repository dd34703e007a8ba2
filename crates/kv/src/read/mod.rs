//! Reading one space at one timestamp, through all the layers.
//!
//! ```text
//! the transaction's own writes    \
//! the active delta                 > recent: the first that knows the key decides
//! the frozen delta, if any        /
//! the base                        \  stored: at most one row is current at the timestamp
//! history files, if it is older   /
//! ```
//!
//! Only the active delta changes. Its lock is held briefly, and never across a read of the disk.

mod recent;
mod stored;

use std::ops::ControlFlow;
use std::sync::Arc;

use parking_lot::RwLock;
use recent::Recent;
use stored::{Next, Stored, StoredRun};

use crate::base::BaseState;
use crate::cache::BlockCache;
use crate::history::HistoryFile;
use crate::key::{Key, KeyRange, KeyRef};
use crate::memory::{Delta, DeltaSpace, OwnWrites};
use crate::{Direction, Error, Result, SpaceId, Timestamp};

/// A scan lets go of the active delta after this many steps, so that commits get their turn.
const STEPS_PER_LOCK: usize = 512;

/// The layers at one moment. A checkpoint replaces the view; a read keeps one for one call.
#[derive(Clone)]
pub(crate) struct View {
    pub active: Arc<RwLock<Delta>>,
    /// The delta that a checkpoint is folding into the base.
    pub frozen: Option<Arc<RwLock<Delta>>>,
    pub base: Arc<BaseState>,
    /// Oldest first.
    pub history: Vec<Arc<HistoryFile>>,
}

impl View {
    /// The number of rows in a space, or `None` if it has been dropped.
    pub fn rows(&self, space: SpaceId) -> Option<u64> {
        let summary = self.base.spaces.get(&space).map(|space| space.summary).unwrap_or_default();
        let mut rows = summary.dropped_at.is_none().then_some(summary.rows)?;
        for delta in self.frozen.iter().chain([&self.active]) {
            if let Some(changes) = delta.read().space(space) {
                let grown = rows.saturating_add_signed(changes.growth());
                rows = changes.dropped_at().is_none().then_some(grown)?;
            }
        }
        Some(rows)
    }

    /// The spaces that have been written to and not dropped, in order.
    pub fn spaces(&self) -> Vec<SpaceId> {
        let mut spaces: Vec<SpaceId> = self.base.spaces.keys().copied().collect();
        for delta in self.frozen.iter().chain([&self.active]) {
            spaces.extend(delta.read().space_ids());
        }
        spaces.sort_unstable();
        spaces.dedup();
        spaces.retain(|&space| self.rows(space).is_some());
        spaces
    }
}

/// Is lent each key and value of a scan, and says whether to go on.
pub type Visit<'a> = dyn FnMut(&[u8], &[u8]) -> ControlFlow<()> + 'a;

pub(crate) struct Reader<'a> {
    pub view: &'a View,
    pub cache: &'a BlockCache,
    pub space: SpaceId,
    pub at: Timestamp,
    pub own: Option<OwnWrites<'a>>,
    /// Whether it may read the disk.
    pub blocking: bool,
}

impl<'a> Reader<'a> {
    pub fn get(&self, key: &[u8], visit: &mut dyn FnMut(&[u8])) -> Result<bool> {
        let key = KeyRef::new(key);
        let base = self.view.base.spaces.get(&self.space);
        let decided = self.with_deltas(base.and_then(|base| base.summary.dropped_at), |deltas| {
            let own = self.own.and_then(|own| own.get(key));
            let known =
                own.or_else(|| deltas.iter().flatten().find_map(|delta| delta.get(key, self.at)));
            known.map(|value| value.map(&mut *visit).is_some())
        });
        if let Some(found) = decided.unwrap_or(Some(false)) {
            return Ok(found);
        }
        if let Some(base) = base
            && StoredRun::base(self, &base.run).get(key, visit)?
        {
            return Ok(true);
        }
        for file in self.history()? {
            if let Some(run) = file.run(self.space)?
                && StoredRun::history(self, file, run).get(key, visit)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns `Break` if `visit` did.
    pub fn scan(
        &self,
        range: &KeyRange,
        direction: Direction,
        visit: &mut Visit<'_>,
    ) -> Result<ControlFlow<()>> {
        if range.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        let base = self.view.base.spaces.get(&self.space);
        let mut stored = Stored::new(range, direction);
        if let Some(base) = base {
            stored.add(StoredRun::base(self, &base.run));
        }
        for file in self.history()? {
            if let Some(run) = file.run(self.space)? {
                stored.add(StoredRun::history(self, file, run));
            }
        }
        let mut merge = Merge { range, direction, stored, last_recent: None };
        loop {
            merge.stored.load()?;
            let ended = self.with_deltas(base.and_then(|base| base.summary.dropped_at), |deltas| {
                let mut rest = range.clone();
                if let Some((key, _)) = &merge.last_recent {
                    rest.resume_after(key, direction);
                }
                merge.run(Recent::seek(self.own, deltas, self.at, &rest, direction), visit)
            });
            if let Some(flow) = ended.unwrap_or(Some(ControlFlow::Continue(()))) {
                return Ok(flow);
            }
        }
    }

    /// Calls `read` with the space's part of each delta, newest first, unless it is dropped.
    #[inline]
    fn with_deltas<T>(
        &self,
        dropped_in_base: Option<Timestamp>,
        read: impl FnOnce([Option<DeltaSpace<'_>>; 2]) -> T,
    ) -> Option<T> {
        let active = self.view.active.read();
        let frozen = self.view.frozen.as_ref().map(|frozen| frozen.read());
        let deltas =
            [active.space(self.space), frozen.as_ref().and_then(|delta| delta.space(self.space))];
        let is_past = |dropped_at: Option<Timestamp>| dropped_at.is_some_and(|at| at <= self.at);
        let dropped = is_past(dropped_in_base)
            || deltas.iter().flatten().any(|delta| is_past(delta.dropped_at()))
            || self.own.is_some_and(OwnWrites::is_dropped);
        (!dropped).then(|| read(deltas))
    }

    /// The history files that may hold a value that was current at the timestamp.
    #[inline]
    fn history(&self) -> Result<&'a [Arc<HistoryFile>]> {
        if self.at >= self.view.base.checkpoint.through {
            return Ok(&[]);
        }
        if !self.blocking {
            return Err(Error::WouldBlock);
        }
        let files = &self.view.history;
        Ok(&files[files.partition_point(|file| file.through <= self.at)..])
    }
}

/// The state of a scan that lasts while the active delta is unlocked.
struct Merge<'a> {
    range: &'a KeyRange,
    direction: Direction,
    stored: Stored<'a>,
    /// The last key met in the recent layers, and whether they decided it.
    last_recent: Option<(Key, bool)>,
}

impl Merge<'_> {
    /// Merges until the scan ends, or returns `None` when it needs the disk or has had its turn.
    fn run(&mut self, mut recent: Recent<'_>, visit: &mut Visit<'_>) -> Option<ControlFlow<()>> {
        let direction = self.direction;
        let start = KeyRef::new(&self.range.start);
        let end = self.range.end.as_deref().map(KeyRef::new);
        let in_range = |key: KeyRef<'_>| match direction {
            Direction::Forward => end.is_none_or(|end| key < end),
            Direction::Backward => key >= start,
        };
        let carried = self.last_recent.take();
        let mut last = carried.as_ref().map(|(key, decided)| (KeyRef::new(key), *decided));
        let mut next_recent = recent.key().filter(|&key| in_range(key));
        for _ in 0..STEPS_PER_LOCK {
            let next_stored = match self.stored.next() {
                Next::Row(key, value) => Some((key, value)),
                Next::End => None,
                Next::Cold => break,
            };
            // On a tie the recent layers go first, and hide the stored rows if they decide the key.
            let stored_first = next_stored.filter(|&(key, _)| match next_recent {
                Some(recent) => key.precedes(recent, direction),
                None => in_range(key),
            });
            if let Some((key, value)) = stored_first {
                if let Some(value) = value
                    && last.is_none_or(|(last, decided)| !(decided && last == key))
                    && visit(key.bytes, value).is_break()
                {
                    return Some(ControlFlow::Break(()));
                }
                self.stored.advance();
            } else if let Some(key) = next_recent {
                let known = recent.take(key);
                if known.flatten().is_some_and(|value| visit(key.bytes, value).is_break()) {
                    return Some(ControlFlow::Break(()));
                }
                last = Some((key, known.is_some()));
                next_recent = recent.key().filter(|&key| in_range(key));
            } else {
                return Some(ControlFlow::Continue(()));
            }
        }
        self.last_recent = last.map(|(key, decided)| (Key::from_slice(key.bytes), decided));
        None
    }
}
