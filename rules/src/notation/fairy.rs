//! What `notation = "fairy"` reads and writes otherwise in a FEN.

use super::Cursor;
use super::layout::compile::Rules;
use super::layout::play::{Position, Setup};
use super::layout::{BitBoard, Color, Piece, Square};
use crate::spec::PositionError;

/// Fills in the fields that a short FEN lacks, up to that of en passant.
pub(super) fn complete(fields: &mut Vec<&str>) {
    let is_number = |field: &&str| field.starts_with(|first: char| first.is_ascii_digit());
    fields.extend((fields.len() == 1).then_some("w"));
    if fields.get(2).is_some_and(is_number) {
        fields.insert(2, "-");
    }
    // The limit of makruk's counting rule stands in the place of the en passant square, and its count in that of the clock.
    if fields.len() == 6 && is_number(&fields[3]) && !fields[3].contains('+') {
        fields.splice(3..5, ["-", "0"]);
    }
    if fields.get(3).is_some_and(is_number) {
        fields.insert(3, "-");
    }
    fields.resize(fields.len().max(4), "-");
}

/// The en passant field lists skipped squares and perhaps the pawn's, in any order.
pub(super) fn listed_squares(field: &str) -> Option<BitBoard> {
    Cursor(field.strip_prefix('-').unwrap_or(field)).squares().map(BitBoard::from_iter)
}

/// The position with the step that the `listed` squares stand for. Squares that no step explains are dropped.
pub(super) fn with_en_passant<'r>(
    rules: &'r Rules,
    mut setup: Setup,
    listed: BitBoard,
) -> Result<Position<'r>, PositionError> {
    let without = Position::from_setup(rules, &setup)?;
    let (mut skipped, onward) =
        (Vec::from_iter(listed - without.occupied()), if setup.turn == Color::White { -1 } else { 1 });
    skipped.sort_by_key(|square| square.rank() as i8 * onward);
    let pawn = (listed & without.occupied()).next_square();
    for square in skipped {
        let beyond = square.try_offset(0, onward);
        // The last is a triple step of which only the second square is listed.
        for step in [(Some(square), pawn), (Some(square), beyond), (square.try_offset(0, -onward), beyond)] {
            (setup.en_passant, setup.double_stepped) = step;
            if let Ok(position) = Position::from_setup(rules, &setup) {
                return Ok(position);
            }
        }
    }
    Ok(without)
}

/// The squares of the en passant field. Fairy-Stockfish needs the pawn's too, unless that is a pawn of chess.
pub(super) fn en_passant_squares(position: &Position<'_>) -> Vec<Square> {
    let Some(step) = position.offered_step() else { return Vec::new() };
    let (rules, us) = (position.rules(), position.turn());
    let is_of_chess =
        position.pieces(!us, Piece::Pawn).has(step.pawn) && rules.set().side(!us).pawn.moves_as_in_chess();
    let is_listed = |&square: &Square| {
        !is_of_chess || !rules.side(us).kinds.like_pawns.is_empty() || !position.pawns_aimed_at(square).is_empty()
    };
    let skipped: BitBoard = step.squares().into_iter().filter(is_listed).collect();
    Vec::from_iter(if is_of_chess { skipped } else { skipped | step.pawn.bitboard() })
}
