//! Identifiers, and the names made of them.

use super::Parser;
use crate::ast::{ColumnName, TableName, User};
use crate::error::{ParseError, Result};
use crate::keyword::{is_introducer, is_reserved, is_space_sensitive_function};
use crate::token::Kind;

impl Parser<'_> {
    pub(super) fn at_identifier(&self) -> bool {
        match self.token.kind {
            Kind::DottedWord | Kind::QuotedName => true,
            Kind::Word => {
                let keyword = self.keyword();
                let word = keyword.as_str();
                !(is_reserved(word)
                    || is_introducer(word)
                    || self.touches_parenthesis() && is_space_sensitive_function(word))
            }
            _ => false,
        }
    }

    /// Whether `(` follows the current token as closely as the dialect asks of a built-in call.
    pub(super) fn touches_parenthesis(&self) -> bool {
        let rest = &self.sql[self.token.span.end as usize..];
        let rest = if self.dialect.ignore_space { rest.trim_ascii_start() } else { rest };
        rest.starts_with(b"(")
    }

    pub(super) fn identifier(&mut self) -> Result<String> {
        if !self.at_identifier() {
            return Err(self.unexpected());
        }
        let quoted = self.at(Kind::QuotedName);
        let text = self.advance();
        utf8(if quoted { self.unquote(text) } else { text.to_vec() })
    }

    pub(super) fn optional_identifier(&mut self) -> Result<Option<String>> {
        self.at_identifier().then(|| self.identifier()).transpose()
    }

    /// `(a, b, ...)`, if it is there.
    pub(super) fn optional_identifiers(&mut self) -> Result<Vec<String>> {
        if self.at(Kind::Open) { self.tuple(Self::identifier) } else { Ok(Vec::new()) }
    }

    pub(super) fn identifier_or_string(&mut self) -> Result<String> {
        if self.at_string() { self.utf8_string() } else { self.identifier() }
    }

    pub(super) fn utf8_string(&mut self) -> Result<String> {
        utf8(self.string()?)
    }

    /// The name of a character set or a collation.
    pub(super) fn charset_name(&mut self) -> Result<String> {
        if self.eat("BINARY") {
            return Ok("binary".into());
        }
        self.identifier_or_string().map(lower_case)
    }

    /// `None` for `DEFAULT`.
    pub(super) fn charset_name_or_default(&mut self) -> Result<Option<String>> {
        if self.eat("DEFAULT") { Ok(None) } else { self.charset_name().map(Some) }
    }

    pub(super) fn eat_charset_keyword(&mut self) -> bool {
        self.eat_any(&["CHARACTER SET", "CHARSET", "CHAR SET"])
    }

    pub(super) fn table_name(&mut self) -> Result<TableName> {
        let first = self.identifier()?;
        Ok(if self.eat_dot_before_name() {
            TableName { database: Some(first), name: self.identifier()? }
        } else {
            TableName { database: None, name: first }
        })
    }

    /// A table's name, which may be followed by a `.*` that means nothing.
    pub(super) fn table_name_with_optional_star(&mut self) -> Result<TableName> {
        let name = self.table_name()?;
        if self.eat(Kind::Dot) {
            self.expect(Kind::Star)?;
        }
        Ok(name)
    }

    fn eat_dot_before_name(&mut self) -> bool {
        self.at(Kind::Dot) && !self.followed_by(Kind::Star) && self.eat(Kind::Dot)
    }

    pub(super) fn column_name(&mut self) -> Result<ColumnName> {
        let mut column = ColumnName { database: None, table: None, name: self.identifier()? };
        while column.database.is_none() && self.eat(Kind::Dot) {
            let qualifier = std::mem::replace(&mut column.name, self.identifier()?);
            column.database = column.table.replace(qualifier);
        }
        Ok(column)
    }

    /// `[AS] alias`, of a table.
    pub(super) fn table_alias(&mut self) -> Result<Option<String>> {
        if self.eat("AS") { self.identifier().map(Some) } else { self.optional_identifier() }
    }

    /// The name in `@name`.
    pub(super) fn at_name(&mut self) -> Result<String> {
        let text = self.text();
        self.expect(Kind::AtName)?;
        let name = &text[1..];
        let quoted = matches!(name.first(), Some(b'\'' | b'"' | b'`'));
        utf8(if quoted { self.unquote(name) } else { name.to_vec() })
    }

    pub(super) fn user(&mut self) -> Result<User> {
        if self.eat("CURRENT_USER") || self.followed_by(Kind::Open) && self.eat("USER") {
            if self.eat(Kind::Open) {
                self.expect(Kind::Close)?;
            }
            return Ok(User::Current);
        }
        let name = self.identifier_or_string()?;
        let host = self.at(Kind::AtName).then(|| self.at_name()).transpose()?;
        Ok(User::Named { name, host })
    }
}

pub(super) fn lower_case(mut name: String) -> String {
    name.make_ascii_lowercase();
    name
}

fn utf8(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let invalid = &error.as_bytes()[error.utf8_error().valid_up_to()..];
        let hex: String = invalid.iter().take(3).map(|byte| format!("{byte:02X}")).collect();
        ParseError::new(1300, format!("Invalid utf8mb4 character string: '{hex}'"))
    })
}
