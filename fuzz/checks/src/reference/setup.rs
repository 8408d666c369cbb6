//! Which setups are positions.

use rulesmith_rules::{Color, File, Piece, Setup, Square};

use super::{Board, Model, forward, own_rank};

/// Why a setup is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A side has not exactly one king.
    Kings,
    /// A pawn stands on rank 1 or 8.
    PawnOnEdge,
    /// The side that is not to move is in check.
    OppositeCheck,
    /// A castling right lacks its king or its rook, or shares its side of the king with another.
    Castling,
    /// No double step explains the en passant square.
    EnPassant,
}

impl Model {
    /// The position that a setup stands for, without the rights that nobody could use.
    pub fn accept(&self, setup: &Setup) -> Result<Board, Fault> {
        let mut board = Board::unchecked(setup);
        board.fullmove_number = board.fullmove_number.max(1);
        for color in Color::ALL {
            if board.squares_of(color, Piece::King).count() != 1 {
                return Err(Fault::Kings);
            }
            if board.squares_of(color, Piece::Pawn).any(|square| matches!(own_rank(square, color), 1 | 8)) {
                return Err(Fault::PawnOnEdge);
            }
            if !self.side(color).castling.allowed {
                board.forfeit_castling(color);
            }
        }
        if self.in_check(&board, !board.turn) {
            return Err(Fault::OppositeCheck);
        }
        if !board.castling_rooks.into_iter().all(|rook| self.is_castling_right(&board, rook)) {
            return Err(Fault::Castling);
        }
        if board.en_passant.is_some_and(|square| !self.is_explained(&board, square)) {
            return Err(Fault::EnPassant);
        }
        self.drop_idle_en_passant(&mut board);
        Ok(board)
    }

    fn is_castling_right(&self, board: &Board, rook: Square) -> bool {
        let Some((color, Piece::Rook)) = board.at(rook) else { return false };
        let king = board.king(color);
        let shares_the_side = |other: Square| other.rank() == rook.rank() && (other < king) == (rook < king);
        own_rank(rook, color) == 1
            && own_rank(king, color) == 1
            && (self.is_chess960() || (king.file() == File::E && matches!(rook.file(), File::A | File::H)))
            && board.castling_rooks.into_iter().all(|other| other == rook || !shares_the_side(other))
    }

    fn is_explained(&self, board: &Board, square: Square) -> bool {
        let color = !board.turn;
        let (Some(origin), Some(beyond)) =
            (square.try_offset(0, -forward(color)), square.try_offset(0, forward(color)))
        else {
            return false;
        };
        board.at(beyond) == Some((color, Piece::Pawn))
            && board.at(origin).is_none()
            && self.side(color).pawn.double_step_ranks.contains(&own_rank(origin, color))
            && !self.blocks(board, square, (color, Piece::Pawn))
    }
}
