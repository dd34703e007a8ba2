//! Listings of the server as a whole: its databases, and what it is able to do.

use rutile_types::Value::Null;
use rutile_types::{Charset, Collation};

use crate::listing::{Listing, Row, Source, row};
use crate::{INFORMATION_SCHEMA, Server};

pub const SCHEMATA: Listing = Listing {
    name: "SCHEMATA",
    columns: "CATALOG_NAME:exact, SCHEMA_NAME:exact, DEFAULT_CHARACTER_SET_NAME, \
              DEFAULT_COLLATION_NAME, SQL_PATH:null, DEFAULT_ENCRYPTION:label",
    source: Source::Server(schemata),
};

fn schemata(server: &Server) -> Vec<Row> {
    let stored = server.catalog.databases().map(|database| (&*database.name, database.collation));
    let mut all: Vec<_> = stored.chain([(INFORMATION_SCHEMA, Collation::SYSTEM)]).collect();
    all.sort_by_key(|&(name, _)| name);
    let row = |(name, it): (&str, Collation)| {
        row!["def", name, it.charset().name(), it.name(), Null, false]
    };
    all.into_iter().map(row).collect()
}

pub const CHARACTER_SETS: Listing = Listing {
    name: "CHARACTER_SETS",
    columns: "CHARACTER_SET_NAME, DEFAULT_COLLATE_NAME, DESCRIPTION, MAXLEN:int",
    source: Source::Server(|_| Charset::ALL.map(character_set).into()),
};

fn character_set(charset: Charset) -> Row {
    let description = match charset {
        Charset::Utf8mb4 | Charset::Utf8mb3 => "UTF-8 Unicode",
        Charset::Latin1 => "cp1252 West European",
        Charset::Ascii => "US ASCII",
        Charset::Binary => "Binary pseudo charset",
        Charset::Gbk => "GBK Simplified Chinese",
    };
    let max_bytes = u64::from(charset.max_bytes());
    row![charset.name(), charset.default_collation().name(), description, max_bytes]
}

pub const COLLATIONS: Listing = Listing {
    name: "COLLATIONS",
    columns: "COLLATION_NAME, CHARACTER_SET_NAME, ID:number, IS_DEFAULT, IS_COMPILED, \
              SORTLEN:int, PAD_ATTRIBUTE:label",
    source: Source::Server(collations),
};

fn collations(_: &Server) -> Vec<Row> {
    let mut all: Vec<_> = Collation::all().collect();
    all.sort_by_key(|collation| collation.name());
    let row = |collation: Collation| {
        let (name, charset) = (collation.name(), collation.charset());
        let sort_length: u64 = match name {
            _ if collation.compares_bytes() => 1,
            _ if name.contains("_0900_") => 0,
            _ if name.contains("_unicode_") => 8,
            _ => 1,
        };
        let is_default = if charset.default_collation() == collation { "Yes" } else { "" };
        let pads = if collation.pads_with_spaces() { "PAD SPACE" } else { "NO PAD" };
        row![name, charset.name(), u64::from(collation.id()), is_default, "Yes", sort_length, pads]
    };
    all.into_iter().map(row).collect()
}

pub const ENGINES: Listing = Listing {
    name: "ENGINES",
    columns: "ENGINE, SUPPORT, COMMENT, TRANSACTIONS, XA, SAVEPOINTS",
    source: Source::Server(|_| {
        let comment = "Rutile's store, with transactions, row locks and foreign keys";
        vec![row!["InnoDB", "DEFAULT", comment, true, false, true]]
    }),
};

