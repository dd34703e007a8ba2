//! No acknowledged commit is lost or half applied, whatever the disk does.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use rutile_kv::{Error, Kv, Options, Read, Result, Store, Timestamp};

use crate::faulty_disk::{Fault, FaultyDisk};
use crate::model::Model;
use crate::support::{SPACE, TestClock, get, insert, scan_all};

const FAULTS: [Fault; 4] = [Fault::Halt, Fault::FailedSync, Fault::Full, Fault::FailedWrite];

struct Simulation {
    rng: Rng,
    disk: FaultyDisk,
    clock: Arc<TestClock>,
    /// The state after each acknowledged commit.
    states: Vec<(Timestamp, Model)>,
    /// The state after a commit that failed in a way that leaves its fate open.
    in_doubt: Option<Model>,
}

impl Simulation {
    fn open(&mut self) -> Result<Store> {
        let options = Options {
            cache_bytes: [0, 64 << 10, 64 << 20][self.rng.usize(..3)],
            // A large delta leaves checkpoints to this thread, and a small one adds background ones.
            delta_bytes: [48 << 10, 64 << 20][self.rng.usize(..2)],
            history: Duration::from_secs(20),
            clock: self.clock.clone(),
            file_system: Arc::new(self.disk.clone()),
            ..Options::default()
        };
        Store::open(Path::new("data"), options)
    }

    fn model(&self) -> &Model {
        &self.states[self.states.len() - 1].1
    }

    fn step(&mut self, kv: &Kv) -> Result<()> {
        self.clock.step_seconds(self.rng.i64(-1..3));
        if self.rng.u8(..6) == 0 {
            return kv.checkpoint();
        }
        let (mut model, mut transaction) = (self.model().clone(), kv.begin());
        model.mutate(&mut transaction, &mut self.rng)?;
        if !transaction.has_writes() {
            return Ok(());
        }
        match transaction.commit().wait() {
            Ok(at) => {
                assert!(at > self.states[self.states.len() - 1].0);
                self.states.push((at, model));
                Ok(())
            }
            Err(error) => {
                self.in_doubt = matches!(error, Error::WritesStopped(_)).then_some(model);
                Err(error)
            }
        }
    }

    fn check(&mut self, kv: &Kv) {
        let mut transaction = kv.begin();
        if !self.model().matches(&mut transaction).unwrap() {
            let landed = self.in_doubt.take().expect("an acknowledged commit is lost");
            assert!(landed.matches(&mut transaction).unwrap(), "a commit is half applied");
            self.states.push((transaction.snapshot().unwrap(), landed));
        }
        self.model().check_summaries(kv);
        let (at, past) =
            &self.states[self.rng.usize(self.states.len().saturating_sub(25)..self.states.len())];
        match kv.begin_at(*at) {
            Ok(mut transaction) => assert!(past.matches(&mut transaction).unwrap()),
            Err(error) => assert!(matches!(error, Error::SnapshotTooOld) && *at < kv.safe_point()),
        }
    }

    /// One life of the store, from recovery to a fault.
    fn live(&mut self) {
        let fault = FAULTS[self.rng.usize(..FAULTS.len())];
        if self.rng.u8(..3) == 0 {
            self.disk.plan(fault, self.rng.usize(..25));
            drop(self.open());
            self.stop();
        }
        let store = self.open().unwrap();
        let kv = store.handle();
        self.check(&kv);
        self.in_doubt = None;
        self.disk.plan(fault, self.rng.usize(..150));
        let error = (0..30).find_map(|_| self.step(&kv).err());
        if fault == Fault::Full {
            assert!(matches!(error, None | Some(Error::DiskFull)), "{error:?}");
            self.check(&kv);
            self.disk.heal();
            kv.checkpoint().unwrap();
            (0..3).for_each(|_| self.step(&kv).unwrap());
        }
        if self.rng.bool() {
            self.disk.plan(Fault::Halt, 0);
        }
        drop(store);
        self.stop();
    }

    /// The process is gone, and perhaps the kernel's cache with it.
    fn stop(&mut self) {
        self.disk.heal();
        if self.rng.u8(..3) > 0 {
            self.disk.cut_power();
        }
    }
}

