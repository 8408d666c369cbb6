//! A match as colour-swapped pairs of games. Counting pairs cancels what the colour and the opening give.

use super::{Dependence, Mean, Moments, Scale};

/// The quarter points in a pair of games.
const PAIR: usize = 8;

/// How many pairs gave the first entrant each total, in quarter points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pairs([u64; PAIR + 1]);

impl Pairs {
    /// Counts a pair in which the first entrant made `quarters` of eight.
    pub fn add(&mut self, quarters: u8) {
        self.0[usize::from(quarters)] += 1;
    }

    /// The counts by half points, or by quarter points if `quarters` can occur or did.
    pub fn counts(&self, quarters: bool) -> Vec<u64> {
        let quarters = quarters || self.0.iter().skip(1).step_by(2).any(|&count| count > 0);
        self.0.iter().copied().step_by(if quarters { 1 } else { 2 }).collect()
    }

    pub fn moments(&self) -> Moments {
        Moments::from_counts(&self.0)
    }

    /// The first entrant's score.
    pub fn score(&self, dependence: Dependence) -> Option<Mean> {
        Mean::new(self.moments(), Scale::Share(PAIR as u64), dependence)
    }

    /// Each possible score of a pair, with how often it happened.
    pub(super) fn outcomes(&self) -> [(f64, f64); PAIR + 1] {
        std::array::from_fn(|quarters| (quarters as f64 / PAIR as f64, self.0[quarters] as f64))
    }

    #[cfg(test)]
    pub(super) fn pentanomial(counts: [u64; 5]) -> Self {
        Self(std::array::from_fn(|quarters| if quarters % 2 == 0 { counts[quarters / 2] } else { 0 }))
    }
}

/// The logistic rating difference that predicts `score`. It is infinite for 0 and 1.
pub(crate) fn elo(score: f64) -> f64 {
    400.0 * libm::log10(score / (1.0 - score))
}

/// The score that a rating difference predicts.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_pairs_give_the_reference_elo() {
        let rating = Pairs::pentanomial([332, 433, 498, 333, 334]).score(Dependence::NONE).unwrap().estimate().map(elo);
        assert_eq!(format!("{:.1} ({:.1} to {:.1})", rating.value, rating.low, rating.high), "-8.6 (-19.0 to 1.7)");
    }

    #[test]
    fn winning_every_game_has_a_lower_bound_only() {
        let rating = Pairs::pentanomial([0, 0, 0, 0, 20]).score(Dependence::NONE).unwrap().estimate().map(elo);
        assert!(rating.low.is_finite() && rating.low > 0.0);
        assert_eq!((rating.value, rating.high), (f64::INFINITY, f64::INFINITY));
    }

    #[test]
    fn quarter_points_make_nine_counts() {
        let mut pairs = Pairs::pentanomial([1, 2, 3, 4, 5]);
        assert_eq!(pairs.counts(false), [1, 2, 3, 4, 5]);
        assert_eq!(pairs.counts(true), [1, 0, 2, 0, 3, 0, 4, 0, 5]);
        pairs.add(7);
        assert_eq!(pairs.counts(false), [1, 0, 2, 0, 3, 0, 4, 1, 5]);
    }
}
