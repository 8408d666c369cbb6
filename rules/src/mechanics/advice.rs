//! Advice: what the mechanics tell a player about its knowledge of chess.

/// How far what is known about playing chess holds under some rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// A guess at how much of the judgement of chess positions carries over, from 0 to [`AKIN`](Self::AKIN).
    pub kinship: i32,
    /// Whether pieces are good to have. If not, no move can be ruled out for losing them, and having to move is
    /// usually a burden.
    pub values_material: bool,
    /// Whether a bare king is beaten by driving it into a corner.
    pub hunts_king: bool,
}

impl Advice {
    /// The kinship of chess, and of rules that no mechanic finds strange.
    pub const AKIN: i32 = 100;

    pub(crate) const CHESS: Self = Self { kinship: Self::AKIN, values_material: true, hunts_king: true };

    /// Lowers the kinship to at most this, if `holds`.
    pub(super) fn estrange(&mut self, holds: bool, kinship: i32) {
        if holds {
            self.kinship = self.kinship.min(kinship);
        }
    }
}
