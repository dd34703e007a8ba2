//! The tables that the tests plan against.

use std::sync::Arc;

use rutile_binder::{Parameters, Session, Settings, Source};
use rutile_catalog::{
    Catalog, Column, Counter, Database, Index, IndexPart, Relation, SchemaState, Table, TableName,
};
use rutile_parser::Dialect;
use rutile_plan::{Physical, Statement};
use rutile_types::{Charset, Collation, Context, DataType, Error, Kind, Result, Rows, TypedValue};

use crate::{Options, Statistics, optimize};

/// Name, rows, columns and indexes. `$` marks a string and `?` a nullable column. The first index
/// is the primary key, and `!` marks a unique one, `-` a descending part and `~` a prefix.
const TABLES: &[(&str, u64, &str, &str)] = &[
    ("t", 1_000_000, "id k c$ pad$", "id k"),
    ("vacant", 0, "id u? k?", "id !u k"),
    ("wide", 100_000, "id a b? c? s$? x", "id a,b,c c,-x ~s"),
    ("unready", 100_000, "id invisible building", "id invisible building"),
    ("nation", 25, "id name$", "id"),
    ("customer", 10_000, "id nation name$ email$", "id nation !email"),
    ("orders", 100_000, "id customer? day total", "id customer day"),
    ("item", 400_000, "orders line part quantity", "orders,line"),
    ("ticket", 1_000_000, "id status kind user note", "id status kind user"),
    ("tenanted", 1_000_000, "tenant id user", "tenant,id tenant,user"),
];

/// The rows for each value of a column that leads an index. The other indexes have no statistics.
const ROWS_PER_VALUE: &[(&str, f64)] =
    &[("status", 500_000.0), ("kind", 125_000.0), ("user", 40.0)];

pub struct Schema {
    catalog: Catalog,
    context: Context,
}

impl Schema {
    pub fn new() -> Self {
        let mut catalog = Catalog::default();
        catalog.put_database(Database { name: "db".into(), collation: Collation::DEFAULT });
        for id in 0..TABLES.len() {
            catalog.put_relation(Relation::Table(Arc::new(table(id)))).unwrap();
        }
        Self { catalog, context: Context::default() }
    }

    /// Each `?` is an integer.
    pub fn plan(&self, sql: &str, rewrite: bool) -> Statement<Physical> {
        let parsed = rutile_parser::parse(sql.as_bytes(), Dialect::default()).expect(sql);
        let types = vec![DataType::bigint(false); parsed.parameters];
        let source = Source { sql: sql.as_bytes(), parameters: Parameters::Placeholders(&types) };
        let bound = rutile_binder::bind(&parsed.statement, &source, self).expect(sql);
        optimize(bound.statement, self, Options { rewrite }).expect(sql)
    }
}

fn table(id: usize) -> Table {
    let (name, _, columns, indexes) = TABLES[id];
    let column = |(id, text): (u32, &str)| {
        let ty = match text.contains('$') {
            true => DataType::varchar(20, Collation::DEFAULT),
            false => DataType::new(Kind::Int),
        };
        Column::new(id, text.trim_end_matches(['$', '?']), ty.with_nullable(text.contains('?')))
    };
    let columns: Vec<_> = (0..).zip(columns.split(' ')).map(column).collect();
    let part = |text: &str| IndexPart {
        column: columns.iter().position(|c| c.name == text.trim_matches(['!', '-', '~'])).unwrap(),
        prefix: text.contains('~').then_some(4),
        descending: text.contains('-'),
    };
    let index = |(space, text): (u64, &str)| Index {
        space,
        complete_since: 0,
        name: match space {
            0 => "PRIMARY".into(),
            _ => text.replace(['!', '-', '~'], "").replace(',', "_"),
        },
        parts: text.split(',').map(part).collect(),
        unique: space == 0 || text.contains('!'),
        state: if text == "building" { SchemaState::WriteOnly } else { SchemaState::Public },
        visible: text != "invisible",
        implicit: false,
        comment: String::new(),
    };
    Table {
        id: id as u64,
        name: TableName::new("db", name),
        indexes: (0..).zip(indexes.split(' ')).map(index).collect(),
        next_column_id: columns.len() as u32,
        columns,
        foreign_keys: Vec::new(),
        checks: Vec::new(),
        collation: Collation::DEFAULT,
        comment: String::new(),
        temporary: false,
        auto_increment: Counter::default(),
        row_ids: Counter::default(),
        storage_options: Default::default(),
    }
}

impl Statistics for Schema {
    fn row_count(&self, table: &Table) -> u64 {
        TABLES[table.id as usize].1
    }

    fn rows_per_value(&self, table: &Table, index: usize, _: usize) -> Option<f64> {
        let known = ROWS_PER_VALUE.iter().find(|(name, _)| *name == table.indexes[index].name);
        known.map(|(_, rows)| *rows)
    }
}

impl Session for Schema {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn database(&self) -> Option<&str> {
        Some("db")
    }

    fn context(&self) -> &Context {
        &self.context
    }

    fn settings(&self) -> Settings {
        Settings::default()
    }

    fn client_charset(&self) -> Charset {
        Charset::Utf8mb4
    }

    fn system_variable(&self, name: &str, _: Option<bool>) -> Result<TypedValue> {
        Err(Error::unsupported(name))
    }

    fn session_function(&self, _: &str) -> Option<TypedValue> {
        None
    }

    fn system_table(&self, _: &TableName) -> Result<Option<Rows>> {
        Ok(None)
    }
}
