//! Cuts bytes into tokens.
//!
//! A token is only a kind and a span: the lexer allocates nothing, decodes nothing and knows no
//! keywords, so that [`Shape`](crate::Shape) can afford to run it on every statement. It is `Copy`,
//! and the parser looks ahead by running a copy.

use memchr::{memchr, memchr2, memmem};

use crate::Dialect;
use crate::ast::Span;
use crate::token::{Kind, Token};

/// The text of `/*!NNNNN ... */` is read as SQL if `NNNNN` is at most this.
const SERVER_VERSION: u32 = 80400;

#[derive(Clone, Copy)]
pub(crate) struct Lexer<'a> {
    sql: &'a [u8],
    at: usize,
    dialect: Dialect,
    in_version_comment: bool,
    /// Where a `.` qualifies a name even before a digit, as in `t.1st`.
    qualifying_dot: usize,
    /// Where a word directly follows a `.`.
    after_dot: usize,
}

impl<'a> Lexer<'a> {
    /// `None` if `sql` is too long for a [`Span`].
    pub fn new(sql: &'a [u8], dialect: Dialect) -> Option<Self> {
        u32::try_from(sql.len()).ok()?;
        let nowhere = usize::MAX;
        Some(Self {
            sql,
            at: 0,
            dialect,
            in_version_comment: false,
            qualifying_dot: nowhere,
            after_dot: nowhere,
        })
    }

    #[inline(always)]
    pub fn next(&mut self) -> Token {
        loop {
            self.skip_while(is_blank);
            let start = self.at;
            if let Some(kind) = self.token_or_comment() {
                return Token { kind, span: Span { start: start as u32, end: self.at as u32 } };
            }
        }
    }

    /// Where the next statement starts, once a `;` or the end has been read.
    pub fn next_statement(mut self) -> usize {
        loop {
            self.skip_while(is_blank);
            let start = self.at;
            if self.sql[start..].iter().all(is_terminator) {
                return self.sql.len();
            }
            let is_comment = matches!(self.peek(0), b'#' | b'-' | b'/' | b'*')
                && self.token_or_comment().is_none();
            // The opening of a version comment belongs to the statement inside it.
            if !is_comment || self.in_version_comment {
                return start;
            }
        }
    }

    /// Reads a token, or skips a comment and gives `None`.
    #[inline(always)]
    fn token_or_comment(&mut self) -> Option<Kind> {
        let start = self.at;
        let Some(&first) = self.sql.get(start) else {
            return Some(if self.in_version_comment { Kind::Invalid } else { Kind::End });
        };
        self.at += 1;
        if is_word(first) {
            return Some(if start == self.after_dot {
                self.word();
                Kind::DottedWord
            } else if first.is_ascii_digit() {
                self.number(first)
            } else if self.peek(0) == b'\'' {
                self.letter_before_quote(first)
            } else {
                self.word()
            });
        }
        Some(match first {
            b'(' => Kind::Open,
            b')' => Kind::Close,
            b',' => Kind::Comma,
            b'=' => Kind::Eq,
            b'\'' | b'"' | b'`' => self.quoted(first),
            b'.' => self.dot(start),
            b';' => Kind::Semicolon,
            b'?' if !is_word(self.peek(0)) => Kind::Question,
            b'+' => Kind::Plus,
            b'%' => Kind::Percent,
            b'^' => Kind::Caret,
            b'~' => Kind::Tilde,
            b'{' => Kind::OpenBrace,
            b'}' => Kind::CloseBrace,
            b'#' => return self.line_comment(),
            b'-' if self.peek(0) == b'-' && matches!(self.peek(1), 0..=b' ' | 0x7f) => {
                return self.line_comment();
            }
            b'-' if self.eat(b">>") => Kind::LongArrow,
            b'-' if self.eat(b">") => Kind::Arrow,
            b'-' => Kind::Minus,
            b'/' if self.eat(b"*") => return self.block_comment(),
            b'/' => Kind::Slash,
            b'*' if self.in_version_comment && self.eat(b"/") => {
                self.in_version_comment = false;
                return None;
            }
            b'*' => Kind::Star,
            b'<' if self.eat(b"=>") => Kind::NullSafeEq,
            b'<' if self.eat(b"=") => Kind::LtEq,
            b'<' if self.eat(b">") => Kind::NotEq,
            b'<' if self.eat(b"<") => Kind::ShiftLeft,
            b'<' => Kind::Lt,
            b'>' if self.eat(b"=") => Kind::GtEq,
            b'>' if self.eat(b">") => Kind::ShiftRight,
            b'>' => Kind::Gt,
            b'!' if self.eat(b"=") => Kind::NotEq,
            b'!' => Kind::Bang,
            b'&' if self.eat(b"&") => Kind::AmpersandAmpersand,
            b'&' => Kind::Ampersand,
            b'|' if self.eat(b"|") => Kind::PipePipe,
            b'|' => Kind::Pipe,
            b':' if self.eat(b"=") => Kind::ColonEq,
            b'@' if self.eat(b"@") => Kind::AtAt,
            b'@' => self.at_name(),
            _ => Kind::Invalid,
        })
    }

