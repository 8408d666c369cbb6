//! The narrow layout.

#[path = "setup.rs"]
pub mod setup;
#[path = "walk.rs"]
pub mod walk;

use rulesmith_rules::general;
pub use rulesmith_rules::narrow::{BitBoard, Move, Piece, Position, Rules, Scope, Setup, Square};

use super::narrow as layout;

pub fn square(square: general::Square) -> Square {
    square.in_chess().expect("the board is that of chess")
}
