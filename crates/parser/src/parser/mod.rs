//! Recursive descent, with one file for each family of rules. This one holds the cursor.
//!
//! The parser never backs up. It decides by looking a few tokens ahead, and where no few tokens
//! tell (is `((SELECT 1) ...` the start of a sum or of a union?) it parses the common part and
//! then goes on with whichever follows. So time is linear, and an error points at the first token
//! that cannot continue the statement, as MySQL's does.

mod alter;
mod column;
mod data_type;
mod ddl;
mod dml;
mod from;
mod function;
mod json;
mod literal;
mod name;
mod operand;
mod operator;
mod query;
mod set;
mod show;
mod statement;
mod table;
mod transaction;
mod window;

use crate::ast::{Expr, ExprKind, Span};
use crate::error::{ParseError, Result};
use crate::keyword::Keyword;
use crate::lexer::Lexer;
use crate::token::{Kind, Token};
use crate::{Dialect, MAX_DEPTH};

pub(crate) struct Parser<'a> {
    sql: &'a [u8],
    dialect: Dialect,
    /// Positioned after `token`.
    lexer: Lexer<'a>,
    token: Token,
    previous_end: u32,
    parameters: usize,
    /// The variables of the statement's `INTO`, which may be written in several places.
    into: Vec<String>,
    /// The depth in the tree of the node being parsed.
    depth: usize,
    /// The depth of its deepest descendant so far.
    deepest: usize,
}

/// What the cursor can look for: a kind of token, or keywords in upper case with spaces between.
pub(crate) trait Pattern: Copy {
    /// If `token` is the start of the pattern, the rest of it: `None` when nothing is left.
    fn strip(self, token: Token, sql: &[u8]) -> Option<Option<Self>>;
}

impl Pattern for Kind {
    #[inline]
    fn strip(self, token: Token, _: &[u8]) -> Option<Option<Self>> {
        (token.kind == self).then_some(None)
    }
}

impl Pattern for &str {
    #[inline]
    fn strip(self, token: Token, sql: &[u8]) -> Option<Option<Self>> {
        if token.kind != Kind::Word {
            return None;
        }
        let text = token.span.text(sql);
        let (word, rest) = self.split_at_checked(text.len())?;
        let rest = if rest.is_empty() { None } else { Some(rest.strip_prefix(' ')?) };
        text.eq_ignore_ascii_case(word.as_bytes()).then_some(rest)
    }
}

impl<'a> Parser<'a> {
    pub fn new(sql: &'a [u8], dialect: Dialect) -> Result<Self> {
        let mut lexer = Lexer::new(sql, dialect).ok_or_else(|| {
            ParseError::new(1153, "Got a packet bigger than 'max_allowed_packet' bytes")
        })?;
        let token = lexer.next();
        Ok(Self {
            sql,
            dialect,
            lexer,
            token,
            previous_end: 0,
            parameters: 0,
            into: Vec::new(),
            depth: 0,
            deepest: 0,
        })
    }

