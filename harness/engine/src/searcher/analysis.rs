//! The best lines of a position.

use rulesmith_rules::Move;

/// What [`Searcher::analyse`](crate::Searcher::analyse) has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best first. Each starts with another move, so there are none if no move is legal.
    pub lines: Vec<Line>,
    /// The iteration that found them all.
    pub depth: u32,
    /// The moves that the search has made.
    pub nodes: u64,
}

/// A move, and the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// At least one.
    pub moves: Vec<Move>,
    /// For the side to move, on the scale of [`GameRecord::scores`](rulesmith_rules::GameRecord::scores).
    pub score: i16,
    /// If the score is a forced result, the moves that the winner needs. They are negative if the side to move loses.
    pub mate: Option<i32>,
}
