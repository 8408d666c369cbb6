//! Results, and the reasons for them.

use std::fmt;

use cozy_chess::Color;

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
        Self::with_quarters(color, 4)
    }

    #[inline]
    pub(crate) const fn with_quarters(color: Color, quarters: u8) -> Self {
        Self { white_quarters: if matches!(color, Color::White) { quarters } else { 4 - quarters } }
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
    /// A king was captured or destroyed.
    KingLost,
    /// A side gave the number of checks that wins.
    Checks,
    /// A side has none left of the pieces that count.
    Extinction,
    /// The last word equalled a win.
    Equalled,
    /// No legal move, in check.
    Checkmate,
    /// No legal move, not in check.
    Stalemate,
    /// A side has only its king left.
    BareKing,
    /// Nobody can win with what is left.
    InsufficientMaterial,
    /// The position has arisen `draws.repetitions` times.
    Repetition,
    /// The halfmove clock has reached `draws.quiet_plies`.
    QuietMoves,
    /// Whoever ran the game stopped it for its length. No rule gives this reason, or the next five.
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
    /// A sentence ended the game. [`Position::reason_name`](crate::Position::reason_name) gives its name.
    Sentence,
    /// The position has [more ways of choosing than can be listed](crate::Position::check_limits). This is a fault of
    /// the rules, and the result means nothing.
    TooManyChoices,
    /// A side gave check with every move of a repetition.
    PerpetualCheck,
}

const REASONS: [(Reason, &str); 20] = [
    (Reason::KingGoal, "king-goal"),
    (Reason::KingLost, "king-lost"),
    (Reason::Checks, "checks"),
    (Reason::Extinction, "extinction"),
    (Reason::Equalled, "equalled"),
    (Reason::Checkmate, "checkmate"),
    (Reason::Stalemate, "stalemate"),
    (Reason::BareKing, "bare-king"),
    (Reason::InsufficientMaterial, "insufficient-material"),
    (Reason::Repetition, "repetition"),
    (Reason::QuietMoves, "quiet-moves"),
    (Reason::MoveLimit, "move-limit"),
    (Reason::Resignation, "resignation"),
    (Reason::Time, "time"),
    (Reason::Agreement, "agreement"),
    (Reason::Adjudication, "adjudication"),
    (Reason::Forfeit, "forfeit"),
    (Reason::Sentence, "sentence"),
    (Reason::TooManyChoices, "too-many-choices"),
    (Reason::PerpetualCheck, "perpetual-check"),
];

impl Reason {
    /// Its name in JSON. For [`Sentence`](Self::Sentence) this is `sentence`, where JSON has the sentence's own name.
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
