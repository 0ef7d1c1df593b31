//! `ranka score`: counts the last position of a record, or the one in a photo.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ranka_engine::{Network, dead_stones};
use ranka_game::lift_smothered;
use ranka_rules::{ByColour, Colour, Count, Game, Point, RuleSet, Scoring};
use ranka_vision::{Picture, is_picture};
use serde_json::json;

use crate::{input, options, photo};

#[derive(clap::Args)]
pub struct Args {
    /// An SGF file or a picture of the board, or - for standard input
    #[arg(value_name = "RECORD|PICTURE")]
    file: PathBuf,
    /// japanese, chinese, aga, korean, new-zealand or tromp-taylor [default: the record's, or japanese]
    #[arg(long)]
    rules: Option<RuleSet>,
    /// White's komi, without compensation for a handicap [default: the record's or 0; for a picture the usual one]
    #[arg(long, allow_negative_numbers = true, value_parser = options::komi)]
    komi: Option<f64>,
    /// The stones that Black has taken off the board [default: the record's, or 0]
    #[arg(long, value_name = "N")]
    black_prisoners: Option<u16>,
    /// The stones that White has taken off the board [default: the record's, or 0]
    #[arg(long, value_name = "N")]
    white_prisoners: Option<u16>,
    /// How many handicap stones Black had [default: the record's, or 0]
    #[arg(long, value_name = "N")]
    handicap: Option<u8>,
    #[command(flatten)]
    hints: photo::HintOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What there is to count.
struct Finished {
    rule_set: RuleSet,
    game: Game,
    dead: Vec<Point>,
    /// The names of the points that a picture left in doubt.
    doubtful: Option<Vec<String>>,
}

impl Args {
    /// The options overrule the file.
    fn apply_to(&self, game: &mut Game) {
        game.set_komi(self.komi.unwrap_or(game.komi()));
        game.set_handicap(self.handicap.map_or(game.handicap(), usize::from));
        let taken = game.prisoners();
        game.set_prisoners(ByColour {
            black: self.black_prisoners.map_or(taken.black, u32::from),
            white: self.white_prisoners.map_or(taken.white, u32::from),
        });
    }
}

fn from_record(args: &Args, bytes: &[u8]) -> Result<Finished> {
    let record = input::parse_record(&args.file, bytes)?.record;
    let rule_set = args
        .rules
        .or(record.rule_set())
        .unwrap_or(RuleSet::Japanese);
    let mut game = record.game_at(record.end().id(), rule_set.rules());
    args.apply_to(&mut game);
    if args.komi.or(record.komi()).is_none() {
        let name = input::name(&args.file);
        eprintln!("warning: {name} gives no komi, so it is 0: --komi sets one");
    }
    let dead = record
        .marked_dead()
        .unwrap_or_else(|| dead_stones(&Network::built_in(), &game));
    Ok(Finished {
        rule_set,
        game,
        dead,
        doubtful: None,
    })
}

fn from_picture(args: &Args, bytes: &[u8]) -> Result<Finished> {
    let (path, name) = (&args.file, input::name(&args.file));
    let reading = photo::scan(path, &photo::decode(path, bytes)?, &args.hints.hints())?;
    let position = photo::position(&reading)?;
    let doubtful = photo::doubtful(&reading, position.board());
    if !doubtful.is_empty() {
        let points = doubtful.join(" ");
        eprintln!(
            "warning: {name}: check {points}, as they may be misread: `ranka scan` shows how they were read"
        );
    }
    let rule_set = args.rules.unwrap_or(RuleSet::Japanese);
    let rules = rule_set.rules();
    if rules.scoring == Scoring::Territory
        && args.black_prisoners.or(args.white_prisoners).is_none()
    {
        eprintln!(
            "warning: {name} shows no prisoners, so there are none: --black-prisoners and --white-prisoners set them"
        );
    }
    let game_of = |position| {
        let mut game = Game::from_position(position, Colour::Black, rules);
        game.set_komi(rule_set.komi(args.handicap.map_or(0, usize::from)));
        args.apply_to(&mut game);
        game
    };

    // Captured stones may still lie on a real board, and the engine knows only legal positions.
    let mut legal = position.clone();
    let smothered = lift_smothered(&mut legal, Colour::Black);
    let mut dead = dead_stones(&Network::built_in(), &game_of(legal));
    dead.extend(smothered.iter().map(|&(point, _)| point));
    dead.sort_unstable();
    Ok(Finished {
        rule_set,
        game: game_of(position),
        dead,
        doubtful: Some(doubtful),
    })
}

pub fn run(args: Args) -> Result<()> {
    let bytes = input::read_bytes(&args.file, Picture::MAX_BYTES)?;
    let read = if is_picture(&bytes) {
        from_picture
    } else {
        from_record
    };
    let Finished {
        rule_set,
        game,
        dead,
        doubtful,
    } = read(&args, &bytes)?;
    let count = game.count(&dead);
    let dead: Vec<_> = dead
        .into_iter()
        .map(|point| game.board().name(point))
        .collect();
    let output = if args.json {
        let mut json = json!({
            "result": count.outcome().to_string(),
            "dead": dead,
            "rules": rule_set.name(),
            "komi": count.komi,
            "points": { "black": count.total(Colour::Black), "white": count.total(Colour::White) },
        });
        if let Some(doubtful) = doubtful {
            json["rows"] = game.position().rows().into();
            json["doubtful"] = doubtful.into();
        }
        json.to_string()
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
