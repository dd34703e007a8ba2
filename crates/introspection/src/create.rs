//! The statements that would create an object again, as MySQL writes them.

use rutile_catalog::{Column, ColumnDefault, Database, Index, Table, View, quote_name};
use rutile_types::{Collation, Kind, TimeZone};

use crate::column::{in_zone, literal, now_text, quote_string, shown_collation, type_text};
use crate::objects::next_auto_increment;

pub fn create_table(table: &Table, zone: &TimeZone) -> String {
    let columns = table.columns.iter().filter(|column| !column.hidden);
    let mut lines: Vec<_> =
        columns.map(|column| column_line(&in_zone(column, zone), table.collation)).collect();
    lines.extend(table.declared_indexes().map(|(at, index)| index_line(table, at, index)));
    lines.extend(table.foreign_keys.iter().map(|key| key.definition(table)));
    lines.extend(table.checks.iter().map(|check| {
        let enforced = if check.enforced { "" } else { " /*!80016 NOT ENFORCED */" };
        format!("CONSTRAINT {} CHECK ({}){enforced}", quote_name(&check.name), check.sql)
    }));
    let name = quote_name(&table.name.name);
    let kind = if table.temporary { "TEMPORARY TABLE" } else { "TABLE" };
    let mut text = format!("CREATE {kind} {name} (\n  {}\n) ENGINE=InnoDB", lines.join(",\n  "));
    if let Some(next) = next_auto_increment(table).filter(|&next| next > 1) {
        text += &format!(" AUTO_INCREMENT={next}");
    }
    text += &format!(" DEFAULT CHARSET={}", table.collation.charset().name());
    if needs_naming(table.collation) {
        text += &format!(" COLLATE={}", table.collation.name());
    }
    for (name, value) in &table.storage_options {
        text += &format!(" {name}={value}");
    }
    text + &comment(" COMMENT=", &table.comment)
}

fn column_line(column: &Column, inherited: Collation) -> String {
    let ty = &column.ty;
    let mut line = format!("{} {}", quote_name(&column.name), type_text(ty));
    if let Some(collation) = shown_collation(ty) {
        let is_own = column.explicit_collation || collation != inherited;
        let is_default = collation == collation.charset().default_collation();
        if is_own {
            line += &format!(" CHARACTER SET {}", collation.charset().name());
        }
        if column.explicit_collation || !is_default || (is_own && needs_naming(collation)) {
            line += &format!(" COLLATE {}", collation.name());
        }
    }
    if let Some(generated) = &column.generated {
        let kind = if generated.stored { "STORED" } else { "VIRTUAL" };
        line += &format!(" GENERATED ALWAYS AS ({}) {kind}", generated.sql);
    }
    if !ty.nullable {
        line += " NOT NULL";
    } else if ty.kind == Kind::Timestamp {
        line += " NULL";
    }
    let shows_null = ty.nullable && !(ty.kind.is_text() || column.auto_increment);
    match &column.default {
        ColumnDefault::None if shows_null && column.generated.is_none() => line += " DEFAULT NULL",
        ColumnDefault::None | ColumnDefault::Dropped => {}
        ColumnDefault::Value(value) => line += &format!(" DEFAULT {}", literal(value, ty)),
        ColumnDefault::Now => line += &format!(" DEFAULT {}", now_text(ty)),
        ColumnDefault::Expression(sql) => line += &format!(" DEFAULT ({sql})"),
    }
    if column.on_update_now {
        line += &format!(" ON UPDATE {}", now_text(ty));
    }
    if column.auto_increment {
        line += " AUTO_INCREMENT";
    }
    if column.invisible {
        line += " /*!80023 INVISIBLE */";
    }
    line + &comment(" COMMENT ", &column.comment)
}

fn index_line(table: &Table, at: usize, index: &Index) -> String {
    let head = match (at, index.unique) {
        (0, _) => "PRIMARY KEY".to_owned(),
        (_, true) => format!("UNIQUE KEY {}", quote_name(&index.name)),
        (_, false) => format!("KEY {}", quote_name(&index.name)),
    };
    let parts = index.parts.iter().map(|part| {
        let prefix = part.prefix.map(|chars| format!("({chars})")).unwrap_or_default();
        let order = if part.descending { " DESC" } else { "" };
        let column = &table.columns[part.column];
        match column.key_expression() {
            Some(sql) => format!("({sql}){order}"),
            None => format!("{}{prefix}{order}", quote_name(&column.name)),
        }
    });
    let parts = parts.collect::<Vec<_>>().join(",");
    let invisible = if index.visible { "" } else { " /*!80000 INVISIBLE */" };
    format!("{head} ({parts}){}{invisible}", comment(" COMMENT ", &index.comment))
}

/// The query is given as it was written.
pub fn create_view(view: &View, current_database: Option<&str>) -> String {
    let mut name = quote_name(&view.name.name);
    if current_database != Some(&view.name.database) {
        name = format!("{}.{name}", quote_name(&view.name.database));
    }
    if !view.columns.iter().eq(view.selected.iter().map(|(name, _)| name)) {
        let columns: Vec<_> = view.columns.iter().map(|name| quote_name(name)).collect();
        name += &format!(" ({})", columns.join(","));
    }
    format!(
        "CREATE ALGORITHM={} DEFINER={}@{} SQL SECURITY {} VIEW {name} AS {}",
        view.algorithm,
        quote_name(&view.definer.0),
        quote_name(&view.definer.1),
        if view.invoker { "INVOKER" } else { "DEFINER" },
        view.collation.charset().to_text(&view.sql),
    )
}

pub fn create_database(Database { name, collation }: &Database, if_not_exists: bool) -> String {
    let condition = if if_not_exists { "/*!32312 IF NOT EXISTS*/ " } else { "" };
    let mut defaults = format!("CHARACTER SET {}", collation.charset().name());
    if needs_naming(*collation) {
        defaults += &format!(" COLLATE {}", collation.name());
    }
    format!(
        "CREATE DATABASE {condition}{} /*!40100 DEFAULT {defaults} */ /*!80016 DEFAULT ENCRYPTION='N' */",
        quote_name(name)
    )
}

/// The default for `utf8mb4` differs between versions of MySQL, so it is always named.
fn needs_naming(collation: Collation) -> bool {
    collation == Collation::DEFAULT || collation != collation.charset().default_collation()
}

fn comment(keyword: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{keyword}{}", quote_string(text)) }
}
