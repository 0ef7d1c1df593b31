//! Who may do what.

use std::fs;

use serde_json::json;

use crate::{harness::Server, pictures::blank};

#[test]
fn the_printed_link_trades_the_key_for_a_cookie() {
    let (folder, server) = Server::fresh();
    assert!(server.address.starts_with("http://127.0.0.1:"));
    assert_eq!(
        fs::read_to_string(folder.path().join("host.key"))
            .unwrap()
            .trim(),
        server.key()
    );
    let anyone = server.visitor();
    let traded = anyone.get(&format!("//games?view=flat&key={}", server.key()));
    assert_eq!(
        (traded.status, traded.header("location")),
        (303, "/games?view=flat")
    );
    assert!(
        traded
            .header("set-cookie")
            .contains("HttpOnly; SameSite=Lax")
    );
    assert!(!traded.cookie().contains(server.key()));

    for host in [server.host(), anyone.bearing(server.key())] {
        assert_eq!(host.get("/api/games").json()["host"], true);
    }
    let wrong = anyone.get("/?key=0123");
    wrong.is_error(403, "forbidden");
    assert_eq!(wrong.cookie(), "");
    let mangled = anyone.with("cookie", &format!("{}0", traded.cookie()));
    assert_eq!(mangled.get("/api/games").json()["host"], false);
}

#[test]
fn an_address_grants_no_rights() {
    let (_folder, server) = Server::fresh();
    let game = server.host().create(json!({ "board": "9" }));
    let anyone = server.visitor();
    assert_eq!(
        anyone.get("/api/games").json(),
        json!({ "host": false, "games": [], "total": 0 })
    );
    let you = &anyone.view(&game)["you"];
    assert_eq!([&you["seats"], &you["owner"]], [&json!([]), &json!(false)]);
    anyone.play(&game, 1, "E5").is_error(401, "unauthorised");
    anyone.act(&game, "resign").is_error(401, "unauthorised");
    anyone
        .send("DELETE", &game.path, "")
        .is_error(401, "unauthorised");
    let seated = anyone.bearing(&game.token("black"));
    seated
        .send("DELETE", &game.path, "")
        .is_error(403, "forbidden");
}

#[test]
fn a_guest_keeps_their_own_games_and_has_no_others() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let hosts = host.create(json!({ "board": "9" }));
    let guests = server.visitor().create(json!({ "board": "13" }));
    let guest = server.visitor().with("cookie", &guests.reply.cookie());
    let second = guest.create(json!({ "board": "5" }));
    assert_eq!(second.reply.cookie(), "");
    assert_eq!(guest.get("/").cookie(), guests.reply.cookie());

    guest.play(&guests, 1, "E5").is_committed(2);
    assert_eq!(guest.listed("id").as_array().unwrap().len(), 2);
    assert_eq!(host.listed("id"), json!([hosts.id]));
    guest.play(&hosts, 1, "E5").is_error(403, "wrong-seat");
    guest.act(&hosts, "resign").is_error(403, "wrong-seat");
    guest
        .send("PATCH", &hosts.path, r#"{"title": "Mine"}"#)
        .is_error(403, "forbidden");
    guest
        .send("DELETE", &hosts.path, "")
        .is_error(403, "forbidden");

    // Following the host's link later loses the browser none of its games.
    let both = host.with("cookie", &guests.reply.cookie());
    assert_eq!(both.listed("id").as_array().unwrap().len(), 3);
}

#[test]
fn two_data_folders_have_different_cookies() {
    let [(_a, one), (_b, other)] = [Server::fresh(), Server::fresh()];
    let cookies = |server: &Server| {
        let host = server
            .visitor()
            .get(&format!("/?key={}", server.key()))
            .cookie();
        [
            host,
            server
                .visitor()
                .create(json!({ "board": "9" }))
                .reply
                .cookie(),
        ]
    };
    let all = [cookies(&one), cookies(&other)].concat();
    let names: std::collections::HashSet<_> =
        all.iter().map(|pair| pair.split('=').next()).collect();
    assert_eq!(names.len(), 4);
    let browser = other.visitor().with("cookie", &all.join("; "));
    assert_eq!(browser.get("/api/games").json()["host"], true);
    assert_eq!(
        other
            .visitor()
            .with("cookie", &all[0])
            .get("/api/games")
            .json()["host"],
        false
    );
}

