//! Many threads at once, with checkpoints and garbage collection running all the time.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use parking_lot::Mutex;
use rutile_kv::{Clock, SystemClock};
use rutile_kv::{
    Direction, Error, Kv, LockMode, OnConflict, Options, Read, Result, Store, Transaction,
};

use crate::support::{FOR_UPDATE, SPACE, block_on, get, insert, scan, scan_all};

const ACCOUNTS: u8 = 12;
const OPENING_BALANCE: i64 = 100;

/// Checkpoints come all the time, and history lasts only while a snapshot holds it.
pub fn busy_options() -> Options {
    Options {
        delta_bytes: 16 << 10,
        cache_bytes: 256 << 10,
        history: Duration::ZERO,
        would_block_seed: Some(7),
        ..Options::default()
    }
}

/// Runs a statement as the server does: without blocking first, and again after a wait.
fn statement<T>(
    transaction: &mut Transaction,
    mut run: impl FnMut(&mut Transaction) -> Result<T>,
) -> Result<T> {
    let savepoint = transaction.savepoint();
    transaction.set_blocking(false);
    loop {
        match run(transaction) {
            Err(Error::WouldBlock) => transaction.rollback_to(savepoint),
            result => return result,
        }
        match transaction.take_lock_wait() {
            Some(wait) => block_on(wait)?,
            None => transaction.set_blocking(true),
        }
    }
}

fn balance(value: &[u8]) -> i64 {
    i64::from_le_bytes(*value.first_chunk().unwrap())
}

fn account(balance: i64) -> Vec<u8> {
    balance.to_le_bytes().repeat(30)
}

pub fn open_accounts(kv: &Kv) {
    (0..ACCOUNTS).for_each(|id| _ = insert(kv, &[id], &account(OPENING_BALANCE)).unwrap());
}

pub fn transfer(kv: &Kv, rng: &mut Rng) -> Result<()> {
    let (mut transaction, amount) = (kv.begin(), rng.i64(1..20));
    let moved = [amount, -amount].into_iter().try_for_each(|change| {
        let key = [rng.u8(..ACCOUNTS)];
        statement(&mut transaction, |transaction| {
            let old = balance(&get(transaction, SPACE, &key, FOR_UPDATE)?.unwrap());
            transaction.delete(SPACE, &key)?;
            transaction.insert(SPACE, &key, &account(old + change))
        })
    });
    match moved {
        Ok(()) => block_on(transaction.commit()).map(drop),
        Err(Error::Deadlock) => Ok(()),
        Err(error) => Err(error),
    }
}

pub fn audit(transaction: &mut Transaction, read: Read) -> Result<()> {
    let rows = match statement(transaction, |transaction| scan_all(transaction, SPACE, read)) {
        Err(Error::Deadlock) => return Ok(()),
        rows => rows?,
    };
    assert_eq!(rows.len(), usize::from(ACCOUNTS));
    let total: i64 = rows.iter().map(|(_, value)| balance(value)).sum();
    assert_eq!(total, i64::from(ACCOUNTS) * OPENING_BALANCE);
    Ok(())
}

/// Runs `write` on several threads, and `watch` over and over on two more until those are done.
fn run_together(writers: u64, write: impl Fn(Rng) + Sync, watch: impl Fn() + Sync) {
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                while !done.load(SeqCst) {
                    watch();
                    thread::yield_now();
                }
            });
        }
        let write = &write;
        let writers: Vec<_> =
            (0..writers).map(|n| scope.spawn(move || write(Rng::with_seed(n)))).collect();
        let failures = writers.into_iter().filter_map(|writer| writer.join().err()).count();
        done.store(true, SeqCst);
        assert_eq!(failures, 0);
    });
}

#[test]
fn transfers_keep_the_total_under_every_kind_of_read() {
    let store = Store::in_memory(busy_options()).unwrap();
    let kv = store.handle();
    open_accounts(&kv);
    let for_share =
        Read::Locking { mode: LockMode::Shared, gaps: true, on_conflict: OnConflict::Wait };
    run_together(
        6,
        |mut rng| (0..150).for_each(|_| transfer(&kv, &mut rng).unwrap()),
        || {
            [Read::Snapshot, Read::Latest, for_share]
                .into_iter()
                .for_each(|read| audit(&mut kv.begin(), read).unwrap())
        },
    );
    audit(&mut kv.begin(), Read::Snapshot).unwrap();
}

