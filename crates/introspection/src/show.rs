//! The `SHOW` statements about the schema.

use std::iter::once;

use rutile_catalog::{Database, Relation, TableName, View};
use rutile_parser::ast::{self, ShowFilter, ShowKind};
use rutile_types::{Collation, Error, Result, Rows, code};

use crate::column::{COLUMNS, derived_columns};
use crate::create::{create_database, create_table, create_view};
use crate::listing::{self, Row, headings, row};
use crate::objects::{STATISTICS, TABLES, table_type};
use crate::server::{CHARACTER_SETS, COLLATIONS, ENGINES, SCHEMATA};
use crate::{INFORMATION_SCHEMA, Server};

/// All the statement's rows, before `LIKE` or `WHERE`. `None` if it is about the session.
pub fn show(show: &ast::Show, server: &Server) -> Result<Option<Rows>> {
    let pattern = match &show.filter {
        Some(ShowFilter::Like(pattern)) => format!(" ({})", String::from_utf8_lossy(pattern)),
        _ => String::new(),
    };
    Ok(Some(match &show.kind {
        ShowKind::Databases => {
            let mut rows = pick(SCHEMATA.all_rows(server), "Database=SCHEMA_NAME");
            rows.columns[0].0 += &pattern;
            rows
        }
        ShowKind::Tables { database, full } => {
            tables(database_name(database, server)?, *full, &pattern, server)?
        }
        ShowKind::Columns { table, full: false } => describe(&qualify(table, server)?, server)?,
        ShowKind::Columns { table, full: true } => pick(
            columns(&qualify(table, server)?, server)?,
            "Field=COLUMN_NAME Type=COLUMN_TYPE Collation=COLLATION_NAME Null=IS_NULLABLE \
             Key=COLUMN_KEY Default=COLUMN_DEFAULT Extra Privileges Comment=COLUMN_COMMENT",
        ),
        ShowKind::Index(table) => pick(
            STATISTICS.rows_about(once(relation(&qualify(table, server)?, server)?), server),
            "Table=TABLE_NAME Non_unique Key_name=INDEX_NAME Seq_in_index Column_name Collation \
             Cardinality Sub_part Packed Null=NULLABLE Index_type Comment Index_comment \
             Visible=IS_VISIBLE Expression",
        ),
        ShowKind::TableStatus { database: name } => {
            let name = database(database_name(name, server)?, server)?.name;
            pick(
                TABLES.rows_about(server.catalog.relations(&name), server),
                "Name=TABLE_NAME Engine Version Row_format Rows=TABLE_ROWS Avg_row_length \
                 Data_length Max_data_length Index_length Data_free Auto_increment Create_time \
                 Update_time Check_time Collation=TABLE_COLLATION Checksum Create_options \
                 Comment=TABLE_COMMENT",
            )
        }
        ShowKind::CreateTable(name) => match relation(&qualify(name, server)?, server)? {
            Relation::Table(table) => one_row(
                "Table, Create Table:string",
                row![&table.name.name, create_table(table, server.time_zone)],
            ),
            Relation::View(view) => view_definition(view, server),
        },
        ShowKind::CreateView(name) => match relation(&qualify(name, server)?, server)? {
            Relation::View(view) => view_definition(view, server),
            Relation::Table(table) => {
                return Err(Error::new(
                    code::WRONG_OBJECT,
                    format!("'{}' is not VIEW", table.name),
                ));
            }
        },
        ShowKind::CreateDatabase { name, if_not_exists } => {
            let statement = create_database(&database(name, server)?, *if_not_exists);
            one_row("Database, Create Database:string", row![name, statement])
        }
        ShowKind::Collation => pick(
            COLLATIONS.all_rows(server),
            "Collation=COLLATION_NAME Charset=CHARACTER_SET_NAME Id Default=IS_DEFAULT \
             Compiled=IS_COMPILED Sortlen Pad_attribute",
        ),
        ShowKind::CharacterSet => {
            let list = "Charset=CHARACTER_SET_NAME Description Default=DEFAULT_COLLATE_NAME Maxlen";
            let mut rows = pick(CHARACTER_SETS.all_rows(server), list);
            rows.columns[2].0 += " collation";
            rows
        }
        ShowKind::Engines => {
            pick(ENGINES.all_rows(server), "Engine Support Comment Transactions XA Savepoints")
        }
        ShowKind::Triggers { database: name } => {
            database(database_name(name, server)?, server)?;
            no_objects(
                "Trigger, Event:label, Table, Statement:text, Timing:label, Created:timestamp, \
                 sql_mode:label, Definer",
            )
        }
        ShowKind::Events { database: name } => {
            database(database_name(name, server)?, server)?;
            no_objects(
                "Db, Name, Definer, Time zone, Type, Execute at:time, Interval value, \
                 Interval field:label, Starts:time, Ends:time, Status, Originator:int",
            )
        }
        ShowKind::RoutineStatus => no_objects(
            "Db, Name, Type:label, Language, Definer, Modified:timestamp, Created:timestamp, \
             Security_type:label, Comment:text",
        ),
        _ => return Ok(None),
    }))
}

