//! `ranka scan`: the position in a picture, or in each of many.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ranka_record::{NodeId, Record};
use ranka_rules::Position;
use ranka_vision::Hints;
use serde_json::{Value, json};

use crate::{input, output, photo};

#[derive(clap::Args)]
pub struct Args {
    /// JPEG, PNG or WebP files, or - for standard input
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    #[command(flatten)]
    hints: photo::HintOptions,
    /// Write SGF to this file or to - for standard output. A folder gets a file for each picture
    #[arg(short, long, value_name = "OUT.sgf")]
    output: Option<PathBuf>,
    /// Draw what was found over the picture. A folder gets a file for each picture
    #[arg(long, value_name = "OUT.png")]
    annotate: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Where one kind of result goes.
enum Place {
    Nowhere,
    File(PathBuf),
    Folder(PathBuf),
}

impl Place {
    /// With several pictures, a name without the ending of a file is a folder to make.
    fn of(path: Option<&Path>, pictures: &[PathBuf]) -> Result<Place> {
        let Some(path) = path else {
            return Ok(Place::Nowhere);
        };
        let is_file = output::is_standard(path) || has_ending(path, &["sgf", "png"]);
        let has_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        if path.is_dir() || has_slash || (pictures.len() > 1 && !is_file) {
            std::fs::create_dir_all(path).with_context(|| path.display().to_string())?;
            return Ok(Place::Folder(path.to_owned()));
        }
        (pictures.iter()).try_for_each(|picture| output::check(path, picture))?;
        Ok(Place::File(path.to_owned()))
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let is_it = |ending: &&str| {
        path.extension()
            .is_some_and(|e| e.eq_ignore_ascii_case(ending))
    };
    endings.iter().any(is_it)
}

struct Scanner {
    hints: Hints,
    records: Place,
    drawings: Place,
    /// The SGF for a file that takes every picture's.
    collection: String,
    stems: HashSet<String>,
}

pub fn run(args: Args) -> Result<()> {
    let is_printing = check_usage(&args);
    let mut scanner = Scanner {
        hints: args.hints.hints(),
        records: Place::of(args.output.as_deref(), &args.pictures)?,
        drawings: Place::of(args.annotate.as_deref(), &args.pictures)?,
        collection: String::new(),
        stems: HashSet::new(),
    };
    if let [path] = &args.pictures[..] {
        let (json, text) = scanner.scan(path)?;
        scanner.write_collection()?;
        if is_printing {
            let result = if args.json { json.to_string() } else { text };
            writeln!(std::io::stdout(), "{result}")?;
        }
        return Ok(());
    }

    let count = args.pictures.len();
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} pictures, {eta} left")?;
    let progress = ProgressBar::new(count as u64).with_style(style);
    let progress = progress.with_finish(ProgressFinish::AndClear);
    let (mut results, mut failures) = (Vec::new(), 0);
    for path in &args.pictures {
        let name = input::name(path);
        let mut json = match scanner.scan(path) {
            Ok((json, text)) => {
                if is_printing && !args.json {
                    progress.suspend(|| writeln!(std::io::stdout(), "{name}\n{text}\n"))?;
                }
                json
            }
            Err(error) => {
                progress.suspend(|| eprintln!("ranka: {error:#}"));
                failures += 1;
                json!({ "error": format!("{error:#}") })
            }
        };
        json["file"] = name.into();
        results.push(json);
        progress.inc(1);
    }
    drop(progress);
    scanner.write_collection()?;
    if args.json {
        writeln!(std::io::stdout(), "{}", json!({ "pictures": results }))?;
    }
    ensure!(
        failures == 0,
        "{failures} of {count} pictures gave no position"
    );
    Ok(())
}

/// Ends the program on wrong usage. It says whether standard output is free for the result.
fn check_usage(args: &Args) -> bool {
    let refuse =
        |why: &str| clap::Error::raw(ErrorKind::ArgumentConflict, format!("{why}\n")).exit();
    let files = [&args.output, &args.annotate].into_iter().flatten();
    let on_standard = files.filter(|path| output::is_standard(path)).count();
    if on_standard + usize::from(args.json) > 1 {
        refuse("standard output can take only one of --json, --output and --annotate");
    }
    if let Some(path) = &args.annotate {
        if has_ending(path, &["jpg", "jpeg", "webp", "sgf"]) {
            refuse("--annotate writes PNG: end its name with .png");
        }
        if args.pictures.len() > 1 && (output::is_standard(path) || has_ending(path, &["png"])) {
            refuse("with several pictures, --annotate names a folder");
        }
    }
    on_standard == 0
}

impl Scanner {
    /// Writes a picture's files, and returns its result as JSON and as text.
    fn scan(&mut self, path: &Path) -> Result<(Value, String)> {
        let picture = photo::load(path)?;
        let reading = photo::scan(path, &picture, &self.hints)?;
        let position = photo::position(&reading)?;
        let doubtful = photo::doubtful(&reading, position.board());

        let (stem, sgf) = (self.fresh_stem(path), sgf(&position, &doubtful)?);
        match &self.records {
            Place::Folder(folder) => {
                output::write(&folder.join(format!("{stem}.sgf")), sgf.as_bytes())?
            }
            _ => self.collection += &sgf,
        }
        let drawing = match &self.drawings {
            Place::Nowhere => None,
            Place::File(file) => Some(file.clone()),
            Place::Folder(folder) => Some(folder.join(format!("{stem}.annotated.png"))),
        };
        if let Some(file) = drawing {
            output::write(&file, &ranka_vision::annotate(&picture, &reading))?;
        }

        let radii = reading.points.iter().map(|point| f64::from(point.radius));
        let radius = radii.sum::<f64>() / reading.points.len() as f64;
        let json = json!({
            "size": reading.size,
            "rows": reading.rows(),
            "corners": photo::corners_as_json(&reading),
            "radius": (radius * 10.0).round() / 10.0,
            "doubtful": doubtful,
        });
        let text = match doubtful.is_empty() {
            true => position.to_string(),
            false => format!("{position}\nDoubtful: {}", doubtful.join(" ")),
        };
        Ok((json, text))
    }

    /// Pictures from different folders may share a name, in any case.
    fn fresh_stem(&mut self, path: &Path) -> String {
        let stem = path.file_stem().filter(|_| !output::is_standard(path));
        let stem = stem.map_or("scan".into(), |stem| stem.to_string_lossy());
        let mut fresh = stem.to_string();
        for number in 2.. {
            if self.stems.insert(fresh.to_lowercase()) {
                break;
            }
            fresh = format!("{stem}-{number}");
        }
        fresh
    }

    fn write_collection(&self) -> Result<()> {
        match &self.records {
            Place::File(file) if !self.collection.is_empty() => {
                output::write(file, self.collection.as_bytes())
            }
            _ => Ok(()),
        }
    }
}

fn sgf(position: &Position, doubtful: &[String]) -> Result<String> {
    let mut record = Record::new(position.board().clone())?;
    let stones = position
        .stones()
        .map(|(point, colour)| (point, Some(colour)));
    record.set_setup(NodeId::ROOT, stones);
    if !doubtful.is_empty() {
        let comment = format!("Doubtful in the picture: {}", doubtful.join(" "));
        record.set_comment(NodeId::ROOT, &comment);
    }
    Ok(record.to_sgf())
}
