//! `ranka watch`: the moves of a game, from a video or a folder of its frames.

mod folder;
mod video;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ranka_record::{NodeId, Record};
use ranka_rules::{Board, Colour, Point};
use ranka_vision::{Doubt, Follower, Picture, Question, ScanError, Tracker};
use serde_json::{Value, json};

use crate::{input, output, photo};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of pictures in name order, or a video file, which needs ffmpeg (- is standard input)
    #[arg(value_name = "FOLDER|VIDEO")]
    source: PathBuf,
    #[command(flatten)]
    hints: photo::HintOptions,
    /// The most frames to read in each second of a video. A time-lapse needs all of its own
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=240))]
    fps: u16,
    /// Write the SGF to this file, and not to standard output
    #[arg(short, long, value_name = "OUT.sgf")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The frames so far.
struct Watcher {
    tracker: Tracker,
    /// From the first frame that shows a board.
    follower: Option<Follower>,
    frames: usize,
    without_board: usize,
    error: ScanError,
}

impl Watcher {
    fn take(&mut self, frame: &Picture, progress: &ProgressBar) -> Result<()> {
        self.frames += 1;
        match self.tracker.read(frame) {
            Ok(reading) => {
                let follower = match &mut self.follower {
                    Some(follower) => follower,
                    none => none.insert(Follower::new(reading.size)?),
                };
                follower.observe(&reading.sights());
                progress.set_message(format!("{} moves", follower.transcript().moves.len()));
            }
            Err(error) => {
                self.without_board += 1;
                // Any other error says more.
                if error != ScanError::NoBoard {
                    self.error = error;
                }
            }
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<()> {
    let file = args
        .output
        .as_deref()
        .filter(|path| !output::is_standard(path));
    if args.json && args.output.is_some() && file.is_none() {
        let why = "standard output can take only one of --json and --output\n";
        clap::Error::raw(ErrorKind::ArgumentConflict, why).exit();
    }
    file.map_or(Ok(()), |file| output::check(file, &args.source))?;

    let (hints, name) = (args.hints.hints(), input::name(&args.source));
    let mut watcher = Watcher {
        tracker: Tracker::new(hints),
        follower: None,
        frames: 0,
        without_board: 0,
        error: ScanError::NoBoard,
    };
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} frames, {msg}, {eta} left")?;
    let progress = ProgressBar::no_length().with_style(style);
    let progress = progress
        .with_message("no board yet")
        .with_finish(ProgressFinish::AndClear);
    let mut take = |frame: &Picture| watcher.take(frame, &progress);
    let mut warnings = match args.source.is_dir() {
        true => folder::read(&args.source, &progress, &mut take)?,
        false => video::read(&args.source, args.fps, &progress, &mut take)?,
    };
    drop(progress);

    let Some(mut follower) = watcher.follower else {
        return Err(match watcher.error {
            ScanError::NoBoard if hints.corners.is_none() => {
                anyhow!(
                    "{name}: no Go board was found in any frame: if there is one, --corners says where"
                )
            }
            error => photo::refusal(&args.source, &error, &hints),
        });
    };
    follower.finish();
    if watcher.without_board > 0 {
        let (lost, all) = (watcher.without_board, watcher.frames);
        warnings.push(format!(
            "{name}: the board was not found in {lost} of {all} frames"
        ));
    }
    for warning in &warnings {
        eprintln!("warning: {warning}");
    }
    for question in &follower.transcript().questions {
        let place = match question.number {
            0 => "before the first move".to_owned(),
            number => format!("move {number}"),
        };
        eprintln!(
            "warning: {name}: {place}: {}",
            question.describe(follower.board())
        );
    }

    let record = record(&follower)?;
    let sgf = record.to_sgf();
    file.map_or(Ok(()), |file| output::write(file, sgf.as_bytes()))?;
    let result = if args.json {
        as_json(&follower, &record, watcher.frames, &warnings).to_string()
    } else if file.is_some() {
        let moves = follower.transcript().moves.len();
        format!("Moves  {moves}\n\n{}", record.game().position())
    } else {
        sgf.trim_end().to_owned()
    };
    Ok(writeln!(std::io::stdout(), "{result}")?)
}

/// Each question is a comment on its move.
fn record(follower: &Follower) -> Result<Record> {
    let (board, transcript) = (follower.board(), follower.transcript());
    let mut record = Record::new(board.clone())?;
    let setup = transcript
        .setup
        .iter()
        .map(|&(point, colour)| (point, Some(colour)));
    record.set_setup(NodeId::ROOT, setup);
    record.set_handicap(transcript.handicap());
    let mut nodes = vec![NodeId::ROOT];
    for &turn in &transcript.moves {
        nodes.push(record.add_move(nodes[nodes.len() - 1], turn));
    }
    for questions in transcript.questions.chunk_by(|a, b| a.number == b.number) {
        let line = |question: &Question| format!("To check: {}.", question.describe(board));
        let lines: Vec<_> = questions.iter().map(line).collect();
        record.set_comment(nodes[questions[0].number], &lines.join("\n"));
    }
    Ok(record)
}

fn as_json(follower: &Follower, record: &Record, frames: usize, warnings: &[String]) -> Value {
    let (board, transcript) = (follower.board(), follower.transcript());
    let stone = |colour: Colour, name: String| json!([colour.letter().to_string(), name]);
    let setup = transcript
        .setup
        .iter()
        .map(|&(point, colour)| stone(colour, board.name(point)));
    let moves = transcript
        .moves
        .iter()
        .map(|turn| stone(turn.colour, board.move_name(turn.played)));
    let questions = transcript
        .questions
        .iter()
        .map(|question| question_as_json(question, board));
    let rows = record.game().position().rows();
    json!({
        "size": rows.len(),
        "setup": setup.collect::<Value>(),
        "moves": moves.collect::<Value>(),
        "rows": rows,
        "questions": questions.collect::<Value>(),
        "frames": frames,
        "warnings": warnings,
    })
}

fn question_as_json(question: &Question, board: &Board) -> Value {
    let kind = match question.doubt {
        Doubt::Pass => "pass",
        Doubt::Order => "order",
        Doubt::Shifted => "shifted",
        Doubt::Missing => "missing",
        Doubt::Stray => "stray",
        Doubt::Illegal => "illegal",
        Doubt::Disturbed => "disturbed",
    };
    let name = |&point: &Point| board.name(point);
    json!({
        "move": question.number,
        "kind": kind,
        "points": question.points.iter().map(name).collect::<Value>(),
        "message": question.describe(board),
    })
}
