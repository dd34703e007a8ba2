//! Transactions append their own numbers to lists, and read the lists. The final lists give the
//! order of all writes, and so each read lies after one write and before the next. An order of
//! events must exist that explains it all.
//!
//! Under `REPEATABLE READ` a transaction is two events, its snapshot and its commit. A fractured
//! or unrepeatable read then makes a cycle. Under `SERIALIZABLE` it is one, so write skew does too.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;

use super::{Client, DEADLOCK, cramped_database, race, seeds};

const CLIENTS: usize = 6;
const TRANSACTIONS_EACH: usize = 30;
const KEYS: usize = 24;
const EVENTS: usize = 2 * CLIENTS * TRANSACTIONS_EACH;

/// Numbers of transactions.
type List = Vec<usize>;

#[derive(Default)]
struct Transaction {
    committed: bool,
    appends: Vec<usize>,
    reads: Vec<(usize, List)>,
}

#[test]
fn repeatable_read_has_snapshots_and_loses_no_update() {
    seeds().for_each(|seed| check(seed, "REPEATABLE READ"));
}

#[test]
fn serializable_has_a_serial_order() {
    seeds().for_each(|seed| check(seed, "SERIALIZABLE"));
}

/// The checker can tell.
#[test]
#[should_panic(expected = "unexplained")]
fn read_committed_has_no_snapshots() {
    (0..100).for_each(|seed| check(seed, "READ COMMITTED"));
}

fn check(seed: u64, isolation: &str) {
    let database = cramped_database(seed);
    let mut judge = Client::new(&database, seed, Rng::with_seed(seed));
    // The padding spreads the rows over several blocks.
    judge.run(
        "CREATE TABLE list (k INT PRIMARY KEY, length INT, items TEXT, padding TEXT, KEY (length))",
    );
    let histories = race(&database, seed, CLIENTS, |client_number, client| {
        client.run(&format!("SET SESSION TRANSACTION ISOLATION LEVEL {isolation}"));
        let play = |at| {
            let mut transaction = Transaction::default();
            _ = transaction.play(client_number * TRANSACTIONS_EACH + at, client);
            transaction
        };
        (0..TRANSACTIONS_EACH).map(play).collect::<Vec<_>>()
    });
    let history: Vec<_> = histories.into_iter().flatten().collect();
    let lists = read_lists(&mut judge, "", 0..KEYS).unwrap();

    let commit = |number: usize| 2 * number;
    let snapshot = |number: usize| 2 * number + usize::from(isolation != "SERIALIZABLE");
    let mut order = Vec::new();
    for (key, list) in &lists {
        let committed = history.iter().enumerate().filter(|(_, it)| it.committed);
        let appends = committed.flat_map(|(number, it)| {
            it.appends.iter().filter(|&appended| appended == key).map(move |_| number)
        });
        let mut kept = list.clone();
        kept.sort_unstable();
        assert_eq!(kept, appends.collect::<List>(), "seed {seed}: list {key}");
        order.extend(list.windows(2).map(|pair| (commit(pair[0]), commit(pair[1]))));
    }
    for (number, transaction) in history.iter().enumerate() {
        order.push((snapshot(number), commit(number)));
        if number % TRANSACTIONS_EACH > 0 {
            order.push((commit(number - 1), snapshot(number)));
        }
        for (key, seen) in &transaction.reads {
            let others = seen.iter().take_while(|&&writer| writer != number).count();
            let list = &lists[key];
            assert!(list.starts_with(&seen[..others]), "seed {seed}: {seen:?} of {list:?}");
            // A row that it has written shows as it is now, and not as in the snapshot.
            if others == seen.len() {
                order.extend(seen.last().map(|&writer| (commit(writer), snapshot(number))));
                order.extend(list.get(others).map(|&writer| (snapshot(number), commit(writer))));
            }
        }
    }
    assert_eq!(unexplained(order), [], "seed {seed}: unexplained");
}

impl Transaction {
    fn play(&mut self, number: usize, client: &mut Client) -> Result<(), u16> {
        client.run("BEGIN");
        // Few keys are in use at a time, and new ones keep coming.
        let first = number % TRANSACTIONS_EACH * (KEYS - 5) / TRANSACTIONS_EACH;
        for _ in 0..client.rng.u8(1..6) {
            let key = first + client.rng.usize(..5);
            let (hint, keys) = match client.rng.u8(..7) {
                0 | 1 => ("", key..key + 1),
                2 => ("IGNORE INDEX (length)", first..key + 1),
                3 => ("FORCE INDEX (length)", first..key + 1),
                _ => {
                    let sql = format!(
                        "INSERT INTO list VALUES ({key}, 1, '{number}', REPEAT('x', 2000))
                         ON DUPLICATE KEY UPDATE items = CONCAT(items, ' {number}'), length = length + 1"
                    );
                    client.attempt(&sql, &[DEADLOCK])?;
                    self.appends.push(key);
                    continue;
                }
            };
            for (key, list) in read_lists(client, hint, keys)? {
                let own = list.iter().filter(|&&writer| writer == number).count();
                let appended = self.appends.iter().filter(|&&appended| appended == key).count();
                assert_eq!(own, appended, "seed {}: {number} reads {list:?}", client.seed);
                self.reads.push((key, list));
            }
        }
        self.committed = client.rng.u8(..8) > 0;
        client.run(if self.committed { "COMMIT" } else { "ROLLBACK" });
        Ok(())
    }
}

/// A key without a row has an empty list.
fn read_lists(
    client: &mut Client,
    hint: &str,
    keys: Range<usize>,
) -> Result<BTreeMap<usize, List>, u16> {
    let filter = match keys.len() {
        1 => format!("k = {}", keys.start),
        _ => format!("k >= {} AND k < {}", keys.start, keys.end),
    };
    let sql = format!("SELECT k, items FROM list {hint} WHERE length > 0 AND {filter}");
    let mut lists: BTreeMap<_, _> = keys.map(|key| (key, List::new())).collect();
    for row in client.rows(&sql, &[DEADLOCK])? {
        let list = row[1].split(' ').map(|number| number.parse().unwrap()).collect();
        let earlier = lists.insert(row[0].parse().unwrap(), list);
        assert_eq!(earlier, Some(List::new()), "seed {}: {sql} gave {row:?}", client.seed);
    }
    Ok(lists)
}

/// Of pairs of events that must come in this order, those that no order can satisfy.
fn unexplained(mut order: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    order.retain(|(before, after)| before != after);
    loop {
        let (mut leads, mut follows) = ([false; EVENTS], [false; EVENTS]);
        for &(before, after) in &order {
            (leads[before], follows[after]) = (true, true);
        }
        if order.extract_if(.., |(before, after)| !follows[*before] || !leads[*after]).count() == 0
        {
            return order;
        }
    }
}

#[test]
fn only_a_cycle_is_unexplained() {
    assert_eq!(unexplained(vec![(0, 1), (1, 2), (0, 2), (2, 2)]), []);
    assert_eq!(unexplained(vec![(0, 1), (1, 2), (2, 1), (2, 3)]), [(1, 2), (2, 1)]);
}
