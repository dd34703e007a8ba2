//! Cuts input into statements, knowing only quotes and comments.
//!
//! Input is bytes, as dumps hold binary data in their strings. A statement is passed on exactly as
//! written, less the blanks and comments before it. A `/*! ... */` comment is code to the server, and
//! so it is here. Statements are found one at a time, because running one may change `sql_mode`, and
//! with that the meaning of a backslash in the next.

use std::mem;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Debug, PartialEq)]
pub enum Item {
    Statement {
        sql: Vec<u8>,
        line: usize,
        vertical: bool,
    },
    Help,
    Quit,
    /// Input that cannot be cut without guessing.
    Unclear {
        line: usize,
        why: &'static str,
    },
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Code,
    Quote(u8),
    Comment,
}

pub struct Splitter {
    input: Vec<u8>,
    position: usize,
    /// The number of the line at `position`.
    line: usize,
    within: Within,
    delimiter: Vec<u8>,
    statement: Vec<u8>,
    first_line: usize,
}

impl Default for Splitter {
    fn default() -> Self {
        Self {
            input: Vec::new(),
            position: 0,
            line: 1,
            within: Within::Code,
            delimiter: b";".to_vec(),
            statement: Vec::new(),
            first_line: 1,
        }
    }
}

impl Splitter {
    /// Takes whole lines, once [`next`](Self::next) has used up those before.
    pub fn feed(&mut self, lines: &[u8]) {
        let unmarked = lines.strip_prefix(BYTE_ORDER_MARK).filter(|_| self.is_idle());
        unmarked.unwrap_or(lines).clone_into(&mut self.input);
        self.position = 0;
    }

    pub fn next(&mut self, backslash_escapes: bool) -> Option<Item> {
        while self.position < self.input.len() {
            let rest = &self.input[self.position..];
            match (self.within, rest) {
                (Within::Code, _) => {
                    if let Some(item) = self.step_in_code() {
                        return Some(item);
                    }
                }
                (Within::Comment, [b'*', b'/', ..]) => {
                    self.pass(2);
                    self.within = Within::Code;
                }
                (Within::Comment, _) => self.pass(1),
                (Within::Quote(b'\'' | b'"'), [b'\\', _, ..]) if backslash_escapes => self.keep(2),
                (Within::Quote(quote), _) => {
                    if rest[0] == quote {
                        self.within = Within::Code;
                    }
                    self.keep(1);
                }
            }
        }
        None
    }

    fn step_in_code(&mut self) -> Option<Item> {
        let rest = &self.input[self.position..];
        if rest.starts_with(&self.delimiter) {
            self.skip(self.delimiter.len());
            return self.take_statement(false);
        }
        match *rest {
            [b'\\', letter @ (b'g' | b'G' | b'c' | b'h' | b'q'), ..] => {
                self.skip(2);
                match letter {
                    b'c' => self.statement.clear(),
                    b'h' => return Some(Item::Help),
                    b'q' => return Some(Item::Quit),
                    _ => return self.take_statement(letter == b'G'),
                }
            }
            [quote @ (b'\'' | b'"' | b'`'), ..] => {
                self.within = Within::Quote(quote);
                self.keep(1);
            }
            [b'#', ..] | [b'-', b'-'] | [b'-', b'-', ..=b' ', ..] => {
                let comment = self.rest_of_line();
                let (length, line) = (comment.len(), self.line);
                let hides_lines = comment.trim_ascii_end().contains(&b'\r');
                self.pass(length);
                let why =
                    "a comment runs on past a lone carriage return; end lines with LF or CRLF";
                return hides_lines.then_some(Item::Unclear { line, why });
            }
            [b'/', b'*', b'!', ..] => self.keep(3),
            [b'/', b'*', ..] => {
                self.within = Within::Comment;
                self.pass(2);
            }
            [blank, ..] if blank.is_ascii_whitespace() => self.pass(1),
            _ if self.statement.is_empty() => return self.start_statement(),
            _ => self.keep(1),
        }
        None
    }

    /// The shell's own commands end with their line.
    fn start_statement(&mut self) -> Option<Item> {
        let line = self.rest_of_line();
        let length = line.len();
        let bare = line.trim_ascii_end();
        let is = |name: &str| {
            let word = bare.strip_suffix(&self.delimiter[..]).unwrap_or(bare);
            word.trim_ascii_end().eq_ignore_ascii_case(name.as_bytes())
        };
        let mut words = bare.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let mut item = None;
        match (words.next().unwrap_or_default(), words.next()) {
            _ if is("quit") || is("exit") => item = Some(Item::Quit),
            _ if is("help") => item = Some(Item::Help),
            (word, Some(delimiter)) if word.eq_ignore_ascii_case(b"delimiter") => {
                self.delimiter = match delimiter {
                    [open @ (b'\'' | b'"' | b'`'), inner @ .., close]
                        if open == close && !inner.is_empty() =>
                    {
                        inner.to_vec()
                    }
                    _ => delimiter.to_vec(),
                };
            }
            (word, Some(name))
                if word.eq_ignore_ascii_case(b"use")
                    && words.next().is_none()
                    && !name.contains(&b'\\')
                    && !name.windows(self.delimiter.len()).any(|part| part == self.delimiter) =>
            {
                self.keep(length);
                return self.take_statement(false);
            }
            _ => {
                self.keep(1);
                return None;
            }
        }
        self.skip(length);
        item
    }

