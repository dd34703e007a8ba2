//! Asks Rutile and MySQL the generator's queries, and prints a script for each difference.

use anyhow::{Result, ensure};
use mysql::prelude::Queryable;
use rutile_generator::Case;
use rutile_script::{Answer, Connection as _};

use crate::record::Connection;
use crate::server::{Kind, Programs, Server};

const MOST_LINES_SHOWN: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// The first seed. Each makes new tables, and some queries on them
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many queries to ask
    #[arg(long, default_value_t = 10_000)]
    queries: usize,
    #[command(flatten)]
    programs: Programs,
}

pub fn run(args: &Args) -> Result<()> {
    let start = |kind| Server::start(&args.programs.get(kind)?, &[], &[]);
    let servers = [start(Kind::Mysql)?, start(Kind::Rutile)?];
    let (mut seed, mut asked, mut differences) = (args.seed, 0, 0);
    while asked < args.queries {
        let case = Case::new(seed);
        let mut pair = [empty_database(&servers[0])?, empty_database(&servers[1])?];
        let mut report = |probe: &[String], difference: String| {
            differences += 1;
            println!("-- Seed {seed}: - is MySQL and + is Rutile");
            case.setup.iter().chain(probe).for_each(|sql| println!("{sql};"));
            println!("{difference}");
        };
        let probes = &case.probes[..case.probes.len().min(args.queries - asked)];
        if let Some(difference) = compare(&mut pair, &case.setup)? {
            report(&[], difference);
        }
        for probe in probes {
            if let Some(difference) = compare(&mut pair, probe)? {
                report(probe, difference);
            }
        }
        (seed, asked) = (seed.wrapping_add(1), asked + probes.len());
    }
    println!("-- {asked} queries, {differences} differences");
    ensure!(differences == 0, "Rutile and MySQL disagree");
    Ok(())
}

fn empty_database(server: &Server) -> Result<Connection> {
    let mut control = server.connect()?;
    control.query_drop("DROP DATABASE IF EXISTS test")?;
    control.query_drop("CREATE DATABASE test")?;
    Connection::open(server.port)
}

/// Runs all the statements on both servers, and describes the first difference as SQL comments.
fn compare([mysql, rutile]: &mut [Connection; 2], statements: &[String]) -> Result<Option<String>> {
    let mut first = None;
    for sql in statements {
        let (expected, found) = (mysql.run(sql)?, rutile.run(sql)?);
        let lines = [values(&expected, sql), values(&found, sql)];
        if first.is_some() || lines[0] == lines[1] {
            continue;
        }
        let common = lines[0].iter().zip(&lines[1]).take_while(|(a, b)| a == b).count();
        let mut text = String::new();
        for ((sign, answer), lines) in [('-', expected), ('+', found)].into_iter().zip(lines) {
            text += &match answer {
                Answer::Error { message, .. } => format!("-- {sign} {message}\n"),
                _ => format!("-- {sign} {} lines, the first {common} alike\n", lines.len()),
            };
            let shown = lines[common..].iter().take(MOST_LINES_SHOWN);
            text.extend(shown.map(|line| format!("-- {sign} {line}\n")));
        }
        first = Some(text);
    }
    Ok(first)
}

/// Without the heading: the type that MySQL gives a column depends on its plan.
fn values(answer: &Answer, sql: &str) -> Vec<String> {
    answer.lines(sql).split_off(matches!(answer, Answer::Rows { .. }).into())
}
