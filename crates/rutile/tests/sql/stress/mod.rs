//! Many sessions at once, on a store so small that it checkpoints and reads cold all the time.
//!
//! A seed fixes what each session asks, but not how they interleave.
//! `SEEDS=200 cargo test --test sql stress` tries more of them.

mod constraints;
mod history;
mod panics;
mod waits;

use std::ops::Range;
use std::time::Duration;
use std::{env, thread};

use fastrand::Rng;
use rutile::engine::{Database, Options, Session};
use rutile_script::Answer;

use crate::client::{connect, on_task, text, value};

const DEADLOCK: u16 = 1213;
const LOCK_NOT_AVAILABLE: u16 = 3572;

fn seeds() -> Range<u64> {
    0..env::var("SEEDS").map_or(2, |count| count.parse().unwrap())
}

fn cramped_database(seed: u64) -> Database {
    let mut options = Options::default();
    options.store.delta_bytes = 4 << 10;
    options.store.cache_bytes = if seed.is_multiple_of(2) { 1 } else { 8 << 10 };
    options.store.history = Duration::ZERO;
    options.store.would_block_seed = Some(seed);
    options.batch_rows = [3, 1024, 1][seed as usize % 3];
    Database::open_with(None, options).unwrap()
}

struct Client {
    session: Session,
    rng: Rng,
    seed: u64,
}

/// Gives each of `count` clients a thread and its number.
fn race<T: Send>(
    database: &Database,
    seed: u64,
    count: usize,
    work: impl Fn(usize, &mut Client) -> T + Sync,
) -> Vec<T> {
    let (mut rng, work) = (Rng::with_seed(seed), &work);
    thread::scope(|scope| {
        let start = |number| {
            let mut client = Client::new(database, seed, rng.fork());
            scope.spawn(move || work(number, &mut client))
        };
        let threads: Vec<_> = (0..count).map(start).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

impl Client {
    fn new(database: &Database, seed: u64, rng: Rng) -> Self {
        let mut session = connect(database);
        // A deadlock that goes unseen then fails the test, and does not hang it.
        value(&mut session, "SET lock_wait_timeout = 50, innodb_lock_wait_timeout = 50");
        Self { session, rng, seed }
    }

    /// Runs a statement on a task or on this thread. Only the `expected` errors may come of it.
    fn attempt(&mut self, sql: &str, expected: &[u16]) -> Result<Answer, u16> {
        let answer = match self.rng.u8(..3) {
            0 => text(&mut self.session, sql),
            _ => on_task(&mut self.session, sql),
        };
        match answer {
            Answer::Error { code, .. } if expected.contains(&code) => Err(code),
            Answer::Error { code, message } => {
                panic!("seed {}: {sql}: {code} {message}", self.seed)
            }
            answer => Ok(answer),
        }
    }

    fn run(&mut self, sql: &str) {
        self.attempt(sql, &[]).unwrap();
    }

    fn rows(&mut self, sql: &str, expected: &[u16]) -> Result<Vec<Vec<String>>, u16> {
        let Answer::Rows { rows, .. } = self.attempt(sql, expected)? else {
            panic!("{sql} gave no rows");
        };
        let cell = |cell: Option<Vec<u8>>| String::from_utf8(cell.unwrap_or_default()).unwrap();
        Ok(rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect())
    }
}
