use std::cell::RefCell;

use ranka_surface::Model;
use serde_json::{Value, json};

use crate::files::*;

/// Adds a buffer view of these bytes, and gives its index.
fn add_view(document: &mut Value, buffer: &mut Vec<u8>, bytes: &[u8]) -> usize {
    let views = document["bufferViews"].as_array_mut().unwrap();
    views.push(json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": bytes.len()}));
    buffer.extend(bytes);
    views.len() - 1
}

fn with_indexes(mode: u32, indexes: &[u8]) -> Vec<u8> {
    glb(|document, buffer| {
        document["accessors"][1]["bufferView"] = add_view(document, buffer, indexes).into();
        document["accessors"][1]["count"] = indexes.len().into();
        document["meshes"][0]["primitives"][0]["mode"] = mode.into();
    })
}

#[test]
fn strips_and_fans_become_triangles_and_lines_do_not() {
    let strips = with_indexes(5, &[0, 1, 4, 2, 2, 3, 3, 0, 4]);
    assert_eq!(polygons(strips), [[0, 1, 4], [1, 2, 4], [3, 0, 4]]);
    assert_eq!(
        polygons(with_indexes(6, &[4, 0, 1, 2, 3])),
        [[0, 1, 4], [1, 2, 4], [2, 3, 4]]
    );
    assert_eq!(counts(with_indexes(4, &[4, 2, 3])), (3, 3, 1));
    for mode in 0..4 {
        assert!(refusal(with_indexes(mode, &[0, 1, 2, 3])).contains("no faces"));
    }
}

#[test]
fn positions_may_be_interleaved_quantised_or_sparse() {
    let interleaved = glb(|document, buffer| {
        let shorts =
            CORNERS.map(|[x, y, z]| [7, x as i16 - 1, y as i16, z as i16].map(i16::to_le_bytes));
        let view = add_view(document, buffer, shorts.as_flattened().as_flattened());
        document["bufferViews"][view]["byteStride"] = 8.into();
        document["accessors"][0] = json!({
            "bufferView": view, "byteOffset": 2, "componentType": 5122, "count": 5, "type": "VEC3",
        });
    });
    let normalised = glb(|document, buffer| {
        // Both -128 and -127 stand for -1.
        let signed: [i8; 15] = [
            -128, 0, -127, 127, 0, -128, 127, 0, 127, -127, 0, 127, 0, 127, 0,
        ];
        let view = add_view(document, buffer, &signed.map(|value| value as u8));
        document["accessors"][0] = json!({
            "bufferView": view, "componentType": 5120, "normalized": true, "count": 5, "type": "VEC3",
        });
    });
    let sparse = |base: Value| {
        glb(|document, buffer| {
            let places = add_view(document, buffer, &[1, 2, 3, 4]);
            let values = add_view(document, buffer, &floats(&CORNERS[1..]));
            buffer[12..60].fill(0x40);
            document["accessors"][0]["bufferView"] = base;
            document["accessors"][0]["sparse"] = json!({
                "count": 4,
                "indices": {"bufferView": places, "componentType": 5121},
                "values": {"bufferView": values},
            });
        })
    };
    for file in [
        interleaved,
        normalised,
        sparse(0.into()),
        sparse(Value::Null),
    ] {
        assert_eq!(positions(file), positions(obj()));
    }
}

#[test]
fn nodes_place_a_mesh_before_it_is_welded() {
    let scene = |second: Value| {
        glb(|document, _| {
            document["scenes"][0]["nodes"] = json!([0, 1]);
            document["nodes"] =
                json!([{"mesh": 0}, {"translation": [2, 0, 0], "children": [2]}, second]);
        })
    };
    assert_eq!(counts(scene(json!({"mesh": 0}))), (8, 17, 1));
    assert_eq!(
        counts(scene(json!({"mesh": 0, "translation": [1, 0, 0]}))),
        (10, 18, 2)
    );
    // A quarter turn back about Y lays it on the first, with the base cut the other way.
    let half = 0.5_f64.sqrt();
    assert_eq!(
        counts(scene(json!({"mesh": 0, "rotation": [0, -half, 0, half]}))),
        (5, 10, 1)
    );
    let matrix = json!([0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 0, 1]);
    assert_eq!(
        counts(scene(json!({"mesh": 0, "matrix": matrix}))),
        (5, 10, 1)
    );
}

#[test]
fn a_mirrored_mesh_still_faces_outwards() {
    let file = glb(|document, _| document["nodes"][0]["scale"] = json!([-1, 1, 1]));
    assert_eq!(polygons(file)[0], [0, 2, 1]);
}

#[test]
fn a_scene_is_found_when_none_is_named() {
    let keys = ["scene", "scenes", "nodes"];
    for absent in 1..=keys.len() {
        let file = glb(|document, _| {
            document
                .as_object_mut()
                .unwrap()
                .retain(|key, _| !keys[..absent].contains(&key.as_str()));
        });
        assert_eq!(counts(file), (5, 9, 1));
    }
    let second = glb(|document, _| {
        document["scenes"] = json!([{}, {"nodes": [0]}]);
        document["scene"] = 1.into();
    });
    assert_eq!(counts(second), (5, 9, 1));
}

#[test]
fn skins_targets_and_materials_are_left_out() {
    let file = glb(|document, _| {
        document["extensionsRequired"] = json!(["KHR_texture_basisu", "KHR_mesh_quantization"]);
        document["nodes"][0]["skin"] = 7.into();
        document["meshes"][0]["weights"] = json!([1]);
        document["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 0}]);
        document["buffers"] = json!([{"byteLength": 78}, {"byteLength": 9, "uri": "poses.bin"}]);
    });
    assert_eq!(positions(file), positions(obj()));
}

#[test]
fn compression_and_the_first_version_are_refused_by_name() {
    for (extension, name) in [
        ("KHR_draco_mesh_compression", "Draco"),
        ("EXT_meshopt_compression", "meshopt"),
    ] {
        let file = glb(|document, _| document["extensionsRequired"] = json!([extension]));
        assert!(refusal(file).contains(&format!("{name} compression is not read")));
    }
    assert!(refusal(r#"{"asset": {}, "buffers": {"a": {}}}"#).contains("glTF 1"));
}

#[test]
fn only_a_plain_relative_path_is_ever_asked_for() {
    let asked_for = |uri: &str| {
        let (mut document, buffer) = gltf_parts();
        document["buffers"][0]["uri"] = uri.into();
        let asked = RefCell::new(Vec::new());
        let files = |path: &str| {
            asked.borrow_mut().push(path.to_owned());
            Some(buffer.clone())
        };
        let model = Model::read(document.to_string().as_bytes(), &files, &|_| {});
        (model.is_ok(), asked.into_inner())
    };
    assert_eq!(
        asked_for("parts/a%20b.bin"),
        (true, vec!["parts/a b.bin".to_owned()])
    );
    for uri in [
        "../a.bin",
        "a/%2E%2E/%2e%2e/a.bin",
        "..\\a.bin",
        "/a.bin",
        "C:\\a.bin",
        "\\\\host\\a.bin",
        "file:///a.bin",
        "https://example.invalid/a.bin",
        "//example.invalid/a.bin",
        "a%00.bin",
    ] {
        assert_eq!(asked_for(uri), (false, vec![]), "{uri}");
    }
    let lone = glb(|document, _| document["buffers"][0]["uri"] = "a.bin".into());
    assert!(refusal(lone).contains("in another file, \"a.bin\""));
}
