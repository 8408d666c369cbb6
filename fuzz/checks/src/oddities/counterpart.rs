//! The same move under another rule set.

use rulesmith_rules::general::{KindName, Square};
use rulesmith_rules::{Color, Move, Position};

use crate::case::{after, squares, tag_names};

/// A position with its legal moves.
pub(super) struct Listed<'a> {
    pub position: &'a Position<'a>,
    /// Those that differ only in their choice stand together.
    pub moves: Vec<Move>,
}

impl<'a> Listed<'a> {
    pub fn new(position: &'a Position<'a>) -> Self {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| (stem(position, mv), mv));
        Self { position, moves }
    }

    /// The legal move that is what `mv` is in the `other` position. Two choices are the same if they are written alike
    /// or make the same board, so a sentence's name does not matter.
    pub fn counterpart(&self, other: &Position<'_>, mv: Move) -> Option<Move> {
        let wanted = stem(other, mv);
        let alike = &self.moves[self.moves.partition_point(|&own| stem(self.position, own) < wanted)..];
        let mut alike = alike.iter().copied().take_while(|&own| stem(self.position, own) == wanted);
        let is_plain =
            |position: &Position<'_>| position.rules().is_narrow() && !position.rules().set().has_sentences();
        if is_plain(self.position) && is_plain(other) && wanted.squares.is_some() {
            return alike.find(|&own| own == mv);
        }
        // Rule sets with the same sentences number their choices alike, which saves writing down all the others.
        if let Some(own) = alike.clone().find(|&own| own == mv).filter(|&own| self.position.uci(own) == other.uci(mv)) {
            return Some(own);
        }
        if !has_choice(other, mv) {
            return alike.find(|&own| !has_choice(self.position, own));
        }
        let (text, board) = (other.uci(mv), after(other, mv));
        let does_the_same =
            |&own: &Move| has_choice(self.position, own) && same_placement(&after(self.position, own), &board);
        let written_alike = alike.clone().find(|&own| self.position.uci(own) == text);
        written_alike.or_else(|| {
            alike
                .clone()
                .filter(does_the_same)
                .min_by_key(|&own| self.position.general().chosen(own) != other.general().chosen(mv))
        })
    }
}

/// A move without its choice, in terms that mean the same under any rules.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stem {
    squares: Option<(Square, Square)>,
    /// What it promotes to, or what it drops.
    arrival: Option<KindName>,
    is_castling: bool,
    is_en_passant: bool,
}

fn stem(position: &Position<'_>, mv: Move) -> Stem {
    Stem {
        squares: squares(mv),
        arrival: arrival(position, mv),
        is_castling: mv.is_castling(),
        is_en_passant: mv.is_en_passant(),
    }
}

/// What a move promotes to, or what it drops.
pub(super) fn arrival(position: &Position<'_>, mv: Move) -> Option<KindName> {
    let parts = mv.general();
    let piece = if parts.from == Square::Hand { Some(parts.piece) } else { parts.promotion };
    piece.map(|piece| position.rules().general().name(piece))
}

pub(super) fn is_gating(position: &Position<'_>, mv: Move) -> bool {
    tag_names(position, mv).contains(&"gating")
}

fn has_choice(position: &Position<'_>, mv: Move) -> bool {
    position.uci(mv).contains(',') || is_gating(position, mv)
}

/// Whether the same pieces stand on the same squares.
pub(super) fn same_placement(first: &Position<'_>, second: &Position<'_>) -> bool {
    let content = |position: &Position<'_>, square| {
        position.general().piece_on(square).map(|placed| (placed.color, position.rules().general().name(placed.piece)))
    };
    let occupied = first.general().occupied();
    occupied == second.general().occupied()
        && occupied.into_iter().all(|square| content(first, square) == content(second, square))
}

/// The pieces in both hands.
pub(super) fn in_hand(position: &Position<'_>) -> Vec<(Color, KindName)> {
    let rules = position.rules().general();
    let kinds = if position.rules().is_narrow() { Vec::new() } else { rules.kinds() };
    let held =
        |color, piece| std::iter::repeat_n((color, rules.name(piece)), position.general().held(color, piece).into());
    Color::ALL.into_iter().flat_map(|color| kinds.iter().flat_map(move |&piece| held(color, piece))).collect()
}
