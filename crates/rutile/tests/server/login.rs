//! Every way in, and the ways that must stay shut.

use std::io::Write;

use mysql::prelude::Queryable;
use mysql::{ChangeUserOpts, Conn, OptsBuilder, SslOpts};

use crate::harness::{Home, PASSWORD, Raw, any_certificate, error_code, failure, one, refusal};

#[test]
fn full_authentication_works_on_each_transport() {
    let home = Home::new();
    let socket = home.path("sock").to_str().unwrap().to_owned();
    drop(home.start(&[]));
    let transports: [&dyn Fn(OptsBuilder) -> OptsBuilder; 3] = [
        &|options| options.ssl_opts(any_certificate()),
        &|options| options.socket(Some(&socket)),
        &|options| options,
    ];
    for transport in transports {
        // A restart empties the cache that lets a scramble suffice.
        assert!(!home.path("rutile-data/rsa-key.pem").exists());
        let server = home.start(&["--socket", &socket]);
        let options = transport(server.options());
        for _ in 0..2 {
            assert_eq!(refusal(Conn::new(options.clone().pass(Some("wrong")))).code, 1045);
            assert_eq!(one::<i64>(&mut Conn::new(options.clone()).unwrap(), "SELECT 1"), 1);
        }
    }
    let key = std::fs::read(home.path("rutile-data/rsa-key.pem")).unwrap();
    home.start(&[]).connect();
    assert_eq!(std::fs::read(home.path("rutile-data/rsa-key.pem")).unwrap(), key);
}

#[test]
fn an_unknown_user_looks_like_a_wrong_password() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    for user in ["root", "nobody"] {
        for (password, used) in [(Some("wrong"), "YES"), (None, "NO")] {
            let options = server.options().ssl_opts(any_certificate());
            let error = refusal(Conn::new(options.user(Some(user)).pass(password)));
            let message =
                format!("Access denied for user '{user}'@'localhost' (using password: {used})");
            assert_eq!((error.code, &*error.state, error.message), (1045, "28000", message));
        }
    }
    assert_eq!(refusal(Conn::new(server.options().db_name(Some("missing")))).code, 1049);
}

#[test]
fn a_changed_password_takes_over_under_either_plugin() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let (mut connection, mut old) = (server.connect(), PASSWORD);
    for plugin in ["mysql_native_password", "caching_sha2_password"] {
        let alter = format!("ALTER USER root IDENTIFIED WITH {plugin} BY '{plugin}'");
        connection.query_drop(alter).unwrap();
        let options = server.options().ssl_opts(any_certificate());
        assert_eq!(refusal(Conn::new(options.clone().pass(Some(old)))).code, 1045);
        Conn::new(options.pass(Some(plugin))).unwrap();
        old = plugin;
    }
}

#[test]
fn a_certificate_can_be_checked_and_brought() {
    let (home, other) = (Home::new(), Home::new());
    let trusting = |home: &Home| {
        SslOpts::default().with_root_cert_path(Some(home.path("rutile-data/tls-cert.pem")))
    };
    let (server, _) = (home.start(&[]), other.start(&[]));
    Conn::new(server.options().ssl_opts(trusting(&home))).unwrap();
    assert!(Conn::new(server.options().ssl_opts(trusting(&other))).is_err());
    drop(server);

    let [certificate, key] = ["tls-cert.pem", "tls-key.pem"]
        .map(|name| other.path("rutile-data").join(name).to_str().unwrap().to_owned());
    let mismatched = ["--tls-cert", &certificate, "--tls-key", "rutile-data/tls-key.pem"];
    assert!(failure(home.server().args(mismatched)).contains("for TLS"));
    let server = home.start(&["--tls-cert", &certificate, "--tls-key", &key]);
    Conn::new(server.options().ssl_opts(trusting(&other))).unwrap();
}

#[test]
fn reset_and_change_user_start_afresh() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let mut connection = server.connect();
    connection.query_drop("CREATE TABLE t (a INT)").unwrap();
    let mut connection = Conn::new(server.options().db_name(Some("d"))).unwrap();
    let no_database = ChangeUserOpts::new().with_db_name(None);
    for (change, database) in [(None, Some("d".to_owned())), (Some(no_database), None)] {
        connection.query_drop("SET @v = 1; BEGIN; INSERT INTO d.t VALUES (1)").unwrap();
        let statement = connection.prep("SELECT 1").unwrap();
        match change {
            Some(change) => connection.change_user(change).unwrap(),
            None => connection.reset().unwrap(),
        }
        let state = one(&mut connection, "SELECT @v IS NULL, COUNT(*), DATABASE() FROM d.t");
        assert_eq!((true, 0, database), state);
        assert_eq!(refusal(connection.exec_drop(&statement, ())).code, 1243);
    }
    let wrong = ChangeUserOpts::new().with_pass(Some("wrong".into()));
    assert_eq!(refusal(connection.change_user(wrong)).code, 1045);
    assert!(connection.ping().is_err());
}

#[test]
fn bad_handshakes_end_with_an_error() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let cases: [(&[u8], u16); 3] =
        [(b"\x02\0\0\x01hi", 1043), (b"\xff\xff\xff\x01", 1153), (b"\x01\0\0\x07", 1156)];
    for (bytes, code) in cases {
        let mut raw = Raw::connect(server.port);
        raw.receive();
        raw.0.write_all(bytes).unwrap();
        assert_eq!(error_code(&raw.receive()), code);
        assert!(raw.is_closed());
    }
}

#[test]
fn connections_are_limited() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let mut connection = server.connect();
    connection.query_drop("SET GLOBAL max_connections = 2").unwrap();
    let _second = server.connect();
    assert_eq!(Raw::connect(server.port).receive(), b"\xff\x10\x04Too many connections");
}
