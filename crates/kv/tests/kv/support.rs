//! Small helpers that the tests share.

use std::future::Future;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

use rutile_kv::{Clock, Direction, Kv, LockMode, OnConflict, Options, Read, Result};
use rutile_kv::{SpaceId, Store, Timestamp, Transaction};

pub const SPACE: SpaceId = SpaceId(1);
pub const FOR_UPDATE: Read =
    Read::Locking { mode: LockMode::Exclusive, gaps: true, on_conflict: OnConflict::Wait };

pub type Rows = Vec<(Vec<u8>, Vec<u8>)>;

pub struct TestClock(AtomicU64);

impl TestClock {
    pub fn new() -> Arc<Self> {
        Arc::new(Self(AtomicU64::new(1_800_000_000_000)))
    }

    pub fn step_seconds(&self, seconds: i64) {
        self.0.fetch_add((seconds * 1000) as u64, Ordering::SeqCst);
    }
}

impl Clock for TestClock {
    fn unix_micros(&self) -> u64 {
        self.0.load(Ordering::SeqCst) * 1000
    }
}

/// A store with the given keys, each its own value.
pub fn store_with(keys: &[&[u8]]) -> (Store, Kv) {
    let store = Store::in_memory(Options::default()).unwrap();
    let kv = store.handle();
    for key in keys {
        insert(&kv, key, key).unwrap();
    }
    (store, kv)
}

pub fn insert(kv: &Kv, key: &[u8], value: &[u8]) -> Result<Timestamp> {
    let mut transaction = kv.begin();
    transaction.insert(SPACE, key, value)?;
    transaction.commit().wait()
}

pub fn get(
    transaction: &mut Transaction,
    space: SpaceId,
    key: &[u8],
    read: Read,
) -> Result<Option<Vec<u8>>> {
    let mut value = None;
    let found = transaction.get(space, key, read, &mut |bytes| value = Some(bytes.to_vec()))?;
    assert_eq!(found, value.is_some());
    Ok(value)
}

pub fn scan(
    transaction: &mut Transaction,
    space: SpaceId,
    (start, end): (&[u8], Option<&[u8]>),
    direction: Direction,
    read: Read,
    limit: usize,
) -> Result<Rows> {
    let mut rows = Vec::new();
    transaction.scan(space, start, end, direction, read, &mut |key, value| {
        rows.push((key.to_vec(), value.to_vec()));
        if rows.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(rows)
}

pub fn scan_all(transaction: &mut Transaction, space: SpaceId, read: Read) -> Result<Rows> {
    scan(transaction, space, (&[], None), Direction::Forward, read, usize::MAX)
}

pub fn poll<F: Future + Unpin>(future: &mut F) -> Poll<F::Output> {
    Pin::new(future).poll(&mut Context::from_waker(Waker::noop()))
}

/// Polls again only when woken, so that a lost wake-up shows.
pub fn block_on<F: Future + Unpin + Send>(mut future: F) -> F::Output {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    loop {
        match Pin::new(&mut future).poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => return output,
            Poll::Pending => thread::park(),
        }
    }
}
