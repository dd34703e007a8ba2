//! Turns a seed into small tables and queries on them, as SQL text. It knows nothing of any server.
//!
//! SQL determines the answer to each query, so two servers, or two plans, that disagree have found
//! a bug. Whatever a server may choose is kept out of sight:
//!
//! - Which of `'a'`, `'A'` and `'á'` stands for its group: such a string is folded before use.
//! - The order of ties: a `LIMIT` or a `ROWS` frame comes with a total order.
//! - The order of evaluation: no expression can fail, and sums of doubles are exact.

mod expr;
mod query;
mod schema;
mod value;
mod write;

use fastrand::Rng;

use schema::Table;

const PROBES_PER_CASE: usize = 100;

#[derive(Debug, PartialEq)]
pub struct Case {
    /// Creates and fills the tables, in an empty database.
    pub setup: Vec<String>,
    /// Each is a query, or a write and a read that are rolled back, so it replays without the rest.
    pub probes: Vec<Vec<String>>,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let mut generator = Generator {
            rng: Rng::with_seed(seed),
            tables: Vec::new(),
            aliases: 0,
            is_writing: false,
        };
        let setup = generator.setup();
        Self { setup, probes: (0..PROBES_PER_CASE).map(|_| generator.probe()).collect() }
    }
}

struct Generator {
    rng: Rng,
    tables: Vec<Table>,
    /// How many this probe has used.
    aliases: usize,
    /// In a write, the warning of a lossy conversion is an error, on whichever rows are visited.
    is_writing: bool,
}

impl Generator {
    fn probe(&mut self) -> Vec<String> {
        (self.aliases, self.is_writing) = (0, self.one_in(8));
        if self.is_writing { self.write() } else { vec![self.query()] }
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// `text` once in `count` times, and otherwise nothing.
    fn sometimes(&mut self, count: usize, text: &'static str) -> &'static str {
        if self.one_in(count) { text } else { "" }
    }

    /// From one to `most` items, with commas between them.
    fn list(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        (0..self.rng.usize(1..=most)).map(|_| item(self)).collect::<Vec<_>>().join(", ")
    }

    fn alias(&mut self) -> String {
        self.aliases += 1;
        format!("r{}", self.aliases)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_alone_decides_the_case() {
        for seed in 0..20 {
            assert_eq!(Case::new(seed), Case::new(seed));
            assert_ne!(Case::new(seed), Case::new(seed + 1));
        }
    }
}
