//! The wide layout.

#[path = "setup.rs"]
pub mod setup;
#[path = "walk.rs"]
pub mod walk;

pub use rulesmith_rules::wide::{BitBoard, Move, Piece, Position, Rules, Scope, Setup, Square};

use super::wide as layout;

pub fn square(square: Square) -> Square {
    square
}
