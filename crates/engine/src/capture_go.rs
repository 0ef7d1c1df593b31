//! Capture Go, in which the first capture wins: a gentle opponent, and a hint. The network
//! knows nothing of this game, so both go by liberties.

use fastrand::Rng;
use ranka_rules::{Colour, Game, Move, Point, Position};

/// How often level 1 fails to see its own stones in atari. Level N fails 1/N as often.
const OVERLOOKS: f32 = 0.25;
/// How often it takes the chance to give atari.
const THREATENS: f32 = 0.3;
/// The most ataris that a hint reads.
const READING: usize = 400;

/// A move that takes any stone left in atari and mostly saves its own, but never reads ahead.
pub fn gentle_move(game: &Game, level: u8, seed: u64) -> Move {
    let (mut rng, colour) = (Rng::with_seed(seed), game.to_move());
    if let Some(point) = capture(game) {
        return Move::Place(point);
    }
    let escapes = last_liberties(game.position(), colour);
    let mut safe = safe_points(game);
    if rng.f32() < OVERLOOKS / f32::from(level.max(1)) {
        safe.retain(|point| !escapes.contains(point));
    } else if let Some(&point) = escapes.iter().find(|point| safe.contains(point)) {
        return Move::Place(point);
    }
    let board = game.board();
    let is_well_filled = 3 * game.position().stones().count() >= board.point_count();
    if game.passes_in_a_row() > 0 && is_well_filled {
        return Move::Pass;
    }
    let last = game
        .turns()
        .next_back()
        .and_then(|turn| turn.played.point());
    let beside = last.map_or(&[][..], |last| board.neighbours(last));
    let threats = liberties_of_chains_with(game.position(), colour.other(), 2);
    let threatens = rng.f32() < THREATENS;
    let appeal = |point: Point| {
        let around = board.neighbours(point);
        let is_near = beside.contains(&point) || around.iter().any(|p| beside.contains(p));
        4 * u8::from(threatens && threats.contains(&point))
            + 2 * u8::from(is_near)
            + u8::from(!board.is_on_edge(point))
    };
    rng.shuffle(&mut safe);
    let chosen = safe.into_iter().max_by_key(|&point| appeal(point));
    chosen.map_or(Move::Pass, Move::Place)
}

/// A good move: a capture, an escape, the start of a chase that must catch its prey, or else
/// the move that leaves its own weakest chain best off beside the opponent's.
pub fn hint(game: &Game) -> Move {
    let (colour, safe) = (game.to_move(), safe_points(game));
    let escapes = last_liberties(game.position(), colour);
    let mut game = game.clone();
    let urgent = capture(&game)
        .or_else(|| escapes.into_iter().find(|point| safe.contains(point)))
        .or_else(|| chase(&mut game, &mut { READING }));
    let mut merit = |point: Point| {
        game.play_unchecked(colour, Move::Place(point));
        let position = game.position();
        let fewest = |side| chains(position, side).map(|l| l.len()).min().unwrap_or(0);
        let merit = (
            fewest(colour).min(3),
            std::cmp::Reverse(fewest(colour.other())),
            position.liberties(point).len(),
            !position.board().is_on_edge(point),
        );
        game.undo();
        merit
    };
    urgent
        .or_else(|| safe.into_iter().max_by_key(|&point| merit(point)))
        .map_or(Move::Pass, Move::Place)
}

/// The liberties of each chain of a colour.
fn chains(position: &Position, colour: Colour) -> impl Iterator<Item = Vec<Point>> {
    position
        .stones()
        .filter(move |&(point, stone)| stone == colour && position.chain_head(point) == point)
        .map(|(head, _)| position.liberties(head))
}

fn liberties_of_chains_with(position: &Position, colour: Colour, count: usize) -> Vec<Point> {
    let short = chains(position, colour).filter(|liberties| liberties.len() == count);
    short.flatten().collect()
}

fn last_liberties(position: &Position, colour: Colour) -> Vec<Point> {
    liberties_of_chains_with(position, colour, 1)
}

fn capture(game: &Game) -> Option<Point> {
    let prey = last_liberties(game.position(), game.to_move().other());
    prey.into_iter()
        .find(|&point| game.check(Move::Place(point)).is_ok())
}

