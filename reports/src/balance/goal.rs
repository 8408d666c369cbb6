//! What the designer wants of White's score and of the draw rate, and how figures stand to that.

use std::fmt;

use serde::Serialize;

use super::{Figures, Share};

/// The fractions that will do, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Goal {
    pub score: Bounds,
    pub draws: Bounds,
}

impl Bounds {
    pub const ANY: Self = Self { low: 0.0, high: 1.0 };

    pub fn centre(self) -> f64 {
        self.low.midpoint(self.high)
    }

    /// How far `value` lies outside. Inside it is negative, by the distance to the nearest end that can be crossed.
    pub fn miss(self, value: f64) -> f64 {
        let below = if self.low > 0.0 { self.low - value } else { -1.0 };
        let above = if self.high < 1.0 { value - self.high } else { -1.0 };
        below.max(above)
    }
}

impl Goal {
    /// The greater [miss](Bounds::miss) of the two figures.
    pub fn miss(self, figures: &Figures) -> f64 {
        self.parts(figures).map(|(bounds, share)| bounds.miss(share.value)).into_iter().fold(f64::MIN, f64::max)
    }

    /// Whether both intervals reach the goal, or come within `slack` of it.
    pub fn is_possible(self, figures: &Figures, slack: f64) -> bool {
        self.parts(figures)
            .iter()
            .all(|(bounds, share)| share.low - slack <= bounds.high && bounds.low <= share.high + slack)
    }

    /// Whether both intervals lie within the goal.
    pub fn is_certain(self, figures: &Figures) -> bool {
        self.parts(figures).iter().all(|(bounds, share)| bounds.miss(share.low).max(bounds.miss(share.high)) <= 0.0)
    }

    /// Whether the figures at the first strength lie within the goal, and those at the others do not rule it out.
    pub fn is_met(self, strengths: &[Figures]) -> bool {
        let [first, others @ ..] = strengths else { return false };
        self.miss(first) <= 0.0 && others.iter().all(|figures| self.is_possible(figures, 0.0))
    }

    fn parts(self, figures: &Figures) -> [(Bounds, Share); 2] {
        [(self.score, figures.white_score), (self.draws, figures.draw_rate)]
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = [self.low, self.high].map(|end| (end * 1e6).round() / 1e4);
        match (self.low > 0.0, self.high < 1.0) {
            (false, true) => write!(f, "at most {high}%"),
            (true, false) => write!(f, "at least {low}%"),
            _ => write!(f, "{low}% to {high}%"),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a score of {} for White", self.score)?;
        if self.draws == Bounds::ANY { Ok(()) } else { write!(f, ", with {} draws", self.draws) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOAL: Goal = Goal { score: Bounds { low: 0.48, high: 0.52 }, draws: Bounds { low: 0.0, high: 0.25 } };

    fn figures(score: f64, draws: f64, margin: f64) -> Figures {
        let share = |value: f64| Share { value, low: (value - margin).max(0.0), high: value + margin };
        Figures { nodes: 1, games: 1, white_score: share(score), draw_rate: share(draws) }
    }

    #[test]
    fn the_first_strength_must_lie_within_the_goal_and_the_second_must_not_rule_it_out() {
        let meets = |first, second| GOAL.is_met(&[first, second]);
        assert!(meets(figures(0.52, 0.0, 0.03), figures(0.57, 0.3, 0.06)));
        assert!(!meets(figures(0.521, 0.0, 0.03), figures(0.5, 0.0, 0.06)));
        assert!(!meets(figures(0.5, 0.26, 0.03), figures(0.5, 0.0, 0.06)));
        assert!(!meets(figures(0.5, 0.2, 0.03), figures(0.41, 0.2, 0.06)));
        assert!(!meets(figures(0.5, 0.2, 0.03), figures(0.5, 0.32, 0.06)));
        assert!(!GOAL.is_met(&[]));
    }

    #[test]
    fn only_intervals_within_the_goal_make_it_certain() {
        assert!(GOAL.is_certain(&figures(0.5, 0.0, 0.015)));
        assert!(!GOAL.is_certain(&figures(0.51, 0.0, 0.015)) && !GOAL.is_certain(&figures(0.5, 0.24, 0.015)));
    }

    #[test]
    fn a_goal_is_said_in_the_percentages_that_were_typed() {
        assert_eq!(GOAL.to_string(), "a score of 48% to 52% for White, with at most 25% draws");
        assert_eq!(Bounds { low: 0.575, high: 1.0 }.to_string(), "at least 57.5%");
    }
}
