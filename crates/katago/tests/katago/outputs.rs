//! The seeded networks' outputs, against KataGo's.

use ranka_katago::{Customs, Model, Precision, Runner, Tax, View};
use ranka_rules::{Board, Game, KoRule, RuleSet};
use ranka_tensor::Kernels;

use crate::writer::network;

/// A line for each case: the version, symmetry, rules, board and moves; and after `=` what KataGo
/// 1.17.2 gave for `kata-raw-nn` with komi 6.5 and optimism 0.2. That is White's win, the lead,
/// and the sums over points of the policy and of the ownership times the sine of the index.
const CASES: &str = include_str!("katago-1.17.2.txt");

fn start(rules: &str, size: &str) -> (Game, Customs) {
    let mut chosen = match rules {
        "japanese" => RuleSet::Japanese,
        "new-zealand" => RuleSet::NewZealand,
        "aga-button" => RuleSet::Aga,
        "stone-scoring" => RuleSet::Chinese,
        other => panic!("{other}"),
    }
    .rules();
    chosen.pass_stones = false;
    let mut customs = Customs {
        button: rules == "aga-button",
        ..Customs::of(chosen)
    };
    if rules == "stone-scoring" {
        (chosen.ko, customs.tax) = (KoRule::Simple, Tax::All);
    }
    let mut game = Game::new(Board::from_grid(size.parse().unwrap()), chosen);
    game.set_komi(6.5);
    (game, customs)
}

fn wavy_sum(values: &[f32]) -> f32 {
    let terms = values
        .iter()
        .enumerate()
        .map(|(index, value)| value * (index as f32).sin());
    terms.filter(|term| !term.is_nan()).sum()
}

#[test]
fn outputs_are_katagos() {
    assert!(CASES.lines().count() >= 20);
    for line in CASES.lines() {
        let (case, expected) = line.split_once(" = ").unwrap();
        let words: Vec<_> = case.split(' ').collect();
        let (version, symmetry) = (words[0].parse().unwrap(), words[1].parse().unwrap());
        let (mut game, customs) = start(words[2], words[3]);
        for name in &words[4..] {
            game.play(game.board().parse_move(name).unwrap()).unwrap();
        }
        for (precision, tolerance) in [(Precision::Float, 1e-3), (Precision::Int16, 0.05)] {
            let model = Model::read(&network(version, true)[..], Some(precision)).unwrap();
            for kernels in Kernels::available() {
                let output = Runner::new(kernels).run(
                    &model,
                    &game,
                    customs,
                    View {
                        symmetry,
                        optimism: 0.2,
                    },
                );
                let found = [
                    output.win,
                    output.lead,
                    wavy_sum(&output.policy),
                    wavy_sum(&output.ownership),
                ];
                for (found, expected) in found.iter().zip(expected.split(' ')) {
                    let gap = found - expected.parse::<f32>().unwrap();
                    assert!(
                        gap.abs() < tolerance,
                        "{precision:?} {}: {found} in {line}",
                        kernels.name()
                    );
                }
            }
        }
    }
}
