//! The locks of `GET_LOCK`. They belong to a session, outlast its transactions, and guard only
//! what their users agree on. A session may take one many times, and must free it as often.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{Context, Error, Result, code};

const INTERRUPT_POLL: Duration = Duration::from_millis(20);

/// One session's handle on the locks of its node.
#[derive(Clone, Debug, Default)]
pub struct NamedLocks {
    shared: Arc<(Mutex<State>, Condvar)>,
    session: u32,
}

#[derive(Debug, Default)]
struct State {
    held: HashMap<String, Held>,
    /// The lock that each waiting session waits for.
    awaited: HashMap<u32, String>,
}

#[derive(Debug)]
struct Held {
    session: u32,
    times: u64,
}

impl NamedLocks {
    pub fn for_session(&self, session: u32) -> Self {
        Self { shared: self.shared.clone(), session }
    }

    /// False if the time runs out. A wait that would close a cycle fails at once.
    pub fn acquire(&self, name: &str, timeout: Duration, context: &Context) -> Result<bool> {
        let (began, session, mut state) = (Instant::now(), self.session, self.state());
        loop {
            let held = state.held.entry(name.to_owned()).or_insert(Held { session, times: 0 });
            if held.session == session {
                held.times += 1;
                return Ok(true);
            }
            context.check_interrupt()?;
            let Some(left) = timeout.checked_sub(began.elapsed()).filter(|left| !left.is_zero())
            else {
                return Ok(false);
            };
            if state.leads_to(name, session) {
                let message = "Deadlock found when trying to get user-level lock; try rolling back \
                               transaction/releasing locks and restarting lock acquisition.";
                return Err(Error::new(code::USER_LOCK_DEADLOCK, message));
            }
            state.awaited.insert(session, name.to_owned());
            let woken = self.shared.1.wait_timeout(state, left.min(INTERRUPT_POLL));
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
            state.awaited.remove(&session);
        }
    }

    /// Whether this session held it, or `None` if nobody does.
    pub fn release(&self, name: &str) -> Option<bool> {
        let mut state = self.state();
        let held = state.held.get_mut(name)?;
        if held.session != self.session {
            return Some(false);
        }
        held.times -= 1;
        if held.times == 0 {
            state.held.remove(name);
            self.shared.1.notify_all();
        }
        Some(true)
    }

    /// Counts each lock as often as it was taken.
    pub fn release_all(&self) -> u64 {
        let mut state = self.state();
        let own = state.held.extract_if(|_, held| held.session == self.session);
        let times = own.map(|(_, held)| held.times).sum();
        if times > 0 {
            self.shared.1.notify_all();
        }
        times
    }

    pub fn holder(&self, name: &str) -> Option<u32> {
        self.state().held.get(name).map(|held| held.session)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.shared.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Whether the chain of holders and the locks that they wait for reaches `session`.
    fn leads_to(&self, name: &str, session: u32) -> bool {
        let next = |held: &&Held| self.held.get(self.awaited.get(&held.session)?);
        let chain = std::iter::successors(self.held.get(name), next);
        chain.take(self.awaited.len() + 1).any(|held| held.session == session)
    }
}
