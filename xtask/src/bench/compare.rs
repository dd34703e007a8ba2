//! `cargo xtask bench`: every workload on each server in turn.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use clap::value_parser;
use mysql::prelude::Queryable;

use super::report::{self, Results};
use super::sysbench::{Measurement, Sysbench};
use super::workload::{self, Workload};
use super::{Setup, start};
use crate::server::Program;
use crate::usage;

/// How long a new server is left alone before its memory counts as idle.
const SETTLING_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// The length of a round
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// Rounds of each workload; the median is reported
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..=100))]
    rounds: u32,
    /// Run only these; ":text" means without prepared statements
    #[arg(
        long,
        value_delimiter = ',',
        value_parser = PossibleValuesParser::new(workload::ALL.iter().map(Workload::name)),
    )]
    workloads: Vec<String>,
    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: &Args) -> Result<()> {
    let chosen = |w: &Workload| args.workloads.is_empty() || args.workloads.contains(&w.name());
    let workloads: Vec<_> = workload::ALL.iter().copied().filter(chosen).collect();
    let mut servers = Vec::new();
    for program in args.setup.programs()? {
        servers.push(measure_server(args, &program, &workloads)?);
    }
    let versions: Vec<_> =
        servers.iter().map(|server| format!("{} {}", server.kind.name(), server.version)).collect();
    println!("{}.\n{}", versions.join(", "), args.setup.method());
    println!("Medians of {} rounds of {} s.\n", args.rounds, args.seconds);
    print!("{}", report::render(&workloads, &servers));
    Ok(())
}

fn measure_server(args: &Args, program: &Program, workloads: &[Workload]) -> Result<Results> {
    let server = start(program)?;
    thread::sleep(SETTLING_TIME);
    let idle_megabytes = usage::resident_megabytes(server.pid())?;
    let version = server.connect()?.query_first("SELECT VERSION()")?.context("no version")?;
    let (mut sysbench, prepare) = args.setup.load(&server)?;
    // The warm-up reads the whole table, and lets the server finish with what it has loaded.
    sysbench.run("oltp_read_only", &[&format!("--time={}", 2 * args.seconds)], |_| {})?;

    let mut measurements = Vec::new();
    let mut all_rounds = Vec::new();
    // A script's prepared and text rounds take turns, so that drift in the machine hits both.
    for variants in workloads.chunk_by(|a, b| a.script == b.script) {
        let mut rounds: Vec<_> = variants.iter().map(|workload| (workload, Vec::new())).collect();
        for _ in 0..args.rounds {
            for (workload, done) in &mut rounds {
                done.push(round(args, &mut sysbench, workload)?);
            }
        }
        all_rounds.extend(rounds);
    }
    for (workload, rounds) in all_rounds {
        let rates: Vec<_> = rounds.iter().map(|round| format!("{:.0}", round.rate)).collect();
        eprintln!("{}: {} {}", server.kind.name(), workload.name(), rates.join(" "));
        measurements.push(Measurement {
            rate: median(rounds.iter().map(|round| round.rate)),
            p99_milliseconds: median(rounds.iter().map(|round| round.p99_milliseconds)),
            cpu_microseconds: median(rounds.iter().map(|round| round.cpu_microseconds)),
        });
    }
    let (kind, startup) = (server.kind, server.startup);
    Ok(Results { kind, version, startup, idle_megabytes, prepare, measurements })
}

fn round(args: &Args, sysbench: &mut Sysbench, workload: &Workload) -> Result<Measurement> {
    // Deleting a row that is gone writes nothing, so against the clock a server would get faster
    // as it emptied the table. Each deletes a tenth of it instead, and 95% of deletes find a row.
    let (seconds, events) = match workload.script {
        "oltp_delete" => (0, args.setup.rows / 10 / args.rounds),
        _ => (args.seconds, 0),
    };
    let (time, events) = (format!("--time={seconds}"), format!("--events={events}"));
    let mode = if workload.text { "--db-ps-mode=disable" } else { "--db-ps-mode=auto" };
    sysbench.run(workload.script, &[&time, &events, mode], |_| {})
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

#[test]
fn the_median_is_the_middle() {
    assert_eq!(median([9.0, 1.0, 2.0].into_iter()), 2.0);
    assert_eq!(median([9.0, 1.0, 2.0, 3.0].into_iter()), 2.5);
}
