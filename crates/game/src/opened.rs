//! What a record that was opened from a file says of itself.

use ranka_record::{ErrorKind, Record};
use ranka_rules::Colour;

use crate::{
    Refusal,
    settings::MAX_TITLE_CHARACTERS,
    wire::{ErrorCode, PlayerInfo, ResultView},
};

/// The players, or else the game's name, or else the file's.
pub(crate) fn title(record: &Record, file_name: &str) -> String {
    let [black, white] = [Colour::Black, Colour::White].map(|colour| player(record, colour).name);
    let players = (!black.is_empty() && !white.is_empty()).then(|| format!("{black} vs {white}"));
    let choices = [
        &players.unwrap_or_default(),
        &record.information("GN").unwrap_or_default(),
        stem(file_name),
    ];
    let title = choices
        .into_iter()
        .map(one_line)
        .find(|title| !title.is_empty());
    title.unwrap_or_else(|| "Opened record".to_owned())
}

pub(crate) fn stem(file_name: &str) -> &str {
    file_name
        .rsplit_once('.')
        .map_or(file_name, |(stem, _)| stem)
}

pub(crate) fn refuse(error: ranka_record::Error) -> Refusal {
    match error.kind() {
        ErrorKind::TooLarge => Refusal::new(ErrorCode::TooLarge, error.to_string()),
        ErrorKind::NotARecord => {
            let known = "Ranka opens records in SGF, GIB, NGF or UGF, photos in JPEG, PNG or WebP, and models in PLY, \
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

pub(crate) fn within(count: usize, most: usize, what: &str) -> Result<(), Refusal> {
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
