//! Why a move is or is not legal, as plain data.

use crate::board::Diagram;
use crate::board::grid::Square;

/// The answer to why a move is or is not legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explained {
    /// Whether it is.
    pub legal: bool,
    /// The rule that refuses it, or the first tag of a legal move. This is the name of a sentence, a tag or a key, or
    /// else a rule of chess: `movement`, `check`, `castling`, `promotion` or the reason that the game has ended.
    pub rule: Option<String>,
    /// The reason, in words that could follow "because".
    pub because: String,
    /// The squares that the reason is about.
    pub squares: Vec<Square>,
    /// Each attack that the reason names, as the attacker's square and then the attacked one.
    pub attacks: Vec<[Square; 2]>,
    /// If a condition of the rule decided, what was so, such as "the player is in check before the move". It names no
    /// square of the position and no colour, so refusals with one cause have the same.
    pub condition: Option<String>,
    /// Whether the squares and the attacks are those of the position that the move would make.
    pub is_after_move: bool,
}

/// A move that a clause would give, but for one of its conditions.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearMiss {
    /// The name of the clause.
    pub clause: String,
    /// The move.
    pub uci: String,
    /// The pieces as it would leave them.
    pub after: Diagram,
    /// Why it is not legal.
    pub refusal: Explained,
}
