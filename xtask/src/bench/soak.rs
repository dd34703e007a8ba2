//! `cargo xtask soak`: whether a server holds its rate through checkpoints and garbage collection.

use anyhow::Result;

use super::sysbench::Interval;
use super::{Setup, start};
use crate::server::Program;
use crate::{markdown, usage};

#[derive(clap::Args)]
pub struct Args {
    /// The length of the run on each server
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    minutes: u16,
    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: &Args) -> Result<()> {
    let programs = args.setup.programs()?;
    println!("{}", args.setup.method());
    for program in programs {
        let rows = soak(args, &program)?;
        print!("\n{}, oltp_read_write:\n\n{}", program.kind.name(), markdown::table(&rows));
    }
    Ok(())
}

fn soak(args: &Args, program: &Program) -> Result<Vec<Vec<String>>> {
    let server = start(program)?;
    let (mut sysbench, _) = args.setup.load(&server)?;
    let row = |title: String, Interval { rate, p99_milliseconds }| {
        // A server that has died has no memory to show, and sysbench is about to say so.
        let memory = usage::resident_megabytes(server.pid()).unwrap_or(f64::NAN);
        let disk = usage::disk_megabytes(&server.data_directory());
        let p99 = format!("{p99_milliseconds:.2}");
        vec![title, format!("{rate:.0}"), p99, format!("{memory:.0}"), format!("{disk:.0}")]
    };

    let header = ["Minute", "Transactions a second", "p99, ms", "Memory, MB", "Disk, MB"];
    let mut rows = vec![header.map(String::from).to_vec()];
    // One second more, or the last minute's report races with the end of the run.
    let time = format!("--time={}", u32::from(args.minutes) * 60 + 1);
    let whole = sysbench.run("oltp_read_write", &[&time, "--report-interval=60"], |interval| {
        let minute = rows.len();
        eprintln!("{}: minute {minute}, {:.0} a second", server.kind.name(), interval.rate);
        rows.push(row(minute.to_string(), interval));
    })?;
    let whole = Interval { rate: whole.rate, p99_milliseconds: whole.p99_milliseconds };
    rows.push(row("All".into(), whole));
    Ok(rows)
}
