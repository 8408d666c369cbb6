//! The material of a game that the model plays without its interpreter, which has the board and the kinds of chess.

use rulesmith_rules::{BitBoard, Color, Move, Piece, Position, Rank};

use crate::grid::Grid;

/// How many pieces there are of each colour and kind.
pub(super) fn material(position: &Position<'_>) -> [[i32; Piece::NUM]; Color::NUM] {
    Color::ALL.map(|color| Piece::ALL.map(|piece| position.pieces(color, piece).len() as i32))
}

/// Whether a capture, a promotion and a rebirth, each as the rules have it, explain the new material.
pub(super) fn is_accounted_for(position: &Position<'_>, mv: Move, next: &Position<'_>) -> bool {
    let us = position.turn();
    let side = position.rules().set().side(us);
    let takes_own_piece = position.victim(mv).is_some_and(|victim| victim.color == us);
    if takes_own_piece && !side.capture.own_pieces
        || mv.promotion().is_some_and(|piece| !may_promote(position, mv, piece))
    {
        return false;
    }

    let (mut expected, casualties) = (material(position), casualties(position, mv));
    for placed in casualties.into_iter().filter_map(|square| position.piece_on(square)) {
        expected[placed.color as usize][placed.piece as usize] -= 1;
    }
    if let Some(piece) = mv.promotion().filter(|_| !casualties.has(mv.from())) {
        expected[us as usize][Piece::Pawn as usize] -= 1;
        expected[us as usize][piece as usize] += 1;
    }
    let (rebirth, mut reborn) = (&side.rebirth, expected);
    for &spent in rebirth.pieces.iter().filter(|piece| !rebirth.keep.contains(piece)) {
        reborn[us as usize][spent as usize] -= 1;
    }
    reborn[us as usize][rebirth.result as usize] += 1;
    material(next) == expected || rebirth.enabled && material(next) == reborn
}

fn may_promote(position: &Position<'_>, mv: Move, piece: Piece) -> bool {
    let side = position.rules().set().side(position.turn());
    let own_list = &side.promotion.files[mv.to().file() as usize];
    mv.to().rank() == Rank::Eighth.relative_to(position.turn())
        && if own_list.is_empty() { &side.pawn.promotions } else { own_list }.contains(&piece)
}

/// Where the pieces that a capture takes off the board stand before it.
fn casualties(position: &Position<'_>, mv: Move) -> BitBoard {
    let Some(victim) = position.victim(mv) else { return BitBoard::EMPTY };
    let set = position.rules().set();
    let (poison, blast) = (&set.side(victim.color).poison, &set.side(position.turn()).blast);
    let rank = 1 + victim.square.rank().relative_to(victim.color) as u32;
    let is_poisoned = poison.enabled && poison.pieces.contains(&victim.piece) && poison.ranks.contains(&rank);

    let mut squares = victim.square.bitboard();
    if blast.enabled || is_poisoned && !poison.immune.contains(&mv.piece()) {
        squares |= mv.from().bitboard();
    }
    if blast.enabled {
        let around = Grid::of(set).around(mv.to().into());
        let bystanders = around.into_iter().filter_map(|square| position.piece_on(square.in_chess()?));
        squares |=
            bystanders.filter(|placed| !blast.immune.contains(&placed.piece)).map(|placed| placed.square).collect();
    }
    squares
}
