//! The words that MySQL treats specially.

/// No keyword that the grammar matches on is longer.
const MAX_KEYWORD_BYTES: usize = 31;

/// A word in upper case, to `match` on without allocating. Empty for what cannot be a keyword.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keyword {
    bytes: [u8; MAX_KEYWORD_BYTES],
    len: u8,
}

impl Keyword {
    pub fn new(word: &[u8]) -> Self {
        let mut keyword = Self::default();
        if let Some(bytes) = keyword.bytes.get_mut(..word.len()) {
            bytes.copy_from_slice(word);
            keyword.bytes.make_ascii_uppercase();
            keyword.len = word.len() as u8;
        }
        keyword
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.len)]).unwrap_or_default()
    }
}

/// Whether a word must be quoted to be an identifier.
#[rustfmt::skip]
pub(crate) fn is_reserved(word: &str) -> bool {
    matches!(word,
        "ACCESSIBLE" | "ADD" | "ALL" | "ALTER" | "ANALYZE" | "AND" | "AS" | "ASC" | "ASENSITIVE"
        | "BEFORE" | "BETWEEN" | "BIGINT" | "BINARY" | "BLOB" | "BOTH" | "BY" | "CALL" | "CASCADE"
        | "CASE" | "CHANGE" | "CHAR" | "CHARACTER" | "CHECK" | "COLLATE" | "COLUMN" | "CONDITION"
        | "CONSTRAINT" | "CONTINUE" | "CONVERT" | "CREATE" | "CROSS" | "CUBE" | "CUME_DIST"
        | "CURRENT_DATE" | "CURRENT_TIME" | "CURRENT_TIMESTAMP" | "CURRENT_USER" | "CURSOR"
        | "DATABASE" | "DATABASES" | "DAY_HOUR" | "DAY_MICROSECOND" | "DAY_MINUTE" | "DAY_SECOND"
        | "DEC" | "DECIMAL" | "DECLARE" | "DEFAULT" | "DELAYED" | "DELETE" | "DENSE_RANK" | "DESC"
        | "DESCRIBE" | "DETERMINISTIC" | "DISTINCT" | "DISTINCTROW" | "DIV" | "DOUBLE" | "DROP"
        | "DUAL" | "EACH" | "ELSE" | "ELSEIF" | "EMPTY" | "ENCLOSED" | "ESCAPED" | "EXCEPT"
        | "EXISTS" | "EXIT" | "EXPLAIN" | "FALSE" | "FETCH" | "FIRST_VALUE" | "FLOAT" | "FLOAT4"
        | "FLOAT8" | "FOR" | "FORCE" | "FOREIGN" | "FROM" | "FULLTEXT" | "FUNCTION" | "GENERATED"
        | "GET" | "GRANT" | "GROUP" | "GROUPING" | "GROUPS" | "HAVING" | "HIGH_PRIORITY"
        | "HOUR_MICROSECOND" | "HOUR_MINUTE" | "HOUR_SECOND" | "IF" | "IGNORE" | "IN" | "INDEX"
        | "INFILE" | "INNER" | "INOUT" | "INSENSITIVE" | "INSERT" | "INT" | "INT1" | "INT2"
        | "INT3" | "INT4" | "INT8" | "INTEGER" | "INTERSECT" | "INTERVAL" | "INTO"
        | "IO_AFTER_GTIDS" | "IO_BEFORE_GTIDS" | "IS" | "ITERATE" | "JOIN" | "JSON_TABLE" | "KEY"
        | "KEYS" | "KILL" | "LAG" | "LAST_VALUE" | "LATERAL" | "LEAD" | "LEADING" | "LEAVE"
        | "LEFT" | "LIKE" | "LIMIT" | "LINEAR" | "LINES" | "LOAD" | "LOCALTIME" | "LOCALTIMESTAMP"
        | "LOCK" | "LONG" | "LONGBLOB" | "LONGTEXT" | "LOOP" | "LOW_PRIORITY" | "MANUAL" | "MATCH"
        | "MAXVALUE" | "MEDIUMBLOB" | "MEDIUMINT" | "MEDIUMTEXT" | "MIDDLEINT"
        | "MINUTE_MICROSECOND" | "MINUTE_SECOND" | "MOD" | "MODIFIES" | "NATURAL" | "NOT"
        | "NO_WRITE_TO_BINLOG" | "NTH_VALUE" | "NTILE" | "NULL" | "NUMERIC" | "OF" | "ON"
        | "OPTIMIZE" | "OPTIMIZER_COSTS" | "OPTION" | "OPTIONALLY" | "OR" | "ORDER" | "OUT"
        | "OUTER" | "OUTFILE" | "OVER" | "PARALLEL" | "PARTITION" | "PERCENT_RANK" | "PRECISION"
        | "PRIMARY" | "PROCEDURE" | "PURGE" | "QUALIFY" | "RANGE" | "RANK" | "READ" | "READS"
        | "READ_WRITE" | "REAL" | "RECURSIVE" | "REFERENCES" | "REGEXP" | "RELEASE" | "RENAME"
        | "REPEAT" | "REPLACE" | "REQUIRE" | "RESIGNAL" | "RESTRICT" | "RETURN" | "REVOKE"
        | "RIGHT" | "RLIKE" | "ROW" | "ROWS" | "ROW_NUMBER" | "SCHEMA" | "SCHEMAS"
        | "SECOND_MICROSECOND" | "SELECT" | "SENSITIVE" | "SEPARATOR" | "SET" | "SHOW" | "SIGNAL"
        | "SMALLINT" | "SPATIAL" | "SPECIFIC" | "SQL" | "SQLEXCEPTION" | "SQLSTATE" | "SQLWARNING"
        | "SQL_BIG_RESULT" | "SQL_CALC_FOUND_ROWS" | "SQL_SMALL_RESULT" | "SSL" | "STARTING"
        | "STORED" | "STRAIGHT_JOIN" | "SYSTEM" | "TABLE" | "TABLESAMPLE" | "TERMINATED" | "THEN"
        | "TINYBLOB" | "TINYINT" | "TINYTEXT" | "TO" | "TRAILING" | "TRIGGER" | "TRUE" | "UNDO"
        | "UNION" | "UNIQUE" | "UNLOCK" | "UNSIGNED" | "UPDATE" | "USAGE" | "USE" | "USING"
        | "UTC_DATE" | "UTC_TIME" | "UTC_TIMESTAMP" | "VALUES" | "VARBINARY" | "VARCHAR"
        | "VARCHARACTER" | "VARYING" | "VIRTUAL" | "WHEN" | "WHERE" | "WHILE" | "WINDOW" | "WITH"
        | "WRITE" | "XOR" | "YEAR_MONTH" | "ZEROFILL"
    )
}

