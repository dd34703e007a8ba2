//! What one session sees of another, and what ends with it.

use std::thread;

use mysql::Conn;
use mysql::prelude::Queryable;

use crate::harness::{Home, Raw, one, refusal};

type Process = (u32, String, String, Option<String>, String, u32, String, Option<String>);

/// Waits until that session is seen to run a statement, and gives its text.
fn statement_of(id: u32, observer: &mut Conn) -> String {
    loop {
        let all: Vec<Process> = observer.query("SHOW FULL PROCESSLIST").unwrap();
        if let Some(sql) = all.into_iter().find(|process| process.0 == id).unwrap().7 {
            return sql;
        }
    }
}

#[test]
fn a_waiting_statement_is_listed_without_its_password_and_can_be_killed() {
    let home = Home::new();
    let server = home.start(&[]);
    let (mut holder, mut waiter) = (server.connect(), server.connect());
    holder.query_drop("CREATE TABLE t (a INT); LOCK TABLES t WRITE").unwrap();
    let id = waiter.connection_id();
    let waiting = thread::spawn(move || waiter.query_drop("TABLE t; SET PASSWORD = 'hidden'"));
    assert_eq!(statement_of(id, &mut holder), "TABLE t; SET PASSWORD <secret>");
    holder.query_drop(format!("KILL QUERY {id}")).unwrap();
    assert_eq!(refusal(waiting.join().unwrap()).code, 1317);
}

#[test]
fn locks_end_with_a_reset_and_with_the_connection() {
    let home = Home::new();
    let server = home.start(&[]);
    let mut other = server.connect();
    other.query_drop("CREATE TABLE t (a INT)").unwrap();
    for resets in [true, false] {
        let mut holder = server.connect();
        holder.query_drop("SET autocommit = 0; LOCK TABLES t WRITE").unwrap();
        holder.query_drop("INSERT INTO t VALUES (1); DO GET_LOCK('l', 0)").unwrap();
        let _kept = resets.then(move || holder.reset().map(|()| holder).unwrap());
        assert_eq!(one::<u8>(&mut other, "SELECT COUNT(*) FROM t"), 0);
        assert_eq!(one::<u8>(&mut other, "SELECT GET_LOCK('l', 100) + RELEASE_LOCK('l')"), 2);
    }
}

#[test]
fn a_cycle_of_named_locks_is_broken() {
    let home = Home::new();
    let server = home.start(&[]);
    let sessions = [("a", "b"), ("b", "a")].map(|(own, wanted)| {
        let mut session = server.connect();
        session.query_drop(format!("DO GET_LOCK('{own}', 0)")).unwrap();
        (session, format!("SELECT GET_LOCK('{wanted}', 100)"))
    });
    let waits = sessions.map(|(mut session, sql)| thread::spawn(move || session.query_first(sql)));
    let mut answers = waits.map(|wait| match wait.join().unwrap() {
        Ok(Some(granted)) => granted,
        other => refusal(other).code,
    });
    answers.sort_unstable();
    assert_eq!(answers, [1, 3058]);
}

#[test]
fn a_client_that_stops_reading_is_dropped_after_net_write_timeout() {
    let home = Home::new();
    let server = crate::harness::Server::start(home.server().arg("--initialize-insecure"));
    let mut stalled = Raw::log_in(server.port);
    assert_eq!(stalled.ask(b"\x03SET net_write_timeout = 1")[0], 0);
    assert_eq!(stalled.ask(b"\x03DO GET_LOCK('alive', 0)")[0], 0);
    stalled.send(0, b"\x03SELECT REPEAT('x', 50000000)");
    let mut other = Conn::new(server.options().pass(None::<String>)).unwrap();
    assert_eq!(one::<u8>(&mut other, "SELECT GET_LOCK('alive', 50)"), 1);
}
