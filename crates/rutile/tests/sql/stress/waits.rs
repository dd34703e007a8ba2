//! What happens between other sessions while one waits for a lock.

use std::thread;

use rutile::engine::{Database, Session};

use super::LOCK_NOT_AVAILABLE;
use crate::client::{connect, create_numbers, error_code, text, value};
use crate::modes::lock_waits;

fn until_one_waits(session: &mut Session) {
    while lock_waits(session) == 0 {
        thread::yield_now();
    }
}

/// While a scan waits for a row, one that it will not keep appears just before that row.
#[test]
fn read_committed_keeps_the_lock_that_it_waited_for() {
    let database = Database::in_memory().unwrap();
    let (mut holder, mut scanner) = (connect(&database), connect(&database));
    create_numbers(&mut holder, 9);
    value(&mut holder, "DELETE FROM numbers WHERE n % 2 = 1");
    value(&mut scanner, "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
    for n in [506, 504, 502] {
        let lock = format!("SELECT n FROM numbers WHERE n = {n} FOR UPDATE NOWAIT");
        value(&mut holder, "BEGIN");
        value(&mut holder, &lock);
        value(&mut scanner, "BEGIN");
        thread::scope(|scope| {
            scope.spawn(|| value(&mut scanner, "SELECT n FROM numbers WHERE n % 2 = 0 FOR UPDATE"));
            until_one_waits(&mut holder);
            value(&mut holder, &format!("INSERT INTO numbers VALUES ({n} - 1)"));
            value(&mut holder, "COMMIT");
        });
        assert_eq!(error_code(&text(&mut holder, &lock)), Some(LOCK_NOT_AVAILABLE), "{n}");
        value(&mut scanner, "COMMIT");
    }
}
