//! From the engine's opinion of each point to territory, dead stones and a score so far.

use ranka_rules::{ByColour, Colour, Point, Scoring};

use crate::{
    Scene,
    wire::{Estimate, SideScore, index},
};

/// Ownership from which a point counts for a side: four chances in five.
const LIKELY: f32 = 0.6;

fn likely_owner(ownership: f32) -> Option<Colour> {
    let leader = if ownership > 0.0 {
        Colour::Black
    } else {
        Colour::White
    };
    (ownership.abs() >= LIKELY).then_some(leader)
}

impl Scene {
    /// The number of its game's last event.
    pub fn seq(&self) -> u32 {
        self.seq
    }

    pub fn node(&self) -> u32 {
        self.node
    }

    /// The reply for the engine's `ownership` of each point and its `lead`, both for Black.
    pub fn estimate(&self, ownership: &[f32], lead: f32) -> Estimate {
        let (game, position) = (&self.game, self.game.position());
        // A chain lives or dies whole, so its stones share their mean.
        let mut means = vec![0.0; ownership.len()];
        for point in game.board().points() {
            let size = position.chain_size(point).max(1) as f32;
            means[position.chain_head(point).index()] += ownership[point.index()] / size;
        }
        let owner = |point: Point| likely_owner(means[position.chain_head(point).index()]);

        let mut score = ByColour::<SideScore>::default();
        let by_area = game.rules().scoring == Scoring::Area;
        let (mut dead, mut territory) = (Vec::new(), Vec::new());
        for point in game.board().points() {
            let stone = position.stone(point);
            let holder = owner(point).filter(|&colour| stone != Some(colour));
            territory.push(holder.map(Into::into));
            if let Some(colour) = holder {
                score[colour].territory += 1;
                score[colour].prisoners += u32::from(stone.is_some() && !by_area);
                dead.extend(stone.map(|_| index(point)));
            } else if let Some(colour) = stone {
                score[colour].stones += u32::from(by_area);
            }
        }
        score.white.komi = game.komi();
        score.white.compensation = game.rules().handicap_bonus.points(game.handicap()) as f64;
        for colour in Colour::BOTH {
            let side = &mut score[colour];
            side.prisoners += if by_area { 0 } else { game.prisoners()[colour] };
            let points = side.territory + side.stones + side.prisoners;
            side.total = f64::from(points) + side.komi + side.compensation;
        }
        let rounded = |value: f32, steps: f32| (value * steps).round() / steps;
        Estimate {
            seq: self.seq,
            node: self.node,
            ownership: ownership.iter().map(|&own| rounded(own, 100.0)).collect(),
            dead,
            territory,
            score: score.into(),
            lead: rounded(lead, 2.0),
        }
    }
}
