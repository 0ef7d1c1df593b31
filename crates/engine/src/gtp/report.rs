//! The options of the analysis commands, and the lines that they print.

use std::time::Duration;

use ranka_rules::{Colour, Game, Move};

use super::{SYNTAX, argument, colour};
use crate::search::{Candidate, Findings, Ownership, Restriction, Search};
use crate::sign;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    LeelaZero,
    KataGo,
}

const SWITCHES: [&str; 7] = [
    "rootInfo",
    "ownership",
    "ownershipStdev",
    "movesOwnership",
    "movesOwnershipStdev",
    "pvVisits",
    "pvEdgeVisits",
];

#[derive(Debug)]
pub(super) struct Report {
    dialect: Dialect,
    pub colour: Option<Colour>,
    /// With none, nothing is printed while the search runs.
    pub interval: Option<Duration>,
    least_moves: usize,
    most_moves: usize,
    pub restrictions: Vec<Restriction>,
    switches: Vec<&'static str>,
}

fn centiseconds(args: &[&str]) -> Result<Duration, &'static str> {
    let hundredths: f64 = argument(args, 0)?;
    let interval = Duration::try_from_secs_f64(hundredths / 100.0).map_err(|_| SYNTAX)?;
    Ok(interval.max(Duration::from_millis(10)))
}

fn restriction(game: &Game, only: bool, args: &[&str]) -> Result<Restriction, String> {
    let names = args
        .get(1)
        .ok_or(SYNTAX)?
        .split(',')
        .filter(|name| !name.is_empty());
    let moves: Result<_, _> = names.map(|name| game.board().parse_move(name)).collect();
    Ok(Restriction {
        colour: colour(args)?,
        moves: moves.map_err(|error| error.to_string())?,
        only,
        plies: argument(args, 2)?,
    })
}

impl Report {
    pub fn parse(dialect: Dialect, game: &Game, mut args: &[&str]) -> Result<Report, String> {
        let colour = colour(args).ok();
        args = &args[usize::from(colour.is_some())..];
        let interval = centiseconds(args).ok();
        args = &args[usize::from(interval.is_some())..];
        let (restrictions, switches) = Default::default();
        let mut report = Report {
            dialect,
            colour,
            interval,
            least_moves: 0,
            most_moves: usize::MAX,
            restrictions,
            switches,
        };
        while let [key, values @ ..] = args {
            let switch = SWITCHES
                .iter()
                .find(|&switch| switch == key && dialect == Dialect::KataGo);
            let mut taken = 1;
            match (*key, switch) {
                ("interval", _) => report.interval = Some(centiseconds(values)?),
                ("minmoves", _) => report.least_moves = argument(values, 0)?,
                ("maxmoves", _) => report.most_moves = argument(values, 0)?,
                ("avoid" | "allow", _) => {
                    report
                        .restrictions
                        .push(restriction(game, *key == "allow", values)?);
                    taken = 3;
                }
                (_, Some(switch)) if argument(values, 0)? => report.switches.push(switch),
                (_, Some(_)) => {}
                _ => return Err(format!("unknown option: {key}")),
            }
            args = &values[taken..];
        }
        Ok(report)
    }

    /// One line, or nothing while there is no move to speak of. All is for the side to move.
    pub fn line(&self, game: &Game, found: &Findings, search: &Search) -> String {
        let untried = found.evaluation.ranked_moves(game).filter(|&(played, _)| {
            found
                .candidates
                .iter()
                .all(|candidate| candidate.played != played)
                && !self
                    .restrictions
                    .iter()
                    .any(|restriction| restriction.forbids(game.to_move(), played, 0))
        });
        let untried = untried.map(|(played, prior)| Candidate::untried(played, prior, found));
        let moves = found.candidates.iter().cloned().chain(untried);
        let count = found
            .candidates
            .len()
            .max(self.least_moves)
            .min(self.most_moves);
        let mut parts = Vec::new();
        for (order, candidate) in moves.take(count).enumerate() {
            parts.push(self.info(game, found, &candidate, order));
            self.add_maps(
                &mut parts,
                ["movesOwnership", "movesOwnershipStdev"],
                game,
                search.ownership(Some(candidate.played)),
            );
        }
        if parts.is_empty() {
            return String::new();
        }
        if self.switches.contains(&"rootInfo") {
            let values = values(found.utility, found.win_rate, found.lead, found);
            parts.push(format!(
                "rootInfo visits {0} {values} weight {0}",
                found.visits
            ));
        }
        self.add_maps(
            &mut parts,
            ["ownership", "ownershipStdev"],
            game,
            search.ownership(None),
        );
        parts.join(" ") + "\n"
    }

    fn info(&self, game: &Game, found: &Findings, candidate: &Candidate, order: usize) -> String {
        let &Candidate {
            played,
            visits,
            prior,
            lead,
            win_rate,
            utility,
            doubt,
            ..
        } = candidate;
        let name = |&played: &Move| game.board().move_name(played);
        // Utility runs from -1 to 1, twice as far as the win rate.
        let bound = win_rate - doubt / 2.0;
        let figures = match self.dialect {
            Dialect::LeelaZero => {
                let [win_rate, prior, bound] =
                    [win_rate, prior, bound.max(0.0)].map(|share| (share * 1e4).round());
                format!("winrate {win_rate} prior {prior} lcb {bound}")
            }
            Dialect::KataGo => format!(
                "edgeVisits {visits} {} prior {prior:.6} lcb {bound:.6} utilityLcb {:.6} weight {visits}",
                values(utility, win_rate, lead, found),
                utility - doubt
            ),
        };
        let line: Vec<_> = candidate.line.iter().map(name).collect();
        let mut info = format!(
            "info move {} visits {visits} {figures} order {order} pv {}",
            name(&played),
            line.join(" ")
        );
        for key in ["pvVisits", "pvEdgeVisits"]
            .into_iter()
            .filter(|key| self.switches.contains(key))
        {
            let visits: Vec<_> = candidate.line_visits.iter().map(u32::to_string).collect();
            info += &format!(" {key} {}", visits.join(" "));
        }
        info
    }

    fn add_maps(
        &self,
        parts: &mut Vec<String>,
        [means, deviations]: [&str; 2],
        game: &Game,
        ownership: Option<&Ownership>,
    ) {
        let Some(ownership) = ownership else { return };
        if self.switches.contains(&means) {
            parts.push(means.into());
            parts.extend(
                ownership
                    .means()
                    .map(|owned| format!("{:.4}", sign(game.to_move()) * owned)),
            );
        }
        if self.switches.contains(&deviations) {
            parts.push(deviations.into());
            parts.extend(
                ownership
                    .deviations()
                    .map(|deviation| format!("{deviation:.4}")),
            );
        }
    }
}

/// Always with a decimal point, by which Sabaki tells these from Leela Zero's.
fn values(utility: f32, win_rate: f32, lead: f32, found: &Findings) -> String {
    format!(
        "utility {utility:.6} winrate {win_rate:.6} scoreMean {lead:.4} scoreStdev {:.4} scoreLead {lead:.4} scoreSelfplay {lead:.4}",
        found.evaluation.deviation()
    )
}
