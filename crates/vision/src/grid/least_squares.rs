//! Small linear least-squares problems, by their normal equations.

pub(super) struct LeastSquares<const N: usize> {
    /// Only the lower triangle is kept.
    gram: [[f64; N]; N],
    moments: [f64; N],
}

impl<const N: usize> LeastSquares<N> {
    pub fn new() -> Self {
        LeastSquares {
            gram: [[0.0; N]; N],
            moments: [0.0; N],
        }
    }

    pub fn add(&mut self, row: [f32; N], value: f32, weight: f32) {
        let row = row.map(f64::from);
        for (i, &term) in row.iter().enumerate().filter(|(_, term)| **term != 0.0) {
            let weighted = term * f64::from(weight);
            self.moments[i] += weighted * f64::from(value);
            for (sum, other) in self.gram[i].iter_mut().zip(&row[..=i]) {
                *sum += weighted * other;
            }
        }
    }

    /// Says that one unknown is about `value`, give or take `spread`.
    pub fn expect(&mut self, unknown: usize, value: f32, spread: f32) {
        let mut row = [0.0; N];
        row[unknown] = 1.0;
        self.add(row, value, spread.powi(-2));
    }

    /// By Cholesky's method. `None` if the rows leave something open.
    pub fn solve(self) -> Option<[f32; N]> {
        let (mut lower, mut x) = (self.gram, self.moments);
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        for i in 0..N {
            for j in 0..=i {
                let rest = lower[i][j] - dot(&lower[i][..j], &lower[j][..j]);
                lower[i][j] = if i == j {
                    rest.sqrt()
                } else {
                    rest / lower[j][j]
                };
            }
            x[i] = (x[i] - dot(&lower[i][..i], &x[..i])) / lower[i][i];
        }
        for i in (0..N).rev() {
            x[i] = (x[i] - (i + 1..N).map(|k| lower[k][i] * x[k]).sum::<f64>()) / lower[i][i];
        }
        let solution = x.map(|value| value as f32);
        solution
            .iter()
            .all(|value| value.is_finite())
            .then_some(solution)
    }
}
