//! Writes small mesh files, and reads them.

use base64::Engine;
use ranka_surface::{Error, Model};
use serde_json::{Value, json};

/// A square pyramid: 5 points, 8 edges.
pub const CORNERS: [[f32; 3]; 5] = [
    [0., 0., 0.],
    [2., 0., 0.],
    [2., 0., 2.],
    [0., 0., 2.],
    [1., 1., 1.],
];
pub const FACES: [&[u32]; 5] = [
    &[0, 1, 2, 3],
    &[1, 0, 4],
    &[2, 1, 4],
    &[3, 2, 4],
    &[0, 3, 4],
];
/// The same with its base cut in two: 9 edges.
pub const TRIANGLES: [[u32; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 3],
    [1, 0, 4],
    [2, 1, 4],
    [3, 2, 4],
    [0, 3, 4],
];

pub fn read(file: impl AsRef<[u8]>) -> Result<Model, Error> {
    Model::read(file.as_ref(), &|_| None, &|_| {})
}

/// The file's points, edges and pieces.
#[track_caller]
pub fn counts(file: impl AsRef<[u8]>) -> (usize, usize, usize) {
    let source = read(file).unwrap().source();
    (source.points, source.edges, source.components)
}

#[track_caller]
pub fn refusal(file: impl AsRef<[u8]>) -> String {
    read(file).unwrap_err().to_string()
}

#[track_caller]
pub fn polygons(file: impl AsRef<[u8]>) -> Vec<Vec<usize>> {
    let board = read(file).unwrap().board("test", None, &|_| {}).unwrap();
    let polygons = board.as_surface().unwrap().polygons();
    polygons
        .map(|polygon| polygon.iter().map(|point| point.index()).collect())
        .collect()
}

#[track_caller]
pub fn positions(file: impl AsRef<[u8]>) -> Vec<[f32; 3]> {
    let board = read(file).unwrap().board("test", None, &|_| {}).unwrap();
    board.as_surface().unwrap().positions().to_vec()
}

fn spaced<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    let words: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
    words.join(" ")
}

pub fn obj() -> String {
    let vertices = CORNERS.map(|corner| format!("v {}\n", spaced(corner)));
    let faces = FACES.map(|face| format!("f {}\n", spaced(face.iter().map(|index| index + 1))));
    vertices.concat() + &faces.concat()
}

fn ply_header(format: &str) -> String {
    format!(
        "ply\nformat {format} 1.0\nelement vertex 5\n\
         property float x\nproperty float y\nproperty float z\n\
         element face 5\nproperty list uchar int vertex_indices\nend_header\n"
    )
}

pub fn text_ply() -> String {
    let vertices = CORNERS.map(|corner| spaced(corner) + "\n");
    let faces = FACES.map(|face| format!("{} {}\n", face.len(), spaced(face)));
    ply_header("ascii") + &vertices.concat() + &faces.concat()
}

pub fn binary_ply(big_endian: bool) -> Vec<u8> {
    let order = if big_endian { "big" } else { "little" };
    let bytes = if big_endian {
        u32::to_be_bytes
    } else {
        u32::to_le_bytes
    };
    let mut file = ply_header(&format!("binary_{order}_endian")).into_bytes();
    file.extend(
        CORNERS
            .iter()
            .flatten()
            .flat_map(|value| bytes(value.to_bits())),
    );
    for face in FACES {
        file.push(face.len() as u8);
        file.extend(face.iter().copied().flat_map(bytes));
    }
    file
}

/// A corner as a printer has it, so that an STL file gives the same board as the others.
fn z_up(index: u32) -> [f32; 3] {
    let [x, y, z] = CORNERS[index as usize];
    [x, 0.0 - z, y]
}

pub fn text_stl() -> String {
    let facets = TRIANGLES.map(|triangle| {
        let lines = triangle.map(|index| format!("vertex {}\n", spaced(z_up(index))));
        format!(
            "facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n",
            lines.concat()
        )
    });
    format!("solid pyramid\n{}endsolid pyramid\n", facets.concat())
}

pub fn binary_stl(title: &str, count: u32) -> Vec<u8> {
    let mut file = format!("{title:80}").into_bytes();
    file.extend(count.to_le_bytes());
    for triangle in TRIANGLES {
        file.extend([0; 12]);
        file.extend(floats(&triangle.map(z_up)));
        file.extend([0; 2]);
    }
    file
}

pub fn floats(positions: &[[f32; 3]]) -> Vec<u8> {
    positions
        .iter()
        .flatten()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

/// The pyramid's document and buffer: 60 bytes of positions, then 18 of indexes.
pub fn gltf_parts() -> (Value, Vec<u8>) {
    let mut buffer = floats(&CORNERS);
    buffer.extend(TRIANGLES.iter().flatten().map(|&index| index as u8));
    let document = json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 5, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5121, "count": 18, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 60},
            {"buffer": 0, "byteOffset": 60, "byteLength": 18},
        ],
        "buffers": [{"byteLength": 78}],
    });
    (document, buffer)
}

pub fn gltf() -> String {
    let (mut document, buffer) = gltf_parts();
    let data = base64::engine::general_purpose::STANDARD.encode(buffer);
    document["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{data}").into();
    document.to_string()
}

/// The pyramid as GLB, after a change to its document or its buffer.
pub fn glb(change: impl FnOnce(&mut Value, &mut Vec<u8>)) -> Vec<u8> {
    let (mut document, mut buffer) = gltf_parts();
    change(&mut document, &mut buffer);
    let mut chunks = Vec::new();
    let json = document.to_string().into_bytes();
    for (kind, mut content, padding) in [(b"JSON", json, b' '), (b"BIN\0", buffer, 0)] {
        content.resize(content.len().next_multiple_of(4), padding);
        chunks.extend([&(content.len() as u32).to_le_bytes(), kind, &content[..]].concat());
    }
    let length = (chunks.len() as u32 + 12).to_le_bytes();
    [b"glTF", &2_u32.to_le_bytes(), &length, &chunks[..]].concat()
}

/// The pyramid in every format.
pub fn samples() -> [Vec<u8>; 8] {
    [
        obj().into(),
        text_ply().into(),
        binary_ply(false),
        binary_ply(true),
        text_stl().into(),
        binary_stl("solid pyramid", 6),
        gltf().into(),
        glb(|_, _| {}),
    ]
}

pub fn replaced(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    let start = file
        .windows(old.len())
        .position(|part| part == old.as_bytes())
        .unwrap();
    [&file[..start], new.as_bytes(), &file[start + old.len()..]].concat()
}
