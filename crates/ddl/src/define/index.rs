//! Indexes: their limits, the names that they get, and the order in which MySQL lists them.

use rutile_catalog::{Column, Index, IndexPart, SchemaState, Table, same_name};
use rutile_parser::ast::{self, IndexKind};
use rutile_types::{Context, Error, Kind, Level, Result, code};

use super::data_type::{bytes_per_char, stored_bytes};
use super::key_expression::KeyExpression;
use super::names::{Object, check_name, checked_comment, duplicate_column, wrong_name};

pub const PRIMARY: &str = "PRIMARY";
/// The space of an index that has none yet.
pub const NO_SPACE: u64 = 0;
const MAX_INDEXES: usize = 64;
const MAX_PARTS: usize = 16;
const MAX_KEY_BYTES: u64 = 3072;

/// An index whose columns are still names.
#[derive(Clone)]
pub struct IndexDraft {
    pub kind: IndexKind,
    pub name: Option<String>,
    pub parts: Vec<PartDraft>,
    pub comment: Option<String>,
    pub visible: bool,
    pub implicit: bool,
    /// This statement adds it.
    pub added: bool,
}

#[derive(Clone)]
pub struct PartDraft {
    /// Empty for an expression.
    pub column: String,
    pub expression: Option<KeyExpression>,
    pub prefix: Option<u64>,
    pub descending: bool,
}

impl IndexDraft {
    pub fn on_columns(kind: IndexKind, columns: &[String]) -> Self {
        let whole = |name: &String| PartDraft {
            column: name.clone(),
            expression: None,
            prefix: None,
            descending: false,
        };
        let parts = columns.iter().map(whole).collect();
        Self { kind, name: None, parts, comment: None, visible: true, implicit: false, added: true }
    }

    pub fn declared(index: &ast::IndexDef) -> Result<Self> {
        match index.kind {
            IndexKind::Fulltext => return Err(Error::unsupported("FULLTEXT indexes")),
            IndexKind::Spatial => return Err(Error::unsupported("SPATIAL indexes")),
            IndexKind::Primary | IndexKind::Unique | IndexKind::Plain => {}
        }
        let parts = index.parts.iter().map(|part| {
            let (column, expression, prefix) = match &part.key {
                ast::Key::Column { name, prefix } => (name.clone(), None, *prefix),
                ast::Key::Expr(expr) => {
                    (String::new(), Some(KeyExpression::Written(expr.clone())), None)
                }
            };
            PartDraft { column, expression, prefix, descending: part.descending }
        });
        Ok(Self {
            name: index.name.clone(),
            parts: parts.collect(),
            comment: index.comment.clone(),
            visible: !index.invisible,
            ..Self::on_columns(index.kind, &[])
        })
    }

    pub fn existing(table: &Table, at: usize) -> Self {
        let index = &table.indexes[at];
        let parts = index.parts.iter().map(|part| {
            let column = &table.columns[part.column];
            PartDraft {
                column: if column.hidden { String::new() } else { column.name.clone() },
                expression: column.hidden.then(|| KeyExpression::Defined(column.clone())),
                prefix: part.prefix.map(u64::from),
                descending: part.descending,
            }
        });
        let kind = match (at, index.unique) {
            (0, _) => IndexKind::Primary,
            (_, true) => IndexKind::Unique,
            (_, false) => IndexKind::Plain,
        };
        Self {
            kind,
            name: Some(index.name.clone()),
            parts: parts.collect(),
            comment: Some(index.comment.clone()),
            visible: index.visible,
            implicit: index.implicit,
            added: false,
        }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| same_name(own, name))
    }

    /// Whether this index can do all that `other` does for a foreign key.
    fn begins_with(&self, other: &Self) -> bool {
        let same = |(own, other): (&PartDraft, &PartDraft)| {
            own.prefix.is_none() && same_name(&own.column, &other.column)
        };
        self.parts.len() >= other.parts.len() && self.parts.iter().zip(&other.parts).all(same)
    }
}

