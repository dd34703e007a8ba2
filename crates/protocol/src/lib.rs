//! The server's side of MySQL's client protocol: bytes to commands, and results to bytes. It knows
//! nothing of sockets or of what a statement means.
//!
//! ```text
//! socket ─▶ Inbox ─▶ Login, Command, Parameters ─▶ (the server) ─▶ Responder ─▶ socket
//! ```
//!
//! Both ends are plain buffers that the caller fills and drains. They are reused, so that a short
//! command allocates nothing.

mod column;
mod command;
mod frame;
mod handshake;
mod parameters;
mod responder;
mod row;
mod wire;

pub use column::type_number;
pub use command::Command;
pub use frame::Inbox;
pub use handshake::{AuthStep, Capabilities, Hello, Login, NONCE_BYTES};
pub use parameters::Parameters;
pub use responder::{Completion, Responder, ServerStatus};
pub use row::RowFormat;
