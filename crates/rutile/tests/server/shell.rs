//! `rutile sql`, as scripts use it.

use std::process::Command;

use crate::harness::{Home, PASSWORD, Server, failure, feed, success};

fn sql(home: &Home, arguments: &[&str]) -> Command {
    let mut command = home.rutile();
    command.arg("sql").args(arguments);
    command
}

fn prints(home: &Home, arguments: &[&str]) -> String {
    success(sql(home, arguments).output().unwrap())
}

#[test]
fn it_finds_each_local_server_and_its_password() {
    let home = Home::new();
    let awkward = " a\"b'c\\n#d\té\n";
    let on_default = Server::start(home.server().env("RUTILE_ROOT_PASSWORD", awkward));
    let elsewhere = Server::start(home.server().args(["--data-dir", "other", "--socket", "sock"]));
    let in_memory = Server::start(home.server().arg("--in-memory"));
    let cases: [(&Server, &[&str]); 5] = [
        (&on_default, &[]),
        (&on_default, &["--host", "localhost", "--tls-ca", "rutile-data/tls-cert.pem"]),
        (&elsewhere, &["--data-dir", "other"]),
        (&elsewhere, &["--data-dir", "other", "--socket", "sock"]),
        (&in_memory, &["--port", &in_memory.port.to_string()]),
    ];
    for (server, arguments) in cases {
        let printed = prints(&home, &[arguments, &["-e", "SELECT @@port AS p"]].concat());
        assert_eq!(printed, format!("p\n{}\n", server.port));
    }
    let untrusted = failure(&mut sql(&home, &["--tls-ca", "other/tls-cert.pem"]));
    assert!(untrusted.contains("certificate"), "{untrusted}");
}

#[test]
fn it_keeps_the_local_password_from_other_servers() {
    let (home, away) = (Home::new(), Home::new());
    let (local, other) = (home.start(&[]), away.start(&[]));
    let port = other.port.to_string();
    assert!(failure(&mut sql(&home, &["--port", &port])).contains("(using password: NO)"));
    assert!(failure(&mut sql(&home, &["--user", "guest"])).contains("(using password: NO)"));
    success(sql(&home, &["--port", &port]).env("RUTILE_PASSWORD", PASSWORD).output().unwrap());

    // Nor does the password go to what takes over the port of a stopped server.
    let port = local.port.to_string();
    drop((local, other));
    let _successor = away.start(&["--port", &port]);
    assert!(failure(&mut sql(&home, &["--port", &port])).contains("(using password: NO)"));
    assert!(failure(&mut sql(&home, &["--data-dir", "rutile-data"])).contains("found no server"));
}

#[test]
fn a_script_runs_to_its_first_error() {
    let home = Home::new();
    let _server = home.start(&[]);
    let script = b"\xef\xbb\xbfCREATE DATABASE d;\r\nUSE d\r\nCREATE TABLE t (b BLOB);\n\
        INSERT INTO t VALUES (_binary '\xff;\\'\t'), (NULL); -- it's raw\n\
        SET sql_mode = 'NO_BACKSLASH_ESCAPES'; SELECT '\\' AS slash;\n\
        DELIMITER //\nSELECT b FROM t ORDER BY b; SELECT 1 AS one//\n\n\
        SELECT 2 AS two; SELECT\nnothing//\nDROP TABLE t//";
    let output = feed(&mut sql(&home, &[]), script);
    assert_eq!(output.stdout, b"slash\n\\\\\nb\nNULL\n\xff;'\\t\none\n1\ntwo\n2\n");
    assert_eq!(output.status.code(), Some(1));
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.starts_with("ERROR 1054 (42S22) at line 9: Unknown column"), "{error}");
    assert_eq!(prints(&home, &["d", "-e", "SELECT COUNT(*) AS n FROM t"]), "n\n2\n");
}

#[test]
fn it_draws_tables_and_lists() {
    let home = Home::new();
    let _server = home.start(&[]);
    let select = "SELECT 7 AS number, '字\x1b' AS text, x'ff' AS b";
    let table = "+--------+----------+------+\n\
                 | number | text     | b    |\n\
                 +==========================+\n\
                 |      7 | 字\\u{1b} | 0xFF |\n\
                 +--------+----------+------+\n";
    assert_eq!(prints(&home, &["--table", "-e", select]), table);
    let list = prints(&home, &["-e", "SELECT 7 AS number, NULL AS n\\G"]);
    assert!(
        list.ends_with("***\nnumber: 7\n     n: NULL\n") && list.contains(" 1. row "),
        "{list}"
    );
}