    /// Moves to the next token, and gives the text of the one passed.
    fn advance(&mut self) -> &'a [u8] {
        let text = self.text();
        self.previous_end = self.token.span.end;
        self.token = self.lexer.next();
        text
    }

    /// The tokens after the current one. They go on for ever with `End` or `Invalid`.
    fn lookahead(&self) -> impl Iterator<Item = Token> + use<'a> {
        let mut lexer = self.lexer;
        std::iter::repeat_with(move || lexer.next())
    }

    /// The token after the current one.
    fn peek(&self) -> Token {
        let mut lexer = self.lexer;
        lexer.next()
    }

    fn text(&self) -> &'a [u8] {
        self.token.span.text(self.sql)
    }

    fn keyword(&self) -> Keyword {
        self.keyword_of(self.token)
    }

    fn keyword_of(&self, token: Token) -> Keyword {
        Keyword::new(if token.kind == Kind::Word { token.span.text(self.sql) } else { b"" })
    }

    #[inline]
    fn at(&self, pattern: impl Pattern) -> bool {
        match pattern.strip(self.token, self.sql) {
            None => false,
            Some(None) => true,
            Some(Some(rest)) => self.followed_by(rest),
        }
    }

    /// Whether `pattern` comes after the current token.
    fn followed_by(&self, mut pattern: impl Pattern) -> bool {
        let mut lexer = self.lexer;
        loop {
            match pattern.strip(lexer.next(), self.sql) {
                None => return false,
                Some(None) => return true,
                Some(Some(rest)) => pattern = rest,
            }
        }
    }

    /// Passes all of `pattern`, or nothing.
    #[inline]
    fn eat(&mut self, pattern: impl Pattern) -> bool {
        self.at(pattern) && self.expect(pattern).is_ok()
    }

    fn eat_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.eat(*pattern))
    }

    #[inline]
    pub fn expect(&mut self, pattern: impl Pattern) -> Result<()> {
        let mut wanted = Some(pattern);
        while let Some(pattern) = wanted {
            wanted = pattern.strip(self.token, self.sql).ok_or_else(|| self.unexpected())?;
            self.advance();
        }
        Ok(())
    }

    fn expect_any(&mut self, patterns: &[&str]) -> Result<()> {
        if self.eat_any(patterns) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// Passes a phrase that its first word commits to, such as `ORDER BY`.
    fn begins(&mut self, phrase: &str) -> Result<bool> {
        let found = phrase.strip(self.token, self.sql).is_some();
        if found {
            self.expect(phrase)?;
        }
        Ok(found)
    }

    /// Parses `rule` if `phrase` introduces it.
    fn clause<T>(
        &mut self,
        phrase: &str,
        rule: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.begins(phrase)? { rule(self).map(Some) } else { Ok(None) }
    }

    /// Passes the first of the phrases that is there, and gives what it stands for.
    fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(phrase, _)| self.eat(*phrase)).map(|(_, value)| *value)
    }

    fn expect_choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        self.choice(choices).ok_or_else(|| self.unexpected())
    }

    /// One or more of `item`, with commas between.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let first = item(self)?;
        self.rest_of_list(first, item)
    }

    fn rest_of_list<T>(
        &mut self,
        first: T,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::with_capacity(if self.at(Kind::Comma) { 4 } else { 1 });
        items.push(first);
        while self.eat(Kind::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn parenthesized<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(Kind::Open)?;
        let value = rule(self)?;
        self.expect(Kind::Close)?;
        Ok(value)
    }

    /// `(item, ...)`.
    fn tuple<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.parenthesized(|p| p.list(item))
    }

    /// `(item, ...)` or `()`.
    fn tuple_or_empty<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.parenthesized(|p| if p.at(Kind::Close) { Ok(Vec::new()) } else { p.list(item) })
    }

    fn start(&self) -> u32 {
        self.token.span.start
    }

    /// From `start` to the end of the last token passed.
    fn span_from(&self, start: u32) -> Span {
        Span { start, end: self.previous_end }
    }

    fn node(&self, start: u32, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span_from(start) }
    }

    /// Parses a subtree that is `levels` further down. Every recursion goes through here.
    #[inline]
    fn nested<T>(&mut self, levels: usize, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (depth, deepest) = (self.depth, self.deepest);
        self.deepest = depth;
        self.push_down(levels)?;
        self.depth += levels;
        let subtree = rule(self);
        self.depth = depth;
        self.deepest = self.deepest.max(deepest);
        subtree
    }

    /// Notes that what this subtree has so far gets a new parent, as `a + b` does at `+ c`. A loop
    /// can deepen a tree in this way without any recursion.
    #[inline]
    fn push_down(&mut self, levels: usize) -> Result<()> {
        self.deepest += levels;
        if self.deepest > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    /// A syntax error at the current token.
    fn unexpected(&self) -> ParseError {
        ParseError::syntax(self.sql, self.start() as usize)
    }

    /// Refuses `feature` if `phrase`, which introduces it, is here.
    fn refuse(&self, phrase: &str, feature: &str) -> Result<()> {
        if self.at(phrase) { Err(ParseError::unsupported(feature)) } else { Ok(()) }
    }

    /// The error for a token that no rule wants: 1235 if it starts one of the `features`, each
    /// given as its first words and its name, and otherwise a syntax error.
    fn unsupported_or_unexpected(&self, features: &[(&str, &str)]) -> ParseError {
        let refusal = features.iter().find_map(|(phrase, name)| self.refuse(phrase, name).err());
        refusal.unwrap_or_else(|| self.unexpected())
    }
}

#[cold]
fn too_deep() -> ParseError {
    ParseError::new(1436, format!("The statement is nested more than {MAX_DEPTH} levels deep"))
}
