//! A game as the GTP commands that set it up.

use ranka_rules::{
    Board, Colour, Game, Grid, HandicapBonus, KoRule, Move, Position, Rules, Scoring, Turn,
};

#[derive(Debug, Default, PartialEq)]
pub(super) struct Script {
    /// From the board's size to the stones before the first move.
    pub opening: Vec<String>,
    pub moves: Vec<String>,
}

pub fn size_command(grid: Grid) -> String {
    match (grid.width(), grid.height()) {
        (width, height) if width == height => format!("boardsize {width}"),
        (width, height) => format!("rectangular_boardsize {width} {height}"),
    }
}

pub fn play_command(board: &Board, turn: Turn) -> String {
    format!(
        "play {} {}",
        turn.colour.letter(),
        board.move_name(turn.played)
    )
}

/// Spelled out, since KataGo's names for rule sets differ from ours in their ko rules.
fn rules_command(rules: Rules) -> String {
    let ko = match rules.ko {
        KoRule::Simple => "SIMPLE",
        KoRule::Situational => "SITUATIONAL",
        _ => "POSITIONAL",
    };
    let (scoring, tax) = match rules.scoring {
        Scoring::Territory => ("TERRITORY", "SEKI"),
        _ => ("AREA", "NONE"),
    };
    let bonus = match rules.handicap_bonus {
        HandicapBonus::EveryStone => "N",
        HandicapBonus::AllButFirst => "N-1",
        _ => "0",
    };
    let suicide = rules.suicide;
    format!(
        r#"kata-set-rules {{"ko":"{ko}","scoring":"{scoring}","tax":"{tax}","suicide":{suicide},"whiteHandicapBonus":"{bonus}","friendlyPassOk":true}}"#
    )
}

fn stones(position: &Position, handicap: usize) -> Vec<String> {
    let (board, stones) = (position.board(), Vec::from_iter(position.stones()));
    let are_black = stones.iter().all(|&(_, colour)| colour == Colour::Black);
    if handicap >= 2 && stones.len() == handicap && are_black {
        let names = Vec::from_iter(stones.iter().map(|&(point, _)| board.name(point)));
        return vec![format!("set_free_handicap {}", names.join(" "))];
    }
    let place = |(point, colour)| {
        play_command(
            board,
            Turn {
                colour,
                played: Move::Place(point),
            },
        )
    };
    stones.into_iter().map(place).collect()
}

impl Script {
    /// Sets up the position `from` moves into the game, and plays the rest.
    pub fn new(game: &Game, grid: Grid, from: usize, takes_rules: bool) -> Script {
        let mut start = game.clone();
        start.jump_to(from);
        let mut opening = vec![size_command(grid), "clear_board".into()];
        opening.extend(takes_rules.then(|| rules_command(game.rules())));
        opening.push(format!("komi {}", game.komi()));
        opening.extend(stones(start.position(), game.handicap()));
        let moves = game
            .turns()
            .skip(from)
            .map(|turn| play_command(game.board(), turn));
        Script {
            opening,
            moves: moves.collect(),
        }
    }
}

#[test]
fn handicap_stones_are_sent_as_such_and_passes_as_moves() {
    let sgf = b"(;SZ[19]HA[2]KM[0.5]AB[dd][pp];W[ii];B[];W[hc])";
    let game = ranka_record::read(sgf).unwrap().record.game();
    let script = Script::new(&game, game.board().as_grid().unwrap(), 0, false);
    assert_eq!(
        script.opening,
        [
            "boardsize 19",
            "clear_board",
            "komi 0.5",
            "set_free_handicap D16 Q4"
        ]
    );
    assert_eq!(script.moves, ["play W J11", "play B pass", "play W H17"]);
}
