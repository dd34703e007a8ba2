//! Reads of the present and the past, through checkpoints, garbage collection and restarts.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use fastrand::Rng;
use rutile_kv::{Clock, Direction, Error, MAX_KEY_BYTES, Options, Read, SpaceId, Store, Timestamp};

use crate::faulty_disk::FaultyDisk;
use crate::model::Model;
use crate::support::{SPACE, TestClock, get, insert, scan, scan_all, store_with};

fn setting() -> (FaultyDisk, Arc<TestClock>, Options) {
    let (disk, clock) = (FaultyDisk::new(0), TestClock::new());
    let file_system = Arc::new(disk.clone());
    (disk, clock.clone(), Options { clock, file_system, ..Options::default() })
}

fn open(options: &Options) -> Store {
    Store::open(Path::new("data"), options.clone()).unwrap()
}

#[test]
fn past_reads_agree_with_the_model() {
    for seed in 0..6 {
        println!("seed {seed}");
        let (mut rng, (_, clock, mut options)) = (Rng::with_seed(seed), setting());
        options.history = Duration::from_secs(60);
        options.cache_bytes = [0, 200 << 10, 64 << 20][seed as usize % 3];
        options.delta_bytes = [100 << 10, 64 << 20][seed as usize % 2];
        let mut states = vec![(Timestamp(0), Model::default())];
        for _ in 0..4 {
            let store = open(&options);
            let (kv, mut held) = (store.handle(), Vec::new());
            for _ in 0..60 {
                clock.step_seconds(rng.i64(0..3));
                let (mut model, mut transaction) = (states[states.len() - 1].1.clone(), kv.begin());
                model.mutate(&mut transaction, &mut rng).unwrap();
                if rng.u8(..10) > 0 {
                    states.push((transaction.commit().wait().unwrap(), model));
                }
                if rng.u8(..12) == 0 {
                    kv.checkpoint().unwrap();
                }
                let (at, past) = &states[rng.usize(states.len().saturating_sub(70)..states.len())];
                match kv.begin_at(*at) {
                    Ok(transaction) => held.push((transaction, past.clone())),
                    Err(error) => {
                        assert!(matches!(error, Error::SnapshotTooOld));
                        assert!(at.millis() + 60_000 <= clock.unix_millis());
                    }
                }
                for (transaction, past) in &mut held {
                    past.check_random_read(transaction, Read::Snapshot, &mut rng).unwrap();
                }
                if held.len() > 3 {
                    let (mut transaction, past) = held.swap_remove(rng.usize(..held.len()));
                    assert!(past.matches(&mut transaction).unwrap());
                }
            }
            states[states.len() - 1].1.check_summaries(&kv);
        }
    }
}

#[test]
fn long_scans_merge_every_layer_in_both_directions() {
    let (_store, kv) = store_with(&[]);
    let mut expected = std::collections::BTreeMap::new();
    let mut transaction = kv.begin();
    for (layer, step) in [1, 3, 5].into_iter().enumerate() {
        for key in (0..6000_u32).step_by(step).map(|n| n.to_be_bytes().to_vec()) {
            if layer > 0 && key[3] % 2 == 0 && expected.remove(&key).is_some() {
                transaction.delete(SPACE, &key).unwrap();
            } else {
                transaction.put(SPACE, &key, &[layer as u8]).unwrap();
                expected.insert(key, vec![layer as u8]);
            }
        }
        if layer < 2 {
            std::mem::replace(&mut transaction, kv.begin()).commit().wait().unwrap();
        }
        if layer == 0 {
            kv.checkpoint().unwrap();
        }
    }
    let mut expected: Vec<_> = expected.into_iter().collect();
    for direction in [Direction::Forward, Direction::Backward] {
        let rows =
            scan(&mut transaction, SPACE, (&[], None), direction, Read::Snapshot, usize::MAX);
        assert!(rows.unwrap() == expected);
        expected.reverse();
    }
}

#[test]
fn the_versions_of_one_key_may_fill_many_blocks_of_history() {
    let (_store, kv) = store_with(&[b"a", b"hot", b"z"]);
    let write = |n: u8| {
        let mut transaction = kv.begin();
        transaction.put(SPACE, b"hot", &[n; 3000]).unwrap();
        transaction.commit().wait().unwrap()
    };
    let commits: Vec<_> = (0..40).map(write).collect();
    kv.checkpoint().unwrap();
    for (n, at) in (0..).zip(commits) {
        let mut past = kv.begin_at(at).unwrap();
        assert_eq!(get(&mut past, SPACE, b"hot", Read::Snapshot).unwrap().unwrap(), [n; 3000]);
        let rows =
            scan(&mut past, SPACE, (&[], Some(b"z")), Direction::Backward, Read::Snapshot, 9);
        assert!(
            rows.unwrap() == [(b"hot".to_vec(), vec![n; 3000]), (b"a".to_vec(), b"a".to_vec())]
        );
    }
}

