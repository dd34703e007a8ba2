//! The tables of `information_schema`: their columns, and where their rows come from.

use rutile_catalog::{Relation, Table, TableName};
use rutile_types::{Collation, DataType, Error, Kind, Result, Rows, Value, code};

use crate::{INFORMATION_SCHEMA, Server, column, objects, server};

pub type Row = Vec<Value>;

pub struct Listing {
    pub name: &'static str,
    /// As [`headings`] reads them.
    pub columns: &'static str,
    pub source: Source,
}

pub enum Source {
    Server(fn(&Server) -> Vec<Row>),
    EachRelation(fn(&Relation, &Server) -> Vec<Row>),
    EachTable(fn(&Table, &Server) -> Vec<Row>),
    /// Rutile has no objects of this kind.
    Nothing,
}

pub const ALL: [&Listing; 18] = [
    &server::CHARACTER_SETS,
    &objects::CHECK_CONSTRAINTS,
    &server::COLLATIONS,
    &column::COLUMNS,
    &server::COLUMN_STATISTICS,
    &server::ENGINES,
    &server::EVENTS,
    &server::FILES,
    &objects::KEY_COLUMN_USAGE,
    &objects::PARTITIONS,
    &objects::REFERENTIAL_CONSTRAINTS,
    &server::ROUTINES,
    &server::SCHEMATA,
    &objects::STATISTICS,
    &objects::TABLES,
    &objects::TABLE_CONSTRAINTS,
    &server::TRIGGERS,
    &objects::VIEWS,
];

/// `None` if the name is not in `information_schema`.
pub fn find(name: &TableName) -> Result<Option<&'static Listing>> {
    if !name.database.eq_ignore_ascii_case(INFORMATION_SCHEMA) {
        return Ok(None);
    }
    let found = ALL.into_iter().find(|listing| listing.name.eq_ignore_ascii_case(&name.name));
    found.map(Some).ok_or_else(|| {
        let message =
            format!("Unknown table '{}' in {INFORMATION_SCHEMA}", name.name.to_uppercase());
        Error::new(code::UNKNOWN_TABLE, message)
    })
}

impl Listing {
    pub fn all_rows(&self, server: &Server) -> Rows {
        let databases = server.catalog.databases();
        self.rows_about(databases.flat_map(|it| server.catalog.relations(&it.name)), server)
    }

    pub fn rows_about<'a>(
        &self,
        relations: impl Iterator<Item = &'a Relation>,
        server: &Server,
    ) -> Rows {
        let rows = match self.source {
            Source::Server(rows) => rows(server),
            Source::EachRelation(rows) => relations.flat_map(|it| rows(it, server)).collect(),
            Source::EachTable(rows) => {
                relations.filter_map(Relation::as_table).flat_map(|it| rows(it, server)).collect()
            }
            Source::Nothing => Vec::new(),
        };
        Rows { columns: headings(self.columns), rows }
    }
}

/// Reads `NAME, NAME:type, ...`. A column without a type holds short text, compared without case.
pub fn headings(list: &str) -> Vec<(String, DataType)> {
    let exact = Collation::SYSTEM.charset().bin_collation();
    let column = |heading: &str| {
        let (name, ty) = heading.split_once(':').unwrap_or((heading, ""));
        let ty = match ty {
            "number" => DataType::bigint(true),
            "int" => DataType { unsigned: true, ..DataType::new(Kind::Int) },
            "null" => DataType::new(Kind::Null),
            "label" => DataType { kind: Kind::Char, ..DataType::varchar(16, exact) },
            "time" => DataType::new(Kind::DateTime),
            "timestamp" => DataType::new(Kind::Timestamp),
            "json" => DataType::new(Kind::Json),
            "exact" => DataType::varchar(64, exact),
            // Comments, labels and expressions may hold any character.
            "text" => DataType { collation: Collation::DEFAULT, ..DataType::new(Kind::Text) },
            "string" => DataType::varchar(2048, Collation::DEFAULT),
            _ => DataType::varchar(256, Collation::SYSTEM),
        };
        (name.to_owned(), ty)
    };
    list.split(", ").map(column).collect()
}

/// What a listing can hold.
pub trait Cell {
    fn value(self) -> Value;
}

impl Cell for Value {
    fn value(self) -> Value {
        self
    }
}

impl Cell for &str {
    fn value(self) -> Value {
        self.into()
    }
}

impl Cell for &String {
    fn value(self) -> Value {
        self.as_str().into()
    }
}

impl Cell for String {
    fn value(self) -> Value {
        Value::Bytes(self.into_bytes())
    }
}

impl Cell for u64 {
    fn value(self) -> Value {
        Value::Int(self as i64)
    }
}

impl Cell for bool {
    fn value(self) -> Value {
        if self { "YES" } else { "NO" }.into()
    }
}

impl<T: Cell> Cell for Option<T> {
    fn value(self) -> Value {
        self.map_or(Value::Null, Cell::value)
    }
}

macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::listing::Cell::value($cell)),*] };
}
pub(crate) use row;
