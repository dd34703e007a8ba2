//! Listings of tables, views, indexes and constraints.

use std::sync::atomic::Ordering;

use rutile_catalog::{Index, Relation, Table, TableName};
use rutile_types::Value::Null;

use crate::Server;
use crate::listing::{Listing, Row, Source, row};

pub const TABLES: Listing = Listing {
    name: "TABLES",
    columns: "TABLE_CATALOG:exact, TABLE_SCHEMA:exact, TABLE_NAME:exact, TABLE_TYPE:label, ENGINE, \
              VERSION:int, ROW_FORMAT:label, TABLE_ROWS:number, AVG_ROW_LENGTH:number, \
              DATA_LENGTH:number, MAX_DATA_LENGTH:number, INDEX_LENGTH:number, DATA_FREE:number, \
              AUTO_INCREMENT:number, CREATE_TIME:time, UPDATE_TIME:time, CHECK_TIME:time, \
              TABLE_COLLATION, CHECKSUM:number, CREATE_OPTIONS, TABLE_COMMENT:text",
    source: Source::EachRelation(tables),
};

/// Sizes and times are not kept, and so are NULL.
fn tables(relation: &Relation, server: &Server) -> Vec<Row> {
    let (TableName { database, name }, table) = (relation.name(), relation.as_table());
    let options = table.map(|table| {
        let options = table.storage_options.iter();
        let options = options.map(|(name, value)| format!("{}={value}", name.to_lowercase()));
        options.collect::<Vec<_>>().join(" ")
    });
    let mut row = row!["def", database, name, table_type(relation)];
    row.extend(row![table.map(|_| "InnoDB"), table.map(|_| 10), table.map(|_| "Dynamic")]);
    row.extend(row![table.map(|table| (server.row_count)(table)), Null, Null, Null, Null, Null]);
    row.extend(row![table.and_then(|table| next_auto_increment(table)), Null, Null, Null]);
    row.extend(row![table.map(|table| table.collation.name()), Null, options]);
    row.extend(row![table.map_or("VIEW", |table| &table.comment)]);
    vec![row]
}

pub fn table_type(relation: &Relation) -> &'static str {
    relation.as_table().map_or("VIEW", |_| "BASE TABLE")
}

pub fn next_auto_increment(table: &Table) -> Option<u64> {
    let last = table.auto_increment.0.load(Ordering::Relaxed);
    table.auto_increment_column().map(|_| last.saturating_add(1))
}

pub const PARTITIONS: Listing = Listing {
    name: "PARTITIONS",
    columns: "TABLE_CATALOG:exact, TABLE_SCHEMA:exact, TABLE_NAME:exact, PARTITION_NAME, \
              SUBPARTITION_NAME, PARTITION_ORDINAL_POSITION:int, SUBPARTITION_ORDINAL_POSITION:int, \
              PARTITION_METHOD, SUBPARTITION_METHOD, PARTITION_EXPRESSION, SUBPARTITION_EXPRESSION, \
              PARTITION_DESCRIPTION:text, TABLE_ROWS:number, AVG_ROW_LENGTH:number, \
              DATA_LENGTH:number, MAX_DATA_LENGTH:number, INDEX_LENGTH:number, DATA_FREE:number, \
              CREATE_TIME:time, UPDATE_TIME:time, CHECK_TIME:time, CHECKSUM:number, \
              PARTITION_COMMENT:text, NODEGROUP, TABLESPACE_NAME",
    source: Source::EachTable(partitions),
};

/// A table that is not partitioned has one row, without a partition's name.
fn partitions(table: &Table, server: &Server) -> Vec<Row> {
    let names = row!["def", &table.name.database, &table.name.name];
    let count = row![(server.row_count)(table)];
    vec![[names, vec![Null; 9], count, vec![Null; 9], row!["", "", Null]].concat()]
}

