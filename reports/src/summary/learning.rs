//! How a sample's player learned its rules.

use serde::Serialize;

use super::estimate;
use crate::stats::{Dependence, Estimate, Mean, Moments, Scale};
use crate::study::{Learning, Stage};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LearningSummary {
    pub games: u64,
    pub settled: bool,
    /// `None` if it has settled.
    pub command: Option<String>,
    pub stages: Vec<StageSummary>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct StageSummary {
    pub games: u64,
    /// Against an earlier player.
    pub score: Option<Estimate>,
    pub white_score: Option<Estimate>,
    pub draw_rate: Option<Estimate>,
}

impl LearningSummary {
    pub(super) fn new(Learning { games, settled, command, stages }: &Learning) -> Self {
        let command = (!settled && !command.is_empty()).then(|| command.clone());
        Self { games: *games, settled: *settled, command, stages: stages.iter().map(StageSummary::new).collect() }
    }
}

impl StageSummary {
    fn new(Stage { games, results, exam }: &Stage) -> Self {
        let mean = |counts: &[u64], scale| estimate(Mean::new(Moments::from_counts(counts), scale, Dependence::NONE));
        let draws = results[2];
        Self {
            games: *games,
            score: mean(exam, Scale::SCORE),
            white_score: mean(results, Scale::SCORE),
            draw_rate: mean(&[results.iter().sum::<u64>() - draws, draws], Scale::RATE),
        }
    }
}
