//! What a name or a comment may be, and the names that constraints get by themselves.

use rutile_types::code::{self, Code};
use rutile_types::{Error, Result};

pub const MAX_NAME_CHARS: usize = 64;
pub const CHECK_INFIX: &str = "_chk_";
pub const FOREIGN_KEY_INFIX: &str = "_ibfk_";

#[derive(Clone, Copy)]
pub enum Object {
    Database,
    Table,
    Column,
    Index,
}

pub fn check_name(object: Object, name: &str) -> Result<()> {
    check_length(name)?;
    if !name.is_empty() && !name.ends_with(' ') && !name.contains('\0') {
        return Ok(());
    }
    Err(wrong_name(object, name))
}

pub fn wrong_name(object: Object, name: &str) -> Error {
    let (code, noun) = match object {
        Object::Database => (code::WRONG_DB_NAME, "database"),
        Object::Table => (code::WRONG_TABLE_NAME, "table"),
        Object::Column => (code::WRONG_COLUMN_NAME, "column"),
        Object::Index => (code::WRONG_NAME_FOR_INDEX, "index"),
    };
    Error::new(code, format!("Incorrect {noun} name '{name:.100}'"))
}

pub fn check_length(name: &str) -> Result<()> {
    if name.chars().count() <= MAX_NAME_CHARS {
        return Ok(());
    }
    Err(Error::new(code::TOO_LONG_IDENT, format!("Identifier name '{name:.100}' is too long")))
}

pub fn duplicate_column(name: &str) -> Error {
    Error::new(code::DUP_FIELDNAME, format!("Duplicate column name '{name}'"))
}

pub fn checked_comment(object: Object, owner: &str, comment: Option<&str>) -> Result<String> {
    let (code, noun, max_chars): (Code, _, _) = match object {
        Object::Column => (code::TOO_LONG_FIELD_COMMENT, "field", 1024),
        Object::Index => (code::TOO_LONG_INDEX_COMMENT, "index", 1024),
        Object::Database | Object::Table => (code::TOO_LONG_TABLE_COMMENT, "table", 2048),
    };
    let comment = comment.unwrap_or_default();
    if comment.chars().count() > max_chars {
        let message = format!("Comment for {noun} '{owner}' is too long (max = {max_chars})");
        return Err(Error::new(code, message));
    }
    Ok(comment.to_owned())
}

/// Hands out `t_chk_1`, `t_chk_2` and so on, after the highest such name that a table has.
pub struct NameSequence {
    prefix: String,
    last: u64,
}

impl NameSequence {
    pub fn new<'a>(table: &str, infix: &str, taken: impl Iterator<Item = &'a String>) -> Self {
        let prefix = format!("{table}{infix}");
        let numbers = taken.filter_map(|name| name.strip_prefix(&prefix)?.parse::<u32>().ok());
        Self { last: numbers.max().unwrap_or(0).into(), prefix }
    }

    pub fn name_or_next(&mut self, name: Option<&String>) -> Result<String> {
        let name = name.cloned().unwrap_or_else(|| {
            self.last += 1;
            format!("{}{}", self.prefix, self.last)
        });
        check_length(&name).map(|()| name)
    }
}

/// A name that was made from the table's follows it through a rename.
pub fn follow_rename(name: &mut String, infix: &str, from: &str, to: &str) -> Result<()> {
    if let Some(rest) = name.strip_prefix(from).filter(|rest| rest.starts_with(infix)) {
        *name = format!("{to}{rest}");
    }
    check_length(name)
}
