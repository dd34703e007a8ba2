//! The ranges that one transaction has locked in one space.

use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};

use crate::key::{Key, KeyRange};

/// From the start of each range to its end, where `None` lies after all keys. Ranges that overlap
/// or touch are joined, so a scan of any length is one entry.
#[derive(Default)]
pub(super) struct Gaps(BTreeMap<Key, Option<Key>>);

impl Gaps {
    pub fn covers(&self, key: &[u8]) -> bool {
        let before = self.0.range::<[u8], _>((Unbounded, Included(key))).next_back();
        before.is_some_and(|(_, end)| end.as_deref().is_none_or(|end| key < end))
    }

    pub fn add(&mut self, mut range: KeyRange) {
        if range.is_empty() {
            return;
        }
        loop {
            let reach = range.end.as_deref().map_or(Unbounded, Included);
            let last = self.0.range::<[u8], _>((Unbounded, reach)).next_back();
            let touching =
                last.filter(|(_, end)| end.as_ref().is_none_or(|end| *end >= range.start));
            let Some(start) = touching.map(|(start, _)| start.clone()) else { break };
            let end = self.0.remove(&start).flatten();
            range.start = range.start.min(start);
            range.end = range.end.zip(end).map(|(a, b)| a.max(b));
        }
        self.0.insert(range.start, range.end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn covers_exactly_what_was_added() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let (mut gaps, mut model) = (Gaps::default(), [false; 40]);
            for _ in 0..8 {
                let start = rng.u8(..32);
                let end = (rng.u8(..12) > 0).then(|| [start + rng.u8(..6)]);
                gaps.add(KeyRange::new(&[start], end.as_ref().map(|end| &end[..])));
                model[start.into()..end.map_or(40, |[end]| end.into())].fill(true);
                assert!((0..40).all(|key| gaps.covers(&[key]) == model[usize::from(key)]));
            }
        }
    }
}
