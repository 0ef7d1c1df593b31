//! `ranka play`: a whole game in the terminal.

mod screen;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::{ValueEnum, value_parser};
use ranka_engine::Network;
use ranka_game::wire::{
    Action, ActionRequest, ColourChoice, GameView, MoveRequest, NewGame, Opponent, Phase, RulesName,
};
use ranka_game::{Answer, Command, Document, Onlooker, Refusal, Verdict};
use ranka_rules::{Game, Grid, RuleSet};
use ranka_server::outside::{Named, Outsider};
use ranka_server::{Cancel, mind, occasion};

use crate::{options, output};

const MAX_LINE_BYTES: u64 = 1024;
/// The only level that another network plays.
const TOP_LEVEL: u32 = 10;

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Black,
    White,
    Random,
}

#[derive(clap::Args)]
pub struct Args {
    /// A size such as 19 or 9x13
    #[arg(long, default_value = "9")]
    board: Grid,
    /// japanese, chinese, aga, korean, new-zealand or tromp-taylor
    #[arg(long, default_value = "japanese")]
    rules: RuleSet,
    /// White's komi [default: the usual one for the rules and handicap]
    #[arg(long, value_name = "K", value_parser = options::komi, allow_hyphen_values = true)]
    komi: Option<f64>,
    /// Black's handicap stones
    #[arg(long, value_name = "N")]
    handicap: Option<u32>,
    /// The engine's level, from 1, for a beginner, to 10 [default: 3, or with --model 10]
    #[arg(long, value_parser = value_parser!(u32).range(1..=10))]
    level: Option<u32>,
    #[command(flatten)]
    network: options::ModelOptions,
    /// Play an outside engine, such as "gnugo --mode gtp"
    #[arg(long, value_name = "[NAME=]COMMAND", conflicts_with_all = ["level", "model"])]
    engine: Option<Named>,
    /// Your colour against an engine
    #[arg(long, default_value = "black")]
    colour: Side,
    /// Two people take turns at this keyboard
    #[arg(long, conflicts_with_all = ["level", "model", "engine", "colour"])]
    two_people: bool,
    /// Save the game in this new file after every move
    #[arg(short, long, value_name = "OUT.sgf")]
    output: Option<PathBuf>,
}

impl Args {
    fn level(&self) -> Option<u32> {
        self.level.or(self.network.is_given().then_some(TOP_LEVEL))
    }

    fn network(&self) -> Result<Arc<Network>> {
        if self.level() == Some(TOP_LEVEL) {
            return self.network.network(None);
        }
        if self.network.is_given() {
            eprintln!("warning: --model is not used: levels 1 to 9 keep the built-in network");
        }
        Ok(Network::built_in())
    }

    fn new_game(&self) -> NewGame {
        NewGame {
            board: self.board.to_string().as_str().into(),
            rules: RulesName::of(self.rules),
            komi: self.komi,
            handicap: self.handicap,
            opponent: (!self.two_people).then_some(Opponent::Engine),
            level: self.level(),
            engine: self.engine.as_ref().map(|named| named.name.clone()),
            colour: Some(match self.colour {
                Side::Black => ColourChoice::Black,
                Side::White => ColourChoice::White,
                Side::Random => ColourChoice::Random,
            }),
            ..NewGame::default()
        }
    }
}

fn submit(document: &mut Document, command: &Command) -> Result<(), Refusal> {
    if let Verdict::New(event) = document.decide(command, 0)? {
        document.apply(&event).expect("a decided event applies");
    }
    Ok(())
}

