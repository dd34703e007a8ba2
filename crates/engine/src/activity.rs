//! What `SHOW PROCESSLIST` sees of a session.
//!
//! A short statement only notes the time. Its text is copied once it has to wait or leaves its task,
//! so a statement that is over within about a millisecond is never listed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use rutile_types::{Charset, Collation, DataType, Kind, Rows, Value};

use crate::node::NodeState;

const MAX_SQL_BYTES: usize = 65_535;
/// Without `FULL`.
const BRIEF_SQL_CHARS: usize = 100;
/// In a statement that holds a password, one of these comes before it.
const SECRET_MARKS: [&str; 2] = ["identified", "password"];

#[derive(Default)]
pub(crate) struct Activity {
    since_micros: AtomicU64,
    details: Mutex<Details>,
}

#[derive(Default)]
struct Details {
    user: String,
    host: String,
    database: Option<String>,
    /// The character set of `sql`, while that is running.
    running: Option<Charset>,
    sql: Vec<u8>,
}

impl Activity {
    #[inline]
    pub fn touch(&self, now_micros: u64) {
        self.since_micros.store(now_micros, Relaxed);
    }

    pub fn identify(&self, user: &str, host: &str, database: &Option<String>) {
        let details = &mut *self.details.lock();
        user.clone_into(&mut details.user);
        host.clone_into(&mut details.host);
        details.database.clone_from(database);
    }

    pub fn start(&self, sql: &[u8], charset: Charset) {
        let details = &mut *self.details.lock();
        sql[..sql.len().min(MAX_SQL_BYTES)].clone_into(&mut details.sql);
        details.running = Some(charset);
    }

    pub fn finish(&self, now_micros: u64) {
        self.details.lock().running = None;
        self.touch(now_micros);
    }

    fn row(&self, id: u32, now_micros: u64, max_chars: usize) -> Vec<Value> {
        let seconds = now_micros.saturating_sub(self.since_micros.load(Relaxed)) / 1_000_000;
        let details = self.details.lock();
        let sql = details.running.map(|charset| without_secrets(&charset.to_text(&details.sql)));
        let sql = sql.map(|sql| sql.chars().take(max_chars).collect::<String>());
        let (command, state) = if sql.is_some() { ("Query", "executing") } else { ("Sleep", "") };
        vec![
            Value::Int(id.into()),
            details.user.as_str().into(),
            details.host.as_str().into(),
            details.database.as_deref().map_or(Value::Null, Value::from),
            command.into(),
            Value::Int(seconds as i64),
            state.into(),
            sql.as_deref().map_or(Value::Null, Value::from),
        ]
    }
}

pub(crate) fn process_list(node: &NodeState, full: bool) -> Rows {
    let mut sessions: Vec<_> = node.sessions.lock().open.clone().into_iter().collect();
    sessions.sort_unstable_by_key(|&(id, _)| id);
    let (now, max_chars) = (node.now_micros(), if full { MAX_SQL_BYTES } else { BRIEF_SQL_CHARS });
    let text = |chars: usize| DataType::varchar(chars as u32, Collation::DEFAULT);
    let columns = [
        ("Id", DataType::bigint(true)),
        ("User", text(32)),
        ("Host", text(255)),
        ("db", text(64)),
        ("Command", text(16)),
        ("Time", DataType::new(Kind::Int)),
        ("State", text(30)),
        ("Info", text(max_chars)),
    ];
    Rows {
        columns: columns.map(|(name, ty)| (name.to_owned(), ty.with_nullable(true))).into(),
        rows: sessions.iter().map(|(id, it)| it.activity.row(*id, now, max_chars)).collect(),
    }
}

/// Goes by words and not by syntax, so it also covers later statements and those inside strings.
fn without_secrets(sql: &str) -> String {
    let lower = sql.to_ascii_lowercase();
    let ends = SECRET_MARKS.iter().filter_map(|mark| Some(lower.find(mark)? + mark.len()));
    ends.min().map_or_else(|| sql.to_owned(), |end| format!("{} <secret>", &sql[..end]))
}

#[cfg(test)]
mod tests {
    use super::without_secrets;

    #[test]
    fn passwords_are_cut_off() {
        for (sql, shown) in [
            ("SELECT 'é'", "SELECT 'é'"),
            ("set Password = 'x'", "set Password <secret>"),
            (
                "DO 1; ALTER USER é IDENTIFIED BY 'password'",
                "DO 1; ALTER USER é IDENTIFIED <secret>",
            ),
            ("PREPARE s FROM 'SET PASSWORD = ''x'' '", "PREPARE s FROM 'SET PASSWORD <secret>"),
        ] {
            assert_eq!(without_secrets(sql), shown);
        }
    }
}
