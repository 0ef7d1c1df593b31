//! The engine's side of the Go Text Protocol, version 2, with KataGo's and Leela Zero's additions.
//! Streams, files and time are the host's.

mod clock;
mod raw;
mod report;
mod rules;
mod thinking;

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use ranka_record::Record;
use ranka_rules::{Board, Colour, Game, HandicapError, Move, Point, RuleSet};

use self::clock::Clock;
use self::report::Dialect::{KataGo, LeelaZero};
use self::rules::Terms;
use crate::evaluator::first_to_pass;
use crate::{Network, Player, PlayerOptions, dead_stones, free_handicap};

const SYNTAX: &str = "syntax error";
/// Far beyond any real komi, and still exact in the search's floats.
pub const MAX_KOMI: f64 = 10_000.0;

/// What the engine needs from the world outside.
pub trait Host: Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;
    fn read_record(&self, path: &str) -> Result<Record, String>;
    /// Sends the beginning of a reply at once.
    fn send(&self, text: &str);
    /// Whether another line has come, or none ever will.
    fn has_input(&self) -> bool;
    fn wait_for_input(&self);
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// What `name` answers, if not Ranka.
    pub name: Option<String>,
    /// Whether it thinks in the opponent's time.
    pub ponder: bool,
    /// The most that a move may take, which level 10 then uses.
    pub move_time: Option<Duration>,
}

/// The text that is left to send back, with its closing empty line.
#[derive(Debug)]
pub struct Reply {
    pub text: String,
    pub quit: bool,
}

type Answer = Result<String, String>;
type Handler = fn(&mut Gtp, &[&str]) -> Answer;

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |gtp, _| {
        Ok(gtp
            .settings
            .name
            .as_deref()
            .unwrap_or("Ranka")
            .replace(char::is_control, " "))
    }),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", |_, args| {
        Ok(args
            .first()
            .and_then(|name| handler(name))
            .is_some()
            .to_string())
    }),
    ("list_commands", |_, _| {
        Ok(COMMANDS
            .iter()
            .map(|(name, _)| *name)
            .collect::<Vec<_>>()
            .join("\n"))
    }),
    ("quit", |_, _| Ok(String::new())),
    ("boardsize", Gtp::boardsize),
    ("rectangular_boardsize", Gtp::boardsize),
    ("clear_board", |gtp, _| gtp.start(gtp.game.board().clone())),
    ("komi", Gtp::komi),
    ("fixed_handicap", Gtp::fixed_handicap),
    ("place_free_handicap", Gtp::place_free_handicap),
    ("set_free_handicap", Gtp::set_free_handicap),
    ("play", Gtp::play),
    ("genmove", |gtp, args| gtp.genmove(args, false)),
    ("kgs-genmove_cleanup", |gtp, args| gtp.genmove(args, true)),
    ("reg_genmove", Gtp::reg_genmove),
    ("undo", |gtp, _| {
        gtp.game
            .undo()
            .map(|_| String::new())
            .ok_or("cannot undo".into())
    }),
    ("time_settings", Gtp::time_settings),
    ("kgs-time_settings", Gtp::named_time_settings),
    ("kata-time_settings", Gtp::named_time_settings),
    ("kata-list_time_settings", |_, _| Ok(clock::KINDS.into())),
    ("kata-get-rules", |gtp, _| Ok(gtp.terms.json().to_string())),
    ("kata-set-rules", |gtp, args| {
        gtp.set_terms(Terms::parse(&args.join(" "))?)
    }),
    ("kata-set-rule", Gtp::set_rule),
    ("kgs-rules", |gtp, args| {
        gtp.set_terms(Terms::parse(
            &args.join(" ").replace("chinese", "chinese-kgs"),
        )?)
    }),
    ("kata-raw-nn", Gtp::raw),
    ("kata-analyze", |gtp, args| gtp.analyze(args, KataGo)),
    ("kata-genmove_analyze", |gtp, args| {
        gtp.genmove_analyze(args, KataGo)
    }),
    ("lz-analyze", |gtp, args| gtp.analyze(args, LeelaZero)),
    ("lz-genmove_analyze", |gtp, args| {
        gtp.genmove_analyze(args, LeelaZero)
    }),
    ("analyze", |gtp, args| gtp.analyze(args, KataGo)),
    ("genmove_analyze", |gtp, args| {
        gtp.genmove_analyze(args, KataGo)
    }),
    ("clear_cache", |gtp, _| gtp.set_terms(gtp.terms)),
    ("time_left", Gtp::time_left),
    ("final_score", |gtp, _| {
        Ok(gtp.terms.outcome(&gtp.game, &gtp.dead()).to_string())
    }),
    ("final_status_list", Gtp::final_status_list),
    ("loadsgf", Gtp::loadsgf),
    ("showboard", Gtp::showboard),
    ("ranka-neighbours", |gtp, _| {
        Ok(neighbours(gtp.game.board()))
    }),
];

