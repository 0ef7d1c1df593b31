//! Editing a record, and giving a review to others.

#[cfg(unix)]
#[allow(dead_code, clippy::duplicate_mod)]
#[path = "../../../server/src/store/tests/cluster.rs"]
mod cluster;

use std::thread;

use serde_json::{Value, json};

use crate::harness::{Client, Reply, Server};

const FILE: &str = "(;SZ[9]  XY[kept];B[ee];W[cc])";

/// The path of a new record.
fn open(owner: &Client) -> String {
    path_of(&owner.send("POST", "/api/records", FILE))
}

fn path_of(made: &Reply) -> String {
    assert_eq!(made.status, 201, "{}", made.text());
    format!("/api/games/{}", made.json()["id"].as_str().unwrap())
}

fn named(server: &Server, name: &str) -> (String, Value) {
    let profile = json!({ "name": name }).to_string();
    let reply = server.visitor().send("PUT", "/api/me", profile);
    (reply.cookie(), reply.json()["person"]["handle"].clone())
}

fn comment(client: &Client, path: &str, after: u32, text: &str) -> Reply {
    let edit = json!({ "type": "comment", "node": 1, "text": text, "after": after, "token": text });
    client.post(&format!("{path}/edits"), edit)
}

fn present(client: &Client, path: &str, request: Value) -> Reply {
    client.post(&format!("{path}/presentation"), request)
}

fn point(client: &Client, path: &str, node: u32) -> Reply {
    let body = json!({ "node": node }).to_string();
    client.send("PUT", &format!("{path}/pointer"), body)
}

/// Follows by plain requests from event `after`, until the review is at this node.
fn await_pointer(client: &Client, path: &str, after: u32, node: Value) {
    let (mut pointed, mut presence) = (String::new(), String::new());
    for _ in 0..8 {
        let news = format!("{path}/news?changes=true&after={after}{pointed}{presence}");
        let news = client.get(&news).json();
        match news["type"].as_str().unwrap() {
            "pointed" if news["node"] == node => return,
            "pointed" => pointed = format!("&pointed={}", news["node"]),
            _ => presence = format!("&presence=false,false,{}", news["presence"]["spectators"]),
        }
    }
    panic!("the review never came to {node}");
}

#[test]
fn of_two_edits_at_once_one_is_saved_and_it_outlasts_a_kill() {
    let (folder, server) = Server::fresh();
    let host = server.host();
    let path = open(&host);
    assert_eq!(host.get(&format!("{path}/sgf")).text(), FILE);
    let replies = thread::scope(|scope| {
        let (host, path) = (&host, &path);
        let send = |text| scope.spawn(move || comment(host, path, 1, text));
        ["one", "two"].map(send).map(|sent| sent.join().unwrap())
    });
    let won = usize::from(replies[0].status != 200);
    replies[1 - won].is_error(409, "stale");
    let text = ["one", "two"][won];
    let news = host
        .get(&format!("{path}/news?changes=true&after=1"))
        .json();
    assert_eq!(news["type"], "edited");

    drop(server);
    let server = Server::start(folder.path());
    let host = server.host();
    assert_eq!(comment(&host, &path, 1, text).json(), replies[won].json());
    let sgf = host.get(&format!("{path}/sgf")).text();
    assert!(sgf.contains(&format!("XY[kept];B[ee]C[{text}];")), "{sgf}");
    assert_eq!(host.get(&format!("{path}/original")).text(), FILE);
    host.post(
        &format!("{path}/edits"),
        json!({ "type": "undo", "after": 2 }),
    );
    assert_eq!(host.get(&path).json()["nodes"][1]["comment"], "");
}

#[test]
fn others_edit_a_copy_and_anyone_starts_on_an_empty_board() {
    let (_folder, server) = Server::fresh();
    let path = open(&server.host());
    comment(&server.visitor(), &path, 1, "mine").is_error(401, "unauthorised");
    let copied = server
        .visitor()
        .send("POST", &format!("{path}/copy?node=2"), "");
    let guest = server.visitor().with("cookie", &copied.cookie());
    assert_eq!(copied.json()["node"], 2);
    comment(&guest, &path, 1, "mine").is_error(403, "forbidden");
    assert_eq!(comment(&guest, &path_of(&copied), 1, "mine").status, 200);
    assert_eq!(guest.get(&format!("{path}/sgf")).text(), FILE);

    let make = |board| guest.post("/api/records/new", json!({ "board": board }));
    let empty = path_of(&make("5x7"));
    assert_eq!(guest.get(&empty).json()["title"], "5×7 record");
    assert_eq!(
        guest.get(&format!("{empty}/turn")).json()["toMove"],
        "black"
    );
    make("53").is_error(422, "bad-settings");
}

#[test]
fn a_review_outlasts_a_restart_and_its_pointer_is_no_event() {
    let (folder, server) = Server::fresh();
    let (host, (cookie, handle)) = (server.host(), named(&server, "Kuro"));
    let (path, guest) = (open(&host), server.visitor().with("cookie", &cookie));
    point(&host, &path, 1).is_error(409, "wrong-phase");
    present(&host, &path, json!({ "type": "start" })).is_committed(2);
    await_pointer(&guest, &path, 2, Value::Null);
    point(&guest, &path, 1).is_error(403, "forbidden");
    point(&host, &path, 3).is_error(404, "not-found");
    assert_eq!(point(&host, &path, 2).status, 204);
    await_pointer(&guest, &path, 2, json!(2));
    present(&server.visitor(), &path, json!({ "type": "ask" })).is_error(403, "no-name");
    present(&guest, &path, json!({ "type": "ask" })).is_committed(3);
    present(&host, &path, json!({ "type": "hand", "to": handle })).is_committed(4);

    drop(server);
    let server = Server::start(folder.path());
    let (host, guest) = (server.host(), server.visitor().with("cookie", &cookie));
    comment(&host, &path, 4, "mine").is_error(403, "forbidden");
    assert_eq!(comment(&guest, &path, 4, "Kuro's").status, 200);
    assert_eq!(point(&guest, &path, 1).status, 204);
    await_pointer(&host, &path, 5, json!(1));
}

#[cfg(unix)]
#[test]
fn a_review_is_followed_and_taken_over_on_another_server() {
    let Some(cluster) = cluster::Cluster::new() else {
        return;
    };
    let (url, folders) = (
        cluster.database(),
        [(); 2].map(|()| tempfile::tempdir().unwrap()),
    );
    let flags = ["serve", "--port", "0", "--database", &url];
    let [east, west] =
        [0, 1].map(|index| Server::spawn(crate::harness::ranka(&flags, folders[index].path())));
    let (host, (cookie, handle)) = (east.host(), named(&west, "Kuro"));
    let (path, guest) = (open(&host), west.visitor().with("cookie", &cookie));
    present(&host, &path, json!({ "type": "start" })).is_committed(2);
    assert_eq!(point(&host, &path, 2).status, 204);
    await_pointer(&guest, &path, 2, json!(2));

    present(&guest, &path, json!({ "type": "ask" })).is_committed(3);
    present(&host, &path, json!({ "type": "hand", "to": handle })).is_committed(4);
    assert_eq!(comment(&guest, &path, 4, "Kuro's").status, 200);
    assert_eq!(point(&guest, &path, 1).status, 204);
    await_pointer(&host, &path, 5, json!(1));
    present(&host, &path, json!({ "type": "take-back" })).is_committed(6);
    comment(&guest, &path, 5, "late").is_error(403, "forbidden");
    comment(&host, &path, 4, "blind").is_error(409, "stale");
}
