//! What a position offers a player to weigh, under the shapes and the tables of its rules.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::layout::bitboards::{at_most_one, spread};
use super::layout::compile::formation::Fusion;
use super::layout::play::Position;
use super::layout::{BitBoard, Color, Piece, get_king_moves};
use crate::spec::Feature;
use crate::spec::keys::extinction::{ExtinctionResult, ExtinctionWhen};

impl Position<'_> {
    /// Calls `count` with each feature that `color` has here and its amount. In chess there are none.
    #[inline(always)]
    pub fn features(&self, color: Color, mut count: impl FnMut(Feature, i32)) {
        let (rules, side, board) = (self.rules(), self.rules().side(color), self.board());
        if !rules.has_features() {
            return;
        }
        if let Some(fusion) = &side.fusion {
            formations(self, fusion, color, &mut count);
        }
        if side.passing.is_active(board, color) {
            count(Feature::PASSING_PIECE, (side.passing.pieces(board, color) - board.kind(Piece::Pawn)).len() as i32);
        }
        let fatal = rules.side(!color).removals.fatal_victims(board, color);
        if !fatal.is_empty() {
            count(Feature::POISONED_PIECE, fatal.len() as i32);
        }
        if !side.goal.squares.is_empty()
            && let Some(distance @ 1..=3) = side.goal.distance(self.kings(color), 4)
        {
            count(Feature::KING_FROM_GOAL[distance - 1], 1);
        }
        if rules.has_rarer_features() {
            let mut features = ArrayVec::new();
            self.rarer_features(color, &mut features);
            features.iter().for_each(|&(feature, amount)| count(feature, amount));
        }
    }

    #[inline(never)]
    fn rarer_features(&self, color: Color, features: &mut ArrayVec<(Feature, i32), { Feature::COUNT }>) {
        list_rarer_features(self, color, features);
    }
}

/// A list, so that the caller's closure stays in its registers under the rules that have none of these. They count bits,
/// for which a plain x86-64 build may not assume an instruction.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn list_rarer_features(
    position: &Position<'_>,
    color: Color,
    features: &mut ArrayVec<(Feature, i32), { Feature::COUNT }>,
) {
    let count = &mut |feature, amount| features.push((feature, amount));
    counted_checks(position, color, count);
    race(position, color, count);
    bystanders(position, color, count);
    extinction(position, color, count);
    compulsory_captures(position, color, count);
    if position.draw_winner() == Some(color) {
        count(Feature::HOLDS_DRAWS, 1);
    }
    if position.rules().has_sentences {
        let mut count = |feature, amount| features.extend((amount != 0).then_some((feature, amount)));
        position.with_view(|view| view.clause_features(color, &mut count));
    }
}

#[inline(always)]
fn formations(position: &Position<'_>, fusion: &Fusion, color: Color, count: &mut impl FnMut(Feature, i32)) {
    let board = position.board();
    if fusion.has_members(board, color) && fusion.has_room(board, color) {
        count(Feature::REBIRTH_MATERIAL, 1);
        let survey = fusion.survey(board, color);
        if !survey.standing.is_empty() {
            count(Feature::REBIRTH_FORMATION, 1);
        } else if !(survey.all_gaps() - board.color(color)).is_disjoint(position.rules().shape.squares()) {
            count(Feature::REBIRTH_ONE_SHORT, 1);
        }
    }
}

/// An open king matters the more, the fewer checks it can still take.
#[inline(always)]
fn counted_checks(position: &Position<'_>, color: Color, count: &mut impl FnMut(Feature, i32)) {
    let king = position.kings(!color).next_square().filter(|_| !position.rules().may_lose_king(!color));
    let (Some(left), Some(king)) = (position.checks_left(color), king) else { return };
    let urgency = match left {
        1 => 2,
        2 => 1,
        _ => 0,
    };
    count(Feature::CHECK_GIVEN, position.checks_given()[color as usize].into());
    count(Feature::TWO_CHECKS_LEFT, i32::from(left == 2));
    count(Feature::ONE_CHECK_LEFT, i32::from(left == 1));

    let (mut open, mut in_reach) = (BitBoard::EMPTY, 0);
    position.board().each_officer_kind(
        #[inline(always)]
        |piece| {
            if !position.pieces(color, piece).is_empty() {
                let posts =
                    position.rules().origins(color, piece, king, position.occupied()) - position.occupied_by(color);
                position.each_reach(color, piece, |reach| in_reach += (reach & posts).len().min(2) as i32);
                open |= posts;
            }
        },
    );
    count(Feature::CHECK_IN_REACH, in_reach.min(3));
    count(Feature::URGENT_CHECK_IN_REACH, urgency * in_reach.min(3));
    count(Feature::URGENT_OPEN_KING, urgency * open.len().min(12) as i32);
    count(Feature::URGENT_OFFICER, urgency * position.board().officers(color).len().min(4) as i32);
}

