//! Times reading and welding a torus of a million triangles in each of the slower formats.

use std::f32::consts::TAU;
use std::io::{Result, Write};
use std::time::Instant;

use ranka_surface::Model;

const AROUND: usize = 1000;
const ACROSS: usize = 500;
const POINTS: usize = AROUND * ACROSS;

fn position(point: usize) -> [f32; 3] {
    let (ring_sine, ring_cosine) = ((point / ACROSS) as f32 * TAU / AROUND as f32).sin_cos();
    let (tube_sine, tube_cosine) = ((point % ACROSS) as f32 * TAU / ACROSS as f32).sin_cos();
    let radius = 2.0 + tube_cosine;
    [radius * ring_sine, tube_sine, radius * ring_cosine]
}

fn triangles() -> impl Iterator<Item = [usize; 3]> {
    (0..POINTS).flat_map(|point| {
        let next = point / ACROSS * ACROSS + (point + 1) % ACROSS;
        let [beside, far] = [point, next].map(|point| (point + ACROSS) % POINTS);
        [[point, beside, far], [point, far, next]]
    })
}

fn obj(file: &mut Vec<u8>) -> Result<()> {
    for [x, y, z] in (0..POINTS).map(position) {
        writeln!(file, "v {x} {y} {z}")?;
    }
    triangles().try_for_each(|[a, b, c]| writeln!(file, "f {} {} {}", a + 1, b + 1, c + 1))
}

fn text_ply(file: &mut Vec<u8>) -> Result<()> {
    writeln!(file, "ply\nformat ascii 1.0\nelement vertex {POINTS}")?;
    writeln!(file, "property float x\nproperty float y\nproperty float z")?;
    writeln!(file, "element face {}", 2 * POINTS)?;
    writeln!(file, "property list uchar int vertex_indices\nend_header")?;
    for [x, y, z] in (0..POINTS).map(position) {
        writeln!(file, "{x} {y} {z}")?;
    }
    triangles().try_for_each(|[a, b, c]| writeln!(file, "3 {a} {b} {c}"))
}

fn text_stl(file: &mut Vec<u8>) -> Result<()> {
    let line = |[x, y, z]: [f32; 3]| format!("      vertex {x:.6e} {y:.6e} {z:.6e}\n");
    let lines: Vec<_> = (0..POINTS).map(position).map(line).collect();
    writeln!(file, "solid torus")?;
    for [a, b, c] in triangles().map(|triangle| triangle.map(|point| &lines[point])) {
        writeln!(file, "  facet normal 0.000000e0 0.000000e0 0.000000e0")?;
        writeln!(file, "    outer loop\n{a}{b}{c}    endloop\n  endfacet")?;
    }
    writeln!(file, "endsolid torus")
}

fn binary_stl(file: &mut Vec<u8>) -> Result<()> {
    file.write_all(&[0; 80])?;
    file.write_all(&(2 * POINTS as u32).to_le_bytes())?;
    for triangle in triangles() {
        file.write_all(&[0; 12])?;
        for value in triangle.map(position).as_flattened() {
            file.write_all(&value.to_le_bytes())?;
        }
        file.write_all(&[0; 2])?;
    }
    Ok(())
}

fn main() -> Result<()> {
    let names = ["OBJ", "text PLY", "text STL", "binary STL"];
    for (name, write) in names.into_iter().zip([obj, text_ply, text_stl, binary_stl]) {
        let mut file = Vec::new();
        write(&mut file)?;
        let start = Instant::now();
        let memory = allocation_counter::measure(|| {
            let model = Model::read(&file, &|_| None, &|_| {}).expect("the torus is sound");
            assert_eq!(model.point_count(), POINTS);
        });
        println!(
            "{name:10} {:3} MiB file: {:.2} s, {} MiB more at the peak",
            file.len() >> 20,
            start.elapsed().as_secs_f64(),
            memory.bytes_max >> 20,
        );
    }
    Ok(())
}
