//! Why a move of one rule set is not legal under another, and what such reasons have in common.

use rulesmith_rules::general::KindName;
use rulesmith_rules::{Explained, Move, Position, Rules};

use super::counterpart::{arrival, is_gating};

/// Why `other` refuses a legal move of `position`. `None` if it lacks only the choice that the move holds, en passant,
/// drops, or the [kind that the move brings](missing_kind).
pub(super) fn refusal(position: &Position<'_>, mv: Move, other: &Position<'_>) -> Option<Explained> {
    if mv.is_en_passant() && other.general().en_passant().is_none() {
        return refusal_of_en_passant(position, mv, other);
    }
    // Castling has one name under all rules only in SAN.
    let whole = if mv.is_castling() { position.san(mv) } else { position.uci(mv) };
    // The letter of a piece that enters would be read as a promotion.
    let whole =
        if is_gating(position, mv) && !mv.is_castling() { whole.trim_end_matches(char::is_alphabetic) } else { &whole };
    let without_choice = whole.split([',', '/', '=']).next().unwrap_or_default();
    other.why(whole).or_else(|_| other.why(without_choice)).ok().filter(|answer| !answer.legal)
}

/// The kind that a move promotes to or drops, if the `other` rules have none of that name.
pub(super) fn missing_kind(position: &Position<'_>, mv: Move, other: &Rules) -> Option<KindName> {
    let has = |kind: &KindName| other.general().kinds().into_iter().any(|piece| other.general().name(piece) == *kind);
    arrival(position, mv).filter(|kind| !has(kind))
}

/// A position forgets an en passant square that it has no legal capture on. So the rules are asked about the same capture
/// with the victim on that square, which leaves the same board.
fn refusal_of_en_passant(position: &Position<'_>, mv: Move, other: &Position<'_>) -> Option<Explained> {
    let (mut setup, victim) = (other.general().setup(), position.general().victim(mv)?.square);
    setup.squares.swap(victim as usize, mv.general().to as usize);
    setup.double_stepped = None;
    let stand_in = other.rules().general().position(&setup).ok()?;
    stand_in.why(&format!("{}{}", mv.general().from, mv.general().to)).ok().filter(|answer| !answer.legal)
}

/// A condition without the names of kinds. A `for each` has one condition for every kind, and they are one cause.
pub(super) fn without_kinds(condition: &str, rules: &Rules) -> String {
    let names = Vec::from_iter(rules.general().kinds().into_iter().map(|piece| rules.general().name(piece)));
    let is_of_a_kind = |word: &&str| ["a", "an"].contains(word) || names.iter().any(|name| name.as_str() == *word);
    Vec::from_iter(condition.split([' ', '(', ')']).filter(|word| !is_of_a_kind(word))).join(" ")
}
