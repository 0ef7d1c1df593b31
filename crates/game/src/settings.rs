//! Checks a request for a new game and fills in what it leaves out.

use ranka_rules::{Board, Grid, RuleSet};

use crate::{
    Event, Refusal,
    event::{Seat, Settings},
    wire::{ColourChoice, Defaults, ErrorCode, Goal, NewGame, Opponent, Placement, RulesName},
};

const DEFAULT_LEVEL: u32 = 3;
const MAX_LEVEL: u32 = 10;
const MAX_HANDICAP: usize = 99;
const MAX_KOMI: f64 = 1000.0;
pub(crate) const MAX_TITLE_CHARACTERS: usize = 200;

/// What a new game takes from the world outside.
#[derive(Clone, Debug)]
pub struct Occasion {
    /// Today, as `2026-12-25`.
    pub date: String,
    /// A tossed coin: whether someone who leaves their colour to chance takes Black.
    pub takes_black: bool,
}

fn refuse(message: String) -> Refusal {
    Refusal::new(ErrorCode::BadSettings, message)
}

pub(crate) fn parse_grid(board: &str) -> Result<Grid, Refusal> {
    board
        .parse()
        .map_err(|error| refuse(format!("That board cannot be used: {error}.")))
}

/// What a game on this board gets for the choices that are left out.
pub fn defaults(board: &str, rules: RulesName, handicap: u32) -> Result<Defaults, Refusal> {
    let grid = parse_grid(board)?;
    let max_fixed_handicap = grid.max_fixed_handicap() as u32;
    let fits = handicap <= max_fixed_handicap.max(1);
    Ok(Defaults {
        komi: RuleSet::from(rules).komi(handicap as usize),
        placement: if fits {
            Placement::Fixed
        } else {
            Placement::Free
        },
        level: DEFAULT_LEVEL,
        max_fixed_handicap,
        max_handicap: (grid.width() * grid.height() / 2).min(MAX_HANDICAP) as u32,
    })
}

/// The first event of the game that is asked for.
pub(crate) fn create(request: &NewGame, occasion: Occasion) -> Result<Event, Refusal> {
    let crate::wire::BoardChoice::Named(name) = &request.board else {
        return Err(refuse("Name a board.".to_owned()));
    };
    let grid = parse_grid(name)?;
    let (rules, handicap) = (
        request.rules.unwrap_or_default(),
        request.handicap.unwrap_or(0),
    );
    let usual = defaults(name, rules, handicap)?;
    let first_capture_wins = request.goal == Some(Goal::Capture);
    let (komi, level) = if first_capture_wins {
        (0.0, 1)
    } else {
        (usual.komi, usual.level)
    };
    let komi = request.komi.unwrap_or(komi);
    if komi.abs() > MAX_KOMI || (komi * 2.0).fract() != 0.0 {
        let range = format!("from -{MAX_KOMI} to {MAX_KOMI}");
        return Err(refuse(format!(
            "Komi is in whole or half points {range}, not {komi}."
        )));
    }
    if handicap > usual.max_handicap {
        let most = usual.max_handicap;
        return Err(refuse(format!(
            "This board takes a handicap of up to {most}, not {handicap}."
        )));
    }
    let setup = match request.placement.unwrap_or(usual.placement) {
        Placement::Fixed if handicap >= 2 => fixed_stones(grid, handicap as usize)?,
        _ => Vec::new(),
    };
    let opponent = opponent(request, level)?;
    let (black, white) = match (request.colour.unwrap_or_default(), occasion.takes_black) {
        (ColourChoice::Black, _) | (ColourChoice::Random, true) => (Seat::Person, opponent),
        (ColourChoice::White, _) | (ColourChoice::Random, false) => (opponent, Seat::Person),
    };
    let title = match request
        .title
        .as_deref()
        .filter(|title| !title.trim().is_empty())
    {
        Some(title) => check_title(title)?,
        None if first_capture_wins => format!("Capture Go, {}", usual_title(grid, opponent)),
        None => usual_title(grid, opponent),
    };
    let settings = Settings {
        board: grid.to_string(),
        rules: RuleSet::from(rules).name().to_owned(),
        komi,
        handicap: handicap as usize,
        setup,
        black,
        white,
        date: occasion.date,
        first_capture_wins,
    };
    Ok(Event::Created { title, settings })
}

fn fixed_stones(grid: Grid, stones: usize) -> Result<Vec<String>, Refusal> {
    let points = grid.fixed_handicap(stones).ok_or_else(|| {
        let most = grid.max_fixed_handicap();
        refuse(format!(
            "This board has fixed places for {most} stones: place {stones} freely."
        ))
    })?;
    let board = Board::from_grid(grid);
    Ok(points.into_iter().map(|point| board.name(point)).collect())
}

fn opponent(request: &NewGame, usual_level: u32) -> Result<Seat, Refusal> {
    match (
        request.opponent.unwrap_or_default(),
        request.level.unwrap_or(usual_level),
    ) {
        (Opponent::Person, _) => Ok(Seat::Person),
        (Opponent::Engine, level @ 1..=MAX_LEVEL) => Ok(Seat::Engine { level: level as u8 }),
        (_, level) => Err(refuse(format!(
            "Levels go from 1 to {MAX_LEVEL}, not {level}."
        ))),
    }
}

fn usual_title(grid: Grid, opponent: Seat) -> String {
    let size = format!("{}×{}", grid.width(), grid.height());
    match opponent {
        Seat::Person => format!("{size} between two people"),
        Seat::Engine { level } => format!("{size} against level {level}"),
    }
}

/// The title without the space around it.
pub(crate) fn check_title(title: &str) -> Result<String, Refusal> {
    let title = title.trim();
    let fits = (1..=MAX_TITLE_CHARACTERS).contains(&title.chars().count());
    if !fits || title.contains(char::is_control) {
        let most = MAX_TITLE_CHARACTERS;
        return Err(refuse(format!(
            "A title is one line of 1 to {most} characters."
        )));
    }
    Ok(title.to_owned())
}
