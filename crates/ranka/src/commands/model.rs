//! `ranka model`: keeps networks for the engine, and chooses among them.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use percent_encoding::percent_decode_str;
use ranka_game::wire::KeptNetwork;
use ranka_server::neural::{
    Added, BUILT_IN, Download, Fault, Offer, Progress, RECOMMENDED, Shelf, name_after,
};
use serde_json::json;

use crate::input;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// Where networks are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
    /// Print one JSON object, of the networks as they then stand
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Keep a network if it loads, and use it from now on
    Add {
        /// A file, - for standard input, an address, or the name of a download that `list` shows
        #[arg(value_name = "FILE|URL|NAME", default_value = RECOMMENDED)]
        source: PathBuf,
        /// What to call it [default: after its file]
        #[arg(long)]
        name: Option<String>,
        /// Go on using the present network
        #[arg(long)]
        no_use: bool,
    },
    /// Show the networks that are kept, and those that can be downloaded by name
    List,
    /// Use a kept network from now on
    Use {
        /// Its name, or built-in
        name: String,
    },
    /// Delete a kept network, or what has been downloaded of one
    Remove {
        /// Its name, or the address of an unfinished download
        name: String,
    },
}

pub fn run(args: Args) -> Result<()> {
    let shelf = Shelf::within(&args.data_dir.map_or_else(super::platform_data_dir, Ok)?);
    let in_use = || format!("The network in use is {}.\n", shelf.chosen());
    let mut added = None;
    let text = match &args.action {
        Action::Add {
            source,
            name,
            no_use,
        } => {
            let name = added.insert(add(&shelf, source, name.as_deref())?);
            if !no_use {
                shelf.choose(name)?;
            }
            format!("Kept {name}. {}", in_use())
        }
        Action::List => list(&shelf)?,
        Action::Use { name } => {
            shelf.load(name, None).map_err(with_advice)?;
            shelf.choose(name)?;
            in_use()
        }
        Action::Remove { name } => {
            shelf.remove(name).map_err(with_advice)?;
            format!("Removed {name}. {}", in_use())
        }
    };
    if !args.json {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    let mut report =
        json!({ "chosen": shelf.chosen(), "kept": shelf.kept()?, "offered": shelf.offered() });
    if let Some(name) = added {
        report["added"] = name.into();
    }
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn with_advice(fault: Fault) -> anyhow::Error {
    match &fault {
        Fault::Unknown(name) if Offer::named(name).is_some() => {
            anyhow!("{fault}; `ranka model add {name}` downloads it")
        }
        Fault::Unknown(_) => anyhow!("{fault}; `ranka model list` shows those that are"),
        _ => fault.into(),
    }
}

/// Gives the name under which it is kept.
fn add(shelf: &Shelf, source: &Path, name: Option<&str>) -> Result<String> {
    if let Some(name) = name {
        (shelf.check_free(name)).with_context(|| format!("--name {name}"))?;
    }
    let named = |file_name: &str| name.map_or_else(|| name_after(file_name), str::to_owned);
    let text = source.to_string_lossy();
    let added = if let Some((scheme, rest)) = text.split_once("://") {
        let is_web = ["http", "https"].contains(&&*scheme.to_lowercase());
        ensure!(is_web, "{text}: an address begins with https:// or http://");
        let path = rest.split(['?', '#']).next().unwrap_or_default();
        let file_name = percent_decode_str(path.rsplit('/').next().unwrap_or_default());
        download(shelf, &text, &named(&file_name.decode_utf8_lossy()))?
    } else if let Some(offer) = Offer::named(&text).filter(|_| !source.is_file()) {
        if name.is_none() && shelf.has(offer.name) {
            shelf.load(offer.name, None)?;
            return Ok(offer.name.to_owned());
        }
        download(shelf, &offer.url(), &named(offer.name))?
    } else {
        let name = named(&source.file_name().unwrap_or_default().to_string_lossy());
        let copy = || -> Result<_> {
            Ok(match text == "-" {
                true => shelf.add(io::stdin(), &name)?,
                false => shelf.add(File::open(source)?, &name)?,
            })
        };
        copy().with_context(|| input::name(source))?
    };
    Ok(added.kept.name)
}

fn download(shelf: &Shelf, url: &str, name: &str) -> Result<Added> {
    let download = Download::of(shelf, url);
    let _ = match download.bytes_held() {
        0 => writeln!(io::stderr(), "Downloading {url}"),
        held => writeln!(io::stderr(), "Resuming {url} from {}", size(held)),
    };
    let style = "{bar:30} {decimal_bytes} of {decimal_total_bytes}, {eta} left {msg}";
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template(style)?);
    let bar = bar.with_finish(ProgressFinish::AndClear);
    let show = |progress: Progress| {
        bar.set_length(progress.total.unwrap_or(progress.bytes));
        bar.set_position(progress.bytes);
        if progress.is_checking {
            bar.set_message("(checking that it loads)");
        }
        true
    };
    download.run(name, &show).map_err(|fault| {
        let advice = match download.bytes_held() {
            0 => "",
            _ => "; the same command goes on from what has come",
        };
        anyhow!("{url}: {fault}{advice}")
    })
}

fn size(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

fn describe(KeptNetwork { bytes, katago, .. }: &KeptNetwork) -> String {
    let facts = katago.as_ref().map_or(String::new(), |facts| {
        let (model, version, weights) = (&facts.model, facts.version, facts.weights);
        format!(", KataGo's {model}, version {version}, {weights} weights")
    });
    format!("{}{facts}", size(*bytes))
}

fn list(shelf: &Shelf) -> Result<String> {
    let (chosen, offered) = (shelf.chosen(), shelf.offered());
    let mut rows = vec![(BUILT_IN.to_owned(), "Ranka's own".to_owned())];
    rows.extend((shelf.kept()?.iter()).map(|kept| (kept.name.clone(), describe(kept))));
    if rows.iter().all(|(name, _)| *name != chosen) {
        let missing = "its file is missing, so the built-in one is used";
        rows.push((chosen.clone(), missing.to_owned()));
    }
    let width = rows.iter().map(|(name, _)| name.len()).fold(10, usize::max);
    let mut text = String::new();
    for (name, facts) in rows {
        let mark = if name == chosen { '*' } else { ' ' };
        text += &format!("{mark} {name:width$}  {facts}\n");
    }
    if !offered.is_empty() {
        text += "\nFrom katagotraining.org, with `ranka model add NAME`:\n";
    }
    for offer in offered {
        text += &format!("  {:width$}  {} MB", offer.name, offer.megabytes);
        if offer.recommended {
            text += ", recommended";
        }
        if offer.downloaded > 0 {
            text += &format!(", {} downloaded", size(offer.downloaded));
        }
        text += "\n";
    }
    Ok(text)
}
