use ranka_record::{NodeId, Record};
use ranka_rules::{Board, Colour, Move, RuleSet, Turn};

use crate::record;

fn check(nodes: &str, rows: &str) {
    assert_eq!(
        record(format!("(;{nodes})"))
            .game()
            .position()
            .rows()
            .join(" "),
        rows,
        "{nodes}"
    );
}

#[test]
fn moves_are_played_legal_or_not() {
    check("SZ[3]B[aa];W[aa]", "O.. ... ...");
    check("SZ[3];B[aa];B[bb];B[cc]", "X.. .X. ..X");
    check("SZ[3]AW[ab][bb][ca];B[aa];B[ba]", "..O OO. ...");
    check("SZ[4:2]AB[aa][bb]AW[ba][cb][da];B[ca];W[ba]", "XO.O .XO.");
}

#[test]
fn setup_applies_in_any_node_and_captures_nothing() {
    check("SZ[3]AB[cb:aa];AE[ba:bb]AW[cc]", "X.X X.X ..O");
    check("SZ[3]AW[aa]AB[ab][ba]", "OX. X.. ...");
    check("SZ[3];B[ab]AW[aa]AB[ba]", ".X. X.. ...");
}

#[test]
fn prisoners_survive_setup_and_pass_stones_follow_the_rules_asked_for() {
    let record = record("(;SZ[3]RU[AGA];B[ab];W[aa];B[ba];AW[cc];W[])");
    assert_eq!(record.game().prisoners()[Colour::Black], 2);
    let game = record.game_at(record.end().id(), RuleSet::Japanese.rules());
    assert_eq!(
        (game.prisoners()[Colour::Black], game.passes_in_a_row()),
        (1, 1)
    );
}

/// A bushy tree on a small board, full of captures, suicides and replaced stones.
pub fn random_record(random: &mut fastrand::Rng) -> Record {
    let board = Board::grid(random.usize(2..5), random.usize(2..5)).unwrap();
    let mut record = Record::new(board.clone()).unwrap();
    let mut ids = vec![NodeId::ROOT];
    for _ in 0..80 {
        let parent = ids[random.usize(ids.len().saturating_sub(3)..ids.len())];
        let colour = Colour::BOTH[random.usize(..2)];
        let played = board
            .point(random.usize(..=board.point_count()))
            .map_or(Move::Pass, Move::Place);
        let id = match random.u8(..10) {
            0 => record.add_node(parent),
            _ => record.add_move(parent, Turn { colour, played }),
        };
        if random.u8(..8) == 0 {
            let stones = [Some(Colour::Black), Some(Colour::White), None];
            record.set_setup(
                id,
                stones.map(|stone| (random.choice(board.points()).unwrap(), stone)),
            );
            record.set_stated_player(id, colour);
        }
        ids.push(id);
    }
    record
}

#[test]
fn each_step_leads_from_the_parents_position_to_the_nodes() {
    let mut random = fastrand::Rng::with_seed(1);
    let rules = RuleSet::Japanese.rules();
    for _ in 0..20 {
        let record = random_record(&mut random);
        let replay = record.replay();
        for node in record.nodes().skip(1) {
            let stones = |id| {
                record
                    .game_at(id, rules)
                    .position()
                    .stones()
                    .collect::<Vec<_>>()
            };
            let (before, after) = (stones(node.parent().unwrap().id()), stones(node.id()));
            let only_in = |a: &[_], b: &[_]| {
                a.iter()
                    .filter(|s| !b.contains(*s))
                    .copied()
                    .collect::<Vec<_>>()
            };
            let (step, game) = (replay.step(node.id()), record.game_at(node.id(), rules));
            assert_eq!(step.added, only_in(&after, &before));
            assert_eq!(step.removed, only_in(&before, &after));
            assert_eq!(
                (step.prisoners, step.to_move),
                (game.prisoners(), game.to_move())
            );
            let path = std::iter::successors(Some(node), |node| node.parent());
            assert_eq!(step.moves, path.filter_map(|node| node.turn()).count());
        }
    }
}
