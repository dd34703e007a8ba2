//! Runs sysbench and reads its reports.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::{CLIENT_CORE, CONNECTIONS, DATABASE};
use crate::server::Server;
use crate::usage;

pub struct Sysbench<'a> {
    server: &'a Server,
    rows: u32,
    /// Counts the runs. A run that repeated another's random numbers would write values that are
    /// already there, which costs a server almost nothing.
    seed: u32,
}

#[derive(Clone, Copy)]
pub struct Measurement {
    /// Transactions a second.
    pub rate: f64,
    pub p99_milliseconds: f64,
    /// Of the server, for each transaction.
    pub cpu_microseconds: f64,
}

/// One line of `--report-interval`.
#[derive(Debug, PartialEq)]
pub struct Interval {
    pub rate: f64,
    pub p99_milliseconds: f64,
}

impl<'a> Sysbench<'a> {
    pub fn new(server: &'a Server, rows: u32) -> Self {
        Self { server, rows, seed: 0 }
    }

    pub fn prepare(&mut self) -> Result<Duration> {
        let started = Instant::now();
        self.execute(&["oltp_read_write", "prepare"], |_| {})?;
        Ok(started.elapsed())
    }

    /// `on_interval` is called as each report arrives, if `flags` ask for any.
    pub fn run(
        &mut self,
        script: &str,
        flags: &[&str],
        on_interval: impl FnMut(Interval),
    ) -> Result<Measurement> {
        let cpu_before = usage::cpu_seconds(self.server.pid())?;
        let output = self.execute(&[&[script], flags, &["run"]].concat(), on_interval)?;
        let cpu_seconds = usage::cpu_seconds(self.server.pid())? - cpu_before;
        summary(&output, cpu_seconds).with_context(|| format!("cannot read this report:\n{output}"))
    }

    fn execute(&mut self, args: &[&str], mut on_interval: impl FnMut(Interval)) -> Result<String> {
        self.seed += 1;
        let mut process = Command::new("taskset")
            .args(["--cpu-list", CLIENT_CORE, "sysbench", "--db-driver=mysql", "--mysql-user=root"])
            .args(["--mysql-host=127.0.0.1", "--mysql-ssl=off", "--rand-type=uniform"])
            .args(["--tables=1", "--percentile=99"])
            .arg(format!("--mysql-port={}", self.server.port))
            .arg(format!("--mysql-db={DATABASE}"))
            .arg(format!("--table-size={}", self.rows))
            .arg(format!("--threads={CONNECTIONS}"))
            .arg(format!("--rand-seed={}", self.seed))
            .args(args)
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run taskset")?;
        let mut output = String::new();
        for line in BufReader::new(process.stdout.take().context("no pipe")?).lines() {
            let line = line?;
            match interval(&line) {
                Some(interval) => on_interval(interval),
                None => output.extend([&line, "\n"]),
            }
        }
        // Sysbench may exit with success after one of its threads has failed.
        ensure!(
            process.wait()?.success() && !output.contains("FATAL:"),
            "sysbench {} failed:\n{output}\nThe log of {} ends:\n{}",
            args.join(" "),
            self.server.kind.name(),
            self.server.log()
        );
        Ok(output)
    }
}

fn summary(output: &str, cpu_seconds: f64) -> Option<Measurement> {
    let transactions = number_after(output, "total number of events:").filter(|&n| n > 0.0)?;
    Some(Measurement {
        rate: transactions / number_after(output, "total time:")?,
        p99_milliseconds: number_after(output, "99th percentile:")?,
        cpu_microseconds: cpu_seconds * 1e6 / transactions,
    })
}

fn interval(line: &str) -> Option<Interval> {
    let (rate, p99_milliseconds) = (number_after(line, "tps:")?, number_after(line, "(ms,99%):")?);
    Some(Interval { rate, p99_milliseconds })
}

fn number_after(text: &str, label: &str) -> Option<f64> {
    text.split_once(label)?.1.split_whitespace().next()?.trim_end_matches('s').parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_is_read() {
        let output =
            "  total time:   2.5000s\n  total number of events:  1000\n  99th percentile:  3.02\n";
        let Measurement { rate, p99_milliseconds, cpu_microseconds } =
            summary(output, 0.5).unwrap();
        assert_eq!((rate, p99_milliseconds, cpu_microseconds), (400.0, 3.02, 500.0));
        assert!(summary(&output.replace("1000", "0"), 0.5).is_none());
    }

    #[test]
    fn an_interval_is_read() {
        let line = "[ 60s ] thds: 16 tps: 950.50 qps: 19010.00 lat (ms,99%): 41.10 err/s: 0.00";
        assert_eq!(interval(line), Some(Interval { rate: 950.5, p99_milliseconds: 41.1 }));
        assert_eq!(interval("Threads started!"), None);
    }
}
