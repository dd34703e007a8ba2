//! Paths, which name parts of a document.
//!
//! ```text
//! $   .name  ."any name"  .*   [3]  [last-1]  [1 to 4]  [*]   **
//!     members                  elements                       any depth
//! ```
//!
//! To an index or a range, what is not an array is an array of itself alone.

use std::collections::HashSet;
use std::io::Write;

use rutile_types::json::{self, Json, Node};
use rutile_types::{Error, Result, code};

use super::elements;

#[derive(Clone, Debug)]
pub(super) struct Path {
    pub legs: Vec<Leg>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Leg {
    Member(Vec<u8>),
    Element(Index),
    Range(Index, Index),
    AllMembers,
    AllElements,
    Descendants,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Index {
    FromStart(u32),
    FromLast(u32),
}

impl Index {
    /// Where it is in an array of `length`, which may be before or after the elements.
    fn position(self, length: usize) -> i64 {
        match self {
            Self::FromStart(index) => index.into(),
            Self::FromLast(back) => length as i64 - 1 - i64::from(back),
        }
    }

    /// The nearest place at which an element can be inserted.
    pub fn clamped(self, length: usize) -> usize {
        self.position(length).clamp(0, length as i64) as usize
    }
}

impl Path {
    pub fn parse(text: &[u8]) -> Result<Self> {
        let mut reader = Reader { text, at: 0 };
        reader.legs().map(|legs| Self { legs }).ok_or_else(|| {
            let message = format!(
                "Invalid JSON path expression. The error is around character position {}.",
                reader.at
            );
            Error::new(code::INVALID_JSON_PATH, message)
        })
    }

    /// Whether it names at most one part of any document.
    pub fn is_single(&self) -> bool {
        self.legs.iter().all(|leg| matches!(leg, Leg::Member(_) | Leg::Element(_)))
    }

    /// The part that a single path names.
    pub fn find<'a>(&self, root: Json<'a>) -> Option<Json<'a>> {
        follow(&self.legs, root)
    }

    /// All the parts that it names, each once.
    pub fn select<'a>(&self, root: Json<'a>) -> Vec<Json<'a>> {
        self.walk(root, true)
    }

    /// As [`select`](Self::select), but only an array has elements.
    pub fn select_strictly<'a>(&self, root: Json<'a>) -> Vec<Json<'a>> {
        self.walk(root, false)
    }

    fn walk<'a>(&self, root: Json<'a>, wraps: bool) -> Vec<Json<'a>> {
        let mut found = vec![root];
        let mut may_repeat = false;
        for leg in &self.legs {
            let (mut next, mut seen) = (Vec::new(), HashSet::new());
            for &json in &found {
                match leg {
                    Leg::Element(_) | Leg::Range(..) if !wraps && json.array().is_none() => {}
                    Leg::Member(_) | Leg::Element(_) => next.extend(step(leg, json)),
                    Leg::Range(first, last) => {
                        let length = elements(json).len();
                        let end = (last.position(length) + 1).max(0) as usize;
                        next.extend(elements(json).take(end).skip(first.clamped(length)));
                    }
                    Leg::AllMembers => next.extend(json.object().iter().flat_map(|o| o.values())),
                    Leg::AllElements => next.extend(json.array().iter().flat_map(|a| a.values())),
                    Leg::Descendants => descendants(json, &mut seen, &mut next),
                }
            }
            if may_repeat && *leg != Leg::Descendants {
                next.retain(|json| seen.insert(json.address()));
            }
            may_repeat |= *leg == Leg::Descendants;
            found = next;
        }
        found
    }
}

/// The part that legs without wildcards lead to.
pub(super) fn follow<'a>(legs: &[Leg], root: Json<'a>) -> Option<Json<'a>> {
    legs.iter().try_fold(root, |json, leg| step(leg, json))
}

fn step<'a>(leg: &Leg, json: Json<'a>) -> Option<Json<'a>> {
    match (leg, json.array()) {
        (Leg::Member(key), _) => json.object()?.get(key),
        (Leg::Element(index), Some(array)) => {
            let position = usize::try_from(index.position(array.len())).ok()?;
            (position < array.len()).then(|| array.value(position))
        }
        (Leg::Element(index), None) => (index.position(1) == 0).then_some(json),
        _ => None,
    }
}

/// Adds `json` and all that is inside it, but for the parts whose addresses have been `seen`.
pub(super) fn descendants<'a>(json: Json<'a>, seen: &mut HashSet<usize>, out: &mut Vec<Json<'a>>) {
    if seen.insert(json.address()) {
        out.push(json);
        for inner in json.container().iter().flat_map(|container| container.values()) {
            descendants(inner, seen, out);
        }
    }
}

/// Writes the path that leads from `root` to its `part`.
pub(super) fn write_path_to(part: Json<'_>, root: Json<'_>, out: &mut Vec<u8>) {
    out.push(b'$');
    let mut outer = root;
    while let Some(container) = outer.container().filter(|_| outer.address() != part.address()) {
        let index = container.index_holding(part);
        let key = container.key(index);
        if !container.is_object() {
            write!(out, "[{index}]").expect("a vector takes any text");
        } else if is_identifier(key) {
            out.push(b'.');
            out.extend_from_slice(key);
        } else {
            out.push(b'.');
            json::write_quoted(key, out);
        }
        outer = container.value(index);
    }
}

