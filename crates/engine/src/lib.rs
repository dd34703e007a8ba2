//! One node's state, and the SQL sessions that run on it. It knows nothing of sockets.
//!
//! A [`Database`] owns the store and so every background thread. A [`Node`] is a handle to it,
//! which opens [`Session`]s. Handles and sessions may outlive the database: they then get errors.

mod accounts;
mod activity;
mod credential;
mod node;
mod plan_cache;
mod request;
mod session;
mod statistics;
mod table_use;
mod variables;

pub use credential::{Credential, Plugin};
pub use node::{Database, Node, Options};
pub use request::{Outcome, Request, ResultSink, Status};
pub use session::{Prepared, Session};

/// The MySQL version whose behaviour Rutile follows, and then its own.
pub const VERSION: &str = concat!("8.4.0-Rutile-", env!("CARGO_PKG_VERSION"));
