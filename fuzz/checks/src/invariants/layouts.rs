//! The layout for the board of chess against the one for any board.

use rulesmith_rules::keys::Role;
use rulesmith_rules::{Color, Game, Position};

use super::interpreted::same_play;
use super::{Failure, Invariant, Verdict, each_move, same};
use crate::Subject;
use crate::case::sample;

/// Narrow rules give the same moves, notation and outcomes when they are compiled in the wide layout.
#[derive(Clone, Copy, Debug)]
pub struct Layouts;

impl Invariant for Layouts {
    fn name(&self) -> &'static str {
        "layouts"
    }

    fn check_position(&self, subject: &Subject, position: &Position<'_>) -> Verdict {
        if !is_comparable(subject, position) {
            return Ok(());
        }
        same_play(position, subject.widened(), "the wide layout", |position, twin| {
            same("the result of a draw", position.result_if_drawn(), twin.result_if_drawn())
        })
    }

    fn check_game(&self, subject: &Subject, game: &Game<'_>) -> Verdict {
        if !is_comparable(subject, game.start()) {
            return Ok(());
        }
        let start = Position::from_fen(subject.widened(), &game.start().fen()).map_err(refused)?;
        let mut twin = Game::new(start);
        for (position, mv) in game.plies() {
            twin.play(twin.position().parse_san(&position.san(mv)).map_err(refused)?);
        }
        same("the game's outcome", game.outcome(), twin.outcome())?;

        // SAN is slow, so one position of the game stands for the others.
        let (position, twin) = (game.position(), twin.position());
        each_move(&sample(position, &position.legal_moves()), |mv| {
            same("the move's SAN", position.san(mv), twin.san(twin.parse_uci(&position.uci(mv)).map_err(refused)?))
        })
    }
}

/// In the wide layout the king castles from any file, as in Chess960. That is another rule for a side with several
/// kings, and gives another notation to a king that could step to where it castles, or take the rook that it castles with.
fn is_comparable(subject: &Subject, position: &Position<'_>) -> bool {
    let (rules, model) = (&subject.rules, &subject.model);
    let has_one_king = |color| rules.set().side(color).king.role == Role::Royal;
    let has_no_rights = position.general().castling_rooks().is_empty();
    let is_plain = |color| has_one_king(color) && !model.king_could_take_partner(color);
    let castles_alike = |color| (has_no_rights || is_plain(color)) && !model.king_steps_to_landing(color);
    rules.is_narrow() && (rules.is_chess960() || Color::ALL.into_iter().all(castles_alike))
}

fn refused(error: impl std::fmt::Display) -> Failure {
    Failure::new(format!("the wide layout refuses the notation: {error}"))
}
