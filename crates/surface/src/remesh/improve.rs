//! Pairs triangles into quads, then tries small changes wherever the tiling is irregular.

use std::ops::RangeInclusive;

use super::guide::{Feature, Spot};
use super::tiling::{Face, Tiling};
use super::vector::{Vector, scatter};

/// The cosine of the bend below which an edge between two points on creases is the crease.
const CREASE: f64 = 0.75;

impl Tiling<'_> {
    /// Joins triangles in pairs, the squarest first.
    pub fn pair_triangles(&mut self) {
        let mut pairs = Vec::new();
        for (a, b) in self.inner_edges() {
            let Some((old, ring)) = self.ring_around(a, b) else {
                continue;
            };
            pairs.extend(Face::new(ring).map(|quad| (self.face_cost(quad), a, b, old, quad)));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, a, b, old, quad) in pairs {
            let can_spare = |point: usize| self.is_border(point) || self.degree(point) > 3;
            if old.iter().all(|face| self.faces_at[a].contains(face))
                && can_spare(a)
                && can_spare(b)
            {
                self.replace(&old, &[quad]);
            }
        }
    }

    /// One pass of changes. A change may make things worse by up to `slack`, which lets faults
    /// wander until they meet and cancel.
    pub fn improve(&mut self, counts: &RangeInclusive<usize>, slack: f64, seed: u64) {
        let mut draws = seed << 32;
        let mut allowance = || {
            draws += 1;
            slack * scatter(draws) - 0.02
        };
        for (a, b) in self.inner_edges() {
            self.redraw(a, b, allowance());
        }
        let mut count = self.points().count();
        // Too many points favour merging, and too few dividing.
        let surplus =
            |count: usize| 8. * (2. * count as f64 / (counts.start() + counts.end()) as f64 - 1.);
        for face in self.faces().collect::<Vec<_>>() {
            let across = (face.len() == 4).then(|| [(face[0], face[2]), (face[1], face[3])]);
            for (a, b) in face.sides().chain(across.into_iter().flatten()) {
                if count > *counts.start() && self.faces_at[a].contains(&face) {
                    count -= usize::from(self.merge(a, b, allowance() + surplus(count)));
                }
            }
        }
        for point in self.points().collect::<Vec<_>>() {
            if count < *counts.end() {
                count += usize::from(self.divide(point, allowance() - surplus(count)));
            }
        }
        for (a, b) in self.inner_edges() {
            if count < *counts.end() {
                count += usize::from(self.halve(a, b, allowance() - surplus(count)));
            }
        }
        self.relax_all();
    }

    pub fn relax_all(&mut self) {
        self.points()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|point| self.relax(point));
    }

    fn inner_edges(&self) -> Vec<(usize, usize)> {
        let sides = self.faces().flat_map(Face::sides);
        let mut edges: Vec<_> = sides.map(|(a, b)| (a.min(b), a.max(b))).collect();
        edges.sort_unstable();
        edges
            .windows(2)
            .filter(|pair| pair[0] == pair[1])
            .map(|pair| pair[0])
            .collect()
    }

    /// The two faces on an edge that is no crease, and the points around both.
    fn ring_around(&self, a: usize, b: usize) -> Option<([Face; 2], Vec<usize>)> {
        let mut faces = self.faces_on(a, b);
        let old = [faces.next()?, faces.next()?];
        let is_on_line = |point: usize| self.spots[point].feature != Feature::Smooth;
        if is_on_line(a) && is_on_line(b) && self.flatness(a, b, old) < CREASE {
            return None;
        }
        let mut ring = Vec::with_capacity(6);
        for (mut face, from, to) in [(old[0], a, b), (old[1], b, a)] {
            if face.beside(from)[1] == to {
                face.reverse();
            }
            ring.extend(face.from(from).take(face.len() - 1));
        }
        let is_simple = (1..ring.len()).all(|index| !ring[..index].contains(&ring[index]));
        is_simple.then_some((old, ring))
    }

    /// Takes an edge out, and draws another across the gap or none.
    fn redraw(&mut self, a: usize, b: usize, allowance: f64) {
        let Some((old, ring)) = self.ring_around(a, b) else {
            return;
        };
        if ring.len() == 6 && ring.iter().all(|&point| self.point_cost(point) == 0.) {
            return;
        }
        if Face::new(ring.iter().copied())
            .is_some_and(|quad| self.attempt(&old, &[quad], allowance))
        {
            return;
        }
        let size = ring.len();
        let arc = |from: usize, to: usize| Face::new((from..=to).map(|index| ring[index % size]));
        for (from, to) in (0..size).flat_map(|from| (from + 2..size).map(move |to| (from, to))) {
            let Some((one, other)) = arc(from, to).zip(arc(to, from + size)) else {
                continue;
            };
            let is_new = self.faces_on(ring[from], ring[to]).next().is_none();
            if is_new && self.attempt(&old, &[one, other], allowance) {
                return;
            }
        }
    }

    /// Makes one point of two on the same face.
    fn merge(&mut self, a: usize, b: usize, allowance: f64) -> bool {
        let (kept, gone) = if self.spots[a].feature >= self.spots[b].feature {
            (a, b)
        } else {
            (b, a)
        };
        let (spot, lost) = (self.spots[kept], self.spots[gone].feature);
        let sides = self.faces_on(a, b).count();
        let is_near = self.position(a).distance(self.position(b))
            < self.step * if sides > 0 { 0.8 } else { 1.35 };
        if !is_near
            || lost.is_corner()
            || (sides != 1 && self.is_border(gone))
            || (sides == 0 && lost != Feature::Smooth)
        {
            return false;
        }
        let old = self.faces_at[gone].clone();
        let mut new = Vec::new();
        for face in &old {
            let rest = face.from(gone).skip(1);
            if face.beside(gone).contains(&kept) {
                new.extend(Face::new(rest));
            } else if !face.contains(&kept) {
                new.extend(Face::new(rest.chain([kept])));
            }
        }
        // Any other shared neighbour would be left with an edge of four faces, or close a hole.
        let is_on_shared_face = |point: usize| {
            old.iter()
                .any(|face| face.contains(&kept) && face.contains(&point))
        };
        if self
            .spokes(gone)
            .any(|near| self.spokes(kept).any(|other| other == near) && !is_on_shared_face(near))
        {
            return false;
        }
        let middle = spot.position.mix(
            self.position(gone),
            if lost == spot.feature { 0.5 } else { 0. },
        );
        self.attempt_with(&old, &new, Some((kept, middle)), Some(gone), allowance)
    }

    /// Makes two points of one, with a new quad between them.
    fn divide(&mut self, point: usize, allowance: f64) -> bool {
        if self.degree(point) < 5 || self.is_border(point) {
            return false;
        }
        let (mut fan, mut spokes) = (Vec::new(), vec![self.faces_at[point][0].beside(point)[0]]);
        while let Some(face) = self
            .faces_on(point, spokes[fan.len()])
            .find(|face| !fan.contains(face))
        {
            let [before, after] = face.beside(point);
            spokes.push(before ^ after ^ spokes[fan.len()]);
            fan.push(face);
        }
        let (twin, size) = (self.spots.len(), fan.len());
        self.spots.push(Spot {
            feature: Feature::Smooth,
            ..self.spots[point]
        });
        self.faces_at.push(Vec::new());
        for (start, width) in
            (0..size).flat_map(|start| (2..=size / 2).map(move |width| (start, width)))
        {
            let old: Vec<_> = (start..start + width)
                .map(|index| fan[index % size])
                .collect();
            let moved = old
                .iter()
                .filter_map(|face| Face::new(face.from(point).skip(1).chain([twin])));
            let between = Face::new([point, spokes[start], twin, spokes[(start + width) % size]]);
            let new: Vec<_> = moved.chain(between).collect();
            let place = Vector::mean(
                old.iter()
                    .flat_map(|face| face.iter().map(|&p| self.position(p))),
            );
            if self.attempt_with(&old, &new, Some((twin, place)), None, allowance) {
                return true;
            }
        }
        self.spots.pop();
        self.faces_at.pop();
        false
    }

    /// Puts a point in the middle of a long edge.
    fn halve(&mut self, a: usize, b: usize, allowance: f64) -> bool {
        if self.position(a).distance(self.position(b)) < self.step * 1.4 {
            return false;
        }
        let Some((old, _)) = self.ring_around(a, b) else {
            return false;
        };
        let (middle, place) = (
            self.spots.len(),
            self.position(a).mix(self.position(b), 0.5),
        );
        self.spots.push(Spot {
            feature: Feature::Smooth,
            ..self.spots[a]
        });
        self.faces_at.push(Vec::new());
        for cuts in [[1, 1], [1, 2], [2, 1], [2, 2]] {
            let mut new = Vec::new();
            for (face, cut) in old.into_iter().zip(cuts) {
                let rim: Vec<_> = face
                    .from(if face.beside(a)[1] == b { b } else { a })
                    .collect();
                let (first, second) = if cut + 1 < rim.len() {
                    (&rim[..=cut], &rim[cut..])
                } else {
                    (&rim[..], &[][..])
                };
                new.extend(
                    [first, second]
                        .into_iter()
                        .filter_map(|part| Face::new(part.iter().copied().chain([middle]))),
                );
            }
            if self.attempt_with(&old, &new, Some((middle, place)), None, allowance) {
                return true;
            }
        }
        self.spots.pop();
        self.faces_at.pop();
        false
    }

    fn attempt(&mut self, old: &[Face], new: &[Face], allowance: f64) -> bool {
        self.attempt_with(old, new, None, None, allowance)
    }

    /// Replaces faces, perhaps moving one point and dropping another, and lets their points relax.
    /// Undoes it all unless the result is sound and costs less than `allowance` more.
    fn attempt_with(
        &mut self,
        old: &[Face],
        new: &[Face],
        moved: Option<(usize, Vector)>,
        gone: Option<usize>,
        allowance: f64,
    ) -> bool {
        let mut points: Vec<_> = old
            .iter()
            .chain(new)
            .flat_map(|face| face.iter().copied())
            .collect();
        points.sort_unstable();
        points.dedup();
        let point_costs = |tiling: &Self| points.iter().map(|&p| tiling.point_cost(p)).sum::<f64>();
        let face_costs = |tiling: &Self| {
            let first_at = |p: usize| {
                let is_first = |face: &&Face| face.iter().find(|q| points.contains(q)) == Some(&p);
                tiling.faces_at[p]
                    .iter()
                    .filter(is_first)
                    .map(|&f| tiling.face_cost(f))
                    .sum::<f64>()
            };
            points.iter().map(|&p| first_at(p)).sum::<f64>()
        };
        let points_before = point_costs(self);
        self.replace(old, new);
        let change = point_costs(self) - points_before;
        // Better shapes can pay for only so much, and weighing them is the slow part.
        let is_hopeful = change < allowance + 0.5
            || change < old.iter().map(|&face| self.face_cost(face)).sum::<f64>() - 1.;
        let is_hopeful = is_hopeful && points.iter().all(|&p| Some(p) == gone || self.is_sound(p));
        self.replace(new, old);
        if !is_hopeful {
            return false;
        }
        let faces_before = face_costs(self);
        let spots: Vec<_> = points.iter().map(|&point| self.spots[point]).collect();
        self.replace(old, new);
        if let Some((point, place)) = moved {
            self.spots[point] = self.guide.slide(self.spots[point], place);
        }
        points
            .iter()
            .filter(|&&p| Some(p) != gone)
            .for_each(|&point| self.relax(point));
        let is_better = change + face_costs(self) - faces_before < allowance;
        if !is_better {
            self.replace(new, old);
            points
                .iter()
                .zip(spots)
                .for_each(|(&point, spot)| self.spots[point] = spot);
        }
        is_better
    }
}
