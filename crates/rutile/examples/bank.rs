//! Moves money between accounts in a transaction: `cargo run --example bank`.

use rutile::{Database, Value};

fn main() -> rutile::Result<()> {
    // `Database::open("bank-data")` would keep it on disk.
    let database = Database::in_memory()?;
    let mut session = database.session()?;
    session.execute_script(
        "CREATE DATABASE bank;
         USE bank;
         CREATE TABLE account (owner VARCHAR(20) PRIMARY KEY, balance DECIMAL(12, 2) NOT NULL);
         INSERT INTO account VALUES ('Ada', 100), ('Grace', 50);",
    )?;

    session.execute("BEGIN")?;
    for (owner, change) in [("Ada", "-12.50"), ("Grace", "12.50")] {
        session.execute_with(
            "UPDATE account SET balance = balance + ? WHERE owner = ?",
            &[Value::Decimal(change.into()), owner.into()],
        )?;
    }
    session.execute("COMMIT")?;

    for row in session.query("SELECT owner, balance FROM account ORDER BY owner")? {
        println!("{} has {}", row.get::<String>("owner")?, row.get::<String>("balance")?);
    }
    database.close()
}
