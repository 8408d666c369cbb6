//! One rating for each entrant of a round robin, by weighted least squares on the Elo of its matches.

use nalgebra::{DMatrix, DVector};

use super::estimate::quantile;
use super::{ALPHA, Estimate, Mean, elo};

/// A match between two entrants, by their numbers.
pub(crate) struct Meeting {
    pub first: usize,
    pub second: usize,
    /// The first's score.
    pub score: Mean,
}

impl Meeting {
    /// The rating difference and its variance. Both come from the padded score, which is never 0 or 1, so that a
    /// clean sweep still has a finite rating.
    fn difference(&self) -> (f64, f64) {
        let centre = self.score.spreads()[0].centre;
        let error = self.score.estimate().margin() / quantile(ALPHA, f64::INFINITY);
        let elo_per_point = 400.0 / std::f64::consts::LN_10 / (centre * (1.0 - centre));
        (elo(centre), (error * elo_per_point).powi(2))
    }
}

/// The ratings of entrants 1 and up against entrant 0, or `None` if the meetings do not connect them all.
pub(crate) fn ratings(entrants: usize, meetings: &[Meeting]) -> Option<Vec<Estimate>> {
    let mut information = DMatrix::<f64>::zeros(entrants, entrants);
    let mut pull = DVector::<f64>::zeros(entrants);
    for meeting in meetings {
        let (difference, variance) = meeting.difference();
        for (own, other, sign) in [(meeting.first, meeting.second, 1.0), (meeting.second, meeting.first, -1.0)] {
            information[(own, own)] += 1.0 / variance;
            information[(own, other)] -= 1.0 / variance;
            pull[own] += sign * difference / variance;
        }
    }
    let covariance = information.remove_row(0).remove_column(0).cholesky()?.inverse();
    let ratings = &covariance * pull.remove_row(0);
    let rated = ratings.iter().enumerate().map(|(entrant, &value)| {
        let margin = quantile(ALPHA, f64::INFINITY) * covariance[(entrant, entrant)].sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    });
    Some(rated.collect())
}

#[cfg(test)]
mod tests {
    use super::super::pairs::expected_score;
    use super::super::{Dependence, Pairs};
    use super::*;

    fn meeting(first: usize, second: usize, difference: f64) -> Meeting {
        let wins = (10_000.0 * expected_score(difference)).round() as u64;
        Meeting {
            first,
            second,
            score: Pairs::pentanomial([10_000 - wins, 0, 0, 0, wins]).score(Dependence::NONE).unwrap(),
        }
    }

    #[test]
    fn consistent_results_give_back_the_ratings_more_precisely_than_one_match() {
        let meetings = [meeting(1, 0, 100.0), meeting(0, 2, 50.0), meeting(1, 2, 150.0)];
        let rated = ratings(3, &meetings).unwrap();
        assert!((rated[0].value - 100.0).abs() < 0.2 && (rated[1].value + 50.0).abs() < 0.2, "{rated:?}");
        assert!(rated[0].margin() < 0.9 * meetings[0].score.estimate().map(elo).margin());
    }

    #[test]
    fn a_clean_sweep_has_a_finite_rating() {
        let rated = ratings(2, &[meeting(1, 0, 9000.0)]).unwrap();
        assert!(rated[0].low > 400.0 && rated[0].high.is_finite(), "{rated:?}");
    }

    #[test]
    fn an_entrant_without_games_cannot_be_rated() {
        assert!(ratings(3, &[meeting(1, 0, 100.0)]).is_none());
    }
}
