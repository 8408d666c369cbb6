//! A second opinion on the rules: an array board, copy-make, and attacks found by walking.
//!
//! The model follows the text of the rules and shares nothing with the fast code beyond the parsed rule set and
//! the plain types. It has no pins, masks, tables or hashes: a move is legal if the board that it makes is. Keep it
//! that way, because a shortcut that both sides take is a bug that neither can find.

mod attacks;
mod board;
mod castling;
mod constraints;
mod labels;
mod movement;
mod ordinary;
mod outcome;
mod rebirth;
mod san;
mod setup;
mod turn;

use rulesmith_rules::keys::{SideRules, Start};
use rulesmith_rules::{Color, RuleSet, Square};

pub use board::Board;
pub use constraints::meets_constraints;
use movement::Movements;
pub use setup::Fault;
pub use turn::{Formation, Motion, Turn};

/// The rules of one game, read as literally as possible.
#[derive(Clone, Debug)]
pub struct Model {
    set: RuleSet,
    movements: [Movements; 2],
}

impl Model {
    /// The model of a valid rule set.
    pub fn new(set: &RuleSet) -> Self {
        Self { set: set.clone(), movements: Color::ALL.map(|color| Movements::of(set.side(color))) }
    }

    /// The rule set, as it was given.
    pub fn set(&self) -> &RuleSet {
        &self.set
    }

    /// Every legal turn of the side to move, in no particular order.
    pub fn turns(&self, board: &Board) -> Vec<Turn> {
        if self.winner_by_goal(board).is_some() {
            return Vec::new();
        }
        let mut turns = self.ordinary_moves(board);
        turns.extend(self.castling_moves(board));
        turns.retain(|turn| !self.in_check(&turn.after, board.turn));

        let rebirths = self.rebirths(board, &turns);
        turns.retain(|turn| !turn.awaits_rebirth());
        turns.extend(rebirths);

        for turn in &mut turns {
            self.drop_idle_en_passant(&mut turn.after);
        }
        turns
    }

    /// A turn as UCI text.
    pub fn uci(&self, turn: &Turn) -> String {
        turn.uci(self.is_chess960())
    }

    /// A position has an en passant square only if such a capture is legal.
    fn drop_idle_en_passant(&self, board: &mut Board) {
        if board.en_passant.is_none() {
            return;
        }
        let mut captures = self.en_passant_captures(board).into_iter();
        if self.winner_by_goal(board).is_some() || captures.all(|turn| self.in_check(&turn.after, board.turn)) {
            board.en_passant = None;
        }
    }

    fn side(&self, color: Color) -> &SideRules {
        self.set.side(color)
    }

    fn is_chess960(&self) -> bool {
        self.set.start == Start::Chess960
    }
}

/// The rank of a square as `color` counts it, from 1 to 8.
fn own_rank(square: Square, color: Color) -> u32 {
    match color {
        Color::White => 1 + square.rank() as u32,
        Color::Black => 8 - square.rank() as u32,
    }
}

/// The change of rank when a pawn of `color` advances.
fn forward(color: Color) -> i8 {
    match color {
        Color::White => 1,
        Color::Black => -1,
    }
}
