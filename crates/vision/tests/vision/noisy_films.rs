//! Whole troubled games through a pretended reader that errs, so that nothing is drawn or read.

use fastrand::Rng;
use ranka_rules::{Board, Colour};
use ranka_scenes::film::{Film, Plan};
use ranka_vision::{Follower, Sight};

use crate::following::{HIDDEN, sight};

const STATES: [Option<Colour>; 3] = [None, Some(Colour::Black), Some(Colour::White)];

/// Misreads a point in about every third frame, and one in 15 at the edge of a hand. Now and then
/// glare wipes out a point for dozens of frames, the grid slips by a line, or a frame is lost.
fn read(film: &Film, plan: Plan) -> impl Iterator<Item = Vec<Sight>> {
    let board = Board::grid(plan.size, plan.size).unwrap();
    let mut rng = Rng::with_seed(plan.seed);
    let mut glare = (0, 0);
    (0..film.frames()).filter_map(move |frame| {
        let (stones, hidden) = (film.stones(frame), film.hidden(frame));
        if frame >= glare.1 && rng.usize(..100 * plan.slowness) == 0 {
            glare = (
                rng.usize(..stones.len()),
                frame + rng.usize(10..40) * plan.slowness,
            );
        }
        let sights = board.points().map(|point| {
            let index = point.index();
            let is_fringe = board
                .neighbours(point)
                .iter()
                .any(|near| hidden[near.index()]);
            if rng.f32() < if is_fringe { 0.1 } else { 0.0015 } {
                sight(STATES[rng.usize(..3)], 0.5 + 0.49 * rng.f32())
            } else if hidden[index] {
                HIDDEN
            } else if index == glare.0 && frame < glare.1 {
                sight(None, 0.7)
            } else {
                sight(stones[index], 1.0 - 0.1 * rng.f32().powi(8))
            }
        });
        let mut sights: Vec<_> = sights.collect();
        if frame > 20 && rng.usize(..200) == 0 {
            sights.rotate_left(1);
        }
        (rng.usize(..100) > 0).then_some(sights)
    })
}

fn share_right(plans: impl Iterator<Item = Plan>) -> f64 {
    let (mut moves, mut mistakes) = (0, 0);
    for plan in plans {
        let (film, mut follower) = (Film::new(plan), Follower::new(plan.size).unwrap());
        read(&film, plan).for_each(|sights| _ = follower.observe(&sights));
        follower.finish();
        let transcript = follower.transcript();
        let (wrong, asked) = (
            film.mistakes_in(&transcript.moves),
            transcript.questions.len(),
        );
        println!("{plan:?}: {wrong} mistakes and {asked} questions");
        moves += film.moves.len();
        mistakes += wrong;
    }
    1.0 - mistakes as f64 / moves as f64
}

#[test]
fn at_four_frames_a_move_nearly_all_are_right() {
    let plan = |seed| Plan {
        moves: 100,
        ..Plan::new(seed)
    };
    let share = share_right((0..4).map(plan));
    assert!(share >= 0.98, "{share}");
}

#[test]
fn at_twenty_frames_a_move_nearly_all_are_right() {
    let plan = |seed| Plan {
        size: 9,
        moves: 40,
        slowness: 5,
        ..Plan::new(seed)
    };
    let share = share_right((4..8).map(plan));
    assert!(share >= 0.98, "{share}");
}

#[test]
fn any_frames_at_all_give_a_record_whose_answers_can_be_given() {
    for seed in 0..40 {
        let (mut rng, size) = (Rng::with_seed(seed), 2 + seed as usize % 4);
        let mut follower = Follower::new(size).unwrap();
        let mut sights = vec![sight(None, 0.99); size * size];
        for frame in 0..80 {
            sights[rng.usize(..size * size)] = match rng.usize(..8) {
                0 => HIDDEN,
                state => sight(STATES[state % 3], 1.0 - rng.f32().powi(4)),
            };
            follower.observe(&sights);
            let transcript = follower.transcript().clone();
            assert!(
                transcript
                    .moves
                    .windows(2)
                    .all(|pair| pair[0].colour != pair[1].colour)
            );
            if let Some(question) = rng.choice(&transcript.questions).filter(|_| frame % 5 == 0) {
                match follower.answer(question.id, rng.usize(..question.answers.len())) {
                    Ok(()) => assert!(
                        follower
                            .transcript()
                            .questions
                            .iter()
                            .all(|q| q.id != question.id)
                    ),
                    Err(_) => assert_eq!(follower.transcript(), &transcript),
                }
            } else if frame % 31 == 0 {
                follower = Follower::resume(size, transcript.clone()).unwrap();
                assert_eq!(follower.transcript(), &transcript, "seed {seed}");
            }
        }
    }
}
