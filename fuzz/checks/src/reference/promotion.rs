//! Who promotes where, and to what.

use rulesmith_rules::Color;
use rulesmith_rules::general::{Piece, Square};

use super::{Board, Model};

impl Model {
    /// What a kind may become on arriving on `square`, before any limit.
    pub(super) fn promotions(&self, color: Color, piece: Piece, square: Square) -> Vec<Piece> {
        match self.promotions_of_file(color, square) {
            own @ [_, ..] if self.kind(color, piece).promotes_as_pawn => {
                own.iter().map(|&result| result.into()).filter(|&result| result != piece).collect()
            }
            _ => self.kind(color, piece).promotions.clone(),
        }
    }

    pub(super) fn promotions_of_file(&self, color: Color, square: Square) -> &[rulesmith_rules::Piece] {
        self.side(color).promotion.files.get(square.file() as usize).map_or(&[], Vec::as_slice)
    }

    /// Whether a move of this kind between these squares is one that promotes.
    pub(super) fn promotes(&self, color: Color, piece: Piece, from: Square, to: Square) -> bool {
        let zone = self.army(color).promotion_zone;
        (zone.has(to) || self.side(color).promotion.leaving && zone.has(from))
            && !self.promotions(color, piece, to).is_empty()
    }

    /// Whether a piece that could promote on `square` may stay as it is.
    pub(super) fn may_decline(&self, color: Color, piece: Piece, square: Square) -> bool {
        self.side(color).promotion.optional
            && (self.kind(color, piece).may_be_stranded || self.has_move_from(color, piece, square))
    }

    pub(super) fn is_below_limit(&self, board: &Board, color: Color, piece: Piece) -> bool {
        self.kind(color, piece).limit.is_none_or(|limit| board.squares_of(color, piece).count() < limit as usize)
    }

    /// Whether a kind could ever move on from a square.
    pub(super) fn has_move_from(&self, color: Color, piece: Piece, square: Square) -> bool {
        let mut reach = self.movement(color, piece).greatest_reach(color, square) & self.kind(color, piece).zone;
        if piece == Piece::Pawn && self.own_rank(square, color) == 2 {
            reach -= self.rank(1, color);
        }
        !reach.is_empty()
    }

    /// Whether the square is on the last rank, and no pawn that gets there stays a pawn or is dropped there.
    pub fn is_barred_last_rank(&self, color: Color, square: Square) -> bool {
        self.own_rank(square, color) == self.last_rank()
            && self.army(color).promotion_zone.has(square)
            && !self.promotions(color, Piece::Pawn, square).is_empty()
            && !self.may_decline(color, Piece::Pawn, square)
            && !(self.kind(color, Piece::Pawn).may_be_stranded && self.drop_zone(color, Piece::Pawn).has(square))
    }
}
