//! A triangle mesh that can be edited in place. Nothing here depends on how triangles are wound,
//! so a Möbius band is as good as a sphere.

use super::vector::{Vector, area, least, normal};

const NONE: u32 = u32::MAX;
/// A vertex of more triangles than this waits until its neighbours have merged.
const CROWDED: usize = 64;

/// One triangle's use of a vertex, linked to the other uses of that vertex.
#[derive(Clone, Copy)]
struct Corner {
    vertex: u32,
    next: u32,
    previous: u32,
}

/// A triangle as seen from one of its vertices.
#[derive(Clone, Copy)]
pub struct Wedge {
    pub corner: usize,
    pub ends: [usize; 2],
}

impl Wedge {
    /// The third vertex, if `end` is one of the other two.
    #[inline]
    pub fn beside(self, end: usize) -> Option<usize> {
        let [a, b] = self.ends;
        (a == end || b == end).then_some(a ^ b ^ end)
    }
}

/// Why an edge cannot be collapsed.
pub enum Obstacle {
    /// With this vertex, it makes a loop of three edges that is no triangle.
    Neck(usize),
    Other,
}

#[derive(Clone)]
pub struct Skin {
    pub positions: Vec<Vector>,
    /// Three to a triangle.
    corners: Vec<Corner>,
    first: Vec<u32>,
    counts: Vec<u32>,
}

impl Skin {
    pub fn new(positions: Vec<Vector>, triangles: impl IntoIterator<Item = [usize; 3]>) -> Skin {
        let (first, counts) = (vec![NONE; positions.len()], vec![0; positions.len()]);
        let mut skin = Skin {
            positions,
            corners: Vec::new(),
            first,
            counts,
        };
        triangles
            .into_iter()
            .for_each(|triangle| skin.add(triangle));
        skin
    }

    pub fn add_vertex(&mut self, position: Vector) -> usize {
        self.positions.push(position);
        self.first.push(NONE);
        self.counts.push(0);
        self.positions.len() - 1
    }

    pub fn add(&mut self, triangle: [usize; 3]) {
        for vertex in triangle {
            self.corners.push(Corner {
                vertex: NONE,
                next: NONE,
                previous: NONE,
            });
            self.move_corner(self.corners.len() - 1, vertex);
        }
    }

    pub fn remove(&mut self, triangle: usize) {
        (0..3).for_each(|side| self.unlink(triangle * 3 + side));
    }

    fn unlink(&mut self, corner: usize) {
        let Corner {
            vertex,
            next,
            previous,
        } = self.corners[corner];
        if vertex == NONE {
            return;
        }
        match previous {
            NONE => self.first[vertex as usize] = next,
            _ => self.corners[previous as usize].next = next,
        }
        if next != NONE {
            self.corners[next as usize].previous = previous;
        }
        self.counts[vertex as usize] -= 1;
        self.corners[corner].vertex = NONE;
    }

    pub fn move_corner(&mut self, corner: usize, vertex: usize) {
        self.unlink(corner);
        let next = std::mem::replace(&mut self.first[vertex], corner as u32);
        if next != NONE {
            self.corners[next as usize].previous = corner as u32;
        }
        self.corners[corner] = Corner {
            vertex: vertex as u32,
            next,
            previous: NONE,
        };
        self.counts[vertex] += 1;
    }

    /// How many triangles there have been, the removed ones included.
    pub fn slots(&self) -> usize {
        self.corners.len() / 3
    }

    #[inline]
    pub fn triangle(&self, slot: usize) -> Option<[usize; 3]> {
        let vertex = |side: usize| self.corners[slot * 3 + side].vertex as usize;
        (vertex(0) != NONE as usize).then(|| [vertex(0), vertex(1), vertex(2)])
    }

