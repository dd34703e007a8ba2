//! SQL test scripts, and how they are played. It knows nothing of any server: the recorder plays a
//! script on MySQL, and the tests play it on Rutile.
//!
//! A script is plain SQL. A statement ends with `;` at the end of a line, and `cargo xtask record`
//! writes its answer below it, on lines that start with `#>`. A plain OK has none.
//!
//! ```text
//! SELECT id, name FROM t FOR UPDATE;
//! #> id: int, name: varchar
//! #> | 1 | anatase |
//! -- @connection b
//! DELETE FROM t;
//! #> blocks
//! -- @connection a
//! COMMIT;
//! #> b resumes: affected 1
//! ```
//!
//! | Directive | Meaning |
//! |---|---|
//! | `-- @connection NAME` | What follows runs on this connection. A script starts on `a`. |
//! | `-- @times out` | The next statement is left to wait for its lock until it gives up. |
//! | `-- @rutile` | The next answer is Rutile's own, like a plan. MySQL never sees the statement. |
//! | `-- @no restarts` | The script depends on something that a restart may forget. |
//!
//! Each script starts in an empty database `test`. It must drop any other that it creates, and
//! restore any global variable that it sets.

mod answer;
mod play;

use std::path::{Path, PathBuf};
use std::{fs, mem};

use anyhow::{Context, Result, bail, ensure};

pub use answer::Answer;
pub use play::{Connection, Server, play};

const ANSWER_MARK: &str = "#>";

#[derive(Debug, Default)]
pub struct Script {
    pub steps: Vec<Step>,
    pub forbids_restarts: bool,
    /// The comments after the last statement.
    tail: String,
}

#[derive(Debug, Default)]
pub struct Step {
    /// Without the `;`.
    pub sql: String,
    pub line: usize,
    pub connection: String,
    pub times_out: bool,
    pub is_rutiles_own: bool,
    /// The recorded lines, without their marks.
    pub answer: Vec<String>,
    /// The statement and the comments above it, as written.
    text: String,
}

/// The project's scripts, in order of name.
pub fn all_scripts() -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../rutile/tests/sql"))? {
        paths.push(entry?.path().canonicalize()?);
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "sql"));
    paths.sort();
    Ok(paths)
}

impl Script {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&fs::read_to_string(path)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let (mut script, mut step, mut connection) = (Self::default(), Step::default(), "a");
        for (line, number) in text.lines().zip(1..) {
            let (bare, between) = (line.trim(), step.sql.is_empty());
            if let Some(answer) = line.strip_prefix(ANSWER_MARK) {
                let last = script.steps.last_mut().filter(|_| between);
                let last = last.with_context(|| format!("line {number} answers no statement"))?;
                last.answer.push(answer.trim_start().to_owned());
                continue;
            }
            step.text.extend([line, "\n"]);
            if between && let Some(directive) = bare.strip_prefix("-- @") {
                match directive.split_whitespace().collect::<Vec<_>>()[..] {
                    ["connection", name] => connection = name,
                    ["times", "out"] => step.times_out = true,
                    ["rutile"] => step.is_rutiles_own = true,
                    ["no", "restarts"] => script.forbids_restarts = true,
                    _ => bail!("line {number} has an unknown directive"),
                }
            }
            if between && (bare.is_empty() || bare.starts_with("--") || bare.starts_with('#')) {
                continue;
            }
            if between {
                step.line = number;
            }
            match line.trim_end().strip_suffix(';') {
                Some(end) => {
                    step.sql.push_str(end);
                    step.connection = connection.to_owned();
                    script.steps.push(mem::take(&mut step));
                }
                None => step.sql.extend([line, "\n"]),
            }
        }
        ensure!(step.sql.is_empty(), "the statement on line {} has no `;`", step.line);
        script.tail = step.text;
        Ok(script)
    }

    /// The file, with the answers that the steps hold now.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for step in &self.steps {
            text.push_str(&step.text);
            text.extend(step.answer.iter().flat_map(|line| [ANSWER_MARK, " ", line, "\n"]));
        }
        text + &self.tail
    }

    pub fn has_one_connection(&self) -> bool {
        self.steps.iter().all(|step| step.connection == self.steps[0].connection)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_written_as_it_was_read() {
        let text = "-- Title\n\nSELECT\n  1;\n#> 1: bigint\n#> | 1 |\n\
                    -- @connection b\n-- @rutile\nDO 1;\nDO 2;\n-- End\n";
        let script = Script::parse(text).unwrap();
        assert_eq!(script.text(), text);
        let steps = script.steps.iter();
        let seen: Vec<_> =
            steps.map(|s| (&*s.sql, s.line, &*s.connection, s.is_rutiles_own)).collect();
        assert_eq!(
            seen,
            [("SELECT\n  1", 3, "a", false), ("DO 1", 9, "b", true), ("DO 2", 10, "b", false)]
        );
    }

    #[test]
    fn mistakes_are_refused() {
        for text in ["#> error 1", "SELECT 1", "-- @conection b", "SELECT 1\n#> x\nDO 1;"] {
            assert!(Script::parse(text).is_err(), "{text}");
        }
    }
}