    /// What is left when the input ends. The last statement needs no delimiter.
    pub fn finish(&mut self) -> Option<Item> {
        if mem::take(&mut self.within) == Within::Comment {
            return Some(Item::Unclear { line: self.line, why: "the input ends inside a comment" });
        }
        self.take_statement(false)
    }

    /// The statement so far, if there is one.
    fn take_statement(&mut self, vertical: bool) -> Option<Item> {
        let mut sql = mem::take(&mut self.statement);
        sql.truncate(sql.trim_ascii_end().len());
        (!sql.is_empty()).then_some(Item::Statement { sql, line: self.first_line, vertical })
    }

    /// Drops all input that has not run.
    pub fn cancel(&mut self) {
        *self = Self { delimiter: mem::take(&mut self.delimiter), ..Self::default() };
    }

    pub fn is_idle(&self) -> bool {
        self.statement.is_empty() && self.within == Within::Code
    }

    pub fn prompt(&self) -> &'static str {
        match self.within {
            _ if self.is_idle() => "rutile> ",
            Within::Code => "     -> ",
            Within::Quote(b'\'') => "     '> ",
            Within::Quote(b'"') => "     \"> ",
            Within::Quote(_) => "     `> ",
            Within::Comment => "    /*> ",
        }
    }

    fn rest_of_line(&self) -> &[u8] {
        self.input[self.position..].split(|&byte| byte == b'\n').next().unwrap_or_default()
    }

    fn keep(&mut self, count: usize) {
        if self.statement.is_empty() {
            self.first_line = self.line;
        }
        self.statement.extend(&self.input[self.position..][..count]);
        self.skip(count);
    }

    /// For blanks and comments, which are kept within a statement but start none.
    fn pass(&mut self, count: usize) {
        if self.statement.is_empty() { self.skip(count) } else { self.keep(count) }
    }

    fn skip(&mut self, count: usize) {
        let skipped = &self.input[self.position..][..count];
        self.line += skipped.iter().filter(|&&byte| byte == b'\n').count();
        self.position += count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(script: &[u8], backslash_escapes: bool) -> Vec<Item> {
        let (mut splitter, mut items) = (Splitter::default(), Vec::new());
        for line in script.split_inclusive(|&byte| byte == b'\n') {
            splitter.feed(line);
            items.extend(std::iter::from_fn(|| splitter.next(backslash_escapes)));
        }
        items.extend(splitter.finish());
        items
    }

    fn at(line: usize, sql: impl AsRef<[u8]>) -> Item {
        Item::Statement { sql: sql.as_ref().to_vec(), line, vertical: false }
    }

    #[test]
    fn delimiters_count_only_in_code() {
        let whole: [&[u8]; 7] = [
            br#"a ';' ";" `;` 'it''s;' '\';'"#,
            br"a `\`",
            b"a /* ;' */ b # ;'\nc -- ;'\nd",
            b"a '\xff\0;\r\n'",
            b"/*!40101 a */",
            b"a /*+ it's */ 1--1",
            b"quit_now(\ndelimiter x,\nexit\n)",
        ];
        for sql in whole {
            assert_eq!(split(&[sql, b";;"].concat(), true), [at(1, sql)]);
        }
        assert_eq!(split(br"a '\'; b", false), [at(1, r"a '\'"), at(1, "b")]);
    }

    #[test]
    fn statements_know_their_lines() {
        let script = b"\xef\xbb\xbf-- note\r\n/* a;\r\nb */ one;\r\n\r\ntwo\r\n2; three\r\n";
        assert_eq!(split(script, true), [at(3, "one"), at(5, "two\r\n2"), at(6, "three")]);
    }

    #[test]
    fn the_shells_commands_are_taken_out() {
        let script = b"use d\nuse e; a\\c\nDELIMITER $$\r\nb; c$$\ndelimiter ;\nd\\G\nhelp\nexit;";
        let vertical = Item::Statement { sql: b"d".to_vec(), line: 6, vertical: true };
        assert_eq!(
            split(script, true),
            [at(1, "use d"), at(2, "use e"), at(4, "b; c"), vertical, Item::Help, Item::Quit]
        );
    }

    #[test]
    fn a_comment_never_swallows_statements_silently() {
        for script in [&b"one;\ntwo -- note\rWHERE x;\r"[..], b"one;\ntwo /* note; three;"] {
            let items = split(script, true);
            assert_eq!(items[0], at(1, "one"));
            assert!(matches!(items[1], Item::Unclear { line: 2, .. }), "{items:?}");
        }
    }

    #[test]
    fn random_input_is_only_ever_cut() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let bytes = (0..random.usize(..12)).map(|_| random.choice(*b"a;'`\\/*!-# \n\xff"));
            let script: Vec<u8> = bytes.flatten().collect();
            for item in split(&script, random.bool()) {
                let sql = match item {
                    Item::Statement { sql, .. } => sql,
                    Item::Unclear { .. } => continue,
                    _ => panic!("{item:?}"),
                };
                assert!(script.windows(sql.len()).any(|part| part == sql), "{script:?}");
            }
        }
    }
}
