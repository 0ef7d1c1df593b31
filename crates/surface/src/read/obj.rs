//! Wavefront OBJ. Only `v` and `f` statements matter.

use super::text::{Words, number, quoted};
use super::{Fault, Pace, Soup};
use crate::limits;

/// How many lines that are not OBJ may come before the first vertex.
const STRAY_LINES: usize = 20;
const OTHER_STATEMENTS: [&[u8]; 10] = [
    b"mtllib", b"usemtl", b"o", b"g", b"s", b"vn", b"vt", b"vp", b"l", b"p",
];

/// The format has no signature, so this looks for a vertex or a face among the first statements.
pub fn recognises(text: &[u8]) -> bool {
    let (mut words, mut strays) = (Words::new(text), 0);
    while let Some(keyword) = words.next() {
        let mut is_numeric = || {
            let starts_number = |byte| b"0123456789+-.".contains(byte);
            argument(&mut words).is_some_and(|word| starts_number(&word[0]) || number(word).is_ok())
        };
        if matches!(keyword, b"v" | b"f") && is_numeric() {
            return true;
        }
        strays += usize::from(keyword[0] != b'#' && !OTHER_STATEMENTS.contains(&keyword));
        // A game record opens with a bracket, and its comments may say anything.
        if strays > STRAY_LINES || keyword[0] == b'(' {
            break;
        }
        words.skip_line();
    }
    false
}

pub fn read(text: &[u8], progress: &dyn Fn(f32)) -> Result<Soup, Fault> {
    let (mut words, mut pace) = (Words::new(text), Pace::new(progress, text.len()));
    let (mut soup, mut corners) = (Soup::default(), Vec::new());
    // A face may name a vertex that comes later, so the highest is checked at the end.
    let mut highest: Option<(u32, Words)> = None;
    while let Some(keyword) = words.next() {
        pace.reach(words.offset());
        let outcome = match keyword {
            b"v" => vertex(&mut words).and_then(|position| soup.add_vertex(position).map(drop)),
            b"f" | b"fo" => face(&mut words, soup.vertices.len(), &mut corners).and_then(|()| {
                let top = corners.iter().copied().max();
                if top > highest.as_ref().map(|(index, _)| *index) {
                    highest = top.map(|index| (index, words.clone()));
                }
                soup.add_polygon(&corners)
            }),
            _ => Ok(()),
        };
        outcome.map_err(|cause| words.fault_or_cut(cause))?;
        words.skip_line();
    }
    match highest {
        Some((index, place)) if index as usize >= soup.vertices.len() => Err(place.fault(format!(
            "a face names vertex {}, but the file has {}",
            u64::from(index) + 1,
            soup.vertices.len()
        ))),
        _ => Ok(soup),
    }
}

/// Whatever follows the third number is a weight or a colour.
fn vertex(words: &mut Words) -> Result<[f64; 3], String> {
    let mut coordinate = || number(argument(words).ok_or("a vertex needs three coordinates")?);
    Ok([coordinate()?, coordinate()?, coordinate()?])
}

fn face(words: &mut Words, vertices: usize, corners: &mut Vec<u32>) -> Result<(), String> {
    corners.clear();
    while let Some(word) = argument(words) {
        corners.push(corner(word, vertices)?);
        if word.contains(&b'#') || corners.len() > limits::CORNERS {
            break;
        }
    }
    if corners.len() < 3 && words.rest().is_empty() {
        return Err("a face needs three corners".into());
    }
    Ok(())
}

/// The vertex of `7`, `7/2`, `7//3` or `-1`, counted from zero.
fn corner(word: &[u8], vertices: usize) -> Result<u32, String> {
    let length = word.iter().position(|byte| matches!(byte, b'/' | b'#'));
    let digits = str::from_utf8(&word[..length.unwrap_or(word.len())]).unwrap_or_default();
    let written: i64 = digits
        .parse()
        .map_err(|_| format!("{} is not a vertex's number", quoted(word)))?;
    let index = match written {
        0 => return Err("a face names vertex 0, but vertices count from 1".into()),
        ..0 => vertices as i64 + written,
        _ => written - 1,
    };
    u32::try_from(index)
        .map_err(|_| format!("a face names vertex {written}, but {vertices} come before it"))
}

/// The statement's next word. A backslash carries it on to the next line, and `#` ends it.
#[inline]
fn argument<'a>(words: &mut Words<'a>) -> Option<&'a [u8]> {
    let mut word = words.next_on_line()?;
    while word == b"\\" {
        word = words.next()?;
    }
    if let Some(before) = word.strip_suffix(b"\\") {
        words.step_back();
        word = before;
    }
    (word[0] != b'#').then_some(word)
}
