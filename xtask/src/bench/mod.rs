//! Measures Rutile against MySQL and MariaDB with sysbench.
//!
//! The method is the same for all. One server runs at a time, on one core, and sysbench on another.
//! They talk over loopback TCP without TLS. Every commit is synced. The peers have memory for the
//! whole table and a large redo log, and pay for no binary log and no instrumentation.

pub mod compare;
mod report;
pub mod soak;
mod sysbench;
mod workload;

use std::time::Duration;

use anyhow::{Result, ensure};
use mysql::prelude::Queryable;

use crate::server::{Kind, Program, Programs, Server};
use sysbench::Sysbench;

/// `mysqld` ignores Ctrl-C, so the kernel is asked to stop a server that outlives this program.
const SERVER_LAUNCHER: &[&str] = &["setpriv", "--pdeathsig=TERM", "taskset", "--cpu-list", "0"];
const CLIENT_CORE: &str = "1";
const CONNECTIONS: u32 = 16;
const DATABASE: &str = "sbtest";

#[derive(clap::Args)]
struct Setup {
    /// The servers to run, in turn
    #[arg(long, value_delimiter = ',', default_value = "rutile,mysql,mariadb")]
    servers: Vec<Kind>,
    /// Rows in the table
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1000..))]
    rows: u32,
    #[command(flatten)]
    programs: Programs,
}

impl Setup {
    /// Finds all the programs first, so that a missing one costs no time.
    fn programs(&self) -> Result<Vec<Program>> {
        self.servers.iter().map(|&kind| self.programs.get(kind)).collect()
    }

    fn method(&self) -> String {
        format!(
            "One table of {} rows, {CONNECTIONS} connections over TCP, uniform keys, synced \
             commits, one core for the server and one for sysbench.",
            self.rows
        )
    }

    /// Fills the table, and gives the driver for it and the time that this took.
    fn load<'a>(&self, server: &'a Server) -> Result<(Sysbench<'a>, Duration)> {
        eprintln!("{}: loading {} rows", server.kind.name(), self.rows);
        server.connect()?.query_drop(format!("CREATE DATABASE {DATABASE}"))?;
        let mut sysbench = Sysbench::new(server, self.rows);
        let time = sysbench.prepare()?;
        if server.kind == Kind::Mysql {
            ensure_no_tls(server)?;
        }
        Ok((sysbench, time))
    }
}

fn start(program: &Program) -> Result<Server> {
    let peer =
        |redo_log| vec!["--performance-schema=OFF", "--innodb-buffer-pool-size=4G", redo_log];
    let flags = match program.kind {
        Kind::Rutile => Vec::new(),
        Kind::Mysql => peer("--innodb-redo-log-capacity=2G"),
        Kind::Mariadb => peer("--innodb-log-file-size=2G"),
    };
    Server::start(program, SERVER_LAUNCHER, &flags)
}

/// Some client libraries take TLS whenever it is offered, whatever sysbench asks for, and not all
/// the servers offer it. MySQL does, and counts who took it.
fn ensure_no_tls(mysql: &Server) -> Result<()> {
    let status = mysql.connect()?.query_first("SHOW GLOBAL STATUS LIKE 'Ssl_accepts'")?;
    let accepts = status.map(|(_, accepts): (String, u64)| accepts);
    ensure!(
        accepts == Some(0),
        "this sysbench uses TLS unasked, so the comparison would be unfair"
    );
    Ok(())
}