    #[inline(always)]
    fn word(&mut self) -> Kind {
        self.skip_while(is_word);
        if self.peek(0) == b'.' && is_word(self.peek(1)) {
            self.qualifying_dot = self.at;
            return Kind::DottedWord;
        }
        Kind::Word
    }

    fn dot(&mut self, start: usize) -> Kind {
        if start != self.qualifying_dot && self.peek(0).is_ascii_digit() {
            return self.fraction();
        }
        self.after_dot = self.at;
        Kind::Dot
    }

    /// A number, or an identifier that starts with digits.
    #[inline]
    fn number(&mut self, first: u8) -> Kind {
        if first == b'0'
            && let marker @ (b'x' | b'b') = self.peek(0)
        {
            self.at += 1;
            let (kind, digits) = self.radix_digits(marker);
            return if digits > 0 && !is_word(self.peek(0)) { kind } else { self.word() };
        }
        self.skip_digits();
        match self.peek(0) {
            b'.' => {
                self.at += 1;
                self.fraction()
            }
            b'e' | b'E' if self.exponent() => Kind::Float,
            next if is_word(next) => self.word(),
            _ => Kind::Integer,
        }
    }

    fn fraction(&mut self) -> Kind {
        self.skip_digits();
        match self.peek(0) {
            b'e' | b'E' if self.exponent() => Kind::Float,
            b'e' | b'E' => Kind::Invalid,
            _ => Kind::Decimal,
        }
    }

    /// At an `e`, reads an exponent if one is there.
    fn exponent(&mut self) -> bool {
        let digits = if matches!(self.peek(1), b'+' | b'-') { 2 } else { 1 };
        let found = self.peek(digits).is_ascii_digit();
        if found {
            self.at += digits;
            self.skip_digits();
        }
        found
    }

    /// Skips the digits that go with the marker `x` or `b`, and counts them.
    fn radix_digits(&mut self, marker: u8) -> (Kind, usize) {
        if marker == b'x' {
            (Kind::Hex, self.skip_while(|byte| byte.is_ascii_hexdigit()))
        } else {
            (Kind::Bits, self.skip_while(|byte| matches!(byte, b'0' | b'1')))
        }
    }

    fn letter_before_quote(&mut self, letter: u8) -> Kind {
        match letter.to_ascii_lowercase() {
            b'n' => {
                self.at += 1;
                match self.quoted(b'\'') {
                    Kind::Invalid => Kind::Invalid,
                    _ => Kind::NationalString,
                }
            }
            marker @ (b'x' | b'b') => {
                self.at += 1;
                let (kind, digits) = self.radix_digits(marker);
                let whole_bytes = kind == Kind::Bits || digits % 2 == 0;
                if whole_bytes && self.eat(b"'") { kind } else { Kind::Invalid }
            }
            _ => Kind::Word,
        }
    }

