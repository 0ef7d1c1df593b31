//! `--lan`, with loopback standing in for the network.

use std::{
    fs,
    io::{self, BufRead, Read, Write},
    net::TcpStream,
    path::Path,
    sync::Arc,
};

use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    harness::{Client, PATIENCE, Reply, Server, ranka},
    launch::refusal,
};

const LAN: [&str; 6] = ["serve", "--lan", "--host", "127.0.0.1", "--port", "0"];

fn start() -> (TempDir, Server) {
    let folder = TempDir::new().unwrap();
    let server = Server::spawn(ranka(&LAN, folder.path()));
    (folder, server)
}

fn decode(side: usize, is_dark: impl Fn(usize, usize) -> bool) -> String {
    const ZOOM: usize = 4;
    let pixel = |x, y| is_dark(x / ZOOM, y / ZOOM);
    let mut picture = rqrr::PreparedImage::prepare_from_bitmap(side * ZOOM, side * ZOOM, pixel);
    picture.detect_grids()[0].decode().unwrap().1
}

/// What a phone reads from the code in this output.
fn printed_code(output: impl BufRead) -> String {
    let mut lines = output
        .lines()
        .map(Result::unwrap)
        .skip_while(|line| !line.starts_with('█'));
    let first = lines.next().unwrap();
    let side = first.chars().count();
    let lines = [first].into_iter().chain(lines.take(side / 2));
    let rows: Vec<Vec<char>> = lines.map(|line| line.chars().collect()).collect();
    decode(side, |x, y| {
        !['█', ['▀', '▄'][y % 2]].contains(&rows[y / 2][x])
    })
}

fn drawn_code(qr: &Value) -> String {
    let squares: std::collections::HashSet<_> = qr["path"].as_str().unwrap().split('M').collect();
    let side = qr["size"].as_u64().unwrap() as usize;
    decode(side, |x, y| squares.contains(&*format!("{x} {y}h1v1h-1z")))
}

fn certificate(folder: &Path) -> Vec<u8> {
    let file = fs::read(folder.join("certificate.json")).unwrap();
    let mut stored: Value = serde_json::from_slice(&file).unwrap();
    serde_json::from_value(stored["certificate"].take()).unwrap()
}

