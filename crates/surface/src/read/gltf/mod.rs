//! glTF 2.0, as JSON and as GLB. Skins, morph targets and materials are left out.

mod accessor;
mod buffers;
mod document;
mod scene;

use accessor::Numbers;
use buffers::Buffers;
use document::{Document, FIRST_VERSION, Primitive, item};
use scene::Transform;

use super::scalar::count_at;
use super::soup::{is_joint, within_limits};
use super::text::CUT_OFF;
use super::{Fault, Files, Pace, Soup};

const GLB_HEADER_BYTES: usize = 12;
const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// Whether JSON has a key that a glTF would.
pub fn recognises(json: &[u8]) -> bool {
    let keys: [&[u8]; 5] = [
        b"asset",
        b"accessors",
        b"bufferViews",
        b"byteLength",
        b"meshes",
    ];
    json.split(|&byte| byte == b'"')
        .any(|text| keys.contains(&text) || text.starts_with(b"data:application/"))
}

pub fn read(json: &[u8], files: Files, progress: &dyn Fn(f32)) -> Result<Soup, Fault> {
    read_scene(json, None, files, progress)
}

pub fn read_binary(bytes: &[u8], files: Files, progress: &dyn Fn(f32)) -> Result<Soup, Fault> {
    let fault = |cause: &str| Fault::new("header", cause);
    let claimed = count_at(bytes, 8).ok_or_else(|| fault(CUT_OFF))?;
    if count_at(bytes, 4) == Some(1) {
        return Err(fault(FIRST_VERSION));
    }
    let held = bytes.len();
    if claimed > held {
        let cause =
            format!("it claims {claimed} bytes but the file holds {held}, so may be cut off");
        return Err(fault(&cause));
    }
    let (json, rest) = chunk(&bytes[GLB_HEADER_BYTES..], "JSON")?
        .ok_or_else(|| fault("no JSON chunk follows it"))?;
    let embedded = chunk(rest, "BIN\0")?.map(|(content, _)| content);
    read_scene(json, embedded, files, progress)
}

/// A chunk's content and whatever follows it.
type Chunk<'a> = (&'a [u8], &'a [u8]);

/// The chunk at the start of the bytes, if it is of this kind.
fn chunk<'a>(bytes: &'a [u8], kind: &str) -> Result<Option<Chunk<'a>>, Fault> {
    let is_kind = bytes.get(4..8) == Some(kind.as_bytes());
    let Some(claimed) = count_at(bytes, 0).filter(|_| is_kind) else {
        return Ok(None);
    };
    let parts = bytes[8..].split_at_checked(claimed).ok_or_else(|| {
        let cause = format!(
            "it claims {claimed} bytes but the file holds {}",
            bytes.len() - 8
        );
        Fault::new(format!("{} chunk", kind.trim_end_matches('\0')), cause)
    })?;
    Ok(Some(parts))
}

/// The refusal of the first of these extensions that compresses meshes.
fn compression(extensions: &[String]) -> Option<Fault> {
    extensions.iter().find_map(|extension| {
        let name = match extension.as_str() {
            "KHR_draco_mesh_compression" => "Draco",
            "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt",
            _ => return None,
        };
        let cause = format!("{name} compression is not read: export the model without it");
        Some(Fault::new(format!("extension {extension}"), cause))
    })
}

fn read_scene(
    json: &[u8],
    embedded: Option<&[u8]>,
    files: Files,
    progress: &dyn Fn(f32),
) -> Result<Soup, Fault> {
    let document = Document::parse(json)?;
    if let Some(refusal) = compression(&document.extensions_required) {
        return Err(refusal);
    }
    let buffers = Buffers::new(&document, embedded, files);
    // A small file can place a mesh any number of times, so all is counted before any is made.
    let mut meshes: Vec<Option<Vec<Part>>> = document.meshes.iter().map(|_| None).collect();
    let (mut vertices, mut corners) = (0, 0);
    scene::walk(&document, |index, _| {
        let mesh = item(&document.meshes, "mesh", index)?;
        if meshes[index].is_none() {
            let parts = mesh
                .primitives
                .iter()
                .map(|p| Part::new(&document, &buffers, p));
            meshes[index] = Some(
                parts
                    .filter_map(Result::transpose)
                    .collect::<Result<_, _>>()?,
            );
        }
        for part in meshes[index].iter().flatten() {
            vertices += part.vertex_cost();
            corners += 3 * part.triangle_count();
            within_limits(vertices, corners)
                .map_err(|cause| Fault::new(format!("mesh {index}"), cause))?;
        }
        Ok(())
    })?;
    let (mut soup, mut pace) = (Soup::default(), Pace::new(progress, vertices));
    scene::walk(&document, |index, transform| {
        meshes[index].iter().flatten().try_for_each(|part| {
            pace.reach(soup.vertices.len());
            part.add_to(&mut soup, transform)
        })
    })?;
    Ok(soup)
}

