//! Collapses the guide on to the lattice's points. Every step keeps it a manifold in one piece,
//! so a poor lattice gives an uneven board but never a broken one.

use std::ops::RangeInclusive;

use super::even::flip_thin;
use super::guide::{Feature, Guide, Spot};
use super::skin::{Obstacle, Skin};
use super::vector::{Vector, least};

/// Points nearer than this many steps are one point.
const SAME_POINT: f64 = 0.55;
/// An edge longer than this many steps has missed a point.
const MISSED_POINT: f64 = 1.85;
/// A handle shorter around than this many steps is cut.
const HANDLE_GIRTH: f64 = 1.7;
const FLIP_DEPTH: f64 = 0.2;

pub struct Gathering<'a> {
    guide: &'a Guide,
    pub skin: Skin,
    /// Each vertex's anchor on the guide and its feature, and how many it has taken in.
    members: Vec<(usize, Feature, f64)>,
    pub count: usize,
}

impl<'a> Gathering<'a> {
    pub fn new(guide: &'a Guide, sites: Vec<Vector>, step: f64) -> Gathering<'a> {
        let members = guide
            .features
            .iter()
            .enumerate()
            .map(|(v, &feature)| (v, feature, 1.))
            .collect();
        let mut skin = guide.skin.clone();
        skin.positions = sites;
        let mut gathering = Gathering {
            guide,
            count: skin.vertices().count(),
            skin,
            members,
        };
        for limit in [0.1, 0.2, 0.3, 0.4, 0.45] {
            gathering.merge_within(limit * step, 0., 0);
        }
        for girth in [0., HANDLE_GIRTH, HANDLE_GIRTH, HANDLE_GIRTH] {
            gathering.settle(step);
            gathering.merge_within(SAME_POINT * step, girth * step, 0);
        }
        gathering.split_beyond(MISSED_POINT * step, usize::MAX);
        gathering.settle(step);
        gathering
    }

    /// Merges the nearest points, or splits the longest edges, until the count is in range.
    pub fn fit(&mut self, counts: &RangeInclusive<usize>, step: f64) {
        let (mut short, mut long) = (SAME_POINT * step, MISSED_POINT * step);
        for _ in 0..40 {
            (short, long) = (short * 1.05, long / 1.05);
            if self.count > *counts.end() {
                self.merge_within(short, short * 3., *counts.end());
            } else if self.count < *counts.start() {
                self.split_beyond(long, *counts.start());
            } else {
                break;
            }
            self.settle(step);
        }
    }

    pub fn spot(&self, vertex: usize) -> Spot {
        let (anchor, feature, _) = self.members[vertex];
        Spot {
            position: self.skin.positions[vertex],
            anchor,
            feature,
        }
    }

    /// Puts the points back on the surface, and joins each to those nearest.
    fn settle(&mut self, step: f64) {
        for vertex in self.skin.vertices().collect::<Vec<_>>() {
            let spot = self
                .guide
                .slide(self.spot(vertex), self.skin.positions[vertex]);
            (self.skin.positions[vertex], self.members[vertex].0) = (spot.position, spot.anchor);
        }
        flip_thin(&mut self.skin, FLIP_DEPTH * step);
    }

    fn merge_within(&mut self, limit: f64, girth: f64, fewest: usize) {
        // Each trial of a cut looks at the whole mesh.
        let mut trials = 200;
        for corner in 0..self.skin.slots() * 3 {
            let Some((a, b)) = self.skin.edge(corner) else {
                continue;
            };
            if self.count <= fewest || self.skin.length(a, b) >= limit {
                continue;
            }
            match self.skin.obstacle(a, b) {
                None => self.merge(a, b),
                Some(Obstacle::Neck(c)) if trials > 0 => {
                    if self.skin.length(a, b) + self.skin.length(b, c) + self.skin.length(c, a)
                        < girth
                    {
                        trials -= 1;
                        self.cut_handle([a, b, c]);
                    }
                }
                Some(_) => {}
            }
        }
    }

    fn merge(&mut self, a: usize, b: usize) {
        let (kept, gone) = if self.members[a].1 >= self.members[b].1 {
            (a, b)
        } else {
            (b, a)
        };
        let ((anchor, feature, weight), (other, other_feature, other_weight)) =
            (self.members[kept], self.members[gone]);
        if feature == other_feature {
            let total = weight + other_weight;
            let place =
                self.skin.positions[kept].mix(self.skin.positions[gone], other_weight / total);
            let nearer = least([anchor, other], |&v| {
                self.guide.skin.positions[v].distance(place)
            });
            self.members[kept] = (nearer.unwrap_or(anchor), feature, total);
            self.skin.positions[kept] = place;
        }
        self.skin.collapse(kept, gone);
        self.count -= 1;
    }

    /// Cuts through a neck, unless that would part the board.
    fn cut_handle(&mut self, neck: [usize; 3]) {
        let mut cut = self.skin.clone();
        let Some(copies) = cut.cut(neck) else { return };
        let pieces = cut.pieces();
        if pieces[neck[0]] == pieces[copies[0]] {
            self.members.extend(neck.map(|vertex| self.members[vertex]));
            (self.skin, self.count) = (cut, self.count + 3);
        }
    }

    fn split_beyond(&mut self, limit: f64, most: usize) {
        for corner in 0..self.skin.slots() * 3 {
            let Some((a, b)) = self.skin.edge(corner) else {
                continue;
            };
            if self.count < most && self.skin.length(a, b) > limit {
                let is_border = self.skin.wings(a, b).count() == 1;
                let feature = if is_border {
                    Feature::Border
                } else {
                    Feature::Smooth
                };
                self.skin.split(a, b);
                self.members.push((self.members[a].0, feature, 1.));
                self.count += 1;
            }
        }
    }
}
