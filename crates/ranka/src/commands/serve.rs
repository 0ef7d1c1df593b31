//! `ranka serve`: runs the server, or hands over to the one that is running already.

mod file;
mod handover;
mod log;
mod phone;

use std::{
    env,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use ranka_server::{
    Asset, Claim, DataFolder, Options, Page, Proxy, PublicUrl, Running, Server, outside::Named,
};

use self::{file::File, log::Log};

static PAGE: &[Asset] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// How long to wait for another Ranka that is starting or stopping in the same data folder.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A game record, a photo of a board or a 3D model to open, or - for standard input
    file: Option<PathBuf>,

    /// The name or address to listen on [default: 127.0.0.1, or with --lan 0.0.0.0]
    #[arg(long, value_name = "H")]
    host: Option<String>,

    /// Serve the local network too, with HTTPS for a phone's camera, and print a QR code
    #[arg(long)]
    lan: bool,

    /// The port to listen on, or 0 for any [default: the first free one from 7361]
    #[arg(long, value_name = "P")]
    port: Option<u16>,

    /// Where a proxy or a tunnel offers this server, such as https://go.example.org
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,

    /// The address or range of a proxy on another machine, whose X-Forwarded-For is then believed
    #[arg(
        long,
        value_name = "ADDRESS",
        requires = "public_url",
        value_delimiter = ','
    )]
    trusted_proxy: Vec<Proxy>,

    /// Open the page in a browser
    #[arg(long)]
    open: bool,

    /// Where games are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,

    /// A PostgreSQL database to keep them in instead, which several servers can share
    #[arg(
        long,
        value_name = "URL",
        env = "RANKA_DATABASE",
        hide_env_values = true
    )]
    database: Option<String>,

    /// An outside engine to play or analyse with, such as "GNU Go=gnugo --mode gtp"; may be repeated
    #[arg(long, value_name = "[NAME=]COMMAND")]
    engine: Vec<Named>,

    #[command(flatten)]
    log: Log,
}

impl Args {
    pub fn and_open(self) -> Args {
        Args { open: true, ..self }
    }
}

pub fn run(args: Args) -> Result<()> {
    let file = args.file.as_deref().map(File::read).transpose()?;
    let data_dir = args
        .data_dir
        .clone()
        .map_or_else(super::platform_data_dir, Ok)?;
    let deadline = Instant::now() + PATIENCE;
    loop {
        match DataFolder::claim(&data_dir)? {
            Claim::Ours(folder) => return start(&args, folder, file),
            Claim::Taken(Some(running)) if handover::answers(&running) => {
                return join(&args, &data_dir, &running, file);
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

fn start(args: &Args, folder: DataFolder, file: Option<File>) -> Result<()> {
    args.log.begin();
    let options = Options {
        host: args.host.clone(),
        lan: args.lan,
        public_url: args.public_url.clone(),
        trusted_proxies: args.trusted_proxy.clone(),
        database: args.database.clone().filter(|url| !url.is_empty()),
        engines: args.engine.clone(),
        port: args.port,
        page: page(),
    };
    let server = Server::start(folder, options)?;
    let page = file.map(|file| file.keep(&server)).transpose()?;
    let page = page.unwrap_or_default();
    show("Ranka is running at", &server.running(), &page, args);
    if args.lan {
        phone::invite(server.on_network().map(|running| running.link(&page)));
    }
    if args.log.is_for_people() {
        let _ = writeln!(
            io::stderr(),
            "Every move is saved as it is played. Press Ctrl+C to stop."
        );
    }
    Ok(server.run()?)
}

fn join(args: &Args, data_dir: &Path, running: &Running, file: Option<File>) -> Result<()> {
    let elsewhere = |port: &u16| *port != 0 && !running.address.ends_with(&format!(":{port}"));
    if let Some(port) = args.port.filter(elsewhere) {
        bail!(
            "{}: the Ranka at {} is using this data folder; to listen on port {port}, stop it or \
             choose another --data-dir",
            data_dir.display(),
            running.address
        );
    }
    if let Some(public) = &args.public_url
        && handover::shared(running)? != Some(public.to_string())
    {
        bail!(
            "{}: the Ranka at {} is using this data folder; to serve {public}, stop it or choose \
             another --data-dir",
            data_dir.display(),
            running.address
        );
    }
    if args.database.is_some() || !args.engine.is_empty() {
        let warning = "the Ranka that is running keeps to the database and the engines that it was started with";
        let _ = writeln!(io::stderr(), "warning: {warning}");
    }
    let on_network = args.lan.then(|| handover::on_network(running)).transpose();
    let on_network = on_network.with_context(|| data_dir.display().to_string())?;
    let page = file.map(|file| file.hand_over(running)).transpose()?;
    let page = page.unwrap_or_default();
    show("Ranka is already running at", running, &page, args);
    if let Some(on_network) = on_network {
        phone::invite(Some(on_network.link(&page)));
    }
    Ok(())
}

/// The direct link comes first and is the one opened, since it works before the proxy does.
fn show(greeting: &str, running: &Running, page: &str, args: &Args) {
    let link = running.link(page);
    // A server is still of use when nobody reads its output.
    let _ = writeln!(io::stdout(), "{greeting} {link}");
    if let Some(public) = &args.public_url {
        let (address, key) = (public.to_string(), running.key.clone());
        let link = Running { address, key }.link(page);
        let _ = writeln!(
            io::stdout(),
            "Give others {public}/ and keep this one to yourself: {link}"
        );
    }
    if args.open && open::that_detached(link).is_err() {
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