    /// The edge that starts at a corner, unless its triangle is gone.
    #[inline]
    pub fn edge(&self, corner: usize) -> Option<(usize, usize)> {
        let triangle = self.triangle(corner / 3)?;
        Some((triangle[corner % 3], triangle[(corner + 1) % 3]))
    }

    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        (0..self.slots()).filter_map(|slot| self.triangle(slot))
    }

    /// The vertices that some triangle uses.
    pub fn vertices(&self) -> impl Iterator<Item = usize> {
        (0..self.counts.len()).filter(|&vertex| self.counts[vertex] > 0)
    }

    #[inline]
    pub fn place(&self, [a, b, c]: [usize; 3]) -> [Vector; 3] {
        [self.positions[a], self.positions[b], self.positions[c]]
    }

    #[inline]
    pub fn length(&self, a: usize, b: usize) -> f64 {
        self.positions[a].distance(self.positions[b])
    }

    pub fn area(&self) -> f64 {
        self.triangles().map(|t| area(self.place(t))).sum()
    }

    pub fn wedges(&self, vertex: usize) -> impl Iterator<Item = Wedge> {
        let mut next = self.first[vertex];
        std::iter::from_fn(move || {
            let corner = (next != NONE).then_some(next as usize)?;
            next = self.corners[corner].next;
            let end =
                |step: usize| self.corners[corner / 3 * 3 + (corner + step) % 3].vertex as usize;
            Some(Wedge {
                corner,
                ends: [end(1), end(2)],
            })
        })
    }

    /// The third vertices of the triangles on an edge.
    pub fn wings(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        let (from, to) = if self.counts[a] <= self.counts[b] {
            (a, b)
        } else {
            (b, a)
        };
        self.wedges(from).filter_map(move |wedge| wedge.beside(to))
    }

    /// The cosine of the bend between the triangles on an edge: 1 if flat, -1 if folded shut.
    pub fn flatness(&self, [a, b]: [usize; 2], [c, d]: [usize; 2]) -> f64 {
        normal(self.place([a, b, c]))
            .unit()
            .dot(normal(self.place([b, a, d])).unit())
    }

    pub fn is_border(&self, vertex: usize) -> bool {
        // Each neighbour ends two wedges and cancels out, but for the two along a border.
        self.wedges(vertex)
            .fold(0, |odd, w| odd ^ w.ends[0] ^ w.ends[1])
            != 0
    }

    pub fn neighbours(&self, vertex: usize) -> Vec<usize> {
        let mut near: Vec<_> = self.wedges(vertex).flat_map(|w| w.ends).collect();
        near.sort_unstable();
        near.dedup();
        near
    }

    /// What collapsing an edge would do to spoil the surface's topology, if anything.
    pub fn obstacle(&self, a: usize, b: usize) -> Option<Obstacle> {
        if self.counts[a].max(self.counts[b]) as usize > CROWDED {
            return Some(Obstacle::Other);
        }
        let (mut near, mut count) = ([0; CROWDED * 2], 0);
        let (mut wings, mut sides) = ([a; 2], 0);
        for wedge in self.wedges(a) {
            near[count..count + 2].copy_from_slice(&[wedge.ends[0] as u32, wedge.ends[1] as u32]);
            count += 2;
            if let Some(wing) = wedge.beside(b) {
                wings[sides % 2] = wing;
                sides += 1;
            }
        }
        let is_shared =
            |end: &usize| !wings.contains(end) && near[..count].contains(&(*end as u32));
        if let Some(third) = self
            .wedges(b)
            .flat_map(|w| w.ends)
            .find(|end| *end != a && is_shared(end))
        {
            return Some(Obstacle::Neck(third));
        }
        let is_sound = match sides {
            1 => self.counts[wings[0]] > 1,
            2 if self.is_border(a) => !self.is_border(b),
            2 => self.counts[a] + self.counts[b] > 6 || self.is_border(b),
            _ => false,
        };
        (!is_sound).then_some(Obstacle::Other)
    }

    /// Merges `gone` into its neighbour `kept`.
    pub fn collapse(&mut self, kept: usize, gone: usize) {
        while let Some(wedge) = { self.wedges(gone).next() } {
            if wedge.ends.contains(&kept) {
                self.remove(wedge.corner / 3);
            } else {
                self.move_corner(wedge.corner, kept);
            }
        }
    }

    /// The triangles on an edge, seen from `a`.
    fn wedges_on(&self, a: usize, b: usize) -> Vec<Wedge> {
        self.wedges(a).filter(|w| w.ends.contains(&b)).collect()
    }

    /// Puts a vertex in the middle of an edge.
    pub fn split(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = if self.counts[a] <= self.counts[b] {
            (a, b)
        } else {
            (b, a)
        };
        let middle = self.add_vertex(self.positions[a].mix(self.positions[b], 0.5));
        for wedge in self.wedges_on(a, b) {
            self.move_corner(wedge.corner, middle);
            let [x, y] = wedge.ends.map(|end| if end == b { middle } else { end });
            self.add([a, x, y]);
        }
        middle
    }

    /// Replaces the edge from `a` to `b` with one between its wings, unless they are joined.
    pub fn flip(&mut self, [a, b]: [usize; 2], [c, d]: [usize; 2]) -> bool {
        let corner = |from, to, wing| {
            let found = self.wedges(from).find(|w| w.beside(to) == Some(wing));
            found.map(|wedge| wedge.corner)
        };
        if self.counts[a].max(self.counts[b]) as usize > CROWDED * 16
            || self.wings(c, d).next().is_some()
        {
            return false;
        }
        let Some((first, second)) = corner(a, b, c).zip(corner(b, a, d)) else {
            return false;
        };
        self.move_corner(first, d);
        self.move_corner(second, c);
        true
    }

    /// The corners along one side of a loop, if that side meets no border and closes on itself.
    fn side_of(&self, neck: [usize; 3], start: usize) -> Option<Vec<(usize, usize)>> {
        let (mut side, mut wing) = (Vec::new(), start);
        for step in 0..3 {
            let [mut from, pivot, goal] = [0, 1, 2].map(|offset| neck[(step + offset) % 3]);
            if self.counts[pivot] as usize > CROWDED {
                return None;
            }
            for turn in 0.. {
                let wedge = self.wedges(pivot).find(|w| w.beside(from) == Some(wing))?;
                side.push((wedge.corner, (step + 1) % 3));
                if wing == goal {
                    break;
                } else if turn > CROWDED {
                    return None;
                }
                (from, wing) = (wing, self.wings(pivot, wing).find(|&next| next != from)?);
            }
            wing = from;
        }
        (wing == start).then_some(side)
    }

    /// Cuts along a loop of three edges and caps both ends. Returns the copies of its vertices.
    pub fn cut(&mut self, neck: [usize; 3]) -> Option<[usize; 3]> {
        let side = self
            .wings(neck[0], neck[1])
            .find_map(|wing| self.side_of(neck, wing))?;
        let copies = neck.map(|vertex| self.add_vertex(self.positions[vertex]));
        for (corner, index) in side {
            self.move_corner(corner, copies[index]);
        }
        self.add(neck);
        self.add(copies);
        Some(copies)
    }

    /// For each vertex, the lowest vertex of its piece.
    pub fn pieces(&self) -> Vec<usize> {
        let mut groups = Groups::new(self.positions.len());
        for [a, b, c] in self.triangles() {
            groups.join(a, b);
            groups.join(a, c);
        }
        (0..self.positions.len()).map(|v| groups.find(v)).collect()
    }

    /// The piece of most area, numbered afresh.
    pub fn largest_piece(&self) -> Skin {
        let (pieces, mut areas) = (self.pieces(), vec![0.; self.positions.len()]);
        for triangle in self.triangles() {
            areas[pieces[triangle[0]]] += area(self.place(triangle));
        }
        let largest = least(self.vertices(), |&vertex| -areas[vertex]);
        let (mut numbers, mut positions) = (vec![0; pieces.len()], Vec::new());
        for vertex in self.vertices().filter(|&v| Some(pieces[v]) == largest) {
            numbers[vertex] = positions.len();
            positions.push(self.positions[vertex]);
        }
        let kept = self.triangles().filter(|t| Some(pieces[t[0]]) == largest);
        Skin::new(positions, kept.map(|t| t.map(|vertex| numbers[vertex])))
    }
}

/// Disjoint sets, each known by its lowest member.
pub struct Groups(Vec<usize>);

impl Groups {
    pub fn new(count: usize) -> Groups {
        Groups((0..count).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }
}
