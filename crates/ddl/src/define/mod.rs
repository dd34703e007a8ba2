//! From the syntax of a definition to a [`rutile_catalog::Table`], with MySQL's rules and limits.
//! Nothing here reads or writes the store.

pub mod collation;
pub mod column;
pub mod data_type;
pub mod draft;
pub mod expression;
pub mod foreign_key;
pub mod index;
pub mod key_expression;
pub mod names;
pub mod options;
mod print;
