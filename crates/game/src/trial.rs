//! Tries moves from a given position, and keeps nothing.

use ranka_rules::{Colour, Game, Position, RuleSet};

use crate::{
    Refusal, boards,
    lens::chains_and_eyes,
    refusal::require,
    wire::{BoardInfo, Count, ErrorCode, Trial, TrialView},
};

pub fn try_out(trial: &Trial) -> Result<TrialView, Refusal> {
    let board = boards::named(&trial.board)?;
    let mut position = Position::new(board.clone());
    for (colour, names) in Colour::BOTH.into_iter().zip([&trial.black, &trial.white]) {
        for name in names.iter().flatten() {
            let point = board.parse_point(name)?;
            let message = format!("{} is given two stones.", board.name(point));
            require(
                position.stone(point).is_none(),
                ErrorCode::BadPoint,
                &message,
            )?;
            position.set(point, Some(colour));
        }
    }
    let names = trial.moves.iter().flatten();
    let moves: Vec<_> = names
        .map(|name| board.parse_move(name))
        .collect::<Result<_, _>>()?;
    let first = trial.first.map_or(Colour::Black, Colour::from);
    let rules = RuleSet::from(trial.rules.unwrap_or_default()).rules();
    let mut game = Game::from_position(position, first, rules);
    let illegal = moves.into_iter().find_map(|played| game.play(played).err());
    let (chains, eyes) = chains_and_eyes(game.position());
    Ok(TrialView {
        board: BoardInfo::new(&board),
        played: game.turns().len() as u32,
        illegal: illegal.map(Into::into),
        to_move: game.to_move().into(),
        prisoners: game.prisoners().into(),
        chains,
        eyes,
        count: Count::new(&game, &[]),
    })
}
