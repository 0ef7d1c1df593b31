//! Names, and carrying an identity to another browser.

use serde_json::json;

use crate::harness::Server;

#[test]
fn playing_online_needs_a_name_and_nothing_else() {
    let (_folder, server) = Server::fresh();
    let nobody = server.visitor();
    assert_eq!(
        nobody.me()["person"],
        json!({ "handle": "", "name": "", "rank": "" })
    );
    let request = json!({ "board": "9", "online": {} });
    nobody
        .post("/api/games", request.clone())
        .is_error(403, "no-name");
    nobody.name("", "").is_error(422, "bad-settings");
    nobody.name("First", "40k").is_error(422, "bad-settings");

    let guest = server.guest("'); DROP TABLE games; --", "3K");
    let before = guest.me();
    assert_eq!(
        (&before["person"]["rank"], &before["host"]),
        (&json!("3k"), &json!(false))
    );
    let game = guest.create(request);
    assert_eq!(
        game.reply.json()["seats"],
        json!({ "black": null, "white": null })
    );
    assert_eq!(
        nobody.view(&game)["players"]["black"]["name"],
        "'); DROP TABLE games; --"
    );
    nobody.join(&game).is_error(403, "no-name");
    assert_eq!(
        guest.name("First", "").json()["person"]["handle"],
        before["person"]["handle"]
    );
}

#[test]
fn a_private_link_carries_a_seat_and_a_library_to_another_browser() {
    let (folder, server) = Server::fresh();
    let (game, black, _) = server.pair(json!({}));
    for (owner, is_host) in [(black, false), (server.host(), true)] {
        let link = owner.get("/api/me/link").json();
        assert_eq!(link["reach"], "machine");
        let (page, secret) = link["link"]["url"]
            .as_str()
            .unwrap()
            .split_once('#')
            .unwrap();
        assert_eq!(page, format!("{}/me", server.address));
        let adopt = |preview| {
            server.visitor().post(
                "/api/me/adopt",
                json!({ "secret": secret, "preview": preview }),
            )
        };
        assert_eq!(
            (adopt(true).json(), adopt(true).cookie()),
            (owner.me(), String::new())
        );
        let phone = server.visitor().with("cookie", &adopt(false).cookie());
        assert_eq!(
            (&phone.me()["host"], phone.listed("id")),
            (&json!(is_host), owner.listed("id"))
        );
        assert_eq!(
            phone.play(&game, 1, "E5").status,
            if is_host { 403 } else { 200 }
        );
        for file in ["ranka.db", "ranka.db-wal"] {
            let stored = std::fs::read(folder.path().join(file)).unwrap();
            assert!(
                !stored
                    .windows(secret.len())
                    .any(|bytes| bytes == secret.as_bytes())
            );
        }
    }
    for secret in ["0".repeat(32), "a; Domain=x\n".into()] {
        let adopted = server
            .visitor()
            .post("/api/me/adopt", json!({ "secret": secret }));
        adopted.is_error(404, "not-found");
    }
}
