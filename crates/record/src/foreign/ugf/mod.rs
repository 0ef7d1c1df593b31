//! Pandanet's UGF, also named UGI: sections such as `[Header]` and `[Data]`, with a move such as
//! `QP,B1,1,0` on each line of the latter: its point, player, number and seconds.

mod commentary;
mod header;

use ranka_rules::{ByColour, Colour, Grid, Point};

use super::draft::Draft;
use super::lines::{Line, Lines};
use crate::node::either;
use crate::notes::Fault;
use crate::{ErrorKind, NodeId};
use commentary::Commentary;
use header::Header;

const SECTIONS: [&str; 10] = [
    "header",
    "remote",
    "files",
    "data",
    "figure",
    "comment",
    "messageline",
    "reviewnode",
    "reviewcomment",
    "end",
];

pub(super) fn starts(lines: &Lines) -> bool {
    // A header is no rarity in other files, so one of this format's fields must follow soon.
    let is_field = |line: Line| {
        let name = line.text.split('=').next().unwrap_or_default();
        let names = ["Ver", "Lang", "Crypt", "Hdcp", "PlayerB", "PlayerW"];
        names.iter().any(|known| name.eq_ignore_ascii_case(known))
    };
    section(lines.peek()) == Some("header") && lines.clone().take(24).any(is_field)
}

/// The value of `Lang`, found before decoding.
pub(crate) fn charset_label(bytes: &[u8]) -> Option<&str> {
    let start = &bytes[..bytes.len().min(4096)];
    let mut lines = start.split(|&byte| byte == b'\r' || byte == b'\n');
    lines.find(|line| line.trim_ascii().ends_with(b"[Header]"))?;
    let label = lines.find_map(|line| line.trim_ascii().strip_prefix(b"Lang="))?;
    str::from_utf8(label).ok().filter(|label| !label.is_empty())
}

fn section(line: &str) -> Option<&'static str> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?;
    let mut known = SECTIONS.into_iter();
    known.find(|known| known.eq_ignore_ascii_case(name))
}

/// The lines up to the next section.
fn body<'a>(lines: &mut Lines<'a>) -> impl Iterator<Item = Line<'a>> {
    std::iter::from_fn(|| match section(lines.peek()) {
        Some(_) => None,
        None => lines.next(),
    })
}

pub(super) fn read(mut lines: Lines) -> Result<Draft, Fault> {
    let (start, end) = (lines.offset(), lines.end());
    lines.next();
    let header = Header::read(body(&mut lines));
    let mut draft = header.describe(start)?;
    let axes = Axes {
        grid: draft.grid,
        from_bottom: header.field("CoordinateType").eq_ignore_ascii_case("IGS"),
    };
    let mut whole = None;
    let mut remarks = Vec::new();
    while let Some(line) = lines.next() {
        match section(line.text) {
            Some("data") if whole.is_none() => {
                let data = body(&mut lines);
                whole = Some(game(data, axes, header.main_seconds(), &mut draft)?);
            }
            Some("end") => break,
            Some(name) => remarks.push((name, line, lines.clone())),
            None => {}
        }
    }
    if whole.is_none() && header.is_encrypted() {
        let message = "this UGF record is encrypted: save it as SGF from Pandanet's own program";
        return Err(Fault::new(start, ErrorKind::Unsupported, message));
    }

    let mut is_cut = whole != Some(true) || draft.moves() < header.moves();
    let mut commentary = Commentary::new(&mut draft, axes);
    for (name, line, mut lines) in remarks {
        is_cut |= !commentary.read(name, line, &mut body(&mut lines))?;
    }
    if is_cut {
        draft.note_cut(end);
    }
    Ok(draft)
}

/// How the file counts the board's lines.
#[derive(Clone, Copy)]
struct Axes {
    grid: Grid,
    from_bottom: bool,
}

impl Axes {
    /// The point at a column and row that are counted from 1.
    fn point(self, column: usize, row: usize) -> Option<Point> {
        let row = row.checked_sub(1)?;
        let from_top = match self.from_bottom {
            true => (self.grid.height() - 1).checked_sub(row)?,
            false => row,
        };
        self.grid.point(column.checked_sub(1)?, from_top)
    }
}

/// One line of the game or of a figure.
struct Stone {
    colour: Colour,
    /// A pass is off the board, most often at `YA`.
    point: Option<Point>,
    /// Number 0 is there from the start.
    is_set_up: bool,
    seconds: u32,
}

impl Stone {
    fn parse(line: &str, axes: Axes) -> Option<Stone> {
        let mut fields = line.split(',').map(str::trim);
        let &[column, row] = fields.next()?.as_bytes() else {
            return None;
        };
        let number = |letter: u8| {
            let letter = letter.is_ascii_alphabetic().then_some(letter)?;
            Some(usize::from(letter.to_ascii_uppercase() - b'@'))
        };
        let colour = match fields.next()?.as_bytes().first()? {
            b'B' | b'b' => Colour::Black,
            b'W' | b'w' => Colour::White,
            _ => return None,
        };
        let is_set_up = fields.next()?.parse::<u32>().ok()? == 0;
        let seconds = fields
            .next()
            .and_then(|f| f.split(' ').next()?.parse().ok());
        Some(Stone {
            colour,
            point: axes.point(number(column)?, number(row)?),
            is_set_up,
            seconds: seconds.unwrap_or(0),
        })
    }
}

/// Reads `[Data]`, and says whether its last line is whole.
fn game<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    axes: Axes,
    main_seconds: u32,
    draft: &mut Draft,
) -> Result<bool, Fault> {
    let mut setup = std::collections::BTreeMap::new();
    let mut seconds = Vec::new();
    let (mut is_whole, mut offset) = (true, 0);
    for line in lines.filter(|line| !line.text.is_empty()) {
        offset = line.offset;
        is_whole = line.is_ended || line.text.split(',').nth(3).is_some_and(|f| !f.is_empty());
        match Stone::parse(line.text, axes) {
            Some(stone) if stone.is_set_up && draft.moves() == 0 => {
                setup.extend(stone.point.map(|point| (point, Some(stone.colour))));
            }
            Some(stone) => {
                draft.play(stone.colour, stone.point, offset)?;
                seconds.push((draft.end(), stone.colour, stone.seconds));
            }
            // `MK` marks the end of play.
            None if !is_whole || line.text.contains(",MK,") => {}
            None => draft.note_skipped(offset, line.text),
        }
    }
    draft.set_up(NodeId::ROOT, setup.into_iter().collect(), offset)?;

    if seconds.iter().any(|&(.., taken)| taken > 0) {
        let mut used = ByColour::<u32>::default();
        for (id, colour, taken) in seconds {
            used[colour] = used[colour].saturating_add(taken);
            if used[colour] < main_seconds {
                let left = main_seconds - used[colour];
                draft.set(id, either(colour, "BL", "WL"), &left.to_string());
            }
        }
    }
    Ok(is_whole)
}
