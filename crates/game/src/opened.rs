//! A record opened from a file, as the same view that a game has.

use ranka_record::{ErrorKind, Node, Record, Replay};
use ranka_rules::{ByColour, Colour};

use crate::{
    Refusal,
    settings::MAX_TITLE_CHARACTERS,
    wire::{
        BoardInfo, ErrorCode, GameView, Goal, Kind, Mark, NodeMove, NodeView, Phase, PlayerInfo,
        ResultView, RulesName, Viewer, index,
    },
};

/// A view is sent whole, so it holds less than the reader can read.
const MAX_NODES: usize = 250_000;
const MAX_STONE_CHANGES: usize = 2_000_000;

const JUDGEMENTS: [&str; 8] = ["TE", "BM", "DO", "IT", "GB", "GW", "DM", "UC"];

#[derive(Debug)]
pub(crate) struct OpenedRecord {
    pub file: Vec<u8>,
    /// Without the document's id, number and title.
    pub view: GameView,
    pub record: Record,
    game_name: String,
}

impl OpenedRecord {
    pub fn read(file: Vec<u8>) -> Result<OpenedRecord, Refusal> {
        let reading = ranka_record::read(&file).map_err(refuse)?;
        let warnings = reading.warnings.iter().map(ToString::to_string).collect();
        let view = view(&reading.record, warnings)?;
        let game_name = one_line(&reading.record.information("GN").unwrap_or_default());
        Ok(OpenedRecord {
            file,
            view,
            record: reading.record,
            game_name,
        })
    }

    /// The players, or else the game's name, or else the file's.
    pub fn title(&self, file_name: &str) -> String {
        let (black, white) = (&self.view.players.black.name, &self.view.players.white.name);
        let players =
            (!black.is_empty() && !white.is_empty()).then(|| format!("{black} vs {white}"));
        let choices = [
            players.as_deref().unwrap_or_default(),
            &self.game_name,
            stem(file_name),
        ];
        let title = choices
            .into_iter()
            .map(one_line)
            .find(|title| !title.is_empty());
        title.unwrap_or_else(|| "Opened record".to_owned())
    }
}

pub(crate) fn stem(file_name: &str) -> &str {
    file_name
        .rsplit_once('.')
        .map_or(file_name, |(stem, _)| stem)
}

fn refuse(error: ranka_record::Error) -> Refusal {
    match error.kind() {
        ErrorKind::TooLarge => Refusal::new(ErrorCode::TooLarge, error.to_string()),
        ErrorKind::NotARecord => {
            let known = "Ranka opens SGF records, photos in JPEG, PNG or WebP, and models in PLY, \
                         OBJ, STL, glTF or GLB";
            Refusal::new(ErrorCode::BadRecord, format!("{error} ({known})"))
        }
        _ => Refusal::new(ErrorCode::BadRecord, error.to_string()),
    }
}

/// Text from a file, cut down to what a list can show.
pub(crate) fn one_line(text: &str) -> String {
    let plain = text
        .trim()
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c });
    plain
        .take(MAX_TITLE_CHARACTERS)
        .collect::<String>()
        .trim()
        .to_owned()
}

fn within(count: usize, most: usize, what: &str) -> Result<(), Refusal> {
    if count <= most {
        return Ok(());
    }
    let message = format!("the record has {count} {what}, and the page shows at most {most}");
    Err(Refusal::new(ErrorCode::TooLarge, message))
}

pub(crate) fn player(record: &Record, colour: Colour) -> PlayerInfo {
    PlayerInfo {
        name: one_line(&record.player(colour).unwrap_or_default()),
        rank: one_line(&record.rank(colour).unwrap_or_default()),
        level: None,
    }
}

pub(crate) fn result(record: &Record) -> Option<ResultView> {
    let as_written = || Some(ResultView::from_text(&one_line(&record.information("RE")?)));
    record.result().map(Into::into).or_else(as_written)
}

fn view(record: &Record, warnings: Vec<String>) -> Result<GameView, Refusal> {
    let board = record.board();
    within(record.nodes().len(), MAX_NODES, "nodes")?;
    let replay = record.replay();
    let steps = record.nodes().map(|node| replay.step(node.id()));
    let changes = steps
        .map(|step| step.added.len() + step.removed.len())
        .sum();
    within(changes, MAX_STONE_CHANGES, "stones placed or removed")?;
    let players = ByColour::from_fn(|colour| player(record, colour));
    let before_play = record.main_line().take_while(|node| node.turn().is_none());
    let setup = before_play
        .flat_map(Node::setup)
        .filter(|&(_, stone)| stone == Some(Colour::Black));
    let end = record.end().id();
    Ok(GameView {
        id: String::new(),
        seq: 0,
        kind: Kind::Record,
        title: String::new(),
        board: BoardInfo::new(board),
        rules: record.rule_set().and_then(RulesName::of),
        komi: record.komi(),
        handicap: record.handicap() as u32,
        placement: None,
        goal: Goal::Territory,
        players: players.into(),
        setup: setup
            .take(record.handicap())
            .map(|(point, _)| board.name(point))
            .collect(),
        first: record.first_player().into(),
        moves: record
            .turns()
            .map(|turn| board.move_name(turn.played))
            .collect(),
        nodes: record
            .nodes()
            .map(|node| node_view(node, &replay))
            .collect(),
        current: end.index() as u32,
        phase: Phase::Finished,
        to_move: replay.step(end).to_move.into(),
        thinking: false,
        legal: Vec::new(),
        illegal: Vec::new(),
        count: None,
        result: result(record),
        warnings,
        recording: None,
        from_position: None,
        clock: None,
        undo_asked_by: None,
        online: None,
        you: Viewer::default(),
    })
}

fn unless_empty<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty())
}

fn node_view(node: Node, replay: &Replay) -> NodeView {
    let step = replay.step(node.id());
    let has = |name: &&str| node.values(name).len() > 0;
    let name = node.values("N").map(one_line).find(|name| !name.is_empty());
    NodeView {
        marks: unless_empty(node.marks().into_iter().filter_map(Mark::of)),
        name,
        judgements: unless_empty(JUDGEMENTS.into_iter().filter(has).map(str::to_owned)),
        to_move: node.stated_player().map(Into::into),
        parent: node.parent().map(|parent| parent.id().index() as u32),
        r#move: node.turn().map(|turn| NodeMove {
            colour: turn.colour.into(),
            point: turn.played.point().map(index),
        }),
        move_number: step.moves as u32,
        added: step.added.iter().map(|&stone| stone.into()).collect(),
        removed: step.removed.iter().map(|&stone| stone.into()).collect(),
        comment: node.comment().unwrap_or_default().to_owned(),
        prisoners: step.prisoners.into(),
    }
}
