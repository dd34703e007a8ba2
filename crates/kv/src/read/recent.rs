//! One cursor over the layers in memory.

use crate::key::{KeyRange, KeyRef};
use crate::memory::{Cursor, DeltaCursor, DeltaSpace, Known, OwnWrites};
use crate::{Direction, Timestamp};

pub(super) struct Recent<'a> {
    own: Option<(OwnWrites<'a>, Cursor<'a>)>,
    /// Newest first.
    deltas: [Option<DeltaCursor<'a>>; 2],
    at: Timestamp,
    direction: Direction,
}

impl<'a> Recent<'a> {
    pub fn seek(
        own: Option<OwnWrites<'a>>,
        deltas: [Option<DeltaSpace<'a>>; 2],
        at: Timestamp,
        range: &KeyRange,
        direction: Direction,
    ) -> Self {
        let own = own.map(|own| (own, own.seek(range, direction)));
        let deltas = deltas.map(|delta| delta.map(|delta| delta.seek(range, direction)));
        Self { own, deltas, at, direction }
    }

    /// The next key that any layer has, be it visible or not.
    #[inline]
    pub fn key(&self) -> Option<KeyRef<'a>> {
        let mut nearest = self.own.as_ref().and_then(|(_, cursor)| cursor.key());
        for key in self.deltas.iter().flatten().filter_map(DeltaCursor::key) {
            if nearest.is_none_or(|nearest| key.precedes(nearest, self.direction)) {
                nearest = Some(key);
            }
        }
        nearest
    }

    /// Moves past the next key, which is `key`, and tells what the layers know of it.
    #[inline]
    pub fn take(&mut self, key: KeyRef<'_>) -> Known<'a> {
        let mut known = None;
        if let Some((own, cursor)) = &mut self.own
            && cursor.key() == Some(key)
        {
            known = cursor.value().map(|offset| own.outcome(offset));
            cursor.advance();
        }
        for cursor in self.deltas.iter_mut().flatten() {
            if cursor.key() == Some(key) {
                let versions = cursor.take();
                known = known.or_else(|| versions.at(self.at));
            }
        }
        known
    }
}
