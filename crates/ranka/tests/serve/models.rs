//! Uploading a model, previewing it and playing on it.

use std::{
    f32::consts::TAU,
    fs,
    io::{BufRead, BufReader, ErrorKind, Write},
    net::{TcpListener, TcpStream},
};

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Client, Reply, Server, ranka, wait_until};

/// A torus of quads as OBJ, and a stray triangle beside it.
fn ring(side: usize) -> String {
    let mut text = String::new();
    let angle = |step: usize| TAU * step as f32 / side as f32;
    let cells = || (0..side * side).map(|index| (index / side, index % side));
    for (round, tube) in cells().map(|(i, j)| (angle(i), angle(j))) {
        let radius = 2.0 + tube.cos();
        let (x, y, z) = (radius * round.cos(), tube.sin(), radius * round.sin());
        text += &format!("v {x} {y} {z}\n");
    }
    let at = |i: usize, j: usize| 1 + i % side * side + j % side;
    for (i, j) in cells() {
        let (a, b, c, d) = (at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j));
        text += &format!("f {a} {b} {c} {d}\n");
    }
    text + "v 9 0 0\nv 9 1 0\nv 9 0 1\nf -1 -2 -3\n"
}

/// One triangle, whose corners are in the buffer at `uri`.
fn gltf(uri: &str) -> String {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": uri, "byteLength": 36 }],
    })
    .to_string()
}

fn corners() -> Vec<u8> {
    let numbers = [0_f32, 0., 0., 1., 0., 0., 0., 1., 0.];
    numbers.into_iter().flat_map(f32::to_le_bytes).collect()
}

/// The model's path in the API.
fn upload(client: &Client, name: &str, file: &str) -> String {
    let opened = client
        .send("POST", &format!("/api/files?name={name}"), file)
        .json();
    assert_eq!(opened["type"], "model", "{opened}");
    format!("/api/models/{}", opened["id"].as_str().unwrap())
}

fn finished(client: &Client, path: &str) -> Reply {
    wait_until(|| client.get(path).status != 202);
    client.get(path)
}

#[test]
fn one_upload_gives_previews_of_any_size_and_a_game_on_the_chosen_one() {
    let (folder, server) = Server::fresh();
    let host = server.host();
    let path = upload(&host, "Ring.sgf", &ring(16));
    let drawn = &finished(&host, &path).json()["preview"];
    assert_eq!(
        drawn["source"],
        json!({ "points": 259, "edges": 515, "components": 2 })
    );
    assert_eq!(drawn["remeshed"], false);
    assert!(drawn["notes"][0].is_string());
    let plain = host.create(json!({ "board": drawn["board"]["surface"] }));
    assert_eq!(
        host.view(&plain)["title"],
        "Ring, 256 points, between two people"
    );

    let smaller = &finished(&host, &format!("{path}?points=80")).json()["preview"];
    let points = smaller["board"]["pointNames"].as_array().unwrap().len();
    assert!(
        smaller["remeshed"] == true && (60..100).contains(&points),
        "{points}"
    );
    host.get(&format!("{path}?points=9999"))
        .is_error(422, "bad-settings");
    let game = host.create(json!({ "board": smaller["board"]["surface"] }));

    drop(server);
    let server = Server::start(folder.path());
    server.host().get(&path).is_error(404, "not-found");
    assert_eq!(server.host().view(&game)["board"], smaller["board"]);
}

#[test]
fn a_model_is_its_uploaders_alone() {
    let (_folder, server) = Server::fresh();
    let reply = server.visitor().send("POST", "/api/files", ring(4));
    let path = format!("/api/models/{}", reply.json()["id"].as_str().unwrap());
    let guest = server.visitor().with("cookie", &reply.cookie());
    assert_eq!(
        finished(&guest, &path).json()["preview"]["board"]["surface"]["name"],
        "Model"
    );
    server.visitor().get(&path).is_error(404, "not-found");
    server.host().get(&path).is_error(404, "not-found");
}

#[test]
fn a_file_is_refused_for_its_content_or_its_size() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let path = upload(&host, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    finished(&host, &path).is_error(422, "bad-model");
    let reply = host.send("POST", "/api/files?name=a.obj", "a shopping list");
    reply.is_error(422, "bad-record");
    assert!(reply.text().contains("OBJ"));

    let authority = server.address.strip_prefix("http://").unwrap();
    let mut stream = TcpStream::connect(authority).unwrap();
    let length = (512 << 20) + 1;
    write!(
        stream,
        "POST /api/files HTTP/1.1\r\nHost: {authority}\r\nContent-Length: {length}\r\n\r\n"
    )
    .unwrap();
    let status = BufReader::new(stream).lines().next().unwrap().unwrap();
    assert!(status.contains("413"), "{status}");
}

#[test]
fn an_uploaded_gltf_reaches_no_other_file_or_address() {
    let folder = TempDir::new().unwrap();
    let beside = folder.path().join("corners.bin");
    fs::write(&beside, corners()).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut command = ranka(&["serve", "--port", "0"], folder.path());
    command.current_dir(folder.path());
    let server = Server::spawn(command);
    let host = server.host();
    for uri in [
        "corners.bin".to_owned(),
        beside.display().to_string(),
        format!("file://{}", beside.display()),
        format!("http://{}/corners.bin", listener.local_addr().unwrap()),
    ] {
        let reply = finished(&host, &upload(&host, "a.gltf", &gltf(&uri)));
        reply.is_error(422, "bad-model");
        assert!(reply.text().contains(".glb"), "{}", reply.text());
    }
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_model_on_the_command_line_opens_on_its_preview() {
    let folder = TempDir::new().unwrap();
    let (data_dir, model) = (folder.path().join("data"), folder.path().join("sail.gltf"));
    let launch = || ranka(&[model.to_str().unwrap(), "--port", "0"], &data_dir);
    fs::write(&model, gltf("sail%20corners.bin")).unwrap();
    let refused = launch().output().unwrap();
    assert!(refused.status.code() == Some(1) && !data_dir.exists());
    assert!(String::from_utf8_lossy(&refused.stderr).contains("sail.gltf"));

    fs::write(folder.path().join("sail corners.bin"), corners()).unwrap();
    let server = Server::spawn(launch());
    let handed_over = String::from_utf8(launch().output().unwrap().stdout).unwrap();
    for link in [&server.link, &handed_over] {
        let (_, rest) = link.split_once("/models/").expect(link);
        let path = format!("/api/models/{}", rest.split_once("?key=").unwrap().0);
        let preview = &finished(&server.host(), &path).json()["preview"];
        assert_eq!(preview["board"]["surface"]["name"], "sail");
        assert_eq!(preview["source"]["points"], 3);
    }
}
