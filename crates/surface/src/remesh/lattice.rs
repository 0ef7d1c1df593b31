//! Chooses where the rows lie. Each vertex of the guide holds two waves, one along each arm of its
//! cross, with the board's lines on their crests. Averaging waves rather than positions lets a row
//! that has to end fade out, and lets two such ends find each other and cancel.

use super::guide::{Feature, Guide};
use super::vector::{Vector, scatter};

const FREE_SWEEPS: usize = 50;
/// Passes with every wave at full height, which even out the rows.
const FIRM_SWEEPS: usize = 6;
/// Going past what the neighbours ask for spreads a change several times as fast.
const OVERSHOOT: f64 = 1.75;

/// A complex number.
type Wave = [f64; 2];

/// How the arms of a neighbour's cross match a vertex's own.
#[derive(Clone, Copy, PartialEq)]
struct Turn {
    is_swapped: bool,
    signs: [f64; 2],
}

impl Turn {
    fn between([x, y]: [Vector; 2], [u, v]: [Vector; 2]) -> Turn {
        let is_swapped = x.dot(v).abs() + y.dot(u).abs() > x.dot(u).abs() + y.dot(v).abs();
        let (u, v) = if is_swapped { (v, u) } else { (u, v) };
        let sign = |cosine: f64| if cosine < 0. { -1. } else { 1. };
        Turn {
            is_swapped,
            signs: [sign(x.dot(u)), sign(y.dot(v))],
        }
    }

    /// An offset along the neighbour's arms, as one along the vertex's.
    #[inline]
    fn apply(self, [u, v]: [f64; 2]) -> [f64; 2] {
        let (x, y) = if self.is_swapped { (v, u) } else { (u, v) };
        [x * self.signs[0], y * self.signs[1]]
    }
}

/// An edge, seen from one end.
#[derive(Clone, Copy)]
struct Link {
    to: usize,
    turn: Turn,
    /// How far it goes along each arm of the cross.
    offset: [f64; 2],
    /// The link that goes the other way.
    back: usize,
}

pub struct Lattice<'a> {
    guide: &'a Guide,
    crosses: Vec<[Vector; 2]>,
    links: Vec<Link>,
    /// Where each vertex's links start, and where the last one's end.
    starts: Vec<usize>,
}

