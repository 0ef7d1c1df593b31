//! Plays games that one of KataGo's networks labels, for `training/label.py`:
//! `teach TEACHER STUDENT BOARD SEED`. Each line of input is answered with one game.
//!
//! The teacher plays most moves, with some blunders. The student plays the rest, so that it is
//! shown what becomes of its own ideas. In a duel it plays one side throughout, and like a search
//! it seeks out the positions that it overrates. Where it misjudges one, short variations follow.

mod notation;

use std::error::Error;
use std::fs::File;
use std::sync::Arc;

use notation::Label;
use ranka_engine::{Evaluation, Evaluator, Network, Topology, sign};
use ranka_rules::{Board, Colour, Game, Move, RuleSet};

const HANDICAP_SHARE: f32 = 0.12;
/// The chance that the student follows the teacher's move with one of its own, from a
/// position that then goes unlabelled.
const STUDENT_SHARE: f32 = 0.5;
/// The share of games that go on to the last neutral point, which teach counting but not strength.
const FINISHED_SHARE: f32 = 0.2;
const DUEL_SHARE: f32 = 0.7;
/// In a duel the student looks at so many moves, each with at least this share of its policy.
const MOVES_TRIED: usize = 4;
const LEAST_SHARE: f32 = 0.04;
/// The points that it gives for a logit of the policy.
const POLICY_WORTH: f32 = 0.7;
/// The student's judgement is checked at one label in so many.
const LABELS_A_CHECK: usize = 4;
const LABELS_A_VARIATION: usize = 16;
/// One fight can be misjudged for a hundred moves, and must not crowd out other games.
const MOST_WAITING: usize = 5;
/// The chance that a misjudgement in a variation starts another. At more they would never end.
const BRANCHING: f32 = 0.25;

fn start(board: &Arc<Board>, rng: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(board.clone(), RuleSet::Chinese.rules());
    let grid = board.as_grid().expect("a flat board");
    let stones = rng.usize(2..2 + grid.width().min(grid.height()) / 3);
    let handicap = grid
        .fixed_handicap(stones)
        .filter(|_| rng.f32() < HANDICAP_SHARE)
        .unwrap_or_default();
    for &point in &handicap {
        game.play_unchecked(Colour::Black, Move::Place(point));
    }
    game.set_komi(7.0 + 10.0 * handicap.len() as f64);
    game
}

/// Keeps the game about even: the teacher is sharpest in close games.
fn balance(game: &mut Game, lead: f32, rng: &mut fastrand::Rng) {
    let points = game.board().point_count() as f32;
    // Seldom, since the teacher's estimate of the area shifts a little with the komi.
    if lead.abs() < 0.5 * points.sqrt() && rng.f32() > 0.05 {
        return;
    }
    let tilt = (rng.f32() - rng.f32()) * points.sqrt() * 0.4;
    let komi = (game.komi() as f32 + 0.8 * (lead - tilt)).clamp(-0.4 * points, 0.4 * points);
    game.set_komi(f64::from(2.0 * komi).round() / 2.0);
}

/// The likely move after which the student thinks best of its position.
fn most_hopeful(game: &Game, student: &mut Evaluator) -> Move {
    let ranked = Vec::from_iter(student.evaluate(game).ranked_moves(game).take(MOVES_TRIED));
    let likely = &ranked[..ranked.partition_point(|&(_, share)| share > LEAST_SHARE)];
    let merit = |&(played, share): &(Move, f32)| {
        let mut next = game.clone();
        next.play_unchecked(game.to_move(), played);
        let lead = sign(game.to_move()) * student.evaluate(&next).area;
        (played, lead + POLICY_WORTH * share.ln())
    };
    match likely {
        [] | [_] => ranked.first().copied(),
        _ => likely.iter().map(merit).max_by(|a, b| a.1.total_cmp(&b.1)),
    }
    .map_or(Move::Pass, |best| best.0)
}

