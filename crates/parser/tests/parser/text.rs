//! Literals, comments, spans and the ends of statements.

use rutile_parser::ast::{ExprKind, Literal, QueryBody, SelectItem, Statement};
use rutile_parser::{Dialect, parse};

use crate::{error, expr, statement, without_spans};

#[test]
fn literals() {
    for (sql, literal) in [
        ("9223372036854775807", Literal::Integer(i64::MAX)),
        ("000000000000000000000007", Literal::Integer(7)),
        ("9223372036854775808", Literal::Unsigned(1 << 63)),
        ("18446744073709551616", Literal::Decimal("18446744073709551616".into())),
        (".50", Literal::Decimal(".50".into())),
        ("1.E-2", Literal::Float(0.01)),
        ("0xaBc", Literal::Hex([0x0a, 0xbc].into())),
        ("b'100000001'", Literal::Bit([1, 1].into())),
        (r#"'a''b\'""' "c""""#, Literal::String(br#"a'b'""c""#.into())),
        (r"'\0\b\n\r\t\Z\\\%\_\q'", Literal::String(b"\0\x08\n\r\t\x1a\\\\%\\_q".into())),
    ] {
        assert_eq!(expr(sql, Dialect::default()).kind, ExprKind::Literal(literal), "{sql}");
    }
}

#[test]
fn words_and_comments() {
    for (written, plain) in [
        ("1a + 0x + 0X1 + 0b12 + 1e + 1e+a", "`1a` + `0x` + `0X1` + `0b12` + `1e` + `1e` + a"),
        ("t.1e3 + order.by", "`t`.`1e3` + `order`.`by`"),
        ("1--1", "1 - (-1)"),
        ("1-- 1\n+ 2 # 3\n--", "1 + 2"),
        ("1 /*!80400 + 2 */ /*!80401 + 3 /* 4 */ */ /*!+ 5*/ /*+ 6 */", "1 + 2 + 5"),
        ("/*!080400 1 */ /*!100000 + 2 */ + /*!3*/", "1 + 3"),
    ] {
        let [written, plain] = [written, plain].map(|sql| expr(sql, Dialect::default()));
        assert_eq!(without_spans(written), without_spans(plain));
    }
}

#[test]
fn spans() {
    let sql = " SELECT (1 + 2) * 3 a, (+ 4) /* c */ FROM t ;";
    let Statement::Query(query) = statement(sql) else { panic!("not a query") };
    let QueryBody::Select(select) = query.body else { panic!("not a select") };
    let spans = select.items.iter().flat_map(|item| match item {
        SelectItem::Expr { expr, span, .. } => [*span, expr.span],
        SelectItem::Wildcard(_) => panic!("a wildcard"),
    });
    let texts: Vec<_> = spans.chain([query.span]).map(|span| span.text(sql.as_bytes())).collect();
    let expected = ["(1 + 2) * 3", "(1 + 2) * 3", "(+ 4)", "4", sql.trim_matches([' ', ';'])];
    assert_eq!(texts, expected.map(str::as_bytes));
}

#[test]
fn a_statement_ends_where_the_next_starts() {
    for (sql, rest) in [
        ("DO ';' ; DO 2", "DO 2"),
        ("DO 1; -- a\n /* b */ /*!99999 c */ # d", ""),
        ("DO 1 ; ;\n", ""),
        ("DO 1; /* a */ /*!40101 DO 2 */", "/*!40101 DO 2 */"),
        ("DO 1; -2", "-2"),
        ("DO 1; /* open", "/* open"),
        ("/*!99999 DO 1 */; DO 2", "DO 2"),
    ] {
        assert_eq!(&sql[parse(sql.as_bytes(), Dialect::default()).unwrap().end..], rest, "{sql}");
    }
    assert_eq!(statement("/* a */ -- b"), Statement::Empty);
    assert_eq!(error("; DO 1").code, 1064);
    assert_eq!(error("DO /*! 1").code, 1064);
}

#[test]
fn parameters_are_counted_in_the_first_statement() {
    let parsed = parse(b"SELECT ?, '?' /* ? */ LIMIT ?, ?; DO ?", Dialect::default());
    assert_eq!(parsed.unwrap().parameters, 3);
}
