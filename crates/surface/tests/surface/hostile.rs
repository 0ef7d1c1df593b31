//! Broken files get an error that names the place and the cause, and cost little.

use serde_json::{Value, json};

use crate::files::*;

/// Far less than any of these files claims.
const SMALL_BYTES: u64 = 64 << 10;

#[track_caller]
fn check(file: impl AsRef<[u8]>, expected: &str) {
    let mut message = String::new();
    let memory = allocation_counter::measure(|| message = refusal(&file));
    assert!(message.starts_with(expected), "{message}");
    assert!((1..SMALL_BYTES).contains(&memory.bytes_max), "{memory:?}");
}

fn glb_with(pointer: &str, value: Value) -> Vec<u8> {
    glb(|document, _| *document.pointer_mut(pointer).unwrap() = value)
}

#[test]
fn a_point_cloud_is_no_board() {
    check(
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n",
        "this OBJ file has no faces",
    );
    check(
        text_ply().replace("face 5", "face 0"),
        "this PLY file has no faces",
    );
    check(
        text_ply().replace("face 5", "edge 5"),
        "this PLY file has no faces",
    );
    check("solid\nendsolid\n", "this STL file has no faces");
    check(&binary_stl("", 0)[..84], "this STL file has no faces");
    check(
        r#"{"asset": {"version": "2.0"}}"#,
        "this glTF file has no faces",
    );
    check(
        "v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n",
        "the faces of this OBJ file have no area",
    );
}

#[test]
fn a_header_that_claims_too_much_allocates_nothing() {
    for file in [text_ply().into_bytes(), binary_ply(false), binary_ply(true)] {
        for count in [1_000_000, u32::MAX.into(), u64::MAX] {
            for name in ["vertex", "face"] {
                let lie = replaced(&file, &format!("{name} 5"), &format!("{name} {count}"));
                check(
                    lie,
                    &format!("PLY, header: it claims {count} {name} elements"),
                );
            }
        }
    }
    let long_list = text_ply().replace("3 0 3 4", "4000000000 0 3 4");
    check(long_list, "PLY, line 19 (face 5 of 5): the file is cut off");
    for count in [7, 1_000_000, u32::MAX] {
        let expected = format!("STL, header: it claims {count} triangles but the file holds 6");
        check(binary_stl("solid", count), &expected);
    }
    check(&binary_stl("", u32::MAX)[..84], "STL, header: it claims");
    for count in [1_000_000, u32::MAX] {
        check(
            glb_with("/accessors/0/count", count.into()),
            "GLB, accessor 0: it claims",
        );
        check(
            glb_with("/bufferViews/0/byteLength", count.into()),
            "GLB, buffer view 0: it runs past",
        );
        check(
            glb_with("/buffers/0/byteLength", count.into()),
            "GLB, buffer 0: it claims",
        );
        let unwritten = json!({"componentType": 5126, "count": count, "type": "VEC3"});
        check(
            glb_with("/accessors/0", unwritten),
            "GLB, accessor 0: it claims",
        );
        for (offset, place) in [(8, "header"), (12, "JSON chunk")] {
            let mut file = glb(|_, _| {});
            file[offset..offset + 4].copy_from_slice(&count.to_le_bytes());
            check(file, &format!("GLB, {place}: it claims {count} bytes"));
        }
    }
}

#[test]
fn coordinates_must_be_finite_numbers() {
    for word in ["nan", "inf", "-Infinity", "1e999"] {
        let apex = format!("1 {word} 1");
        check(
            obj().replace("1 1 1", &apex),
            "OBJ, line 5: a coordinate is",
        );
        check(
            text_ply().replace("1 1 1", &apex),
            "PLY, line 14 (vertex 5 of 5): a coordinate is",
        );
        check(
            text_stl().replace("1 -1 1", &apex),
            "STL, line 20: a coordinate is",
        );
    }
    check(
        obj().replace("1 1 1", "1 1.#INF 1"),
        "OBJ, line 5: \"1.#INF\" is not a number",
    );
    let mut stl = binary_stl("", 6);
    stl[146..150].copy_from_slice(&f32::NAN.to_le_bytes());
    check(stl, "STL, triangle 2: a coordinate is NaN");
    check(
        glb(|_, buffer| buffer[..4].fill(0xFF)),
        "GLB, accessor 0: a coordinate is NaN",
    );
}

