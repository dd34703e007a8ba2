//! A plain model of the store, and random transactions that run against both.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fastrand::Rng;
use rutile_kv::{Direction, Kv, Read, Result, SpaceId, Transaction};

use crate::support::{FOR_UPDATE, Rows, get, scan, scan_all};

const LIVE_SPACES: u64 = 3;

type Bytes = Arc<[u8]>;

#[derive(Clone, Default)]
pub struct Model {
    rows: BTreeMap<(SpaceId, Bytes), Bytes>,
    /// The spaces before this one have been dropped.
    first_space: u64,
}

fn random_key(rng: &mut Rng) -> Vec<u8> {
    let mut key = vec![b'k'; [0, 0, 6, 14, 90][rng.usize(..5)]];
    key.extend((0..rng.usize(..4)).map(|_| [0, 1, 2, 3, 127, 255][rng.usize(..6)]));
    key
}

fn random_value(rng: &mut Rng) -> Vec<u8> {
    let len = match rng.u8(..100) {
        0 => rng.usize(..40_000),
        1..10 => 0,
        _ => rng.usize(..700),
    };
    let mut value = rng.u64(..).to_le_bytes().repeat(len / 8 + 1);
    value.truncate(len);
    value
}

impl Model {
    fn rows(&self, space: SpaceId) -> impl DoubleEndedIterator<Item = (&[u8], &[u8])> {
        let range = (space, Arc::default())..(SpaceId(space.0 + 1), Arc::default());
        self.rows.range(range).map(|((_, key), value)| (&**key, &**value))
    }

    fn spaces(&self) -> impl Iterator<Item = SpaceId> {
        (self.first_space.saturating_sub(1)..self.first_space + LIVE_SPACES + 1).map(SpaceId)
    }

    /// Makes random writes, savepoints and checked reads, in the transaction and in the model.
    pub fn mutate(&mut self, transaction: &mut Transaction, rng: &mut Rng) -> Result<()> {
        let mut savepoints = Vec::new();
        for _ in 0..if rng.u8(..8) == 0 { 120 } else { rng.usize(1..10) } {
            let space = SpaceId(self.first_space + rng.u64(..LIVE_SPACES));
            let (key, value) = (random_key(rng), random_value(rng));
            let place = (space, Arc::from(key.as_slice()));
            match (rng.u16(..1000), self.rows.contains_key(&place)) {
                (0, _) => {
                    let dropped = SpaceId(self.first_space);
                    transaction.drop_space(dropped)?;
                    self.rows.retain(|(space, _), _| *space != dropped);
                    self.first_space += 1;
                }
                (1..20, _) => savepoints.push((transaction.savepoint(), self.clone())),
                (20..40, _) => {
                    if let Some((savepoint, model)) = savepoints.pop() {
                        transaction.rollback_to(savepoint);
                        *self = model;
                    }
                }
                (40..120, _) => {
                    let read = [Read::Snapshot, Read::Latest, FOR_UPDATE][rng.usize(..3)];
                    self.check_random_read(transaction, read, rng)?;
                }
                (120..450, true) => {
                    transaction.delete(space, &key)?;
                    self.rows.remove(&place);
                }
                (choice, exists) => {
                    match exists {
                        true => transaction.put(space, &key, &value)?,
                        false if choice % 4 == 0 => transaction.load(space, &key, &value)?,
                        false => transaction.insert(space, &key, &value)?,
                    }
                    self.rows.insert(place, value.into());
                }
            }
        }
        Ok(())
    }

    pub fn check_random_read(
        &self,
        transaction: &mut Transaction,
        read: Read,
        rng: &mut Rng,
    ) -> Result<()> {
        let space = rng.choice(self.spaces().collect::<Vec<_>>()).unwrap();
        let (start, end) = (random_key(rng), rng.bool().then(|| random_key(rng)));
        let expected = self.rows.get(&(space, start.as_slice().into())).map(|value| value.to_vec());
        assert!(
            get(transaction, space, &start, read)? == expected,
            "get of {start:?} in {space:?}"
        );

        let inside = |key: &[u8]| *key >= *start && end.as_deref().is_none_or(|end| key < end);
        let mut expected: Vec<_> = self.rows(space).filter(|(key, _)| inside(key)).collect();
        let direction = if rng.bool() { Direction::Forward } else { Direction::Backward };
        if direction == Direction::Backward {
            expected.reverse();
        }
        let limit = [1, 7, usize::MAX][rng.usize(..3)];
        let found = scan(transaction, space, (&start, end.as_deref()), direction, read, limit)?;
        assert!(same(&found, expected.into_iter().take(limit)), "{direction:?} {start:?}..{end:?}");
        Ok(())
    }

    /// Whether the transaction's snapshot holds exactly the model's rows.
    pub fn matches(&self, transaction: &mut Transaction) -> Result<bool> {
        for space in self.spaces() {
            if !same(&scan_all(transaction, space, Read::Snapshot)?, self.rows(space)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn check_summaries(&self, kv: &Kv) {
        let listed: BTreeSet<SpaceId> = kv.spaces().unwrap().into_iter().collect();
        assert!(listed.iter().all(|space| space.0 >= self.first_space));
        for space in self.spaces() {
            let len = self.rows(space).count() as u64;
            assert_eq!(kv.approximate_len(space), len);
            assert!(len == 0 || listed.contains(&space));
        }
    }
}

fn same<'a>(found: &'a Rows, expected: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> bool {
    found.iter().map(|(key, value)| (key.as_slice(), value.as_slice())).eq(expected)
}
