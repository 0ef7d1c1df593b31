use crate::{Mesh, limits};

/// A file's vertices and polygons as it wrote them, within the limits.
#[derive(Default)]
pub(crate) struct Soup {
    /// Kept wide until the model is centred: a survey's coordinates are far from the origin.
    pub vertices: Vec<[f64; 3]>,
    /// Polygons of indexes into `vertices`. Its own positions stay empty.
    pub polygons: Mesh,
    pub notes: Vec<String>,
    corners: usize,
}

impl Soup {
    /// Adds a vertex and gives its index, or the cause of refusing it.
    pub(super) fn add_vertex(&mut self, position: [f64; 3]) -> Result<u32, String> {
        if let Some(value) = position.iter().find(|value| !value.is_finite()) {
            return Err(format!("a coordinate is {value}, which is not finite"));
        }
        within_limits(self.vertices.len() + 1, 0)?;
        self.vertices.push(position);
        Ok(self.vertices.len() as u32 - 1)
    }

    pub(super) fn add_polygon(&mut self, corners: &[u32]) -> Result<(), String> {
        self.corners += corners.len();
        within_limits(0, self.corners)?;
        if corners.len() > 1 {
            self.polygons.add_polygon(corners.iter().copied());
        }
        Ok(())
    }

    /// Adds the triangle of a strip that starts at its corner `start`, unless it is a joint.
    pub(super) fn add_from_strip(
        &mut self,
        start: usize,
        [a, b, c]: [u32; 3],
    ) -> Result<(), String> {
        if is_joint([a, b, c]) {
            return Ok(());
        }
        self.add_polygon(&if start.is_multiple_of(2) {
            [a, b, c]
        } else {
            [a, c, b]
        })
    }
}

/// A strip's triangle that repeats a vertex only leads on to the next strip: its sides are no
/// edges.
pub(super) fn is_joint<T: PartialEq>([a, b, c]: [T; 3]) -> bool {
    a == b || b == c || a == c
}

#[inline]
pub(super) fn within_limits(vertices: usize, corners: usize) -> Result<(), String> {
    let millions = |limit: usize| limit / 1_000_000;
    if vertices > limits::VERTICES {
        let most = millions(limits::VERTICES);
        return Err(format!("a model has at most {most} million vertices"));
    }
    if corners > limits::CORNERS {
        let (most, triangles) = (millions(limits::CORNERS), millions(limits::CORNERS / 3));
        return Err(format!(
            "a model's faces have at most {most} million corners ({triangles} million triangles)"
        ));
    }
    Ok(())
}
