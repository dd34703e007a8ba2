//! Compiles MySQL's regular expressions, which are in ICU's dialect, with `fancy_regex`.

use std::iter::Peekable;
use std::str::Chars;

use fancy_regex::{CompileError, ParseError, Regex, RegexBuilder};
use rutile_types::{Error, Result, code};

const LINE_ENDS: &str = r"\n\x0b\x0c\r\x{85}\x{2028}\x{2029}";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Flags {
    pub ignores_case: bool,
    pub multi_line: bool,
    pub dot_matches_all: bool,
    pub unix_lines: bool,
    /// `$` also matches ahead of a last line end. Only text that has one pays for the look-ahead.
    pub text_ends_line: bool,
}

pub fn compile(pattern: &str, flags: Flags) -> Result<Regex> {
    if pattern.is_empty() {
        let message = "Illegal argument to a regular expression.";
        return Err(Error::new(code::REGEXP_ILLEGAL_ARGUMENT, message));
    }
    RegexBuilder::new(&translate(pattern, flags)?)
        .case_insensitive(flags.ignores_case)
        .multi_line(flags.multi_line)
        .dot_matches_new_line(flags.dot_matches_all)
        .crlf(flags.multi_line && !flags.unix_lines)
        .build()
        .map_err(sql_error)
}

pub fn sql_error(error: fancy_regex::Error) -> Error {
    let (code, message) = match error {
        fancy_regex::Error::ParseError(_, ParseError::UnclosedOpenParen) => return parenthesis(),
        fancy_regex::Error::ParseError(_, ParseError::TrailingBackslash) => return bad_escape(),
        fancy_regex::Error::ParseError(at, _) => {
            let message =
                format!("Syntax error in regular expression on line 1, character {}.", at + 1);
            return Error::new(code::REGEXP_RULE_SYNTAX, message);
        }
        fancy_regex::Error::CompileError(error) => match *error {
            CompileError::InnerError(inner) if inner.size_limit().is_some() => (
                code::REGEXP_PATTERN_TOO_BIG,
                "The regular expression pattern exceeds limits on size or complexity.",
            ),
            other => return Error::unsupported(format_args!("this regular expression: {other}")),
        },
        _ => (code::REGEXP_TIME_OUT, "Timeout exceeded in regular expression match."),
    };
    Error::new(code, message)
}

fn translate(pattern: &str, flags: Flags) -> Result<String> {
    // The pattern may set flags of its own, and then the library knows best what they mean.
    let sets_flags = pattern.split("(?").skip(1).any(|rest| {
        rest.chars().take_while(|c| c.is_ascii_alphabetic() || *c == '-').any(|c| "sm".contains(c))
    });
    let (mut out, mut rest, mut depth) = (String::new(), pattern.chars().peekable(), 0_usize);
    while let Some(character) = rest.next() {
        match character {
            '\\' => escape(&mut rest, &mut out)?,
            '[' => class(&mut rest, &mut out)?,
            '{' => interval(&mut rest, &mut out)?,
            '.' if !(flags.dot_matches_all || flags.unix_lines || sets_flags) => {
                out += &format!("[^{LINE_ENDS}]");
            }
            '$' if flags.text_ends_line && !(flags.multi_line || sets_flags) => {
                out += r"(?=(?:\r\n|[\r\n])?\z)";
            }
            '(' | ')' => {
                let step = if character == '(' { 1 } else { -1 };
                depth = depth.checked_add_signed(step).ok_or_else(parenthesis)?;
                out.push(character);
            }
            _ => out.push(character),
        }
    }
    Ok(out)
}

fn escape(rest: &mut Peekable<Chars>, out: &mut String) -> Result<()> {
    match rest.next().ok_or_else(bad_escape)? {
        'Q' => {
            while let Some(quoted) = rest.next() {
                if quoted == '\\' && rest.next_if_eq(&'E').is_some() {
                    break;
                }
                literal(quoted, out);
            }
        }
        'h' => *out += r"[\t\p{Zs}]",
        'H' => *out += r"[^\t\p{Zs}]",
        'v' => *out += &format!("[{LINE_ENDS}]"),
        'V' => *out += &format!("[^{LINE_ENDS}]"),
        letter @ ('p' | 'P' | 'x') if rest.peek() == Some(&'{') => {
            out.extend(
                ['\\', letter].into_iter().chain(rest.take_while(|&c| c != '}')).chain(['}']),
            );
        }
        '0' | 'c' | 'N' | 'X' => {
            return Err(Error::unsupported("this escape in a regular expression"));
        }
        known if known.is_ascii_digit() || "aAbBdDefGknrRsStuUwWxzZ".contains(known) => {
            out.extend(['\\', known]);
        }
        other => literal(other, out),
    }
    Ok(())
}

