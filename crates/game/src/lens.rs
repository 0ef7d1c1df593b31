//! The overlays of a scene, and what one more stone would do to it.

use std::collections::HashMap;

use ranka_rules::{Colour, Influence, Move, Point, Position};

use crate::{
    Refusal, Scene,
    wire::{Chain, Overlays, Preview, Stone, index},
};

/// Looks at the scenes of one document. It keeps the influence of the last, so that the next
/// costs only what changed.
#[derive(Debug, Default)]
pub struct Lens(Option<Influence>);

impl Lens {
    pub fn overlays(&mut self, scene: &Scene) -> Overlays {
        let (chains, eyes) = chains_and_eyes(scene.game.position());
        Overlays {
            seq: scene.seq,
            node: scene.node,
            influence: self.influence(scene).values().to_vec(),
            chains,
            eyes,
        }
    }

    pub fn preview(&mut self, scene: &Scene, at: &str) -> Result<Preview, Refusal> {
        let (point, colour) = (scene.game.board().parse_point(at)?, scene.game.to_move());
        let illegal = scene.game.check(Move::Place(point)).err();
        let (mut captures, mut liberties) = (Vec::new(), Vec::new());
        let influence = if illegal.is_some() {
            self.influence(scene).values().to_vec()
        } else {
            let mut after = scene.game.position().clone();
            after.play_unchecked(colour, point, |stone, _| captures.push(stone));
            liberties = after.liberties(point);
            self.influence(scene).preview(point, colour, &captures)
        };
        Ok(Preview {
            seq: scene.seq,
            node: scene.node,
            stone: (point, colour).into(),
            illegal: illegal.map(Into::into),
            influence,
            captures: indexes(captures),
            liberties: indexes(liberties),
        })
    }

    fn influence(&mut self, scene: &Scene) -> &Influence {
        let empty = || Influence::new(scene.game.board().clone());
        let influence = self.0.get_or_insert_with(empty);
        // The scene's oldest stones stay, as far as they are there already and in this order.
        let ranks: HashMap<_, _> = scene.stones.iter().copied().zip(0..).collect();
        let (mut kept, mut gone) = (0, Vec::new());
        for stone in influence.stones() {
            if ranks.get(&stone) == Some(&kept) {
                kept += 1;
            } else {
                gone.push(stone.0);
            }
        }
        if gone.len() > kept {
            (*influence, kept) = (empty(), 0);
        } else {
            // Newest first: those have no later waves to disturb.
            influence.remove(gone.into_iter().rev());
        }
        for &(point, colour) in &scene.stones[kept..] {
            influence.place(point, colour);
        }
        influence
    }
}

/// In point order.
fn indexes(points: impl IntoIterator<Item = Point>) -> Vec<u32> {
    let mut indexes: Vec<_> = points.into_iter().map(index).collect();
    indexes.sort_unstable();
    indexes
}

pub(crate) fn chains_and_eyes(position: &Position) -> (Vec<Chain>, Vec<Stone>) {
    let owners = position.unconditional_owners();
    let heads = position
        .stones()
        .filter(|&(point, _)| position.chain_head(point) == point);
    let mut chains: Vec<_> = heads
        .map(|(head, colour)| Chain {
            colour: colour.into(),
            stones: indexes(position.chain(head)),
            liberties: indexes(position.liberties(head)),
            alive: owners[head.index()] == Some(colour),
        })
        .collect();
    chains.sort_by_key(|chain| chain.stones[0]);
    let eye = |point: Point| {
        let mut colours = Colour::BOTH.into_iter();
        let owner = owners[point.index()].or(colours.find(|&c| position.is_eye(c, point)))?;
        position
            .stone(point)
            .is_none()
            .then(|| (point, owner).into())
    };
    (chains, position.board().points().filter_map(eye).collect())
}
