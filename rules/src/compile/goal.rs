//! The squares on which a king wins.

use super::layout::bitboards::Board;
use super::layout::{BitBoard, Color, Piece, Square, WIDE, from_grid};
use super::movement::Movement;
use crate::spec::RuleSet;

/// One colour's.
#[derive(Clone, Debug)]
pub(crate) struct KingGoal {
    pub squares: BitBoard,
    king: Piece,
    /// The squares that are no, one, two and more king's moves away on an empty board.
    pub rings: [BitBoard; 8],
}

impl KingGoal {
    pub fn new(set: &RuleSet, color: Color, king: Piece, movement: &Movement) -> Self {
        let own = set.side(color).goal.squares().into_iter().map(|square| set.board.size().relative(square, color));
        let squares = from_grid(own.collect());
        let (mut inside, mut ring) = (BitBoard::EMPTY, squares);
        let rings = [(); 8].map(|()| {
            inside |= ring;
            let leads_in = |&from: &Square| !movement.steps(king, from, BitBoard::EMPTY).is_disjoint(inside);
            let next = if ring.is_empty() { ring } else { (!inside).into_iter().filter(leads_in).collect() };
            std::mem::replace(&mut ring, next)
        });
        Self { squares, king, rings }
    }

    #[inline]
    pub fn is_reached(&self, board: &Board, color: Color) -> bool {
        !self.squares.is_disjoint(board.pieces(color, if WIDE { self.king } else { Piece::King }))
    }

    /// The moves that the nearest of `kings` needs, if fewer than `limit`.
    #[inline(always)]
    pub fn distance(&self, kings: BitBoard, limit: usize) -> Option<usize> {
        self.rings[..limit].iter().position(|ring| !ring.is_disjoint(kings))
    }
}
