//! Statements that define databases, tables, indexes and views.

use super::{DataType, Expr, Query, TableName, User};

/// Of `CREATE DATABASE` and `ALTER DATABASE`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DatabaseOptions {
    pub charset: Option<String>,
    pub collation: Option<String>,
    /// `ENCRYPTION 'Y'` or `'N'`, as written.
    pub encryption: Option<String>,
    pub read_only: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CreateTable {
    pub temporary: bool,
    pub if_not_exists: bool,
    pub name: TableName,
    /// `LIKE other`; then all that follows is empty.
    pub like: Option<TableName>,
    /// In the order written, which decides the names and the order of indexes.
    pub elements: Vec<TableElement>,
    pub options: Vec<TableOption>,
    pub query: Option<CreateTableQuery>,
}

/// `[IGNORE | REPLACE] [AS] query`.
#[derive(Clone, Debug, PartialEq)]
pub struct CreateTableQuery {
    pub ignore: bool,
    pub replace: bool,
    pub query: Query,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TableElement {
    Column(Box<ColumnDef>),
    Index(IndexDef),
    ForeignKey(ForeignKeyDef),
    Check(CheckDef),
}

/// A column. Of an attribute written twice, the last counts. `COLUMN_FORMAT`, `STORAGE` and engine
/// attributes are dropped, as is `REFERENCES`, which MySQL 8.4 also ignores on a column.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnDef {
    pub name: String,
    pub data_type: DataType,
    pub collation: Option<String>,
    /// `NULL` or `NOT NULL`, if either was written.
    pub nullable: Option<bool>,
    pub default: Option<ColumnDefault>,
    /// `ON UPDATE CURRENT_TIMESTAMP[(n)]`, with its digits of fraction.
    pub on_update_now: Option<u64>,
    pub auto_increment: bool,
    /// `PRIMARY KEY` or `KEY`.
    pub primary_key: bool,
    pub unique: bool,
    pub comment: Option<String>,
    pub invisible: bool,
    pub generated: Option<Generated>,
    pub checks: Vec<CheckDef>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ColumnDefault {
    /// A literal, which may be `NULL`, or a negated number.
    Literal(Expr),
    /// `CURRENT_TIMESTAMP[(n)]` or a synonym, with its digits of fraction.
    Now(u64),
    /// `(expr)`.
    Expr(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Generated {
    pub expr: Expr,
    pub stored: bool,
}

/// An index. `USING BTREE`, `USING HASH`, `KEY_BLOCK_SIZE` and engine attributes are dropped.
#[derive(Clone, Debug, PartialEq)]
pub struct IndexDef {
    pub kind: IndexKind,
    /// The index's name, or else its constraint's.
    pub name: Option<String>,
    pub parts: Vec<KeyPart>,
    pub comment: Option<String>,
    pub invisible: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexKind {
    Primary,
    Unique,
    Plain,
    Fulltext,
    Spatial,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyPart {
    pub key: Key,
    pub descending: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Column { name: String, prefix: Option<u64> },
    Expr(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ForeignKeyDef {
    /// After `CONSTRAINT`.
    pub name: Option<String>,
    /// After `FOREIGN KEY`.
    pub index_name: Option<String>,
    pub columns: Vec<String>,
    pub parent: TableName,
    /// Empty when the list is left out.
    pub parent_columns: Vec<String>,
    pub on_delete: Option<ReferentialAction>,
    pub on_update: Option<ReferentialAction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferentialAction {
    Restrict,
    Cascade,
    SetNull,
    NoAction,
    SetDefault,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CheckDef {
    pub name: Option<String>,
    pub expr: Expr,
    pub enforced: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TableOption {
    /// As written.
    Engine(String),
    AutoIncrement(u64),
    Charset(String),
    Collation(String),
    Comment(String),
    /// An option about physical storage or statistics, such as `ROW_FORMAT`, `STATS_PERSISTENT`,
    /// `ENCRYPTION` or `DATA DIRECTORY`. The name is in upper case.
    Storage {
        name: String,
        value: String,
    },
}

/// `ALTER TABLE`. `CREATE INDEX` and `DROP INDEX` are parsed to one with a single action.
/// `ALGORITHM`, `LOCK` and `WITH VALIDATION` are dropped, so there may be no action.
#[derive(Clone, Debug, PartialEq)]
pub struct AlterTable {
    pub name: TableName,
    pub actions: Vec<AlterAction>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AlterAction {
    /// `ADD (a INT, b INT)` gives an action for each element.
    AddColumn {
        column: Box<ColumnDef>,
        position: Option<ColumnPosition>,
    },
    AddIndex(IndexDef),
    AddForeignKey(ForeignKeyDef),
    AddCheck(CheckDef),
    /// `CHANGE`, and `MODIFY`, where `old_name` is the column's name.
    ChangeColumn {
        old_name: String,
        column: Box<ColumnDef>,
        position: Option<ColumnPosition>,
    },
    RenameColumn {
        from: String,
        to: String,
    },
    /// `SET DEFAULT`, or `DROP DEFAULT` for `None`.
    SetDefault {
        column: String,
        default: Option<ColumnDefault>,
    },
    SetColumnVisible {
        column: String,
        visible: bool,
    },
    DropColumn(String),
    DropPrimaryKey,
    /// ``DROP INDEX `PRIMARY` `` is `DropPrimaryKey`.
    DropIndex(String),
    DropForeignKey(String),
    DropCheck(String),
    /// `DROP CONSTRAINT`, of any kind.
    DropConstraint(String),
    RenameIndex {
        from: String,
        to: String,
    },
    SetIndexVisible {
        index: String,
        visible: bool,
    },
    /// `ALTER CHECK` or `ALTER CONSTRAINT`.
    SetCheckEnforced {
        name: String,
        enforced: bool,
    },
    RenameTable(TableName),
    /// `CONVERT TO CHARACTER SET`; `DEFAULT` is `None`.
    ConvertCharset {
        charset: Option<String>,
        collation: Option<String>,
    },
    Option(TableOption),
    /// `ENABLE KEYS` or `DISABLE KEYS`.
    SetKeysEnabled(bool),
    /// `ORDER BY columns` or `FORCE`: a rebuild that changes no definition.
    Rebuild,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ColumnPosition {
    First,
    After(String),
}

/// `CREATE [OR REPLACE] VIEW` or `ALTER VIEW`.
#[derive(Clone, Debug, PartialEq)]
pub struct CreateView {
    pub mode: ViewMode,
    pub algorithm: ViewAlgorithm,
    pub definer: Option<User>,
    /// `SQL SECURITY INVOKER`.
    pub invoker: bool,
    pub name: TableName,
    pub columns: Vec<String>,
    pub query: Query,
    pub check_option: Option<ViewCheckOption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewMode {
    Create,
    CreateOrReplace,
    Alter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewAlgorithm {
    Undefined,
    Merge,
    TempTable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewCheckOption {
    Cascaded,
    Local,
}
