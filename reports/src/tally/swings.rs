//! Lead changes and comebacks, from the scores that the players gave their moves.

use rulesmith_rules::{Color, GameRecord, GameResult};

use crate::stats::Merge;

/// A side leads when it is this many centipawns ahead.
const LEAD: u16 = 100;
/// A win is a comeback if the winner was once this many centipawns behind.
pub(super) const BEHIND: u16 = 200;

/// How the advantage moved in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Swings {
    pub lead_changes: u64,
    /// The most that the winner was behind, in centipawns. A draw has no winner.
    pub winners_deficit: Option<u16>,
}

/// One game's result and its scores for White, in a byte each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScorePath {
    pub result: GameResult,
    scores: Box<[i8]>,
}

impl ScorePath {
    /// The centipawns in one step. The range is then ten pawns to either side.
    const STEP: i16 = 8;

    /// A game without scores has none.
    pub fn new(result: GameResult, scores: &[i16]) -> Option<Self> {
        let in_steps = |score: &i16| (score / Self::STEP).clamp((-i8::MAX).into(), i8::MAX.into()) as i8;
        (!scores.is_empty()).then(|| Self { result, scores: scores.iter().map(in_steps).collect() })
    }

    pub fn scores(&self) -> impl Iterator<Item = i8> {
        self.scores.iter().copied()
    }
}

/// A repeated game counts once.
impl Merge for ScorePath {
    fn absorb(&mut self, other: Self) {
        if other < *self {
            *self = other;
        }
    }
}

impl Swings {
    /// There are none to tell in a game without scores.
    pub fn of(record: &GameRecord) -> Option<Self> {
        (!record.scores.is_empty()).then(|| Self::from_scores(&record.scores, record.outcome.result.winner()))
    }

    fn from_scores(scores: &[i16], winner: Option<Color>) -> Self {
        let mut leaders: Vec<Color> = advantages(scores).filter(|&(_, by)| by >= LEAD).map(|(side, _)| side).collect();
        leaders.dedup();
        let deficit = |winner| advantages(scores).filter(|&(side, _)| side != winner).map(|(_, by)| by).max();
        Self {
            lead_changes: leaders.len().saturating_sub(1) as u64,
            winners_deficit: winner.map(|winner| deficit(winner).unwrap_or(0)),
        }
    }
}

/// Who is ahead and by how much, wherever both players agree. One shallow search alone is often wrong for a move.
fn advantages(scores: &[i16]) -> impl Iterator<Item = (Color, u16)> {
    scores.windows(2).filter(|both| both[0].signum() == both[1].signum()).map(|both| {
        let side = if both[0] > 0 { Color::White } else { Color::Black };
        (side, both[0].unsigned_abs().min(both[1].unsigned_abs()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_changes_only_when_it_passes_to_the_other_side() {
        let scores = [150, 150, 0, 120, 130, -250, -300, -20, 400, 500];
        let swings = Swings::from_scores(&scores, Some(Color::White));
        assert_eq!(swings, Swings { lead_changes: 2, winners_deficit: Some(250) });
    }

    #[test]
    fn one_players_passing_opinion_is_no_swing() {
        let swings = Swings::from_scores(&[150, 150, -900, 150, 150], Some(Color::White));
        assert_eq!(swings, Swings { lead_changes: 0, winners_deficit: Some(0) });
    }
}
