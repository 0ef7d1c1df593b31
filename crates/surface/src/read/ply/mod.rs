//! Stanford PLY, as text and in both byte orders.

mod header;
mod values;

use header::{Element, Encoding, Header, Property, Role};
use values::{Binary, Text, Values};

use super::soup::within_limits;
use super::text::Words;
use super::{Fault, Pace, Soup};

/// The index that ends one triangle strip and starts the next.
const RESTART: f64 = -1.0;

pub fn read(bytes: &[u8], progress: &dyn Fn(f32)) -> Result<Soup, Fault> {
    let mut words = Words::new(bytes);
    let header = header::read(&mut words)?;
    if !header.elements.iter().any(|e| e.is_faces() && e.count > 0) {
        return Ok(Soup::default());
    }
    let Encoding::Binary { big_endian } = header.encoding else {
        // The format allows an element to run over several lines, though few files do so.
        let by_line = body(&header, Text::new(words.clone(), true), progress);
        return by_line.or_else(|fault| {
            let flowing = body(&header, Text::new(words, false), &|_| {});
            flowing
                .ok()
                .filter(|soup| soup.notes.is_empty())
                .ok_or(fault)
        });
    };
    let rest = binary_body(&bytes[..words.offset()], words.rest());
    body(&header, Binary { rest, big_endian }, progress)
}

/// Skips exactly one line end, since the first number may look like another.
fn binary_body<'a>(header: &[u8], after: &'a [u8]) -> &'a [u8] {
    let blanks = after.iter().take_while(|&&byte| byte == b' ').count();
    match &after[blanks..] {
        [b'\r', b'\n', body @ ..] if header.contains(&b'\n') => body,
        [b'\r' | b'\n', body @ ..] => body,
        _ => after,
    }
}

fn body(header: &Header, mut values: impl Values, progress: &dyn Fn(f32)) -> Result<Soup, Fault> {
    let total = values.rest().len();
    let vertices = vertex_count(header, total).map_err(|cause| Fault::new("header", cause))?;
    let mut reader = Reader {
        soup: Soup::default(),
        vertices,
        corners: Vec::new(),
    };
    let mut pace = Pace::new(progress, total);
    for element in header.elements.iter().filter(|e| !e.properties.is_empty()) {
        let is_vertex = element.is_vertices();
        for index in 0..element.count {
            pace.reach(total - values.rest().len());
            reader
                .element(element, is_vertex, &mut values)
                .map_err(|cause| {
                    let place = format!("{} {} of {}", element.name, index + 1, element.count);
                    values.fault(place, cause)
                })?;
        }
    }
    if Words::new(values.rest()).next().is_some() {
        let note = "The file holds more than its header counts. The rest was left out.";
        reader.soup.notes.push(note.into());
    }
    Ok(reader.soup)
}

/// Checks the header's claims against the bytes that follow it.
fn vertex_count(header: &Header, mut bytes: usize) -> Result<usize, String> {
    let mut vertices = 0;
    for element in &header.elements {
        let sizes = element
            .properties
            .iter()
            .map(|p| p.length.unwrap_or(p.kind).bytes());
        let least = match header.encoding {
            Encoding::Text => 2 * sizes.len().min(1),
            Encoding::Binary { .. } => sizes.sum(),
        };
        let needed = usize::try_from(element.count.saturating_mul(least as u64)).ok();
        bytes = needed
            .and_then(|needed| bytes.checked_sub(needed))
            .ok_or_else(|| {
                let (count, name) = (element.count, &element.name);
                format!(
                    "it claims {count} {name} elements, more than the file holds, so may be cut off"
                )
            })?;
        if element.is_vertices() {
            vertices += element.count as usize;
        }
    }
    if !header.elements.iter().any(Element::is_vertices) {
        return Err("there is no vertex element with the properties x, y and z".into());
    }
    within_limits(vertices, 0).map(|()| vertices)
}

struct Reader {
    soup: Soup,
    vertices: usize,
    corners: Vec<u32>,
}

impl Reader {
    fn element(
        &mut self,
        element: &Element,
        is_vertex: bool,
        values: &mut impl Values,
    ) -> Result<(), String> {
        let mut position = [0.0; 3];
        for (index, property) in element.properties.iter().enumerate() {
            let is_unused = |property: &Property| property.role == Role::Unused;
            match property.role {
                Role::Axis(axis) => position[axis] = values.next(property.kind)?,
                Role::Polygon | Role::Strips => self.faces(property, values)?,
                Role::Unused
                    if values.is_at_end_of_element()
                        && element.properties[index..].iter().all(is_unused) =>
                {
                    break;
                }
                Role::Unused => {
                    for _ in 0..length(property, values)? {
                        values.skip(property.kind)?;
                    }
                }
            }
        }
        values.end_element();
        if is_vertex {
            self.soup.add_vertex(position)?;
        }
        Ok(())
    }

    fn faces(&mut self, property: &Property, values: &mut impl Values) -> Result<(), String> {
        let is_strips = property.role == Role::Strips;
        self.corners.clear();
        for _ in 0..length(property, values)? {
            let index = values.next(property.kind)?;
            if is_strips && (index == RESTART || index == f64::from(u32::MAX)) {
                self.corners.clear();
                continue;
            }
            let corner = index as u32;
            if f64::from(corner) != index || corner as usize >= self.vertices {
                let count = self.vertices;
                return Err(format!(
                    "a face names vertex {index}, but the file has {count}, counted from 0"
                ));
            }
            self.corners.push(corner);
            within_limits(0, self.corners.len())?;
            if let (true, Some(&triangle)) = (is_strips, self.corners.last_chunk()) {
                self.soup.add_from_strip(self.corners.len() - 3, triangle)?;
            }
        }
        if is_strips {
            return Ok(());
        }
        self.soup.add_polygon(&self.corners)
    }
}

/// How many values a property has here.
#[inline]
fn length(property: &Property, values: &mut impl Values) -> Result<u32, String> {
    let Some(kind) = property.length else {
        return Ok(1);
    };
    let length = values.next(kind)?;
    if f64::from(length as u32) != length {
        return Err(format!("{length} is not the length of a list"));
    }
    Ok(length as u32)
}
