use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::ranka;

/// A quad, and apart from it a triangle.
const TWO_PIECES: &str = "v 0 0 0\nv 8 0 0\nv 8 6 0\nv 0 6 0\nf 1 2 3 4\n\
                          v 0 0 1\nv 1 0 1\nv 0 1 1\nf 5 6 7\n";

fn as_json(arguments: &[&str], input: &str) -> Value {
    let (code, output, errors) = ranka(&[&["board", "--json"], arguments].concat(), input);
    assert_eq!(code, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn a_flat_board_has_positions_too() {
    let expected = json!({
        "name": "2",
        "neighbours": [[1, 2], [0, 3], [0, 3], [1, 2]],
        "positions": [[-0.5, 0.0, -0.5], [0.5, 0.0, -0.5], [-0.5, 0.0, 0.5], [0.5, 0.0, 0.5]],
        "faces": [[0, 1, 3, 2]],
    });
    assert_eq!(as_json(&["2"], ""), expected);
}

#[test]
fn the_summary_gives_degrees_and_lengths() {
    let expected = "\
Board         cube:3
Points        26 (0 on the border)
Edges         48
Faces         24 with 4 corners
Degrees       8 with 3 neighbours, 18 with 4
Mean degree   3.69
Edge lengths  variation 0.00; 5th percentile 1.00 and 95th 1.00 of the median
";
    assert_eq!(
        ranka(&["board", "cube:3"], ""),
        (0, expected.into(), String::new())
    );
}

#[test]
fn a_file_reports_its_source_and_notes_what_was_dropped() {
    let expected = json!({
        "name": "model",
        "neighbours": [[1, 3], [0, 2], [1, 3], [0, 2]],
        "positions": [[-0.8, -0.6, 0.0], [0.8, -0.6, 0.0], [0.8, 0.6, 0.0], [-0.8, 0.6, 0.0]],
        "faces": [[0, 1, 2, 3]],
        "source": {"points": 7, "edges": 7, "components": 2},
    });
    assert_eq!(as_json(&["-"], TWO_PIECES), expected);
    let (_, output, errors) = ranka(&["board", "-"], TWO_PIECES);
    assert!(
        output.contains("variation 0.14; 5th percentile 0.75 and 95th 1.00"),
        "{output}"
    );
    assert!(errors.starts_with("note: standard input: The model is in 2 separate pieces."));
}

#[test]
fn refusals_name_the_cause() {
    for (arguments, input, code, message) in [
        (&["torus:2"][..], "", 1, "torus:N takes 3 to 52"),
        (&["cube:9999"], "", 1, "cube:N takes 3 to 27"),
        (&["cone"], "", 1, "or name a mesh file"),
        (&["absent.ply"], "", 1, "absent.ply: there is no such file"),
        (&["."], "", 1, "this is a folder"),
        (
            &["-"],
            "v 0 0 0\nf 1 2 3\n",
            1,
            "standard input: OBJ, line 2: a face names vertex 3",
        ),
        (
            &["cube", "--points", "100"],
            "",
            1,
            "--points is for mesh files",
        ),
        (&["-", "--points", "1"], "", 2, "--points"),
    ] {
        let (exit, output, errors) = ranka(&[&["board"], arguments].concat(), input);
        assert_eq!((exit, output.as_str()), (code, ""));
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn a_side_file_is_read_only_from_the_models_folder() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("model");
    fs::create_dir_all(folder.join("parts")).unwrap();
    let triangle = [0., 0., 0., 1., 0., 0., 0., 1., 0.]
        .map(f32::to_le_bytes)
        .concat();
    let outside = outer.path().join("outside.bin");
    fs::write(&outside, &triangle).unwrap();
    fs::write(folder.join("parts/a b.bin"), &triangle).unwrap();
    let exit_code = |uri: &Path| {
        let document = json!({
            "asset": {"version": "2.0"},
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": uri, "byteLength": 36}],
        });
        let path = folder.join("triangle.gltf");
        fs::write(&path, document.to_string()).unwrap();
        ranka(&["board", path.to_str().unwrap()], "").0
    };
    assert_eq!(exit_code("./parts/a%20b.bin".as_ref()), 0);
    for uri in [
        "../outside.bin".as_ref(),
        outside.as_path(),
        "parts".as_ref(),
    ] {
        assert_eq!(exit_code(uri), 1, "{uri:?}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.join("link.bin")).unwrap();
        assert_eq!(exit_code("link.bin".as_ref()), 1);
    }
}
