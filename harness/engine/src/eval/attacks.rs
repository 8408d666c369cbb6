//! What the pieces of a position attack. Most rule sets leave that as it is in chess, and then the code that reads it is
//! compiled once more without a look at the rules.

use std::ops::Deref;

use super::layout::{
    BitBoard, Color, File, Piece, Position, Square, get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves,
};

/// A position, whose rules have [orthodox attacks](super::layout::Rules::has_orthodox_attacks) if it is `ORTHODOX`.
#[derive(Clone, Copy)]
pub struct Attacks<'p, const ORTHODOX: bool>(pub &'p Position<'p>);

impl<const ORTHODOX: bool> Attacks<'_, ORTHODOX> {
    #[inline(always)]
    pub fn pawn_attacks(self, color: Color) -> BitBoard {
        if ORTHODOX { diagonally_ahead(self.pieces(color, Piece::Pawn), color) } else { self.0.pawn_attacks(color) }
    }

    /// Calls `visit` with what each piece of a colour and a kind other than the pawn attacks.
    #[inline(always)]
    pub fn each_reach(self, color: Color, piece: Piece, mut visit: impl FnMut(BitBoard)) {
        if !ORTHODOX {
            return self.0.each_reach(color, piece, visit);
        }
        for square in self.pieces(color, piece) {
            visit(self.origins(color, piece, square));
        }
    }

    /// The squares from which such a piece would attack `square`.
    #[inline(always)]
    pub fn origins(self, color: Color, piece: Piece, square: Square) -> BitBoard {
        let occupied = self.occupied();
        match piece {
            _ if !ORTHODOX || piece == Piece::Pawn => self.rules().origins(color, piece, square, occupied),
            Piece::Knight => get_knight_moves(square),
            Piece::Bishop => get_bishop_moves(square, occupied),
            Piece::Rook => get_rook_moves(square, occupied),
            Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
            _ => get_king_moves(square),
        }
    }
}

impl<'p, const ORTHODOX: bool> Deref for Attacks<'p, ORTHODOX> {
    type Target = Position<'p>;

    #[inline(always)]
    fn deref(&self) -> &Position<'p> {
        self.0
    }
}

#[inline(always)]
fn diagonally_ahead(pawns: BitBoard, color: Color) -> BitBoard {
    let beside = (pawns - File::H.bitboard()).0 << 1 | (pawns - File::A.bitboard()).0 >> 1;
    BitBoard(if color == Color::White { beside << File::NUM } else { beside >> File::NUM })
}