/// Whether a name needs no quotes.
fn is_identifier(name: &[u8]) -> bool {
    let name = String::from_utf8_lossy(name);
    let is_letter = |c: char| c.is_alphabetic() || c == '$' || c == '_';
    name.starts_with(is_letter) && name.chars().all(|c| is_letter(c) || c.is_numeric())
}

/// Each method gives `None` for bad syntax, and stops where MySQL would.
struct Reader<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn legs(&mut self) -> Option<Vec<Leg>> {
        if !self.eat("$") {
            self.at = self.text.len().min(self.at + 1);
            return None;
        }
        let mut legs = Vec::new();
        while !self.rest().trim_ascii_start().is_empty() {
            legs.push(if self.eat(".") {
                self.member()?
            } else if self.eat("[") {
                let leg = self.elements()?;
                self.eat("]").then_some(leg)?
            } else {
                (self.eat("**") && !self.rest().starts_with(b"*")).then_some(Leg::Descendants)?
            });
        }
        (legs.last() != Some(&Leg::Descendants)).then_some(legs)
    }

    fn member(&mut self) -> Option<Leg> {
        if self.eat("*") {
            return Some(Leg::AllMembers);
        }
        let is_quoted = self.eat("\"");
        let mut is_escaped = false;
        let name = self.take_while(|byte| {
            if !is_quoted {
                return !byte.is_ascii_whitespace() && !b".[*".contains(&byte);
            }
            let goes_on = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
            goes_on
        });
        if is_quoted && !self.eat("\"") {
            return None;
        }
        let mut parsed = Vec::new();
        json::parse(&[b"\"", name, b"\""].concat(), &mut parsed).ok()?;
        let Node::String(name) = Json::new(&parsed).node() else { return None };
        (is_quoted || is_identifier(name)).then(|| Leg::Member(name.to_vec()))
    }

    fn elements(&mut self) -> Option<Leg> {
        if self.eat("*") {
            return Some(Leg::AllElements);
        }
        let first = self.index()?;
        if !self.blanks() || !self.eat("to") {
            return Some(Leg::Element(first));
        }
        match (first, self.blanks().then(|| self.index())??) {
            (Index::FromStart(first), Index::FromStart(last)) if first > last => None,
            (Index::FromLast(first), Index::FromLast(last)) if first < last => None,
            (first, last) => Some(Leg::Range(first, last)),
        }
    }

    fn index(&mut self) -> Option<Index> {
        if !self.eat("last") {
            return self.number().map(Index::FromStart);
        }
        let subtracts = self.rest().trim_ascii_start().starts_with(b"-") && self.eat("-");
        Some(Index::FromLast(if subtracts { self.number()? } else { 0 }))
    }

    fn number(&mut self) -> Option<u32> {
        self.blanks();
        let start = self.at;
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        let number = str::from_utf8(digits).ok()?.parse().ok();
        if number.is_none() {
            self.at = start;
        }
        number
    }

    /// Skips blanks, and then `word` if it is there.
    fn eat(&mut self, word: &str) -> bool {
        self.blanks();
        let found = self.rest().starts_with(word.as_bytes());
        self.at += if found { word.len() } else { 0 };
        found
    }

    fn blanks(&mut self) -> bool {
        !self.take_while(|byte| byte.is_ascii_whitespace()).is_empty()
    }

    fn take_while(&mut self, mut test: impl FnMut(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().take_while(|&&byte| test(byte)).count();
        self.at += length;
        &rest[..length]
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_that_a_path_selects_is_found_again_by_its_own_path() {
        const PIECES: [&str; 14] = [
            ".a",
            ".*",
            "[*]",
            "**",
            "[0]",
            "[last]",
            "[1 to last]",
            ".\"b c\"",
            "[",
            "\"",
            "\\",
            " ",
            "é",
            "[last-1]",
        ];
        let mut bytes = Vec::new();
        let text = r#"{"a": [1, {"a": [[], 2], "": 3}, [4, [5]]], "b c": {"é": {"\"": null}}}"#;
        json::parse(text.as_bytes(), &mut bytes).unwrap();
        let (root, rng) = (Json::new(&bytes), &mut fastrand::Rng::with_seed(1));
        let mut selected = 0;
        for _ in 0..5000 {
            let legs: String = (0..rng.u8(..5)).map(|_| PIECES[rng.usize(..14)]).collect();
            let Ok(path) = Path::parse(format!("${legs}").as_bytes()) else { continue };
            let mut seen = HashSet::new();
            for part in path.select(root) {
                assert!(seen.insert(part.address()), "${legs}");
                let mut own = Vec::new();
                write_path_to(part, root, &mut own);
                let found = Path::parse(&own).unwrap().find(root);
                assert_eq!(found.map(Json::address), Some(part.address()), "${legs}");
                selected += 1;
            }
        }
        assert!(selected > 1000);
    }
}
