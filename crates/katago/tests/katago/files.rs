use ranka_katago::{Model, ModelError, VERSIONS};

use crate::writer::{gzipped, network};

fn fault(bytes: &[u8]) -> String {
    Model::read(bytes, None).unwrap_err().to_string()
}

fn edited(version: usize, old: &str, new: &str) -> String {
    let text = String::from_utf8(network(version, false)).unwrap();
    let old = old.replace(' ', "\n");
    assert!(text.contains(&old), "{old}");
    fault(text.replacen(&old, new, 1).as_bytes())
}

#[test]
fn every_version_loads_in_every_form() {
    for version in VERSIONS {
        let (binary, text) = (network(version, true), network(version, false));
        let from_windows = String::from_utf8(text.clone())
            .unwrap()
            .replace('\n', "\r\n")
            .into_bytes();
        for bytes in [gzipped(&binary), gzipped(&text), binary, from_windows] {
            let model = Model::read(&bytes[..], None).unwrap();
            assert_eq!(
                (model.name(), model.version()),
                (&*format!("seeded-v{version}"), version)
            );
        }
    }
}

#[test]
fn what_cannot_be_run_is_refused_by_name() {
    for (version, old, new, message) in [
        (
            8,
            "v8 8",
            "v8 7",
            "it has model version 7, and Ranka reads versions 8 to 17",
        ),
        (17, "v17 17", "v17 18", "it has model version 18"),
        (
            8,
            "gpool_block",
            "odd_block",
            "it uses a block of the kind `odd_block`",
        ),
        (
            11,
            "ACTIVATION_MISH",
            "ACTIVATION_NEW",
            "the activation `ACTIVATION_NEW`",
        ),
        (15, "30 0", "30 1", "imitating human players"),
        (
            15,
            "0 0 trunk",
            "0 1 trunk",
            "an unknown option in its header",
        ),
        (
            8,
            "conv 3 3 20 20 1 1",
            "conv 3 3 20 20 2 2",
            "a dilated convolution",
        ),
        (
            8,
            "norm 12",
            "norm 13",
            "damaged in `norm`: 13 channels where 12 are needed",
        ),
        (
            8,
            "matrix 19 20",
            "matrix 19 99999999999",
            "`99999999999` is not a number that can stand there",
        ),
        (
            8,
            "matrix 19 20 ",
            "matrix 19 20 NaN ",
            "`NaN` is not a number",
        ),
    ] {
        let found = edited(version, old, new);
        assert!(found.contains(message), "{found}");
    }
    for bytes in [
        &b""[..],
        b"(;GM[1]SZ[19])",
        b"<!doctype html>",
        &[0xff; 999],
        &gzipped(b"notes on go"),
    ] {
        assert!(matches!(
            Model::read(bytes, None),
            Err(ModelError::NotANetwork)
        ));
    }
}

#[test]
fn a_file_that_is_cut_off_or_changed_is_refused() {
    let (plain, mut rng) = (network(17, true), fastrand::Rng::with_seed(1));
    let zipped = gzipped(&plain);
    for _ in 0..60 {
        let at = rng.usize(400..zipped.len() - 8);
        assert!(
            fault(&zipped[..at]).starts_with("it is cut off in"),
            "{}",
            fault(&zipped[..at])
        );
        let mut changed = zipped.clone();
        changed[at] ^= 0x55;
        assert!(Model::read(&changed[..], None).is_err());
        // With no checksum a changed weight cannot be noticed, but nothing may panic.
        let mut changed = plain.clone();
        changed[at] = rng.u8(..);
        _ = Model::read(&changed[..], None);
    }
    assert!(fault(&zipped[..zipped.len() - 2]).contains("cut off in its end"));
    assert!(fault(&[&plain[..], b"more"].concat()).contains("more follows"));
}

#[test]
fn nesting_and_layers_have_limits() {
    let start = format!(
        "tiny 8 22 19 trunk 1000 1 1 1 1 1 conv 1 1 22 1 1 1 {}matrix 19 1 {}",
        "0 ".repeat(22),
        "0 ".repeat(19)
    );
    let half = "norm 1 1 0 0 0 1 relu conv 1 1 1 1 1 1 0 ";
    let nest = format!("nested_bottleneck_block nest 1000 {half}");
    assert!(fault(format!("{start}{}", nest.repeat(9)).as_bytes()).contains("nested over 4 deep"));
    let full = format!(
        "{nest}{}{half}",
        format!("ordinary_block block {half}{half}").repeat(1000)
    );
    assert!(fault(format!("{start}{}", full.repeat(4)).as_bytes()).contains("over 20,000 layers"));
}
