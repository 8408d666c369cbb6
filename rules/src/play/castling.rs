//! Who may still castle. One procedure serves chess and Chess960.

use super::layout::bitboards::{Board, at_most_one};
use super::layout::compile::Rules;
use super::layout::{BitBoard, Color, File, Square, WIDE};

/// The king that `color` would castle with: its only one on the rank for that. In chess it must be on the e-file.
#[inline]
pub(crate) fn king(rules: &Rules, board: &Board, color: Color) -> Option<Square> {
    let files = if WIDE || rules.is_chess960() { BitBoard::FULL } else { File::E.bitboard() };
    let kings = board.pieces(color, rules.king(color)) & rules.side(color).castling.rank.bitboard() & files;
    kings.next_square().filter(|_| at_most_one(kings))
}

/// Which of the `rooks` keep their right on `board`, once pieces have left, reached or been changed on the
/// `disturbed` squares.
#[inline]
pub(super) fn remaining_rights(rules: &Rules, board: &Board, rooks: BitBoard, disturbed: BitBoard) -> BitBoard {
    let rank = |color| rules.side(color).castling.rank.bitboard();
    if rooks.is_empty() || disturbed.is_disjoint(rank(Color::White) | rank(Color::Black)) {
        return rooks;
    }
    let has_stayed = |&color: &Color| king(rules, board, color).is_some_and(|king| !disturbed.has(king));
    Color::ALL
        .into_iter()
        .filter(has_stayed)
        .fold(BitBoard::EMPTY, |all, color| all | (rooks - disturbed) & board.color(color))
}