/// The reply to `ranka-neighbours`: a line for each point, such as `0: 1 3 9`.
pub fn neighbours(board: &Board) -> String {
    let line = |point| {
        let near: Vec<_> = board
            .neighbours(point)
            .iter()
            .map(|&p| board.name(p))
            .collect();
        format!("{}: {}", board.name(point), near.join(" "))
    };
    board.points().map(line).collect::<Vec<_>>().join("\n")
}

fn handler(name: &str) -> Option<Handler> {
    COMMANDS
        .iter()
        .find(|(known, _)| *known == name)
        .map(|&(_, handler)| handler)
}

/// An engine that answers one line at a time.
pub struct Gtp {
    host: Box<dyn Host>,
    network: Arc<Network>,
    player: Player,
    settings: Settings,
    terms: Terms,
    game: Game,
    clock: Option<Clock>,
    /// The number of the command in hand, until its reply has begun.
    id: Option<String>,
    may_ponder: bool,
}

impl Gtp {
    pub fn new(
        host: Box<dyn Host>,
        network: Arc<Network>,
        options: PlayerOptions,
        board: Arc<Board>,
        rule_set: RuleSet,
    ) -> Gtp {
        let mut game = Game::new(board, rule_set.rules());
        game.set_komi(rule_set.komi(0));
        let terms = Terms::of(rule_set.rules());
        let network = Arc::new(network.with_customs(terms.customs));
        let player = Player::new(network.clone(), options);
        Gtp {
            host,
            network,
            player,
            settings: Settings::default(),
            terms,
            game,
            clock: None,
            id: None,
            may_ponder: false,
        }
    }

    pub fn with_settings(self, settings: Settings) -> Gtp {
        Gtp { settings, ..self }
    }

    /// Carries out a line. An empty one, or a comment, gets no reply.
    pub fn execute(&mut self, line: &str) -> Option<Reply> {
        let before_comment = line.chars().take_while(|&c| c != '#');
        let line: String = before_comment
            .filter(|&c| c == '\t' || !c.is_control())
            .collect();
        let words: Vec<_> = line.split_ascii_whitespace().collect();
        let has_id = words.first()?.bytes().all(|byte| byte.is_ascii_digit());
        let (id, words) = if has_id {
            (words[0], &words[1..])
        } else {
            ("", &words[..])
        };
        (self.id, self.may_ponder) = (Some(id.to_owned()), false);
        let answer = match words.first().and_then(|name| handler(name)) {
            Some(handler) => handler(self, &words[1..]),
            None => Err("unknown command".into()),
        };
        let text = match answer {
            Ok(rest) if self.id.is_none() => rest + "\n",
            Ok(text) => format!("={id} {text}\n\n"),
            // A message may quote a file, whose line breaks would end the reply early.
            Err(message) => format!("?{id} {}\n\n", message.replace(char::is_control, " ")),
        };
        Some(Reply {
            text,
            quit: words.first() == Some(&"quit"),
        })
    }

