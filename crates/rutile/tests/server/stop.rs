//! No acknowledged commit is lost or half applied, however the server ends.

use std::collections::HashSet;
use std::sync::mpsc::{self, Sender};
use std::thread;

use mysql::Conn;
use mysql::prelude::Queryable;
use rustix::process::Signal;

use crate::harness::{Home, Raw, Server, one};

const ACCOUNTS: usize = 12;
const CLIENTS: u64 = 6;
const DEADLOCK: u16 = 1213;

/// Moves money and logs each move in the same transaction, until the server is gone.
fn transfer(mut connection: Conn, client: u64, acknowledged: &Sender<u64>) {
    let mut random = fastrand::Rng::with_seed(client);
    for id in client << 32.. {
        let (from, to) = (random.usize(..ACCOUNTS), random.usize(..ACCOUNTS));
        let amount = random.i64(1..100);
        let mut attempt = || {
            let update = "UPDATE account SET balance = balance + ? WHERE id = ?";
            connection.query_drop("BEGIN")?;
            connection.exec_drop(update, (-amount, from))?;
            connection.exec_drop("INSERT INTO log VALUES (?, ?, ?, ?)", (id, from, to, amount))?;
            connection.exec_drop(update, (amount, to))?;
            connection.query_drop("COMMIT")
        };
        match attempt() {
            Ok(()) => acknowledged.send(id).unwrap(),
            Err(mysql::Error::MySqlError(error)) if error.code == DEADLOCK => {}
            Err(_) => return,
        }
    }
}

fn audit(server: &Server, acknowledged: &HashSet<u64>) {
    let mut connection = server.connect();
    let log: Vec<(u64, usize, usize, i64)> = connection.query("SELECT * FROM log").unwrap();
    assert!(acknowledged.is_subset(&log.iter().map(|entry| entry.0).collect()));
    let mut balances = [0; ACCOUNTS];
    for &(_, from, to, amount) in &log {
        balances[from] -= amount;
        balances[to] += amount;
    }
    let stored: Vec<i64> = connection.query("SELECT balance FROM account ORDER BY id").unwrap();
    assert_eq!(stored, balances);
    let by_index = "SELECT COUNT(*) FROM log FORCE INDEX (amount) WHERE amount > 0";
    assert_eq!(one::<usize>(&mut connection, by_index), log.len());
}

fn stop_under_load(signal: Signal, rounds: u64) {
    let home = Home::new();
    let mut server = home.start(&[]);
    let accounts = (0..ACCOUNTS).map(|id| format!("({id}, 0)")).collect::<Vec<_>>().join(",");
    let mut setup = server.connect();
    for sql in [
        "CREATE TABLE account (id INT PRIMARY KEY, balance BIGINT NOT NULL)",
        "CREATE TABLE log (id BIGINT PRIMARY KEY, payer INT, payee INT, amount INT, KEY (amount))",
        &format!("INSERT INTO account VALUES {accounts}"),
    ] {
        setup.query_drop(sql).unwrap();
    }
    let mut acknowledged = HashSet::new();
    for round in 0..rounds {
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for client in 0..CLIENTS {
                let (connection, sender) = (server.connect(), sender.clone());
                scope.spawn(move || transfer(connection, round * CLIENTS + client, &sender));
            }
            drop(sender);
            let mut sleeper = server.connect();
            scope.spawn(move || sleeper.query_drop("SELECT SLEEP(1000)"));
            for _ in 0..50 + 70 * round {
                acknowledged.insert(receiver.recv().unwrap());
            }
            assert_eq!(server.stop(signal).success(), signal != Signal::KILL);
        });
        acknowledged.extend(receiver);
        server = home.start(&[]);
        audit(&server, &acknowledged);
    }
}

#[test]
fn transfers_survive_sigkill() {
    stop_under_load(Signal::KILL, 6);
}

#[test]
fn transfers_survive_sigterm_and_the_exit_is_clean() {
    stop_under_load(Signal::TERM, 2);
}

#[test]
fn stalled_clients_do_not_hold_up_a_stop() {
    let home = Home::new();
    let log = home.path("log");
    let mut command = home.server();
    command.arg("--initialize-insecure").stderr(std::fs::File::create(&log).unwrap());
    let server = Server::start(&mut command);
    let (_silent, mut reader) = (Raw::connect(server.port), Raw::log_in(server.port));
    let numbers = (0..200).map(|n| format!("SELECT {n} AS n")).collect::<Vec<_>>().join(" UNION ");
    let endless = format!("\x03WITH t AS ({numbers}) SELECT REPEAT(a.n, 500) FROM t a, t b, t c");
    assert_eq!(reader.ask(endless.as_bytes()), [1]);
    assert!(server.stop(Signal::TERM).success());
    let log = std::fs::read_to_string(log).unwrap();
    assert!(!log.contains("WARN"), "{log}");
}
