//! Generated queries must get the same answers however they are planned and batched.

use rutile_generator::Case;
use rutile_script::{Answer, Connection, Server};

use crate::modes::{Engine, Mode};

const SEEDS: u64 = 4;
const DUPLICATE_KEY: u16 = 1062;

#[test]
fn plans_and_batches_do_not_show() {
    for seed in 0..SEEDS {
        let Case { setup, probes } = Case::new(seed);
        let modes = [Mode::Text, Mode::OptimizerOff, Mode::Batches(3)];
        let mut engines = modes.map(|mode| Engine::start(mode).unwrap());
        let [usual, others @ ..] = &mut engines.each_mut().map(|it| it.connect().unwrap());
        for sql in setup.iter().chain(probes.iter().flatten()) {
            let replay = || format!("seed {seed}:\n{};\n{sql};", setup.join(";\n"));
            let expected = usual.run(sql).unwrap();
            if let Answer::Error { code, message } = &expected {
                assert_eq!(*code, DUPLICATE_KEY, "{message}, with {}", replay());
            }
            for (other, mode) in others.iter_mut().zip(&modes[1..]) {
                let found = other.run(sql).unwrap().lines(sql);
                assert_eq!(found, expected.lines(sql), "in mode {mode:?}, with {}", replay());
            }
        }
    }
}
