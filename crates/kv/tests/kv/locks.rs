//! Locks, with transactions that take turns on one thread.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::task::Poll;
use std::time::Duration;

use rutile_kv::Direction::{Backward, Forward};
use rutile_kv::LockMode::{Exclusive, Shared};
use rutile_kv::OnConflict::{Fail, Skip, Wait};
use rutile_kv::{Direction, Error, Kv, LockMode, LockWait, OnConflict, Read, Result, Transaction};

use crate::support::{FOR_UPDATE, SPACE, get, insert, poll, scan, store_with};

fn begin<const N: usize>(kv: &Kv) -> [Transaction; N] {
    std::array::from_fn(|_| {
        let mut transaction = kv.begin();
        transaction.set_blocking(false);
        transaction
    })
}

fn lock(transaction: &mut Transaction, key: &[u8], mode: LockMode) -> Result<bool> {
    transaction.lock(SPACE, key, mode, Wait)
}

#[track_caller]
fn waits<T>(
    transaction: &mut Transaction,
    call: impl FnOnce(&mut Transaction) -> Result<T>,
) -> LockWait {
    assert!(matches!(call(transaction), Err(Error::WouldBlock)));
    let mut wait = transaction.take_lock_wait().unwrap();
    assert!(!is_over(&mut wait));
    wait
}

fn is_over(wait: &mut LockWait) -> bool {
    matches!(poll(wait), Poll::Ready(Ok(())))
}

/// The first byte of each key from `b` up to `y`.
fn keys(
    transaction: &mut Transaction,
    direction: Direction,
    read: Read,
    limit: usize,
) -> Result<Vec<u8>> {
    let rows = scan(transaction, SPACE, (b"b", Some(b"y")), direction, read, limit)?;
    Ok(rows.iter().map(|(key, _)| key[0]).collect())
}

/// Which of the keys a new transaction could insert without waiting.
fn insertable(kv: &Kv, keys: &[u8]) -> Vec<u8> {
    let can = |&key: &u8| begin::<1>(kv)[0].insert(SPACE, &[key], b"").is_ok();
    keys.iter().copied().filter(can).collect()
}

fn locking(gaps: bool, on_conflict: OnConflict) -> Read {
    Read::Locking { mode: Exclusive, gaps, on_conflict }
}

#[test]
fn conflicts_wait_fail_or_skip() {
    let (_store, kv) = store_with(&[b"k"]);
    let [mut a, mut b] = begin(&kv);
    a.put(SPACE, b"k", b"new").unwrap();
    assert!(matches!(b.lock(SPACE, b"k", Shared, Fail), Err(Error::LockUnavailable)));
    assert!(!b.lock(SPACE, b"k", Shared, Skip).unwrap());
    assert_eq!(get(&mut b, SPACE, b"k", Read::Snapshot).unwrap().unwrap(), b"k");
    let mut wait = waits(&mut b, |b| get(b, SPACE, b"k", FOR_UPDATE));
    a.commit().wait().unwrap();
    assert!(is_over(&mut wait));
    assert_eq!(get(&mut b, SPACE, b"k", FOR_UPDATE).unwrap().unwrap(), b"new");
    assert_eq!(get(&mut b, SPACE, b"k", Read::Snapshot).unwrap().unwrap(), b"k");
}

#[test]
fn requests_are_granted_in_order_and_readers_together() {
    let (_store, kv) = store_with(&[]);
    let [mut a, mut b, mut c, mut d] = begin(&kv);
    lock(&mut a, b"k", Shared).unwrap();
    let first_try = waits(&mut b, |b| lock(b, b"k", Exclusive));
    let mut readers = [&mut c, &mut d].map(|reader| waits(reader, |t| lock(t, b"k", Shared)));
    // Asking again keeps the place in the queue.
    let mut writer = waits(&mut b, |b| lock(b, b"k", Exclusive));
    drop(first_try);
    assert!(
        get(&mut a, SPACE, b"k", Read::Locking { mode: Shared, gaps: false, on_conflict: Wait })
            .is_ok()
    );
    drop(a);
    assert!(is_over(&mut writer) && !readers.iter_mut().any(is_over));
    drop(b);
    assert!(readers.iter_mut().all(is_over));
}

