//! Checks a request for a new game and fills in what it leaves out.

use ranka_rules::{Board, RuleSet};

use crate::{
    Event, Person, Refusal, boards,
    event::{Challenge, Seat, Settings, Side},
    position,
    wire::{
        BoardChoice, ColourChoice, Defaults, DefaultsRequest, ErrorCode, Goal, NewGame, Opponent,
        Placement, Purpose, RulesName,
    },
};

const DEFAULT_LEVEL: u32 = 3;
pub(crate) const MAX_LEVEL: u32 = 10;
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

/// What a game on this board gets for the choices that are left out.
pub fn defaults(request: &DefaultsRequest) -> Result<Defaults, Refusal> {
    let board = boards::chosen(&request.board)?;
    Ok(usual_terms(
        &board,
        request.rules.unwrap_or_default(),
        request.handicap.unwrap_or(0),
    ))
}

/// What lists of games call this board.
pub fn listed_name(board: &BoardChoice) -> Result<String, Refusal> {
    Ok(boards::short_name(&*boards::chosen(board)?))
}

fn usual_terms(board: &Board, rules: RulesName, handicap: u32) -> Defaults {
    let max_fixed_handicap = max_fixed_handicap(board) as u32;
    let fits = handicap <= max_fixed_handicap.max(1);
    Defaults {
        komi: usual_komi(board, rules.into(), handicap as usize),
        placement: if fits {
            Placement::Fixed
        } else {
            Placement::Free
        },
        level: DEFAULT_LEVEL,
        max_fixed_handicap,
        max_handicap: max_handicap(board),
    }
}

pub(crate) fn usual_komi(board: &Board, rules: RuleSet, handicap: usize) -> f64 {
    match handicap {
        0 => ranka_surface::komi(board, rules),
        stones => rules.komi(stones),
    }
}

pub(crate) fn max_handicap(board: &Board) -> u32 {
    (board.point_count() / 2).min(MAX_HANDICAP) as u32
}

/// The star points for a handicap, or none if it is to be placed freely.
pub(crate) fn usual_setup(board: &Board, handicap: usize) -> Vec<String> {
    fixed_stones(board, handicap).unwrap_or_default()
}

fn max_fixed_handicap(board: &Board) -> usize {
    board.as_grid().map_or(0, |grid| grid.max_fixed_handicap())
}

/// The first event of the game that is asked for.
pub(crate) fn create(
    request: &NewGame,
    challenger: Option<Person>,
    occasion: Occasion,
) -> Result<Event, Refusal> {
    let board = boards::chosen(&request.board)?;
    let (rules, handicap) = (
        request.rules.unwrap_or_default(),
        request.handicap.unwrap_or(0),
    );
    let usual = usual_terms(&board, rules, handicap);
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
    let given = request.position.as_ref();
    let position = given
        .map(|given| position::store(&board, given))
        .transpose()?;
    let only_a_position = given.is_some_and(|given| given.purpose != Some(Purpose::Play));
    let setup = match request.placement.unwrap_or(usual.placement) {
        Placement::Fixed if handicap >= 2 && given.is_none() => {
            fixed_stones(&board, handicap as usize)?
        }
        _ => Vec::new(),
    };
    let opponent = opponent(request, level)?;
    if request.engine.is_some()
        && (opponent == Seat::Person || first_capture_wins || board.as_grid().is_none())
    {
        return Err(refuse(
            "An outside engine is an opponent in ordinary Go on a flat board.".into(),
        ));
    }
    if opponent != Seat::Person && (request.clock.is_some() || request.online.is_some()) {
        return Err(refuse(
            "A game against the computer has no clock, and is not online.".into(),
        ));
    }
    let adaptive = request.adaptive == Some(true);
    let has_level = matches!(opponent, Seat::Engine { level: 1.. });
    if adaptive && (!has_level || first_capture_wins || given.is_some()) {
        return Err(refuse(
            "The adaptive opponent is Ranka's own engine, in ordinary Go from an empty board."
                .into(),
        ));
    }
    let online = challenge(request, challenger)?;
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
        None if first_capture_wins => format!("Capture Go, {}", usual_title(&board, opponent)),
        None if let Some(engine) = &request.engine => {
            format!("{} against {engine}", boards::title_opening(&board))
        }
        None if only_a_position => format!("{} position", boards::title_opening(&board)),
        None if online.is_some() => format!("{} online game", boards::title_opening(&board)),
        None => usual_title(&board, opponent),
    };
    let settings = Settings {
        board: boards::short_name(&board),
        rules: RuleSet::from(rules).name().to_owned(),
        komi,
        handicap: handicap as usize,
        setup,
        black,
        white,
        date: occasion.date,
        first_capture_wins,
        position: position.map(Box::new),
        camera: None,
        clock: request.clock.map(TryInto::try_into).transpose()?,
        aids: request.aids == Some(true),
        adaptive,
        engine: request.engine.clone(),
        online,
    };
    let surface = board.as_surface().map(|surface| Box::new(surface.into()));
    Ok(Event::Created {
        title,
        settings: Box::new(settings),
        surface,
    })
}

fn challenge(
    request: &NewGame,
    challenger: Option<Person>,
) -> Result<Option<Box<Challenge>>, Refusal> {
    let Some(options) = request.online else {
        return Ok(None);
    };
    let by_rank = options.by_rank == Some(true);
    if by_rank && request.position.is_some() {
        return Err(refuse(
            "A game from a position takes no handicap from ranks.".into(),
        ));
    }
    let unnamed = || Refusal::new(ErrorCode::NoName, "Give your name first.");
    Ok(Some(Box::new(Challenge {
        challenger: challenger.ok_or_else(unnamed)?,
        colour: match request.colour.unwrap_or_default() {
            ColourChoice::Black => Some(Side::Black),
            ColourChoice::White => Some(Side::White),
            ColourChoice::Random => None,
        },
        by_rank,
        listed: options.listed == Some(true),
        pairing: None,
    })))
}

fn fixed_stones(board: &Board, stones: usize) -> Result<Vec<String>, Refusal> {
    let points = board.as_grid().and_then(|grid| grid.fixed_handicap(stones));
    let points = points.ok_or_else(|| {
        let most = max_fixed_handicap(board);
        refuse(format!(
            "This board has fixed places for {most} stones: place {stones} freely."
        ))
    })?;
    Ok(points.into_iter().map(|point| board.name(point)).collect())
}

fn opponent(request: &NewGame, usual_level: u32) -> Result<Seat, Refusal> {
    match (
        request.opponent.unwrap_or_default(),
        request.level.unwrap_or(usual_level),
    ) {
        (Opponent::Person, _) => Ok(Seat::Person),
        (Opponent::Engine, _) if request.engine.is_some() => Ok(Seat::Engine { level: 0 }),
        (Opponent::Engine, level @ 1..=MAX_LEVEL) => Ok(Seat::Engine { level: level as u8 }),
        (_, level) => Err(refuse(format!(
            "Levels go from 1 to {MAX_LEVEL}, not {level}."
        ))),
    }
}

fn usual_title(board: &Board, opponent: Seat) -> String {
    let board = boards::title_opening(board);
    match opponent {
        Seat::Person => format!("{board} between two people"),
        Seat::Engine { level } => format!("{board} against level {level}"),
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
