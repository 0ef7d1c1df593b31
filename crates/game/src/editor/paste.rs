//! Brings a record that was pasted as text into another.

use std::collections::{BTreeMap, HashMap};

use ranka_record::{Error, ErrorKind, Node, Record};
use ranka_rules::{Colour, Point};

use super::{
    information,
    place::{Place, game_at},
    stored::{Change, Edition, StoredProperty, properties_of},
};
use crate::{Refusal, boards::short_name, opened::refuse, refusal::require, wire::ErrorCode};

const HEADER: [&str; 6] = ["AP", "CA", "FF", "GM", "ST", "SZ"];
/// What says which node this is, and is not merged into another.
const POSITION: [&str; 6] = ["B", "W", "AB", "AW", "AE", "PL"];

type Stones = BTreeMap<Point, Option<Colour>>;

/// People also paste bare moves, which name no board.
fn read(text: &str, into: &Record) -> Result<Record, Refusal> {
    let mut text = text.trim().to_owned();
    if [";", "B[", "W["]
        .iter()
        .any(|start| text.starts_with(start))
    {
        text = format!("(;{})", text.trim_start_matches(';'));
    }
    if let Some(grid) = into.board().as_grid().filter(|_| !text.contains("SZ[")) {
        let sized = format!("(;SZ[{}:{}]", grid.width(), grid.height());
        text = text.replacen("(;", &sized, 1);
    }
    let explain = |error: Error| match error.kind() {
        ErrorKind::NotARecord => {
            let message = "That text is neither a game record nor moves such as B[pd];W[dd].";
            Refusal::new(ErrorCode::BadRecord, message)
        }
        _ => refuse(error),
    };
    let pasted = ranka_record::read(text.as_bytes()).map_err(explain)?.record;
    let message = format!(
        "That is for another board ({}). Paste it as a new record.",
        short_name(pasted.board())
    );
    require(
        pasted.board() == into.board(),
        ErrorCode::BadRecord,
        &message,
    )?;
    Ok(pasted)
}

fn stones_at(record: &Record, node: Node) -> Stones {
    let game = game_at(record, node);
    let stones = game.position().stones();
    stones.map(|(at, colour)| (at, Some(colour))).collect()
}

/// Tells a node from its siblings.
fn likeness(node: Node) -> impl Eq + std::hash::Hash + use<> {
    let turn = node.turn().map(|turn| (turn.colour, turn.played.point()));
    (turn, node.setup().collect::<Vec<_>>())
}

/// What a node brings along, leaving what describes its file and its game.
fn contents(node: Node) -> Vec<StoredProperty> {
    let mut properties = properties_of(node);
    properties.retain(|(name, _)| {
        !HEADER.contains(&name.as_str()) && !information::NAMES.contains(&name.as_str())
    });
    properties
}

struct Graft<'a> {
    place: Place<'a>,
    changes: Vec<Change>,
    added: u32,
}

impl Graft<'_> {
    fn add(&mut self, parent: u32, properties: Vec<StoredProperty>) -> u32 {
        self.changes.push(Change::Add((parent, properties)));
        self.added += 1;
        self.place.next_id + self.added - 1
    }

    /// A node that is there already keeps all that it has, and gains the rest.
    fn merge(&mut self, into: Node, pasted: Node) {
        for (name, mut values) in contents(pasted) {
            match (name.as_str(), into.comment(), pasted.comment()) {
                ("C", Some(old), Some(new)) if !old.contains(new) => {
                    values = vec![format!("{old}\n\n{new}")];
                }
                (name, ..) if POSITION.contains(&name) || into.values(name).len() > 0 => continue,
                _ => {}
            }
            let id = self.place.shown.id_of(into);
            self.changes.push(Change::Set(id, (name, values)));
        }
    }
}

/// Puts the pasted moves here, or where they plainly belong: one move back, or at the start. Moves
/// that the record has already are followed.
pub(super) fn graft(place: Place, text: &str, moves_only: bool) -> Result<Edition, Refusal> {
    let (shown, record) = (place.shown, &place.shown.record);
    let pasted = read(text, record)?;
    let root = pasted.root();
    // A root that holds a move is no starting position, but the first of the moves.
    let (opening, firsts) = match root.turn() {
        Some(_) => (None, vec![root]),
        None => (Some(root), root.children().collect()),
    };
    let start = opening.map_or_else(Stones::new, |root| stones_at(&pasted, root));
    let goes_on = |node: Node| {
        let first = firsts.first().map(|&first| likeness(first));
        node.children().any(|child| Some(likeness(child)) == first)
    };
    let here = stones_at(record, place.node);
    let mut earlier = place.node.parent().into_iter().chain([record.root()]);
    let anchor = match moves_only || start == here {
        true => Some(place.node),
        false => earlier
            .find(|&node| stones_at(record, node) == start && (!start.is_empty() || goes_on(node)))
            .or(start.is_empty().then_some(place.node)),
    };

    let mut graft = Graft {
        place,
        changes: Vec::new(),
        added: 0,
    };
    let id = match anchor {
        Some(anchor) => {
            if let Some(opening) = opening.filter(|_| !moves_only) {
                graft.merge(anchor, opening);
            }
            shown.id_of(anchor)
        }
        None => {
            let mut stones: Stones = here.keys().map(|&point| (point, None)).collect();
            stones.extend(start);
            stones.retain(|point, stone| here.get(point) != Some(stone));
            let mut properties = contents(root);
            properties.retain(|(name, _)| !POSITION.contains(&name.as_str()));
            let setup = place.spelled_setup(stones, root.stated_player());
            graft.add(place.id, [setup, properties].concat())
        }
    };
    let mut waiting = vec![(id, anchor, firsts)];
    while let Some((id, existing, children)) = waiting.pop() {
        let present = existing.into_iter().flat_map(|node| node.children().rev());
        let mut present: HashMap<_, _> = present.map(|node| (likeness(node), node)).collect();
        let from = waiting.len();
        for child in children {
            let twin = present.remove(&likeness(child));
            let id = match twin {
                Some(twin) => {
                    graft.merge(twin, child);
                    shown.id_of(twin)
                }
                None => graft.add(id, contents(child)),
            };
            waiting.push((id, twin, child.children().collect()));
        }
        waiting[from..].reverse();
    }
    Ok(Edition {
        node: Some(if graft.added > 0 {
            place.next_id
        } else {
            place.id
        }),
        changes: graft.changes,
        ..Edition::default()
    })
}
