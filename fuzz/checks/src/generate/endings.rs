//! The motifs that put a game one move from its end, or just past it.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::keys::{ExtinctionResult, ExtinctionWhen, Role};

use super::Dice;
use super::motifs::capturer;
use super::sketch::{Sketch, ahead};

/// A way to win suddenly.
#[derive(Clone, Copy)]
enum Way {
    Goal,
    Checks(u8),
    KingLost,
    /// With the side that dies out.
    Extinction(Color),
}

/// An enemy king with few squares left, for mates and stalemates.
pub(super) fn cornered_king(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let squares = if sketch.u.one_in(3) { sketch.grid.edges() } else { sketch.grid.corners() };
    let king = sketch.put_focus(!color, sketch.model.king(!color), squares)?;
    let flight = sketch.u.square_in(sketch.rules.steps(!color, sketch.model.king(!color), king, BitBoard::EMPTY))?;
    let piece = if sketch.u.one_in(2) { sketch.model.king(color) } else { sketch.kind(color) };
    sketch.put(color, piece, sketch.attacking(color, piece, flight)).map(drop)
}

/// Nothing but a pawn with an enemy before it, which is how a side without a royal king is stalemated.
pub(super) fn blocked_pawn(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    sketch.wipe_out(color, &Piece::ALL);
    let pawn = sketch.put_last(color, &[Piece::Pawn])?;
    sketch.put_any(!color, sketch.grid.offset(pawn, 0, ahead(color))?.bitboard()).map(drop)
}

pub(super) fn king_near_goal(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let goal = goal(sketch, color);
    let squares =
        if sketch.u.one_in(4) { goal.bitboard() } else { sketch.stepping(color, sketch.model.king(color), goal) };
    sketch.put(color, sketch.model.king(color), squares).map(drop)
}

fn goal(sketch: &mut Sketch<'_, '_>, color: Color) -> Square {
    let goal = sketch.u.pick(&sketch.model.army(color).goals);
    sketch.foci.push(goal);
    goal
}

/// An enemy king that may be captured.
pub(super) fn king_hunt(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let king = sketch.some_king(!color)?;
    capturer(sketch, color, king)
}

/// The piece without which the enemy is extinct, attacked.
pub(super) fn last_of_its_kind(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let kinds = vital_kinds(sketch, !color);
    let victim = sketch.put_last(!color, &kinds)?;
    capturer(sketch, color, victim)
}

/// The piece without which the enemy king is bare, attacked.
pub(super) fn last_companion(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let victim = sketch.put_last(!color, &sketch.not_kings(!color))?;
    capturer(sketch, color, victim)
}

/// The enemy has just won, and this side is one move from winning too.
pub(super) fn last_word(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    match way_to_win(sketch, !color)? {
        Way::Goal => {
            let goal = goal(sketch, !color);
            sketch.put(!color, sketch.model.king(!color), goal.bitboard());
        }
        Way::Checks(to_win) => sketch.setup.checks_given[!color as usize] = to_win,
        Way::KingLost => sketch.wipe_out(color, &[sketch.model.king(color)]),
        Way::Extinction(side) => {
            let kinds = vital_kinds(sketch, side);
            sketch.wipe_out(side, &kinds);
        }
    }
    match way_to_win(sketch, color)? {
        Way::Goal => king_near_goal(sketch, color),
        Way::Checks(to_win) => {
            sketch.setup.checks_given[color as usize] = to_win - 1;
            check_in_one(sketch, color)
        }
        Way::KingLost => king_hunt(sketch, color),
        Way::Extinction(side) => last_of_its_kind(sketch, !side),
    }
}

/// A piece that is one move from attacking the enemy king.
pub(super) fn check_in_one(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let (king, piece) = (sketch.some_king(!color)?, sketch.kind(color));
    let target = sketch.u.square_in(sketch.attacking(color, piece, king))?;
    sketch.approach(color, piece, target).map(drop)
}

fn way_to_win(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<Way> {
    let (own, enemy) = (sketch.side(color), sketch.side(!color));
    let extinction = |side, result| {
        let rule = &sketch.side(side).extinction;
        (rule.enabled && rule.result == result).then_some(Way::Extinction(side))
    };
    let ways = [
        (!sketch.model.army(color).goals.is_empty()).then_some(Way::Goal),
        own.check.to_win.map(|to_win| Way::Checks(to_win as u8)),
        (enemy.king.role == Role::Capturable).then_some(Way::KingLost),
        extinction(!color, ExtinctionResult::Loss),
        extinction(color, ExtinctionResult::Win),
    ];
    sketch.u.pick_any(&ways.into_iter().flatten().collect::<Vec<_>>())
}

/// Kinds whose loss together would leave a side extinct.
fn vital_kinds(sketch: &mut Sketch<'_, '_>, color: Color) -> Vec<Piece> {
    let side = sketch.side(color);
    let mut kinds = sketch.model.army(color).counted.clone();
    kinds.retain(|&piece| {
        piece != sketch.model.king(color) || matches!(side.king.role, Role::Capturable | Role::Ordinary)
    });
    if side.extinction.when == ExtinctionWhen::All { kinds } else { Vec::from_iter(sketch.u.pick_any(&kinds)) }
}