#[test]
fn history_lasts_while_a_snapshot_needs_it_and_no_longer() {
    let (disk, clock, options) = setting();
    let history_files = || disk.files().keys().filter(|name| name.starts_with("history")).count();
    let store = open(&options);
    let kv = store.handle();
    let first = insert(&kv, b"a", b"1").unwrap();
    let mut old = kv.begin();
    assert_eq!(old.snapshot().unwrap(), first);
    let mut dropping = kv.begin();
    dropping.drop_space(SPACE).unwrap();
    dropping.commit().wait().unwrap();
    clock.step_seconds(3600);
    kv.checkpoint().unwrap();
    assert_eq!((kv.safe_point(), history_files()), (first, 1));
    assert_eq!(scan_all(&mut old, SPACE, Read::Snapshot).unwrap().len(), 1);
    assert_eq!(scan_all(&mut old, SPACE, Read::Latest).unwrap().len(), 0);

    old.release_snapshot();
    kv.checkpoint().unwrap();
    assert_eq!(history_files(), 0);
    drop(store);
    clock.step_seconds(-7200);
    let store = open(&options);
    assert!(matches!(store.handle().begin_at(first), Err(Error::SnapshotTooOld)));
    assert!(insert(&store.handle(), b"b", b"2").unwrap() > first);
}

#[test]
fn disk_use_levels_off() {
    let (disk, clock, options) = setting();
    let store = open(&Options { delta_bytes: 256 << 10, ..options });
    let (kv, mut sizes) = (store.handle(), Vec::new());
    for round in 0..40 {
        let mut transaction = kv.begin();
        for key in 0..100_u8 {
            transaction.put(SpaceId(0), &[key], &[key; 2000]).unwrap();
            transaction.load(SpaceId(round + 2), &[key], &[key; 2000]).unwrap();
        }
        transaction.drop_space(SpaceId(round + 1)).unwrap();
        transaction.commit().wait().unwrap();
        clock.step_seconds(400);
        kv.checkpoint().unwrap();
        sizes.push(disk.files().values().map(Vec::len).sum::<usize>());
    }
    assert!(sizes[39] < sizes[..10].iter().max().unwrap() * 3 / 2, "{sizes:?}");
}

#[test]
fn a_read_of_the_recent_past_is_repeatable_and_the_future_is_refused() {
    let (_, clock, options) = setting();
    let store = open(&options);
    let kv = store.handle();
    clock.step_seconds(5);
    let now = Timestamp(Timestamp::from_millis(clock.unix_millis()).0 + 9);
    let mut past = kv.begin_at(now).unwrap();
    assert!(insert(&kv, b"a", b"1").unwrap() > now);
    assert_eq!(get(&mut past, SPACE, b"a", Read::Snapshot).unwrap(), None);
    let later = Timestamp::from_millis(clock.unix_millis() + 1);
    assert!(matches!(kv.begin_at(later), Err(Error::SnapshotInFuture)));
}

#[test]
fn a_cold_block_or_history_would_block_and_a_warm_block_does_not() {
    let (_, _, options) = setting();
    let store = open(&options);
    let first = insert(&store.handle(), b"a", b"1").unwrap();
    insert(&store.handle(), b"b", b"2").unwrap();
    store.handle().checkpoint().unwrap();
    let read = |store: &Store, at: Option<Timestamp>, blocking| {
        let kv = store.handle();
        let mut transaction = at.map_or_else(|| kv.begin(), |at| kv.begin_at(at).unwrap());
        transaction.set_blocking(blocking);
        let rows = scan_all(&mut transaction, SPACE, Read::Snapshot);
        assert!(transaction.take_lock_wait().is_none());
        rows.map(|rows| rows.len())
            .map_err(|error| assert!(matches!(error, Error::WouldBlock)))
            .ok()
    };
    assert_eq!(read(&store, None, false), Some(2));
    drop(store);
    let store = open(&options);
    assert_eq!(read(&store, None, false), None);
    assert_eq!(read(&store, None, true), Some(2));
    assert_eq!(read(&store, None, false), Some(2));
    assert_eq!(read(&store, Some(first), false), None);
    assert_eq!(read(&store, Some(first), true), Some(1));
}

#[test]
fn a_counter_is_stored_as_it_stands_at_the_commit() {
    let (_store, kv) = store_with(&[]);
    let counter = Arc::new(AtomicU64::new(5));
    let (mut early, mut late) = (kv.begin(), kv.begin());
    early.record_counter(SPACE, b"id", counter.clone());
    early.record_counter(SPACE, b"id", counter.clone());
    counter.store(9, Ordering::SeqCst);
    late.record_counter(SPACE, b"id", counter);
    late.commit().wait().unwrap();
    early.commit().wait().unwrap();
    let stored = get(&mut kv.begin(), SPACE, b"id", Read::Latest).unwrap();
    assert_eq!(stored.unwrap(), 9_u64.to_be_bytes());
}

#[test]
fn sizes_up_to_the_limits_work_and_larger_ones_are_refused() {
    let options = Options { max_transaction_bytes: 3 << 20, ..setting().2 };
    let (key, value) = (vec![1; MAX_KEY_BYTES], vec![2; 2 << 20]);
    let store = open(&options);
    let mut transaction = store.handle().begin();
    transaction.insert(SPACE, &key, &value).unwrap();
    let too_long = transaction.insert(SPACE, &[1; MAX_KEY_BYTES + 1], b"");
    assert!(matches!(too_long, Err(Error::KeyTooLarge { .. })));
    assert!(matches!(
        transaction.insert(SPACE, b"", &value),
        Err(Error::TransactionTooLarge { .. })
    ));
    transaction.commit().wait().unwrap();
    drop(store);
    for _ in ["from the log", "from the base"] {
        let store = open(&options);
        let rows = scan_all(&mut store.handle().begin(), SPACE, Read::Snapshot).unwrap();
        assert!(rows == [(key.clone(), value.clone())]);
        store.handle().checkpoint().unwrap();
    }
}