fn connect(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(&server.address["http://".len()..]).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// One request over HTTPS by a client that trusts this certificate alone, and checks its address,
/// dates and purpose. Gives the whole reply.
#[allow(deprecated, reason = "ring is the server's provider too")]
fn secure(server: &Server, trusted: &[u8], line: &str, headers: &str, body: &str) -> String {
    let mut roots = RootCertStore::empty();
    roots.add(trusted.into()).unwrap();
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let client = ClientConnection::new(Arc::new(config), "127.0.0.1".try_into().unwrap());
    let mut stream = StreamOwned::new(client.unwrap(), connect(server));
    let (host, length) = (&server.address["http://".len()..], body.len());
    let head =
        format!("Host: {host}\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}");
    write!(stream, "{line} HTTP/1.1\r\n{head}\r\n{body}").unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn the_printed_code_leads_to_the_hosts_games_and_others_see_none() {
    let (_folder, mut server) = start();
    let game = server.host().record(json!({ "title": "Mine" }));
    let link = printed_code(&mut server.output);
    let followed = server
        .visitor()
        .get(link.strip_prefix(&server.address).unwrap());
    let phone = server.visitor().with("cookie", &followed.cookie());
    assert_eq!(phone.listed("title"), json!(["Mine"]));

    let other = server.visitor();
    assert_eq!(
        other.get("/api/games").json(),
        json!({ "host": false, "games": [], "total": 0 })
    );
    let asked = format!("/api/links?path=/games/{}", game.id);
    assert!(!other.get(&asked).text().contains(server.key()));

    let links = phone.get(&asked).json();
    let plain = format!("{}/games/{}", server.address, game.id);
    let camera = format!("{}?key={}", plain.replace("http:", "https:"), server.key());
    for (link, url) in [(&links["share"], plain), (&links["camera"], camera)] {
        assert_eq!(link["url"], url);
        assert_eq!(drawn_code(&link["qr"]), url);
    }
    other
        .get("/api/links?path=@elsewhere")
        .is_error(400, "bad-request");
}

#[test]
fn https_shares_the_port_the_cookie_and_the_checks() {
    let (folder, server) = start();
    let trusted = certificate(folder.path());
    let traded = secure(
        &server,
        &trusted,
        &format!("GET /?key={}", server.key()),
        "",
        "",
    );
    let cookie = traded
        .split("set-cookie: ")
        .nth(1)
        .unwrap()
        .split(';')
        .next()
        .unwrap();
    assert!(
        traded.contains("permissions-policy: camera=(self)"),
        "{traded}"
    );
    assert!(traded.contains("content-security-policy: "), "{traded}");

    let create = |origin: &str| {
        let headers = format!("Cookie: {cookie}\r\nOrigin: {origin}\r\n");
        secure(
            &server,
            &trusted,
            "POST /api/recordings",
            &headers,
            r#"{"title":"Secure"}"#,
        )
    };
    let secure_origin = server.address.replace("http:", "https:");
    assert!(create(&secure_origin).starts_with("HTTP/1.1 201"));
    assert!(create(&server.address).contains("foreign-origin"));
    assert!(secure(&server, &trusted, "GET /api/games", "", "").contains(r#""games":[]"#));

    let plain = server.visitor().with("cookie", cookie);
    assert_eq!(plain.listed("title"), json!(["Secure"]));
    plain
        .with("origin", &secure_origin)
        .get("/api/games")
        .is_error(403, "foreign-origin");
    let game = plain.create(json!({ "board": "9" }));
    assert_eq!(plain.socket(&game).unwrap().message()["type"], "game");
}

#[test]
fn silent_stalled_and_broken_handshakes_hold_up_nobody() {
    let (folder, server) = start();
    let mut waiting = [(); 3].map(|()| connect(&server));
    waiting[1].write_all(&[0x16, 3, 1]).unwrap();
    waiting[2].write_all(b"\x16 this is no handshake").unwrap();
    assert_eq!(server.visitor().get("/api/health").status, 200);
    let reply = secure(
        &server,
        &certificate(folder.path()),
        "GET /api/health",
        "",
        "",
    );
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    // The others were served while this one was still being waited for.
    let [silent, ..] = &mut waiting;
    write!(
        silent,
        "GET /api/health HTTP/1.0\r\nHost: localhost\r\n\r\n"
    )
    .unwrap();
    let mut reply = String::new();
    silent.read_to_string(&mut reply).unwrap();
    assert!(reply.contains("200 OK"), "{reply}");
}

#[test]
fn the_certificate_is_private_and_outlasts_a_restart() {
    let (folder, server) = start();
    let first = certificate(folder.path());
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let file = fs::metadata(folder.path().join("certificate.json")).unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600);
    }
    drop(server);
    let server = Server::spawn(ranka(&LAN, folder.path()));
    assert!(secure(&server, &first, "GET /api/health", "", "").starts_with("HTTP/1.1 200"));

    let second_launch = ranka(&LAN, folder.path()).output().unwrap();
    assert_eq!(printed_code(&second_launch.stdout[..]), server.link);
}

#[test]
fn without_lan_there_are_no_links_and_no_certificate() {
    let (folder, server) = Server::fresh();
    let links = server.host().get("/api/links").json();
    let none = json!({ "reach": "machine", "canSwitch": true, "share": null, "camera": null });
    assert_eq!(links, none);
    assert!(!folder.path().join("certificate.json").exists());
}

fn switch(client: &Client, lan: bool) -> Reply {
    client.send("PUT", "/api/network", json!({ "lan": lan }).to_string())
}

#[test]
fn an_address_that_was_insisted_on_is_not_switched() {
    let folder = TempDir::new().unwrap();
    let fixed = ["serve", "--host", "127.0.0.1", "--port", "0"];
    let server = Server::spawn(ranka(&fixed, folder.path()));
    assert_eq!(server.host().get("/api/links").json()["canSwitch"], false);
    switch(&server.host(), true).is_error(422, "bad-settings");
    assert_eq!(switch(&server.host(), false).status, 204);
    assert!(refusal(ranka(&LAN, folder.path())).contains("start it again with --lan"));
}

/// The only test that leaves loopback: it reaches its own server at this machine's own address.
#[test]
fn the_host_turns_the_network_on_and_off_while_it_runs() {
    let (folder, server) = Server::fresh();
    let host = server.host();
    let game = host.create(json!({ "board": "9" }));
    let mut own_page = host.socket(&game).unwrap();
    let turned = switch(&host, true);
    if turned.status != 204 {
        assert!(turned.text().contains("no network"), "{}", turned.text());
        let _ = writeln!(io::stderr(), "SKIPPED: this machine is on no network");
        return;
    }
    let links = host.get("/api/links").json();
    assert_eq!(links["reach"], "network");
    let shared = links["share"]["url"].as_str().unwrap().trim_matches('/');
    let camera = format!("{}/?key={}", shared.replace("http", "https"), server.key());
    assert_eq!(links["camera"]["url"], camera);
    let trusted = certificate(folder.path());
    assert!(secure(&server, &trusted, "GET /api/health", "", "").starts_with("HTTP/1.1 200"));
    let (phone, authority) = (Client::at(shared), &shared["http://".len()..]);
    let mut phones_page = phone.socket(&game).unwrap();

    assert_eq!(switch(&phone.bearing(server.key()), false).status, 204);
    assert_eq!(phones_page.end(), None);
    assert!(TcpStream::connect(authority).is_err());
    let by_that_name = host.with("host", authority).get("/api/health");
    by_that_name.is_error(403, "foreign-host");
    assert_eq!(host.get("/api/links").json()["reach"], "machine");
    host.play(&game, 1, "E5").is_committed(2);
    own_page.view_where(|view| view["seq"] == 2);

    let second_launch = ranka(&["serve", "--lan"], folder.path()).output().unwrap();
    let link = format!("{shared}/?key={}", server.key());
    assert_eq!(printed_code(&second_launch.stdout[..]), link);
    assert_eq!(phone.get("/api/health").status, 200);
}