#[test]
fn the_safe_point_never_passes_a_live_snapshot_and_moves_on_after_it() {
    let store = Store::in_memory(busy_options()).unwrap();
    let kv = store.handle();
    open_accounts(&kv);
    let mut pinned = kv.begin();
    let pinned_at = pinned.snapshot().unwrap();
    (0..50).for_each(|seed| transfer(&kv, &mut Rng::with_seed(seed)).unwrap());
    assert!(kv.safe_point() <= pinned_at);
    drop(pinned);
    run_together(
        3,
        |mut rng| {
            for _ in 0..100 {
                let mut reader = kv.begin();
                let at = reader.snapshot().unwrap();
                let before = scan_all(&mut reader, SPACE, Read::Snapshot).unwrap();
                transfer(&kv, &mut rng).unwrap();
                assert!(kv.safe_point() <= at);
                assert!(
                    scan_all(&mut kv.begin_at(at).unwrap(), SPACE, Read::Snapshot).unwrap()
                        == before
                );
            }
        },
        || kv.checkpoint().unwrap(),
    );
    assert!(kv.safe_point() > pinned_at);
}

/// Holds up the maintenance thread, which reads the clock, for as long as it is locked.
#[derive(Default)]
struct StallingClock(Mutex<()>);

impl Clock for StallingClock {
    fn unix_micros(&self) -> u64 {
        if thread::current().name() == Some("kv-maintenance") {
            drop(self.0.lock());
        }
        SystemClock.unix_micros()
    }
}

#[test]
fn writers_wait_for_a_slow_checkpoint_and_readers_do_not() {
    let clock = Arc::new(StallingClock::default());
    let stall = clock.0.lock();
    let options = Options { delta_bytes: 16 << 10, clock: clock.clone(), ..Options::default() };
    let store = Store::in_memory(options).unwrap();
    let kv = store.handle();
    insert(&kv, b"a", &[0; 40 << 10]).unwrap();
    let mut transaction = kv.begin();
    transaction.set_blocking(false);
    let write = transaction.insert(SPACE, b"b", b"");
    let read = get(&mut transaction, SPACE, b"a", Read::Snapshot);
    drop(stall);
    assert!(matches!((write, read), (Err(Error::WouldBlock), Ok(Some(_)))));
    assert!(transaction.take_lock_wait().is_none());
    transaction.set_blocking(true);
    transaction.insert(SPACE, b"b", b"").unwrap();
}

#[test]
fn a_locking_scan_sees_a_commit_that_lands_ahead_of_it() {
    let store = Store::in_memory(Options::default()).unwrap();
    let kv = store.handle();
    let mut loader = kv.begin();
    (0..10_000_u16).for_each(|key| loader.load(SPACE, &key.to_be_bytes(), b"old").unwrap());
    loader.commit().wait().unwrap();
    let mut writer = kv.begin();
    writer.put(SPACE, &9_999_u16.to_be_bytes(), b"new").unwrap();
    let (mut writer, mut last) = (Some(writer), Vec::new());
    let scanned =
        kv.begin().scan(SPACE, &[], None, Direction::Forward, FOR_UPDATE, &mut |_, value| {
            // This only queues the commit, which frees its lock long before the scan gets there.
            drop(writer.take().map(Transaction::commit));
            last = value.to_vec();
            ControlFlow::Continue(())
        });
    scanned.unwrap();
    assert_eq!(last, b"new");
}

/// Each transaction counts a range and inserts the count, so a phantom would give a duplicate.
#[test]
fn locking_scans_admit_no_phantoms() {
    let store = Store::in_memory(busy_options()).unwrap();
    let kv = store.handle();
    let append = |rng: &mut Rng| {
        let (mut transaction, key) = (kv.begin(), rng.u64(..).to_be_bytes());
        let direction = if rng.bool() { Direction::Forward } else { Direction::Backward };
        statement(&mut transaction, |transaction| {
            let count =
                scan(transaction, SPACE, (&[], None), direction, FOR_UPDATE, usize::MAX)?.len();
            transaction.insert(SPACE, &key, &(count as i64).to_le_bytes())
        })?;
        transaction.commit().wait()
    };
    let write = |mut rng| {
        for _ in 0..30 {
            while let Err(error) = append(&mut rng) {
                assert!(matches!(error, Error::Deadlock));
            }
        }
    };
    run_together(4, write, || thread::sleep(Duration::from_millis(1)));
    let rows = scan_all(&mut kv.begin(), SPACE, Read::Latest).unwrap();
    let mut counts: Vec<i64> = rows.iter().map(|(_, value)| balance(value)).collect();
    counts.sort_unstable();
    assert_eq!(counts, (0..120).collect::<Vec<_>>());
}
