//! Each case is two spellings of one tree: the second leaves nothing to precedence or to sugar.

use rutile_parser::Dialect;
use rutile_parser::ast::{ExprKind, Scope, SetItem, Statement};

use crate::{expr, statement, without_spans};

fn same_exprs(dialect: Dialect, cases: &[(&str, &str)]) {
    for (written, plain) in cases {
        let plain = without_spans(expr(plain, Dialect::default()));
        assert_eq!(without_spans(expr(written, dialect)), plain, "{written}");
    }
}

fn same_statements(cases: &[(&str, &str)]) {
    for (written, plain) in cases {
        assert_eq!(without_spans(statement(written)), without_spans(statement(plain)), "{written}");
    }
}

#[test]
fn precedence() {
    same_exprs(
        Dialect::default(),
        &[
            ("a OR b XOR c AND NOT d = e", "a OR (b XOR (c AND (NOT (d = e))))"),
            ("a = b | c & d << e + f * g ^ -h", "a = (b | (c & (d << (e + (f * (g ^ (-h)))))))"),
            ("-a ^ b * c + d << e & f | g = h", "((((((((-a) ^ b) * c) + d) << e) & f) | g) = h)"),
            ("a - b - c DIV d MOD e", "(a - b) - ((c DIV d) % e)"),
            ("a || b && c", "a OR (b AND c)"),
            ("! a = b", "(NOT a) = b"),
            ("NOT a IS TRUE", "NOT (a IS TRUE)"),
            ("a = b IS NULL = c", "((a = b) IS NULL) = c"),
            ("a = b IN (c)", "a = (b IN (c))"),
            ("a < b LIKE c", "a < (b LIKE c)"),
            ("a BETWEEN b AND c AND d", "(a BETWEEN b AND c) AND d"),
            ("a BETWEEN b AND c = d", "(a BETWEEN b AND c) = d"),
            ("a BETWEEN b AND c IN (d)", "a BETWEEN b AND (c IN (d))"),
            ("-a COLLATE c", "-(a COLLATE c)"),
            ("BINARY a = b", "CAST(a AS BINARY) = b"),
            ("a + @v := b OR c", "a + (@v := (b OR c))"),
            ("a + INTERVAL b DAY * c", "DATE_ADD(a, INTERVAL b DAY) * c"),
            ("INTERVAL a DAY + b = c AND d", "DATE_ADD(b = c, INTERVAL a DAY) AND d"),
            ("a + INTERVAL(b, c) * d", "a + (`interval`(b, c) * d)"),
            ("a IN (((SELECT 1)))", "a IN (SELECT 1)"),
            ("((SELECT 1) UNION (SELECT 2))", "(SELECT 1 UNION SELECT 2)"),
        ],
    );
}

#[test]
fn lowerings() {
    same_exprs(
        Dialect::default(),
        &[
            ("TRIM(r FROM s)", "`trim`(s, r)"),
            ("TRIM(LEADING FROM s)", "ltrim(s)"),
            ("TRIM(TRAILING r FROM s)", "rtrim(s, r)"),
            ("MID(s FROM a FOR b)", "`substring`(s, a, b)"),
            ("POSITION(a IN b)", "LOCATE(a, b)"),
            ("LOCALTIME(3)", "NOW(3)"),
            ("CURRENT_DATE", "CURDATE()"),
            ("c ->> '$'", "json_unquote(json_extract(c, '$'))"),
            ("SUBDATE(d, n)", "d - INTERVAL n SQL_TSI_DAY"),
            ("a NOT RLIKE b", "NOT regexp_like(a, b)"),
            ("a SOUNDS LIKE b", "soundex(a) = soundex(b)"),
            ("MOD(a, b)", "a % b"),
            ("STD(a)", "STDDEV_POP(a)"),
            ("{ts '2020-01-01'}", "TIMESTAMP '2020-01-01'"),
            ("N'a' 'b'", "_UTF8MB3 0x6162"),
        ],
    );
    let ExprKind::Function(call) = expr("d - interval n week", Dialect::default()).kind else {
        panic!("not a call");
    };
    assert_eq!((&*call.name, &call.args[2].kind), ("date_sub", &ExprKind::Keyword("WEEK".into())));
}

