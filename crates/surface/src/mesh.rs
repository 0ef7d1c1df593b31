/// Polygons over shared vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    /// Every polygon's vertices in order around it, end to end.
    corners: Vec<u32>,
    /// Where each polygon ends in `corners`.
    ends: Vec<u32>,
}

impl Mesh {
    pub fn add_polygon(&mut self, vertices: impl IntoIterator<Item = u32>) {
        self.corners.extend(vertices);
        self.ends.push(self.corners.len() as u32);
    }

    pub fn polygon(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.corners[start as usize..self.ends[index] as usize]
    }

    pub fn polygons(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        (0..self.ends.len()).map(|index| self.polygon(index))
    }
}
