//! Random writes to a family of tables, while indexes come and go. Every snapshot must keep all
//! the constraints, and every index must agree with the rows.

use std::collections::BTreeSet;

use fastrand::Rng;
use rutile_script::Answer;

use super::{Client, DEADLOCK, cramped_database, race, seeds};

const WRITERS: usize = 6;
const TRANSACTIONS_EACH: usize = 30;
const AUDITS: usize = 10;

/// A deadlock, a duplicate, a missing parent, and a duplicate that a cascade would make.
const REFUSALS: [u16; 4] = [DEADLOCK, 1062, 1452, 1761];
const NO_SUCH_INDEX: u16 = 1176;
const INDEX_IS_NEWER_THAN_SNAPSHOT: u16 = 1412;

const TABLES: [&str; 4] = [
    "CREATE TABLE parent (id INT PRIMARY KEY, u INT NOT NULL, v INT NOT NULL, UNIQUE (u))",
    "CREATE TABLE child (id INT PRIMARY KEY, u INT NOT NULL, v INT NOT NULL, p INT, UNIQUE (u),
       KEY (p), FOREIGN KEY (p) REFERENCES parent (u) ON DELETE CASCADE ON UPDATE CASCADE)",
    "CREATE TABLE leaf (id INT PRIMARY KEY, u INT NOT NULL, v INT NOT NULL, p INT, UNIQUE (u),
       KEY (p), FOREIGN KEY (p) REFERENCES child (id) ON DELETE SET NULL ON UPDATE CASCADE)",
    "CREATE TABLE ticket (id INT AUTO_INCREMENT PRIMARY KEY, v INT)",
];
const FAMILY: [&str; 3] = ["parent", "child", "leaf"];

#[test]
fn indexes_and_keys_hold_in_every_snapshot() {
    seeds().for_each(check);
}

fn check(seed: u64) {
    let database = cramped_database(seed);
    let mut judge = Client::new(&database, seed, Rng::with_seed(seed));
    TABLES.iter().for_each(|sql| judge.run(sql));
    let tickets = race(&database, seed, WRITERS + 2, |number, client| {
        let mut tickets = Tickets::default();
        match number {
            0 => (0..AUDITS).for_each(|_| audit(client)),
            1 => (0..AUDITS).for_each(|_| change_schema(client)),
            _ => (0..TRANSACTIONS_EACH).for_each(|_| _ = transact(client, &mut tickets)),
        }
        tickets
    });
    audit(&mut judge);

    let issued: Vec<_> = tickets.iter().flat_map(|tickets| &tickets.issued).collect();
    assert_eq!(issued.iter().collect::<BTreeSet<_>>().len(), issued.len(), "seed {seed}");
    let mut committed: Vec<_> = tickets.into_iter().flat_map(|it| it.committed).collect();
    committed.sort_unstable();
    let stored = judge.rows("SELECT id FROM ticket ORDER BY id", &[]).unwrap();
    let stored: Vec<u64> = stored.iter().map(|row| row[0].parse().unwrap()).collect();
    assert_eq!(stored, committed, "seed {seed}");
}

/// The `AUTO_INCREMENT` ids that one client was told of.
#[derive(Default)]
struct Tickets {
    issued: Vec<u64>,
    committed: Vec<u64>,
}

fn transact(client: &mut Client, tickets: &mut Tickets) -> Result<(), u16> {
    let levels = ["READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"];
    let level = client.rng.choice(levels).unwrap();
    client.run(&format!("SET TRANSACTION ISOLATION LEVEL {level}"));
    if client.rng.u8(..4) == 0 {
        let sql = random_write(&mut client.rng);
        return client.attempt(&sql, &REFUSALS).map(drop);
    }
    client.run("BEGIN");
    client.run("SAVEPOINT s");
    let (mut ids, mut ids_at_savepoint) = (Vec::new(), 0);
    for _ in 0..client.rng.u8(1..8) {
        match client.rng.u8(..12) {
            0 => {
                client.run("SAVEPOINT s");
                ids_at_savepoint = ids.len();
            }
            1 => {
                client.run("ROLLBACK TO s");
                ids.truncate(ids_at_savepoint);
            }
            2 => {
                let answer =
                    client.attempt("INSERT INTO ticket (v) VALUES (1), (2)", &[DEADLOCK])?;
                let Answer::Done { insert_id, .. } = answer else { panic!("an insert gave rows") };
                ids.extend([insert_id, insert_id + 1]);
                tickets.issued.extend([insert_id, insert_id + 1]);
            }
            // Its own writes lie over the snapshot, in the rows and in the indexes alike.
            3 | 4 if level != "READ COMMITTED" => {
                let table = client.rng.choice(FAMILY).unwrap();
                read_by_each_index(client, table)?;
            }
            _ => {
                let sql = random_write(&mut client.rng);
                if client.attempt(&sql, &REFUSALS).err() == Some(DEADLOCK) {
                    return Err(DEADLOCK);
                }
            }
        }
    }
    if client.rng.u8(..5) == 0 {
        client.run("ROLLBACK");
    } else {
        client.run("COMMIT");
        tickets.committed.extend(ids);
    }
    Ok(())
}

