//! Convolutions and activations against their definitions, in every instruction set.

use ranka_tensor::{Activation, Filter, Kernels, Matrix, Precision, Workspace};

type Definition = fn(f32) -> f32;

fn assert_close(found: &Matrix, expected: &Matrix, tolerance: f32, case: &str) {
    assert_eq!(found.shape(), expected.shape(), "{case}");
    for (found, expected) in found.values().iter().zip(expected.values()) {
        assert!(
            (found - expected).abs() <= tolerance,
            "{case}: {found} for {expected}"
        );
    }
}

fn check_filter(
    side: usize,
    (width, height): (usize, usize),
    (inputs, outputs): (usize, usize),
    mut value: impl FnMut() -> f32,
) {
    let x = Matrix::from_fn(width * height, inputs, |_, _| value());
    let weights: Vec<f32> = (0..side * side * inputs * outputs)
        .map(|_| value())
        .collect();
    let expected = Matrix::from_fn(width * height, outputs, |point, output| {
        let at = |tap: usize| {
            let column = (point % width + tap % side)
                .checked_sub(side / 2)
                .filter(|&column| column < width)?;
            let row = (point / width + tap / side)
                .checked_sub(side / 2)
                .filter(|&row| row < height)?;
            let row = x.row(row * width + column);
            Some(
                (0..inputs)
                    .map(|input| row[input] * weights[(tap * inputs + input) * outputs + output])
                    .sum::<f32>(),
            )
        };
        (0..side * side).filter_map(at).sum()
    });
    let doubled = Matrix::from_fn(width * height, outputs, |point, output| {
        2.0 * expected.row(point)[output]
    });
    let largest = expected
        .values()
        .iter()
        .fold(0.0, |most, value| value.abs().max(most));
    let (mut out, mut work) = (Matrix::default(), Workspace::default());
    for kernels in Kernels::available() {
        for (precision, share) in [(Precision::Float, 2e-5), (Precision::Int16, 4e-3)] {
            let case = format!(
                "{} {precision:?} {side} on {width}x{height}, {inputs} to {outputs}",
                kernels.name()
            );
            let filter = Filter::new(side, inputs, outputs, &weights, precision);
            kernels.convolve(&filter, &x, width, &mut out, &mut work);
            assert_close(&out, &expected, share * largest, &case);
            kernels.add_convolved(&filter, &x, width, &mut out, &mut work);
            assert_close(&out, &doubled, 2.0 * share * largest, &case);
        }
    }
}

#[test]
fn filters_of_every_shape() {
    let mut rng = fastrand::Rng::with_seed(1);
    for side in [1, 3] {
        for board in [(2, 2), (3, 2), (7, 1), (4, 8), (9, 5), (5, 13), (9, 9)] {
            for channels in [(3, 1), (16, 32), (40, 17), (64, 16)] {
                check_filter(side, board, channels, || 2.0 * rng.f32() - 1.0);
            }
        }
        check_filter(side, (19, 19), (32, 16), || 2.0 * rng.f32() - 1.0);
    }
}

#[test]
fn integers_overflow_for_no_values() {
    for side in [1, 3] {
        // Rows that are parallel to the weights give the largest sum, and a lone input the largest word.
        for value in [0.0, 1e-6, -1.0, 1e6] {
            check_filter(side, (5, 5), (512, 1), || value);
            check_filter(side, (5, 5), (1, 1), || value);
        }
    }
}

#[test]
fn activations() {
    let x = Matrix::from_fn(9, 48, |row, column| {
        (column as f32 - 30.0) * 3.0_f32.powi(row as i32 - 4)
    });
    let (scale, bias) = ([0.5; 32], [0.25; 32]);
    let silu = |x: f32| x / (1.0 + (-x).exp());
    let definitions: [(_, Definition); 4] = [
        (Activation::Identity, |x| x),
        (Activation::Relu, |x| x.max(0.0)),
        (Activation::Mish, |x| x * x.exp().ln_1p().tanh()),
        (Activation::Silu, silu),
    ];
    let mut out = Matrix::default();
    for kernels in Kernels::available() {
        for (activation, define) in definitions {
            kernels.activate(&x, 16, &scale, &bias, activation, &mut out);
            let expected = Matrix::from_fn(9, 32, |row, column| {
                define(0.5 * x.row(row)[16 + column] + 0.25)
            });
            assert_close(&out, &expected, 1e-4, &format!("{activation:?}"));
        }
        let halves = Matrix::from_fn(3, 32, |row, column| (column * row) as f32 / 8.0 - 2.0);
        kernels.gate(&halves, &mut out);
        let expected = Matrix::from_fn(3, 16, |row, column| {
            silu(halves.row(row)[column]) * halves.row(row)[16 + column]
        });
        assert_close(&out, &expected, 1e-5, "gate");

        let mut shares = x.clone();
        kernels.softmax(&mut shares, 35);
        let expected = Matrix::from_fn(9, 35, |row, column| {
            1.0 / x.row(row)[..35]
                .iter()
                .map(|other| (other - x.row(row)[column]).exp())
                .sum::<f32>()
        });
        assert_close(&shares, &expected, 1e-6, "softmax");
    }
}
