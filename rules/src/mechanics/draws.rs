//! `[draws]`: repetition and the quiet-move rule; and positions that nobody can win.

use cozy_chess::{BitBoard, Color, Piece};

use super::Mechanic;
use super::goal::Stalemate;
use crate::board::at_most_one;
use crate::position::Position;
use crate::ruleset::{Explanation, Fault, Key};

/// The table `[draws]`, which holds for both colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draws {
    /// A position that has arisen this many times is a draw. At least 2.
    pub repetitions: u32,
    /// The game is drawn when the halfmove clock reaches this. At least 1.
    pub quiet_plies: u32,
}

impl Default for Draws {
    fn default() -> Self {
        Self { repetitions: 3, quiet_plies: 100 }
    }
}

impl Mechanic for Draws {
    fn table(&self) -> &'static str {
        "draws"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![("repetitions", &mut self.repetitions), ("quiet_plies", &mut self.quiet_plies)]
    }

    fn settle(&mut self) -> Result<(), Fault> {
        Fault::unless(self.repetitions >= 2, "repetitions", "must be at least 2")?;
        Fault::unless(self.quiet_plies >= 1, "quiet_plies", "must be at least 1")
    }

    fn explain(&self, out: &mut Explanation) {
        let Self { repetitions, quiet_plies } = *self;
        if repetitions != Self::default().repetitions {
            out.rules.push(format!("The game is drawn when a position has arisen {repetitions} times."));
        }
        if quiet_plies != Self::default().quiet_plies {
            out.rules.push(format!("The game is drawn after {quiet_plies} plies without a capture or a pawn's move."));
        }
    }
}

/// Whether the material leaves no win possible.
#[inline]
pub(crate) fn is_insufficient_material(position: &Position<'_>) -> bool {
    let (rules, board) = (position.rules(), position.board());
    let (knights, bishops) = (board.kind(Piece::Knight), board.kind(Piece::Bishop));
    let others = board.occupied() - board.kind(Piece::King);
    if others != knights | bishops || Color::ALL.iter().any(|&color| rules.side(color).goal.exists()) {
        return false;
    }
    let minors_cannot_win = |&color: &Color| {
        rules.set().side(color).goal.stalemate == Stalemate::Draw && rules.side(color).movement.has_orthodox_minors()
    };
    let lone_knight = others == knights && at_most_one(knights);
    let bishops_on_one_color =
        others == bishops && (bishops.is_subset(BitBoard::LIGHT_SQUARES) || bishops.is_subset(BitBoard::DARK_SQUARES));
    others.is_empty() || (lone_knight || bishops_on_one_color) && Color::ALL.iter().all(minors_cannot_win)
}
