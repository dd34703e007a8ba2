//! Text to the binary form. `serde_json` reads the text, and no tree is built.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::build::too_deep;
use super::{Builder, MAX_DEPTH, Node};
use crate::decimal::Numeral;
use crate::{Error, code};

#[derive(Debug)]
pub enum ParseError {
    /// In MySQL's words, and in bytes from the start.
    Syntax { reason: &'static str, position: usize },
    /// The text is JSON, but too deep or too large.
    Limit(Error),
}

/// Appends the document that `text`, which is UTF-8, stands for.
pub fn parse(text: &[u8], out: &mut Vec<u8>) -> Result<(), ParseError> {
    let mut state = State { unscanned: text, limit: None };
    let mut reader = serde_json::Deserializer::from_slice(text);
    let read = Writer { out, state: &mut state, depth: 0 }.deserialize(&mut reader);
    read.and_then(|()| reader.end()).map_err(|error| match state.limit {
        Some(limit) => ParseError::Limit(limit),
        None => describe(&error, text),
    })
}

impl ParseError {
    /// `argument` counts from 1.
    pub fn in_argument(self, argument: usize, function: &str) -> Error {
        match self {
            Self::Limit(error) => error,
            Self::Syntax { reason, position } => Error::new(
                code::INVALID_JSON_TEXT_IN_PARAM,
                format!(
                    "Invalid JSON text in argument {argument} to function {function}: \
                     \"{reason}\" at position {position}."
                ),
            ),
        }
    }

    pub(crate) fn in_column(self, column: &str) -> Error {
        match self {
            Self::Limit(error) => error,
            Self::Syntax { reason, position } => Error::new(
                code::INVALID_JSON_TEXT,
                format!(
                    "Invalid JSON text: \"{reason}\" at position {position} in value for column \
                     '{column}'."
                ),
            ),
        }
    }
}

struct State<'t> {
    /// The text after the last negative zero.
    unscanned: &'t [u8],
    limit: Option<Error>,
}

impl State<'_> {
    fn fail<E: de::Error>(&mut self, error: Error) -> E {
        self.limit = Some(error);
        E::custom("past a limit")
    }

    /// Whether the next negative zero is `-0`, an integer to MySQL and a double to `serde_json`.
    fn next_zero_is_integer(&mut self) -> bool {
        let mut in_string = false;
        while let [byte, rest @ ..] = self.unscanned {
            let numeral = (!in_string).then(|| Numeral::scan(self.unscanned)).flatten();
            self.unscanned = rest;
            match (byte, numeral) {
                (b'"', _) => in_string = !in_string,
                (b'\\', _) => self.unscanned = rest.get(1..).unwrap_or_default(),
                (_, Some(numeral)) => {
                    self.unscanned = numeral.rest;
                    if numeral.negative && numeral.to_f64() == 0.0 {
                        return !numeral.text.iter().any(|byte| b".eE".contains(byte));
                    }
                }
                _ => {}
            }
        }
        false
    }
}

/// Appends the next value.
struct Writer<'a, 't> {
    out: &'a mut Vec<u8>,
    state: &'a mut State<'t>,
    depth: u8,
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl Writer<'_, '_> {
    fn scalar<E>(self, node: Node<'_>) -> Result<(), E> {
        node.write(self.out);
        Ok(())
    }

    fn deeper<E: de::Error>(&mut self) -> Result<u8, E> {
        if self.depth == MAX_DEPTH { Err(self.state.fail(too_deep())) } else { Ok(self.depth + 1) }
    }
}

impl<'de> DeserializeSeed<'de> for Writer<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

/// An array's element, which is added only if there turns out to be one.
struct Element<'a, 'b, 't>(&'a mut Builder<'b>, &'a mut State<'t>, u8);

impl<'de> DeserializeSeed<'de> for Element<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        let Self(array, state, depth) = self;
        array.push_with(&[], |out| Writer { out, state, depth }.deserialize(reader))
    }
}

