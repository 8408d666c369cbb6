//! Why a move is or is not legal, as plain data.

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
}
