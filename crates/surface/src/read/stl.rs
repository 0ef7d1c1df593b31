//! STL, as text and as binary. Normals are never read: many are zero or not numbers.

use super::scalar::count_at;
use super::soup::within_limits;
use super::text::{CUT_OFF, Words, number, quoted};
use super::{Fault, Pace, Soup};

const TITLE_BYTES: usize = 80;
const HEADER_BYTES: usize = TITLE_BYTES + 4;
const TRIANGLE_BYTES: usize = 50;

type Triangle = [u8; TRIANGLE_BYTES];

/// Whether the file is exactly as long as a binary header would have it.
pub fn has_its_binary_length(bytes: &[u8]) -> bool {
    let (triangles, spare) = triangles(bytes);
    count_at(bytes, TITLE_BYTES) == Some(triangles.len()) && spare == 0
}

/// Whether a file that is not text, and is of the wrong length, is binary STL even so.
pub fn looks_binary(bytes: &[u8]) -> bool {
    if bytes.len() < HEADER_BYTES {
        return false;
    }
    let title = bytes[..TITLE_BYTES].to_ascii_lowercase();
    let is_blank = title.iter().all(|&byte| byte == 0 || byte == b' ');
    let names_format = title.starts_with(b"solid") || title.windows(4).any(|word| word == b" stl");
    (is_blank || names_format || are_plausible(triangles(bytes).0)) && !has_facet_text(bytes)
}

pub fn recognises_text(text: &[u8]) -> bool {
    let first = Words::new(text).next().unwrap_or_default();
    // Some exporters leave no space before the name, and some leave out the whole line.
    let may_open = starts_with(first, "solid") || is(first, "facet");
    is(first, "solid") || (may_open && has_facet_text(text))
}

fn has_facet_text(bytes: &[u8]) -> bool {
    Words::new(&bytes[..bytes.len().min(512)]).any(|word| is(word, "outer"))
}

/// The whole triangles after the header, and the count of bytes left over.
fn triangles(bytes: &[u8]) -> (&[Triangle], usize) {
    let (triangles, spare) = bytes.get(HEADER_BYTES..).unwrap_or_default().as_chunks();
    (triangles, spare.len())
}

fn corners(triangle: &Triangle) -> [[f64; 3]; 3] {
    let (numbers, _) = triangle.as_chunks();
    [3, 6, 9].map(|first| [0, 1, 2].map(|axis| f32::from_le_bytes(numbers[first + axis]).into()))
}

/// Whether most of the first triangles have different corners of everyday sizes, as other
/// data seldom would.
fn are_plausible(triangles: &[Triangle]) -> bool {
    let is_everyday = |value: &f64| *value == 0.0 || (1e-20..1e9).contains(&value.abs());
    let is_plausible =
        |[a, b, c]: &[[f64; 3]; 3]| a != b && [a, b, c].into_iter().flatten().all(is_everyday);
    let sample = &triangles[..triangles.len().min(32)];
    2 * sample.iter().map(corners).filter(is_plausible).count() > sample.len()
}

pub fn read_binary(bytes: &[u8], progress: &dyn Fn(f32)) -> Result<Soup, Fault> {
    let (held, spare) = triangles(bytes);
    let claimed = count_at(bytes, TITLE_BYTES).unwrap_or(0);
    let Some((counted, uncounted)) = held.split_at_checked(claimed) else {
        let held = held.len();
        let cause =
            format!("it claims {claimed} triangles but the file holds {held}, so may be cut off");
        return Err(Fault::new("header", cause));
    };
    let mut soup = Soup::default();
    // An exporter that writes to a stream cannot go back to fill in the count.
    let triangles = if spare == 0 && are_plausible(uncounted) {
        soup.notes.push(format!(
            "The header counts {claimed} triangles, but all {} in the file were read.",
            held.len()
        ));
        held
    } else {
        counted
    };
    let count = 3 * triangles.len();
    within_limits(count, count).map_err(|cause| Fault::new("header", cause))?;
    soup.vertices.reserve(count);
    let mut pace = Pace::new(progress, triangles.len());
    for (index, triangle) in triangles.iter().enumerate() {
        pace.reach(index);
        let mut add = |[a, b, c]: [[f64; 3]; 3]| {
            let corners = [
                soup.add_vertex(a)?,
                soup.add_vertex(b)?,
                soup.add_vertex(c)?,
            ];
            soup.add_polygon(&corners)
        };
        add(corners(triangle))
            .map_err(|cause| Fault::new(format!("triangle {}", index + 1), cause))?;
    }
    Ok(soup)
}

pub fn read_text(text: &[u8], progress: &dyn Fn(f32)) -> Result<Soup, Fault> {
    let (mut words, mut pace) = (Words::new(text), Pace::new(progress, text.len()));
    let (mut soup, mut corners, mut is_open) = (Soup::default(), Vec::new(), true);
    while let Some(word) = words.next() {
        if is(word, "facet") {
            pace.reach(words.offset());
            facet(&mut words, &mut soup, &mut corners).map_err(|cause| words.fault(cause))?;
            is_open = true;
        } else if is(word, "vertex") {
            return Err(words.fault("a vertex stands outside any facet"));
        } else if is(word, "solid") || starts_with(word, "end") {
            is_open = is(word, "solid") || (is_open && !ends_solid(word, &words));
            skip_name(&mut words);
        }
    }
    if is_open {
        return Err(words.fault(format!("{CUT_OFF} before its \"endsolid\"")));
    }
    Ok(soup)
}

/// Exporters also write `endsolidNAME`, `end solid` and `end`.
fn ends_solid(word: &[u8], after: &Words) -> bool {
    let next = after.clone().next_on_line();
    starts_with(word, "endsolid")
        || (is(word, "end") && next.map_or(!after.rest().is_empty(), |next| is(next, "solid")))
}

/// A solid's name runs to the end of its line, unless the whole file is one line.
fn skip_name(words: &mut Words) {
    let mut ahead = words.clone();
    while let Some(word) = ahead.next_on_line() {
        let follows = |keyword| {
            ahead
                .clone()
                .next_on_line()
                .is_some_and(|next| is(next, keyword))
        };
        if is(word, "facet") && follows("normal") {
            return;
        }
        *words = ahead.clone();
    }
}

fn facet(words: &mut Words, soup: &mut Soup, corners: &mut Vec<u32>) -> Result<(), String> {
    let cut_off = || format!("{CUT_OFF} inside a facet");
    corners.clear();
    loop {
        let word = words.next().ok_or_else(cut_off)?;
        if is(word, "vertex") {
            let mut coordinate = || match words.next() {
                Some(word) if !words.rest().is_empty() => number(word),
                _ => Err(cut_off()),
            };
            corners.push(soup.add_vertex([coordinate()?, coordinate()?, coordinate()?])?);
        } else if starts_with(word, "end") {
            if corners.len() < 3 {
                return Err(format!(
                    "a facet needs three vertices, not {}",
                    corners.len()
                ));
            }
            let mut ahead = words.clone();
            if ahead.next().is_some_and(|next| is(next, "endfacet")) {
                *words = ahead;
            }
            return soup.add_polygon(corners);
        } else if is(word, "facet") || (!corners.is_empty() && !words.rest().is_empty()) {
            return Err(format!(
                "{} stands where \"vertex\" or \"endloop\" should",
                quoted(word)
            ));
        }
    }
}

#[inline]
fn is(word: &[u8], keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword.as_bytes())
}

fn starts_with(word: &[u8], keyword: &str) -> bool {
    word.get(..keyword.len())
        .is_some_and(|start| is(start, keyword))
}
