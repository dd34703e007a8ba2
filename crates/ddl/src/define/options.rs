//! The options that follow a table's columns.

use rutile_catalog::Table;
use rutile_parser::ast::TableOption;
use rutile_types::{Context, Error, Level, Result, code};

use super::collation::named_collation;
use super::names::{Object, checked_comment};

/// The storage options that a definition keeps, in the order in which MySQL shows them.
const KEPT_OPTIONS: [&str; 11] = [
    "MIN_ROWS",
    "MAX_ROWS",
    "AVG_ROW_LENGTH",
    "PACK_KEYS",
    "STATS_PERSISTENT",
    "STATS_AUTO_RECALC",
    "STATS_SAMPLE_PAGES",
    "CHECKSUM",
    "DELAY_KEY_WRITE",
    "ROW_FORMAT",
    "KEY_BLOCK_SIZE",
];

/// Sets the options of `table`, and gives the value of `AUTO_INCREMENT`, if that is among them.
pub fn apply_options<'a>(
    table: &mut Table,
    options: impl Iterator<Item = &'a TableOption>,
    context: &mut Context,
) -> Result<Option<u64>> {
    let (mut charset, mut collation, mut auto_increment) = (None, None, None);
    let (mut is_innodb, mut is_fixed) = (true, false);
    for option in options {
        match option {
            TableOption::Engine(engine) => {
                check_engine(engine, &table.name.name, context)?;
                is_innodb = engine.eq_ignore_ascii_case("innodb");
            }
            TableOption::Storage { name, value }
                if name == "ROW_FORMAT" && value.eq_ignore_ascii_case("fixed") =>
            {
                is_fixed = true
            }
            TableOption::AutoIncrement(next) => auto_increment = Some(*next),
            TableOption::Charset(name) => charset = Some(name.as_str()),
            TableOption::Collation(name) => collation = Some(name.as_str()),
            TableOption::Comment(text) => {
                table.comment = checked_comment(Object::Table, &table.name.name, Some(text))?;
            }
            TableOption::Storage { name, value } => set_storage_option(table, name, value)?,
        }
    }
    if is_fixed && is_innodb {
        return Err(lacks_option(table));
    }
    table.collation = named_collation(charset, collation)?.unwrap_or(table.collation);
    Ok(auto_increment)
}

pub fn lacks_option(table: &Table) -> Error {
    let message =
        format!("Table storage engine for '{}' doesn't have this option", table.name.name);
    Error::new(code::ILLEGAL_HA, message)
}

pub fn check_encryption(value: &str) -> Result<()> {
    if value.eq_ignore_ascii_case("n") { Ok(()) } else { Err(Error::unsupported("ENCRYPTION")) }
}

fn check_engine(engine: &str, table: &str, context: &mut Context) -> Result<()> {
    match engine.to_ascii_lowercase().as_str() {
        "innodb" => Ok(()),
        "myisam" => {
            let message = format!("Using storage engine InnoDB for table '{table}'");
            context.report(Level::Warning, Error::new(code::WARN_USING_OTHER_HANDLER, message));
            Ok(())
        }
        "archive" | "blackhole" | "csv" | "federated" | "heap" | "memory" | "merge"
        | "mrg_myisam" => Err(Error::unsupported(format_args!("ENGINE={engine}"))),
        _ => {
            let message = format!("Unknown storage engine '{engine}'");
            Err(Error::new(code::UNKNOWN_STORAGE_ENGINE, message))
        }
    }
}

fn set_storage_option(table: &mut Table, name: &str, value: &str) -> Result<()> {
    if name == "ENCRYPTION" {
        return check_encryption(value);
    }
    let rank = |name: &str| KEPT_OPTIONS.iter().position(|kept| *kept == name);
    let value = value.to_ascii_uppercase();
    let is_switch = matches!(name, "PACK_KEYS" | "STATS_PERSISTENT" | "STATS_AUTO_RECALC");
    table.storage_options.retain(|(kept, _)| kept != name);
    if rank(name).is_some() && value != "DEFAULT" && (is_switch || value != "0") {
        table.storage_options.push((name.to_owned(), value));
        table.storage_options.sort_by_key(|(name, _)| rank(name));
    }
    Ok(())
}