/// Functions whose name is a keyword only directly before `(`, unless under `IGNORE_SPACE`.
#[rustfmt::skip]
pub(crate) fn is_space_sensitive_function(word: &str) -> bool {
    matches!(word,
        "ADDDATE" | "BIT_AND" | "BIT_OR" | "BIT_XOR" | "CAST" | "COUNT" | "CURDATE" | "CURTIME"
        | "DATE_ADD" | "DATE_SUB" | "EXTRACT" | "GROUP_CONCAT" | "JSON_ARRAYAGG"
        | "JSON_OBJECTAGG" | "MAX" | "MID" | "MIN" | "NOW" | "POSITION" | "STD" | "STDDEV"
        | "STDDEV_POP" | "STDDEV_SAMP" | "SUBDATE" | "SUBSTR" | "SUBSTRING" | "SUM" | "SYSDATE"
        | "TRIM" | "VARIANCE" | "VAR_POP" | "VAR_SAMP"
    )
}

/// Whether a word is `_` and a character set. Any other word with an underscore is an identifier.
#[rustfmt::skip]
pub(crate) fn is_introducer(word: &str) -> bool {
    word.strip_prefix('_').is_some_and(|charset| matches!(charset,
        "ARMSCII8" | "ASCII" | "BIG5" | "BINARY" | "CP1250" | "CP1251" | "CP1256" | "CP1257"
        | "CP850" | "CP852" | "CP866" | "CP932" | "DEC8" | "EUCJPMS" | "EUCKR" | "GB18030"
        | "GB2312" | "GBK" | "GEOSTD8" | "GREEK" | "HEBREW" | "HP8" | "KEYBCS2" | "KOI8R"
        | "KOI8U" | "LATIN1" | "LATIN2" | "LATIN5" | "LATIN7" | "MACCE" | "MACROMAN" | "SJIS"
        | "SWE7" | "TIS620" | "UCS2" | "UJIS" | "UTF16" | "UTF16LE" | "UTF32" | "UTF8" | "UTF8MB3"
        | "UTF8MB4"
    ))
}

#[rustfmt::skip]
pub(crate) fn is_simple_time_unit(word: &str) -> bool {
    matches!(word,
        "MICROSECOND" | "SECOND" | "MINUTE" | "HOUR" | "DAY" | "WEEK" | "MONTH" | "QUARTER" | "YEAR"
    )
}

#[rustfmt::skip]
pub(crate) fn is_time_unit(word: &str) -> bool {
    is_simple_time_unit(word) || matches!(word,
        "SECOND_MICROSECOND" | "MINUTE_MICROSECOND" | "MINUTE_SECOND" | "HOUR_MICROSECOND"
        | "HOUR_SECOND" | "HOUR_MINUTE" | "DAY_MICROSECOND" | "DAY_SECOND" | "DAY_MINUTE"
        | "DAY_HOUR" | "YEAR_MONTH"
    )
}
