//! The plan of each kind of statement.

mod alter_columns;
mod alter_table;
mod create_table;
mod database;
mod relatives;
mod storage;
mod table;
mod view;
