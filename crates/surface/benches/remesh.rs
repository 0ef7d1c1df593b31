//! Reading and remeshing a model of a million triangles, on one core.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::time::Instant;

use ranka_surface::Model;

const AROUND: usize = 1000;
const ACROSS: usize = 500;

type Triangle = [usize; 3];

/// A lumpy ring with fine ripples, like a scan.
fn ring() -> (Vec<[f32; 3]>, Vec<Triangle>) {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for (i, j) in (0..AROUND).flat_map(|i| (0..ACROSS).map(move |j| (i, j))) {
        let (u, v) = (
            TAU * i as f64 / AROUND as f64,
            TAU * j as f64 / ACROSS as f64,
        );
        let ripple = 0.002 * (90. * u).sin() * (60. * v).sin();
        let radius = 0.4 + 0.1 * (5. * u).sin() * (2. * v).cos() + ripple;
        let out = 1. + radius * v.cos();
        positions.push([out * u.cos(), radius * v.sin(), out * u.sin()].map(|x| x as f32));
        let at = |x: usize, y: usize| (i + x) % AROUND * ACROSS + (j + y) % ACROSS;
        triangles.extend([
            [at(0, 0), at(0, 1), at(1, 1)],
            [at(0, 0), at(1, 1), at(1, 0)],
        ]);
    }
    (positions, triangles)
}

fn stl(positions: &[[f32; 3]], triangles: &[Triangle]) -> Vec<u8> {
    let mut bytes = vec![0; 80];
    bytes.extend((triangles.len() as u32).to_le_bytes());
    for triangle in triangles {
        bytes.extend([0; 12]);
        bytes.extend(
            triangle
                .iter()
                .flat_map(|&v| positions[v])
                .flat_map(f32::to_le_bytes),
        );
        bytes.extend([0; 2]);
    }
    bytes
}

fn obj(positions: &[[f32; 3]], triangles: &[Triangle]) -> Vec<u8> {
    let mut text = String::new();
    for [x, y, z] in positions {
        writeln!(text, "v {x:.6} {y:.6} {z:.6}").unwrap();
    }
    for [a, b, c] in triangles {
        writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1).unwrap();
    }
    text.into_bytes()
}

/// The seconds that this thread has spent on a processor, where the system tells.
fn processor_seconds() -> Option<f64> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e9)
}

/// What `work` gives and the processor time that it takes, or failing that the time that passes.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let (start, processor_start) = (Instant::now(), processor_seconds());
    let result = work();
    let on_processor = processor_seconds()
        .zip(processor_start)
        .map(|(end, start)| end - start);
    (
        result,
        on_processor.unwrap_or(start.elapsed().as_secs_f64()),
    )
}

/// The most memory that this process has held, where the system tells.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? / 1024)
}

fn measure(name: &str, bytes: &[u8]) {
    let (model, reading) = timed(|| Model::read(bytes, &|_| None, &|_| {}).unwrap());
    let (board, remeshing) = timed(|| model.board(name, None, &|_| {}).unwrap());
    let peak = peak_megabytes().map_or("unknown".to_owned(), |peak| format!("{peak} MB"));
    println!(
        "{name}: read {reading:.1} s, remesh {remeshing:.1} s, together {:.1} s, {} points, peak memory so far {peak}",
        reading + remeshing,
        board.point_count(),
    );
}

fn main() {
    let (positions, mut triangles) = ring();
    println!("{} triangles; the target is 10 s and 1 GB", triangles.len());
    measure("binary STL", &stl(&positions, &triangles));
    measure("OBJ", &obj(&positions, &triangles));
    // Walls across the inside make it no manifold, so that it has to be wrapped.
    for wall in (0..AROUND).step_by(100).map(|i| i * ACROSS) {
        triangles.extend((2..ACROSS).map(|j| [wall, wall + j - 1, wall + j]));
    }
    fastrand::Rng::with_seed(1).shuffle(&mut triangles);
    measure(
        "binary STL, shuffled, with inner walls",
        &stl(&positions, &triangles),
    );
}
