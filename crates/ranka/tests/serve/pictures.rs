//! From a picture to a position, and from a position to a count or a game.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use ranka_rules::Colour;
use ranka_scenes::{Scene, jpeg};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    harness::{Server, ranka},
    launch::refusal,
};

const HEIC: &[u8] = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic";

fn scene() -> Scene {
    let mut scene = Scene::plain(9);
    for (index, colour) in [
        (20, Colour::Black),
        (40, Colour::Black),
        (33, Colour::White),
    ] {
        scene.set(index, Some(colour));
    }
    scene
}

pub fn photo(scene: &Scene) -> Vec<u8> {
    jpeg(&scene.render(0), 90)
}

/// A frame with no board in it.
pub fn blank() -> Vec<u8> {
    let mut picture = Scene::plain(9).render(0);
    picture.fill(140);
    jpeg(&picture, 90)
}

pub fn corners_query(corners: [[f32; 2]; 4]) -> String {
    format!(
        "corners={}",
        corners.map(|[x, y]| format!("{x},{y}")).join("+")
    )
}

fn is_near(found: &Value, [x, y]: [f32; 2]) -> bool {
    let [found_x, found_y]: [f32; 2] = serde_json::from_value(found.clone()).unwrap();
    (found_x - x).hypot(found_y - y) < 8.0
}

#[test]
fn a_photo_is_read_unaided_or_from_its_corners() {
    let (_folder, server) = Server::fresh();
    let (client, scene) = (server.visitor(), scene());
    let scan = client.send("POST", "/api/scans", photo(&scene)).json();
    assert_eq!(scan["rows"], json!(scene.rows()), "{scan}");
    assert_eq!(
        [&scan["width"], &scan["height"], &scan["size"]],
        [640, 480, 9]
    );
    assert!((0..4).all(|at| is_near(&scan["corners"][at], scene.corners()[at])));
    assert!(is_near(&scan["points"][33]["centre"], scene.pixel_of(33)));
    assert!(scan["points"][33]["radius"].as_f64().unwrap() > 8.0);

    let mut corners = scene.corners();
    corners.rotate_left(2);
    let path = format!("/api/scans?size=9&{}", corners_query(corners));
    let turned = client.send("POST", &path, photo(&scene)).json();
    let upside_down = scene
        .rows()
        .into_iter()
        .rev()
        .map(|row| row.chars().rev().collect::<String>());
    assert_eq!(turned["rows"], upside_down.collect::<Value>());
    assert_eq!(client.listed("id"), json!([]));
}

#[test]
fn dimensions_are_those_after_exif() {
    let (_folder, server) = Server::fresh();
    let scene = scene();
    let on_its_side = image::imageops::rotate270(&scene.render(0));
    // Orientation 6: to be turned a quarter clockwise.
    let exif =
        b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut file = jpeg(&on_its_side, 90);
    file.splice(2..2, *exif);
    let scan = server.visitor().send("POST", "/api/scans", file).json();
    assert_eq!([&scan["width"], &scan["height"]], [640, 480], "{scan}");
    assert_eq!(scan["rows"], json!(scene.rows()));
}

#[test]
fn an_unusual_size_is_read_once_it_is_given() {
    let (_folder, server) = Server::fresh();
    let file = photo(&Scene::plain(11));
    let scan = |query: &str| {
        server
            .visitor()
            .send("POST", &format!("/api/scans{query}"), &file)
    };
    scan("").is_error(422, "unusual-size");
    assert_eq!(scan("?size=11").json()["size"], 11);
}

