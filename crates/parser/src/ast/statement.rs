//! The statement, and those of its kinds that concern a session.

use super::{
    AlterTable, CreateTable, CreateView, DatabaseOptions, Delete, Expr, Insert, Limit, Query,
    Scope, TableName, Update, User,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    /// Nothing but blanks and comments.
    Empty,
    Query(Box<Query>),
    Insert(Box<Insert>),
    Update(Box<Update>),
    Delete(Box<Delete>),

    CreateDatabase {
        name: String,
        if_not_exists: bool,
        options: DatabaseOptions,
    },
    AlterDatabase {
        name: Option<String>,
        options: DatabaseOptions,
    },
    DropDatabase {
        name: String,
        if_exists: bool,
    },
    CreateTable(Box<CreateTable>),
    /// Also `CREATE INDEX` and `DROP INDEX`.
    AlterTable(Box<AlterTable>),
    DropTable {
        names: Vec<TableName>,
        temporary: bool,
        if_exists: bool,
    },
    /// Pairs of the old and the new name.
    RenameTable(Vec<(TableName, TableName)>),
    TruncateTable(TableName),
    /// Also `ALTER VIEW`.
    CreateView(Box<CreateView>),
    DropView {
        names: Vec<TableName>,
        if_exists: bool,
    },
    Maintain {
        op: Maintenance,
        tables: Vec<TableName>,
    },

    /// `BEGIN` or `START TRANSACTION`.
    Begin {
        read_only: Option<bool>,
        consistent_snapshot: bool,
    },
    Commit(Completion),
    Rollback(Completion),
    Savepoint(String),
    RollbackToSavepoint(String),
    ReleaseSavepoint(String),
    LockTables(Vec<TableLock>),
    UnlockTables,

    Set(Vec<SetItem>),
    /// Without a scope, it applies to the next transaction alone.
    SetTransaction {
        scope: Option<Scope>,
        isolation: Option<Isolation>,
        read_only: Option<bool>,
    },
    /// `SET PASSWORD`, and `ALTER USER ... IDENTIFIED [WITH plugin] BY`. The plugin is in lower case.
    SetPassword {
        user: User,
        if_exists: bool,
        plugin: Option<String>,
        password: Vec<u8>,
    },
    Use(String),
    Do(Vec<Expr>),
    Kill {
        query_only: bool,
        id: Expr,
    },
    Prepare {
        name: String,
        source: PrepareSource,
    },
    /// `using` names user variables.
    Execute {
        name: String,
        using: Vec<String>,
    },
    Deallocate(String),
    /// The format is in upper case.
    Explain {
        analyze: bool,
        format: Option<String>,
        statement: Box<Statement>,
    },
    /// Also `DESCRIBE table [column]`, which is `SHOW COLUMNS`.
    Show(Box<Show>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maintenance {
    Analyze,
    Check,
    Optimize,
}

/// `[AND [NO] CHAIN] [[NO] RELEASE]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Completion {
    pub chain: Option<bool>,
    pub release: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableLock {
    pub table: TableName,
    pub alias: Option<String>,
    pub write: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SetItem {
    UserVariable {
        name: String,
        value: Expr,
    },
    /// The value `DEFAULT` is `ExprKind::Default(None)`, and a bare word (`ON`, `utf8mb4`) is a
    /// string literal. A scope keyword carries over to later items that have none, as in MySQL.
    /// The scope is `None` only for `@@name`, which for a transaction's characteristics means the
    /// next transaction alone.
    SystemVariable {
        scope: Option<Scope>,
        name: String,
        value: Expr,
    },
    /// `NAMES charset [COLLATE collation]`; `DEFAULT` is `None`.
    Names {
        charset: Option<String>,
        collation: Option<String>,
    },
    /// `CHARACTER SET charset`; `DEFAULT` is `None`.
    Charset(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    ReadUncommitted,
    ReadCommitted,
    RepeatableRead,
    Serializable,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PrepareSource {
    Text(Vec<u8>),
    UserVariable(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Show {
    pub kind: ShowKind,
    pub filter: Option<ShowFilter>,
}

/// Where a kind has a table, `FROM database` has been folded into its name.
#[derive(Clone, Debug, PartialEq)]
pub enum ShowKind {
    Databases,
    Tables {
        database: Option<String>,
        full: bool,
    },
    Columns {
        table: TableName,
        full: bool,
    },
    Index(TableName),
    CreateTable(TableName),
    CreateView(TableName),
    CreateDatabase {
        name: String,
        if_not_exists: bool,
    },
    TableStatus {
        database: Option<String>,
    },
    Variables(Scope),
    Status(Scope),
    Warnings(Option<Limit>),
    Errors(Option<Limit>),
    /// `SHOW COUNT(*) WARNINGS`.
    WarningCount,
    /// `SHOW COUNT(*) ERRORS`.
    ErrorCount,
    Collation,
    CharacterSet,
    Engines,
    Triggers {
        database: Option<String>,
    },
    Events {
        database: Option<String>,
    },
    /// `SHOW PROCEDURE STATUS` or `SHOW FUNCTION STATUS`.
    RoutineStatus,
    ProcessList {
        full: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShowFilter {
    Like(Vec<u8>),
    Where(Expr),
}
