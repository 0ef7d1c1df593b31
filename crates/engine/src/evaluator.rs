use std::hash::{DefaultHasher, Hash, Hasher};

use ranka_katago::{Runner, SYMMETRIES, View};
use ranka_rules::{Colour, Game, Move, Scoring};
use ranka_tensor::Kernels;

use crate::{Evaluation, Features, Network, Pass, Topology};

/// Half-way between KataGo's choices for the root of a search and for the rest.
const OPTIMISM: f32 = 0.6;
/// On surfaces the built-in network had no teacher, and is too sure of itself. Taken at its word,
/// a search that is far ahead stakes the game on killing everything.
const SURFACE_DOUBT: f32 = 2.0;

/// Runs a network on positions of one board, on one thread.
pub struct Evaluator<'a> {
    network: &'a Network,
    topology: &'a Topology,
    pass: Pass,
    runner: Runner,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, topology: &'a Topology) -> Evaluator<'a> {
        Evaluator::with_kernels(network, topology, Kernels::best())
    }

    pub fn with_kernels(
        network: &'a Network,
        topology: &'a Topology,
        kernels: Kernels,
    ) -> Evaluator<'a> {
        Evaluator {
            network,
            topology,
            pass: Pass::new(kernels),
            runner: Runner::new(kernels),
        }
    }

    pub fn evaluate(&mut self, game: &Game) -> Evaluation {
        let Some(model) = self.network.katago_on(game.board()) else {
            let features = Features::new(self.topology, game);
            let outputs = self
                .pass
                .run(self.network.graph(), self.topology, &features);
            let mut evaluation = Evaluation::from_outputs(outputs, &features, game.to_move());
            if game.board().as_grid().is_none() {
                evaluation.spread *= SURFACE_DOUBT;
            }
            return evaluation;
        };
        // After the passes the question is still who would win if play went on.
        let afresh = (game.passes_in_a_row() >= 2).then(|| without_history(game));
        // Each way of showing the board has its own errors, which a search then averages.
        let symmetry = game.position().key() as usize % SYMMETRIES;
        let customs = self.network.customs(game.rules());
        let output = self.runner.run(
            model,
            afresh.as_ref().unwrap_or(game),
            customs,
            View {
                symmetry,
                optimism: OPTIMISM,
            },
        );
        Evaluation::from_katago(output, game)
    }

    /// The same for games that can share an evaluation. Of the moves that led to a position it
    /// takes only the last, so that transpositions do.
    pub(crate) fn key(&self, game: &Game) -> u64 {
        let mut hasher = DefaultHasher::new();
        let last = game
            .turns()
            .next_back()
            .and_then(|turn| turn.played.point());
        (game.position().key(), last, game.ko(), game.to_move()).hash(&mut hasher);
        if self.network.katago_on(game.board()).is_some() {
            let (rules, prisoners) = (game.rules(), game.prisoners());
            let prisoners = (rules.scoring == Scoring::Territory)
                .then_some(prisoners.black.wrapping_sub(prisoners.white));
            (
                rules,
                game.komi().to_bits(),
                game.handicap(),
                prisoners,
                game.passes_in_a_row(),
                first_to_pass(game),
            )
                .hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// Who holds the button, under rules that have one.
pub(crate) fn first_to_pass(game: &Game) -> Option<Colour> {
    let first = game.turns().find(|turn| turn.played == Move::Pass);
    first.map(|turn| turn.colour)
}

fn without_history(game: &Game) -> Game {
    let mut afresh = Game::from_position(game.position().clone(), game.to_move(), game.rules());
    afresh.set_komi(game.komi());
    afresh.set_handicap(game.handicap());
    afresh.set_prisoners(game.prisoners());
    afresh
}