#[test]
fn dialects() {
    let plain = Dialect::default();
    same_exprs(Dialect { ansi_quotes: true, ..plain }, &[(r#""a\"."b""c""#, r#"`a\`.`b"c`"#)]);
    same_exprs(
        Dialect { pipes_as_concat: true, ..plain },
        &[("a ^ -b || c || d", "a ^ concat(-b, c, d)"), ("a LIKE b || c", "a LIKE concat(b, c)")],
    );
    same_exprs(Dialect { no_backslash_escapes: true, ..plain }, &[(r"'a\'", r"'a\\'")]);
    same_exprs(Dialect { high_not_precedence: true, ..plain }, &[("NOT a = b", "(NOT a) = b")]);
    same_exprs(Dialect { ignore_space: true, ..plain }, &[("COUNT (*)", "COUNT(*)")]);
}

#[test]
fn joins_and_set_operations() {
    same_statements(&[
        ("SELECT 1 FROM a JOIN b JOIN c", "SELECT 1 FROM ((a, b), c)"),
        ("SELECT 1 FROM a JOIN b RIGHT JOIN c ON x", "SELECT 1 FROM (a, b) RIGHT JOIN c ON x"),
        ("SELECT 1 FROM a JOIN b NATURAL JOIN c", "SELECT 1 FROM (a, b) NATURAL JOIN c"),
        ("SELECT 1 FROM a, b JOIN c ON x", "SELECT 1 FROM a, (b JOIN c ON x)"),
        (
            "SELECT 1 FROM a LEFT JOIN b JOIN c ON x ON y JOIN d",
            "SELECT 1 FROM (a LEFT JOIN (b JOIN c ON x) ON y) JOIN d",
        ),
        ("TABLE a UNION TABLE b INTERSECT TABLE c", "TABLE a UNION (TABLE b INTERSECT TABLE c)"),
        ("TABLE a INTERSECT TABLE b EXCEPT TABLE c", "(TABLE a INTERSECT TABLE b) EXCEPT TABLE c"),
        ("((TABLE a)) LIMIT 1, 2", "SELECT * FROM a LIMIT 2 OFFSET 1"),
        ("SELECT 1 INTO @a FROM t LOCK IN SHARE MODE", "SELECT 1 FROM t FOR SHARE INTO @a"),
    ]);
    assert_ne!(
        without_spans(statement("(TABLE a LIMIT 1) ORDER BY b")),
        without_spans(statement("TABLE a ORDER BY b LIMIT 1"))
    );
}

#[test]
fn synonyms_of_statements() {
    same_statements(&[
        ("INSERT t SET a = 1, b = DEFAULT", "INSERT INTO t (a, b) VALUES (1, DEFAULT)"),
        ("DELETE FROM a.* USING a, b", "DELETE a FROM a, b"),
        ("CREATE UNIQUE INDEX i ON t (a)", "ALTER TABLE t ADD CONSTRAINT i UNIQUE (a)"),
        ("DROP INDEX `primary` ON t", "ALTER TABLE t DROP PRIMARY KEY"),
        ("ALTER TABLE t MODIFY a BOOL", "ALTER TABLE t CHANGE a a TINYINT(1)"),
        ("ALTER TABLE t ADD (a INT, b LONG)", "ALTER TABLE t ADD a INT4, ADD b MEDIUMTEXT"),
        (
            "CREATE TABLE t (a SERIAL)",
            "CREATE TABLE t (a INT8 UNSIGNED NOT NULL AUTO_INCREMENT UNIQUE)",
        ),
        ("CREATE TABLE t (a NVARCHAR(3))", "CREATE TABLE t (a VARCHAR(3) CHARSET utf8mb3)"),
        ("CREATE TABLE t (a CHAR(2.9)) MAX_ROWS 4.2", "CREATE TABLE t (a CHAR(2)) MAX_ROWS 4"),
        ("DESC d.t a", "SHOW COLUMNS FROM t IN d LIKE 'a'"),
        ("SET a = ON, b = off", "SET SESSION a = 'ON', @@local.B = 'off'"),
        ("SET PASSWORD = 'p'", "ALTER USER USER() IDENTIFIED BY 'p'"),
    ]);
}

#[test]
fn a_scope_keyword_carries_over() {
    let Statement::Set(items) = statement("SET a = 1, GLOBAL b = 1, @@c = 1, d = 1") else {
        panic!("not a SET");
    };
    let scopes = items.iter().map(|item| match item {
        SetItem::SystemVariable { scope, .. } => *scope,
        other => panic!("{other:?}"),
    });
    assert!(scopes.eq([Some(Scope::Session), Some(Scope::Global), None, Some(Scope::Global)]));
}
