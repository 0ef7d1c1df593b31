//! The log and the metrics.

use std::fs::{self, File};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    harness::{Server, ranka},
    launch::refusal,
    line::Line,
};

/// Uses every kind of credential, rightly and wrongly, and gives them all.
fn play(server: &Server) -> Vec<String> {
    let (anyone, key) = (server.visitor(), server.key());
    let game = anyone.create(json!({ "board": "9" }));
    let cookies = [
        game.reply.cookie(),
        anyone
            .get(&format!("/games/{}?key={key}", game.id))
            .cookie(),
    ];
    let [black, white] = ["black", "white"].map(|colour| game.token(colour));
    let browser = anyone.with("cookie", &cookies.join("; "));
    let mut socket = browser.socket(&game).unwrap();
    anyone.bearing(&black).play(&game, 1, "E5").is_committed(2);
    browser.play(&game, 2, "C3").is_committed(3);
    assert_eq!(anyone.bearing(&white).play(&game, 3, "A1").status, 403);
    socket.view_where(|view| view["seq"] == 3);
    assert_eq!(anyone.bearing(key).get("/api/links").status, 200);
    assert_eq!(anyone.get(&format!("/api/{white}?{black}")).status, 404);
    assert_eq!(
        Line::to(server, "").send(&format!("{key} /"), "").status,
        405
    );
    let named = browser.send("PUT", "/api/me", r#"{"name": "Guest", "rank": ""}"#);
    assert_eq!(named.status, 200);
    let adopted = anyone.post("/api/me/adopt", json!({ "secret": key }));
    assert_eq!(adopted.status, 200);
    let cookies = cookies.map(|pair| pair.split_once('=').unwrap().1.to_owned());
    [[black, white], [game.id, key.to_owned()], cookies].concat()
}

/// The log of a server with these options once it has been played on, and the secrets used.
fn log_with(options: &[&str]) -> (String, Vec<String>) {
    let folder = TempDir::new().unwrap();
    let (path, arguments) = (
        folder.path().join("log"),
        [&["serve", "--port", "0"], options].concat(),
    );
    let mut command = ranka(&arguments, folder.path());
    command.env("RUST_LOG", "trace");
    let secrets = play(&Server::logging(command, File::create(&path).unwrap()));
    (fs::read_to_string(path).unwrap(), secrets)
}

#[test]
fn at_home_the_log_is_quiet() {
    let (log, _) = log_with(&[]);
    assert_eq!(log.lines().count(), 1, "{log}");
}

#[test]
fn the_fullest_log_has_a_line_a_request_and_no_secret() {
    let [text, json] = ["text", "json"].map(|format| {
        let (log, secrets) = log_with(&["--log", format, "--log-level", "debug"]);
        for secret in secrets {
            assert!(!log.contains(&secret), "{secret} is in {log}");
        }
        log
    });
    assert_eq!(text.matches("/api/games/{id}/moves").count(), 3);
    let lines = json.lines().map(|line| serde_json::from_str(line).unwrap());
    let moves = lines.filter(|line: &Value| line["route"] == "/api/games/{id}/moves");
    let statuses: Value = moves.map(|line| line["status"].clone()).collect();
    assert_eq!(statuses, json!([200, 200, 403]));
}

#[test]
fn a_databases_password_is_never_shown() {
    let folder = TempDir::new().unwrap();
    // The server's socket is looked for in an empty folder, so nothing is reached.
    let url = format!(
        "postgres://club:sesame@localhost/go?host={}&unknown=sesame",
        folder.path().display()
    );
    let command = |option| {
        let mut command = ranka(&["serve", option], folder.path());
        command.env("RANKA_DATABASE", &url);
        command
    };
    let message = refusal(command("--log-level=debug"));
    let help = String::from_utf8(command("--help").output().unwrap().stdout).unwrap();
    assert!(help.contains("RANKA_DATABASE") && !help.contains("sesame"));
    assert!(!message.contains("sesame"), "{message}");
}

#[test]
fn the_host_reads_metrics_by_route_with_no_secret_in_them() {
    let (_folder, server) = Server::fresh();
    let secrets = play(&server);
    let game = server.host().create(json!({ "board": "9" }));
    let _page = server.host().socket(&game).unwrap();
    let route = r#"route="/api/games/{id}/moves""#;
    let played = format!(r#"ranka_requests_total{{{route},method="POST",status="200"}}"#);
    assert_eq!(server.metric(&played), Some(2.0));
    let timed = format!("ranka_request_seconds_count{{{route}}}");
    assert_eq!(server.metric(&timed), Some(3.0));
    for sample in ["ranka_sockets", "ranka_games", "ranka_store_commits_total"] {
        assert!(server.metric(sample) >= Some(1.0), "{sample}");
    }
    let reply = server.host().get("/metrics");
    assert!(reply.header("content-type").starts_with("text/plain"));
    assert!(!secrets.iter().any(|secret| reply.text().contains(secret)));
}
