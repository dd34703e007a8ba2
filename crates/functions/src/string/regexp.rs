//! The `REGEXP_` functions. They match in UTF-8, whatever the character set of their arguments.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use fancy_regex::{Captures, Regex};
use parking_lot::Mutex;
use rutile_plan::Expr;
use rutile_types::{Charset, Collation, DataType, Error, Result, code};

use super::pattern::{self, Flags, sql_error};
use super::{Text, UNBOUNDED, at_least_zero, fits_packet, to_count, wrong_parameters};
use crate::coerce::to_string;
use crate::kernel::Row;
use crate::registry::{Call, Definition, define, wrong_arguments};
use crate::types;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("regexp_instr", 2..=6, instr),
    define("regexp_like", 2..=3, like),
    define("regexp_replace", 3..=6, replace),
    define("regexp_substr", 2..=5, substr),
];

/// What the four share. The text and the pattern come first, and the match type last.
struct Matcher {
    name: &'static str,
    text: Text,
    ignores_case: bool,
    match_type_at: usize,
    /// The last pattern, compiled for text that ends a line and for text that does not.
    compiled: Mutex<[Option<Compiled>; 2]>,
}

struct Compiled {
    pattern: Vec<u8>,
    flags: Flags,
    regex: Arc<Regex>,
}

impl Matcher {
    /// The arguments between the first `strings` and the match type are integers.
    fn new(mut call: Call, strings: usize, match_type_at: usize) -> Result<(Self, Call)> {
        let collations = call.arguments[..strings].iter().filter(|a| a.ty.kind.is_string());
        let collations: Vec<_> = collations.map(|argument| argument.ty.collation).collect();
        if let Some(pair) = collations
            .windows(2)
            .find(|pair| (pair[0] == Collation::BINARY) != (pair[1] == Collation::BINARY))
        {
            let message = format!(
                "Character set '{}' cannot be used in conjunction with '{}' in call to {}.",
                pair[0].name(),
                pair[1].name(),
                call.name
            );
            return Err(Error::new(code::CHARACTER_SET_MISMATCH, message));
        }
        let text = Text::agreed(&mut call, 0..2)?;
        let call =
            (2..strings).fold(call, |call, at| call.coerce(at, |s| to_string(s, text.collation)));
        let call = (strings..match_type_at).fold(call, |call, at| call.coerce(at, to_count));
        let call = call.coerce(match_type_at, |flags| to_string(flags, Collation::DEFAULT));
        let ignores_case = text.collation.name().ends_with("_ci");
        let compiled = Mutex::default();
        Ok((Self { name: call.name, text, ignores_case, match_type_at, compiled }, call))
    }

    /// Each byte of a binary string is a character.
    fn charset(&self) -> Charset {
        Some(self.text.charset()).filter(|&own| own != Charset::Binary).unwrap_or(Charset::Latin1)
    }

    fn string<'a>(&self, row: &Row<'a>, argument: usize) -> Cow<'a, str> {
        self.charset().to_text(row.bytes(argument))
    }

    fn write(&self, text: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(&Charset::Utf8mb4.convert(text.as_bytes(), self.charset()).0);
    }

    fn regex(&self, row: &Row) -> Result<Arc<Regex>> {
        let text_ends_line = matches!(row.bytes(0).last(), Some(b'\n' | b'\r'));
        let mut flags =
            Flags { ignores_case: self.ignores_case, text_ends_line, ..Flags::default() };
        let given = row.count() > self.match_type_at;
        for letter in if given { row.bytes(self.match_type_at) } else { &[] } {
            match letter {
                b'c' | b'i' => flags.ignores_case = *letter == b'i',
                b'm' => flags.multi_line = true,
                b'n' => flags.dot_matches_all = true,
                b'u' => flags.unix_lines = true,
                _ => return Err(wrong_arguments(self.name)),
            }
        }
        let (pattern, slot) = (row.bytes(1), usize::from(text_ends_line));
        if let Some(last) = &self.compiled.lock()[slot]
            && (&last.pattern[..], last.flags) == (pattern, flags)
        {
            return Ok(last.regex.clone());
        }
        let regex = Arc::new(pattern::compile(&self.string(row, 1), flags)?);
        let compiled = Compiled { pattern: pattern.to_vec(), flags, regex: regex.clone() };
        self.compiled.lock()[slot] = Some(compiled);
        Ok(regex)
    }

    /// The offset in `text` of the position that an argument gives, which may be just past its end.
    fn start(&self, row: &Row, argument: usize, text: &str) -> Result<usize> {
        let position = at_least_zero(optional(row, argument, 1));
        let skipped = position.checked_sub(1).ok_or_else(|| wrong_parameters(self.name))?;
        let mut offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        offsets.nth(skipped).ok_or_else(out_of_bounds)
    }
}

fn optional(row: &Row, argument: usize, default: i64) -> i64 {
    if argument < row.count() { row.int(argument) } else { default }
}

/// Unlike the library's iterator, this also gives an empty match directly after another match.
fn matches<'t>(
    regex: &Regex,
    text: &'t str,
    start: usize,
) -> impl Iterator<Item = Result<(Range<usize>, Captures<'t, str>)>> {
    let mut next = Some(start);
    std::iter::from_fn(move || {
        let captures = match regex.captures_from_pos(text, next.take()?) {
            Ok(captures) => captures?,
            Err(error) => return Some(Err(sql_error(error))),
        };
        let range = captures.get(0)?.range();
        next = match range.is_empty() {
            true => text[range.end..].chars().next().map(|c| range.end + c.len_utf8()),
            false => Some(range.end),
        };
        Some(Ok((range, captures)))
    })
}

