//! KataGo's network files: whatever loads can be run, and gives a policy.
#![no_main]

use ranka_katago::{Customs, Model, Runner, View};
use ranka_rules::{Board, Game, RuleSet};
use ranka_tensor::Kernels;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(model) = Model::read(bytes, None) {
        let game = Game::new(Board::grid(3, 2).unwrap(), RuleSet::Chinese.rules());
        let customs = Customs::of(game.rules());
        let output = Runner::new(Kernels::best()).run(&model, &game, customs, View::default());
        assert!((output.policy.iter().sum::<f32>() - 1.0).abs() < 1e-3);
        assert!((0.0..=1.0).contains(&output.win));
    }
});
