//! How games end.

use std::fmt;

use cozy_chess::Color;

use crate::mechanics::{draws, goal};
use crate::moves::Move;
use crate::position::Position;

/// How a game's point is shared, in quarters. It prints as in PGN: `1-0`, `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GameResult {
    white_quarters: u8,
}

/// By White's quarters.
const RESULTS: [&str; 5] = ["0-1", "1/4-3/4", "1/2-1/2", "3/4-1/4", "1-0"];

impl GameResult {
    /// Half a point each.
    pub const DRAW: Self = Self { white_quarters: 2 };

    /// The whole point for `color`.
    #[inline]
    pub const fn win_for(color: Color) -> Self {
        Self { white_quarters: if matches!(color, Color::White) { 4 } else { 0 } }
    }

    /// Reads a result as it prints.
    pub fn parse(text: &str) -> Option<Self> {
        RESULTS.iter().position(|&result| result == text).map(|quarters| Self { white_quarters: quarters as u8 })
    }

    /// The quarter points of `color`, from 0 to 4.
    #[inline]
    pub const fn quarters(self, color: Color) -> u8 {
        if matches!(color, Color::White) { self.white_quarters } else { 4 - self.white_quarters }
    }

    /// The side that got more than half a point.
    pub fn winner(self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.quarters(color) > 2)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(RESULTS[self.white_quarters as usize])
    }
}

/// Why a game ended. It prints as its name in JSON, such as `quiet-moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// A king reached a square that wins.
    KingGoal,
    /// No legal move, in check.
    Checkmate,
    /// No legal move, not in check.
    Stalemate,
    /// Nobody can win with what is left.
    InsufficientMaterial,
    /// The position has arisen `draws.repetitions` times.
    Repetition,
    /// The halfmove clock has reached `draws.quiet_plies`.
    QuietMoves,
    /// Whoever ran the game stopped it for its length. No rule gives this reason, or any that follows.
    MoveLimit,
    /// A player gave up.
    Resignation,
    /// A player ran out of time.
    Time,
    /// The players agreed on the result.
    Agreement,
    /// An arbiter or a program judged the position.
    Adjudication,
    /// A player left, or broke a rule.
    Forfeit,
}

const REASONS: [(Reason, &str); 12] = [
    (Reason::KingGoal, "king-goal"),
    (Reason::Checkmate, "checkmate"),
    (Reason::Stalemate, "stalemate"),
    (Reason::InsufficientMaterial, "insufficient-material"),
    (Reason::Repetition, "repetition"),
    (Reason::QuietMoves, "quiet-moves"),
    (Reason::MoveLimit, "move-limit"),
    (Reason::Resignation, "resignation"),
    (Reason::Time, "time"),
    (Reason::Agreement, "agreement"),
    (Reason::Adjudication, "adjudication"),
    (Reason::Forfeit, "forfeit"),
];

impl Reason {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        REASONS[self as usize].1
    }

    /// The reason with this [`name`](Self::name).
    pub fn parse(name: &str) -> Option<Self> {
        REASONS.iter().find(|(_, known)| *known == name).map(|(reason, _)| *reason)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Who got what.
    pub result: GameResult,
    /// Why.
    pub reason: Reason,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", self.result, self.reason)
    }
}

/// [`outcome`](Self::outcome) is the whole ruling. Its three steps are public too, for a search that lists the moves
/// anyway and keeps its own history.
impl Position<'_> {
    /// How the game has ended, given that this position has arisen `occurrences` times, this time included.
    /// [`Game::outcome`](crate::Game::outcome) does that counting.
    pub fn outcome(&self, occurrences: u32) -> Option<Outcome> {
        self.sudden_outcome()
            .or_else(|| (self.count_moves() == 0).then(|| self.outcome_without_moves()))
            .or_else(|| self.outcome_despite_moves(occurrences))
    }

    /// An ending that comes before all others and leaves nobody a legal move.
    #[inline]
    pub fn sudden_outcome(&self) -> Option<Outcome> {
        goal::winner(self).map(|winner| Outcome { result: GameResult::win_for(winner), reason: Reason::KingGoal })
    }

    /// Whether a legal move wins by a [sudden outcome](Self::sudden_outcome).
    #[inline]
    pub fn wins_suddenly(&self, mv: Move) -> bool {
        goal::reaches_goal(self, mv)
    }

    /// The ending if the side to move turns out to have no legal move.
    #[inline]
    pub fn outcome_without_moves(&self) -> Outcome {
        let mover = !self.turn();
        if self.in_check() {
            Outcome { result: GameResult::win_for(mover), reason: Reason::Checkmate }
        } else {
            Outcome { result: self.rules().set().side(mover).goal.stalemate.result(mover), reason: Reason::Stalemate }
        }
    }

    /// An ending that holds although the side to move has a legal move.
    #[inline]
    pub fn outcome_despite_moves(&self, occurrences: u32) -> Option<Outcome> {
        let limits = &self.rules().set().draws;
        let reason = if draws::is_insufficient_material(self) {
            Reason::InsufficientMaterial
        } else if occurrences >= limits.repetitions {
            Reason::Repetition
        } else if self.halfmove_clock() >= limits.quiet_plies {
            Reason::QuietMoves
        } else {
            return None;
        };
        Some(Outcome { result: GameResult::DRAW, reason })
    }
}
