//! A table's definition. A `usize` that names a column is its position in [`Table::columns`].

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use rutile_types::{Collation, DataType, Value};
use serde::{Deserialize, Serialize};

use crate::{TableName, quote_name, same_name};

/// The hidden key column of a table that declares no primary key.
pub const ROW_ID_COLUMN: &str = "_tidb_rowid";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Never reused, and kept by every change of the table. The metadata lock is on this id.
    pub id: u64,
    pub name: TableName,
    pub columns: Vec<Column>,
    /// The first holds the rows: the primary key, or a hidden index on [`ROW_ID_COLUMN`].
    pub indexes: Vec<Index>,
    pub foreign_keys: Vec<ForeignKey>,
    pub checks: Vec<Check>,
    pub collation: Collation,
    pub comment: String,
    /// Options that only show in the definition, such as `ROW_FORMAT`: name and value.
    pub storage_options: Vec<(String, String)>,
    pub next_column_id: u32,
    /// Of one session, and in no catalog that is stored or shared.
    #[serde(skip)]
    pub temporary: bool,
    /// The highest `AUTO_INCREMENT` value handed out or seen.
    #[serde(skip)]
    pub auto_increment: Counter,
    /// The highest hidden row id handed out.
    #[serde(skip)]
    pub row_ids: Counter,
}

/// The one mutable part of a table. All versions of its definition share it.
#[derive(Clone, Debug, Default)]
pub struct Counter(pub Arc<AtomicU64>);

