//! The largest difference between the two programs' `kata-raw-nn`.

use std::collections::BTreeMap;
use std::path::Path;

use ranka_engine::{Evaluator, Network, Precision, Topology};
use ranka_rules::{Board, Colour, Game, Move, RuleSet};

use crate::engines::{Engine, KataGo, ranka};
use crate::{Args, Result};

const SIZES: [(usize, usize); 10] = [
    (19, 19),
    (19, 19),
    (13, 13),
    (9, 9),
    (9, 9),
    (7, 7),
    (5, 5),
    (19, 9),
    (6, 14),
    (2, 3),
];
const RULES: [&str; 11] = [
    "chinese",
    "chinese-kgs",
    "japanese",
    "aga",
    "aga-button",
    "new-zealand",
    "tromp-taylor",
    "stone-scoring",
    "ancient-territory",
    r#"{"ko":"SITUATIONAL","scoring":"TERRITORY","tax":"NONE","suicide":true,"whiteHandicapBonus":"N"}"#,
    r#"{"ko":"SIMPLE","scoring":"AREA","tax":"SEKI","suicide":true}"#,
];
const TOLERANCES: [(Precision, f32); 2] = [(Precision::Float, 0.001), (Precision::Int16, 0.02)];
const HELD_TO_THEM: [&str; 6] = [
    "policy",
    "policyPass",
    "whiteWin",
    "whiteLoss",
    "noResult",
    "whiteOwnership",
];

/// A game of the built-in network's, careless enough for ladders, kos and stray passes, stopped
/// anywhere up to its end. Also returns its handicap.
fn position(width: usize, height: usize, rng: &mut fastrand::Rng) -> Result<(Game, usize)> {
    let (board, network) = (Board::grid(width, height)?, Network::built_in());
    let rules = RuleSet::Chinese.rules();
    let (topology, mut game) = (Topology::new(&board), Game::new(board.clone(), rules));
    game.set_komi(f64::from(rng.i8(-4..24)) / 2.0);
    let stones = board
        .as_grid()
        .and_then(|grid| grid.fixed_handicap(rng.usize(2..20)))
        .unwrap_or_default();
    stones
        .iter()
        .for_each(|&point| game.play_unchecked(Colour::Black, Move::Place(point)));
    let (mut evaluator, heat) = (Evaluator::new(&network, &topology), 0.7 + 1.5 * rng.f32());
    for _ in 0..rng.usize(..board.point_count() * 5 / 4) {
        let played = evaluator.evaluate(&game).sample(&game, heat, rng);
        game.play(if rng.f32() < 0.01 { Move::Pass } else { played })?;
        if game.ending().is_some() {
            break;
        }
    }
    if game.passes_in_a_row() == 0 && rng.f32() < 0.1 {
        game.play(Move::Pass)?;
    }
    Ok((game, stones.len()))
}

fn outputs(engine: &mut impl Engine, symmetry: usize) -> Result<BTreeMap<String, Vec<f32>>> {
    let (mut outputs, mut key) = (BTreeMap::<_, Vec<_>>::new(), "");
    for word in engine
        .ask(&format!("kata-raw-nn {symmetry}"))?
        .split_whitespace()
    {
        match word.parse() {
            Ok(number) => outputs.entry(key.to_owned()).or_default().push(number),
            Err(_) => key = word,
        }
    }
    Ok(outputs)
}

/// An illegal move is NaN, and must be so for both.
fn difference(ours: &[f32], theirs: &[f32]) -> f32 {
    let gap = |(a, b): (&f32, &f32)| {
        if a.is_nan() == b.is_nan() {
            (a - b).abs()
        } else {
            f32::INFINITY
        }
    };
    let gaps = ours.iter().zip(theirs).map(gap);
    gaps.fold(
        if ours.len() == theirs.len() {
            0.0
        } else {
            f32::INFINITY
        },
        f32::max,
    )
}

pub fn report(args: &Args, model: &Path) -> Result<()> {
    let settings = "numSearchThreads=1,numEigenThreadsPerModel=1,assumeMultipleStartingBlackMovesAreHandicap=false";
    let mut katago = KataGo::start(&args.katago, model, settings)?;
    let mut ours = Vec::new();
    for (precision, tolerance) in TOLERANCES {
        ours.push((
            precision,
            tolerance,
            ranka(model, precision, 1, 1)?,
            BTreeMap::<String, f32>::new(),
        ));
    }
    let (mut rng, mut misses) = (fastrand::Rng::with_seed(1), 0);
    for index in 0..args.positions {
        // By size, as KataGo loads its network again for each.
        let (width, height) = SIZES[index * SIZES.len() / args.positions];
        let (rules, symmetry) = (RULES[index % RULES.len()], rng.usize(..8));
        let (game, handicap) = position(width, height, &mut rng)?;
        katago.set_up(&game, rules, handicap)?;
        let expected = outputs(&mut katago, symmetry)?;
        for (precision, tolerance, engine, worst) in &mut ours {
            engine.set_up(&game, rules, handicap)?;
            let found = outputs(engine, symmetry)?;
            for (key, theirs) in &expected {
                let gap = difference(found.get(key).ok_or(format!("no {key}"))?, theirs);
                let worst = worst.entry(key.clone()).or_default();
                *worst = worst.max(gap);
                if gap > *tolerance && HELD_TO_THEM.contains(&key.as_str()) {
                    let moves: Vec<_> = game
                        .turns()
                        .map(|turn| game.board().move_name(turn.played))
                        .collect();
                    println!(
                        "{precision:?} {key} is {gap} off: {width}x{height}, {rules}, {}",
                        moves.join(" ")
                    );
                    misses += 1;
                }
            }
        }
    }
    println!("Largest differences in {} positions", args.positions);
    for (precision, _, _, worst) in &ours {
        let figures: Vec<_> = worst
            .iter()
            .map(|(key, gap)| format!("{key} {gap:.6}"))
            .collect();
        println!("{precision:?}: {}", figures.join(", "));
    }
    if misses > 0 {
        Err(format!("{misses} outputs are too far off").into())
    } else {
        Ok(())
    }
}
