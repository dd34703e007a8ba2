//! Statements at the limits of memory and depth.

use std::thread;

use rutile::engine::{Database, Options, Session};
use rutile_types::code;

use crate::client::{connect, create_numbers, error_code, text, value};

/// Half of what the server gives its threads.
const STACK_BYTES: usize = 8 << 20;
const TOO_DEEP: u16 = 1436;

#[test]
fn a_statement_over_the_memory_budget_fails_and_gives_its_share_back() {
    let options = Options { statement_memory_bytes: 2 << 20, ..Options::default() };
    let database = Database::open_with(None, options).unwrap();
    let session = &mut connect(&database);
    create_numbers(session, 12);
    value(session, "CREATE TABLE copy (s BLOB)");
    value(session, "CREATE TABLE wide (n INT PRIMARY KEY, s BLOB)");
    for part in 0..4 {
        let rows = format!("SELECT n, RPAD(n, 1000, '.') FROM numbers WHERE n % 4 = {part}");
        value(session, &format!("INSERT INTO wide {rows}"));
    }
    for hungry in [
        "SELECT s FROM wide ORDER BY s",
        "SELECT DISTINCT s FROM wide",
        "SELECT COUNT(DISTINCT s) FROM wide",
        "SELECT MAX(s) FROM wide GROUP BY n + 0",
        "SELECT COUNT(*) FROM wide a JOIN wide b ON a.s = b.s",
        "SELECT s FROM wide UNION SELECT s FROM wide",
        "SELECT s FROM wide EXCEPT SELECT s FROM wide",
        "SELECT n, 'x' IN (SELECT s FROM wide), s IN (SELECT s FROM wide) FROM wide",
        "INSERT INTO copy SELECT s FROM wide",
    ] {
        let answer = text(session, hungry);
        assert_eq!(error_code(&answer), Some(code::MEMORY_EXCEEDED.number), "{hungry}");
        let modest = "SELECT LEFT(s, 2) FROM wide WHERE n < 1000 ORDER BY s";
        assert_eq!(value(session, modest).unwrap(), "0.", "after {hungry}");
    }
    assert_eq!(value(session, "SELECT n FROM wide ORDER BY s LIMIT 1").unwrap(), "0");
    assert_eq!(value(session, "SELECT COUNT(*) FROM copy").unwrap(), "0");
}

fn with_small_stack(check: impl FnOnce(&mut Session) + Send + 'static) {
    let run = || {
        let database = Database::in_memory().unwrap();
        let session = &mut connect(&database);
        value(session, "CREATE TABLE t (a INT PRIMARY KEY)");
        value(session, "INSERT INTO t VALUES (1)");
        check(session);
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(run).unwrap().join().unwrap();
}

#[test]
fn the_deepest_statements_run() {
    // A statement is `prefix`, then `open` n times, `middle`, and `close` n times. Each gives 1.
    const DEEP: [[&str; 4]; 13] = [
        ["SELECT ", "(", "1", ")"],
        ["SELECT a", "", "", " * 1"],
        ["SELECT a FROM t WHERE ", "NOT NOT ", "a", ""],
        ["SELECT a FROM t WHERE ", "a = 2 OR (a = 1 AND (", "a", "))"],
        ["SELECT a FROM t ORDER BY ", "ABS(", "a", ")"],
        ["SELECT a FROM t WHERE ", "CASE WHEN ", "a", " THEN a END"],
        ["SELECT a FROM t WHERE ", "a IN (2, ", "a", ")"],
        ["SELECT ", "(SELECT ", "a", " FROM t)"],
        ["", "SELECT a FROM t WHERE a IN (", "SELECT 1", ")"],
        ["SELECT a FROM t top WHERE ", "EXISTS (SELECT 1 FROM t WHERE a >= top.a AND ", "1", ")"],
        ["", "SELECT DISTINCT MAX(a) a FROM (", "TABLE t", ") d GROUP BY a ORDER BY a LIMIT 1"],
        ["", "WITH c AS (", "TABLE t", ") TABLE c"],
        ["", "TABLE t UNION (", "TABLE t", " LIMIT 1)"],
    ];
    with_small_stack(|session| {
        for [prefix, open, middle, close] in DEEP {
            let from = if prefix == "SELECT a" { " FROM t" } else { "" };
            let sql = |n| format!("{prefix}{}{middle}{}{from}", open.repeat(n), close.repeat(n));
            let depths: Vec<usize> = (1..1000).collect();
            let deepest = depths.partition_point(|&n| session.prepare(sql(n).as_bytes()).is_ok());
            assert!((30..999).contains(&deepest), "{} stops at {deepest}", sql(2));
            assert_eq!(value(session, &sql(deepest)).unwrap(), "1", "{}", sql(2));
            value(session, &format!("EXPLAIN {}", sql(deepest - 1)));
        }
    });
}

/// The parser keeps these lists flat, but a plan may nest them.
#[test]
fn long_lists_run_or_are_refused() {
    const ITEMS: usize = 3000;
    let list = |first: &str, item: fn(usize) -> String, last: &str| {
        format!("{first}{}{last}", (1..ITEMS).map(item).collect::<String>())
    };
    let long = [
        list("SELECT a FROM t WHERE a", |n| format!(" AND a <> -{n}"), ""),
        list("SELECT a FROM t WHERE a = 0", |n| format!(" OR a = {n}"), ""),
        list("SELECT CASE a", |n| format!(" WHEN {n} THEN a"), " END FROM t"),
        list("SELECT a FROM t WHERE a", |_| " AND a IN (TABLE t)".into(), ""),
        list(
            "SELECT a FROM t x WHERE a",
            |_| " AND EXISTS (SELECT 1 FROM t WHERE a = x.a)".into(),
            "",
        ),
        list("SELECT a", |_| ", (SELECT MAX(a) FROM t WHERE a = x.a)".into(), " FROM t x"),
        list("TABLE t", |_| " UNION TABLE t".into(), ""),
        list("TABLE t", |_| " UNION ALL TABLE t EXCEPT SELECT 2".into(), ""),
        list("TABLE t", |_| " INTERSECT TABLE t".into(), ""),
        list("SELECT 1 FROM t", |n| format!(", t t{n}"), ""),
        list("WITH c0 AS (TABLE t)", |n| format!(", c{n} AS (TABLE c{})", n - 1), " TABLE c2999"),
    ];
    with_small_stack(move |session| {
        for sql in long {
            const TOO_MANY_TABLES: u16 = 1116;
            match error_code(&text(session, &sql)) {
                None | Some(TOO_DEEP | TOO_MANY_TABLES) => {}
                Some(code) => panic!("error {code} from {}", &sql[..80]),
            }
        }
    });
}
