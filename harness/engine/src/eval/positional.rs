//! The terms that depend on several pieces at once. Mobility and attacks are each side's real ones.

use rulesmith_rules::narrow::{BitBoard, Color, File, Piece, Position, Square};

use super::terms::{self, Term};
use crate::layouts::narrow::attacks::Attacks;
use crate::layouts::narrow::roster::Roster;

/// What one colour attacks.
struct Reach {
    by_pawns: BitBoard,
    /// In the order of [`terms::OFFICERS`].
    by_officers: [BitBoard; 4],
    all: BitBoard,
}

/// Calls `count` with each such term: its colour, its place and its amount.
#[inline(always)]
pub fn each_term(position: &Position<'_>, roster: &Roster, count: impl FnMut(Color, Term, i32)) {
    if position.rules().has_orthodox_attacks() {
        both_sides(Attacks::<true>(position), roster, count);
    } else {
        both_sides(Attacks::<false>(position), roster, count);
    }
}

#[inline(always)]
fn both_sides<const ORTHODOX: bool>(
    position: Attacks<'_, ORTHODOX>,
    roster: &Roster,
    mut count: impl FnMut(Color, Term, i32),
) {
    let by_pawns = [position.pawn_attacks(Color::White), position.pawn_attacks(Color::Black)];
    let white = officers(position, Color::White, by_pawns, &mut |term, amount| count(Color::White, term, amount));
    let black = officers(position, Color::Black, by_pawns, &mut |term, amount| count(Color::Black, term, amount));
    side(position, roster, Color::White, [&white, &black], &mut |term, amount| count(Color::White, term, amount));
    side(position, roster, Color::Black, [&black, &white], &mut |term, amount| count(Color::Black, term, amount));
}

#[inline(always)]
fn side<const ORTHODOX: bool>(
    position: Attacks<'_, ORTHODOX>,
    roster: &Roster,
    us: Color,
    [own, enemy]: [&Reach; 2],
    count: &mut impl FnMut(Term, i32),
) {
    threats(&position, roster, us, [own, enemy], count);
    roster.count_steps(&position, us, count);
    checks(position, us, [own, enemy], count);
    pawns(&position, us, [own, enemy], count);
    count(terms::BISHOP_PAIR.at(0), i32::from(position.pieces(us, Piece::Bishop).len() >= 2));
    count(terms::TEMPO.at(0), i32::from(position.turn() == us));
    position.features(us, |feature, amount| count(terms::FEATURE.at(feature.index()), amount));
}

/// Counts mobility and attacks on the king.
#[inline(always)]
fn officers<const ORTHODOX: bool>(
    position: Attacks<'_, ORTHODOX>,
    us: Color,
    by_pawns: [BitBoard; Color::NUM],
    count: &mut impl FnMut(Term, i32),
) -> Reach {
    let safe = !(position.occupied_by(us) | by_pawns[!us as usize]);
    let king_zone = around(position.pieces(!us, Piece::King));
    let mut pressure = 0;
    let by_officers = [
        reach(position, us, 0, (safe, king_zone), &mut pressure, count),
        reach(position, us, 1, (safe, king_zone), &mut pressure, count),
        reach(position, us, 2, (safe, king_zone), &mut pressure, count),
        reach(position, us, 3, (safe, king_zone), &mut pressure, count),
    ];
    count(terms::KING_PRESSURE.at(0), pressure.min(12).pow(2) / 2);
    let (by_pawns, mut by_king) = (by_pawns[us as usize], BitBoard::EMPTY);
    position.each_reach(us, Piece::King, |attacks| by_king |= attacks);
    Reach { by_pawns, by_officers, all: by_officers.iter().fold(by_pawns | by_king, |all, &some| all | some) }
}

/// Counts the mobility and the king attacks of one kind of officer, and gives all that it attacks.
#[inline(always)]
fn reach<const ORTHODOX: bool>(
    position: Attacks<'_, ORTHODOX>,
    us: Color,
    officer: usize,
    (safe, king_zone): (BitBoard, BitBoard),
    pressure: &mut i32,
    count: &mut impl FnMut(Term, i32),
) -> BitBoard {
    let (mut all, mut moves, mut hits) = (BitBoard::EMPTY, 0, 0);
    position.each_reach(us, terms::OFFICERS[officer], |attacks| {
        all |= attacks;
        moves += size(attacks & safe);
        hits += size(attacks & king_zone);
    });
    count(terms::MOBILITY.at(officer), moves);
    count(terms::KING_ATTACK.at(officer), hits);
    *pressure += hits;
    all
}

