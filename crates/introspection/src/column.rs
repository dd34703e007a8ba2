//! A column in MySQL's words: its type, its default and its other attributes.

use std::borrow::Cow;

use rutile_catalog::{Column, ColumnDefault, Index, Relation, Table, TableName};
use rutile_types::temporal::DateTime;
use rutile_types::{Collation, DataType, Kind, TimeZone, UNFIXED_SCALE, Value, convert};

use crate::Server;
use crate::listing::{Listing, Row, Source, row};
use crate::objects::listed_expression;

pub const COLUMNS: Listing = Listing {
    name: "COLUMNS",
    columns: "TABLE_CATALOG:exact, TABLE_SCHEMA:exact, TABLE_NAME:exact, COLUMN_NAME, \
              ORDINAL_POSITION:int, COLUMN_DEFAULT:text, IS_NULLABLE, DATA_TYPE:text, \
              CHARACTER_MAXIMUM_LENGTH:number, CHARACTER_OCTET_LENGTH:number, \
              NUMERIC_PRECISION:number, NUMERIC_SCALE:number, DATETIME_PRECISION:int, \
              CHARACTER_SET_NAME, COLLATION_NAME, COLUMN_TYPE:text, COLUMN_KEY:label, EXTRA, PRIVILEGES, \
              COLUMN_COMMENT:text, GENERATION_EXPRESSION:text, SRS_ID:int",
    source: Source::EachRelation(columns),
};

fn columns(relation: &Relation, server: &Server) -> Vec<Row> {
    match relation {
        Relation::Table(table) => {
            let shown = table.columns.iter().enumerate().filter(|(_, column)| !column.hidden);
            let shown = shown.map(|(at, column)| (at, in_zone(column, server.time_zone)));
            shown.map(|(at, it)| column_row(&table.name, at, &it, key_role(table, at))).collect()
        }
        Relation::View(view) => {
            let types = view.selected.iter().map(|(_, ty)| ty.clone());
            derived_columns(&view.name, view.columns.iter().cloned().zip(types))
        }
    }
}

/// The column with its `TIMESTAMP` default, which is held in UTC, as a session sees it.
pub fn in_zone<'a>(column: &'a Column, zone: &TimeZone) -> Cow<'a, Column> {
    match column.default {
        ColumnDefault::Value(Value::Int(utc)) if column.ty.kind == Kind::Timestamp => {
            let local = Value::Int(zone.to_local(DateTime::unpack(utc)).pack());
            Cow::Owned(Column { default: ColumnDefault::Value(local), ..column.clone() })
        }
        _ => Cow::Borrowed(column),
    }
}

/// The rows for columns that have only a name and a type.
pub fn derived_columns(
    table: &TableName,
    columns: impl Iterator<Item = (String, DataType)>,
) -> Vec<Row> {
    let row = |(at, (name, ty))| column_row(table, at, &Column::new(0, name, ty), "");
    columns.enumerate().map(row).collect()
}

fn column_row(table: &TableName, at: usize, column: &Column, key_role: &str) -> Row {
    let ty = &column.ty;
    let (length, collation) = (u64::from(ty.length), shown_collation(ty));
    let bytes_per_char = if ty.kind.is_text() { 1 } else { ty.collation.charset().max_bytes() };
    let chars = ty.kind.is_string().then_some(length);
    let (precision, scale) = numeric_digits(ty);
    let has_seconds = ty.kind.is_temporal() && ty.kind != Kind::Date;
    row![
        "def",
        &table.database,
        &table.name,
        &column.name,
        at as u64 + 1,
        listed_default(column),
        ty.nullable,
        type_name(ty),
        chars,
        chars.map(|chars| chars * u64::from(bytes_per_char)),
        precision,
        scale,
        has_seconds.then_some(u64::from(ty.scale)),
        collation.map(|collation| collation.charset().name()),
        collation.map(Collation::name),
        type_text(ty),
        key_role,
        extra(column),
        "select,insert,update,references",
        &column.comment,
        column.generated.as_ref().map(|it| listed_expression(&it.sql)).unwrap_or_default(),
        Value::Null,
    ]
}

/// Without a primary key, MySQL takes the first unique index on whole `NOT NULL` columns for it.
fn key_role(table: &Table, column: usize) -> &'static str {
    let indexes = || table.declared_indexes().map(|(_, index)| index);
    let primary = indexes().next().filter(|index| {
        let whole = index
            .parts
            .iter()
            .all(|part| part.prefix.is_none() && !table.columns[part.column].hidden);
        let not_null = index.parts.iter().all(|part| !table.columns[part.column].ty.nullable);
        table.row_id_column().is_none() || (index.unique && whole && not_null)
    });
    let leads = |index: &&Index| index.parts[0].column == column;
    if primary.is_some_and(|index| index.parts.iter().any(|part| part.column == column)) {
        "PRI"
    } else if indexes().filter(leads).any(|index| index.unique && index.parts.len() == 1) {
        "UNI"
    } else {
        indexes().find(leads).map_or("", |_| "MUL")
    }
}

fn numeric_digits(ty: &DataType) -> (Option<u64>, Option<u64>) {
    let precision = match ty.kind {
        Kind::TinyInt => 3,
        Kind::SmallInt => 5,
        Kind::MediumInt => 7,
        Kind::Int => 10,
        Kind::BigInt => 19 + u64::from(ty.unsigned),
        Kind::Decimal | Kind::Float | Kind::Double | Kind::Bit => ty.length.into(),
        _ => return (None, None),
    };
    let has_scale = ty.kind != Kind::Bit && ty.scale != UNFIXED_SCALE;
    (Some(precision), has_scale.then_some(ty.scale.into()))
}

