//! A game in text: its board, how it stands, and what may be typed.

use ranka_game::wire::{Colour, GameView, Phase, ResultReason, ResultView};

fn name(colour: Colour) -> String {
    ranka_rules::Colour::from(colour).to_string()
}

fn symbols(view: &GameView) -> Vec<char> {
    let mut stones = vec![None; view.board.point_names.len()];
    for node in &view.nodes {
        node.removed
            .iter()
            .for_each(|stone| stones[stone.point as usize] = None);
        node.added
            .iter()
            .for_each(|stone| stones[stone.point as usize] = Some(stone.colour));
    }
    let count = view.count.as_ref();
    let symbol = |(point, stone): (u32, Option<Colour>)| {
        let is_dead = count.is_some_and(|count| count.dead.contains(&point));
        match (
            stone,
            count.and_then(|count| count.territory[point as usize]),
        ) {
            (Some(Colour::Black), _) => {
                if is_dead {
                    'x'
                } else {
                    'X'
                }
            }
            (Some(Colour::White), _) => {
                if is_dead {
                    'o'
                } else {
                    'O'
                }
            }
            (None, Some(Colour::Black)) => 'b',
            (None, Some(Colour::White)) => 'w',
            (None, None) if view.board.star_points.contains(&point) => '+',
            (None, None) => '.',
        }
    };
    (0..).zip(stones).map(symbol).collect()
}

/// The last stone is in brackets.
pub fn board(view: &GameView) -> String {
    let (width, symbols) = (view.board.width as usize, symbols(view));
    let last = view.nodes.last().and_then(|node| node.r#move?.point);
    let last = last.map(|point| point as usize);
    let columns = view.board.point_names[..width].iter();
    let columns = columns.map(|name| format!("{:^3}", name.trim_end_matches(char::is_numeric)));
    let letters = format!("   {}", columns.collect::<String>().trim_end());
    let cell = |point: usize| match symbols[point] {
        symbol if Some(point) == last => format!("({symbol})"),
        symbol => format!(" {symbol} "),
    };
    let rows = (0..view.board.height as usize).map(|row| {
        let number = view.board.height as usize - row;
        let cells: String = (row * width..(row + 1) * width).map(cell).collect();
        format!("{number:>2} {cells} {number}\n")
    });
    format!("{letters}\n{}{letters}", rows.collect::<String>())
}

fn verdict(result: &ResultView) -> String {
    let how = match (result.winner, result.reason, result.margin) {
        (None, ResultReason::Draw, _) => "A draw".to_owned(),
        (None, ..) => "No result".to_owned(),
        (Some(winner), _, Some(margin)) => format!("{} wins by {margin}", name(winner)),
        (Some(winner), ..) => format!("{} wins by resignation", name(winner)),
    };
    format!("{how} ({}).", result.text)
}

pub fn status(view: &GameView) -> String {
    let mut lines = Vec::new();
    if let Some(count) = &view.count {
        let (black, white) = (count.score.black.total, count.score.white.total);
        lines.push(format!(
            "Black has {black} points, and White {white} with komi."
        ));
        if view.result.is_none() {
            lines.push(format!("If you accept: {}", verdict(&count.result)));
        }
    } else if let Some((node, at)) = view.nodes.last().zip(view.moves.last()) {
        let colour = node.r#move.map_or(view.first, |played| played.colour);
        let (black, white) = (node.prisoners.black, node.prisoners.white);
        lines.push(format!(
            "Move {}: {} {at}. Black has taken {black}, and White {white}.",
            node.move_number,
            name(colour)
        ));
    } else {
        let rules = ranka_rules::RuleSet::from(view.rules.unwrap_or_default()).name();
        lines.push(format!(
            "{}: {rules} rules, komi {}.",
            view.title,
            view.komi.unwrap_or_default()
        ));
    }
    lines.extend(view.result.as_ref().map(verdict));
    lines.join("\n")
}

pub fn prompt(view: &GameView) -> String {
    match (view.phase, view.to_move) {
        (Phase::Counting, _) => "Count".to_owned(),
        (_, Colour::Black) => "Black (X)".to_owned(),
        (_, Colour::White) => "White (O)".to_owned(),
    }
}

pub fn help(view: &GameView) -> &'static str {
    match view.phase {
        Phase::Placing => "Type a point such as B2 for each handicap stone, or undo, or quit.",
        Phase::Counting => {
            "Dead stones are x and o, and territory is b and w. Type a stone's point to change whether \
             it is dead,\nor accept, or resume to play on."
        }
        _ => "Type a point such as B2, or pass, undo, resign or quit.",
    }
}
