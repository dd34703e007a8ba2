//! Rutile, a MySQL-compatible SQL database, inside your own program. This is the engine that the
//! server runs; it knows nothing of sockets or passwords, and needs no asynchronous runtime.
//!
//! ```
//! let database = rutile::Database::in_memory()?;
//! let mut session = database.session()?;
//! session.execute_script(
//!     "CREATE DATABASE shop;
//!      USE shop;
//!      CREATE TABLE item (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(40));",
//! )?;
//! session.execute_with("INSERT INTO item (name) VALUES (?)", &["anatase".into()])?;
//!
//! let rows = session.query("SELECT id, name FROM item")?;
//! assert_eq!(rows[0].get::<i64>("id")?, 1);
//! assert_eq!(rows[0].get::<String>(1)?, "anatase");
//!
//! let error = session.execute("INSERT INTO item VALUES (1, 'brookite')").unwrap_err();
//! assert_eq!(error.code(), 1062);
//! # Ok::<(), rutile::Error>(())
//! ```

#![warn(missing_docs)]

mod error;
mod rows;
mod session;
mod value;

use std::path::Path;

pub use error::{Error, Result};
pub use rows::{ColumnKey, Row, Rows};
#[doc(hidden)]
pub use rutile_engine as engine;
pub use session::{Session, Summary};
pub use value::{FromValue, Value};

/// An open database, which threads may share. Dropping it closes it.
pub struct Database(engine::Database);

impl Database {
    /// Opens the database in `directory`, and creates it if there is none. Only one process at a
    /// time may have it open.
    pub fn open(directory: impl AsRef<Path>) -> Result<Self> {
        engine::Database::open(directory.as_ref()).map(Self).map_err(Error)
    }

    /// Makes an empty database that is gone once closed.
    pub fn in_memory() -> Result<Self> {
        engine::Database::in_memory().map(Self).map_err(Error)
    }

    /// Starts a session as `root`, with no current database.
    pub fn session(&self) -> Result<Session> {
        self.0.node().session().map(Session::new).map_err(Error)
    }

    /// Closes the database and reports any failure. Sessions that remain give errors from then on.
    pub fn close(self) -> Result<()> {
        self.0.close().map_err(Error)
    }
}
