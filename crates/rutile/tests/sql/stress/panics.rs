//! A panic inside a statement ends that statement alone.

use std::sync::Arc;

use rutile::engine::{Request, ResultSink, Session};
use rutile_types::{Batch, Result, ResultColumn};
use tokio::runtime::Runtime;

use super::{LOCK_NOT_AVAILABLE, cramped_database};
use crate::client::{connect, create_numbers, error_code, text, value};

const LOCK_ALL: &str = "SELECT COUNT(*) FROM numbers FOR UPDATE NOWAIT";

struct Panicking;

impl ResultSink for Panicking {
    fn columns(&mut self, _: &Arc<[ResultColumn]>) -> Result<()> {
        Ok(())
    }

    fn rows(&mut self, _: &Batch) -> Result<()> {
        panic!("the sink fails on purpose");
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    fn discard(&mut self) {}
}

fn panic_while_locking(session: &mut Session, on_task: bool) {
    let request = Request::Text { sql: b"SELECT n FROM numbers FOR UPDATE", allow_more: false };
    let result = match on_task {
        true => Runtime::new().unwrap().block_on(session.run(request, &mut Panicking)),
        false => session.run_blocking(request, &mut Panicking),
    };
    assert!(result.unwrap_err().message().contains("panicked"));
}

#[test]
fn a_panic_ends_only_its_statement() {
    for (seed, on_task) in [(0, false), (1, true)] {
        let database = cramped_database(seed);
        let (mut victim, mut other) = (connect(&database), connect(&database));
        create_numbers(&mut victim, 3);

        panic_while_locking(&mut victim, on_task);
        assert!(!victim.status().in_transaction);
        assert_eq!(value(&mut other, LOCK_ALL).unwrap(), "8");
        value(&mut other, "SET lock_wait_timeout = 1");
        value(&mut other, "ALTER TABLE numbers ADD m INT");

        for (end, rows) in [("ROLLBACK", "8"), ("COMMIT", "7")] {
            value(&mut victim, "BEGIN");
            value(&mut victim, "DELETE FROM numbers WHERE n = 5");
            panic_while_locking(&mut victim, on_task);
            assert_eq!(value(&mut victim, "SELECT COUNT(*) FROM numbers").unwrap(), "7");
            assert_eq!(error_code(&text(&mut other, LOCK_ALL)), Some(LOCK_NOT_AVAILABLE));
            value(&mut victim, end);
            assert_eq!(value(&mut other, LOCK_ALL).unwrap(), rows);
        }
    }
}
