/// Black's ownership of each point, summed over visits.
#[derive(Clone, Debug, Default)]
pub struct Ownership {
    /// The sum at each point, and the sum of squares.
    sums: Vec<[f32; 2]>,
    count: f32,
}

impl Ownership {
    pub(super) fn add(&mut self, ownership: &[f32]) {
        self.sums.resize(ownership.len(), [0.0; 2]);
        for ([sum, squares], owned) in self.sums.iter_mut().zip(ownership) {
            *sum += owned;
            *squares += owned * owned;
        }
        self.count += 1.0;
    }

    pub fn means(&self) -> impl Iterator<Item = f32> {
        self.sums.iter().map(|[sum, _]| sum / self.count)
    }

    pub fn deviations(&self) -> impl Iterator<Item = f32> {
        let variance =
            |&[sum, squares]: &[f32; 2]| squares / self.count - (sum / self.count).powi(2);
        self.sums
            .iter()
            .map(move |sums| variance(sums).max(0.0).sqrt())
    }
}
