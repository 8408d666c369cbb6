//! Each rule set against the baseline, and each against an even game.

use serde::Serialize;

use super::SampleSummary;
use super::chances::SwingsByChance;
use crate::stats::{ALPHA, Difference, Estimate, Mean, Obstacle, Scale, holm};
use crate::study::Experiment;
use crate::tally::{Figure, SampleTally, Tally};

/// A score or a rate that is known to differ by less than this is as good as equal.
pub(crate) const NEGLIGIBLE_SHARE: f64 = 0.02;
/// The same for a length, as a share of the baseline's.
const NEGLIGIBLE_LENGTH: f64 = 0.05;

/// A figure that is compared with the baseline's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Measure {
    WhiteScore,
    DrawRate,
    Plies,
    Branching,
    LeadChanges,
    Comebacks,
    QueensOff,
    QueensOffPly,
    LeadChangesByChance,
    ComebacksByChance,
}

impl Measure {
    /// Those that can get a verdict. They are few and fixed, since each one more makes every verdict harder to get.
    pub const TESTED: [Self; 3] = [Self::WhiteScore, Self::DrawRate, Self::Plies];
    /// Those that are only described.
    pub const DESCRIBED: [Self; 5] =
        [Self::Branching, Self::LeadChangesByChance, Self::ComebacksByChance, Self::QueensOff, Self::QueensOffPly];
    /// Those that only the JSON has.
    const IN_PAWNS: [Self; 2] = [Self::LeadChanges, Self::Comebacks];

    pub(super) fn mean(self, tally: &SampleTally, by_chance: SwingsByChance) -> Option<Mean> {
        match self {
            Self::WhiteScore => tally.score(),
            Self::DrawRate => tally.rate(&Figure::Drawn),
            Self::Plies => tally.mean(&Figure::Plies, Scale::COUNT),
            Self::Branching => tally.mean(&Figure::Branching, Scale::Amount(100)),
            Self::LeadChanges => tally.mean(&Figure::LeadChanges, Scale::COUNT),
            Self::Comebacks => tally.mean(&Figure::Comeback, Scale::RATE),
            Self::LeadChangesByChance => by_chance.lead_changes,
            Self::ComebacksByChance => by_chance.comebacks,
            Self::QueensOff => tally.rate(&Figure::QueensOff),
            Self::QueensOffPly => tally.mean(&Figure::QueensOff, Scale::COUNT),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Comparison {
    pub rules: String,
    pub baseline: String,
    pub nodes: Option<u64>,
    pub measure: Measure,
    pub difference: Estimate,
    /// After Holm's correction across all comparisons.
    pub significant: bool,
    /// The id of the sample that is compared.
    pub sample: String,
    /// Before the correction.
    pub p_value: f64,
    /// `None` once the difference is either significant or known to be negligible.
    pub unsettled: Option<Unsettled>,
}

/// What it would take to settle a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Unsettled {
    MoreGames(u64),
    Obstacle(Obstacle),
}

impl Unsettled {
    /// From the factor by which `games` must grow, if any will do.
    pub(super) fn new(growth: Option<f64>, games: u64, obstacle: Obstacle) -> Self {
        let more = |growth: f64| Self::MoreGames((((growth - 1.0) * games as f64).ceil() as u64).max(1));
        growth.map_or(Self::Obstacle(obstacle), more)
    }
}

/// Tests each self-play score against a half, as one family.
pub(super) fn judge_colours(samples: &mut [SampleSummary], tally: &Tally) {
    let self_play = samples.iter_mut().filter(|sample| sample.experiment == Experiment::SelfPlay);
    let scored: Vec<_> = self_play.filter_map(|sample| Some((tally.sample(&sample.id).score()?, sample))).collect();
    let significant = holm(&scored.iter().map(|(score, _)| score.p_value(0.5)).collect::<Vec<_>>());
    for ((score, sample), significant) in scored.into_iter().zip(significant) {
        let measured = significant.then_some(if score.value > 0.5 { "white" } else { "black" });
        sample.favours = sample.forced_win.as_ref().map(|win| win.winner).or(measured);
    }
}

/// Makes the comparisons that are tested, and notes the other differences in the samples.
pub(super) fn compare(samples: &mut [SampleSummary], baseline: Option<&str>, tally: &Tally) -> Vec<Comparison> {
    let Some(baseline) = baseline else { return Vec::new() };
    let mut tests = Vec::new();
    for index in 0..samples.len() {
        let Some(reference) = reference(&samples[index], samples, baseline) else { continue };
        let both_have =
            |&measure: &Measure| samples[index].measured(measure).and(reference.measured(measure)).is_some();
        let described = Measure::DESCRIBED.into_iter().chain(Measure::IN_PAWNS).filter(both_have);
        let both = [&samples[index], reference].map(|sample| (tally.sample(&sample.id), sample.by_chance));
        let differ = |measure: Measure| {
            let [of, from] = both.map(|(tally, by_chance)| measure.mean(tally, by_chance));
            Some(Difference { of: of?, from: from? })
        };
        let differences = described.filter_map(|measure| Some((measure, differ(measure)?.estimate())));
        samples[index].differences = differences.collect();
        tests.extend(Measure::TESTED.into_iter().filter_map(|measure| Some((index, measure, differ(measure)?))));
    }

    let p_values: Vec<f64> = tests.iter().map(|(.., difference)| difference.p_value()).collect();
    let significant = holm(&p_values);
    let strictest = ALPHA / tests.len() as f64;
    let comparisons = tests.into_iter().enumerate().map(|(test, (index, measure, difference))| Comparison {
        rules: samples[index].white.clone(),
        baseline: baseline.into(),
        nodes: samples[index].strength(),
        measure,
        difference: difference.estimate(),
        significant: significant[test],
        sample: samples[index].id.clone(),
        p_value: p_values[test],
        unsettled: (!significant[test]).then(|| unsettled(measure, difference, strictest)).flatten(),
    });
    comparisons.collect()
}

/// The baseline's sample that differs from `sample` in nothing but the rules.
fn reference<'a>(sample: &SampleSummary, samples: &'a [SampleSummary], baseline: &str) -> Option<&'a SampleSummary> {
    let is_baseline = |sample: &SampleSummary| sample.white == baseline && sample.black == baseline;
    let alike = |other: &SampleSummary| {
        (other.experiment, other.nodes, &other.players) == (Experiment::SelfPlay, sample.nodes, &sample.players)
    };
    samples.iter().find(|other| is_baseline(other) && alike(other)).filter(|_| alike(sample) && !is_baseline(sample))
}

fn unsettled(measure: Measure, difference: Difference, alpha: f64) -> Option<Unsettled> {
    let negligible =
        if measure == Measure::Plies { NEGLIGIBLE_LENGTH * difference.from.value } else { NEGLIGIBLE_SHARE };
    (difference.estimate().reach() > negligible).then(|| {
        let games = difference.of.count.max(difference.from.count) as u64;
        let obstacles = [difference.of, difference.from].map(|mean| mean.dependence.obstacle());
        let named = obstacles.into_iter().find(|&obstacle| obstacle != Obstacle::Size).unwrap_or(Obstacle::Size);
        let obstacle = if obstacles.contains(&Obstacle::Repeats) { Obstacle::Repeats } else { named };
        Unsettled::new(difference.growth_to_settle(alpha, negligible), games, obstacle)
    })
}