impl<'de> Visitor<'de> for Writer<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.scalar(Node::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<(), E> {
        self.scalar(Node::Bool(truth))
    }

    fn visit_i64<E>(self, int: i64) -> Result<(), E> {
        self.scalar(Node::Int(int))
    }

    /// MySQL calls a number unsigned from 2^32 up.
    fn visit_u64<E>(self, int: u64) -> Result<(), E> {
        self.scalar(u32::try_from(int).map_or(Node::UInt(int), |small| Node::Int(small.into())))
    }

    fn visit_f64<E>(self, double: f64) -> Result<(), E> {
        let is_integer =
            double == 0.0 && double.is_sign_negative() && self.state.next_zero_is_integer();
        self.scalar(if is_integer { Node::Int(0) } else { Node::Double(double) })
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.scalar(Node::String(text.as_bytes()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<(), A::Error> {
        let depth = self.deeper()?;
        let mut array = Builder::new(false, self.out);
        while elements.next_element_seed(Element(&mut array, self.state, depth))?.is_some() {}
        array.finish().map_err(|error| self.state.fail(error))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<(), A::Error> {
        let depth = self.deeper()?;
        let mut object = Builder::new(true, self.out);
        while let Some(Key(key)) = members.next_key()? {
            object.push_with(key.as_bytes(), |out| {
                members.next_value_seed(Writer { out, state: self.state, depth })
            })?;
        }
        object.finish().map_err(|error| self.state.fail(error))
    }
}

fn describe(error: &serde_json::Error, text: &[u8]) -> ParseError {
    const NO_NAME: &str = "Missing a name for object member.";
    let earlier_lines = text.split_inclusive(|&byte| byte == b'\n');
    let line_start: usize =
        earlier_lines.take(error.line().saturating_sub(1)).map(<[u8]>::len).sum();
    let at = match error.is_eof() {
        true => text.len(),
        false => (line_start + error.column()).saturating_sub(1).min(text.len()),
    };
    let before = &text[..at];
    let last = |test: fn(&u8) -> bool| before.iter().rposition(test);
    let escape = last(|&byte| byte == b'\\').unwrap_or(at);
    let message = error.to_string();
    let says = |words: &str| message.contains(words);
    let (reason, position) = match before.trim_ascii_end() {
        [] if error.is_eof() => ("The document is empty.", at),
        _ if says("trailing characters") => {
            ("The document root must not be followed by other values.", at)
        }
        _ if says("EOF while parsing a string") => {
            ("Missing a closing quotation mark in string.", at)
        }
        _ if says("surrogate") || says("end of hex") => {
            ("The surrogate pair in string is invalid.", escape)
        }
        _ if says("escape") && text.get(escape + 1) == Some(&b'u') => {
            ("Incorrect hex digit after \\u escape in string.", escape)
        }
        _ if says("escape") => ("Invalid escape character in string.", escape),
        _ if says("control character") || says("unicode") => ("Invalid encoding in string.", at),
        _ if says("out of range") => {
            let start = last(|byte| !b"0123456789+-.eE".contains(byte)).map_or(0, |at| at + 1);
            ("Number too big to be stored in double.", start)
        }
        [.., b'{'] => (NO_NAME, at),
        _ if says("key must") || says("trailing comma") && text.get(at) == Some(&b'}') => {
            (NO_NAME, at)
        }
        _ if says("`:`") => ("Missing a colon after a name of object member.", at),
        _ if says("`}`") || says("an object") => {
            ("Missing a comma or '}' after an object member.", at)
        }
        [.., b'['] => ("Invalid value.", at),
        _ if says("`]`") || says("a list") => {
            ("Missing a comma or ']' after an array element.", at)
        }
        [.., b'0'..=b'9', b'.'] => ("Miss fraction part in number.", at),
        [.., b'0'..=b'9', b'e' | b'E'] | [.., b'e' | b'E', b'+' | b'-'] => {
            ("Miss exponent in number.", at)
        }
        _ => ("Invalid value.", at),
    };
    ParseError::Syntax { reason, position }
}
