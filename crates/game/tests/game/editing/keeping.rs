//! Nothing is lost: through undo, a reload, a patch or a later release.

use ranka_game::wire::{GameView, NodeView, Run, SocketMessage};
use serde_json::{Value, json};

use super::{Desk, bare, owner};

#[test]
fn an_edited_file_keeps_unknown_properties_and_its_other_games() {
    let file = b"(;CA[Latin1]SZ[9]XY[caf\xe9][\\]];B[ee]BL[12.5]ZZ[])(;SZ[13];B[aa])";
    let mut desk = Desk::new(file);
    desk.edit(json!({ "type": "comment", "node": 1, "text": "" }));
    assert_eq!(desk.document.sgf().unwrap(), file);
    desk.edit(json!({ "type": "comment", "node": 1, "text": "碁" }));
    let expected = "(;SZ[9]XY[café][\\]];B[ee]BL[12.5]ZZ[]C[碁])(;SZ[13];B[aa])";
    assert_eq!(desk.sgf(), expected);
    assert_eq!(desk.reloaded().file().unwrap(), file);
}

/// Events as the first release with an editor wrote them. They are never to be changed.
const STORED: [&str; 11] = [
    r#"{"type":"opened","title":"Old"}"#,
    r#"{"type":"edited","base":[[0,[["SZ",["9"]]]],[0,[["B",["aa"]]]]],"changes":[{"add":[0,[["B",["bb"]]]]}],"node":2,"token":"t"}"#,
    r#"{"type":"edited","changes":[{"place":[2,0]}],"node":2}"#,
    r#"{"type":"edited","changes":[{"set":[1,["C",["a"]]]}],"node":1}"#,
    r#"{"type":"edited","changes":[{"set":[1,["C",["ab"]]]}],"history":"amend","node":1}"#,
    r#"{"type":"edited","history":"undo"}"#,
    r#"{"type":"edited","history":"redo"}"#,
    r#"{"type":"edited","changes":[{"add":[2,[["W",[""]]]]},{"remove":3}],"node":3}"#,
    r#"{"type":"presenting","deed":"begun"}"#,
    r#"{"type":"presenting","deed":"handed","to":{"id":"i","handle":"h","name":"Kuro","rank":""}}"#,
    r#"{"type":"presenting","deed":"asked","by":{"id":"j","handle":"g","name":"Shiro","rank":""}}"#,
];

#[test]
fn stored_edits_open_the_same_however_their_file_is_read_by_then() {
    let mut desk = Desk::new("(;SZ[9];C[a reader might come to split this];B[aa])");
    desk.events = STORED.map(str::to_owned).into();
    let document = desk.reloaded();
    let sgf = String::from_utf8(document.sgf().unwrap()).unwrap();
    assert_eq!(bare(&sgf), "(;SZ[9](;B[bb])(;B[aa]C[ab]))");
    let record = document.view("", Default::default()).record.unwrap();
    let presentation = record.presentation.unwrap();
    assert_eq!(presentation.controller.unwrap().name, "Kuro");
    assert_eq!(presentation.asking[0].name, "Shiro");
}

fn id_at(nodes: &[NodeView], index: u32) -> u32 {
    nodes[index as usize].id.unwrap_or(index)
}

fn patched(old: &[NodeView], runs: Vec<Run>) -> Vec<NodeView> {
    let mut nodes: Vec<NodeView> = Vec::new();
    for run in runs {
        let kept = match run {
            Run::Kept { from, count } => from..from + count,
            Run::New { nodes: new } => {
                nodes.extend(new);
                continue;
            }
        };
        for was in kept {
            let (node, id, index) = (&old[was as usize], id_at(old, was), nodes.len() as u32);
            let find = |parent| (0..index).find(|&at| id_at(&nodes, at) == id_at(old, parent));
            nodes.push(NodeView {
                id: (id != index).then_some(id),
                parent: node.parent.and_then(find),
                ..node.clone()
            });
        }
    }
    nodes
}

fn any_edit(view: &GameView, below: &mut impl FnMut(usize) -> usize) -> Value {
    let node = id_at(&view.nodes, below(view.nodes.len()) as u32);
    let point = below(16);
    let at = &view.board.point_names[point];
    match below(14) {
        0 => json!({ "type": "delete", "node": node }),
        1 => json!({ "type": "shift", "node": node, "by": below(5) as i32 - 2 }),
        2 => json!({ "type": "promote", "node": node }),
        3 => json!({ "type": "comment", "node": node, "text": "]".repeat(point) }),
        4 => json!({ "type": "setup", "node": node, "stones": [{ "at": at, "colour": "white" }] }),
        5 => {
            json!({ "type": "marks", "node": node, "remove": [], "add": [{ "type": "cross", "point": point }] })
        }
        6 => json!({ "type": "paste", "node": node, "sgf": "(;(;B[aa];W[bb])(;B[cc]))" }),
        7 | 8 => json!({ "type": "undo" }),
        9 => json!({ "type": "redo" }),
        _ => json!({ "type": "move", "node": node, "at": at }),
    }
}

#[test]
fn any_edits_are_told_by_patches_survive_a_reload_and_can_all_be_undone() {
    const FILE: &str = "(;SZ[4]XY[kept](;B[aa];W[ab]C[one])(;B[bb]))";
    for mut seed in 1..=8_u64 {
        let mut below = |bound: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % bound
        };
        let mut desk = Desk::new(FILE);
        for _ in 0..120 {
            let before = desk.view();
            if desk.edit_as(owner(), any_edit(&before, &mut below)).is_ok() {
                let Some(SocketMessage::Edited { patch }) =
                    desk.document.change(Default::default())
                else {
                    panic!("no patch");
                };
                assert_eq!(patched(&before.nodes, patch.runs), desk.view().nodes);
            }
        }
        let (view, sgf) = (desk.view(), desk.sgf());
        desk.document = desk.reloaded();
        assert_eq!(desk.view(), view);
        assert_eq!(Desk::new(&sgf).view().nodes.len(), view.nodes.len());
        let mut undone = 0;
        while desk.view().record.unwrap().can_undo {
            desk.undo();
            undone += 1;
        }
        assert_eq!(desk.sgf(), FILE);
        for _ in 0..undone {
            desk.edit(json!({ "type": "redo" }));
        }
        assert_eq!(desk.sgf(), sgf);
    }
}

#[test]
fn a_patch_is_small_however_large_the_record() {
    let line = format!("({})", ";B[];W[]".repeat(500));
    let mut desk = Desk::new(format!("(;SZ[9]{})", line.repeat(3)));
    for edit in [
        json!({ "type": "move", "node": 700, "at": "E5" }),
        json!({ "type": "comment", "node": 5, "text": "Hm." }),
        json!({ "type": "promote", "node": 2500 }),
        json!({ "type": "delete", "node": 1001 }),
    ] {
        desk.edit(edit);
        let message = json!(desk.document.change(Default::default()).unwrap()).to_string();
        assert!(message.len() < 1000, "{message}");
    }
}