#[test]
fn a_withdrawn_request_lets_those_behind_it_through() {
    let (_store, kv) = store_with(&[]);
    let [mut a, mut b, mut c] = begin(&kv);
    lock(&mut a, b"k", Shared).unwrap();
    let writer = waits(&mut b, |b| lock(b, b"k", Exclusive));
    let mut reader = waits(&mut c, |c| lock(c, b"k", Shared));
    drop(writer);
    assert!(is_over(&mut reader));
    drop((a, c));
    assert!(kv.begin().lock(SPACE, b"k", Exclusive, Fail).unwrap());
}

#[test]
fn an_upgrade_goes_first_and_two_upgrades_deadlock() {
    let (_store, kv) = store_with(&[]);
    let [mut a, mut b, mut c] = begin(&kv);
    lock(&mut a, b"k", Shared).unwrap();
    lock(&mut b, b"k", Shared).unwrap();
    let mut outsider = waits(&mut c, |c| lock(c, b"k", Exclusive));
    let mut upgrade = waits(&mut a, |a| lock(a, b"k", Exclusive));
    assert!(matches!(lock(&mut b, b"k", Exclusive), Err(Error::Deadlock)));
    drop(b);
    assert!(is_over(&mut upgrade) && !is_over(&mut outsider));
    // Asking for less does not weaken the lock.
    assert!(lock(&mut a, b"k", Shared).unwrap());
    drop(outsider);
    assert!(!c.lock(SPACE, b"k", Shared, Skip).unwrap());
}

#[test]
fn a_deadlock_through_a_queue_is_found_at_once() {
    let (_store, kv) = store_with(&[]);
    let [mut a, mut b, mut c] = begin(&kv);
    lock(&mut a, b"1", Shared).unwrap();
    lock(&mut c, b"2", Exclusive).unwrap();
    let _b_for_a = waits(&mut b, |b| lock(b, b"1", Exclusive));
    let _c_for_b = waits(&mut c, |c| lock(c, b"1", Shared));
    assert!(matches!(lock(&mut a, b"2", Shared), Err(Error::Deadlock)));
}

#[test]
fn a_blocking_wait_ends_by_timeout_or_interrupt_and_leaves_no_request() {
    let (_store, kv) = store_with(&[]);
    let (mut a, mut b) = (kv.begin(), kv.begin());
    lock(&mut a, b"k", Exclusive).unwrap();
    b.set_lock_timeout(Duration::from_millis(5));
    assert!(matches!(lock(&mut b, b"k", Shared), Err(Error::LockTimeout)));
    b.set_lock_timeout(Duration::MAX);
    b.set_interrupt(Arc::new(AtomicBool::new(true)));
    assert!(matches!(lock(&mut b, b"k", Shared), Err(Error::Interrupted)));
    drop(a);
    assert!(kv.begin().lock(SPACE, b"k", Exclusive, Fail).unwrap());
}

#[test]
fn rolling_back_to_a_savepoint_keeps_locks() {
    let (_store, kv) = store_with(&[]);
    let [mut a, mut b] = begin(&kv);
    let savepoint = a.savepoint();
    a.insert(SPACE, b"k", b"v").unwrap();
    a.rollback_to(savepoint);
    assert!(!a.has_writes() && !b.lock(SPACE, b"k", Shared, Skip).unwrap());
}

#[test]
fn gaps_keep_inserts_out_of_just_the_part_scanned() {
    let (_store, kv) = store_with(&[b"d", b"m", b"t"]);
    let cases: [(_, _, _, &[u8], &[u8]); 5] = [
        (Forward, true, 2, b"dm", b"anxy"),
        (Backward, true, 2, b"tm", b"abey"),
        (Forward, true, 9, b"dmt", b"ay"),
        (Backward, true, 9, b"tmd", b"ay"),
        (Forward, false, 9, b"dmt", b"abenxy"),
    ];
    for (direction, gaps, limit, seen, open) in cases {
        let [mut a, mut b] = begin(&kv);
        assert_eq!(keys(&mut a, direction, locking(gaps, Wait), limit).unwrap(), seen);
        assert_eq!(insertable(&kv, b"abenxy"), open);
        assert_eq!(keys(&mut b, Forward, locking(false, Skip), 9).unwrap().len(), 3 - seen.len());
    }
}

