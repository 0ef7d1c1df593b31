#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
struct CacheLine([f32; Matrix::COLUMN_STEP]);

const ZEROS: CacheLine = CacheLine([0.0; Matrix::COLUMN_STEP]);

/// Floats in rows, each of which is a whole number of the widest vectors.
#[derive(Clone, Debug, Default)]
pub struct Matrix {
    /// At least `rows * columns` floats. It never shrinks, so that reshaping is free.
    lines: Vec<CacheLine>,
    rows: usize,
    columns: usize,
}

impl Matrix {
    /// The number of columns is always a multiple of this.
    pub const COLUMN_STEP: usize = 16;

    pub fn zeros(rows: usize, columns: usize) -> Matrix {
        let mut matrix = Matrix::default();
        matrix.reshape(rows, columns);
        matrix
    }

    /// A matrix of `value(row, column)`, with columns of zeros added up to the next step.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut value: impl FnMut(usize, usize) -> f32,
    ) -> Matrix {
        let mut matrix = Matrix::zeros(rows, columns.next_multiple_of(Matrix::COLUMN_STEP));
        for (row, values) in matrix.rows_mut().enumerate() {
            (0..columns).for_each(|column| values[column] = value(row, column));
        }
        matrix
    }

    /// Changes the shape and leaves the values arbitrary.
    pub fn reshape(&mut self, rows: usize, columns: usize) {
        assert!(
            columns > 0 && columns.is_multiple_of(Matrix::COLUMN_STEP),
            "{columns} columns"
        );
        let lines = rows.checked_mul(columns).expect("a matrix fits memory") / Matrix::COLUMN_STEP;
        if self.lines.len() < lines {
            self.lines.resize(lines, ZEROS);
        }
        (self.rows, self.columns) = (rows, columns);
    }

    /// Changes the shape and sets every value to zero.
    pub fn reset(&mut self, rows: usize, columns: usize) {
        self.reshape(rows, columns);
        self.values_mut().fill(0.0);
    }

    /// Becomes so many copies of one row.
    pub fn fill_rows(&mut self, rows: usize, row: &Matrix) {
        self.reshape(rows, row.columns);
        let (row, lines) = (
            &row.lines[..row.columns / Matrix::COLUMN_STEP],
            &mut self.lines,
        );
        let copies = lines.iter_mut().zip(row.iter().cycle());
        copies
            .take(rows * row.len())
            .for_each(|(line, copy)| *line = *copy);
    }

    /// Sets every negative value to zero.
    pub fn rectify(&mut self) {
        for value in self.values_mut() {
            *value = if *value < 0.0 { 0.0 } else { *value };
        }
    }

    /// The number of rows, and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub fn values(&self) -> &[f32] {
        // SAFETY: `lines` is floats with no padding, at least `rows * columns` of them.
        unsafe { std::slice::from_raw_parts(self.lines.as_ptr().cast(), self.rows * self.columns) }
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        let count = self.rows * self.columns;
        // SAFETY: as in `values`.
        unsafe { std::slice::from_raw_parts_mut(self.lines.as_mut_ptr().cast(), count) }
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values()[row * self.columns..][..self.columns]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values().chunks_exact(self.columns.max(1))
    }

    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [f32]> {
        let columns = self.columns.max(1);
        self.values_mut().chunks_exact_mut(columns)
    }
}
