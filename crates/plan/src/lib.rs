//! Bound expressions, their evaluator, and logical and physical plans. It knows nothing of syntax
//! or of the bodies of functions.
//!
//! ```text
//! syntax tree --binder--> Statement<Logical> --optimizer--> Statement<Physical> --exec--> rows
//! ```
//!
//! Plans are immutable and hold no values of parameters, so sessions share them.

mod compare;
mod evaluate;
mod expr;
mod function;
mod in_list;
pub mod logical;
pub mod physical;
mod statement;
mod table_function;
pub mod window;

pub use evaluate::{Environment, Selection, evaluate, evaluate_value, select};
pub use expr::*;
pub use function::*;
pub use in_list::SortedLists;
pub use logical::Logical;
pub use physical::Physical;
pub use statement::*;
pub use table_function::*;
