//! The time from a 12-megapixel JPEG to its position, beside the time to decode it alone.

use std::time::Instant;

use ranka_scenes::{Fill, Kind, Scene, jpeg};
use ranka_vision::{Hints, Picture, scan};

const RUNS: usize = 7;

fn main() {
    println!("scene                     decoding  in all   (medians of {RUNS}, one core)");
    let cases = [
        ("19x19, late", 19, Kind::Photo, 1.0),
        ("9x9, filling the picture", 9, Kind::Photo, 1.0),
        ("19x19, far away", 19, Kind::Photo, 0.35),
        ("no board", 19, Kind::NoBoard, 1.0),
    ];
    for (name, size, kind, zoom) in cases {
        let mut scene = Scene::of_kind(2, size, kind);
        scene.fill(Fill::Late);
        scene.camera.resize(4000, 3000);
        scene.camera.focal *= zoom;
        let file = jpeg(&scene.render(0), 92);
        let (mut decoding, mut in_all) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            let start = Instant::now();
            let picture = Picture::decode(&file).expect("it was just encoded");
            decoding.push(start.elapsed());
            let found = scan(&picture, &Hints::default()).map(|reading| reading.size);
            in_all.push(start.elapsed());
            assert_eq!(found.ok(), (kind == Kind::Photo).then_some(size), "{name}");
        }
        let [decoding, in_all] = [decoding, in_all].map(|mut times| {
            times.sort();
            times[RUNS / 2].as_secs_f32()
        });
        println!("{name:25} {decoding:.2} s    {in_all:.2} s");
    }
}
