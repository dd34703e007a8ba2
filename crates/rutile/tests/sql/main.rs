//! Plays the scripts of this folder on the engine, once in each mode, and compares the answers with
//! those recorded. `crates/script` describes the format.
//!
//! `SCRIPTS=joins,views cargo test --test sql text` plays two scripts in one mode. A script
//! from elsewhere is named by its absolute path.

mod client;
mod generated;
mod lifecycle;
mod limits;
mod modes;
mod races;
mod stress;

use std::env;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rutile_script::{Script, all_scripts, play};

use modes::{Engine, Mode};

#[test]
fn text() {
    check(Mode::Text);
}

#[test]
fn prepared() {
    check(Mode::Prepared);
}

#[test]
fn warm_plan_cache() {
    check(Mode::WarmPlanCache);
}

#[test]
fn optimizer_off() {
    check(Mode::OptimizerOff);
}

#[test]
fn batches_of_one() {
    check(Mode::Batches(1));
}

#[test]
fn batches_of_three() {
    check(Mode::Batches(3));
}

#[test]
fn on_a_task() {
    check(Mode::OnTask);
}

#[test]
fn restarts() {
    check(Mode::Restarts);
}

fn check(mode: Mode) {
    let path_of = |name: &str| match name.ends_with(".sql") {
        true => PathBuf::from(name),
        false => format!("{}/tests/sql/{name}.sql", env!("CARGO_MANIFEST_DIR")).into(),
    };
    let paths = match env::var("SCRIPTS") {
        Ok(names) => names.split(',').map(path_of).collect(),
        Err(_) => all_scripts().unwrap(),
    };
    let mut report = String::new();
    for path in paths {
        if let Err(error) = compare(&path, mode, &mut report) {
            writeln!(report, "{}: {error:#}\n", path.display()).unwrap();
        }
    }
    assert!(report.is_empty(), "in mode {mode:?}, - is recorded and + is Rutile:\n\n{report}");
}

fn compare(path: &Path, mode: Mode, report: &mut String) -> Result<()> {
    let script = Script::read(path)?;
    if !mode.suits(&script) {
        return Ok(());
    }
    let name = path.file_name().unwrap_or_default().display();
    let heard = |index: usize, lines: Vec<String>, message: &str| {
        let step = &script.steps[index];
        if lines == step.answer || (step.is_rutiles_own && mode == Mode::OptimizerOff) {
            return;
        }
        writeln!(report, "{name}:{}: {}", step.line, step.sql).unwrap();
        let common = lines.iter().zip(&step.answer).take_while(|(a, b)| a == b).count();
        for (sign, lines) in [('-', &step.answer), ('+', &lines)] {
            lines[common..].iter().for_each(|line| writeln!(report, "  {sign} {line}").unwrap());
        }
        writeln!(report, "{}", format!("    {message}").trim_end()).unwrap();
    };
    play(&script, &mut Engine::start(mode)?, |_| true, heard)
}
