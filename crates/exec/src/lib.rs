//! Runs physical plans: batches of column vectors pushed through pipelines. It knows nothing of
//! syntax or of the optimizer.
//!
//! ```text
//! Scan --batch--> Filter --batch--> Limit --batch--> the caller
//!      <-wanted--        <-wanted--
//! ```
//!
//! An operator is a function that runs its input with a closure as the consumer, so its state
//! lives on the stack and a point query allocates little more than its result. Each consumer
//! answers with the number of rows that it still wants. That is how a `LIMIT` keeps a scan from
//! locking, and an expression from warning of, rows that nobody asked for.

mod execution;
mod key_table;
mod memory;
mod operator;
mod pipeline;
mod subplan;
mod write;

pub use execution::{Execution, Settings};
pub use memory::MemoryBudget;
pub use write::{Changes, ReservedIds, related_tables};
