//! What the solver finds, as plain data.

use std::fmt;

use rulesmith_rules::{Color, Reason};
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;

/// The percentage of an ending's positions that must share a result for that to be its verdict.
const DECISIVE_PERCENT: u64 = 95;

/// Several endings under one rule set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Endings {
    /// Those in which White is the side named first.
    pub endings: Vec<Ending>,
    /// Those in which Black is. An overview lists one only if its answer is not the same as White's.
    pub black_endings: Vec<Ending>,
    /// Those that have no answer. An overview lists Black's only if the reason is not the same as for White's.
    pub left_out: Vec<LeftOut>,
    /// What is taken for granted under these rules, a sentence each.
    pub assumptions: Vec<String>,
}

/// One ending, over its legal positions in which the side named first is to move. All is from that side's view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// Such as `KQvKR`.
    pub material: String,
    /// How many such positions there are, mirror images included.
    pub positions: u64,
    /// Those in which it can force more than half a point.
    pub wins: u64,
    /// Those in which neither side can.
    pub draws: u64,
    /// Those in which its opponent can.
    pub losses: u64,
    /// What those counts come to.
    pub verdict: Verdict,
    /// Its slowest win, if it can force the game to end in one.
    pub longest: Option<LongestWin>,
    /// The same ending in chess. Only an overview has it, and only for the pieces of chess.
    pub chess: Option<InChess>,
}

/// The result that at least 95% of an ending's positions have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The side named first wins.
    Win,
    /// Neither does.
    Draw,
    /// The other side does.
    Loss,
    /// No result is that common.
    Depends,
}

/// A win that takes as long as any, with the best play of both sides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LongestWin {
    /// The moves of both sides. It is 0 if the game is already over.
    pub plies: u32,
    /// The winner's turns among them: the N of "mate in N".
    pub turns: u32,
    /// Where it starts.
    pub fen: String,
    /// In UCI notation.
    pub moves: Vec<String>,
    /// How the game ends, such as `checkmate` or a sentence's name.
    pub reason: String,
    /// Whether the quiet-move rule, which the solver ignores, would end the game before these moves do.
    pub breaks_quiet_move_rule: bool,
}

/// The figures of an [`Ending`] in chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "as in `Ending`")]
pub struct InChess {
    pub positions: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub verdict: Verdict,
    /// The [turns](LongestWin::turns) of the longest win.
    pub longest_turns: Option<u32>,
}

/// An ending without an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// Such as `KQvKR`.
    pub material: String,
    /// Whether the side named first is Black.
    pub is_blacks: bool,
    /// A clause, such as "it has more positions than the budget allows".
    pub why: String,
}

/// How one position ends with the best play of both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The side that gets more than half a point.
    pub winner: Option<Color>,
    /// The moves of both sides until then. `None` for a draw, and for a win that is awarded because play goes on for ever.
    pub plies: Option<u32>,
}

impl Endings {
    /// None yet.
    pub fn new(assumptions: Vec<String>) -> Self {
        Self { assumptions, ..Self::default() }
    }

    /// Adds what the solver has said of the ending in which the side named first is `first`.
    pub fn add(&mut self, material: &str, first: Color, answer: Result<Ending, Refusal>) {
        let is_blacks = first == Color::Black;
        match answer {
            Ok(ending) if is_blacks => self.black_endings.push(ending),
            Ok(ending) => self.endings.push(ending),
            Err(why) => self.left_out.push(LeftOut { material: material.into(), is_blacks, why: why.to_string() }),
        }
    }
}

impl Ending {
    /// Its figures, without the position and the moves of its longest win.
    pub(crate) fn figures(&self) -> InChess {
        let &Self { positions, wins, draws, losses, verdict, .. } = self;
        InChess { positions, wins, draws, losses, verdict, longest_turns: self.longest.as_ref().map(|win| win.turns) }
    }

    /// Whether chess has this ending, with another verdict.
    pub fn changes_verdict(&self) -> bool {
        self.chess.is_some_and(|chess| chess.verdict != self.verdict)
    }

    /// Whether chess has this ending, with any other count or length, or with a mate where this one ends otherwise.
    pub fn differs_from_chess(&self) -> bool {
        let ends_otherwise = self.longest.as_ref().is_some_and(|win| win.reason != Reason::Checkmate.name());
        self.chess.is_some_and(|chess| chess != self.figures() || ends_otherwise)
    }
}

impl Verdict {
    pub(crate) fn of(wins: u64, draws: u64, losses: u64) -> Self {
        let is_decisive = |count: u64| 100 * count >= DECISIVE_PERCENT * (wins + draws + losses);
        let results = [(wins, Self::Win), (draws, Self::Draw), (losses, Self::Loss)];
        results.into_iter().find(|&(count, _)| is_decisive(count)).map_or(Self::Depends, |(_, verdict)| verdict)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::Depends => "depends",
        })
    }
}
