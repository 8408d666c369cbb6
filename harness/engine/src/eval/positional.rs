//! The terms that depend on several pieces at once. Mobility and attacks are each side's real ones.

use rulesmith_rules::{BitBoard, Color, File, Piece, Position, Square};

use super::terms::{self, Term};

/// Calls `count` with each such term of `color` and its amount.
#[inline(always)]
pub fn each_term(position: &Position<'_>, color: Color, count: &mut impl FnMut(Term, i32)) {
    officers(position, color, count);
    pawns(position, color, count);
    count(terms::TEMPO.at(0), i32::from(position.turn() == color));
    position.features(color, |feature, amount| count(terms::FEATURE.at(feature.index()), amount));
}

#[inline(always)]
fn officers(position: &Position<'_>, us: Color, count: &mut impl FnMut(Term, i32)) {
    let safe = !(position.occupied_by(us) | position.pawn_attacks(!us));
    let king_zone = around(position.pieces(!us, Piece::King));
    let mut pressure = 0;
    let [by_knights, by_bishops, by_rooks, _] = [
        reach(position, us, 0, (safe, king_zone), &mut pressure, count),
        reach(position, us, 1, (safe, king_zone), &mut pressure, count),
        reach(position, us, 2, (safe, king_zone), &mut pressure, count),
        reach(position, us, 3, (safe, king_zone), &mut pressure, count),
    ];
    count(terms::KING_PRESSURE.at(0), pressure.min(12).pow(2) / 2);

    let queens = position.pieces(!us, Piece::Queen);
    let majors = queens | position.pieces(!us, Piece::Rook);
    let officers = majors | position.pieces(!us, Piece::Knight) | position.pieces(!us, Piece::Bishop);
    let first = if position.turn() == us { 3 } else { 0 };
    count(terms::THREAT.at(first), size(position.pawn_attacks(us) & officers));
    count(terms::THREAT.at(first + 1), size((by_knights | by_bishops) & majors));
    count(terms::THREAT.at(first + 2), size(by_rooks & queens));
    count(terms::BISHOP_PAIR.at(0), i32::from(position.pieces(us, Piece::Bishop).len() >= 2));
}

/// Counts the mobility and the king attacks of one kind of officer, and gives all that it attacks.
#[inline(always)]
fn reach(
    position: &Position<'_>,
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

/// Works on the board as `us` sees it, so that forward is up.
#[inline(always)]
fn pawns(position: &Position<'_>, us: Color, count: &mut impl FnMut(Term, i32)) {
    let view = |squares: BitBoard| if us == Color::White { squares } else { squares.flip_ranks() };
    let [own, enemy] = [us, !us].map(|color| view(position.pieces(color, Piece::Pawn)));
    let kings = [us, !us].map(|color| view(position.pieces(color, Piece::King)));
    let (behind_own, behind_enemy) = (below(own), below(enemy));
    let files = BitBoard(((behind_own | own).0 & 0xff) * File::A.bitboard().0);

    count(terms::PAWN_SHAPE.at(0), size(own - beside(files)));
    count(terms::PAWN_SHAPE.at(1), size(own & behind_own));
    count(terms::PAWN_SHAPE.at(2), size(own & view(position.pawn_attacks(us))));
    count(terms::PAWN_SHAPE.at(3), size(own & BitBoard(around(kings[0]).0 << 8)));
    count(terms::ROOK_ON_OPEN_FILE.at(0), size(position.pieces(us, Piece::Rook) - files));

    for passer in own - behind_own - behind_enemy - beside(behind_enemy) {
        let rank = passer.rank() as usize;
        count(terms::PASSED_PAWN.at(rank), 1);
        let ahead = Square::index((passer as usize + 8) % Square::NUM);
        for (index, king) in kings.into_iter().enumerate() {
            let steps = king.next_square().map_or(0, |king| distance(king, ahead));
            count(terms::PASSER_KING.at(index), steps * (rank as i32 - 2).max(0));
        }
    }
}

/// In king's steps.
#[inline]
pub fn distance(from: Square, to: Square) -> i32 {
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