/// Where the side to move may play without filling its own eye or standing in atari.
fn safe_points(game: &Game) -> Vec<Point> {
    let (mut trial, colour) = (game.clone(), game.to_move());
    let is_safe = |&point: &Point| {
        if game.position().is_eye(colour, point) || trial.play(Move::Place(point)).is_err() {
            return false;
        }
        let breathes = trial.position().liberties(point).len() >= 2;
        trial.undo();
        breathes
    };
    game.board().points().filter(is_safe).collect()
}

/// The first of a run of ataris that ends in a capture.
fn chase(game: &mut Game, budget: &mut usize) -> Option<Point> {
    let colour = game.to_move();
    let ataris = liberties_of_chains_with(game.position(), colour.other(), 2);
    ataris.into_iter().find(|&point| {
        if *budget == 0 || game.play(Move::Place(point)).is_err() {
            return false;
        }
        *budget -= 1;
        let catches = capture(game).is_none() && cannot_escape(game, budget);
        game.undo();
        catches
    })
}

fn cannot_escape(game: &mut Game, budget: &mut usize) -> bool {
    let Some(&escape) = last_liberties(game.position(), game.to_move()).first() else {
        return false;
    };
    if game.play(Move::Place(escape)).is_err() {
        return true;
    }
    let caught = capture(game).is_some() || chase(game, budget).is_some();
    game.undo();
    caught
}

#[cfg(test)]
mod tests {
    use ranka_rules::{Board, RuleSet};

    use super::*;

    fn after(moves: &str) -> Game {
        let mut game = Game::new(Board::grid(7, 7).unwrap(), RuleSet::Japanese.rules());
        for name in moves.split_whitespace() {
            game.play(game.board().parse_move(name).unwrap()).unwrap();
        }
        game
    }

    fn times_in_200(game: &Game, name: &str) -> usize {
        let wanted = game.board().parse_move(name).unwrap();
        (0..200)
            .filter(|&seed| gentle_move(game, 1, seed) == wanted)
            .count()
    }

    #[test]
    fn it_always_captures_and_mostly_escapes() {
        assert_eq!(times_in_200(&after("A1 A2 G7"), "B1"), 200);
        let escapes = times_in_200(&after("C4 D4 D5 A7 E4"), "D3");
        assert!((120..180).contains(&escapes), "{escapes}");
    }

    #[test]
    fn the_hint_finds_a_double_atari() {
        let game = after("C5 C4 B4 D3 E3 G7 D2 G6");
        let mut played = game.clone();
        played.play(hint(&game)).unwrap();
        assert!(cannot_escape(&mut played, &mut { READING }));
    }

    /// Black's wins in 100 games against level 1.
    fn wins(mut black: impl FnMut(&Game, &mut Rng) -> Move) -> usize {
        let won = |&seed: &u64| {
            let (mut game, mut rng) = (after(""), Rng::with_seed(seed));
            while game.last_captures().is_empty() && game.ending().is_none() {
                let played = match game.to_move() {
                    Colour::Black => black(&game, &mut rng),
                    Colour::White => gentle_move(&game, 1, rng.u64(..)),
                };
                game.play(played).unwrap();
            }
            game.prisoners().black > 0
        };
        (0..100).filter(won).count()
    }

    #[test]
    fn it_loses_to_one_who_minds_ataris_and_beats_one_who_does_not() {
        // All that the lessons teach: capture, escape, and take away liberties.
        let newcomer = wins(|game, rng| {
            let (position, safe) = (game.position(), safe_points(game));
            let mut prey: Vec<_> = chains(position, Colour::White).collect();
            prey.sort_by_key(Vec::len);
            let mut wishes = last_liberties(position, Colour::Black);
            wishes.extend(prey.concat());
            capture(game)
                .or_else(|| wishes.into_iter().find(|point| safe.contains(point)))
                .or_else(|| rng.choice(safe))
                .map_or(Move::Pass, Move::Place)
        });
        let careless = wins(|game, rng| {
            let moves = game.board().points().map(Move::Place);
            let legal: Vec<_> = moves.filter(|&played| game.check(played).is_ok()).collect();
            rng.choice(legal).unwrap_or(Move::Pass)
        });
        let advised = wins(|game, _| hint(game));
        let wins = format!("newcomer {newcomer}, careless {careless}, advised {advised}");
        println!("{wins}");
        assert!(newcomer > 50 && careless <= 25 && advised >= 85, "{wins}");
    }
}
