//! WBaduk's NGF: a header whose lines are known by their order, then a move on each line, such as
//! `PMABBREER`: its number in two letters, its colour, its point, and the point backwards.

use ranka_rules::Colour;

use super::draft::Draft;
use super::lines::{Line, Lines};
use super::wording;
use crate::notes::Fault;

/// Which line of a header says what. The title, White and Black aside, the two kinds differ.
struct Layout {
    /// What starts each line.
    prefix: &'static str,
    size: usize,
    white: usize,
    place: usize,
    handicap: usize,
    komi: usize,
    date: usize,
    result: Option<usize>,
    /// The number of moves, which is the last line.
    moves: usize,
}

const SERVER: Layout = Layout {
    prefix: "",
    size: 1,
    white: 2,
    place: 4,
    handicap: 5,
    komi: 7,
    date: 8,
    result: Some(10),
    moves: 11,
};

/// Of relayed professional games, which have comments after the moves.
const RELAY: Layout = Layout {
    prefix: "GI",
    white: 1,
    place: 3,
    date: 5,
    size: 6,
    handicap: 7,
    komi: 9,
    result: None,
    moves: 10,
};

impl Layout {
    fn of(lines: &Lines) -> Option<&'static Layout> {
        [&RELAY, &SERVER].into_iter().find(|layout| {
            let line = |index| lines.clone().nth(index)?.text.strip_prefix(layout.prefix);
            let is_number = |index| line(index).and_then(wording::number).is_some();
            let is_name = |index| line(index).is_some() && !is_number(index);
            line(0).is_some()
                && line(layout.size).is_some_and(|size| size.trim().parse::<u8>().is_ok())
                && is_number(layout.handicap)
                && is_number(layout.komi)
                && (is_name(layout.white) || is_name(layout.place))
                && (line(layout.date).and_then(wording::date).is_some()
                    || (is_number(layout.moves)
                        && lines
                            .clone()
                            .nth(layout.moves + 1)
                            .is_some_and(|line| is_move(line.text))))
        })
    }
}

pub(super) fn starts(lines: &Lines) -> bool {
    Layout::of(&lines.single_spaced()).is_some()
}

pub(super) fn goes_on(lines: &Lines) -> bool {
    let line = lines.peek();
    line.starts_with("PMAB") && is_move(line)
}

fn is_move(line: &str) -> bool {
    matches!(line.as_bytes(), [b'P', b'M', _, _, b'B' | b'W', _, _, rest @ ..] if rest.len() <= 2)
        && line.bytes().all(|byte| byte.is_ascii_graphic())
}

pub(super) fn read(lines: Lines) -> Result<Draft, Fault> {
    let mut lines = lines.single_spaced();
    let (start, end) = (lines.offset(), lines.end());
    let (mut draft, promised) = match Layout::of(&lines) {
        Some(layout) => header(layout, &mut lines)?,
        None => {
            let mut draft = Draft::new("", start)?;
            let message = "the header was not understood; the moves were put on a 19x19 board";
            draft.notes.add_always(start, message);
            (draft, Some(0))
        }
    };
    let mut is_cut = false;
    while let Some(line) = lines.next() {
        let text = line.text;
        if is_move(text) {
            play(line, &mut draft)?;
            is_cut = !line.is_ended && text.len() < 9;
        } else if let Some((number, first)) = comment_start(text) {
            is_cut = !comment(number, first, &mut lines, &mut draft);
        } else if !line.is_ended && (text == "P" || text.starts_with("PM")) {
            is_cut = true;
        } else if !text.is_empty() && !text.starts_with(RELAY.prefix) {
            draft.note_skipped(line.offset, text);
        }
    }
    if is_cut || promised.is_none_or(|moves| draft.moves() < moves) {
        draft.note_cut(end);
    }
    Ok(draft)
}

/// Reads the header, and the number of moves that it promises unless it ends before that.
fn header(layout: &Layout, lines: &mut Lines) -> Result<(Draft, Option<usize>), Fault> {
    let start = lines.offset();
    let mut fields = Vec::new();
    while fields.len() <= layout.moves
        && !is_move(lines.peek())
        && let Some(line) = lines.next()
    {
        let text = line.text.strip_prefix(layout.prefix).unwrap_or(line.text);
        fields.push(if line.is_ended { text.trim() } else { "" });
    }
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();

    let mut draft = Draft::new(field(layout.size), start)?;
    draft.inform("GN", field(0));
    for (colour, index) in [(Colour::Black, 1), (Colour::White, 0)] {
        let (name, rank) = player(field(layout.white + index));
        draft.name_player(colour, name, rank);
    }
    let handicap = field(layout.handicap).parse().unwrap_or(0);
    if let Some(komi) = wording::number(field(layout.komi)) {
        // The half point of an even game goes without saying.
        let lacks_half = handicap == 0 && komi.fract() == 0.0;
        let half = if lacks_half { 0.5 } else { 0.0 };
        draft.record.set_komi(komi + half);
    }
    draft.inform("DT", wording::date(field(layout.date)).unwrap_or_default());
    draft.inform("PC", field(layout.place));
    match layout.result.map(field) {
        Some(result) if result.starts_with("Progressing") => {}
        Some(result) => draft.set_worded_result(result),
        None => {
            let message = "the file does not say who had which colour; White was taken to be first";
            draft.notes.add(start, message);
        }
    }
    draft.place_handicap(handicap, start)?;
    let promised = field(layout.moves).parse().ok();
    Ok((draft, promised.or(is_move(lines.peek()).then_some(0))))
}

/// A name may have spaces in it, and is padded out to its rank.
fn player(line: &str) -> (&str, &str) {
    let is_rank = |&(name, last): &(&str, &str)| name.ends_with(' ') || wording::is_rank(last);
    let split = line.rsplit_once(char::is_whitespace).filter(is_rank);
    split.unwrap_or((line, ""))
}

fn play(line: Line, draft: &mut Draft) -> Result<(), Fault> {
    let bytes = line.text.as_bytes();
    let colour = Colour::BOTH[usize::from(bytes[4] == b'W')];
    // `B` is the first line from the left and from the top, and a pass is off the board.
    let [column, row] = [bytes[5], bytes[6]].map(|letter| usize::from(letter.wrapping_sub(b'B')));
    draft.play(colour, draft.grid.point(column, row), line.offset)
}

/// The move's number and the first line of `IDB[12] text[EndTxt]`.
fn comment_start(line: &str) -> Option<(usize, &str)> {
    let (head, text) = line.strip_prefix("ID")?.split_once(']')?;
    Some((head.split_once('[')?.1.parse().ok()?, text.trim_start()))
}

/// Reads a comment, and says whether it had an end.
fn comment<'a>(number: usize, first: &'a str, lines: &mut Lines<'a>, draft: &mut Draft) -> bool {
    let id = draft.game[number.min(draft.moves())];
    let mut text = first;
    loop {
        let last = text.strip_suffix("[EndTxt]");
        draft.comment(id, last.unwrap_or(text));
        if last.is_some() || is_move(lines.peek()) {
            return true;
        }
        match lines.next() {
            Some(line) => text = line.text,
            None => return false,
        }
    }
}
