//! A figure with its interval, and the distribution that intervals are read from.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// A figure with its 95% interval. Scores and rates are fractions. An infinite number is `null` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    /// What the games show.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// The distance from the value to the farther end of the interval.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// Whether the interval holds `truth`.
    #[cfg(test)]
    pub fn contains(self, truth: f64) -> bool {
        (self.low..=self.high).contains(&truth)
    }

    /// The largest size, in either direction, that the interval allows.
    pub(crate) fn reach(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// The estimate on another scale. `convert` may rise or fall, but not both.
    pub(crate) fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        let (low, high) = (convert(self.low), convert(self.high));
        Self { value: convert(self.value), low: low.min(high), high: low.max(high) }
    }

    /// The narrowest interval that holds `value` and what each of `spreads` allows, cut to `range`.
    pub(super) fn spanning(value: f64, spreads: &[Spread], alpha: f64, range: (f64, f64)) -> Self {
        let (mut low, mut high) = (value, value);
        for spread in spreads {
            let margin = quantile(alpha, spread.freedom) * spread.variance.sqrt();
            low = low.min(spread.centre - margin);
            high = high.max(spread.centre + margin);
        }
        Self { value, low: low.max(range.0), high: high.min(range.1) }
    }
}

/// Where a true figure may lie: a shifted and scaled Student's t distribution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    pub centre: f64,
    pub variance: f64,
    pub freedom: f64,
}

/// Beyond so many degrees of freedom Student's t is the normal distribution to three digits.
const NEARLY_NORMAL: f64 = 2000.0;

impl Spread {
    /// The spread of the difference between two independent figures, by Welch's approximation.
    pub fn minus(self, other: Self) -> Self {
        let variance = self.variance + other.variance;
        let doubt = self.variance.powi(2) / self.freedom + other.variance.powi(2) / other.freedom;
        Self { centre: self.centre - other.centre, variance, freedom: variance.powi(2) / doubt }
    }

    /// The two-sided chance of a centre this far from `truth`.
    pub fn p_value(self, truth: f64) -> f64 {
        let distance = (self.centre - truth).abs() / self.variance.sqrt();
        2.0 * student(self.freedom).map_or_else(|| Normal::standard().sf(distance), |t| t.sf(distance))
    }
}

/// How many standard errors a two-sided interval needs to miss with chance `alpha`.
pub(super) fn quantile(alpha: f64, freedom: f64) -> f64 {
    let level = 1.0 - alpha / 2.0;
    student(freedom).map_or_else(|| Normal::standard().inverse_cdf(level), |t| t.inverse_cdf(level))
}

fn student(freedom: f64) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, freedom).ok().filter(|_| freedom < NEARLY_NORMAL)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_tables() {
        for (freedom, expected) in [(1.0, 12.706), (3.0, 3.182), (30.0, 2.042), (f64::INFINITY, 1.960)] {
            assert!((quantile(0.05, freedom) - expected).abs() < 1e-3, "{freedom}");
        }
    }

    #[test]
    fn an_infinite_end_is_null_in_json() {
        let estimate = Estimate { value: 1.0, low: 0.5, high: f64::INFINITY };
        assert_eq!(serde_json::to_string(&estimate).unwrap(), r#"{"value":1.0,"low":0.5,"high":null}"#);
    }
}
