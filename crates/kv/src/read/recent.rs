//! One cursor over the layers in memory.

use smallvec::SmallVec;

use crate::key::{KeyRange, KeyRef};
use crate::memory::{Cursor, DeltaSpace, Known, OwnWrites};
use crate::{Direction, Timestamp};

pub(super) struct Recent<'a> {
    /// Newest first.
    layers: SmallVec<[Layer<'a>; 3]>,
    at: Timestamp,
    direction: Direction,
}

struct Layer<'a> {
    cursor: Cursor<'a>,
    source: Source<'a>,
}

enum Source<'a> {
    Own(OwnWrites<'a>),
    Delta { delta: DeltaSpace<'a>, taken: usize },
}

impl<'a> Recent<'a> {
    pub fn seek(
        own: Option<OwnWrites<'a>>,
        deltas: [Option<DeltaSpace<'a>>; 2],
        at: Timestamp,
        range: &KeyRange,
        direction: Direction,
    ) -> Self {
        let mut layers = SmallVec::new();
        if let Some(own) = own {
            layers.push(Layer { cursor: own.seek(range, direction), source: Source::Own(own) });
        }
        for delta in deltas.into_iter().flatten() {
            let source = Source::Delta { delta, taken: 0 };
            layers.push(Layer { cursor: delta.seek(range, direction), source });
        }
        Self { layers, at, direction }
    }

    /// The next key that any layer has, be it visible or not.
    #[inline]
    pub fn key(&self) -> Option<KeyRef<'a>> {
        let keys = self.layers.iter().filter_map(|layer| layer.cursor.key());
        keys.reduce(|best, key| if key.precedes(best, self.direction) { key } else { best })
    }

    /// Moves past the next key, which is `key`, and tells what the layers know of it.
    #[inline]
    pub fn take(&mut self, key: KeyRef<'_>) -> Known<'a> {
        let mut known = None;
        for Layer { cursor, source } in &mut self.layers {
            if cursor.key() != Some(key) {
                continue;
            }
            known = known.or_else(|| match source {
                Source::Own(own) => Some(own.outcome(cursor.value()?)),
                Source::Delta { delta, taken } => {
                    if taken.is_multiple_of(DeltaSpace::PREFETCH_ENTRIES) {
                        delta.prefetch(cursor);
                    }
                    *taken += 1;
                    delta.version_at(cursor.value()?, self.at)
                }
            });
            cursor.advance();
        }
        known
    }
}
