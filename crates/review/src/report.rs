//! A review as it is shown: each move, the biggest mistakes and the players' summaries.

use std::collections::HashSet;

use ranka_game::wire::{Grade, Loss, PlayerSummary, Review, ReviewedMove, Tally};
use ranka_rules::{ByColour, Colour};

use crate::{
    Reviewer,
    hindsight::{Measured, measure},
    line::{Key, Ply},
    loss::{self, rounded},
    variation::{index, variation},
};

const MISTAKES_OF_A_PLAYER: usize = 5;
/// Where the middle game and the endgame begin, in moves for each point: 50 and 150 on 19x19.
const MIDDLE: f32 = 50.0 / 361.0;
const END: f32 = 150.0 / 361.0;

impl Reviewer {
    /// `visits` are those that the work aims at.
    pub fn report(&self, seq: u32, visits: u32) -> Review {
        let (plies, measured) = (&self.line.plies, measure(&self.line, &self.notes));
        let (moves, mut written) = (self.moves(&measured), HashSet::new());
        let depths = || plies.iter().map(|ply| self.depth(ply));
        let notes = plies.iter().flat_map(|ply| self.texts(ply, &mut written));
        Review {
            seq,
            engine: self.engine.clone(),
            notes: notes.collect(),
            start: measured.first().and_then(|first| first.before),
            omitted: self.line.omitted as u32,
            mistakes: mistakes(&moves),
            summary: ByColour::from_fn(|colour| self.summary(&moves, colour)).into(),
            settled: depths().filter(|&depth| depth >= visits).count() as u32,
            visits: depths().min().unwrap_or(0),
            moves,
        }
    }

    /// The notes on either side of a move, but for those that are written already.
    pub(crate) fn texts(&self, ply: &Ply, written: &mut HashSet<Key>) -> Vec<String> {
        let keys = [ply.before, ply.after].into_iter();
        keys.filter(|&key| written.insert(key))
            .filter_map(|key| Some(self.notes.get(key)?.write(key, self.line.start.board())))
            .collect()
    }

    fn moves(&self, measured: &[Measured]) -> Vec<ReviewedMove> {
        let mut moves = Vec::new();
        self.line.walk(|ply, game| {
            let Measured { after, loss, .. } = measured[moves.len()];
            let is_flawed = loss.is_some_and(|loss| loss.grade >= Grade::Inaccuracy);
            let note = self.notes.get(ply.before).filter(|_| is_flawed);
            let better = note.map(|note| variation(game, &note.line));
            moves.push(ReviewedMove {
                node: ply.node.index() as u32,
                number: moves.len() as u32 + 1,
                colour: ply.turn.colour.into(),
                point: index(ply.turn.played),
                outlook: after,
                loss,
                better: better.filter(|better| !better.moves.is_empty()),
            });
        });
        moves
    }

    fn summary(&self, moves: &[ReviewedMove], colour: Colour) -> PlayerSummary {
        // A record that begins with more stones than a handicap begins later in its game.
        let stones = match self.line.plies.is_empty() {
            true => 0,
            false => self.line.game_before(0).position().stones().count(),
        };
        let set_up = stones.saturating_sub(self.line.start.handicap().max(1)) as u32;
        let points = self.line.start.board().point_count() as f32;
        let [middle, end] = [MIDDLE, END].map(|share| (share * points).round() as u32);
        let part = |from: u32, to: u32| {
            let own = moves.iter().filter(|made| made.colour == colour.into());
            let within = own.filter(|made| (from + 1..=to).contains(&(set_up + made.number)));
            tally(&Vec::from_iter(within.filter_map(|made| made.loss)))
        };
        PlayerSummary {
            opening: part(0, middle),
            middle: part(middle, end),
            end: part(end, u32::MAX),
            whole: part(0, u32::MAX),
        }
    }
}

fn tally(losses: &[Loss]) -> Tally {
    if losses.is_empty() {
        return Tally::default();
    }
    let count = |is: fn(Grade) -> bool| losses.iter().filter(|loss| is(loss.grade)).count() as u32;
    let mean = |sum: f32, steps| rounded(sum / losses.len() as f32, steps);
    let points: Option<f32> = losses.iter().map(|loss| loss.points).sum();
    Tally {
        moves: losses.len() as u32,
        best: count(|grade| grade == Grade::Best),
        mistakes: count(|grade| grade >= Grade::Mistake),
        points: points.map(|sum| mean(sum, 10.0)),
        win_rate: mean(losses.iter().map(|loss| loss.win_rate).sum(), 1000.0),
    }
}

fn mistakes(moves: &[ReviewedMove]) -> Vec<u32> {
    let size = |made: &ReviewedMove| made.loss.map_or(0.0, loss::size);
    let mut flawed = Vec::from_iter(moves.iter().filter(|made| made.better.is_some()));
    flawed.sort_by(|a, b| size(b).total_cmp(&size(a)));
    // While both players overlook one urgent point, each move loses as much. One of them will do.
    let lesson = |made: &ReviewedMove| made.better.as_ref().map(|better| better.moves[0]);
    let mut chosen = Vec::<&ReviewedMove>::new();
    for made in flawed {
        let own = || chosen.iter().filter(|other| other.colour == made.colour);
        let is_new = own().all(|other| lesson(other) != lesson(made));
        if is_new && own().count() < MISTAKES_OF_A_PLAYER {
            chosen.push(made);
        }
    }
    chosen.iter().map(|made| made.number - 1).collect()
}
