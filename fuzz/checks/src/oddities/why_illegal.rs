//! Why a move of one rule set is not legal under another. The reference model answers for keys, and the
//! rules themselves for sentences.

use rulesmith_rules::general::Square;
use rulesmith_rules::{Move, Position};

use super::checks::named_checkers;
use crate::example::{list, piece_on};
use crate::reference::{Model, Motion, Objection, Turn};

/// A clause that follows "where". There is none if the piece has no such move at all under the `model`.
pub(super) fn why_illegal(model: &Model, position: &Position<'_>, mv: Move, uci: &str) -> Option<String> {
    if model.needs_interpreter() {
        return position.why(uci).ok().filter(|answer| !answer.legal).map(|answer| answer.because);
    }
    if mv.is_castling() && position.in_check() {
        return Some(format!("the king is attacked by {}", named_checkers(position)));
    }
    let board = model.board(&position.general().setup());
    let attempt = model.attempts(&board).into_iter().find(|turn| begins_alike(turn, mv))?;
    let is_passed_over = || !attempt.captures_enemy() && model.turns(&board).iter().any(|turn| turn.is_forced);
    match model.objection(&attempt) {
        Some(Objection::DestroysOwnKing) => Some("it would destroy the mover's king".into()),
        Some(Objection::LeavesCheck) => {
            let name = |square: Square| Some(piece_on(position.rules(), attempt.after.at(square)?.1, square));
            let checkers = model.checkers(&attempt.after, board.turn()).into_iter().filter_map(name);
            Some(format!("{} would then attack the king", list(checkers, "and")))
        }
        Some(Objection::GivesCheck) => Some("giving check is illegal".into()),
        None => is_passed_over().then(|| "a capture is compulsory".into()),
    }
}

/// Whether the turn is the move without its rebirth.
fn begins_alike(turn: &Turn, mv: Move) -> bool {
    let (to, is_castling) = match turn.motion {
        Motion::Castling(rook) => (rook, true),
        _ => (turn.to, false),
    };
    (turn.from, to, turn.promotion) == (mv.general().from, mv.general().to, mv.general().promotion)
        && (is_castling, turn.motion == Motion::EnPassant) == (mv.is_castling(), mv.is_en_passant())
}
