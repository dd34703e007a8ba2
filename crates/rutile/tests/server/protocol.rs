//! Commands and their answers.

use mysql::consts::{CapabilityFlags, ColumnFlags, ColumnType};
use mysql::prelude::Queryable;
use mysql::{Conn, Row, Value};

use crate::harness::{Home, Raw, Server, any_certificate, error_code, one, refusal};

fn open_server(home: &Home) -> Server {
    Server::start(home.server().args(["--in-memory", "--initialize-insecure"]))
}

#[test]
fn every_type_crosses_in_binary_and_in_text() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let mut connection = server.connect();
    let cases = [
        ("TINYINT", Value::Int(-128), "-128"),
        ("TINYINT UNSIGNED", Value::Int(255), "255"),
        ("SMALLINT", Value::Int(-300), "-300"),
        ("MEDIUMINT", Value::Int(-70_000), "-70000"),
        ("INT(5) ZEROFILL", Value::Int(42), "00042"),
        ("BIGINT", Value::Int(i64::MIN), "-9223372036854775808"),
        ("BIGINT UNSIGNED", Value::UInt(u64::MAX), "18446744073709551615"),
        ("YEAR", Value::Int(2024), "2024"),
        ("FLOAT", Value::Float(1.1), "1.1"),
        ("DOUBLE", Value::Double(-2.5e300), "-2.5e300"),
        ("DECIMAL(6, 2)", "-12.50".into(), "-12.50"),
        ("DATE", Value::Date(2024, 2, 29, 0, 0, 0, 0), "2024-02-29"),
        ("DATETIME(3)", Value::Date(1999, 1, 2, 3, 4, 5, 6000), "1999-01-02 03:04:05.006"),
        ("TIMESTAMP", Value::Date(2020, 1, 2, 3, 4, 5, 0), "2020-01-02 03:04:05"),
        ("TIME(6)", Value::Time(true, 2, 1, 2, 3, 4), "-49:02:03.000004"),
        ("BIT(16)", "AB".into(), "AB"),
        ("VARCHAR(9) CHARSET latin1", "café".into(), "café"),
        ("ENUM('a', 'b')", "b".into(), "b"),
        ("BLOB", "\0".into(), "\0"),
    ];
    for (number, (ty, value, text)) in cases.into_iter().enumerate() {
        let create = format!("CREATE TABLE t{number} (id INT PRIMARY KEY, v {ty})");
        connection.query_drop(create).unwrap();
        let insert = format!("INSERT INTO t{number} VALUES (?, ?)");
        connection.exec_batch(insert, [(1, value.clone()), (2, Value::NULL)]).unwrap();
        let select = format!("SELECT v FROM t{number} ORDER BY id");
        assert_eq!(
            connection.exec::<Value, _, _>(&select, ()).unwrap(),
            [value, Value::NULL],
            "{ty}"
        );
        assert_eq!(
            connection.query::<Value, _>(&select).unwrap(),
            [text.into(), Value::NULL],
            "{ty}"
        );
    }
}

#[test]
fn columns_and_counts_are_reported() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let mut connection = server.connect();
    connection.query_drop("CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, c CHAR(3))").unwrap();
    connection.query_drop("INSERT INTO t (c) VALUES ('a'), ('b')").unwrap();
    assert_eq!((connection.affected_rows(), connection.last_insert_id()), (2, 1));

    let row: Row = one(&mut connection, "SELECT id AS n, c FROM t AS alias");
    let [id, c] = row.columns_ref() else { panic!("{row:?}") };
    let names =
        [id.schema_str(), id.table_str(), id.org_table_str(), id.name_str(), id.org_name_str()];
    assert_eq!(names, ["d", "alias", "t", "n", "id"]);
    assert_eq!(id.flags(), ColumnFlags::from_bits_truncate(0x4203));
    assert_eq!((c.column_type(), c.column_length()), (ColumnType::MYSQL_TYPE_STRING, 12));

    let found_rows = server.options().additional_capabilities(CapabilityFlags::CLIENT_FOUND_ROWS);
    for (mut connection, count) in [(connection, 1), (Conn::new(found_rows).unwrap(), 2)] {
        connection.query_drop("UPDATE d.t SET c = 'a'").unwrap();
        assert_eq!(connection.affected_rows(), count);
    }
}

#[test]
fn several_statements_give_several_results_up_to_an_error() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let mut connection = server.connect();
    let sql = "SELECT 1; SET @v = 2; SELECT @v; SELECT nothing; SET @v = 3";
    let mut results = connection.query_iter(sql).unwrap();
    for expected in [&[1][..], &[], &[2]] {
        let rows = results.iter().unwrap().map(|row| mysql::from_row(row.unwrap()));
        assert_eq!(rows.collect::<Vec<i64>>(), expected);
    }
    assert_eq!(refusal(results.next().unwrap()).code, 1054);
    drop(results);
    assert_eq!(one::<i64>(&mut connection, "SELECT @v;"), 2);
}

#[test]
fn packets_over_16_megabytes_cross_both_ways() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let mut connection = server.connect();
    // The first makes a row of exactly one full frame.
    for length in [0xff_ffff - 4, 17 << 20] {
        let text = "x".repeat(length);
        assert!(one::<String>(&mut connection, &format!("SELECT '{text}' AS a")) == text);
        let echoed: Option<String> = connection.exec_first("SELECT ?", (&text,)).unwrap();
        assert!(echoed == Some(text));
    }
}

