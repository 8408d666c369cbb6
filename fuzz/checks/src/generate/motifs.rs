//! The arrangements that rules care about, which random placement would seldom make.
//!
//! A motif that does not fit gives up half drawn, and what it leaves is as good a test as any.

use std::sync::LazyLock;

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, File, Piece, Square};
use rulesmith_rules::keys::{Direction, Line, Pawn, Pieces, Role, SideRules, WinsDraws};

use super::sketch::{Sketch, ahead};
use super::{Dice, board_motifs, endings, furnish};
use crate::grid::DIRECTIONS;
use crate::reference::Model;

static CHESS_PIECES: LazyLock<Pieces> = LazyLock::new(Pieces::default);

/// Draws an arrangement that gives this colour something to do.
pub(super) type Motif = fn(&mut Sketch<'_, '_>, Color) -> Option<()>;

/// The motifs worth drawing for a side. Repeats are weights.
pub(super) fn menu(model: &Model, color: Color) -> Vec<Motif> {
    let (own, other) = (model.set().side(color), model.set().side(!color));
    let weight = |weight: usize, applies: bool| if applies { weight } else { 0 };
    let has_odd_promotions = model.kind(color, Piece::Pawn).promotions.contains(&model.king(color))
        || own.promotion.files.iter().any(|kinds| !kinds.is_empty());
    let checks_matter =
        own.check.to_win.is_some() || !own.check.allowed || own.scoring.wins_draws == WinsDraws::FirstCheck;
    let weights: [(Motif, usize); 21] = [
        (castling, 2),
        (en_passant, 2 + weight(2, other.pawn.steps.contains(&Direction::ForwardDiagonal))),
        (promotion, 1 + weight(2, has_odd_promotions)),
        (endings::cornered_king, 2),
        (formation, weight(8, own.rebirth.enabled)),
        (formation_in_the_way, weight(4, own.rebirth.enabled)),
        (lost_queen, weight(3, own.rebirth.enabled && (own.capture.own_pieces || other.poison.enabled))),
        (battery, 1 + weight(2, own.pass_through.enabled || other.pass_through.enabled)),
        (last_queen, weight(2, other.pass_through.enabled)),
        (poisoned_piece, weight(4, own.poison.enabled || other.poison.enabled)),
        (endings::king_near_goal, weight(2, !model.army(color).goals.is_empty())),
        (first_rank_pawn, weight(2, own.pawn.first_rank)),
        (screened_attack, weight(2, own.pieces != *CHESS_PIECES || other.pieces != *CHESS_PIECES)),
        (blast_near_king, weight(5, own.blast.enabled)),
        (endings::check_in_one, weight(2, checks_matter)),
        (endings::king_hunt, weight(2, matches!(other.king.role, Role::Capturable | Role::Ordinary))),
        (endings::blocked_pawn, weight(1, matches!(own.king.role, Role::Ordinary | Role::Absent))),
        (endings::last_of_its_kind, weight(3, other.extinction.enabled)),
        (endings::last_companion, weight(3, own.scoring.bare_king.is_some())),
        (endings::last_word, weight(8, own.goal.last_word)),
        (furnish::some_sentence, weight(10, !own.sentences.is_empty())),
    ];
    weights
        .into_iter()
        .chain(board_motifs::weights(model, color))
        .flat_map(|(motif, weight)| std::iter::repeat_n(motif, weight))
        .collect()
}

/// Gives the rights even to a side that may not castle, since dropping them is a rule too.
pub(super) fn castling(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let (model, grid, army) = (sketch.model, sketch.grid, sketch.model.army(color));
    let on = |file: File| {
        if model.castles_from_any_file() { army.castling_rank } else { file.bitboard() & army.castling_rank }
    };
    let king = sketch.put(color, army.king, on(File::E))?;
    for (wing, corner) in sketch.u.subset(&[(-1, File::A), (1, File::H)], 1) {
        let partner = sketch.u.pick_any(&army.partners)?;
        let rook = sketch.put_focus(color, partner, on(corner) & grid.ray(king, (wing, 0)).collect())?;
        sketch.setup.castling_rooks |= rook.bitboard();
        let landings: BitBoard = model.landings(color, king, rook).into_iter().flatten().collect();
        sketch.foci.extend(landings);
        if !sketch.u.one_in(4) {
            sketch.taken |= landings | grid.ray(king, (wing, 0)).take_while(|&square| square != rook).collect();
        }
    }
    Some(())
}

