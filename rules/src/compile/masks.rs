//! Which rules the generator by masks can play.

use super::layout::bitboards::Kinds;
use super::layout::{Color, Piece, WIDE};
use super::{Masks, Side};
use crate::spec::RuleSet;

/// For rules whose effects all have shapes.
pub(super) fn suit(set: &RuleSet, sides: &[Side; Color::NUM]) -> bool {
    Color::ALL.into_iter().all(|color| {
        let (side, enemy) = (&sides[color as usize], &sides[!color as usize]);
        suit_side(set, side, color) && (!WIDE || suit_wide_side(set, [side, enemy], color))
    })
}

/// The generator by masks takes for granted one royal king that steps as in chess, pieces that capture as they move,
/// pawns that do so as in chess, and no more to remember than chess has.
fn suit_side(set: &RuleSet, side: &Side, color: Color) -> bool {
    let (keys, program) = (set.side(color), &side.program);
    let moves_as_it_captures = WIDE || side.kinds.terms.iter().flatten().all(|term| term.is_plain());
    // Under sentences a pawn may stand on either end rank, and the masks take a step along one for a promotion.
    let pawns_fit = !keys.pawn.has_new_directions()
        && !keys.pawn.first_rank
        && (keys.promotion.zone.is_none() || WIDE)
        && !(keys.promotion.depends_on_file() || keys.promotion.optional || keys.promotion.leaving)
        && !keys.pawn.promotions.is_empty()
        && keys.pawn.double_step_zone.is_none()
        && !(set.has_sentences() && (keys.pawn.sideways || keys.pawn.backward));
    let has_only_shapes = program.powers.is_empty()
        && program.bans.is_empty()
        && program.victories.is_empty()
        && program.verdicts.is_empty()
        && side.removals.bystanders.is_none();
    let keeps_no_record = !keys.capture.compulsory
        && !keys.goal.last_word
        && keys.check.to_win.is_none()
        && !keys.scoring.wins_draws.is_earned();
    let is_king_plain = side.is_royal && keys.pieces.king == "K" && side.attacks.masks == Masks::Decide;
    is_king_plain && moves_as_it_captures && pawns_fit && has_only_shapes && keeps_no_record
}

/// In the wide layout it also needs officers that only leap and slide, and no promotion but the pawn's. It has no goals, no
/// fusion and no sentences there.
fn suit_wide_side(set: &RuleSet, [side, enemy]: [&Side; 2], color: Color) -> bool {
    let (keys, kinds) = (set.side(color), &side.kinds);
    let officers_fit = kinds.terms.iter().flatten().all(|term| term.moves() && term.captures())
        && !side.movement.has_rides()
        && kinds.zones == Kinds::ALL
        && kinds.like_pawns.is_empty();
    let en_passant_never_promotes = keys.promotion.zone.is_none() || enemy.pawn.double_step_from.is_empty();
    let pawns_fit = side.promotion.kinds.iter().eq([Piece::Pawn])
        && side.promotion.are_uniform
        && en_passant_never_promotes
        && side.pawn.triple_step_from.is_empty()
        && !(keys.pawn.sideways || keys.pawn.backward);
    let has_plain_king = kinds.king == Piece::King && !side.has_last_royals() && side.goal.squares.is_empty();
    officers_fit && pawns_fit && has_plain_king && side.fusion.is_none() && !set.has_sentences()
}
