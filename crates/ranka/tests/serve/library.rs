//! Listing, renaming, deleting, opening and downloading.

use serde_json::json;

use crate::harness::Server;

#[test]
fn games_are_listed_renamed_and_deleted_for_good() {
    let (folder, server) = Server::fresh();
    let host = server.host();
    let doomed = host.create(json!({ "board": "9" }));
    let kept = host.create(json!({ "board": "13", "opponent": "engine", "level": 2 }));
    host.act(&kept, "resign").is_committed(2);
    let title = "'); <b>碁</b> \"x\"";
    let rename = |title| host.send("PATCH", &kept.path, json!({ "title": title }).to_string());
    rename(title).is_committed(3);
    rename(" ").is_error(422, "bad-settings");
    assert_eq!(host.listed("id"), json!([kept.id, doomed.id]));
    assert_eq!(host.send("DELETE", &doomed.path, "").status, 204);
    host.get(&doomed.path).is_error(404, "not-found");

    drop(server);
    let server = Server::start(folder.path());
    let host = server.host();
    assert_eq!(host.listed("title"), json!([title]));
    let line = &host.get("/api/games").json()["games"][0];
    assert_eq!(
        json!([
            line["kind"],
            line["board"],
            line["phase"],
            line["players"]["white"]["level"]
        ]),
        json!(["game", "13", "finished", 2])
    );
    assert_eq!(line["result"], host.view(&kept)["result"]);
    assert_eq!(
        host.get(&format!("{}/sgf", kept.path))
            .header("content-disposition"),
        "attachment; filename=\"b-_-b-x.sgf\"; filename*=UTF-8''b-%E7%A2%81-b-x.sgf"
    );
}

#[test]
fn an_opened_record_is_kept_byte_for_byte() {
    let (folder, server) = Server::fresh();
    let file = b"(;CA[Latin1]SZ[9]KM[6,5]C[caf\xe9]ZZ[kept](;B[ee])(;B[cc]))";
    let opened = server
        .visitor()
        .send("POST", "/api/records?name=My%20study.sgf", file);
    assert_eq!(opened.status, 201);
    assert!(opened.json()["warnings"].to_string().contains("komi"));

    drop(server);
    let server = Server::start(folder.path());
    let guest = server.visitor().with("cookie", &opened.cookie());
    assert_eq!(guest.listed("title"), json!(["My study"]));
    let path = format!("/api/games/{}", opened.json()["id"].as_str().unwrap());
    let view = guest.get(&path).json();
    assert_eq!(
        json!([view["nodes"][0]["comment"], view["nodes"][2]["parent"]]),
        json!(["café", 0])
    );
    assert_eq!(guest.get(&format!("{path}/sgf")).body, file);
}

#[test]
fn a_file_is_refused_for_its_content_or_its_size() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    host.send("POST", "/api/records", "a shopping list")
        .is_error(422, "bad-record");
    let polite = host.with("expect", "100-continue");
    polite
        .send("POST", "/api/records", vec![b' '; (32 << 20) + 1])
        .is_error(413, "too-large");
    assert_eq!(host.listed("id"), json!([]));
    let wordy = format!("(;SZ[9]C[{}])", "a".repeat(3 << 20));
    assert_eq!(host.send("POST", "/api/records", wordy).status, 201);
}
