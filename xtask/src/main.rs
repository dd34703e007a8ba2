//! The project's chores, run as `cargo xtask <job>`. It knows nothing of the engine, and meets
//! the server only as a program.

mod bench;
mod collations;
mod differ;
mod markdown;
mod record;
mod server;
mod usage;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Job {
    /// Compare Rutile with MySQL and MariaDB under sysbench
    Bench(bench::compare::Args),
    /// Hold oltp_read_write for a long time, and report each minute
    Soak(bench::soak::Args),
    /// Write MySQL's answers into the SQL test scripts
    Record(record::Args),
    /// Compare the answers of Rutile and MySQL to generated queries
    Differ(differ::Args),
    /// Regenerate the collation tables from a running MySQL
    Collations(collations::Args),
}

fn main() -> anyhow::Result<()> {
    match Job::parse() {
        Job::Bench(args) => bench::compare::run(&args),
        Job::Soak(args) => bench::soak::run(&args),
        Job::Record(args) => record::run(&args),
        Job::Differ(args) => differ::run(&args),
        Job::Collations(args) => collations::run(&args),
    }
}
