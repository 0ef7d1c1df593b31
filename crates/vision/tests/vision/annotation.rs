//! A reading drawn over its picture.

use ranka_rules::Colour;
use ranka_vision::{Picture, PointReading, Reading, annotate};

use crate::following::sight;

#[test]
fn stones_get_dots_of_the_other_colour_and_doubts_get_rings() {
    let grey = Picture::from_rgb(100, 70, vec![128; 100 * 70 * 3]).unwrap();
    // The second row is outside the picture.
    let points = [
        ([20.5, 20.5], sight(Some(Colour::Black), 0.99)),
        ([80.5, 20.5], sight(Some(Colour::White), 0.6)),
        ([20.5, 80.5], sight(None, 0.99)),
        ([120.5, 80.5], sight(None, 0.99)),
    ];
    let points = points.map(|(at, sight)| PointReading {
        sight,
        at,
        centre: at,
        radius: 20.0,
    });
    let reading = Reading {
        size: 2,
        points: points.into(),
    };
    let drawn = Picture::decode(&annotate(&grey, &reading)).unwrap();
    for (x, y, colour) in [
        (22, 23, [255; 3]),
        (82, 23, [0; 3]),
        (80, 2, [255, 40, 40]),
        (20, 2, [128; 3]),
        (50, 20, [0, 200, 255]),
        (20, 60, [0, 200, 255]),
        (50, 50, [128; 3]),
    ] {
        assert_eq!(drawn.image().get_pixel(x, y).0, colour, "{x},{y}");
    }
}
