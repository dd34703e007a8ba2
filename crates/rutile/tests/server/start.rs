//! First and later starts.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use mysql::Conn;
use rustix::process::Signal;

use crate::harness::{Home, Raw, Server, failure, one, refusal};

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn option(home: &Home, key: &str) -> String {
    let file = fs::read_to_string(home.path("rutile-data/client.cnf")).unwrap();
    file.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('=')).unwrap().into()
}

#[test]
fn a_first_start_makes_a_private_password_that_lasts() {
    let home = Home::new();
    let server = Server::start(&mut home.server());
    let password = option(&home, "password");
    assert!(password.len() >= 20 && !server.welcome.contains(&password));
    assert_eq!(mode(&home.path("rutile-data")), 0o700);
    for file in ["client.cnf", "tls-key.pem"] {
        assert_eq!(mode(&home.path("rutile-data").join(file)), 0o600);
    }
    assert_eq!(refusal(Conn::new(server.options().pass(None::<&str>))).code, 1045);
    drop(server);

    let server = home.start(&["--initialize-insecure"]);
    assert_eq!(option(&home, "port"), server.port.to_string());
    assert_eq!(option(&home, "password"), password);
    assert_eq!(refusal(Conn::new(server.options())).code, 1045);
    assert_eq!(refusal(Conn::new(server.options().pass(None::<&str>))).code, 1045);
    let mut connection = Conn::new(server.options().pass(Some(password))).unwrap();
    assert_eq!(one::<u16>(&mut connection, "SELECT @@port"), server.port);
    assert!(one::<String>(&mut connection, "SELECT VERSION()").starts_with("8.4.0-Rutile-"));
}

#[test]
fn only_the_flag_gives_an_empty_password() {
    let home = Home::new();
    assert!(failure(home.server().env("RUTILE_ROOT_PASSWORD", "")).contains("is empty"));
    assert!(!home.path("rutile-data").exists());
    let both = failure(home.server().env("RUTILE_ROOT_PASSWORD", "x").arg("--initialize-insecure"));
    assert!(both.contains("contradict"), "{both}");

    let server = Server::start(home.server().env("RUTILE_INITIALIZE_INSECURE", "1"));
    Conn::new(server.options().pass(None::<&str>)).unwrap();
    assert_eq!(refusal(Conn::new(server.options())).code, 1045);
}

#[test]
fn what_another_server_uses_is_refused() {
    let home = Home::new();
    let server = home.start(&["--socket", "rutile-data/sock"]);
    let error = failure(&mut home.server());
    assert!(error.contains("in use") && error.contains("rutile-data"), "{error}");
    assert_eq!(option(&home, "port"), server.port.to_string());

    for (flag, port) in [("--port", server.port), ("--status-port", server.status_port)] {
        let error = failure(home.server().args(["--data-dir", "other", flag, &port.to_string()]));
        assert!(error.contains(&format!("port {port} on 127.0.0.1 is in use")), "{error}");
        assert!(error.contains(flag) && !home.path("other").exists());
    }
    let error = failure(home.server().args(["--in-memory", "--socket", "rutile-data/sock"]));
    assert!(error.contains("cannot listen on the socket"), "{error}");
    assert!(home.path("rutile-data/sock").exists());

    drop(server);
    assert!(home.start(&["--socket", "rutile-data/sock"]).stop(Signal::INT).success());
    assert!(!home.path("rutile-data/sock").exists());
}

#[test]
fn a_server_in_memory_leaves_nothing_behind() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let file = server.welcome.trim().rsplit('=').next().unwrap().to_owned();
    assert_eq!(mode(file.as_ref()), 0o600);
    assert!(server.stop(Signal::TERM).success());
    assert!(!Path::new(&file).exists() && !home.path("rutile-data").exists());
}

#[test]
fn the_status_port_answers() {
    let home = Home::new();
    let server = home.start(&["--in-memory"]);
    let _connection = server.connect();
    let ask = |request: &str| {
        let (Raw(mut stream), mut answer) = (Raw::connect(server.status_port), String::new());
        stream.write_all(format!("{request} HTTP/1.1\r\nHost: x\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    let status = ask("GET /status");
    assert!(status.starts_with("HTTP/1.1 200"), "{status}");
    assert!(status.contains(r#"{"connections":1,"version":"8.4.0-Rutile-"#), "{status}");
    assert!(ask("GET /other").starts_with("HTTP/1.1 404"));
    assert!(ask("POST /status").starts_with("HTTP/1.1 405"));
}
