//! `ranka score`: counts the last position of a record.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ranka_engine::{Network, dead_stones};
use ranka_rules::{Colour, Count, RuleSet};
use serde_json::json;

use crate::{input, options};

#[derive(clap::Args)]
pub struct Args {
    /// An SGF file, or - for standard input
    record: PathBuf,
    /// japanese, chinese, aga, korean, new-zealand or tromp-taylor [default: the record's, or japanese]
    #[arg(long)]
    rules: Option<RuleSet>,
    /// White's komi, without compensation for a handicap [default: the record's, or 0]
    #[arg(long, allow_negative_numbers = true, value_parser = options::komi)]
    komi: Option<f64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let record = input::read_record(&args.record)?.record;
    let rule_set = args
        .rules
        .or(record.rule_set())
        .unwrap_or(RuleSet::Japanese);
    let mut game = record.game_at(record.end().id(), rule_set.rules());
    match args.komi.or(record.komi()) {
        Some(komi) => game.set_komi(komi),
        None => eprintln!(
            "warning: {} gives no komi, so it is 0: --komi sets one",
            input::name(&args.record)
        ),
    }
    let dead = record
        .marked_dead()
        .unwrap_or_else(|| dead_stones(&Network::built_in(), &game));
    let count = game.count(&dead);
    let dead: Vec<_> = dead
        .into_iter()
        .map(|point| game.board().name(point))
        .collect();
    let output = if args.json {
        json!({
            "result": count.outcome().to_string(),
            "dead": dead,
            "rules": rule_set.name(),
            "komi": count.komi,
            "points": { "black": count.total(Colour::Black), "white": count.total(Colour::White) },
        })
        .to_string()
    } else {
        let dead = if dead.is_empty() {
            "none".to_owned()
        } else {
            dead.join(" ")
        };
        let [black, white] = Colour::BOTH.map(|colour| sum(&count, colour));
        format!(
            "Result  {}\nRules   {rule_set}\nBlack   {black}\nWhite   {white}\nDead    {dead}",
            count.outcome()
        )
    };
    Ok(writeln!(std::io::stdout(), "{output}")?)
}

/// A side's total and its parts, as in `45.5 (territory 31, prisoners 8, komi 6.5)`.
fn sum(count: &Count, colour: Colour) -> String {
    let mut parts = vec![
        ("territory", f64::from(count.territory[colour])),
        ("stones", f64::from(count.stones[colour])),
        ("prisoners", f64::from(count.prisoners[colour])),
    ];
    if colour == Colour::White {
        parts.extend([
            ("komi", count.komi),
            ("for the handicap", f64::from(count.handicap_bonus)),
        ]);
    }
    parts.retain(|&(name, points)| points != 0.0 || name == "territory");
    let parts: Vec<_> = parts
        .iter()
        .map(|(name, points)| format!("{name} {points}"))
        .collect();
    format!("{} ({})", count.total(colour), parts.join(", "))
}
