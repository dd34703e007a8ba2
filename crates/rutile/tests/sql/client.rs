//! Runs a statement on a session, and gives the answer that a client would get.

use std::sync::{Arc, LazyLock};

use rutile::engine::{Database, Outcome, Request, ResultSink, Session};
use rutile_script::Answer;
use rutile_types::{Batch, Charset, DataType, Result, ResultColumn, ValueRef, code, convert};
use tokio::runtime::Runtime;

pub const BOTH_WAYS: [fn(&mut Session, &str) -> Answer; 2] = [text, on_task];

pub fn text(session: &mut Session, sql: &str) -> Answer {
    ask(session, |session, sink| session.run_blocking(request(sql), sink))
}

/// What cannot be prepared, or has a stray `?`, runs as text.
pub fn prepared(session: &mut Session, sql: &str) -> Answer {
    match session.prepare(sql.as_bytes()) {
        Err(error) if error.is(code::UNSUPPORTED_PS) => text(session, sql),
        Ok(statement) if statement.parameter_count() > 0 => text(session, sql),
        statement => ask(session, |session, sink| {
            let request = Request::Prepared { statement: &mut statement?, parameters: &[] };
            session.run_blocking(request, sink)
        }),
    }
}

pub fn on_task(session: &mut Session, sql: &str) -> Answer {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());
    ask(session, |session, sink| RUNTIME.block_on(session.run(request(sql), sink)))
}

/// Runs a statement that must succeed, and gives its first value, unless that is missing or NULL.
#[track_caller]
pub fn value(session: &mut Session, sql: &str) -> Option<String> {
    match text(session, sql) {
        Answer::Error { message, .. } => panic!("{sql}: {message}"),
        Answer::Done { .. } => None,
        Answer::Rows { rows, .. } => {
            Some(String::from_utf8_lossy(rows.first()?[0].as_ref()?).into_owned())
        }
    }
}

fn request(sql: &str) -> Request<'_> {
    Request::Text { sql: sql.as_bytes(), allow_more: false }
}

fn ask(
    session: &mut Session,
    run: impl FnOnce(&mut Session, &mut Collector) -> Result<Outcome>,
) -> Answer {
    let mut sink = Collector { charset: session.result_charset(), columns: None, rows: Vec::new() };
    let describe = |column: &ResultColumn| {
        let number = rutile_protocol::type_number(column.ty.kind, column.origin.is_some());
        (column.name.clone(), number)
    };
    match (run(session, &mut sink), sink.columns) {
        (Err(error), _) => Answer::Error { code: error.code(), message: error.message().into() },
        (Ok(_), Some(columns)) => {
            Answer::Rows { columns: columns.iter().map(describe).collect(), rows: sink.rows }
        }
        (Ok(Outcome { affected_rows, last_insert_id, .. }), None) => {
            Answer::Done { affected_rows, insert_id: last_insert_id }
        }
    }
}

struct Collector {
    charset: Option<Charset>,
    columns: Option<Arc<[ResultColumn]>>,
    rows: Vec<Vec<Option<Vec<u8>>>>,
}

impl Collector {
    fn cell(&self, value: ValueRef<'_>, ty: &DataType) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        match (value, self.charset) {
            (ValueRef::Null, _) => return None,
            (ValueRef::Bytes(bytes), Some(to)) if ty.kind.is_string() => {
                text.extend(&*ty.collation.charset().convert(bytes, to).0);
            }
            _ => convert::write_text(value, ty, &mut text),
        }
        Some(text)
    }
}

impl ResultSink for Collector {
    fn columns(&mut self, columns: &Arc<[ResultColumn]>) -> Result<()> {
        assert!(self.columns.replace(columns.clone()).is_none(), "the columns came twice");
        Ok(())
    }

    fn rows(&mut self, batch: &Batch) -> Result<()> {
        let columns = self.columns.clone().expect("the columns come first");
        for row in 0..batch.rows {
            let cells = batch.columns.iter().zip(&*columns);
            self.rows.push(cells.map(|(values, of)| self.cell(values.get(row), &of.ty)).collect());
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    fn discard(&mut self) {
        self.columns = None;
        self.rows.clear();
    }
}

pub fn error_code(answer: &Answer) -> Option<u16> {
    match answer {
        Answer::Error { code, .. } => Some(*code),
        _ => None,
    }
}

/// A session in the database `test`, which it creates if need be.
pub fn connect(database: &Database) -> Session {
    let mut session = database.node().session().unwrap();
    if session.use_database("test").is_err() {
        value(&mut session, "CREATE DATABASE test");
        value(&mut session, "USE test");
    }
    session
}

/// Creates the table `numbers`, whose `n` runs from 0 to below two to the power of `bits`.
pub fn create_numbers(session: &mut Session, bits: u32) {
    value(session, "CREATE TABLE numbers (n INT PRIMARY KEY)");
    value(session, "INSERT INTO numbers VALUES (0)");
    for bit in 0..bits {
        value(session, &format!("INSERT INTO numbers SELECT n + {} FROM numbers", 1 << bit));
    }
}
