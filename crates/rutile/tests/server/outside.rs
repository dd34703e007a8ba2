//! Programs that people use with MySQL, each with its defaults and a password.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use mysql::prelude::Queryable;

use crate::harness::{Home, PASSWORD, Server, failure, feed, success};

fn mysql_program(name: &str) -> Command {
    let cache = || env::home_dir().unwrap().join(".cache/rutile-peers");
    Command::new(
        env::var_os("RUTILE_PEERS").map_or_else(cache, PathBuf::from).join("bin").join(name),
    )
}

/// A server that has not yet seen root's password since it started.
fn restarted(home: &Home) -> Server {
    home.start(&[]).connect();
    home.start(&[])
}

#[test]
#[ignore = "needs MySQL's client programs"]
fn the_mysql_client_connects_through_the_option_file() {
    let home = Home::new();
    let awkward = " a\"b'c\\n#d\t;\"";
    drop(Server::start(home.server().env("RUTILE_ROOT_PASSWORD", awkward)));
    let program = |name| {
        let mut command = mysql_program(name);
        command.arg(format!(
            "--defaults-extra-file={}",
            home.path("rutile-data/client.cnf").display()
        ));
        command
    };
    let verified = format!("--ssl-ca={}", home.path("rutile-data/tls-cert.pem").display());
    let modes: [&[&str]; 4] = [
        &[],
        &["--ssl-mode=DISABLED", "--get-server-public-key"],
        &["--default-auth=mysql_native_password"],
        &["--ssl-mode=VERIFY_IDENTITY", &verified],
    ];
    for mode in modes {
        let _server = Server::start(&mut home.server());
        for _ in 0..2 {
            let output = feed(program("mysql").args(mode), b"SELECT 1 + 1; SELECT 'a' AS b;");
            assert_eq!(success(output), "1 + 1\n2\nb\na\n", "{mode:?}");
        }
    }
    let _server = Server::start(&mut home.server());
    assert!(failure(program("mysql").arg("-pwrong")).contains("ERROR 1045 (28000)"));
    assert!(success(feed(&mut program("mysql"), b"status")).contains("Cipher in use is TLS_"));
    assert_eq!(success(program("mysqladmin").arg("ping").output().unwrap()), "mysqld is alive\n");
}

#[test]
#[ignore = "needs MySQL's client programs"]
fn a_dump_loads_back_as_it_was() {
    const SCHEMA: &str = r"
        SET time_zone = '+05:30';
        CREATE TABLE mine (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20) CHARSET latin1,
            opened TIMESTAMP(3) NOT NULL DEFAULT '2020-01-01 05:30:00.250');
        CREATE TABLE find (mine INT, photo BLOB, flags BIT(9), notes JSON, grams DECIMAL(6,2),
            twice DOUBLE AS (grams * 2), FOREIGN KEY (mine) REFERENCES mine (id) ON DELETE CASCADE);
        CREATE VIEW heavy (site, grams) AS
            SELECT name, grams FROM mine JOIN find ON mine = id WHERE grams > 1;
        INSERT INTO mine (name) VALUES ('Zoë''s'), (NULL);
        INSERT INTO find (mine, photo, flags, notes, grams) VALUES
            (1, X'00FF275C0A1A', 257, JSON_ARRAY('🦀', 1.5), 2.5), (2, '', 0, NULL, NULL)";
    const CONTENTS: &[u8] = b"SET time_zone = '-01:00'; TABLE mine; TABLE heavy;
        SELECT mine, HEX(photo), flags + 0, notes, twice FROM find;
        SHOW COLUMNS FROM mine; SHOW CREATE TABLE find";
    let home = Home::new();
    let server = home.start(&[]);
    server.connect().query_drop(SCHEMA).unwrap();
    let run = |name, arguments: &[&str], input: &[u8]| {
        let options = home.path("rutile-data/client.cnf");
        let mut command = mysql_program(name);
        command.arg(format!("--defaults-extra-file={}", options.display())).args(arguments);
        let output = feed(command.arg("--default-character-set=utf8mb4"), input);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        output.stdout
    };
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let original = text(run("mysql", &["d"], CONTENTS));
    assert!(original.contains("Zoë's\t2019-12-31 23:00:00.250"), "{original}");
    for options in [&["d"][..], &["--single-transaction", "--routines", "--events", "d"]] {
        let dump = run("mysqldump", options, b"");
        assert!(String::from_utf8_lossy(&dump).contains("DEFINER=`root`@`localhost`"));
        run("mysql", &[], b"DROP DATABASE d; CREATE DATABASE d");
        run("mysql", &["d"], &dump);
        assert_eq!(text(run("mysql", &["d"], CONTENTS)), original);
    }
    let report = text(run("mysqladmin", &["status", "version", "processlist"], b""));
    for part in ["Threads: ", "-Rutile-", "| show processlist |"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
#[ignore = "needs sysbench"]
fn sysbench_prepares_and_runs() {
    let home = Home::new();
    let server = restarted(&home);
    let sysbench = |arguments: &[&str]| {
        let mut command = Command::new("sysbench");
        command.args(["oltp_read_write", "--mysql-host=127.0.0.1", "--mysql-user=root"]);
        command.args([
            format!("--mysql-port={}", server.port),
            format!("--mysql-password={PASSWORD}"),
        ]);
        command.args(["--mysql-db=d", "--table-size=1000", "--events=200", "--time=0"]);
        success(command.args(arguments).output().unwrap())
    };
    sysbench(&["prepare"]);
    for mode in ["--db-ps-mode=auto", "--db-ps-mode=disable"] {
        let report = sysbench(&[mode, "--threads=4", "run"]);
        let words: Vec<_> = report.split_whitespace().collect();
        assert!(words.windows(2).any(|pair| pair == ["transactions:", "200"]), "{report}");
    }
    sysbench(&["cleanup"]);
}

#[test]
#[ignore = "needs Python with PyMySQL"]
fn pymysql_reads_its_own_types_back() {
    const PROGRAM: &str = r#"
import datetime, decimal, sys, pymysql
connection = pymysql.connect(
    host="127.0.0.1", port=int(sys.argv[1]), user="root", password=sys.argv[2], database="d")
cursor = connection.cursor()
cursor.execute("CREATE TABLE IF NOT EXISTS t (a INT, b DECIMAL(4,2), c TEXT, d BLOB, e DATETIME)")
row = (1, decimal.Decimal("1.50"), "it's \U0001f980", b"\xff\0", datetime.datetime(2024, 2, 29, 1))
cursor.execute("INSERT INTO t VALUES (%s, %s, %s, %s, %s)", row)
cursor.execute("SELECT * FROM t")
print(cursor.fetchall() == (row,))
connection.rollback()
print(cursor.execute("SELECT * FROM t"))
"#;
    let home = Home::new();
    let server = restarted(&home);
    for plugin in ["mysql_native_password", "caching_sha2_password"] {
        let mut python = Command::new("python3");
        python.args(["-", &server.port.to_string(), PASSWORD]);
        assert_eq!(success(feed(&mut python, PROGRAM.as_bytes())), "True\n0\n");
        let alter = format!("ALTER USER root IDENTIFIED WITH {plugin} BY '{PASSWORD}'");
        server.connect().query_drop(alter).unwrap();
    }
}