/// A double step that has just been made, or that is about to be.
pub(super) fn en_passant(sketch: &mut Sketch<'_, '_>, capturer: Color) -> Option<()> {
    let color = !capturer;
    let origins = match &sketch.side(color).pawn {
        Pawn { double_step_zone: Some(_), .. } => sketch.model.army(color).double_step_zone,
        Pawn { double_step_ranks, .. } => sketch.grid.rank(sketch.u.pick_any(double_step_ranks)?, color),
    };
    let origin = sketch.u.square_in(origins - sketch.taken)?;
    let steps = double_steps(sketch.side(color), color);
    let step = sketch.u.pick_any(&steps)?;
    let mut path = sketch.grid.ray(origin, step);
    let (skipped, landing) = (path.next()?, path.next()?);
    if sketch.side(color).pass_through.enabled && sketch.u.one_in(3) {
        sketch.put_any(color, skipped.bitboard());
    }
    if capturer == sketch.setup.turn {
        sketch.put(color, Piece::Pawn, landing.bitboard())?;
        (sketch.setup.en_passant, sketch.setup.double_stepped) = (Some(skipped), Some(landing));
    } else {
        sketch.put(color, Piece::Pawn, origin.bitboard())?;
    }
    sketch.taken |= origin.bitboard() | skipped.bitboard() | landing.bitboard();
    sketch.foci.extend([skipped, landing]);
    // Another pawn just beyond the skipped square leaves it open which of the two has passed it.
    for (files, ranks) in steps.into_iter().filter(|&other| other != step) {
        if let Some(beyond) = sketch.grid.offset(skipped, files, ranks).filter(|_| sketch.u.one_in(2)) {
            sketch.put(color, Piece::Pawn, beyond.bitboard());
        }
    }
    for _ in 0..=sketch.u.below(2) {
        sketch.put_focus(capturer, Piece::Pawn, sketch.attacking(capturer, Piece::Pawn, skipped))?;
    }
    Some(())
}

/// The steps that a pawn may double, as White sees the board.
fn double_steps(side: &SideRules, color: Color) -> Vec<(i8, i8)> {
    let ways = [(Direction::Forward, 0), (Direction::ForwardDiagonal, -1), (Direction::ForwardDiagonal, 1)];
    let open = ways.into_iter().filter(|(direction, _)| side.pawn.steps.contains(direction));
    open.map(|(_, files)| (files, ahead(color))).collect()
}

pub(super) fn promotion(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let region = sketch.region();
    let target = sketch.u.square_in(sketch.model.army(color).promotion_zone & region)?;
    sketch.foci.push(target);
    sketch.approach(color, Piece::Pawn, target).map(drop)
}

fn first_rank_pawn(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let pawn = sketch.put_focus(color, Piece::Pawn, sketch.grid.rank(1, color))?;
    let skipped = sketch.grid.offset(pawn, 0, ahead(color))?;
    sketch.put(!color, Piece::Pawn, sketch.attacking(!color, Piece::Pawn, skipped)).map(drop)
}

/// The members of a formation in a line, of which one may be a move away. Formations may share a piece.
fn formation(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let (rule, grid) = (&sketch.side(color).rebirth, sketch.grid);
    let directions = if sketch.u.pick(&rule.lines) == Line::Diagonal { &DIRECTIONS[..4] } else { &DIRECTIONS[4..] };
    let (files, ranks) = sketch.u.pick(directions);

    let (anchor, late) = (sketch.u.below(rule.pieces.len()), sketch.u.below(2) == 0);
    let place = |square: Square, index: usize| {
        let steps = index as i8 - anchor as i8;
        grid.offset(square, files * steps, ranks * steps)
    };
    let holds = |sketch: &Sketch<'_, '_>, square: Square, index: usize| {
        sketch.setup.squares[square as usize] == Some((color, rule.pieces[index].into()))
    };
    let wanted = match sketch.u.below(6) {
        0 => sketch.grid.last_rank(color),
        1 | 2 if late => sketch.foci.iter().copied().collect(),
        1 | 2 => grid.squares.into_iter().filter(|&square| holds(sketch, square, anchor)).collect(),
        _ => sketch.region(),
    };
    let fits = |&square: &Square| place(square, 0).and(place(square, rule.pieces.len() - 1)).is_some();
    let fitting: BitBoard = grid.squares.into_iter().filter(fits).collect();
    let anchor_square = sketch.u.square_in(fitting & wanted).or_else(|| sketch.u.square_in(fitting))?;

    for (index, piece) in rule.pieces.iter().map(|&piece| Piece::from(piece)).enumerate() {
        let square = place(anchor_square, index)?;
        sketch.foci.push(square);
        let is_last_rank = sketch.grid.last_rank(color).has(square);
        if is_last_rank && (piece == Piece::Pawn || index == anchor && sketch.u.one_in(3)) {
            sketch.approach(color, Piece::Pawn, square);
        } else if late && index == anchor {
            sketch.approach(color, piece, square);
        } else {
            sketch.put(color, piece, square.bitboard());
        }
    }
    Some(())
}

