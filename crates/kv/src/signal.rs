//! A result that one thread delivers and another awaits, as a future or by blocking.

use std::task::{Context, Poll, Waker};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use crate::Result;

pub(crate) struct Signal<T> {
    state: Mutex<State<T>>,
    resolved: Condvar,
}

struct State<T> {
    result: Option<Result<T>>,
    waker: Option<Waker>,
}

impl<T: Clone> Signal<T> {
    pub fn new() -> Self {
        Self { state: Mutex::new(State { result: None, waker: None }), resolved: Condvar::new() }
    }

    /// Delivers the result, unless one has been delivered already.
    pub fn resolve(&self, result: Result<T>) {
        let waker = {
            let mut state = self.state.lock();
            state.result.get_or_insert(result);
            state.waker.take()
        };
        self.resolved.notify_all();
        if let Some(waker) = waker {
            waker.wake();
        }
    }

    pub fn poll(&self, context: &Context<'_>) -> Poll<Result<T>> {
        let mut state = self.state.lock();
        if let Some(result) = &state.result {
            return Poll::Ready(result.clone());
        }
        state.waker = Some(context.waker().clone());
        Poll::Pending
    }

    pub fn wait(&self) -> Result<T> {
        let mut state = self.state.lock();
        loop {
            match &state.result {
                Some(result) => return result.clone(),
                None => self.resolved.wait(&mut state),
            }
        }
    }

    pub fn wait_for(&self, timeout: Duration) -> Option<Result<T>> {
        let mut state = self.state.lock();
        if state.result.is_none() {
            self.resolved.wait_for(&mut state, timeout);
        }
        state.result.clone()
    }
}
