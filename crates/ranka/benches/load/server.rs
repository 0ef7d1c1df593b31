//! The server under load, and what it uses.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Instant,
};

use tempfile::TempDir;

use crate::client::Connection;

/// Linux counts a process's time in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

pub struct Server {
    pub address: String,
    key: String,
    child: Child,
    _folder: TempDir,
}

pub struct Usage {
    at: Instant,
    commits: f64,
    writes: f64,
    /// Known on Linux alone: the seconds of CPU, and the most resident megabytes since the start.
    process: Option<(f64, f64)>,
}

impl Server {
    pub fn start() -> Server {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ranka"));
        command
            .args(["serve", "--port", "0", "--data-dir"])
            .arg(folder.path());
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let (address, key) = line
            .split_once("http://")
            .unwrap()
            .1
            .split_once("/?key=")
            .unwrap();
        Server {
            address: address.into(),
            key: key.into(),
            child,
            _folder: folder,
        }
    }

    pub async fn usage(&self) -> Usage {
        let mut connection = Connection::open(&self.address).await;
        let header = format!("authorization: Bearer {}", self.key);
        let (_, _, metrics) = connection.exchange("GET", "/metrics", &header, "").await;
        Usage {
            at: Instant::now(),
            commits: number_after(&metrics, "ranka_store_commits_total").unwrap(),
            writes: number_after(&metrics, "ranka_store_writes_total").unwrap(),
            process: self.process(),
        }
    }

    fn process(&self) -> Option<(f64, f64)> {
        let read = |name| fs::read_to_string(format!("/proc/{}/{name}", self.child.id())).ok();
        let stat = read("stat")?;
        let ticks = stat
            .split(' ')
            .skip(13)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().ok());
        let kibibytes = number_after(&read("status")?, "VmHWM:")?;
        Some((
            ticks.sum::<Option<f64>>()? / TICKS_A_SECOND,
            kibibytes * 1024.0 / 1e6,
        ))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn number_after(text: &str, name: &str) -> Option<f64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(name))?;
    rest.split_whitespace().next()?.parse().ok()
}

impl Usage {
    pub fn since(&self, before: &Usage) -> String {
        let grouped = (self.writes - before.writes) / (self.commits - before.commits);
        let process =
            self.process
                .zip(before.process)
                .map(|((seconds, megabytes), (earlier, _))| {
                    let cores = (seconds - earlier) / (self.at - before.at).as_secs_f64();
                    format!("{megabytes:.0} MB at its peak, {cores:.2} cores, ")
                });
        format!(
            "server: {}{grouped:.1} writes a commit",
            process.unwrap_or_default()
        )
    }
}
