//! The families of rules that go beyond one royal king a side and plain leaps and slides.
//!
//! Their keys depend on each other, so each change is tried, and kept only if the rule set stays valid.

use arbitrary::Unstructured;
use rulesmith_rules::keys::{Award, Direction, ExtinctionResult, ExtinctionWhen, KingLoss, Role, SideRules, WinsDraws};
use rulesmith_rules::{File, Piece, RuleSet, Square};

use super::rule_sets::officers;
use super::{Dice, betza};
use crate::reference::is_valid_from_array;

pub(super) const AWARDS: [Award; 5] = [Award::Win, Award::ThreeQuarters, Award::Draw, Award::Quarter, Award::Loss];
pub(super) const ROLES: [Role; 4] = [Role::Capturable, Role::Ordinary, Role::Absent, Role::Royal];
pub(super) const WINS_DRAWS: [WinsDraws; 3] = [WinsDraws::Always, WinsDraws::FirstCheck, WinsDraws::LastCapture];
/// Those that `pawn.steps` takes come first.
pub(super) const PAWN_DIRECTIONS: [Direction; 5] = [
    Direction::Forward,
    Direction::ForwardDiagonal,
    Direction::BackwardDiagonal,
    Direction::Sideways,
    Direction::Backward,
];

/// Sets some keys of one side.
pub(super) type Change = fn(&mut Unstructured<'_>, &mut SideRules);

/// A change comes after those that it may need. Repeats are weights, and let the colours get different values.
const CHANGES: [Change; 21] = [
    king,
    king,
    king_promotion,
    file_promotions,
    pawn_directions,
    first_rank,
    betza::change_officers,
    betza::respell_chess,
    |u, side| side.pieces.king = betza::movement(u),
    |_, side| side.capture.compulsory = true,
    blast,
    blast,
    smaller_rebirth,
    |u, side| side.check.to_win = Some(u.pick(&[1, 2, 3, 99])),
    |_, side| side.check.allowed = false,
    extinction,
    last_word,
    last_word,
    |u, side| (side.goal.stalemate, side.scoring.repetition) = (u.pick(&AWARDS), u.pick(&AWARDS)),
    |u, side| side.scoring.wins_draws = u.pick(&WINS_DRAWS),
    |u, side| (side.scoring.bare_king, side.scoring.bare_king_ends) = (Some(u.pick(&AWARDS)), u.one_in(2)),
];

/// Adds a few families to a valid rule set with the standard start.
pub(super) fn add(u: &mut Unstructured<'_>, set: &mut RuleSet) {
    set.draws.repetitions.take_if(|_| u.one_in(12));
    set.draws.quiet_plies.take_if(|_| u.one_in(12));
    let rarity = u.pick(&[10, 6, 4]);
    for change in CHANGES {
        if u.one_in(rarity) {
            let changed = with_change(u, set.clone(), change);
            if is_valid_from_array(&changed) {
                *set = changed;
            }
        }
    }
}

/// Makes the change for one colour, or from the same bytes for both.
fn with_change(u: &mut Unstructured<'_>, mut set: RuleSet, change: Change) -> RuleSet {
    let first = u.below(2);
    if !u.one_in(3) {
        let same_bytes = u.peek_bytes(u.len()).unwrap_or_default();
        change(&mut Unstructured::new(same_bytes), &mut set.sides[1 - first]);
    }
    change(u, &mut set.sides[first]);
    set
}

fn king(u: &mut Unstructured<'_>, side: &mut SideRules) {
    side.king.role = u.pick(&[Role::Capturable, Role::Capturable, Role::Ordinary, Role::Ordinary, Role::Absent]);
    side.king.loss = if u.one_in(2) && side.king.role == Role::Capturable { KingLoss::Any } else { KingLoss::Last };
}

fn king_promotion(u: &mut Unstructured<'_>, side: &mut SideRules) {
    if side.king.role == Role::Royal && u.one_in(2) {
        side.king.role = u.pick(&[Role::Ordinary, Role::Capturable]);
    }
    side.pawn.promotions.push(Piece::King);
}

fn file_promotions(u: &mut Unstructured<'_>, side: &mut SideRules) {
    let mut kinds = officers();
    kinds.extend(side.pawn.promotions.contains(&Piece::King).then_some(Piece::King));
    for file in u.subset(&File::ALL, 1) {
        side.promotion.files[file as usize] = u.subset(&kinds, 1);
    }
}

fn pawn_directions(u: &mut Unstructured<'_>, side: &mut SideRules) {
    // Two ways to double-step, and a way to capture that is also a way to step, are what en passant finds hard.
    let least = usize::from(!u.one_in(8));
    if !u.one_in(4) {
        side.pawn.steps = u.subset(&PAWN_DIRECTIONS[..3], least);
    }
    if !u.one_in(4) {
        side.pawn.captures = u.subset(&PAWN_DIRECTIONS, least);
    }
}

fn first_rank(u: &mut Unstructured<'_>, side: &mut SideRules) {
    side.pawn.first_rank = true;
    side.pawn.double_step_ranks.extend((!u.one_in(3)).then_some(1));
}

fn blast(u: &mut Unstructured<'_>, side: &mut SideRules) {
    side.blast.enabled = !u.one_in(16);
    if u.one_in(2) {
        side.blast.immune = u.several(&Piece::ALL, 3).split_off(u.below(4));
    }
}

fn smaller_rebirth(u: &mut Unstructured<'_>, side: &mut SideRules) {
    side.rebirth.enabled = !u.one_in(16);
    side.rebirth.pieces.truncate(u.pick(&[2, 3]));
    side.rebirth.keep = u.subset(&side.rebirth.pieces[1..], 0);
}

fn extinction(u: &mut Unstructured<'_>, side: &mut SideRules) {
    let keys = &mut side.extinction;
    keys.enabled = !u.one_in(16);
    keys.when = u.pick(&[ExtinctionWhen::Any, ExtinctionWhen::All]);
    keys.result = u.pick(&[ExtinctionResult::Loss, ExtinctionResult::Loss, ExtinctionResult::Win]);
    if !u.one_in(3) {
        keys.pieces = u.several(&Piece::ALL, 3).split_off(u.below(3));
    }
    if matches!((side.king.role, keys.when), (Role::Royal, ExtinctionWhen::All) | (Role::Absent, ExtinctionWhen::Any)) {
        keys.pieces.retain(|&piece| piece != Piece::King);
    }
}

/// Often brings a goal, since each side needs a sudden win. It is a race without checks now and then.
fn last_word(u: &mut Unstructured<'_>, side: &mut SideRules) {
    side.goal.last_word = true;
    if u.one_in(2) {
        side.goal.king_squares = u.several(&Square::ALL, 4);
        side.check.allowed &= !u.one_in(3);
    }
}
