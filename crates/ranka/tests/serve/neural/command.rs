use std::{fs, path::Path};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{
    network,
    site::{Manner, Site},
};
use crate::harness::ranka;

/// What it prints, or with exit code 1 its message.
fn run(folder: &Path, arguments: &[&str]) -> Result<(Value, String), String> {
    let mut command = ranka(arguments, &folder.join("data"));
    let output = command
        .env_remove("RANKA_MODEL")
        .current_dir(folder)
        .output();
    let output = output.unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    match output.status.code() {
        Some(0) => Ok((
            serde_json::from_slice(&output.stdout).unwrap_or_default(),
            message,
        )),
        Some(1) => Err(message),
        code => panic!("{code:?}: {message}"),
    }
}

fn model(folder: &Path, arguments: &[&str]) -> Result<Value, String> {
    Ok(run(folder, &[&["model", "--json"], arguments].concat())?.0)
}

#[track_caller]
fn is_refused(folder: &Path, arguments: &[&str], cause: &str) {
    let before = model(folder, &["list"]);
    let message = model(folder, arguments).unwrap_err();
    assert!(message.contains(cause), "{message}");
    assert_eq!(model(folder, &["list"]), before);
}

#[test]
fn networks_are_kept_chosen_and_removed() {
    let folder = TempDir::new().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("My Net.bin.gz"));
    assert_eq!(model(folder, &["list"]).unwrap()["chosen"], "built-in");
    run(folder, &["gtp"]).unwrap();
    assert!(!folder.join("data").exists());

    fs::write(&file, network(8)).unwrap();
    for _ in 0..2 {
        let report = model(folder, &["add", "My Net.bin.gz"]).unwrap();
        assert_eq!([&report["added"], &report["chosen"]], ["my-net"; 2]);
        assert_eq!(report["kept"][0]["katago"]["model"], "seeded-v8");
    }
    fs::write(&file, network(11)).unwrap();
    let report = model(folder, &["add", "My Net.bin.gz", "--no-use"]).unwrap();
    assert_eq!(
        [&report["added"], &report["chosen"]],
        ["my-net-2", "my-net"]
    );

    fs::write(&file, &network(8)[..2000]).unwrap();
    is_refused(
        folder,
        &["add", "My Net.bin.gz"],
        "My Net.bin.gz: it is cut off",
    );
    is_refused(folder, &["add", "any", "--name", "my-net"], "kept already");
    is_refused(folder, &["add", "any", "--name", "../out"], "small letters");
    is_refused(folder, &["use", "../networks/my-net"], "no network called");
    is_refused(folder, &["remove", "built-in"], "cannot be removed");

    fs::write(folder.join("data/networks/my-net.network"), "spoilt").unwrap();
    let (_, warning) = run(folder, &["gtp"]).unwrap();
    assert!(warning.contains("my-net no longer loads"), "{warning}");
    run(folder, &["gtp", "--model", "my-net"]).unwrap_err();
    for name in ["my-net-2", "built-in"] {
        assert_eq!(run(folder, &["gtp", "--model", name]).unwrap().1, "");
    }
    let report = model(folder, &["remove", "my-net"]).unwrap();
    assert_eq!(
        [&report["chosen"], &report["kept"][0]["name"]],
        ["built-in", "my-net-2"]
    );
    assert_eq!(
        model(folder, &["use", "my-net-2"]).unwrap()["chosen"],
        "my-net-2"
    );
}

#[test]
fn a_broken_download_is_resumed_only_from_the_same_file() {
    let (first, changed) = (network(8), network(15));
    let half = first.len() / 2 - 1;
    for (file, manner, starts) in [
        (&first, Manner::Proper, &[0, half][..]),
        (&first, Manner::IgnoresRange, &[0, 0]),
        (&changed, Manner::Proper, &[0, 0]),
        (&changed, Manner::IgnoresIfRange, &[0, half, 0]),
    ] {
        let (folder, site) = (
            TempDir::new().unwrap(),
            Site::new(&first, Manner::BreaksOff),
        );
        let (folder, url) = (folder.path(), format!("{}/net.bin.gz?a=b", site.address));
        is_refused(folder, &["add", &url], "broke off");
        site.set(file, Manner::Says("503 Service Unavailable"));
        is_refused(folder, &["add", &url], "503");
        site.set(file, manner);
        assert_eq!(
            model(folder, &["add", &url]).unwrap()["chosen"],
            json!("net")
        );
        assert_eq!(site.holding().starts, starts);
        assert!(fs::read(folder.join("data/networks/net.network")).unwrap() == *file);
    }
}

#[test]
fn a_download_that_is_no_network_leaves_nothing() {
    let folder = TempDir::new().unwrap();
    for (manner, cause) in [
        (Manner::Proper, "neither one of KataGo's"),
        (
            Manner::Says("200 OK\r\nContent-Type: text/html"),
            "web page",
        ),
        (
            Manner::Says("200 OK\r\nContent-Length: 3000000000"),
            "2 GiB",
        ),
    ] {
        let site = Site::new(b"some other file", manner);
        is_refused(folder.path(), &["add", &site.address], cause);
        let unfinished = fs::read_dir(folder.path().join("data/networks/unfinished"));
        assert_eq!(unfinished.unwrap().count(), 0);
    }
}
