//! Random play on random graphs, beside the naive rules.

use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use ranka_rules::{Board, Colour, Game, KoRule, Move, Position, RuleSet};

use crate::naive::{self, NaiveGame, Stones};

/// A connected graph, from a tree up to one with about four neighbours a point.
pub fn random_graph(random: &mut Rng, most_points: usize) -> Arc<Board> {
    let points = random.usize(2..=most_points);
    let mut edges: Vec<_> = (1..points)
        .map(|point| (point, random.usize(..point)))
        .collect();
    edges.extend(
        (0..random.usize(..=points)).map(|_| (random.usize(..points), random.usize(..points))),
    );
    let mut neighbours = vec![Vec::new(); points];
    for (a, b) in edges {
        if a != b && !neighbours[a].contains(&b) {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    Board::graph(&neighbours, &[]).unwrap()
}

pub fn stones(position: &Position) -> Stones {
    position
        .board()
        .points()
        .map(|point| position.stone(point))
        .collect()
}

fn assert_matches(position: &Position, expected: &Stones) {
    let board = position.board();
    assert_eq!(&stones(position), expected);
    let mut rebuilt = Position::new(board.clone());
    for (point, colour) in position.stones() {
        rebuilt.set(point, Some(colour));
        let chain = naive::chain(board, expected, point);
        let liberties = naive::liberties(board, expected, &chain);
        let mut found: Vec<_> = position.chain(point).collect();
        found.sort();
        assert_eq!(found, chain);
        assert_eq!(position.chain_size(point), chain.len());
        assert_eq!(position.chain_head(point), position.chain_head(chain[0]));
        assert_eq!(position.liberties(point), liberties);
        assert_eq!(
            position.atari(point),
            (liberties.len() == 1).then(|| liberties[0])
        );
    }
    assert_eq!(position.key(), rebuilt.key());
}

#[test]
fn games_agree_with_the_naive_rules_through_play_undo_and_jumps() {
    let mut refusals = HashSet::new();
    for seed in 0..120 {
        let mut random = Rng::with_seed(seed);
        let board = random_graph(&mut random, if seed % 5 == 0 { 24 } else { 8 });
        let mut rules = RuleSet::Chinese.rules();
        rules.ko = [KoRule::Simple, KoRule::Positional, KoRule::Situational][seed as usize % 3];
        (rules.suicide, rules.pass_stones) = (random.bool(), random.bool());
        let (mut game, mut naive) = (
            Game::new(board.clone(), rules),
            NaiveGame::new(&board, rules),
        );
        for _ in 0..80 {
            let mut legal = vec![Move::Pass];
            for played in board.points().map(Move::Place) {
                let verdict = naive.after(played).map(drop);
                assert_eq!(game.check(played), verdict, "seed {seed}: {played:?}");
                match verdict {
                    Ok(()) => legal.push(played),
                    Err(why) => _ = refusals.insert((rules.ko, why)),
                }
            }
            match random.u8(..12) {
                0 if game.undo().is_some() => _ = naive.past.pop(),
                1 => {
                    let (last, earlier) = (naive.past.len() - 1, random.usize(..naive.past.len()));
                    game.jump_to(earlier);
                    assert_matches(game.position(), &naive.past[earlier].stones);
                    assert_eq!(game.prisoners(), naive.past[earlier].prisoners);
                    game.jump_to(last);
                }
                _ => {
                    let played = random.choice(legal).unwrap();
                    game.play(played).unwrap();
                    naive.play(played).unwrap();
                }
            }
            assert_matches(game.position(), &naive.now().stones);
            assert_eq!(
                (game.to_move(), game.prisoners()),
                (naive.now().to_move, naive.now().prisoners)
            );
        }
    }
    // Three reasons under each ko rule, and superko under two: the games reached them all.
    assert_eq!(refusals.len(), 11, "{refusals:?}");
}

#[test]
fn setup_and_illegal_moves_agree_with_the_naive_rules_and_can_be_undone() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let board = random_graph(&mut random, 16);
        let mut game = Game::new(board.clone(), RuleSet::Japanese.rules());
        let mut expected = stones(game.position());
        for _ in 0..80 {
            let point = random.choice(board.points()).unwrap();
            let colour = random.choice(Colour::BOTH).unwrap();
            if random.u8(..3) == 0 {
                expected[point.index()] = random.bool().then_some(colour);
                game.set_up(point, expected[point.index()]);
            } else {
                let (after, lost) = naive::place(&board, &expected, colour, point);
                if expected[point.index()].is_none() {
                    assert_eq!(
                        game.position().would_capture(colour, point),
                        lost[colour.other()] > 0
                    );
                    assert_eq!(
                        game.position().would_be_suicide(colour, point),
                        lost[colour] > 0
                    );
                }
                game.play_unchecked(colour, Move::Place(point));
                assert_eq!(game.last_captures().len() as u32, lost.black + lost.white);
                game.undo().unwrap();
                assert_matches(game.position(), &expected);
                game.redo().unwrap();
                expected = after;
            }
            assert_matches(game.position(), &expected);
        }
    }
}

/// The counts are those of Tromp and Farnebäck's "Combinatorics of Go".
#[test]
fn small_boards_have_the_known_numbers_of_legal_positions() {
    for (size, legal) in [(2, 57), (3, 12_675)] {
        let empty = Position::new(Board::grid(size, size).unwrap());
        let mut seen = HashSet::from([empty.key()]);
        let mut waiting = vec![empty];
        while let Some(position) = waiting.pop() {
            for point in position
                .board()
                .points()
                .filter(|&point| position.stone(point).is_none())
            {
                for colour in Colour::BOTH {
                    let mut next = position.clone();
                    next.play_unchecked(colour, point, |_, _| {});
                    if seen.insert(next.key()) {
                        waiting.push(next);
                    }
                }
            }
        }
        assert_eq!(seen.len(), legal);
    }
}