    fn start(&mut self, board: Arc<Board>) -> Answer {
        let komi = self.game.komi();
        self.game = Game::new(board, self.terms.rules);
        self.game.set_komi(komi);
        self.clock.iter_mut().for_each(Clock::restart);
        Ok(String::new())
    }

    fn boardsize(&mut self, args: &[&str]) -> Answer {
        let width = argument(args, 0)?;
        let height = if args.len() > 1 {
            argument(args, 1)?
        } else {
            width
        };
        self.start(Board::grid(width, height).map_err(|_| "unacceptable size")?)
    }

    fn komi(&mut self, args: &[&str]) -> Answer {
        let komi = Some(argument::<f64>(args, 0)?).filter(|komi| komi.abs() <= MAX_KOMI);
        self.game.set_komi(komi.ok_or(SYNTAX)?);
        Ok(String::new())
    }

    fn fixed_handicap(&mut self, args: &[&str]) -> Answer {
        let count = argument(args, 0)?;
        let points = self
            .game
            .board()
            .as_grid()
            .and_then(|grid| grid.fixed_handicap(count));
        self.place_handicap(&points.unwrap_or_default(), "invalid number of stones")
    }

    fn place_free_handicap(&mut self, args: &[&str]) -> Answer {
        let (count, board) = (argument(args, 0)?, self.game.board());
        let count = if count < board.point_count() {
            count
        } else {
            0
        };
        self.place_handicap(
            &free_handicap(&self.network, board, count),
            "invalid number of stones",
        )
    }

    fn set_free_handicap(&mut self, args: &[&str]) -> Answer {
        let points: Result<Vec<_>, _> = args
            .iter()
            .map(|word| self.game.board().parse_point(word))
            .collect();
        self.place_handicap(&points.unwrap_or_default(), "bad vertex list")
            .map(|_| String::new())
    }

    fn place_handicap(&mut self, points: &[Point], refusal: &str) -> Answer {
        match self.game.place_handicap(points) {
            Ok(()) => Ok(self.names(points.iter().copied())),
            Err(HandicapError::NotEmpty) => Err("board not empty".into()),
            Err(_) => Err(refusal.into()),
        }
    }

