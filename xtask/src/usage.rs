//! What a server takes from the machine, by Linux's account.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Context, Result};

/// The time that all its threads have run, in user and in kernel mode.
pub fn cpu_seconds(pid: u32) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let ticks = cpu_ticks(&stat).with_context(|| format!("cannot read CPU time from {stat}"))?;
    Ok(ticks as f64 / rustix::param::clock_ticks_per_second() as f64)
}

/// The sum of fields 14 and 15. Field 2 is the program's name, which may have spaces in it.
fn cpu_ticks(stat: &str) -> Option<u64> {
    let from_third = stat.rsplit_once(") ")?.1.split(' ');
    from_third.skip(11).take(2).map(|ticks| ticks.parse::<u64>().ok()).sum()
}

pub fn resident_megabytes(pid: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    let kibibytes = line.context("the server has exited")?.trim_end_matches("kB").trim();
    Ok(kibibytes.parse::<f64>()? * 1024.0 / 1e6)
}

/// The blocks allocated to its files. A file that the server removes meanwhile counts for nothing.
pub fn disk_megabytes(directory: &Path) -> f64 {
    let files = walkdir::WalkDir::new(directory).into_iter().flatten();
    files.flat_map(|file| file.metadata()).map(|file| file.blocks() as f64 * 512.0 / 1e6).sum()
}

#[test]
fn cpu_time_is_found_after_any_name() {
    assert_eq!(cpu_ticks("7 (a) b) S 1 7 7 0 -1 4194560 90 0 0 0 30 12 500 600 20"), Some(42));
}
