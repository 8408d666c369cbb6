//! Logistic regression of a game's result on its positions, with errors clustered by game.

use nalgebra::{DMatrix, DVector};

use super::estimate::quantile;
use super::{ALPHA, Estimate};

/// One game's rows. They share a result, so together they are one piece of evidence.
pub(crate) struct Observations {
    /// From 0 to 1.
    pub result: f64,
    /// The regressors, a column for each kind of position.
    pub rows: DMatrix<f64>,
    /// How many positions each column stands for.
    pub weights: Vec<f64>,
}

/// Coefficients and their covariance.
pub(crate) struct Fit {
    coefficients: DVector<f64>,
    covariance: DMatrix<f64>,
    games: usize,
}

impl Fit {
    /// Fits by Newton's method. There is no fit if the regressors are collinear, or predict the results perfectly.
    pub fn new(games: &[Observations]) -> Option<Self> {
        let size = games.first()?.rows.nrows();
        let mut coefficients = DVector::zeros(size);
        for _ in 0..30 {
            let mut slope = DVector::zeros(size);
            let mut curvature = DMatrix::zeros(size, size);
            let mut scatter = DMatrix::zeros(size, size);
            for game in games {
                let own = game.slope(&coefficients, &mut curvature);
                scatter.ger(1.0, &own, &own, 1.0);
                slope += own;
            }
            let inverse = curvature.cholesky()?.inverse();
            let step = &inverse * slope;
            if step.amax() < 1e-7 {
                // The sandwich estimate, with the usual allowance for the coefficients fitted.
                let allowance = games.len() as f64 / games.len().checked_sub(size).filter(|&left| left > 0)? as f64;
                return Some(Self {
                    coefficients,
                    covariance: &inverse * scatter * &inverse * allowance,
                    games: games.len(),
                });
            }
            coefficients += step;
        }
        None
    }

    /// Whether a coefficient is positive.
    pub fn is_positive(&self, index: usize) -> bool {
        self.coefficients[index] > 0.0
    }

    /// The result to expect for these regressors.
    pub fn predict(&self, regressors: &[f64]) -> f64 {
        logistic(self.coefficients.iter().zip(regressors).map(|(coefficient, regressor)| coefficient * regressor).sum())
    }

    /// One coefficient in units of another, by Fieller's interval. There is none unless the unit differs from zero.
    pub fn ratio(&self, index: usize, unit: usize) -> Option<Estimate> {
        let (top, bottom) = (self.coefficients[index], self.coefficients[unit]);
        let t = quantile(ALPHA, (self.games - self.coefficients.len()) as f64);
        let doubt = |row, column| t * t * self.covariance[(row, column)];
        let (a, b, c) =
            (bottom * bottom - doubt(unit, unit), top * bottom - doubt(index, unit), top * top - doubt(index, index));
        let root = (b * b - a * c).sqrt();
        (a > 0.0 && root > 0.0).then(|| Estimate { value: top / bottom, low: (b - root) / a, high: (b + root) / a })
    }
}

impl Observations {
    /// The gradient of this game's log-likelihood. Its curvature is added to `curvature`.
    fn slope(&self, coefficients: &DVector<f64>, curvature: &mut DMatrix<f64>) -> DVector<f64> {
        let mut slope = DVector::zeros(coefficients.len());
        for (row, weight) in self.rows.column_iter().zip(&self.weights) {
            let predicted = logistic(row.dot(coefficients));
            slope.axpy(weight * (self.result - predicted), &row, 1.0);
            curvature.ger(weight * predicted * (1.0 - predicted), &row, &row, 1.0);
        }
        slope
    }
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Games in which the first regressor gives odds of 2 and the second odds of 8, so that their ratio is 3.
    fn games(positions: f64) -> Vec<Observations> {
        let kinds = [([1.0, 0.0], 1.0, 200), ([1.0, 0.0], 0.0, 100), ([0.0, 1.0], 1.0, 240), ([0.0, 1.0], 0.0, 30)];
        let game = |row: [f64; 2], result| Observations {
            result,
            rows: DMatrix::from_column_slice(2, 1, &row),
            weights: vec![positions],
        };
        kinds.into_iter().flat_map(|(row, result, times)| (0..times).map(move |_| game(row, result))).collect()
    }

    #[test]
    fn more_positions_from_the_same_games_are_no_more_evidence() {
        let [few, many] = [1.0, 50.0].map(|positions| Fit::new(&games(positions)).unwrap().ratio(1, 0).unwrap());
        assert!((few.value - 3.0).abs() < 1e-6, "{few:?}");
        assert!((few.low - many.low).abs() < 1e-6 && (few.high - many.high).abs() < 1e-6, "{few:?} {many:?}");
    }

    #[test]
    fn perfect_prediction_gives_no_fit() {
        let mut games = games(1.0);
        games.retain(|game| game.result == 1.0);
        assert!(Fit::new(&games).is_none());
    }

    #[test]
    fn a_unit_that_may_be_worthless_gives_no_ratio() {
        assert!(Fit::new(&games(1.0)[100..]).unwrap().ratio(1, 0).is_none());
    }
}