#[inline(always)]
fn threats(
    position: &Position<'_>,
    roster: &Roster,
    us: Color,
    [own, enemy]: [&Reach; 2],
    count: &mut impl FnMut(Term, i32),
) {
    let officers = position.occupied_by(!us) - position.pieces(!us, Piece::Pawn) - position.pieces(!us, Piece::King);
    let ([by_knights, by_bishops, by_rooks, by_queens], undefended) = (own.by_officers, own.all - enemy.all);
    let dearer = roster.dearer_enemies(position, us);
    let victims = [
        own.by_pawns & dearer.of(Piece::Pawn),
        by_knights & dearer.of(Piece::Knight) | by_bishops & dearer.of(Piece::Bishop),
        by_rooks & dearer.of(Piece::Rook) | by_queens & dearer.of(Piece::Queen),
        undefended & officers,
        undefended & position.pieces(!us, Piece::Pawn),
    ];
    let first = if position.turn() == us { victims.len() } else { 0 };
    for (index, victims) in victims.into_iter().enumerate() {
        count(terms::THREAT.at(first + index), size(victims));
    }
    count(terms::LOOSE_OFFICER.at(0), size(officers - enemy.all));
}

#[inline(always)]
fn checks<const ORTHODOX: bool>(
    position: Attacks<'_, ORTHODOX>,
    us: Color,
    [own, enemy]: [&Reach; 2],
    count: &mut impl FnMut(Term, i32),
) {
    let Some(king) = position.pieces(!us, Piece::King).next_square() else { return };
    let safe = !(position.occupied_by(us) | enemy.all);
    let first = if position.turn() == us { terms::OFFICERS.len() } else { 0 };
    // Written out, so that each kind is a constant.
    let posts @ [.., lines] = [
        position.origins(us, Piece::Knight, king),
        position.origins(us, Piece::Bishop, king),
        position.origins(us, Piece::Rook, king),
        position.origins(us, Piece::Queen, king),
    ];
    for (index, posts) in posts.into_iter().enumerate() {
        count(terms::SAFE_CHECK.at(first + index), size(posts & own.by_officers[index] & safe).min(2));
    }
    if let Some(queen) = position.pieces(us, Piece::Queen).next_square() {
        let zone = around(king.bitboard());
        count(terms::QUEEN_ATTACK.at(0), size(lines & safe));
        count(terms::QUEEN_ATTACK.at(1), 4 - distance(queen, king));
        count(terms::QUEEN_ATTACK.at(2), size(zone - position.occupied_by(!us) - own.all).min(3) - 2);
        count(
            terms::QUEEN_ATTACK.at(3),
            size((zone & own.all) - enemy.by_officers.iter().fold(enemy.by_pawns, |all, &some| all | some)),
        );
    }
}

/// Works on the board as `us` sees it, so that forward is up.
#[inline(always)]
fn pawns(position: &Position<'_>, us: Color, [own_reach, enemy_reach]: [&Reach; 2], count: &mut impl FnMut(Term, i32)) {
    let view = |squares: BitBoard| if us == Color::White { squares } else { squares.flip_ranks() };
    let [own, enemy] = [us, !us].map(|color| view(position.pieces(color, Piece::Pawn)));
    let kings = [us, !us].map(|color| view(position.pieces(color, Piece::King)));
    let (behind_own, behind_enemy) = (below(own), below(enemy));
    let files = BitBoard(((behind_own | own).0 & 0xff) * File::A.bitboard().0);

    count(terms::PAWN_SHAPE.at(0), size(own - beside(files)));
    count(terms::PAWN_SHAPE.at(1), size(own & behind_own));
    count(terms::PAWN_SHAPE.at(2), size(own & view(own_reach.by_pawns)));
    count(terms::PAWN_SHAPE.at(3), size(own & BitBoard(around(kings[0]).0 << 8)));
    count(terms::ROOK_ON_OPEN_FILE.at(0), size(position.pieces(us, Piece::Rook) - files));

    let barred = view(position.occupied() | enemy_reach.all);
    for passer in own - behind_own - behind_enemy - beside(behind_enemy) {
        let rank = passer.rank() as usize;
        count(terms::PASSED_PAWN.at(rank), 1);
        let ahead = Square::index((passer as usize + 8) % Square::NUM);
        count(terms::FREE_PASSER.at(rank), i32::from(!barred.has(ahead)));
        for (index, king) in kings.into_iter().enumerate() {
            let steps = king.next_square().map_or(0, |king| distance(king, ahead));
            count(terms::PASSER_KING.at(index), steps * (rank as i32 - 2).max(0));
        }
    }
}

/// In king's steps.
#[inline]
fn distance(from: Square, to: Square) -> i32 {
    (from.file() as i32 - to.file() as i32).abs().max((from.rank() as i32 - to.rank() as i32).abs())
}

#[inline(always)]
fn size(squares: BitBoard) -> i32 {
    squares.len() as i32
}

#[inline(always)]
fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares - File::H.bitboard()).0 << 1 | (squares - File::A.bitboard()).0 >> 1)
}

/// The squares and their neighbours.
#[inline(always)]
fn around(squares: BitBoard) -> BitBoard {
    let row = (squares | beside(squares)).0;
    BitBoard(row | row << 8 | row >> 8)
}

/// Every square lower on the file of one of `squares`.
#[inline(always)]
fn below(squares: BitBoard) -> BitBoard {
    BitBoard([8, 16, 32].iter().fold(squares.0 >> 8, |fill, shift| fill | fill >> shift))
}
