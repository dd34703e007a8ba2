//! MySQL 8.4's SQL, from bytes to a syntax tree. It knows nothing about the catalog, types or values.

pub mod ast;
