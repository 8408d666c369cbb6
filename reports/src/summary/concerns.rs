//! What a designer should look at, found by fixed tests. A test of a rate uses the cautious end of its interval.

use rulesmith_rules::Reason;
use rulesmith_rules::syntax::Clause;
use serde::Serialize;

use super::{SampleSummary, estimate};
use crate::stats::{Estimate, Moments};
use crate::study::{Experiment, Sample};
use crate::tally::{Criterion, Figure, SampleTally};

/// With fewer games, or repeats that are worth fewer, only a forced win is looked for.
pub(crate) const FEWEST_GAMES: u64 = 30;
/// A first move dominates if it opens more than this share of the games.
const DOMINANT_SHARE: f64 = 0.5;
/// A rule decides if it ends more than this share of the games, or scores more than this for the side that uses it first.
const DECIDING: f64 = 0.8;
/// The shares of games that may be stopped for their length, end by the quiet-move rule, and be drawn.
const MOST_STOPPED: f64 = 0.02;
const MOST_QUIET: f64 = 0.25;
const MOST_DRAWN: f64 = 0.85;
/// A colour's score above this is more than an edge.
const ONE_SIDED: f64 = 0.65;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Concern {
    pub kind: ConcernKind,
    /// The colour, the move, the rules or the pieces that it is about.
    pub subjects: Vec<String>,
    /// The rate or the score that shows it.
    pub figure: Option<Estimate>,
}

/// From the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ConcernKind {
    ForcedWin,
    OneSided,
    Unfinished,
    RuleMakesNoDifference,
    RuleNeverPossible,
    RuleNeverPlayed,
    RuleNeverEnds,
    RuleEndsMostGames,
    RuleWinsForItsPlayer,
    CommonFirstMove,
    StrongFirstMove,
    PieceNeverMoves,
    NoProgress,
    NearlyAllDrawn,
}

impl ConcernKind {
    fn about(self, subject: &str, figure: Estimate) -> Concern {
        Concern { kind: self, subjects: vec![subject.into()], figure: Some(figure) }
    }

    fn about_all(self, subjects: Vec<String>) -> Option<Concern> {
        (!subjects.is_empty()).then_some(Concern { kind: self, subjects, figure: None })
    }
}

impl Concern {
    pub(super) fn all(summary: &SampleSummary, sample: &Sample, tally: &SampleTally) -> Vec<Self> {
        // All else follows from a forced win.
        if let Some(win) = &summary.forced_win {
            return Vec::from_iter(ConcernKind::ForcedWin.about_all(vec![win.winner.into()]));
        }
        if summary.experiment != Experiment::SelfPlay || summary.effective_games < FEWEST_GAMES {
            return Vec::new();
        }
        let mut all = [of_results(summary), idle_rules(summary, sample), deciding_rules(summary, tally)].concat();
        all.extend(first_move(summary, tally).into_iter().chain(idle_pieces(sample, tally)));
        all.sort_by_key(|concern| concern.kind);
        all
    }
}

fn of_results(summary: &SampleSummary) -> Vec<Concern> {
    let ended_by = |reason: Reason| summary.ending_rates.get(reason.name()).copied();
    let black_score = summary.white_score.map(|score| score.map(|score| 1.0 - score));
    let tests = [
        (ConcernKind::OneSided, "white", summary.white_score, ONE_SIDED),
        (ConcernKind::OneSided, "black", black_score, ONE_SIDED),
        (ConcernKind::Unfinished, Reason::MoveLimit.name(), ended_by(Reason::MoveLimit), MOST_STOPPED),
        (ConcernKind::NoProgress, Reason::QuietMoves.name(), ended_by(Reason::QuietMoves), MOST_QUIET),
        (ConcernKind::NearlyAllDrawn, "draws", summary.draw_rate, MOST_DRAWN),
    ];
    let failed = tests.into_iter().filter_map(|(kind, subject, figure, most)| {
        figure.filter(|figure| figure.low > most).map(|figure| kind.about(subject, figure))
    });
    failed.collect()
}

