//! PLY, OBJ and STL as real exporters write them.

use std::cell::RefCell;

use ranka_surface::{Model, is_mesh};

use crate::files::*;

const PYRAMID: (usize, usize, usize) = (5, 8, 1);
const CUT_PYRAMID: (usize, usize, usize) = (5, 9, 1);

#[test]
fn every_format_gives_the_same_points_and_keeps_its_polygons() {
    for (index, file) in samples().iter().enumerate() {
        assert!(is_mesh(file));
        assert_eq!(positions(file), positions(obj()), "sample {index}");
        let faces = if index < 4 {
            FACES.to_vec()
        } else {
            TRIANGLES.iter().map(|t| &t[..]).collect()
        };
        let widen = |face: &&[u32]| face.iter().map(|&point| point as usize).collect::<Vec<_>>();
        assert_eq!(
            polygons(file),
            faces.iter().map(widen).collect::<Vec<_>>(),
            "sample {index}"
        );
        assert!(read(file).unwrap().notes().is_empty());
    }
}

#[test]
fn progress_rises_to_one() {
    for file in samples() {
        let heard = RefCell::new(Vec::new());
        Model::read(&file, &|_| None, &|done| heard.borrow_mut().push(done)).unwrap();
        let heard = heard.into_inner();
        assert!(heard.len() > 2 && heard.is_sorted() && heard.last() == Some(&1.0));
    }
}

#[test]
fn text_is_read_however_it_was_saved() {
    for text in [obj(), text_ply(), text_stl(), gltf()] {
        let marked = format!("\u{FEFF}{text}");
        let variants: [Vec<u8>; 8] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n  ").into(),
            text.replace(' ', "\t").into(),
            text.trim_end().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        for variant in variants {
            assert_eq!(polygons(variant), polygons(&text));
        }
    }
}

#[test]
fn other_files_are_not_meshes() {
    assert_eq!(refusal(""), "the file is empty");
    let mut random = fastrand::Rng::with_seed(4);
    let noise: Vec<u8> = (0..5000).map(|_| random.u8(..)).collect();
    let record = b"(;GM[1]SZ[19]C[a mesh:\nv 1 2 3\nf 1 2 3\n];B[aa])";
    let others: [&[u8]; 6] = [
        b"\n",
        b"hello\n",
        b"{\"name\": 1}",
        b"solidarity\n",
        record,
        &noise,
    ];
    for file in others {
        assert!(!is_mesh(file));
        assert_eq!(
            refusal(file),
            "this is not a PLY, OBJ, STL, glTF or GLB file"
        );
    }
}

#[test]
fn obj_statements_in_all_their_forms() {
    let file = "# made by hand \\\nmtllib C:\\absent\\\no pyramid\n\
                f 1/1 2//1 3/1/1 \\\n 4 # the base, before its vertices\n\
                v 0 0 0 1\nv 2,0 0 0 0.5 0.5 0.5\nv +2 0 2e0\nv 0 0\\\r\n2\nv 1. 1 1\nv 9 9 9\n\
                vt 0 0\nvn 0 1 0\nl 1 6\np 6\ns off\n\
                f -5 -6 -2\nf 3 2 5# a side\nf 4 3 5\nf 1 4 5";
    assert_eq!(
        (polygons(file), positions(file)),
        (polygons(obj()), positions(obj()))
    );
}

#[test]
fn ply_elements_that_a_board_does_not_need_are_passed_over() {
    let file = "ply\nformat ascii 1.0\nMade without a comment keyword\nobj_info x\n\
                element nothing 99999999999\nelement material 1\nproperty list uchar float tint\n\
                element face 1\nproperty uchar flags\nproperty list uint8 float32 vertex_index\n\
                property list uchar float texcoord\nproperty uchar red\n\
                element vertex 3\nproperty double z\nproperty float nx\nproperty short y\n\
                property float x\nend_header\n\
                2 0.5 0.5\n7 3 0 1 2.0\n0 nan 0 0\n0 -1.#IND 0 4 255\n0 0 3 0\n";
    assert_eq!(
        positions(file),
        [[-0.8, -0.6, 0.], [0.8, -0.6, 0.], [-0.8, 0.6, 0.]]
    );
}

#[test]
fn ply_elements_may_share_a_line_or_span_several() {
    let file = text_ply();
    let (header, body) = file.split_once("end_header\n").unwrap();
    for body in [body.replace('\n', " "), body.replace(' ', "\n")] {
        assert_eq!(counts(format!("{header}end_header\n{body}")), PYRAMID);
    }
}

#[test]
fn ply_strips_restart_and_keep_their_winding() {
    let file = text_ply().replace("face 5", "tristrips 1");
    let file = format!(
        "{}10 0 1 4 2 -1 2 3 4 0 0\n",
        file.split_once("4 0 1 2 3").unwrap().0
    );
    assert_eq!(polygons(file), [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]]);
}

#[test]
fn binary_ply_may_start_with_a_byte_like_a_line_end() {
    let file = binary_ply(false);
    let (header, body) = file.split_at(file.len() - 129);
    for line_end in ["\n", "\r\n", "\r"] {
        let header = str::from_utf8(header).unwrap().replace('\n', line_end);
        assert_eq!(
            counts([header.as_bytes(), b"\n", &body[1..]].concat()),
            PYRAMID
        );
    }
}

#[test]
fn ply_with_more_than_it_counts_says_so() {
    let model = read(text_ply().replace("face 5", "face 4")).unwrap();
    assert!(model.notes()[0].contains("more than its header counts"));
}

#[test]
fn text_stl_in_all_its_forms() {
    let file = text_stl();
    for variant in [
        file.to_uppercase(),
        file.replace('\n', " "),
        file.replace("pyramid", "facet vertex end"),
        file.replace("normal 0 0 0", "normal -1.#IND nan nan"),
        file.replace("endsolid ", "end solid "),
        file.replace("solid ", "solid_"),
        file.replace("endloop\nendfacet", "end loop\nend facet"),
        file.repeat(2),
        file.clone() + "\0\0\x1A",
    ] {
        assert_eq!(counts(&variant), CUT_PYRAMID, "{variant}");
    }
}

#[test]
fn binary_stl_is_told_by_its_numbers_and_not_its_title() {
    for title in ["solid pyramid", "ply ", "glTF", "{\"asset\"", ""] {
        assert_eq!(counts(binary_stl(title, 6)), CUT_PYRAMID);
    }
    for trailer in [&b"\r\n"[..], &[0; 100], &[0xFF; 50]] {
        assert_eq!(
            counts([&binary_stl("made", 6), trailer].concat()),
            CUT_PYRAMID
        );
    }
    for count in [0, 2] {
        let model = read(binary_stl("solid", count)).unwrap();
        assert_eq!(model.source().edges, 9);
        assert!(model.notes()[0].contains("all 6"));
    }
}