#[test]
fn indexes_must_name_a_vertex() {
    for index in ["6", "0", "-6", "4294967296", "99999999999"] {
        let file = obj().replace("f 2 1 5", &format!("f 2 1 {index}"));
        check(file, &format!("OBJ, line 7: a face names vertex {index},"));
    }
    for index in ["5", "-1", "0.5"] {
        let file = text_ply().replace("3 1 0 4", &format!("3 1 0 {index}"));
        check(
            file,
            &format!("PLY, line 16 (face 2 of 5): a face names vertex {index},"),
        );
    }
    check(
        glb(|_, buffer| buffer[70] = 5),
        "GLB, accessor 1: a face names vertex 5,",
    );
    check(
        glb_with("/nodes/0/mesh", 3.into()),
        "GLB, mesh 3: it is named, but the file has 1",
    );
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    // OBJ marks no end, and the others' last bytes here are a name or a line end.
    for (file, spare) in samples().iter().zip([usize::MAX, 1, 0, 0, 9, 0, 0, 0]) {
        for length in 0..file.len().saturating_sub(spare) {
            let message = refusal(&file[..length]);
            assert!(
                length < 84 || message.contains("cut off"),
                "{length}: {message}"
            );
        }
    }
    check(
        "v 0 0 0\nv 1 0 0\nv 0 1",
        "OBJ, line 3: the file is cut off",
    );
    check(obj() + "f 1 2", "OBJ, line 11: the file is cut off");
}

#[test]
fn nodes_cannot_loop_or_multiply_without_end() {
    let ring = json!([{"children": [1]}, {"children": [0], "mesh": 0}]);
    check(
        glb_with("/nodes", ring),
        "GLB, node 0: it is among its own descendants",
    );
    let doubling = |last: Value| {
        let nodes = (1..40).map(|next| json!({"children": [next, next]}));
        Value::from_iter(nodes.chain([last]))
    };
    let message = refusal(glb_with("/nodes", doubling(json!({}))));
    assert!(
        message.ends_with("a scene places at most 500000 nodes"),
        "{message}"
    );
    let bomb = glb(|document, _| {
        document["nodes"] = doubling(json!({"mesh": 0}));
        let primitive = document["meshes"][0]["primitives"][0].clone();
        document["meshes"][0]["primitives"] = vec![primitive; 20].into();
    });
    check(
        bomb,
        "GLB, mesh 0: a model's faces have at most 12 million corners",
    );
    let chain = (1..20_000).map(|next| json!({"children": [next]}));
    let deep = glb_with(
        "/nodes",
        Value::from_iter(chain.chain([json!({"mesh": 0})])),
    );
    assert_eq!(counts(deep), (5, 9, 1));
}

#[test]
fn damage_never_panics_or_takes_much_memory() {
    let words = [
        "-1",
        "0",
        "4294967295",
        "18446744073709551615",
        "1e308",
        "-1e308",
        "1e-320",
        "\\",
        "\n",
        " ",
    ];
    let (mut random, mut boards) = (fastrand::Rng::with_seed(19), 0);
    for sample in samples() {
        for _ in 0..1500 {
            let mut file = sample.clone();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..file.len());
                let digit = (at..file.len())
                    .find(|&at| file[at].is_ascii_digit())
                    .unwrap_or(at);
                match random.u8(..5) {
                    0 => file[at] = random.u8(..),
                    1 => drop(file.drain(at..file.len().min(at + random.usize(..8)))),
                    2 => file[digit] = random.u8(b'0'..=b'9'),
                    _ => drop(file.splice(digit..=digit, random.choice(words).unwrap().bytes())),
                }
            }
            let memory = allocation_counter::measure(|| {
                if let Ok(model) = read(&file) {
                    model.board("damaged", None, &|_| {}).unwrap();
                    boards += 1;
                }
            });
            assert!(memory.bytes_max < SMALL_BYTES, "{}", file.escape_ascii());
        }
    }
    assert!(
        boards > 500,
        "only {boards} damaged files came as far as a board"
    );
}
