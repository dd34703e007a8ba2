//! Plays a script, with its connections taking turns.
//!
//! No outcome depends on time. After each statement the player waits until every statement under
//! way has either ended or is queued for a lock, which it learns from the server. Nothing can then
//! change until the next statement.

use std::collections::BTreeMap;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::{Answer, Script, Step};

const POLL_INTERVAL: Duration = Duration::from_micros(200);

pub trait Server {
    type Connection: Connection;

    /// Opens a connection in the database `test`.
    fn connect(&mut self) -> Result<Self::Connection>;

    /// Whether this many statements wait for locks, and will until someone else acts.
    fn has_lock_waits(&mut self, count: usize) -> Result<bool>;
}

pub trait Connection: Send + 'static {
    fn run(&mut self, sql: &str) -> Result<Answer>;
}

/// Plays the steps that `wanted` accepts, and passes `heard` each one's index, its lines, and an
/// error's message. It stops early at a step whose connection is still blocked.
pub fn play<S: Server>(
    script: &Script,
    server: &mut S,
    wanted: impl Fn(&Step) -> bool,
    mut heard: impl FnMut(usize, Vec<String>, &str),
) -> Result<()> {
    let has_one_connection = script.has_one_connection();
    let mut idle = BTreeMap::<&str, S::Connection>::new();
    let mut busy = BTreeMap::<&str, (&Step, JoinHandle<_>)>::new();
    for (index, step) in script.steps.iter().enumerate().filter(|(_, step)| wanted(step)) {
        let name = step.connection.as_str();
        if busy.contains_key(name) {
            return Err(anyhow!("connection {name} is still blocked on line {}", step.line));
        }
        let mut connection = idle.remove(name).map_or_else(|| server.connect(), Ok)?;
        let mut answer = None;
        if has_one_connection || step.times_out {
            answer = Some(connection.run(&step.sql)?);
            idle.insert(name, connection);
        } else {
            let sql = step.sql.clone();
            busy.insert(name, (step, thread::spawn(move || (connection.run(&sql), connection))));
        }
        loop {
            let running = busy.values().filter(|(_, thread)| !thread.is_finished()).count();
            if running == 0 || server.has_lock_waits(running)? {
                break;
            }
            thread::sleep(POLL_INTERVAL);
        }

        let mut resumed = Vec::new();
        for (other, (step, thread)) in busy.extract_if(.., |_, (_, thread)| thread.is_finished()) {
            let (result, connection) = thread.join().map_err(|_| anyhow!("{other} panicked"))?;
            idle.insert(other, connection);
            if other == name {
                answer = Some(result?);
                continue;
            }
            let mut lines = result?.lines(&step.sql).into_iter();
            resumed.push(format!("{other} resumes: {}", lines.next().as_deref().unwrap_or("ok")));
            resumed.extend(lines);
        }
        let lines = answer.as_ref().map_or(vec!["blocks".to_owned()], |it| it.lines(&step.sql));
        let message = match &answer {
            Some(Answer::Error { message, .. }) => message,
            _ => "",
        };
        heard(index, [lines, resumed].concat(), message);
    }
    busy.keys().next().map_or(Ok(()), |name| Err(anyhow!("connection {name} ends blocked")))
}
