//! Chooses the order of joins, and for each a hash table or lookups in an index.
//!
//! A tree of joins is flattened into a [`Graph`] of relations and predicates. Relations are then
//! added one at a time, each time the one that is cheapest and leaves the fewest rows, and this is
//! tried from several starts. Left, semi and anti joins take part: each is a step that may come
//! anywhere after the relations that its condition reads.

mod graph;
mod order;

pub use graph::Graph;
pub use order::{Method, Order, Step};
