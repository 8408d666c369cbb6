//! Puzzles and endings that the caller has solved. A [`Sample`](crate::Sample) carries them, and the report shows them.
//!
//! Build each by filling in its default.

use serde::{Deserialize, Serialize};

/// A position with one winning move.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The name of the rule set.
    pub rules: String,
    /// The position, with the solver to move.
    pub fen: String,
    /// The solver's moves and the replies between them, in UCI notation.
    pub solution: Vec<String>,
    /// The number of the solver's moves that end the game, if the solution does.
    pub mate: Option<u32>,
    /// The names of the rules that the solution uses.
    pub tags: Vec<String>,
    /// What chess says of the same position, if that is something else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chess: Option<ChessAnswer>,
}

/// How chess differs on a [`Puzzle`].
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[serde(rename_all = "kebab-case")]
pub enum ChessAnswer {
    /// In chess this other move wins, which is given in SAN.
    OtherMove(String),
    /// In chess no winning move was found.
    NoWin,
}

/// The small endings of one rule set.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Endings {
    /// The name of the rule set.
    pub rules: String,
    /// Those that were solved, in the order in which to show them.
    pub solved: Vec<Ending>,
    /// A sentence or two on what was left out, and on the budget. May be empty.
    pub note: String,
}

/// All the positions of some material, solved exactly.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// White's pieces and then Black's, such as `KRvK`.
    pub material: String,
    /// Under the rule set.
    #[serde(flatten)]
    pub results: EndingResults,
    /// Of the same material in chess, if it was solved there too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chess: Option<EndingResults>,
}

/// How the legal positions with White to move end for White, with best play.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EndingResults {
    /// All of them.
    pub positions: u64,
    /// Those that White wins.
    pub wins: u64,
    /// Those that are drawn.
    pub draws: u64,
    /// Those that White loses.
    pub losses: u64,
    /// White's slowest win, if there is a win.
    pub longest: Option<LongestWin>,
}

/// A win against the longest defence.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LongestWin {
    /// Where it starts.
    pub fen: String,
    /// All its moves, in UCI notation.
    pub moves: Vec<String>,
}
