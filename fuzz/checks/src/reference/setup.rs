//! Which setups are positions.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, File, Piece, Setup, Square};
use rulesmith_rules::keys::Role;

use super::{Board, Model};

/// Why a setup is not a position. Of several faults, the first in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// A piece stands off the board or on a hole, its kind is not in the game, or no hand could hold it.
    Piece,
    /// A side's kings do not fit their role.
    Kings,
    /// A pawn stands on its last rank, or on its first where it may not.
    PawnOnEdge,
    /// A side has given more checks than win.
    Checks,
    /// The side that is not to move is in check.
    OppositeCheck,
    /// A castling right lacks its king or its rook, or shares its side of the king with another.
    Castling,
    /// No double step explains the en passant square, or it is not clear which does.
    EnPassant,
    /// A counter or the step is too high, or a name is not that of a sentence that fits.
    State,
}

impl Model {
    /// The position that a setup stands for, without the rights and counts that nobody could use.
    pub fn accept(&self, setup: &Setup) -> Result<Board, Fault> {
        if !self.has_only_own_pieces(setup) {
            return Err(Fault::Piece);
        }
        let mut board = self.without_unused(self.board(setup));
        let for_both =
            |holds: fn(&Self, &Board, Color) -> bool| Color::ALL.iter().all(|&color| holds(self, &board, color));
        let demands = [
            (Fault::Kings, for_both(Self::kings_fit_role)),
            (Fault::PawnOnEdge, for_both(Self::pawns_may_stand)),
            (Fault::Checks, for_both(Self::checks_are_possible)),
            (Fault::OppositeCheck, self.book.has_sentences() || !self.in_check(&board, !board.turn)),
            (Fault::Castling, board.castling_rooks.into_iter().all(|rook| self.is_castling_right(&board, rook))),
            (Fault::EnPassant, board.en_passant.is_none() || self.en_passant_victim(&board).is_some()),
            (Fault::State, self.state_is_possible(setup, &board)),
        ];
        demands.into_iter().try_for_each(|(fault, is_met)| if is_met { Ok(()) } else { Err(fault) })?;
        self.settle_en_passant(&mut board);
        Ok(board)
    }

    fn has_only_own_pieces(&self, setup: &Setup) -> bool {
        let mut placed = Square::ALL.into_iter().filter_map(|square| Some((square, setup.squares[square as usize]?.1)));
        let mut held =
            setup.hands.iter().flat_map(|hand| Piece::ALL.into_iter().filter(|&piece| hand[piece as usize] > 0));
        placed.all(|(square, piece)| self.squares.has(square) && self.pieces.contains(&piece))
            && held.all(|piece| self.has_hands && self.pieces.contains(&piece) && self.without_plus(piece) == piece)
    }

    fn without_unused(&self, mut board: Board) -> Board {
        board.fullmove_number = board.fullmove_number.max(1);
        board.draw_holder = board.draw_holder.filter(|_| self.has_draw_holder());
        if board.step > 1 {
            (board.en_passant, board.double_stepped) = (None, None);
        }
        for color in Color::ALL {
            let side = self.side(color);
            if !side.castling.allowed || side.king.role == Role::Absent || self.army(color).castling_files.is_none() {
                self.forfeit_castling(&mut board, color);
            }
            if side.check.to_win.is_none() {
                board.checks_given[color as usize] = 0;
            }
        }
        board.promoted &= if self.keeps_promoted() { board.occupied() } else { BitBoard::EMPTY };
        self.close_gates(&mut board);
        board
    }

    fn pawns_may_stand(&self, board: &Board, color: Color) -> bool {
        let lowest = if self.side(color).pawn.first_rank { 1 } else { 2 };
        let may_stand = |square| self.own_rank(square, color) >= lowest && !self.is_barred_last_rank(color, square);
        self.book.has_sentences() || board.squares_of(color, Piece::Pawn).all(may_stand)
    }

    fn checks_are_possible(&self, board: &Board, color: Color) -> bool {
        self.side(color).check.to_win.is_none_or(|to_win| u32::from(board.checks_given[color as usize]) <= to_win)
    }

    fn is_castling_right(&self, board: &Board, rook: Square) -> bool {
        let Some((color, partner)) = board.at(rook) else { return false };
        let Some(king) = self.castling_king(board, color) else { return false };
        let shares_the_side = |other: Square| (other < king) == (rook < king);
        self.army(color).castling_rank.has(rook)
            && self.army(color).partners.contains(&partner)
            && (self.castles_from_any_file() || matches!(rook.file(), File::A | File::H))
            && self.castling_rights(board, color).into_iter().all(|other| other == rook || !shares_the_side(other))
    }
}
