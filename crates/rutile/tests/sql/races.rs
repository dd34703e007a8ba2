//! Sessions at every isolation level write at random to a few related rows, all at once.

use std::thread;

use fastrand::Rng;
use rutile::engine::{Database, Options, Session};
use rutile_script::Answer;
use rutile_types::code;

use crate::client::{BOTH_WAYS, connect, value};

const STATEMENTS_PER_SESSION: usize = 400;

/// Each counts the ways in which the keys are broken.
const FAULTS: [&str; 4] = [
    "SELECT COUNT(u) - COUNT(DISTINCT u) FROM parent IGNORE INDEX (u)",
    "SELECT COUNT(u) FROM child WHERE u NOT IN (SELECT IFNULL(u, -1) FROM parent IGNORE INDEX (u))",
    "SELECT (SELECT IFNULL(SUM(id * 10 + u), 0) FROM parent FORCE INDEX (u) WHERE u >= 0)
          - (SELECT IFNULL(SUM(id * 10 + u), 0) FROM parent IGNORE INDEX (u))",
    "SELECT (SELECT IFNULL(SUM(id * 10 + k), 0) FROM child FORCE INDEX (k) WHERE k >= 0)
          - (SELECT IFNULL(SUM(id * 10 + k), 0) FROM child IGNORE INDEX (k, u))",
];

#[test]
fn keys_hold_under_concurrent_writes() {
    let mut options = Options::default();
    options.store.would_block_seed = Some(7);
    let database = Database::open_with(None, options).unwrap();
    let checker = &mut connect(&database);
    value(checker, "CREATE TABLE parent (id INT PRIMARY KEY, u INT UNIQUE, v INT)");
    value(
        checker,
        "CREATE TABLE child (id INT PRIMARY KEY, u INT, k INT, KEY (k), KEY (u),
           FOREIGN KEY (u) REFERENCES parent (u) ON UPDATE CASCADE ON DELETE SET NULL)",
    );
    let levels = ["READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"];
    thread::scope(|scope| {
        let writers = [0, 1, 2, 3, 4, 5].map(|seed| {
            let mut session = connect(&database);
            let level = levels[seed % levels.len()];
            value(&mut session, &format!("SET SESSION TRANSACTION ISOLATION LEVEL {level}"));
            scope.spawn(move || write_at_random(session, seed))
        });
        while !writers.iter().all(|writer| writer.is_finished()) {
            check(checker);
        }
    });
    check(checker);
}

fn check(session: &mut Session) {
    for fault in FAULTS {
        assert_eq!(value(session, fault).unwrap(), "0", "{fault}");
    }
}

fn write_at_random(mut session: Session, seed: usize) {
    let expected =
        [code::DUP_ENTRY, code::LOCK_DEADLOCK, code::NO_REFERENCED_ROW, code::LOCK_NOWAIT];
    let mut rng = Rng::with_seed(seed as u64);
    for _ in 0..STATEMENTS_PER_SESSION {
        let [a, b, c] = [(); 3].map(|()| rng.u8(..8));
        let sql = match rng.u8(..16) {
            0 | 1 => "BEGIN".to_owned(),
            2 => "COMMIT".to_owned(),
            3 => "ROLLBACK".to_owned(),
            4 => format!("INSERT INTO parent VALUES ({a}, {b}, 0), ({c}, {a}, 0)"),
            5 => format!("REPLACE INTO parent VALUES ({a}, {b}, {c})"),
            6 => format!("INSERT INTO parent VALUES ({a}, {b}, 0) ON DUPLICATE KEY UPDATE u = {c}"),
            7 => format!("UPDATE IGNORE parent SET id = {a} WHERE v < {b} AND u > {c}"),
            8 => format!("DELETE FROM parent WHERE u = {a} OR id = {b} LIMIT 1"),
            9 | 10 => format!("REPLACE INTO child VALUES ({a}, {b}, {c})"),
            11 => format!("UPDATE child SET u = {a}, k = {b} WHERE k >= {c} AND id % 2"),
            12 => format!("UPDATE child c JOIN parent p ON c.k = p.id SET c.u = p.u WHERE v < {a}"),
            13 => format!("SELECT * FROM child WHERE k > {a} FOR UPDATE SKIP LOCKED"),
            14 => format!("SELECT * FROM parent WHERE u > {a} FOR SHARE NOWAIT"),
            // A transaction's own view agrees with its indexes too.
            _ => FAULTS[2 + usize::from(a % 2)].to_owned(),
        };
        match BOTH_WAYS[seed % 2](&mut session, &sql) {
            Answer::Error { code, message } => {
                assert!(expected.iter().any(|each| each.number == code), "{sql}: {message}");
            }
            Answer::Rows { rows, .. } if FAULTS.contains(&sql.as_str()) => {
                assert_eq!(rows, [[Some(b"0".to_vec())]], "{sql}");
            }
            _ => {}
        }
    }
}
