//! A running engine, and the game that it has been told.

use std::time::{Duration, Instant};

use ranka_game::Answer;
use ranka_review::Opinion;
use ranka_rules::{Game, Scoring, Turn};

use super::{
    Named,
    process::{Fault, Process},
    report::{Dialect, read_report},
    script::{Script, play_command},
};

/// Going further back, it is quicker to begin again.
const MOST_UNDOS: usize = 16;
const REPORT_CENTISECONDS: u64 = 2;
/// An engine whose visits stand still for so long has reached a limit of its own.
const STALL: Duration = Duration::from_secs(5);

pub(super) struct Session {
    process: Process,
    commands: Vec<String>,
    told: Script,
}

/// GTP cannot tell of the prisoners taken before the position that it sets up, `from` moves into
/// the game. Where they count, the komi makes up for them.
fn with_prisoners_in_komi(game: &Game, from: usize) -> Game {
    let (mut start, mut told) = (game.clone(), game.clone());
    start.jump_to(from);
    if game.rules().scoring == Scoring::Territory {
        let taken = start.prisoners();
        told.set_komi(game.komi() + f64::from(taken.white) - f64::from(taken.black));
    }
    told
}

impl Session {
    pub fn start(named: &Named) -> Result<Session, Fault> {
        let mut process = Process::start(&named.name, &named.command, named.patience())?;
        let commands = process.ask("list_commands")?;
        let commands = commands.split_whitespace().map(str::to_owned).collect();
        Ok(Session {
            process,
            commands,
            told: Script::default(),
        })
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    pub fn dialect(&self) -> Option<Dialect> {
        let dialects = [
            ("kata-analyze", Dialect::KataGo),
            ("lz-analyze", Dialect::LeelaZero),
        ];
        dialects
            .into_iter()
            .find_map(|(command, dialect)| self.knows(command).then_some(dialect))
    }

    fn tell(&mut self, game: &Game) -> Result<(), Fault> {
        let flat_only = || self.process.refusal("plays on flat boards only");
        let grid = game.board().as_grid().ok_or_else(flat_only)?;
        let takes_rules = self.knows("kata-set-rules");
        let script =
            |from| Script::new(&with_prisoners_in_komi(game, from), grid, from, takes_rules);
        match self.follow(script(0)) {
            // A record may hold a move that the engine's rules forbid. The position alone will do.
            Err(fault) if fault.is_refusal && game.turns().len() > 0 => {
                self.follow(script(game.turns().len()))
            }
            told => told,
        }
    }

    /// Sends as little as will turn what it was told into this.
    fn follow(&mut self, script: Script) -> Result<(), Fault> {
        // Left empty by a failure, so that the next try begins again.
        let told = std::mem::take(&mut self.told);
        let pairs = told.moves.iter().zip(&script.moves);
        let shared = pairs.take_while(|(old, new)| old == new).count();
        let undos = told.moves.len() - shared;
        let goes_on = told.opening == script.opening
            && undos <= MOST_UNDOS
            && (0..undos)
                .try_for_each(|_| self.process.ask("undo").map(drop))
                .map(|()| true)
                .or_else(|fault| {
                    if fault.is_refusal {
                        Ok(false)
                    } else {
                        Err(fault)
                    }
                })?;
        let (opening, moves) = match goes_on {
            true => (&[][..], &script.moves[shared..]),
            false => (&script.opening[..], &script.moves[..]),
        };
        for command in opening.iter().chain(moves) {
            self.process.ask(command)?;
        }
        self.told = script;
        Ok(())
    }

    pub fn choose(&mut self, game: &Game) -> Result<Answer, Fault> {
        self.tell(game)?;
        let colour = game.to_move();
        let question = format!("genmove {}", colour.letter());
        let answer = self.process.ask(&question)?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Answer::Resign);
        }
        let played = game.board().parse_move(&answer).ok();
        let played = played.filter(|&played| game.check(played).is_ok());
        let played =
            played.ok_or_else(|| self.process.nonsense(&question, &answer, "a legal move"))?;
        self.told
            .moves
            .push(play_command(game.board(), Turn { colour, played }));
        Ok(Answer::Move(played))
    }

    pub fn analyse(
        &mut self,
        game: &Game,
        visits: u32,
        stop: &dyn Fn() -> bool,
    ) -> Result<Opinion, Fault> {
        let mute = || {
            self.process
                .refusal("plays but cannot analyse: it speaks neither kata-analyze nor lz-analyze")
        };
        let dialect = self.dialect().ok_or_else(mute)?;
        self.tell(game)?;
        let terms = format!("{} {REPORT_CENTISECONDS}", game.to_move().letter());
        let question = match dialect {
            Dialect::KataGo => format!("kata-analyze {terms} rootInfo true ownership true"),
            Dialect::LeelaZero => format!("lz-analyze {terms}"),
        };
        self.process.begin(&question)?;
        let (mut latest, mut grew_at) = (None::<Opinion>, Instant::now());
        let mut has_ended = false;
        while !has_ended {
            match self
                .process
                .line_within(&question, Duration::from_millis(REPORT_CENTISECONDS * 10))?
            {
                Some(line) if line.is_empty() => has_ended = true,
                Some(line) => {
                    let opinion = read_report(&line, dialect, game);
                    let opinion = opinion
                        .ok_or_else(|| self.process.nonsense(&question, &line, "an analysis"))?;
                    if latest
                        .as_ref()
                        .is_none_or(|latest| opinion.visits > latest.visits)
                    {
                        (latest, grew_at) = (Some(opinion), Instant::now());
                    }
                }
                None => {}
            }
            match &latest {
                Some(opinion)
                    if opinion.visits >= visits || stop() || grew_at.elapsed() > STALL =>
                {
                    break;
                }
                None if grew_at.elapsed() > self.process.patience() => {
                    return Err(self.process.silence(&question));
                }
                _ => {}
            }
        }
        if !has_ended {
            self.process.interrupt(&question)?;
        }
        latest.ok_or_else(|| self.process.nonsense(&question, "", "an analysis"))
    }
}

#[test]
fn prisoners_from_before_the_setup_go_into_the_komi() {
    let sgf = b"(;SZ[5]KM[6.5]AW[aa][ee]AB[ba][de];B[ab];AW[cc];B[ed])";
    let game = ranka_record::read(sgf).unwrap().record.game();
    let komi = |from| with_prisoners_in_komi(&game, from).komi();
    assert_eq!((komi(0), komi(1)), (5.5, 4.5));
}
