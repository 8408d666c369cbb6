//! The same move under another rule set.

use rulesmith_rules::{BitBoard, Color, Move, Piece, Position, Square};

use crate::case::after;

/// A position with its legal moves.
pub(super) struct Listed<'a> {
    pub position: &'a Position<'a>,
    /// Those that differ only in their choice stand together.
    pub moves: Vec<Move>,
}

impl<'a> Listed<'a> {
    pub fn new(position: &'a Position<'a>) -> Self {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| (stem(mv), mv));
        Self { position, moves }
    }

    /// The legal move that is what `mv` is in the `other` position. Two choices are the same if they are written alike
    /// or make the same board, so a sentence's name does not matter.
    pub fn counterpart(&self, other: &Position<'_>, mv: Move) -> Option<Move> {
        let alike = &self.moves[self.moves.partition_point(|&own| stem(own) < stem(mv))..];
        let mut alike = alike.iter().copied().take_while(|&own| stem(own) == stem(mv));
        if !self.position.rules().set().has_sentences() && !other.rules().set().has_sentences() {
            return alike.find(|&own| own == mv);
        }
        // Rule sets with the same sentences number their choices alike, which saves writing down all the others.
        if let Some(own) = alike.clone().find(|&own| own == mv).filter(|&own| self.position.uci(own) == other.uci(mv)) {
            return Some(own);
        }
        let has_choice = |position: &Position<'_>, mv| position.uci(mv).contains(',');
        if !has_choice(other, mv) {
            return alike.find(|&own| !has_choice(self.position, own));
        }
        let (text, board) = (other.uci(mv), placement(&after(other, mv)));
        let does_the_same =
            |&own: &Move| has_choice(self.position, own) && placement(&after(self.position, own)) == board;
        let written_alike = alike.clone().find(|&own| self.position.uci(own) == text);
        written_alike.or_else(|| {
            alike
                .clone()
                .filter(does_the_same)
                .min_by_key(|&own| self.position.general().chosen(own) != other.general().chosen(mv))
        })
    }
}

/// A move without its choice.
fn stem(mv: Move) -> (Option<(Square, Square)>, Option<Piece>, bool, bool) {
    (mv.squares(), mv.promotion(), mv.is_castling(), mv.is_en_passant())
}

pub(super) fn placement(position: &Position<'_>) -> [[BitBoard; Piece::NUM]; Color::NUM] {
    Color::ALL.map(|color| Piece::ALL.map(|piece| position.pieces(color, piece)))
}
