//! The mean of one observation a game, with an interval that survives few games, repeats and clusters.

use super::estimate::{Spread, quantile};
use super::{ALPHA, Dependence, Estimate, Moments};

/// What the whole-number observations stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scale {
    /// A fraction from 0 to 1, counted in parts of this whole.
    Share(u64),
    /// An amount with no upper limit, counted in so many parts to the unit.
    Amount(u64),
}

impl Scale {
    /// Whether something happened.
    pub const RATE: Self = Self::Share(1);
    /// A game's result, in quarter points.
    pub const SCORE: Self = Self::Share(4);
    /// A number of plies or events.
    pub const COUNT: Self = Self::Amount(1);
}

/// All that is known about a mean.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mean {
    pub value: f64,
    pub count: f64,
    pub dependence: Dependence,
    variance: f64,
    scale: Scale,
}

impl Mean {
    /// There is no mean of no observations.
    pub fn new(moments: Moments, scale: Scale, dependence: Dependence) -> Option<Self> {
        let (Scale::Share(parts) | Scale::Amount(parts)) = scale;
        (moments.count > 0).then(|| Self {
            value: moments.mean() / parts as f64,
            count: moments.count as f64,
            dependence,
            variance: moments.variance() / (parts * parts) as f64,
            scale,
        })
    }

    pub fn estimate(self) -> Estimate {
        Estimate::spanning(self.value, &self.spreads(), ALPHA, (0.0, self.ceiling()))
    }

    /// The chance of a mean this far from `truth`, under the most cautious view of the games.
    pub fn p_value(self, truth: f64) -> f64 {
        self.spreads().map(|spread| spread.p_value(truth)).into_iter().fold(0.0, f64::max)
    }

    /// What to expect after `growth` times as many games like these.
    pub fn grown(self, growth: f64) -> Self {
        Self { count: self.count * growth, dependence: self.dependence.grown(growth), ..self }
    }

    pub(super) fn ceiling(self) -> f64 {
        match self.scale {
            Scale::Share(_) => 1.0,
            Scale::Amount(_) => f64::INFINITY,
        }
    }

    pub(super) fn spreads(self) -> [Spread; 3] {
        self.dependence.views().map(|(effect, freedom)| self.spread(effect, freedom))
    }

    /// The method of Agresti and Coull, widened from yes-or-no data to any: about two imagined games at each
    /// extreme stand for the results that have not happened yet. They keep a run of equal results from looking
    /// certain, and fade as real games arrive.
    pub(super) fn spread(self, effect: f64, freedom: f64) -> Spread {
        let real = (self.count / effect.max(1e-6)).max(1.0);
        let imagined = quantile(ALPHA, f64::INFINITY).powi(2);
        let (middle, to_extreme, freedom) = match self.scale {
            Scale::Share(_) => (0.5, 0.5, freedom),
            // An amount has no extremes, so nothing and twice the mean stand in, and the variance stays in doubt.
            Scale::Amount(_) => (self.value, self.value.max(1.0), freedom.min(real - 1.0).max(1.0)),
        };
        let weight = real / (real + imagined);
        let within = weight * self.variance + (1.0 - weight) * to_extreme.powi(2);
        let between = weight * (1.0 - weight) * (self.value - middle).powi(2);
        Spread {
            centre: weight * self.value + (1.0 - weight) * middle,
            variance: (within + between) / (real + imagined),
            freedom,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Clustering, growth_until};
    use super::*;

    fn mean(counts: &[u64], scale: Scale) -> Mean {
        Mean::new(Moments::from_counts(counts), scale, Dependence::NONE).unwrap()
    }

    fn percent(estimate: Estimate) -> String {
        format!("{:.1} ±{:.1}", 100.0 * estimate.value, 100.0 * estimate.margin())
    }

    #[test]
    fn the_reference_counts_give_the_reference_intervals() {
        assert_eq!(percent(mean(&[723, 0, 7191, 0, 2086], Scale::SCORE).estimate()), "56.8 ±0.5");
        assert_eq!(percent(mean(&[2086 + 723, 7191], Scale::RATE).estimate()), "71.9 ±0.9");
    }

    #[test]
    fn equal_results_give_an_interval_of_some_width_within_the_range() {
        for games in [1, 2, 10, 1_000_000] {
            for result in 0..=4 {
                for scale in [Scale::SCORE, Scale::COUNT] {
                    let mean = Mean::new(Moments::repeated(result, games), scale, Dependence::NONE).unwrap();
                    let Estimate { value, low, high } = mean.estimate();
                    assert!(0.0 <= low && low <= value && value <= high && high <= mean.ceiling(), "{mean:?}");
                    assert!(low < high && high.is_finite(), "{mean:?}");
                }
            }
        }
    }

    #[test]
    fn no_games_give_no_mean() {
        assert!(Mean::new(Moments::default(), Scale::RATE, Dependence::NONE).is_none());
    }

    #[test]
    fn playing_every_game_ten_times_does_not_narrow_the_interval() {
        let once = mean(&[30, 0, 20, 0, 50], Scale::SCORE);
        let mut tenfold = mean(&[300, 0, 200, 0, 500], Scale::SCORE);
        tenfold.dependence.repeats = 10.0;
        assert_eq!(percent(tenfold.estimate()), percent(once.estimate()));
    }

    #[test]
    fn players_that_agree_by_luck_do_not_narrow_the_interval() {
        let plain = mean(&[200, 200], Scale::RATE);
        let mut agreeing = plain;
        agreeing.dependence.players = Clustering::measure([Moments::from_counts(&[50, 50]); 4]);
        assert_eq!(agreeing.estimate(), plain.estimate());
    }

    #[test]
    fn half_the_margin_takes_four_times_the_games_unless_they_repeat() {
        let mut rate = mean(&[500, 500], Scale::RATE);
        let halved =
            |rate: Mean| growth_until(|by| rate.grown(by).estimate().margin() <= rate.estimate().margin() / 2.0);
        assert!((halved(rate).unwrap() - 4.0).abs() < 0.05);
        rate.dependence.repeats = 5.0;
        assert_eq!(halved(rate), None);
    }
}
