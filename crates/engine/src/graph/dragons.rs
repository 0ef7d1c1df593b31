//! Chains that cannot well be cut apart, and so live or die together. A network that passes word
//! from point to point is slow to learn to count their liberties and eyes.

use ranka_rules::{Colour, Point, Position};

/// An enclosed space of more points has room for two eyes, unless stones are put in it.
const ONE_EYE: usize = 6;
/// A larger space is no eye at all, but the open board.
const LARGEST_SPACE: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Dragon {
    pub liberties: usize,
    /// The liberties that touch no enemy stone.
    pub room: usize,
    pub eyes: usize,
}

pub(super) struct Dragons<'a> {
    position: &'a Position,
    /// For each chain's head, another of its dragon, and in the end the leader.
    links: Vec<Point>,
    /// At each leader.
    counts: Vec<Dragon>,
}

impl<'a> Dragons<'a> {
    /// `is_safe` says whether a stone played there would have two liberties or more.
    pub fn new(position: &'a Position, is_safe: impl Fn(Colour, Point) -> bool) -> Dragons<'a> {
        let board = position.board();
        let mut dragons = Dragons {
            position,
            links: board.points().collect(),
            counts: vec![Dragon::default(); board.point_count()],
        };
        for colour in Colour::BOTH {
            dragons.join(colour, |point| is_safe(colour.other(), point));
            dragons.count_liberties(colour);
            dragons.count_eyes(colour);
        }
        dragons
    }

    pub fn of(&self, stone: Point) -> Dragon {
        self.counts[self.leader(stone).index()]
    }

    /// Each point's camp, numbered from 1, or 0. A camp is dragons that stand near each other,
    /// with the liberties that no enemy stone touches.
    pub fn camps(&self) -> Vec<u16> {
        let (position, board) = (self.position, self.position.board());
        let mut holders = Vec::from_iter(board.points().map(|point| position.stone(point)));
        for point in self.empty_points() {
            holders[point.index()] = match Colour::BOTH.map(|it| self.beside(point, it).next()) {
                [Some(stone), None] | [None, Some(stone)] => position.stone(stone),
                _ => None,
            };
        }
        let mut links = Vec::from_iter(board.points());
        for (stone, _) in position.stones() {
            links[stone.index()] = self.leader(stone);
        }
        let held = || board.points().filter(|it| holders[it.index()].is_some());
        for point in held() {
            for &near in board.neighbours(point) {
                if near < point && holders[near.index()] == holders[point.index()] {
                    let [first, second] = [point, near].map(|it| last_link(&links, it));
                    links[first.max(second).index()] = first.min(second);
                }
            }
        }
        let (mut camps, mut count) = (vec![0; links.len()], 0);
        for point in held() {
            let leader = last_link(&links, point).index();
            if camps[leader] == 0 {
                count += 1;
                camps[leader] = count;
            }
            camps[point.index()] = camps[leader];
        }
        camps
    }

    fn leader(&self, stone: Point) -> Point {
        last_link(&self.links, self.position.chain_head(stone))
    }

    fn empty_points(&self) -> impl Iterator<Item = Point> + use<'a> {
        let position = self.position;
        let points = position.board().points();
        points.filter(move |&point| position.stone(point).is_none())
    }

    fn beside(&self, point: Point, colour: Colour) -> impl Iterator<Item = Point> + use<'a> {
        let position = self.position;
        let near = position.board().neighbours(point).iter().copied();
        near.filter(move |&near| position.stone(near) == Some(colour))
    }

    /// Joins chains that share two liberties, or one where the enemy cannot cut.
    fn join(&mut self, colour: Colour, can_cut: impl Fn(Point) -> bool) {
        let (mut pairs, mut heads) = (Vec::new(), Vec::new());
        for point in self.empty_points() {
            let stones = self.beside(point, colour);
            distinct(&mut heads, stones.map(|it| self.position.chain_head(it)));
            let worth = if can_cut(point) { 1 } else { 2 };
            for (index, &first) in heads.iter().enumerate() {
                for &second in &heads[..index] {
                    pairs.extend(std::iter::repeat_n((first, second), worth));
                }
            }
        }
        pairs.sort_unstable();
        for twice in pairs.windows(2).filter(|twice| twice[0] == twice[1]) {
            let (first, second) = (self.leader(twice[0].0), self.leader(twice[0].1));
            self.links[first.index()] = second;
        }
    }

    fn count_liberties(&mut self, colour: Colour) {
        let mut leaders = Vec::new();
        for point in self.empty_points() {
            let stones = self.beside(point, colour);
            distinct(&mut leaders, stones.map(|stone| self.leader(stone)));
            let is_room = self.beside(point, colour.other()).next().is_none();
            for leader in &leaders {
                self.counts[leader.index()].liberties += 1;
                self.counts[leader.index()].room += usize::from(is_room);
            }
        }
    }

    /// An eye is a space that one dragon encloses by itself, with any enemy stones inside it.
    fn count_eyes(&mut self, colour: Colour) {
        let (position, board) = (self.position, self.position.board());
        let mut seen = vec![false; board.point_count()];
        let (mut space, mut walls) = (Vec::new(), Vec::new());
        for start in self.empty_points() {
            if std::mem::replace(&mut seen[start.index()], true) {
                continue;
            }
            space.clear();
            space.push(start);
            let mut done = 0;
            while let Some(&point) = space.get(done) {
                done += 1;
                space.extend(board.neighbours(point).iter().filter(|near| {
                    position.stone(**near) != Some(colour)
                        && !std::mem::replace(&mut seen[near.index()], true)
                }));
            }
            let is_false = space.len() == 1 && !position.is_eye(colour, start);
            if space.len() > LARGEST_SPACE || is_false {
                continue;
            }
            let stones = space.iter().flat_map(|&point| self.beside(point, colour));
            distinct(&mut walls, stones.map(|stone| self.leader(stone)));
            if let [leader] = walls[..] {
                self.counts[leader.index()].eyes += 1 + usize::from(space.len() > ONE_EYE);
            }
        }
    }
}

fn last_link(links: &[Point], mut point: Point) -> Point {
    while links[point.index()] != point {
        point = links[point.index()];
    }
    point
}

fn distinct(into: &mut Vec<Point>, points: impl Iterator<Item = Point>) {
    into.clear();
    into.extend(points);
    into.sort_unstable();
    into.dedup();
}

#[test]
fn chains_that_cannot_be_cut_share_their_liberties_and_eyes() {
    let board = ranka_rules::Board::grid(9, 9).unwrap();
    let (mut position, at) = (Position::new(board.clone()), |name| {
        board.parse_point(name).unwrap()
    });
    for (names, colour) in [("A2 B2 B1 C3 E3", Colour::Black), ("C4", Colour::White)] {
        for name in names.split(' ') {
            position.set(at(name), Some(colour));
        }
    }
    let dragons = Dragons::new(&position, |_, _| true);
    let dragon = |liberties, room, eyes| Dragon {
        liberties,
        room,
        eyes,
    };
    assert_eq!(dragons.of(at("A2")), dragon(6, 6, 1));
    assert_eq!(dragons.of(at("C3")), dragon(6, 6, 1));
    assert_eq!(dragons.of(at("E3")), dragon(4, 4, 0));
    assert_eq!(dragons.of(at("C4")), dragon(3, 3, 0));
    let camps = dragons.camps();
    let camps = ["A1", "C3", "E3", "F3", "C4", "C5", "B3", "J9"].map(|it| camps[at(it).index()]);
    assert_eq!(camps, [2, 2, 2, 2, 1, 1, 2, 0]);
}
