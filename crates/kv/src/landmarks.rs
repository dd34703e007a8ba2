//! Keys that are spread over a space, found without reading the disk.

use crate::SpaceId;
use crate::read::View;

impl View {
    /// Each layer gives a share of the `count` keys that matches its size.
    pub fn landmarks(&self, space: SpaceId, count: usize) -> Vec<Vec<u8>> {
        let base = self.base.spaces.get(&space);
        let stored = base.map_or(0, |base| base.summary.rows as usize);
        let deltas = || self.frozen.iter().chain([&self.active]);
        let recent: usize =
            deltas().filter_map(|delta| Some(delta.read().space(space)?.approximate_len())).sum();
        let share = |keys: usize| (count * keys).div_ceil((stored + recent).max(1));

        let mut keys = Vec::new();
        if let Some(base) = base {
            let blocks = spread(share(stored), base.run.len());
            keys.extend(blocks.map(|block| base.run.last_key(block).bytes.to_vec()));
        }
        for delta in deltas() {
            if let Some(changes) = delta.read().space(space) {
                keys.extend(changes.landmarks(share(changes.approximate_len())));
            }
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

/// At most `count` positions below `len`, evenly apart.
pub(crate) fn spread(count: usize, len: usize) -> impl Iterator<Item = usize> {
    let count = count.min(len);
    (0..count).map(move |at| (2 * at + 1) * len / (2 * count))
}
