//! What is accepted, and how the rest is refused.

use rutile_parser::Dialect;

use crate::{VALID, error, statement};

#[test]
fn valid_statements_parse_in_either_case() {
    for sql in VALID.lines() {
        let [written, lower] =
            [sql, &sql.to_lowercase()].map(|sql| format!("{:?}", statement(sql)));
        // The two may differ in the case of names, and in the bytes of strings.
        assert!(sql.contains('\'') || written.eq_ignore_ascii_case(&lower), "{sql}");
    }
}

#[test]
fn invalid_statements_get_mysqls_error() {
    let mut differences = Vec::new();
    for line in include_str!("invalid.txt").lines().skip(1) {
        let fields: Vec<_> = line.splitn(3, '|').map(str::trim).collect();
        let error = error(fields[2]);
        let near = format!("near '{}' at line 1", fields[1]);
        if error.code.to_string() != fields[0]
            || error.code == 1064 && !error.message.ends_with(&near)
        {
            differences.push(format!("{line}: {error:?}"));
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
fn a_syntax_error_gives_its_line_and_80_characters() {
    let message = error(&format!("\n\nSELECT 1,\n2 3 {};\n", "é".repeat(100))).message;
    assert!(message.ends_with(&format!("near '3 {}' at line 2", "é".repeat(78))), "{message}");
}

#[test]
fn an_identifier_must_be_utf8() {
    let error = rutile_parser::parse(b"SELECT `a\xff`", Dialect::default()).unwrap_err();
    assert_eq!(error.code, 1300);
}

#[test]
fn missing_features_are_named() {
    for (sql, feature) in [
        ("CREATE PROCEDURE p() SELECT 1", "stored procedures"),
        ("CREATE DEFINER = a@b TRIGGER r BEFORE INSERT ON t FOR EACH ROW SET @a = 1", "triggers"),
        ("DROP FUNCTION IF EXISTS f", "stored functions"),
        ("ALTER EVENT e DISABLE", "events"),
        ("CREATE TABLE t (a INT) ENGINE InnoDB PARTITION BY HASH (a)", "partitions"),
        ("ALTER TABLE t DROP PARTITION p", "partitions"),
        ("SELECT * FROM t PARTITION (p)", "partitions"),
        ("GRANT ALL ON *.* TO u", "GRANT"),
        ("SET ROLE r", "roles"),
        ("SET PERSIST a = 1", "SET PERSIST"),
        ("LOAD DATA INFILE 'f' INTO TABLE t", "LOAD DATA"),
        ("XA START 'x'", "XA transactions"),
        ("SELECT 1 INTO OUTFILE 'f'", "SELECT ... INTO OUTFILE"),
        ("SELECT MATCH (a) AGAINST ('b') FROM t", "MATCH ... AGAINST"),
        ("SELECT LAG(a) IGNORE NULLS OVER () FROM t", "IGNORE NULLS"),
        ("START REPLICA", "replication"),
        ("SHOW GRANTS", "SHOW GRANTS"),
    ] {
        let error = error(sql);
        assert!(error.code == 1235 && error.message.ends_with(&format!("'{feature}'")), "{sql}");
    }
}
