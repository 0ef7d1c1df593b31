use ranka_record::{ErrorKind, Node, NodeId, Record};
use ranka_rules::{Board, Colour, Game, Move, Outcome, RuleSet};

use crate::replay::random_record;
use crate::{reading, record, warnings};

fn assert_same_tree(a: Node, b: Node) {
    let kept = |node: Node| -> Vec<_> {
        node.properties()
            .filter(|p| !["GM", "FF", "CA"].contains(&p.name()))
            .cloned()
            .collect()
    };
    assert_eq!(kept(a), kept(b));
    assert_eq!(a.children().len(), b.children().len());
    a.children()
        .zip(b.children())
        .for_each(|(a, b)| assert_same_tree(a, b));
}

#[test]
fn an_old_file_is_written_as_standard_utf8() {
    let old =
        record(b"(FF[3]CA[latin1]SiZe[5:7]PB[H\xE9ron]XY[a][]LB[aa:1\\:2](;B[aa])(;B[pass]))");
    assert_eq!(
        old.to_sgf(),
        "(;GM[1]FF[4]CA[UTF-8]SZ[5:7]PB[Héron]XY[a][]LB[aa:1\\:2]\n(;B[aa])\n(;B[]))\n"
    );
}

#[test]
fn any_tree_and_any_text_come_back_unchanged() {
    let mut random = fastrand::Rng::with_seed(2);
    let pieces = [
        "]", "[", "\\", ":", ";B[aa]", ")", "(", "\n", "\r", " ", "x", "碁", "CA[Big5]", "\u{1B}$B",
    ];
    for _ in 0..30 {
        let mut original = random_record(&mut random);
        for id in original.nodes().map(Node::id).collect::<Vec<_>>() {
            let text: String = (0..random.usize(..6))
                .map(|_| random.choice(pieces).unwrap())
                .collect();
            original.set_comment(id, &text);
            original
                .set_property(id, random.choice(["LB", "ZZ"]).unwrap(), &[&text, ""])
                .unwrap();
        }
        let again = reading(original.to_sgf());
        assert_eq!(warnings(&again), "");
        assert_same_tree(original.root(), again.record.root());
    }
}

#[test]
fn text_that_looks_like_a_charset_shift_stays_text() {
    let mut original = record("(;SZ[9];B[aa])");
    original.set_comment(NodeId::ROOT, "\u{1B}$B");
    assert_same_tree(original.root(), record(original.to_sgf()).root());
}

#[test]
fn a_played_game_comes_back_with_its_information() {
    let board = Board::grid(9, 13).unwrap();
    for &rule_set in RuleSet::ALL {
        let mut game = Game::new(board.clone(), rule_set.rules());
        game.set_komi(3.75);
        game.place_handicap(&board.as_grid().unwrap().fixed_handicap(3).unwrap())
            .unwrap();
        game.play(board.parse_move("J13").unwrap()).unwrap();
        game.play(Move::Pass).unwrap();
        let mut original = Record::from_game(&game).unwrap();
        original.set_rule_set(rule_set);
        original.set_player(Colour::White, "wren];B[aa");
        original.set_result(Some(Outcome::Points(Colour::White, 2.5)));

        let again = record(original.to_sgf());
        assert_eq!(again.rule_set(), Some(rule_set));
        assert_eq!(again.player(Colour::White).unwrap(), "wren];B[aa");
        assert_eq!(again.result(), Some(Outcome::Points(Colour::White, 2.5)));
        assert!(again.turns().eq(game.turns()));
        assert_eq!(again.game().count(&[]), game.count(&[]));
    }
}

#[test]
fn what_could_not_be_written_is_refused() {
    let mut record = record("(;SZ[9])");
    for name in ["", "c", "A]B", "SZ", "B"] {
        assert!(
            record.set_property(NodeId::ROOT, name, &["1"]).is_err(),
            "{name}"
        );
    }
    let pair = Board::graph(&[vec![1], vec![0]], &[]).unwrap();
    assert_eq!(
        Record::new(pair).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}