fn extra(column: &Column) -> String {
    let computed = matches!(column.default, ColumnDefault::Now | ColumnDefault::Expression(_));
    let stored = column.generated.as_ref().map(|generated| generated.stored);
    let on_update = format!("on update {}", now_text(&column.ty));
    let words = [
        (computed, "DEFAULT_GENERATED"),
        (column.on_update_now, &on_update),
        (column.auto_increment, "auto_increment"),
        (stored == Some(true), "STORED GENERATED"),
        (stored == Some(false), "VIRTUAL GENERATED"),
        (column.invisible, "INVISIBLE"),
    ];
    words
        .iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, word)| *word)
        .collect::<Vec<_>>()
        .join(" ")
}

fn listed_default(Column { default, ty, .. }: &Column) -> Option<String> {
    Some(match default {
        ColumnDefault::None | ColumnDefault::Dropped => return None,
        ColumnDefault::Now => now_text(ty),
        ColumnDefault::Expression(sql) => listed_expression(sql),
        ColumnDefault::Value(Value::Bytes(bytes)) if shown_collation(ty).is_none() => {
            // MySQL ends the listed value at its first zero byte.
            bytes.split(|byte| *byte == 0).next().map(hex).unwrap_or_default()
        }
        ColumnDefault::Value(value) => value_text(value, ty),
    })
}

/// A default as `SHOW CREATE TABLE` writes it.
pub fn literal(value: &Value, ty: &DataType) -> String {
    match value {
        Value::Bytes(bytes) if ty.collation == Collation::BINARY => {
            str::from_utf8(bytes).map_or_else(|_| hex(bytes), quote_string)
        }
        _ if ty.kind == Kind::Bit => value_text(value, ty),
        _ => quote_string(&value_text(value, ty)),
    }
}

fn value_text(value: &Value, ty: &DataType) -> String {
    match value {
        Value::Int(bits) if ty.kind == Kind::Bit => format!("b'{bits:b}'"),
        Value::Bytes(bytes) => ty.collation.charset().to_text(bytes).into(),
        _ => convert::display(value.as_ref(), ty),
    }
}

fn hex(bytes: &[u8]) -> String {
    let digits: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    if digits.is_empty() { digits } else { format!("0x{digits}") }
}

pub fn quote_string(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('\'', "''");
    format!("'{}'", text.replace('\0', "\\0").replace('\n', "\\n").replace('\r', "\\r"))
}

pub fn now_text(ty: &DataType) -> String {
    match ty.scale {
        0 => "CURRENT_TIMESTAMP".to_owned(),
        digits => format!("CURRENT_TIMESTAMP({digits})"),
    }
}

/// Only the types that hold characters show a collation.
pub fn shown_collation(ty: &DataType) -> Option<Collation> {
    Some(ty.collation).filter(|&it| ty.members.is_some() || it != Collation::BINARY)
}

/// As in `decimal(8,2) unsigned`.
pub fn type_text(ty: &DataType) -> String {
    let DataType { kind, length, scale, .. } = *ty;
    let is_boolean = kind == Kind::TinyInt && length == 1 && !ty.unsigned;
    let is_number = kind.is_integer() || matches!(kind, Kind::Decimal | Kind::Float | Kind::Double);
    let size = match kind {
        Kind::Bit | Kind::Char | Kind::VarChar | Kind::Null => format!("({length})"),
        _ if kind.is_integer() && (ty.zerofill || is_boolean) => format!("({length})"),
        Kind::Decimal | Kind::Float | Kind::Double if scale != UNFIXED_SCALE => {
            format!("({length},{scale})")
        }
        _ if kind.is_temporal() && scale > 0 => format!("({scale})"),
        Kind::Enum | Kind::Set => {
            let labels = ty.members.iter().flat_map(|members| members.iter());
            let labels = labels.map(|label| quote_string(&ty.collation.charset().to_text(label)));
            format!("({})", labels.collect::<Vec<_>>().join(","))
        }
        _ => String::new(),
    };
    let unsigned = if is_number && ty.unsigned { " unsigned" } else { "" };
    let zerofill = if is_number && ty.zerofill { " zerofill" } else { "" };
    format!("{}{size}{unsigned}{zerofill}", type_name(ty))
}

fn type_name(ty: &DataType) -> &'static str {
    let either = |text, binary| if ty.collation == Collation::BINARY { binary } else { text };
    match ty.kind {
        Kind::TinyInt => "tinyint",
        Kind::SmallInt => "smallint",
        Kind::MediumInt => "mediumint",
        Kind::Int => "int",
        Kind::BigInt => "bigint",
        Kind::Year => "year",
        Kind::Bit => "bit",
        Kind::Decimal => "decimal",
        Kind::Float => "float",
        Kind::Double => "double",
        Kind::Date => "date",
        Kind::DateTime => "datetime",
        Kind::Timestamp => "timestamp",
        Kind::Time => "time",
        Kind::Char => either("char", "binary"),
        Kind::VarChar | Kind::Null => either("varchar", "varbinary"),
        Kind::TinyText => either("tinytext", "tinyblob"),
        Kind::Text => either("text", "blob"),
        Kind::MediumText => either("mediumtext", "mediumblob"),
        Kind::LongText => either("longtext", "longblob"),
        Kind::Enum => "enum",
        Kind::Set => "set",
        Kind::Json => "json",
    }
}
