//! Limits by address and by owner. Addresses come as a proxy on loopback would forward them.

use serde_json::json;

use crate::{
    harness::{Client, Reply, Server, run_sql, wait_until},
    line::Line,
    pictures::blank,
    proxy::behind_a_proxy,
};

const CLUB: &str = "203.0.113.7";
const ELSEWHERE: &str = "198.51.100.7";
const NINE: &str = r#"{"board": "9"}"#;

fn from(server: &Server, address: &str) -> Client {
    server.visitor().with("x-forwarded-for", address)
}

fn line_from(server: &Server, address: &str) -> Line {
    Line::to(server, &format!("X-Forwarded-For: {address}\r\n"))
}

#[track_caller]
fn is_too_fast_after((count, reply): (usize, Reply), least: usize) {
    reply.is_error(429, "too-fast");
    assert!(reply.header("retry-after").parse::<u32>().unwrap() >= 1);
    assert!(count >= least, "refused after {count}");
}

#[test]
fn an_address_out_of_requests_still_plays_and_holds_up_no_other() {
    let (_folder, server) = behind_a_proxy();
    let game = server.host().create(json!({ "board": "9" }));
    let mut flood = line_from(&server, CLUB);
    is_too_fast_after(flood.repeat("GET /api/none", "", 404), 5000);
    assert_eq!(from(&server, ELSEWHERE).get("/api/health").status, 200);

    // The allowance returns by the millisecond, so it is used up again before each try.
    let bearing = |token| format!("X-Forwarded-For: {CLUB}\r\nAuthorization: Bearer {token}\r\n");
    let mut player = Line::to(&server, &bearing(game.token("black")));
    let mut host = Line::to(&server, &bearing(server.key().to_owned()));
    let (play, first) = (
        format!("POST {}/moves", game.path),
        r#"{"number": 1, "at": "E5"}"#,
    );
    for _ in 0..20 {
        flood.repeat("GET /api/none", "", 404);
        player.send(&play, first).is_committed(2);
        flood.repeat("GET /api/none", "", 404);
        assert_eq!(host.send("GET /api/none", "").status, 404);
    }
    assert!(server.metric(r#"ranka_refusals_total{limit="requests"}"#) >= Some(41.0));
}

#[test]
fn new_games_are_limited_for_a_whole_ipv6_network_and_not_for_the_host() {
    let (_folder, server) = behind_a_proxy();
    let mut first = line_from(&server, "2001:db8:0:1::1");
    is_too_fast_after(first.repeat("POST /api/games", NINE, 201), 600);
    let neighbour = "2001:db8:0:1::2";
    for (request, body) in [
        ("POST /api/recordings", "{}"),
        ("POST /api/records", "(;SZ[9])"),
        ("POST /api/files", "(;SZ[9])"),
    ] {
        let (count, reply) = line_from(&server, neighbour).repeat(request, body, 201);
        assert!(count < 100 && reply.text().contains("new games"), "{count}");
    }
    let host = from(&server, neighbour).bearing(server.key());
    for client in [host, from(&server, "2001:db8:0:2::1")] {
        (0..5).for_each(|_| drop(client.create(json!({ "board": "9" }))));
    }
}

#[test]
fn new_guests_are_limited_and_a_known_one_still_changes_name() {
    let (_folder, server) = behind_a_proxy();
    let (club, profile) = (from(&server, CLUB), r#"{"name": "Guest", "rank": ""}"#);
    let known = club.with("cookie", &club.send("PUT", "/api/me", profile).cookie());
    is_too_fast_after(
        line_from(&server, CLUB).repeat("PUT /api/me", profile, 200),
        599,
    );
    (0..5).for_each(|_| assert_eq!(known.send("PUT", "/api/me", profile).status, 200));
}

#[test]
fn uploads_are_limited_except_for_this_machines_own_user() {
    let (_folder, server) = behind_a_proxy();
    let mut line = line_from(&server, CLUB);
    is_too_fast_after(line.repeat("POST /api/scans", "no picture", 422), 600);

    // Without a public address the header is only the client's own word.
    let (_folder, server) = Server::fresh();
    let mut line = line_from(&server, CLUB);
    for _ in 0..700 {
        assert_eq!(line.send("POST /api/scans", "no picture").status, 422);
    }
}

#[test]
fn a_guest_keeps_a_bounded_number_of_games_and_the_host_any() {
    let (folder, server) = Server::fresh();
    let game = server.visitor().create(json!({ "board": "9" }));
    server.host().create(json!({ "board": "9" }));
    drop(server);
    let copy = "CREATE TEMP TABLE copies AS
                    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9999)
                    SELECT games.* FROM games, n;
                UPDATE copies SET id = printf('%032d', rowid);
                INSERT INTO games SELECT * FROM copies";
    run_sql(folder.path(), copy.to_owned());

    let server = Server::start(folder.path());
    let guest = server.visitor().with("cookie", &game.reply.cookie());
    let one_more = guest.send("POST", "/api/games", NINE);
    one_more.is_error(429, "too-many");
    server.host().create(json!({ "board": "9" }));
    assert_eq!(guest.send("DELETE", &game.path, "").status, 204);
    guest.create(json!({ "board": "9" }));
}

#[test]
fn one_who_fills_their_share_of_a_queue_is_refused_and_others_are_served() {
    let (_folder, server) = behind_a_proxy();
    let mut arriving: Vec<_> = (0..9).map(|_| line_from(&server, CLUB)).collect();
    let begin = |line: &mut Line| line.begin("POST /api/scans", 1000);
    let replies: Vec<_> = arriving.iter_mut().map(begin).collect();
    assert!(replies[..8].iter().all(|reply| reply.status == 100));
    replies[8].is_error(429, "too-many");
    let served = from(&server, ELSEWHERE).send("POST", "/api/scans", blank());
    served.is_error(422, "no-board");

    let waiting = || server.metric(r#"ranka_queue_jobs{queue="scans"}"#);
    assert_eq!(waiting(), Some(8.0));
    drop(arriving);
    wait_until(|| waiting() == Some(0.0));
}
