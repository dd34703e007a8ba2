//! The real binary, driven through its sockets and its command line.
//!
//! The tests in `outside` need other programs, and run with `--ignored`.

mod harness;
mod login;
mod outside;
mod protocol;
mod sessions;
mod shell;
mod start;
mod stop;
