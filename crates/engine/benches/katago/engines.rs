//! Both programs, asked the same things in GTP.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use ranka_engine::gtp::{Gtp, Host};
use ranka_engine::{Network, PlayerOptions, Precision, Strength};
use ranka_record::Record;
use ranka_rules::{Board, Game, RuleSet};

use crate::Result;

pub trait Engine {
    fn reply(&mut self, command: &str) -> Result<String>;

    fn ask(&mut self, command: &str) -> Result<String> {
        let reply = self.reply(command)?;
        Ok(reply
            .strip_prefix('=')
            .ok_or(format!("{command}: {reply}"))?
            .trim()
            .to_owned())
    }

    /// Sets up a game whose first `handicap` moves are handicap stones.
    fn set_up(&mut self, game: &Game, rules: &str, handicap: usize) -> Result<()> {
        let grid = game.board().as_grid().ok_or("a flat board")?;
        self.ask(&format!(
            "rectangular_boardsize {} {}",
            grid.width(),
            grid.height()
        ))?;
        self.ask("clear_board")?;
        self.ask(&format!("kata-set-rules {rules}"))?;
        self.ask(&format!("komi {}", game.komi()))?;
        let name = |turn: ranka_rules::Turn| game.board().move_name(turn.played);
        if handicap > 0 {
            let stones: Vec<_> = game.turns().take(handicap).map(name).collect();
            self.ask(&format!("set_free_handicap {}", stones.join(" ")))?;
        }
        for turn in game.turns().skip(handicap) {
            self.ask(&format!("play {} {}", turn.colour.letter(), name(turn)))?;
        }
        Ok(())
    }
}

pub struct KataGo(Child, BufReader<ChildStdout>);

impl KataGo {
    pub fn start(program: &Path, model: &Path, settings: &str) -> Result<KataGo> {
        let quiet = "rules=chinese,ponderingEnabled=false,allowResignation=false,resignThreshold=-1,\
                     logAllGTPCommunication=false,logSearchInfo=false,logToStderr=false";
        let mut child = Command::new(program)
            .args([
                "gtp",
                "-config",
                "/dev/null",
                "-override-config",
                &format!("{quiet},{settings}"),
                "-model",
            ])
            .arg(model)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| format!("{}: {error}", program.display()))?;
        let output = BufReader::new(child.stdout.take().ok_or("no output")?);
        Ok(KataGo(child, output))
    }
}

impl Engine for KataGo {
    fn reply(&mut self, command: &str) -> Result<String> {
        writeln!(self.0.stdin.as_mut().ok_or("no input")?, "{command}")?;
        let mut reply = String::new();
        while reply.trim().is_empty() || !reply.ends_with("\n\n") {
            if self.1.read_line(&mut reply)? == 0 {
                return Err("KataGo stopped".into());
            }
        }
        Ok(reply.trim().to_owned())
    }
}

impl Drop for KataGo {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Nowhere;

impl Host for Nowhere {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn read_record(&self, _: &str) -> std::result::Result<Record, String> {
        Err("no files".into())
    }

    fn send(&self, _: &str) {}

    fn has_input(&self) -> bool {
        true
    }

    fn wait_for_input(&self) {}
}

pub fn ranka(model: &Path, precision: Precision, visits: u32, threads: usize) -> Result<Gtp> {
    let network = Arc::new(Network::read(File::open(model)?, Some(precision))?);
    let options = PlayerOptions {
        strength: Strength::Visits(visits),
        threads,
        seed: 1,
    };
    Ok(Gtp::new(
        Box::new(Nowhere),
        network,
        options,
        Board::grid(19, 19)?,
        RuleSet::Chinese,
    ))
}

impl Engine for Gtp {
    fn reply(&mut self, command: &str) -> Result<String> {
        Ok(self.execute(command).ok_or("no reply")?.text)
    }
}
