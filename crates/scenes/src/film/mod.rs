//! Whole games filmed with the troubles of a real table, and their true moves.

mod play;
mod save;
mod script;

use glam::{Vec2, Vec3A};
use image::RgbImage;
use ranka_rules::{Colour, Point, Turn};

use crate::{Hand, Scene};
pub use save::Order;
use script::Script;

/// Nobody films a game from lower than 40 degrees, where each hand would hide half the board.
const LOWEST_CAMERA: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Even,
    WhiteFirst,
    /// The stones are there already, or are put down in view.
    Handicap,
    MidGame,
}

/// What goes wrong, besides a hand in the way of every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// An arm lies over the board for several moves.
    Sleeve,
    /// The board or the camera moves.
    Nudge,
    Light,
    LiftedLate,
    /// Captured stones stay until one of their points is played on.
    NeverLifted,
    Ko,
    /// A stone is put down beside its point first.
    Slide,
    /// An old stone is pushed off its point for a while.
    Knocked,
    TakenBack,
    /// Two or three moves with a hand in every frame.
    Hurry,
    /// Two or three moves with no frame at all.
    Cut,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    pub size: usize,
    /// There are fewer if the board fills up.
    pub moves: usize,
    pub start: Start,
    /// At 1 a move takes about four frames, and at 5 as many as in a fast game at 5 a second.
    pub slowness: usize,
}

impl Plan {
    /// 200 moves on 19 by 19. Four seeds in a row give each kind of start.
    pub fn new(seed: u64) -> Plan {
        let starts = [
            Start::Even,
            Start::Handicap,
            Start::MidGame,
            Start::WhiteFirst,
        ];
        Plan {
            seed,
            size: 19,
            moves: 200,
            start: starts[seed as usize % starts.len()],
            slowness: 1,
        }
    }
}

/// What differs from one frame to the next.
#[derive(Clone, Debug)]
struct Shot {
    stones: Vec<Option<Colour>>,
    hand: Option<Hand>,
    /// Of the board under the camera, in cells and in radians.
    shift: Vec2,
    turn: f32,
    gain: Vec3A,
    drift: Vec2,
}

#[derive(Clone, Debug)]
pub struct Film {
    pub setup: Vec<(Point, Colour)>,
    pub moves: Vec<Turn>,
    /// Each as often as it happens.
    pub troubles: Vec<Trouble>,
    shots: Vec<Shot>,
    stage: Scene,
}

impl Film {
    /// # Panics
    /// Unless the board has 2 to 52 lines.
    pub fn new(plan: Plan) -> Film {
        Script::new(plan).perform()
    }

    fn of(
        plan: Plan,
        setup: Vec<(Point, Colour)>,
        moves: Vec<Turn>,
        shots: Vec<Shot>,
        troubles: Vec<Trouble>,
    ) -> Film {
        let stages = (0..).map(|take| Scene::random(!(plan.seed << 16 | take), plan.size));
        let mut stages = stages.filter(|stage| stage.camera.elevation >= LOWEST_CAMERA);
        let mut stage = stages.next().expect("the takes never end");
        // Room for a nudge.
        stage.camera.focal *= 0.92;
        Film {
            setup,
            moves,
            troubles,
            shots,
            stage,
        }
    }

    pub fn frames(&self) -> usize {
        self.shots.len()
    }

    /// What lies on each point, captured or not.
    pub fn stones(&self, frame: usize) -> &[Option<Colour>] {
        &self.shots[frame].stones
    }

    /// Whether each point is behind a hand, as the camera sees it.
    pub fn hidden(&self, frame: usize) -> Vec<bool> {
        let scene = self.scene(frame);
        let outline = scene
            .hand_in_room()
            .map(|hand| hand.outline(&scene.camera.lens()));
        let is_hidden = |index| {
            outline
                .as_ref()
                .is_some_and(|on| on(scene.pixel_of(index).into()))
        };
        (0..scene.stones.len()).map(is_hidden).collect()
    }

    /// In 640 by 480 pixels.
    pub fn render(&self, frame: usize) -> RgbImage {
        self.scene(frame).render(frame as u64)
    }

    fn scene(&self, frame: usize) -> Scene {
        let (shot, mut scene) = (&self.shots[frame], self.stage.clone());
        for (index, &stone) in shot.stones.iter().enumerate() {
            scene.set(index, stone);
        }
        scene.hand = shot.hand;
        scene.camera.target += shot.shift;
        scene.camera.azimuth += shot.turn;
        scene.light.gain *= shot.gain;
        scene.light.drift = shot.drift;
        scene
    }

    /// The fewest moves to add, drop or change to make a record true. A camera cannot know which
    /// side of the board is the top, so the record may be turned.
    pub fn mistakes_in(&self, record: &[Turn]) -> usize {
        let size = self.stage.size();
        let quarter = |index: usize, _| (size - 1 - index % size) * size + index / size;
        let distance = |quarters: usize| {
            let turn = |point: Point| (0..quarters).fold(point.index(), quarter);
            let is_same = |a: &Turn, b: &Turn| {
                a.colour == b.colour
                    && a.played.point().map(turn) == b.played.point().map(Point::index)
            };
            let mut row: Vec<usize> = (0..=record.len()).collect();
            for played in &self.moves {
                let mut diagonal = row[0];
                row[0] += 1;
                for (index, recorded) in record.iter().enumerate() {
                    let changed = diagonal + usize::from(!is_same(played, recorded));
                    diagonal = row[index + 1];
                    row[index + 1] = changed.min(diagonal + 1).min(row[index] + 1);
                }
            }
            row[record.len()]
        };
        (0..4).map(distance).min().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_films_have_200_moves_each_and_every_trouble() {
        use Trouble::*;
        let films: Vec<_> = (0..4).map(|seed| Film::new(Plan::new(seed))).collect();
        assert!(films.iter().all(|film| film.moves.len() == 200));
        let all = [
            Sleeve,
            Nudge,
            Light,
            LiftedLate,
            NeverLifted,
            Ko,
            Slide,
            Knocked,
            TakenBack,
            Hurry,
            Cut,
        ];
        for trouble in all {
            assert!(
                films.iter().any(|film| film.troubles.contains(&trouble)),
                "{trouble:?}"
            );
        }
    }

    #[test]
    fn extra_lost_and_swapped_moves_are_all_mistakes() {
        let film = Film::new(Plan::new(0));
        let mut record = film.moves.clone();
        assert_eq!(film.mistakes_in(&record), 0);
        record.swap(10, 12);
        assert_eq!(film.mistakes_in(&record), 2);
        record.remove(50);
        record.insert(100, record[0]);
        assert_eq!(film.mistakes_in(&record), 4);
        assert_eq!(film.mistakes_in(&[]), 200);
    }
}