/// Gives `table` its declared indexes, and makes the columns of its primary key `NOT NULL`.
pub fn define_indexes(
    table: &mut Table,
    drafts: &[IndexDraft],
    declared_null: &[u32],
    context: &mut Context,
) -> Result<()> {
    for (at, draft) in drafts.iter().enumerate() {
        if is_superseded(drafts, at) {
            continue;
        }
        if table.indexes.len() == MAX_INDEXES {
            let message = format!("Too many keys specified; max {MAX_INDEXES} keys allowed");
            return Err(Error::new(code::TOO_MANY_KEYS, message));
        }
        let parts = define_parts(table, draft, context)?;
        let name = choose_name(table, draft, &parts)?;
        if draft.kind == IndexKind::Primary {
            if !draft.visible {
                let message = "A primary key index cannot be invisible";
                return Err(Error::new(code::PK_INDEX_CANT_BE_INVISIBLE, message));
            }
            for part in &parts {
                join_primary_key(&mut table.columns[part.column], declared_null)?;
            }
        }
        let unique = draft.kind != IndexKind::Plain;
        let twin =
            |other: &Index| other.parts == parts && other.unique == unique && other.name != PRIMARY;
        if draft.added && draft.kind != IndexKind::Primary && table.indexes.iter().any(twin) {
            let message = format!(
                "Duplicate index '{name}' defined on the table '{}'. This is deprecated and will \
                 be disallowed in a future release.",
                table.name
            );
            context.report(Level::Warning, Error::new(code::DUP_INDEX, message));
        }
        table.indexes.push(Index {
            comment: checked_comment(Object::Index, &name, draft.comment.as_deref())?,
            visible: draft.visible,
            implicit: draft.implicit,
            ..new_index(name, parts, unique)
        });
    }
    table.indexes.sort_by_key(|index| {
        let nullable = index.parts.iter().any(|part| table.columns[part.column].ty.nullable);
        let partial = index.parts.iter().any(|part| part.prefix.is_some());
        let among_unique = index.unique.then_some((nullable, partial));
        (index.name != PRIMARY, !index.unique, among_unique)
    });
    Ok(())
}

pub fn new_index(name: String, parts: Vec<IndexPart>, unique: bool) -> Index {
    Index {
        space: NO_SPACE,
        complete_since: 0,
        name,
        parts,
        unique,
        state: SchemaState::Public,
        visible: true,
        implicit: false,
        comment: String::new(),
    }
}

/// An index made for a foreign key gives way to any other that serves the key. Of two that were
/// made for the same columns, the later stays.
fn is_superseded(drafts: &[IndexDraft], at: usize) -> bool {
    let draft = &drafts[at];
    draft.implicit
        && drafts.iter().enumerate().any(|(other_at, other)| {
            let wins = !other.implicit || (other.parts.len(), other_at) > (draft.parts.len(), at);
            wins && other.begins_with(draft)
        })
}

fn join_primary_key(column: &mut Column, declared_null: &[u32]) -> Result<()> {
    if declared_null.contains(&column.id) {
        let message = "All parts of a PRIMARY KEY must be NOT NULL; if you need NULL in a key, use \
                       UNIQUE instead";
        return Err(Error::new(code::PRIMARY_CANT_HAVE_NULL, message));
    }
    if column.generated.as_ref().is_some_and(|generated| !generated.stored) {
        let message = "'Defining a virtual generated column as primary key' is not supported for \
                       generated columns.";
        return Err(Error::new(code::UNSUPPORTED_ACTION_ON_GENERATED_COLUMN, message));
    }
    column.ty.nullable = false;
    Ok(())
}

fn choose_name(table: &Table, draft: &IndexDraft, parts: &[IndexPart]) -> Result<String> {
    let taken = |name: &str| table.indexes.iter().any(|index| same_name(&index.name, name));
    match &draft.name {
        _ if draft.kind == IndexKind::Primary && taken(PRIMARY) => {
            Err(Error::new(code::MULTIPLE_PRI_KEY, "Multiple primary key defined"))
        }
        _ if draft.kind == IndexKind::Primary => Ok(PRIMARY.to_owned()),
        Some(name) if same_name(name, PRIMARY) => Err(wrong_name(Object::Index, name)),
        Some(name) if taken(name) => {
            Err(Error::new(code::DUP_KEYNAME, format!("Duplicate key name '{name}'")))
        }
        Some(name) => check_name(Object::Index, name).map(|()| name.clone()),
        None => {
            let column = parts.first().map_or("", |part| &table.columns[part.column].name);
            let (mut name, mut number) = (column.to_owned(), 1);
            while taken(&name) || same_name(&name, PRIMARY) {
                number += 1;
                name = format!("{column:.61}_{number}");
            }
            Ok(name)
        }
    }
}

