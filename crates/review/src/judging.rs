//! One move beside the engine's, for a second try at a mistake and for teaching.

use std::cmp::min_by;

use ranka_engine::sign;
use ranka_game::{
    Refusal,
    wire::{ErrorCode, Judgement, Loss},
};
use ranka_record::Record;
use ranka_rules::{Game, Move, Turn};

use crate::{
    Analyser, FIRST_VISITS, Opinion, USUAL_VISITS,
    line::{Line, after},
    loss::{self, outlook},
    variation::{node_move, variation},
};

/// The loss that is worth stopping a game for, on 9x9 and on 19x19.
const LARGE_ON_SMALL: f32 = 6.0;
const LARGE_ON_LARGE: f32 = 9.0;
/// The share of that which the quick search must see too.
const QUICK_SHARE: f32 = 0.5;
const SURE_WIN: f32 = 0.97;
/// People lose games that an engine could not, so a lead decides only beyond this share of the
/// points that are still open.
const SAFE_SHARE: f32 = 0.33;
/// A change of ownership, whose range is 2, from which a point has changed hands.
const CEDED: f32 = 0.6;

/// A move to be judged, and the position before it.
pub struct Case {
    seq: u32,
    node: u32,
    game: Game,
    played: Move,
    /// The engine's choice, where the player has been told of one already.
    rival: Option<Move>,
}

/// The searches after a move and after the engine's.
struct Comparison {
    loss: Loss,
    rival: Move,
    could: Opinion,
    got: Opinion,
}

impl Case {
    /// The move of a node, or the one `at` another point in its place.
    pub fn new(
        record: &Record,
        (seq, node): (u32, u32),
        at: Option<&str>,
        against: Option<&str>,
    ) -> Result<Case, Refusal> {
        let last = record.node_at(node as usize);
        let Some((last, turn)) = last.and_then(|last| Some((last, last.turn()?))) else {
            let message = "The game has no move at that node. It may have been taken back.";
            return Err(Refusal::new(ErrorCode::NotFound, message));
        };
        let path = Vec::from_iter(std::iter::successors(Some(last), |node| node.parent()));
        let line = Line::along(record, path.into_iter().rev(), usize::MAX);
        let game = line.game_before(line.plies.len() - 1);
        let legal = |name: &str| -> Result<Move, Refusal> {
            let played = game.board().parse_move(name)?;
            let refusal = |why| {
                let message = format!(
                    "{} cannot be played: {why}.",
                    game.board().move_name(played)
                );
                Refusal::new(ErrorCode::IllegalMove, message)
            };
            game.check(played).map(|()| played).map_err(refusal)
        };
        Ok(Case {
            seq,
            node,
            played: at.map_or(Ok(turn.played), legal)?,
            rival: against.map(legal).transpose()?,
            game,
        })
    }

    pub fn judge(
        &self,
        analyser: &mut dyn Analyser,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Judgement, String> {
        let large = self.large_loss();
        let mut found = self.compare(analyser, FIRST_VISITS, stop)?;
        let is_suspect = loss::size(found.loss) >= QUICK_SHARE * large;
        // Most moves of a game are no blunder, and the quick search is enough to say so.
        if is_suspect || self.rival.is_some() {
            found = self.compare(analyser, USUAL_VISITS, stop)?;
        }
        let is_large = is_suspect && loss::size(found.loss) >= large && !stop();
        let mover = sign(self.game.to_move());
        let is_decided = has_won(&found.could, -mover) || has_won(&found.got, mover);
        let onward = |first: Move, then: &Opinion| {
            let then = then.suggestions.first().map_or(&[][..], |best| &best.line);
            variation(&self.game, &[&[first], then].concat())
        };
        Ok(Judgement {
            seq: self.seq,
            node: self.node,
            played: node_move(Turn {
                colour: self.game.to_move(),
                played: self.played,
            }),
            loss: found.loss,
            better: onward(found.rival, &found.could),
            answer: onward(self.played, &found.got),
            ceded: ceded(&found, mover),
            worth_taking_back: is_large && !is_decided,
        })
    }

    fn large_loss(&self) -> f32 {
        let largeness = (self.game.board().point_count() as f32 - 81.0) / (361.0 - 81.0);
        LARGE_ON_SMALL + largeness.max(0.0) * (LARGE_ON_LARGE - LARGE_ON_SMALL)
    }

    fn compare(
        &self,
        analyser: &mut dyn Analyser,
        visits: u32,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Comparison, String> {
        let mut ask = |game: &Game| analyser.analyse(game, visits, stop);
        let before = ask(&self.game)?;
        let choice = before.suggestions.first().map(|best| best.played);
        let rival = self.rival.or(choice).unwrap_or(self.played);
        let standing = |opinion: &Opinion| outlook(opinion.win_rate, opinion.lead);
        let got = ask(&after(&self.game, self.played))?;
        let (loss, could) = if rival == self.played {
            (loss::of_best(standing(&got)), got.clone())
        } else {
            let could = ask(&after(&self.game, rival))?;
            // Either search may be too hopeful, and the player has the benefit of the doubt.
            let mover = self.game.to_move();
            let lost = |from: &Opinion| loss::between(mover, standing(from), standing(&got));
            let least = min_by(lost(&before), lost(&could), |a, b| {
                loss::size(*a).total_cmp(&loss::size(*b))
            });
            (least, could)
        };
        Ok(Comparison {
            loss,
            rival,
            could,
            got,
        })
    }
}

/// Whether the side with this sign is past catching.
fn has_won(opinion: &Opinion, side: f32) -> bool {
    let is_safe = |(lead, ownership): (f32, &Vec<f32>)| {
        let open: f32 = ownership.iter().map(|owned| 1.0 - owned.abs()).sum();
        side * lead > SAFE_SHARE * open
    };
    let points = opinion.lead.zip(opinion.ownership.as_ref());
    0.5 + side * (opinion.win_rate - 0.5) > SURE_WIN && points.is_none_or(is_safe)
}

fn ceded(found: &Comparison, mover: f32) -> Vec<u32> {
    let (Some(could), Some(got)) = (&found.could.ownership, &found.got.ownership) else {
        return Vec::new();
    };
    let is_ceded = |(could, got): (&f32, &f32)| mover * (could - got) >= CEDED && mover * got < 0.0;
    let points = could.iter().zip(got).zip(0..);
    points
        .filter_map(|(pair, point)| is_ceded(pair).then_some(point))
        .collect()
}
