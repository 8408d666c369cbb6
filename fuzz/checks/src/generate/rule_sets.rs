//! Rule sets over the whole vocabulary.

use arbitrary::Unstructured;
use rulesmith_rules::keys::{
    Award, Check, Guard, KingLoss, Line, PassThrough, PassThroughWhen, Pawn, Pieces, Poison, Rebirth, RebirthWhen,
    SideRules, Start,
};
use rulesmith_rules::{OFFICERS, Piece, RuleSet, Square};

use super::Dice;
use super::betza::LETTERS;
use super::families::{self, Change};
use crate::Subject;

/// From the queen down, as rule sets list them.
pub(super) fn officers() -> Vec<Piece> {
    OFFICERS.into_iter().rev().collect()
}
pub(super) const NOT_KINGS: [Piece; 5] = [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// A valid rule set. Its lists are in any order, and a mechanic that is off may still have its keys set.
pub(crate) fn rule_set(u: &mut Unstructured<'_>) -> RuleSet {
    let mut set = RuleSet::default();
    // Rule sets that change little keep the fast code on the paths that it takes in real studies.
    let rarity = u.pick(&[8, 4, 3, 2]);
    let white = side(u, rarity);
    set.sides = [white.clone(), if u.one_in(2) { side(u, rarity) } else { white }];
    if u.one_in(4) {
        set.draws.repetitions = Some(u.pick(&[2, 4, 5]));
    }
    if u.one_in(4) {
        set.draws.quiet_plies = Some(u.pick(&[1, 2, 7, 30, 150, u32::MAX]));
    }
    // The fast code has a path of its own for rule sets without these families.
    if u.below(5) >= 2 {
        families::add(u, &mut set);
    }
    // Only a start of its own gives a side several kings that it must all keep.
    let counts_kings = set.sides.iter().any(|side| side.king.loss == KingLoss::Any);
    if u.one_in(4) {
        set.start = Start::Chess960;
    } else if u.one_in(8) || counts_kings {
        set.start = own_start(u, &set).unwrap_or_default();
    }
    set
}

fn own_start(u: &mut Unstructured<'_>, set: &RuleSet) -> Option<Start> {
    let mut with_any_kings = set.clone();
    with_any_kings.sides.iter_mut().for_each(|side| side.king.loss = KingLoss::Last);
    let subject = Subject::new(&with_any_kings).ok()?;
    let setup = Some(super::setup(u, &subject)).filter(|setup| subject.model.can_start_from(setup))?;
    Some(Start::Fen(subject.rules.general().position(&setup).ok()?.fen()))
}

/// Each table differs from chess one time in `rarity`.
fn side(u: &mut Unstructured<'_>, rarity: usize) -> SideRules {
    let tables: [Change; 9] = [
        |u, side| pawn(u, &mut side.pawn),
        |u, side| (side.castling.allowed, side.castling.from_move) = (!u.one_in(3), u.pick(&[1, 2, 3, 11])),
        |_, side| side.capture.own_pieces = true,
        |u, side| side.goal.stalemate = u.pick(&[Award::Win, Award::Loss]),
        |u, side| side.goal.king_squares = u.several(&Square::ALL, 4).split_off(u.below(4)),
        |u, side| pieces(u, &mut side.pieces),
        |u, side| rebirth(u, &mut side.rebirth),
        |u, side| pass_through(u, &mut side.pass_through),
        |u, side| poison(u, &mut side.poison),
    ];
    let mut side = SideRules::default();
    for change in tables {
        if u.one_in(rarity) {
            change(u, &mut side);
        }
    }
    // No other rule has as many conditions, or a generator that takes as many shortcuts around them.
    if !side.rebirth.enabled && u.one_in(4) {
        rebirth(u, &mut side.rebirth);
    }
    side
}

fn pawn(u: &mut Unstructured<'_>, keys: &mut Pawn) {
    keys.sideways = u.one_in(2);
    keys.backward = u.one_in(2);
    if u.one_in(2) {
        keys.double_step_ranks = u.subset(&[2, 3, 4, 5, 6], 0);
    }
    if u.one_in(2) {
        keys.promotions = u.subset(&officers(), 1);
    }
}

fn pieces(u: &mut Unstructured<'_>, keys: &mut Pieces) {
    for letters in [&mut keys.knight, &mut keys.bishop, &mut keys.rook, &mut keys.queen] {
        match u.below(4) {
            0 | 1 => {}
            2 => letters.extend(Some(u.pick(&LETTERS)).filter(|&letter| !letters.contains(letter))),
            _ => *letters = u.several(&LETTERS, 3).split_off(u.below(3)).into_iter().collect(),
        }
    }
}

fn rebirth(u: &mut Unstructured<'_>, keys: &mut Rebirth) {
    keys.enabled = !u.one_in(16);
    if u.one_in(2) {
        keys.result = u.pick(&officers());
        let others: Vec<Piece> = NOT_KINGS.into_iter().filter(|&piece| piece != keys.result).collect();
        keys.pieces = u.several(&others, 3);
    }
    keys.lines = u.subset(&[Line::Diagonal, Line::Orthogonal], 1);
    keys.when = u.pick(&[RebirthWhen::Missing, RebirthWhen::Always]);
    keys.guard = u.pick(&[Guard::Before, Guard::After, Guard::Never]);
    keys.check = u.pick(&[Check::Either, Check::After, Check::Never]);
}

fn pass_through(u: &mut Unstructured<'_>, keys: &mut PassThrough) {
    keys.enabled = !u.one_in(16);
    if u.one_in(2) {
        keys.pieces = u.subset(&NOT_KINGS, 0);
    }
    if u.one_in(3) {
        keys.when = PassThroughWhen::Always;
    }
}

fn poison(u: &mut Unstructured<'_>, keys: &mut Poison) {
    keys.enabled = !u.one_in(16);
    if !u.one_in(3) {
        keys.pieces = u.subset(&NOT_KINGS, 0);
        keys.ranks = u.subset(&[1, 2, 3, 4, 5, 6, 7, 8], 0);
        keys.immune = u.several(&Piece::ALL, 3).split_off(u.below(4));
    }
}
