use ranka_rules::{Colour, Ending, Game, Illegal, KoRule, RuleSet, Rules};

use crate::{game, play};

fn with_ko(ko: KoRule) -> Rules {
    let mut rules = RuleSet::Japanese.rules();
    rules.ko = ko;
    rules
}

fn verdict(game: &Game, name: &str) -> Result<(), Illegal> {
    game.check(game.board().parse_move(name).unwrap())
}

const KO_RULES: [KoRule; 3] = [KoRule::Simple, KoRule::Situational, KoRule::Positional];

/// Kos on rows 8, 5 and 2. Black can take the top and bottom ones, White the middle one.
const THREE_KOS: &str = ".XO.. XO.O. .XO.. .XO.. X.XO. .XO.. .XO.. XO.O. .XO..";
const ROUND_THE_KOS: &str = "C8 B5 C2 B8 C5 B2";

#[test]
fn a_ko_may_be_taken_back_only_after_other_moves() {
    for ko in KO_RULES {
        let mut game = game(THREE_KOS, with_ko(ko), "C8");
        assert_eq!(verdict(&game, "B8"), Err(Illegal::Ko));
        assert_eq!(verdict(&game, "C8"), Err(Illegal::Occupied));
        play(&mut game, "E9 E1");
        assert_eq!(verdict(&game, "B8"), Ok(()));
    }
}

#[test]
fn a_snapback_is_no_ko() {
    let game = game(
        "..X.. OOX.. XX... ..... .....",
        with_ko(KoRule::Positional),
        "A5 B5 A5",
    );
    assert_eq!(game.position().rows()[..3], ["X.X..", "..X..", "XX..."]);
    assert_eq!(
        (
            game.prisoners()[Colour::Black],
            game.prisoners()[Colour::White]
        ),
        (3, 1)
    );
}

#[test]
fn only_superko_forbids_closing_a_triple_ko() {
    let verdicts =
        KO_RULES.map(|ko| verdict(&game(THREE_KOS, with_ko(ko), "C8 B5 C2 B8 C5"), "B2"));
    assert_eq!(
        verdicts,
        [Ok(()), Err(Illegal::Superko), Err(Illegal::Superko)]
    );
}

#[test]
fn only_positional_superko_forbids_sending_two_and_returning_one() {
    let diagram = "..... ..... ...OO .XXOO .X.X.";
    let verdicts = KO_RULES.map(|ko| verdict(&game(diagram, with_ko(ko), "E1 C1"), "D1"));
    assert_eq!(verdicts, [Ok(()), Ok(()), Err(Illegal::Superko)]);
}

#[test]
fn a_triple_ko_that_goes_on_voids_the_game() {
    let mut game = game(THREE_KOS, RuleSet::Japanese.rules(), ROUND_THE_KOS);
    for name in ROUND_THE_KOS.split(' ') {
        assert_eq!(game.ending(), None);
        play(&mut game, name);
    }
    assert_eq!(game.ending(), Some(Ending::Cycle));
    game.undo();
    assert_eq!(game.ending(), None);
}

#[test]
fn only_some_rules_allow_suicide_and_never_of_a_lone_stone() {
    for &rule_set in RuleSet::ALL {
        let mut game = game(".O... O..OO ..OX.", rule_set.rules(), "");
        assert_eq!(verdict(&game, "A3"), Err(Illegal::Suicide));
        if matches!(rule_set, RuleSet::NewZealand | RuleSet::TrompTaylor) {
            play(&mut game, "E1");
            assert_eq!(game.position().rows()[2], "..O..");
            assert_eq!(game.prisoners()[Colour::White], 2);
        } else {
            assert_eq!(verdict(&game, "E1"), Err(Illegal::Suicide));
        }
    }
}

#[test]
fn two_passes_stop_play_until_it_is_resumed() {
    let mut game = game("... ...", RuleSet::Chinese.rules(), "A1 pass pass");
    assert_eq!(game.ending(), Some(Ending::Passes));
    game.resume();
    play(&mut game, "pass");
    assert_eq!(game.ending(), None);
    game.jump_to(0);
    game.jump_to(4);
    assert_eq!(
        game.ending(),
        None,
        "stepping through the game forgot that it was resumed"
    );
    play(&mut game, "pass");
    assert_eq!(game.ending(), Some(Ending::Passes));
}

#[test]
fn under_aga_rules_a_pass_costs_a_stone_and_white_passes_last() {
    let mut game = game("... ...", RuleSet::Aga.rules(), "A1 pass pass");
    assert_eq!(game.ending(), None);
    play(&mut game, "pass");
    assert_eq!(game.ending(), Some(Ending::Passes));
    assert_eq!(
        (
            game.prisoners()[Colour::Black],
            game.prisoners()[Colour::White]
        ),
        (2, 1)
    );
}
