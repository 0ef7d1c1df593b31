mod boards;
mod counting;
mod gnugo;
mod influence;
mod legality;
mod life;
mod naive;
mod properties;
mod real_games;
mod seki;

use std::io::Write;

use ranka_rules::{Board, Colour, Game, Point, Position, Rules};

/// A position drawn as rows with spaces between them. Lower-case stones are dead.
fn draw(diagram: &str) -> (Position, Vec<Point>) {
    let rows: Vec<_> = diagram.split_whitespace().collect();
    assert!(
        rows.iter().all(|row| row.len() == rows[0].len()),
        "ragged diagram: {diagram}"
    );
    let board = Board::grid(rows[0].len(), rows.len()).unwrap();
    let (mut position, mut dead) = (Position::new(board.clone()), Vec::new());
    for (point, symbol) in board.points().zip(rows.concat().chars()) {
        match symbol {
            'X' | 'x' => position.set(point, Some(Colour::Black)),
            'O' | 'o' => position.set(point, Some(Colour::White)),
            _ => {}
        }
        dead.extend(matches!(symbol, 'x' | 'o').then_some(point));
    }
    (position, dead)
}

/// The game after some moves from a diagram, Black first.
fn game(diagram: &str, rules: Rules, moves: &str) -> Game {
    let mut game = Game::from_position(draw(diagram).0, Colour::Black, rules);
    play(&mut game, moves);
    game
}

fn play(game: &mut Game, moves: &str) {
    for name in moves.split_whitespace() {
        let played = game.board().parse_move(name).unwrap();
        game.play(played)
            .unwrap_or_else(|why| panic!("{name} in {moves}: {why}"));
    }
}

/// Goes round the test harness, which would swallow `eprintln!`.
fn skipped(what: &str) {
    let line = format!("SKIPPED: {what}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}
