//! Squares, kinds, ways of moving and results, on any board: what rules are written about.

pub(crate) mod betza;
mod diagram;
pub(crate) mod grid;
mod kind;
mod outcome;
mod size;

use cozy_chess::Piece;

pub(crate) use self::diagram::color_of;
pub use self::diagram::{Diagram, Figure};
pub use self::kind::{KindName, Letter};
pub use self::outcome::{GameResult, Outcome, Reason};
pub use self::size::Size;

/// The kinds of chess other than the pawn and the king.
pub const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
