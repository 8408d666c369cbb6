//! The difference between the means of two independent samples.

use super::estimate::Spread;
use super::{ALPHA, Estimate, Mean, growth_until};

/// One mean less another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference {
    pub of: Mean,
    pub from: Mean,
}

impl Difference {
    pub fn estimate(self) -> Estimate {
        let limit = self.of.ceiling();
        Estimate::spanning(self.of.value - self.from.value, &self.spreads(), ALPHA, (-limit, limit))
    }

    /// The chance of a difference this large between equal truths, under the most cautious view of the games.
    pub fn p_value(self) -> f64 {
        self.spreads().map(|spread| spread.p_value(0.0)).into_iter().fold(0.0, f64::max)
    }

    /// By what factor both samples must grow, if the difference stays as it is, until it is either significant at
    /// `alpha` or known to be within `negligible`.
    pub fn growth_to_settle(self, alpha: f64, negligible: f64) -> Option<f64> {
        growth_until(|growth| {
            let grown = Self { of: self.of.grown(growth), from: self.from.grown(growth) };
            grown.p_value() <= alpha || grown.estimate().reach() <= negligible
        })
    }

    fn spreads(self) -> [Spread; 3] {
        let (of, from) = (self.of.spreads(), self.from.spreads());
        std::array::from_fn(|view| of[view].minus(from[view]))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Dependence, Moments, Scale};
    use super::*;

    fn between(of: [u64; 2], from: [u64; 2]) -> Difference {
        let rate = |counts: [u64; 2]| Mean::new(Moments::from_counts(&counts), Scale::RATE, Dependence::NONE).unwrap();
        Difference { of: rate(of), from: rate(from) }
    }

    #[test]
    fn large_samples_give_the_textbook_interval_and_p_value() {
        // The standard error is sqrt((0.52 × 0.48 + 0.25) / 10,000) = 0.00707, and 0.02 is 2.83 of them.
        let difference = between([4800, 5200], [5000, 5000]);
        assert!((difference.estimate().margin() - 0.01385).abs() < 2e-5);
        assert!((difference.p_value() - 0.00466).abs() < 5e-5);
    }

    #[test]
    fn one_win_against_one_loss_proves_nothing() {
        let estimate = between([0, 1], [1, 0]).estimate();
        assert!(estimate.contains(0.0) && estimate.value == 1.0 && estimate.high == 1.0, "{estimate:?}");
    }

    #[test]
    fn the_games_that_are_promised_do_settle_the_question() {
        let growth = between([470, 530], [500, 500]).growth_to_settle(0.01, 0.02).unwrap();
        let after = |growth: f64| {
            let grow = |counts: [f64; 2]| counts.map(|count| (count * growth).round() as u64);
            between(grow([470.0, 530.0]), grow([500.0, 500.0])).p_value()
        };
        assert!(after(growth * 1.05) < 0.01 && after(growth * 0.95) > 0.01);
    }
}
