//! The page's files.

use std::{fs, io::Read};

use flate2::read::GzDecoder;
use tempfile::TempDir;

use crate::harness::{Server, ranka};

#[test]
fn the_embedded_page_is_served_to_anyone_at_each_of_its_addresses() {
    let (_folder, server) = Server::fresh();
    let page = server.visitor().get("/");
    assert_eq!(
        (page.status, page.header("content-type")),
        (200, "text/html; charset=utf-8")
    );
    let policy = page.header("content-security-policy");
    assert!(
        policy.starts_with("default-src 'none';") && !policy.contains("unsafe"),
        "{policy}"
    );
    assert!(policy.contains("frame-ancestors 'none'"));
    assert_eq!(server.visitor().get("/games/0123").body, page.body);
}

#[test]
fn scripts_are_compressed_for_those_who_ask() {
    let (_folder, server) = Server::fresh();
    let page = server.visitor().get("/").text();
    let script = page.split('"').find(|part| part.ends_with(".js")).unwrap();
    let plain = server
        .visitor()
        .with("accept-encoding", "gzip;q=0")
        .get(script);
    assert_eq!(
        plain.header("content-type"),
        "text/javascript; charset=utf-8"
    );
    assert!(plain.header("cache-control").contains("immutable"));

    let packed = server
        .visitor()
        .with("accept-encoding", "br, gzip")
        .get(script);
    assert_eq!(packed.header("content-encoding"), "gzip");
    let mut unpacked = Vec::new();
    GzDecoder::new(&packed.body[..])
        .read_to_end(&mut unpacked)
        .unwrap();
    assert_eq!(unpacked, plain.body);
}

#[test]
fn only_a_debug_build_serves_a_folder_and_nothing_outside_it() {
    let folder = TempDir::new().unwrap();
    let pages = folder.path().join("page");
    fs::create_dir(&pages).unwrap();
    let mut command = ranka(&["serve", "--port", "0"], folder.path());
    command.env("RANKA_PAGE_DIR", &pages);
    let server = Server::spawn(command);
    fs::write(pages.join("index.html"), "draft").unwrap();
    assert_eq!(
        server.visitor().get("/").text() == "draft",
        cfg!(debug_assertions)
    );
    server
        .visitor()
        .get("/../host.key")
        .is_error(404, "not-found");
}
