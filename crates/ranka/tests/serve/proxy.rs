//! `--public-url`, with the test speaking as the proxy would.

use std::io::BufRead;

use serde_json::json;
use tempfile::TempDir;

use crate::{
    harness::{Server, ranka},
    launch::refusal,
};

const PUBLIC: &str = "https://go.example";
pub const BEHIND_A_PROXY: [&str; 5] = ["serve", "--port", "0", "--public-url", PUBLIC];

pub fn behind_a_proxy() -> (TempDir, Server) {
    let folder = TempDir::new().unwrap();
    let server = Server::spawn(ranka(&BEHIND_A_PROXY, folder.path()));
    (folder, server)
}

#[test]
fn links_and_the_printed_one_use_the_public_address() {
    let (folder, mut server) = behind_a_proxy();
    let mut printed = String::new();
    server.output.read_line(&mut printed).unwrap();
    let hosts_link = format!("{PUBLIC}/?key={}", server.key());
    assert!(printed.trim().ends_with(&hosts_link), "{printed}");

    let links = server.host().get("/api/links").json();
    assert_eq!(links["camera"]["url"], hosts_link);
    assert_eq!(links["canSwitch"], false);
    let links = server.visitor().get("/api/links?path=/games/1").json();
    assert_eq!(links["reach"], "public");
    for link in ["share", "camera"] {
        assert_eq!(links[link]["url"], format!("{PUBLIC}/games/1"));
    }

    let again = ranka(&BEHIND_A_PROXY, folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&again.stdout).contains(&hosts_link));
    let other = ["serve", "--public-url", "https://other.example"];
    assert!(refusal(ranka(&other, folder.path())).contains("stop it"));
}

#[test]
fn its_pages_are_served_whether_or_not_the_proxy_rewrites_host() {
    let (_folder, server) = behind_a_proxy();
    let forwarded = server.visitor().with("x-forwarded-for", "203.0.113.7");
    for proxy in [forwarded.with("host", "go.example"), forwarded.clone()] {
        let page = proxy.with("origin", PUBLIC);
        let game = page.create(json!({ "board": "9" }));
        assert_eq!(page.socket(&game).unwrap().message()["type"], "game");
        for reply in [&game.reply, &proxy.get(&format!("/?key={}", server.key()))] {
            assert_eq!(reply.header("set-cookie").matches("; Secure").count(), 1);
        }
        for origin in ["http://go.example", "https://other.example"] {
            let foreign = proxy.with("origin", origin).get("/api/games");
            foreign.is_error(403, "foreign-origin");
        }
    }
    let renamed = forwarded.with("host", "other.example");
    renamed.get("/").is_error(403, "foreign-host");
    let direct = server.visitor().create(json!({ "board": "9" }));
    assert!(!direct.reply.header("set-cookie").contains("Secure"));
    let as_if_local = server.visitor().with("x-forwarded-for", "127.0.0.1");
    as_if_local.get("/metrics").is_error(401, "unauthorised");
}

#[test]
fn a_path_or_a_bad_proxy_is_wrong_usage() {
    let folder = TempDir::new().unwrap();
    for (options, cause) in [
        (&["--public-url", "https://example.org/go"][..], "a path"),
        (&["--trusted-proxy", "192.0.2.1"], "--public-url"),
        (&["--public-url", PUBLIC, "--trusted-proxy", "a"], "range"),
    ] {
        let arguments = [&["serve"], options].concat();
        let output = ranka(&arguments, folder.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
