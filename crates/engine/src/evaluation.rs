//! What the network's outputs mean, for one position and under one game's rules.

use ranka_rules::{Colour, Game, Move, Point, Scoring};
use ranka_tensor::Matrix;

use crate::Features;

/// The standard deviation of the logistic distribution, π / √3.
const DEVIATIONS_A_SPREAD: f32 = 1.8138;

/// 1 for Black and -1 for White.
pub fn sign(colour: Colour) -> f32 {
    match colour {
        Colour::Black => 1.0,
        Colour::White => -1.0,
    }
}

/// From 0 for a board no larger than 9x9 to 1 for one as large as 19x19.
pub(crate) fn largeness(points: usize) -> f32 {
    ((points as f32 - 81.0) / (361.0 - 81.0)).clamp(0.0, 1.0)
}

/// A network's opinion of a position if play goes on. The built-in network's holds for any komi
/// and rules, and KataGo's only for those of the game that it was shown.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// The chance of each point being played, and last that of a pass.
    pub policy: Vec<f32>,
    /// For each point, from 1 (surely Black's in the end) to -1 (surely White's).
    pub ownership: Vec<f32>,
    /// Black's final area less White's.
    pub area: f32,
    /// The lead, in points, that makes the odds of winning e to 1.
    pub spread: f32,
    /// Black's chance of winning, from a network that gives it apart from the lead.
    pub win: Option<f32>,
}

impl Evaluation {
    /// The same sums as `Outputs.from_points` in `training/model.py`.
    pub(crate) fn from_outputs(outputs: &Matrix, features: &Features, mover: Colour) -> Evaluation {
        let points = outputs.shape().0;
        let (mut policy, mut ownership) =
            (Vec::with_capacity(points + 1), Vec::with_capacity(points));
        let (mut area, mut variance, mut passing) = (0.0, 0.1, 0.0);
        for (index, row) in outputs.rows().enumerate() {
            let playable = features.is_playable(Point::new(index));
            policy.push(if playable { row[0] } else { f32::NEG_INFINITY });
            let owned = 1.0 - 2.0 / (1.0 + (2.0 * row[1]).exp());
            ownership.push(sign(mover) * owned);
            area += owned + 0.1 * row[2];
            variance += (1.0 + row[3].min(30.0).exp()).ln().powi(2);
            passing += row[4];
        }
        policy.push(passing / points as f32);
        let most = policy.iter().copied().fold(f32::MIN, f32::max);
        policy
            .iter_mut()
            .for_each(|logit| *logit = (*logit - most).exp());
        let total: f32 = policy.iter().sum();
        policy.iter_mut().for_each(|share| *share /= total);
        Evaluation {
            policy,
            ownership,
            area: sign(mover) * area,
            spread: variance.sqrt(),
            win: None,
        }
    }

    pub(crate) fn from_katago(output: ranka_katago::Output, game: &Game) -> Evaluation {
        let deviation = (output.score_square - output.score.powi(2))
            .max(0.01)
            .sqrt();
        let mut evaluation = Evaluation {
            policy: output.policy.iter().map(|share| share.max(0.0)).collect(),
            ownership: output.ownership.iter().map(|owned| -owned).collect(),
            area: 0.0,
            spread: deviation / DEVIATIONS_A_SPREAD,
            win: Some(output.loss + output.no_result / 2.0),
        };
        evaluation.area = -output.lead - evaluation.lead(game);
        evaluation
    }

    /// The standard deviation of the final score.
    pub fn deviation(&self) -> f32 {
        self.spread * DEVIATIONS_A_SPREAD
    }

    /// Every move that is not plainly illegal, with its chance.
    pub fn moves(&self) -> impl Iterator<Item = (Move, f32)> + Clone {
        let points = (0..self.ownership.len()).map(|index| Move::Place(Point::new(index)));
        let all = points.chain([Move::Pass]).zip(self.policy.iter().copied());
        all.filter(|&(played, share)| share > 0.0 || played == Move::Pass)
    }

    /// The legal moves, likeliest first.
    pub fn ranked_moves(&self, game: &Game) -> impl Iterator<Item = (Move, f32)> {
        let mut moves: Vec<_> = self.moves().collect();
        moves.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        moves
            .into_iter()
            .filter(|&(played, _)| game.check(played).is_ok())
    }

    /// A legal move drawn from the policy: sharper below a temperature of 1, flatter above.
    pub fn sample(&self, game: &Game, temperature: f32, rng: &mut fastrand::Rng) -> Move {
        // The largest logit after Gumbel noise is a draw from the softmax.
        let noisy = |(played, share): (Move, f32)| {
            (
                played,
                share.ln() / temperature - (-rng.f32().max(1e-9).ln()).ln(),
            )
        };
        let legal = self
            .moves()
            .filter(|&(played, _)| game.check(played).is_ok());
        legal
            .map(noisy)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(Move::Pass, |best| best.0)
    }

    /// Black's expected lead under the game's rules, komi included.
    pub fn lead(&self, game: &Game) -> f32 {
        let rules = game.rules();
        let lead =
            self.area - game.komi() as f32 - rules.handicap_bonus.points(game.handicap()) as f32;
        if rules.scoring != Scoring::Territory {
            return lead;
        }
        // Territory is area less a point for every stone ever played. Of the stones still to
        // come, the side to move plays one more than the other half of the time.
        let on_board: f32 = game
            .position()
            .stones()
            .map(|(_, colour)| sign(colour))
            .sum();
        let captured = game.prisoners().white as f32 - game.prisoners().black as f32;
        let to_come = if game.passes_in_a_row() >= 2 {
            0.0
        } else {
            0.5 * sign(game.to_move())
        };
        lead - on_board - captured - to_come
    }

    /// Black's chance of winning.
    pub fn win_rate(&self, game: &Game) -> f32 {
        self.win
            .unwrap_or_else(|| 1.0 / (1.0 + (-self.lead(game) / self.spread).exp()))
    }
}