fn literal(character: char, out: &mut String) {
    *out += &format!(r"\x{{{:x}}}", u32::from(character));
}

/// Follows a `[`.
fn class(rest: &mut Peekable<Chars>, out: &mut String) -> Result<()> {
    let (mut depth, mut next, mut previous) = (0, Some('['), None);
    loop {
        let character = next.ok_or_else(|| {
            let message = "The regular expression contains an unclosed bracket expression.";
            Error::new(code::REGEXP_MISSING_CLOSE_BRACKET, message)
        })?;
        let low = previous.take();
        match character {
            '[' if named_class(rest, out) => {}
            '[' => {
                depth += 1;
                out.push('[');
                out.extend(rest.next_if_eq(&'^'));
                rest.next_if_eq(&']').into_iter().for_each(|bracket| literal(bracket, out));
            }
            ']' => {
                depth -= 1;
                out.push(']');
            }
            '\\' => escape(rest, out)?,
            '-' if low
                .zip(rest.peek())
                .is_some_and(|(low, &to)| to < low && !"-[]\\".contains(to)) =>
            {
                let message = "The regular expression contains an [x-y] character range where x comes after y.";
                return Err(Error::new(code::REGEXP_INVALID_RANGE, message));
            }
            '~' => literal('~', out),
            _ => {
                previous = Some(character).filter(|&c| c != '-');
                out.push(character);
            }
        }
        if depth == 0 {
            return Ok(());
        }
        next = rest.next();
    }
}

/// Takes the rest of a class like `[:alpha:]`, which in ICU is not confined to ASCII.
fn named_class(rest: &mut Peekable<Chars>, out: &mut String) -> bool {
    const CLASSES: [(&str, &str); 13] = [
        (":alnum:]", r"[\p{Alphabetic}\d]"),
        (":alpha:]", r"\p{Alphabetic}"),
        (":blank:]", r"[\t\p{Zs}]"),
        (":cntrl:]", r"\p{Cc}"),
        (":digit:]", r"\d"),
        (":graph:]", r"[^\s\p{Cc}\p{Cn}]"),
        (":lower:]", r"\p{Lowercase}"),
        (":print:]", r"[^\p{Cc}\p{Cn}\p{Zl}\p{Zp}]"),
        (":punct:]", r"\p{P}"),
        (":space:]", r"\s"),
        (":upper:]", r"\p{Uppercase}"),
        (":word:]", r"\w"),
        (":xdigit:]", r"[\d\p{Hex_Digit}]"),
    ];
    let found = CLASSES.iter().find(|(name, _)| rest.clone().take(name.len()).eq(name.chars()));
    let Some((name, meaning)) = found else { return false };
    rest.nth(name.len() - 1);
    *out += meaning;
    true
}

/// Follows a `{`, which in ICU always begins a count.
fn interval(rest: &mut Peekable<Chars>, out: &mut String) -> Result<()> {
    let counts: String =
        std::iter::from_fn(|| rest.next_if(|c| c.is_ascii_digit() || *c == ',')).collect();
    let (low, high) = counts.split_once(',').unwrap_or((&counts, ""));
    let high = if high.is_empty() { Ok(u32::MAX) } else { high.parse() };
    match (low.parse::<u32>(), high, rest.next()) {
        (Ok(low), Ok(high), Some('}')) if low > high => {
            let message = "The maximum is less than the minimum in a {min,max} interval.";
            Err(Error::new(code::REGEXP_MAX_LT_MIN, message))
        }
        (Ok(_), Ok(_), Some('}')) => {
            *out += &format!("{{{counts}}}");
            Ok(())
        }
        _ => {
            let message = "Incorrect description of a {min,max} interval.";
            Err(Error::new(code::REGEXP_BAD_INTERVAL, message))
        }
    }
}

fn parenthesis() -> Error {
    Error::new(code::REGEXP_MISMATCHED_PAREN, "Mismatched parenthesis in regular expression.")
}

fn bad_escape() -> Error {
    let message = "Unrecognized escape sequence in regular expression.";
    Error::new(code::REGEXP_BAD_ESCAPE_SEQUENCE, message)
}
