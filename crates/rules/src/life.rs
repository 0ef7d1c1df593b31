use crate::regions::Regions;
use crate::{Colour, Point, Position};

/// An area enclosed by one colour, as Benson's algorithm sees it.
struct Enclosure {
    /// The heads of the chains around it.
    walls: Vec<Point>,
    /// The heads of the chains that have all its empty points as liberties.
    vital_to: Vec<Point>,
    /// Its points that touch no wall: with two of them an invader might make two eyes.
    inner_points: usize,
    sound: bool,
}

impl Position {
    /// Whether this point is a real one-point eye of `colour`: its neighbours are all that
    /// colour's, and the opponent holds at most one face around it, or none on the edge.
    #[inline]
    pub fn is_eye(&self, colour: Colour, point: Point) -> bool {
        let board = self.board();
        if !self.is_hemmed_in(point)
            || self.stone(point).is_some()
            || board.neighbours(point).iter().fold(false, |other, &near| {
                other | (self.stone(near) != Some(colour))
            })
        {
            return false;
        }
        let (mut faults, mut last_held) = (usize::from(board.is_on_edge(point)), u16::MAX);
        for &(face, far) in board.across(point) {
            if self.stone(far) == Some(colour.other()) {
                faults += usize::from(face != last_held);
                last_held = face;
            }
        }
        faults < 2
    }

    /// For each point, who keeps it even by passing for ever: the chains that Benson's algorithm
    /// proves alive, and the areas inside them where the opponent cannot live.
    /// It assumes that the opponent may not commit suicide.
    pub fn unconditional_owners(&self) -> Vec<Option<Colour>> {
        let mut owners = vec![None; self.board().point_count()];
        for colour in Colour::BOTH {
            self.mark_unconditional(colour, &mut owners);
        }
        owners
    }

    fn mark_unconditional(&self, colour: Colour, owners: &mut [Option<Colour>]) {
        let regions = Regions::of(self.board(), |point| self.stone(point) != Some(colour));
        let mut enclosures: Vec<_> = regions
            .pieces
            .iter()
            .map(|p| self.enclosure(colour, p))
            .collect();
        let mut vital_count = vec![0_u32; owners.len()];
        loop {
            vital_count.fill(0);
            for enclosure in enclosures.iter().filter(|enclosure| enclosure.sound) {
                enclosure
                    .vital_to
                    .iter()
                    .for_each(|head| vital_count[head.index()] += 1);
            }
            let mut settled = true;
            for enclosure in enclosures.iter_mut().filter(|enclosure| enclosure.sound) {
                enclosure.sound = enclosure
                    .walls
                    .iter()
                    .all(|head| vital_count[head.index()] >= 2);
                settled &= enclosure.sound;
            }
            if settled {
                break;
            }
        }
        for (stone, _) in self.stones() {
            if vital_count[self.chain_head(stone).index()] >= 2 {
                owners[stone.index()] = Some(colour);
            }
        }
        for (enclosure, points) in enclosures.iter().zip(&regions.pieces) {
            if enclosure.sound && !enclosure.walls.is_empty() && enclosure.inner_points < 2 {
                points
                    .iter()
                    .for_each(|point| owners[point.index()] = Some(colour));
            }
        }
    }

    fn enclosure(&self, colour: Colour, points: &[Point]) -> Enclosure {
        let walls_at = |point: Point| {
            let around = self.board().neighbours(point).iter();
            around
                .filter(|&&p| self.stone(p) == Some(colour))
                .map(|&p| self.chain_head(p))
        };
        let mut walls: Vec<_> = points.iter().flat_map(|&point| walls_at(point)).collect();
        walls.sort_unstable();
        walls.dedup();
        let mut vital_to = walls.clone();
        for &point in points.iter().filter(|&&point| self.stone(point).is_none()) {
            vital_to.retain(|&head| walls_at(point).any(|wall| wall == head));
        }
        let inner_points = points
            .iter()
            .filter(|&&p| walls_at(p).next().is_none())
            .count();
        Enclosure {
            walls,
            vital_to,
            inner_points,
            sound: true,
        }
    }
}
