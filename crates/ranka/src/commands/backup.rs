//! `ranka backup` and `ranka restore`: every game and guest, in one file.

use std::{
    fs::{File, OpenOptions},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use ranka_server::backup;
use serde_json::json;
use tempfile::TempDir;

use crate::{input, output};

#[derive(clap::Args)]
struct Database {
    /// Where games are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,

    /// A postgres:// or sqlite: URL, as given to `serve` [default: the data folder's database]
    #[arg(
        long,
        value_name = "URL",
        env = "RANKA_DATABASE",
        hide_env_values = true
    )]
    database: Option<String>,
}

impl Database {
    fn url(&self) -> Option<&str> {
        self.database.as_deref().filter(|url| !url.is_empty())
    }

    fn folder(&self) -> Result<PathBuf> {
        match (&self.data_dir, self.url()) {
            (Some(folder), _) => Ok(folder.clone()),
            (None, Some(_)) => Ok(PathBuf::new()),
            (None, None) => super::platform_data_dir(),
        }
    }
}

#[derive(clap::Args)]
pub struct SaveArgs {
    /// The file to write, or - for standard output
    out: PathBuf,

    #[command(flatten)]
    from: Database,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// A file that `ranka backup` wrote, or - for standard input
    file: PathBuf,

    #[command(flatten)]
    into: Database,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn save(SaveArgs { out, from, json }: SaveArgs) -> Result<()> {
    let (folder, url) = (from.folder()?, from.url());
    let is_printed = output::is_standard(&out);
    ensure!(
        !is_printed || !(json || io::stdout().is_terminal()),
        "a backup is not text: name a file, or pipe it to another program without --json"
    );
    let saved = if is_stream(&out) {
        let scratch = scratch()?;
        let file = scratch.path().join("backup");
        let saved = backup::save(&folder, url, &file)?;
        pour(&file, &out).with_context(|| out.display().to_string())?;
        saved
    } else {
        backup::save(&folder, url, &out)?
    };
    if json {
        writeln!(io::stdout(), "{}", json!({ "games": saved.games }))?;
    } else if !is_stream(&out) {
        let (games, database, out) = (counted(saved.games), saved.database, out.display());
        writeln!(io::stdout(), "Backed up {games} from {database} to {out}.")?;
    }
    Ok(())
}

pub fn restore(RestoreArgs { file, into, json }: RestoreArgs) -> Result<()> {
    let (folder, url) = (into.folder()?, into.url());
    let restored = if is_stream(&file) {
        let (scratch, name) = (scratch()?, input::name(&file));
        let copy = scratch.path().join("backup");
        gather(&file, &copy).with_context(|| name.clone())?;
        let copy_name = copy.display().to_string();
        backup::restore(&copy, &folder, url)
            .map_err(|error| anyhow!(error.to_string().replace(&copy_name, &name)))?
    } else {
        backup::restore(&file, &folder, url)?
    };
    let set_aside = restored.set_aside.map(|path| path.display().to_string());
    let mut stdout = io::stdout();
    if json {
        let report = json!({ "games": restored.games, "replaced": set_aside });
        return Ok(writeln!(stdout, "{report}")?);
    }
    let (games, database) = (counted(restored.games), restored.database);
    writeln!(stdout, "Restored {games} to {database}.")?;
    if let Some(path) = set_aside {
        writeln!(stdout, "The database that was there is kept as {path}.")?;
    }
    Ok(())
}

/// SQLite needs a real file, so a pipe or a device goes through a temporary one.
fn is_stream(path: &Path) -> bool {
    let is_device = |file: std::fs::Metadata| !file.is_file() && !file.is_dir();
    output::is_standard(path) || path.metadata().is_ok_and(is_device)
}

fn scratch() -> Result<TempDir> {
    let mut folder = tempfile::Builder::new();
    #[cfg(unix)]
    folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(folder.prefix("ranka-").tempdir()?)
}

fn pour(file: &Path, out: &Path) -> io::Result<()> {
    let mut out: Box<dyn Write> = match output::is_standard(out) {
        true => Box::new(io::stdout().lock()),
        false => Box::new(OpenOptions::new().write(true).open(out)?),
    };
    io::copy(&mut File::open(file)?, &mut out)?;
    out.flush()
}

fn gather(source: &Path, file: &Path) -> io::Result<u64> {
    let mut file = File::create(file)?;
    match output::is_standard(source) {
        true => io::copy(&mut io::stdin().lock(), &mut file),
        false => io::copy(&mut File::open(source)?, &mut file),
    }
}

fn counted(games: u64) -> String {
    format!("{games} game{}", if games == 1 { "" } else { "s" })
}
