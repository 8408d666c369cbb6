//! What a difference in a move comes from. Many sorts of move can show one cause, which needs only one example.

use std::mem::{Discriminant, discriminant};

use rulesmith_rules::general::{KindName, Piece, Placed, Setup};
use rulesmith_rules::{Move, Tags};

use super::Probe;
use super::contrast::Contrast;
use super::difference::{Difference, MoveSort, Special};
use super::refusal::{missing_kind, refusal, without_kinds};
use crate::case::squares;

/// The rules that every game has. They refuse a move for many causes, which its tags tell apart.
const RULES_OF_CHESS: [&str; 4] = ["movement", "check", "castling", "promotion"];

pub(crate) struct Cause {
    marks: Marks,
    /// Those of keys, and those of each rule set's sentences.
    tags: [Tags; 3],
}

/// What two differences with one cause have in common.
#[derive(PartialEq)]
struct Marks {
    difference: Discriminant<Difference>,
    /// The rule set under which the move is legal, or 0 if it is so under both.
    side: usize,
    /// The rule that refuses it under the other, with the condition that decided.
    refusal: Option<(Option<String>, Option<String>)>,
    victim: Option<KindName>,
    special: Option<Special>,
}

impl Cause {
    /// `None` for a difference that is not in a move.
    pub fn of(contrast: &Contrast, setup: &Setup, difference: Difference, mv: Option<Move>) -> Option<Self> {
        let ((side, sort), mv, positions) = (sort_of(difference)?, mv?, contrast.positions(setup)?);
        let is_legal_once = matches!(difference, Difference::Legal { .. });
        let refusal = is_legal_once.then(|| refusal(&positions[side], mv, &positions[1 - side])).flatten();
        let general = |condition: String| without_kinds(&condition, positions[1 - side].rules());
        let refusal = refusal.map(|answer| (answer.rule, answer.condition.map(general)));
        let is_by_own_rule = matches!(&refusal, Some((Some(rule), _)) if !RULES_OF_CHESS.contains(&rule.as_str()));
        let tags = if is_by_own_rule { Default::default() } else { tags_of(sort) };

        // How a rule meets castling and en passant is a question of its own, unless the rule only adds to the move.
        let is_addition = is_legal_once && is_tagged(tags_of(sort));
        let special = sort.special.filter(|special| matches!(special, Special::Castles | Special::EnPassant));
        // What a move promotes to does not depend on what it captures.
        let is_by_promotion = is_legal_once
            && missing_kind(&positions[side], mv, positions[1 - side].rules()).is_some()
            || matches!(&refusal, Some((Some(rule), _)) if rule == "promotion");
        let marks = Marks {
            difference: discriminant(&difference),
            side,
            refusal,
            victim: if is_by_own_rule || is_by_promotion {
                None
            } else {
                needed_victim(contrast, setup, difference, mv)
            },
            special: special.filter(|_| !is_addition),
        };
        Some(Self { marks, tags })
    }

    /// Whether an example of `other` adds nothing to one of this, but perhaps a further rule in the same move.
    pub fn explains(&self, other: &Self) -> bool {
        self.marks == other.marks && includes(other.tags, self.tags)
    }
}

/// The kind that a move captures, if the difference is gone once another piece or none stands in its place.
pub(super) fn needed_victim(contrast: &Contrast, setup: &Setup, difference: Difference, mv: Move) -> Option<KindName> {
    let (side, sort) = sort_of(difference).filter(|_| !mv.is_en_passant())?;
    let position = contrast.position(side, setup)?;
    let Placed { color, piece: kind, square } = position.general().victim(mv)?;
    // Whether a move without a tag is legal turns on what is attacked, so a check that was not there is another cause.
    let minds_checks = matches!(difference, Difference::Legal { .. }) && !is_tagged(tags_of(sort));
    let is_alike =
        |other: MoveSort| includes(tags_of(sort), tags_of(other)) && (!minds_checks || other.in_check == sort.in_check);
    let still_differs = |stand_in: Option<Piece>| {
        let (mut edited, mut is_found) = (position.general().setup(), false);
        edited.squares[square as usize] = stand_in.map(|piece| (color, piece));
        contrast.scan(&contrast.shared(side, edited), &mut |found, found_move| {
            is_found |= discriminant(&found) == discriminant(&difference)
                && found_move.map(squares) == Some(squares(mv))
                && sort_of(found).is_some_and(|(own_side, own)| own_side == side && is_alike(own));
        });
        is_found
    };
    let rules = position.rules().general();
    let others = rules.kinds().into_iter().filter(|&piece| piece != kind && piece != rules.king(color));
    sort.captures.filter(|_| ![None].into_iter().chain(others.map(Some)).any(still_differs))
}

/// The rule set whose move it is, and the sort of that move.
fn sort_of(difference: Difference) -> Option<(usize, MoveSort)> {
    match difference {
        Difference::Legal { side, sort } => Some((side, sort)),
        Difference::Effect(sort) | Difference::State(sort) => Some((0, sort)),
        _ => None,
    }
}

fn tags_of(sort: MoveSort) -> [Tags; 3] {
    [sort.tags, sort.sentences[0], sort.sentences[1]]
}

fn is_tagged(tags: [Tags; 3]) -> bool {
    tags.iter().any(|tags| !tags.is_empty())
}

/// Whether `fewer` are some of the tags in `more`, or both have none.
fn includes(more: [Tags; 3], fewer: [Tags; 3]) -> bool {
    is_tagged(more) == is_tagged(fewer) && more.into_iter().zip(fewer).all(|(more, fewer)| more | fewer == more)
}
