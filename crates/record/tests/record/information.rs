use ranka_rules::{Colour, RuleSet};

use crate::{reading, record, warnings};

#[test]
fn komi_is_in_points_however_it_was_written() {
    for (properties, komi) in [
        ("", None),
        ("KM[]", None),
        ("KM[none]", None),
        ("KM[NaN]", None),
        ("KM[0.50]", Some(0.5)),
        ("KM[-59.5]", Some(-59.5)),
        ("KM[100]", Some(100.0)),
        ("KM[6,5]", Some(6.5)),
        ("KM[5 1/2]", Some(5.5)),
        ("KM[６目半]", Some(6.5)),
        ("KM[7.5 points]", Some(7.5)),
        ("KM[650]", Some(6.5)),
        ("KM[3.75]RU[Chinese]", Some(7.5)),
        ("KM[375]AP[GNU Go:3.8]AP[foxwq]", Some(7.5)),
        ("KM[350]RU[Chinese]AP[foxwq]", Some(7.0)),
        ("KM[50]AP[foxwq]", Some(0.5)),
        ("KM[7.5]RU[Chinese]AP[foxwq]", Some(7.5)),
    ] {
        assert_eq!(
            record(format!("(;GM[1]{properties})")).komi(),
            komi,
            "{properties}"
        );
    }
}

#[test]
fn handicap_comes_from_its_count_or_its_stones() {
    use Colour::{Black, White};
    for (nodes, handicap, first) in [
        ("HA[2]AB[cc][gg];W[ee]", 2, White),
        ("HA[2]AB[cc][gg]", 2, White),
        ("HA[2];AB[cc][gg];W[ee]", 2, White),
        ("AB[cc][gg][cg];W[ee]", 3, White),
        ("HA[3];B[cc];B[gg];B[cg];W[ee]", 3, Black),
        ("HA[0];B[cc];B[gg];B[cg];W[ee]", 3, Black),
        ("HA[2];B[cc];W[];B[gg];W[ee]", 2, Black),
        ("HA[1];B[cc];W[ee]", 0, Black),
        ("HA[999];B[cc];W[ee]", 0, Black),
        ("AB[cc][gg]AW[aa];W[ee]", 0, White),
        ("AB[cc][gg];B[aa];W[ee]", 0, Black),
        ("AB[cc]PL[W]", 0, White),
    ] {
        let record = record(format!("(;SZ[9]{nodes})"));
        assert_eq!(
            (record.handicap(), record.first_player()),
            (handicap, first),
            "{nodes}"
        );
        assert_eq!(record.game().handicap(), handicap);
    }
    assert!(warnings(&reading("(;HA[4];W[aa])")).contains("places no stones"));
    assert_eq!(warnings(&reading("(;HA[2];AB[cc][gg];W[aa])")), "");
}

#[test]
fn rules_and_results_are_recognised_in_their_usual_spellings() {
    for (name, rule_set) in [
        ("JP", Some(RuleSet::Japanese)),
        ("chinese", Some(RuleSet::Chinese)),
        ("Tromp/Taylor", Some(RuleSet::TrompTaylor)),
        ("New Zealand", Some(RuleSet::NewZealand)),
        ("GOE", None),
    ] {
        assert_eq!(record(format!("(;RU[{name}])")).rule_set(), rule_set);
    }
    for (written, result) in [
        ("B+3.50", "B+3.5"),
        ("W+4.25", "W+8.5"),
        ("W+Resign", "W+R"),
        ("w + time", "W+T"),
        ("W+Illegal", "W+F"),
        ("Draw", "0"),
        ("?", ""),
    ] {
        let outcome = record(format!("(;RE[{written}])")).result();
        assert_eq!(outcome.map(|o| o.to_string()).unwrap_or_default(), result);
    }
}

#[test]
fn information_follows_the_main_line_and_is_one_line() {
    let record = record("(;PB[ ];B[aa](;PB[ Grey\r\nHe\\\nron\\: 1 ]W[bb])(;PW[wren]W[cc]))");
    assert_eq!(record.player(Colour::Black).unwrap(), "Grey Heron: 1");
    assert_eq!(record.player(Colour::White), None);
}

#[test]
fn dead_stones_are_those_under_the_last_territory_marks() {
    let game = "(;SZ[5]AB[ca:ce][ee]AW[aa][da:de]";
    let marked = record(format!("{game};B[]TB[aa:be]TW[ea:ee];W[])"));
    let dead = marked.marked_dead().unwrap();
    assert_eq!(
        dead.iter()
            .map(|&p| marked.board().name(p))
            .collect::<Vec<_>>(),
        ["A5", "E1"]
    );
    assert_eq!(record(format!("{game})")).marked_dead(), None);
    assert_eq!(record(format!("{game}TB[aa];B[bb])")).marked_dead(), None);
}
