//! Opening and closing, on real files.

use std::task::Poll;
use std::thread;

use fastrand::Rng;
use rutile_kv::{Error, LockMode, OnConflict, Options, Read, Store};

use crate::concurrency::{audit, busy_options, open_accounts, transfer};
use crate::support::{SPACE, get, insert, poll, store_with};

#[test]
fn a_directory_has_one_store_until_that_closes() {
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join("new/data");
    let store = Store::open(&path, Options::default()).unwrap();
    assert!(matches!(Store::open(&path, Options::default()), Err(Error::DirectoryInUse(_))));
    let kv = store.handle();
    let mut queued = kv.begin();
    queued.insert(SPACE, b"k", b"v").unwrap();
    let commit = queued.commit();
    store.close().unwrap();
    commit.wait().unwrap();

    let store = Store::open(&path, Options::default()).unwrap();
    assert_eq!(get(&mut store.handle().begin(), SPACE, b"k", Read::Latest).unwrap().unwrap(), b"v");
    assert!(matches!(insert(&kv, b"l", b"v"), Err(Error::Closed)));
}

#[test]
fn closing_wakes_waiters_and_fails_what_outlives_it() {
    let (store, kv) = store_with(&[]);
    let (mut holder, mut polling) = (kv.begin(), kv.begin());
    holder.insert(SPACE, b"k", b"v").unwrap();
    polling.set_blocking(false);
    assert!(polling.lock(SPACE, b"k", LockMode::Shared, OnConflict::Wait).is_err());
    let mut wait = polling.take_lock_wait().unwrap();
    thread::scope(|scope| {
        let blocked = scope.spawn(|| insert(&kv, b"k", b"w"));
        drop(store);
        assert!(matches!(blocked.join().unwrap(), Err(Error::Closed)));
    });
    assert!(matches!(poll(&mut wait), Poll::Ready(Err(Error::Closed))));
    assert!(matches!(get(&mut holder, SPACE, b"k", Read::Latest), Err(Error::Closed)));
    assert!(matches!(holder.commit().wait(), Err(Error::Closed)));
    assert!(matches!(kv.checkpoint(), Err(Error::Closed)));
    assert!(matches!(kv.spaces(), Err(Error::Closed)));
}

#[test]
fn closing_under_load_loses_nothing_and_ends_every_thread() {
    let directory = tempfile::tempdir().unwrap();
    for round in 0..6 {
        let store = Store::open(directory.path(), busy_options()).unwrap();
        let kv = &store.handle();
        if round == 0 {
            open_accounts(kv);
        }
        audit(&mut kv.begin(), Read::Snapshot).unwrap();
        thread::scope(|scope| {
            for worker in 0..5 {
                scope.spawn(move || {
                    let mut rng = Rng::with_seed(10 * round + worker);
                    let mut work = || match worker {
                        0 => kv.checkpoint(),
                        1 => audit(&mut kv.begin(), Read::Snapshot),
                        _ => transfer(kv, &mut rng),
                    };
                    let error = std::iter::repeat_with(&mut work).find_map(Result::err);
                    assert!(matches!(error, Some(Error::Closed)), "{error:?}");
                });
            }
            let mut rng = Rng::with_seed(round);
            let transferred = (0..8 * round).try_for_each(|_| transfer(kv, &mut rng));
            store.close().and(transferred).unwrap();
        });
    }
}
