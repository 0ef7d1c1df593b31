//! Visits a second in the same positions, each searched afresh.

use std::path::Path;
use std::time::{Duration, Instant};

use ranka_engine::{Evaluator, Network, Precision, Topology};
use ranka_rules::{Board, Game, RuleSet};

use crate::engines::{Engine, KataGo, ranka};
use crate::{Args, Result};

/// The moves played before each position of one 19x19 game.
const MOVES: [usize; 3] = [20, 80, 140];

fn positions() -> Result<Vec<Game>> {
    let (board, network) = (Board::grid(19, 19)?, Network::built_in());
    let (topology, mut game) = (
        Topology::new(&board),
        Game::new(board, RuleSet::Chinese.rules()),
    );
    let (mut evaluator, mut rng) = (
        Evaluator::new(&network, &topology),
        fastrand::Rng::with_seed(1),
    );
    game.set_komi(7.5);
    let after = |moves| {
        while game.turns().len() < moves {
            let played = evaluator.evaluate(&game).sample(&game, 0.7, &mut rng);
            game.play_unchecked(game.to_move(), played);
        }
        game.clone()
    };
    Ok(MOVES.map(after).into())
}

fn rate(engine: &mut impl Engine, games: &[Game], visits: u32) -> Result<f64> {
    let mut spent = Duration::ZERO;
    for game in games {
        engine.set_up(game, "chinese", 0)?;
        // The first evaluation sets memory aside.
        engine.ask("kata-raw-nn 0")?;
        engine.ask("clear_cache")?;
        let started = Instant::now();
        engine.ask(&format!("genmove {}", game.to_move().letter()))?;
        spent += started.elapsed();
    }
    Ok(f64::from(visits) * games.len() as f64 / spent.as_secs_f64())
}

pub fn report(args: &Args, model: &Path) -> Result<()> {
    let (cores, games, visits) = (
        std::thread::available_parallelism()?.get(),
        positions()?,
        args.visits,
    );
    println!("Visits a second on {cores} core(s)");
    let mut best: f64 = 0.0;
    for threads in args.threads.iter().map(|each| each * cores) {
        let settings = format!(
            "maxVisits={visits},numSearchThreads={threads},numEigenThreadsPerModel={cores}"
        );
        let theirs = rate(
            &mut KataGo::start(&args.katago, model, &settings)?,
            &games,
            visits,
        )?;
        println!("KataGo, {threads} search thread(s): {theirs:.1}");
        best = best.max(theirs);
    }
    for precision in [Precision::Float, Precision::Int16] {
        let ours = rate(&mut ranka(model, precision, visits, cores)?, &games, visits)?;
        println!(
            "Ranka, {precision:?}: {ours:.1}, {:.2} times KataGo's best",
            ours / best
        );
    }
    Ok(())
}