/// A primitive that has triangles.
struct Part<'a> {
    positions: Numbers<'a, 3>,
    indices: Option<Numbers<'a, 1>>,
    mode: u32,
}

impl<'a> Part<'a> {
    fn new(
        document: &Document,
        buffers: &'a Buffers,
        primitive: &Primitive,
    ) -> Result<Option<Self>, Fault> {
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        let (Some(positions), TRIANGLES | STRIP | FAN) = (primitive.attributes.position, mode)
        else {
            return Ok(None);
        };
        let indices = primitive
            .indices
            .map(|index| Numbers::new(document, buffers, index));
        let part = Part {
            positions: Numbers::new(document, buffers, positions)?,
            indices: indices.transpose()?,
            mode,
        };
        Ok((part.triangle_count() > 0).then_some(part))
    }

    fn index_count(&self) -> usize {
        self.indices
            .as_ref()
            .map_or(self.positions.count, |indices| indices.count)
    }

    fn triangle_count(&self) -> usize {
        match self.mode {
            TRIANGLES => self.index_count() / 3,
            _ => self.index_count().saturating_sub(2),
        }
    }

    /// Many primitives may each use a little of one long list of positions. Such a one takes
    /// a vertex for each of its indexes, in place of the whole list.
    fn takes_all_positions(&self) -> bool {
        self.positions.count <= self.index_count()
    }

    /// The vertices that it adds, and the sparse items that are checked for it.
    fn vertex_cost(&self) -> usize {
        let replaced_indices = self.indices.as_ref().map_or(0, Numbers::replaced_count);
        self.positions.count.min(self.index_count())
            + self.positions.replaced_count()
            + replaced_indices
    }

    /// The position that the index at this place names.
    fn index(&self, place: usize) -> Result<usize, Fault> {
        let Some(indices) = &self.indices else {
            return Ok(place);
        };
        let ([index], count) = (indices.get(place), self.positions.count);
        if !(0.0..count as f64).contains(&index) {
            let cause =
                format!("a face names vertex {index}, but its mesh has {count}, counted from 0");
            return Err(indices.fault(cause));
        }
        Ok(index as usize)
    }

    fn add_to(&self, soup: &mut Soup, transform: &Transform) -> Result<(), Fault> {
        self.positions.check_order()?;
        self.indices.iter().try_for_each(Numbers::check_order)?;
        let (first, takes_all) = (soup.vertices.len(), self.takes_all_positions());
        for place in 0..self.positions.count.min(self.index_count()) {
            let index = if takes_all { place } else { self.index(place)? };
            let position = transform.apply(self.positions.get(index));
            soup.add_vertex(position)
                .map_err(|cause| self.positions.fault(cause))?;
        }
        let mirrors = transform.mirrors();
        for triangle in 0..self.triangle_count() {
            let mut places = match self.mode {
                TRIANGLES => [0, 1, 2].map(|corner| 3 * triangle + corner),
                STRIP => [0, 1, 2].map(|corner| triangle + corner),
                _ => [triangle + 1, triangle + 2, 0],
            };
            if mirrors {
                places.swap(1, 2);
            }
            let [a, b, c] = places.map(|place| self.index(place));
            let indexes = [a?, b?, c?];
            let corners = if takes_all { indexes } else { places }.map(|at| (first + at) as u32);
            let added = match self.mode {
                STRIP if is_joint(corners.map(|at| soup.vertices[at as usize])) => Ok(()),
                STRIP => soup.add_from_strip(triangle, corners),
                _ => soup.add_polygon(&corners),
            };
            added.map_err(|cause| self.positions.fault(cause))?;
        }
        Ok(())
    }
}
