use ranka_rules::{Board, Colour, Game, HandicapError, RuleSet, Scoring};

use crate::{draw, game, play};

/// The results in the order Japanese, Chinese, AGA, Korean, New Zealand, Tromp-Taylor.
fn under_every_rule_set(result: impl Fn(RuleSet) -> String) -> String {
    RuleSet::ALL
        .iter()
        .map(|&rule_set| result(rule_set))
        .collect::<Vec<_>>()
        .join(" ")
}

fn results(diagram: &str, komi: f64) -> String {
    under_every_rule_set(|rule_set| {
        let mut game = game(diagram, rule_set.rules(), "");
        game.set_komi(komi);
        game.count(&draw(diagram).1).outcome().to_string()
    })
}

#[test]
fn a_dead_stone_is_a_prisoner_only_under_territory_rules() {
    // Black has 10 points, 5 stones and a prisoner; White has 5 points and 5 stones.
    assert_eq!(
        results("..XO. o.XO. ..XO. ..XO. ..XO.", 5.0),
        "B+1 0 0 B+1 0 0"
    );
}

#[test]
fn points_that_reach_both_colours_or_neither_are_nobodys() {
    assert_eq!(results("X.O X.O X.O", 0.5), ["W+0.5"; 6].join(" "));
    assert_eq!(results("... ... ...", 0.0), ["0"; 6].join(" "));
}

#[test]
fn eyes_in_a_seki_count_only_under_area_rules() {
    // The top groups have an eye each, Black's of two points. Below, each side has 6 points.
    let diagram = "..X.O.OX XXXXOOOX OOOOXXXX ...OX... ...OX...";
    assert_eq!(results(diagram, 0.0), "0 B+3 B+3 0 B+3 B+3");
}

#[test]
fn white_is_compensated_for_handicap_stones_as_each_rule_set_says() {
    let results = under_every_rule_set(|rule_set| {
        let board = Board::grid(7, 4).unwrap();
        let mut game = Game::new(board.clone(), rule_set.rules());
        game.set_komi(0.5);
        game.place_handicap(&["D1", "D2", "D3"].map(|name| board.parse_point(name).unwrap()))
            .unwrap();
        play(&mut game, "E1 D4 E2 pass E3 pass E4 pass pass");
        game.count(&[]).outcome().to_string()
    });
    assert_eq!(results, "B+3.5 B+0.5 B+1.5 B+3.5 B+3.5 B+3.5");
}

#[test]
fn pass_stones_make_territory_and_area_counts_agree() {
    for moves in [
        "C1 D1 C2 D2 C3 D3 pass pass",
        "C1 D1 C2 D2 C3 D3 A2 pass pass pass",
    ] {
        let mut game = game("...... ...... ......", RuleSet::Aga.rules(), moves);
        let by_area = game.count(&[]);
        let mut rules = game.rules();
        rules.scoring = Scoring::Territory;
        game.set_rules(rules);
        assert_eq!(game.count(&[]).lead(), by_area.lead(), "{moves}");
    }
}

#[test]
fn naming_one_stone_of_a_chain_takes_the_whole_chain_off() {
    let game = game("OO.X. ...X. ...X.", RuleSet::Japanese.rules(), "");
    let count = game.count(&[game.board().parse_point("B3").unwrap()]);
    assert_eq!(
        (
            count.prisoners[Colour::Black],
            count.territory[Colour::Black]
        ),
        (2, 12)
    );
}

#[test]
fn a_handicap_needs_distinct_points_on_an_empty_board() {
    let mut game = game(".. ..", RuleSet::Chinese.rules(), "");
    let points: Vec<_> = game.board().points().collect();
    assert_eq!(game.place_handicap(&points[..1]), Err(HandicapError::Count));
    assert_eq!(game.place_handicap(&points), Err(HandicapError::Count));
    assert_eq!(
        game.place_handicap(&[points[0]; 2]),
        Err(HandicapError::Repeated)
    );
    assert_eq!(game.place_handicap(&points[..2]), Ok(()));
    assert_eq!((game.handicap(), game.to_move()), (2, Colour::White));
    assert_eq!(
        game.place_handicap(&points[2..]),
        Err(HandicapError::NotEmpty)
    );
}

#[test]
fn each_rule_set_has_its_usual_komi() {
    let komi = |handicap| under_every_rule_set(|rule_set| rule_set.komi(handicap).to_string());
    assert_eq!(komi(0), "6.5 7.5 7.5 6.5 7 7.5");
    assert_eq!(komi(4), "0.5 0.5 0.5 0.5 0 0.5");
}
