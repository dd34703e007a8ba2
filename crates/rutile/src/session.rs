//! Running statements.

use rutile_engine::{self as engine, Outcome, Request};

use crate::rows::Collector;
use crate::{Error, Result, Rows, Value};

/// What a connection is to the server: a current database, variables and a transaction.
///
/// Each statement commits by itself, unless it follows `BEGIN`. Dropping a session rolls back what
/// is not committed. A call blocks its thread while it waits for a lock or for the disk.
pub struct Session(engine::Session);

/// What a statement did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many rows were inserted, changed or deleted.
    pub affected_rows: u64,
    /// The first `AUTO_INCREMENT` value that was generated, or 0.
    pub last_insert_id: u64,
    /// How many rows `SHOW WARNINGS` would give.
    pub warnings: u16,
}

impl Session {
    pub(crate) fn new(mut session: engine::Session) -> Self {
        session.log_in("root", "localhost");
        Self(session)
    }

    /// Runs one statement, and drops any rows that it gives.
    pub fn execute(&mut self, sql: impl AsRef<[u8]>) -> Result<Summary> {
        self.execute_with(sql, &[])
    }

    /// As [`execute`](Self::execute), with a value for each `?`.
    pub fn execute_with(&mut self, sql: impl AsRef<[u8]>, parameters: &[Value]) -> Result<Summary> {
        let Outcome { affected_rows, last_insert_id, warnings, .. } =
            self.run(sql.as_ref(), parameters, &mut Collector(None))?;
        Ok(Summary { affected_rows, last_insert_id, warnings })
    }

    /// Runs statements that are separated by semicolons, and stops at the first error.
    pub fn execute_script(&mut self, script: impl AsRef<[u8]>) -> Result<()> {
        let mut sql = script.as_ref().trim_ascii();
        while !sql.is_empty() {
            let request = Request::Text { sql, allow_more: true };
            let outcome = self.0.run_blocking(request, &mut Collector(None)).map_err(Error)?;
            sql = &sql[outcome.consumed..];
        }
        Ok(())
    }

    /// Runs one statement and gives its rows.
    pub fn query(&mut self, sql: impl AsRef<[u8]>) -> Result<Rows> {
        self.query_with(sql, &[])
    }

    /// As [`query`](Self::query), with a value for each `?`.
    pub fn query_with(&mut self, sql: impl AsRef<[u8]>, parameters: &[Value]) -> Result<Rows> {
        let mut collector = Collector(Some(Rows::default()));
        self.run(sql.as_ref(), parameters, &mut collector)?;
        Ok(collector.0.unwrap_or_default())
    }

    /// Whether a transaction is open.
    pub fn in_transaction(&self) -> bool {
        self.0.status().in_transaction
    }

    fn run(&mut self, sql: &[u8], parameters: &[Value], sink: &mut Collector) -> Result<Outcome> {
        if parameters.is_empty() {
            let request = Request::Text { sql, allow_more: false };
            return self.0.run_blocking(request, sink).map_err(Error);
        }
        let statement = &mut self.0.prepare(sql).map_err(Error)?;
        let (wanted, given) = (statement.parameter_count(), parameters.len());
        if wanted != given {
            let message = format!("The statement takes {wanted} parameters, not {given}");
            return Err(Error::wrong_argument(message));
        }
        let parameters = &parameters.iter().map(Value::to_engine).collect::<Result<Vec<_>>>()?;
        self.0.run_blocking(Request::Prepared { statement, parameters }, sink).map_err(Error)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Database, Value};

    #[test]
    fn values_keep_their_types_across_a_reopening() {
        let directory = tempfile::tempdir().unwrap();
        let database = Database::open(&directory).unwrap();
        let mut session = database.session().unwrap();
        let schema = "CREATE DATABASE d; CREATE TABLE d.t (a INT, b BIGINT UNSIGNED, c DOUBLE,
            d DECIMAL(5, 2), e VARCHAR(5) CHARSET latin1, f BLOB, g DATE, h INT); -- done";
        session.execute_script(schema).unwrap();
        let values = [
            (-1).into(),
            u64::MAX.into(),
            0.5.into(),
            Value::Decimal("1.50".into()),
            "é".into(),
            vec![0xff_u8].into(),
            "2024-02-29".into(),
            None::<i64>.into(),
        ];
        let insert = "INSERT INTO d.t VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        assert_eq!(session.execute_with(insert, &values).unwrap().affected_rows, 1);
        assert_eq!(session.execute_with(insert, &values[1..]).unwrap_err().code(), 1210);
        session.execute_script("BEGIN; DELETE FROM d.t").unwrap();
        assert!(session.in_transaction());
        database.close().unwrap();
        assert!(session.execute("COMMIT").is_err());

        let database = Database::open(&directory).unwrap();
        let rows = database.session().unwrap().query("SELECT * FROM d.t").unwrap();
        assert_eq!(rows.columns().collect::<String>(), "abcdefgh");
        for (position, value) in values.iter().enumerate() {
            assert_eq!(&rows[0].get::<Value>(position).unwrap(), value);
        }
        assert_eq!(rows[0].text("D").unwrap().as_deref(), Some("1.50"));
        assert_eq!(rows[0].get::<Option<i32>>("h"), Ok(None));
        assert!(rows[0].get::<i32>("h").is_err() && rows[0].get::<i64>("b").is_err());
        assert!(rows[0].text(8).is_err());
    }

    #[test]
    fn only_a_script_may_hold_several_statements() {
        let database = Database::in_memory().unwrap();
        let error = database.session().unwrap().execute("SELECT 1; SELECT 2").unwrap_err();
        assert_eq!((error.code(), error.sql_state()), (1064, "42000"));
    }
}
