//! Where a glTF's scene places its meshes.

use super::document::{Document, Node, item};
use crate::limits;
use crate::read::Fault;

/// Where the three axes and the origin go.
#[derive(Clone, Copy)]
pub struct Transform([[f64; 3]; 4]);

impl Transform {
    const NONE: Transform = Transform([[1., 0., 0.], [0., 1., 0.], [0., 0., 1.], [0.; 3]]);

    fn of(node: &Node) -> Transform {
        if let Some(matrix) = &node.matrix {
            return Transform(
                [0, 4, 8, 12].map(|column| [0, 1, 2].map(|row| matrix[column + row])),
            );
        }
        let [x, y, z, w] = node
            .rotation
            .as_deref()
            .copied()
            .unwrap_or([0., 0., 0., 1.]);
        let axes = [
            [
                1. - 2. * (y * y + z * z),
                2. * (x * y + z * w),
                2. * (x * z - y * w),
            ],
            [
                2. * (x * y - z * w),
                1. - 2. * (x * x + z * z),
                2. * (y * z + x * w),
            ],
            [
                2. * (x * z + y * w),
                2. * (y * z - x * w),
                1. - 2. * (x * x + y * y),
            ],
        ];
        let scale = node.scale.as_deref().unwrap_or(&[1.0; 3]);
        let [x, y, z] = [0, 1, 2].map(|axis| axes[axis].map(|value| value * scale[axis]));
        Transform([
            x,
            y,
            z,
            node.translation.as_deref().copied().unwrap_or_default(),
        ])
    }

    /// `inner`, and then this.
    fn around(&self, inner: &Transform) -> Transform {
        let [x, y, z, origin] = inner.0;
        Transform([self.turn(x), self.turn(y), self.turn(z), self.apply(origin)])
    }

    fn turn(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        [0, 1, 2].map(|row| self.0[0][row] * x + self.0[1][row] * y + self.0[2][row] * z)
    }

    pub fn apply(&self, position: [f64; 3]) -> [f64; 3] {
        let turned = self.turn(position);
        [0, 1, 2].map(|row| turned[row] + self.0[3][row])
    }

    /// Whether it turns faces inside out.
    pub fn mirrors(&self) -> bool {
        let [x, y, z, _] = self.0;
        let term = |a: usize, b: usize, c: usize| x[a] * (y[b] * z[c] - y[c] * z[b]);
        term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) < 0.0
    }
}

/// Calls `place` with each mesh's index and place, once for every node that shows it.
pub fn walk(
    document: &Document,
    mut place: impl FnMut(usize, &Transform) -> Result<(), Fault>,
) -> Result<(), Fault> {
    if document.nodes.is_empty() {
        return (0..document.meshes.len()).try_for_each(|mesh| place(mesh, &Transform::NONE));
    }
    let roots = roots(document)?;
    let (mut is_above, mut visits) = (vec![false; document.nodes.len()], 0);
    // A list stands in for recursion, as a file's nodes may nest to any depth.
    let mut path = vec![(None, Transform::NONE, roots.iter())];
    while let Some((parent, outer, children)) = path.last_mut() {
        let Some(index) = children.next().map(|&child| child as usize) else {
            if let Some(parent) = *parent {
                is_above[parent] = false;
            }
            path.pop();
            continue;
        };
        let node = item(&document.nodes, "node", index)?;
        let fault = |cause: String| Err(Fault::new(format!("node {index}"), cause));
        if std::mem::replace(&mut is_above[index], true) {
            return fault("it is among its own descendants".into());
        }
        visits += 1;
        if visits > limits::NODES {
            return fault(format!("a scene places at most {} nodes", limits::NODES));
        }
        let transform = outer.around(&Transform::of(node));
        if let Some(mesh) = node.mesh {
            place(mesh as usize, &transform)?;
        }
        path.push((Some(index), transform, node.children.iter()));
    }
    Ok(())
}

/// The nodes of the default scene, or else of the first, or else those without a parent.
fn roots(document: &Document) -> Result<Vec<u32>, Fault> {
    if !document.scenes.is_empty() {
        let scene = item(&document.scenes, "scene", document.scene.unwrap_or(0))?;
        return Ok(scene.nodes.clone());
    }
    let mut is_root = vec![true; document.nodes.len()];
    for &child in document.nodes.iter().flat_map(|node| &node.children) {
        item(&document.nodes, "node", child as usize)?;
        is_root[child as usize] = false;
    }
    // With no root, the nodes form a ring, which walking from any of them will report.
    is_root[0] |= !is_root.contains(&true);
    Ok((0..is_root.len() as u32)
        .filter(|&node| is_root[node as usize])
        .collect())
}
