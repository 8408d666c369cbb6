//! The most and least balanced of several start positions.

use serde::Serialize;

use crate::stats::{Dependence, Estimate, Mean, Scale, holm, shrink};
use crate::tally::SampleTally;

/// How many positions are listed at each end.
const LISTED: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Starts {
    /// How many positions were ranked.
    pub ranked: usize,
    /// Whether those are all of them, and not a random choice among very many.
    pub complete: bool,
    /// Whether they differ by more than chance. If not, there is no ranking.
    pub differ: bool,
    pub most_balanced: Vec<StartScore>,
    pub least_balanced: Vec<StartScore>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct StartScore {
    pub fen: String,
    pub games: u64,
    pub white_score: Estimate,
    /// White's score once the luck that is to be expected has been taken out.
    pub adjusted_score: f64,
    /// Whether the score differs from a half, after Holm's correction across the positions.
    pub significant: bool,
}

impl Starts {
    /// A sample with one start position has nothing to rank.
    pub(super) fn new(tally: &SampleTally) -> Option<Self> {
        let starts: Vec<_> = tally.starts.entries().values().collect();
        if starts.len() < 2 {
            return None;
        }
        let repeats = tally.games.design_effect();
        let groups: Vec<_> = starts.iter().map(|start| start.score).collect();
        let dependence = Dependence { repeats, ..Dependence::NONE };
        let means: Vec<Mean> = groups.iter().filter_map(|&score| Mean::new(score, Scale::SCORE, dependence)).collect();
        let significant = holm(&means.iter().map(|mean| mean.p_value(0.5)).collect::<Vec<_>>());

        let adjusted = shrink(&groups, repeats);
        let scores = adjusted.iter().flatten().enumerate().map(|(index, quarters)| StartScore {
            fen: starts[index].fen.clone(),
            games: groups[index].count,
            white_score: means[index].estimate(),
            adjusted_score: quarters / 4.0,
            significant: significant[index],
        });
        let mut scores: Vec<StartScore> = scores.collect();
        scores.sort_by(|a, b| (a.adjusted_score - 0.5).abs().total_cmp(&(b.adjusted_score - 0.5).abs()));

        let least_balanced = scores.iter().rev().take(LISTED.min(scores.len() / 2)).cloned().collect::<Vec<_>>();
        scores.truncate(LISTED.min(scores.len() - least_balanced.len()));
        Some(Self {
            ranked: starts.len(),
            complete: tally.starts.is_complete(),
            differ: adjusted.is_some(),
            most_balanced: scores,
            least_balanced,
        })
    }
}
