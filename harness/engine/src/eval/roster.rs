//! The kinds of a game in the order of their worth, which is all that exchanges, threats and hints assume of them.

use arrayvec::ArrayVec;

use super::layout::{BitBoard, Color, Piece, Position, Rules, WIDE};
use crate::eval::terms::{STEP, Term};

/// A kind is clearly worth more than another if it is worth more than this many quarters of it.
const CLEARLY_MORE: i32 = 5;

pub struct Roster {
    /// What each piece is worth in an exchange.
    pub values: [[i32; Piece::NUM]; Color::NUM],
    /// That of the cheapest piece.
    pub least_value: i32,
    sides: [Side; Color::NUM],
}

struct Side {
    /// From the cheapest. A king that cannot be given in exchange comes last.
    /// The kinds that are not in the game follow.
    ascending: [Piece; Piece::NUM],
    kinds: usize,
    /// The squares on which its king can be given in exchange: all or none.
    traded_king: BitBoard,
    /// By kind: its place in `ascending`, how many of the enemy's kinds are clearly worth less, and how many are not
    /// clearly worth more.
    place: [u8; Piece::NUM],
    cheaper: [u8; Piece::NUM],
    no_dearer: [u8; Piece::NUM],
    /// The kinds, but for the pawn, that move otherwise than they capture.
    divergent: ArrayVec<Piece, { Piece::NUM }>,
}

/// For each of one side's kinds, some of the squares of the other side.
pub struct ByKind<'r> {
    squares: [BitBoard; Piece::NUM + 1],
    indices: &'r [u8; Piece::NUM],
}

impl Roster {
    pub fn new(rules: &Rules, values: [[i32; Piece::NUM]; Color::NUM]) -> Self {
        let value = |color: Color, piece: Piece| values[color as usize][piece as usize];
        let is_traded = |color, piece| piece != rules.king(color) || rules.may_lose_king(color);
        let traded_values =
            |color| rules.kinds().filter(move |&piece| is_traded(color, piece)).map(move |piece| value(color, piece));
        let side = |color: Color| {
            let (mut ascending, is_absent) = (Piece::ALL, |piece| rules.kinds().all(|kind| kind != piece));
            ascending.sort_by_key(|&piece| (is_absent(piece), !is_traded(color, piece), value(color, piece)));
            let enemies = |counts: fn(i32, i32) -> bool| {
                Piece::ALL.map(|piece| {
                    traded_values(!color).filter(|&enemy| counts(value(color, piece), enemy)).count() as u8
                })
            };
            let diverges = |&piece: &Piece| {
                let ways = |square| {
                    [Rules::steps, Rules::attacks].map(|way| way(rules, color, piece, square, BitBoard::EMPTY))
                };
                piece != Piece::Pawn && rules.squares().into_iter().map(ways).any(|[steps, attacks]| steps != attacks)
            };
            Side {
                kinds: rules.kinds().count(),
                traded_king: if rules.may_lose_king(color) { BitBoard::FULL } else { BitBoard::EMPTY },
                place: Piece::ALL.map(|piece| ascending.iter().position(|&other| other == piece).unwrap_or(0) as u8),
                cheaper: enemies(|own, enemy| 4 * own > CLEARLY_MORE * enemy),
                no_dearer: enemies(|own, enemy| 4 * enemy <= CLEARLY_MORE * own),
                divergent: rules.kinds().filter(diverges).collect(),
                ascending,
            }
        };
        let least_value = Color::ALL.into_iter().flat_map(traded_values).min().unwrap_or(i16::MAX.into());
        Self { values, least_value, sides: Color::ALL.map(side) }
    }

    /// At least the kinds that are in the game, from the cheapest of `color`.
    #[inline(always)]
    pub fn kinds(&self, color: Color) -> &[Piece] {
        self.sides[color as usize].ascending()
    }

    /// How many of its side's kinds come before it.
    #[inline(always)]
    pub fn place(&self, color: Color, piece: Piece) -> i32 {
        self.sides[color as usize].place[piece as usize].into()
    }

    /// For each kind of `color`, the enemy pieces that are clearly worth more.
    #[inline(always)]
    pub fn dearer_enemies(&self, position: &Position<'_>, color: Color) -> ByKind<'_> {
        let (enemy, mut all) = (&self.sides[!color as usize], ByKind::new(&self.sides[color as usize].no_dearer));
        let (traded, mut dearer) = (!position.kings(!color) | enemy.traded_king, BitBoard::EMPTY);
        for (index, &piece) in enemy.ascending().iter().enumerate().rev() {
            dearer |= position.pieces(!color, piece) & traded;
            all.squares[index] = dearer;
        }
        all
    }

    /// For each kind of `color`, the squares that enemies attack which are clearly worth less. `attacks` has the
    /// enemy's by kind.
    #[inline(always)]
    pub fn cheaper_attacks(&self, color: Color, attacks: &[BitBoard; Piece::NUM]) -> ByKind<'_> {
        let mut all = ByKind::new(&self.sides[color as usize].cheaper);
        for (index, &piece) in self.kinds(!color).iter().enumerate() {
            all.squares[index + 1] = all.squares[index] | attacks[piece as usize];
        }
        all
    }

    /// Counts the moves to empty squares of the kinds whose attacks do not show them.
    #[inline(always)]
    pub fn count_steps(&self, position: &Position<'_>, color: Color, count: &mut impl FnMut(Term, i32)) {
        let (rules, occupied) = (position.rules(), position.occupied());
        for &piece in &self.sides[color as usize].divergent {
            let mut steps = 0;
            for square in position.pieces(color, piece) {
                steps += ((rules.steps(color, piece, square, occupied) & rules.squares()) - occupied).len() as i32;
            }
            count(STEP.at(piece as usize), steps);
        }
    }
}

impl Side {
    /// With few kinds, a loop of a fixed length is quicker than one that leaves out those not in the game.
    #[inline(always)]
    fn ascending(&self) -> &[Piece] {
        if WIDE { &self.ascending[..self.kinds] } else { &self.ascending }
    }
}

impl<'r> ByKind<'r> {
    #[inline(always)]
    fn new(indices: &'r [u8; Piece::NUM]) -> Self {
        Self { squares: [BitBoard::EMPTY; _], indices }
    }

    #[inline(always)]
    pub fn of(&self, piece: Piece) -> BitBoard {
        self.squares[usize::from(self.indices[piece as usize]).min(Piece::NUM)]
    }
}
