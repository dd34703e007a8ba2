//! Statements that are ended from outside, by `KILL` or by closing the database.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rutile::engine::{Database, Options};
use rutile_script::Answer;
use tempfile::TempDir;

use crate::client::{BOTH_WAYS, connect, create_numbers, error_code, text, value};
use crate::modes::lock_waits;

const INTERRUPTED: u16 = 1317;
const DEADLOCK: u16 = 1213;
const SHUTTING_DOWN: u16 = 1053;

fn wait_until(mut done: impl FnMut() -> bool) {
    while !done() {
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn kill_query_ends_a_lock_wait_and_keeps_the_transaction() {
    for run in BOTH_WAYS {
        let database = Database::in_memory().unwrap();
        let (mut holder, mut waiter) = (connect(&database), connect(&database));
        create_numbers(&mut holder, 2);
        value(&mut holder, "BEGIN");
        value(&mut holder, "DELETE FROM numbers WHERE n = 3");
        value(&mut waiter, "BEGIN");
        value(&mut waiter, "DELETE FROM numbers WHERE n = 0");
        let kill = format!("KILL QUERY {}", waiter.id());
        thread::scope(|scope| {
            let waiting = scope.spawn(|| run(&mut waiter, "INSERT INTO numbers VALUES (9), (3)"));
            wait_until(|| lock_waits(&mut holder) == 1);
            value(&mut holder, &kill);
            assert_eq!(error_code(&waiting.join().unwrap()), Some(INTERRUPTED));
        });
        assert_eq!(lock_waits(&mut holder), 0);
        assert_eq!(value(&mut waiter, "SELECT GROUP_CONCAT(n) FROM numbers").unwrap(), "1,2,3");
    }
}

#[test]
fn kill_query_ends_a_long_query() {
    let endless = [
        "SELECT COUNT(*) FROM numbers a, numbers b, numbers c, numbers d, numbers e",
        "SELECT 1 FROM numbers a, numbers b, numbers c, numbers d WHERE a.n + b.n + c.n + d.n < 0",
        "SELECT SUM((SELECT MAX(a.n + b.n + c.n + d.n) FROM numbers b, numbers c, numbers d)) FROM numbers a",
    ];
    let database = Database::in_memory().unwrap();
    let (mut killer, mut victim) = (connect(&database), connect(&database));
    create_numbers(&mut killer, 10);
    let kill = format!("KILL QUERY {}", victim.id());
    for (run, sql) in BOTH_WAYS.into_iter().flat_map(|run| endless.map(|sql| (run, sql))) {
        thread::scope(|scope| {
            let running = scope.spawn(|| run(&mut victim, sql));
            // One that comes before the statement has no effect, so it is repeated.
            wait_until(|| {
                thread::sleep(Duration::from_millis(20));
                value(&mut killer, &kill);
                running.is_finished()
            });
            assert_eq!(error_code(&running.join().unwrap()), Some(INTERRUPTED), "{sql}");
        });
        assert_eq!(value(&mut victim, "SELECT COUNT(*) FROM numbers").unwrap(), "1024");
    }
}

/// Tellers move money and count their commits, while another session changes the schema.
#[test]
fn closing_at_any_moment_keeps_what_was_acknowledged() {
    const TELLERS: usize = 4;
    let directory = TempDir::new().unwrap();
    let open = |seed| {
        let mut options = Options::default();
        (options.store.would_block_seed, options.store.delta_bytes) = (Some(seed), 16 << 10);
        Database::open_with(Some(directory.path()), options).unwrap()
    };
    let mut database = open(0);
    let mut session = connect(&database);
    create_numbers(&mut session, 3);
    value(&mut session, "CREATE TABLE account (id INT PRIMARY KEY, cash INT, KEY (cash))");
    value(&mut session, "INSERT INTO account SELECT n, 0 FROM numbers");
    value(&mut session, "CREATE TABLE receipt (id INT AUTO_INCREMENT PRIMARY KEY, seed INT)");

    for seed in 1..=12 {
        let (progress, statements) = mpsc::channel();
        let mut rng = fastrand::Rng::with_seed(seed);
        let workers: Vec<_> = (0..=TELLERS)
            .map(|at| {
                let (mut session, mut rng) = (connect(&database), rng.fork());
                let progress = progress.clone();
                thread::spawn(move || {
                    let mut commits = 0;
                    loop {
                        let work = if at < TELLERS { transfer(&mut rng, seed) } else { reindex() };
                        for sql in work {
                            let answer = BOTH_WAYS[at % 2](&mut session, &sql);
                            progress.send(()).unwrap();
                            match (error_code(&answer), answer) {
                                (None, _) => commits += usize::from(sql == "COMMIT"),
                                (Some(DEADLOCK), _) => break,
                                (Some(INTERRUPTED | SHUTTING_DOWN), _) => return commits,
                                (_, Answer::Error { message, .. }) => panic!("{sql}: {message}"),
                                _ => unreachable!(),
                            }
                        }
                    }
                })
            })
            .collect();
        drop(progress);
        statements.iter().take(rng.usize(..200)).for_each(drop);
        database.close().unwrap();
        let acknowledged: usize = workers.into_iter().map(|worker| worker.join().unwrap()).sum();
        assert_eq!(error_code(&text(&mut session, "SELECT 1")), Some(SHUTTING_DOWN));

        database = open(seed);
        session = connect(&database);
        let mut ask = |sql: &str| value(&mut session, sql).unwrap();
        assert_eq!(ask("SELECT SUM(cash) FROM account IGNORE INDEX (cash)"), "0", "seed {seed}");
        let by_index = "SELECT CONCAT(COUNT(*), ' ', SUM(cash)) FROM account FORCE INDEX (cash)
                        WHERE cash > -1000000";
        assert_eq!(ask(by_index), "8 0", "seed {seed}");
        let kept = ask(&format!("SELECT COUNT(*) FROM receipt WHERE seed = {seed}"));
        assert_eq!(kept, acknowledged.to_string(), "seed {seed}");
        // The close may have come between the two schema changes.
        text(&mut session, &reindex()[1]);
    }
}

fn transfer(rng: &mut fastrand::Rng, seed: u64) -> Vec<String> {
    vec![
        "BEGIN".to_owned(),
        format!("UPDATE account SET cash = cash - 5 WHERE id = {}", rng.u8(..8)),
        format!("UPDATE account SET cash = cash + 5 WHERE id = {}", rng.u8(..8)),
        format!("INSERT INTO receipt (seed) VALUES ({seed})"),
        "COMMIT".to_owned(),
    ]
}

fn reindex() -> Vec<String> {
    vec!["CREATE INDEX seed ON receipt (seed)".into(), "DROP INDEX seed ON receipt".into()]
}
