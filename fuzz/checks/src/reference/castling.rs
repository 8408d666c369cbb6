//! Castling, which in chess is the Chess960 rule with the pieces on their usual squares.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, File, Piece, Square};

use super::{Board, Model, Motion, Turn};

impl Model {
    /// Whether the king ends in check is left to the caller, as for any other move.
    pub(super) fn castling_moves(&self, board: &Board) -> Vec<Turn> {
        if board.fullmove_number < self.side(board.turn).castling.from_move {
            return Vec::new();
        }
        self.castling_rights(board, board.turn).into_iter().filter_map(|rook| self.castle(board, rook)).collect()
    }

    /// The rights on the rank where `color` castles, but for the enemy's if that castles there too.
    pub(super) fn castling_rights(&self, board: &Board, color: Color) -> BitBoard {
        let enemys = self.army(!color).castling_rank & board.occupied_by(!color);
        (board.castling_rooks & self.army(color).castling_rank) - enemys
    }

    pub(super) fn forfeit_castling(&self, board: &mut Board, color: Color) {
        board.castling_rooks -= self.castling_rights(board, color);
    }

    /// Whether the king and its partners may start on any files.
    pub fn castles_from_any_file(&self) -> bool {
        self.is_chess960() || !self.is_narrow
    }

    /// The king on the e-file of its rank, or if it may start on any file, the only one on that rank.
    pub(super) fn castling_king(&self, board: &Board, color: Color) -> Option<Square> {
        let mut at_home =
            board.squares_of(color, self.king(color)).filter(|&king| self.army(color).castling_rank.has(king));
        if self.castles_from_any_file() {
            at_home.next().filter(|_| at_home.next().is_none())
        } else {
            at_home.find(|king| king.file() == File::E)
        }
    }

    /// The new squares of the king and of its partner, which lands on its inner side.
    pub fn landings(&self, color: Color, king: Square, rook: Square) -> Option<[Square; 2]> {
        let [queenside, kingside] = self.army(color).castling_files?;
        let (file, inward) = if rook.file() > king.file() { (kingside, -1) } else { (queenside, 1) };
        let king_to = Square::new(file, king.rank());
        Some([king_to, king_to.try_offset(inward, 0)?])
    }

    /// Takes its rights from a side whose castling king has moved, has gone, or has been joined by another.
    pub(super) fn end_rights_with_king(&self, before: &Board, after: &mut Board) {
        for color in Color::ALL {
            if !self.castling_rights(after, color).is_empty()
                && self.castling_king(after, color) != self.castling_king(before, color)
            {
                self.forfeit_castling(after, color);
            }
        }
    }

    fn castle(&self, board: &Board, rook: Square) -> Option<Turn> {
        let color = board.turn;
        let king = self.castling_king(board, color)?;
        let [king_to, rook_to] = self.landings(color, king, rook)?;

        let is_free = |square| square == king || square == rook || board.at(square).is_none();
        let is_clear = walk(king, king_to).chain(walk(rook, rook_to)).all(is_free);
        let would_be_in_check = |square| {
            let mut midway = board.clone();
            midway.put(king, None);
            midway.put(square, Some((color, Piece::King)));
            self.in_check(&midway, color)
        };
        let mut crossed = walk(king, king_to).filter(|&square| square != king_to);
        if !is_clear || self.in_check(board, color) || crossed.any(would_be_in_check) {
            return None;
        }

        let mut turn = Turn::begin(board, Piece::King, king, king_to, Motion::Castling(rook));
        turn.after.put(king, None);
        turn.after.put(rook, None);
        turn.after.put(king_to, Some((color, Piece::King)));
        turn.after.put(rook_to, Some((color, Piece::Rook)));
        self.forfeit_castling(&mut turn.after, color);
        Some(turn)
    }
}

/// The squares of a rank from one to another, with both ends.
pub(super) fn walk(a: Square, b: Square) -> impl Iterator<Item = Square> {
    (a.min(b) as usize..=a.max(b) as usize).map(Square::index)
}
