//! `ranka serve`: runs the server, or hands over to the one that is running already.

mod handover;

use std::{
    env,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail};
use directories::ProjectDirs;
use ranka_game::{Document, Event};
use ranka_server::{Asset, Claim, DataFolder, Options, Page, Running, Server};

use crate::input;

static PAGE: &[Asset] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// How long to wait for another Ranka that is starting or stopping in the same data folder.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A game record to open, or - for standard input
    file: Option<PathBuf>,

    /// The name or address to listen on
    #[arg(long, value_name = "H", default_value = "127.0.0.1")]
    host: String,

    /// The port to listen on, or 0 for any [default: the first free one from 7361]
    #[arg(long, value_name = "P")]
    port: Option<u16>,

    /// Open the page in a browser
    #[arg(long)]
    open: bool,

    /// Where games are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl Args {
    pub fn and_open(self) -> Args {
        Args { open: true, ..self }
    }
}

/// A file named on the command line, known to be a record.
struct Record {
    name: String,
    document: Document,
    first: Event,
}

pub fn run(args: Args) -> Result<()> {
    let record = args.file.as_deref().map(read_record).transpose()?;
    let data_dir = args.data_dir.clone().map_or_else(platform_data_dir, Ok)?;
    let deadline = Instant::now() + PATIENCE;
    loop {
        match DataFolder::claim(&data_dir)? {
            Claim::Ours(folder) => return start(&args, folder, record),
            Claim::Taken(Some(running)) if handover::answers(&running) => {
                return join(&args, &data_dir, &running, record);
            }
            Claim::Taken(_) if Instant::now() < deadline => {
                thread::sleep(Duration::from_millis(100))
            }
            Claim::Taken(_) => bail!(
                "{}: another Ranka holds this data folder and does not answer; stop it, or choose \
                 another --data-dir",
                data_dir.display()
            ),
        }
    }
}

fn start(args: &Args, folder: DataFolder, record: Option<Record>) -> Result<()> {
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_target(false)
        .init();
    let options = Options {
        host: args.host.clone(),
        port: args.port,
        page: page(),
    };
    let server = Server::start(folder, options)?;
    let game = record
        .map(|record| server.keep(&record.document, &record.first))
        .transpose()?;
    show(
        "Ranka is running at",
        server.running().link(game.as_deref()),
        args.open,
    );
    let _ = writeln!(
        io::stderr(),
        "Every move is saved as it is played. Press Ctrl+C to stop."
    );
    Ok(server.run()?)
}

fn join(args: &Args, data_dir: &Path, running: &Running, record: Option<Record>) -> Result<()> {
    let elsewhere = |port: &u16| *port != 0 && !running.address.ends_with(&format!(":{port}"));
    if let Some(port) = args.port.filter(elsewhere) {
        bail!(
            "{}: the Ranka at {} is using this data folder; to listen on port {port}, stop it or \
             choose another --data-dir",
            data_dir.display(),
            running.address
        );
    }
    let hand_over = |record: Record| {
        let file = record.document.file().unwrap_or_default();
        handover::open(running, &record.name, file).context(record.name)
    };
    let game = record.map(hand_over).transpose()?;
    show(
        "Ranka is already running at",
        running.link(game.as_deref()),
        args.open,
    );
    Ok(())
}

fn show(greeting: &str, link: String, open: bool) {
    // A server is still of use when nobody reads its output.
    let _ = writeln!(io::stdout(), "{greeting} {link}");
    if open && open::that_detached(link).is_err() {
        let _ = writeln!(
            io::stderr(),
            "No browser could be started: open that link in one."
        );
    }
}

fn page() -> Page {
    match env::var_os("RANKA_PAGE_DIR") {
        Some(folder) if cfg!(debug_assertions) && !folder.is_empty() => Page::Folder(folder.into()),
        _ => Page::Embedded(PAGE),
    }
}

fn platform_data_dir() -> Result<PathBuf> {
    let folders = ProjectDirs::from("", "", "ranka");
    let folders =
        folders.context("there is no home folder to keep games in; name one with --data-dir")?;
    Ok(folders.data_local_dir().to_owned())
}

/// Reads the record before anything is started, so that a bad one changes nothing.
fn read_record(path: &Path) -> Result<Record> {
    let (shown, bytes) = (input::name(path), input::read_bytes(path)?);
    let name = path.file_name().filter(|&name| name != "-");
    let name = name.unwrap_or_default().to_string_lossy().into_owned();
    let (document, first) =
        Document::open(&name, bytes).map_err(|error| anyhow!("{shown}: {error}"))?;
    for warning in document.warnings() {
        let _ = writeln!(io::stderr(), "warning: {shown}: {warning}");
    }
    Ok(Record {
        name,
        document,
        first,
    })
}