#[test]
fn each_way_of_failing_has_its_code() {
    let (_folder, server) = Server::fresh();
    let scan = |query: &str, file: &[u8]| {
        server
            .visitor()
            .send("POST", &format!("/api/scans{query}"), file)
    };
    let file = blank();
    scan("", &file).is_error(422, "no-board");
    for bad in [&b""[..], b"(;SZ[9])", HEIC, &file[..file.len() / 2]] {
        scan("", bad).is_error(422, "bad-picture");
    }
    for query in ["?size=53", "?corners=1,2", "?corners=NaN,0+9,0+9,9+0,9"] {
        scan(query, &file).is_error(422, "bad-settings");
    }
    let mut vast = file.clone();
    let frame = vast
        .windows(2)
        .position(|mark| mark == [0xFF, 0xC0])
        .unwrap();
    vast[frame + 5..frame + 9].fill(0x3F);
    scan("", &vast).is_error(413, "too-large");

    let mut stream = TcpStream::connect(&server.address["http://".len()..]).unwrap();
    let head = "POST /api/scans HTTP/1.0\r\nHost: localhost\r\nContent-Length: 70000000\r\n\r\n";
    stream.write_all(head.as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.contains("limit of 64 MiB"), "{reply}");
}

#[test]
fn an_opened_picture_is_held_for_its_owner_alone() {
    let (_folder, server) = Server::fresh();
    for (file, kind) in [(blank(), "image/jpeg"), (HEIC.to_vec(), "image/heic")] {
        let opened = server
            .visitor()
            .send("POST", "/api/files?name=game.sgf", &file);
        assert_eq!(
            (opened.status, &opened.json()["type"]),
            (201, &json!("picture"))
        );
        let path = format!("/api/pictures/{}", opened.json()["id"].as_str().unwrap());
        let owner = server.visitor().with("cookie", &opened.cookie());
        let held = owner.get(&path);
        assert_eq!((held.header("content-type"), &held.body), (kind, &file));
        assert_eq!(owner.listed("id"), json!([]));
        server.host().get(&path).is_error(404, "not-found");
    }
}

#[test]
fn a_photo_on_the_command_line_leads_to_its_page() {
    let folder = TempDir::new().unwrap();
    let (path, data_dir, file) = (
        folder.path().join("board"),
        folder.path().join("data"),
        blank(),
    );
    let launch = || ranka(&[path.to_str().unwrap(), "--port", "0"], &data_dir);
    fs::write(&path, &file[..file.len() / 2]).unwrap();
    assert!(refusal(launch()).contains("ends before the picture does"));

    fs::write(&path, &file).unwrap();
    let server = Server::spawn(launch());
    let handed_over = String::from_utf8(launch().output().unwrap().stdout).unwrap();
    for link in [&server.link, &handed_over] {
        let id = link
            .split_once("/pictures/")
            .unwrap()
            .1
            .split('?')
            .next()
            .unwrap();
        assert_eq!(server.host().get(&format!("/api/pictures/{id}")).body, file);
    }
}

#[test]
fn the_engine_counts_analyses_and_plays_on_from_a_position() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    // White's A9 was taken and never lifted, and White's B3 is dead.
    let mut rows = ["....XO..."; 9];
    (rows[0], rows[1], rows[6]) = ("OX..XO...", "X...XO...", ".O..XO...");
    let taken = json!({ "black": 1, "white": 4 });
    let position = |purpose| json!({ "rows": rows, "purpose": purpose, "toMove": "white", "prisoners": taken });
    let counted = host.create(json!({ "board": "9", "komi": 0.5, "position": position("count") }));
    let view = host
        .socket(&counted)
        .unwrap()
        .view_where(|view| !view["count"].is_null());
    assert_eq!(view["count"]["dead"], json!([0, 55]));
    assert_eq!(view["count"]["result"]["text"], "B+5.5");

    let studied = host.create(json!({ "board": "9", "position": position("study") }));
    for way in ["overlays", "estimate", "hint", "preview?at=H2"] {
        assert_eq!(
            host.get(&format!("{}/{way}", studied.path)).status,
            200,
            "{way}"
        );
    }

    let open = json!({ "rows": scene().rows(), "purpose": "play", "toMove": "white" });
    let played =
        host.create(json!({ "board": "9", "opponent": "engine", "level": 1, "position": open }));
    let view = host
        .socket(&played)
        .unwrap()
        .view_where(|view| view["current"] == 1);
    assert_eq!(view["nodes"][1]["move"]["colour"], "white");
}
