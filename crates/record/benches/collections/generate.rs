//! Seeded games of legal moves. Of every ten, five are bare as in a database of professional games,
//! four have a server's clock and chat, and one is a review with comments, markup and variations.

use fastrand::Rng;
use ranka_record::{Mark, NodeId, Record, Shape};
use ranka_rules::{Board, Colour, Game, Move, Point, RuleSet, Turn};

const NAMES: [&str; 6] = [
    "heron",
    "Wren Müller",
    "山田太郎",
    "김하늘",
    "王小明",
    "kite_1987",
];
const REMARKS: [&str; 4] = [
    "heron [3k]: have a good game",
    "This is too slow: the corner is still open, and White takes the last big point.",
    "黒はここで手を抜けない。\n白が先手を取る。",
    "Better is A, when the cut (B) no longer works.",
];

/// Endless games, as SGF.
pub fn games() -> impl Iterator<Item = String> {
    let mut random = Rng::with_seed(7);
    let kinds = (0..10).cycle();
    kinds.map(move |kind| record(kind, &mut random).to_sgf())
}

fn record(kind: usize, random: &mut Rng) -> Record {
    let board = Board::grid(19, 19).unwrap();
    let mut record = Record::new(board.clone()).unwrap();
    let date = format!("{}-0{}-1{kind}", random.u32(1950..2026), random.u32(1..10));
    for (name, text) in [
        ("PB", random.choice(NAMES).unwrap()),
        ("PW", random.choice(NAMES).unwrap()),
        ("BR", "3k"),
        ("WR", "2d"),
        ("KM", "6.5"),
        ("RU", "Japanese"),
        ("RE", "W+R"),
        ("DT", &date),
        ("EV", "The club's spring league"),
        ("TM", "1800"),
    ] {
        record.set_property(NodeId::ROOT, name, &[text]).unwrap();
    }

    let mut game = Game::new(board, RuleSet::Japanese.rules());
    let (mut id, mut forks) = (NodeId::ROOT, Vec::new());
    for number in 0..random.usize(120..300) {
        if kind == 9 && random.usize(..15) == 0 {
            forks.push((id, game.clone()));
        }
        let colour = game.to_move();
        id = play(&mut record, id, &mut game, random);
        if (5..9).contains(&kind) {
            let left = format!("{:.3}", 1800.0 - 5.5 * number as f64 - random.f64());
            let name = if colour == Colour::Black { "BL" } else { "WL" };
            record.set_property(id, name, &[&left]).unwrap();
        }
        if kind >= 5 && random.usize(..if kind == 9 { 4 } else { 50 }) == 0 {
            annotate(&mut record, id, kind == 9, random);
        }
    }
    for (mut id, mut game) in forks {
        for _ in 0..random.usize(2..12) {
            id = play(&mut record, id, &mut game, random);
        }
        annotate(&mut record, id, true, random);
    }
    record
}

fn play(record: &mut Record, parent: NodeId, game: &mut Game, random: &mut Rng) -> NodeId {
    let colour = game.to_move();
    loop {
        let played = Move::Place(Point::new(random.usize(..361)));
        if game.play(played).is_ok() {
            return record.add_move(parent, Turn { colour, played });
        }
    }
}

fn annotate(record: &mut Record, id: NodeId, with_marks: bool, random: &mut Rng) {
    record.set_comment(id, random.choice(REMARKS).unwrap());
    if with_marks {
        let [a, b, c] = [0, 120, 240].map(|first| Point::new(first + random.usize(..120)));
        let label = |at, text: &str| Mark::Label(at, text.to_owned());
        let marks = [
            label(a, "A"),
            label(b, "B"),
            Mark::Shape(c, Shape::Triangle),
        ];
        record.set_marks(id, &marks);
    }
}
