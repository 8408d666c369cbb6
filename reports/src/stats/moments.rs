//! The three sums that a mean and its variance need.

use super::Merge;

/// The number, sum and sum of squares of whole-number observations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moments {
    pub count: u64,
    sum: u64,
    squares: u64,
}

impl Moments {
    /// `times` observations of `value`.
    pub fn repeated(value: u64, times: u64) -> Self {
        Self { count: times, sum: value * times, squares: value * value * times }
    }

    /// One observation.
    pub fn of(value: u64) -> Self {
        Self::repeated(value, 1)
    }

    /// Observations from a histogram, in which each count's index is its value.
    pub fn from_counts(counts: &[u64]) -> Self {
        (0..).zip(counts).map(|(value, &times)| Self::repeated(value, times)).sum()
    }

    /// The same observations, with zeros added until there are `count`.
    pub fn padded_to(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// The observations `whole - x`: the same games as the opponent scores them.
    pub fn complement(self, whole: u64) -> Self {
        let squares = whole * whole * self.count + self.squares - 2 * whole * self.sum;
        Self { count: self.count, sum: whole * self.count - self.sum, squares }
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    /// The mean squared distance from the mean. It is exactly zero when all observations are equal.
    pub fn variance(self) -> f64 {
        let scaled = u128::from(self.count) * u128::from(self.squares) - u128::from(self.sum).pow(2);
        scaled as f64 / (self.count as f64).powi(2)
    }
}

impl Merge for Moments {
    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

impl std::iter::Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        parts.for_each(|part| total.absorb(part));
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mean_and_variance_are_those_of_the_observations() {
        let moments: Moments = [2, 4, 4, 4, 5, 5, 7, 9].into_iter().map(Moments::of).sum();
        assert_eq!((moments.mean(), moments.variance()), (5.0, 4.0));
    }

    #[test]
    fn the_complement_reverses_the_histogram() {
        assert_eq!(Moments::from_counts(&[7, 0, 3, 1, 2]).complement(4), Moments::from_counts(&[2, 1, 3, 0, 7]));
    }
}
