//! Setups in the squares and the kinds of chess, for the public functions that take those.

use rulesmith_rules::general::{self, BitBoard};
use rulesmith_rules::{Piece, Setup, Square};

/// Copies all but the pieces from one type of setup to the other.
macro_rules! converted {
    ($type:ty, $old:expr, $square:expr, $set:expr) => {{
        let (old, mut new) = ($old, <$type>::default());
        (new.turn, new.step, new.draw_holder) = (old.turn, old.step, old.draw_holder);
        (new.halfmove_clock, new.fullmove_number) = (old.halfmove_clock, old.fullmove_number);
        [new.en_passant, new.double_stepped] = [old.en_passant, old.double_stepped].map(|at| at.and_then($square));
        (new.castling_rooks, new.unmoved) = ($set(old.castling_rooks), old.unmoved.map($set));
        new.marks.extend(old.marks.iter().map(|(name, sets)| (name.clone(), sets.map($set))));
        (new.counters, new.checks_given) = (old.counters.clone(), old.checks_given);
        (new.ended, new.again) = (old.ended.clone(), old.again.clone());
        new
    }};
}

pub(crate) fn to_general(setup: &Setup) -> general::Setup {
    let mut new = converted!(general::Setup, setup, |square| Some(square.into()), BitBoard::from);
    for (square, content) in Square::ALL.into_iter().zip(setup.squares) {
        new.squares[general::Square::from(square) as usize] = content.map(|(color, piece)| (color, piece.into()));
    }
    new
}

/// Without the hands, and without the squares and the kinds that chess lacks.
pub(crate) fn from_general(setup: &general::Setup) -> Setup {
    let in_chess = |squares: BitBoard| squares.into_iter().filter_map(general::Square::in_chess).collect();
    let mut new = converted!(Setup, setup, general::Square::in_chess, in_chess);
    new.squares = Square::ALL.map(|square| {
        let (color, piece) = setup.squares[general::Square::from(square) as usize]?;
        Some((color, Piece::try_index(piece as usize)?))
    });
    new
}
