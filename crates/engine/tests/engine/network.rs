use ranka_engine::{Evaluation, Evaluator, Features, Gradient, Network, OUTPUTS, Pass, Topology};
use ranka_rules::{Board, Colour, Game, RuleSet};
use ranka_tensor::{Kernels, Matrix};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use crate::{FINISHED, empty, game};

const WEIGHTS: &[u8] = include_bytes!("../../weights/ranka.safetensors");
const FIGHT: &str =
    "......... ..XO..... .XO.O.X.. ..XO..... ...X..O.. ..O...X.. ...OX.... ......... .........";

fn evaluate(game: &Game, kernels: Kernels) -> Evaluation {
    let (network, topology) = (Network::built_in(), Topology::new(game.board()));
    Evaluator::with_kernels(&network, &topology, kernels).evaluate(game)
}

fn assert_close(a: impl IntoIterator<Item = f32>, b: &[f32]) {
    let a: Vec<_> = a.into_iter().collect();
    assert!(
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-3),
        "{a:?}\n{b:?}"
    );
}

#[test]
fn the_weights_are_under_three_megabytes() {
    assert!(WEIGHTS.len() < 3_000_000);
}

#[test]
fn every_set_of_kernels_agrees_with_the_plain_one() {
    let game = game(FIGHT, Colour::Black, RuleSet::Chinese);
    let plain = evaluate(&game, Kernels::PLAIN);
    for kernels in Kernels::available() {
        let fast = evaluate(&game, kernels);
        assert_close(fast.policy, &plain.policy);
        assert_close(fast.ownership, &plain.ownership);
        assert!((fast.area - plain.area).abs() < 0.02 && (fast.spread - plain.spread).abs() < 0.02);
    }
}

#[test]
fn turning_the_board_and_swapping_colours_changes_nothing() {
    let swap = |c| "XO".find(c).map_or(c, |side| ['O', 'X'][side]);
    let turned: String = FIGHT.chars().rev().map(swap).collect();
    let black = evaluate(
        &game(FIGHT, Colour::Black, RuleSet::Chinese),
        Kernels::best(),
    );
    let white = evaluate(
        &game(&turned, Colour::White, RuleSet::Chinese),
        Kernels::best(),
    );
    assert_close(
        white.policy[..81].iter().rev().copied(),
        &black.policy[..81],
    );
    assert_close(
        white.ownership.iter().rev().map(|owned| -owned),
        &black.ownership,
    );
}

#[test]
fn its_lead_in_a_finished_game_is_the_count_under_any_rules() {
    for &rule_set in RuleSet::ALL {
        let mut game = game(FINISHED, Colour::Black, rule_set);
        game.set_komi(-20.0);
        game.set_handicap(5);
        let dead = ["B8", "H4"].map(|name| game.board().parse_point(name).unwrap());
        let evaluation = evaluate(&game, Kernels::best());
        let (lead, counted) = (evaluation.lead(&game), game.count(&dead).lead() as f32);
        assert!(
            (lead - counted).abs() < 3.0,
            "{rule_set}: {lead} for {counted}"
        );
        assert!(evaluation.win_rate(&game) > 0.9);
    }
}

#[test]
fn it_answers_for_any_graph() {
    let complete: Vec<Vec<_>> = (0..8)
        .map(|a| (0..8).filter(|&b| b != a).collect())
        .collect();
    let grids =
        [(2, 2), (2, 52), (52, 52)].map(|(width, height)| Board::grid(width, height).unwrap());
    for board in [
        ranka_surface::parse_board("torus:7").unwrap(),
        Board::graph(&complete, &[]).unwrap(),
    ]
    .into_iter()
    .chain(grids)
    {
        let evaluation = evaluate(&empty(board.clone(), RuleSet::Chinese), Kernels::best());
        assert_eq!(evaluation.ownership.len(), board.point_count());
        assert_close([evaluation.policy.iter().sum()], &[1.0]);
        assert!(evaluation.area.is_finite() && evaluation.spread > 0.0);
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_fault() {
    let fault = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err().to_string();
    assert!(fault(&WEIGHTS[..WEIGHTS.len() / 2]).contains("not a safetensors file"));
    assert!(fault(b"\x02\0\0\0\0\0\0\0{}").contains("no tensor embed.bias"));
    let mut poisoned = WEIGHTS.to_vec();
    poisoned[WEIGHTS.len() - 2..].fill(0xff);
    assert!(fault(&poisoned).contains("not a finite number"));
}

fn in_single_precision(file: &[u8]) -> Vec<u8> {
    let tensors = SafeTensors::deserialize(file).unwrap().tensors();
    let widened = tensors.iter().map(|(_, tensor)| {
        let floats = ranka_tensor::from_halves(tensor.data());
        Vec::from_iter(floats.into_iter().flat_map(f32::to_le_bytes))
    });
    let widened = Vec::from_iter(widened);
    let views = tensors.iter().zip(&widened).map(|((name, tensor), bytes)| {
        (
            name,
            TensorView::new(Dtype::F32, tensor.shape().to_vec(), bytes).unwrap(),
        )
    });
    safetensors::serialize(views, None).unwrap()
}

#[test]
fn gradients_match_finite_differences() {
    let game = game(FIGHT, Colour::White, RuleSet::Chinese);
    let topology = Topology::new(game.board());
    let (features, kernels, network) = (
        Features::new(&topology, &game),
        Kernels::best(),
        Network::built_in(),
    );
    let mut rng = fastrand::Rng::with_seed(1);
    let d_outputs = Matrix::from_fn(81, OUTPUTS, |_, _| rng.f32() - 0.5);
    let mut pass = Pass::for_training(kernels, network.graph());
    pass.run(network.graph(), &topology, &features);
    let mut gradient = Gradient::new(kernels, network.graph());
    gradient.add(&pass, &topology, &d_outputs);
    let gradient = gradient.to_bytes().unwrap();
    let file = in_single_precision(WEIGHTS);
    let weights = SafeTensors::deserialize(&file).unwrap();
    for (name, tensor) in SafeTensors::deserialize(&gradient).unwrap().tensors() {
        let slope: Vec<_> = tensor
            .data()
            .as_chunks()
            .0
            .iter()
            .map(|&b| f32::from_le_bytes(b))
            .collect();
        let steepness = slope.iter().map(|d| d * d).sum::<f32>().sqrt();
        let start = weights.tensor(&name).unwrap().data().as_ptr().addr() - file.as_ptr().addr();
        let loss_after = |step: f32| {
            let mut moved = file.clone();
            for (bytes, d) in moved[start..].as_chunks_mut().0.iter_mut().zip(&slope) {
                // A layer whose units are all off has no slope, and must be flat in any direction.
                let along = if steepness > 0.0 { d / steepness } else { 0.1 };
                *bytes = (f32::from_le_bytes(*bytes) + step * along).to_le_bytes();
            }
            let mut pass = Pass::in_floats(kernels);
            let outputs = pass.run(
                Network::from_bytes(&moved).unwrap().graph(),
                &topology,
                &features,
            );
            outputs
                .values()
                .iter()
                .zip(d_outputs.values())
                .map(|(a, b)| f64::from(a * b))
                .sum::<f64>()
        };
        let measured = (loss_after(2e-3) - loss_after(-2e-3)) as f32 / 4e-3;
        assert!(
            (measured - steepness).abs() <= 0.1 * steepness,
            "{name}: {measured} for {steepness}"
        );
    }
}
