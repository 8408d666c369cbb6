//! The terms that depend on several pieces at once, on any board.

use rulesmith_rules::wide::{BitBoard, Color, File, Piece, Position, get_king_moves};

use super::Outlook;
use crate::eval::terms::{FEATURE, KING_HITS, REACH, SAFETY, TACTICS, Term};
use crate::layouts::wide::roster::Roster;

/// What one colour attacks.
#[derive(Clone, Copy, Default)]
struct Reach {
    by_pawns: BitBoard,
    /// By all but its king.
    by_army: BitBoard,
    all: BitBoard,
    /// The enemies that a cheaper piece attacks.
    threatened: BitBoard,
    /// The attacks on the squares around the enemy king.
    hits: i32,
}

/// Calls `count` with each such term: its colour, its place and its amount.
#[inline(always)]
pub fn each_term(
    position: &Position<'_>,
    roster: &Roster,
    outlooks: &[Outlook; Color::NUM],
    mut count: impl FnMut(Color, Term, i32),
) {
    // `map` would not be inlined here, and so would lack the processor's instructions for bits.
    let by_pawns = [position.pawn_attacks(Color::White), position.pawn_attacks(Color::Black)];
    let surroundings = [around_king(position, Color::White), around_king(position, Color::Black)];
    let mut reaches = [Reach::default(); Color::NUM];
    for us in Color::ALL {
        let (own, enemy, count) = (us as usize, !us as usize, &mut |term, amount| count(us, term, amount));
        reaches[own] = officers(
            position,
            roster,
            us,
            &outlooks[own],
            [by_pawns[own], by_pawns[enemy]],
            surroundings[enemy],
            count,
        );
    }
    for us in Color::ALL {
        let (own, enemy, count) = (us as usize, !us as usize, &mut |term, amount| count(us, term, amount));
        safety(
            position,
            us,
            &outlooks[own],
            [&reaches[own], &reaches[enemy]],
            [surroundings[own], surroundings[enemy]],
            count,
        );
        tactics(position, us, [&reaches[own], &reaches[enemy]], count);
        roster.count_steps(position, us, count);
        position.features(us, |feature, amount| count(FEATURE.at(feature.index()), amount));
    }
}

#[inline(always)]
fn around_king(position: &Position<'_>, color: Color) -> BitBoard {
    position.kings(color).next_square().map_or(BitBoard::EMPTY, get_king_moves)
}

/// Counts the mobility of all but the pawns, and their attacks on the `king_zone`.
#[inline(always)]
fn officers(
    position: &Position<'_>,
    roster: &Roster,
    us: Color,
    outlook: &Outlook,
    [by_pawns, by_enemy_pawns]: [BitBoard; 2],
    king_zone: BitBoard,
    count: &mut impl FnMut(Term, i32),
) -> Reach {
    let safe = !(position.occupied_by(us) | by_enemy_pawns);
    let dearer = roster.dearer_enemies(position, us);
    let threatened = by_pawns & dearer.of(Piece::Pawn);
    let mut reach = Reach { by_pawns, by_army: by_pawns, all: by_pawns, threatened, hits: size(by_pawns & king_zone) };
    for &piece in outlook.officers.iter().filter(|&&piece| !position.pieces(us, piece).is_empty()) {
        let (mut all, mut moves, mut hits) = (BitBoard::EMPTY, 0, 0);
        position.each_reach(us, piece, |attacks| {
            all |= attacks;
            moves += size(attacks & safe);
            hits += size(attacks & king_zone);
        });
        reach.all |= all;
        if piece != position.rules().king(us) {
            reach.threatened |= all & dearer.of(piece);
            count(REACH.at(piece as usize), moves);
            count(KING_HITS.at(piece as usize), hits);
            (reach.by_army, reach.hits) = (reach.by_army | all, reach.hits + hits);
        }
    }
    reach
}

#[inline(always)]
fn safety(
    position: &Position<'_>,
    us: Color,
    outlook: &Outlook,
    [own, enemy]: [&Reach; 2],
    [home, king_zone]: [BitBoard; 2],
    count: &mut impl FnMut(Term, i32),
) {
    count(SAFETY.at(0), own.hits.min(12).pow(2) / 2);
    count(SAFETY.at(1), size(home & position.occupied_by(us)));
    if position.rules().has_hands() {
        let held: i32 = outlook.officers.iter().map(|&piece| i32::from(position.held(us, piece))).sum();
        let weak = (king_zone & position.rules().squares()) - enemy.by_army - position.occupied();
        count(SAFETY.at(2), held.min(4) * (size(weak) + 2 * size(weak & own.all)).min(8));
    }
    count(SAFETY.at(3), size((home & enemy.all) - own.by_army));
}

#[inline(always)]
fn tactics(position: &Position<'_>, us: Color, [own, enemy]: [&Reach; 2], count: &mut impl FnMut(Term, i32)) {
    let (pawns, enemy_pawns) = (position.pieces(us, Piece::Pawn), position.pieces(!us, Piece::Pawn));
    let (officers, is_to_move) = (position.occupied_by(!us) - enemy_pawns - position.kings(!us), position.turn() == us);
    count(TACTICS.at(usize::from(is_to_move)), size(own.threatened));
    count(TACTICS.at(2 + usize::from(is_to_move)), size((own.all - enemy.all) & (officers | enemy_pawns)));
    count(TACTICS.at(4), size(pawns & own.by_pawns));
    count(TACTICS.at(5), size(pawns & BitBoard(pawns.0 >> File::NUM | pawns.0 >> (2 * File::NUM))));
    count(TACTICS.at(6), is_to_move.into());
}

#[inline(always)]
fn size(squares: BitBoard) -> i32 {
    squares.len() as i32
}
