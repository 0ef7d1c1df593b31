//! From a game to what a network thinks of it.

use ranka_rules::{Board, Game, KoRule, Move, Point, Scoring};
use ranka_tensor::{Kernels, Sparse};

use crate::inputs::{Inputs, KnownLadders, favour};
use crate::model::Bench;
use crate::{Customs, Model};

pub(crate) const MAX_SIDE: usize = 19;

/// The ways to show a board: add 1 to turn it upside down, 2 to mirror it, and 4 to transpose it
/// after that if it is square.
pub const SYMMETRIES: usize = 8;

/// How a network is asked.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    /// Below [`SYMMETRIES`].
    pub symmetry: usize,
    /// From 0 to 1: the share of a second policy, of moves that turn out better than expected,
    /// which networks have from version 12 on.
    pub optimism: f32,
}

pub fn plays_on(board: &Board) -> bool {
    board
        .as_grid()
        .is_some_and(|grid| grid.width().max(grid.height()) <= MAX_SIDE)
}

/// A network's opinion. Like KataGo, it takes White's side.
#[derive(Clone, Debug)]
pub struct Output {
    /// The chance of each point being played, and last that of a pass. NaN for an illegal move.
    pub policy: Vec<f32>,
    /// From 1 (surely White's in the end) to -1.
    pub ownership: Vec<f32>,
    pub win: f32,
    pub loss: f32,
    pub no_result: f32,
    /// The change of komi that would make the game even.
    pub lead: f32,
    /// The mean of the final score, and of its square.
    pub score: f32,
    pub score_square: f32,
    /// How long the game will stay in doubt, in no particular unit, from version 9 on.
    pub time_left: Option<f32>,
    /// How far a short search is expected to move the win less the loss, and the score.
    /// Networks have this from version 10 on.
    pub errors: Option<[f32; 2]>,
}

/// Runs networks on one thread.
#[derive(Debug)]
pub struct Runner {
    bench: Bench,
    taps: Sparse,
    ladders: KnownLadders,
}

fn softmax(logits: &mut [f32]) {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    logits
        .iter_mut()
        .for_each(|logit| *logit = (*logit - most).exp());
    let total: f32 = logits.iter().filter(|share| !share.is_nan()).sum();
    logits.iter_mut().for_each(|share| *share /= total);
}

fn softplus(x: f32) -> f32 {
    if x > 40.0 { x } else { x.exp().ln_1p() }
}

impl Runner {
    pub fn new(kernels: Kernels) -> Runner {
        Runner {
            bench: Bench::new(kernels),
            taps: Sparse::default(),
            ladders: KnownLadders::default(),
        }
    }

    /// The board must be one that [`plays_on`] accepts.
    pub fn run(&mut self, model: &Model, game: &Game, customs: Customs, view: View) -> Output {
        let View { symmetry, optimism } = view;
        let grid = game
            .board()
            .as_grid()
            .filter(|_| plays_on(game.board()))
            .expect("a flat board up to 19x19");
        let (width, height) = (grid.width(), grid.height());
        let shown_at = |index: usize| {
            let x = if symmetry & 2 == 0 {
                index % width
            } else {
                width - 1 - index % width
            };
            let y = if symmetry & 1 == 0 {
                index / width
            } else {
                height - 1 - index / width
            };
            if symmetry & 4 != 0 && width == height {
                x * width + y
            } else {
                y * width + x
            }
        };
        let upright = Inputs::new(
            game,
            width,
            customs,
            model.assumes_suicide,
            &mut self.ladders,
        );
        let mut inputs = upright.clone();
        for (index, &planes) in upright.planes.iter().enumerate() {
            inputs.planes[shown_at(index)] = planes;
        }
        let (mut logits, mut values) =
            model.forward(&inputs, optimism, &mut self.taps, &mut self.bench);
        // Sound weights never overflow, but a file may hold any.
        for value in logits
            .iter_mut()
            .chain(&mut values.outcomes)
            .chain(&mut values.scores)
            .chain(&mut values.ownership)
        {
            *value = if value.is_nan() {
                0.0
            } else {
                value.clamp(-1e6, 1e6)
            };
        }

        let points = game.board().points();
        let logit = |point: Point| match game.check(Move::Place(point)) {
            Ok(()) => logits[shown_at(point.index())],
            Err(_) => f32::NAN,
        };
        let mut policy: Vec<f32> = points
            .clone()
            .map(logit)
            .chain([logits[width * height]])
            .collect();
        softmax(&mut policy);
        let side = favour(game.to_move());
        let ownership = points
            .map(|point| side * values.ownership[shown_at(point.index())].tanh())
            .collect();

        let (mut outcomes, scores, units) = (values.outcomes, values.scores, &model.units);
        if game.rules().ko != KoRule::Simple && game.rules().scoring == Scoring::Area {
            outcomes[2] = f32::NEG_INFINITY;
        }
        softmax(&mut outcomes);
        if side < 0.0 {
            outcomes.swap(0, 1);
        }
        let (score, spread) = (scores[0] * units.mean, softplus(scores[1]) * units.spread);
        let error = |raw: f32, unit: f32| match model.version() {
            ..14 => (softplus(raw) * unit).sqrt(),
            _ => softplus(raw / 2.0) * unit.sqrt(),
        };
        let decided = 1.0 - outcomes[2];
        Output {
            policy,
            ownership,
            win: outcomes[0],
            loss: outcomes[1],
            no_result: outcomes[2],
            lead: side * decided * scores[2] * units.lead,
            score: side * decided * score,
            score_square: decided * (score * score + spread * spread),
            time_left: (model.version() >= 9).then(|| softplus(scores[3]) * units.time_left),
            errors: (model.version() >= 10).then(|| {
                [
                    error(scores[4], units.win_error),
                    error(scores[5], units.score_error),
                ]
            }),
        }
    }
}