/// The match that the fourth argument counts to.
fn chosen_match(
    regex: &Regex,
    text: &str,
    start: usize,
    row: &Row,
) -> Result<Option<Range<usize>>> {
    let earlier = at_least_zero(optional(row, 3, 1)).saturating_sub(1);
    let mut all = matches(regex, text, start).enumerate();
    let found = all.find(|(at, found)| *at == earlier || found.is_err());
    found.map(|(_, found)| Ok(found?.0)).transpose()
}

fn like(call: Call) -> Result<Expr> {
    let (matcher, call) = Matcher::new(call, 2, 2)?;
    Ok(call.returning(DataType::boolean()).total().int(move |row| {
        let is_match = matcher.regex(row)?.is_match(&*matcher.string(row, 0));
        Ok(Some(is_match.map_err(sql_error)?.into()))
    }))
}

fn instr(call: Call) -> Result<Expr> {
    let (matcher, call) = Matcher::new(call, 2, 5)?;
    Ok(call.returning(types::bigint(false)).total().int(move |row| {
        let wants_end = match optional(row, 4, 0) {
            option @ (0 | 1) => option == 1,
            _ => return Err(wrong_arguments("regexp_instr: return_option must be 1 or 0.")),
        };
        let (regex, text) = (matcher.regex(row)?, matcher.string(row, 0));
        let start = matcher.start(row, 2, &text).ok().filter(|&at| at == 0 || at < text.len());
        let start = start.ok_or_else(out_of_bounds)?;
        // Only this function lets `^` match at the starting position.
        let found = chosen_match(&regex, &text[start..], 0, row)?;
        let offset = found.map(|range| start + if wants_end { range.end } else { range.start });
        Ok(Some(offset.map_or(0, |at| text[..at].chars().count() as i64 + 1)))
    }))
}

fn substr(call: Call) -> Result<Expr> {
    let (matcher, call) = Matcher::new(call, 2, 4)?;
    let ty = matcher.text.ty(matcher.text.chars(&call, 0));
    Ok(call.returning(ty).bytes(move |row, out| {
        let (regex, text) = (matcher.regex(row)?, matcher.string(row, 0));
        let found = chosen_match(&regex, &text, matcher.start(row, 2, &text)?, row)?;
        Ok(found.map(|range| matcher.write(&text[range], out)))
    }))
}

fn replace(call: Call) -> Result<Expr> {
    let (matcher, call) = Matcher::new(call, 3, 5)?;
    let ty = matcher.text.ty(UNBOUNDED / u64::from(matcher.text.charset().max_bytes()));
    Ok(call.returning(ty).bytes(move |row, out| {
        let (regex, text) = (matcher.regex(row)?, matcher.string(row, 0));
        let (template, only) = (matcher.string(row, 2), at_least_zero(optional(row, 4, 0)));
        let all = matches(&regex, &text, matcher.start(row, 3, &text)?);
        let wanted = if text.is_empty() { 0 } else { if only == 0 { usize::MAX } else { only } };
        let mut copied = 0;
        for (at, found) in all.take(wanted).enumerate() {
            let (range, captures) = found?;
            if at + 1 < only {
                continue;
            }
            matcher.write(&text[copied..range.start], out);
            copied = range.end;
            let mut rest = &*template;
            while !rest.is_empty() {
                matcher.write(next_piece(&mut rest, &captures)?, out);
                if !fits_packet(out.len(), "regexp_replace", row.context)? {
                    return Ok(None);
                }
            }
        }
        matcher.write(&text[copied..], out);
        Ok(Some(()))
    }))
}

/// Takes from a replacement some plain text, an escaped character, `$1` or `${name}`.
fn next_piece<'a>(template: &mut &'a str, captures: &Captures<'a, str>) -> Result<&'a str> {
    let invalid = || {
        Error::new(code::REGEXP_INVALID_CAPTURE_GROUP_NAME, "A capture group has an invalid name.")
    };
    let piece;
    (piece, *template) = if let Some(rest) = template.strip_prefix('\\') {
        rest.split_at(rest.chars().next().map_or(0, char::len_utf8))
    } else if let Some(rest) = template.strip_prefix("${") {
        let (name, rest) = rest.split_once('}').ok_or_else(invalid)?;
        (captures.name(name).map_or("", |group| group.as_str()), rest)
    } else if let Some(rest) = template.strip_prefix('$') {
        // As many digits as still name a group.
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count().min(9);
        let numbers = (1..=digits).filter_map(|len| Some((rest[..len].parse().ok()?, len)));
        let (group, len) = numbers
            .take_while(|&(group, _): &(usize, _)| group < captures.len())
            .last()
            .ok_or_else(|| if digits == 0 { invalid() } else { out_of_bounds() })?;
        (captures.get(group).map_or("", |group| group.as_str()), &rest[len..])
    } else {
        template.split_at(template.find(['\\', '$']).unwrap_or(template.len()))
    };
    Ok(piece)
}

fn out_of_bounds() -> Error {
    let message = "Index out of bounds in regular expression search.";
    Error::new(code::REGEXP_INDEX_OUT_OF_BOUNDS, message)
}