impl<'a> Lattice<'a> {
    /// With more passes of `stretching` fewer rows end, and the spacing is less even.
    pub fn new(guide: &'a Guide, crosses: Vec<[Vector; 2]>, stretching: usize) -> Lattice<'a> {
        let mut starts = vec![0];
        for near in &guide.neighbours {
            starts.push(starts[starts.len() - 1] + near.len());
        }
        let mut lattice = Lattice {
            guide,
            crosses,
            links: Vec::new(),
            starts,
        };
        for (from, near) in guide.neighbours.iter().enumerate() {
            for &to in near {
                lattice.links.push(lattice.measure(from, to));
            }
        }
        lattice.stretch(stretching);
        lattice
    }

    fn link(&self, from: usize, to: usize) -> usize {
        self.starts[from] + self.guide.neighbours[from].partition_point(|&other| other < to)
    }

    fn measure(&self, from: usize, to: usize) -> Link {
        let edge = self.guide.skin.positions[to] - self.guide.skin.positions[from];
        let along = |vertex: usize| {
            let flat = edge.across(self.guide.normals[vertex]).unit() * edge.length();
            self.crosses[vertex].map(|arm| flat.dot(arm))
        };
        let turn = Turn::between(self.crosses[from], self.crosses[to]);
        let (ours, theirs) = (along(from), turn.apply(along(to)));
        // The normal on a crease suits neither side of it.
        let offset = match [from, to].map(|vertex| self.guide.features[vertex] == Feature::Smooth) {
            [true, false] => ours,
            [false, true] => theirs,
            _ => [0, 1].map(|arm| (ours[arm] + theirs[arm]) / 2.),
        };
        Link {
            to,
            turn,
            offset,
            back: self.link(to, from),
        }
    }

    /// Changes the offsets towards adding up to nothing around every triangle. What is left over,
    /// as on the inside of a bend, is what makes rows end.
    fn stretch(&mut self, sweeps: usize) {
        let (mut rounds, mut is_fixed) = (Vec::new(), vec![false; self.links.len()]);
        for [a, b, c] in self.guide.skin.triangles() {
            let round = [self.link(a, b), self.link(b, c), self.link(c, a)];
            let carried = round.iter().rev().fold([1., 2.], |offset, &link| {
                self.links[link].turn.apply(offset)
            });
            for (link, from) in round.into_iter().zip([a, b, c]) {
                let Link { to, back, .. } = self.links[link];
                let is_on_line = [from, to]
                    .iter()
                    .all(|&v| self.guide.features[v] != Feature::Smooth);
                // Around a place where the crosses turn, offsets cannot be added up.
                if carried != [1., 2.] || is_on_line {
                    (is_fixed[link], is_fixed[back]) = (true, true);
                }
            }
            rounds.push(round);
        }
        let share = OVERSHOOT / 3.;
        rounds.retain(|round| round.iter().any(|&link| !is_fixed[link]));
        for round in (0..sweeps).flat_map(|_| &rounds) {
            let mut gap = [0.; 2];
            for &link in round.iter().rev() {
                let (link, rest) = (&self.links[link], self.links[link].turn.apply(gap));
                gap = [link.offset[0] + rest[0], link.offset[1] + rest[1]];
            }
            for &link in round {
                let Link { offset, back, .. } = self.links[link];
                let turn = self.links[back].turn;
                if !is_fixed[link] {
                    let offset = [offset[0] - gap[0] * share, offset[1] - gap[1] * share];
                    self.links[link].offset = offset;
                    self.links[back].offset = turn.apply([-offset[0], -offset[1]]);
                }
                gap = turn.apply(gap);
            }
        }
    }

    /// For each vertex of the guide, the nearest point of a lattice with this step.
    pub fn sites(&self, step: f64, seed: u64) -> Vec<Vector> {
        let count = self.crosses.len();
        let shift = |link: &Link| [wave(-link.offset[0] / step), wave(-link.offset[1] / step)];
        let shifts: Vec<_> = self.links.iter().map(shift).collect();
        // Faint at first, so that borders and creases have their way.
        let faint = |index: usize| wave(scatter(seed << 32 | index as u64)).map(|part| part * 1e-3);
        let mut waves: Vec<_> = (0..count)
            .map(|v| [faint(2 * v), faint(2 * v + 1)])
            .collect();
        for sweep in 0..FREE_SWEEPS + FIRM_SWEEPS {
            for vertex in 0..count {
                let (range, mut sums) =
                    (self.starts[vertex]..self.starts[vertex + 1], [[0.; 2]; 2]);
                for (link, shift) in self.links[range.clone()].iter().zip(&shifts[range.clone()]) {
                    let theirs = &waves[link.to];
                    for arm in 0..2 {
                        let [real, imaginary] = theirs[arm ^ usize::from(link.turn.is_swapped)];
                        let [x, y] = times([real, imaginary * link.turn.signs[arm]], shift[arm]);
                        sums[arm] = [sums[arm][0] + x, sums[arm][1] + y];
                    }
                }
                let feature = self.guide.features[vertex];
                let is_held = [feature.is_corner(), feature != Feature::Smooth];
                for arm in 0..2 {
                    let ([x, y], [old_x, old_y]) = (sums[arm], waves[vertex][arm]);
                    waves[vertex][arm] = if is_held[arm] {
                        [1., 0.]
                    } else if sweep < FREE_SWEEPS {
                        let (share, kept) = (OVERSHOOT / range.len().max(1) as f64, 1. - OVERSHOOT);
                        [x * share + old_x * kept, y * share + old_y * kept]
                    } else {
                        let height = (x * x + y * y).sqrt().max(1e-200);
                        [x / height, y / height]
                    };
                }
            }
        }
        let site = |vertex: usize| {
            let ([x, y], [along, across]) = (self.crosses[vertex], waves[vertex]);
            self.guide.skin.positions[vertex] - (x * turns(along) + y * turns(across)) * step
        };
        (0..count).map(site).collect()
    }
}

#[inline]
fn times([a, b]: Wave, [c, d]: Wave) -> Wave {
    [a * c - b * d, a * d + b * c]
}

/// The wave of height one that is this many turns along, within a ten-thousandth for half a turn.
fn wave(turns: f64) -> Wave {
    let tangent = (turns * std::f64::consts::TAU / 16.).clamp(-1., 1.);
    let tangent = tangent + tangent * tangent * tangent / 3.;
    let height = (1. + tangent * tangent).sqrt();
    (0..4).fold([1. / height, tangent / height], |part, _| times(part, part))
}

/// How many turns along a wave is, from -0.5 to 0.5, within a thousandth.
fn turns([x, y]: Wave) -> f64 {
    let slope = x.abs().min(y.abs()) / x.abs().max(y.abs()).max(1e-200);
    let eighth = slope * (0.125 + 0.0435 * (1. - slope));
    let quarter = if y.abs() > x.abs() {
        0.25 - eighth
    } else {
        eighth
    };
    (if x < 0. { 0.5 - quarter } else { quarter }).copysign(y)
}
