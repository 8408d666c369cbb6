//! How numbers are written, the same in sentences, tables and charts.

use crate::stats::Estimate;
use crate::summary::Measure;

/// A way to write a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    /// From the figure in a summary to the number that is shown.
    pub factor: f64,
    decimals: usize,
    pub suffix: &'static str,
    signed: bool,
}

impl Unit {
    pub const PERCENT: Self = Self { factor: 100.0, decimals: 1, suffix: "%", signed: false };
    /// A difference between fractions, in percentage points.
    pub const POINTS: Self = Self::PERCENT.difference();
    /// Plies, shown as full moves.
    pub const MOVES: Self = Self { factor: 0.5, ..Self::NUMBER };
    pub const NUMBER: Self = Self { factor: 1.0, decimals: 1, suffix: "", signed: false };
    pub const ELO: Self = Self::NUMBER.difference();

    pub fn of(measure: Measure) -> Self {
        match measure {
            Measure::WhiteScore
            | Measure::DrawRate
            | Measure::Comebacks
            | Measure::ComebacksByChance
            | Measure::QueensOff => Self::PERCENT,
            Measure::Plies | Measure::QueensOffPly => Self::MOVES,
            Measure::Branching => Self::NUMBER,
            Measure::LeadChanges | Measure::LeadChangesByChance => Self { decimals: 2, ..Self::NUMBER },
        }
    }

    pub const fn difference(self) -> Self {
        Self { suffix: "", signed: true, ..self }
    }

    /// A number alone, such as `54.1%`.
    pub fn plain(self, value: f64) -> String {
        self.digits(value, self.decimals) + self.suffix
    }

    /// An estimate's value, with as many decimals as its interval.
    pub fn value(self, estimate: Estimate) -> String {
        self.digits(estimate.value, self.decimals_for(estimate)) + self.suffix
    }

    /// An estimate's interval, such as `51.3 to 56.9`.
    pub fn interval(self, estimate: Estimate) -> String {
        let decimals = self.decimals_for(estimate);
        format!("{} to {}", self.digits(estimate.low, decimals), self.digits(estimate.high, decimals))
    }

    /// Both, such as `54.1% (51.3 to 56.9)`.
    pub fn full(self, estimate: Estimate) -> String {
        format!("{} ({})", self.value(estimate), self.interval(estimate))
    }

    /// How large a difference may be, such as `±2.1`. It is rounded up, so as to rule out no more than the games do.
    pub fn reach(self, difference: Estimate) -> String {
        let steps = 10f64.powi(self.decimals as i32);
        format!("±{:.*}", self.decimals, (difference.reach() * self.factor * steps).ceil() / steps)
    }

    /// Enough that rounding neither closes the interval nor turns something rare into nothing.
    fn decimals_for(self, estimate: Estimate) -> usize {
        let is_enough = |&decimals: &usize| {
            let step = 0.1f64.powi(decimals as i32) / self.factor;
            let vanishes = !self.signed && estimate.value != 0.0 && estimate.value.abs() < step / 2.0;
            estimate.high - estimate.low > step && !vanishes
        };
        (self.decimals..self.decimals + 5).find(is_enough).unwrap_or(self.decimals)
    }

    fn digits(self, value: f64, decimals: usize) -> String {
        let size = if value.is_finite() { format!("{:.decimals$}", (value * self.factor).abs()) } else { "∞".into() };
        let is_zero = size.chars().all(|digit| matches!(digit, '0' | '.'));
        match (is_zero, value < 0.0, self.signed) {
            (false, true, _) => format!("−{size}"),
            (false, false, true) => format!("+{size}"),
            _ => size,
        }
    }
}

/// A count with its thousands set off, such as `10,000`.
pub(crate) fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

/// A count with its noun, such as `1 game` or `2,000 games`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A forecast, rounded up to the two digits that it can bear.
pub(crate) fn roughly(number: u64) -> String {
    let step = 10u64.pow(number.max(100).ilog10() - 1);
    count(number.div_ceil(step) * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(value: f64, low: f64, high: f64) -> Estimate {
        Estimate { value, low, high }
    }

    #[test]
    fn differences_carry_signs_but_zero_has_none() {
        assert_eq!(Unit::POINTS.full(estimate(-0.0001, -0.031, 0.03)), "0.0 (−3.1 to +3.0)");
        assert_eq!(Unit::ELO.full(estimate(f64::INFINITY, 12.0, f64::INFINITY)), "+∞ (+12.0 to +∞)");
    }

    #[test]
    fn rounding_hides_neither_an_interval_nor_a_rare_event() {
        assert_eq!(Unit::PERCENT.full(estimate(0.0, 0.0, 0.00005)), "0.000% (0.000 to 0.005)");
        assert_eq!(Unit::PERCENT.full(estimate(0.0004, 0.0, 0.002)), "0.04% (0.00 to 0.20)");
    }

    #[test]
    fn bounds_and_forecasts_are_rounded_up() {
        assert_eq!(Unit::POINTS.reach(estimate(0.0, -0.02001, 0.01)), "±2.1");
        assert_eq!([3, 101, 1_234_567].map(roughly), ["10", "110", "1,300,000"]);
    }
}
