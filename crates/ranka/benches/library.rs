//! Imports a folder of 10,000 games into the real binary, then browses, searches and exports them.
//!
//! An argument names another number of games. The baselines do the same work on the folder itself.

#[path = "../../record/benches/collections/generate.rs"]
mod generate;

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Cursor, Write},
    path::Path,
    process::{Child, Command, Stdio},
    time::Instant,
};

use ranka_rules::Colour;
use serde_json::Value;
use tempfile::TempDir;

/// As many as an import commits at once.
const GAMES_A_SYNC: usize = 32;
const REPEATS: usize = 21;

fn serve(data_dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ranka"));
    command.arg("serve").arg("--data-dir").arg(data_dir);
    command
}

struct Library {
    data_dir: TempDir,
    server: Child,
    link: String,
}

impl Library {
    fn start() -> Library {
        let (data_dir, mut link) = (TempDir::new().unwrap(), String::new());
        let mut command = serve(data_dir.path());
        let command = command.args(["--port", "0"]).stderr(Stdio::null());
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut printed = BufReader::new(server.stdout.take().unwrap());
        printed.read_line(&mut link).unwrap();
        Library {
            data_dir,
            server,
            link: link[link.find("http://").unwrap()..].trim().to_owned(),
        }
    }

    fn import(&self, folder: &Path, expected: &str) {
        let ran = serve(self.data_dir.path()).arg(folder).output().unwrap();
        let said = String::from_utf8_lossy(&ran.stderr);
        assert!(said.contains(expected), "{said}");
    }

    fn get(&self, path: &str) -> Vec<u8> {
        let (origin, key) = self.link.split_once("/?key=").unwrap();
        let request = ureq::get(format!("{origin}/api/{path}"));
        let request = request.header("Authorization", format!("Bearer {key}"));
        let mut reply = request.config().proxy(None).build().call().unwrap();
        reply.body_mut().with_config().read_to_vec().unwrap()
    }

    fn count(&self, path: &str, field: &str) -> usize {
        let reply: Value = serde_json::from_slice(&self.get(path)).unwrap();
        reply[field].as_u64().unwrap() as usize
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn files(folder: &Path) -> impl Iterator<Item = Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| fs::read(entry.unwrap().path()).unwrap())
}

fn copy_with_syncs(folder: &Path) {
    let mut copy: File = tempfile::tempfile().unwrap();
    for (number, bytes) in (1..).zip(files(folder)) {
        copy.write_all(&bytes).unwrap();
        if number % GAMES_A_SYNC == 0 {
            copy.sync_all().unwrap();
        }
    }
}

fn games_of(player: &str, folder: &Path) -> usize {
    let is_theirs = |bytes: &Vec<u8>| {
        let record = ranka_record::read(bytes).unwrap().record;
        let plays = |colour| record.player(colour).as_deref() == Some(player);
        Colour::BOTH.into_iter().any(plays)
    };
    files(folder).filter(is_theirs).count()
}

/// Prints the median time of so many runs, and gives the last one's result.
fn time<T>(name: &str, runs: usize, work: impl Fn() -> T) -> T {
    let run = |_| {
        let start = Instant::now();
        (work(), start.elapsed())
    };
    let (mut results, mut times): (Vec<_>, Vec<_>) = (0..runs).map(run).unzip();
    times.sort_unstable();
    println!("  {name:<48}{:9.1} ms", times[runs / 2].as_secs_f64() * 1e3);
    results.pop().unwrap()
}

fn main() {
    let named = std::env::args().find_map(|argument| argument.parse().ok());
    let (count, folder) = (named.unwrap_or(10_000), TempDir::new().unwrap());
    let (folder, mut bytes) = (folder.path(), 0);
    for (number, game) in generate::games().take(count).enumerate() {
        bytes += game.len();
        fs::write(folder.join(format!("{number}.sgf")), game).unwrap();
    }
    println!("{count} games, {:.1} MB", bytes as f64 / 1e6);

    let library = Library::start();
    time("baseline: copy the files", 1, || copy_with_syncs(folder));
    time("import", 1, || {
        library.import(folder, &format!("Imported: {count} new"))
    });
    time("import again", 1, || {
        library.import(folder, &format!("0 new, {count} in the library"))
    });

    let theirs = time("baseline: find a player in the files", 3, || {
        games_of("heron", folder)
    });
    let search = |name, query: &str| {
        let path = format!("games?limit=50&{query}");
        time(name, REPEATS, || library.count(&path, "total"))
    };
    assert_eq!(search("first page", ""), count);
    let last = format!("order=oldest&offset={}", count.saturating_sub(50));
    assert_eq!(search("last page, by date", &last), count);
    assert_eq!(search("a player", "player=heron"), theirs);
    let narrow = "player=heron&from=1990&to=2010&result=won&board=19";
    assert!((1..theirs).contains(&search("a player, dates, result and board", narrow)));
    let charted = time("a player's chart", REPEATS, || {
        library.count("library/ratings?player=heron", "games")
    });
    assert!(charted >= theirs);
    let export = time("export", 1, || library.get("library/export"));
    let export = zip::ZipArchive::new(Cursor::new(export)).unwrap();
    assert_eq!(export.len(), count);
}