/// What a typed word means at this stage of the game.
fn meaning(word: &str, document: &Document, view: &GameView) -> Command {
    let (seats, at) = (document.people(), word.to_owned());
    let action = match (word, view.phase) {
        ("undo", _) => Action::Undo,
        ("resign", _) => Action::Resign { colour: None },
        ("accept", _) => Action::Accept,
        ("resume", _) => Action::Resume,
        (_, Phase::Placing) => Action::Place { at },
        (_, Phase::Counting) => {
            let mut dead = view.count.iter().flat_map(|count| &count.dead);
            let is_dead = dead
                .any(|&point| view.board.point_names[point as usize].eq_ignore_ascii_case(word));
            Action::Mark { at, dead: !is_dead }
        }
        _ => {
            let number = view.moves.len() as u32 + 1;
            return Command::Move(
                seats,
                MoveRequest {
                    number,
                    at,
                    ..MoveRequest::default()
                },
            );
        }
    };
    Command::Act(
        seats,
        ActionRequest {
            action,
            after: None,
        },
    )
}

/// The next line typed, in lower case and without spaces. None at the end of the input.
fn read_word(prompt: &str) -> Result<Option<String>> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout());
    write!(out, "{prompt}> ")?;
    out.flush()?;
    let mut line = Vec::new();
    input
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)?;
    let typed = String::from_utf8_lossy(&line).to_lowercase();
    let word: String = typed
        .chars()
        .filter(|c| !c.is_whitespace() && !c.is_control() && *c != '\u{feff}')
        .collect();
    if line.is_empty() || !input.is_terminal() {
        writeln!(out, "{word}")?;
    }
    Ok((!line.is_empty()).then_some(word))
}

/// Asks until something typed changes the game. False if the player leaves.
fn take_turn(document: &mut Document, view: &GameView) -> Result<bool> {
    let mut out = io::stdout();
    while let Some(word) = read_word(&screen::prompt(view))? {
        match word.as_str() {
            "quit" | "exit" => break,
            "" | "help" | "?" => writeln!(out, "{}", screen::help(view))?,
            word => match submit(document, &meaning(word, document, view)) {
                Ok(()) => return Ok(true),
                Err(refusal) => writeln!(out, "{}", refusal.message)?,
            },
        }
    }
    Ok(false)
}

/// Starts a failed engine again for as long as the player likes, so that the game is not lost.
fn ask_outsider(outsider: &Outsider, game: &Game) -> Result<Answer> {
    loop {
        let fault = match outsider.choose(game) {
            Ok(answer) => return Ok(answer),
            Err(fault) => fault,
        };
        writeln!(io::stdout(), "The engine could not move: {fault}.")?;
        if let None | Some("quit" | "exit") = read_word("Enter to try again, or quit")?.as_deref() {
            return Err(fault.into());
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    if let Some(path) = &args.output {
        ensure!(
            !output::is_standard(path),
            "the game is played on standard output: name a file for -o"
        );
        ensure!(
            !path
                .metadata()
                .is_ok_and(|file| file.is_file() && file.len() > 0),
            "{}: this file exists, and the new game would replace it: name another",
            path.display()
        );
    }
    let (mut document, _) = Document::create(&args.new_game(), occasion())?;
    let network = args.network()?;
    let (mut mind, outsider) = (
        mind(move || network.clone()),
        args.engine.map(Outsider::new),
    );
    let (mut out, mut explained) = (io::stdout(), None);
    loop {
        if let Some(path) = &args.output {
            output::write(path, &document.sgf()?)?;
        }
        if let Some((job, game)) = document.job() {
            let answer = match outsider
                .as_ref()
                .filter(|_| document.outside_engine_to_move().is_some())
            {
                Some(outsider) => ask_outsider(outsider, game)?,
                None => mind(job, game, &Cancel::default()),
            };
            if let Err(refusal) = submit(&mut document, &Command::Engine(answer)) {
                bail!("the engine's move was refused: {}", refusal.message);
            }
            continue;
        }
        let view = document.view(
            "",
            Onlooker {
                seats: document.people(),
                ..Onlooker::default()
            },
        );
        writeln!(
            out,
            "\n{}\n\n{}",
            screen::board(&view),
            screen::status(&view)
        )?;
        if view.phase == Phase::Finished {
            return Ok(());
        }
        if explained.replace(view.phase) != Some(view.phase) {
            writeln!(out, "{}", screen::help(&view))?;
        }
        if !take_turn(&mut document, &view)? {
            return Ok(());
        }
    }
}
