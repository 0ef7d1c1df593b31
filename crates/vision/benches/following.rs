//! Films of 200-move games through the tracker and the follower: how many moves are right and in
//! order, and how many frames a second one core takes.
//!
//! `cargo bench -p ranka-vision --bench following -- [SEED...] [--cached] [--verbose]`
//!
//! What the tracker saw is kept under `target/`. `--cached` uses that again, to try a change to the
//! follower in seconds.

#[path = "../../rules/benches/timing/mod.rs"]
mod timing;

use std::path::PathBuf;

use ranka_rules::Turn;
use ranka_scenes::film::{Film, Plan};
use ranka_vision::{Follower, Hints, Picture, Sight, Tracker};

const SEEDS: [u64; 4] = [0, 1, 2, 3];

#[derive(Default)]
struct Totals {
    moves: usize,
    mistakes: usize,
    tracked_frames: usize,
    tracking_seconds: f64,
    followed_frames: usize,
    following_seconds: f64,
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let mut seeds: Vec<u64> = arguments
        .iter()
        .filter_map(|seed| seed.parse().ok())
        .collect();
    if seeds.is_empty() {
        seeds = SEEDS.into();
    }
    let mut totals = Totals::default();
    for seed in seeds {
        let plan = Plan::new(seed);
        let film = Film::new(plan);
        let cache = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("film-{seed}.sights"));
        let stored = std::fs::read(&cache).ok().filter(|_| has("--cached"));
        let sights = stored.map(|bytes| unpack(&bytes)).unwrap_or_else(|| {
            let sights = track(&film, plan.size, &mut totals);
            std::fs::write(&cache, pack(&sights)).expect("the target folder can be written");
            sights
        });

        let mut follower = Follower::new(plan.size).expect("a film has a board");
        let frames = sights.chunks(plan.size.pow(2));
        let read = frames.len();
        totals.followed_frames += read;
        totals.following_seconds += timing::seconds(|| {
            frames.for_each(|frame| _ = follower.observe(frame));
            follower.finish();
        });
        let transcript = follower.transcript();
        let mistakes = film.mistakes_in(&transcript.moves);
        println!(
            "seed {seed} ({:?}): board found in {read} of {} frames, {} moves, {mistakes} mistakes, {} questions",
            plan.start,
            film.frames(),
            film.moves.len(),
            transcript.questions.len(),
        );
        if has("--verbose") {
            describe(&film, &follower);
        }
        totals.moves += film.moves.len();
        totals.mistakes += mistakes;
    }
    report(&totals);
}

/// The sights of each frame in which the board was found, end to end. The size is not given.
fn track(film: &Film, size: usize, totals: &mut Totals) -> Vec<Sight> {
    let (mut tracker, mut sights) = (Tracker::new(Hints::default()), Vec::new());
    for frame in 0..film.frames() {
        let image = film.render(frame);
        let picture = Picture::from_rgb(image.width(), image.height(), image.into_raw());
        let picture = picture.expect("a frame has pixels");
        totals.tracked_frames += 1;
        totals.tracking_seconds += timing::seconds(|| {
            if let Some(reading) = tracker
                .read(&picture)
                .ok()
                .filter(|found| found.size == size)
            {
                sights.extend(reading.sights());
            }
        });
    }
    sights
}

fn pack(sights: &[Sight]) -> Vec<u8> {
    let chances = sights
        .iter()
        .flat_map(|s| [s.empty, s.black, s.white, s.hidden]);
    chances.flat_map(f32::to_le_bytes).collect()
}

fn unpack(bytes: &[u8]) -> Vec<Sight> {
    let chances: Vec<_> = bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(f32::from_le_bytes)
        .collect();
    let sight = |&[empty, black, white, hidden]: &[f32; 4]| Sight {
        empty,
        black,
        white,
        hidden,
    };
    chances.as_chunks().0.iter().map(sight).collect()
}

fn describe(film: &Film, follower: &Follower) {
    let board = follower.board();
    let name = |turn: &Turn| format!(" {}{}", turn.colour.letter(), board.move_name(turn.played));
    println!("  played{}", String::from_iter(film.moves.iter().map(name)));
    println!(
        "  recorded{}",
        String::from_iter(follower.transcript().moves.iter().map(name))
    );
    for question in &follower.transcript().questions {
        println!("  move {}: {}", question.number, question.describe(board));
    }
}

fn report(totals: &Totals) {
    let share = 100.0 * (1.0 - totals.mistakes as f64 / totals.moves as f64);
    println!("right and in order: {share:.2}% of {} moves", totals.moves);
    let following = totals.following_seconds / totals.followed_frames as f64;
    println!("following: {:.1} ms a frame", 1000.0 * following);
    if totals.tracked_frames > 0 {
        let tracking = totals.tracking_seconds / totals.tracked_frames as f64;
        println!("tracking: {:.1} ms a frame", 1000.0 * tracking);
        println!(
            "both: {:.1} frames a second on one core",
            1.0 / (tracking + following)
        );
    }
}
