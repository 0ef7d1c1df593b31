//! A board that is not flat, in private properties of the root. `docs/records.md` has the format.
//!
//! Whatever names a point is private in the file too (`XB` for `B`), so that a program which
//! ignores the header still finds no stones. In the tree these properties have their usual names.

use std::sync::Arc;

use ranka_rules::{Board, BoardError, Surface};

use crate::allowance::Allowance;
use crate::problem::excerpt;
use crate::tree::{Entry, Text};
use crate::{Error, ErrorKind, limits};

/// The value of `GM`: a number that SGF gives to no game.
pub(super) const GAME: &str = "361";
/// The value of `SZ`: a size that no program has a flat board for.
pub(crate) const SIZE: &str = "0";
const VERSION: u32 = 1;

const BOARD_PROPERTIES: [&str; 5] = ["XV", "XN", "XC", "XP", "XF"];
const POINT_PROPERTIES: [&str; 17] = [
    "B", "W", "AB", "AW", "AE", "TB", "TW", "AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TR",
    "VW",
];

/// What goes before a property's name in the file.
pub(super) fn prefix(name: &str) -> &'static str {
    if POINT_PROPERTIES.contains(&name) {
        "X"
    } else {
        ""
    }
}

fn usual_name(private: &str) -> Option<&str> {
    private
        .strip_prefix('X')
        .filter(|name| POINT_PROPERTIES.contains(name))
}

/// Whether the format gives this name a meaning of its own.
pub(crate) fn is_reserved(name: &str) -> bool {
    BOARD_PROPERTIES.contains(&name) || usual_name(name).is_some()
}

/// An editor may have put its own `GM` and `SZ` on the file, and kept the rest.
pub(super) fn is_declared(root: &Entry) -> bool {
    root.filled("GM") == Some(GAME) || ["XV", "XP", "XF"].iter().all(|name| root.has(name))
}

/// The properties that describe a surface. Line breaks may be put anywhere in their values.
pub(super) fn describe(surface: &Surface) -> [(&'static str, String); 5] {
    let positions = surface.positions().iter();
    let positions = positions.map(|[x, y, z]| format!("{x},{y},{z}"));
    let polygons = surface.polygons().map(|polygon| {
        let corners: Vec<_> = polygon.iter().map(|p| p.index().to_string()).collect();
        corners.join(",")
    });
    [
        ("XV", VERSION.to_string()),
        ("XN", escape(surface.name())),
        ("XC", format!("{}:{}", positions.len(), polygons.len())),
        ("XP", positions.collect::<Vec<_>>().join("/")),
        ("XF", polygons.collect::<Vec<_>>().join("/")),
    ]
}

/// Reads the board, and takes its description out of the root. Building it is charged to `allowance`.
pub(super) fn take_board(root: &mut Entry, allowance: &mut Allowance) -> Result<Arc<Board>, Error> {
    check_version(&value(root, "XV")?)?;
    let name = unescape(&value(root, "XN")?)
        .ok_or_else(|| broken("its name (XN) is not UTF-8 with % escapes"))?;
    let (point_count, polygon_count) = counts(&value(root, "XC")?)?;
    let positions = positions(&value(root, "XP")?, point_count)?;
    let polygons = polygons(&value(root, "XF")?, polygon_count)?;
    // A board lists, for each corner of a face, the corners across from it.
    let work = polygons
        .iter()
        .map(|polygon| polygon.len().saturating_pow(2));
    let spent = allowance.spend(work.fold(0, usize::saturating_add));
    spent.ok_or_else(|| {
        let message = format!(
            "the boards take more than {} steps to build",
            limits::REPLAY_STEPS
        );
        Error::new(ErrorKind::TooLarge, message)
    })?;
    let board = Board::surface(&name, positions, &polygons).map_err(broken)?;
    root.properties
        .retain(|property| !BOARD_PROPERTIES.contains(&property.name()));
    root.set("GM", vec![GAME.to_owned()]);
    root.set("SZ", vec![SIZE.to_owned()]);
    Ok(board)
}

/// Gives a node's properties their usual names.
pub(super) fn restore_names(node: &mut Entry) -> Result<(), Error> {
    for mut property in std::mem::take(&mut node.properties) {
        property.name = usual_name(&property.name).map_or(property.name.clone(), Text::from);
        match (node.properties.iter_mut()).find(|other| other.name == property.name) {
            Some(other) => other.values.append(&mut property.values),
            None => node.push(property),
        }
    }
    if node.has("B") && node.has("W") {
        return Err(Error::new(ErrorKind::Malformed, "a node has two moves"));
    }
    Ok(())
}

fn broken(cause: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Malformed,
        format!("the saved board is broken: {cause}"),
    )
}

/// A property's one value, without the white space that wrapping puts in.
fn value(root: &Entry, name: &str) -> Result<String, Error> {
    match root.values(name) {
        [text] => Ok(text.split_whitespace().collect()),
        [] => Err(broken(format!("{name} is missing or cut off"))),
        _ => Err(broken(format!("{name} has more than one value"))),
    }
}

fn check_version(text: &str) -> Result<(), Error> {
    match text.parse::<u32>() {
        Ok(VERSION) => Ok(()),
        Ok(newer) if newer > VERSION => {
            let message = format!(
                "this board is saved in format {newer}, and this release of Ranka reads up to \
                 format {VERSION}: upgrade Ranka"
            );
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        _ => Err(broken(format!(
            "XV[{}] is not a format's number",
            excerpt(text)
        ))),
    }
}

fn counts(text: &str) -> Result<(usize, usize), Error> {
    let parse = |(points, polygons): (&str, &str)| points.parse().ok().zip(polygons.parse().ok());
    let counts = text.split_once(':').and_then(parse);
    counts.ok_or_else(|| broken(format!("XC[{}] is not two counts", excerpt(text))))
}

/// The items of a list, once they are known to be as many as were promised.
fn items<'a>(
    text: &'a str,
    promised: usize,
    what: &str,
) -> Result<impl Iterator<Item = (usize, &'a str)>, Error> {
    let found = text.split_terminator('/').count();
    if found != promised {
        return Err(broken(format!(
            "it should have {promised} {what}, and has {found}"
        )));
    }
    Ok(text.split_terminator('/').enumerate())
}

fn positions(text: &str, count: usize) -> Result<Vec<[f32; 3]>, Error> {
    if count > Board::MAX_POINTS {
        return Err(broken(BoardError::Points(count)));
    }
    let position = |item: &str| {
        let mut numbers = item.splitn(3, ',').map(|number| number.parse().ok());
        Some([numbers.next()??, numbers.next()??, numbers.next()??])
    };
    let read = |(point, item)| {
        position(item).ok_or_else(|| {
            broken(format!(
                "the position of point {point} is not three numbers"
            ))
        })
    };
    items(text, count, "points")?.map(read).collect()
}

fn polygons(text: &str, count: usize) -> Result<Vec<Vec<usize>>, Error> {
    if text.split([',', '/']).nth(Surface::MAX_CORNERS).is_some() {
        return Err(broken(BoardError::Corners));
    }
    let read = |(index, item): (usize, &str)| {
        let corners: Result<_, _> = item.split(',').map(str::parse).collect();
        corners.map_err(|_| broken(BoardError::Polygon(index)))
    };
    items(text, count, "polygons")?.map(read).collect()
}

/// A name in characters that no wrapping and no change of charset can harm.
fn escape(name: &str) -> String {
    let escape = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-._:".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    name.bytes().map(escape).collect()
}

fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}