    /// The rest of a string or a quoted name.
    fn quoted(&mut self, quote: u8) -> Kind {
        let escape = if self.dialect.backslash_escapes_in(quote) { b'\\' } else { quote };
        let mut kind = Kind::PlainString;
        while let Some(skip) = memchr2(quote, escape, &self.sql[self.at..]) {
            let found = self.peek(skip);
            self.at += skip + 1;
            if found == quote && self.peek(0) != quote {
                return if self.dialect.quotes_names(quote) { Kind::QuotedName } else { kind };
            }
            kind = Kind::EscapedString;
            self.at = self.sql.len().min(self.at + 1);
        }
        self.at = self.sql.len();
        Kind::Invalid
    }

    fn at_name(&mut self) -> Kind {
        if let quote @ (b'\'' | b'"' | b'`') = self.peek(0) {
            self.at += 1;
            if self.quoted(quote) == Kind::Invalid {
                return Kind::Invalid;
            }
        } else {
            self.skip_while(|byte| is_word(byte) || byte == b'.');
        }
        Kind::AtName
    }

    fn line_comment(&mut self) -> Option<Kind> {
        self.at = memchr(b'\n', &self.sql[self.at..]).map_or(self.sql.len(), |len| self.at + len);
        None
    }

    /// After `/*`: enters a version comment that applies, and skips any other comment.
    fn block_comment(&mut self) -> Option<Kind> {
        let versioned = self.eat(b"!");
        if versioned && self.version() <= SERVER_VERSION {
            self.in_version_comment = true;
            return None;
        }
        loop {
            let rest = &self.sql[self.at..];
            let Some(len) = memmem::find(rest, b"*/") else {
                self.at = self.sql.len();
                return Some(Kind::Invalid);
            };
            self.at += len + 2;
            // The text of a version comment may have plain comments in it.
            if !versioned || memmem::find(&rest[..len], b"/*").is_none() {
                return None;
            }
        }
    }

    /// Reads five digits, or six before a blank. Fewer are part of the text, and the version is 0.
    fn version(&mut self) -> u32 {
        let len = match (0..6).take_while(|&ahead| self.peek(ahead).is_ascii_digit()).count() {
            6 if is_blank(self.peek(6)) => 6,
            5 | 6 => 5,
            _ => 0,
        };
        let digits = &self.sql[self.at..self.at + len];
        self.at += len;
        digits.iter().fold(0, |version, digit| version * 10 + u32::from(digit - b'0'))
    }

    /// The byte `ahead` of the position, or 0 past the end.
    #[inline(always)]
    fn peek(&self, ahead: usize) -> u8 {
        self.sql.get(self.at + ahead).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn eat<const N: usize>(&mut self, bytes: &[u8; N]) -> bool {
        let found = self.sql[self.at..].first_chunk() == Some(bytes);
        if found {
            self.at += N;
        }
        found
    }

    #[inline(always)]
    fn skip_digits(&mut self) {
        self.skip_while(|byte| byte.is_ascii_digit());
    }

    #[inline(always)]
    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        let count = self.sql[self.at..].iter().take_while(|&&byte| wanted(byte)).count();
        self.at += count;
        count
    }
}

#[inline(always)]
fn is_word(byte: u8) -> bool {
    static WORD_BYTES: [bool; 256] = {
        let mut table = [true; 256];
        let mut ascii = 0u8;
        while ascii < 128 {
            table[ascii as usize] = ascii.is_ascii_alphanumeric() || matches!(ascii, b'_' | b'$');
            ascii += 1;
        }
        table
    };
    WORD_BYTES[usize::from(byte)]
}

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// MySQL ignores any run of these at the end of its input.
fn is_terminator(byte: &u8) -> bool {
    *byte == b';' || is_blank(*byte)
}

pub(crate) fn trim_terminators(text: &[u8]) -> &[u8] {
    &text[..text.len() - text.iter().rev().take_while(|byte| is_terminator(byte)).count()]
}
