//! Castling, which in chess is the Chess960 rule with the pieces on their usual squares.

use rulesmith_rules::{File, Piece, Square};

use super::{Board, Model, Motion, Turn, own_rank};

impl Model {
    /// Whether the king ends in check is left to the caller, as for any other move.
    pub(super) fn castling_moves(&self, board: &Board) -> Vec<Turn> {
        if board.fullmove_number < self.side(board.turn).castling.from_move {
            return Vec::new();
        }
        let rooks = board.castling_rooks.into_iter().filter(|&rook| own_rank(rook, board.turn) == 1);
        rooks.filter_map(|rook| self.castle(board, rook)).collect()
    }

    fn castle(&self, board: &Board, rook: Square) -> Option<Turn> {
        let color = board.turn;
        let king = board.king(color);
        let files = if rook.file() > king.file() { [File::G, File::F] } else { [File::C, File::D] };
        let [king_to, rook_to] = files.map(|file| Square::new(file, king.rank()));

        let is_free = |square| square == king || square == rook || board.at(square).is_none();
        let is_clear = walk(king, king_to).chain(walk(rook, rook_to)).all(is_free);
        let mut crossed = walk(king, king_to).filter(|&square| square != king_to);
        if !is_clear || self.in_check(board, color) || crossed.any(|square| self.is_attacked(board, square, !color)) {
            return None;
        }

        let mut turn = Turn::begin(board, Piece::King, king, king_to, Motion::Castling(rook));
        turn.after.put(king, None);
        turn.after.put(rook, None);
        turn.after.put(king_to, Some((color, Piece::King)));
        turn.after.put(rook_to, Some((color, Piece::Rook)));
        turn.after.forfeit_castling(color);
        Some(turn)
    }
}

/// The squares of a rank from one to another, with both ends.
fn walk(a: Square, b: Square) -> impl Iterator<Item = Square> {
    (a.min(b) as usize..=a.max(b) as usize).map(Square::index)
}
