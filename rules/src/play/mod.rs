//! Positions and their moves: listing, making and unmaking them, and how a game ends.
//!
//! There are two generators of moves. The one in `clauses` runs any rules. The one in `masks` takes the rules that
//! are near enough to chess, all of which are narrow, and is several times quicker. Tests hold the two to each other.

mod attacks;
pub(crate) mod castling;
pub(crate) mod clauses;
mod conclude;
mod edit;
mod en_passant;
mod exchange;
pub(crate) mod judge;
mod listing;
mod make;
mod masks;
mod move_set;
mod perft;
mod position;
mod recall;
mod setup;
mod zobrist;

pub use self::listing::Scope;
pub use self::make::Undo;
pub use self::position::Position;
pub use self::setup::Setup;
use super::layout;