/// Where no check can drive a king back, the game is a race: every step counts, and so does a clear road.
#[inline(always)]
fn race(position: &Position<'_>, color: Color, count: &mut impl FnMut(Feature, i32)) {
    let (rules, mut front) = (position.rules(), position.kings(color));
    let goal = &rules.side(color).goal;
    let Some(distance) = goal.distance(front, goal.rings.len()).filter(|_| !rules.set().side(!color).check.allowed)
    else {
        return;
    };
    let open = !(position.occupied_by(color) | position.attacked_by(!color));
    let onward = |front: BitBoard| {
        front
            .into_iter()
            .fold(BitBoard::EMPTY, |all, from| all | rules.steps(color, rules.king(color), from, BitBoard::FULL))
    };
    let clear = goal.rings[..distance].iter().rev().take_while(|&&ring| {
        front = onward(front) & ring & open;
        !front.is_empty()
    });
    let (clear, advance) = (clear.count(), (goal.rings.len() - 1 - distance) as i32);
    count(Feature::RACE_STEP, advance);
    count(Feature::RACE_FIRST_STEP_CLEAR, i32::from(clear > 0));
    count(Feature::RACE_CLEAR_STEP, clear as i32);
    count(Feature::RACE_ROAD_CLEAR, advance * i32::from(clear == distance));
    count(Feature::RACE_MOVE, i32::from(position.turn() == color && clear > 0));
}

/// Where a capture removes the pieces around it, whatever stands beside the king is a danger.
#[inline(always)]
fn bystanders(position: &Position<'_>, color: Color, count: &mut impl FnMut(Feature, i32)) {
    let Some(kinds) = &position.rules().side(color).removals.bystanders else { return };
    let (board, enemy, frail) = (position.board(), position.occupied_by(!color), kinds.on(position.board()));
    let around = |squares| spread(squares, get_king_moves);
    let [home, zone] = [color, !color].map(|color| around(position.kings(color) & frail));
    let reach = position.attacked_by_army(color);
    let targets = (reach & enemy) - home;

    count(Feature::FUSE_BESIDE_KING, (zone & enemy).len() as i32);
    count(Feature::KING_IN_BLAST, i32::from(!targets.is_disjoint(zone)));
    count(
        Feature::OFFICER_IN_BLAST,
        ((around(targets) & frail | targets) & board.officers(!color)).len().min(3) as i32,
    );
    count(
        Feature::KING_HEMMED_IN,
        3 - ((zone & position.rules().shape.squares()) - position.occupied() - reach).len().min(3) as i32,
    );
    if !home.is_disjoint(position.kings(!color)) {
        count(Feature::OFFICER_AT_TOUCHING_KINGS, board.officers(color).len() as i32);
    }
}

/// A last piece is a weakness, unless its loss wins.
#[inline(always)]
fn extinction(position: &Position<'_>, color: Color, count: &mut impl FnMut(Feature, i32)) {
    let extinction = &position.rules().set().side(color).extinction;
    if !extinction.enabled {
        return;
    }
    let sign = if extinction.result == ExtinctionResult::Loss { 1 } else { -1 };
    let kinds = position.rules().side(color).kinds.extinguishable.iter().map(|piece| position.pieces(color, piece));
    if extinction.when == ExtinctionWhen::All {
        let left = kinds.map(BitBoard::len).sum::<u32>() as i32;
        count(Feature::FEW_PIECES_LEFT, sign * (4 - left).max(0));
        count(Feature::MANY_PIECES_LEFT, sign * (left - 8).max(0));
    } else {
        let last = kinds.filter(|&pieces| at_most_one(pieces)).fold(BitBoard::EMPTY, |all, last| all | last);
        count(Feature::LAST_OF_KIND, sign * last.len() as i32);
        count(Feature::LAST_OF_KIND_ATTACKED, sign * (last & position.attacked_by(!color)).len() as i32);
    }
}

/// An attack on the enemy narrows the side's choice, and so does each square on which a piece could be fed to it.
#[inline(always)]
fn compulsory_captures(position: &Position<'_>, color: Color, count: &mut impl FnMut(Feature, i32)) {
    if !position.rules().set().side(color).capture.compulsory {
        return;
    }
    let (own, enemy) = (position.attacked_by(color), position.occupied_by(!color));
    let (baits, in_reach) = (own & position.steps_of(!color), own & enemy);
    let is_to_move = position.turn() == color;
    count(Feature::CAPTURE_DUE, i32::from(!in_reach.is_empty()));
    count(Feature::CHOICE_OF_CAPTURES, (in_reach.len() as i32 - 1).clamp(0, 2));
    count(if is_to_move { Feature::BAIT_AFTER_MOVE } else { Feature::BAIT_IN_REACH }, baits.len().min(5) as i32);
    count(Feature::FREE_SQUARE, (position.steps_of(color) - position.attacked_by(!color)).len().min(6) as i32);
}