#[test]
fn a_long_result_streams_and_may_be_abandoned() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let values = (0..200).map(|id| format!("({id}, '{}')", "x".repeat(200))).collect::<Vec<_>>();
    let setup = "CREATE TABLE t (id INT PRIMARY KEY, pad TEXT); INSERT INTO t VALUES";
    server.connect().query_drop(format!("{setup} {}", values.join(","))).unwrap();
    let product = "SELECT a.id * 200 + b.id, a.pad FROM d.t a, d.t b";
    let mut connection = Conn::new(server.options().ssl_opts(any_certificate())).unwrap();
    let mut ids = connection.query_map(product, |(id, _): (i64, String)| id).unwrap();
    ids.sort_unstable();
    assert!(ids.into_iter().eq(0..40_000));

    connection.query_drop("ALTER USER root IDENTIFIED BY ''").unwrap();
    let mut raw = Raw::log_in(server.port);
    raw.ask(b"\x03BEGIN");
    raw.ask(b"\x03DELETE FROM d.t WHERE id = 0");
    assert_eq!(raw.ask(format!("\x03{product}").as_bytes()), [2]);
    drop(raw);
    // This waits for the lock, which goes with the connection.
    connection.query_drop("DELETE FROM d.t").unwrap();
    assert_eq!(connection.affected_rows(), 200);
}

#[test]
fn results_take_the_clients_character_set() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let mut connection = server.connect();
    connection.query_drop("SET character_set_results = latin1").unwrap();
    let row: Row = one(&mut connection, "SELECT 'é€字' AS é");
    let column = &row.columns_ref()[0];
    assert_eq!((column.name_ref(), column.character_set()), (&b"\xe9"[..], 8));
    assert_eq!(row[0], Value::Bytes(b"\xe9\x80?".to_vec()));
}

#[test]
fn small_commands_are_answered() {
    let home = Home::new();
    let server = open_server(&home);
    let mut raw = Raw::log_in(server.port);
    assert_eq!(raw.ask(b"\x0e"), [0, 0, 0, 2, 0, 0, 0]);
    assert!(raw.ask(b"\x09").starts_with(b"Uptime: "));
    assert_eq!(error_code(&raw.ask(b"\x02d")), 1049);
    assert_eq!(error_code(&raw.ask(b"\x77")), 1047);
    assert_eq!(error_code(&raw.ask(b"\x17\x01")), 1835);

    let two = b"\x03CREATE DATABASE d; CREATE TABLE d.`t``` (a INT)";
    assert_eq!(error_code(&raw.ask(two)), 1064);
    assert_eq!(raw.ask(b"\x1b\0\0")[0], 0xfe);
    assert_eq!([raw.ask(two)[3], raw.receive()[3]], [2 | 8, 2]);
    assert_eq!(raw.ask(b"\x02d")[0], 0);
    assert!(raw.ask(b"\x04t`\0").starts_with(b"\x03def\x01d\x02t`\x02t`\x01a\x01a"));
    assert_eq!(raw.receive()[0], 0xfe);
    assert_eq!(raw.ask(b"\x03BEGIN")[3], 1 | 2);
    raw.send(0, b"\x01");
    assert!(raw.is_closed());
}

#[test]
fn a_statement_takes_long_data_and_a_request_for_a_cursor() {
    let home = Home::new();
    let server = open_server(&home);
    let mut raw = Raw::log_in(server.port);
    let answer = |raw: &mut Raw, command: &[u8]| {
        raw.send(0, command);
        [(); 5].map(|()| raw.receive())
    };
    assert_eq!(answer(&mut raw, b"\x16SELECT ?")[0], [0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0]);
    raw.send(0, b"\x18\x01\0\0\0\0\0dropped");
    assert_eq!(raw.ask(b"\x1a\x01\0\0\0")[0], 0);
    raw.send(0, b"\x18\x01\0\0\0\0\0ab");
    raw.send(0, b"\x18\x01\0\0\0\0\0c");
    let with_cursor = b"\x17\x01\0\0\0\x01\x01\0\0\0\0\x01\xfd\0";
    assert_eq!(answer(&mut raw, with_cursor)[3], b"\0\0\x03abc");
    assert_eq!(error_code(&raw.ask(b"\x1c\x01\0\0\0\x01\0\0\0")), 1421);
    raw.send(0, b"\x19\x01\0\0\0");
    assert_eq!(error_code(&raw.ask(with_cursor)), 1243);
}

#[test]
fn the_server_hangs_up_on_the_killed_the_idle_and_the_oversized() {
    let home = Home::new();
    let server = open_server(&home);
    let options = server.options().pass(None::<&str>);
    let mut victim = Conn::new(options.clone()).unwrap();
    victim.query_drop("CREATE DATABASE d; CREATE TABLE d.t (a INT PRIMARY KEY)").unwrap();
    victim.query_drop("BEGIN; INSERT INTO d.t VALUES (1)").unwrap();
    let kill = format!("KILL {}; INSERT INTO d.t VALUES (1)", victim.connection_id());
    let mut killer = Conn::new(options).unwrap();
    killer.query_drop(kill).unwrap();
    assert!(victim.ping().is_err());

    let mut idle = Raw::log_in(server.port);
    assert_eq!(idle.ask(b"\x03SET wait_timeout = 1")[0], 0);
    assert!(idle.is_closed());

    killer.query_drop("SET GLOBAL max_allowed_packet = 1024").unwrap();
    let mut oversized = Raw::log_in(server.port);
    assert_eq!(error_code(&oversized.ask(&[3; 2000])), 1153);
}