#[test]
fn gaps_are_shared_and_inserts_into_each_others_deadlock() {
    let (_store, kv) = store_with(&[]);
    let [mut a, mut b] = begin(&kv);
    assert_eq!(keys(&mut a, Forward, FOR_UPDATE, 9).unwrap(), b"");
    assert_eq!(keys(&mut b, Backward, FOR_UPDATE, 9).unwrap(), b"");
    let mut wait = waits(&mut a, |a| a.insert(SPACE, b"k", b""));
    assert!(matches!(b.insert(SPACE, b"l", b""), Err(Error::Deadlock)));
    drop(b);
    assert!(is_over(&mut wait));
    a.insert(SPACE, b"k", b"").unwrap();
}

#[test]
fn a_locking_scan_waits_for_an_uncommitted_insert() {
    for (direction, commits, seen) in [(Forward, true, &b"dkt"[..]), (Backward, false, b"td")] {
        let (_store, kv) = store_with(&[b"d", b"t"]);
        let [mut a, mut b, mut c] = begin(&kv);
        a.insert(SPACE, b"k", b"").unwrap();
        assert_eq!(keys(&mut c, direction, locking(false, Skip), 9).unwrap().len(), 2);
        assert!(matches!(
            keys(&mut c, direction, locking(false, Fail), 9),
            Err(Error::LockUnavailable)
        ));
        drop(c);
        let mut wait = waits(&mut b, |b| keys(b, direction, FOR_UPDATE, 9));
        if commits {
            a.commit().wait().unwrap();
        } else {
            drop(a);
        }
        assert!(is_over(&mut wait));
        assert_eq!(keys(&mut b, direction, FOR_UPDATE, 9).unwrap(), seen);
    }
}

#[test]
fn a_row_can_be_deleted_and_inserted_again_while_a_scan_waits_for_it() {
    let (_store, kv) = store_with(&[b"k"]);
    let [mut a, mut b] = begin(&kv);
    a.delete(SPACE, b"k").unwrap();
    let _wait = waits(&mut b, |b| keys(b, Forward, FOR_UPDATE, 9));
    a.insert(SPACE, b"k", b"again").unwrap();
}

#[test]
fn a_dropped_commit_still_lands_and_frees_its_locks() {
    let (_store, kv) = store_with(&[]);
    let mut a = kv.begin();
    a.insert(SPACE, b"k", b"v").unwrap();
    drop(a.commit());
    assert_eq!(get(&mut kv.begin(), SPACE, b"k", FOR_UPDATE).unwrap().unwrap(), b"v");
    insert(&kv, b"l", b"v").unwrap();
}

#[test]
fn frozen_and_changing_exclude_only_each_other() {
    use LockMode::{Changing, Frozen};
    let (_store, kv) = store_with(&[]);
    let [mut early, mut frozen, mut changing, mut late, mut refreezing] = begin(&kv);
    lock(&mut early, b"t", Shared).unwrap();
    lock(&mut frozen, b"t", Frozen).unwrap();
    lock(&mut changing, b"row", Exclusive).unwrap();
    let _row = waits(&mut early, |it| lock(it, b"row", Exclusive));
    // The early reader is not in the way, so this closes no cycle.
    let mut change = waits(&mut changing, |it| lock(it, b"t", Changing));
    lock(&mut late, b"t", Shared).unwrap();
    let mut freeze = waits(&mut refreezing, |it| lock(it, b"t", Frozen));
    assert!(matches!(lock(&mut frozen, b"row", Shared), Err(Error::Deadlock)));
    drop(frozen);
    assert!(is_over(&mut change) && !is_over(&mut freeze));
    lock(&mut late, b"t", Changing).unwrap();
    drop(changing);
    assert!(!is_over(&mut freeze));
    drop(late);
    assert!(is_over(&mut freeze));
}
