//! Lead changes and comebacks by the chance of winning, which is fitted to the scores of a sample's own games.
//!
//! With unequal armies the players' scores may be far from zero in an even position, so a lead in pawns says little.

use std::collections::BTreeMap;

use nalgebra::DMatrix;
use rulesmith_rules::Color;

use crate::stats::{Dependence, Fit, Mean, Moments, Observations, Scale};
use crate::tally::ScorePath;

/// A side leads when it can expect this share of the point.
pub(crate) const LEADING: f64 = 0.65;
/// A win is a comeback if the winner could once expect no more than this.
pub(crate) const LOSING: f64 = 0.25;
/// Fewer games do not tell what a score is worth.
const FEWEST_GAMES: usize = 30;

/// Each is `None` where the games cannot tell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SwingsByChance {
    pub lead_changes: Option<Mean>,
    pub comebacks: Option<Mean>,
}

impl SwingsByChance {
    /// `dependence` is that among the games' lead changes, and that among their comebacks.
    pub(super) fn new<'a>(games: impl Iterator<Item = &'a ScorePath> + Clone, dependence: [Dependence; 2]) -> Self {
        let observed = Vec::from_iter(games.clone().map(observe));
        let fit = Fit::new(&observed).filter(|fit| observed.len() >= FEWEST_GAMES && fit.is_positive(0));
        let Some(fit) = fit else { return Self::default() };
        let chances = |game: &ScorePath| Vec::from_iter(game.scores().map(|score| fit.predict(&regressors(score))));
        let lead_changes = games.clone().map(|game| {
            let mut leaders = sides_expecting(LEADING, &chances(game));
            leaders.dedup();
            Moments::of(leaders.len().saturating_sub(1) as u64)
        });
        let comebacks = games.filter_map(|game| {
            let loser = !game.result.winner()?;
            Some(Moments::of(sides_expecting(1.0 - LOSING, &chances(game)).contains(&loser).into()))
        });
        Self {
            lead_changes: Mean::new(lead_changes.sum(), Scale::COUNT, dependence[0]),
            comebacks: Mean::new(comebacks.sum(), Scale::RATE, dependence[1]),
        }
    }
}

/// The side that can expect `share` of the point by two scores in a row, wherever there is one. One shallow search
/// alone is often wrong for a move.
fn sides_expecting(share: f64, chances: &[f64]) -> Vec<Color> {
    let side = |both: &[f64]| {
        let is_white = both.iter().all(|&chance| chance >= share);
        is_white.then_some(Color::White).or(both.iter().all(|&chance| chance <= 1.0 - share).then_some(Color::Black))
    };
    chances.windows(2).filter_map(side).collect()
}

/// The score, and a constant for the edge that the scores leave out.
fn regressors(score: i8) -> [f64; 2] {
    [f64::from(score) / f64::from(i8::MAX), 1.0]
}

fn observe(game: &ScorePath) -> Observations {
    let mut counts = BTreeMap::<i8, f64>::new();
    game.scores().for_each(|score| *counts.entry(score).or_default() += 1.0);
    Observations {
        result: f64::from(game.result.quarters(Color::White)) / 4.0,
        rows: DMatrix::from_iterator(2, counts.len(), counts.keys().flat_map(|&score| regressors(score))),
        weights: counts.into_values().collect(),
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rulesmith_rules::GameResult;

    use super::*;

    /// Games whose true advantage is a random walk, and whose scores are that and `offset`.
    fn swings(offset: i16, games: usize) -> SwingsByChance {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let game = |_| {
            let mut scores = vec![offset];
            while (scores[scores.len() - 1] - offset).abs() < 480 {
                scores.push(scores[scores.len() - 1] + if random.random_bool(0.5) { 48 } else { -48 });
            }
            let winner = if scores[scores.len() - 1] > offset { Color::White } else { Color::Black };
            ScorePath::new(GameResult::win_for(winner), &scores).unwrap()
        };
        SwingsByChance::new(Vec::from_iter((0..games).map(game)).iter(), [Dependence::NONE; 2])
    }

    #[test]
    fn scores_that_always_favour_one_army_make_no_more_comebacks() {
        let figures = |swings: SwingsByChance| [swings.lead_changes, swings.comebacks].map(|mean| mean.unwrap().value);
        let ([changes, comebacks], lopsided) = (figures(swings(0, 1000)), figures(swings(320, 1000)));
        assert_eq!(lopsided, [changes, comebacks]);
        // A fair game that stands at a quarter is won at most a quarter of the time.
        assert!(changes > 0.3 && (0.1..=LOSING / (1.0 - LOSING)).contains(&comebacks), "{changes} {comebacks}");
    }

    #[test]
    fn few_games_give_no_figure() {
        assert!(swings(0, FEWEST_GAMES - 1).comebacks.is_none());
    }
}