pub fn key_column(table: &Table, name: &str) -> Result<usize> {
    table.find_column(name).ok_or_else(|| {
        let message = format!("Key column '{name}' doesn't exist in table");
        Error::new(code::KEY_COLUMN_DOES_NOT_EXIST, message)
    })
}

/// Adds the hidden column of each expression to `table`.
fn define_parts(
    table: &mut Table,
    draft: &IndexDraft,
    context: &mut Context,
) -> Result<Vec<IndexPart>> {
    if draft.parts.len() > MAX_PARTS {
        let message = format!("Too many key parts specified; max {MAX_PARTS} parts allowed");
        return Err(Error::new(code::TOO_MANY_KEY_PARTS, message));
    }
    let too_long = || {
        let message =
            format!("Specified key was too long; max key length is {MAX_KEY_BYTES} bytes");
        Error::new(code::TOO_LONG_KEY, message)
    };
    let mut parts: Vec<IndexPart> = Vec::new();
    let mut key_bytes = 0;
    for part in &draft.parts {
        let at = match part.expression.as_ref().and_then(KeyExpression::column) {
            Some(hidden) => {
                table.columns.push(hidden.clone());
                table.columns.len() - 1
            }
            None => key_column(table, &part.column)?,
        };
        if parts.iter().any(|earlier| earlier.column == at) {
            return Err(duplicate_column(&part.column));
        }
        let ty = &table.columns[at].ty;
        let mut prefix = checked_prefix(&table.columns[at], part.prefix)?;
        let mut bytes =
            prefix.map_or(stored_bytes(ty), |chars| chars.saturating_mul(bytes_per_char(ty)));
        if bytes > MAX_KEY_BYTES && draft.kind == IndexKind::Plain && !context.sql_mode.is_strict()
        {
            context.report(Level::Warning, too_long());
            (prefix, bytes) = (Some(MAX_KEY_BYTES / bytes_per_char(ty)), MAX_KEY_BYTES);
        }
        key_bytes = bytes.saturating_add(key_bytes);
        if key_bytes > MAX_KEY_BYTES {
            return Err(too_long());
        }
        let prefix = prefix.map(|chars| chars as u32);
        parts.push(IndexPart { column: at, prefix, descending: part.descending });
    }
    Ok(parts)
}

/// A prefix as long as the column is no prefix.
fn checked_prefix(Column { name, ty, .. }: &Column, prefix: Option<u64>) -> Result<Option<u64>> {
    let sized = matches!(ty.kind, Kind::Char | Kind::VarChar);
    let (code, message) = match prefix {
        _ if ty.kind == Kind::Json => (
            code::JSON_USED_AS_KEY,
            format!(
                "JSON column '{name}' supports indexing only via generated columns on a specified \
                 JSON path."
            ),
        ),
        Some(0) => (code::KEY_PART_0, format!("Key part '{name}' length cannot be 0")),
        None if ty.kind.is_text() => (
            code::BLOB_KEY_WITHOUT_LENGTH,
            format!("BLOB/TEXT column '{name}' used in key specification without a key length"),
        ),
        None if sized && ty.length == 0 => {
            (code::WRONG_KEY_COLUMN, format!("The used storage engine can't index column '{name}'"))
        }
        None => return Ok(None),
        Some(_) if ty.kind.is_text() => return Ok(prefix),
        Some(chars) if sized && chars <= ty.length.into() => {
            return Ok(prefix.filter(|_| chars < ty.length.into()));
        }
        Some(_) => (
            code::WRONG_SUB_KEY,
            "Incorrect prefix key; the used key part isn't a string, the used length is longer \
             than the key part, or the storage engine doesn't support unique prefix keys"
                .to_owned(),
        ),
    };
    Err(Error::new(code, message))
}
