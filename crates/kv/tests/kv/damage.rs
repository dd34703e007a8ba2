//! Damaged, missing and newer files give an error, and never a wrong or missing row.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use rutile_kv::{Error, Options, Result, Store, Timestamp};

use crate::faulty_disk::{Fault, FaultyDisk};
use crate::model::Model;
use crate::support::TestClock;

type Files = BTreeMap<String, Vec<u8>>;

fn open(disk: &FaultyDisk) -> Result<Store> {
    let (clock, file_system) = (TestClock::new(), Arc::new(disk.clone()));
    Store::open(Path::new("data"), Options { clock, file_system, ..Options::default() })
}

/// Files with a base, history and a log to replay, and some of the states that they hold.
fn sample(seed: u64, killed: bool) -> (Files, Vec<(Timestamp, Model)>) {
    let (disk, mut rng) = (FaultyDisk::new(seed), Rng::with_seed(seed));
    let store = open(&disk).unwrap();
    let (kv, mut model, mut states) = (store.handle(), Model::default(), Vec::new());
    for round in 1..=36 {
        let mut transaction = kv.begin();
        model.mutate(&mut transaction, &mut rng).unwrap();
        let at = transaction.commit().wait().unwrap();
        if round % 9 == 0 {
            states.push((at, model.clone()));
        }
        if round % 12 == 0 && round < 36 {
            kv.checkpoint().unwrap();
        }
    }
    if killed {
        disk.plan(Fault::Halt, 0);
    }
    drop(store);
    (disk.files(), states)
}

/// Reads everything, before and after a checkpoint. Whatever is read must be right.
fn read_all(files: Files, states: &[(Timestamp, Model)]) -> Result<()> {
    let store = open(&FaultyDisk::with_files(files))?;
    let kv = store.handle();
    let newest = &states[states.len() - 1].1;
    assert!(newest.matches(&mut kv.begin())?);
    newest.check_summaries(&kv);
    for (at, model) in states {
        assert!(model.matches(&mut kv.begin_at(*at)?)?);
    }
    kv.checkpoint()?;
    assert!(newest.matches(&mut kv.begin())?);
    Ok(())
}

#[test]
fn a_flipped_bit_gives_an_error_or_does_no_harm() {
    for (seed, killed) in [(1, false), (2, true)] {
        let (files, states) = sample(seed, killed);
        read_all(files.clone(), &states).unwrap();
        let (mut rng, mut noticed) = (Rng::with_seed(seed), BTreeMap::new());
        for (name, bytes) in &files {
            let written: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at] != 0).collect();
            for _ in 0..if written.is_empty() { 0 } else { 30 } {
                let at = match rng.u8(..4) {
                    0 => rng.usize(..bytes.len().min(850)),
                    1 => written[written.len() - 1 - rng.usize(..written.len().min(200))],
                    _ => written[rng.usize(..written.len())],
                };
                let mut damaged = files.clone();
                damaged.get_mut(name).unwrap()[at] ^= 1 << rng.u8(..8);
                if let Err(error) = read_all(damaged, &states) {
                    assert!(matches!(error, Error::Corrupt(_)), "{name} at {at}: {error}");
                    *noticed.entry(&name[..3]).or_insert(0) += 1;
                }
            }
        }
        assert_eq!(noticed.into_keys().collect::<Vec<_>>(), ["bas", "his", "log"]);
    }
}

#[test]
fn a_missing_base_or_log_is_an_error() {
    let (files, states) = sample(3, false);
    for prefix in ["base", "log"] {
        let mut rest = files.clone();
        rest.retain(|name, _| !name.starts_with(prefix));
        assert!(matches!(read_all(rest, &states), Err(Error::Corrupt(_))));
    }
}

#[test]
fn a_newer_format_is_refused_untouched() {
    let (files, _) = sample(4, true);
    for name in files.keys() {
        let mut newer = files.clone();
        let header = &mut newer.get_mut(name).unwrap()[..16];
        header[..12].copy_from_slice(b"RutileKV\x02\0\0\0");
        let checksum = crc32fast::hash(&header[..12]);
        header[12..].copy_from_slice(&checksum.to_le_bytes());
        let disk = FaultyDisk::with_files(newer.clone());
        assert!(matches!(open(&disk), Err(Error::NewerFormat { version: 2, .. })));
        assert!(disk.files() == newer);
    }
}
