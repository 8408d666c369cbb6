//! The motifs of hoppers, lame leapers, new kinds, zones and hands.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece};

use super::motifs::{Motif, capturer};
use super::sketch::{Sketch, ahead};
use super::{Dice, endings};
use crate::grid::DIRECTIONS;
use crate::reference::{Kind, Model};

/// Each motif with its weight for a side, which is 0 unless the rules have what it is about.
pub(super) fn weights(model: &Model, color: Color) -> [(Motif, usize); 7] {
    let any_kind = |color, holds: fn(&Kind) -> bool| model.pieces.iter().any(|&piece| holds(model.kind(color, piece)));
    let for_either = |holds: &dyn Fn(Color) -> bool| holds(color) || holds(!color);
    let (side, officers) = (model.set().side(color), &model.pieces[1..]);
    let has_long_steps =
        |color| !model.army(color).triple_step_zone.is_empty() || any_kind(color, |kind| kind.counts_as_pawn);
    let promotes_anew =
        side.promotion.leaving || officers.iter().any(|&piece| !model.kind(color, piece).promotions.is_empty());
    let weights: [(Motif, usize, bool); 7] = [
        (nearly_attacked_king, 6, for_either(&|color| any_kind(color, Kind::hops_or_is_lame))),
        (any_promotion, 4, promotes_anew || any_kind(color, |kind| kind.limit.is_some())),
        (long_step, 5, for_either(&has_long_steps)),
        (last_royal, 4, any_kind(!color, |kind| kind.is_royal_while_last)),
        (drop_at_king, 5, !side.hand.no_mate.is_empty() || !side.hand.no_check.is_empty()),
        (piece_on_gate, 12, side.hand.gating),
        (endings::check_in_one, 3, side.scoring.perpetual_check.is_some()),
    ];
    weights.map(|(motif, weight, applies)| (motif, if applies { weight } else { 0 }))
}

/// A piece that attacks a king, or would if one square near that were filled or emptied.
fn nearly_attacked_king(sketch: &mut Sketch<'_, '_>, _: Color) -> Option<()> {
    let color = sketch.u.pick(&Color::ALL);
    let king = sketch.some_king(!color)?;
    let near = sketch.grid.around(king) | sketch.grid.ray(king, sketch.u.pick(&DIRECTIONS)).collect();
    for _ in 0..=sketch.u.below(3) {
        let owner = sketch.u.pick(&Color::ALL);
        sketch.put_any(owner, near);
    }
    let changed = sketch.u.square_in(near)?;
    let blockers = sketch.occupied() ^ changed.bitboard();
    let mut kinds = sketch.model.pieces.clone();
    kinds.retain(|&piece| sketch.model.kind(color, piece).hops_or_is_lame());
    let piece = sketch.u.pick_any(&kinds)?;
    sketch.foci.push(changed);
    sketch.put_focus(color, piece, sketch.rules.origins(color, piece, king, blockers)).map(drop)
}

/// A piece of any kind that promotes, in the zone or a move from it. What it becomes may be at its limit.
fn any_promotion(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let (model, mut kinds) = (sketch.model, sketch.model.pieces.clone());
    kinds.retain(|&piece| !model.kind(color, piece).promotions.is_empty());
    let (piece, target) = (sketch.u.pick_any(&kinds)?, sketch.u.square_in(model.army(color).promotion_zone)?);
    if sketch.u.one_in(4) {
        sketch.put_focus(color, piece, target.bitboard())?;
    } else {
        sketch.approach(color, piece, target)?;
    }
    for result in sketch.u.subset(&model.kind(color, piece).promotions, 0) {
        for _ in 0..model.kind(color, result).limit.unwrap_or(0) {
            sketch.put(color, result, BitBoard::FULL);
        }
    }
    Some(())
}

/// A triple step, or a double step with a kind that counts as a pawn. It has just been made, or is about to be.
fn long_step(sketch: &mut Sketch<'_, '_>, capturer: Color) -> Option<()> {
    let (model, color) = (sketch.model, !capturer);
    let pawn_like = |color| {
        Vec::from_iter(
            model
                .pieces
                .iter()
                .copied()
                .filter(|&piece| piece == Piece::Pawn || model.kind(color, piece).counts_as_pawn),
        )
    };
    let (piece, army) = (sketch.u.pick_any(&pawn_like(color))?, model.army(color));
    let (length, origins) = match piece {
        Piece::Pawn if army.triple_step_zone.is_empty() => (2, army.double_step_zone),
        Piece::Pawn => (3, army.triple_step_zone),
        _ => (2, model.squares),
    };
    let origin = sketch.u.square_in(origins - sketch.taken)?;
    let path = Vec::from_iter(sketch.grid.ray(origin, (sketch.u.pick(&[0, 0, 0, -1, 1]), ahead(color))).take(length));
    let (&landing, skipped) = path.split_last().filter(|_| path.len() == length)?;
    if capturer == sketch.setup.turn {
        sketch.put_focus(color, piece, landing.bitboard())?;
        (sketch.setup.en_passant, sketch.setup.double_stepped) = (Some(skipped[0]), Some(landing));
    } else {
        sketch.put_focus(color, piece, origin.bitboard())?;
    }
    sketch.taken |= origin.bitboard() | path.iter().copied().collect();
    let (taker, target) = (sketch.u.pick_any(&pawn_like(capturer))?, sketch.u.pick(skipped));
    sketch.put_focus(capturer, taker, sketch.attacking(capturer, taker, target)).map(drop)
}

/// The last one or two enemy pieces of a kind that is royal while it is the last, with an attack on each or near it.
fn last_royal(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let mut kinds = sketch.not_kings(!color);
    kinds.retain(|&piece| sketch.model.kind(!color, piece).is_royal_while_last);
    let piece = sketch.u.pick_any(&kinds)?;
    let first = sketch.put_last(!color, &[piece])?;
    if sketch.u.one_in(2) {
        let (attacker, target) = (sketch.kind(color), first);
        let square = sketch.u.square_in(sketch.attacking(color, attacker, target))?;
        return sketch.approach(color, attacker, square).map(drop);
    }
    sketch.room[!color as usize][piece as usize] = 1;
    let second = sketch.put_focus(!color, piece, BitBoard::FULL)?;
    capturer(sketch, color, first)?;
    capturer(sketch, color, second)
}

/// An enemy king in a corner with its squares guarded, and in hand a kind whose drop may not check or mate it.
fn drop_at_king(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let rule = &sketch.side(color).hand;
    let piece = sketch.model.piece_named(sketch.u.pick_any(&[&rule.no_mate[..], &rule.no_check].concat())?)?;
    sketch.hold(color, piece, 1);
    let king = sketch.put_focus(!color, sketch.model.king(!color), sketch.grid.corners())?;
    for flight in sketch.grid.around(king) {
        sketch.taken |= flight.bitboard();
        let guard = sketch.kind(color);
        sketch.put(color, guard, sketch.attacking(color, guard, flight) - sketch.attacking(color, guard, king));
    }
    Some(())
}

fn piece_on_gate(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let piece = sketch.u.pick(&sketch.model.pieces);
    let gate = sketch.put_focus(color, piece, sketch.grid.rank(1, color))?;
    sketch.setup.gates |= gate.bitboard();
    let held = sketch.kind(color);
    sketch.hold(color, held, 1)
}
