//! The file that tells clients how to reach a server, in the format of MySQL's option files.
//!
//! ```text
//! [client]
//! host=127.0.0.1
//! port=4000
//! user=root
//! password=...
//! ```
//!
//! A server keeps its file locked while it runs. The shell trusts only a locked file, so it never
//! offers the password to whatever else has taken the port of a stopped server.

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::private_file;

const GROUP: &str = "[client]";
/// Characters, and the letters that stand for them after a backslash.
const ESCAPES: [(char, char); 8] = [
    ('\\', '\\'),
    ('"', '"'),
    ('\'', '\''),
    ('\n', 'n'),
    ('\r', 'r'),
    ('\t', 't'),
    ('\u{8}', 'b'),
    (' ', 's'),
];

/// The lines of an option file. Those that a person has added are kept.
#[derive(Default)]
pub struct OptionFile(Vec<String>);

pub fn path_in(data_dir: &Path) -> PathBuf {
    data_dir.join("client.cnf")
}

/// Where a server without a data directory puts its file: a place that no other user controls.
pub fn path_for_port(port: u16) -> Result<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let directory = std::env::temp_dir().join(format!("rutile-{user}"));
    if let Ok(found) = fs::symlink_metadata(&directory) {
        ensure!(
            found.is_dir() && found.uid() == user && private_file::is_private(&found.permissions()),
            "{} is not a private directory of yours; remove it or set TMPDIR",
            directory.display()
        );
    }
    Ok(directory.join(format!("{port}.cnf")))
}

impl OptionFile {
    /// A missing file reads as empty.
    pub fn read(path: &Path) -> Result<Self> {
        let text = private_file::read(path)?.unwrap_or_default();
        Ok(Self(text.lines().map(String::from).collect()))
    }

    /// The file at `path`, if its server is running.
    pub fn read_live(path: &Path) -> Option<Self> {
        let locked = File::open(path).ok()?.try_lock_shared();
        matches!(locked, Err(TryLockError::WouldBlock)).then(|| Self::read(path).ok())?
    }

    /// Writes the file, which stays locked until the result is dropped.
    pub fn publish(&self, path: &Path) -> Result<File> {
        let file = private_file::write(path, &(self.0.join("\n") + "\n"))?;
        file.lock().with_context(|| format!("cannot lock {}", path.display()))?;
        Ok(file)
    }

    pub fn get(&self, key: &str) -> Option<String> {
        let line = &self.0[self.find(key)?];
        line.split_once('=').map(|(_, value)| unquote(value))
    }

    pub fn set(&mut self, key: &str, value: Option<&str>) {
        while let Some(line) = self.find(key) {
            self.0.remove(line);
        }
        if let Some(value) = value {
            let group = self.0.iter().position(|line| is_group(line)).unwrap_or_else(|| {
                self.0.push(GROUP.into());
                self.0.len() - 1
            });
            self.0.insert(group + 1, format!("{key}={}", quote(value)));
        }
    }

    /// The last line of the client group that sets `key`.
    fn find(&self, key: &str) -> Option<usize> {
        let (mut in_group, mut found) = (false, None);
        for (number, line) in self.0.iter().enumerate() {
            if line.trim_start().starts_with('[') {
                in_group = is_group(line);
            } else if in_group && line.split('=').next().is_some_and(|name| name.trim() == key) {
                found = Some(number);
            }
        }
        found
    }
}

fn is_group(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case(GROUP)
}

/// Plain values go bare, as some readers of these files know nothing of quotes or escapes.
fn quote(value: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-/:".contains(c);
    if !value.is_empty() && value.chars().all(is_plain) {
        return value.into();
    }
    let mut quoted = String::from('"');
    for character in value.chars() {
        match ESCAPES.iter().find(|(plain, _)| *plain == character && !" '".contains(character)) {
            Some(&(_, letter)) => quoted.extend(['\\', letter]),
            None => quoted.push(character),
        }
    }
    quoted + "\""
}

fn unquote(value: &str) -> String {
    let value = value.trim();
    let (quote, body) = match value.chars().next() {
        Some(quote @ ('"' | '\'')) => (Some(quote), &value[1..]),
        _ => (None, value.split('#').next().unwrap_or_default().trim_end()),
    };
    let (mut plain, mut characters) = (String::new(), body.chars().peekable());
    while let Some(character) = characters.next().filter(|&character| Some(character) != quote) {
        let escape = ESCAPES.iter().find(|(_, letter)| characters.peek() == Some(letter));
        match escape {
            Some(&(escaped, _)) if character == '\\' => {
                plain.push(escaped);
                characters.next();
            }
            _ => plain.push(character),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_value_survives_quoting() {
        let mut random = fastrand::Rng::with_seed(1);
        let alphabet: Vec<char> = "ans \t\r\n\u{8}#;='\"\\é[".chars().collect();
        for _ in 0..5000 {
            let length = random.usize(..6);
            let value: String = (0..length).map(|_| random.choice(&alphabet).unwrap()).collect();
            assert_eq!(unquote(&quote(&value)), value);
        }
    }

    #[test]
    fn edits_by_hand_are_read_and_kept() {
        let text = "[mysqld]\nport=1\n[client]\npassword = new # changed\nport=2\n[mysql]\nport=3";
        let mut file = OptionFile(text.lines().map(String::from).collect());
        file.set("port", Some("4"));
        assert_eq!(file.get("password").as_deref(), Some("new"));
        assert_eq!(
            file.0.join("\n"),
            "[mysqld]\nport=1\n[client]\nport=4\npassword = new # changed\n[mysql]\nport=3"
        );
    }
}