impl PartialEq for Counter {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// How far a schema change has brought a column or an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SchemaState {
    /// Deletes keep it up, and nothing adds to it.
    DeleteOnly,
    /// Every write keeps it up, and nothing reads it.
    WriteOnly,
    Public,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// What stored rows call it. Never reused within a table.
    pub id: u32,
    pub name: String,
    pub ty: DataType,
    /// Its definition names a character set or collation, so `SHOW CREATE TABLE` does too.
    pub explicit_collation: bool,
    pub state: SchemaState,
    pub default: ColumnDefault,
    /// Its value in rows that were written before it was added.
    pub value_in_older_rows: Value,
    pub auto_increment: bool,
    pub on_update_now: bool,
    pub generated: Option<Generated>,
    /// Left out of `*` and of an `INSERT` without a column list.
    pub invisible: bool,
    /// Made by Rutile and never shown: the row id, or the expression of a functional index.
    pub hidden: bool,
    pub comment: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ColumnDefault {
    /// NULL if the column allows it, and otherwise error 1364.
    None,
    /// After `DROP DEFAULT`: error 1364 even if the column allows NULL.
    Dropped,
    /// Already of the column's type.
    Value(Value),
    Now,
    Expression(String),
}

/// Rows hold the values of virtual columns too, so `stored` only shows in the definition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generated {
    pub sql: String,
    pub stored: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Index {
    /// The key space of its entries. Never reused.
    pub space: u64,
    /// The timestamp from which that space is complete. An older snapshot must not read it.
    pub complete_since: u64,
    pub name: String,
    pub parts: Vec<IndexPart>,
    pub unique: bool,
    pub state: SchemaState,
    pub visible: bool,
    /// Made for a foreign key, and dropped when another index can serve that key.
    pub implicit: bool,
    pub comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IndexPart {
    pub column: usize,
    /// Only this many characters are indexed.
    pub prefix: Option<u32>,
    pub descending: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForeignKey {
    pub name: String,
    pub columns: Vec<usize>,
    /// By name, as the parent may be created later while `foreign_key_checks` is off.
    pub parent: TableName,
    pub parent_columns: Vec<String>,
    pub on_delete: ReferenceAction,
    pub on_update: ReferenceAction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReferenceAction {
    NoAction,
    Restrict,
    Cascade,
    SetNull,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub sql: String,
    pub enforced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ConstraintKind {
    ForeignKey,
    Check,
}

impl Column {
    /// A public, visible column with no default and no other attribute.
    pub fn new(id: u32, name: impl Into<String>, ty: DataType) -> Self {
        Self {
            id,
            name: name.into(),
            ty,
            explicit_collation: false,
            state: SchemaState::Public,
            default: ColumnDefault::None,
            value_in_older_rows: Value::Null,
            auto_increment: false,
            on_update_now: false,
            generated: None,
            invisible: false,
            hidden: false,
            comment: String::new(),
        }
    }

    /// The expression of a functional index, if that is what the column holds.
    pub fn key_expression(&self) -> Option<&str> {
        self.generated.as_ref().filter(|_| self.hidden).map(|generated| &*generated.sql)
    }

    /// Whether a row must be given a value for it, unless one is computed.
    pub fn lacks_default(&self) -> bool {
        match self.default {
            ColumnDefault::None => !self.ty.nullable,
            ColumnDefault::Dropped => true,
            _ => false,
        }
    }
}

impl Table {
    /// The index that holds the rows.
    pub fn primary(&self) -> &Index {
        &self.indexes[0]
    }

    /// The hidden key column, if the table declares no primary key.
    pub fn row_id_column(&self) -> Option<usize> {
        Some(self.primary().parts[0].column).filter(|&column| self.columns[column].hidden)
    }

    /// The indexes that users see, with their positions.
    pub fn declared_indexes(&self) -> impl Iterator<Item = (usize, &Index)> {
        self.indexes.iter().enumerate().skip(usize::from(self.row_id_column().is_some()))
    }

    pub fn find_column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| !column.hidden && same_name(&column.name, name))
    }

    /// The foreign keys and checks, whose names are unique within a database.
    pub fn constraint_names(&self) -> impl Iterator<Item = (ConstraintKind, &str)> {
        let keys = self.foreign_keys.iter().map(|key| (ConstraintKind::ForeignKey, &*key.name));
        keys.chain(self.checks.iter().map(|check| (ConstraintKind::Check, &*check.name)))
    }

    pub fn auto_increment_column(&self) -> Option<usize> {
        self.columns.iter().position(|column| column.auto_increment)
    }

    /// An index that begins with the whole values of `columns`, as a foreign key needs.
    pub fn index_leading_with(&self, columns: &[usize]) -> Option<usize> {
        self.indexes.iter().position(|index| {
            let whole = index.parts.iter().map_while(|p| p.prefix.is_none().then_some(p.column));
            index.state == SchemaState::Public
                && whole.take(columns.len()).eq(columns.iter().copied())
        })
    }

    /// What the entries of an index are sorted by: its parts, and then those of the primary key.
    pub fn key_parts(&self, index: usize) -> impl Iterator<Item = &IndexPart> + Clone {
        let suffix = if index == 0 { &[][..] } else { &self.primary().parts };
        self.indexes[index].parts.iter().chain(suffix)
    }

    /// Whether `column` can be read from the entries of a secondary index, without the row.
    /// A key gives back only integers and dates, and only those ahead of any other part.
    pub fn index_covers(&self, index: usize, column: usize) -> bool {
        [&self.indexes[index], self.primary()].into_iter().any(|index| {
            let columns = index.parts.iter().map(|part| part.column);
            let mut readable =
                columns.take_while(|&at| self.columns[at].ty.repr() == rutile_types::Repr::Int);
            readable.any(|at| at == column)
        })
    }
}

impl ForeignKey {
    /// The constraint as `SHOW CREATE TABLE` and error messages write it.
    pub fn definition(&self, child: &Table) -> String {
        let list = |names: Vec<&String>| {
            names.into_iter().map(|name| quote_name(name)).collect::<Vec<_>>().join(", ")
        };
        let mut parent = quote_name(&self.parent.name);
        if self.parent.database != child.name.database {
            parent = format!("{}.{parent}", quote_name(&self.parent.database));
        }
        let mut text = format!(
            "CONSTRAINT {} FOREIGN KEY ({}) REFERENCES {parent} ({})",
            quote_name(&self.name),
            list(self.columns.iter().map(|&column| &child.columns[column].name).collect()),
            list(self.parent_columns.iter().collect()),
        );
        for (event, action) in [("DELETE", self.on_delete), ("UPDATE", self.on_update)] {
            if action != ReferenceAction::NoAction {
                text += &format!(" ON {event} {}", action.name());
            }
        }
        text
    }
}

impl ReferenceAction {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoAction => "NO ACTION",
            Self::Restrict => "RESTRICT",
            Self::Cascade => "CASCADE",
            Self::SetNull => "SET NULL",
        }
    }
}