pub const VIEWS: Listing = Listing {
    name: "VIEWS",
    columns: "TABLE_CATALOG:exact, TABLE_SCHEMA:exact, TABLE_NAME:exact, VIEW_DEFINITION:text, \
              CHECK_OPTION:label, IS_UPDATABLE:label, DEFINER, SECURITY_TYPE, CHARACTER_SET_CLIENT, \
              COLLATION_CONNECTION",
    source: Source::EachRelation(views),
};

fn views(relation: &Relation, _: &Server) -> Vec<Row> {
    let Relation::View(view) = relation else { return Vec::new() };
    let (TableName { database, name }, charset) = (&view.name, view.collation.charset());
    vec![row![
        "def",
        database,
        name,
        &*charset.to_text(&view.sql),
        "NONE",
        false,
        format!("{}@{}", view.definer.0, view.definer.1),
        if view.invoker { "INVOKER" } else { "DEFINER" },
        charset.name(),
        view.collation.name(),
    ]]
}

pub const STATISTICS: Listing = Listing {
    name: "STATISTICS",
    columns: "TABLE_CATALOG:exact, TABLE_SCHEMA:exact, TABLE_NAME:exact, NON_UNIQUE:int, \
              INDEX_SCHEMA:exact, INDEX_NAME, SEQ_IN_INDEX:int, COLUMN_NAME, COLLATION, \
              CARDINALITY:number, SUB_PART:number, PACKED:null, NULLABLE, INDEX_TYPE, COMMENT, \
              INDEX_COMMENT:string, IS_VISIBLE, EXPRESSION:text",
    source: Source::EachTable(statistics),
};

fn statistics(table: &Table, server: &Server) -> Vec<Row> {
    let (TableName { database, name }, row_count) = (&table.name, (server.row_count)(table));
    let mut rows = Vec::new();
    for (position, index) in table.declared_indexes() {
        for (number, part) in (1..).zip(&index.parts) {
            let column = &table.columns[part.column];
            let is_whole_key = index.unique && number == index.parts.len() as u64;
            rows.push(row![
                "def",
                database,
                name,
                u64::from(!index.unique),
                database,
                &index.name,
                number,
                (!column.hidden).then_some(column.name.as_str()),
                if part.descending { "D" } else { "A" },
                (is_whole_key || row_count <= 1).then_some(row_count).or_else(|| (server
                    .distinct_values)(
                    table,
                    position,
                    number as usize
                )),
                part.prefix.map(u64::from),
                Null,
                if column.ty.nullable { "YES" } else { "" },
                "BTREE",
                "",
                &index.comment,
                index.visible,
                column.key_expression().map(listed_expression),
            ]);
        }
    }
    rows
}

pub const TABLE_CONSTRAINTS: Listing = Listing {
    name: "TABLE_CONSTRAINTS",
    columns: "CONSTRAINT_CATALOG:exact, CONSTRAINT_SCHEMA:exact, CONSTRAINT_NAME, \
              TABLE_SCHEMA:exact, TABLE_NAME:exact, CONSTRAINT_TYPE:exact, ENFORCED:exact",
    source: Source::EachTable(table_constraints),
};

fn table_constraints(table: &Table, _: &Server) -> Vec<Row> {
    let TableName { database, name } = &table.name;
    let unique = unique_indexes(table)
        .map(|(at, index)| (&index.name, if at == 0 { "PRIMARY KEY" } else { "UNIQUE" }, true));
    let keys = table.foreign_keys.iter().map(|key| (&key.name, "FOREIGN KEY", true));
    let checks = table.checks.iter().map(|check| (&check.name, "CHECK", check.enforced));
    let all = unique.chain(keys).chain(checks);
    all.map(|(own, kind, enforced)| row!["def", database, own, database, name, kind, enforced])
        .collect()
}