#[test]
fn the_database_holds_no_secret() {
    let (folder, server) = Server::fresh();
    let game = server.visitor().create(json!({ "board": "9" }));
    let key = server.key().to_owned();
    drop(server);
    let files =
        ["ranka.db", "ranka.db-wal"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let stored = String::from_utf8_lossy(&files.concat()).into_owned();
    assert!(stored.contains(&game.id));
    let guest = game.reply.cookie().split_once('=').unwrap().1.to_owned();
    for secret in [game.token("black"), game.token("white"), guest, key] {
        assert!(!stored.contains(&secret));
    }
}

#[test]
fn another_site_cannot_drive_the_server() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let game = host.create(json!({ "board": "9" }));
    for origin in ["http://other.example", "http://127.0.0.1:1", "null"] {
        let foreign = host.with("origin", origin);
        foreign.play(&game, 1, "E5").is_error(403, "foreign-origin");
        foreign.get("/api/games").is_error(403, "foreign-origin");
        assert_eq!(foreign.socket(&game).err(), Some(403));
    }
    let rebound = host
        .with("host", "other.example")
        .with("origin", "http://other.example");
    rebound.get("/").is_error(403, "foreign-host");
    rebound.play(&game, 1, "E5").is_error(403, "foreign-host");
    assert_eq!(rebound.socket(&game).err(), Some(403));

    let own_page = host.with("origin", &server.address);
    assert!(own_page.socket(&game).is_ok());
    own_page.play(&game, 1, "C3").is_committed(2);
}

#[test]
fn a_visitor_gets_nothing_of_the_hosts_even_by_its_address() {
    let (folder, server) = Server::fresh();
    let (host, model) = (server.host(), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    host.create(json!({ "board": "9", "title": "Of the host" }));
    let uploads = [("models", model.into()), ("pictures", blank())].map(|(kind, file)| {
        let opened = host.send("POST", "/api/files", file).json();
        format!("/api/{kind}/{}", opened["id"].as_str().unwrap())
    });
    let mesh = folder.path().join("mesh.obj");
    fs::write(&mesh, model).unwrap();
    let made = server.visitor().create(json!({ "board": "9" }));
    let guest = server.visitor().with("cookie", &made.reply.cookie());
    let seat = server.visitor().bearing(&made.token("black"));
    for (visitor, refused) in [(server.visitor(), 401), (seat, 401), (guest, 403)] {
        for path in &uploads {
            visitor.get(path).is_error(404, "not-found");
            assert!(host.get(path).status < 300);
        }
        assert_eq!(visitor.get("/metrics").status, refused);
        let switch = visitor.send("PUT", "/api/network", r#"{"lan": true}"#);
        assert_eq!(switch.status, refused);
        assert_eq!(visitor.get("/api/links").json()["canSwitch"], false);
        let on_file = visitor.post("/api/games", json!({ "board": mesh }));
        on_file.is_error(422, "bad-settings");
        for path in ["/api/games", "/api/health", "/api/links", "/host.key"] {
            let text = visitor.get(path).text();
            for private in [server.key(), folder.path().to_str().unwrap(), "Of the host"] {
                assert!(!text.contains(private), "{path}: {text}");
            }
        }
    }
}

#[test]
fn a_link_preview_changes_nothing_and_makes_no_guest() {
    let (_folder, server) = Server::fresh();
    let game = server.host().create(json!({ "board": "9" }));
    let before = server.host().view(&game);
    for path in [format!("/games/{}", game.id), game.path.clone()] {
        for method in ["GET", "HEAD"] {
            let reply = server.visitor().send(method, &path, "");
            assert_eq!((reply.status, reply.header("set-cookie")), (200, ""));
            assert_eq!(reply.header("x-robots-tag"), "noindex");
        }
    }
    assert_eq!(server.host().view(&game), before);
}
