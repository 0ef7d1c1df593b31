//! Every set of kernels that this processor runs, against the definitions and the plain set.

use ranka_tensor::{Kernels, Matrix, Rounded, Sparse, Start};

/// Rows that leave every kind of remainder after the tiles, and columns after the strips.
const ROWS: [usize; 6] = [0, 1, 5, 8, 15, 81];
const COLUMNS: [usize; 6] = [16, 32, 48, 64, 112, 144];

fn random(rows: usize, columns: usize, seed: u64) -> Matrix {
    let mut rng = fastrand::Rng::with_seed(seed);
    Matrix::from_fn(rows, columns, |_, _| 2.0 * rng.f32() - 1.0)
}

fn for_each_shape(check: impl Fn(usize, usize)) {
    ROWS.iter()
        .for_each(|&rows| COLUMNS.iter().for_each(|&columns| check(rows, columns)));
}

/// Runs a kernel on a copy of `before` with every set, and expects `value(row, column)`.
fn check(before: &Matrix, run: impl Fn(Kernels, &mut Matrix), value: impl Fn(usize, usize) -> f32) {
    let result = |kernels| {
        let mut out = before.clone();
        run(kernels, &mut out);
        out
    };
    let defined = Matrix::from_fn(before.shape().0, before.shape().1, value);
    let plain = result(Kernels::PLAIN);
    for kernels in Kernels::available() {
        let got = result(kernels);
        for expected in [&defined, &plain] {
            assert_eq!(got.shape(), expected.shape());
            let close = got
                .values()
                .iter()
                .zip(expected.values())
                .all(|(a, b)| (a - b).abs() < 1e-4);
            assert!(close, "{} differs at {:?}", kernels.name(), got.shape());
        }
    }
}

#[test]
fn products() {
    for_each_shape(|rows, columns| {
        let (a, b, bias) = (
            random(rows, 32, 1),
            random(32, columns, 2),
            random(1, columns, 3),
        );
        let old = random(rows, columns, 4);
        let dot = |r: usize, c: usize| (0..32).map(|k| a.row(r)[k] * b.row(k)[c]).sum::<f32>();
        check(&old, |k, out| k.multiply(&a, &b, Start::Zero, out), dot);
        check(
            &old,
            |k, out| k.multiply(&a, &b, Start::Output, out),
            |r, c| old.row(r)[c] + dot(r, c),
        );
        let rectified = |r, c| (bias.row(0)[c] + dot(r, c)).max(0.0);
        check(
            &old,
            |k, out| k.multiply_relu(&a, &b, Start::Bias(&bias), out),
            rectified,
        );
    });
}

#[test]
fn rounded_products() {
    for depth in [16, 48, 64, Rounded::MAX_ROWS] {
        for_each_shape(|rows, columns| {
            let (a, unscaled) = (random(rows, depth, 1), random(depth, columns, 2));
            // The error grows with the lengths of rows and columns.
            let b = Matrix::from_fn(depth, columns, |r, c| unscaled.row(r)[c] / depth as f32);
            let (bias, old) = (random(1, columns, 3), random(rows, columns, 4));
            let dot = |r: usize, c: usize| (0..depth).map(|k| a.row(r)[k] * b.row(k)[c]).sum();
            let (a, rounded) = (&a, &Rounded::new(&b));
            let run = |start, relu| {
                move |k: Kernels, out: &mut Matrix| k.multiply_rounded(a, rounded, start, relu, out)
            };
            check(&old, run(Start::Zero, false), dot);
            check(&old, run(Start::Output, false), |r, c| {
                old.row(r)[c] + dot(r, c)
            });
            check(&old, run(Start::Bias(&bias), true), |r, c| {
                f32::max(bias.row(0)[c] + dot(r, c), 0.0)
            });
        });
    }
}

#[test]
fn transposed_products() {
    for_each_shape(|rows, columns| {
        let (a, b, old) = (
            random(rows, 32, 1),
            random(rows, columns, 2),
            random(32, columns, 3),
        );
        let dot = |r: usize, c: usize| (0..rows).map(|k| a.row(k)[r] * b.row(k)[c]).sum::<f32>();
        check(
            &old,
            |k, out| k.add_transposed_product(&a, &b, out),
            |r, c| old.row(r)[c] + dot(r, c),
        );
    });
}

#[test]
fn gathers_and_scatters() {
    for_each_shape(|rows, columns| {
        let sources = |row: usize| (0..row % 6).map(move |i| (row + 3 * i) % 7);
        let weight = |row: usize| 1.0 / (1 + row) as f32;
        let mut sparse = Sparse::default();
        sparse.clear(7);
        (0..rows).for_each(|row| sparse.push_row(weight(row), sources(row)));
        let (few, many) = (random(7, columns, 1), random(rows, columns, 2));
        let sum = |r: usize, c: usize| weight(r) * sources(r).map(|s| few.row(s)[c]).sum::<f32>();
        check(&many, |k, out| k.gather(&sparse, &few, out), sum);
        check(
            &many,
            |k, out| k.add_gathered(&sparse, &few, out),
            |r, c| many.row(r)[c] + sum(r, c),
        );
        let scattered = |s: usize, c: usize| {
            let senders = (0..rows).filter(|&r| sources(r).any(|source| source == s));
            few.row(s)[c] + senders.map(|r| weight(r) * many.row(r)[c]).sum::<f32>()
        };
        check(
            &few,
            |k, out| k.add_scattered(&sparse, &many, out),
            scattered,
        );
    });
}

#[test]
fn normalising() {
    for_each_shape(|rows, columns| {
        let x = random(rows, columns, 1);
        let size = |r: usize| (x.row(r).iter().map(|v| v * v).sum::<f32>() / columns as f32).sqrt();
        check(
            &x,
            |k, out| k.normalise(&x, out, &mut Vec::new()),
            |r, c| x.row(r)[c] / size(r),
        );
    });
}

#[test]
#[should_panic = "left == right"]
fn shapes_that_do_not_fit_never_reach_a_kernel() {
    Kernels::best().multiply(
        &random(4, 32, 1),
        &random(16, 16, 2),
        Start::Zero,
        &mut Matrix::default(),
    );
}

#[test]
fn the_training_kernels_are_good_to_two_digits() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random = |rows, columns| Matrix::from_fn(rows, columns, |_, _| rng.f32() - 0.5);
    for (rows, depth) in [(1, 32), (13, 64), (26, 48)] {
        let (a, b, d) = (random(rows, depth), random(depth, 64), random(rows, 64));
        let [exact, brief] = [Kernels::PLAIN, Kernels::for_training()].map(|kernels| {
            let (mut product, mut transposed) = (Matrix::default(), Matrix::zeros(depth, 64));
            kernels.multiply(&a, &b, Start::Zero, &mut product);
            kernels.add_transposed_product(&a, &d, &mut transposed);
            [product.values(), transposed.values()].concat()
        });
        assert!(exact.iter().zip(brief).all(|(a, b)| (a - b).abs() < 0.01));
    }
}
