//! Which values the keys of a rule set may have.

use rulesmith_rules::keys::SideRules;
use rulesmith_rules::{Piece, RuleSet};

/// Whether the keys meet their constraints. A start position is a matter for [`Model::accept`](super::Model::accept).
pub fn meets_constraints(set: &RuleSet) -> bool {
    set.draws.repetitions >= 2 && set.draws.quiet_plies >= 1 && set.sides.iter().all(is_valid_side)
}

fn is_valid_side(side: &SideRules) -> bool {
    let SideRules { pawn, castling, goal, pieces, rebirth, pass_through, poison, .. } = side;
    let is_officer = |piece: &Piece| !matches!(piece, Piece::Pawn | Piece::King);
    let is_no_king = |piece: &Piece| *piece != Piece::King;
    let is_movement = |letters: &String| {
        !letters.is_empty() && is_set(letters.as_bytes(), |letter| b"WFDNAHCZGRBKQ".contains(letter))
    };
    [
        is_set(&pawn.double_step_ranks, |rank| (2..=6).contains(rank)),
        is_set(&pawn.promotions, is_officer) && !pawn.promotions.is_empty(),
        castling.from_move >= 1,
        is_set(&goal.king_squares, |_| true),
        [&pieces.knight, &pieces.bishop, &pieces.rook, &pieces.queen].into_iter().all(is_movement),
        is_set(&rebirth.pieces, is_no_king) && rebirth.pieces.len() == 3,
        is_officer(&rebirth.result) && !rebirth.pieces.contains(&rebirth.result),
        is_set(&rebirth.lines, |_| true) && !rebirth.lines.is_empty(),
        is_set(&pass_through.pieces, is_no_king),
        is_set(&poison.pieces, is_no_king),
        is_set(&poison.ranks, |rank| (1..=8).contains(rank)),
        is_set(&poison.immune, |_| true),
    ]
    .into_iter()
    .all(|holds| holds)
}

/// Whether every entry is allowed and none is repeated.
fn is_set<T: PartialEq>(list: &[T], is_allowed: impl Fn(&T) -> bool) -> bool {
    list.iter().enumerate().all(|(index, entry)| is_allowed(entry) && !list[..index].contains(entry))
}
