use std::sync::atomic::{AtomicU32, Ordering};

use ranka_engine::{Network, Search};
use ranka_rules::{Board, Colour, Game, RuleSet};

use crate::{empty, game};

fn start(threads: usize) -> (Search, Game) {
    let game = empty(Board::grid(9, 9).unwrap(), RuleSet::Chinese);
    (
        Search::new(Network::built_in(), game.board(), threads),
        game,
    )
}

#[test]
fn it_makes_exactly_the_visits_asked_for() {
    for (threads, visits) in [(1, 1), (1, 50), (4, 200)] {
        let (mut search, game) = start(threads);
        let findings = search.run(&game, visits, &|| false);
        assert_eq!(findings.visits, visits);
        assert_eq!(
            findings.candidates.iter().map(|c| c.visits).sum::<u32>(),
            visits - 1
        );
    }
}

#[test]
fn it_stops_when_told() {
    let (mut search, game) = start(1);
    let asked = AtomicU32::new(0);
    assert_eq!(
        search
            .run(&game, 100_000, &|| asked.fetch_add(1, Ordering::Relaxed)
                >= 9)
            .visits,
        10
    );
}

#[test]
fn it_keeps_the_tree_below_the_move_played() {
    let (mut search, mut game) = start(1);
    let best = &search.run(&game, 100, &|| false).candidates[0];
    game.play(best.played).unwrap();
    assert!(best.visits > 1);
    assert_eq!(search.run(&game, 100, &|| true).visits, best.visits);
}

#[test]
fn it_starts_afresh_when_the_komi_changes_or_a_move_is_undone() {
    let (mut search, mut game) = start(1);
    let first = search.run(&game, 30, &|| false);
    game.set_komi(27.5);
    let second = search.run(&game, 30, &|| false);
    assert!(second.lead < first.lead - 15.0);
    game.play(second.candidates[0].played).unwrap();
    search.run(&game, 30, &|| false);
    game.undo();
    assert_eq!(search.run(&game, 30, &|| true).visits, 1);
}

#[test]
fn either_side_finds_the_vital_point_of_a_straight_three() {
    let diagram =
        "...OX.... OOOOX..X. XXXXX.... ......X.. XXXXXXXXX OOOOOOOOO ......... ..O...O.. .........";
    for colour in Colour::BOTH {
        let game = game(diagram, colour, RuleSet::Chinese);
        let findings = Search::new(Network::built_in(), game.board(), 1).run(&game, 200, &|| false);
        assert_eq!(game.board().move_name(findings.candidates[0].played), "B9");
    }
}