#[test]
fn commits_survive_crashes_failed_syncs_and_a_full_disk() {
    let seeds = std::env::var("RUTILE_SEEDS").map_or(24, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut simulation = Simulation {
            rng: Rng::with_seed(seed),
            disk: FaultyDisk::new(seed),
            clock: TestClock::new(),
            states: vec![(Timestamp(0), Model::default())],
            in_doubt: None,
        };
        (0..8).for_each(|_| simulation.live());
    }
}

fn open(disk: &FaultyDisk, options: Options) -> Result<Store> {
    Store::open(Path::new("data"), Options { file_system: Arc::new(disk.clone()), ..options })
}

#[test]
fn a_first_open_may_be_cut_short_at_any_point() {
    for (changes, seed) in (0..).flat_map(|changes| [(changes, 0), (changes, 1), (changes, 2)]) {
        let disk = FaultyDisk::new(3 * changes + seed);
        disk.plan(Fault::Halt, changes as usize);
        let opened = open(&disk, Options::default()).is_ok();
        disk.heal();
        disk.cut_power();
        insert(&open(&disk, Options::default()).unwrap().handle(), b"a", b"1").unwrap();
        if opened {
            break;
        }
    }
}

/// The remains of a large commit must not spoil the small ones that follow it, and once a start has
/// shown a commit whose sync failed, that commit must stay.
#[test]
fn a_commit_in_doubt_is_settled_by_the_next_start() {
    for seed in 0..24 {
        let (disk, loses_power) = (FaultyDisk::new(seed), seed % 2 == 0);
        let store = open(&disk, Options::default()).unwrap();
        disk.plan(if loses_power { Fault::Halt } else { Fault::FailedSync }, 2);
        assert!(insert(&store.handle(), b"large", &[1; 9000]).is_err());
        drop(store);
        disk.heal();
        if loses_power {
            disk.cut_power();
        }
        let rows =
            |store: &Store| scan_all(&mut store.handle().begin(), SPACE, Read::Latest).unwrap();
        let store = open(&disk, Options::default()).unwrap();
        insert(&store.handle(), b"small", b"2").unwrap();
        let shown = rows(&store);
        drop(store);
        disk.cut_power();
        assert!(rows(&open(&disk, Options::default()).unwrap()) == shown);
    }
}

#[test]
fn a_failed_sync_stops_writes_but_not_reads() {
    let disk = FaultyDisk::new(0);
    let store = open(&disk, Options::default()).unwrap();
    let kv = store.handle();
    insert(&kv, b"a", b"1").unwrap();
    disk.plan(Fault::FailedSync, 0);
    assert!(matches!(insert(&kv, b"b", b"2"), Err(Error::WritesStopped(_))));
    assert!(matches!(insert(&kv, b"c", b"3"), Err(Error::WritesStopped(_))));
    assert!(matches!(kv.checkpoint(), Err(Error::WritesStopped(_))));
    let rows = scan_all(&mut kv.begin(), SPACE, Read::Latest).unwrap();
    assert_eq!(rows, [(b"a".to_vec(), b"1".to_vec())]);
}

#[test]
fn a_full_disk_refuses_writers_and_still_opens() {
    let disk = FaultyDisk::new(0);
    let options = Options { cache_bytes: 0, delta_bytes: 8 << 10, ..Options::default() };
    let store = open(&disk, options.clone()).unwrap();
    let kv = store.handle();
    insert(&kv, b"old", b"1").unwrap();
    kv.checkpoint().unwrap();
    disk.plan(Fault::Full, 0);
    let refusal =
        (0..1000_u64).find_map(|n| Some((n, insert(&kv, &n.to_be_bytes(), &[7; 900]).err()?)));
    let Some((accepted, Error::DiskFull)) = refusal else { panic!("{refusal:?}") };
    assert_eq!(get(&mut kv.begin(), SPACE, b"old", Read::Latest).unwrap().unwrap(), b"1");
    drop(store);

    let store = open(&disk, options).unwrap();
    let rows = scan_all(&mut store.handle().begin(), SPACE, Read::Snapshot).unwrap();
    assert_eq!(rows.len() as u64, accepted + 1);
}