pub const KEY_COLUMN_USAGE: Listing = Listing {
    name: "KEY_COLUMN_USAGE",
    columns: "CONSTRAINT_CATALOG:exact, CONSTRAINT_SCHEMA:exact, CONSTRAINT_NAME, \
              TABLE_CATALOG:exact, TABLE_SCHEMA:exact, TABLE_NAME:exact, COLUMN_NAME, \
              ORDINAL_POSITION:int, POSITION_IN_UNIQUE_CONSTRAINT:int, \
              REFERENCED_TABLE_SCHEMA:exact, REFERENCED_TABLE_NAME:exact, REFERENCED_COLUMN_NAME",
    source: Source::EachTable(key_column_usage),
};

fn key_column_usage(table: &Table, _: &Server) -> Vec<Row> {
    let TableName { database, name } = &table.name;
    let usage = |key: &String, column: usize, number: u64, reference: Row| {
        let column = &table.columns[column].name;
        [row!["def", database, key, "def", database, name, column, number], reference].concat()
    };
    let mut rows = Vec::new();
    for (_, index) in unique_indexes(table) {
        let parts = (1..).zip(&index.parts).filter(|(_, part)| !table.columns[part.column].hidden);
        rows.extend(
            parts.map(|(number, part)| usage(&index.name, part.column, number, vec![Null; 4])),
        );
    }
    for key in &table.foreign_keys {
        for (number, (&column, referenced)) in
            (1..).zip(key.columns.iter().zip(&key.parent_columns))
        {
            let reference = row![number, &key.parent.database, &key.parent.name, referenced];
            rows.push(usage(&key.name, column, number, reference));
        }
    }
    rows
}

pub const REFERENTIAL_CONSTRAINTS: Listing = Listing {
    name: "REFERENTIAL_CONSTRAINTS",
    columns: "CONSTRAINT_CATALOG:exact, CONSTRAINT_SCHEMA:exact, CONSTRAINT_NAME, \
              UNIQUE_CONSTRAINT_CATALOG:exact, UNIQUE_CONSTRAINT_SCHEMA:exact, \
              UNIQUE_CONSTRAINT_NAME, MATCH_OPTION:label, UPDATE_RULE:label, DELETE_RULE:label, TABLE_NAME:exact, \
              REFERENCED_TABLE_NAME:exact",
    source: Source::EachTable(referential_constraints),
};

fn referential_constraints(table: &Table, server: &Server) -> Vec<Row> {
    let TableName { database, name } = &table.name;
    let rows = table.foreign_keys.iter().map(|key| {
        let index = server.catalog.table(&key.parent).and_then(|parent| {
            let columns = key.parent_columns.iter().map(|name| parent.find_column(name));
            let at = parent.index_leading_with(&columns.collect::<Option<Vec<_>>>()?)?;
            Some(&parent.indexes[at].name)
        });
        let (parent, update, delete) = (&key.parent, key.on_update.name(), key.on_delete.name());
        let own = row!["def", database, &key.name];
        [own, row!["def", &parent.database, index, "NONE", update, delete, name, &parent.name]]
            .concat()
    });
    rows.collect()
}

pub const CHECK_CONSTRAINTS: Listing = Listing {
    name: "CHECK_CONSTRAINTS",
    columns: "CONSTRAINT_CATALOG:exact, CONSTRAINT_SCHEMA:exact, CONSTRAINT_NAME, CHECK_CLAUSE:text",
    source: Source::EachTable(|table, _| {
        let checks = table.checks.iter();
        checks
            .map(|it| row!["def", &table.name.database, &it.name, listed_expression(&it.sql)])
            .collect()
    }),
};

/// MySQL lists an expression with its quotes and backslashes escaped once more.
pub fn listed_expression(sql: &str) -> String {
    sql.replace('\\', "\\\\").replace('\'', "\\'")
}

fn unique_indexes(table: &Table) -> impl Iterator<Item = (usize, &Index)> {
    table.declared_indexes().filter(|(_, index)| index.unique)
}
