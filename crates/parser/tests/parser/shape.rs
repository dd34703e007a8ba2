//! The key of the plan cache.

use rutile_parser::{Dialect, LiteralClass, Shape};

fn key(sql: &str) -> Option<Vec<u8>> {
    let mut shape = Shape::default();
    shape.scan(sql.as_bytes(), Dialect::default()).then(|| shape.key().to_vec())
}

#[test]
fn literals_are_taken_out() {
    let sql =
        br#"select t1, -12, 9223372036854775808, 1.50, 1e3, 'a', 'b''\n', "c", 0x1 /* 2 */; DO 3"#;
    let mut shape = Shape::default();
    assert!(shape.scan(b"SELECT 'an\\tearlier statement'", Dialect::default()));
    assert!(shape.scan(sql, Dialect::default()));
    assert_eq!(shape.key(), b"select t1, -\\i, \\u, \\d\x02, \\f, \\s, \\s, \"c\", 0x1 /* 2 */");
    assert_eq!(&sql[shape.end()..], b"DO 3");
    let values: Vec<_> = (0..shape.literals().len()).map(|i| shape.value(i, sql)).collect();
    assert_eq!(
        values,
        ["12", "9223372036854775808", "1.50", "1e3", "a", "b'\n"].map(str::as_bytes)
    );
    assert_eq!(shape.literals()[2].class, LiteralClass::Decimal { scale: 2 });
}

#[test]
fn text_cannot_imitate_a_marker() {
    assert_eq!(key(r"SELECT \i"), None);
    assert_ne!(key("SELECT `1`"), key("SELECT `2`"));
    assert_ne!(key("SELECT @'a'"), key("SELECT @'b'"));
}

#[test]
fn only_planned_statements_that_lex_have_a_shape() {
    for sql in ["BEGIN", "/* c */ commit", "(SELECT 1)", "/*!40000 DELETE FROM t */"] {
        assert!(key(sql).is_some(), "{sql}");
    }
    for sql in ["", "SET a = 1", "CREATE TABLE t (a INT)", "SELECT 'open", "SELECT 1e999"] {
        assert_eq!(key(sql), None, "{sql}");
    }
}