pub const ROUTINES: Listing = Listing {
    name: "ROUTINES",
    columns: "SPECIFIC_NAME, ROUTINE_CATALOG, ROUTINE_SCHEMA, ROUTINE_NAME, ROUTINE_TYPE, DATA_TYPE, \
              CHARACTER_MAXIMUM_LENGTH:number, CHARACTER_OCTET_LENGTH:number, \
              NUMERIC_PRECISION:number, NUMERIC_SCALE:number, DATETIME_PRECISION:number, \
              CHARACTER_SET_NAME, COLLATION_NAME, DTD_IDENTIFIER, ROUTINE_BODY, \
              ROUTINE_DEFINITION:text, EXTERNAL_NAME, EXTERNAL_LANGUAGE, PARAMETER_STYLE, \
              IS_DETERMINISTIC, SQL_DATA_ACCESS, SQL_PATH:null, SECURITY_TYPE, CREATED:time, \
              LAST_ALTERED:time, SQL_MODE, ROUTINE_COMMENT:text, DEFINER, CHARACTER_SET_CLIENT, \
              COLLATION_CONNECTION, DATABASE_COLLATION",
    source: Source::Nothing,
};

pub const TRIGGERS: Listing = Listing {
    name: "TRIGGERS",
    columns: "TRIGGER_CATALOG, TRIGGER_SCHEMA, TRIGGER_NAME, EVENT_MANIPULATION, \
              EVENT_OBJECT_CATALOG, EVENT_OBJECT_SCHEMA, EVENT_OBJECT_TABLE, ACTION_ORDER:number, \
              ACTION_CONDITION, ACTION_STATEMENT:text, ACTION_ORIENTATION, ACTION_TIMING, \
              ACTION_REFERENCE_OLD_TABLE, ACTION_REFERENCE_NEW_TABLE, ACTION_REFERENCE_OLD_ROW, \
              ACTION_REFERENCE_NEW_ROW, CREATED:time, SQL_MODE, DEFINER, CHARACTER_SET_CLIENT, \
              COLLATION_CONNECTION, DATABASE_COLLATION",
    source: Source::Nothing,
};

pub const EVENTS: Listing = Listing {
    name: "EVENTS",
    columns: "EVENT_CATALOG, EVENT_SCHEMA, EVENT_NAME, DEFINER, TIME_ZONE, EVENT_BODY, \
              EVENT_DEFINITION:text, EVENT_TYPE, EXECUTE_AT:time, INTERVAL_VALUE, INTERVAL_FIELD, \
              SQL_MODE, STARTS:time, ENDS:time, STATUS, ON_COMPLETION, CREATED:time, \
              LAST_ALTERED:time, LAST_EXECUTED:time, EVENT_COMMENT:text, ORIGINATOR:number, \
              CHARACTER_SET_CLIENT, COLLATION_CONNECTION, DATABASE_COLLATION",
    source: Source::Nothing,
};

/// Rutile keeps no histograms.
pub const COLUMN_STATISTICS: Listing = Listing {
    name: "COLUMN_STATISTICS",
    columns: "SCHEMA_NAME:exact, TABLE_NAME:exact, COLUMN_NAME, HISTOGRAM:json",
    source: Source::Nothing,
};

/// The files of tablespaces, which Rutile does not have.
pub const FILES: Listing = Listing {
    name: "FILES",
    columns: "FILE_ID:number, FILE_NAME:text, FILE_TYPE, TABLESPACE_NAME, TABLE_CATALOG, \
              TABLE_SCHEMA:null, TABLE_NAME:null, LOGFILE_GROUP_NAME, LOGFILE_GROUP_NUMBER:number, \
              ENGINE, FULLTEXT_KEYS:null, DELETED_ROWS:null, UPDATE_COUNT:null, \
              FREE_EXTENTS:number, TOTAL_EXTENTS:number, EXTENT_SIZE:number, INITIAL_SIZE:number, \
              MAXIMUM_SIZE:number, AUTOEXTEND_SIZE:number, CREATION_TIME:null, \
              LAST_UPDATE_TIME:null, LAST_ACCESS_TIME:null, RECOVER_TIME:null, \
              TRANSACTION_COUNTER:null, VERSION:number, ROW_FORMAT, TABLE_ROWS:null, \
              AVG_ROW_LENGTH:null, DATA_LENGTH:null, MAX_DATA_LENGTH:null, INDEX_LENGTH:null, \
              DATA_FREE:number, CREATE_TIME:null, UPDATE_TIME:null, CHECK_TIME:null, \
              CHECKSUM:null, STATUS, EXTRA",
    source: Source::Nothing,
};