fn idle_rules(summary: &SampleSummary, sample: &Sample) -> Vec<Concern> {
    let is_zero = |rate: Option<Estimate>| rate.is_some_and(|rate| rate.value == 0.0);
    if let Some(differed) = summary.beside_chess.as_ref().map(|beside| beside.differed).filter(|it| it.value == 0.0) {
        return vec![
            ConcernKind::RuleMakesNoDifference.about(summary.nearest_game.as_deref().unwrap_or_default(), differed),
        ];
    }
    let (mut impossible, mut unplayed) = (Vec::new(), Vec::new());
    for (tag, usage) in summary.usage.iter().filter(|(tag, _)| !summary.everyday_tags.contains(tag)) {
        if is_zero(usage.available) {
            impossible.push(tag.clone());
        } else if is_zero(usage.played) {
            unplayed.push(tag.clone());
        }
    }
    let sentences = sample.rules.set().sides.iter().flat_map(|side| &side.sentences);
    let endings = sentences.filter(|sentence| matches!(sentence.tree().clause, Clause::End { .. }));
    let mut unused = Vec::from_iter(endings.map(|sentence| sentence.name().to_owned()));
    unused.retain(|name| !summary.endings.contains_key(name));
    unused.sort();
    unused.dedup();
    let kinds = [ConcernKind::RuleNeverPossible, ConcernKind::RuleNeverPlayed, ConcernKind::RuleNeverEnds];
    kinds.into_iter().zip([impossible, unplayed, unused]).filter_map(|(kind, names)| kind.about_all(names)).collect()
}

/// An ending that chess lacks, or else a special move that comes up in most games.
fn deciding_rules(summary: &SampleSummary, tally: &SampleTally) -> Vec<Concern> {
    let ends_most = tally.picks.iter().find_map(|(criterion, _)| {
        let Criterion::ShortestEndedBy(name) = criterion else { return None };
        let rate = estimate(tally.rate(&Figure::EndedBy(name.clone()))).filter(|rate| rate.low > DECIDING)?;
        Some(ConcernKind::RuleEndsMostGames.about(name, rate))
    });
    let wins = summary.usage.iter().filter_map(|(tag, usage)| {
        let score = usage.players_score.filter(|score| score.low > DECIDING)?;
        (usage.played?.low > 0.5).then(|| ConcernKind::RuleWinsForItsPlayer.about(tag, score))
    });
    ends_most.map_or_else(|| wins.collect(), |concern| vec![concern])
}

/// One that most games open with, or that scores clearly better for its side than each other common one.
fn first_move(summary: &SampleSummary, tally: &SampleTally) -> Option<Concern> {
    let moves = &summary.first_moves;
    let commonest = moves.first().filter(|_| tally.starts.entries().len() == 1)?;
    if commonest.share.low > DOMINANT_SHARE {
        return Some(ConcernKind::CommonFirstMove.about(&commonest.san, commonest.share));
    }
    let is_blacks = commonest.san.starts_with('…');
    let score = |index: usize| moves[index].white_score.map(|score| if is_blacks { 1.0 - score } else { score });
    let beats_all = |&own: &usize| (0..moves.len()).all(|other| other == own || score(own).low > score(other).high);
    let best = (0..moves.len()).find(beats_all).filter(|_| moves.len() > 1)?;
    Some(ConcernKind::StrongFirstMove.about(&moves[best].san, score(best)))
}

/// Each as `white rook a1`.
fn idle_pieces(sample: &Sample, tally: &SampleTally) -> Option<Concern> {
    let idle = tally
        .pieces_moved
        .iter()
        .filter(|(_, moved)| moved.count >= FEWEST_GAMES && **moved == Moments::repeated(0, moved.count));
    let names = idle.map(|(&(square, color, piece), _)| {
        format!("{} {} {square}", ["white", "black"][color], sample.rules.general().name(piece))
    });
    ConcernKind::PieceNeverMoves.about_all(names.collect())
}
