use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{
    network,
    site::{Manner, Site},
};
use crate::harness::{Server, ranka, wait_until};

const NETWORKS: &str = "/api/neural-networks";

#[test]
fn the_host_alone_downloads_an_offer_which_can_be_cancelled_and_resumed() {
    let (folder, file) = (TempDir::new().unwrap(), network(8));
    let site = Site::new(&file, Manner::Stalls);
    let mut command = ranka(&["serve", "--port", "0"], folder.path());
    command.env("RANKA_MODEL_MIRROR", &site.address);
    let server = Server::spawn(command);
    let (host, download) = (server.host(), format!("{NETWORKS}/b10c128/download"));
    let guest = server
        .visitor()
        .send("PUT", "/api/me", r#"{"name": "Guest"}"#);
    let guest = server.visitor().with("cookie", &guest.cookie());
    for (method, path) in [
        ("GET", NETWORKS),
        ("POST", NETWORKS),
        ("PATCH", NETWORKS),
        ("DELETE", &format!("{NETWORKS}/b10c128")),
        ("PUT", &download),
        ("DELETE", &download),
    ] {
        guest.send(method, path, "").is_error(403, "forbidden");
    }
    let address = site.address.replace('/', "%2F");
    (host.send("PUT", &format!("{NETWORKS}/{address}/download"), "")).is_error(404, "not-found");

    let shown = || host.get(NETWORKS).json();
    assert_eq!(host.send("PUT", &download, "").status, 202);
    wait_until(|| shown()["download"]["bytes"] == file.len() / 2);
    let cancelled = host.send("DELETE", &download, "").json();
    assert_eq!(cancelled["download"], Value::Null);
    assert_eq!(cancelled["offered"][0]["downloaded"], file.len() / 2);

    site.set(&file, Manner::Says("404 Not Found"));
    host.send("PUT", &download, "");
    wait_until(|| shown()["download"]["failure"].to_string().contains("404"));
    site.set(&file, Manner::Proper);
    host.send("PUT", &download, "");
    wait_until(|| shown()["inUse"] == "b10c128");
    assert_eq!(site.holding().starts, [0, file.len() / 2 - 1]);
}

#[test]
fn an_uploaded_network_is_used_until_it_no_longer_loads() {
    let (folder, server) = Server::fresh();
    let host = server.host();
    let upload = |file: &[u8]| host.send("POST", &format!("{NETWORKS}?name=..%2FNet.gz"), file);
    upload(b"some other file").is_error(422, "bad-network");
    let added = upload(&network(11));
    assert_eq!((added.status, &added.json()["inUse"]), (201, &json!("net")));

    let game =
        host.create(json!({ "board": "3", "opponent": "engine", "level": 10, "colour": "white" }));
    wait_until(|| host.view(&game)["thinking"] == false);
    assert_eq!(host.view(&game)["moves"].as_array().unwrap().len(), 1);

    let review = |notes: &Value| {
        let request = json!({ "visits": 2, "notes": notes });
        host.post(&format!("{}/review", game.path), request).json()["notes"].take()
    };
    let analysis = || host.get(&format!("{}/analysis?visits=2", game.path)).json();
    let (its_notes, its_analysis) = (review(&Value::Null), analysis());
    assert_eq!(review(&its_notes), its_notes);

    fs::write(folder.path().join("networks/net.network"), "spoilt").unwrap();
    let shown = host.get(NETWORKS).json();
    assert_eq!(shown["inUse"], "built-in");
    assert!(shown["problem"].to_string().contains("net no longer loads"));
    assert_ne!(analysis(), its_analysis);
    assert_ne!(review(&its_notes)[0], its_notes[0]);
    (host.send("PATCH", NETWORKS, r#"{"inUse": "net"}"#)).is_error(422, "bad-network");
    let removed = host.send("DELETE", &format!("{NETWORKS}/net"), "").json();
    assert_eq!(
        [&removed["kept"], &removed["problem"]],
        [&json!([]), &Value::Null]
    );
}