/// `DESCRIBE`, which is `SHOW COLUMNS`.
pub fn describe(table: &TableName, server: &Server) -> Result<Rows> {
    Ok(pick(
        columns(table, server)?,
        "Field=COLUMN_NAME Type=COLUMN_TYPE Null=IS_NULLABLE Key=COLUMN_KEY Default=COLUMN_DEFAULT \
         Extra",
    ))
}

fn columns(table: &TableName, server: &Server) -> Result<Rows> {
    Ok(match listing::find(table)? {
        Some(listing) => {
            let rows = derived_columns(table, headings(listing.columns).into_iter());
            Rows { columns: headings(COLUMNS.columns), rows }
        }
        None => COLUMNS.rows_about(once(relation(table, server)?), server),
    })
}

fn tables(name: &str, full: bool, pattern: &str, server: &Server) -> Result<Rows> {
    let name = database(name, server)?.name;
    let rows = if name == INFORMATION_SCHEMA {
        listing::ALL.map(|listing| row![listing.name, "SYSTEM VIEW"]).into()
    } else {
        server.catalog.relations(&name).map(|it| row![&it.name().name, table_type(it)]).collect()
    };
    let all = Rows { columns: headings("Name:exact, Table_type:label"), rows };
    let mut shown = pick(all, if full { "Name Table_type" } else { "Name" });
    shown.columns[0].0 = format!("Tables_in_{name}{pattern}");
    Ok(shown)
}

fn view_definition(view: &View, server: &Server) -> Rows {
    let (statement, collation) = (create_view(view, server.database), view.collation);
    one_row(
        "View, Create View:string, character_set_client, collation_connection",
        row![&view.name.name, statement, collation.charset().name(), collation.name()],
    )
}

/// Rutile has no stored programs. The listing of each kind ends in the same columns.
fn no_objects(columns: &str) -> Rows {
    let all = format!("{columns}, character_set_client, collation_connection, Database Collation");
    Rows { columns: headings(&all), rows: Vec::new() }
}

fn one_row(columns: &str, row: Row) -> Rows {
    Rows { columns: headings(columns), rows: vec![row] }
}

/// Keeps the columns in a list of `Heading=COLUMN`, or of `Heading` where only the case differs.
fn pick(from: Rows, list: &str) -> Rows {
    let picked = list.split(' ').filter_map(|item| {
        let (heading, source) = item.split_once('=').unwrap_or((item, item));
        let at = from.columns.iter().position(|(name, _)| name.eq_ignore_ascii_case(source))?;
        Some((at, (heading.to_owned(), from.columns[at].1.clone())))
    });
    let (positions, columns): (Vec<_>, _) = picked.unzip();
    let rows = from.rows.into_iter();
    let rows =
        rows.map(|mut row| positions.iter().map(|&at| std::mem::take(&mut row[at])).collect());
    Rows { columns, rows: rows.collect() }
}

fn database_name<'a>(named: &'a Option<String>, server: &Server<'a>) -> Result<&'a str> {
    let name = named.as_deref().or(server.database);
    name.ok_or_else(|| Error::new(code::NO_DB, "No database selected"))
}

fn database(name: &str, server: &Server) -> Result<Database> {
    if name.eq_ignore_ascii_case(INFORMATION_SCHEMA) {
        return Ok(Database { name: INFORMATION_SCHEMA.to_owned(), collation: Collation::SYSTEM });
    }
    Ok(Database::clone(server.catalog.database(name)?))
}

fn qualify(name: &ast::TableName, server: &Server) -> Result<TableName> {
    Ok(TableName::new(database_name(&name.database, server)?, &name.name))
}

fn relation<'a>(name: &TableName, server: &Server<'a>) -> Result<&'a Relation> {
    if listing::find(name)?.is_some() {
        return Err(Error::unsupported("the definition of a table of information_schema"));
    }
    server.catalog.database(&name.database)?;
    server.catalog.relation(name).ok_or_else(|| name.not_found())
}

#[cfg(test)]
mod tests {
    use rutile_catalog::Catalog;

    use super::*;

    /// Scripts cannot compare these with MySQL, whose sizes, times and lists differ.
    #[test]
    fn statements_have_all_of_mysqls_columns() {
        let mut catalog = Catalog::default();
        catalog.put_database(Database { name: "d".into(), collation: Collation::DEFAULT });
        let time_zone = &rutile_types::TimeZone::default();
        let server = Server {
            catalog: &catalog,
            database: Some("d"),
            time_zone,
            row_count: &|_| 0,
            distinct_values: &|_, _, _| None,
        };
        let widths = [
            (ShowKind::TableStatus { database: None }, 18),
            (ShowKind::Engines, 6),
            (ShowKind::Collation, 7),
            (ShowKind::CharacterSet, 4),
        ];
        for (kind, width) in widths {
            let shown = show(&ast::Show { kind, filter: None }, &server).unwrap().unwrap();
            assert_eq!(shown.columns.len(), width);
            assert!(shown.rows.iter().all(|row| row.len() == width));
        }
    }
}