    fn names(&self, points: impl Iterator<Item = Point>) -> String {
        points
            .map(|point| self.game.board().name(point))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The game with the named side to move: GTP lets either side play at any time.
    fn turned_to(&self, args: &[&str]) -> Result<Game, String> {
        let mut game = self.game.clone();
        game.set_to_move(colour(args)?);
        Ok(game)
    }

    fn play(&mut self, args: &[&str]) -> Answer {
        let (game, vertex) = (self.turned_to(args)?, args.get(1).ok_or(SYNTAX)?);
        let is_vertex = vertex.ends_with(|c: char| c.is_ascii_digit());
        let played = game
            .board()
            .parse_move(vertex)
            .map_err(|_| if is_vertex { "illegal move" } else { SYNTAX })?;
        game.check(played).map_err(|_| "illegal move")?;
        self.put(game.to_move(), played);
        Ok(String::new())
    }

    fn put(&mut self, colour: Colour, played: Move) {
        let is_button = self.terms.customs.button && first_to_pass(&self.game).is_none();
        self.game.play_unchecked(colour, played);
        if is_button {
            self.game.resume();
        }
    }

    fn set_terms(&mut self, terms: Terms) -> Answer {
        self.terms = terms.checked()?;
        self.game.set_rules(terms.rules);
        self.network = Arc::new(self.network.with_customs(terms.customs));
        self.player.set_network(self.network.clone());
        Ok(String::new())
    }

    fn set_rule(&mut self, args: &[&str]) -> Answer {
        let ([key, value], mut terms) = (args, self.terms) else {
            return Err(SYNTAX.into());
        };
        terms.set(key, value)?;
        self.set_terms(terms)
    }

    fn named_time_settings(&mut self, args: &[&str]) -> Answer {
        self.clock = Clock::named(args)?;
        Ok(String::new())
    }

    fn time_settings(&mut self, args: &[&str]) -> Answer {
        self.clock = Clock::new(seconds(args, 0)?, seconds(args, 1)?, argument(args, 2)?);
        Ok(String::new())
    }

    fn time_left(&mut self, args: &[&str]) -> Answer {
        let (colour, left, stones) = (colour(args)?, seconds(args, 1)?, argument(args, 2)?);
        self.clock
            .iter_mut()
            .for_each(|clock| clock.set_left(colour, left, stones));
        Ok(String::new())
    }

    fn dead(&self) -> Vec<Point> {
        dead_stones(&self.network, &self.game)
    }

    /// A line for each chain.
    fn final_status_list(&mut self, args: &[&str]) -> Answer {
        let wanted = args
            .first()
            .filter(|word| ["alive", "seki", "dead"].contains(word))
            .ok_or(SYNTAX)?;
        let (position, dead) = (self.game.position(), self.dead());
        let seki = self.game.count(&dead).seki;
        let status = |point: &Point| match (dead.contains(point), seki.contains(point)) {
            (true, _) => "dead",
            (_, true) => "seki",
            _ => "alive",
        };
        let heads = position
            .stones()
            .map(|(point, _)| point)
            .filter(|&p| position.chain_head(p) == p);
        let chains = heads
            .filter(|head| status(head) == *wanted)
            .map(|head| self.names(position.chain(head)));
        Ok(chains.collect::<Vec<_>>().join("\n"))
    }

    /// Loads the position before a move number, or else the last one. A name may hold spaces.
    fn loadsgf(&mut self, args: &[&str]) -> Answer {
        let (name, number) = match args {
            [] => return Err(SYNTAX.into()),
            [name @ .., last] if !name.is_empty() && last.parse::<usize>().is_ok() => {
                (name, last.parse().ok())
            }
            _ => (args, None::<usize>),
        };
        let record = self
            .host
            .read_record(&name.join(" "))
            .map_err(|cause| format!("cannot load file: {cause}"))?;
        let mut moves = record.main_line().filter(|node| node.turn().is_some());
        let unplayed = number.and_then(|number| moves.nth(number.saturating_sub(1)));
        let node = unplayed.map_or(record.end(), |node| node.parent().unwrap_or(node));
        let komi = record.komi().unwrap_or(self.game.komi());
        self.game = record.game_at(node.id(), self.terms.rules);
        self.game.set_komi(komi);
        if self.game.rules() != self.terms.rules {
            self.set_terms(Terms::of(self.game.rules()))?;
        }
        Ok(String::new())
    }

    fn showboard(&mut self, _: &[&str]) -> Answer {
        let (game, prisoners) = (&self.game, self.game.prisoners());
        Ok(format!(
            "\n{}\n{} to move. Prisoners taken by Black (X): {}, by White (O): {}",
            game.position(),
            game.to_move(),
            prisoners.black,
            prisoners.white
        ))
    }
}

fn argument<T: FromStr>(args: &[&str], index: usize) -> Result<T, &'static str> {
    args.get(index)
        .and_then(|word| word.parse().ok())
        .ok_or(SYNTAX)
}

fn seconds(args: &[&str], index: usize) -> Result<f64, &'static str> {
    Some(argument::<f64>(args, index)?)
        .filter(|s| s.is_finite())
        .map(|s| s.max(0.0))
        .ok_or(SYNTAX)
}

fn colour(args: &[&str]) -> Result<Colour, &'static str> {
    match args
        .first()
        .map(|word| word.to_ascii_lowercase())
        .as_deref()
    {
        Some("b" | "black") => Ok(Colour::Black),
        Some("w" | "white") => Ok(Colour::White),
        _ => Err(SYNTAX),
    }
}