/// Whether the student is far out on the score, or on the life of several stones.
fn is_misjudged(game: &Game, truth: &Evaluation, guess: &Evaluation) -> bool {
    let side = (game.board().point_count() as f32).sqrt();
    let stones = game.position().stones().map(|(stone, _)| stone.index());
    let errors = stones.map(|at| (truth.ownership[at] - guess.ownership[at]).powi(2));
    (truth.lead(game) - guess.lead(game)).abs() > 0.65 * side || errors.sum::<f32>() > 0.2 * side
}

/// Plays on for at most so many labels. `variations` gains the games to play on from later.
fn play(
    game: &mut Game,
    most_labels: usize,
    variations: &mut Vec<Game>,
    [teacher, student]: &mut [Evaluator; 2],
    rng: &mut fastrand::Rng,
) -> Vec<Label> {
    let (points, mut labels) = (game.board().point_count(), Vec::new());
    let (temperature, blunders) = (0.6 + 0.6 * rng.f32(), 0.01 + 0.1 * rng.f32().powi(2));
    let settled = if rng.f32() < FINISHED_SHARE {
        points / 60
    } else {
        rng.usize(points / 10..points / 3)
    };
    let is_duel = rng.f32() < DUEL_SHARE;
    let duellist = Colour::BOTH[rng.usize(..2)];
    let draw = |evaluation: &Evaluation, game: &mut Game, rng: &mut fastrand::Rng| {
        let heat = match rng.f32() < blunders {
            true => 4.0,
            false if game.turns().len() < 8 => temperature + 0.6,
            false => temperature,
        };
        game.play_unchecked(game.to_move(), evaluation.sample(game, heat, rng));
    };
    let mut last_checked = game.clone();
    while game.ending().is_none() && game.turns().len() < points * 13 / 10 {
        let evaluation = teacher.evaluate(game);
        let (lead, win) = (evaluation.lead(game), evaluation.win_rate(game));
        let (policy, ownership) = (evaluation.policy.clone(), evaluation.ownership.clone());
        let komi = game.komi() as f32;
        labels.push(Label {
            turn: game.turns().len(),
            area: lead + komi,
            win,
            komi,
            policy,
            ownership,
        });
        if labels.len().is_multiple_of(LABELS_A_CHECK) {
            let earlier = std::mem::replace(&mut last_checked, game.clone());
            let may_branch = most_labels > LABELS_A_VARIATION || rng.f32() < BRANCHING;
            if may_branch && is_misjudged(game, &evaluation, &student.evaluate(game)) {
                variations.push(if rng.bool() { earlier } else { game.clone() });
            }
        }
        let unsettled = evaluation
            .ownership
            .iter()
            .filter(|owned| owned.abs() < 0.8)
            .count();
        if labels.len() == most_labels || unsettled <= settled && rng.usize(..points) < 40 {
            break;
        }
        balance(game, lead, rng);
        if is_duel && game.to_move() == duellist {
            game.play_unchecked(duellist, most_hopeful(game, student));
            continue;
        }
        draw(&evaluation, game, rng);
        let is_students_turn = rng.f32() < STUDENT_SHARE && game.ending().is_none();
        if is_students_turn && is_duel {
            game.play_unchecked(duellist, most_hopeful(game, student));
        } else if is_students_turn {
            draw(&student.evaluate(game), game, rng);
        }
    }
    labels
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [teacher, student, board, seed] = &args[..] else {
        return Err("usage: teach TEACHER STUDENT BOARD SEED".into());
    };
    let networks = [
        Network::read(File::open(teacher)?, None)?,
        Network::read(File::open(student)?, None)?,
    ];
    let board = notation::board(board)?;
    let topology = Topology::new(&board);
    let mut evaluators = networks
        .each_ref()
        .map(|network| Evaluator::new(network, &topology));
    let mut rng = fastrand::Rng::with_seed(seed.parse()?);
    let mut variations = Vec::new();
    for _ in std::io::stdin().lines() {
        let (mut game, most) = match variations.pop() {
            Some(game) => (game, LABELS_A_VARIATION),
            None => (start(&board, &mut rng), usize::MAX),
        };
        let labels = play(&mut game, most, &mut variations, &mut evaluators, &mut rng);
        rng.shuffle(&mut variations);
        variations.truncate(MOST_WAITING);
        notation::write_game(&game, &labels)?;
    }
    Ok(())
}