fn random_write(rng: &mut Rng) -> String {
    let table = rng.choice(FAMILY).unwrap();
    let columns = &["id", "u", "v", "p"][..if table == "parent" { 3 } else { 4 }];
    let mut row = || {
        let values: Vec<_> = columns.iter().map(|_| rng.u8(..12).to_string()).collect();
        format!("({})", values.join(", "))
    };
    let (row, other_row) = (row(), row());
    let (by, low) = (rng.choice(columns).unwrap(), rng.u8(..12));
    let filter = match rng.u8(..3) {
        0 => format!("{by} BETWEEN {low} AND {}", low + 2),
        _ => format!("{by} = {low}"),
    };
    let (column, step) = (rng.choice(columns).unwrap(), rng.u8(1..12));
    let assignment = format!("{column} = ({column} + {step}) % 12");
    match rng.u8(..11) {
        0 | 1 => format!("INSERT INTO {table} VALUES {row}"),
        2 | 3 => format!("INSERT IGNORE INTO {table} VALUES {row}, {other_row}"),
        4 => format!("REPLACE INTO {table} VALUES {row}"),
        5 | 6 => format!("INSERT INTO {table} VALUES {row} ON DUPLICATE KEY UPDATE {assignment}"),
        7 => format!("UPDATE {table} SET {assignment} WHERE {filter}"),
        8 => format!("UPDATE IGNORE {table} SET {assignment} WHERE {filter}"),
        9 => format!("DELETE FROM {table} WHERE {filter} ORDER BY {by} DESC LIMIT 2"),
        _ => format!(
            "UPDATE parent a JOIN child b ON b.p = a.u SET a.v = b.v, b.v = {step} WHERE b.id < {low}"
        ),
    }
}

/// Rewrites the tickets, and then adds or drops an index.
fn change_schema(client: &mut Client) {
    let ty = client.rng.choice(["INT", "CHAR(9)"]).unwrap();
    _ = client.attempt(&format!("ALTER TABLE ticket MODIFY v {ty}"), &[DEADLOCK]);
    let table = client.rng.choice(FAMILY).unwrap();
    if client.attempt(&format!("CREATE INDEX v ON {table} (v)"), &[DEADLOCK, 1061]).is_err() {
        _ = client.attempt(&format!("DROP INDEX v ON {table}"), &[DEADLOCK, 1091]);
    }
}

fn audit(client: &mut Client) {
    client.run("START TRANSACTION WITH CONSISTENT SNAPSHOT");
    let [Ok(parent), Ok(child), Ok(leaf)] = FAMILY.map(|table| read_by_each_index(client, table))
    else {
        return client.run("ROLLBACK");
    };
    client.run("COMMIT");
    let seed = client.seed;
    for rows in [&parent, &child, &leaf] {
        let unique: BTreeSet<_> = rows.iter().map(|row| &row[1]).collect();
        assert_eq!(unique.len(), rows.len(), "seed {seed}: {rows:?}");
    }
    for (children, parents, key) in [(&child, &parent, 1), (&leaf, &child, 0)] {
        for row in children.iter().filter(|row| !row[3].is_empty()) {
            let has_parent = parents.iter().any(|parent| parent[key] == row[3]);
            assert!(has_parent, "seed {seed}: {row:?} is not a child of {parents:?}");
        }
    }
}

/// The table's rows, which must be the same through each of its indexes.
fn read_by_each_index(client: &mut Client, table: &str) -> Result<Vec<Vec<String>>, u16> {
    let mut rows = client.rows(&format!("SELECT * FROM {table} USE INDEX ()"), &[DEADLOCK])?;
    rows.sort();
    let indexes = &[(1, "u"), (2, "v"), (3, "p")][..if table == "parent" { 2 } else { 3 }];
    for &(at, index) in indexes {
        let is_covered = client.rng.bool();
        let columns = if is_covered { format!("id, {index}") } else { "*".to_owned() };
        let sql = format!("SELECT {columns} FROM {table} FORCE INDEX ({index}) WHERE {index} >= 0");
        let mut found =
            match client.rows(&sql, &[DEADLOCK, NO_SUCH_INDEX, INDEX_IS_NEWER_THAN_SNAPSHOT]) {
                Err(NO_SUCH_INDEX | INDEX_IS_NEWER_THAN_SNAPSHOT) if index == "v" => continue,
                Err(code) if code != DEADLOCK => panic!("seed {}: {sql}: {code}", client.seed),
                found => found?,
            };
        found.sort();
        let expected = rows.iter().filter(|row| !row[at].is_empty()).map(|row| match is_covered {
            true => vec![row[0].clone(), row[at].clone()],
            false => row.clone(),
        });
        assert_eq!(found, expected.collect::<Vec<_>>(), "seed {}: {sql}", client.seed);
    }
    Ok(rows)
}
