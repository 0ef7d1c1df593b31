//! `kata-raw-nn`: what the network says of the position, with no search.

use ranka_katago::{Output, Runner, SYMMETRIES, View};
use ranka_rules::{Game, Move};
use ranka_tensor::Kernels;

use super::{Answer, Gtp, SYNTAX, argument, colour};
use crate::{Evaluator, Topology};

/// KataGo's own, where its settings say nothing.
const USUAL_OPTIMISM: f32 = 0.2;

impl Gtp {
    pub(super) fn raw(&mut self, args: &[&str]) -> Answer {
        let (game, args) = match colour(args) {
            Ok(_) => (self.turned_to(args)?, &args[1..]),
            Err(_) => (self.game.clone(), args),
        };
        let symmetries = match (args.first(), argument::<usize>(args, 0)) {
            (Some(&"all"), _) => 0..SYMMETRIES,
            (_, Ok(one)) if one < SYMMETRIES => one..one + 1,
            _ => return Err("give a symmetry from 0 to 7, or all".into()),
        };
        let optimism = if args.len() > 1 {
            argument(args, 1)?
        } else {
            USUAL_OPTIMISM
        };
        if !(0.0..=1.0).contains(&optimism) {
            return Err(SYNTAX.into());
        }
        let mut runner = Runner::new(Kernels::best());
        let report = |symmetry| {
            let output = match self.network.katago_on(game.board()) {
                Some(model) => runner.run(
                    model,
                    &game,
                    self.terms.customs,
                    View { symmetry, optimism },
                ),
                None => self.built_in_output(&game),
            };
            written(
                symmetry,
                &output,
                game.board()
                    .as_grid()
                    .map_or(usize::MAX, |grid| grid.width()),
            )
        };
        Ok(symmetries.map(report).collect::<Vec<_>>().join("\n"))
    }

    /// The built-in network has no orientation, and no opinion of its own errors.
    fn built_in_output(&self, game: &Game) -> Output {
        let evaluation = Evaluator::new(&self.network, &Topology::new(game.board())).evaluate(game);
        let (lead, loss) = (-evaluation.lead(game), evaluation.win_rate(game));
        let mut policy = evaluation.policy.clone();
        for point in game
            .board()
            .points()
            .filter(|&point| game.check(Move::Place(point)).is_err())
        {
            policy[point.index()] = f32::NAN;
        }
        Output {
            policy,
            ownership: evaluation.ownership.iter().map(|owned| -owned).collect(),
            win: 1.0 - loss,
            loss,
            no_result: 0.0,
            lead,
            score: lead,
            score_square: lead.powi(2) + evaluation.deviation().powi(2),
            time_left: None,
            errors: None,
        }
    }
}

fn written(symmetry: usize, output: &Output, width: usize) -> String {
    let rows = |values: &[f32]| {
        let number = |value: &f32| {
            if value.is_nan() {
                "NAN".into()
            } else {
                format!("{value:.6}")
            }
        };
        let row = |row: &[f32]| row.iter().map(number).collect::<Vec<_>>().join(" ");
        values.chunks(width).map(row).collect::<Vec<_>>().join("\n")
    };
    let (policy, pass) = output.policy.split_at(output.ownership.len());
    let [win_error, score_error] = output.errors.unwrap_or([-1.0; 2]);
    format!(
        "symmetry {symmetry}\nwhiteWin {:.6}\nwhiteLoss {:.6}\nnoResult {:.6}\nwhiteLead {:.3}\n\
         whiteScoreSelfplay {:.3}\nwhiteScoreSelfplaySq {:.3}\nvarTimeLeft {:.3}\n\
         shorttermWinlossError {win_error:.3}\nshorttermScoreError {score_error:.3}\n\
         policy\n{}\npolicyPass {}\nwhiteOwnership\n{}",
        output.win,
        output.loss,
        output.no_result,
        output.lead,
        output.score,
        output.score_square,
        output.time_left.unwrap_or(-1.0),
        rows(policy),
        rows(pass),
        rows(&output.ownership),
    )
}
