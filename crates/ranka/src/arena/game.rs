//! One game between two engines, from its opening to its result.

use anyhow::{Context, Result, ensure};
use ranka_engine::{Evaluator, Network, Topology, dead_stones, gtp};
use ranka_rules::{Board, ByColour, Ending, Game, Move, Outcome, Turn};
use ranka_server::outside;

use super::Process;

/// Openings drawn for each one wanted, of which the most even is played.
const DRAWS: usize = 6;

/// The game after a few plausible moves, which differ from seed to seed.
pub fn opening(start: &Game, moves: usize, seed: u64) -> Game {
    let (network, topology) = (Network::built_in(), Topology::new(start.board()));
    let (mut evaluator, mut rng) = (
        Evaluator::new(&network, &topology),
        fastrand::Rng::with_seed(seed),
    );
    let even = evaluator.evaluate(start).area;
    let draw = |_| {
        let mut game = start.clone();
        for _ in 0..moves {
            let played = evaluator.evaluate(&game).sample(&game, 1.3, &mut rng);
            game.play_unchecked(game.to_move(), played);
        }
        ((evaluator.evaluate(&game).area - even).abs(), game)
    };
    (0..DRAWS)
        .map(draw)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(|| start.clone(), |best| best.1)
}

/// GTP cannot send a surface, so an engine must have been started on the right one.
pub fn check_board(engine: &mut Process, board: &Board) -> Result<()> {
    if board.as_grid().is_some() {
        return Ok(());
    }
    if engine.ask("known_command ranka-neighbours")? != "true" {
        let command = engine.name();
        eprintln!("warning: \"{command}\" cannot say which board it has, so that is not checked");
        return Ok(());
    }
    ensure!(
        engine.ask("ranka-neighbours")? == gtp::neighbours(board),
        "\"{}\" has another board: give it the same --board and --points as the match",
        engine.name()
    );
    Ok(())
}

/// Plays `game` to its end. An illegal move forfeits it; an engine that fails is an error.
pub fn play_game(
    game: &mut Game,
    mut players: ByColour<&mut Process>,
    referee: Option<&mut Process>,
) -> Result<Outcome> {
    set_up(players.black, game)?;
    set_up(players.white, game)?;
    // Only engines that never pass get this far.
    let move_limit = 4 * game.board().point_count() + 20;
    while game.ending().is_none() && game.turns().len() < move_limit {
        let colour = game.to_move();
        let answer = players[colour].ask(&format!("genmove {}", colour.letter()))?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Outcome::Resignation(colour.other()));
        }
        let played = game
            .board()
            .parse_move(&answer)
            .ok()
            .filter(|&played| game.check(played).is_ok());
        let Some(played) = played else {
            eprintln!(
                "warning: \"{}\" forfeits with the illegal move {answer:?}",
                players[colour].name()
            );
            return Ok(Outcome::Forfeit(colour.other()));
        };
        game.play_unchecked(colour, played);
        tell(players[colour.other()], game, Turn { colour, played })?;
    }
    if game.ending() == Some(Ending::Cycle) {
        return Ok(Outcome::Void);
    }
    let Some(referee) = referee else {
        return Ok(game
            .count(&dead_stones(&Network::built_in(), game))
            .outcome());
    };
    // Shown the closing passes, some engines take the game as over with every stone alive.
    let mut before_passes = game.clone();
    while before_passes
        .turns()
        .next_back()
        .is_some_and(|turn| turn.played == Move::Pass)
    {
        before_passes.undo();
    }
    set_up(referee, &before_passes)?;
    let names = referee.ask("final_status_list dead")?;
    let dead: Result<Vec<_>, _> = names
        .split_whitespace()
        .map(|name| game.board().parse_point(name))
        .collect();
    Ok(game
        .count(&dead.context("the referee's list of dead stones")?)
        .outcome())
}

fn set_up(engine: &mut Process, game: &Game) -> Result<()> {
    if let Some(grid) = game.board().as_grid() {
        engine.ask(&outside::size_command(grid))?;
    }
    engine.ask("clear_board")?;
    engine.ask(&format!("komi {}", game.komi()))?;
    if game.handicap() > 0 {
        let mut start = game.clone();
        start.jump_to(0);
        let stones = start.position().stones();
        let names = Vec::from_iter(stones.map(|(point, _)| game.board().name(point)));
        engine.ask(&format!("set_free_handicap {}", names.join(" ")))?;
    }
    game.turns().try_for_each(|turn| tell(engine, game, turn))
}

fn tell(engine: &mut Process, game: &Game, turn: Turn) -> Result<()> {
    engine.ask(&outside::play_command(game.board(), turn))?;
    Ok(())
}