/// A formation with a king on a line through one of its squares, and enemy sliders on lines through them all.
fn formation_in_the_way(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    formation(sketch, color)?;
    let members = sketch.foci[sketch.foci.len() - sketch.side(color).rebirth.pieces.len()..].to_vec();
    let (owner, member) = (sketch.u.pick(&Color::ALL), sketch.u.pick(&members));
    let (files, ranks) = sketch.u.pick(&DIRECTIONS);
    let king = sketch.put_focus(owner, sketch.model.king(owner), sketch.grid.ray(member, (files, ranks)).collect())?;
    let behind: BitBoard = sketch.grid.ray(member, (-files, -ranks)).collect();
    if sketch.u.one_in(2) {
        sketch.aim(!owner, king, behind);
    } else if let Some(square) = sketch.u.square_in(behind) {
        let piece = sketch.kind(!owner);
        sketch.approach(!owner, piece, square);
    }
    for member in sketch.u.subset(&members, 0) {
        let squares = sketch.grid.ray(member, sketch.u.pick(&DIRECTIONS)).collect();
        sketch.aim(!color, member, squares);
    }
    Some(())
}

/// A formation that can be used only after a move which costs its side the piece that it would make.
fn lost_queen(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    formation(sketch, color)?;
    let result = sketch.side(color).rebirth.result.into();
    if sketch.side(color).capture.own_pieces && sketch.u.one_in(2) {
        let victim = sketch.put_focus(color, result, BitBoard::FULL)?;
        return capturer(sketch, color, victim);
    }
    let victim = poisoned_victim(sketch, color)?;
    sketch.put_focus(color, result, sketch.attacking(color, result, victim)).map(drop)
}

/// A slider of either colour behind other pieces, aimed at the king of the other.
fn battery(sketch: &mut Sketch<'_, '_>, _: Color) -> Option<()> {
    let color = sketch.u.pick(&Color::ALL);
    line_up(sketch, color)
}

fn line_up(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let king = sketch.some_king(!color)?;
    let line: Vec<Square> = sketch.grid.ray(king, sketch.u.pick(&DIRECTIONS)).collect();
    let slider = sketch.aim(color, king, line.get(1..)?.iter().copied().collect())?;
    let between: BitBoard = line.iter().copied().take_while(|&square| square != slider).collect();
    for _ in 0..=sketch.u.below(2) {
        let owner = if sketch.u.one_in(3) { !color } else { color };
        let shield = sketch.put_any(owner, between)?;
        sketch.foci.push(shield);
    }
    Some(())
}

/// The enemy's only queen, attacked, and something that its capture would unleash.
fn last_queen(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    sketch.scarce[!color as usize].push(Piece::Queen);
    line_up(sketch, !color);
    let queen = sketch.put_focus(!color, Piece::Queen, BitBoard::FULL)?;
    capturer(sketch, color, queen)
}

fn poisoned_piece(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let victim = poisoned_victim(sketch, color)?;
    capturer(sketch, color, victim)
}

/// A poisoned piece that `color` may capture.
fn poisoned_victim(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<Square> {
    let owner = if sketch.side(color).capture.own_pieces && sketch.u.one_in(2) { color } else { !color };
    let rule = &sketch.side(owner).poison;
    let (piece, rank) = (sketch.u.pick_any(&sketch.model.army(owner).poisoned)?, sketch.u.pick_any(&rule.ranks)?);
    sketch.put_focus(owner, piece, sketch.grid.rank(rank, owner))
}

/// An attack on a king by any piece that can be blocked, a rider too, with something in its way.
fn screened_attack(sketch: &mut Sketch<'_, '_>, _: Color) -> Option<()> {
    let (color, piece) = (sketch.u.pick(&Color::ALL), sketch.u.pick_any(&sketch.model.pieces[1..])?);
    let king = sketch.some_king(!color)?;
    let origins = sketch.attacking(color, piece, king);
    let distant = origins - sketch.rules.origins(color, piece, king, BitBoard::FULL);
    let attacker = sketch.put_focus(color, piece, distant)?;
    let on_the_way = origins & sketch.rules.attacks(color, piece, attacker, king.bitboard());
    let owner = sketch.u.pick(&Color::ALL);
    let screen = sketch.put_any(owner, on_the_way)?;
    sketch.foci.push(screen);
    Some(())
}

/// A capture next to a king of either colour, among bystanders. The other king may be just as near.
fn blast_near_king(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let owner = sketch.u.pick(&Color::ALL);
    let king = sketch.some_king(owner)?;
    if sketch.u.one_in(3) {
        sketch.put_focus(!owner, sketch.model.king(!owner), sketch.grid.around(king));
    }
    let victim = sketch.put_any(!color, sketch.grid.around(king))?;
    sketch.foci.push(victim);
    for _ in 0..sketch.u.below(3) {
        let owner = sketch.u.pick(&Color::ALL);
        sketch.put_any(owner, sketch.grid.around(victim));
    }
    capturer(sketch, color, victim)
}

/// Any kind may be the capturer, a king or a last queen too.
pub(super) fn capturer(sketch: &mut Sketch<'_, '_>, color: Color, victim: Square) -> Option<()> {
    let piece = sketch.u.pick(&sketch.model.pieces);
    sketch.put_focus(color, piece, sketch.attacking(color, piece, victim)).map(drop)
}
